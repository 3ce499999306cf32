import { formatAmount, quoteRepayment, type Json } from "daucus-client";
import { DAY_MS, duration, tonnes, usdc } from "../language/figures";
import { words } from "../language/words";
import { getPortfolio, usableAmount } from "../portfolio/api";
import { Facts } from "../ui/card";
import type { Entries } from "../ui/entries";
import { Field, Select } from "../ui/fields";
import { Loaded, useLoad } from "../ui/loading";
import { OrderForm, type Order } from "../ui/order";
import { Preview } from "../ui/preview";
import { MOST_DAYS } from "./api";
import { loanOrder } from "./order";
import { labels, loanFacts } from "./terms";

const t = words({
  title: ["Ask for a loan", "Pedir um empréstimo"],
  about: [
    "Your oldest credits of this kind wait in escrow until you repay. You can cancel until someone lends.",
    "Seus créditos mais antigos deste tipo ficam em custódia até a quitação. Você pode cancelar enquanto ninguém emprestar.",
  ],
  noCredits: ["You have no free credits to borrow against. A pool's shares must be redeemed first.", "Você não tem créditos livres para dar em garantia. Cotas de um pool precisam ser resgatadas primeiro."],
  toStore: ["Go to the store", "Ir para a loja"],
  credits: ["Credits", "Créditos"],
  free: (symbol: string, amount: string) => [`${symbol} (you have ${amount})`, `${symbol} (você tem ${amount})`],
  amount: ["Tonnes to pledge", "Toneladas em garantia"],
  principal: ["USDC to borrow", "USDC a tomar emprestado"],
  rate: ["Yearly interest, in %", "Juros ao ano, em %"],
  rateHint: ["Simple interest for the whole term, however early you repay.", "Juros simples pelo prazo inteiro, mesmo que você quite antes."],
  days: ["Term in days", "Prazo em dias"],
  lender: ["Lender's address", "Endereço do credor"],
  lenderHint: ["Only this account could then lend.", "Só esta conta poderá emprestar."],
  anyone: ["Any member", "Qualquer membro"],
  preview: (repayment: string, term: string) => [`Repay ${repayment} within ${term}`, `Devolver ${repayment} em até ${term}`],
  risk: [
    "If you do not repay before the due time, the lender can take all these credits, whatever they are worth. There is no grace period.",
    "Se você não quitar antes do vencimento, o credor pode ficar com todos estes créditos, valham o que valerem. Não há carência.",
  ],
  confirm: (amount: string, principal: string) => [`Pledge ${amount} and ask for ${principal}`, `Dar ${amount} em garantia e pedir ${principal}`],
  requested: ["Your request is open to lenders.", "Seu pedido está aberto aos credores."],
});

/** A ratio has ten decimals, and a typed percentage has what comes to eight. */
const RATIO_PER_PERCENTAGE = 100n;

function readTerms(entries: Entries): Json.LoanTerms {
  const principal = entries.amount("principal");
  const rate = entries.percentage("rate") * RATIO_PER_PERCENTAGE;
  const term_ms = entries.wholeNumber("days", MOST_DAYS) * DAY_MS;
  return { principal: formatAmount(principal), repayment: formatAmount(quoteRepayment(principal, rate, term_ms)), term_ms };
}

function preview(entries: Entries): string {
  const { repayment, term_ms } = readTerms(entries);
  return t.preview(usdc(repayment), duration(term_ms));
}

function prepare(entries: Entries): Promise<Order> {
  const collateral = { symbol: entries.choice("symbol"), amount: formatAmount(entries.amount("amount")) };
  const terms = readTerms(entries);
  const lender = entries.optionalAddress("lender");
  return loanOrder(
    { type: "request_loan", collateral, terms, lender },
    {
      summary: () => <Facts of={[...loanFacts({ ...collateral, terms }), [labels.lender, lender ? <code>{lender}</code> : t.anyone]]} />,
      risk: () => t.risk,
      confirm: () => t.confirm(tonnes(collateral.amount), usdc(terms.principal)),
      news: () => t.requested,
    },
  );
}

async function getFreeCredits(): Promise<{ symbol: string; amount: bigint }[]> {
  const { holdings } = await getPortfolio();
  const symbols = [...new Set(holdings.map(({ symbol }) => symbol))];
  return symbols.map((symbol) => ({ symbol, amount: usableAmount(holdings.filter((holding) => holding.symbol === symbol)) })).filter(({ amount }) => amount > 0n);
}

export function RequestForm() {
  const noCredits = (
    <p class="card">
      {t.noCredits} <a href="#/store">{t.toStore}</a>
    </p>
  );
  return (
    <Loaded from={useLoad(getFreeCredits)}>
      {(credits) =>
        credits.length === 0 ? (
          noCredits
        ) : (
          <OrderForm title={t.title} about={<p>{t.about}</p>} prepare={prepare}>
            <Select name="symbol" label={t.credits} options={credits.map(({ symbol, amount }) => [symbol, t.free(symbol, tonnes(amount))])} />
            <Field name="amount" kind="amount" label={t.amount} />
            <Field name="principal" kind="amount" label={t.principal} />
            <Field name="rate" kind="amount" label={t.rate} hint={t.rateHint} />
            <Field name="days" kind="amount" label={t.days} />
            <Preview of={preview} />
            <Field name="lender" kind="code" label={t.lender} hint={t.lenderHint} isOptional />
          </OrderForm>
        )
      }
    </Loaded>
  );
}
