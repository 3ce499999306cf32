import { parseAmount, type Json } from "daucus-client";
import type { ComponentChildren } from "preact";
import { signedIn } from "../account/session";
import { inExplorer } from "../gateway/site";
import { moment, tonnes } from "../language/figures";
import { loanStatuses } from "../language/terms";
import { words } from "../language/words";
import { Badge, Card, Facts, type Tone } from "../ui/card";
import type { Loan } from "./api";
import { labels, loanFacts } from "./terms";

const t = words({
  overdue: ["Overdue", "Vencido"],
  uncollected: ["Repaid, not collected", "Quitado, a receber"],
  revoked: (amount: string) => [`${amount} of this collateral has been revoked.`, `Houve revogação de ${amount} desta garantia.`],
  vintages: ["Vintages", "Safras"],
  reserved: ["Reserved for", "Reservado para"],
  you: ["You", "Você"],
  explore: (id: number) => [`See loan ${id} and its certificates in the explorer`, `Ver o empréstimo ${id} e seus certificados no explorador`],
});

const TONES: Record<Json.LoanStatus, Tone> = { requested: "waiting", funded: "good", repaid: "past", seized: "past", cancelled: "past" };

export function Stage({ of: { status, overdue, uncollected } }: { of: Loan }) {
  if (overdue) return <Badge tone="bad">{t.overdue}</Badge>;
  return uncollected ? <Badge tone="waiting">{t.uncollected}</Badge> : <Badge tone={TONES[status]}>{loanStatuses[status]}</Badge>;
}

export function Revoked({ of: { revoked } }: { of: Loan }) {
  return parseAmount(revoked) > 0n ? <p class="notice bad">{t.revoked(tonnes(revoked))}</p> : null;
}

const party = (address: string) => (address === signedIn().me.address ? t.you : <code>{address}</code>);

export function LoanCard({ loan, children }: { loan: Loan; children?: ComponentChildren }) {
  const { id, borrower, lender, deadline, due_at, vintages } = loan;
  return (
    <Card title={labels.loan(id)} badge={<Stage of={loan} />}>
      <Revoked of={loan} />
      <Facts
        of={[
          [labels.due, due_at && <strong>{moment(due_at)}</strong>],
          ...loanFacts(loan),
          [t.vintages, vintages.join(", ")],
          [labels.borrower, party(borrower)],
          [deadline ? labels.lender : t.reserved, lender && party(lender)],
        ]}
      />
      {children}
      <p class="hint">
        <a href={inExplorer(`loan/${id}`)}>{t.explore(id)}</a>
      </p>
    </Card>
  );
}
