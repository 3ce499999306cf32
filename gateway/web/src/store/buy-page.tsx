import { parseAmount } from "daucus-client";
import { useState } from "preact/hooks";
import { RefusedError } from "../chain/node";
import { GatewayError } from "../gateway/http";
import { usdc } from "../language/figures";
import { words } from "../language/words";
import { Loaded, useLoad } from "../ui/loading";
import { Steps } from "../ui/order";
import { Page } from "../ui/page";
import { getListings, type Listing } from "./api";
import { BuyForm, type Purchase } from "./buy-form";
import { Checkout } from "./checkout";
import { OfferCard } from "./offer-card";

const t = words({
  title: ["Buy credits", "Comprar créditos"],
  gone: ["This offer is no longer available.", "Esta oferta não está mais disponível."],
  toStore: ["See what is on offer", "Ver as ofertas"],
  repriced: (was: string, is: string) => [
    `The offer at ${was} a tonne has closed, and nothing was charged. The price is now ${is}. Review your order again if you want it.`,
    `A oferta a ${was} por tonelada foi encerrada, e nada foi cobrado. O preço agora é ${is}. Revise o pedido de novo, se quiser continuar.`,
  ],
});

/** An offer's price never changes. Its seller closes it, and opens another. */
function successorOf({ offer: closed }: Listing, listings: Listing[]): Listing | undefined {
  if (listings.some(({ offer }) => offer.id === closed.id)) return undefined;
  return listings
    .filter(({ offer }) => offer.symbol === closed.symbol && offer.collection === closed.collection)
    .sort((a, b) => Number(parseAmount(a.offer.price) - parseAmount(b.offer.price)))[0];
}

function Buying({ first }: { first: Listing }) {
  const [{ listing, formerPrice }, setOffer] = useState<{ listing: Listing; formerPrice?: string }>({ listing: first });
  const [purchase, setPurchase] = useState<Purchase | null>(null);

  async function followPrice(error: unknown): Promise<void> {
    // Only after a plain no. An order with no answer may itself have emptied the offer.
    if (!(error instanceof RefusedError || error instanceof GatewayError)) return;
    const successor = successorOf(listing, await getListings().catch(() => []));
    if (!successor) return;
    history.replaceState(null, "", `#/store/${successor.offer.id}`);
    setOffer({ listing: successor, formerPrice: listing.offer.price });
    setPurchase(null);
  }

  return (
    <div class="split">
      <div class="stack">
        {formerPrice && (
          <p class="notice waiting" role="alert">
            {t.repriced(usdc(formerPrice), usdc(listing.offer.price))}
          </p>
        )}
        <Steps review={purchase && <Checkout purchase={purchase} onBack={() => setPurchase(null)} onFailure={followPrice} />}>
          <BuyForm offerId={listing.offer.id} onReady={setPurchase} onFailure={followPrice} />
        </Steps>
      </div>
      <OfferCard listing={purchase ? { ...listing, origins: purchase.quote.origins } : listing} />
    </div>
  );
}

export function BuyPage({ offerId }: { offerId: number }) {
  const load = useLoad(async () => (await getListings()).find(({ offer }) => offer.id === offerId) ?? null);
  const gone = (
    <p class="card">
      {t.gone} <a href="#/store">{t.toStore}</a>
    </p>
  );
  return (
    <Page title={t.title}>
      <Loaded from={load}>{(listing) => (listing ? <Buying first={listing} /> : gone)}</Loaded>
    </Page>
  );
}
