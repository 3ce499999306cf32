// The three things that a holder can do with credits. Each takes the oldest first.

import type { ComponentChildren } from "preact";
import { rehearse } from "../chain/node";
import { tonnes, usdc } from "../language/figures";
import { words } from "../language/words";
import { DedicationFields, dedicationFacts, readDedication } from "../store/dedication";
import { noticeOfHome } from "../store/mirrors";
import { Facts } from "../ui/card";
import type { Entries } from "../ui/entries";
import { Field } from "../ui/fields";
import { Loaded, useLoad } from "../ui/loading";
import { OrderForm, type Order } from "../ui/order";
import { Page } from "../ui/page";
import { getPortfolio, usableAmount } from "./api";
import { showResult } from "./result";

export const disposalNames = words({
  retire: ["Retire", "Aposentar"],
  transfer: ["Transfer", "Transferir"],
  resell: ["Resell", "Revender"],
});

const t = words({
  usable: (amount: string) => [`You have ${amount} to use`, `Você tem ${amount} para usar`],
  amount: ["Amount in tonnes", "Quantidade em toneladas"],
  credits: ["Credits", "Créditos"],
  to: ["Receiver's address", "Endereço do destinatário"],
  toHint: ["It is on their Account page. A transfer cannot be taken back.", "Ele está na página Conta do destinatário. Uma transferência não pode ser desfeita."],
  price: ["Price a tonne", "Preço por tonelada"],
  priceHint: ["In USDC. You can close the offer at any time.", "Em USDC. Você pode encerrar a oferta quando quiser."],
  becomesPublic: [
    "Everything above, with your account's address and the time, goes into the public registry for good.",
    "Tudo o que está acima, com o endereço da sua conta e a data, vai para o registro público para sempre.",
  ],
  transferred: ["The credits have been transferred.", "Os créditos foram transferidos."],
  offered: ["Your offer is in the store.", "Sua oferta está na loja."],
});

type Kind = keyof typeof disposalNames;

export const isDisposal = (name: string): name is Kind => name in disposalNames;

interface Disposal {
  Fields: () => ComponentChildren;
  read(entries: Entries, credits: { symbol: string; amount: bigint }): Pick<Order, "actions" | "onDone"> & { facts: () => [string, ComponentChildren][] };
}

const DISPOSALS: Record<Kind, Disposal> = {
  retire: {
    Fields: DedicationFields,
    read(entries, credits) {
      const dedication = readDedication(entries);
      return {
        actions: [{ type: "retire", ...credits, dedication }],
        facts: () => dedicationFacts(dedication),
        onDone: showResult,
      };
    },
  },
  transfer: {
    Fields: () => <Field name="to" kind="code" label={t.to} hint={t.toHint} />,
    read(entries, credits) {
      const to = entries.address("to");
      return { actions: [{ type: "transfer", to, ...credits }], facts: () => [[t.to, <code>{to}</code>]], onDone: (receipt) => showResult(receipt, t.transferred) };
    },
  },
  resell: {
    Fields: () => <Field name="price" kind="amount" label={t.price} hint={t.priceHint} />,
    read(entries, credits) {
      const price = entries.amount("price");
      return { actions: [{ type: "resell", credits, price }], facts: () => [[t.price, usdc(price)]], onDone: (receipt) => showResult(receipt, t.offered) };
    },
  },
};

export function DisposalPage({ kind, symbol }: { kind: Kind; symbol: string }) {
  const load = useLoad(async () => usableAmount((await getPortfolio()).holdings.filter((holding) => holding.symbol === symbol)));
  const { Fields } = DISPOSALS[kind];

  async function prepare(entries: Entries): Promise<Order> {
    const amount = entries.amount("amount");
    const { actions, facts, onDone } = DISPOSALS[kind].read(entries, { symbol, amount });
    const notice = noticeOfHome(await rehearse(actions));
    return {
      actions,
      notice,
      onDone,
      summary: () => <Facts of={[[t.credits, `${tonnes(amount)} ${symbol}`], ...facts()]} />,
      becomesPublic: () => t.becomesPublic,
      confirm: () => `${disposalNames[kind]} ${tonnes(amount)}`,
    };
  }

  return (
    <Page title={`${disposalNames[kind]} ${symbol}`} isNarrow>
      <Loaded from={load}>
        {(usable) => (
          <OrderForm title={t.usable(tonnes(usable))} prepare={prepare}>
            <Field name="amount" kind="amount" label={t.amount} />
            <Fields />
          </OrderForm>
        )}
      </Loaded>
    </Page>
  );
}
