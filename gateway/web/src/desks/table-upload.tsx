// A spreadsheet for the gateway to read, and what the gateway found wrong with it.

import { asUpload } from "../gateway/files";
import { words } from "../language/words";
import { Disclosure } from "../ui/card";
import type { Entries } from "../ui/entries";
import { Field, Select } from "../ui/fields";
import { Table } from "../ui/table";

const t = words({
  file: ["Spreadsheet", "Planilha"],
  fileHint: ["CSV or Excel, up to 10 MB.", "CSV ou Excel, de até 10 MB."],
  options: ["How to read it", "Como ler o arquivo"],
  detect: ["Tell from the file", "Deduzir do arquivo"],
  decimal: ["Decimal mark", "Separador decimal"],
  point: ["Point (1.5)", "Ponto (1.5)"],
  comma: ["Comma (1,5)", "Vírgula (1,5)"],
  dateOrder: ["Order of dates", "Ordem das datas"],
  dmy: ["Day, month, year", "Dia, mês, ano"],
  mdy: ["Month, day, year", "Mês, dia, ano"],
  timezone: ["Time zone", "Fuso horário"],
  timezoneHint: ["Such as America/Sao_Paulo.", "Como America/Sao_Paulo."],
  encoding: ["Encoding", "Codificação"],
  sheet: ["Sheet", "Aba"],
  line: ["Line", "Linha"],
  column: ["Column", "Coluna"],
  problem: ["What is wrong", "O que está errado"],
});

export interface Problem {
  line: number | null;
  column?: string | null;
  message: string;
}

const READING_OPTIONS = ["decimal", "date_order", "timezone", "encoding", "sheet"];

export function UploadFields() {
  return (
    <>
      <Field name="file" kind="file" label={t.file} hint={t.fileHint} />
      <Disclosure summary={t.options}>
        <Select name="decimal" label={t.decimal} isOptional options={Object.entries({ "": t.detect, point: t.point, comma: t.comma })} />
        <Select name="date_order" label={t.dateOrder} isOptional options={Object.entries({ "": t.detect, dmy: t.dmy, mdy: t.mdy })} />
        <Field name="timezone" label={t.timezone} hint={t.timezoneHint} isOptional />
        <Field name="encoding" label={t.encoding} isOptional />
        <Field name="sheet" label={t.sheet} isOptional />
      </Disclosure>
    </>
  );
}

export async function readUpload(entries: Entries): Promise<object> {
  const options = Object.fromEntries(READING_OPTIONS.map((name) => [name, entries.optional(name)]));
  return { ...options, ...(await asUpload(entries.file("file"))) };
}

export function Problems({ of: problems }: { of: Problem[] }) {
  return (
    <Table
      rows={problems}
      columns={[
        { label: t.line, cell: ({ line }) => line },
        { label: t.column, cell: ({ column }) => column },
        { label: t.problem, cell: ({ message }) => <span lang="en">{message}</span> },
      ]}
    />
  );
}
