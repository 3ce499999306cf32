import type { Json } from "daucus-client";
import { signedIn } from "../account/session";
import { day, kilograms, usdc } from "../language/figures";
import { words } from "../language/words";
import { Badge, Card, Figures, type Tone } from "../ui/card";
import { Loaded, useLoad } from "../ui/loading";
import { Page } from "../ui/page";
import { Table } from "../ui/table";
import { getPayouts, type PaidLoad } from "./api";
import { CashOut, withdrawable } from "./cash-out";

const t = words({
  title: ["Payouts", "Pagamentos"],
  available: ["Yours to withdraw", "Disponível para saque"],
  earnedInAll: ["Earned in all", "Total ganho"],
  withdrawals: ["Withdrawals", "Saques"],
  noWithdrawals: ["You have asked for none yet.", "Você ainda não pediu nenhum."],
  loads: ["Your loads", "Suas cargas"],
  loadsHint: ["A load earns when its credits are sold.", "Uma carga rende quando seus créditos são vendidos."],
  noLoads: ["No load names you yet.", "Ainda não há cargas em seu nome."],
  ticket: ["Ticket", "Tíquete"],
  date: ["Date", "Data"],
  weight: ["Weight", "Peso"],
  status: ["Status", "Situação"],
  earned: ["Earned", "Rendeu"],
  amount: ["Amount", "Valor"],
});

const stages: Record<Json.Stage, string> = words({
  in_transit: ["On its way", "A caminho"],
  finished: ["Awaiting audit", "Aguardando auditoria"],
  failed: ["Failed its audit", "Reprovada"],
  passed: ["Passed its audit", "Aprovada"],
  recorded: ["Recorded", "Registrada"],
  certified: ["Certified", "Certificada"],
  revoked: ["Revoked", "Revogada"],
});

const withdrawalStatuses: Record<Json.WithdrawalStatus, string> = words({
  pending: ["Requested", "Solicitado"],
  accepted: ["Being paid", "Em pagamento"],
  settled: ["Paid", "Pago"],
  returned: ["Returned to your balance", "Devolvido ao seu saldo"],
});

const TONES: Partial<Record<Json.Stage | Json.WithdrawalStatus, Tone>> = { certified: "good", settled: "good", failed: "bad", revoked: "bad", returned: "past" };

function Withdrawals({ of: withdrawals }: { of: Json.Withdrawal[] }) {
  return (
    <Card title={t.withdrawals}>
      <Table
        rows={withdrawals}
        empty={t.noWithdrawals}
        columns={[
          { label: t.date, cell: ({ requested_at }) => day(requested_at) },
          { label: t.status, cell: ({ status }) => <Badge tone={TONES[status] ?? "waiting"}>{withdrawalStatuses[status]}</Badge> },
          { label: t.amount, cell: ({ amount }) => usdc(amount), isFigure: true },
        ]}
      />
    </Card>
  );
}

function Loads({ of: loads }: { of: PaidLoad[] }) {
  return (
    <Card title={t.loads}>
      <p class="hint">{t.loadsHint}</p>
      <Table
        rows={loads}
        empty={t.noLoads}
        columns={[
          { label: t.ticket, cell: ({ ticket, mass_id }) => ticket ?? mass_id.slice(0, 8) },
          { label: t.date, cell: ({ at }) => day(at) },
          { label: t.weight, cell: ({ weight_kg }) => kilograms(weight_kg) },
          { label: t.status, cell: ({ stage }) => <Badge tone={TONES[stage] ?? "waiting"}>{stages[stage]}</Badge> },
          { label: t.earned, cell: ({ earned }) => usdc(earned), isFigure: true },
        ]}
      />
    </Card>
  );
}

export function PayoutsPage() {
  const { is_payee, usdc: balance } = signedIn().me;
  const load = useLoad(getPayouts, [balance]);
  return (
    <Page title={t.title} isNarrow>
      <Loaded from={load}>
        {(payouts) => (
          <>
            <Figures
              of={[
                [t.available, usdc(withdrawable(payouts))],
                [t.earnedInAll, usdc(payouts.earned)],
              ]}
            />
            <CashOut payouts={payouts} onChange={load.reload} />
            <Withdrawals of={payouts.withdrawals} />
            {is_payee && <Loads of={payouts.loads} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
