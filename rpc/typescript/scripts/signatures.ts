// Makes docs/signatures.json: signatures on which ed25519 libraries disagree. Each verdict follows from how it is built.

import { ed25519, ED25519_TORSION_SUBGROUP } from "@noble/curves/ed25519.js";
import { bytesToNumberLE, numberToBytesLE } from "@noble/curves/utils.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";

export const SIGNATURES = "../../docs/signatures.json";

const { Point } = ed25519;
const { Fn, Fp, BASE, ZERO } = Point;

const bytesOf = (number: bigint) => numberToBytesLE(number, 32);
const scalarOf = (bytes: Uint8Array) => Fn.create(bytesToNumberLE(sha512(bytes)));

const secret = scalarOf(utf8ToBytes("secret"));
const nonce = scalarOf(utf8ToBytes("nonce"));
const key = BASE.multiply(secret);
const commitment = BASE.multiply(nonce);
/** A point of order 8. */
const torsion = ED25519_TORSION_SUBGROUP.map((hex) => Point.fromHex(hex)).find((point) => !point.double().double().is0())!;
/** The identity, with its y of 1 written as p + 1, and with the sign bit of an x that is zero. */
const IDENTITY_PAST_P = bytesOf(Fp.ORDER + 1n);
const IDENTITY_NEGATIVE = bytesOf(2n ** 255n + 1n);

interface Recipe {
  key?: Uint8Array;
  r?: Uint8Array;
  /** S, from the challenge. */
  s?(challenge: bigint): bigint;
  /** What the challenge must leave when divided by 8. Messages are tried in turn until one does. */
  remainder?: bigint;
}

const honest = (challenge: bigint) => Fn.create(nonce + challenge * secret);
const withoutNonce = (challenge: bigint) => Fn.create(challenge * secret);
const withoutSecret = () => nonce;
const mixedKey = key.add(torsion).toBytes();

/** Which rules take a signature: the strict one, and that of transactions. */
type TakenBy = "both" | "zip215" | "neither";

const CASES: [words: string, takenBy: TakenBy, recipe: Recipe][] = [
  ["an ordinary signature", "both", {}],
  ["an ordinary signature of another message", "both", { remainder: 3n }],
  ["S is one too many", "neither", { s: (challenge) => honest(challenge) + 1n }],
  ["S is not canonical: the group's order is added", "neither", { s: (challenge) => honest(challenge) + Fn.ORDER }],
  ["S is not canonical: eight times the group's order is added", "neither", { s: (challenge) => honest(challenge) + 8n * Fn.ORDER }],
  ["R has a torsion part of order 8", "zip215", { r: commitment.add(torsion).toBytes() }],
  ["R has a torsion part of order 2", "zip215", { r: commitment.add(torsion.double().double()).toBytes() }],
  ["R is the identity", "zip215", { r: ZERO.toBytes(), s: withoutNonce }],
  ["R is the identity, with y written past the prime", "zip215", { r: IDENTITY_PAST_P, s: withoutNonce }],
  ["R is the identity, with the sign bit set", "zip215", { r: IDENTITY_NEGATIVE, s: withoutNonce }],
  ["R is of order 8, and cancels a mixed-order key's torsion", "zip215", { key: mixedKey, r: torsion.toBytes(), s: withoutNonce, remainder: 7n }],
  ["R is not on the curve", "neither", { r: bytesOf(2n) }],
  ["the key is the identity", "neither", { key: ZERO.toBytes(), s: withoutSecret }],
  ["the key is the identity, with y written past the prime", "neither", { key: IDENTITY_PAST_P, s: withoutSecret }],
  ["the key is the identity, with the sign bit set", "neither", { key: IDENTITY_NEGATIVE, s: withoutSecret }],
  ["the key is of order 8, and the equation holds", "neither", { key: torsion.toBytes(), s: withoutSecret, remainder: 0n }],
  ["the key is not on the curve", "neither", { key: bytesOf(2n) }],
  ["the key is of mixed order, and the challenge clears its torsion", "both", { key: mixedKey, remainder: 0n }],
  ["the key is of mixed order, and only the cofactor would clear its torsion", "zip215", { key: mixedKey, remainder: 1n }],
  ["the key and R are of mixed order, and their torsion cancels", "both", { key: mixedKey, r: commitment.add(torsion).toBytes(), remainder: 7n }],
];

function signed(words: string, recipe: Recipe) {
  const { key: signer = key.toBytes(), r = commitment.toBytes(), s = honest, remainder } = recipe;
  for (let attempt = 0; ; attempt++) {
    const message = sha256(utf8ToBytes(`${words} ${attempt}`));
    const challenge = scalarOf(concatBytes(r, signer, message));
    if (remainder !== undefined && challenge % 8n !== remainder) continue;
    return { key: bytesToHex(signer), message: bytesToHex(message), signature: bytesToHex(concatBytes(r, bytesOf(s(challenge)))) };
  }
}

export function signatureVectors(): string {
  const vectors = CASES.map(([words, takenBy, recipe]) => ({
    case: words,
    ...signed(words, recipe),
    valid: takenBy === "both",
    valid_in_a_transaction: takenBy !== "neither",
  }));
  return `${JSON.stringify(vectors, null, 2)}\n`;
}
