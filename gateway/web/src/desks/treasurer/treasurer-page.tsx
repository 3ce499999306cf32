import { words } from "../../language/words";
import { Page } from "../../ui/page";
import { Deposits } from "./deposits";
import { PayRun } from "./pay-run";
import { Reports } from "./reports";

const t = words({
  title: ["Treasurer's desk", "Área da tesouraria"],
  deposits: ["Deposits", "Depósitos"],
  payouts: ["Pay run", "Saques"],
  reports: ["Reports", "Relatórios"],
});

export function TreasurerPage({ section }: { section: string }) {
  return (
    <Page
      title={t.title}
      isNarrow
      tabs={[
        ["#/treasurer", t.deposits],
        ["#/treasurer/payouts", t.payouts],
        ["#/treasurer/reports", t.reports],
      ]}
    >
      {section === "payouts" ? <PayRun /> : section === "reports" ? <Reports /> : <Deposits />}
    </Page>
  );
}
