// Signs every action of pools, markets and loans on a testnet of its own, each with its quote as its limit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, eventsOf, formatAmount, Key, NoQuoteError, readGenesis } from "../src/index.js";
import { quoteAdd, quoteBuy, quoteOpen, quoteRedeem, quoteRemove, quoteRepayment, quoteSell } from "../src/index.js";
import type { Input, Json, Receipt, Stake } from "../src/index.js";
import { skipWithout } from "./support/environment.js";
import { weighbridgeLog } from "./support/log.js";
import { Workshop } from "./support/workshop.js";

const pool = "P-BIOW";
const DAY_MS = 86_400_000;

const written = ({ liquidity, shares, usdc }: Stake): Json.Stake => ({ liquidity: formatAmount(liquidity), shares: formatAmount(shares), usdc: formatAmount(usdc) });

test("pools, markets and loans on a live node", { skip: skipWithout("DAUCUS"), timeout: 300_000 }, async (t) => {
  const workshop = new Workshop();
  t.after(() => workshop.end());
  const client = new Client(await workshop.startTestnet(1));
  workshop.write("log.csv", weighbridgeLog([95, 95, 95, 95, 95]));
  await workshop.runAll(`
    massid import log.csv --from integrator
    massid audit --all --methodology bold-recycling --attest --from verifier
    massid record --all --from operator
    certificate issue --all --methodology bold-recycling --from operator
    buy C-BIOW 5 --max-cost 250 --from buyer`);
  await workshop.govern(`add-pool ${pool} --symbol C-BIOW`);

  const senderOf = async (name: string) => client.sender([await Key.fromFile(workshop.path(`net/keys/${name}.json`))]);
  const [holder, trader] = [await senderOf("buyer"), await senderOf("buyer2")];
  const market = async () => (await client.call("registry_getMarket", { pool })).record!;
  const poolNow = async () => (await client.call("registry_getPool", { name: pool })).record!;

  async function done(sender: typeof holder, action: Input.Action): Promise<Receipt> {
    const receipt = await sender.send([action]);
    assert.equal(receipt.message, null, action.type);
    return receipt;
  }

  async function assertSameRefusal(action: Input.Action, quote: () => unknown): Promise<void> {
    const { failure } = await client.call("tx_simulate", { sender: holder.account, actions: [action] });
    assert.throws(quote, { constructor: NoQuoteError, refusal: failure?.refusal });
  }

  await t.test("a deposit's shares are proved under their key", async () => {
    const [moved] = eventsOf(await done(holder, { type: "deposit_to_pool", pool, amount: "3" }), "moved");
    assert.equal(moved?.asset, `shares:${pool}`);
    const genesis = readGenesis(workshop.read("net/genesis.json"));
    assert.equal((await client.prove(genesis, "balance", holder.account, `shares:${pool}`)).record?.amount, "3.000000");
    assert.equal((await client.prove(genesis, "balance", `pool:${pool}`, "certificate:2")).record?.amount, "1.000000");
    assert.deepEqual((await client.prove(genesis, "pool", pool)).record, await poolNow());
  });

  await t.test("a market is opened and added to", async () => {
    await assertSameRefusal({ type: "add_liquidity", pool, shares: 7n, min_cost: 11n, max_cost: 11n }, () => quoteOpen(7n, 11n));
    for (const quote of [async () => quoteOpen("1.7", "91.000003"), async () => quoteAdd(await market(), "0.333333")]) {
      const stake = await quote();
      const receipt = await done(holder, { type: "add_liquidity", pool, shares: stake.shares, min_cost: stake.usdc, max_cost: stake.usdc });
      assert.deepEqual(eventsOf(receipt, "liquidity_added")[0]?.stake, written(stake));
    }
  });

  await t.test("a swap passes at its quote, and not at a millionth better", async () => {
    const cost = quoteBuy(await market(), "0.412345");
    const buy = { type: "buy_shares", pool, shares: "0.412345" } as const;
    assert.equal((await trader.send([{ ...buy, max_cost: cost - 1n }])).failure?.refusal.type, "cost_too_high");
    assert.equal(eventsOf(await done(trader, { ...buy, max_cost: cost }), "swapped")[0]?.usdc, formatAmount(cost));

    const proceeds = quoteSell(await market(), "0.300007");
    const sell = { type: "sell_shares", pool, shares: "0.300007" } as const;
    assert.equal((await trader.send([{ ...sell, min_proceeds: proceeds + 1n }])).failure?.refusal.type, "proceeds_too_low");
    assert.equal(eventsOf(await done(trader, { ...sell, min_proceeds: proceeds }), "swapped")[0]?.usdc, formatAmount(proceeds));

    const retiring = await done(trader, { ...buy, shares: "0.1", max_cost: quoteBuy(await market(), "0.1"), retire: { beneficiary: "A town" } });
    assert.deepEqual(eventsOf(retiring, "retired").map(({ beneficiary, amount }) => [beneficiary, amount]), [["A town", "0.100000"]]);
  });

  await t.test("what has no quote has the node's own refusal", async () => {
    const now = await market();
    const most = "1000000000";
    for (const shares of [now.shares, "0"]) await assertSameRefusal({ type: "buy_shares", pool, shares, max_cost: most }, () => quoteBuy(now, shares));
    await assertSameRefusal({ type: "sell_shares", pool, shares: most, min_proceeds: 0n }, () => quoteSell(now, most));
    await assertSameRefusal({ type: "add_liquidity", pool, shares: most, min_cost: 0n, max_cost: most }, () => quoteAdd(now, most));
    await assertSameRefusal({ type: "remove_liquidity", pool, liquidity: 0n, min_shares: 0n, min_proceeds: 0n }, () => quoteRemove(now, 0n));
  });

  await t.test("a short pool is left, redeemed from and topped up", async () => {
    await workshop.run(`massid revoke T-3 --reason "Forged ticket" --from operator`);
    const stake = quoteRemove(await market(), "5.000001");
    const removal = await done(holder, { type: "remove_liquidity", pool, liquidity: stake.liquidity, min_shares: stake.shares, min_proceeds: stake.usdc });
    assert.deepEqual(eventsOf(removal, "liquidity_removed")[0]?.stake, written(stake));

    const short = await poolNow();
    await assertSameRefusal({ type: "redeem_shares", pool, shares: 1n, min_amount: 0n }, () => quoteRedeem(short, 1n));
    const amount = quoteRedeem(short, "0.5");
    assert.ok(amount < 500_000n);
    const redemption = await done(holder, { type: "redeem_shares", pool, shares: "0.5", min_amount: amount });
    assert.equal(eventsOf(redemption, "redeemed")[0]?.amount, formatAmount(amount));
    assert.equal(eventsOf(await done(holder, { type: "top_up_pool", pool, amount: "0.25" }), "pool_topped_up")[0]?.amount, "0.250000");
  });

  await t.test("loans are cancelled, repaid, collected and seized", async () => {
    const loanOf = async (id: number) => (await client.call("registry_getLoan", { id })).record!;
    async function request(term_ms: number): Promise<number> {
      const terms = { principal: "30.000007", repayment: quoteRepayment("30.000007", "0.0825", term_ms), term_ms };
      const receipt = await done(holder, { type: "request_loan", collateral: { symbol: "C-BIOW", amount: "0.5" }, terms, lender: trader.account });
      return eventsOf(receipt, "loan_requested")[0]!.loan.id;
    }

    const { id: cancelled, repayment } = await workshop.run<{ id: number; repayment: string }>("loan request C-BIOW 0.5 --borrow 30.000007 --rate 8.25 --days 90 --from buyer");
    await done(holder, { type: "cancel_loan", loan: cancelled });

    const repaid = await request(90 * DAY_MS);
    assert.equal((await loanOf(repaid)).terms.repayment, repayment);
    await done(trader, { type: "fund_loan", loan: repaid });
    const due_at = new Date(Date.now() + 100 * DAY_MS);
    await done(trader, { type: "extend_loan", loan: repaid, due_at });
    assert.equal((await loanOf(repaid)).due_at, due_at.toISOString());
    await workshop.run("account freeze buyer2 --reason Inquiry --from registrar");
    const waiting = eventsOf(await done(holder, { type: "repay_loan", loan: repaid }), "moved").map(({ from, to }) => [from, to]);
    assert.deepEqual(waiting.slice(0, 2), [[holder.account, `repayment:${repaid}`], [`loan:${repaid}`, holder.account]]);
    await workshop.run("account unfreeze buyer2 --from registrar");
    assert.equal(eventsOf(await done(trader, { type: "collect_repayment", loan: repaid }), "repayment_collected")[0]?.amount, repayment);

    // Any later block is past a term of one millisecond.
    const seized = await request(1);
    await done(trader, { type: "fund_loan", loan: seized });
    await done(trader, { type: "seize_collateral", loan: seized });
    const loans = await Promise.all([cancelled, repaid, seized].map(loanOf));
    assert.deepEqual(loans.map(({ status }) => status), ["cancelled", "repaid", "seized"]);
  });
});
