import type { Input } from "daucus-client";
import { useState } from "preact/hooks";
import { RefusedError } from "../../chain/node";
import { sendPlan } from "../../chain/plan";
import { count } from "../../language/figures";
import { words } from "../../language/words";
import { Card, Facts } from "../../ui/card";
import { explain, PlainError } from "../../ui/failure";
import { TaskButton } from "../../ui/task";
import { Problems, type Problem } from "../table-upload";

const t = words({
  title: ["Dry run", "Simulação"],
  hasProblems: ["Nothing can be imported until these are mended.", "Nada pode ser importado até que isto seja corrigido."],
  batches: ["Batches in the file", "Lotes no arquivo"],
  unchanged: ["Already in the registry", "Já no registro"],
  warnings: ["Warnings", "Avisos"],
  nothingNew: ["The registry already has all of this.", "O registro já tem tudo isto."],
  becomesPublic: [
    "Tickets, materials, weights, kinds of vehicle, dates, regions and manifest numbers become public. Participants appear only as hashes.",
    "Tíquetes, materiais, pesos, tipos de veículo, datas, regiões e números de manifesto tornam-se públicos. Os participantes aparecem só como hashes.",
  ],
  import: ["Import", "Importar"],
  progress: ["Progress", "Progresso"],
  stopped: (line: number, why: string) => [
    `Line ${line}: ${why} What was imported before it stays. Check the file again to send only what is missing.`,
    `Linha ${line}: ${why} O que foi importado antes permanece. Confira o arquivo de novo para enviar só o que falta.`,
  ],
});

export interface ImportPlan {
  problems: Problem[];
  warnings: Problem[];
  batches: number;
  unchanged: number;
  actions: Input.Action[];
  /** The file's line for each action. */
  lines: number[];
}

function Importer({ plan: { actions, lines }, onImported }: { plan: ImportPlan; onImported: () => void }) {
  const [done, setDone] = useState(0);

  // After a lost connection, the button goes on from where it stopped.
  async function run(): Promise<void> {
    let reached = done;
    try {
      await sendPlan("import", actions.slice(done), (more) => setDone((reached = done + more)));
    } catch (error) {
      const line = error instanceof RefusedError && lines[reached + (error.action ?? 0)];
      throw line ? new PlainError(t.stopped(line, explain(error))) : error;
    }
    onImported();
  }

  return (
    <>
      <p class="notice waiting">{t.becomesPublic}</p>
      {done > 0 && <progress aria-label={t.progress} max={actions.length} value={done} />}
      <TaskButton look="primary" run={run}>
        {t.import}
      </TaskButton>
    </>
  );
}

export function DryRun({ plan, onImported }: { plan: ImportPlan; onImported: () => void }) {
  if (plan.problems.length > 0) {
    return (
      <Card title={t.title} takesFocus>
        <p class="notice bad">{t.hasProblems}</p>
        <Problems of={plan.problems} />
      </Card>
    );
  }
  return (
    <Card title={t.title} takesFocus>
      <Facts
        of={[
          [t.batches, count(plan.batches)],
          [t.unchanged, count(plan.unchanged)],
        ]}
      />
      {plan.warnings.length > 0 && <h3>{t.warnings}</h3>}
      <Problems of={plan.warnings} />
      {plan.actions.length > 0 ? <Importer plan={plan} onImported={onImported} /> : <p class="notice good">{t.nothingNew}</p>}
    </Card>
  );
}
