// The account's shares and liquidity. Neither is a credit, so they stand apart from the credits and their totals.

import { worthOfLiquidity, worthOfShares } from "daucus-client";
import { decimal, tonnes } from "../language/figures";
import { words } from "../language/words";
import { shortfallOf, type PoolView } from "../pools/api";
import { describeStake, partOf } from "../pools/part";
import { labels, type Trade } from "../pools/terms";
import { Badge, Card } from "../ui/card";
import { Table } from "../ui/table";

const t = words({
  title: ["Shares of pools", "Cotas de pools"],
  notCredits: [
    "Shares are not credits, and are in none of the totals above. Redeem them to retire, resell or pledge credits.",
    "Cotas não são créditos e não entram em nenhum total acima. Resgate-as para aposentar, revender ou dar créditos em garantia.",
  ],
  shares: ["Shares", "Cotas"],
  worth: ["They would redeem", "Resgatariam"],
  liquidity: ["Your liquidity", "Sua liquidez"],
  part: ["Your part", "Sua parte"],
  worthNow: ["It is now", "Equivale hoje a"],
});

function PoolLink({ view: { pool }, to }: { view: PoolView; to: Trade }) {
  return (
    <>
      <a href={`#/pools/${pool.terms.name}/${to}`}>{pool.terms.name}</a> {shortfallOf(pool) && <Badge tone="bad">{labels.short}</Badge>}
    </>
  );
}

export function Stakes({ among: views }: { among: PoolView[] }) {
  const held = views.filter(({ own }) => own.shares > 0n);
  const provided = views.flatMap((view) => (view.market && view.own.liquidity > 0n ? { ...view, market: view.market } : []));
  return (
    <>
      {held.length > 0 && (
        <Card title={t.title}>
          <p class="hint">{t.notCredits}</p>
          <Table
            rows={held}
            columns={[
              { label: labels.pool, cell: (view) => <PoolLink view={view} to="redeem" /> },
              { label: t.shares, cell: ({ own }) => decimal(own.shares), isFigure: true },
              { label: t.worth, cell: ({ pool, own }) => `${tonnes(worthOfShares(pool, own.shares))} ${pool.terms.symbol}`, isFigure: true },
            ]}
          />
        </Card>
      )}
      {provided.length > 0 && (
        <Card title={t.liquidity}>
          <Table
            rows={provided}
            columns={[
              { label: labels.pool, cell: (view) => <PoolLink view={view} to="liquidity" /> },
              { label: t.part, cell: ({ market, own }) => partOf(market, own.liquidity) },
              { label: t.worthNow, cell: ({ market, own }) => describeStake(worthOfLiquidity(market, own.liquidity)) },
            ]}
          />
        </Card>
      )}
    </>
  );
}
