// Checks on single values, so that a key never signs what its owner did not write.

import { utf8ToBytes } from "@noble/hashes/utils.js";

/** The size from which a text may have tabs and line breaks. */
const NOTE_BYTES = 2048;
const SHOWN_CHARACTERS = 80;

export function badValue(value: unknown, wanted: string): RangeError {
  const shown = typeof value === "string" ? JSON.stringify(value.slice(0, SHOWN_CHARACTERS)) : described(value);
  return new RangeError(`${shown} is not ${wanted}`);
}

function described(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return isObject(value) ? "an object" : String(value);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function unsigned(value: unknown, bytes: number): bigint {
  const whole = typeof value === "bigint" || Number.isSafeInteger(value) ? BigInt(value as number | bigint) : -1n;
  if (BigInt.asUintN(8 * bytes, whole) !== whole) throw badValue(value, `an exact unsigned ${8 * bytes}-bit integer`);
  return whole;
}

/** A `number` where that is exact, and a `bigint` from 2⁵³ up. */
export function exactNumber(whole: bigint): number | bigint {
  return whole <= Number.MAX_SAFE_INTEGER ? Number(whole) : whole;
}

export function matching(value: unknown, pattern: RegExp, wanted: string): string {
  if (typeof value !== "string" || !pattern.test(value)) throw badValue(value, wanted);
  return value;
}

/** The UTF-8 of a text that the ledger would take. */
export function textBytes(value: unknown, most: number): Uint8Array {
  const text = matching(value, /[^ \t\n\f\r]/, "a text with something in it");
  if (/\p{Surrogate}/u.test(text)) throw badValue(text, "well-formed Unicode");
  const control = most >= NOTE_BYTES ? /[^\P{Cc}\t\n\r]/u : /\p{Cc}/u;
  if (control.test(text)) throw badValue(text, "free of control characters");
  const bytes = utf8ToBytes(text);
  if (bytes.length > most) throw badValue(text, `within ${most} bytes`);
  return bytes;
}
