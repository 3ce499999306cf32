import { blake3 } from "@noble/hashes/blake3.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";

type Domain = "address" | "folded-reference" | "genesis" | "genesis-at" | "header" | "state-key" | "transaction" | "validators" | "vote";

/** The domain keeps the hash of one kind of value from passing for another's. */
export function hash(domain: Domain, encoded: Uint8Array): Uint8Array {
  return blake3(concatBytes(utf8ToBytes(`daucus/${domain}\0`), encoded));
}

/** The root of an RFC 6962 tree. */
export function merkleRoot(leaves: readonly Uint8Array[]): Uint8Array {
  const [first] = leaves;
  if (first === undefined) return sha256(new Uint8Array());
  if (leaves.length === 1) return sha256(concatBytes(Uint8Array.of(0), first));
  let split = 1;
  while (split * 2 < leaves.length) split *= 2;
  return sha256(concatBytes(Uint8Array.of(1), merkleRoot(leaves.slice(0, split)), merkleRoot(leaves.slice(split))));
}
