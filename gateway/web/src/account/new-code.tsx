import { useState } from "preact/hooks";
import { save } from "../gateway/files";
import { site } from "../gateway/site";
import { newRecoveryCode, secretOfCode } from "../keys/recovery-code";
import { words } from "../language/words";
import { Card } from "../ui/card";
import { Copyable } from "../ui/copyable";
import { FieldError, type Entries } from "../ui/entries";
import { Field } from "../ui/fields";
import { Form } from "../ui/form";
import { TaskButton } from "../ui/task";

const t = words({
  saveTitle: ["Save your recovery code", "Guarde seu código de recuperação"],
  why: [
    "This code is the key to your account, on any device. Write it down, or keep it in a password manager, away from this device.",
    "Este código é a chave da sua conta, em qualquer aparelho. Anote-o ou guarde-o em um gerenciador de senhas, fora deste aparelho.",
  ],
  warning: [
    "Anyone who has it can spend your money. We never see it, cannot show it again, and will never ask you to send it.",
    "Quem tiver o código pode gastar seu dinheiro. Nós nunca o vemos, não podemos mostrá-lo de novo e nunca pediremos que você o envie.",
  ],
  download: ["Download", "Baixar"],
  fileHeading: (name: string) => [`Recovery code for ${name}. Keep it secret.`, `Código de recuperação para ${name}. Mantenha-o em segredo.`],
  saved: ["I have saved it", "Já guardei"],
  confirmTitle: ["Confirm your recovery code", "Confirme seu código de recuperação"],
  code: ["The code that you saved", "O código que você guardou"],
  otherCode: ["That is another code. Enter the one just shown.", "Esse é outro código. Digite o que acabou de ser exibido."],
  confirm: ["Confirm the code", "Confirmar o código"],
  showAgain: ["Show the code again", "Mostrar o código de novo"],
});

interface NewCodeProps {
  /** The last button's words, where confirming does more than sign in. */
  submit?: string;
  onConfirmed: (code: string) => Promise<void>;
}

/** Makes a code, and hands it on only once the user has typed it back. */
export function NewCode({ submit, onConfirmed }: NewCodeProps) {
  const [code] = useState(newRecoveryCode);
  const [isShown, setShown] = useState(true);

  function download(): void {
    save(new Blob([`${t.fileHeading(site.name)}\n${location.origin}\n\n${code}\n`], { type: "text/plain" }), "daucus-recovery-code.txt");
  }

  function confirm(entries: Entries): Promise<void> {
    if (secretOfCode(entries.text("code")).seed !== secretOfCode(code).seed) throw new FieldError("code", t.otherCode);
    return onConfirmed(code);
  }

  return isShown ? (
    <Card key="save" title={t.saveTitle} takesFocus>
      <p>{t.why}</p>
      <Copyable text={code}>
        <TaskButton run={download}>{t.download}</TaskButton>
      </Copyable>
      <p class="notice waiting">{t.warning}</p>
      <button type="button" class="button primary" onClick={() => setShown(false)}>
        {t.saved}
      </button>
    </Card>
  ) : (
    <Card key="confirm" title={t.confirmTitle} takesFocus>
      <Form submit={submit ?? t.confirm} onSubmit={confirm}>
        <Field name="code" kind="code" label={t.code} />
      </Form>
      <button type="button" class="link" onClick={() => setShown(true)}>
        {t.showAgain}
      </button>
    </Card>
  );
}
