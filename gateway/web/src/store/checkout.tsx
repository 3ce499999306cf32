import { parseAmount } from "daucus-client";
import { Gate } from "../account/gate";
import { session } from "../account/session";
import { decimal, usdc } from "../language/figures";
import { units } from "../language/terms";
import { wordFor, words } from "../language/words";
import { showResult } from "../portfolio/result";
import { Facts } from "../ui/card";
import { Review, type Order } from "../ui/order";
import type { Purchase } from "./buy-form";
import { dedicationFacts } from "./dedication";
import { AddFunds } from "./funds";
import { mirrors } from "./mirrors";
import { homesOf } from "./origins";
import { Payees } from "./payees";

export const payments = words({
  payAndRetire: (cost: string) => [`Pay ${cost} and retire`, `Pagar ${cost} e aposentar`],
  pay: (cost: string) => [`Pay ${cost}`, `Pagar ${cost}`],
});

const t = words({
  credits: ["Credits", "Créditos"],
  price: ["Price a tonne", "Preço por tonelada"],
  total: ["Total", "Total"],
  publicIfKept: [
    "The amount, the cost, your account's address and the time go into the public registry for good. The name on your account does not.",
    "A quantidade, o custo, o endereço da sua conta e a data vão para o registro público para sempre. O nome da sua conta, não.",
  ],
  bought: ["The credits are in your portfolio.", "Os créditos estão na sua carteira."],
  short: (balance: string, lack: string) => [`You have ${balance}. Add ${lack} to go on.`, `Você tem ${balance}. Adicione ${lack} para continuar.`],
});

function Summary({ quote, dedication }: Purchase) {
  return (
    <>
      <Facts
        of={[
          [t.credits, `${decimal(quote.tonnes)} ${wordFor(units, quote.unit)} (${quote.symbol})`],
          [mirrors.home, homesOf(quote.origins)],
          ...(dedication ? dedicationFacts(dedication) : []),
          [t.price, usdc(quote.price)],
          [t.total, <strong class="total">{usdc(quote.cost)}</strong>],
        ]}
      />
      <Payees quote={quote} />
    </>
  );
}

function orderOf({ quote, dedication }: Purchase): Order {
  return {
    // The cap is the very cost that is shown, so the chain refuses anything dearer.
    actions: [{ type: "buy", orders: [{ offer: quote.offer, amount: quote.tonnes }], max_cost: quote.cost, retire: dedication && { dedication } }],
    summary: () => <Summary quote={quote} dedication={dedication} />,
    notice: dedication && homesOf(quote.origins) ? () => mirrors.willBePending : undefined,
    becomesPublic: dedication ? undefined : () => t.publicIfKept,
    confirm: () => (dedication ? payments.payAndRetire : payments.pay)(usdc(quote.cost)),
    onDone: (receipt) => showResult(receipt, t.bought),
  };
}

interface CheckoutProps {
  purchase: Purchase;
  onBack: () => void;
  onFailure: (error: unknown) => Promise<void>;
}

/** A visitor signs in, or joins, and adds money right here, so that the order is not lost on the way. */
export function Checkout({ purchase, onBack, onFailure }: CheckoutProps) {
  const me = session.value?.me;
  if (me?.status !== "member") return <Gate />;

  const lack = parseAmount(purchase.quote.cost) - parseAmount(me.usdc);
  const obstacle = lack > 0n && (
    <>
      <p class="notice bad">{t.short(usdc(me.usdc), usdc(lack))}</p>
      <AddFunds />
    </>
  );
  return <Review key={me.address} order={orderOf(purchase)} obstacle={obstacle} onBack={onBack} onFailure={onFailure} />;
}
