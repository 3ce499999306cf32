// The words that several of a pool's forms share.

import { words } from "../language/words";

/** By the last part of each form's fragment. */
export const tradeNames = words({
  buy: ["Buy", "Comprar"],
  sell: ["Sell", "Vender"],
  deposit: ["Deposit", "Depositar"],
  redeem: ["Redeem", "Resgatar"],
  liquidity: ["Liquidity", "Liquidez"],
});

export type Trade = keyof typeof tradeNames;

export const labels = words({
  pool: ["Pool", "Pool"],
  shares: ["Number of shares", "Quantidade de cotas"],
  youGive: ["You give", "Você entrega"],
  youGet: ["You get", "Você recebe"],
  youRetire: ["You retire", "Você aposenta"],
  short: ["Short", "Lastro incompleto"],
  priceWithFee: ["Price a share, with the 0.3% fee", "Preço por cota, com a taxa de 0,3%"],
  youHave: (what: string) => [`You have ${what}.`, `Você tem ${what}.`],
  both: (one: string, other: string) => [`${one} and ${other}`, `${one} e ${other}`],
  exchange: (given: string, got: string) => [`${given} for ${got}`, `${given} por ${got}`],
  ofPool: (shares: string, pool: string) => [`${shares} of ${pool}`, `${shares} de ${pool}`],
  oldest: (amount: string, symbol: string) => [`${amount} of the pool's oldest ${symbol}`, `${amount} dos ${symbol} mais antigos do pool`],
});

export const risks = words({
  ofShares: [
    "If a certificate in the pool is revoked, every holder of its shares loses alike, you included, and nobody is bound to make that good.",
    "Se um certificado do pool for revogado, todos os cotistas perdem por igual, inclusive você, e ninguém é obrigado a repor a perda.",
  ],
  ofCredits: [
    "You get the pool's oldest credits, and cannot choose. If one of them is revoked later, that loss is yours alone, unless the council covers it.",
    "Você recebe os créditos mais antigos do pool, sem poder escolher. Se algum for revogado depois, a perda é só sua, a menos que o conselho a cubra.",
  ],
});
