// A loan's terms, in words.

import { parseAmount, type Json } from "daucus-client";
import { DAY_MS, duration, percent, tonnes, usdc } from "../language/figures";
import { words } from "../language/words";

export const labels = words({
  loan: (id: number) => [`Loan ${id}`, `Empréstimo ${id}`],
  collateral: ["Collateral", "Garantia"],
  principal: ["Principal", "Valor emprestado"],
  repayment: ["Repayment", "Valor a devolver"],
  term: ["Term", "Prazo"],
  due: ["Due", "Vencimento"],
  lender: ["Lender", "Credor"],
  borrower: ["Borrower", "Tomador"],
});

const t = words({
  interest: ["Interest", "Juros"],
  about: (interest: string, rate: string) => [`${interest}, about ${rate} a year`, `${interest}, cerca de ${rate} ao ano`],
  fromFunding: (term: string) => [`${term} from its funding`, `${term} a partir da liberação`],
});

const YEAR_MS = BigInt(365 * DAY_MS);

export const collateralOf = ({ amount, symbol }: { amount: string; symbol: string }) => `${tonnes(amount)} ${symbol}`;

function interestOf({ principal, repayment, term_ms }: Json.LoanTerms): string {
  const interest = parseAmount(repayment) - parseAmount(principal);
  const hundredthsOfPercent = (interest * 10_000n * YEAR_MS) / (parseAmount(principal) * BigInt(term_ms));
  return t.about(usdc(interest), percent(hundredthsOfPercent * 10_000n));
}

export function loanFacts(loan: Pick<Json.Loan, "amount" | "symbol" | "terms">): [string, string][] {
  const { terms } = loan;
  return [
    [labels.collateral, collateralOf(loan)],
    [labels.principal, usdc(terms.principal)],
    [t.interest, interestOf(terms)],
    [labels.repayment, usdc(terms.repayment)],
    [labels.term, t.fromFunding(duration(terms.term_ms))],
  ];
}
