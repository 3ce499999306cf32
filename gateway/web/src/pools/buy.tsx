import { eventsOf, quoteBuy, sharePrice, type Input } from "daucus-client";
import { signedIn } from "../account/session";
import { rehearse } from "../chain/node";
import { shares, tonnes, usdc } from "../language/figures";
import { words } from "../language/words";
import { showResult } from "../portfolio/result";
import { payments } from "../store/checkout";
import { dedicationFacts } from "../store/dedication";
import { noticeOfHome } from "../store/mirrors";
import { readRetirement, RetireOrKeep } from "../store/retire-or-keep";
import { Facts } from "../ui/card";
import type { Entries } from "../ui/entries";
import { Field } from "../ui/fields";
import { OrderForm, type Order } from "../ui/order";
import { Preview } from "../ui/preview";
import { marketNow, opened, type TradeProps } from "./api";
import { labels, risks } from "./terms";

const t = words({
  title: ["Buy shares", "Comprar cotas"],
  about: ["A share is a tonne. The more you buy at once, the more each costs.", "Uma cota é uma tonelada. Quanto mais você compra de uma vez, mais custa cada uma."],
  use: ["What to do with them", "O que fazer com elas"],
  total: ["Total", "Total"],
  bought: (held: string, cost: string) => [`You bought ${held} for ${cost}.`, `Você comprou ${held} por ${cost}.`],
});

export function Buy({ view, reload }: TradeProps) {
  const { name: pool, symbol } = view.pool.terms;

  function preview(entries: Entries): string {
    const amount = entries.amount("shares");
    return labels.exchange(shares(amount), usdc(quoteBuy(opened(view.market, pool), amount)));
  }

  async function prepare(entries: Entries): Promise<Order> {
    const amount = entries.amount("shares");
    const retire = readRetirement(entries);
    const cost = quoteBuy(opened(await marketNow(pool), pool), amount);
    const actions: Input.Action[] = [{ type: "buy_shares", pool, shares: amount, max_cost: cost, retire }];
    const notice = noticeOfHome(await rehearse(actions));
    return {
      actions,
      notice,
      summary: () => (
        <Facts
          of={[
            [labels.pool, pool],
            retire ? [labels.youRetire, labels.oldest(tonnes(amount), symbol)] : [labels.youGet, shares(amount)],
            ...(retire ? dedicationFacts(retire) : []),
            [labels.priceWithFee, usdc(sharePrice({ shares: amount, usdc: cost }))],
            [t.total, <strong class="total">{usdc(cost)}</strong>],
          ]}
        />
      ),
      risk: () => (retire ? risks.ofCredits : risks.ofShares),
      confirm: () => (retire ? payments.payAndRetire : payments.pay)(usdc(cost)),
      // A price that fell in the meantime is what was paid.
      onDone: (receipt) => showResult(receipt, t.bought(shares(amount), usdc(eventsOf(receipt, "swapped")[0]!.usdc))),
    };
  }

  return (
    <OrderForm title={t.title} about={<p>{t.about}</p>} prepare={prepare} requote={reload}>
      <Field name="shares" kind="amount" label={labels.shares} hint={labels.youHave(usdc(signedIn().me.usdc))} />
      <Preview of={preview} />
      <RetireOrKeep initial="retire" label={t.use} />
    </OrderForm>
  );
}
