import { parseAmount } from "daucus-client";
import { sendPlans } from "../../chain/plan";
import { download } from "../../gateway/files";
import { count, usdc } from "../../language/figures";
import { words } from "../../language/words";
import { Card, Figures } from "../../ui/card";
import { PlainError } from "../../ui/failure";
import { Loaded, useLoad } from "../../ui/loading";
import { TaskButton } from "../../ui/task";
import { checkOf, getOpenPayouts } from "./payout";
import { PayoutCard } from "./payout-card";
import { Settlement } from "./settlement";

const t = words({
  open: ["Open withdrawals", "Saques em aberto"],
  total: ["To pay in all", "Total a pagar"],
  title: ["1. Export for the bank", "1. Exporte para o banco"],
  about: [
    "This accepts every pending withdrawal, so that no other treasurer pays it. A row that an earlier export may have had says yes under exported_before: see that the bank does not pay it twice.",
    "Isto aceita todos os saques pendentes, para que nenhum outro tesoureiro os pague. Uma linha que pode ter saído em uma exportação anterior traz yes em exported_before: cuide para que o banco não a pague duas vezes.",
  ],
  export: ["Accept and export CSV", "Aceitar e exportar CSV"],
  swapped: [
    "Nothing was exported, since some bank details are not the ones that their payee signed for. Tell the operator of this site.",
    "Nada foi exportado, pois há dados bancários diferentes dos que o recebedor assinou. Avise o operador deste site.",
  ],
});

async function acceptAndExport(): Promise<void> {
  const accepted: unknown[] = [];
  await sendPlans("acceptances", async () => {
    const { payouts, to_accept } = await getOpenPayouts();
    if (payouts.some((payout) => checkOf(payout) === "swapped")) throw new PlainError(t.swapped);
    for (const action of to_accept) if (action.type === "accept_withdrawal") accepted.push(action.withdrawal);
    return to_accept;
  });
  await download("treasurer/payouts.csv", `payouts-${new Date().toISOString().slice(0, 10)}.csv`, { accepted });
}

export function PayRun() {
  const load = useLoad(getOpenPayouts);
  return (
    <Loaded from={load}>
      {({ payouts }) => (
        <>
          <Figures
            of={[
              [t.open, count(payouts.length)],
              [t.total, usdc(payouts.reduce((sum, { withdrawal }) => sum + parseAmount(withdrawal.amount), 0n))],
            ]}
          />
          <Card title={t.title}>
            <p>{t.about}</p>
            <TaskButton look="primary" run={() => acceptAndExport().finally(load.reload)}>
              {t.export}
            </TaskButton>
          </Card>
          <Settlement onSettled={load.reload} />
          {payouts.map((payout) => (
            <PayoutCard key={payout.withdrawal.id} payout={payout} onClosed={load.reload} />
          ))}
        </>
      )}
    </Loaded>
  );
}
