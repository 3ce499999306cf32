import { download } from "../gateway/files";
import { remove } from "../gateway/http";
import { countryName } from "../language/countries";
import { words } from "../language/words";
import { Card, Disclosure, Facts } from "../ui/card";
import { Copyable } from "../ui/copyable";
import { Page } from "../ui/page";
import { TaskButton } from "../ui/task";
import { Passkeys } from "./passkeys";
import { leave, signedIn, signOut, signOutEverywhere } from "./session";

const t = words({
  title: ["Account", "Conta"],
  profile: ["Profile", "Perfil"],
  name: ["Name", "Nome"],
  country: ["Country", "País"],
  address: ["Address", "Endereço"],
  frozen: ["This account is frozen. Ask the registrar.", "Esta conta está congelada. Fale com o registrador."],
  devices: ["Devices", "Aparelhos"],
  signOutHint: [
    "Signing out removes your key from this browser. To come back you need a passkey, your recovery code or your key file.",
    "Ao sair, sua chave é removida deste navegador. Para voltar, você precisa de uma chave de acesso, do código de recuperação ou do arquivo de chave.",
  ],
  signOut: ["Sign out", "Sair"],
  everywhere: ["Sign out everywhere", "Sair de todos os aparelhos"],
  lost: ["I lost a device", "Perdi um aparelho"],
  data: ["Your data", "Seus dados"],
  dataHint: [
    "This site keeps your name, your bank details and your passkeys. The public registry has none of them.",
    "Este site guarda seu nome, seus dados bancários e suas chaves de acesso. O registro público não tem nenhum deles.",
  ],
  export: ["Export my data", "Exportar meus dados"],
  erase: ["Erase my data", "Apagar meus dados"],
  eraseWarning: [
    "Your passkeys will stop working. Your money, credits and certificates stay in the registry, where only your recovery code or key file can reach them. Be sure that you have it.",
    "Suas chaves de acesso deixarão de funcionar. Seu dinheiro, seus créditos e seus certificados ficam no registro, e só o código de recuperação ou o arquivo de chave dá acesso a eles. Confirme que você o tem.",
  ],
  eraseDocuments: [
    "Your API clients, documents and files go too. Verifiers will no longer see that evidence, and what the registry has refused is lost.",
    "Seus clientes da API, documentos e arquivos também serão apagados. Os verificadores deixarão de ver essas evidências, e o que o registro recusou se perde.",
  ],
  eraseNow: ["Erase it for good", "Apagar definitivamente"],
});

async function erase(): Promise<void> {
  await remove("me");
  await leave();
}

export function AccountPage() {
  const { me } = signedIn();
  return (
    <Page title={t.title} isNarrow>
      <Card title={t.profile}>
        {me.frozen && <p class="notice bad">{t.frozen}</p>}
        <Facts
          of={[
            [t.name, me.name],
            [t.country, me.country && countryName(me.country)],
            [t.address, <Copyable text={me.address} />],
          ]}
        />
      </Card>
      {me.status !== "new" && <Passkeys />}
      <Card title={t.devices}>
        <p>{t.signOutHint}</p>
        <div class="actions">
          <TaskButton run={signOut}>{t.signOut}</TaskButton>
          <TaskButton run={signOutEverywhere}>{t.everywhere}</TaskButton>
          {me.status === "member" && (
            <a class="button danger" href="#/account/lost-device">
              {t.lost}
            </a>
          )}
        </div>
      </Card>
      <Card title={t.data}>
        <p>{t.dataHint}</p>
        <TaskButton run={() => download("me/export", "my-data.json")}>{t.export}</TaskButton>
        <Disclosure summary={t.erase}>
          <p class="notice waiting">{t.eraseWarning}</p>
          {me.desks.includes("integrator") && <p class="notice waiting">{t.eraseDocuments}</p>}
          <TaskButton look="danger" run={erase}>
            {t.eraseNow}
          </TaskButton>
        </Disclosure>
      </Card>
    </Page>
  );
}
