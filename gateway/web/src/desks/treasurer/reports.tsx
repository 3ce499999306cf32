import { download } from "../../gateway/files";
import { words } from "../../language/words";
import { Card } from "../../ui/card";
import type { Entries } from "../../ui/entries";
import { Choice, Field } from "../../ui/fields";
import { Form } from "../../ui/form";

const t = words({
  title: ["Close the books", "Fechar as contas"],
  report: ["Report", "Relatório"],
  period: ["Period", "Período"],
  periodHint: ["A quarter, a month or a year, in UTC: 2026-Q4, 2026-10 or 2026.", "Um trimestre, um mês ou um ano, em UTC: 2026-Q4, 2026-10 ou 2026."],
  format: ["Format", "Formato"],
  download: ["Download", "Baixar"],
});

const reports = words({
  sales: ["Sales", "Vendas"],
  payables: ["Payables", "Contas a pagar"],
  usdc: ["USDC in and out", "Entradas e saídas de USDC"],
});

function thisQuarter(): string {
  const now = new Date();
  return `${now.getUTCFullYear()}-Q${Math.floor(now.getUTCMonth() / 3) + 1}`;
}

function downloadReport(entries: Entries): Promise<void> {
  const report = entries.choice("report");
  const period = entries.text("period");
  const format = entries.choice("format");
  return download(`treasurer/reports/${report}.${format}?period=${encodeURIComponent(period)}`, `${report}-${period}.${format}`);
}

export function Reports() {
  return (
    <Card title={t.title}>
      <Form submit={t.download} onSubmit={downloadReport}>
        <Choice name="report" label={t.report} initial="sales" options={Object.entries(reports)} />
        <Field name="period" label={t.period} hint={t.periodHint} initial={thisQuarter()} />
        <Choice name="format" label={t.format} initial="pdf" options={Object.entries({ pdf: "PDF", csv: "CSV" })} />
      </Form>
    </Card>
  );
}
