import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { hex } from "@scure/base";
import { readSchema } from "../../scripts/schema.js";
import { TABLES } from "../../src/generated/tables.js";
import { call, decode, decodeRecord, encode, Key, recordKey, verifyState } from "../../src/index.js";
import type { Json, Records, Table } from "../../src/index.js";
import { keyOfRecord } from "../../src/records.js";
import type { Story } from "./story.js";

export async function recordsAndEvents(t: TestContext, story: Story): Promise<void> {
  const { client, genesis } = story;
  const buyer = await Key.fromFile(story.path("net/keys/buyer.json"));
  const proofOf = (keys: Uint8Array[]) => client.call("state_getProof", { keys: keys.map(hex.encode) });

  await t.test("every block's bytes decode to the node's JSON, and back", async (t) => {
    const seen = new Set<string>();
    for (const { bytes, transactions, receipts, header } of await client.call("chain_getBlocks", { from: 0, limit: 1000, encoding: "both" })) {
      assert.deepEqual(decode("Header", bytes!.header), header);
      assert.deepEqual(bytes!.transactions.map((it) => decode("Transaction", it)), transactions);
      for (const [index, encoded] of bytes!.receipts.entries()) {
        const receipt = decode("Receipt", encoded);
        assert.deepEqual({ ...receipts![index], ...receipt }, receipts![index]);
        assert.equal(hex.encode(encode("Receipt", receipt)), encoded);
        for (const { type } of receipt.events) seen.add(type);
      }
    }
    t.diagnostic(`${seen.size} kinds of event`);
    assert.ok(seen.size >= 45);
  });

  await t.test("every record that can be listed is proved under its key, and decodes to the node's JSON", async (t) => {
    const { methods } = readSchema();
    const reached: string[] = [];
    for (const [table, { record }] of Object.entries(TABLES) as [Table, { record: string }][]) {
      const list = methods.find(({ result }) => result.schema.$ref?.endsWith(`/PageOf${record}`));
      const { items } = list ? await call<{ items: Records[Table][] }>(story.url, list.name, { limit: 10 }) : { items: [] };
      if (items.length === 0) continue;
      const keys = items.map((item) => keyOfRecord(table, item));
      const { values } = verifyState(genesis, keys, await proofOf(keys));
      assert.deepEqual(values.map((stored) => stored && decodeRecord(table, stored)), items, table);
      reached.push(table);
    }
    t.diagnostic(`${reached.length} tables; not ${Object.keys(TABLES).filter((table) => !reached.includes(table)).join(", ")}`);
    assert.ok(reached.length >= 45);
    assert.deepEqual(reached.slice(-4), ["pool", "pool_stock", "market", "liquidity"]);
  });

  await t.test("so is each record that has no list", async () => {
    const network = await client.call("chain_getNetwork");
    assert.equal((await client.prove(genesis, "charter")).record?.name, genesis.name);
    assert.deepEqual((await client.prove(genesis, "validators")).record?.validators, network.validators);
    assert.deepEqual((await client.prove(genesis, "parameters")).record, network.parameters);
    assert.deepEqual((await client.prove(genesis, "protocol")).record, { version: genesis.protocol, upgrade: null });
    assert.deepEqual((await client.prove(genesis, "blocklist")).record, { methodologies: ["AM0001"] });
    assert.deepEqual((await client.prove(genesis, "counter", "retirement")).record, { series: "retirement", last: 3 });
    assert.equal((await client.prove(genesis, "treasury")).record?.paid_out, "100.000000");
    assert.equal((await client.prove(genesis, "pause")).record?.by_governance, false);
    assert.equal((await client.prove(genesis, "loan", 1)).record?.status, "funded");
    const { header, record } = await client.prove(genesis, "clock");
    assert.deepEqual(record, { height: header.height, time: header.time });
    const sender = client.sender([buyer], { lane: 200 });
    await sender.send([{ type: "end_mandate", mandate: 1 }]);
    assert.deepEqual((await client.prove(genesis, "nonce", buyer.address, 200)).record, { account: buyer.address, lane: 200, next: 1 });
  });

  await t.test("absence is proved, and cannot be feigned", async () => {
    const absent = Array.from({ length: 40 }, (_, index) => recordKey("deposit", `never-${index}`));
    absent.push(recordKey("retirement", 4), recordKey("retirement", 2 ** 31));
    const proofs = await proofOf(absent);
    assert.deepEqual(verifyState(genesis, absent, proofs).values, absent.map(() => null));
    // Both ways to be absent: under another record's leaf, and under none.
    assert.deepEqual(new Set(proofs.entries.map(({ proof }) => proof.slice(0, 2))), new Set(["00", "01"]));

    const keys = [recordKey("retirement", 1), recordKey("retirement", 2)];
    const honest = await proofOf(keys);
    const [own, other] = honest.entries as [Json.ProvenEntry, Json.ProvenEntry];
    const lies = [{ ...own, value: null }, { ...other, value: null }, other, { ...own, value: other.value }, ...proofs.entries];
    for (const lie of lies) assert.throws(() => verifyState(genesis, keys, { ...honest, entries: [lie, other] }), /entry 1 is not/);
    assert.throws(() => verifyState(genesis, keys, { ...honest, entries: [own] }), /lacks entry 2/);
    assert.throws(() => verifyState(genesis, keys, { ...honest, validator_changes: [] }), /other validators/);
  });
}
