// One account's part of a market, in words.

import { parseAmount, type Json } from "daucus-client";
import { percent, shares, usdc, type Amount } from "../language/figures";
import { labels } from "./terms";

/** In millionths of one percent. */
export const HUNDRED_PERCENT = 100_000_000n;

export const describeStake = (stake: { shares: Amount; usdc: Amount }) => labels.both(shares(stake.shares), usdc(stake.usdc));

export const partOf = (market: Json.Market, liquidity: bigint) => percent((liquidity * HUNDRED_PERCENT) / parseAmount(market.liquidity));
