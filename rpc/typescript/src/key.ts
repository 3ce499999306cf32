import { platform } from "#platform";
import { ed25519 } from "@noble/curves/ed25519.js";
import { hex } from "@scure/base";
import { decode } from "./codec/decode.js";
import { encode } from "./codec/encode.js";
import { hash } from "./hash.js";

const ADDRESS_BYTES = 20;

/** Whatever can sign a transaction's id with ed25519: a `Key`, a `WebCryptoKey`, or a device of your own. */
export interface Signer {
  /** In hexadecimal. */
  readonly publicKey: string;
  sign(digest: Uint8Array): Uint8Array | Promise<Uint8Array>;
}

/** The address of an account opened with these public keys. It stays when the keys are rotated. */
export function addressOf(keys: readonly string[], threshold = 1): string {
  const authority = encode("Authority", { threshold, keys: keys.map((key) => key.toLowerCase()).sort() });
  return decode("Address", hash("address", authority).subarray(0, ADDRESS_BYTES));
}

function seedIn(json: string, source: string): string {
  let seed: unknown;
  try {
    seed = (JSON.parse(json.replace(/^\uFEFF/, "")) as { secret?: { seed?: unknown } }).secret?.seed;
  } catch {
    // The parser's message quotes the text, which may be secret.
  }
  if (typeof seed !== "string") throw new Error(`${source} is not an unencrypted key file`);
  return seed;
}

/** An ed25519 key whose seed is in memory. */
export class Key implements Signer {
  // A private field stays out of logs and JSON.
  readonly #seed: Uint8Array;
  readonly publicKey: string;
  /** The address of an account opened with this key alone. */
  readonly address: string;

  /** Takes the 32-byte seed in hexadecimal. */
  constructor(seed: string) {
    if (!/^[0-9a-f]{64}$/i.test(seed)) throw new RangeError("a seed is 64 hexadecimal digits");
    this.#seed = hex.decode(seed);
    this.publicKey = hex.encode(ed25519.getPublicKey(this.#seed));
    this.address = addressOf([this.publicKey]);
  }

  /** Reads an unencrypted key file, such as a testnet's. A browser has `fromJson` instead. */
  static async fromFile(path: string): Promise<Key> {
    return new Key(seedIn(await platform.readFile(path), path));
  }

  /** Takes the text of an unencrypted key file. */
  static fromJson(json: string): Key {
    return new Key(seedIn(json, "that"));
  }

  sign(digest: Uint8Array): Uint8Array {
    return ed25519.sign(digest, this.#seed);
  }
}
