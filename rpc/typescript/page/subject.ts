// What a proof is about: in one sentence, and in full.

import type { Benefit, Certificate, MassIdRecord, Pool, Purchase, Reserves, Retirement } from "../src/generated/json.js";
import type { Proven } from "../src/verify/proof.js";
import { card, code, element, facts, written, type Content } from "./dom.js";
import { capitalised, country, day, figure, moment, span, tonnes } from "./words.js";

export interface Summary {
  claim: Content;
  details: HTMLElement;
}

const MEANINGS: Record<Benefit, string> = {
  recycling: "A tonne of waste recycled",
  reduction: "A tonne of CO2e that was not emitted",
  removal: "A tonne of CO2e taken out of the air",
};

const credits = (amount: string, symbol: string) => element("strong", `${tonnes(amount)} of ${symbol}`);

function meaning({ symbols }: Proven, symbol: string): [string, Content] {
  const benefit = symbols.find((known) => known.symbol === symbol)?.benefit;
  return [`One ${symbol} is`, benefit && MEANINGS[benefit]];
}

function ofRetirement({ id, account, at, symbol, amount, dedication, purchase }: Retirement, proven: Proven): Summary {
  const { beneficiary, identifier, purpose, period, note } = dedication;
  return {
    claim: [credits(amount, symbol), " was retired for ", element("strong", written(beneficiary)), ` on ${day(at)}.`],
    details: card(
      `Retirement ${id}`,
      facts(
        ["Beneficiary", written(beneficiary)],
        ["Its identifier", identifier && written(identifier)],
        ["Retired", `${tonnes(amount)} of ${symbol}`],
        meaning(proven, symbol),
        ["By the account", proven.trace.linked_receipt?.is_home ? "One on the other network" : code(account)],
        ["When", moment(at)],
        ["Purpose", capitalised(purpose)],
        ["Country", dedication.country && country(dedication.country)],
        ["For the period", period && span(period)],
        ["Note", note && written(note)],
        ["Bought in", purchase !== null && `Purchase ${purchase}`],
      ),
      element("p.muted", "The account that retired the credits wrote the beneficiary’s name. The registry does not check it."),
    ),
  };
}

function ofPurchase({ id, buyer, at, symbol, amount, cost, retirement }: Purchase, proven: Proven): Summary {
  return {
    claim: [credits(amount, symbol), ` was bought for ${figure(cost)} USDC on ${day(at)}. This proves a purchase, not a retirement.`],
    details: card(
      `Purchase ${id}`,
      facts(["Buyer", code(buyer)], ["When", moment(at)], meaning(proven, symbol), ["Retired with it", retirement !== null && `Retirement ${retirement}`]),
    ),
  };
}

function ofCertificate(certificate: Certificate, proven: Proven): Summary {
  const { id, amount, symbol, issued_at } = certificate;
  return {
    claim: [credits(amount, symbol), ` was issued as certificate ${id} on ${day(issued_at)}. This does not prove who holds or retired it.`],
    details: card(
      `Certificate ${id}`,
      facts(
        meaning(proven, symbol),
        ["Verifier", code(certificate.verifier)],
        ["Retired", tonnes(certificate.retired)],
        ["Cancelled", tonnes(certificate.cancelled)],
        ["Withdrawn", tonnes(certificate.withdrawn)],
      ),
    ),
  };
}

function ofMassId({ batch, submitter, recording, audits }: MassIdRecord, { trace }: Proven): Summary {
  const load = element("strong", `${figure(batch.weight_kg)} kg of `, written(batch.subtype));
  const audited = audits.map(({ methodology, at, quantity }) =>
    element("p", written(`${methodology.name}@${methodology.version}`), `: ${quantity === null ? "failed" : "passed"} on ${day(at)}`),
  );
  return {
    claim: ["A batch of ", load, " was reported to the registry.", trace.certificates.length === 0 && " No credits had been issued for it."],
    details: card(
      "MassID",
      facts(
        ["Id", code(batch.id)],
        ["Reported by", code(submitter)],
        ["Audits", audits.length > 0 ? audited : "None"],
        ["Recorded", recording ? moment(recording.at) : "No"],
      ),
    ),
  };
}

function backingOf({ terms, shares, backing }: Pool): string {
  const held = `The pool’s ${figure(shares)} shares had ${tonnes(backing)} of ${terms.symbol} behind them`;
  return backing === shares ? `${held}.` : `${held}, so each redeemed less than a tonne.`;
}

function ofReserves({ id, custodian, symbol, root, at }: Reserves, proven: Proven): Summary {
  const { pool } = proven.trace;
  const held = pool ? element("strong", `${figure(root.sum)} shares of ${symbol}`) : credits(root.sum, symbol);
  const caveat = pool && ` Those are shares of a pool, and not credits. ${backingOf(pool)}`;
  return {
    claim: ["A custodian committed to holding ", held, ` for its clients on ${day(at)}.`, caveat, " This shows no one client’s balance."],
    details: card(
      `Commitment ${id}`,
      facts(["Custodian", code(custodian)], ["When", moment(at)], meaning(proven, pool?.terms.symbol ?? symbol), ["Root", code(root.hash)]),
    ),
  };
}

export function summarise(proven: Proven): Summary {
  const { retirement, purchase, reserves, certificates, mass_ids } = proven.trace;
  if (retirement) return ofRetirement(retirement, proven);
  if (purchase) return ofPurchase(purchase, proven);
  if (reserves) return ofReserves(reserves, proven);
  // A trace starts with its subject.
  return "mass_id" in proven.subject ? ofMassId(mass_ids[0]!, proven) : ofCertificate(certificates[0]!, proven);
}
