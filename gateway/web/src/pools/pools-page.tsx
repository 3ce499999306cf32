import { signedIn } from "../account/session";
import { words } from "../language/words";
import { Loaded, useLoad } from "../ui/loading";
import { Page } from "../ui/page";
import { getPools, shortfallOf, type PoolView } from "./api";
import { PoolCard } from "./pool-card";
import { tradeNames, type Trade } from "./terms";

const t = words({
  title: ["Pools", "Pools"],
  lead: [
    "A pool holds like credits together, and gives one share for each tonne. Its market buys and sells shares at a standing price.",
    "Um pool reúne créditos semelhantes e dá uma cota por tonelada. Seu mercado compra e vende cotas a qualquer momento.",
  ],
  none: ["This registry has no pools yet. Its council makes them.", "Este registro ainda não tem pools. É o conselho que os cria."],
});

/** Those that the pool allows now, with the likeliest first. */
function tradesOf({ pool, market }: PoolView): Trade[] {
  if (shortfallOf(pool)) return ["redeem", "liquidity"];
  return market ? ["buy", "sell", "deposit", "redeem", "liquidity"] : ["deposit", "redeem", "liquidity"];
}

function Pools({ views }: { views: PoolView[] }) {
  if (views.length === 0) return <p class="card">{t.none}</p>;
  return (
    <>
      {views.map((view) => (
        <PoolCard key={view.pool.terms.name} view={view}>
          <div class="actions">
            {tradesOf(view).map((trade, index) => (
              <a key={trade} class={`button ${index === 0 ? "primary" : "secondary"}`} href={`#/pools/${view.pool.terms.name}/${trade}`}>
                {tradeNames[trade]}
              </a>
            ))}
          </div>
        </PoolCard>
      ))}
    </>
  );
}

export function PoolsPage() {
  const load = useLoad(getPools, [signedIn().me.usdc]);
  return (
    <Page title={t.title} lead={t.lead} isNarrow>
      <Loaded from={load}>{(views) => <Pools views={views} />}</Loaded>
    </Page>
  );
}
