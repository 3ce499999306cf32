// What a lender can do with a loan that it has funded.

import { send } from "../chain/send";
import { DAY_MS, moment, usdc } from "../language/figures";
import { words } from "../language/words";
import { Card, Disclosure, Facts } from "../ui/card";
import type { Entries } from "../ui/entries";
import { Field } from "../ui/fields";
import { OrderForm, type Order } from "../ui/order";
import { TaskButton } from "../ui/task";
import { MOST_DAYS, type Loan } from "./api";
import { Revoked } from "./loan-card";
import { backToLoans, loanOrder } from "./order";
import { collateralOf, labels } from "./terms";

const t = words({
  extend: ["Give more time", "Prorrogar o prazo"],
  days: ["More days", "Dias a mais"],
  daysHint: ["From the due time, or from now if that has passed.", "A partir do vencimento, ou de agora, se ele já passou."],
  newDue: ["New due time", "Novo vencimento"],
  extendRisk: [
    "You wait longer for the same repayment, and cannot take this back. Any revocation in the meantime is your loss if the borrower walks away.",
    "Você espera mais pelo mesmo valor e não pode voltar atrás. Qualquer revogação nesse período é perda sua, se o tomador não pagar.",
  ],
  extendTo: (due: string) => [`Extend to ${due}`, `Prorrogar até ${due}`],
  extended: (due: string) => [`The loan now falls due at ${due}.`, `O empréstimo agora vence em ${due}.`],
  seize: ["Seize the credits", "Executar a garantia"],
  seizeHow: ["The loan was not repaid in time, so you can take all its credits.", "O empréstimo não foi quitado a tempo, então você pode ficar com todos os créditos."],
  elsewhere: ["Send them to another account", "Enviá-los para outra conta"],
  to: ["Receiver's address", "Endereço do destinatário"],
  toHint: ["For a lender whose country may no longer receive them.", "Para um credor cujo país não pode mais recebê-los."],
  givenUp: ["You give up", "Você abre mão de"],
  seizeRisk: [
    "The borrower loses all the credits, and you have no claim to more, even if they are revoked or worth less than the repayment.",
    "O tomador perde todos os créditos, e você não tem direito a mais nada, mesmo que estejam revogados ou valham menos do que a dívida.",
  ],
  take: (credits: string) => [`Take ${credits}`, `Ficar com ${credits}`],
  seized: ["The credits have been seized, and the loan is closed.", "A garantia foi executada, e o empréstimo foi encerrado."],
  waits: ["Your repayment waits", "Seu pagamento está à espera"],
  waitsWhy: [
    "It was paid while your account was frozen, and is safe in escrow. You can collect it once the freeze is lifted.",
    "Ele foi feito enquanto sua conta estava congelada e está seguro em custódia. Você pode recebê-lo quando o congelamento terminar.",
  ],
  collect: (repayment: string) => [`Collect ${repayment}`, `Receber ${repayment}`],
  collected: ["The repayment is in your balance.", "O pagamento está no seu saldo."],
});

export function Extend({ loan, dueAt }: { loan: Loan; dueAt: string }) {
  function prepare(entries: Entries): Promise<Order> {
    const due_at = new Date(Math.max(Date.parse(dueAt), Date.now()) + entries.wholeNumber("days", MOST_DAYS) * DAY_MS).toISOString();
    const summary = () => (
      <Facts
        of={[
          [labels.due, moment(dueAt)],
          [t.newDue, <strong>{moment(due_at)}</strong>],
          [labels.repayment, usdc(loan.terms.repayment)],
        ]}
      />
    );
    return loanOrder(
      { type: "extend_loan", loan: loan.id, due_at },
      { summary, risk: () => t.extendRisk, confirm: () => t.extendTo(moment(due_at)), news: () => t.extended(moment(due_at)) },
    );
  }
  return (
    <OrderForm title={t.extend} prepare={prepare}>
      <Field name="days" kind="amount" label={t.days} hint={t.daysHint} />
    </OrderForm>
  );
}

export function Seize({ loan }: { loan: Loan }) {
  function prepare(entries: Entries): Promise<Order> {
    const to = entries.optionalAddress("to");
    const summary = () => (
      <>
        <Revoked of={loan} />
        <Facts
          of={[
            [labels.collateral, <strong>{collateralOf(loan)}</strong>],
            [t.givenUp, usdc(loan.terms.repayment)],
            [t.to, to && <code>{to}</code>],
          ]}
        />
      </>
    );
    return loanOrder({ type: "seize_collateral", loan: loan.id, to }, { summary, risk: () => t.seizeRisk, confirm: () => t.take(collateralOf(loan)), news: () => t.seized });
  }
  return (
    <OrderForm title={t.seize} about={<p>{t.seizeHow}</p>} prepare={prepare}>
      <Disclosure summary={t.elsewhere}>
        <Field name="to" kind="code" label={t.to} hint={t.toHint} isOptional />
      </Disclosure>
    </OrderForm>
  );
}

export function Collect({ loan }: { loan: Loan }) {
  async function collect(): Promise<void> {
    await send([{ type: "collect_repayment", loan: loan.id }]);
    backToLoans(t.collected);
  }
  return (
    <Card title={t.waits}>
      <p>{t.waitsWhy}</p>
      <TaskButton look="primary" run={collect}>
        {t.collect(usdc(loan.terms.repayment))}
      </TaskButton>
    </Card>
  );
}
