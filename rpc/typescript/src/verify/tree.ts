// Paths in the state's Jellyfish Merkle tree, as docs/wire-format.md describes them.

import { equalBytes } from "@noble/curves/utils.js";
import { blake3 } from "@noble/hashes/blake3.js";
import { concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { Reader } from "../codec/decode.js";
import { TABLES } from "../generated/tables.js";
import { hash } from "../hash.js";

const HASH_BYTES = 32;
const MAX_DEPTH = 8 * HASH_BYTES;
const LEAF = utf8ToBytes("JMT::LeafNode");
// The tree's own spelling.
const INTERNAL = utf8ToBytes("JMT::IntrnalNode");
const EMPTY = utf8ToBytes("SPARSE_MERKLE_PLACEHOLDER_HASH__");

/** The tables whose keys end with a number that counts up. */
const COUNTING: readonly (number | undefined)[] = (["certificate", "balance", "purchase", "rewards", "retirement"] as const).map(
  (table) => TABLES[table].number,
);

/** The four bytes that a record shares with those written at about the same time, if its table has such. */
function neighbourhood(key: Uint8Array): Uint8Array {
  if (COUNTING.includes(key[0]) && key.length >= 4) return key.subarray(-4);
  if (key[0] === TABLES.load.number && key.length >= 12) return key.subarray(-12, -8);
  return new Uint8Array();
}

function pathOf(key: Uint8Array): Uint8Array {
  const path = hash("state-key", key);
  path.set(concatBytes(key.subarray(0, 1), neighbourhood(key)));
  return path;
}

const bitAt = (path: Uint8Array, depth: number) => ((path[depth >> 3] ?? 0) >> (7 - (depth & 7))) & 1;

function siblingHash(reader: Reader): Uint8Array {
  const kind = reader.uint(1);
  if (kind > 2n) throw new RangeError("a node of the tree is of an unknown kind");
  return kind === 0n ? EMPTY : blake3(concatBytes(kind === 1n ? INTERNAL : LEAF, reader.take(2 * HASH_BYTES)));
}

/** Whether `proof` shows that `key` holds `value` under `root` or, with `null`, nothing. A malformed one is a `RangeError`. */
export function shows(proof: string, root: string, key: Uint8Array, value: Uint8Array | null): boolean {
  const reader = new Reader(hexToBytes(proof));
  const leaf = reader.flag() ? { path: reader.take(HASH_BYTES), value: reader.take(HASH_BYTES) } : undefined;
  // From the leaf up.
  const siblings = Array.from({ length: reader.count(MAX_DEPTH) }, () => siblingHash(reader));
  reader.finish();

  const path = pathOf(key);
  if (value) {
    if (!leaf || !equalBytes(leaf.path, path) || !equalBytes(leaf.value, blake3(value))) return false;
  } else if (leaf) {
    // Another record's leaf must lie just where this key's would.
    const sharesTheWay = siblings.every((_, depth) => bitAt(leaf.path, depth) === bitAt(path, depth));
    if (equalBytes(leaf.path, path) || !sharesTheWay) return false;
  }
  let node: Uint8Array = leaf ? blake3(concatBytes(LEAF, leaf.path, leaf.value)) : EMPTY;
  for (const [index, sibling] of siblings.entries()) {
    const isRight = bitAt(path, siblings.length - 1 - index) === 1;
    node = blake3(isRight ? concatBytes(INTERNAL, sibling, node) : concatBytes(INTERNAL, node, sibling));
  }
  return equalBytes(node, hexToBytes(root));
}
