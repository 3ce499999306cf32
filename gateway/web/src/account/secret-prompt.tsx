import { secretOfKeyFile } from "../keys/key-file";
import { hasPasskeys } from "../keys/passkey";
import { secretOfCode } from "../keys/recovery-code";
import type { Secret } from "../keys/secret";
import { words } from "../language/words";
import { Disclosure } from "../ui/card";
import type { Entries } from "../ui/entries";
import { Field } from "../ui/fields";
import { Form } from "../ui/form";
import { TaskButton } from "../ui/task";
import { secretOfPasskey } from "./lockers";

const t = words({
  passkey: ["Use a passkey", "Usar uma chave de acesso"],
  noPasskeys: ["This browser has no passkeys. Use your recovery code.", "Este navegador não tem chaves de acesso. Use seu código de recuperação."],
  withCode: ["Use a recovery code", "Usar um código de recuperação"],
  code: ["Recovery code", "Código de recuperação"],
  submitCode: ["Continue with the code", "Continuar com o código"],
  withFile: ["Use a key file", "Usar um arquivo de chave"],
  file: ["Key file", "Arquivo de chave"],
  fileHint: ["As the command line makes them. It is read here, and not uploaded.", "Como os da linha de comando. Ele é lido aqui, e não é enviado."],
  passphrase: ["Passphrase", "Senha do arquivo"],
  submitFile: ["Continue with the file", "Continuar com o arquivo"],
});

const readKeyFile = async (entries: Entries) => secretOfKeyFile(await entries.file("file").text(), entries.verbatim("passphrase"));

/** Each way of giving the account's secret. */
export function SecretPrompt({ onSecret }: { onSecret: (secret: Secret) => unknown }) {
  return (
    <>
      {hasPasskeys() ? (
        <div class="actions">
          <TaskButton look="primary" run={async () => onSecret(await secretOfPasskey())}>
            {t.passkey}
          </TaskButton>
        </div>
      ) : (
        <p class="notice waiting">{t.noPasskeys}</p>
      )}
      <Disclosure summary={t.withCode}>
        <Form submit={t.submitCode} look="secondary" onSubmit={(entries) => onSecret(secretOfCode(entries.text("code")))}>
          <Field name="code" kind="code" label={t.code} />
        </Form>
      </Disclosure>
      <Disclosure summary={t.withFile}>
        <Form submit={t.submitFile} look="secondary" onSubmit={async (entries) => onSecret(await readKeyFile(entries))}>
          <Field name="file" kind="file" label={t.file} hint={t.fileHint} />
          <Field name="passphrase" kind="password" label={t.passphrase} isOptional />
        </Form>
      </Disclosure>
    </>
  );
}
