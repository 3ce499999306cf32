// How a record is stored: under which key, and as which bytes.

import { concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { decodeAs } from "./codec/decode.js";
import { encodeAs } from "./codec/encode.js";
import { shapeIn } from "./codec/shape.js";
import { SHAPES } from "./generated/shapes.js";
import { TABLES, type Keys, type Records } from "./generated/tables.js";
import { hash } from "./hash.js";

export type Table = keyof Records;

const VERSION = 1;
const COUNT_BYTES = 4;

const fieldOf = (value: unknown, name: string) => (value as Record<string, unknown>)[name];

/** Keys sort as their values do, so numbers are big-endian, and texts end with a zero byte. */
function keyPart(type: string, value: unknown): Uint8Array {
  const bytes = encodeAs(type, value);
  let shape = shapeIn(SHAPES, type);
  while (shape.kind === "alias") shape = shapeIn(SHAPES, shape.of);
  if (shape.kind === "uint") return bytes.reverse();
  if (shape.kind === "text") return concatBytes(bytes.subarray(COUNT_BYTES), Uint8Array.of(0));
  if (shape.kind === "struct") return concatBytes(...shape.fields.map(([name, type]) => keyPart(type, fieldOf(value, name))));
  // Of the enums, only an asset writes its field as a key.
  if (type !== "Asset") return bytes;
  const [kind, id] = String(value).split(":");
  return concatBytes(bytes.subarray(0, 1), kind === "shares" ? keyPart("Symbol", id) : bytes.subarray(1).reverse());
}

/** A payout is kept under a hash of its reference that ignores case, and spaces at the ends. */
function foldedReference(reference: string): Uint8Array {
  const small = (letter: string) => (letter < "\u0530" ? [...letter.toLowerCase()][0] : letter);
  const folded = utf8ToBytes([...reference.replace(/^[ \u00a0]+|[ \u00a0]+$/g, "")].map(small).join(""));
  return hash("folded-reference", concatBytes(encodeAs("u32", folded.length), folded));
}

/** The key of a record in the state, as `state_getProof` takes it. */
export function recordKey<T extends Table>(table: T, ...key: Keys[T]): Uint8Array {
  const { number, key: parts } = TABLES[table];
  const written = table === "payout" ? [foldedReference(String(key[0]))] : parts.map(([, type], index) => keyPart(type, key[index]));
  return concatBytes(Uint8Array.of(number), ...written);
}

/** The key that a record belongs under. */
export function keyOfRecord<T extends Table>(table: T, record: Records[T]): Uint8Array {
  const key = TABLES[table].key.map(([path]) => path.split(".").reduce<unknown>(fieldOf, record));
  return recordKey(table, ...(key as Keys[T]));
}

/** The bytes that the state holds and hashes. */
export function encodeRecord<T extends Table>(table: T, record: Records[T]): Uint8Array {
  return concatBytes(Uint8Array.of(VERSION), encodeAs(TABLES[table].record, record));
}

/** Reads the bytes that the state holds, which may be given in hexadecimal. */
export function decodeRecord<T extends Table>(table: T, stored: Uint8Array | string): Records[T] {
  const bytes = typeof stored === "string" ? hexToBytes(stored) : stored;
  if (bytes[0] !== VERSION) throw new RangeError(`a record in the ${table} table has an unknown version`);
  return decodeAs(TABLES[table].record, bytes.subarray(1)) as Records[T];
}
