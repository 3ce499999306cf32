// What a trade comes to, by the ledger's own sums. Each is in whole millionths, and rounds against the sender.

import { DECIMALS, formatAmount, parseAmount, parseDecimal } from "./amount.js";
import { NoQuoteError } from "./errors.js";
import type { Amount, Ratio } from "./generated/input.js";
import type { Market, Pool } from "./generated/json.js";

/** Some liquidity, and the reserves that it is had for. */
export interface Stake {
  liquidity: bigint;
  shares: bigint;
  usdc: bigint;
}

/** Of each 10,000 that a trader puts in, this much counts. The rest is the fee. */
const AFTER_FEE = 9_970n;
const WHOLE = 10_000n;
/** Of a market's first liquidity, this much belongs to nobody. */
const LOCKED = 1_000n;
/** The bound on an amount in an action, and on each reserve: a billion. */
const MOST = 10n ** 15n;
const ONE = 10n ** BigInt(DECIMALS.Amount);
const YEAR_MS = 365n * 86_400_000n;

const units = (amount: Amount) => (typeof amount === "string" ? parseAmount(amount) : amount);
const reservesOf = (market: Market) => ({ x: units(market.shares), y: units(market.usdc), all: units(market.liquidity) });
const roundedUp = (dividend: bigint, divisor: bigint) => (dividend + divisor - 1n) / divisor;
const comesToNothing = (least: bigint | null) => new NoQuoteError({ type: "comes_to_nothing", least: least === null ? null : formatAmount(least) });

function squareRoot(square: bigint): bigint {
  let root = square;
  for (let next = (root + 1n) / 2n; next < root; next = (root + square / root) / 2n) root = next;
  return root;
}

function inRange(given: Amount): bigint {
  const amount = units(given);
  if (amount <= 0n || amount > MOST) throw new NoQuoteError({ type: "amount_out_of_range", amount: formatAmount(amount) });
  return amount;
}

function within(most: bigint, { pool }: Market, given: Amount): bigint {
  const shares = inRange(given);
  if (shares > most) throw new NoQuoteError({ type: "too_much_for_market", pool, most: formatAmount(most) });
  return shares;
}

/** A market that everyone has left keeps its price, and makes no swaps. */
function reservesForSwaps(market: Market): { x: bigint; y: bigint } {
  const reserves = reservesOf(market);
  if (reserves.all <= LOCKED) throw new NoQuoteError({ type: "no_market", pool: market.pool });
  return reserves;
}

/** The USDC for one share, rounded down. Of a market, it is before the fee, and before a trade moves it. */
export function sharePrice({ shares, usdc }: { shares: Amount; usdc: Amount }): bigint {
  return (units(usdc) * ONE) / units(shares);
}

/** The USDC that buys these shares. */
export function quoteBuy(market: Market, shares: Amount): bigint {
  const { x, y } = reservesForSwaps(market);
  const room = AFTER_FEE * (MOST - y);
  const bought = within((room * x) / (WHOLE * y + room), market, shares);
  return roundedUp(WHOLE * y * bought, AFTER_FEE * (x - bought));
}

/** The USDC that selling these shares brings. */
export function quoteSell(market: Market, shares: Amount): bigint {
  const { x, y } = reservesForSwaps(market);
  const sold = AFTER_FEE * within(MOST - x, market, shares);
  const proceeds = (sold * y) / (WHOLE * x + sold);
  if (proceeds === 0n) throw comesToNothing(y > 1n ? roundedUp(WHOLE * x, AFTER_FEE * (y - 1n)) : null);
  return proceeds;
}

/** What opens a market with these reserves. The locked part is not in the stake. */
export function quoteOpen(shares: Amount, usdc: Amount): Stake {
  const reserves = { shares: inRange(shares), usdc: inRange(usdc) };
  const liquidity = squareRoot(reserves.shares * reserves.usdc) - LOCKED;
  if (liquidity <= 0n) throw comesToNothing(roundedUp((LOCKED + 1n) ** 2n, reserves.usdc));
  return { liquidity, ...reserves };
}

/** What adding up to this many shares gives and takes. */
export function quoteAdd(market: Market, shares: Amount): Stake {
  const { x, y, all } = reservesOf(market);
  const larger = x > y ? x : y;
  const liquidity = (within(((MOST - larger) * x) / larger, market, shares) * all) / x;
  if (liquidity === 0n) throw comesToNothing(roundedUp(x, all));
  return { liquidity, shares: roundedUp(liquidity * x, all), usdc: roundedUp(liquidity * y, all) };
}

/** The reserves that some liquidity stands for now, which may be none. */
export function worthOfLiquidity(market: Market, given: Amount): Stake {
  const { x, y, all } = reservesOf(market);
  const liquidity = units(given);
  return { liquidity, shares: (liquidity * x) / all, usdc: (liquidity * y) / all };
}

/** What giving up this much liquidity brings. One of the two may be zero. */
export function quoteRemove(market: Market, liquidity: Amount): Stake {
  const { x, y, all } = reservesOf(market);
  const stake = worthOfLiquidity(market, liquidity);
  if (stake.shares === 0n && stake.usdc === 0n) throw comesToNothing(roundedUp(all, x > y ? x : y));
  return stake;
}

/** The tonnes that some shares stand for now, which may be none. */
export function worthOfShares(pool: Pool, shares: Amount): bigint {
  const all = units(pool.shares);
  return all === 0n ? 0n : (units(shares) * units(pool.backing)) / all;
}

/** The tonnes that redeeming these shares gives. */
export function quoteRedeem(pool: Pool, shares: Amount): bigint {
  const backing = units(pool.backing);
  const amount = worthOfShares(pool, inRange(shares));
  if (amount === 0n) throw comesToNothing(backing === 0n ? null : roundedUp(units(pool.shares), backing));
  return amount;
}

/** A loan's repayment, with simple interest at a rate for 365 days: `"0.08"` is 8%. */
export function quoteRepayment(principal: Amount, yearlyRate: Ratio, termMs: number): bigint {
  const rate = typeof yearlyRate === "string" ? parseDecimal(yearlyRate, DECIMALS.Ratio) : yearlyRate;
  const lent = inRange(principal);
  return inRange(lent + roundedUp(lent * rate * BigInt(termMs), 10n ** BigInt(DECIMALS.Ratio) * YEAR_MS));
}
