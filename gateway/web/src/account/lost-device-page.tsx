import { secretOfCode } from "../keys/recovery-code";
import { words } from "../language/words";
import { moveTo } from "../navigation";
import { announce } from "../ui/news";
import { Page } from "../ui/page";
import { NewCode } from "./new-code";
import { rotateTo } from "./rotation";

const t = words({
  title: ["I lost a device", "Perdi um aparelho"],
  lead: [
    "Your account gets a new key, and keeps its address and all that it holds. The old recovery code, key files, passkeys and other devices stop working. Keep the old code too until this is done.",
    "Sua conta ganha uma nova chave e mantém o endereço e tudo o que possui. O código antigo, os arquivos de chave, as chaves de acesso e os outros aparelhos deixam de funcionar. Guarde também o código antigo até terminar.",
  ],
  submit: ["Replace my key", "Trocar minha chave"],
  done: ["Your key has been replaced. You can add a new passkey now.", "Sua chave foi trocada. Você já pode adicionar uma nova chave de acesso."],
});

async function replaceKey(code: string): Promise<void> {
  await rotateTo(secretOfCode(code));
  moveTo("#/account");
  announce(t.done);
}

export function LostDevicePage() {
  return (
    <Page title={t.title} lead={t.lead} isNarrow>
      <NewCode submit={t.submit} onConfirmed={replaceKey} />
    </Page>
  );
}
