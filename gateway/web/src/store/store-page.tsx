import { session } from "../account/session";
import { words } from "../language/words";
import { Loaded, useLoad } from "../ui/loading";
import { Page } from "../ui/page";
import { getListings, type Listing } from "./api";
import { OfferCard } from "./offer-card";

const t = words({
  title: ["Credits you can trace to their source", "Créditos que você rastreia até a origem"],
  lead: [
    "Each tonne is verified, each purchase shows who gets paid, and anyone can check your certificate.",
    "Cada tonelada é verificada, cada compra mostra quem recebe, e qualquer pessoa pode conferir seu certificado.",
  ],
  empty: ["Nothing is on offer just now. Come back soon.", "Não há ofertas no momento. Volte em breve."],
  buy: (symbol: string) => [`Buy ${symbol}`, `Comprar ${symbol}`],
  how: ["How it works", "Como funciona"],
  choose: ["Choose an amount", "Escolha a quantidade"],
  chooseHow: ["In tonnes, or as a sum to spend. You see the exact cost first.", "Em toneladas ou em valor. Você vê o custo exato antes."],
  retire: ["Buy and retire", "Compre e aposente"],
  retireHow: [
    "Retiring uses the credits up in your beneficiary's name, so nobody can claim them again.",
    "Aposentar consome os créditos em nome do beneficiário, e ninguém mais pode reivindicá-los.",
  ],
  certificate: ["Get your certificate", "Receba o certificado"],
  certificateHow: ["A PDF with a serial number for every gram, and its own proof.", "Um PDF com um número de série para cada grama, e sua própria prova."],
});

function Offers({ listings }: { listings: Listing[] }) {
  if (listings.length === 0) return <p class="card">{t.empty}</p>;
  return (
    <div class="offers">
      {listings.map((listing) => (
        <OfferCard key={listing.offer.id} listing={listing}>
          <a class="button primary" href={`#/store/${listing.offer.id}`}>
            {t.buy(listing.offer.symbol)}
          </a>
        </OfferCard>
      ))}
    </div>
  );
}

function HowItWorks() {
  const steps = [
    [t.choose, t.chooseHow],
    [t.retire, t.retireHow],
    [t.certificate, t.certificateHow],
  ];
  return (
    <section class="how">
      <h2>{t.how}</h2>
      <ol>
        {steps.map(([title, text]) => (
          <li key={title}>
            <h3>{title}</h3>
            <p class="hint">{text}</p>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function StorePage() {
  // An offer can be reserved for one buyer.
  const load = useLoad(getListings, [session.value?.me.address]);
  return (
    <Page title={t.title} lead={t.lead}>
      <Loaded from={load}>{(listings) => <Offers listings={listings} />}</Loaded>
      <HowItWorks />
    </Page>
  );
}
