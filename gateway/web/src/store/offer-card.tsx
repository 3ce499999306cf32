import type { ComponentChildren } from "preact";
import { decimal } from "../language/figures";
import { benefits, units } from "../language/terms";
import { wordFor, words } from "../language/words";
import type { Listing } from "./api";
import { Emblem } from "./emblem";
import { Origins } from "./origins";

const t = words({
  perTonne: ["USDC a tonne", "USDC por tonelada"],
  available: (amount: string, unit: string) => [`Available: ${amount} ${unit}`, `Disponível: ${amount} ${unit}`],
  resale: ["Resale", "Revenda"],
  reserved: ["Reserved for you", "Reservada para você"],
});

export function OfferCard({ listing, children }: { listing: Listing; children?: ComponentChildren }) {
  const { offer, benefit, available, or_more, unit, origins } = listing;
  const tags = [offer.symbol, offer.collection, offer.seller !== "vault" && t.resale, offer.buyer && t.reserved];
  return (
    <article class={`card offer ${benefit}`}>
      <div class="offer-head">
        <div>
          <h2>{benefits[benefit]}</h2>
          <p>{tags.filter(Boolean).join(" · ")}</p>
        </div>
        <Emblem of={benefit} />
      </div>
      <div>
        <p class="price">
          <strong>{decimal(offer.price, 2)}</strong> {t.perTonne}
        </p>
        <p class="hint">{t.available(decimal(available) + (or_more ? "+" : ""), wordFor(units, unit))}</p>
      </div>
      <Origins of={origins} />
      {children}
    </article>
  );
}
