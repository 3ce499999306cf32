import type { Json } from "daucus-client";
import { useState } from "preact/hooks";
import { rehearse } from "../../chain/node";
import { get, post } from "../../gateway/http";
import { words } from "../../language/words";
import { Facts } from "../../ui/card";
import type { Entries } from "../../ui/entries";
import { Field, Select } from "../../ui/fields";
import { Loaded, useLoad } from "../../ui/loading";
import { announce } from "../../ui/news";
import { OrderForm, type Order } from "../../ui/order";
import { SizeChoice, sizes } from "./business-size";

const t = words({
  title: ["Link a participant to an account", "Vincular um participante a uma conta"],
  about: [
    "A participant is a business that tickets name. Its rewards wait until it is linked.",
    "Um participante é uma empresa citada nos tíquetes. Suas recompensas aguardam até que seja vinculado.",
  ],
  participant: ["Name or tax number on the tickets", "Nome ou CNPJ nos tíquetes"],
  member: ["Account", "Conta"],
  address: ["Or another account's address", "Ou o endereço de outra conta"],
  size: ["Size", "Porte"],
  linkedNow: ["Linked now to", "Vinculado hoje a"],
  noLoads: ["No load names this participant yet. Check the spelling.", "Nenhuma carga cita este participante ainda. Confira a grafia."],
  becomesPublic: ["The account's address, the size and a hash of the name. The name itself does not.", "O endereço da conta, o porte e um hash do nome. O nome em si, não."],
  link: ["Link them", "Vincular"],
  linked: (name: string) => [`${name} is linked.`, `${name} foi vinculado.`],
});

interface Member {
  address: string;
  name: string;
}

interface Found {
  id: string;
  registered: Json.Participant | null;
  has_loads: boolean;
}

function LinkForm({ members, onLinked }: { members: Member[]; onLinked: () => void }) {
  async function prepare(entries: Entries): Promise<Order> {
    const name = entries.text("participant");
    const size = entries.choice<Json.BusinessSize>("size");
    const account = entries.optional("address") ? entries.address("address") : entries.choice("member");
    const { id, registered, has_loads } = await post<Found>("registrar/participant", { name });
    const actions: Order["actions"] = [{ type: "register_participant", participant: id, size, account }];
    await rehearse(actions);
    return {
      actions,
      summary: () => (
        <>
          <Facts
            of={[
              [t.participant, name],
              [t.size, sizes[size]],
              [t.member, `${members.find(({ address }) => address === account)?.name ?? ""} ${account}`],
              [t.linkedNow, registered?.account],
            ]}
          />
          {!has_loads && <p class="notice bad">{t.noLoads}</p>}
        </>
      ),
      becomesPublic: () => t.becomesPublic,
      confirm: () => t.link,
      onDone() {
        announce(t.linked(name));
        onLinked();
      },
    };
  }

  // Two members may give the same name.
  const options = members.map(({ address, name }) => [address, `${name} (…${address.slice(-6)})`] as const);
  return (
    <OrderForm title={t.title} about={<p>{t.about}</p>} prepare={prepare}>
      <Field name="participant" label={t.participant} />
      <SizeChoice />
      <Select name="member" label={t.member} options={[["", ""], ...options]} />
      <Field name="address" kind="code" label={t.address} isOptional />
    </OrderForm>
  );
}

export function Participants() {
  const load = useLoad(() => get<{ members: Member[] }>("registrar/members"));
  const [linksMade, setLinksMade] = useState(0);
  return <Loaded from={load}>{({ members }) => <LinkForm key={linksMade} members={members} onLinked={() => setLinksMade(linksMade + 1)} />}</Loaded>;
}
