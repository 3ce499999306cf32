// The proof and the genesis that release 0.1.0 wrote, whole and spoilt.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { proofIn, readGenesis, verifyProof, type ProofFlaw } from "../src/index.js";
import { withAttachment } from "./support/pdf.js";

const genesisText = readFileSync("../../tests/golden/1/genesis.json", "utf8");
const text = readFileSync("../../tests/golden/1/proof.json", "utf8");
const genesis = readGenesis(genesisText);
const PDF = "%PDF-1.7\n";

function assertRefused(proof: string, message: RegExp = /./): void {
  assert.throws(() => verifyProof(proof, genesis), { name: "BadProofError", message });
}

test("a proof of the first release is authentic", () => {
  const { subject, trace, concerns } = verifyProof(`\uFEFF${text}`, `\uFEFF${genesisText}`);
  assert.deepEqual([subject, trace.retirement?.id, trace.mass_ids.length, concerns], [{ retirement: 1 }, 1, 1, []]);
});

/** Every copy of a value with one thing changed, added or left out. */
function* alterations(value: unknown): Generator<unknown> {
  if (typeof value === "string") yield value.slice(0, -1) + (value.endsWith("1") ? "2" : "1");
  else if (typeof value === "number") yield value + 1;
  else if (typeof value !== "object" || value === null) yield !value;
  else if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) {
      yield value.toSpliced(index, 1);
      for (const altered of alterations(item)) yield value.with(index, altered);
    }
  } else {
    yield { ...value, added: null };
    for (const [name, field] of Object.entries(value)) {
      for (const altered of [undefined, ...alterations(field)]) yield { ...value, [name]: altered };
    }
  }
}

test("no value in it can be changed, added or left out", () => {
  const altered = [...alterations(JSON.parse(text))];
  assert.ok(altered.length > 500);
  for (const proof of altered) assertRefused(JSON.stringify(proof));
});

test("nor written in another way", () => {
  const cases: [RegExp, string, RegExp][] = [
    [/"beneficiary"/, '"beneficiary": "Another", $&', /"beneficiary" twice/],
    [/"beneficiary"/, '"\\u0062eneficiary": "Another", $&', /"beneficiary" twice/],
    [/"beneficiary"/, '"__proto__": {}, $&', /record 1/],
    [/"beneficiary"/, "/* Another */ $&", /not JSON/],
    [/("amount": "\d+\.\d+)0"/, '$1"', /record 1/],
    [/"country": "BR"/, '"country": "br"', /is not what the chain holds/],
    [/"height": \d+/, "$&.0", /whole number/],
    [/"round": 0/, '"round": -0', /whole number/],
    [/("time": "[^"]+)Z/, "$1+00:00", /not written as a node writes it/],
    [/"format": 1/, '"format": 2', /its format/],
    [/"format": 1/, '"format": 3', /has format 3/],
    [/"retirement": 1/, '"purchase": 1, $&', /one subject/],
    [/$/, "{}", /not JSON/],
  ];
  for (const [pattern, replacement, message] of cases) assertRefused(text.replace(pattern, replacement), message);
  assertRefused("", /not JSON/);
  assertRefused("[".repeat(100_000), /too deeply/);
  assertRefused(genesisText, /a genesis file, not a proof/);
});

test("a refusal names the kind of flaw", () => {
  const proof = JSON.parse(text);
  const cases: [ProofFlaw, object][] = [
    ["unreadable", { verdict: "approved" }],
    ["other_chain", { header: { ...proof.header, chain: "00".repeat(32) } }],
    ["not_certified", { commit: { ...proof.commit, signatures: [] } }],
    ["altered", { records: JSON.parse(JSON.stringify(proof.records).replace('"beneficiary":"', "$&Not ")) }],
    ["incomplete", { records: proof.records.slice(0, 1) }],
  ];
  for (const [flaw, change] of cases) assert.throws(() => verifyProof(JSON.stringify({ ...proof, ...change }), genesis), { flaw });
});

test("a genesis of another chain, format or protocol will not do", () => {
  const file = JSON.parse(genesisText);
  assert.equal(readGenesis(JSON.stringify({ ...file, format: 2, protocol: 1 })).chain, genesis.chain);
  assert.throws(() => verifyProof(text, JSON.stringify({ ...file, format: 2, protocol: 2 })), /it is from chain/);
  const cases: [object, RegExp][] = [
    [{ format: 3, genesis: 7 }, /has format 3/],
    [{ format: 2, protocol: 99, genesis: 7 }, /under protocol 99/],
    [{ format: 2 }, /lacks the field `protocol`/],
    [{ protocol: 2 }, /format 1 has no field/],
    [{ genesis: { ...file.genesis, motto: "x" } }, /"motto" is not a field/],
    [{ genesis: { ...file.genesis, validators: [] } }, /no validators/],
  ];
  for (const [change, message] of cases) assert.throws(() => readGenesis(JSON.stringify({ ...file, ...change })), { name: "BadGenesisError", message });
});

test("the proof is found in UTF-16, and among a PDF's attachments", () => {
  const amongOthers = withAttachment(withAttachment(withAttachment(PDF, "a,b"), text), text);
  const unpacked = `${PDF}1 0 obj<</Length 2 0 R/Type/EmbeddedFile>>stream\r\n${text}\r\nendstream`;
  for (const file of [Buffer.from(`\uFEFF${text}`, "utf16le"), amongOthers, Buffer.from(unpacked)]) assert.equal(proofIn(file).trim(), text.trim());
});

test("a PDF that is damaged, ambiguous or too large is refused", () => {
  const good = withAttachment(PDF, text);
  const half = new Uint8Array(33 * 2 ** 20);
  const cases: [Uint8Array, RegExp][] = [
    [good.subarray(0, -100), /cut short/],
    [Buffer.concat([good.subarray(0, -500), good.subarray(-20)]), /damaged/],
    [withAttachment(good, text.replace("79", "80")), /several proofs/],
    [withAttachment(PDF, "{}"), /no proof attached/],
    [withAttachment(withAttachment(good, half), half), /unpack to over the limit of 64 MiB/],
    [Uint8Array.of(0x89, 0x50, 0x4e, 0x47), /not text/],
  ];
  for (const [file, message] of cases) assert.throws(() => proofIn(file), { name: "BadProofError", message });
});
