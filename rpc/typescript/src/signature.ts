// Checks an ed25519 signature exactly as a node checks a vote, which is ed25519-dalek's `verify_strict`.
//
// Noble's own `verify` multiplies by the cofactor in every mode, so it takes signatures that nodes refuse.

import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToNumberLE, equalBytes } from "@noble/curves/utils.js";
import { sha512 } from "@noble/hashes/sha2.js";
import { concatBytes } from "@noble/hashes/utils.js";

const { Point } = ed25519;
const POINT_BYTES = 32;

/** Reads a point unless it is of small order. As in dalek, the encoding need not be canonical. */
function strongPoint(bytes: Uint8Array) {
  try {
    const point = Point.fromBytes(bytes, true);
    return point.isSmallOrder() ? undefined : point;
  } catch {
    return undefined;
  }
}

export function verifySignature(key: Uint8Array, message: Uint8Array, signature: Uint8Array): boolean {
  if (signature.length !== 2 * POINT_BYTES) return false;
  const r = signature.subarray(0, POINT_BYTES);
  const s = bytesToNumberLE(signature.subarray(POINT_BYTES));
  const keyPoint = strongPoint(key);
  if (!keyPoint || !strongPoint(r) || s >= Point.Fn.ORDER) return false;
  const challenge = Point.Fn.create(bytesToNumberLE(sha512(concatBytes(r, key, message))));
  const expected = Point.BASE.multiplyUnsafe(s).subtract(keyPoint.multiplyUnsafe(challenge));
  // Comparing bytes, not points, also refuses an R that is not canonical.
  return equalBytes(expected.toBytes(), r);
}
