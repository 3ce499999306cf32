import { words } from "../language/words";
import { Page } from "../ui/page";
import { OwnLoans, Requests } from "./loan-lists";
import { RequestForm } from "./request-form";

const t = words({
  title: ["Loans", "Empréstimos"],
  lead: [
    "USDC against credits, between two members, for a fixed term. Nothing is sold early, and nothing rolls over.",
    "USDC com créditos em garantia, entre dois membros, por prazo fixo. Nada é vendido antes do prazo, e nada se renova sozinho.",
  ],
  own: ["Your loans", "Seus empréstimos"],
  borrow: ["Borrow", "Pedir"],
  lend: ["Lend", "Emprestar"],
});

export const loanTabs = (): [string, string][] => [
  ["#/loans", t.own],
  ["#/loans/borrow", t.borrow],
  ["#/loans/lend", t.lend],
];

export function LoansPage({ section }: { section: string }) {
  return (
    <Page title={t.title} lead={t.lead} tabs={loanTabs()} isNarrow>
      {section === "borrow" ? <RequestForm /> : section === "lend" ? <Requests /> : <OwnLoans />}
    </Page>
  );
}
