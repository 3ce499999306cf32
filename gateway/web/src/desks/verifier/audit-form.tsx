import { eventsOf, type Input, type Receipt } from "daucus-client";
import { rehearse } from "../../chain/node";
import { site } from "../../gateway/site";
import { wordFor, words } from "../../language/words";
import { Disclosure, Facts } from "../../ui/card";
import { NOTE_BYTES, type Entries } from "../../ui/entries";
import { Choice, Field } from "../../ui/fields";
import { announce } from "../../ui/news";
import { OrderForm, type Order } from "../../ui/order";
import type { Methodology, WaitingBatch } from "./api";

const t = words({
  title: ["Your decision", "Sua decisão"],
  pass: ["Pass", "Aprovar"],
  fail: ["Fail", "Reprovar"],
  reason: (rule: string) => [`Reason: ${rule}`, `Motivo: ${rule}`],
  stands: (reason: string) => [`A rejection stands: “${reason}”. To overturn it, give a reason.`, `Há uma reprovação em vigor: “${reason}”. Para revertê-la, dê um motivo.`],
  override: ["It only looks like another load", "Só parece ser outra carga"],
  overrideReason: ["Why it is a load of its own", "Por que é uma carga distinta"],
  willPass: ["The batch will pass.", "O lote será aprovado."],
  willFail: (rules: string) => [`The batch will fail these rules: ${rules}.`, `O lote será reprovado nestas regras: ${rules}.`],
  becomesPublic: ["Your decisions and reasons, with your account's address.", "Suas decisões e seus motivos, com o endereço da sua conta."],
  sign: ["Sign the audit", "Assinar a auditoria"],
  passed: (batch: string) => [`${batch} passed.`, `${batch} foi aprovado.`],
  failed: (batch: string, rules: string) => [`${batch} failed: ${rules}.`, `${batch} foi reprovado: ${rules}.`],
});

const ruleNames = words({
  location: ["Location", "Localização"],
  vehicle: ["Vehicle", "Veículo"],
  driver: ["Driver", "Motorista"],
  manifests: ["Manifests", "Manifestos"],
  unique: ["Duplicates", "Duplicidade"],
  custody: ["Chain of custody", "Cadeia de custódia"],
  participants: ["Participants", "Participantes"],
  material: ["Material", "Material"],
  "waste-code": ["Waste code", "Código do resíduo"],
  "composting-time": ["Composting time", "Tempo de compostagem"],
});

const ruleHints: Partial<Record<string, string>> = words({
  location: ["The addresses match, and are at most 200 km apart.", "Os endereços conferem, e distam no máximo 200 km."],
  vehicle: ["Its type and plate are given, and it was nowhere else then.", "O tipo e a placa constam, e ele não estava em outro lugar na hora."],
  driver: ["The driver is named, or there is a reason why not.", "O motorista consta, ou há um motivo para não constar."],
  manifests: ["Both manifests are in order, or exempt.", "Os dois manifestos estão em ordem, ou há isenção."],
});

const nameOf = (rule: string) => wordFor(ruleNames, rule);

const failedRules = (receipt: Receipt) => eventsOf(receipt, "mass_id_audited").flatMap(({ failed_rules }) => failed_rules.map(nameOf)).join(", ");

interface AuditFormProps {
  batch: WaitingBatch;
  methodology: Methodology;
  /** The height at which the batch was read. */
  seen: number;
  onAudited: () => Promise<void>;
}

export function AuditForm({ batch: { record, ticket }, methodology, seen, onAudited }: AuditFormProps) {
  const rejectionOf = (rule: string) => record.rejections.find((rejection) => rejection.rule === rule);

  function readDecisions(entries: Entries): Input.Decision[] {
    const decisions = methodology.rules.map((rule): Input.Decision => {
      const pass = entries.choice(`verdict ${rule}`) === "pass";
      const needsReason = !pass || rejectionOf(rule);
      return { rule, pass, reason: needsReason ? entries.text(`reason ${rule}`, NOTE_BYTES) : entries.optional(`reason ${rule}`, NOTE_BYTES) };
    });
    const reason = entries.optional("override", NOTE_BYTES);
    return reason ? [...decisions, { rule: "unique", pass: true, reason }] : decisions;
  }

  async function prepare(entries: Entries): Promise<Order> {
    const decisions = readDecisions(entries);
    const audit = { mass_id: record.batch.id, methodology: methodology.id, decisions };
    // Naming the revision makes the chain refuse the audit if the batch has changed since it was shown.
    const action: Input.Action = site.protocol === 1 ? { type: "audit_mass_id", ...audit } : { type: "audit_revision", audit, revision: record.revision, seen };
    const rehearsal = await rehearse([action]);
    return {
      actions: [action],
      summary() {
        const failed = failedRules(rehearsal);
        return (
          <>
            <Facts of={decisions.map(({ rule, pass, reason }) => [nameOf(rule), (pass ? t.pass : t.fail) + (reason ? `: ${reason}` : "")])} />
            <p class={`notice ${failed ? "bad" : "good"}`}>{failed ? t.willFail(failed) : t.willPass}</p>
          </>
        );
      },
      becomesPublic: () => t.becomesPublic,
      confirm: () => t.sign,
      async onDone(receipt) {
        const failed = failedRules(receipt);
        await onAudited();
        announce(failed ? t.failed(ticket ?? audit.mass_id, failed) : t.passed(ticket ?? audit.mass_id));
      },
    };
  }

  return (
    <OrderForm title={t.title} prepare={prepare}>
      {methodology.rules.map((rule) => (
        <div key={rule} class="stack rule">
          <Choice name={`verdict ${rule}`} label={nameOf(rule)} hint={ruleHints[rule]} options={Object.entries({ pass: t.pass, fail: t.fail })} />
          {rejectionOf(rule) && <p class="notice waiting">{t.stands(rejectionOf(rule)?.reason ?? "")}</p>}
          <Disclosure summary={t.reason(nameOf(rule))}>
            <Field name={`reason ${rule}`} label={t.reason(nameOf(rule))} isOptional />
          </Disclosure>
        </div>
      ))}
      <Disclosure summary={t.override}>
        <Field name="override" label={t.overrideReason} isOptional />
      </Disclosure>
    </OrderForm>
  );
}
