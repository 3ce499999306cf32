import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import type { TestContext } from "node:test";
import { proofIn, readGenesis, verifyProof, type Proven } from "../../src/index.js";
import type { Story } from "./story.js";

const CONCERNS: Record<string, string[]> = {
  "batch.json": [],
  "certificate.json": [],
  "confirmed.json": [],
  "covered.json": [],
  "failed.json": ["audit_failed"],
  "good.json": [],
  "good.pdf": [],
  "partly-covered.json": ["certificate_revoked", "mass_id_revoked"],
  "pending.json": ["pending_at_source"],
  "purchase.json": [],
  "rejected.json": ["mass_id_rejected", "audit_failed"],
  "reserves.json": [],
  "revoked-batch.json": ["certificate_revoked", "mass_id_revoked"],
  "revoked.json": ["certificate_revoked", "mass_id_revoked"],
  "shares.json": [],
  "short-shares.json": [],
  "withdrawn.json": ["project_withdrawn"],
};

export async function proofFiles(t: TestContext, story: Story): Promise<void> {
  const names = readdirSync(story.path("proofs"));
  const byProgram = (name: string) => story.run<Proven>(`proof verify ${name} --genesis net/genesis.json`);

  await t.test("each has the concerns that its story gave it", () => {
    const output = execFileSync(process.execPath, ["dist/test/verdicts.js", story.path("net/genesis.json"), story.path("proofs")]);
    const verdicts = Object.entries<Partial<Proven>>(JSON.parse(String(output)));
    assert.deepEqual(Object.fromEntries(verdicts.map(([name, { concerns }]) => [name, concerns?.map(({ type }) => type)])), CONCERNS);
  });

  await t.test("each shows what `daucus proof verify` shows", async () => {
    for (const name of names) {
      const { trace, ...ours } = verifyProof(proofIn(readFileSync(story.path(`proofs/${name}`))), story.genesis);
      const { subject, header, symbols, concerns, losses, trace: theirs } = await byProgram(`proofs/${name}`);
      assert.deepEqual(ours, { subject, header, symbols, concerns, losses }, name);
      assert.deepEqual({ ...trace, ...theirs }, trace, name);
    }
  });

  await t.test("with any one record left out, the two agree", async () => {
    for (const name of ["covered.json", "pending.json", "withdrawn.json", "reserves.json", "shares.json"]) {
      const proof = JSON.parse(story.read(`proofs/${name}`));
      for (const [index, { table }] of proof.records.entries()) {
        const text = JSON.stringify({ ...proof, records: proof.records.toSpliced(index, 1) });
        story.write("partial.json", text);
        const theirs = await byProgram("partial.json").catch((error) => assert.match(error.message, /NOT valid/));
        if (theirs) assert.deepEqual(verifyProof(text, story.genesis).concerns, theirs.concerns, `${name} without ${table}`);
        else assert.throws(() => verifyProof(text, story.genesis), { name: "BadProofError" }, `${name} without ${table}`);
      }
    }
  });

  await t.test("a change of validators cannot be left out, repeated or altered", () => {
    const proof = JSON.parse(story.read("proofs/good.json"));
    const [change] = proof.validator_changes;
    const changed = (...validator_changes: object[]) => () => verifyProof(JSON.stringify({ ...proof, validator_changes }), story.genesis);
    assert.throws(changed(), /other validators/);
    assert.throws(changed(change, change), /other validators/);
    assert.throws(changed({ ...change, next: { validators: story.genesis.validators } }), /validator change/);
    assert.throws(changed({ ...change, commit: { ...change.commit, signatures: change.commit.signatures.slice(1) } }), /too few/);
    assert.throws(changed(change, { header: proof.header, commit: proof.commit, next: change.next }), /out of order/);
  });

  await t.test("a genesis has the node's id, with or without the fields that have defaults", async () => {
    assert.equal(story.genesis.chain, (await story.client.call("chain_status")).chain);
    const isDefault = (value: unknown) => value === null || /^0\.0+$/.test(String(value));
    const file = JSON.parse(story.read("net/genesis.json"));
    const terse = JSON.stringify(file, (name, value) => {
      if (["roles", "by_subtype", "collides_with"].includes(name) && value.length === 0) return undefined;
      return ["gov", "usdc", "floor_price", "bin_custodian", "account", "limit"].includes(name) && isDefault(value) ? undefined : value;
    });
    assert.ok(terse.length < JSON.stringify(file).length);
    assert.equal(readGenesis(terse).chain, story.genesis.chain);
  });
}
