// The refusals of pools, markets and loans, each with what would work instead.

import type { Json } from "daucus-client";
import { count, decimal, moment, shares, tonnes, usdc } from "../language/figures";
import { loanStatuses } from "../language/terms";
import { words } from "../language/words";

const t = words({
  short: (pool: string, missing: string) => [
    `${pool} is ${missing} short of its shares. Until it is topped up or covered, you can redeem shares and remove liquidity, but not deposit, swap or add liquidity.`,
    `O pool ${pool} tem ${missing} a menos do que suas cotas. Até que seja recomposto, você pode resgatar cotas e retirar liquidez, mas não depositar, negociar nem adicionar liquidez.`,
  ],
  notPoolable: (pool: string, certificate: number) => [
    `${pool} does not take the vintage or the methodology of certificate ${certificate}. Use credits that meet its terms.`,
    `O pool ${pool} não aceita a safra ou a metodologia do certificado ${certificate}. Use créditos que atendam às condições dele.`,
  ],
  tooFewPoolable: (pool: string, available: string, needed: string) => [
    `Only ${available} of your credits can go into ${pool}, and not ${needed}. It takes none that are revoked, on hold, or outside its terms.`,
    `Dos seus créditos, só ${available} podem entrar no pool ${pool}, e não ${needed}. Ele não aceita os revogados, os suspensos nem os fora das suas condições.`,
  ],
  full: (pool: string, room: string) => [`${pool} has room for only ${room} more.`, `O pool ${pool} só tem espaço para mais ${room}.`],
  tooSmall: (pool: string, least: string) => [`${pool} takes deposits of ${least} or more.`, `O pool ${pool} aceita depósitos a partir de ${least}.`],
  redeemsTooMany: (limit: string, most: string) => [
    `One operation can draw on ${limit} certificates. Redeem at most ${most} at a time.`,
    `Uma operação pode abranger ${limit} certificados. Resgate no máximo ${most} por vez.`,
  ],
  nothingUnder: (least: string) => [`That would give nothing. The least that gives something is ${least}.`, `Isso não renderia nada. O mínimo que rende algo é ${least}.`],
  nothingAtAll: [
    "No amount would give anything just now. Wait until the pool or its market is refilled.",
    "Nenhuma quantidade renderia algo no momento. Aguarde até que o pool ou seu mercado seja reabastecido.",
  ],
  noMarket: (pool: string) => [
    `Nobody has liquidity in a market of ${pool}. Adding some opens it.`,
    `Ninguém tem liquidez em um mercado de ${pool}. Basta adicionar alguma para abri-lo.`,
  ],
  tooMuch: (pool: string, most: string) => [`The market of ${pool} can trade at most ${most}.`, `O mercado de ${pool} pode negociar no máximo ${most}.`],
  proceedsTooLow: (proceeds: string, shown: string) => [`It would now bring ${proceeds}, and you agreed to ${shown}.`, `Agora renderia ${proceeds}, e você concordou com ${shown}.`],
  moved: (held: string, money: string) => [`The market has moved, and that now comes to ${held} and ${money}.`, `O mercado mudou, e isso agora corresponde a ${held} e ${money}.`],
  redeemsTooLittle: (amount: string, shown: string) => [
    `Those shares would now give ${amount}, and you agreed to ${shown}.`,
    `Essas cotas agora dariam ${amount}, e você concordou com ${shown}.`,
  ],
  tooLittleLiquidity: (pool: string, available: string) => [
    `You have only ${available} of liquidity in the market of ${pool}. Reload, and remove no more than that.`,
    `Você tem apenas ${available} de liquidez no mercado de ${pool}. Recarregue e retire no máximo isso.`,
  ],
  wrongStatus: (loan: number, status: string, needed: string) => [
    `Loan ${loan} is now “${status}”, and this needs one that is “${needed}”. Reload to see what you can do.`,
    `A situação do empréstimo ${loan} agora é “${status}”, e isto exige “${needed}”. Recarregue para ver o que você pode fazer.`,
  ],
  overdue: (loan: number, due: string) => [
    `Loan ${loan} fell due at ${due}. It can be repaid only if its lender gives more time.`,
    `O empréstimo ${loan} venceu em ${due}. Ele só pode ser quitado se o credor prorrogar o prazo.`,
  ],
  notDue: (loan: number, due: string) => [
    `Loan ${loan} does not fall due until ${due}. Its credits can be seized from then on, and a new due time must be later.`,
    `O empréstimo ${loan} só vence em ${due}. A garantia pode ser executada a partir daí, e um novo vencimento deve ser posterior.`,
  ],
});

export function explainMarketRefusal(refusal: Json.Refusal): string | undefined {
  switch (refusal.type) {
    case "pool_short":
      return t.short(refusal.pool, tonnes(refusal.missing));
    case "not_poolable":
      return t.notPoolable(refusal.pool, refusal.certificate);
    case "too_few_poolable":
      return t.tooFewPoolable(refusal.pool, tonnes(refusal.available), tonnes(refusal.needed));
    case "pool_full":
      return t.full(refusal.pool, tonnes(refusal.room));
    case "deposit_too_small":
      return t.tooSmall(refusal.pool, tonnes(refusal.least));
    case "redeems_too_many":
      return t.redeemsTooMany(count(refusal.limit), shares(refusal.most));
    case "comes_to_nothing":
      return refusal.least === null ? t.nothingAtAll : t.nothingUnder(decimal(refusal.least));
    case "no_market":
      return t.noMarket(refusal.pool);
    case "too_much_for_market":
      return t.tooMuch(refusal.pool, shares(refusal.most));
    case "proceeds_too_low":
      return t.proceedsTooLow(usdc(refusal.proceeds), usdc(refusal.min_proceeds));
    case "market_moved":
      return t.moved(shares(refusal.shares), usdc(refusal.usdc));
    case "redeems_too_little":
      return t.redeemsTooLittle(tonnes(refusal.amount), tonnes(refusal.min_amount));
    case "too_little_liquidity":
      return t.tooLittleLiquidity(refusal.pool, decimal(refusal.available));
    case "wrong_loan_status":
      return t.wrongStatus(refusal.loan, loanStatuses[refusal.status], loanStatuses[refusal.needed]);
    case "loan_overdue":
      return t.overdue(refusal.loan, moment(refusal.due_at));
    case "loan_not_due":
      return t.notDue(refusal.loan, moment(refusal.due_at));
    default:
      return undefined;
  }
}
