import { addressOf, type Input, type Json } from "daucus-client";
import { ForeignActionError } from "../../chain/plan";
import { send } from "../../chain/send";
import { get, post } from "../../gateway/http";
import { countryName } from "../../language/countries";
import { moment } from "../../language/figures";
import { words } from "../../language/words";
import { Card, Disclosure, Facts } from "../../ui/card";
import type { Entries } from "../../ui/entries";
import { Field } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Loaded, useLoad } from "../../ui/loading";
import { announce } from "../../ui/news";
import { TaskButton } from "../../ui/task";
import { sizes } from "./business-size";

const t = words({
  none: ["No application is waiting.", "Nenhuma solicitação está aguardando."],
  country: ["Country", "País"],
  applied: ["Applied", "Enviada em"],
  address: ["Address", "Endereço"],
  participant: ["Gets the rewards of", "Recebe as recompensas de"],
  approve: ["Approve", "Aprovar"],
  approved: (name: string) => [`The account of ${name} is open.`, `A conta de ${name} foi aberta.`],
  decline: ["Decline", "Recusar"],
  reason: ["Reason", "Motivo"],
  reasonHint: ["The applicant sees it.", "O solicitante vê o motivo."],
  submitDecline: ["Decline the application", "Recusar a solicitação"],
  declined: (name: string) => [`The application of ${name} was declined.`, `A solicitação de ${name} foi recusada.`],
});

interface Application {
  address: string;
  key: string;
  name: string;
  country: string;
  applied_at: string;
  participant: { name: string; id: string; size: Json.BusinessSize } | null;
}

function approvalOf({ address, key, country, participant }: Application): Input.Action[] {
  // Otherwise the rewards would go to an account other than the one that is opened.
  if (addressOf([key]) !== address) throw new ForeignActionError("open_account");
  const actions: Input.Action[] = [{ type: "open_account", authority: { threshold: 1, keys: [key] }, country }];
  if (participant) actions.push({ type: "register_participant", participant: participant.id, size: participant.size, account: address });
  return actions;
}

function ApplicationCard({ application, onDecided }: { application: Application; onDecided: () => Promise<void> }) {
  const { address, name, country, applied_at, participant } = application;

  async function approve(): Promise<void> {
    await send(approvalOf(application));
    await onDecided();
    announce(t.approved(name));
  }

  async function decline(entries: Entries): Promise<void> {
    await post(`registrar/applications/${address}/decline`, { reason: entries.text("reason") });
    await onDecided();
    announce(t.declined(name));
  }

  return (
    <Card title={name}>
      <Facts
        of={[
          [t.country, countryName(country)],
          [t.applied, moment(applied_at)],
          [t.address, <code>{address}</code>],
          [t.participant, participant && `${participant.name} (${sizes[participant.size]})`],
        ]}
      />
      <TaskButton look="primary" run={approve}>
        {t.approve}
      </TaskButton>
      <Disclosure summary={t.decline}>
        <Form submit={t.submitDecline} look="danger" onSubmit={decline}>
          <Field name="reason" label={t.reason} hint={t.reasonHint} />
        </Form>
      </Disclosure>
    </Card>
  );
}

export function Applications() {
  const load = useLoad(() => get<{ applications: Application[] }>("registrar/applications"));
  return (
    <Loaded from={load}>
      {({ applications }) => (
        <>
          {applications.length === 0 && <p class="card">{t.none}</p>}
          {applications.map((application) => (
            <ApplicationCard key={application.address} application={application} onDecided={load.reload} />
          ))}
        </>
      )}
    </Loaded>
  );
}
