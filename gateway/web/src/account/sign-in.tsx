import { useEffect } from "preact/hooks";
import { words } from "../language/words";
import { moveTo } from "../navigation";
import { Card } from "../ui/card";
import { Page } from "../ui/page";
import { SecretPrompt } from "./secret-prompt";
import { session, signIn, type Me } from "./session";

const t = words({
  title: ["Sign in", "Entrar"],
  returning: ["I have an account", "Já tenho uma conta"],
  newHere: ["I am new here", "Sou novo por aqui"],
  howToJoin: [
    "It takes two minutes: save a recovery code, and give your name and country. A registrar then opens your account.",
    "Leva dois minutos: guarde um código de recuperação e informe seu nome e país. Depois, um registrador abre sua conta.",
  ],
  join: ["Create an account", "Criar uma conta"],
});

/** The page that this user most likely came for. */
export function homeOf({ status, desks: [desk], is_payee }: Me): string {
  if (status !== "member") return "#/join";
  return `#/${desk ?? (is_payee ? "payouts" : "store")}`;
}

export function SignIn({ onJoin }: { onJoin: () => void }) {
  return (
    <>
      <Card title={t.returning}>
        <SecretPrompt onSecret={signIn} />
      </Card>
      <Card title={t.newHere}>
        <p>{t.howToJoin}</p>
        <button type="button" class="button secondary" onClick={onJoin}>
          {t.join}
        </button>
      </Card>
    </>
  );
}

export function SignInPage() {
  const me = session.value?.me;
  useEffect(() => me && moveTo(homeOf(me)), [me]);
  return (
    <Page title={t.title} isNarrow>
      <SignIn onJoin={() => (location.hash = "#/join")} />
    </Page>
  );
}
