import { hasStatus, post } from "../gateway/http";
import { secretOfCode } from "../keys/recovery-code";
import { words } from "../language/words";
import { moveTo } from "../navigation";
import { Card } from "../ui/card";
import { PlainError } from "../ui/failure";
import { Loaded, useLoad } from "../ui/loading";
import { Page } from "../ui/page";
import { Application, Waiting, type Invitation } from "./application";
import { NewCode } from "./new-code";
import { Passkeys } from "./passkeys";
import { session, signIn } from "./session";
import { homeOf } from "./sign-in";

const t = words({
  title: ["Create an account", "Criar uma conta"],
  open: ["Your account is open", "Sua conta está aberta"],
  continue: ["Continue", "Continuar"],
  invited: ["You are invited", "Você recebeu um convite"],
  forPayee: (name: string) => [`${name}, open an account to be paid for your loads.`, `${name}, abra uma conta para receber pelas suas cargas.`],
  forBuyer: (name: string) => [`${name}, open an account to buy and retire credits.`, `${name}, abra uma conta para comprar e aposentar créditos.`],
  spent: ["This invitation has been used, or has expired. Ask for a new one.", "Este convite já foi usado ou expirou. Peça um novo."],
  alreadyMember: [
    "You are signed in to an account that is already open. Ask the registrar to link it, or sign out to use this invitation for a new one.",
    "Você está em uma conta que já foi aberta. Peça ao registrador para vinculá-la, ou saia para usar este convite em uma nova.",
  ],
});

const FirstCode = () => <NewCode onConfirmed={(code) => signIn(secretOfCode(code))} />;

function Progress() {
  const me = session.value?.me;
  if (!me) return <FirstCode />;
  if (me.status === "new" || me.status === "declined") return <Application />;
  if (me.status === "applied") return <Waiting />;
  return (
    <>
      <Card title={t.open} takesFocus>
        <a class="button primary" href={homeOf(me)}>
          {t.continue}
        </a>
      </Card>
      <Passkeys />
    </>
  );
}

export function JoinPage() {
  return (
    <Page title={t.title} isNarrow>
      <Progress />
    </Page>
  );
}

async function openInvitation(token: string): Promise<Invitation> {
  const invitation = await post<Omit<Invitation, "token">>("invitations/open", { token }).catch((error: unknown) => {
    throw hasStatus(error, 404) ? new PlainError(t.spent) : error;
  });
  return { ...invitation, token };
}

function Acceptance({ invitation }: { invitation: Invitation }) {
  const me = session.value?.me;
  if (!me) return <FirstCode />;
  if (me.status === "member") return <p class="card">{t.alreadyMember}</p>;
  // The token is spent once the application is sent, so a reload must not come back here.
  return <Application invitation={invitation} onSent={() => moveTo("#/join")} />;
}

export function InvitationPage({ token }: { token: string }) {
  const load = useLoad(() => openInvitation(token));
  const lead = load.data && (load.data.is_payee ? t.forPayee : t.forBuyer)(load.data.name);
  return (
    <Page title={t.invited} lead={lead} isNarrow>
      <Loaded from={load}>{(invitation) => <Acceptance invitation={invitation} />}</Loaded>
    </Page>
  );
}
