import { useState } from "preact/hooks";
import { get, post, remove } from "../../gateway/http";
import { day } from "../../language/figures";
import { words } from "../../language/words";
import { Card } from "../../ui/card";
import { Copyable } from "../../ui/copyable";
import type { Entries } from "../../ui/entries";
import { CountrySelect, Field } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Loaded, useLoad } from "../../ui/loading";
import { announce } from "../../ui/news";
import { Table } from "../../ui/table";
import { TaskButton } from "../../ui/task";
import { SizeChoice } from "./business-size";

const t = words({
  invite: ["Invite someone", "Convidar alguém"],
  name: ["Name", "Nome"],
  participant: ["Name or tax number on the tickets", "Nome ou CNPJ nos tíquetes"],
  participantHint: ["For a hauler, generator or other payee. Its rewards will go to the new account.", "Para um transportador, gerador ou outro recebedor. As recompensas irão para a nova conta."],
  create: ["Create the invitation", "Criar o convite"],
  linkFor: (name: string) => [`Invitation for ${name}`, `Convite para ${name}`],
  linkHint: ["Send this link to them alone. It works once, for 14 days, and is not shown again.", "Envie este link só para essa pessoa. Ele vale uma vez, por 14 dias, e não será exibido de novo."],
  open: ["Open invitations", "Convites em aberto"],
  none: ["There are none.", "Não há nenhum."],
  payee: ["Participant", "Participante"],
  expires: ["Expires", "Expira em"],
  action: ["Action", "Ação"],
  revoke: ["Revoke", "Revogar"],
  revoked: ["Invitation revoked.", "Convite revogado."],
});

interface Invitation {
  number: number;
  name: string;
  participant: string | null;
  expires_at: string;
}

function InvitationForm({ onCreated }: { onCreated: (link: { name: string; url: string }) => Promise<void> }) {
  const [isPayee, setPayee] = useState(false);

  async function create(entries: Entries): Promise<void> {
    const name = entries.text("name");
    const country = entries.choice("country");
    const participant = entries.optional("participant");
    const { url } = await post<{ url: string }>("registrar/invitations", { name, country, participant, size: participant && entries.choice("size") });
    await onCreated({ name, url });
  }

  return (
    <Card title={t.invite}>
      <Form submit={t.create} onSubmit={create} onInput={(entries) => setPayee(entries.verbatim("participant").trim() !== "")}>
        <Field name="name" label={t.name} />
        <CountrySelect />
        <Field name="participant" label={t.participant} hint={t.participantHint} isOptional />
        {isPayee && <SizeChoice />}
      </Form>
    </Card>
  );
}

export function Invitations() {
  const load = useLoad(() => get<{ invitations: Invitation[] }>("registrar/invitations"));
  const [link, setLink] = useState<{ name: string; url: string } | null>(null);

  async function revoke(number: number): Promise<void> {
    await remove(`registrar/invitations/${number}`);
    await load.reload();
    announce(t.revoked);
  }

  return (
    <>
      {link && (
        <Card key={link.url} title={t.linkFor(link.name)} takesFocus>
          <p>{t.linkHint}</p>
          <Copyable text={link.url} />
        </Card>
      )}
      <InvitationForm key={`after ${link?.url}`} onCreated={(created) => load.reload().then(() => setLink(created))} />
      <Loaded from={load}>
        {({ invitations }) => (
          <Card title={t.open}>
            <Table
              rows={invitations}
              keyOf={({ number }) => number}
              empty={t.none}
              columns={[
                { label: t.name, cell: ({ name }) => name },
                { label: t.payee, cell: ({ participant }) => participant },
                { label: t.expires, cell: ({ expires_at }) => day(expires_at) },
                { label: t.action, cell: ({ number }) => <TaskButton run={() => revoke(number)}>{t.revoke}</TaskButton> },
              ]}
            />
          </Card>
        )}
      </Loaded>
    </>
  );
}
