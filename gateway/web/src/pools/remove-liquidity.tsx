import { eventsOf, quoteRemove, worthOfLiquidity, type Input, type Json } from "daucus-client";
import { rehearse } from "../chain/node";
import { words } from "../language/words";
import { showResult } from "../portfolio/result";
import { Facts } from "../ui/card";
import { FieldError, type Entries } from "../ui/entries";
import { Field } from "../ui/fields";
import { OrderForm, type Order } from "../ui/order";
import { Preview } from "../ui/preview";
import { marketNow, opened, type TradeProps } from "./api";
import { describeStake, HUNDRED_PERCENT, partOf } from "./part";
import { labels } from "./terms";

const t = words({
  title: ["Remove liquidity", "Retirar liquidez"],
  yours: (part: string, worth: string) => [`You own ${part} of this market, which is now ${worth}.`, `Você possui ${part} deste mercado, o que hoje equivale a ${worth}.`],
  percentage: ["How much of it, in %", "Quanto retirar, em %"],
  overAll: ["Enter 100 at most, which is all of it.", "Digite no máximo 100, que é tudo."],
  risk: [
    "You take out what the market holds now, so any loss from a moved price or a revocation since you added stays with you.",
    "Você retira o que o mercado tem agora, então qualquer perda por mudança de preço ou revogação desde que você entrou fica com você.",
  ],
  confirm: (stake: string) => [`Remove ${stake}`, `Retirar ${stake}`],
  removed: (stake: string) => [`You took ${stake} out of the market.`, `Você retirou ${stake} do mercado.`],
});

export function RemoveLiquidity({ view: { own }, market, reload }: TradeProps & { market: Json.Market }) {
  const { pool } = market;

  function readLiquidity(entries: Entries): bigint {
    const part = entries.amount("part");
    if (part > HUNDRED_PERCENT) throw new FieldError("part", t.overAll);
    return (own.liquidity * part) / HUNDRED_PERCENT;
  }

  async function prepare(entries: Entries): Promise<Order> {
    const liquidity = readLiquidity(entries);
    const stake = quoteRemove(opened(await marketNow(pool), pool), liquidity);
    const actions: Input.Action[] = [{ type: "remove_liquidity", pool, liquidity, min_shares: stake.shares, min_proceeds: stake.usdc }];
    await rehearse(actions);
    return {
      actions,
      summary: () => (
        <Facts
          of={[
            [labels.pool, pool],
            [labels.youGet, <strong>{describeStake(stake)}</strong>],
          ]}
        />
      ),
      risk: () => t.risk,
      confirm: () => t.confirm(describeStake(stake)),
      onDone: (receipt) => showResult(receipt, t.removed(describeStake(eventsOf(receipt, "liquidity_removed")[0]!.stake))),
    };
  }

  const about = <p>{t.yours(partOf(market, own.liquidity), describeStake(worthOfLiquidity(market, own.liquidity)))}</p>;
  return (
    <OrderForm title={t.title} about={about} prepare={prepare} requote={reload}>
      <Field name="part" kind="amount" label={t.percentage} initial="100" />
      <Preview of={(entries) => describeStake(quoteRemove(market, readLiquidity(entries)))} />
    </OrderForm>
  );
}
