import { randomBytes } from "@noble/hashes/utils.js";
import { hex } from "@scure/base";
import { put } from "../gateway/http";
import { words } from "../language/words";
import { Facts } from "../ui/card";
import type { Entries } from "../ui/entries";
import { Field } from "../ui/fields";
import { Form } from "../ui/form";
import { announce } from "../ui/news";
import type { BankDetails } from "./commitment";

const t = words({
  holder: ["Account holder", "Titular da conta"],
  bank: ["Bank", "Banco"],
  number: ["Pix key, IBAN or account number", "Chave Pix, IBAN ou número da conta"],
  private: ["These are kept encrypted, for the treasurer. They are not published.", "Estes dados ficam criptografados, para a tesouraria. Eles não são publicados."],
  save: ["Save bank details", "Salvar dados bancários"],
  saved: ["Bank details saved.", "Dados bancários salvos."],
});

const FIELD_BYTES = 140;
const SALT_BYTES = 32;

export function BankFacts({ of: { holder, bank, number } }: { of: BankDetails }) {
  return (
    <Facts
      of={[
        [t.holder, holder],
        [t.bank, bank],
        [t.number, number],
      ]}
    />
  );
}

export function BankDetailsForm({ current, onSaved }: { current: BankDetails | null; onSaved: () => Promise<void> }) {
  async function save(entries: Entries): Promise<void> {
    const details: BankDetails = {
      holder: entries.text("holder", FIELD_BYTES),
      number: entries.text("number", FIELD_BYTES),
      bank: entries.optional("bank", FIELD_BYTES) ?? "",
      salt: hex.encode(randomBytes(SALT_BYTES)),
    };
    await put("payouts/details", details);
    await onSaved();
    announce(t.saved);
  }
  return (
    <Form submit={t.save} onSubmit={save}>
      <p class="hint">{t.private}</p>
      <Field name="holder" label={t.holder} initial={current?.holder} />
      <Field name="number" kind="code" label={t.number} initial={current?.number} />
      <Field name="bank" label={t.bank} initial={current?.bank} isOptional />
    </Form>
  );
}
