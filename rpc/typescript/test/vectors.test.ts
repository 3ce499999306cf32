import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { hex } from "@scure/base";
import { merkleRoot } from "../src/hash.js";
import { addressOf, BlockChecker, formatAmount, Key, parseAmount, signTransaction } from "../src/index.js";
import type { Action, Block, Body, Header, Json, Trust, Validator } from "../src/index.js";
import { encodeBody } from "../src/transaction.js";
import { nextValidators } from "../src/validators.js";

interface Vectors {
  key: { seed: string; public_key: string; address: string };
  shared_account: { authority: { threshold: number; keys: string[] }; address: string };
  transactions: { body: Body; body_bytes: string; id: string; bytes: string; receipt_bytes: string }[];
  block: { header: Header; header_bytes: string; hash: string; commit: Json.Commit; validators: Validator[] };
  merkle_trees: { leaves: string[]; root: string }[];
}

function revive(field: string, value: unknown): unknown {
  if (typeof value !== "string") return value;
  if (["amount", "max_cost"].includes(field)) return parseAmount(value);
  return ["expires_at", "from", "until"].includes(field) ? new Date(value) : value;
}

// The path is from dist/test, where this runs.
const vectors = JSON.parse(readFileSync(new URL("../../../../docs/vectors.json", import.meta.url), "utf8"), revive) as Vectors;
const key = new Key(vectors.key.seed);
const { header, validators } = vectors.block;

test("keys give their addresses", () => {
  assert.equal(key.publicKey, vectors.key.public_key);
  assert.equal(key.address, vectors.key.address);
  const { authority, address } = vectors.shared_account;
  assert.equal(addressOf(authority.keys, authority.threshold), address);
});

test("transactions are encoded and signed to the byte", () => {
  assert.deepEqual(vectors.transactions.map(({ body }) => body.actions[0]?.type), ["buy", "transfer", "retire"]);
  for (const { body, body_bytes, id, bytes } of vectors.transactions) {
    assert.equal(hex.encode(encodeBody(body)), body_bytes);
    assert.deepEqual(signTransaction(body, [key]), { id, bytes });
  }
});

test("signatures go in ascending order of key", () => {
  const [low, high] = [key, new Key("01".repeat(32))].sort((a, b) => (a.publicKey < b.publicKey ? -1 : 1));
  const { bytes } = signTransaction(vectors.transactions[0]!.body, [high!, low!]);
  assert.ok(bytes.indexOf(low!.publicKey) < bytes.indexOf(high!.publicKey));
});

test("a value that has no exact encoding is not signed", () => {
  const transfer: Action = { type: "transfer", to: key.address, symbol: "USDC", amount: 1n };
  const changes: Partial<Body>[] = [
    { lane: 256 },
    { nonce: 2 ** 53 },
    { expires_at: new Date(NaN) },
    { reference: "\ud800" },
    { actions: [{ ...transfer, amount: -1n }] },
    { actions: [{ ...transfer, amount: 2n ** 64n }] },
    { actions: [{ ...transfer, to: `${key.address.slice(0, -1)}q` }] },
  ];
  for (const change of changes) assert.throws(() => encodeBody({ ...vectors.transactions[0]!.body, ...change }), RangeError);
});

test("amounts are exact", () => {
  assert.equal(parseAmount("153.33"), 153_330_000n);
  assert.equal(parseAmount("2"), 2_000_000n);
  for (const text of ["0.000001", "18446744073709.551615"]) assert.equal(formatAmount(parseAmount(text)), text);
  for (const text of ["0.0000001", "1.0000000", "18446744073709.551616", "", "-1", "1e3", "1,5", ".5", "1.", " 1"]) {
    assert.throws(() => parseAmount(text), RangeError, text);
  }
});

test("Merkle trees give their roots", () => {
  for (const { leaves, root } of vectors.merkle_trees) {
    assert.equal(hex.encode(merkleRoot(leaves.map((leaf) => hex.decode(leaf)))), root);
  }
});

function check(spoil: (block: Block, trust: Trust) => unknown): void {
  // The block holds only the last of the transactions.
  const last = vectors.transactions.at(-1)!;
  const block: Block = structuredClone({
    height: header.height,
    hash: vectors.block.hash,
    header,
    transactions: [],
    receipts: [],
    bytes: {
      header: vectors.block.header_bytes,
      transactions: [last.bytes],
      receipts: [last.receipt_bytes],
      commit: vectors.block.commit,
    },
  });
  const trust = { chain: header.chain, parent: header.parent, validators };
  spoil(block, trust);
  new BlockChecker(header.height, trust).accept(block);
}

test("the block passes, and fails once anything is changed", () => {
  check(() => undefined);
  const other = "00".repeat(32);
  const removal = { events: [{ type: "validator_removed", validator: header.proposer }] };
  const cases: [RegExp, Parameters<typeof check>[0]][] = [
    [/another height/, (block) => block.header.height++],
    [/its hash/, (block) => (block.header.state_root = other)],
    [/two forms/, (block) => (block.bytes.header += "00")],
    [/malformed/, (block) => (block.header.parent = "xyz")],
    [/another chain/, (_, trust) => (trust.chain = other)],
    [/its parent/, (_, trust) => (trust.parent = other)],
    [/other validators/, (_, trust) => (trust.validators = validators.slice(1))],
    [/its transactions/, ({ bytes }) => bytes.transactions.push("00")],
    [/its receipts/, ({ bytes }) => bytes.receipts.pop()],
    [/its commit/, ({ bytes }) => bytes.commit.round++],
    [/its commit/, ({ bytes }) => bytes.commit.signatures.pop()],
    [/its commit/, ({ bytes }) => bytes.commit.signatures.copyWithin(1, 0, 1)],
    [/next validators/, (block) => Object.assign(block, { receipts: [removal] })],
  ];
  for (const [message, spoil] of cases) assert.throws(() => check(spoil), { name: "BadBlockError", message });
});

test("events change the validator set in order", () => {
  const { member } = validators[0]!;
  const events = [
    { type: "validator_removed", validator: member.consensus_key },
    { type: "validator_added", member, power: 2 },
  ];
  assert.deepEqual(nextValidators(validators, 7, events), [...validators.slice(1), { member, power: 2, since: 8 }]);
});
