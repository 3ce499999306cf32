import { sharePrice, worthOfShares } from "daucus-client";
import type { ComponentChildren } from "preact";
import { explainRefusal } from "../chain/refusals";
import { inExplorer } from "../gateway/site";
import { decimal, shares, tonnes, usdc } from "../language/figures";
import { words } from "../language/words";
import { Badge, Card, Facts } from "../ui/card";
import { shortfallOf, type PoolView } from "./api";
import { Stocks } from "./stocks";
import { labels } from "./terms";

const t = words({
  whole: ["Fully backed", "Lastro integral"],
  revoked: (worth: string) => [
    `Some of this pool's credits were revoked, so a share now redeems only ${worth}.`,
    `Parte dos créditos deste pool foi revogada, e cada cota agora resgata apenas ${worth}.`,
  ],
  perShare: ["USDC a share", "USDC por cota"],
  noPrice: ["No price yet: nobody has opened its market.", "Ainda sem preço: ninguém abriu seu mercado."],
  backing: ["Backing", "Lastro"],
  backingOf: (held: string, all: string) => [`${held} behind ${all}`, `${held} para ${all}`],
  reserves: ["In its market", "No mercado"],
  takes: ["Takes", "Aceita"],
  anyVintage: ["any vintage", "qualquer safra"],
  anyMethodology: ["any methodology", "qualquer metodologia"],
  cap: ["Cap", "Limite"],
  smallest: ["Smallest deposit", "Depósito mínimo"],
  yours: ["Your shares", "Suas cotas"],
  explore: (pool: string) => [`See ${pool} in the explorer`, `Ver ${pool} no explorador`],
});

export function PoolCard({ view, children }: { view: PoolView; children?: ComponentChildren }) {
  const { pool, market, stocks, own } = view;
  const { name, symbol, vintages, methodologies } = pool.terms;
  const { cap, smallest_deposit } = pool.limits;
  const shortfall = shortfallOf(pool);
  return (
    <Card title={name} badge={<Badge tone={shortfall ? "bad" : "good"}>{shortfall ? labels.short : t.whole}</Badge>}>
      {shortfall && (
        <p class="notice bad">
          <strong>{t.revoked(tonnes(worthOfShares(pool, "1")))}</strong> {explainRefusal(shortfall)}
        </p>
      )}
      {market ? (
        <p class="price">
          <strong>{decimal(sharePrice(market), 2)}</strong> <span>{t.perShare}</span>
        </p>
      ) : (
        <p class="price">{t.noPrice}</p>
      )}
      <Facts
        of={[
          [t.backing, t.backingOf(tonnes(pool.backing), shares(pool.shares))],
          [t.reserves, market && labels.both(shares(market.shares), usdc(market.usdc))],
          [t.takes, [symbol, vintages.join(", ") || t.anyVintage, methodologies.join(", ") || t.anyMethodology].join(" · ")],
          [t.cap, cap && tonnes(cap)],
          [t.smallest, smallest_deposit && tonnes(smallest_deposit)],
          [t.yours, own.shares > 0n && decimal(own.shares)],
        ]}
      />
      <Stocks of={stocks} />
      {children}
      <p class="hint">
        <a href={inExplorer(`pool/${name}`)}>{t.explore(name)}</a>
      </p>
    </Card>
  );
}
