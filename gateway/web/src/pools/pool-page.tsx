import type { Json } from "daucus-client";
import type { ComponentChildren } from "preact";
import { signedIn } from "../account/session";
import { explainRefusal } from "../chain/refusals";
import { words } from "../language/words";
import { Loaded, useLoad } from "../ui/loading";
import { Page } from "../ui/page";
import { AddLiquidity } from "./add-liquidity";
import { getPools, shortfallOf, type PoolView, type TradeProps } from "./api";
import { Buy } from "./buy";
import { Deposit } from "./deposit";
import { PoolCard } from "./pool-card";
import { Redeem } from "./redeem";
import { RemoveLiquidity } from "./remove-liquidity";
import { Sell } from "./sell";
import { tradeNames, type Trade } from "./terms";

const t = words({
  title: (name: string) => [`Pool ${name}`, `Pool ${name}`],
  unknown: ["There is no such pool.", "Esse pool não existe."],
  toPools: ["See the pools", "Ver os pools"],
});

const FORMS: Record<Trade, (props: TradeProps) => ComponentChildren> = { buy: Buy, sell: Sell, deposit: Deposit, redeem: Redeem, liquidity: AddLiquidity };

const isTrade = (name: string): name is Trade => name in tradeNames;

/** The refusal that the trade would meet, whatever its amount. */
function obstacleTo(trade: Trade, { pool, market }: PoolView): Json.Refusal | undefined {
  if (trade === "redeem") return undefined;
  const lacksMarket = !market && (trade === "buy" || trade === "sell");
  return shortfallOf(pool) ?? (lacksMarket ? { type: "no_market", pool: pool.terms.name } : undefined);
}

function Trading({ trade, ...props }: TradeProps & { trade: Trade }) {
  const { view } = props;
  const obstacle = obstacleTo(trade, view);
  const Form = FORMS[trade];
  return (
    <div class="split">
      <div class="stack">
        {obstacle ? <p class="card">{explainRefusal(obstacle)}</p> : <Form {...props} />}
        {trade === "liquidity" && view.market && view.own.liquidity > 0n && <RemoveLiquidity {...props} market={view.market} />}
      </div>
      <PoolCard view={view} />
    </div>
  );
}

export function PoolPage({ name, section }: { name: string; section: string }) {
  const load = useLoad(async () => (await getPools()).find(({ pool }) => pool.terms.name === name) ?? null, [signedIn().me.usdc]);
  const unknown = (
    <p class="card">
      {t.unknown} <a href="#/pools">{t.toPools}</a>
    </p>
  );
  return (
    <Page title={t.title(name)} tabs={Object.entries(tradeNames).map(([trade, label]) => [`#/pools/${name}/${trade}`, label])}>
      <Loaded from={load}>{(view) => (view ? <Trading trade={isTrade(section) ? section : "buy"} view={view} reload={load.reload} /> : unknown)}</Loaded>
    </Page>
  );
}
