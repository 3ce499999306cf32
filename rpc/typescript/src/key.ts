import { readFile } from "node:fs/promises";
import { ed25519 } from "@noble/curves/ed25519.js";
import { bech32m, hex } from "@scure/base";
import { bytesOf, encode, listOf, u8 } from "./encoding.js";
import { hash } from "./hash.js";

const PREFIX = "dau";
const ADDRESS_BYTES = 20;

/** The address of an account opened with these public keys. It stays when the keys are rotated. */
export function addressOf(keys: readonly string[], threshold = 1): string {
  const sorted = keys.map((key) => hex.decode(key)).sort(Buffer.compare);
  const authority = encode(["u8", u8(threshold)], [listOf(bytesOf(32)), sorted]);
  return bech32m.encode(PREFIX, bech32m.toWords(hash("address", authority).subarray(0, ADDRESS_BYTES)));
}

export function decodeAddress(address: string): Uint8Array {
  const decoded = bech32m.decodeUnsafe(address);
  const bytes = decoded && decoded.prefix === PREFIX && bech32m.fromWordsUnsafe(decoded.words);
  if (!bytes || bytes.length !== ADDRESS_BYTES) throw new RangeError(`"${address}" is not a Daucus address`);
  return bytes;
}

function seedIn(json: string): unknown {
  try {
    return (JSON.parse(json) as { secret?: { seed?: unknown } }).secret?.seed;
  } catch {
    // The parser's message quotes the text, which may be secret.
    return undefined;
  }
}

/** An ed25519 key. */
export class Key {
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

  /** Reads an unencrypted key file, such as a testnet's. */
  static async fromFile(path: string): Promise<Key> {
    const seed = seedIn(await readFile(path, "utf8"));
    if (typeof seed !== "string") throw new Error(`${path} is not an unencrypted key file`);
    return new Key(seed);
  }

  sign(digest: Uint8Array): Uint8Array {
    return ed25519.sign(digest, this.#seed);
  }
}
