// Made from schema/ by `npm run generate`. Do not edit.

import type * as Input from "./input.js";
import type * as Json from "./json.js";

/** What each table holds. */
export interface Records {
  charter: Json.Charter;
  clock: Json.Clock;
  counter: Json.Counter;
  nonce: Json.Nonce;
  reference: Json.UsedReference;
  validators: Json.ValidatorSet;
  parameters: Json.Parameters;
  protocol: Json.Protocol;
  pause: Json.Pause;
  proposal: Json.Proposal;
  voter: Json.Voter;
  account: Json.Account;
  participant: Json.Participant;
  accreditation: Json.Accreditation;
  methodology: Json.MethodologyRecord;
  mass_id: Json.MassIdRecord;
  load: Json.Load;
  certificate: Json.Certificate;
  symbol: Json.CreditSymbol;
  balance: Json.Balance;
  supply: Json.Supply;
  treasury: Json.Treasury;
  deposit: Json.Deposit;
  withdrawal: Json.Withdrawal;
  collection: Json.Collection;
  offer: Json.Offer;
  purchase: Json.Purchase;
  rewards: Json.Rewards;
  claim: Json.Claim;
  retirement: Json.Retirement;
  project: Json.Project;
  report: Json.Report;
  vesting: Json.Vesting;
  mandate: Json.Mandate;
  mandate_use: Json.MandateUse;
  bundle: Json.Bundle;
  reserves: Json.Reserves;
  bridged_certificate: Json.Bridged;
  spent: Json.Spent;
  outbound: Json.Outbound;
  blocklist: Json.Blocklist;
  stamp: Json.Stamp;
  ceiling: Json.Ceiling;
  analysis: Json.Analysis;
  tally: Json.Tally;
  payout: Json.Payout;
  withdrawn_report: Json.WithdrawnReport;
  current_reserves: Json.CurrentReserves;
  delivery: Json.Delivery;
  acceptance: Json.Acceptance;
  story: Json.Story;
  hold: Json.Hold;
  cover: Json.Cover;
  forfeit: Json.Forfeit;
  alias: Json.Alias;
  standing_order: Json.StandingOrder;
  fresh_link: Json.FreshLink;
  pool: Json.Pool;
  pool_stock: Json.PoolStock;
  market: Json.Market;
  liquidity: Json.Liquidity;
  loan: Json.Loan;
  paused_time: Json.PausedTime;
  link: Json.Link;
  far_validators: Json.FarValidators;
  far_header: Json.FarHeader;
  passport: Json.Passport;
  mirror: Json.Mirror;
  packet: Json.Packet;
  arrival: Json.Arrival;
  linked_receipt: Json.LinkedReceipt;
}

/** The parts of each table's key. */
export interface Keys {
  charter: [];
  clock: [];
  counter: [series: Input.Series];
  nonce: [account: Input.Address, lane: number];
  reference: [account: Input.Address, reference: string];
  validators: [];
  parameters: [];
  protocol: [];
  pause: [];
  proposal: [id: Input.ProposalId];
  voter: [account: Input.Address];
  account: [address: Input.Address];
  participant: [id: Input.ParticipantId];
  accreditation: [participant: Input.ParticipantId, role: Input.PartyRole];
  methodology: [id: Input.MethodologyId];
  mass_id: [id: Input.MassId];
  load: [key: Input.LoadKey];
  certificate: [id: Input.CertificateId];
  symbol: [symbol: Input.Symbol];
  balance: [holder: Input.Holder, asset: Input.Asset];
  supply: [symbol: Input.Symbol, vintage: number];
  treasury: [];
  deposit: [reference: string];
  withdrawal: [id: Input.WithdrawalId];
  collection: [name: string];
  offer: [id: Input.OfferId];
  purchase: [id: Input.PurchaseId];
  rewards: [purchase: Input.PurchaseId];
  claim: [purchase: Input.PurchaseId, index: number];
  retirement: [id: Input.RetirementId];
  project: [id: Input.ProjectId];
  report: [id: Input.ReportId];
  vesting: [id: Input.VestingId];
  mandate: [id: Input.MandateId];
  mandate_use: [mandate: Input.MandateId, reference: string];
  bundle: [id: Input.BundleId];
  reserves: [id: Input.ReservesId];
  bridged_certificate: [certificate: Input.CertificateId];
  spent: [numbering: Input.Numbering, last: number];
  outbound: [id: Input.OutboundId];
  blocklist: [];
  stamp: [matter: Input.Matter];
  ceiling: [participant: Input.ParticipantId, role: Input.PartyRole];
  analysis: [generator: Input.ParticipantId, waste_code: string];
  tally: [participant: Input.ParticipantId, measure: Input.Measure, month: number];
  payout: [reference: string];
  withdrawn_report: [report: Input.ReportId];
  current_reserves: [custodian: Input.Address, symbol: Input.Symbol];
  delivery: [outbound: Input.OutboundId];
  acceptance: [withdrawal: Input.WithdrawalId];
  story: [mass_id: Input.MassId];
  hold: [on: Input.Held];
  cover: [certificate: Input.CertificateId];
  forfeit: [purchase: Input.PurchaseId, index: number];
  alias: [alias: Input.ParticipantId];
  standing_order: [account: Input.Address];
  fresh_link: [participant: Input.ParticipantId];
  pool: [name: Input.Symbol];
  pool_stock: [pool: Input.Symbol, vintage: number, country: Input.Country, provenance: Input.Provenance];
  market: [pool: Input.Symbol];
  liquidity: [pool: Input.Symbol, account: Input.Address];
  loan: [id: Input.LoanId];
  paused_time: [];
  link: [name: Input.Symbol];
  far_validators: [link: Input.Symbol];
  far_header: [link: Input.Symbol, era: number, height: number];
  passport: [certificate: Input.CertificateId];
  mirror: [link: Input.Symbol, certificate: Input.CertificateId];
  packet: [chain: Input.Hash, sequence: number];
  arrival: [chain: Input.Hash, sequence: number];
  linked_receipt: [retirement: Input.RetirementId];
}

export const TABLES = {
  "charter": {"number":1,"record":"Charter","key":[]},
  "clock": {"number":2,"record":"Clock","key":[]},
  "counter": {"number":3,"record":"Counter","key":[["series","Series"]]},
  "nonce": {"number":4,"record":"Nonce","key":[["account","Address"],["lane","u8"]]},
  "reference": {"number":5,"record":"UsedReference","key":[["account","Address"],["reference","Text<128>"]]},
  "validators": {"number":6,"record":"ValidatorSet","key":[]},
  "parameters": {"number":7,"record":"Parameters","key":[]},
  "protocol": {"number":8,"record":"Protocol","key":[]},
  "pause": {"number":9,"record":"Pause","key":[]},
  "proposal": {"number":10,"record":"Proposal","key":[["id","ProposalId"]]},
  "voter": {"number":11,"record":"Voter","key":[["account","Address"]]},
  "account": {"number":12,"record":"Account","key":[["address","Address"]]},
  "participant": {"number":13,"record":"Participant","key":[["id","ParticipantId"]]},
  "accreditation": {"number":14,"record":"Accreditation","key":[["participant","ParticipantId"],["role","PartyRole"]]},
  "methodology": {"number":15,"record":"MethodologyRecord","key":[["methodology.id","MethodologyId"]]},
  "mass_id": {"number":16,"record":"MassIdRecord","key":[["batch.id","MassId"]]},
  "load": {"number":17,"record":"Load","key":[["key","LoadKey"]]},
  "certificate": {"number":18,"record":"Certificate","key":[["id","CertificateId"]]},
  "symbol": {"number":19,"record":"CreditSymbol","key":[["symbol","Symbol"]]},
  "balance": {"number":20,"record":"Balance","key":[["holder","Holder"],["asset","Asset"]]},
  "supply": {"number":21,"record":"Supply","key":[["symbol","Symbol"],["vintage","u16"]]},
  "treasury": {"number":22,"record":"Treasury","key":[]},
  "deposit": {"number":23,"record":"Deposit","key":[["reference","Text<128>"]]},
  "withdrawal": {"number":24,"record":"Withdrawal","key":[["id","WithdrawalId"]]},
  "collection": {"number":25,"record":"Collection","key":[["name","Text<200>"]]},
  "offer": {"number":26,"record":"Offer","key":[["id","OfferId"]]},
  "purchase": {"number":27,"record":"Purchase","key":[["id","PurchaseId"]]},
  "rewards": {"number":28,"record":"Rewards","key":[["purchase","PurchaseId"]]},
  "claim": {"number":29,"record":"Claim","key":[["purchase","PurchaseId"],["index","u32"]]},
  "retirement": {"number":30,"record":"Retirement","key":[["id","RetirementId"]]},
  "project": {"number":31,"record":"Project","key":[["id","ProjectId"]]},
  "report": {"number":32,"record":"Report","key":[["id","ReportId"]]},
  "vesting": {"number":33,"record":"Vesting","key":[["id","VestingId"]]},
  "mandate": {"number":34,"record":"Mandate","key":[["id","MandateId"]]},
  "mandate_use": {"number":35,"record":"MandateUse","key":[["mandate","MandateId"],["reference","Text<128>"]]},
  "bundle": {"number":36,"record":"Bundle","key":[["id","BundleId"]]},
  "reserves": {"number":37,"record":"Reserves","key":[["id","ReservesId"]]},
  "bridged_certificate": {"number":38,"record":"Bridged","key":[["certificate","CertificateId"]]},
  "spent": {"number":39,"record":"Spent","key":[["range.numbering","Numbering"],["range.last","u64"]]},
  "outbound": {"number":40,"record":"Outbound","key":[["id","OutboundId"]]},
  "blocklist": {"number":41,"record":"Blocklist","key":[]},
  "stamp": {"number":42,"record":"Stamp","key":[["matter","Matter"]]},
  "ceiling": {"number":43,"record":"Ceiling","key":[["participant","ParticipantId"],["role","PartyRole"]]},
  "analysis": {"number":44,"record":"Analysis","key":[["generator","ParticipantId"],["waste_code","Text<128>"]]},
  "tally": {"number":45,"record":"Tally","key":[["participant","ParticipantId"],["measure","Measure"],["month","u32"]]},
  "payout": {"number":46,"record":"Payout","key":[["reference","Text<128>"]]},
  "withdrawn_report": {"number":47,"record":"WithdrawnReport","key":[["report","ReportId"]]},
  "current_reserves": {"number":48,"record":"CurrentReserves","key":[["custodian","Address"],["symbol","Symbol"]]},
  "delivery": {"number":49,"record":"Delivery","key":[["outbound","OutboundId"]]},
  "acceptance": {"number":50,"record":"Acceptance","key":[["withdrawal","WithdrawalId"]]},
  "story": {"number":51,"record":"Story","key":[["mass_id","MassId"]]},
  "hold": {"number":52,"record":"Hold","key":[["on","Held"]]},
  "cover": {"number":53,"record":"Cover","key":[["certificate","CertificateId"]]},
  "forfeit": {"number":54,"record":"Forfeit","key":[["purchase","PurchaseId"],["index","u32"]]},
  "alias": {"number":55,"record":"Alias","key":[["alias","ParticipantId"]]},
  "standing_order": {"number":56,"record":"StandingOrder","key":[["account","Address"]]},
  "fresh_link": {"number":57,"record":"FreshLink","key":[["participant","ParticipantId"]]},
  "pool": {"number":58,"record":"Pool","key":[["terms.name","Symbol"]]},
  "pool_stock": {"number":59,"record":"PoolStock","key":[["pool","Symbol"],["vintage","u16"],["country","Country"],["provenance","Provenance"]]},
  "market": {"number":60,"record":"Market","key":[["pool","Symbol"]]},
  "liquidity": {"number":61,"record":"Liquidity","key":[["pool","Symbol"],["account","Address"]]},
  "loan": {"number":62,"record":"Loan","key":[["id","LoanId"]]},
  "paused_time": {"number":63,"record":"PausedTime","key":[]},
  "link": {"number":64,"record":"Link","key":[["terms.name","Symbol"]]},
  "far_validators": {"number":65,"record":"FarValidators","key":[["link","Symbol"]]},
  "far_header": {"number":66,"record":"FarHeader","key":[["link","Symbol"],["era","u32"],["height","u64"]]},
  "passport": {"number":67,"record":"Passport","key":[["certificate","CertificateId"]]},
  "mirror": {"number":68,"record":"Mirror","key":[["link","Symbol"],["passport.certificate","CertificateId"]]},
  "packet": {"number":69,"record":"Packet","key":[["chain","Hash"],["sequence","u64"]]},
  "arrival": {"number":70,"record":"Arrival","key":[["chain","Hash"],["sequence","u64"]]},
  "linked_receipt": {"number":71,"record":"LinkedReceipt","key":[["retirement","RetirementId"]]},
} as const;
