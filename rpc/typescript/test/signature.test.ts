import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ed25519 } from "@noble/curves/ed25519.js";
import { hex } from "@scure/base";
import { verifySignature } from "../src/index.js";

type Vector = Record<"case" | "key" | "message" | "signature", string> & Record<"valid" | "valid_in_a_transaction", boolean>;

const vectors: Vector[] = JSON.parse(readFileSync("../../docs/signatures.json", "utf8"));
const partsOf = ({ key, message, signature }: Vector) => [hex.decode(key), hex.decode(message), hex.decode(signature)] as const;

test("each shared vector gets the verdict that a node gives", () => {
  assert.deepEqual(new Set(vectors.map(({ valid }) => valid)), new Set([true, false]));
  for (const vector of vectors) assert.equal(verifySignature(...partsOf(vector)), vector.valid, vector.case);
});

test("the vectors with torsion or small order are not mere noise, since a lax check takes them", () => {
  for (const vector of vectors.filter((vector) => /torsion|identity|of order/.test(vector.case))) {
    const [key, message, signature] = partsOf(vector);
    assert.ok(ed25519.verify(signature, message, key, { zip215: true }), vector.case);
  }
});

test("a transaction's signature is valid when ZIP-215 takes it and its key is not of small order", () => {
  for (const vector of vectors) {
    const [key, message, signature] = partsOf(vector);
    const valid = ed25519.verify(signature, message, key, { zip215: true }) && !ed25519.Point.fromBytes(key, true).isSmallOrder();
    assert.equal(valid, vector.valid_in_a_transaction, vector.case);
  }
});
