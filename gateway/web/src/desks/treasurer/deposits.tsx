import { useState } from "preact/hooks";
import { rehearse } from "../../chain/node";
import { post } from "../../gateway/http";
import { usdc } from "../../language/figures";
import { words } from "../../language/words";
import { Card, Facts } from "../../ui/card";
import { FieldError, NOTE_BYTES, REFERENCE_BYTES, type Entries } from "../../ui/entries";
import { Choice, Field } from "../../ui/fields";
import { Form } from "../../ui/form";
import { announce } from "../../ui/news";
import { OrderForm, type Order } from "../../ui/order";

const t = words({
  match: ["Match a payment", "Identificar um pagamento"],
  text: ["Line of the bank statement", "Linha do extrato bancário"],
  textHint: ["Paste it with its payment reference, or type part of a name.", "Cole-a com a referência de pagamento, ou digite parte de um nome."],
  find: ["Find the payer", "Buscar o pagador"],
  nobody: ["No account matches that.", "Nenhuma conta corresponde a isso."],
  credit: ["Credit the payment", "Creditar o pagamento"],
  payer: ["Payer", "Pagador"],
  byName: [
    "The line quotes no reference. These names only look like it, and people choose their own, so be sure of the payer.",
    "A linha não traz referência. Estes nomes apenas se parecem com ela, e cada pessoa escolhe o seu; confirme quem pagou.",
  ],
  address: ["Address", "Endereço"],
  amount: ["Amount in USDC", "Valor em USDC"],
  reference: ["The bank's id of the payment", "Identificador bancário do pagamento"],
  referenceHint: ["Each is credited once. It is public.", "Cada um é creditado uma só vez. Ele é público."],
  becomesPublic: ["The address, the amount and the bank's id. The payer's name does not.", "O endereço, o valor e o identificador bancário. O nome do pagador, não."],
  confirm: (amount: string) => [`Credit ${amount}`, `Creditar ${amount}`],
  credited: (amount: string) => [`Credited ${amount}.`, `Crédito de ${amount} feito.`],
});

interface Payer {
  address: string;
  name: string | null;
  payment_reference: string;
}

interface Found {
  payers: Payer[];
  is_by_name: boolean;
}

const labelOf = ({ name, payment_reference }: Payer) => (name ? `${name} (${payment_reference})` : payment_reference);

function CreditForm({ payers, is_by_name, onCredited }: Found & { onCredited: () => void }) {
  const labels = new Map(payers.map((payer) => [payer.address, labelOf(payer)]));

  async function prepare(entries: Entries): Promise<Order> {
    const deposit = { account: entries.choice("payer"), amount: entries.amount("amount"), reference: entries.text("reference", REFERENCE_BYTES) };
    const actions: Order["actions"] = [{ type: "deposit_usdc", ...deposit }];
    await rehearse(actions);
    return {
      actions,
      summary: () => (
        <Facts
          of={[
            [t.payer, labels.get(deposit.account)],
            [t.address, <code>{deposit.account}</code>],
            [t.reference, deposit.reference],
            [t.amount, <strong class="total">{usdc(deposit.amount)}</strong>],
          ]}
        />
      ),
      becomesPublic: () => t.becomesPublic,
      confirm: () => t.confirm(usdc(deposit.amount)),
      onDone() {
        announce(t.credited(usdc(deposit.amount)));
        onCredited();
      },
    };
  }

  return (
    <OrderForm title={t.credit} prepare={prepare}>
      {is_by_name && <p class="notice waiting">{t.byName}</p>}
      <Choice name="payer" label={t.payer} options={[...labels]} initial={payers.length === 1 && !is_by_name ? payers[0]?.address : undefined} />
      <Field name="amount" kind="amount" label={t.amount} />
      <Field name="reference" kind="code" label={t.reference} hint={t.referenceHint} />
    </OrderForm>
  );
}

export function Deposits() {
  const [found, setFound] = useState<Found | null>(null);

  async function find(entries: Entries): Promise<void> {
    // A form that was filled for the last payer must not stay for the next.
    setFound(null);
    const reply = await post<Found>("treasurer/payers", { text: entries.text("text", NOTE_BYTES) });
    if (reply.payers.length === 0) throw new FieldError("text", t.nobody);
    setFound(reply);
  }

  return (
    <>
      <Card title={t.match}>
        <Form submit={t.find} look={found ? "secondary" : "primary"} onSubmit={find}>
          <Field name="text" label={t.text} hint={t.textHint} />
        </Form>
      </Card>
      {found && <CreditForm {...found} onCredited={() => setFound(null)} />}
    </>
  );
}
