import { signedIn } from "../account/session";
import { inExplorer } from "../gateway/site";
import { usdc } from "../language/figures";
import { words } from "../language/words";
import { Card } from "../ui/card";
import { Loaded, useLoad } from "../ui/loading";
import { Table } from "../ui/table";
import { getOwnLoans, getRequests, isBorrower, isLender, mayFund, MOST_SHOWN, type Loan } from "./api";
import { LoanCard, Stage } from "./loan-card";
import { collateralOf, labels } from "./terms";

const t = words({
  noneOpen: ["You have no open loans.", "Você não tem empréstimos em aberto."],
  noRequests: ["Nobody is asking for a loan that you could fund.", "Ninguém está pedindo um empréstimo que você possa financiar."],
  older: ["See older requests in the explorer", "Ver os pedidos mais antigos no explorador"],
  ended: ["Ended", "Encerrados"],
  loan: ["Loan", "Empréstimo"],
  side: ["You were", "Você foi"],
  status: ["Status", "Situação"],
});

const steps = words({
  see: ["See the request", "Ver o pedido"],
  repay: ["Repay", "Quitar"],
  late: ["See what you can do", "Ver o que fazer"],
  extend: ["Give more time", "Prorrogar o prazo"],
  seize: ["Seize or give more time", "Executar ou prorrogar"],
  collect: ["Collect", "Receber"],
});

function nextStep(loan: Loan): string {
  if (loan.status === "requested") return steps.see;
  if (isBorrower(loan)) return loan.overdue ? steps.late : steps.repay;
  if (loan.uncollected) return steps.collect;
  return loan.overdue ? steps.seize : steps.extend;
}

function Cards({ loans, empty }: { loans: Loan[]; empty: string }) {
  if (loans.length === 0) return <p class="card">{empty}</p>;
  return (
    <>
      {loans.map((loan) => (
        <LoanCard key={loan.id} loan={loan}>
          <a class="button primary" href={`#/loans/${loan.id}`}>
            {nextStep(loan)}
          </a>
        </LoanCard>
      ))}
    </>
  );
}

function Ended({ loans }: { loans: Loan[] }) {
  if (loans.length === 0) return null;
  return (
    <Card title={t.ended}>
      <Table
        rows={loans.slice(0, MOST_SHOWN)}
        columns={[
          { label: t.loan, cell: ({ id }) => <a href={`#/loans/${id}`}>{labels.loan(id)}</a> },
          { label: t.side, cell: (loan) => (isBorrower(loan) ? labels.borrower : labels.lender) },
          { label: labels.collateral, cell: collateralOf },
          { label: t.status, cell: (loan) => <Stage of={loan} /> },
          { label: labels.principal, cell: ({ terms }) => usdc(terms.principal), isFigure: true },
        ]}
      />
    </Card>
  );
}

const isOpen = (loan: Loan) => loan.status === "requested" || loan.status === "funded" || (loan.uncollected && isLender(loan));

export function OwnLoans() {
  return (
    <Loaded from={useLoad(getOwnLoans, [signedIn().me.usdc])}>
      {(loans) => (
        <>
          <Cards loans={loans.filter(isOpen)} empty={t.noneOpen} />
          <Ended loans={loans.filter((loan) => !isOpen(loan) && (isBorrower(loan) || isLender(loan)))} />
        </>
      )}
    </Loaded>
  );
}

export function Requests() {
  return (
    <Loaded from={useLoad(getRequests)}>
      {(loans) => (
        <>
          <Cards loans={loans.filter(mayFund)} empty={t.noRequests} />
          {loans.length === MOST_SHOWN && <a href={inExplorer("loans")}>{t.older}</a>}
        </>
      )}
    </Loaded>
  );
}
