import { quoteAdd, quoteOpen, sharePrice, type Input, type Json, type Stake } from "daucus-client";
import { signedIn } from "../account/session";
import { rehearse } from "../chain/node";
import { shares, usdc } from "../language/figures";
import { words } from "../language/words";
import { showResult } from "../portfolio/result";
import { Facts } from "../ui/card";
import type { Entries } from "../ui/entries";
import { PlainError } from "../ui/failure";
import { Field } from "../ui/fields";
import { OrderForm, type Order } from "../ui/order";
import { Preview } from "../ui/preview";
import { marketNow, type TradeProps } from "./api";
import { describeStake } from "./part";
import { labels } from "./terms";

const t = words({
  title: ["Add liquidity", "Adicionar liquidez"],
  about: [
    "Put in shares and USDC at the market's price, and own a part of its reserves. Each swap leaves a fee of 0.3% in them.",
    "Coloque cotas e USDC ao preço do mercado e seja dono de parte das reservas. Cada troca deixa nelas uma taxa de 0,3%.",
  ],
  first: [
    "You are the first to add, so you set the price: your USDC divided by your shares. A tiny part stays in the market for good.",
    "Você é o primeiro a adicionar, então define o preço: seus USDC divididos pelas suas cotas. Uma parte mínima fica no mercado para sempre.",
  ],
  notFirst: ["Someone has just opened this market. Check its price, and review again.", "Alguém acabou de abrir este mercado. Confira o preço e revise de novo."],
  usdc: ["Amount in USDC", "Valor em USDC"],
  sets: (price: string) => [`This sets the price at ${price} a share`, `Isto define o preço em ${price} por cota`],
  youPutIn: ["You put in", "Você coloca"],
  price: ["Market's price a share", "Preço de mercado por cota"],
  priceSet: ["Price that you set, a share", "Preço que você define, por cota"],
  wrongPrice: ["If this price is wrong, traders profit at your cost.", "Se este preço estiver errado, outros lucram às suas custas."],
  risk: [
    "If it moves later, your part is worth less than if you had kept both, and fees may not make that up. You also bear revocations, for the shares in your part.",
    "Se ele mudar depois, sua parte valerá menos do que se você tivesse guardado os dois, e as taxas podem não compensar. Você também arca com revogações, pelas cotas da sua parte.",
  ],
  confirm: (stake: string) => [`Add ${stake}`, `Adicionar ${stake}`],
  added: ["Your liquidity is in the market.", "Sua liquidez está no mercado."],
});

function stakeIn(market: Json.Market | undefined, entries: Entries): Stake {
  const amount = entries.amount("shares");
  return market ? quoteAdd(market, amount) : quoteOpen(amount, entries.amount("usdc"));
}

export function AddLiquidity({ view, reload }: TradeProps) {
  const pool = view.pool.terms.name;

  function preview(entries: Entries): string {
    const stake = stakeIn(view.market, entries);
    return view.market ? describeStake(stake) : t.sets(usdc(sharePrice(stake)));
  }

  async function prepare(entries: Entries): Promise<Order> {
    const market = await marketNow(pool);
    if (market && !view.market) {
      await reload();
      throw new PlainError(t.notFirst);
    }
    const stake = stakeIn(market, entries);
    // A price that is too low loses as surely as one that is too high, so both limits are the quote.
    const actions: Input.Action[] = [{ type: "add_liquidity", pool, shares: stake.shares, min_cost: stake.usdc, max_cost: stake.usdc }];
    await rehearse(actions);
    return {
      actions,
      summary: () => (
        <Facts
          of={[
            [labels.pool, pool],
            [t.youPutIn, describeStake(stake)],
            [market ? t.price : t.priceSet, <strong class="total">{usdc(sharePrice(market ?? stake))}</strong>],
          ]}
        />
      ),
      risk: () => `${t.wrongPrice} ${t.risk}`,
      confirm: () => t.confirm(describeStake(stake)),
      onDone: (receipt) => showResult(receipt, t.added),
    };
  }

  const about = view.market ? <p>{t.about}</p> : <p class="notice waiting">{t.first}</p>;
  const balance = usdc(signedIn().me.usdc);
  const held = shares(view.own.shares);
  return (
    <OrderForm title={t.title} about={about} prepare={prepare} requote={reload}>
      <Field name="shares" kind="amount" label={labels.shares} hint={labels.youHave(view.market ? labels.both(held, balance) : held)} />
      {!view.market && <Field name="usdc" kind="amount" label={t.usdc} hint={labels.youHave(balance)} />}
      <Preview of={preview} />
    </OrderForm>
  );
}
