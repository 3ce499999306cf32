// A recovery code is 128 random bits and a checksum of 32, in Crockford's base 32. The key is derived from it alone,
// so the code restores the account at any gateway. Changing anything here would lock every user out.

import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { base32crockford, hex } from "@scure/base";
import { KeyError, type Secret } from "./secret";

const RANDOM_BYTES = 16;
const CHECKSUM_BYTES = 4;
const SEED_BYTES = 32;

const spell = (random: Uint8Array) => base32crockford.encode(concatBytes(random, sha256(random).subarray(0, CHECKSUM_BYTES)));

/** Eight groups of four, with hyphens between. */
export function newRecoveryCode(): string {
  return spell(randomBytes(RANDOM_BYTES)).replace(/.{4}(?!$)/g, "$&-");
}

/** Case, spaces and hyphens do not count, and O, I and L stand for the digits that they look like. */
export function secretOfCode(typed: string): Secret {
  const letters = typed.toUpperCase().replace(/[\s\p{Pd}]/gu, "").replace(/O/g, "0").replace(/[IL]/g, "1");
  if (!/^[\dA-TV-Z]{32}$/.test(letters)) throw new KeyError("mistyped_code");
  const random = base32crockford.decode(letters).subarray(0, RANDOM_BYTES);
  if (spell(random) !== letters) throw new KeyError("mistyped_code");
  return { seed: hex.encode(hkdf(sha256, random, undefined, utf8ToBytes("daucus/recovery-code"), SEED_BYTES)) };
}
