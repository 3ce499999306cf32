import { Key } from "daucus-client";
import { hasPasskeys } from "../keys/passkey";
import { KeyError, type Secret } from "../keys/secret";
import { day } from "../language/figures";
import { words } from "../language/words";
import { Card } from "../ui/card";
import type { Entries } from "../ui/entries";
import { Field } from "../ui/fields";
import { Form } from "../ui/form";
import { announce } from "../ui/news";
import { Table } from "../ui/table";
import { TaskButton } from "../ui/task";
import { addPasskey, removePasskey } from "./lockers";
import { SecretPrompt } from "./secret-prompt";
import { recentSecret, rememberSecret, signedIn } from "./session";

const t = words({
  title: ["Passkeys", "Chaves de acesso"],
  about: [
    "A passkey signs you in with a fingerprint, a face or a PIN, on every device that shares it.",
    "Com uma chave de acesso, você entra com a digital, o rosto ou um PIN, em todo aparelho que a compartilhe.",
  ],
  unsupported: [
    "This browser has no passkeys. You will sign in here with your recovery code.",
    "Este navegador não tem chaves de acesso. Aqui você vai entrar com seu código de recuperação.",
  ],
  prove: ["To add one, first show that this is you.", "Para adicionar uma, primeiro confirme que é você."],
  name: ["Passkey", "Chave de acesso"],
  addedOn: ["Added", "Adicionada em"],
  action: ["Action", "Ação"],
  remove: ["Remove", "Remover"],
  removed: ["Passkey removed.", "Chave de acesso removida."],
  label: ["A name for this passkey", "Um nome para esta chave de acesso"],
  defaultLabel: ["My passkey", "Minha chave de acesso"],
  add: ["Add a passkey", "Adicionar chave de acesso"],
  added: ["Passkey added.", "Chave de acesso adicionada."],
});

const LABEL_BYTES = 60;

function acceptOwn(secret: Secret): void {
  if (new Key(secret.seed).publicKey !== signedIn().signer.publicKey) throw new KeyError("other_account");
  rememberSecret(secret);
}

function AddPasskey() {
  const secret = recentSecret.value;
  if (!hasPasskeys()) return <p class="notice waiting">{t.unsupported}</p>;
  if (!secret) {
    return (
      <>
        <p>{t.prove}</p>
        <SecretPrompt onSecret={acceptOwn} />
      </>
    );
  }

  const add = async (entries: Entries) => {
    await addPasskey(secret, entries.optional("label", LABEL_BYTES) ?? t.defaultLabel);
    announce(t.added);
  };
  return (
    <Form submit={t.add} onSubmit={add}>
      <Field name="label" label={t.label} isOptional />
    </Form>
  );
}

export function Passkeys() {
  async function remove(number: number): Promise<void> {
    await removePasskey(number);
    announce(t.removed);
  }
  return (
    <Card title={t.title}>
      <p>{t.about}</p>
      <Table
        rows={signedIn().me.passkeys}
        keyOf={({ number }) => number}
        columns={[
          { label: t.name, cell: ({ label }) => label },
          { label: t.addedOn, cell: ({ added_at }) => day(added_at) },
          { label: t.action, cell: ({ number }) => <TaskButton run={() => remove(number)}>{t.remove}</TaskButton> },
        ]}
      />
      <AddPasskey />
    </Card>
  );
}
