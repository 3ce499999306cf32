import { useEffect } from "preact/hooks";
import { post } from "../gateway/http";
import { words } from "../language/words";
import { Badge, Card } from "../ui/card";
import type { Entries } from "../ui/entries";
import { CountrySelect, Field } from "../ui/fields";
import { Form } from "../ui/form";
import { Passkeys } from "./passkeys";
import { refreshMe, signedIn, updateMe, type Me } from "./session";

const t = words({
  title: ["Apply for an account", "Solicite uma conta"],
  declined: (why: string) => [`Your application was declined: ${why}`, `Sua solicitação foi recusada: ${why}`],
  name: ["Name", "Nome"],
  nameHint: ["Yours or your company's. It is not published.", "O seu ou o da sua empresa. Ele não é publicado."],
  countryHint: ["Your account's country is public.", "O país da sua conta é público."],
  submit: ["Send application", "Enviar solicitação"],
  sent: ["Application sent", "Solicitação enviada"],
  waiting: ["Waiting", "Aguardando"],
  next: [
    "A registrar will review it. This page moves on by itself once your account is open, and you can also come back later.",
    "Um registrador vai analisá-la. Esta página avança sozinha quando sua conta for aberta, e você também pode voltar mais tarde.",
  ],
});

const POLL_MS = 4000;

export interface Invitation {
  token: string;
  name: string;
  country: string;
  is_payee: boolean;
}

export function Application({ invitation, onSent }: { invitation?: Invitation; onSent?: () => void }) {
  const { me } = signedIn();

  async function apply(entries: Entries): Promise<void> {
    updateMe(await post<Me>("application", { name: entries.text("name"), country: entries.choice("country"), invitation: invitation?.token }));
    onSent?.();
  }

  return (
    <Card title={t.title} takesFocus>
      {me.status === "declined" && <p class="notice bad">{t.declined(me.declined_because ?? "")}</p>}
      <Form submit={t.submit} onSubmit={apply}>
        <Field name="name" label={t.name} hint={t.nameHint} initial={invitation?.name ?? me.name} />
        <CountrySelect hint={t.countryHint} initial={invitation?.country ?? me.country} />
      </Form>
    </Card>
  );
}

export function Waiting() {
  useEffect(() => {
    const timer = setInterval(() => {
      if (!document.hidden) refreshMe().catch(() => undefined);
    }, POLL_MS);
    return () => clearInterval(timer);
  }, []);

  return (
    <>
      <Card title={t.sent} badge={<Badge tone="waiting">{t.waiting}</Badge>} takesFocus>
        <p>{t.next}</p>
      </Card>
      <Passkeys />
    </>
  );
}
