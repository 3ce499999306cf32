import assert from "node:assert/strict";
import { test } from "node:test";
import { readAmount } from "../src/language/typed-amount";

const inBoth = (typed: string) => [readAmount(typed, "."), readAmount(typed, ",")];

test("an amount that has one reading gets it in either language", () => {
  const readings = {
    "2": 2_000_000n,
    " 2.5 ": 2_500_000n,
    "2,5": 2_500_000n,
    ",5": 500_000n,
    "0.125": 125_000n,
    "0,125": 125_000n,
    "0.000001": 1n,
    "1.234,5": 1_234_500_000n,
    "1,234.5": 1_234_500_000n,
    "1\u00a0234,5": 1_234_500_000n,
    "1 234": 1_234_000_000n,
    "1234,567": 1_234_567_000n,
    "1.234.567": 1_234_567_000_000n,
    "999999999.999999": 999_999_999_999_999n,
  };
  for (const [typed, millionths] of Object.entries(readings)) assert.deepEqual(inBoth(typed), [millionths, millionths], typed);
});

test("a mark before three digits is never taken for thousands", () => {
  assert.deepEqual(inBoth("1.500"), [1_500_000n, "ambiguous"]);
  assert.deepEqual(inBoth("1,500"), ["ambiguous", 1_500_000n]);
});

test("anything else is refused, and nothing is rounded", () => {
  const flaws = {
    unreadable: ["", " ", ".", "1.", "-1", "1e3", "1,2,3", "12,34.5", "1.234.56", "1 2", "R$ 5", "0x10", "١٢"],
    too_precise: ["0.0000001", "1,2345678"],
    zero: ["0", "0,00"],
    too_large: ["1000000000.01"],
  };
  for (const [flaw, texts] of Object.entries(flaws)) {
    for (const typed of texts) assert.deepEqual(inBoth(typed), [flaw, flaw], typed);
  }
});
