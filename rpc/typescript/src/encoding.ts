// The borsh package wraps integers that are out of range and garbles lone
// surrogates. These guards keep a key from signing what its owner did not write.

import { serialize, type Schema } from "borsh";

export const U64_MAX = 2n ** 64n - 1n;

export const bytesOf = (len: number): Schema => ({ array: { type: "u8", len } });
export const listOf = (type: Schema): Schema => ({ array: { type } });

/** Encodes a struct from its fields, each with its schema, in order. */
export function encode(...fields: (readonly [Schema, unknown])[]): Uint8Array {
  return Buffer.concat(fields.map(([schema, value]) => serialize(schema, value)));
}

export function u8(value: number): number {
  if (!Number.isInteger(value) || value < 0 || value > 255) throw new RangeError(`${value} is not from 0 to 255`);
  return value;
}

export function u64(value: number | bigint): bigint {
  const exact = typeof value === "bigint" || Number.isSafeInteger(value);
  if (!exact || value < 0 || value > U64_MAX) throw new RangeError(`${value} is not an exact unsigned 64-bit integer`);
  return BigInt(value);
}

export function text(value: string): string {
  if (/\p{Surrogate}/u.test(value)) throw new RangeError(`${JSON.stringify(value)} is not well-formed Unicode`);
  return value;
}

export function optional<T, U>(value: T | null | undefined, convert: (value: T) => U): U | null {
  return value === undefined || value === null ? null : convert(value);
}
