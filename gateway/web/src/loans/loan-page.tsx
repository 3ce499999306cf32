import { signedIn } from "../account/session";
import { words } from "../language/words";
import { Loaded, useLoad } from "../ui/loading";
import { Page } from "../ui/page";
import { getLoan, isBorrower, isLender, mayFund, type Loan } from "./api";
import { Cancel, Repay } from "./borrowing";
import { Fund } from "./funding";
import { Collect, Extend, Seize } from "./lending";
import { LoanCard } from "./loan-card";
import { loanTabs } from "./loans-page";
import { labels } from "./terms";

const t = words({
  unknown: ["There is no such loan.", "Esse empréstimo não existe."],
  nothing: ["There is nothing for you to do on this loan.", "Não há nada para você fazer neste empréstimo."],
});

function NextSteps({ loan }: { loan: Loan }) {
  const dueAt = loan.due_at;
  if (mayFund(loan)) return <Fund loan={loan} />;
  if (isBorrower(loan) && loan.status === "requested") return <Cancel loan={loan} />;
  if (isBorrower(loan) && dueAt) return <Repay loan={loan} dueAt={dueAt} />;
  if (isLender(loan) && loan.uncollected) return <Collect loan={loan} />;
  if (!isLender(loan) || !dueAt) return <p class="card">{t.nothing}</p>;
  return (
    <>
      {loan.overdue && <Seize loan={loan} />}
      <Extend loan={loan} dueAt={dueAt} />
    </>
  );
}

export function LoanPage({ id }: { id: number }) {
  const load = useLoad(() => getLoan(id), [signedIn().me.usdc]);
  return (
    <Page title={labels.loan(id)} tabs={loanTabs()}>
      <Loaded from={load}>
        {(loan) =>
          loan ? (
            <div class="split">
              <div class="stack">
                <NextSteps loan={loan} />
              </div>
              <LoanCard loan={loan} />
            </div>
          ) : (
            <p class="card">{t.unknown}</p>
          )
        }
      </Loaded>
    </Page>
  );
}
