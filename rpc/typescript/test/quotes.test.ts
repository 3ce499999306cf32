import assert from "node:assert/strict";
import { test } from "node:test";
import { formatAmount, quoteAdd, quoteBuy, quoteOpen, quoteRedeem, quoteRemove, quoteRepayment, quoteSell, sharePrice } from "../src/index.js";
import type { Json } from "../src/index.js";

const DAY_MS = 86_400_000;
const market: Json.Market = { pool: "P-BIOW", shares: "1000", usdc: "50000", liquidity: "7071.067811" };
const poolWith = (shares: string, backing: string): Json.Pool => ({
  terms: { name: "P-BIOW", symbol: "C-BIOW", vintages: [], methodologies: [] },
  limits: { cap: null, smallest_deposit: null },
  shares,
  backing,
});

test("swaps come to the figures in docs/markets.md", () => {
  assert.equal(formatAmount(sharePrice(market)), "50.000000");
  assert.equal(formatAmount(quoteBuy(market, "10")), "506.570216");
  assert.equal(formatAmount(quoteSell({ ...market, shares: "990", usdc: "50506.570216" }, 10_000_000n)), "503.565612");
});

test("a market opens with the root of its reserves, less the locked part", () => {
  assert.deepEqual(quoteOpen("1000", "50000"), { liquidity: 7_071_066_811n, shares: 1_000_000_000n, usdc: 50_000_000_000n });
  const most = 10n ** 15n;
  assert.equal(quoteOpen(most, most).liquidity, most - 1_000n);
  assert.equal(quoteOpen(most, most - 1n).liquidity, most - 1_001n);
  assert.equal(quoteOpen(1_001n, 1_001n).liquidity, 1n);
  assert.throws(() => quoteOpen(1_000n, 1_001n), { name: "NoQuoteError", refusal: { type: "comes_to_nothing", least: "0.001001" } });
});

test("adding rounds up, and removing rounds down", () => {
  assert.deepEqual(quoteAdd(market, "10"), { liquidity: 70_710_678n, shares: 10_000_000n, usdc: 500_000_000n });
  assert.deepEqual(quoteRemove(market, "70.710678"), { liquidity: 70_710_678n, shares: 9_999_999n, usdc: 499_999_999n });
  assert.deepEqual(quoteRemove(market, 1n), { liquidity: 1n, shares: 0n, usdc: 7n });
});

test("a market that everyone has left quotes no swaps, and can be added to", () => {
  const left = { ...market, shares: "0.000142", usdc: "0.007072", liquidity: "0.001" };
  for (const quote of [quoteBuy, quoteSell]) assert.throws(() => quote(left, 1n), { refusal: { type: "no_market", pool: "P-BIOW" } });
  assert.deepEqual(quoteAdd(left, "1.42"), { liquidity: 10_000_000n, shares: 1_420_000n, usdc: 70_720_000n });
});

test("a short pool's shares bear its loss alike", () => {
  assert.equal(formatAmount(quoteRedeem(poolWith("100", "80"), "10")), "8.000000");
  assert.throws(() => quoteRedeem(poolWith("100", "80"), 1n), { refusal: { type: "comes_to_nothing", least: "0.000002" } });
  for (const shares of ["100", "0"]) assert.throws(() => quoteRedeem(poolWith(shares, "0"), "10"), { refusal: { type: "comes_to_nothing", least: null } });
});

test("a repayment has simple interest, rounded up", () => {
  assert.equal(formatAmount(quoteRepayment("3000", "0.08", 90 * DAY_MS)), "3059.178083");
  assert.equal(formatAmount(quoteRepayment("3000", 0n, 90 * DAY_MS)), "3000.000000");
  assert.equal(quoteRepayment(1n, 1n, 1), 2n);
  assert.throws(() => quoteRepayment("1000000000", "1", 365 * DAY_MS), { refusal: { type: "amount_out_of_range", amount: "2000000000.000000" } });
});
