import { eventsOf, RpcError } from "daucus-client";
import { useEffect, useState } from "preact/hooks";
import { refreshMe } from "../account/session";
import { journalEvents, settle, type Outcome } from "../chain/send";
import { words } from "../language/words";
import { TaskButton } from "../ui/task";

const t = words({
  unknown: [
    "Your last order has no answer yet. Nothing else will be sent until it has one.",
    "Seu último pedido ainda não teve resposta. Nada mais será enviado até que tenha.",
  ],
  check: ["Check again", "Verificar de novo"],
  done: ["Your last order went through.", "Seu último pedido foi concluído."],
  notDone: ["Your last order did not go through. Nothing was done.", "Seu último pedido não foi concluído. Nada foi feito."],
  certificate: ["See the certificate", "Ver o certificado"],
  dismiss: ["Dismiss", "Fechar"],
});

function Verdict({ outcome }: { outcome: Outcome }) {
  if (outcome instanceof RpcError || !outcome.success) return <p>{t.notDone}</p>;
  const [retired] = eventsOf(outcome, "retired");
  return (
    <p>
      {t.done} {retired && <a href={`#/receipts/${retired.retirement}`}>{t.certificate}</a>}
    </p>
  );
}

/** Finishes what a reload or a lost connection cut short, and says how it ended. */
export function UnsettledBanner() {
  const [state, setState] = useState<Outcome | "unknown" | null>(null);

  async function check(): Promise<void> {
    const outcome = await settle();
    setState(outcome);
    if (outcome) await refreshMe();
  }

  useEffect(() => {
    const listening = new AbortController();
    // A failure comes back as the event below.
    const checkQuietly = () => void check().catch(() => undefined);
    journalEvents.addEventListener("unsettled", () => setState("unknown"), listening);
    journalEvents.addEventListener("settled", () => setState(null), listening);
    addEventListener("online", checkQuietly, listening);
    checkQuietly();
    return () => listening.abort();
  }, []);

  if (state === null) return null;
  return (
    <div class="unsettled" role="alert">
      {state === "unknown" ? <p>{t.unknown}</p> : <Verdict outcome={state} />}
      {state === "unknown" ? <TaskButton run={check}>{t.check}</TaskButton> : <TaskButton run={() => setState(null)}>{t.dismiss}</TaskButton>}
    </div>
  );
}
