import { parseAmount } from "daucus-client";
import { duration, usdc } from "../language/figures";
import { words } from "../language/words";
import { Card, Facts } from "../ui/card";
import { OrderForm } from "../ui/order";
import type { Loan } from "./api";
import { loanOrder } from "./order";
import { labels, loanFacts } from "./terms";

const t = words({
  title: ["Fund this loan", "Financiar este empréstimo"],
  about: (principal: string, repayment: string, term: string) => [
    `You pay the borrower ${principal} now. Within ${term} you get ${repayment}, or else you can take the credits.`,
    `Você paga ${principal} ao tomador agora. Em até ${term}, recebe ${repayment} ou pode ficar com os créditos.`,
  ],
  revoked: [
    "Nobody can fund it, since some of its credits are revoked. Its borrower can cancel it, and ask again with others.",
    "Ninguém pode financiá-lo, pois parte dos créditos foi revogada. O tomador pode cancelá-lo e pedir de novo com outros.",
  ],
  risk: [
    "If the borrower does not repay, you get only these credits, even if they have been revoked or are worth less by then, and no claim to more.",
    "Se o tomador não pagar, você fica apenas com estes créditos, mesmo que até lá tenham sido revogados ou valham menos, sem direito a mais nada.",
  ],
  confirm: (principal: string) => [`Lend ${principal}`, `Emprestar ${principal}`],
  funded: ["The borrower has been paid, and the term has started.", "O tomador recebeu o valor, e o prazo começou."],
});

export function Fund({ loan }: { loan: Loan }) {
  const { principal, repayment, term_ms } = loan.terms;
  if (parseAmount(loan.revoked) > 0n) {
    return (
      <Card title={t.title}>
        <p>{t.revoked}</p>
      </Card>
    );
  }

  // A request's terms and credits never change, so its number is all the limit that this needs.
  const prepare = () =>
    loanOrder(
      { type: "fund_loan", loan: loan.id },
      {
        summary: () => <Facts of={[...loanFacts(loan), [labels.borrower, <code>{loan.borrower}</code>]]} />,
        risk: () => t.risk,
        confirm: () => t.confirm(usdc(principal)),
        news: () => t.funded,
      },
    );
  return <OrderForm title={t.title} about={<p>{t.about(usdc(principal), usdc(repayment), duration(term_ms))}</p>} prepare={prepare} />;
}
