import { formatAmount, NoQuoteError, parseAmount, type Json } from "daucus-client";
import { signedIn } from "../account/session";
import { itemsOf, pagesOf } from "../chain/lists";
import { node } from "../chain/node";

/** A pool, and what the signed-in account has to do with it, in millionths. */
export interface PoolView {
  pool: Json.Pool;
  /** Absent until someone opens it. */
  market?: Json.Market;
  stocks: Json.PoolStock[];
  own: {
    shares: bigint;
    /** Its free credits of the pool's symbol, whether or not the pool takes them. */
    credits: bigint;
    liquidity: bigint;
  };
}

/** What each form of a pool's page is given. */
export interface TradeProps {
  view: PoolView;
  reload: () => Promise<void>;
}

async function getBalances(holder: string): Promise<Map<string, bigint>> {
  const totals = new Map<string, bigint>();
  for await (const { balances } of pagesOf((cursor) => node.call("registry_getBalances", { holder, cursor }))) {
    for (const [symbol, amount] of Object.entries(balances)) totals.set(symbol, (totals.get(symbol) ?? 0n) + parseAmount(amount));
  }
  return totals;
}

export async function getPools(): Promise<PoolView[]> {
  const pools = await itemsOf((cursor) => node.call("registry_listPools", { cursor }));
  if (pools.length === 0) return [];
  const account = signedIn().me.address;
  const [markets, stocks, parts, balances] = await Promise.all([
    itemsOf((cursor) => node.call("registry_listMarkets", { cursor })),
    itemsOf((cursor) => node.call("registry_listPoolStocks", { cursor })),
    itemsOf((cursor) => node.call("registry_listLiquidity", { account, cursor })),
    getBalances(account),
  ]);
  return pools.map((pool) => {
    const { name, symbol } = pool.terms;
    const isOfPool = (record: { pool: string }) => record.pool === name;
    const own = { shares: balances.get(name) ?? 0n, credits: balances.get(symbol) ?? 0n, liquidity: parseAmount(parts.find(isOfPool)?.amount ?? "0") };
    return { pool, market: markets.find(isOfPool), stocks: stocks.filter(isOfPool), own };
  });
}

/** The market, or else the refusal that a trade with it would meet. */
export function opened(market: Json.Market | null | undefined, pool: string): Json.Market {
  if (!market) throw new NoQuoteError({ type: "no_market", pool });
  return market;
}

// What is signed is quoted from these, since the page may have been open for long.
export const marketNow = async (pool: string) => (await node.call("registry_getMarket", { pool })).record ?? undefined;
export const poolNow = async (pool: Json.Pool) => (await node.call("registry_getPool", { name: pool.terms.name })).record ?? pool;

/** The refusal that deposits, swaps and new liquidity meet while a revocation has left the pool short. */
export function shortfallOf({ terms, shares, backing }: Json.Pool): Json.Refusal | undefined {
  const missing = parseAmount(shares) - parseAmount(backing);
  return missing > 0n ? { type: "pool_short", pool: terms.name, missing: formatAmount(missing) } : undefined;
}
