// What a borrower can do with a loan.

import { explainRefusal } from "../chain/refusals";
import { send } from "../chain/send";
import { moment, usdc } from "../language/figures";
import { words } from "../language/words";
import { Card, Facts } from "../ui/card";
import { OrderForm } from "../ui/order";
import { TaskButton } from "../ui/task";
import type { Loan } from "./api";
import { Revoked } from "./loan-card";
import { backToLoans, loanOrder } from "./order";
import { collateralOf, labels } from "./terms";

const t = words({
  waiting: ["Nobody has lent yet", "Ninguém emprestou ainda"],
  cancelHow: ["Cancelling costs nothing, and gives you the credits back.", "Cancelar não custa nada e devolve seus créditos."],
  cancel: ["Cancel the request", "Cancelar o pedido"],
  cancelled: ["The request is cancelled, and the credits are back with you.", "O pedido foi cancelado, e os créditos voltaram para você."],
  repay: ["Repay the loan", "Quitar o empréstimo"],
  repayBy: (repayment: string, due: string) => [
    `Pay ${repayment} before ${due}, or the lender can take all the credits. There is no grace period.`,
    `Pague ${repayment} antes de ${due}, ou o credor poderá ficar com todos os créditos. Não há carência.`,
  ],
  back: ["You get back", "Você recebe de volta"],
  risk: [
    "You pay the whole repayment, however early, and any of the credits that is revoked is your loss.",
    "Você paga o valor integral, mesmo antes do prazo, e qualquer crédito revogado é perda sua.",
  ],
  confirm: (repayment: string) => [`Repay ${repayment}`, `Quitar por ${repayment}`],
  repaid: ["The loan is repaid, and the credits are back with you.", "O empréstimo foi quitado, e os créditos voltaram para você."],
  late: ["The due time has passed", "O vencimento passou"],
  seizable: ["Until then, the lender can take all the credits.", "Até lá, o credor pode ficar com todos os créditos."],
});

export function Cancel({ loan }: { loan: Loan }) {
  async function cancel(): Promise<void> {
    await send([{ type: "cancel_loan", loan: loan.id }]);
    backToLoans(t.cancelled);
  }
  return (
    <Card title={t.waiting}>
      <p>{t.cancelHow}</p>
      <TaskButton run={cancel}>{t.cancel}</TaskButton>
    </Card>
  );
}

export function Repay({ loan, dueAt }: { loan: Loan; dueAt: string }) {
  const { id, terms } = loan;
  if (loan.overdue) {
    return (
      <Card title={t.late}>
        <p>
          {explainRefusal({ type: "loan_overdue", loan: id, due_at: dueAt })} {t.seizable}
        </p>
      </Card>
    );
  }

  const summary = () => (
    <>
      <Revoked of={loan} />
      <Facts
        of={[
          [t.back, collateralOf(loan)],
          [labels.repayment, <strong class="total">{usdc(terms.repayment)}</strong>],
        ]}
      />
    </>
  );
  const prepare = () => loanOrder({ type: "repay_loan", loan: id }, { summary, risk: () => t.risk, confirm: () => t.confirm(usdc(terms.repayment)), news: () => t.repaid });
  return <OrderForm title={t.repay} about={<p>{t.repayBy(usdc(terms.repayment), moment(dueAt))}</p>} prepare={prepare} />;
}
