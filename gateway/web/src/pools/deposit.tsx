import type { Input } from "daucus-client";
import { rehearse } from "../chain/node";
import { shares, tonnes } from "../language/figures";
import { words } from "../language/words";
import { showResult } from "../portfolio/result";
import { Facts } from "../ui/card";
import type { Entries } from "../ui/entries";
import { Field } from "../ui/fields";
import { OrderForm, type Order } from "../ui/order";
import type { TradeProps } from "./api";
import { labels, risks, tradeNames } from "./terms";

const t = words({
  title: ["Deposit credits", "Depositar créditos"],
  about: [
    "You get one share for each tonne. The pool takes your oldest credits that meet its terms.",
    "Você recebe uma cota por tonelada. O pool leva seus créditos mais antigos que atendam às condições dele.",
  ],
  amount: ["Amount in tonnes", "Quantidade em toneladas"],
  notYourOwn: [
    "You will not get your own credits back: shares redeem the pool's oldest.",
    "Você não receberá seus próprios créditos de volta: as cotas resgatam os mais antigos do pool.",
  ],
  deposited: (held: string) => [`Your deposit gave you ${held}.`, `Seu depósito lhe deu ${held}.`],
});

export function Deposit({ view }: TradeProps) {
  const { name: pool, symbol } = view.pool.terms;

  async function prepare(entries: Entries): Promise<Order> {
    const amount = entries.amount("amount");
    const actions: Input.Action[] = [{ type: "deposit_to_pool", pool, amount }];
    await rehearse(actions);
    return {
      actions,
      summary: () => (
        <Facts
          of={[
            [labels.pool, pool],
            [labels.youGive, `${tonnes(amount)} ${symbol}`],
            [labels.youGet, <strong class="total">{shares(amount)}</strong>],
          ]}
        />
      ),
      risk: () => `${t.notYourOwn} ${risks.ofShares}`,
      confirm: () => `${tradeNames.deposit} ${tonnes(amount)}`,
      onDone: (receipt) => showResult(receipt, t.deposited(labels.ofPool(shares(amount), pool))),
    };
  }

  return (
    <OrderForm title={t.title} about={<p>{t.about}</p>} prepare={prepare}>
      <Field name="amount" kind="amount" label={t.amount} hint={labels.youHave(`${tonnes(view.own.credits)} ${symbol}`)} />
    </OrderForm>
  );
}
