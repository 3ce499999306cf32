import assert from "node:assert/strict";
import { test } from "node:test";
import type { Json } from "daucus-client";
import { explainRefusal } from "../src/chain/refusals";
import { language } from "../src/language/words";

const pool = "P-BIOW";
const due_at = "2027-03-02T08:10:00.000Z";

/** Each with the figure that tells what would work, as English writes it. */
const OF_MARKETS: [Json.Refusal, string][] = [
  [{ type: "pool_short", pool, missing: "20.000000" }, "20 t"],
  [{ type: "not_poolable", pool, certificate: 7 }, "certificate 7"],
  [{ type: "too_few_poolable", pool, available: "1.500000", needed: "2.000000" }, "Only 1.5 t"],
  [{ type: "pool_full", pool, room: "3.000000" }, "3 t more"],
  [{ type: "deposit_too_small", pool, least: "1.000000" }, "1 t or more"],
  [{ type: "redeems_too_many", limit: 1000, most: "12.000000" }, "at most 12 shares"],
  [{ type: "comes_to_nothing", least: "0.000002" }, "is 0.000002"],
  [{ type: "comes_to_nothing", least: null }, "No amount"],
  [{ type: "no_market", pool }, "Adding some"],
  [{ type: "too_much_for_market", pool, most: "9.000000" }, "at most 9 shares"],
  [{ type: "proceeds_too_low", proceeds: "4.000000", min_proceeds: "5.000000" }, "now bring 4.00 USDC"],
  [{ type: "market_moved", shares: "1.000000", usdc: "50.000000" }, "1 share and 50.00 USDC"],
  [{ type: "redeems_too_little", amount: "8.000000", min_amount: "10.000000" }, "now give 8 t"],
  [{ type: "too_little_liquidity", pool, available: "6.000000" }, "only 6 of"],
  [{ type: "wrong_loan_status", loan: 3, status: "repaid", needed: "funded" }, "is now “Repaid”"],
  [{ type: "loan_overdue", loan: 3, due_at }, "Mar 2, 2027"],
  [{ type: "loan_not_due", loan: 3, due_at }, "Mar 2, 2027"],
  [{ type: "invalid", flaw: "are_shares" }, "Redeem them"],
  [{ type: "invalid", flaw: "loan_terms" }, "ten years"],
];

const OF_LINKS: [Json.Refusal, string][] = [
  [{ type: "invalid", flaw: "link_terms" }, "no dot"],
  [{ type: "invalid", flaw: "link_period" }, "365 days"],
  [{ type: "invalid", flaw: "mirror_symbol" }, "linked network"],
  [{ type: "invalid", flaw: "not_thawable" }, "not frozen"],
];

test("each refusal of pools, markets, loans and links is put in both languages", () => {
  for (const [refusal, figure] of [...OF_MARKETS, ...OF_LINKS]) {
    const [english, portuguese] = (["en", "pt-BR"] as const).map((chosen) => {
      language.value = chosen;
      return explainRefusal(refusal)?.replace(/\s/g, " ");
    });
    assert.ok(english?.includes(figure), `${refusal.type}: ${english}`);
    assert.ok(portuguese && portuguese !== english, refusal.type);
  }
});
