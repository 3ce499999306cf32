// Whatever went wrong, in the reader's words.

import { GaveUpError, HttpRefusalError, NoQuoteError, RpcError } from "daucus-client";
import { SignedOutError } from "../account/session";
import { RefusedError } from "../chain/node";
import { ForeignActionError } from "../chain/plan";
import { explainRefusal } from "../chain/refusals";
import { UnsettledError } from "../chain/send";
import { GatewayError, OfflineError } from "../gateway/http";
import { KeyError, type KeyFlaw } from "../keys/secret";
import { words } from "../language/words";

/** An error whose message is already fit to show. */
export class PlainError extends Error {}

const t = words({
  nothingDone: ["Nothing was done.", "Nada foi feito."],
  refused: (why: string) => [`The registry refused this: ${why}.`, `O registro recusou: ${why}.`],
  declined: (why: string) => [`That could not be done: ${why}.`, `Não foi possível: ${why}.`],
  unsettled: [
    "No answer came, so this may or may not have gone through. It is safe to try again: it cannot be done twice.",
    "Não houve resposta, então isto pode ou não ter sido concluído. É seguro tentar de novo: não será feito duas vezes.",
  ],
  foreignAction: [
    "The gateway asked you to sign something that is no part of this task. It was not signed. Tell the operator of this site.",
    "O portal pediu sua assinatura para algo que não faz parte desta tarefa. Nada foi assinado. Avise o operador deste site.",
  ],
  offline: ["The connection failed. Check it, and try again.", "A conexão falhou. Verifique-a e tente de novo."],
  unexpected: (why: string) => [`Something went wrong: ${why}`, `Algo deu errado: ${why}`],
});

const byStatus = words({
  401: ["Your session has ended. Sign in again.", "Sua sessão terminou. Entre de novo."],
  413: ["That is too large to send.", "Isso é grande demais para enviar."],
  429: ["Too many requests. Wait a moment, and try again.", "Muitas solicitações. Aguarde um instante e tente de novo."],
  503: ["The registry cannot be reached just now. Try again soon.", "O registro está inacessível no momento. Tente de novo em breve."],
});

const byCode = words({
  offer_unavailable: ["That offer has closed.", "Essa oferta foi encerrada."],
  not_enough_stock: ["The offer does not have that much.", "A oferta não tem essa quantidade."],
  several_signers: ["This account needs several signatures. Use the command line.", "Esta conta exige várias assinaturas. Use a linha de comando."],
  several_accounts: ["That key signs for several accounts. Use a key file that names one.", "Essa chave assina por várias contas. Use um arquivo de chave que indique uma."],
  replaced_key: ["That key has been replaced. Use your newest recovery code.", "Essa chave foi trocada. Use seu código de recuperação mais recente."],
  not_enough_money: ["Add funds first, to get a price from this offer.", "Adicione saldo primeiro, para ver o preço desta oferta."],
  lacks_role: ["Your account does not have the role for this.", "Sua conta não tem a função necessária para isso."],
  too_many_passkeys: ["Remove a passkey first.", "Remova primeiro uma chave de acesso."],
  too_many_applications: ["Too many applications are waiting. Try again later.", "Há solicitações demais aguardando. Tente mais tarde."],
  apply_first: ["Send your application first.", "Envie primeiro sua solicitação."],
  payout_open: ["A withdrawal of yours is still unpaid. Wait until it is paid or returned.", "Um saque seu ainda não foi pago. Aguarde até que seja pago ou devolvido."],
  documents_waiting: ["Some of your documents have yet to reach the registry.", "Alguns documentos seus ainda não chegaram ao registro."],
});

const byKeyFlaw: Record<KeyFlaw, string> = words({
  mistyped_code: ["That is not a recovery code. Check each of its 32 characters.", "Esse não é um código de recuperação. Confira cada um dos 32 caracteres."],
  not_a_key_file: ["That is not a Daucus key file.", "Esse não é um arquivo de chave do Daucus."],
  no_secret_in_file: ["That file holds no secret key.", "Esse arquivo não contém uma chave secreta."],
  needs_passphrase: ["That file is encrypted. Enter its passphrase.", "Esse arquivo é criptografado. Digite a senha dele."],
  wrong_passphrase: ["The passphrase is wrong, or the file is damaged.", "A senha está errada, ou o arquivo está danificado."],
  no_passkeys: ["This browser cannot use passkeys here. Use your recovery code.", "Este navegador não pode usar chaves de acesso aqui. Use seu código de recuperação."],
  no_prf: [
    "This device's passkeys cannot protect your account's key. Sign in here with your recovery code instead.",
    "As chaves de acesso deste aparelho não conseguem proteger a chave da sua conta. Entre aqui com seu código de recuperação.",
  ],
  passkey_not_used: ["No passkey was used. Try again, or use your recovery code.", "Nenhuma chave de acesso foi usada. Tente de novo ou use seu código de recuperação."],
  unknown_passkey: ["That passkey no longer opens an account. Use your recovery code.", "Essa chave de acesso não abre mais nenhuma conta. Use seu código de recuperação."],
  other_account: ["That is not this account's key.", "Essa não é a chave desta conta."],
});

const lookUp = (known: Partial<Record<string, string>>, name: string | number) => known[name];

export function explain(error: unknown): string {
  if (error instanceof PlainError) return error.message;
  if (error instanceof KeyError) return byKeyFlaw[error.flaw];
  if (error instanceof UnsettledError) return t.unsettled;
  if (error instanceof ForeignActionError) return t.foreignAction;
  if (error instanceof SignedOutError) return byStatus[401];
  if (error instanceof RefusedError) return `${(error.refusal && explainRefusal(error.refusal)) ?? t.refused(error.message)} ${t.nothingDone}`;
  if (error instanceof NoQuoteError) return explainRefusal(error.refusal) ?? t.declined(error.message);
  if (error instanceof RpcError) return t.refused(error.message);
  if (error instanceof GatewayError) return lookUp(byCode, error.code) ?? lookUp(byStatus, error.status) ?? t.declined(error.message);
  if (error instanceof HttpRefusalError) return lookUp(byStatus, error.status) ?? t.declined(error.message);
  // A failed `fetch` is a `TypeError`.
  if (error instanceof OfflineError || error instanceof GaveUpError || error instanceof TypeError) return t.offline;
  return t.unexpected(error instanceof Error ? error.message : String(error));
}

export function Failure({ error }: { error: unknown }) {
  if (error === undefined) return null;
  return (
    <p class="notice bad" role="alert">
      {explain(error)}
    </p>
  );
}
