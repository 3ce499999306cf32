import { send } from "../../chain/send";
import { site } from "../../gateway/site";
import { day, usdc } from "../../language/figures";
import { words } from "../../language/words";
import { BankFacts } from "../../payouts/bank-details";
import { Badge, Card, Disclosure, Facts } from "../../ui/card";
import { NOTE_BYTES, REFERENCE_BYTES, type Entries } from "../../ui/entries";
import { Field } from "../../ui/fields";
import { Form } from "../../ui/form";
import { announce } from "../../ui/news";
import { checkOf, type Check, type Payout } from "./payout";

const t = words({
  title: (id: number, amount: string) => [`Withdrawal ${id}: ${amount}`, `Saque ${id}: ${amount}`],
  pending: ["Pending", "Pendente"],
  mine: ["Accepted by you", "Aceito por você"],
  others: ["Accepted by another treasurer", "Aceito por outro tesoureiro"],
  payee: ["Payee", "Recebedor"],
  requested: ["Requested", "Solicitado em"],
  destination: ["Destination", "Destino"],
  settle: ["Mark as paid", "Marcar como pago"],
  reference: ["The bank's id of the payment", "Identificador bancário do pagamento"],
  public: ["It is public.", "Isto é público."],
  submitSettle: ["Settle", "Liquidar"],
  settled: (id: number) => [`Withdrawal ${id} is settled.`, `O saque ${id} foi liquidado.`],
  giveBack: ["Give it back unpaid", "Devolver sem pagar"],
  reason: ["Reason", "Motivo"],
  submitReturn: ["Return the money", "Devolver o valor"],
  returned: (id: number) => [`Withdrawal ${id} was returned.`, `O saque ${id} foi devolvido.`],
});

const checks: Record<Check, string> = words({
  matches: ["These bank details are the ones that the payee signed for.", "Estes dados bancários são os que o recebedor assinou."],
  swapped: ["Do not pay: these bank details are not the ones that the payee signed for.", "Não pague: estes dados bancários não são os que o recebedor assinou."],
  missing: ["Do not pay: the bank details that the payee signed for are not at this gateway.", "Não pague: os dados bancários que o recebedor assinou não estão neste portal."],
  plain: ["The payee wrote this destination in the registry itself.", "O recebedor escreveu este destino no próprio registro."],
});

export function PayoutCard({ payout, onClosed }: { payout: Payout; onClosed: () => Promise<void> }) {
  const { withdrawal, name, is_mine, details } = payout;
  const { id, amount, account, status, requested_at, destination } = withdrawal;
  const check = checkOf(payout);
  const isPayable = check === "matches" || check === "plain";
  // Accepting keeps a second treasurer from paying it too. The first protocol has no such step.
  const canSettle = isPayable && (is_mine || site.protocol === 1);

  async function settle(entries: Entries): Promise<void> {
    await send([{ type: "settle_withdrawal", withdrawal: id, reference: entries.text("reference", REFERENCE_BYTES) }]);
    await onClosed();
    announce(t.settled(id));
  }

  async function giveBack(entries: Entries): Promise<void> {
    await send([{ type: "return_withdrawal", withdrawal: id, reason: entries.text("reason", NOTE_BYTES) }]);
    await onClosed();
    announce(t.returned(id));
  }

  const badge = <Badge tone={is_mine ? "good" : "waiting"}>{is_mine ? t.mine : status === "pending" ? t.pending : t.others}</Badge>;
  return (
    <Card title={t.title(id, usdc(amount))} badge={badge}>
      <Facts
        of={[
          [t.payee, name ?? <code>{account}</code>],
          [t.requested, day(requested_at)],
          [t.destination, check === "plain" && destination],
        ]}
      />
      {details && <BankFacts of={details} />}
      <p class={`notice ${isPayable ? "good" : "bad"}`}>{checks[check]}</p>
      {canSettle && (
        <Disclosure summary={t.settle}>
          <Form submit={t.submitSettle} onSubmit={settle}>
            <Field name="reference" kind="code" label={t.reference} hint={t.public} />
          </Form>
        </Disclosure>
      )}
      <Disclosure summary={t.giveBack}>
        <Form submit={t.submitReturn} look="danger" onSubmit={giveBack}>
          <Field name="reason" label={t.reason} hint={t.public} />
        </Form>
      </Disclosure>
    </Card>
  );
}
