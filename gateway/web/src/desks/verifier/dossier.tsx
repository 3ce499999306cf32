// What a verifier has to go by: the batch as the chain has it, and the files that came with it.

import type { Json } from "daucus-client";
import { download } from "../../gateway/files";
import { kilograms, moment } from "../../language/figures";
import { wastes } from "../../language/terms";
import { wordFor, words } from "../../language/words";
import { placeName } from "../../store/origins";
import { Facts } from "../../ui/card";
import { TaskButton } from "../../ui/task";
import type { Evidence, WaitingBatch } from "./api";

const t = words({
  waste: ["Waste", "Resíduo"],
  weight: ["Weight", "Peso"],
  origin: ["Origin", "Origem"],
  transport: ["Transport manifest", "Manifesto de transporte"],
  recycling: ["Recycling manifest", "Certificado de destinação"],
  notGiven: ["Not given", "Não informado"],
  custody: ["Custody", "Custódia"],
  grossAndTare: (gross: string, tare: string) => [`gross ${gross}, tare ${tare}`, `bruto ${gross}, tara ${tare}`],
  deducted: (weight: string) => [`${weight} deducted`, `desconto de ${weight}`],
  declared: ["Declared, and not public", "Declarado, e não público"],
  evidence: ["Evidence", "Evidências"],
  noEvidence: ["None is attached.", "Nenhuma foi anexada."],
  download: (name: string) => [`Download ${name}`, `Baixar ${name}`],
  elsewhere: ["Not kept at this gateway:", "Não está guardada neste portal:"],
});

const steps: Record<Json.Step["type"], string> = words({
  pick_up: ["Pick-up", "Coleta"],
  weighing: ["Weighing", "Pesagem"],
  net_weighing: ["Net weighing", "Pesagem líquida"],
  container_weighing: ["Container weighing", "Pesagem de contêineres"],
  drop_off: ["Drop-off", "Entrega"],
  sorting: ["Sorting", "Triagem"],
  recycling: ["Recycling", "Reciclagem"],
});

function particularsOf(step: Json.Step): string | null {
  if ("gross_kg" in step) return t.grossAndTare(kilograms(step.gross_kg), kilograms(step.tare_kg)) + ("containers" in step ? ` (× ${step.containers})` : "");
  if ("net_kg" in step) return kilograms(step.net_kg);
  if ("deducted_kg" in step) return t.deducted(kilograms(step.deducted_kg));
  return "vehicle" in step ? step.vehicle : null;
}

function Exhibit({ cid, name, is_kept, is_image }: Evidence) {
  if (!is_kept) {
    return (
      <p class="hint">
        {t.elsewhere} <code>{cid}</code>
      </p>
    );
  }
  const path = `verifier/evidence/${cid}`;
  return (
    <div class="exhibit">
      {is_image && <img src={`/api/${path}`} alt={name ?? t.evidence} loading="lazy" />}
      <TaskButton run={() => download(path, name ?? cid)}>{t.download(name ?? cid)}</TaskButton>
    </div>
  );
}

export function Dossier({ record: { batch }, evidence, declared, failures }: WaitingBatch) {
  return (
    <>
      {failures.map((failure) => (
        <p key={failure} class="notice bad" lang="en">
          {failure}
        </p>
      ))}
      <Facts
        of={[
          ["MassID", <code>{batch.id}</code>],
          [t.waste, [wordFor(wastes, batch.subtype), batch.waste_code].filter(Boolean).join(" · ")],
          [t.weight, kilograms(batch.weight_kg)],
          [t.origin, placeName(batch.country, batch.subdivision)],
          [t.transport, batch.transport_manifest ?? t.notGiven],
          [t.recycling, batch.recycling_manifest ?? t.notGiven],
        ]}
      />
      <h3>{t.custody}</h3>
      <ol class="timeline">
        {batch.events.map(({ step, at }, index) => (
          <li key={index}>
            <strong>{steps[step.type]}</strong> {particularsOf(step)}
            <p class="hint">{moment(at)}</p>
          </li>
        ))}
      </ol>
      {declared.length > 0 && (
        <>
          <h3>{t.declared}</h3>
          <Facts of={declared.map(({ about, particulars }) => [about, particulars.join(" · ")])} />
        </>
      )}
      <h3>{t.evidence}</h3>
      {evidence.length === 0 && <p class="hint">{t.noEvidence}</p>}
      {evidence.map((exhibit) => (
        <Exhibit key={exhibit.cid} {...exhibit} />
      ))}
    </>
  );
}
