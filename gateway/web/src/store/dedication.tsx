// For whom, and for what, credits are retired.

import type { Input, Json } from "daucus-client";
import { countryName } from "../language/countries";
import { day } from "../language/figures";
import { purposes } from "../language/terms";
import { words } from "../language/words";
import { Disclosure } from "../ui/card";
import { FieldError, NOTE_BYTES, type Entries } from "../ui/entries";
import { CountrySelect, Field, Select } from "../ui/fields";

const t = words({
  beneficiary: ["Beneficiary", "Beneficiário"],
  beneficiaryHint: ["The name on the certificate. It is public, and cannot be changed.", "O nome no certificado. Ele é público e não pode ser alterado."],
  more: ["More for the certificate", "Mais dados para o certificado"],
  identifier: ["Tax number or LEI", "CNPJ ou LEI"],
  purpose: ["Purpose", "Finalidade"],
  country: ["Country of consumption", "País do consumo"],
  year: ["Year of consumption", "Ano do consumo"],
  notYear: ["Enter a year, such as 2026.", "Digite um ano, como 2026."],
  period: ["Period", "Período"],
  note: ["Note", "Observação"],
});

export function DedicationFields() {
  return (
    <>
      <Field name="beneficiary" label={t.beneficiary} hint={t.beneficiaryHint} />
      <Disclosure summary={t.more}>
        <Field name="identifier" label={t.identifier} isOptional />
        <Select name="purpose" label={t.purpose} options={Object.entries(purposes)} />
        <CountrySelect label={t.country} isOptional />
        <Field name="year" label={t.year} isOptional />
        <Field name="note" label={t.note} isOptional />
      </Disclosure>
    </>
  );
}

function readYear(entries: Entries): Json.Period | null {
  const year = entries.optional("year");
  if (year === undefined) return null;
  if (!/^2\d{3}$/.test(year)) throw new FieldError("year", t.notYear);
  return { from: `${year}-01-01T00:00:00Z`, until: `${Number(year) + 1}-01-01T00:00:00Z` };
}

export function readDedication(entries: Entries): Json.Dedication {
  return {
    beneficiary: entries.text("beneficiary"),
    identifier: entries.optional("identifier") ?? null,
    purpose: entries.choice<Input.Purpose>("purpose"),
    country: entries.optional("country") ?? null,
    period: readYear(entries),
    note: entries.optional("note", NOTE_BYTES) ?? null,
  };
}

export function dedicationFacts({ beneficiary, identifier, purpose, country, period, note }: Json.Dedication): [string, string | null][] {
  return [
    [t.beneficiary, beneficiary],
    [t.identifier, identifier],
    [t.purpose, purposes[purpose]],
    [t.country, country && countryName(country)],
    // A period ends just before its `until`.
    [t.period, period && `${day(period.from)} – ${day(Date.parse(period.until) - 1)}`],
    [t.note, note],
  ];
}
