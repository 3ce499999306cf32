// Needs a testnet with 2 tonnes of C-BIOW in the vault, under offer 1 at 50 USDC, and no retirement yet.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { call, Client, eventsOf, followBlocks, Key, parseAmount, readGenesis, Sender, signTransaction, submit } from "../src/index.js";
import type { Action, Block, Receipt, Validator } from "../src/index.js";
import { required, skipWithout } from "./support/environment.js";

const skip = skipWithout("DAUCUS_RPC", "DAUCUS_KEYS", "DAUCUS_GENESIS");
const eventOf = (receipt: Receipt, type: string) => receipt.events.find((event) => event.type === type);

test("schema/openrpc.json is the node's; DAUCUS_REWRITE=1 rewrites it", { skip }, async () => {
  const path = "schema/openrpc.json";
  const document = await call<{ info: { version?: string } }>(required("DAUCUS_RPC"), "rpc.discover");
  delete document.info.version;
  if (process.env.DAUCUS_REWRITE === "1") writeFileSync(path, `${JSON.stringify(document, null, 1)}\n`);
  assert.deepEqual(JSON.parse(readFileSync(path, "utf8")), document);
});

test("a buyer buys, retires and transfers on a live network", { skip, timeout: 180_000 }, async (t) => {
  const url = required("DAUCUS_RPC");
  const key = await Key.fromFile(join(required("DAUCUS_KEYS"), "buyer.json"));
  const friend = await Key.fromFile(join(required("DAUCUS_KEYS"), "buyer2.json"));
  const buyer = new Sender(url, [key]);
  type Network = { chain: string; height: number; validators: Validator[] };
  const { chain, height: tip, validators } = await call<Network>(url, "chain_getNetwork");

  const blocks = followBlocks(url, 0, { chain, validators, signal: t.signal });
  t.after(() => blocks.return(undefined));
  let next = 0;
  async function followTo(height: number): Promise<Block> {
    for (;;) {
      const block: Block = (await blocks.next()).value;
      assert.equal(block.height, next++);
      if (block.height === height) return block;
    }
  }

  // With the history read first, the purchase can only arrive live.
  await followTo(tip);
  const beneficiary = "Padaria São João";
  const buy: Action = {
    type: "buy",
    orders: [{ offer: 1, amount: parseAmount("1.5") }],
    max_cost: parseAmount("75"),
    retire: { dedication: { beneficiary, purpose: "voluntary", country: "BR" } },
  };
  const receipt = await buyer.send([buy]);
  assert.equal(receipt.failure, null);
  assert.equal(eventOf(receipt, "purchased")?.cost, "75.000000");
  const retired = eventOf(receipt, "retired");
  assert.deepEqual([retired?.retirement, retired?.beneficiary, retired?.amount], [1, beneficiary, "1.500000"]);
  const block = await followTo(receipt.height);
  assert.deepEqual(block.receipts[receipt.index], receipt);

  await t.test("the same bytes again give the same receipt", async () => {
    assert.deepEqual(await submit(url, { id: receipt.transaction, bytes: block.bytes.transactions[receipt.index]! }), receipt);
  });

  await t.test("a refusal is a result, and sends at once take turns", async () => {
    const [refused, paid] = await Promise.all([
      buyer.send([{ ...buy, orders: [{ offer: 1, amount: parseAmount("0.1") }], max_cost: parseAmount("4.999999") }]),
      buyer.send([{ type: "transfer", to: friend.address, symbol: "USDC", amount: parseAmount("0.000001") }]),
    ]);
    assert.deepEqual([refused.success, refused.code, refused.failure?.refusal.type], [false, 62, "cost_too_high"]);
    assert.equal(eventOf(paid, "moved")?.to, friend.address);
    assert.deepEqual((await followTo(refused.height)).receipts[refused.index], refused);
  });

  await t.test("the retirement is proved from the genesis, and so is the lack of another", async () => {
    const client = new Client(url);
    const genesis = readGenesis(readFileSync(required("DAUCUS_GENESIS"), "utf8"));
    assert.equal((await client.prove(genesis, "retirement", 1)).record?.dedication.beneficiary, beneficiary);
    assert.equal((await client.prove(genesis, "retirement", 2)).record, null);
  });

  await t.test("a typed call takes the very actions that are signed", async () => {
    const client = new Client(url);
    const actions = [{ type: "request_withdrawal", amount: parseAmount("2.5"), destination: "Payout account 1" }] as const;
    const simulated = await client.call("tx_simulate", { sender: key.address, actions });
    assert.deepEqual(eventsOf(simulated, "withdrawal_requested").map(({ amount }) => amount), ["2.500000"]);
    // @ts-expect-error: an id is a number.
    await assert.rejects(client.call("registry_getRetirement", { id: "one" }), { code: -32602 });
  });

  await t.test("a rejection is an error", async () => {
    const body = { chain: "00".repeat(32), sender: key.address, lane: 0, nonce: 0, expires_at: new Date("2100-01-01"), actions: [buy] };
    await assert.rejects(submit(url, signTransaction(body, [key])), { name: "RpcError", code: 1004 });
  });
});
