import { hex } from "@scure/base";
import { addressOf, type Signer } from "./key.js";

const ALGORITHM = "Ed25519";

// Named through `crypto`, since Node's types and the DOM's each call it something else.
type Handle = Parameters<typeof crypto.subtle.sign>[1];

export interface KeyPair {
  publicKey: Handle;
  privateKey: Handle;
}

/** An ed25519 key that WebCrypto holds, so that no script need ever see its secret. */
export class WebCryptoKey implements Signer {
  /** The address of an account opened with this key alone. */
  readonly address: string;

  private constructor(
    /** IndexedDB can store this, even if it is not extractable. */
    readonly pair: KeyPair,
    readonly publicKey: string,
  ) {
    this.address = addressOf([publicKey]);
  }

  /** Makes a new key, which cannot be extracted. */
  static async generate(): Promise<WebCryptoKey> {
    return WebCryptoKey.from((await crypto.subtle.generateKey(ALGORITHM, false, ["sign", "verify"])) as KeyPair);
  }

  static async from(pair: KeyPair): Promise<WebCryptoKey> {
    const { name } = pair.privateKey.algorithm;
    if (name !== ALGORITHM) throw new TypeError(`the key is for ${name}, not ${ALGORITHM}`);
    return new WebCryptoKey(pair, hex.encode(new Uint8Array(await crypto.subtle.exportKey("raw", pair.publicKey))));
  }

  async sign(digest: Uint8Array): Promise<Uint8Array> {
    return new Uint8Array(await crypto.subtle.sign(ALGORITHM, this.pair.privateKey, Uint8Array.from(digest)));
  }
}
