import type { Input } from "daucus-client";
import { useState } from "preact/hooks";
import { sendPlan } from "../../chain/plan";
import { post } from "../../gateway/http";
import { count } from "../../language/figures";
import { words } from "../../language/words";
import { Card, Facts } from "../../ui/card";
import { REFERENCE_BYTES, type Entries } from "../../ui/entries";
import { Field } from "../../ui/fields";
import { Form } from "../../ui/form";
import { announce } from "../../ui/news";
import { Table } from "../../ui/table";
import { TaskButton } from "../../ui/task";
import { Problems, readUpload, UploadFields, type Problem } from "../table-upload";

const t = words({
  title: ["2. Settle what the bank paid", "2. Liquide o que o banco pagou"],
  about: ["Use the bank's file, or the export itself if all was paid.", "Use o arquivo do banco, ou a própria exportação se tudo foi pago."],
  reference: ["The bank's name for this run", "Identificador bancário da remessa"],
  referenceHint: ["For rows that have no reference of their own. It is public.", "Para as linhas sem referência própria. Ele é público."],
  check: ["Check the file", "Conferir o arquivo"],
  hasProblems: ["Nothing can be settled until these are mended.", "Nada pode ser liquidado até que isto seja corrigido."],
  toSettle: ["To settle", "A liquidar"],
  already: ["Already settled", "Já liquidados"],
  unpaid: ["Not paid by the bank", "Não pagos pelo banco"],
  pending: ["Pending at the bank", "Pendentes no banco"],
  withdrawal: ["Withdrawal", "Saque"],
  payment: ["Payment", "Pagamento"],
  settle: ["Settle these", "Liquidar estes"],
  settled: (number: string) => [`Withdrawals settled: ${number}.`, `Saques liquidados: ${number}.`],
});

interface Plan {
  problems: Problem[];
  actions: Input.Action[];
  already_settled: number;
  unpaid: number[];
  pending: number[];
}

function Preview({ plan, onSettle }: { plan: Plan; onSettle: () => Promise<void> }) {
  if (plan.problems.length > 0) {
    return (
      <>
        <p class="notice bad" role="alert">
          {t.hasProblems}
        </p>
        <Problems of={plan.problems} />
      </>
    );
  }
  return (
    <>
      <Facts
        of={[
          [t.toSettle, count(plan.actions.length)],
          [t.already, plan.already_settled > 0 && count(plan.already_settled)],
          [t.unpaid, plan.unpaid.join(", ")],
          [t.pending, plan.pending.join(", ")],
        ]}
      />
      <Table
        rows={plan.actions.filter((action) => action.type === "settle_withdrawal")}
        columns={[
          { label: t.withdrawal, cell: ({ withdrawal }) => withdrawal },
          { label: t.payment, cell: ({ reference }) => reference },
        ]}
      />
      {plan.actions.length > 0 && (
        <TaskButton look="primary" run={onSettle}>
          {t.settle}
        </TaskButton>
      )}
    </>
  );
}

export function Settlement({ onSettled }: { onSettled: () => Promise<void> }) {
  const [plan, setPlan] = useState<Plan | null>(null);

  async function check(entries: Entries): Promise<void> {
    setPlan(await post<Plan>("treasurer/settlements", { ...(await readUpload(entries)), reference: entries.optional("reference", REFERENCE_BYTES) }));
  }

  async function settle({ actions }: Plan): Promise<void> {
    await sendPlan("settlements", actions).finally(onSettled);
    setPlan(null);
    announce(t.settled(count(actions.length)));
  }

  return (
    <Card title={t.title}>
      <p>{t.about}</p>
      <Form submit={t.check} look="secondary" onSubmit={check} onInput={() => setPlan(null)}>
        <UploadFields />
        <Field name="reference" kind="code" label={t.reference} hint={t.referenceHint} isOptional />
      </Form>
      {plan && <Preview plan={plan} onSettle={() => settle(plan)} />}
    </Card>
  );
}
