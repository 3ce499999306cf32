import { eventsOf, quoteRedeem, type Input } from "daucus-client";
import { rehearse } from "../chain/node";
import { shares, tonnes } from "../language/figures";
import { words } from "../language/words";
import { showResult } from "../portfolio/result";
import { dedicationFacts } from "../store/dedication";
import { noticeOfHome } from "../store/mirrors";
import { readRetirement, RetireOrKeep } from "../store/retire-or-keep";
import { Facts } from "../ui/card";
import type { Entries } from "../ui/entries";
import { Field } from "../ui/fields";
import { OrderForm, type Order } from "../ui/order";
import { Preview } from "../ui/preview";
import { poolNow, type TradeProps } from "./api";
import { labels, risks } from "./terms";

const t = words({
  title: ["Redeem shares", "Resgatar cotas"],
  about: ["Shares become credits again, which you can keep or retire.", "As cotas voltam a ser créditos, que você pode guardar ou aposentar."],
  forGood: (lost: string) => [
    `The pool is short, so you lose ${lost} for good: a later top-up or cover helps only those who stayed.`,
    `O lastro do pool está incompleto, e você perde ${lost} para sempre: uma recomposição posterior só ajuda quem ficou.`,
  ],
  keep: (amount: string) => [`Redeem for ${amount}`, `Resgatar por ${amount}`],
  retire: (amount: string) => [`Redeem and retire ${amount}`, `Resgatar e aposentar ${amount}`],
  redeemed: (held: string, amount: string) => [`You redeemed ${held} for ${amount}.`, `Você resgatou ${held} por ${amount}.`],
});

export function Redeem({ view, reload }: TradeProps) {
  const { name: pool, symbol } = view.pool.terms;

  function preview(entries: Entries): string {
    const given = entries.amount("shares");
    return labels.exchange(shares(given), `${tonnes(quoteRedeem(view.pool, given))} ${symbol}`);
  }

  async function prepare(entries: Entries): Promise<Order> {
    const given = entries.amount("shares");
    const retire = readRetirement(entries);
    const amount = quoteRedeem(await poolNow(view.pool), given);
    const actions: Input.Action[] = [{ type: "redeem_shares", pool, shares: given, min_amount: amount, retire }];
    const notice = noticeOfHome(await rehearse(actions));
    return {
      actions,
      notice,
      summary: () => (
        <Facts
          of={[
            [labels.pool, pool],
            [labels.youGive, shares(given)],
            [retire ? labels.youRetire : labels.youGet, <strong>{labels.oldest(tonnes(amount), symbol)}</strong>],
            ...(retire ? dedicationFacts(retire) : []),
          ]}
        />
      ),
      risk: () => (amount < given ? `${t.forGood(tonnes(given - amount))} ${risks.ofCredits}` : risks.ofCredits),
      confirm: () => (retire ? t.retire : t.keep)(tonnes(amount)),
      onDone: (receipt) => showResult(receipt, t.redeemed(shares(given), tonnes(eventsOf(receipt, "redeemed")[0]!.amount))),
    };
  }

  return (
    <OrderForm title={t.title} about={<p>{t.about}</p>} prepare={prepare} requote={reload}>
      <Field name="shares" kind="amount" label={labels.shares} hint={labels.youHave(shares(view.own.shares))} />
      <Preview of={preview} />
      <RetireOrKeep initial="keep" />
    </OrderForm>
  );
}
