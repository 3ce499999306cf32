import { useState } from "preact/hooks";
import { kilograms } from "../../language/figures";
import { wastes } from "../../language/terms";
import { wordFor, words } from "../../language/words";
import { Card } from "../../ui/card";
import { Loaded, useLoad } from "../../ui/loading";
import { Page } from "../../ui/page";
import { Table } from "../../ui/table";
import { TaskButton } from "../../ui/task";
import { getBatches, getMethodologies, nameOf, type Methodology, type WaitingBatch } from "./api";
import { AuditForm } from "./audit-form";
import { Dossier } from "./dossier";

const t = words({
  title: ["Verifier's desk", "Área do verificador"],
  lead: ["The chain computes most rules. You decide those that need papers.", "A rede calcula a maioria das regras. Você decide as que dependem de documentos."],
  methodology: ["Methodology", "Metodologia"],
  noMethodology: ["No methodology is active.", "Nenhuma metodologia está ativa."],
  waiting: ["Awaiting audit", "Aguardando auditoria"],
  failed: ["Failed an audit", "Reprovados"],
  showFailed: ["Show those that failed", "Mostrar os reprovados"],
  showWaiting: ["Show those that wait", "Mostrar os que aguardam"],
  none: ["No batch is waiting here.", "Nenhum lote está aguardando aqui."],
  batch: ["Batch", "Lote"],
  waste: ["Waste", "Resíduo"],
  weight: ["Weight", "Peso"],
  files: ["Files", "Arquivos"],
  first: ["First page", "Primeira página"],
  next: ["Next page", "Próxima página"],
  back: ["Back to the list", "Voltar à lista"],
});

const titleOf = ({ ticket, record }: WaitingBatch) => ticket ?? record.batch.id;

function BatchList({ batches, onOpen }: { batches: WaitingBatch[]; onOpen: (batch: WaitingBatch) => void }) {
  const opener = (batch: WaitingBatch) => (
    <button type="button" class="link" onClick={() => onOpen(batch)}>
      {titleOf(batch)}
    </button>
  );
  return (
    <Table
      rows={batches}
      empty={t.none}
      columns={[
        { label: t.batch, cell: opener },
        { label: t.waste, cell: ({ record }) => wordFor(wastes, record.batch.subtype) },
        { label: t.files, cell: ({ evidence }) => evidence.length },
        { label: t.weight, cell: ({ record }) => kilograms(record.batch.weight_kg), isFigure: true },
      ]}
    />
  );
}

function Queue({ methodology, isOfFailed, onSwitch }: { methodology: Methodology; isOfFailed: boolean; onSwitch: () => void }) {
  const [cursor, setCursor] = useState<string | null>(null);
  const [opened, setOpened] = useState<{ batch: WaitingBatch; seen: number } | null>(null);
  const load = useLoad(() => getBatches(methodology, isOfFailed, cursor), [cursor]);

  async function close(): Promise<void> {
    await load.reload();
    setOpened(null);
  }

  if (opened) {
    return (
      <div class="split even">
        <Card title={titleOf(opened.batch)} badge={<TaskButton run={close}>{t.back}</TaskButton>} takesFocus>
          <Dossier {...opened.batch} />
        </Card>
        <div>
          <AuditForm {...opened} methodology={methodology} onAudited={close} />
        </div>
      </div>
    );
  }
  return (
    <Loaded from={load}>
      {({ batches, height, next }) => (
        <Card title={isOfFailed ? t.failed : t.waiting}>
          <BatchList batches={batches} onOpen={(batch) => setOpened({ batch, seen: height })} />
          <div class="actions">
            {cursor && <TaskButton run={() => setCursor(null)}>{t.first}</TaskButton>}
            {next && <TaskButton run={() => setCursor(next)}>{t.next}</TaskButton>}
            <TaskButton run={onSwitch}>{isOfFailed ? t.showWaiting : t.showFailed}</TaskButton>
          </div>
        </Card>
      )}
    </Loaded>
  );
}

function Desk({ methodologies }: { methodologies: Methodology[] }) {
  const [index, setIndex] = useState(0);
  const [isOfFailed, setIsOfFailed] = useState(false);
  const methodology = methodologies[index];
  if (!methodology) return <p class="card">{t.noMethodology}</p>;
  return (
    <>
      <div class="card field">
        <label for="methodology">{t.methodology}</label>
        <select id="methodology" onChange={(event) => setIndex(event.currentTarget.selectedIndex)}>
          {methodologies.map(({ id }) => (
            <option key={nameOf(id)}>{nameOf(id)}</option>
          ))}
        </select>
      </div>
      <Queue key={`${index} ${isOfFailed}`} methodology={methodology} isOfFailed={isOfFailed} onSwitch={() => setIsOfFailed(!isOfFailed)} />
    </>
  );
}

export function VerifierPage() {
  const load = useLoad(async () => (await getMethodologies()).sort((a, b) => b.id.version - a.id.version));
  return (
    <Page title={t.title} lead={t.lead}>
      <Loaded from={load}>{(methodologies) => <Desk methodologies={methodologies} />}</Loaded>
    </Page>
  );
}
