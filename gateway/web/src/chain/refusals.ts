// The chain's refusals in plain words. Those that no page can cause keep the node's own message.

import type { Json } from "daucus-client";
import { countryName } from "../language/countries";
import { decimal, moment, tonnes, usdc } from "../language/figures";
import { words } from "../language/words";
import { explainMarketRefusal } from "./market-refusals";

const fixed = words({
  not_owner: ["That belongs to another account.", "Isso pertence a outra conta."],
  missing_role: ["Your account does not have the role for this.", "Sua conta não tem a função necessária para isso."],
  frozen: ["An account in this operation is frozen. Ask the registrar.", "Uma conta desta operação está congelada. Fale com o registrador."],
  paused: ["The registry is paused. Try again later.", "O registro está pausado. Tente mais tarde."],
  reference_taken: [
    "Another order of yours went through since this one was shown, perhaps in another tab. Check your account before you start again.",
    "Outro pedido seu foi concluído depois que este foi exibido, talvez em outra aba. Confira sua conta antes de recomeçar.",
  ],
  too_much_work: ["That is too much for one operation. Try a smaller amount.", "É demais para uma só operação. Tente uma quantidade menor."],
  amount_out_of_range: ["That amount is too small or too large.", "Esse valor é pequeno ou grande demais."],
  changed_since: ["Something changed since you looked. Reload, and decide again.", "Algo mudou desde que você consultou. Recarregue e decida de novo."],
  revised: ["The batch changed since you looked. Reload, and decide again.", "O lote mudou desde que você consultou. Recarregue e decida de novo."],
  payment_counted: ["That bank payment has already settled a withdrawal.", "Esse pagamento bancário já liquidou um saque."],
  sent_to_self: ["An account cannot send to itself, or buy from itself.", "Uma conta não pode enviar para si mesma, nem comprar de si mesma."],
  certificate_revoked: ["Those credits have been revoked.", "Esses créditos foram revogados."],
  already_linked: ["That participant is already linked to an account.", "Esse participante já está vinculado a uma conta."],
  own_work: ["You cannot judge work that is yours, or that pays you.", "Você não pode julgar um trabalho seu, ou que o remunere."],
  already_passed: ["That batch has already passed.", "Esse lote já foi aprovado."],
  offer_reserved: ["That offer is reserved for another buyer.", "Essa oferta está reservada para outro comprador."],
  already_claimed: ["That reward was claimed in the meantime. Try again.", "Essa recompensa foi resgatada nesse meio-tempo. Tente de novo."],
  no_voting_weight: ["Your account holds no GOV.", "Sua conta não possui GOV."],
  not_approved: ["The proposal does not have enough support.", "A proposta não tem apoio suficiente."],
} satisfies Partial<Record<Json.Refusal["type"], [string, string]>>);

const t = words({
  insufficient: (available: string, needed: string) => [`This needs ${needed}, and only ${available} is available.`, `São necessários ${needed}, e há apenas ${available} disponível.`],
  costTooHigh: (cost: string, shown: string) => [`It would now cost ${cost}, and you agreed to ${shown}.`, `Agora custaria ${cost}, e você concordou com ${shown}.`],
  belowFloor: (floor: string) => [`The lowest price allowed is ${floor} a tonne.`, `O menor preço permitido é ${floor} por tonelada.`],
  countryBarred: (symbol: string, country: string) => [`${symbol} cannot go to an account in ${country}.`, `${symbol} não pode ir para uma conta deste país: ${country}.`],
  spansTooMany: (most: string) => [`One operation can take at most ${most} of these.`, `Uma operação pode levar no máximo ${most} destes créditos.`],
  tooEarly: (time: string) => [`That cannot be done before ${time}.`, `Isso não pode ser feito antes de ${time}.`],
  reasonNeeded: (rule: string) => [`Your decision on “${rule}” needs a reason.`, `Sua decisão sobre “${rule}” precisa de um motivo.`],
  notDecidable: (rule: string) => [`There is nothing for you to decide on “${rule}”.`, `Não há o que decidir sobre “${rule}”.`],
  noAccount: ["No account has that address.", "Nenhuma conta tem esse endereço."],
  notFound: ["The registry has no such record.", "O registro não tem esse item."],
  depositCounted: ["That bank payment has already been credited.", "Esse pagamento bancário já foi creditado."],
  exists: ["That has already been done.", "Isso já foi feito."],
  offerClosed: ["That offer has closed.", "Essa oferta foi encerrada."],
  closed: ["That is no longer open.", "Isso não está mais em aberto."],
  onHold: ["Those credits are on hold, pending an inquiry.", "Esses créditos estão suspensos, aguardando uma apuração."],
  noChange: ["That would change nothing.", "Isso não mudaria nada."],
  alreadyPast: ["That date has passed.", "Essa data já passou."],
  areShares: ["Those are a pool's shares, and not credits. Redeem them for credits first.", "Essas são cotas de um pool, e não créditos. Resgate-as por créditos primeiro."],
  loanTerms: ["A loan must run for some time, and fall due within ten years.", "Um empréstimo deve ter algum prazo e vencer em até dez anos."],
  repaysTooLittle: ["A loan must repay at least what is borrowed.", "Um empréstimo deve devolver ao menos o valor tomado."],
  notLater: ["A loan's due time can only be made later.", "O vencimento de um empréstimo só pode ser adiado."],
  linkTerms: [
    "A link must lead to another network, and its name must be short and have no dot.",
    "Uma conexão deve levar a outra rede, e seu nome deve ser curto e não ter ponto.",
  ],
  linkPeriod: ["A link's trusting period must be from a second to 365 days.", "O período de confiança de uma conexão deve ser de um segundo a 365 dias."],
  mirrorSymbol: ["That symbol is kept for credits from a linked network.", "Esse símbolo é reservado para créditos de uma rede conectada."],
  notThawable: ["That link is not frozen, or has been thawed since this was proposed.", "Essa conexão não está congelada, ou foi descongelada depois desta proposta."],
  ownLoan: ["You cannot be your own lender.", "Você não pode emprestar a si mesmo."],
});

export function explainRefusal(refusal: Json.Refusal): string | undefined {
  switch (refusal.type) {
    case "insufficient": {
      const figure = (amount: string) => (refusal.symbol === "USDC" ? usdc(amount) : `${decimal(amount)} ${refusal.symbol}`);
      return t.insufficient(figure(refusal.available), figure(refusal.needed));
    }
    case "cost_too_high":
      return t.costTooHigh(usdc(refusal.cost), usdc(refusal.max_cost));
    case "below_floor":
      return t.belowFloor(usdc(refusal.floor));
    case "country_barred":
      return t.countryBarred(refusal.symbol, countryName(refusal.country));
    case "spans_too_many":
      return t.spansTooMany(tonnes(refusal.would_fit));
    case "too_early":
      return t.tooEarly(moment(refusal.not_before));
    case "reason_needed":
      return t.reasonNeeded(refusal.rule);
    case "not_decidable":
      return t.notDecidable(refusal.rule);
    case "not_found":
      return refusal.table === "account" ? t.noAccount : t.notFound;
    case "already_exists":
      return refusal.table === "deposit" ? t.depositCounted : t.exists;
    case "closed":
      return refusal.table === "offer" ? t.offerClosed : t.closed;
    case "invalid": {
      const flaws: Partial<Record<Json.Flaw, string>> = {
        on_hold: t.onHold,
        no_change: t.noChange,
        already_past: t.alreadyPast,
        are_shares: t.areShares,
        loan_terms: t.loanTerms,
        repays_too_little: t.repaysTooLittle,
        not_later: t.notLater,
        own_loan: t.ownLoan,
        link_terms: t.linkTerms,
        link_period: t.linkPeriod,
        mirror_symbol: t.mirrorSymbol,
        not_thawable: t.notThawable,
      };
      return flaws[refusal.flaw];
    }
    default:
      return (fixed as Partial<Record<string, string>>)[refusal.type] ?? explainMarketRefusal(refusal);
  }
}
