import { eventsOf, quoteSell, sharePrice, type Input } from "daucus-client";
import { rehearse } from "../chain/node";
import { shares, usdc } from "../language/figures";
import { words } from "../language/words";
import { showResult } from "../portfolio/result";
import { Facts } from "../ui/card";
import type { Entries } from "../ui/entries";
import { Field } from "../ui/fields";
import { OrderForm, type Order } from "../ui/order";
import { Preview } from "../ui/preview";
import { marketNow, opened, type TradeProps } from "./api";
import { labels } from "./terms";

const t = words({
  title: ["Sell shares", "Vender cotas"],
  about: [
    "To sell credits here, deposit them for shares first. The more you sell at once, the less each brings.",
    "Para vender créditos aqui, deposite-os primeiro em troca de cotas. Quanto mais você vende de uma vez, menos rende cada uma.",
  ],
  risk: [
    "You bear the fee, and the fall in price that your own sale causes. Any later loss on these shares falls on the market's owners.",
    "Você arca com a taxa e com a queda de preço que sua própria venda causa. Qualquer perda posterior nestas cotas fica com os donos do mercado.",
  ],
  confirm: (proceeds: string) => [`Sell for ${proceeds}`, `Vender por ${proceeds}`],
  sold: (held: string, proceeds: string) => [`You sold ${held} for ${proceeds}.`, `Você vendeu ${held} por ${proceeds}.`],
});

export function Sell({ view, reload }: TradeProps) {
  const pool = view.pool.terms.name;

  function preview(entries: Entries): string {
    const amount = entries.amount("shares");
    return labels.exchange(shares(amount), usdc(quoteSell(opened(view.market, pool), amount)));
  }

  async function prepare(entries: Entries): Promise<Order> {
    const amount = entries.amount("shares");
    const proceeds = quoteSell(opened(await marketNow(pool), pool), amount);
    const actions: Input.Action[] = [{ type: "sell_shares", pool, shares: amount, min_proceeds: proceeds }];
    await rehearse(actions);
    return {
      actions,
      summary: () => (
        <Facts
          of={[
            [labels.pool, pool],
            [labels.youGive, shares(amount)],
            [labels.priceWithFee, usdc(sharePrice({ shares: amount, usdc: proceeds }))],
            [labels.youGet, <strong class="total">{usdc(proceeds)}</strong>],
          ]}
        />
      ),
      risk: () => t.risk,
      confirm: () => t.confirm(usdc(proceeds)),
      onDone: (receipt) => showResult(receipt, t.sold(shares(amount), usdc(eventsOf(receipt, "swapped")[0]!.usdc))),
    };
  }

  return (
    <OrderForm title={t.title} about={<p>{t.about}</p>} prepare={prepare} requote={reload}>
      <Field name="shares" kind="amount" label={labels.shares} hint={labels.youHave(shares(view.own.shares))} />
      <Preview of={preview} />
    </OrderForm>
  );
}
