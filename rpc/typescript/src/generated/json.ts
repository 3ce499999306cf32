// Made from schema/ by `npm run generate`. Do not edit.

/** A treasurer's word that it is paying a withdrawal out. */
export type Acceptance = {
  /** The withdrawal that it took on. */
  withdrawal: WithdrawalId;
  /** Only it may settle or return the withdrawal, while it has the role. */
  treasurer: Address;
};

/** A sender of transactions, and a holder of credits, USDC and GOV. */
export type Account = {
  /** Derived from its first keys and threshold. It stays when they change. */
  address: Address;
  /** Set by a registrar. It decides the symbols that it may receive. */
  country: Country;
  /** The keys that sign for it now. */
  authority: Authority;
  /** What governance has trusted it to do. */
  roles: Role[];
  /** A frozen account can neither act nor receive, except in governance and to take back its own permissions. */
  frozen: boolean;
};

export type Accredit = { participant: ParticipantId; role: PartyRole; period: Period; terms: RecyclerTerms | null; };

/** An endorser's word that a facility is fit for a role. Only the latest is kept. */
export type Accreditation = {
  /** The facility that holds it. */
  participant: ParticipantId;
  /** Processor or recycler. */
  role: PartyRole;
  /** When it is in force. What counts is the time of an audit, not of the batch. */
  period: Period;
  /** Set for a recycler, and only for one. */
  terms: RecyclerTerms | null;
  /** The account that gave it. It counts only while that account is an endorser. */
  endorser: Address;
  /** Whether its endorser has taken it back, whatever its period says. */
  withdrawn: boolean;
};

/** What a packet did on arriving. */
export type Acknowledgement =
  /** Its receiver has the credits. */
  | { type: "delivered"; }
  /** Its credits were retired, on the receipt `retirement`, and have these serials. */
  | { type: "retired"; retirement: RetirementId; lines: RetiredLine[]; }
  /** Nothing. */
  | { type: "bounced"; why: Bounce; };

/** One step of a transaction. */
export type Action =
  /** Sent by a registrar, to open an account with no roles. */
  | {
    type: "open_account";
    /** Its first keys and threshold, from which its address is derived. */
    authority: Authority;
    /** Where its holder is, which decides the symbols that it may receive. */
    country: Country;
  }
  /** Replaces the sender's own keys. Its address stays. */
  | {
    type: "rotate_keys";
    /** The keys and threshold that sign for the account from now on. */
    authority: Authority;
  }
  /** Sent by a registrar, to stop an account from acting or receiving. It can still take part in governance. */
  | {
    type: "freeze_account";
    /** It must not be frozen already. */
    account: Address;
    /** Why it is frozen. Everyone can read it. */
    reason: string;
  }
  /** Sent by a registrar, to let a frozen account act and receive again. It lifts whichever freeze it finds, even one made after it was signed; [`LiftFreeze`] does not. */
  | {
    type: "unfreeze_account";
    /** It must be frozen now. */
    account: Address;
  }
  /** Notes a participant's size, and links it to a payout account if it has none. */
  | {
    type: "register_participant";
    /** The id that batches list it under. It may be registered already. */
    participant: ParticipantId;
    /** Replaces any size noted before, for certificates issued from now on. */
    size: BusinessSize;
    /** Where its rewards are paid. Absent to leave that as it is; it replaces another account only while nothing has been paid to that one. */
    account: Address | null;
  }
  /** Sent by a participant's payout account, to have its rewards paid to another. */
  | {
    type: "move_link";
    /** One that is linked to the sender. */
    participant: ParticipantId;
    /** The account that gets its rewards from now on, unclaimed ones included. */
    account: Address;
  }
  /** Accredits a facility, or renews its accreditation. */
  | {
    type: "accredit";
    /** The facility, by the id that batches list it under. */
    participant: ParticipantId;
    /** Processor or recycler. No other role can be accredited. */
    role: PartyRole;
    /** When it is in force. It replaces any earlier period and, if that is in force, must have begun. */
    period: Period;
    /** For a recycler, and only for one. */
    terms: RecyclerTerms | null;
  }
  /** Ends an accreditation at once. Its endorser sends it or, if that one has lost the role, any other. Audits already passed stand. */
  | {
    type: "withdraw_accreditation";
    /** The facility that loses it. */
    participant: ParticipantId;
    /** The role that it was accredited in. An accreditation in another role stays. */
    role: PartyRole;
  }
  /** Credits an account with USDC that the treasurer has received. */
  | {
    type: "deposit_usdc";
    /** Who gets the USDC. It must not be frozen. */
    account: Address;
    /** The USDC that the treasurer received. */
    amount: Amount;
    /** Names the payment. Each is credited once, whichever treasurer sends it, and in whichever case. */
    reference: string;
  }
  /** Puts the sender's USDC in escrow until the treasurer pays it out or returns it. */
  | {
    type: "request_withdrawal";
    /** In USDC, from the sender's balance. */
    amount: Amount;
    /** Where the treasurer should pay. Everyone can read it. */
    destination: string;
  }
  /** Sent by a treasurer that has paid a withdrawal out. The USDC in its escrow leaves the chain. */
  | {
    type: "settle_withdrawal";
    /** It must be accepted, or else pending and of an account that is not frozen. */
    withdrawal: WithdrawalId;
    /** Names the payment that the treasurer made. Each settles one withdrawal. */
    reference: string;
  }
  /** Sent by a treasurer, to give a withdrawal's USDC back to its account instead of paying it out. */
  | {
    type: "return_withdrawal";
    /** It must be neither settled nor returned. */
    withdrawal: WithdrawalId;
    /** Why it is not paid. Everyone can read it. */
    reason: string;
  }
  /** Sent by an integrator, to make a MassID of a batch. The batch need not have been recycled yet. */
  | {
    type: "submit_mass_id";
    /** All that is known of it so far, with at least one custody event. */
    batch: Batch;
  }
  /** Adds to a batch, and changes nothing that it already says. */
  | {
    type: "extend_mass_id";
    /** One that the sender submitted, and that has neither passed an audit nor been revoked. */
    mass_id: MassId;
    /** Participants to add. None may be listed in that role already. */
    participants: Party[];
    /** Events to add, in time order, and no earlier than the batch's last. It must not have them, or be recycled, yet. */
    events: CustodyEvent[];
    /** The number of its transport document. It is refused if the batch has one. */
    transport_manifest: string | null;
    /** The number of its recycling document. It is refused if the batch has one. */
    recycling_manifest: string | null;
    /** The CIDs of further files that support it. */
    evidence: EvidenceCid[];
  }
  /** Replaces what a batch says. The blocks keep what it said before. */
  | {
    type: "amend_mass_id";
    /** The whole corrected batch, under the id of one that the sender submitted and that has passed no audit. */
    batch: Batch;
    /** What was wrong. Everyone can read it. */
    reason: string;
  }
  /** Sent by a verifier, to judge a MassID by a methodology's rules. A failed audit is kept, not refused. It judges the batch as it is on arrival, even if that has changed since; [`AuditRevision`] does not. */
  | {
    type: "audit_mass_id";
    /** It must not be revoked, or have been submitted by the sender. */
    mass_id: MassId;
    /** The version to judge it by. It must not be retired. A pass can be made again if that would change it, and no certificate that counts rests on it. */
    methodology: MethodologyId;
    /** Affirms each attested rule that has no decision here and no rejection standing. */
    attest: boolean;
    /** The verifier's word on attested rules, and any override of `unique`. One for each rule at most. */
    decisions: Decision[];
  }
  /** Gives a MassID that has passed an audit its number and its document. */
  | {
    type: "record_mass_id";
    /** It must have passed an audit, and be neither recorded nor revoked. */
    mass_id: MassId;
  }
  /** Certifies a recorded MassID's passed audit. The chain works out the amount and the shares; the vault gets the credits. */
  | {
    type: "issue_certificate";
    /** It must be recorded, and not revoked. */
    mass_id: MassId;
    /** The version whose audit it passed. It must not be retired. */
    methodology: MethodologyId;
  }
  /** Sends credits, a pool's shares, USDC or GOV to another account. Here and in every action, empty `certificates` mean the oldest. */
  | {
    type: "transfer";
    /** An account other than the sender's. It must exist, and not be frozen. */
    to: Address;
    /** A credit's symbol, a pool's name, `USDC` or `GOV`. */
    symbol: Symbol;
    /** In tonnes for credits; otherwise in shares, USDC or GOV. */
    amount: Amount;
    /** The certificates to take from, in order. It must be empty for all but credits. */
    certificates: CertificateId[];
  }
  /** Destroys credits without claiming their benefit. Revoked credits can be cancelled by naming their certificate. */
  | {
    type: "cancel_credits";
    /** The kind of credit to destroy. USDC and GOV cannot be cancelled. */
    symbol: Symbol;
    /** In tonnes, from the sender's balance. */
    amount: Amount;
    /** The certificates to take from, in order. With none, the oldest go first. */
    certificates: CertificateId[];
    /** Why they are cancelled. Everyone can read it. */
    reason: string;
  }
  /** Sent by an operator, to start an empty collection. */
  | {
    type: "create_collection";
    /** What offers will know it by. No other collection may have it. */
    name: string;
    /** What its certificates have in common, for buyers to read. */
    description: string | null;
  }
  /** Puts a certificate in a collection, or takes it out. */
  | {
    type: "set_collection_member";
    /** The name of a collection that exists. */
    collection: string;
    /** It can be in 8 collections at most. */
    certificate: CertificateId;
    /** True to put it in, false to take it out. */
    member: boolean;
  }
  /** Offers the vault's stock of a symbol. */
  | {
    type: "open_offer";
    /** The kind of credit to sell. */
    symbol: Symbol;
    /** USDC for one tonne, and no less than the symbol's floor. */
    price: Amount;
    /** Limits it to the certificates of one collection. Absent to sell from all the stock. */
    collection: string | null;
    /** The only account that may take it. Absent if any may. */
    buyer: Address | null;
    /** The most that it will sell. */
    limit: Amount | null;
    /** It cannot be taken from this time on. Absent if it never expires. */
    expires_at: Timestamp | null;
  }
  /** Sent by an operator for the vault's offers. A reseller's is closed by the seller or, once it has expired, by anyone, and what is left goes back to the seller. */
  | {
    type: "close_offer";
    /** It may have expired, but must not be closed or have sold its limit. */
    offer: OfferId;
  }
  /** Buys credits of one symbol from one offer or several. A `retire` with no `amount` retires them all. */
  | {
    type: "buy";
    /** At least one, and no offer twice. They are filled in order. */
    orders: Order[];
    /** The most USDC that the sender will pay for them all. */
    max_cost: Amount;
    /** Absent to keep all that is bought. */
    retire: RetireOnPurchase | null;
  }
  /** Pays one allocation, once, to its payee's account. Anyone may send it. */
  | {
    type: "claim_reward";
    /** The purchase whose cost pays it. */
    purchase: PurchaseId;
    /** The allocation's place, counted from 0, in the list that the purchase's `rewards_fixed` event gives. */
    index: number;
    /** Exactly as that event gives it. */
    allocation: Allocation;
    /** The Merkle path from the allocation up to the root of the purchase's rewards. */
    proof: Hash[];
  }
  /** Uses up some of the sender's credits for a beneficiary, and writes a receipt. It cannot be undone. */
  | {
    type: "retire";
    /** The kind of credit to retire. */
    symbol: Symbol;
    /** In tonnes, from the sender's balance. */
    amount: Amount;
    /** The certificates to take from, in order. With none, the oldest go first. */
    certificates: CertificateId[];
    /** For whom and for what, as the receipt will say. */
    dedication: Dedication;
  }
  /** Voids a certificate for good. Its credits in the vault and the buffer are cancelled, and the rest freeze. Receipts and rewards stand. An operator sends it or, for a bridged certificate, its bridge. */
  | {
    type: "revoke_certificate";
    /** It must not be revoked already. */
    certificate: CertificateId;
    /** Why it is revoked. Everyone can read it. */
    reason: string;
  }
  /** Revokes a MassID and its certificates. Its weight returns to its load only if none of their credits were sold. */
  | {
    type: "revoke_mass_id";
    /** It may be at any stage, but must not be revoked already. */
    mass_id: MassId;
    /** Why it is revoked. It is kept on the MassID, and on each certificate revoked with it. */
    reason: string;
  }
  /** Takes the sender's revoked credits out of the way of selection by age, which pays to skip them. It keeps them, so they can still be replaced. */
  | {
    type: "sweep_revoked";
    /** Revoked certificates whose credits the sender has not swept aside yet. There must be at least one. */
    certificates: CertificateId[];
  }
  /** Gives good credits to the buffer, for governance to cover shortfalls with. They cannot be taken back. */
  | {
    type: "donate_to_buffer";
    /** The kind of credit to give. It can cover only shortfalls of the same symbol. */
    symbol: Symbol;
    /** In tonnes, from the sender's balance. */
    amount: Amount;
    /** The certificates to take from, in order. With none, the oldest go first. */
    certificates: CertificateId[];
  }
  /** Sent by an endorser, to admit a removal project, whose reports can then be approved. */
  | {
    type: "endorse_project";
    /** What the sender vouches for. They can never be changed. If the project has been endorsed before, what was approved for it then still counts. */
    terms: ProjectTerms;
  }
  /** Sent by a project's endorser, to stop it from issuing for good. What it has issued stands. */
  | {
    type: "withdraw_endorsement";
    /** One that the sender endorsed, and that is not revoked. */
    project: ProjectId;
    /** Why it is withdrawn. Everyone can read it. */
    reason: string;
  }
  /** Sent by a verifier, to approve what a project removed in one period. The project may then issue that much. */
  | {
    type: "approve_report";
    /** It must still be endorsed, and neither its account nor its endorser can be the sender. */
    project: ProjectId;
    /** The monitoring period. It must be over, lie in one year, and overlap none that is approved for the project. */
    period: Period;
    /** The tonnes CO2e removed, within what is left of the project's cap. */
    amount: Amount;
    /** The CIDs of files, kept elsewhere, that support the report. */
    evidence: EvidenceCid[];
  }
  /** Sent by a project's account, to certify an approved report. The buffer gets its share, and the project the rest. */
  | {
    type: "issue_removal";
    /** One that has no certificate yet, of a project that is still endorsed, by a verifier that still has the role. */
    report: ReportId;
  }
  /** Sent by a holder of GOV, to put changes to a vote. It is refused if they could not be made now, and casts no vote. */
  | {
    type: "propose";
    /** One line that tells voters what it is for. */
    title: string;
    /** The case for it, for voters to read. */
    description: string | null;
    /** Made in order, and all or none. */
    changes: Change[];
  }
  /** Votes for a proposal with all the sender's GOV. There is no vote against: not voting is one. */
  | {
    type: "cast_vote";
    /** One whose voting has not ended. The GOV cannot move until it closes or the vote is withdrawn. */
    proposal: ProposalId;
  }
  /** Takes a vote back. If that leaves too few, the timelock starts afresh when the proposal next passes. */
  | {
    type: "withdraw_vote";
    /** An open proposal that the sender has voted for. */
    proposal: ProposalId;
  }
  /** Makes the changes of a proposal that has passed. Anyone may send it. */
  | {
    type: "execute_proposal";
    /** It must have waited out its timelock, and not have expired. */
    proposal: ProposalId;
  }
  /** Sent by the proposer, to close a proposal and free its voters' GOV. */
  | {
    type: "cancel_proposal";
    /** An open proposal of the sender's, even one that has passed. */
    proposal: ProposalId;
  }
  /** Sent by a pauser, to stop most actions for a voting period and a timelock, and for 48 hours at least. If it lapses, no pauser can pause again for 48 hours. */
  | {
    type: "pause_registry";
    /** Why it is paused. Everyone can read it. */
    reason: string;
  }
  /** Shows that a validator signed two conflicting votes, which removes it. Anyone may send it. */
  | {
    type: "report_equivocation";
    /** A vote that the validator signed in its present term. */
    first: SignedVote;
    /** Its vote of the same kind, height and round, with a different `block`. */
    second: SignedVote;
  }
  /** Puts the sender's credits in escrow, for sale in whole or in parts. Buyers pay the sender directly. */
  | {
    type: "resell";
    /** What is for sale, from the sender's balance. */
    credits: Portion;
    /** USDC for one tonne. The symbol's floor does not apply. */
    price: Amount;
    /** The only account that may take it. Absent if any may. */
    buyer: Address | null;
    /** It cannot be taken from this time on. Absent if it never expires. */
    expires_at: Timestamp | null;
  }
  /** Puts the sum of the tranches in escrow, from the sender's balance. */
  | {
    type: "create_vesting";
    /** Who gets what, and when. They can never be changed. */
    terms: VestingTerms;
    /** The certificates to take from, in order. With none, the oldest go first. */
    certificates: CertificateId[];
  }
  /** Releases one tranche, counted from 1, or as much of it as revocations have left. */
  | {
    type: "release_vesting";
    /** One that has something left to release. */
    vesting: VestingId;
    /** Its place in the terms. Anyone may release one whose date has come; only its approver, a milestone. */
    tranche: number;
  }
  /** Gives all that is unreleased back to the funder. The recipient may send it at any time, and the funder once the vesting is reclaimable. */
  | {
    type: "return_vesting";
    /** One that has something left to release. */
    vesting: VestingId;
  }
  /** Lets an agent retire the sender's credits of one symbol. */
  | {
    type: "grant_mandate";
    /** The account that may retire them. */
    agent: Address;
    /** The one kind of credit that the agent may retire. */
    symbol: Symbol;
    /** The most that the agent may retire in all, in tonnes. */
    limit: Amount;
    /** It cannot be used from this time on. Absent if it lasts until it is ended. */
    expires_at: Timestamp | null;
  }
  /** Ends a mandate for good. The holder or the agent may send it. */
  | {
    type: "end_mandate";
    /** The mandate to end for good. It must not have ended or expired. */
    mandate: MandateId;
  }
  /** Sent by a mandate's agent, to retire under it. The receipt is the holder's. */
  | {
    type: "retire_under_mandate";
    /** An open mandate that names the sender as its agent. */
    mandate: MandateId;
    /** In tonnes, within what is left of the limit. The holder's oldest credits go first. */
    amount: Amount;
    /** Names the sale that this answers for. It counts once, under all the holder's mandates for this agent and symbol. */
    reference: string;
    /** For whom and for what, as the receipt will say. */
    dedication: Dedication;
  }
  /** Packs some of the sender's credits, of one symbol or several. */
  | {
    type: "create_bundle";
    /** What to call the bundle. It need not be unique. */
    name: string;
    /** What goes in, from the sender's balance. There must be at least one portion. */
    credits: Portion[];
  }
  /** Hands a bundle to another account. It is refused wherever a transfer of any credit in the bundle would be. */
  | {
    type: "transfer_bundle";
    /** A packed bundle that the sender owns. */
    bundle: BundleId;
    /** Its new owner, which cannot be the sender. */
    to: Address;
  }
  /** Retires all of it, with a receipt for each symbol. */
  | {
    type: "retire_bundle";
    /** A packed bundle that the sender owns. */
    bundle: BundleId;
    /** For whom and for what. It goes on every receipt. */
    dedication: Dedication;
  }
  /** Puts all of it back in the owner's balance, revoked credits too. */
  | {
    type: "unpack_bundle";
    /** A packed bundle that the sender owns. */
    bundle: BundleId;
  }
  /** Commits to what the sender owes its clients. It is refused if the total is more than the sender's unrevoked holdings, escrows left out. It supersedes the sender's last commitment for that symbol. */
  | {
    type: "commit_reserves";
    /** The kind of credit, or the pool's shares, that the sender holds for its clients. Neither counts as the other. */
    symbol: Symbol;
    /** The root of the sum tree of the clients' balances. Its sum is the total, in tonnes. */
    root: SumNode;
  }
  /** Attests that the sender holds a range locked at its source, and issues its credits to the depositor. */
  | {
    type: "bridge_in";
    /** The range's serial number, as the source writes it. Spaces and the case of letters do not count. */
    serial: string;
    /** The project, the vintage and the amount must agree with the serial. */
    project: number;
    /** A year within the serial's vintage, if it states one. */
    vintage: number;
    /** In whole tonnes: one for each serial in the range. */
    amount: Amount;
    /** Reduction or removal. */
    benefit: Benefit;
    /** The project's name, methodologies and labels at the source. A blocked methodology is refused. */
    facts: SourceFacts;
    /** The CIDs of files that show the range to be locked. There must be at least one. */
    evidence: EvidenceCid[];
    /** The depositor's account, which gets the credits. */
    to: Address;
  }
  /** Reports that the source has retired or cancelled a range. That revokes each certificate in which one of its serials could still be sold or retired, unless it stands for cancelled credits. `reissue` then frees the good serials. */
  | {
    type: "report_spent";
    /** The range's serial number, as the source writes it. The range need not have come in. */
    serial: string;
  }
  /** Sends whole tonnes of the sender's back to their source, from the top of the certificate's range. */
  | {
    type: "bridge_out";
    /** The bridged certificate whose credits go back. */
    certificate: CertificateId;
    /** In whole tonnes. */
    amount: Amount;
    /** The account at the source that should get them. Everyone can read it. */
    destination: string;
  }
  /** Attests that the source has retired the bottom of a certificate's range, for retirements made here. */
  | {
    type: "confirm_retired";
    /** The bridged certificate whose credits were retired here. */
    certificate: CertificateId;
    /** In whole tonnes and in all, earlier confirmations included. */
    total: Amount;
    /** The CIDs of files that show the retirement at the source. There must be at least one. */
    evidence: EvidenceCid[];
  }
  /** Replaces a bridged certificate's labels with those that the source shows now. */
  | {
    type: "set_labels";
    /** It must be one that the sender bridged, unless its own bridge has lost the role. */
    certificate: CertificateId;
    /** The whole new list, word for word. It must differ from the old one. */
    labels: string[];
  }
  /** Sent by a verifier, as `audit_mass_id`, but refused if what it was decided on has changed: the batch, the terms of its recycler or generator, a rejection that it would overturn, or the loads that it would override `unique` against. */
  | {
    type: "audit_revision";
    /** The audit itself. */
    audit: AuditMassId;
    /** The MassID's revision that the verifier saw. */
    revision: number;
    /** The height of the latest block that the verifier had seen. */
    seen: number;
  }
  /** Sent by a registrar, to lift the freeze that it saw, and no later one. */
  | {
    type: "lift_freeze";
    /** It must be frozen now. */
    account: Address;
    /** The height of the latest block that the sender had seen when it decided. */
    seen: number;
  }
  /** Sent by a registrar, to correct an account's country. What the account holds already stays. */
  | {
    type: "set_country";
    /** Any account but the sender's. */
    account: Address;
    /** Where its holder is, which decides the symbols that it may receive from now on. */
    country: Country;
  }
  /** Sent by an endorser, to say how much a recycler can take in a month, or a generator produces. */
  | {
    type: "set_ceiling";
    /** The business, by the id that batches list it under. */
    participant: ParticipantId;
    /** Recycler or generator. */
    role: PartyRole;
    /** For a calendar month, in UTC. Absent to lift the ceiling. */
    monthly_kg: Grams | null;
  }
  /** Sent by an endorser, to vouch for a laboratory's analysis of a generator's waste. It replaces any earlier one. */
  | {
    type: "record_analysis";
    /** Whose waste it is. */
    generator: ParticipantId;
    /** The code that its batches of that waste state. */
    waste_code: string;
    /** The degradable organic carbon, as a fraction of the wet weight. */
    carbon_fraction: Ratio;
    /** When the sample was analysed. */
    at: Timestamp;
  }
  /** Sent by a treasurer, to take back what it credited in error, from the balance of the account that got it. A freeze does not stop it. Once all is taken back, the reference can be used again. */
  | {
    type: "reverse_deposit";
    /** That of the deposit. */
    reference: string;
    /** The USDC that the deposit should have been, which must be less than it is. Zero if left out. */
    keep: Amount;
    /** What was wrong. Everyone can read it. */
    reason: string;
  }
  /** Sent by a treasurer before it pays a withdrawal out. No other treasurer can then touch it while the sender has the role, and no later freeze stops it from being settled. */
  | {
    type: "accept_withdrawal";
    /** It must still be pending, and its account must not be frozen. */
    withdrawal: WithdrawalId;
  }
  /** Sent by an endorser, to answer for a project whose own endorser has lost that role. Its reports go on as they were. */
  | {
    type: "adopt_project";
    /** One that is not revoked. */
    project: ProjectId;
  }
  /** Takes back a report that has not been issued, so that its period can be approved again. Its verifier sends it or, if that one has lost the role, any other. */
  | {
    type: "withdraw_report";
    /** One that has no certificate. */
    report: ReportId;
    /** What was wrong. Everyone can read it. */
    reason: string;
  }
  /** Attests that the source has put a withdrawal's serials in their owner's account. Anyone may then deposit them again. */
  | {
    type: "confirm_delivered";
    /** A pending withdrawal, from one of the sender's certificates. */
    outbound: OutboundId;
    /** The CIDs of files that show the delivery. There must be at least one. */
    evidence: EvidenceCid[];
  }
  /** Gives a withdrawal that the source would not take back to the account that made it, on a new certificate. No freeze, country rule, blocklist or retired symbol stops that. */
  | {
    type: "return_outbound";
    /** A pending withdrawal, from one of the sender's certificates. */
    outbound: OutboundId;
    /** The CIDs of files that show the serials to be still locked. There must be at least one. */
    evidence: EvidenceCid[];
  }
  /** Sent by a revoked certificate's bridge, to replace frozen credits with those of a new certificate, on the highest of its serials that are neither spent nor retired. */
  | {
    type: "reissue";
    /** A bridged certificate that is revoked. */
    certificate: CertificateId;
    /** They must add up to whole tonnes, within one unbroken run of good serials. */
    holders: Replacement[];
  }
  /** Sent by an integrator, as `submit_mass_id`, with the ticket that the batch's id comes from. */
  | {
    type: "submit_ticket";
    /** All that is known of it so far, with at least one custody event. */
    batch: Batch;
    /** The integrator's own number for it. Everyone can read it. */
    ticket: string;
  }
  /** Sent by a batch's integrator, to give the ticket of one that was submitted without it. */
  | {
    type: "note_ticket";
    /** It may be at any stage. */
    mass_id: MassId;
    /** The number that its id comes from. Everyone can read it. */
    ticket: string;
  }
  /** Sent by a batch's integrator, to withdraw it for good. It then counts as revoked. */
  | {
    type: "void_mass_id";
    /** It must have passed no audit. */
    mass_id: MassId;
    /** Why it is void. Everyone can read it. */
    reason: string;
  }
  /** Sent by a revoked batch's integrator, to submit the right one in its place. That takes over its ticket, and any rejections that stand against it. */
  | {
    type: "replace_mass_id";
    /** It must be voided or revoked, and not replaced yet. None of its credits may have left the vault. */
    replaces: MassId;
    /** The right batch, under a new id. */
    batch: Batch;
    /** What was wrong. Everyone can read it. */
    reason: string;
  }
  /** Sent by an operator, to keep some of the vault's credits off sale until the hold is lifted. No pool takes them either; otherwise no holder is stopped. */
  | {
    type: "place_hold";
    /** A batch that exists, or any participant. It also covers credits that are issued later. */
    on: Held;
    /** Why. Everyone can read it. */
    reason: string;
  }
  /** Sent by an operator, to lift the hold that it saw, and no later one. */
  | {
    type: "lift_hold";
    /** It must be on hold now. */
    on: Held;
    /** The height of the latest block that the sender had seen when it decided. */
    seen: number;
  }
  /** Sent by a registrar, to have a misspelt name paid as the participant that was meant. That takes the rewards which wait for the alias, and its size counts for certificates issued from now on. */
  | {
    type: "declare_alias";
    /** It must not be registered itself. */
    alias: ParticipantId;
    /** A registered participant. Absent to withdraw the alias. */
    participant: ParticipantId | null;
  }
  /** Lets any treasurer withdraw all the sender's USDC for it, at each pay run. */
  | {
    type: "set_standing_order";
    /** Where the treasurer should pay. Everyone can read it. Absent to end the order. */
    destination: string | null;
  }
  /** Sent by a treasurer, to request a withdrawal of an account's USDC under its standing order. It takes whole cents, as a bank pays. */
  | {
    type: "follow_standing_order";
    /** It must have a standing order, and at least a cent. */
    account: Address;
  }
  /** Puts the sender's credits in a pool, for one share a tonne. It is refused while the pool is short. */
  | {
    type: "deposit_to_pool";
    /** The pool's name. */
    pool: PoolName;
    /** In tonnes. */
    amount: Amount;
    /** The certificates to take from, in order. With none, the oldest that the pool takes go first. */
    certificates: CertificateId[];
  }
  /** Gives up shares for their part of a pool's unrevoked credits. The oldest go first, and nobody can choose. */
  | {
    type: "redeem_shares";
    /** The pool's name. */
    pool: PoolName;
    /** From the sender's balance. */
    shares: Amount;
    /** The fewest tonnes to accept. A revocation lowers what a share gives. */
    min_amount: Amount;
    /** If present, the credits are retired at once, for this. */
    retire: Dedication | null;
  }
  /** Gives the sender's credits to a pool that is short, for no shares. They cannot be taken back. */
  | {
    type: "top_up_pool";
    /** The pool's name. */
    pool: PoolName;
    /** In tonnes, and no more than the pool is short of. */
    amount: Amount;
    /** The certificates to take from, in order. With none, the oldest that the pool takes go first. */
    certificates: CertificateId[];
  }
  /** Buys a pool's shares from its market. It is refused while the pool is short, so each share is a tonne. */
  | {
    type: "buy_shares";
    /** The pool's name. */
    pool: PoolName;
    /** How many to buy. */
    shares: Amount;
    /** The most USDC to pay. */
    max_cost: Amount;
    /** If present, they are redeemed and their credits are retired at once, for this. */
    retire: Dedication | null;
  }
  /** Sells the sender's shares to their pool's market. It is refused while the pool is short. */
  | {
    type: "sell_shares";
    /** The pool's name. */
    pool: PoolName;
    /** How many to sell. */
    shares: Amount;
    /** The least USDC to accept. */
    min_proceeds: Amount;
  }
  /** Puts shares and USDC in a pool's market, at its price, for a part of its reserves and fees. The first to do so opens the market with all of `max_cost`, and so sets the price. */
  | {
    type: "add_liquidity";
    /** The pool's name. It must not be short. */
    pool: PoolName;
    /** The most shares to put in. Rounding may leave a little. */
    shares: Amount;
    /** The least USDC to put in with them, since a price that is too low loses as surely as one that is too high. */
    min_cost: Amount;
    /** The most USDC to put in with them. */
    max_cost: Amount;
  }
  /** Takes the sender's part of a market's reserves back. It works while the pool is short, and whatever the country rule. */
  | {
    type: "remove_liquidity";
    /** The pool's name. */
    pool: PoolName;
    /** How much of the sender's liquidity to give up. */
    liquidity: Amount;
    /** The fewest shares to accept. */
    min_shares: Amount;
    /** The least USDC to accept. */
    min_proceeds: Amount;
  }
  /** Puts the sender's credits in escrow, and asks for USDC against them. */
  | {
    type: "request_loan";
    /** From the sender's balance. */
    collateral: Portion;
    /** They cannot be changed. Cancel the request, and make another. */
    terms: LoanTerms;
    /** The only account that may fund it. Absent if any may. */
    lender: Address | null;
  }
  /** Sent by the borrower, to take the collateral back before anyone has lent. */
  | {
    type: "cancel_loan";
    /** It must not have been funded. */
    loan: LoanId;
  }
  /** Pays a borrower the principal, and starts the term. It is refused unless the sender could take all the collateral now. */
  | {
    type: "fund_loan";
    /** A request that names the sender as its lender, or nobody. */
    loan: LoanId;
  }
  /** Sent by the borrower before the due time, to pay the whole repayment and get the collateral back. The USDC goes through an escrow, and waits there if the lender is frozen, so that no lender can force a default. */
  | {
    type: "repay_loan";
    /** It must have been funded. */
    loan: LoanId;
  }
  /** Sent by the lender, to put the due time back, even after it has passed. The repayment stays the same. */
  | {
    type: "extend_loan";
    /** It must have been funded, and neither repaid nor seized. */
    loan: LoanId;
    /** Later than the present one, and within ten years from now. */
    due_at: Timestamp;
  }
  /** Sent by the lender from the due time on, to take all the collateral in place of the repayment, revoked credits too. */
  | {
    type: "seize_collateral";
    /** It must have been funded, and not repaid. */
    loan: LoanId;
    /** Who gets the unrevoked credits, for a lender whose country may no longer receive them. Absent for the lender. */
    to: Address | null;
  }
  /** Sent by anyone, to pass on a repayment that was made while its lender was frozen. */
  | {
    type: "collect_repayment";
    /** Its repayment must still be in escrow. */
    loan: LoanId;
  }
  /** Sent by anyone, to prove a header of the far chain. One that is known changes nothing, and one that contradicts a known one freezes the link. */
  | {
    type: "update_link";
    /** It must be neither frozen nor lapsed. */
    link: LinkName;
    /** Each change of validators before the header, in order. Those that the link has followed are passed over. */
    handovers: Handover[];
    /** Of any protocol. */
    header: Header;
    /** The signatures on it. */
    commit: Commit;
  }
  /** Sent by anyone, to freeze a link: those who signed a header that it has been shown also signed another of that height. They may have left office since, within the trusting period. */
  | {
    type: "report_fork";
    /** It must be neither frozen nor lapsed. */
    link: LinkName;
    /** Those that signed both. */
    validators: ValidatorSet;
    /** The other. */
    header: Header;
    /** The signatures on it. */
    commit: Commit;
  }
  /** Sends some of the sender's credits to an account of a linked network, or some of its mirrors home. They wait in escrow until it is proved what came of them. Revoked mirrors can go home too, by naming their certificates. */
  | {
    type: "send_over_link";
    /** It must be neither frozen nor lapsed. */
    link: LinkName;
    /** An account there. If it is unknown, frozen or barred, the credits come back. */
    to: Address;
    /** From the sender's balance, and of 250 certificates at most. */
    credits: Portion;
    /** How long it has to arrive, from this block. After that it can be refunded. */
    lifetime_ms: number;
  }
  /** Sent by anyone, to prove what a far certificate is. It must come before the first packet of its credits. A later revision brings new labels, or a revocation, which freezes the mirror. One that is known changes nothing. */
  | {
    type: "show_passport";
    /** It must be neither frozen nor lapsed. */
    link: LinkName;
    /** Of a far header that has been proved. */
    height: number;
    /** The far chain's record. */
    passport: Passport;
    /** That it held that record at that height. */
    proof: Bytes;
  }
  /** Sent by anyone, to prove a far network's packet and carry it out. It succeeds even if the packet bounces. */
  | {
    type: "receive_packet";
    /** It must be neither frozen nor lapsed. */
    link: LinkName;
    /** Of a far header that has been proved. */
    height: number;
    /** The far chain's record. It must be pending, must not have arrived, and must not be past its deadline. */
    packet: Packet;
    /** That it held that record at that height. */
    proof: Bytes;
  }
  /** Sent by anyone, to prove what came of a packet. If it bounced, its sender is refunded. */
  | {
    type: "acknowledge_packet";
    /** It must be neither frozen nor lapsed. */
    link: LinkName;
    /** Of a far header that has been proved. */
    height: number;
    /** The far chain's record, of a packet that is still pending here. */
    arrival: Arrival;
    /** That it held that record at that height. */
    proof: Bytes;
  }
  /** Sent by anyone, to prove that a packet did not arrive in time, and refund its sender. */
  | {
    type: "time_out_packet";
    /** It must be neither frozen nor lapsed. */
    link: LinkName;
    /** Of a far header that has been proved, and whose time is at or after the deadline. */
    height: number;
    /** The number of a packet that is pending, and has a deadline. */
    sequence: number;
    /** That the far chain held no arrival of it at that height. */
    proof: Bytes;
  };

/** An account's Bech32m address, starting with dau1 */
export type Address = string;

/** Another spelling of a registered participant's name. */
export type Alias = {
  /** The id of that spelling. */
  alias: ParticipantId;
  /** Who is paid for it. Absent once it has been withdrawn. */
  participant: ParticipantId | null;
};

/** The USDC that one purchase owes one payee in one role. */
export type Allocation = {
  /** What the payee is paid for. */
  role: RewardRole;
  /** A participant, or the account of an integrator. */
  payee: Payee;
  /** In USDC, summed over all the purchase's certificates. */
  amount: Amount;
};

/** A decimal with at most six places */
export type Amount = string;

/** A laboratory's latest finding on one kind of a generator's waste. */
export type Analysis = {
  /** Whose waste it is. */
  generator: ParticipantId;
  /** The code that its batches of that waste state. */
  waste_code: string;
  /** The degradable organic carbon, as a fraction of the wet weight. */
  carbon_fraction: Ratio;
  /** When the sample was analysed. */
  at: Timestamp;
  /** The account that vouched for it. It counts only while that account is an endorser. */
  endorser: Address;
};

/** Who signs the far chain's blocks after some height. */
export type Anchor = {
  /** The last block before their term, or any block within it. */
  height: number;
  /** As the far chain's state gives them at that height. */
  validators: ValidatorSet;
};

/** That a linked network's packet has come, so that it never can again. */
export type Arrival = {
  /** The chain that sent it. */
  chain: Hash;
  /** Its number there. */
  sequence: number;
  /** Its hash. */
  packet: Hash;
  /** The time of the block that received it. */
  at: Timestamp;
  /** What it did. */
  acknowledgement: Acknowledgement;
};

/** USDC, GOV, the credits of one certificate as certificate:ID, or a pool's shares as shares:NAME */
export type Asset = string;

/** What a verifier's audit of a MassID found, under one methodology version. */
export type Audit = {
  /** The version whose rules were applied. */
  methodology: MethodologyId;
  /** The account that sent the audit. */
  verifier: Address;
  /** The time of the block in which it was judged. */
  at: Timestamp;
  /** The revision of the MassID that was audited. */
  revision: number;
  /** One for each of the methodology's rules, in their order. If all pass and the batch yields nothing, one more, named `formula`, says so. */
  results: RuleResult[];
  /** The credits that it is good for. Set only if every rule passed. */
  quantity: Amount | null;
  /** The latest certificate issued on it. */
  certificate: CertificateId | null;
};

/** Sent by a verifier, to judge a MassID by a methodology's rules. A failed audit is kept, not refused. It judges the batch as it is on arrival, even if that has changed since; [`AuditRevision`] does not. */
export type AuditMassId = {
  /** It must not be revoked, or have been submitted by the sender. */
  mass_id: MassId;
  /** The version to judge it by. It must not be retired. A pass can be made again if that would change it, and no certificate that counts rests on it. */
  methodology: MethodologyId;
  /** Affirms each attested rule that has no decision here and no rejection standing. */
  attest: boolean;
  /** The verifier's word on attested rules, and any override of `unique`. One for each rule at most. */
  decisions: Decision[];
};

/** Any `threshold` of these distinct keys speak for an account. */
export type Authority = {
  /** How many of the keys must sign: from one to all of them. */
  threshold: number;
  /** Ed25519 public keys, each listed once. */
  keys: PublicKey[];
};

/** An offer, and what can be bought from it. */
export type Availability = {
  /** Counted from 1, in the order that they were opened. */
  id: OfferId;
  /** The vault, or the account that is reselling. */
  seller: Holder;
  /** The kind of credit that it sells. */
  symbol: Symbol;
  /** USDC for one tonne. */
  price: Amount;
  /** Set if it sells only the vault's stock of one collection. */
  collection?: string | null;
  /** The only account that may take it. */
  buyer?: Address | null;
  /** How much more it will sell. Absent if only the stock limits it. */
  remaining?: Amount | null;
  /** It cannot be taken from this time on. Absent if it never expires. */
  expires_at?: Timestamp | null;
  /** Set once it is closed, or has sold its limit. Expiry does not set this. */
  closed: boolean;
  /** Whether it can be bought from, or why not. */
  status: OfferStatus;
  /** The tonnes that it can sell now. The vault's offers of one symbol share their stock. */
  available: Amount;
  /** Whether it has stock beyond the first 1,000 certificates, which is not counted. */
  or_more: boolean;
  /** The first 20 certificates that it would sell from. */
  next_sold: CertificateId[];
};

/** How much of one asset one holder has. */
export type Balance = {
  /** An account, the vault, the buffer or an escrow. */
  holder: Holder;
  /** USDC, GOV, the credits of one certificate, or a pool's shares. */
  asset: Asset;
  /** In tonnes for credits; otherwise in shares, USDC or GOV. */
  amount: Amount;
  /** Absent for all but credits, and for revoked ones that were swept aside. */
  shelf: Shelf | null;
};

/** What one holder has, added up by symbol. */
export type Balances = {
  /** The height of the block that this was read at. */
  height: number;
  /** Revoked credits are not counted here. A pool's shares are under its name, and not under its credits' symbol. */
  balances: Record<string, Amount>;
  /** The credits that it holds of revoked certificates, by symbol. */
  revoked: Record<string, Amount>;
  /** Set if there may be more to add: pass it as the `cursor` of another call. */
  next?: Bytes | null;
};

/** An account's vote for one proposal. */
export type Ballot = {
  /** What it supports. */
  proposal: ProposalId;
  /** The GOV that the account held when it voted. */
  weight: Amount;
};

/** What would have become of the waste without the recycler. */
export type Baseline =
  /** It would have gone to a landfill that burns off its methane. */
  | "landfill_with_flaring"
  /** It would have gone to a landfill that lets its methane escape. */
  | "landfill_without_flaring"
  /** It would have been left in an open dump. */
  | "open_dump";

/** One weighed batch of waste, as its integrator states it. */
export type Batch = {
  /** Chosen by the integrator. No other MassID may have it. */
  id: MassId;
  /** The broad kind of waste, such as `Organic`. */
  material: string;
  /** The narrower kind, such as `Wood and Wood Products`. */
  subtype: string;
  /** Its code in a list of wastes, such as `200108`. A methodology may need one. */
  waste_code: string | null;
  /** The final weight, after sorting. */
  weight_kg: Grams;
  /** Its part of the load's net weight, where one truck served several generators. */
  share_kg: Grams | null;
  /** Where the waste came from. */
  country: Country;
  /** An ISO 3166-2 code, such as `BR-DF`. */
  subdivision: string | null;
  /** Who handled it, and so who shares in its rewards. */
  participants: Party[];
  /** In time order. */
  events: CustodyEvent[];
  /** The number of the document that covers its transport. */
  transport_manifest: string | null;
  /** The number of the document that attests its recycling. */
  recycling_manifest: string | null;
  /** The CIDs of files, kept elsewhere, that support it. */
  evidence: EvidenceCid[];
};

/** A certificate in brief. */
export type BatchCredits = {
  /** Its number. */
  certificate: CertificateId;
  /** What it issued. */
  symbol: Symbol;
  /** In tonnes. */
  amount: Amount;
  /** When it was issued. */
  issued_at: Timestamp;
  /** Absent unless it is revoked. */
  revoked_at?: Timestamp | null;
};

/** A batch in brief, for a statement. */
export type BatchLine = {
  /** Its id. */
  mass_id: MassId;
  /** Absent if the chain was never told it. */
  ticket?: string | null;
  /** The time of its first event. */
  at: Timestamp;
  /** Its final weight. */
  weight_kg: Grams;
  /** The furthest that it has come. */
  stage: Stage;
  /** Whether a verifier's rejection of it stands. */
  rejected: boolean;
  /** Each business, in each of its roles. */
  participants: Party[];
  /** Every certificate that was issued on it. */
  credits: BatchCredits[];
};

/** What a tonne of a credit stands for. */
export type Benefit =
  /** A tonne of waste recycled. */
  | "recycling"
  /** A tonne CO2e that was not emitted. */
  | "reduction"
  /** A tonne CO2e taken out of the air. */
  | "removal";

export type Block = { header: Header; transactions: Bytes[]; };

/** A block in the exact bytes that were hashed, with the signatures that made it final. */
export type BlockBytes = {
  /** The encoded header, from which the block's hash is made. */
  header: Bytes;
  /** The signed transactions, in order: the leaves under the header's `transactions_root`. */
  transactions: Bytes[];
  /** The receipts, in order: the leaves under the header's `receipts_root`. */
  receipts: Bytes[];
  /** The validators' signatures. Another node may hold other ones for the same block. */
  commit: Commit;
};

/** A final block, in the forms that were asked for. */
export type BlockView = {
  /** Its place in the chain, counted from 0, the genesis. */
  height: number;
  /** The hash of its header, which the next block names as its parent. */
  hash: Hash;
  /** The Merkle root of all records after this block, as in the header. */
  state_root: Hash;
  /** What the validators certified. It commits to the transactions, the receipts and the state. */
  header: Header;
  /** In the order that they ran, refused ones included. Absent if the encoding is `bytes`. */
  transactions?: Transaction[] | null;
  /** One for each transaction, in order, with its events. */
  receipts?: TxReceipt[] | null;
  /** What it takes to check the block. Absent if the encoding is `json`. */
  bytes?: BlockBytes | null;
};

/** The other registries' methodologies whose credits may not come in. */
export type Blocklist = {
  /** Each as governance wrote it. Case and punctuation do not count. */
  methodologies: string[];
};

/** What a sender signs. */
export type Body = {
  /** The genesis hash of the one chain that this is valid on. */
  chain: Hash;
  /** The account that the actions run as, and whose keys must sign. */
  sender: Address;
  /** Which of the sender's 256 independent nonce sequences it is in. */
  lane: number;
  /** Its place in that lane, from 0. It is spent even if the transaction is refused. */
  nonce: number;
  /** It cannot enter a block from this time on. */
  expires_at: Timestamp;
  /** The sender's own name for this. Once it has succeeded, nothing else of that name will. */
  reference: string | null;
  /** Run in order, and all or none. There must be one at least. */
  actions: Action[];
};

/** Why a packet that arrived in time did nothing. */
export type Bounce =
  /** Its receiver has no account there. */
  | "unknown_receiver"
  /** Its receiver is frozen. */
  | "frozen_receiver"
  /** Its receiver's country may not hold those credits. */
  | "barred_receiver"
  /** That end of the link does not take the symbol. */
  | "symbol_not_taken"
  /** It would pass the cap of that end. */
  | "over_cap"
  /** One of its certificates is revoked. */
  | "revoked"
  /** It would take more than home holds in escrow. */
  | "over_escrow"
  /** No honest network would send it. */
  | "unsound"
  /** Another packet arrived under its number, from a fork. */
  | "displaced";

/** The source's side of a bridged certificate. */
export type Bridged = {
  /** The certificate that was issued on the range. */
  certificate: CertificateId;
  /** The source's serial number, as the bridge wrote it. */
  serial: string;
  /** As it came in. */
  range: SerialRange;
  /** As the bridge stated them, with the latest labels. */
  facts: SourceFacts;
  /** The CIDs of files that showed the range to be locked at its source. */
  evidence: EvidenceCid[];
  /** The tonnes at the bottom of the range that the source has retired, for retirements made here. */
  confirmed_tonnes: number;
  /** The tonnes at the top of the range that are no longer its own: sent back, set aside for cancelled credits, or passed over or issued again after its revocation. */
  withdrawn_tonnes: number;
};

/** What it holds are the balances of its escrow. */
export type Bundle = {
  /** Counted from 1, in the order that they were packed. */
  id: BundleId;
  /** Given by whoever packed it. It need not be unique. */
  name: string;
  /** The only account that may transfer, retire or unpack it. */
  owner: Address;
  /** Whether it is still packed and, if not, how it ended. */
  status: BundleStatus;
  /** One for each symbol, once it is retired. */
  retirements: RetirementId[];
};

/** The number of a bundle, and of its escrow, counted from 1. */
export type BundleId = number;

/** Whether a bundle still holds its credits and, if not, where they went. */
export type BundleStatus =
  /** Its credits are in escrow, and its owner may transfer, retire or unpack it. */
  | "packed"
  /** All its credits have been retired. */
  | "retired"
  /** Its credits have gone to its owner's balance. */
  | "unpacked";

/** Decides whether a generator keeps all of its reward. */
export type BusinessSize =
  /** As a generator, it keeps its whole share of the rewards. */
  | "small"
  /** As a generator, it gives half its share to the community pool, as an unregistered one does. */
  | "large";

/** Bytes in hexadecimal */
export type Bytes = string;

/** A member, with the proof that its keys exist and agree. A mistyped key could otherwise stop the chain. */
export type Candidate = {
  /** What both signatures consent to. */
  member: Member;
  /** Made with the member's consensus key. */
  consensus_signature: Signature;
  /** Made with the member's node key. */
  node_signature: Signature;
};

/** Tonnes CO2e for a tonne of waste: its carbon fraction times `slope`, less `offset`. */
export type CarbonLine = {
  /** Tonnes CO2e for a tonne of degradable carbon. */
  slope: Ratio;
  /** What composting a tonne emits itself. */
  offset: Ratio;
};

/** How an emission factor follows from the carbon that an analysis found in a generator's waste. */
export type CarbonModel = {
  /** The subtypes that it holds for, whatever the case of their ASCII letters. */
  subtypes: string[];
  /** An analysis holds for a batch that begins up to this many days after it. */
  valid_days: number;
  /** In a landfill that burns off its methane. */
  landfill_with_flaring: CarbonLine;
  /** In a landfill that lets its methane escape. */
  landfill_without_flaring: CarbonLine;
  /** Left in an open dump. */
  open_dump: CarbonLine;
};

/** The most that a recycler can take in a calendar month, or that a generator produces in one. */
export type Ceiling = {
  /** The business that it binds. */
  participant: ParticipantId;
  /** Recycler or generator. */
  role: PartyRole;
  /** Absent once it has been lifted. */
  monthly_kg: Grams | null;
  /** The account that set it. It binds even if that account loses its role. */
  endorser: Address;
};

/** One issue of credits: what they rest on, and what has become of them. Its amounts are in tonnes. */
export type Certificate = {
  /** Counted from 1, in the order that they were issued, whatever their kind. */
  id: CertificateId;
  /** The methodology's kind if it rests on a MassID; otherwise removal or bridged. */
  kind: CertificateKind;
  /** What its credits are held and sold as. */
  symbol: Symbol;
  /** The year of the recycling, of the end of the report's period, or that the source gives. */
  vintage: number;
  /** Where the waste came from, or where the project is. */
  country: Country;
  /** The credits issued. A mirror's grows with each arrival. */
  amount: Amount;
  /** The MassID, report or bridged range that it rests on. */
  origin: Origin;
  /** For a bridged certificate, the bridge account; for a mirror, an account at its home. */
  verifier: Address;
  /** The time of the block that issued it. */
  issued_at: Timestamp;
  /** Who is paid when the vault sells its credits. */
  shares: Share[];
  /** The CID of its provenance document. A mirror has the one of its home, which serves it. */
  document: DocumentCid;
  /** Also the last serial number used, since there is one for each gram. */
  retired: Amount;
  /** The credits destroyed with no claim to their benefit. */
  cancelled: Amount;
  /** The credits sent back to the registry or the network that they came from. */
  withdrawn: Amount;
  /** The collections that an operator has put it in. */
  collections: string[];
  /** Absent unless it has been revoked, which freezes its credits. */
  revocation: Revocation | null;
  /** What had left the vault and the buffer when it was revoked, less what has been made good since. */
  shortfall: Amount;
};

/** The number of a certificate, counted from 1 across all kinds and symbols. */
export type CertificateId = number;

/** What a certificate attests. A MassID backs one of each kind at most. */
export type CertificateKind =
  /** Waste that was recycled, issued on a MassID. */
  | "recycled_id"
  /** Emissions that recycling avoided, issued on a MassID. */
  | "gas_id"
  /** Carbon that an endorsed project removed, issued on an approved report. */
  | "removal"
  /** Credits of another registry, which the bridge holds locked at their source. */
  | "bridged"
  /** Credits of a linked network, which holds them in escrow. */
  | "mirror";

export type CertifiedBlock = { block: Block; commit: Commit; };

/** One thing that a proposal can do. */
export type Change =
  /** Gives an account a role. No account can be both verifier and operator. */
  | { type: "grant_role"; account: Address; role: Role; }
  /** Takes a role from an account that has it. */
  | { type: "revoke_role"; account: Address; role: Role; }
  /** Gives new keys to an account that has lost its own. */
  | { type: "recover_account"; account: Address; authority: Authority; }
  /** Has a registered participant's rewards paid to `account`, whichever account it had. */
  | { type: "move_link"; participant: ParticipantId; account: Address; }
  /** Defines a kind of credit, which any country may receive. `floor_price` is USDC for one tonne. */
  | { type: "add_symbol"; symbol: Symbol; benefit: Benefit; floor_price: Amount; }
  /** Stops a symbol from being issued. What exists can still be sold and retired. */
  | { type: "retire_symbol"; symbol: Symbol; }
  /** Sets the least USDC that the vault sells a tonne for. It binds open offers too. */
  | { type: "set_floor_price"; symbol: Symbol; floor_price: Amount; }
  /** Sets which countries' accounts may receive a symbol. What they hold already stays. */
  | { type: "set_country_rule"; symbol: Symbol; rule: CountryRule; }
  /** Adds a methodology, or a new version of one. Earlier versions stay in use until they are retired. */
  | { type: "add_methodology"; methodology: Methodology; }
  /** Stops all audits and certificates under one version. */
  | { type: "retire_methodology"; methodology: MethodologyId; }
  /** Stops a removal project from issuing. What it has issued stands. */
  | { type: "revoke_project"; project: ProjectId; reason: string; }
  /** Reduces a revoked certificate's shortfall from the buffer: by replacing what `holder` has frozen or, with no holder, by cancelling good credits against the retired ones. */
  | { type: "cover"; certificate: CertificateId; amount: Amount; holder: Address | null; }
  /** Admits a validator from the next height. `power` is the weight of its vote. */
  | { type: "add_validator"; candidate: Candidate; power: number; }
  /** Dismisses the validator with this consensus key, from the next height. The last one cannot go. */
  | { type: "remove_validator"; validator: PublicKey; }
  /** Gives a parameter a new value, within its bounds. */
  | { type: "set_parameter"; parameter: Parameter; value: number; }
  /** Pauses the registry until governance resumes it. */
  | { type: "pause"; reason: string; }
  /** Ends a pause, governance's or a pauser's, that began before it was proposed. */
  | { type: "resume"; }
  /** Sets the height at which a later protocol takes over, in place of any upgrade still to come. */
  | { type: "schedule_upgrade"; upgrade: Upgrade; }
  /** Drops the upgrade that is still to come. */
  | { type: "cancel_upgrade"; }
  /** The way out when a registrar has frozen every registrar. */
  | { type: "unfreeze_account"; account: Address; }
  /** Keeps out, or lets in again, another registry's credits of this methodology. */
  | { type: "block_methodology"; methodology: string; blocked: boolean; }
  /** Revokes a certificate of any kind, even during a pause. A bridged one loses its bridge's confirmations too. */
  | { type: "revoke_certificate"; certificate: CertificateId; reason: string; }
  /** Revokes a MassID and its certificates, even during a pause. */
  | { type: "revoke_mass_id"; mass_id: MassId; reason: string; }
  /** As `cover`, for the revoked credits that an escrow holds, such as `vesting:1` or `pool:P-BIOW`. */
  | { type: "cover_escrow"; certificate: CertificateId; amount: Amount; escrow: Holder; }
  /** Frees the period and the cap of a report that has no certificate, or a revoked one. */
  | { type: "withdraw_report"; report: ReportId; reason: string; }
  /** Has another endorser answer for a project. */
  | { type: "move_project"; project: ProjectId; endorser: Address; }
  /** Ends an accreditation, whoever gave it. */
  | { type: "withdraw_accreditation"; participant: ParticipantId; role: PartyRole; }
  /** As `cover`, with the vault's unsold credits. The buffer's USDC pays their participants `price` a tonne. */
  | {
    type: "cover_from_vault";
    certificate: CertificateId;
    amount: Amount;
    holder: Holder | null;
    price: Amount;
  }
  /** Moves what a revoked certificate earned of these allocations to the buffer, unless they have been claimed. */
  | { type: "forfeit_rewards"; certificate: CertificateId; entitlements: Entitlement[]; }
  /** Makes a pool, which starts empty. A symbol may have eight. */
  | { type: "add_pool"; terms: PoolTerms; limits: PoolLimits; }
  /** Replaces a pool's cap and its smallest deposit. What it holds already stays. */
  | { type: "set_pool_limits"; pool: PoolName; limits: PoolLimits; }
  /** Opens this network's end of a link, on the word that `anchor` has the far network's validators. */
  | { type: "open_link"; terms: LinkTerms; limits: LinkLimits; anchor: Anchor; }
  /** Replaces what may cross a link, its cap and its trusting period. What has crossed already stays. */
  | { type: "set_link_limits"; link: LinkName; limits: LinkLimits; }
  /** Stops a link from carrying anything, until it is thawed. */
  | { type: "freeze_link"; link: LinkName; reason: string; }
  /** Ends the freeze or the lapse of a link's `era`, and trusts the validators of `anchor` afresh. */
  | { type: "thaw_link"; link: LinkName; era: number; anchor: Anchor; };

/** One thing that was done to a batch, and why. */
export type Chapter = {
  /** The time of its block. */
  at: Timestamp;
  /** The batch's revision after it. */
  revision: number;
  /** What was done. */
  turn: Turn;
  /** As its sender gave it. */
  reason: string | null;
};

/** What was fixed when the network was founded. */
export type Charter = {
  /** What the founders called the network. */
  name: string;
  /** The fingerprint of the key that members hash participants' names with. */
  participant_key: Hash;
  /** All the GOV that there will ever be: the sum of what genesis gave out. */
  gov_supply: Amount;
};

/** An allocation that has been paid. */
export type Claim = {
  /** The purchase whose cost paid it. */
  purchase: PurchaseId;
  /** Its place among that purchase's allocations, counted from 0. */
  index: number;
  /** Who was owed how much, less any forfeit, and in what role. */
  allocation: Allocation;
  /** Where the USDC went. */
  account: Address;
};

/** Pays one allocation, once, to its payee's account. Anyone may send it. */
export type ClaimReward = {
  /** The purchase whose cost pays it. */
  purchase: PurchaseId;
  /** The allocation's place, counted from 0, in the list that the purchase's `rewards_fixed` event gives. */
  index: number;
  /** Exactly as that event gives it. */
  allocation: Allocation;
  /** The Merkle path from the allocation up to the root of the purchase's rewards. */
  proof: Hash[];
};

export type Clock = { height: number; time: Timestamp; };

/** A named set of certificates, which an offer can be limited to. Each certificate lists those that it is in. */
export type Collection = {
  /** What offers and certificates know it by. No two share one. */
  name: string;
  /** What its certificates have in common, in the operator's words. */
  description: string | null;
};

/** Precommits for one block in one round. Nodes hold different ones for the same block, so none is ever hashed. */
export type Commit = {
  /** The round of voting in which the block was decided, from 0. */
  round: number;
  /** Each by a different validator's consensus key. */
  signatures: KeySignature[];
};

/** What a tranche waits for. */
export type Condition =
  /** From then on, anyone may release it. */
  | { type: "date"; at: Timestamp; }
  /** The approver releases it. */
  | { type: "milestone"; name: string; approver: Address; };

export type Counter = { series: Series; last: number; };

/** An ISO 3166-1 alpha-2 country code, or XZ for an international project */
export type Country = string;

/** Which countries' accounts may receive a symbol. */
export type CountryRule =
  /** Accounts of every country may receive it. */
  | { type: "anywhere"; }
  /** Only accounts of these countries may receive it. */
  | { type: "allow"; countries: Country[]; }
  /** Accounts of any country but these may receive it. */
  | { type: "deny"; countries: Country[]; };

/** The good credits that were cancelled against a revoked certificate. They stand for its retired grams, from the first. */
export type Cover = {
  /** The revoked certificate. */
  certificate: CertificateId;
  /** In the order that they were cancelled. */
  lines: Line[];
};

/** A kind of credit, and the terms that governance has set for it. */
export type CreditSymbol = {
  /** Its short name, such as `C-BIOW`. */
  symbol: Symbol;
  /** What a tonne of it stands for. It never changes. */
  benefit: Benefit;
  /** The vault never sells a tonne for less. */
  floor_price: Amount;
  /** Which countries' accounts may receive it. */
  countries: CountryRule;
  /** No more of a retired symbol is issued. What exists can still be sold and retired. */
  retired: boolean;
};

/** The one commitment that claims a custodian's holdings of a symbol now. Each supersedes the one before it. */
export type CurrentReserves = {
  /** The account that holds the credits. */
  custodian: Address;
  /** The kind of credit. */
  symbol: Symbol;
  /** Its latest commitment for that symbol. */
  reserves: ReservesId;
  /** The commitment that it superseded. Absent if it is the first. */
  previous: Reserves | null;
};

/** One step in a batch's chain of custody. */
export type CustodyEvent = {
  /** What was done with the waste. */
  step: Step;
  /** When it happened. It cannot be later than the block that takes it. */
  at: Timestamp;
  /** Who did it or, for a drop-off, who received it. It must be among the batch's participants. */
  participant: ParticipantId;
  /** A hash of where it happened. */
  place: Hash | null;
};

/** A due time, which later pauses put back. */
export type Deadline = {
  /** As it was set. */
  at: Timestamp;
  /** What the clock of paused time read then. */
  paused_ms: number;
};

/** The verifier's word on one rule. */
export type Decision = {
  /** The name of an attested rule, or `unique`. */
  rule: string;
  /** True to affirm the rule, false to reject it. `unique` cannot be rejected. */
  pass: boolean;
  /** Needed to reject, to overturn a rejection, and to override `unique`. */
  reason: string | null;
};

/** For whom, and for what, credits are retired. */
export type Dedication = {
  /** It needs no account. */
  beneficiary: string;
  /** The beneficiary's tax number, LEI or the like. */
  identifier: string | null;
  /** The kind of claim that is made. Voluntary unless stated. */
  purpose: Purpose;
  /** Where the consumption that this answers for took place. */
  country: Country | null;
  /** When it took place. */
  period: Period | null;
  /** Anything else that the receipt should say. Everyone can read it. */
  note: string | null;
};

/** The end of a withdrawal to the source. One that has none is pending. */
export type Delivery = {
  /** The withdrawal that has ended. */
  outbound: OutboundId;
  /** Where its serials went. */
  outcome: DeliveryOutcome;
  /** The CIDs of files that show it. */
  evidence: EvidenceCid[];
  /** The time of the block that ended it. */
  at: Timestamp;
};

/** How a withdrawal to the source ended. */
export type DeliveryOutcome =
  /** The serials are in their owner's account at the source. Anyone who gets them there may deposit them again. */
  | "delivered"
  /** The source would not take them, and they are their owner's credits here again. */
  | "returned";

/** A payment that a treasurer has credited, kept so that it cannot be credited twice. */
export type Deposit = {
  /** The treasurer's name for the payment. No two deposits share one. */
  reference: string;
  /** Who got the USDC. */
  account: Address;
  /** In USDC, less what has been reversed. */
  amount: Amount;
  /** The time of the block that credited it. */
  at: Timestamp;
};

/** The CID of a provenance document: version 1, raw, SHA-256 */
export type DocumentCid = string;

/** Tonnes CO2e that a tonne of one kind of waste would have emitted, under each baseline. */
export type EmissionFactor = {
  /** The subtype that it holds for, whatever the case of its ASCII letters. */
  subtype: string;
  /** Absent if the factor holds for every code of the subtype. */
  waste_code: string | null;
  /** In a landfill that burns off its methane. */
  landfill_with_flaring: Ratio;
  /** In a landfill that lets its methane escape. */
  landfill_without_flaring: Ratio;
  /** Left in an open dump. */
  open_dump: Ratio;
};

/** Which forms of a block to send. The header always comes as JSON. */
export type Encoding =
  /** The transactions and receipts, decoded. */
  | "json"
  /** The bytes that were hashed, and the commit: what it takes to check the block. */
  | "bytes"
  /** The decoded form and the bytes together. */
  | "both";

/** One allocation, with the proof that its purchase made it. */
export type Entitlement = {
  /** The purchase whose cost pays it. */
  purchase: PurchaseId;
  /** Its place among that purchase's allocations, counted from 0. */
  index: number;
  /** Exactly as the purchase's `rewards_fixed` event gives it. */
  allocation: Allocation;
  /** The Merkle path from the allocation up to the root of the purchase's rewards. */
  proof: Hash[];
};

export type Escrow = string;

/** One thing that a successful transaction, or the genesis, did. */
export type Event =
  /** The one event for every change of a balance: these alone rebuild all balances. */
  | { type: "moved"; from: Place; to: Place; asset: Asset; amount: Amount; }
  /** A registrar, or the genesis, opened an account. It starts with no roles. */
  | { type: "account_opened"; account: Address; country: Country; authority: Authority; }
  /** An account replaced its keys, or governance recovered it. `authority` is the new one; the address stays. */
  | { type: "keys_changed"; account: Address; authority: Authority; }
  /** A registrar stopped an account from acting and receiving. It can still take part in governance. */
  | { type: "account_frozen"; account: Address; reason: string; }
  /** A registrar, or governance, lifted a freeze. */
  | { type: "account_unfrozen"; account: Address; }
  /** Governance, or the genesis, gave an account a role. */
  | { type: "role_granted"; account: Address; role: Role; }
  /** Governance took a role away from an account. */
  | { type: "role_revoked"; account: Address; role: Role; }
  /** Also reports a change of size or of payout account. */
  | { type: "participant_registered"; participant: Participant; }
  /** An endorser accredited a facility, replacing any earlier accreditation in that role. */
  | { type: "accredited"; accreditation: Accreditation; }
  /** An endorser ended an accreditation that it had given. */
  | { type: "accreditation_withdrawn"; participant: ParticipantId; role: PartyRole; }
  /** A registrar corrected an account's country. */
  | { type: "country_set"; account: Address; country: Country; }
  /** The treasurer credited an account with the payment that `reference` names. */
  | { type: "usdc_deposited"; account: Address; amount: Amount; reference: string; }
  /** An account put `amount` of USDC in escrow, for the treasurer to pay out. */
  | { type: "withdrawal_requested"; withdrawal: WithdrawalId; account: Address; amount: Amount; }
  /** The treasurer paid a withdrawal out, by the payment that `reference` names. */
  | { type: "withdrawal_settled"; withdrawal: WithdrawalId; reference: string; }
  /** The treasurer gave a withdrawal's USDC back to its account instead of paying it out. */
  | { type: "withdrawal_returned"; withdrawal: WithdrawalId; reason: string; }
  /** A treasurer took `amount` of a deposit back out of `account`. */
  | { type: "deposit_reversed"; account: Address; amount: Amount; reference: string; reason: string; }
  /** A treasurer undertook to pay a withdrawal out. */
  | { type: "withdrawal_accepted"; withdrawal: WithdrawalId; treasurer: Address; }
  /** An endorser set, or lifted, the most that a recycler takes or a generator produces in a month. */
  | { type: "ceiling_set"; ceiling: Ceiling; }
  /** An endorser vouched for a laboratory's analysis of a generator's waste. */
  | { type: "analysis_recorded"; analysis: Analysis; }
  /** An integrator sent in a new batch. `weight_kg` is its final weight, after sorting. */
  | { type: "mass_id_submitted"; mass_id: MassId; subtype: string; weight_kg: Grams; country: Country; }
  /** Its integrator added participants, custody events, manifests or evidence to a batch. */
  | { type: "mass_id_extended"; mass_id: MassId; }
  /** Its integrator replaced what a batch says. The fields hold the new values. */
  | {
    type: "mass_id_amended";
    mass_id: MassId;
    subtype: string;
    weight_kg: Grams;
    country: Country;
    reason: string;
  }
  /** The audit passed if no rule failed. */
  | { type: "mass_id_audited"; mass_id: MassId; methodology: MethodologyId; failed_rules: string[]; }
  /** The operator gave a MassID that had passed its number and its provenance document. */
  | { type: "mass_id_recorded"; mass_id: MassId; number: number; document: DocumentCid; }
  /** The operator revoked a MassID, after any of its certificates that were still good. */
  | { type: "mass_id_revoked"; mass_id: MassId; reason: string; }
  /** `amount` tonnes of new credits exist. The `moved` events that follow say who got them. */
  | {
    type: "certificate_issued";
    certificate: CertificateId;
    kind: CertificateKind;
    symbol: Symbol;
    vintage: number;
    country: Country;
    amount: Amount;
    origin: Origin;
    document: DocumentCid;
  }
  /** A certificate's credits are void. `shortfall` is the tonnes that accounts and escrows held or had used up. */
  | { type: "certificate_revoked"; certificate: CertificateId; reason: string; shortfall: Amount; }
  /** `holder` is set if frozen holdings were replaced, and absent if the cover was cancelled. */
  | { type: "shortfall_covered"; certificate: CertificateId; amount: Amount; holder: Address | null; }
  /** A holder destroyed `amount` tonnes of its credits without claiming their benefit. */
  | { type: "credits_cancelled"; account: Address; symbol: Symbol; amount: Amount; reason: string; }
  /** An account took its revoked credits out of selection by age. It keeps them, so nothing is `moved`. */
  | { type: "holding_swept"; account: Address; certificate: CertificateId; }
  /** The operator named a new group of certificates, which starts empty. */
  | { type: "collection_created"; collection: string; }
  /** The operator put a certificate in a collection or, if `member` is false, took it out. */
  | { type: "collection_changed"; collection: string; certificate: CertificateId; member: boolean; }
  /** The vault's stock, or a reseller's credits, went on sale. */
  | { type: "offer_opened"; offer: Offer; }
  /** An offer was withdrawn, or cleared away after it expired. One that sells out closes without this event. */
  | { type: "offer_closed"; offer: OfferId; }
  /** `amount` tonnes were bought for `cost` USDC in all. `retirement` is set if any were retired at once. */
  | {
    type: "purchased";
    purchase: PurchaseId;
    buyer: Address;
    symbol: Symbol;
    amount: Amount;
    cost: Amount;
    retirement: RetirementId | null;
    document: DocumentCid;
  }
  /** The leaves of a purchase's reward tree, in order. */
  | { type: "rewards_fixed"; purchase: PurchaseId; allocations: Allocation[]; }
  /** The allocation at `index`, from 0, of a purchase's rewards was paid to `account`. */
  | {
    type: "reward_claimed";
    purchase: PurchaseId;
    index: number;
    allocation: Allocation;
    account: Address;
  }
  /** `amount` tonnes of `account`'s credits were used up for a beneficiary. `lines` give their serial numbers. */
  | {
    type: "retired";
    retirement: RetirementId;
    account: Address;
    beneficiary: string;
    purpose: Purpose;
    symbol: Symbol;
    amount: Amount;
    lines: RetiredLine[];
    document: DocumentCid;
  }
  /** An endorser vouched for a removal project, whose `account` may issue up to `cap` tonnes. */
  | { type: "project_endorsed"; project: ProjectId; account: Address; symbol: Symbol; cap: Amount; }
  /** Its endorser, or governance, stopped a project from issuing. What it has issued stands. */
  | { type: "project_revoked"; project: ProjectId; reason: string; }
  /** A verifier found that a project removed `amount` tonnes CO2e, which it may now certify. */
  | { type: "report_approved"; report: ReportId; project: ProjectId; amount: Amount; }
  /** A report no longer counts, so its period and its part of the cap are free. */
  | { type: "report_withdrawn"; report: ReportId; reason: string; }
  /** Another endorser answers for a project from now on. */
  | { type: "endorser_changed"; project: ProjectId; endorser: Address; }
  /** A holder of GOV put some changes to the vote. */
  | { type: "proposed"; proposal: ProposalId; title: string; }
  /** A weight of zero is a vote withdrawn. */
  | { type: "voted"; proposal: ProposalId; account: Address; weight: Amount; }
  /** All of a proposal's changes were made. Their own events come before this one. */
  | { type: "proposal_executed"; proposal: ProposalId; }
  /** Its proposer closed a proposal, whose votes then lock no GOV. */
  | { type: "proposal_cancelled"; proposal: ProposalId; }
  /** A symbol was added, or its floor price, country rule or retirement was set. */
  | { type: "symbol_set"; symbol: CreditSymbol; }
  /** Governance, or the genesis, added a methodology version that MassIDs can be audited under. */
  | { type: "methodology_added"; methodology: MethodologyId; }
  /** Governance ended audits and certificates under a methodology version. What it has issued stands. */
  | { type: "methodology_retired"; methodology: MethodologyId; }
  /** Governance, or the genesis, set a parameter. `value` is in the unit that its name ends with. */
  | { type: "parameter_set"; parameter: Parameter; value: number; }
  /** With no end, it lasts until governance resumes. */
  | { type: "paused"; until: Timestamp | null; reason: string; }
  /** Governance ended any pause, its own or a pauser's. */
  | { type: "resumed"; }
  /** Governance fixed the height at which a later protocol starts, replacing any upgrade still to come. */
  | { type: "upgrade_scheduled"; upgrade: Upgrade; }
  /** Governance called off the upgrade that was still to come. */
  | { type: "upgrade_cancelled"; }
  /** A member joined the end of the validator set, and votes from the next block. */
  | { type: "validator_added"; member: Member; power: number; }
  /** The validator with this consensus key votes no more from the next block. */
  | { type: "validator_removed"; validator: PublicKey; }
  /** A validator was shown to have signed conflicting votes at `height`. Its removal follows. */
  | { type: "equivocation_proven"; validator: PublicKey; height: number; }
  /** A funder put `amount` tonnes in escrow, to be released in tranches. */
  | {
    type: "vesting_created";
    vesting: VestingId;
    funder: Address;
    recipient: Address;
    symbol: Symbol;
    amount: Amount;
  }
  /** `amount` tonnes of a tranche, counted from 1, were delivered or retired. */
  | { type: "vesting_released"; vesting: VestingId; tranche: number; amount: Amount; }
  /** The `amount` tonnes still unreleased went back to the funder, which ends the vesting. */
  | { type: "vesting_returned"; vesting: VestingId; amount: Amount; }
  /** A holder let an agent retire its credits of one symbol, up to a limit. */
  | { type: "mandate_granted"; mandate: Mandate; }
  /** The holder or the agent ended a mandate. One that expires has no event. */
  | { type: "mandate_ended"; mandate: MandateId; }
  /** An agent retired the holder's credits, for the sale that `reference` names. */
  | { type: "mandate_used"; mandate: MandateId; reference: string; retirement: RetirementId; }
  /** An account packed credits into an escrow, to change hands as one. */
  | { type: "bundle_created"; bundle: BundleId; owner: Address; name: string; }
  /** The credits stay in the bundle's escrow, so nothing is `moved`. */
  | { type: "bundle_transferred"; bundle: BundleId; from: Address; to: Address; }
  /** Its owner retired or unpacked a bundle, as `status` says. */
  | { type: "bundle_closed"; bundle: BundleId; status: BundleStatus; }
  /** A custodian committed to its clients' balances, and held at least their total at that moment. */
  | { type: "reserves_committed"; reserves: Reserves; }
  /** Follows the `certificate_issued` that gives the serials. */
  | { type: "bridged_in"; certificate: CertificateId; to: Address; facts: SourceFacts; }
  /** These were not known to be spent before. */
  | { type: "serials_spent"; serials: SerialRange; }
  /** A holder sent whole tonnes back, for the bridge to deliver at their source. */
  | { type: "bridged_out"; outbound: Outbound; }
  /** The source has now retired `total` of the certificate, in all. */
  | {
    type: "retirement_confirmed";
    certificate: CertificateId;
    total: Amount;
    evidence: EvidenceCid[];
  }
  /** The bridge replaced all of a certificate's labels with those that the source shows now. */
  | { type: "labels_set"; certificate: CertificateId; labels: string[]; }
  /** Governance shut another registry's methodology out or, if `blocked` is false, let it in again. */
  | { type: "blocklist_changed"; methodology: string; blocked: boolean; }
  /** Serials that were sent back have reached their owner at the source, or have come back to it here. */
  | { type: "outbound_closed"; delivery: Delivery; }
  /** `amount` tonnes of a revoked bridged certificate were replaced by those of a new one, `successor`. */
  | { type: "reissued"; certificate: CertificateId; successor: CertificateId; amount: Amount; }
  /** These serials stand for credits that were cancelled here, so the bridge must cancel them at their source. */
  | { type: "serials_cancelled"; certificate: CertificateId; serials: SerialRange; }
  /** A batch's ticket is known, with the time of its first event. */
  | { type: "ticket_noted"; mass_id: MassId; ticket: string; picked_up_at: Timestamp; }
  /** A revoked batch has had another submitted in its place. */
  | { type: "mass_id_replaced"; mass_id: MassId; by: MassId; reason: string; }
  /** A hold has been placed, or lifted. */
  | { type: "hold_set"; hold: Hold; }
  /** `allocation` has the USDC that went to the buffer, of the one at `index`. */
  | {
    type: "reward_forfeited";
    purchase: PurchaseId;
    index: number;
    certificate: CertificateId;
    allocation: Allocation;
  }
  /** An alias is paid as `participant` from now on or, with none, is withdrawn. */
  | { type: "alias_declared"; alias: ParticipantId; participant: ParticipantId | null; }
  /** With no destination, the order is ended. */
  | { type: "standing_order_set"; account: Address; destination: string | null; }
  /** Governance made a pool, or changed its limits. */
  | { type: "pool_set"; terms: PoolTerms; limits: PoolLimits; }
  /** An account put `amount` tonnes in a pool, and got as many shares. */
  | { type: "pooled"; pool: PoolName; account: Address; amount: Amount; }
  /** An account gave up shares for `amount` tonnes. `retirement` is set if those were retired at once. */
  | {
    type: "redeemed";
    pool: PoolName;
    account: Address;
    shares: Amount;
    amount: Amount;
    retirement: RetirementId | null;
  }
  /** An account gave `amount` tonnes to a pool that was short, for no shares. */
  | { type: "pool_topped_up"; pool: PoolName; account: Address; amount: Amount; }
  /** A revocation took `amount` tonnes from a pool's backing. It keeps the revoked credits, so nothing is `moved`. */
  | { type: "pool_written_down"; pool: PoolName; certificate: CertificateId; amount: Amount; }
  /** An account bought or sold `shares` for `usdc`, and left the market as `market` says. */
  | { type: "swapped"; account: Address; side: Side; shares: Amount; usdc: Amount; market: Market; }
  /** An account added to a market, and left it as `market` says. */
  | { type: "liquidity_added"; account: Address; stake: Stake; market: Market; }
  /** An account took some of a market back, and left it as `market` says. */
  | { type: "liquidity_removed"; account: Address; stake: Stake; market: Market; }
  /** Governance replaced `amount` tonnes of a pool's revoked credits. */
  | { type: "pool_covered"; pool: PoolName; certificate: CertificateId; amount: Amount; }
  /** A borrower put credits in escrow, and asked for USDC against them. */
  | { type: "loan_requested"; loan: Loan; }
  /** A lender paid the borrower the principal. Any pause puts `due_at` back. */
  | {
    type: "loan_funded";
    loan: LoanId;
    borrower: Address;
    lender: Address;
    principal: Amount;
    due_at: Timestamp;
  }
  /** The lender put the due time back. */
  | { type: "loan_extended"; loan: LoanId; borrower: Address; due_at: Timestamp; }
  /** A loan was repaid, seized or cancelled, as its `status` says. */
  | { type: "loan_closed"; loan: Loan; }
  /** A repayment reached its lender, at once or after a freeze. */
  | { type: "repayment_collected"; loan: LoanId; lender: Address; amount: Amount; }
  /** Governance opened a link, or changed its limits. */
  | { type: "link_set"; terms: LinkTerms; limits: LinkLimits; }
  /** A far header was proved. */
  | { type: "link_updated"; link: LinkName; height: number; time: Timestamp; }
  /** Governance froze a link, or its far validators were shown to have misbehaved. A lapse has no event. */
  | { type: "link_frozen"; link: LinkName; reason: string; }
  /** Governance thawed a link, and vouched for the far validators as of `height`. */
  | { type: "link_thawed"; link: LinkName; height: number; }
  /** A packet waits for a relayer. */
  | { type: "packet_sent"; link: LinkName; packet: Packet; }
  /** A far network's packet arrived. The events of what it did come before this one. */
  | { type: "packet_arrived"; link: LinkName; payload: PacketBody; arrival: Arrival; }
  /** It was proved what came of a packet. Any refund is `moved` before this. */
  | { type: "packet_settled"; link: LinkName; sequence: number; sender: Address; status: PacketStatus; }
  /** A far certificate became known, or its labels or its revocation did. */
  | { type: "passport_shown"; link: LinkName; passport: Passport; }
  /** `amount` more tonnes of a mirror certificate exist. The `moved` event that follows says who got them. */
  | { type: "mirror_grew"; certificate: CertificateId; amount: Amount; };

/** The CID of a file kept elsewhere */
export type EvidenceCid = string;

/** Where and why a transaction was refused. */
export type Failure = {
  /** Which action was refused, from 0. Absent if the transaction's reference was the cause. */
  action: number | null;
  /** The first rule that it broke; nothing after that was run. */
  refusal: Refusal;
};

/** A far header that was certified. */
export type FarHeader = {
  /** The link that it was proved to. */
  link: LinkName;
  /** That link's era at the time. */
  era: number;
  /** Its height. */
  height: number;
  /** Its hash, which no other header of that height may differ from. */
  hash: Hash;
  /** Its time, against which a packet's deadline is judged. */
  time: Timestamp;
  /** What proofs under it lead to. */
  state_root: Hash;
  /** The hash of the validators that signed it. */
  validators: Hash;
  /** The hash of those that it names for the next block. */
  next_validators: Hash;
  /** The block of this chain in which it was proved. */
  proved_in: number;
};

/** The validators that a link trusts now. */
export type FarValidators = {
  /** The link. */
  link: LinkName;
  /** From governance, or from the last handover that was proved. */
  anchor: Anchor;
};

/** What one offer sold. */
export type Fill = {
  /** The offer that the buyer's order named. */
  offer: OfferId;
  /** The vault, or the account that was reselling. */
  seller: Holder;
  /** USDC for one tonne. */
  price: Amount;
  /** The USDC paid for these credits, rounded up. */
  cost: Amount;
  /** The credits handed over, by certificate. */
  lines: Line[];
};

/** What a computed rule found wrong with a batch. */
export type Finding =
  /** The methodology does not list the batch's material or its subtype. */
  | { type: "material"; material: string; subtype: string; }
  /** The waste code is missing, or is not listed for the subtype. */
  | { type: "waste_code"; code: string | null; subtype: string; }
  /** The formula has no factor for the batch's subtype and waste code. */
  | { type: "no_emission_factor"; }
  /** The batch lists too many or too few participants in `role`. `count` is how many it lists. */
  | { type: "party_count"; role: PartyRole; count: number; }
  /** The events lack a pick-up, then a drop-off at the recycler, then a recycling. */
  | { type: "broken_custody"; }
  /** The batch has no weighing event. */
  | { type: "not_weighed"; }
  /** The final weight is too far from the net weight, or the share, less the deductions. */
  | { type: "weight"; stated_kg: Grams; expected_kg: Grams; }
  /** The deductions are too far from what the recycler's sorting factor gives. */
  | { type: "deduction"; stated_kg: Grams; expected_kg: Grams; }
  /** The whole hours from the first drop-off to the recycling are out of bounds. */
  | { type: "duration"; hours: number; min_hours: number; max_hours: number; }
  /** The vintage is before the earliest year that the methodology takes. */
  | { type: "too_old"; year: number; earliest_year: number; }
  /** The batch lacks the drop-off or the recycling that the rule needs. */
  | { type: "unfinished"; }
  /** A participant has no accreditation in force for its role at the time of the audit. */
  | { type: "not_accredited"; role: PartyRole; participant: ParticipantId; }
  /** The load cannot be identified, for want of a weighing or of a drop-off at the recycler. */
  | { type: "unknown_load"; }
  /** Too little of the load's weight is unclaimed. A verifier may override this. */
  | { type: "load_claimed"; wanted_kg: Grams; left_kg: Grams; }
  /** The batch's share is more than its own truck's net weight. This cannot be overridden. */
  | { type: "share_over_net"; share_kg: Grams; net_kg: Grams; }
  /** The recycler has a claimed load of the same weights, at a time that two clocks could disagree on. A verifier may override this. */
  | { type: "likely_duplicate"; other: MassId; }
  /** As a likely duplicate, but of a MassID that was rejected or revoked. A verifier may override this. */
  | { type: "load_rejected"; other: MassId; }
  /** The load's net weight is more than its kind of vehicle carries. */
  | { type: "over_payload"; net_kg: Grams; most_kg: Grams; }
  /** The vehicle needs a tare, and the weighing has none and is not stated to be net. */
  | { type: "no_tare"; }
  /** With this batch, the recycler's credits in some 12 months in a row would be over the limit. */
  | { type: "over_annual_limit"; total: Amount; most: Amount; }
  /** With this batch, the month would be over a participant's ceiling, by more than the margin. */
  | { type: "over_ceiling"; role: PartyRole; total_kg: Grams; most_kg: Grams; }
  /** Every rule passed, and the formula gives zero. */
  | { type: "no_credits"; }
  /** The batch has several recycling events, or one that is not its recycler's. */
  | { type: "stray_recycling"; }
  /** A participant handled the load before its accreditation began. */
  | { type: "not_yet_accredited"; role: PartyRole; at: Timestamp; from: Timestamp; };

/** What is wrong with an action, where there is no figure or record to name. */
export type Flaw =
  /** An authority asks for no signatures, or for more than it has keys. */
  | "threshold"
  /** No signature could ever pass under one of an authority's keys. */
  | "unusable_key"
  /** A key, a participant in one role, a certificate, an offer or a decision's rule is listed again. */
  | "repeats"
  /** There are no orders, changes, tranches, custody events or the like to act on. */
  | "empty_list"
  /** A period's `until` is at or before its `from`. */
  | "empty_period"
  /** The role cannot be accredited, a recycler has no terms, or a processor has some. */
  | "accreditation_terms"
  /** A recycler's sorting factor is above 1. */
  | "over_the_whole"
  /** A batch's weight, share or deduction is out of range, or a tare is not below its gross weight. */
  | "weight"
  /** A custody event is dated earlier than the one before it. */
  | "event_order"
  /** Someone who handled the batch is missing from its participants. */
  | "unlisted_participant"
  /** A batch's subdivision is not its country's code, a hyphen, and then capitals or digits. */
  | "subdivision"
  /** What the action asks for is already so. */
  | "no_change"
  /** An extension gives a transport or recycling manifest that the batch has already. */
  | "manifest_set"
  /** A methodology lacks one of the three rules that guard weight, or two of its rules share a name. */
  | "methodology_rules"
  /** The parts of one of a methodology's splits do not sum to exactly 1. */
  | "reward_table"
  /** Recycling, reduction or removal does not suit the methodology, the project or the bridged range. */
  | "wrong_benefit"
  /** USDC or GOV is defined as a credit symbol, or one of them or a pool's shares is sent with certificates named. */
  | "not_a_credit"
  /** An offer or a mandate would expire, or a vesting become reclaimable, at or before the block's time. */
  | "already_past"
  /** A report covers time later than the block's. */
  | "period_not_over"
  /** A power is out of range, or would let a newcomer to three or more validators stop the chain alone. */
  | "validator_power"
  /** The reported votes are not both authentic, or do not differ in their block alone. */
  | "not_equivocation"
  /** An upgrade's version is no higher than the one in force, or its height has been reached. */
  | "upgrade"
  /** An accreditation in force would be replaced by one that has not yet begun. */
  | "renewal_gap"
  /** A tranche's date is at or after the vesting's `reclaimable_at`. */
  | "reclaimed_too_soon"
  /** A methodology, a project or a pool would use a symbol that is kept for other registries. */
  | "bridged_symbol"
  /** A range is brought in, or a retirement confirmed, with no supporting file. */
  | "no_evidence"
  /** An amount sent back to its source, or confirmed as retired there, has a fraction of a tonne. */
  | "not_whole_tonnes"
  /** An extension adds an event to a batch that is finished. */
  | "already_recycled"
  /** A RecycledID would be worked out from emissions, or a GasID from weight. */
  | "wrong_formula"
  /** A report's period runs over the end of a year, in UTC. */
  | "spans_years"
  /** A project's carbon would stay stored for zero years. */
  | "no_durability"
  /** A ceiling is for a role that has none. */
  | "ceiling_role"
  /** A reissue names the vault or the buffer, a reissue or a cover names a link, or the cover of an escrow names something else. */
  | "not_a_holder"
  /** An analysis is dated later than the block. */
  | "not_yet_made"
  /** A batch's id does not come from the ticket that is given for it. */
  | "wrong_ticket"
  /** A batch would be replaced while it still counts. */
  | "not_void"
  /** An alias would be registered as a participant of its own. */
  | "is_alias"
  /** A registered participant would become an alias. */
  | "is_registered"
  /** A batch or a name would slip out of an inquiry. */
  | "on_hold"
  /** A pool's shares would be retired, resold, pledged or the like, as only credits can be. */
  | "are_shares"
  /** A loan's term is zero, or it would fall due over ten years from now. */
  | "loan_terms"
  /** A loan's repayment is under its principal. */
  | "repays_too_little"
  /** A loan's due time would stay, or be brought forward. */
  | "not_later"
  /** A borrower would be its own lender. */
  | "own_loan"
  /** A pool's smallest deposit is over its cap. */
  | "no_deposit_fits"
  /** A link leads to this chain, has a dot in its name, or has a name too long for its mirrors' symbols. */
  | "link_terms"
  /** A link's trusting period, or a packet's time to arrive, is out of range. */
  | "link_period"
  /** A report of a fork contradicts no header that the link has been shown since it was last thawed. */
  | "not_a_fork"
  /** Credits would be issued, a pool named or a link's symbols listed, under a symbol that a link's mirrors have. */
  | "mirror_symbol"
  /** A link would be thawed that is not frozen, or that has been thawed since the proposal. */
  | "not_thawable";

/** What governance has taken from an allocation, since revoked certificates earned it. */
export type Forfeit = {
  /** The purchase whose cost it was part of. */
  purchase: PurchaseId;
  /** The allocation's place, counted from 0. */
  index: number;
  /** Those whose part has been taken. */
  certificates: CertificateId[];
  /** In USDC, for them all. A claim pays what is left. */
  amount: Amount;
};

/** How a methodology works out the credits of a batch that has passed. */
export type Formula =
  /** One credit for a tonne of final weight. */
  | { type: "weight"; }
  /** The final weight, times the baseline's emissions less the recycler's own. */
  | { type: "avoided_emissions"; factors: EmissionFactor[]; }
  /** As `avoided_emissions`. Waste that has no factor may take one from an analysis of its carbon. */
  | { type: "avoided_emissions_or_analysis"; factors: EmissionFactor[]; analysed: CarbonModel; };

/** A record as of one height, or its absence. */
export type FoundAcceptance = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Acceptance | null;
};

/** A record as of one height, or its absence. */
export type FoundAccount = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Account | null;
};

/** A record as of one height, or its absence. */
export type FoundAccreditation = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Accreditation | null;
};

/** A record as of one height, or its absence. */
export type FoundAlias = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Alias | null;
};

/** A record as of one height, or its absence. */
export type FoundAnalysis = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Analysis | null;
};

/** A record as of one height, or its absence. */
export type FoundArrival = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Arrival | null;
};

/** A record as of one height, or its absence. */
export type FoundBalance = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Balance | null;
};

/** A record as of one height, or its absence. */
export type FoundBridged = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Bridged | null;
};

/** A record as of one height, or its absence. */
export type FoundBundle = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Bundle | null;
};

/** A record as of one height, or its absence. */
export type FoundCeiling = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Ceiling | null;
};

/** A record as of one height, or its absence. */
export type FoundCertificate = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Certificate | null;
};

/** A record as of one height, or its absence. */
export type FoundClaim = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Claim | null;
};

/** A record as of one height, or its absence. */
export type FoundCollection = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Collection | null;
};

/** A record as of one height, or its absence. */
export type FoundCover = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Cover | null;
};

/** A record as of one height, or its absence. */
export type FoundCreditSymbol = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: CreditSymbol | null;
};

/** A record as of one height, or its absence. */
export type FoundCurrentReserves = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: CurrentReserves | null;
};

/** A record as of one height, or its absence. */
export type FoundDelivery = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Delivery | null;
};

/** A record as of one height, or its absence. */
export type FoundDeposit = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Deposit | null;
};

/** A record as of one height, or its absence. */
export type FoundFarHeader = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: FarHeader | null;
};

/** A record as of one height, or its absence. */
export type FoundFarValidators = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: FarValidators | null;
};

/** A record as of one height, or its absence. */
export type FoundForfeit = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Forfeit | null;
};

/** A record as of one height, or its absence. */
export type FoundFreshLink = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: FreshLink | null;
};

/** A record as of one height, or its absence. */
export type FoundHold = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Hold | null;
};

/** A record as of one height, or its absence. */
export type FoundLink = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Link | null;
};

/** A record as of one height, or its absence. */
export type FoundLinkedReceipt = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: LinkedReceipt | null;
};

/** A record as of one height, or its absence. */
export type FoundLiquidity = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Liquidity | null;
};

/** A record as of one height, or its absence. */
export type FoundLoad = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Load | null;
};

/** A record as of one height, or its absence. */
export type FoundLoanStanding = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: LoanStanding | null;
};

/** A record as of one height, or its absence. */
export type FoundMandate = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Mandate | null;
};

/** A record as of one height, or its absence. */
export type FoundMandateUse = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: MandateUse | null;
};

/** A record as of one height, or its absence. */
export type FoundMarket = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Market | null;
};

/** A record as of one height, or its absence. */
export type FoundMassIdRecord = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: MassIdRecord | null;
};

/** A record as of one height, or its absence. */
export type FoundMethodologyRecord = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: MethodologyRecord | null;
};

/** A record as of one height, or its absence. */
export type FoundMirror = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Mirror | null;
};

/** A record as of one height, or its absence. */
export type FoundOffer = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Offer | null;
};

/** A record as of one height, or its absence. */
export type FoundOutbound = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Outbound | null;
};

/** A record as of one height, or its absence. */
export type FoundPacket = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Packet | null;
};

/** A record as of one height, or its absence. */
export type FoundParticipant = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Participant | null;
};

/** A record as of one height, or its absence. */
export type FoundPassport = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Passport | null;
};

/** A record as of one height, or its absence. */
export type FoundPayout = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Payout | null;
};

/** A record as of one height, or its absence. */
export type FoundPool = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Pool | null;
};

/** A record as of one height, or its absence. */
export type FoundProject = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Project | null;
};

/** A record as of one height, or its absence. */
export type FoundProposal = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Proposal | null;
};

/** A record as of one height, or its absence. */
export type FoundPurchase = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Purchase | null;
};

/** A record as of one height, or its absence. */
export type FoundReport = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Report | null;
};

/** A record as of one height, or its absence. */
export type FoundReserves = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Reserves | null;
};

/** A record as of one height, or its absence. */
export type FoundRetirement = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Retirement | null;
};

/** A record as of one height, or its absence. */
export type FoundRewards = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Rewards | null;
};

/** A record as of one height, or its absence. */
export type FoundSpent = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Spent | null;
};

/** A record as of one height, or its absence. */
export type FoundStamp = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Stamp | null;
};

/** A record as of one height, or its absence. */
export type FoundStandingOrder = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: StandingOrder | null;
};

/** A record as of one height, or its absence. */
export type FoundStory = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Story | null;
};

/** A record as of one height, or its absence. */
export type FoundTally = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Tally | null;
};

/** A record as of one height, or its absence. */
export type FoundUsedReference = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: UsedReference | null;
};

/** A record as of one height, or its absence. */
export type FoundVesting = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Vesting | null;
};

/** A record as of one height, or its absence. */
export type FoundVoter = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Voter | null;
};

/** A record as of one height, or its absence. */
export type FoundWithdrawal = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: Withdrawal | null;
};

/** A record as of one height, or its absence. */
export type FoundWithdrawnReport = {
  /** The height of the block that this was read at. */
  height: number;
  /** Null if there is no record under that key. */
  record?: WithdrawnReport | null;
};

export type Founding = {
  name: string;
  time: Timestamp;
  participant_key: Hash;
  parameters: Parameters;
  validators: Candidate[];
  accounts: FoundingAccount[];
  symbols: FoundingSymbol[];
  methodologies: Methodology[];
  participants: Participant[];
  accreditations: FoundingAccreditation[];
  offers: OpenOffer[];
};

export type FoundingAccount = { authority: Authority; country: Country; roles: Role[]; gov: Amount; usdc: Amount; };

export type FoundingAccreditation = { endorser: Address; accreditation: Accredit; };

export type FoundingSymbol = { symbol: Symbol; benefit: Benefit; floor_price: Amount; };

/** A link that a registrar made. */
export type FreshLink = {
  /** Whose it is. */
  participant: ParticipantId;
  /** Whether nothing has been paid through it, and nobody else has moved it. A registrar can correct it until then. */
  is_unused: boolean;
};

/** Kilograms, as a decimal with at most three places */
export type Grams = string;

/** A block that changed the validators, by which one set vouches for the next. */
export type Handover = {
  /** Its `next_validators` is the hash of `next`. */
  header: Header;
  /** The signatures on it, by the set before the change. */
  commit: Commit;
  /** The set that it left. */
  next: ValidatorSet;
};

/** a hash of 64 hexadecimal digits */
export type Hash = string;

/** What validators vote on. It commits to a block's transactions, their receipts and the state that they leave. */
export type Header = {
  /** The version of the rules that this block was executed under. */
  protocol: number;
  /** The genesis hash. */
  chain: Hash;
  /** How many blocks come before it. */
  height: number;
  /** The proposer's clock reading, always later than the parent's time; in block 0, the genesis time. */
  time: Timestamp;
  /** The hash of the header before; zero in block 0. */
  parent: Hash;
  /** The validator that built the block; zero in block 0. */
  proposer: PublicKey;
  /** The Merkle root of the signed transactions. */
  transactions_root: Hash;
  /** The Merkle root of the receipts, with their events. */
  receipts_root: Hash;
  /** The root of all records after this block. */
  state_root: Hash;
  /** The hash of the validators that vote on this block. */
  validators: Hash;
  /** The hash of the validators that vote on the next. */
  next_validators: Hash;
};

/** What a hold is on. */
export type Held =
  /** The credits of one batch. */
  | { type: "mass_id"; mass_id: MassId; }
  /** All the credits whose sale would pay a participant. */
  | { type: "participant"; participant: ParticipantId; };

/** The latest hold on a batch or a participant. */
export type Hold = {
  /** Whose credits the vault does not sell. */
  on: Held;
  /** Why it was placed. */
  reason: string;
  /** The block that placed it. */
  height: number;
  /** That block's time. */
  at: Timestamp;
  /** Whether it has been lifted since. */
  lifted: boolean;
};

/** An address, vault, buffer, or an escrow such as rewards:ID */
export type Holder = string;

/** A signature, with the key that made it. */
export type KeySignature = {
  /** One of the sender's keys or, in a commit, a validator's consensus key. */
  key: PublicKey;
  /** Of the transaction's id or, in a commit, of the validator's precommit. */
  signature: Signature;
};

/** Some of one certificate's credits. */
export type Line = {
  /** The certificate that they were issued on. */
  certificate: CertificateId;
  /** In tonnes. */
  amount: Amount;
};

/** This network's end of a link. */
export type Link = {
  /** Its name, and where it leads. */
  terms: LinkTerms;
  /** What may cross it. */
  limits: LinkLimits;
  /** The symbols that its mirrors have, or may come to have. No other credit was ever issued under them. */
  mirror_symbols: Symbol[];
  /** How often it has been thawed. Only the far headers of its present era count. */
  era: number;
  /** When its far validators were last shown to have misbehaved. No header from before then is ever taken again. */
  forked_at: Timestamp | null;
  /** Why it was frozen. One that has only lapsed has none. */
  frozen: string | null;
  /** The height of the latest far header of this era; zero before the first. */
  height: number;
  /** That header's time. */
  time: Timestamp;
  /** When its trusting period last started afresh. */
  trusted_at: Timestamp;
  /** The tonnes of this network's credits that are mirrored there, or on their way. */
  escrowed: Amount;
  /** The tonnes of the far network's credits that are held here. */
  mirrored: Amount;
  /** How many packets it has sent. */
  sent: number;
  /** How many of those are neither acknowledged nor refunded. */
  pending: number;
};

/** What may cross a link, and for how long it trusts what it last heard. Governance can change it. */
export type LinkLimits = {
  /** The credits that may go out or be mirrored here, by the symbols that they have at home. A mirror may always go home. */
  symbols: Symbol[];
  /** The most tonnes that may be in its escrow, and the most that may be mirrored here. */
  cap: Amount;
  /** It lapses once the latest far header is this old, since validators that have left need not guard their keys. */
  trusting_period_ms: number;
};

/** A link's name, such as CHILE */
export type LinkName = string;

/** Where a link leads. It never changes. */
export type LinkTerms = {
  /** What this network calls it. The far one may call its own end something else. */
  name: LinkName;
  /** The hash of the far network's genesis. Only one link may lead there. */
  chain: Hash;
  /** What that genesis calls the network. */
  network: string;
};

/** One retirement of mirrors has two receipts. The one on the far side is the beneficiary's, and the one at home has the serials. */
export type LinkedReceipt = {
  /** The receipt on this network. */
  retirement: RetirementId;
  /** The link that the other is across. */
  link: LinkName;
  /** Whether this network is the credits' home. */
  is_home: boolean;
  /** What became of the packet that asked home to retire them. */
  status: PacketStatus;
  /** The other receipt. Absent until home's is known. */
  counterpart: RetirementId | null;
  /** On the far side, home's certificates and serials, once they are known. */
  lines: RetiredLine[];
};

/** One account's part of a market. */
export type Liquidity = {
  /** The market's pool. */
  pool: PoolName;
  /** Who added it, and alone can remove it. */
  account: Address;
  /** Of the market's `liquidity`. */
  amount: Amount;
};

/** One weighed truckload, and how much of it MassIDs have claimed. */
export type Load = {
  /** Its recycler, minute and gross weight, which identify it. */
  key: LoadKey;
  /** The most that can be claimed, as the first claim's ticket stated it. */
  net_kg: Grams;
  /** What passed audits have taken, less what revocations have freed. */
  claimed_kg: Grams;
  /** A verifier ruled that another truck has this key too. Its weight is then never freed, since the ticket sent again could be either truck's. */
  has_twin: boolean;
};

/** The weight that a MassID's first passed audit took from its load. */
export type LoadClaim = {
  /** The truckload that it was taken from. */
  load: LoadKey;
  /** The batch's share or, if it states none, its whole net weight. */
  weight_kg: Grams;
};

/** What tells one truckload from another. */
export type LoadKey = {
  /** The participant that took delivery of it. */
  recycler: ParticipantId;
  /** The drop-off, in minutes since 1970. */
  minute: number;
  /** The gross weight at the last weighing, rounded down to a plain number of kilograms. */
  gross_whole_kg: number;
};

/** Its collateral is the balances of its escrow. */
export type Loan = {
  /** Counted from 1, in the order that they were requested. */
  id: LoanId;
  /** Whose credits secure it. */
  borrower: Address;
  /** Who funded it. Before that, the only account that may; absent if any may. */
  lender: Address | null;
  /** The kind of credit that secures it. */
  symbol: Symbol;
  /** The tonnes that do. */
  amount: Amount;
  /** What is lent and repaid, and for how long. */
  terms: LoanTerms;
  /** How far it has come. */
  status: LoanStatus;
  /** Absent until it is funded. */
  deadline: Deadline | null;
  /** Whether its repayment waits in escrow, because the lender was frozen when it was made. */
  uncollected: boolean;
};

/** The number of a loan, and of its escrows, counted from 1. */
export type LoanId = number;

/** A loan, with what time and revocations have made of it. */
export type LoanStanding = {
  /** Counted from 1, in the order that they were requested. */
  id: LoanId;
  /** Whose credits secure it. */
  borrower: Address;
  /** Who funded it. Before that, the only account that may; absent if any may. */
  lender?: Address | null;
  /** The kind of credit that secures it. */
  symbol: Symbol;
  /** The tonnes that do. */
  amount: Amount;
  /** What is lent and repaid, and for how long. */
  terms: LoanTerms;
  /** How far it has come. */
  status: LoanStatus;
  /** Absent until it is funded. */
  deadline?: Deadline | null;
  /** Whether its repayment waits in escrow, because the lender was frozen when it was made. */
  uncollected: boolean;
  /** Set while it is funded. It counts every pause so far, and so moves on while one lasts. */
  due_at?: Timestamp | null;
  /** Whether that time has come, so that it can be seized and not repaid. */
  overdue: boolean;
  /** The years of the credits that are in its escrow. */
  vintages: number[];
  /** The tonnes of those that are revoked. */
  revoked: Amount;
};

/** How far a loan has come. */
export type LoanStatus =
  /** Its collateral is in escrow, and it waits for a lender. */
  | "requested"
  /** The borrower has the principal. It stays so after it falls due, until it is seized. */
  | "funded"
  /** The borrower has paid, and has the collateral back. */
  | "repaid"
  /** It fell due, and the lender took the collateral. */
  | "seized"
  /** The borrower took the collateral back before anyone lent. */
  | "cancelled";

/** What a borrower asks for, and promises. */
export type LoanTerms = {
  /** The USDC that the lender pays the borrower. */
  principal: Amount;
  /** The USDC that frees the collateral, however early it is paid. */
  repayment: Amount;
  /** From the funding to the due time. Time that the registry is paused for does not count. */
  term_ms: number;
};

/** An agent's leave to retire. It sets nothing aside: the holder's credits stay free until the agent retires them. */
export type Mandate = {
  /** Counted from 1, in the order that they were granted. */
  id: MandateId;
  /** The account that granted it, and whose credits are retired. */
  holder: Address;
  /** The account that may retire them. */
  agent: Address;
  /** The one kind of credit that the agent may retire. */
  symbol: Symbol;
  /** The most that the agent may retire in all, in tonnes. */
  limit: Amount;
  /** The tonnes retired under it so far. */
  used: Amount;
  /** It cannot be used from this time on. Absent if it lasts until it is ended. */
  expires_at: Timestamp | null;
  /** Whether the holder or the agent has ended it. Expiry does not set this. */
  ended: boolean;
};

/** The number of a mandate to retire another's credits, counted from 1. */
export type MandateId = number;

/** One retirement under a mandate, kept so that its reference cannot be used again. */
export type MandateUse = {
  /** The mandate that it counts against. */
  mandate: MandateId;
  /** The agent's name for the sale that it answers for. */
  reference: string;
  /** The receipt that it made. */
  retirement: RetirementId;
};

/** The reserves that a pool's shares are swapped against. Neither is ever zero, or over a billion. */
export type Market = {
  /** The pool whose shares it trades. */
  pool: PoolName;
  /** The shares that it holds. */
  shares: Amount;
  /** The USDC that it holds. */
  usdc: Amount;
  /** The parts that the reserves are owned in, the locked ones included. */
  liquidity: Amount;
};

/** A MassID's UUID */
export type MassId = string;

/** A batch, and all that has been decided about it. */
export type MassIdRecord = {
  /** What the integrator states, as last extended or amended. */
  batch: Batch;
  /** The integrator that sent it, which alone may change it, and which gets the integrator's reward. */
  submitter: Address;
  /** Its place in the order of submission. */
  sequence: number;
  /** How often it has been extended or amended. */
  revision: number;
  /** The latest audit under each methodology version. A pass that was made again stays too, ahead of its successor, while a document or a certificate rests on it, or while its successor is a failure. */
  audits: Audit[];
  /** The verifier's rejections. They stand, under every methodology, until a verifier overturns them. */
  rejections: Decision[];
  /** Absent until an audit passes, and where the verifier ruled that this is a load of its own. */
  claim: LoadClaim | null;
  /** Absent until an operator records it. */
  recording: Recording | null;
  /** The certificates that count its benefit: the live ones, and any that were revoked after a sale. */
  certificates: CertificateId[];
  /** Absent unless an operator has revoked it. */
  revocation: Revocation | null;
};

/** Something that a decision rests on, and that others can change. */
export type Matter =
  /** Stands for every matter that has no stamp of its own: what happened before stamps were kept is unknown. */
  | { type: "protocol"; }
  /** The latest pause, a pauser's or governance's. */
  | { type: "pause"; }
  /** The upgrade that is scheduled. */
  | { type: "upgrade"; }
  /** The latest freeze of an account. */
  | { type: "freeze"; account: Address; }
  /** The latest rejection of a MassID. */
  | { type: "rejection"; mass_id: MassId; }
  /** The figures of a participant's that the amount of credits depends on. */
  | { type: "terms"; participant: ParticipantId; }
  /** The latest override of `unique`, of this MassID or against it. */
  | { type: "override"; mass_id: MassId; }
  /** Governance's revocation of a bridged certificate, after which its own bridge has no say in it. */
  | { type: "overruling"; certificate: CertificateId; }
  /** The hold that a decision would lift. */
  | { type: "hold"; };

/** What a tally adds up. */
export type Measure =
  /** The final weight of the batches that a recycler took, by the month of their drop-off. */
  | "received"
  /** The final weight of a generator's batches, by the month of their first event. */
  | "generated"
  /** The credits that a recycler's batches are good for, by the month of their recycling. */
  | "credited";

/** What an organisation publishes about its validator. */
export type Member = {
  /** What people call the validator. */
  name: string;
  /** Signs votes and proposals. */
  consensus_key: PublicKey;
  /** Identifies the node to its peers. */
  node_key: PublicKey;
  /** Where peers dial it, as `host:port`. */
  address: string;
};

/** Says which batches qualify for credits, for how many, and who is paid. Once added, it never changes. */
export type Methodology = {
  /** Its name and version. A change needs a new version. */
  id: MethodologyId;
  /** What its credits are issued as. The symbol must exist, and be neither retired nor a bridged one. */
  symbol: Symbol;
  /** `recycled_id` with a recycling symbol, or `gas_id` with a reduction symbol. */
  kind: CertificateKind;
  /** The methodologies that may not certify the same MassID as this one. */
  collides_with: string[];
  /** A batch must pass them all. They must include `custody`, `weights` and `unique`, and no name twice. */
  rules: Rule[];
  /** How many credits a batch that passes is good for. */
  formula: Formula;
  /** Who is paid what part of the price, when the vault sells its credits. */
  rewards: RewardTable;
};

/** One version of a methodology, shown as `bold-carbon@1`. */
export type MethodologyId = {
  /** What all its versions share, such as `bold-carbon`. */
  name: string;
  /** Tells apart the methodologies of one name, each of which never changes. */
  version: number;
};

/** A methodology version that governance has added, and whether it is still in use. */
export type MethodologyRecord = {
  /** As governance added it. */
  methodology: Methodology;
  /** A retired version audits and certifies no more. */
  retired: boolean;
};

/** A far network's certificate, as it was proved here. */
export type Mirror = {
  /** The link that it came over. */
  link: LinkName;
  /** The latest that was proved. */
  passport: Passport;
  /** The certificate that stands for it here. Absent until some of its credits have arrived. */
  certificate: CertificateId | null;
};

/** What one transaction did to the registry's money. */
export type MoneyEntry = {
  /** Its block. */
  height: number;
  /** That block's time. */
  at: Timestamp;
  /** Its deposits, withdrawals, purchases, rewards, trades with markets and repayments. A balance of the genesis is a deposit named `genesis`. */
  events: Event[];
};

/** The network's settings and standing, as of one height. */
export type Network = {
  /** The height of the block that this was read at. */
  height: number;
  /** The genesis hash, which every transaction must name. */
  chain: Hash;
  /** What was fixed when the network was founded. */
  charter: Charter;
  /** The settings that governance can change. */
  parameters: Parameters;
  /** In the order that they were admitted. No two share a consensus key or a node key. */
  validators: Validator[];
  /** The version of the rules, and the latest upgrade, past or to come. */
  protocol: Protocol;
  /** Whether the registry is paused, and until when. */
  pause: Pause;
  /** The USDC that has been deposited and paid out, in all. */
  treasury: Treasury;
  /** The methodologies whose credits may not be bridged in. */
  blocklist: Blocklist;
};

/** What a sender puts in the body of its next transaction. */
export type NextNonce = {
  /** The genesis hash, which the transaction must name. */
  chain: Hash;
  /** The one after the lane's last committed nonce, or 0. Waiting transactions are not counted. */
  nonce: number;
  /** The node's clock, to set an expiry by. */
  now: Timestamp;
};

export type Nonce = { account: Address; lane: number; next: number; };

/** The scope within which one serial number stands for one tonne. */
export type Numbering =
  /** By project alone: the other parts of its serials get respelled. */
  | { type: "verra"; project: number; }
  /** Its numbers start again in each batch. */
  | { type: "gold_standard"; project: number; batch: number; }
  /** Gold Standard credits that keep their CDM serials, and so the CDM's number for the project. */
  | { type: "cdm"; project: number; };

/** Credits of one symbol for sale at one price. */
export type Offer = {
  /** Counted from 1, in the order that they were opened. */
  id: OfferId;
  /** The vault, or the account that is reselling. */
  seller: Holder;
  /** The kind of credit that it sells. */
  symbol: Symbol;
  /** USDC for one tonne. */
  price: Amount;
  /** Set if it sells only the vault's stock of one collection. */
  collection: string | null;
  /** The only account that may take it. */
  buyer: Address | null;
  /** How much more it will sell. Absent if only the stock limits it. */
  remaining: Amount | null;
  /** It cannot be taken from this time on. Absent if it never expires. */
  expires_at: Timestamp | null;
  /** Set once it is closed, or has sold its limit. Expiry does not set this. */
  closed: boolean;
};

/** The number of an offer, counted from 1 across the vault's and resellers'. */
export type OfferId = number;

/** Whether an offer can be bought from, or why not. */
export type OfferStatus =
  /** It can. */
  | "open"
  /** Its seller has closed it. */
  | "closed"
  /** Its time is over. A reseller's credits stay in it until someone closes it. */
  | "expired"
  /** It has reached its limit, or its stock is gone. */
  | "sold_out"
  /** Governance has raised the floor above its price. */
  | "below_floor"
  /** Its seller's account is frozen. */
  | "seller_frozen"
  /** The whole registry is paused. */
  | "paused"
  /** What it holds is revoked. */
  | "revoked"
  /** Its stock is on hold. */
  | "on_hold";

export type OpenOffer = {
  symbol: Symbol;
  price: Amount;
  collection: string | null;
  buyer: Address | null;
  limit: Amount | null;
  expires_at: Timestamp | null;
};

/** What to buy from one offer. */
export type Order = {
  /** An open offer that is not reserved for another buyer. */
  offer: OfferId;
  /** In tonnes. It is filled in full, or the purchase is refused. */
  amount: Amount;
};

/** What a certificate rests on. */
export type Origin =
  /** A recorded MassID that passed an audit under `methodology`. `document` is the MassID's own. */
  | { type: "mass_id"; mass_id: MassId; methodology: MethodologyId; document: DocumentCid; }
  /** A removal project's approved report, for one monitoring period. */
  | { type: "project"; project: ProjectId; report: ReportId; period: Period; }
  /** A range of another registry's credits, locked at their source. `serial` is as the bridge wrote it. */
  | { type: "bridged"; serial: string; range: SerialRange; }
  /** The certificate `home` of a linked network, with the CID of its document there, and what it rests on. */
  | { type: "mirror"; link: LinkName; home: CertificateId; document: DocumentCid; source: Source; };

/** Serials that have left the chain, for the bridge to deliver at their source. */
export type Outbound = {
  /** Counted from 1, in the order that they were sent back. */
  id: OutboundId;
  /** The bridged certificate that they were taken from. */
  certificate: CertificateId;
  /** Whose credits they were. */
  account: Address;
  /** What the bridge must deliver, one serial for each tonne. */
  serials: SerialRange;
  /** The account at the source that should get them. */
  destination: string;
  /** The time of the block in which they left. */
  at: Timestamp;
};

/** The number of a range sent back to another registry, counted from 1. */
export type OutboundId = number;

/** One thing that this network asks of a linked one. */
export type Packet = {
  /** The chain that it is for. */
  chain: Hash;
  /** Counted from 1, for each chain. Packets may arrive in any order. */
  sequence: number;
  /** What it asks. */
  payload: PacketBody;
  /** The time of the block that sent it. */
  sent_at: Timestamp;
  /** It can arrive only in a block from before this time. A retirement has none. */
  deadline: Timestamp | null;
  /** What has become of it. */
  status: PacketStatus;
};

/** What a packet asks of the network that it is for. Each `symbol` is the one that the credits have at home. */
export type PacketBody =
  /** Gives `to` mirrors of credits that their home now holds in escrow. */
  | { type: "send"; sender: Address; to: Address; symbol: Symbol; lines: Line[]; }
  /** Gives `to` the credits that these mirrors stood for. */
  | { type: "return"; sender: Address; to: Address; symbol: Symbol; lines: Line[]; }
  /** Retires the credits whose mirrors the sender's receipt, `retirement`, has used up. */
  | {
    type: "retire";
    sender: Address;
    retirement: RetirementId;
    dedication: Dedication;
    symbol: Symbol;
    lines: Line[];
  };

/** Where a packet stands, for the network that sent it. */
export type PacketStatus =
  /** Nothing has been proved of it yet. It may have arrived. */
  | { type: "pending"; }
  /** It arrived, and did what it asked. */
  | { type: "delivered"; }
  /** It arrived and did nothing, so any credits have been refunded. */
  | { type: "bounced"; why: Bounce; }
  /** It did not arrive before its deadline, so its credits have been refunded. */
  | { type: "timed_out"; };

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfAcceptance = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Acceptance[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfAccount = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Account[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfAccreditation = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Accreditation[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfAlias = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Alias[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfAnalysis = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Analysis[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfArrival = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Arrival[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfAvailability = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Availability[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfBalance = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Balance[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfBatchLine = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: BatchLine[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfBridged = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Bridged[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfBundle = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Bundle[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfCeiling = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Ceiling[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfCertificate = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Certificate[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfClaim = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Claim[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfCollection = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Collection[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfCover = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Cover[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfCreditSymbol = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: CreditSymbol[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfCurrentReserves = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: CurrentReserves[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfDelivery = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Delivery[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfDeposit = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Deposit[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfFarHeader = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: FarHeader[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfFarValidators = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: FarValidators[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfForfeit = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Forfeit[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfFreshLink = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: FreshLink[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfHold = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Hold[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfHolder = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Holder[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfLink = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Link[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfLinkedReceipt = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: LinkedReceipt[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfLiquidity = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Liquidity[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfLoad = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Load[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfLoanStanding = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: LoanStanding[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfMandate = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Mandate[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfMandateUse = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: MandateUse[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfMarket = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Market[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfMassIdRecord = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: MassIdRecord[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfMethodologyRecord = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: MethodologyRecord[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfMirror = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Mirror[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfMoneyEntry = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: MoneyEntry[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfOffer = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Offer[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfOutbound = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Outbound[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfPacket = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Packet[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfParticipant = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Participant[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfPassport = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Passport[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfPayout = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Payout[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfPool = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Pool[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfPoolStock = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: PoolStock[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfProject = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Project[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfProposal = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Proposal[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfPurchase = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Purchase[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfReport = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Report[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfReserves = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Reserves[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfRetirement = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Retirement[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfReward = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Reward[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfRewards = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Rewards[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfSpent = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Spent[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfStamp = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Stamp[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfStandingOrder = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: StandingOrder[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfStory = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Story[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfSupply = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Supply[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfSwap = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Swap[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfTally = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Tally[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfTxReceipt = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: TxReceipt[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfUsedReference = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: UsedReference[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfVesting = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Vesting[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfVoter = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Voter[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfWithdrawal = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: Withdrawal[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** Part of a list, as of one height. A cursor names a place in the list's order, so it holds while blocks arrive. */
export type PageOfWithdrawnReport = {
  /** The height of the block that this page was read at. */
  height: number;
  /** Those that passed every filter, in the order asked for. */
  items: WithdrawnReport[];
  /** Set if there may be more, even after a short or empty page. */
  next?: Bytes | null;
};

/** A setting that governance can change, within fixed bounds. */
export type Parameter =
  /** How long an idle chain waits before it makes an empty block. */
  | "heartbeat_ms"
  /** How long validators wait for a proposed block in the first round. */
  | "propose_timeout_ms"
  /** How long validators wait for the last votes in the first round. */
  | "vote_timeout_ms"
  /** How far a block's time may be from a validator's clock in the first round. */
  | "clock_tolerance_ms"
  /** A proposal passes with more than this share of all GOV, in hundredths of a percent. */
  | "approval_basis_points"
  /** How long a proposal has to pass, and then again to be executed once its timelock is over. */
  | "voting_period_ms"
  /** How long a proposal that has passed must wait. */
  | "timelock_ms"
  /** The share of each removal certificate that goes to the buffer, in hundredths of a percent. */
  | "buffer_basis_points";

/** The figures that governance can change without a new release. */
export type Parameters = {
  /** How long an idle chain waits before it makes an empty block. */
  heartbeat_ms: number;
  /** How long validators wait for a proposal in the first round. Later rounds wait longer. */
  propose_timeout_ms: number;
  /** How long they wait for the last votes in the first round, once a quorum has voted without agreeing. */
  vote_timeout_ms: number;
  /** How far a block's time may be from a validator's clock in the first round. */
  clock_tolerance_ms: number;
  /** A proposal passes with more than this share of all GOV, in hundredths of a percent. */
  approval_basis_points: number;
  /** How long a proposal has to pass, and then again to be executed once its timelock is over. */
  voting_period_ms: number;
  /** How long a proposal that has passed must wait. */
  timelock_ms: number;
  /** The share of each removal certificate that goes to the buffer, in hundredths of a percent. */
  buffer_basis_points: number;
};

/** A business that is registered, so that its rewards can be paid. */
export type Participant = {
  /** The hash that batches list it under. */
  id: ParticipantId;
  /** Decides whether, as a generator, it keeps its whole share. */
  size: BusinessSize;
  /** Where its rewards are paid. Until there is one, they wait. */
  account: Address | null;
};

/** a participant id of 64 hexadecimal digits */
export type ParticipantId = string;

/** A participant in one role. It is listed once for each role that it has. */
export type Party = {
  /** The business, which need not be registered. */
  id: ParticipantId;
  /** What it did with this batch. */
  role: PartyRole;
};

/** The part that a participant plays in a batch's chain of custody. */
export type PartyRole =
  /** Produced the waste. */
  | "generator"
  /** Looks after the bin that the waste was collected in. */
  | "bin_custodian"
  /** Carried the waste. */
  | "hauler"
  /** Received and sorted the waste. */
  | "processor"
  /** Recycled or composted the waste. */
  | "recycler";

/** A certificate as another network needs to know it. It is made when its credits are first sent. */
export type Passport = {
  /** Its number at home. */
  certificate: CertificateId;
  /** Its symbol at home. */
  symbol: Symbol;
  /** What a tonne of it stands for. */
  benefit: Benefit;
  /** Its year. */
  vintage: number;
  /** Where the work was done. */
  country: Country;
  /** The account at home that vouched for it. */
  verifier: Address;
  /** The CID of its provenance document, which its home serves. */
  document: DocumentCid;
  /** What it rests on. */
  source: Source;
  /** Those of its source registry, if it has one. */
  labels: string[];
  /** The tonnes that such a registry has confirmed as retired. They are those with the lowest serials. */
  confirmed_tonnes: number;
  /** Absent unless it has been revoked at home. */
  revocation: Revocation | null;
  /** How often one of the last three has changed. */
  revision: number;
  /** The block at home in which one last did; zero if never. */
  revised_in: number;
};

/** Whether the registry is paused, by governance or by a pauser. */
export type Pause = {
  /** Set while governance's own pause lasts, which is until it resumes the registry. */
  by_governance: boolean;
  /** When the latest pause by a pauser lapses. */
  until: Timestamp;
  /** When a pauser may next pause. */
  not_before: Timestamp;
};

export type PausedTime = { total_ms: number; at: Timestamp; };

/** A participant id, or an account's address */
export type Payee = string;

/** What a kind of vehicle can carry. */
export type Payload = {
  /** The most net weight of one load. */
  most_kg: Grams;
  /** Whether it goes on the scale with its load, and so needs a tare or a weight that is stated to be net. */
  needs_tare: boolean;
};

/** A payment that has settled a withdrawal, kept so that it cannot settle another. */
export type Payout = {
  /** The treasurer's name for the payment. */
  reference: string;
  /** The withdrawal that it paid. */
  withdrawal: WithdrawalId;
  /** The time of the block that settled it. */
  at: Timestamp;
};

/** Another node, as this one sees it. */
export type PeerStatus = {
  /** The key that it identifies itself with. */
  node_key: PublicKey;
  /** Set if it is a validator. */
  name?: string | null;
  /** The software that it says it runs, once it has said. */
  version?: string | null;
  /** The height that it claims. */
  height: number;
  /** The version of the peer protocol that it is spoken to in. */
  protocol?: number | null;
  /** How long a message takes there and back, once that has been measured. */
  round_trip_ms?: number | null;
};

/** The time from `from` up to, but not including, `until`. */
export type Period = {
  /** Its first instant. */
  from: Timestamp;
  /** The first instant after it. */
  until: Timestamp;
};

/** A holder, or issued, retired, cancelled or withdrawn */
export type Place = string;

/** Like credits that are held together, against shares. */
export type Pool = {
  /** Its name, and which credits it takes. */
  terms: PoolTerms;
  /** How much it takes. */
  limits: PoolLimits;
  /** All that accounts and its market hold. One share was given for each tonne. */
  shares: Amount;
  /** The unrevoked tonnes that it holds. It is never more than `shares`. */
  backing: Amount;
};

/** How much a pool takes. Governance can change it. */
export type PoolLimits = {
  /** The most shares that there may be. Zero closes it to deposits. */
  cap: Amount | null;
  /** In tonnes. */
  smallest_deposit: Amount | null;
};

/** A pool's name, which is the symbol of its shares, such as P-BIOW */
export type PoolName = string;

/** A pool's unrevoked credits of one vintage, country and provenance. */
export type PoolStock = {
  /** The pool that holds them. */
  pool: PoolName;
  /** Their year. */
  vintage: number;
  /** Where the work was done. */
  country: Country;
  /** What they were issued under. */
  provenance: Provenance;
  /** In tonnes. It is zero once they have all left. */
  amount: Amount;
};

/** Which credits a pool takes. It never changes, since holders rely on it. */
export type PoolTerms = {
  /** Also the symbol of its shares, so no kind of credit may have it. */
  name: PoolName;
  /** The one kind of credit that it holds. */
  symbol: Symbol;
  /** The years that it takes. With none, it takes any. */
  vintages: number[];
  /** Those that it takes, such as `bold-carbon`, `bold-carbon@2` or another registry's `VM0007`. With none, it takes any. */
  methodologies: string[];
};

/** Some of the sender's credits of one symbol. */
export type Portion = {
  /** The kind of credit. It cannot be USDC or GOV. */
  symbol: Symbol;
  /** In tonnes. */
  amount: Amount;
  /** The certificates to take from, in order. With none, the oldest go first. */
  certificates: CertificateId[];
};

/** Where a node has a transaction, if anywhere. */
export type Progress =
  /** In neither this node's blocks nor its mempool. Another node may still hold it. */
  | "unknown"
  /** In this node's mempool, waiting for a block. */
  | "pending"
  /** In a final block, whether it succeeded or was refused. */
  | "committed";

/** A removal project that has been endorsed, and how much has been approved for it. */
export type Project = {
  /** Counted from 1, in the order that they were endorsed. */
  id: ProjectId;
  /** What its endorser vouched for. They never change. */
  terms: ProjectTerms;
  /** The account that vouches for it now. The project can issue only while that account has the endorser role. */
  endorser: Address;
  /** The periods of its approved reports, less those withdrawn. They never overlap. */
  periods: Period[];
  /** The total of those reports. */
  approved: Amount;
  /** Set once its endorser or governance has stopped it from issuing. */
  revocation: Revocation | null;
};

/** The number of a removal project, counted from 1 in order of endorsement. */
export type ProjectId = number;

/** What an endorser vouches for. */
export type ProjectTerms = {
  /** What its certificates' documents call it. */
  name: string;
  /** Issues the project's certificates, and gets their credits. */
  account: Address;
  /** What its credits are issued as: a removal symbol that is neither retired nor a bridged one. */
  symbol: Symbol;
  /** Where the removal takes place. */
  country: Country;
  /** Where the carbon goes: biochar, reforestation, direct air capture. */
  sink: string;
  /** How long the carbon is expected to stay stored. */
  durability_years: number;
  /** The most that it may ever issue, under this endorsement and any other. */
  cap: Amount;
};

/** A proposal keeps the terms that were in force when it was made, so changing them cannot rush or sink it. */
export type Proposal = {
  /** Counted from 1, in the order that they were made. */
  id: ProposalId;
  /** The account that made it, which alone may cancel it. */
  proposer: Address;
  /** One line that tells voters what it is for. */
  title: string;
  /** The case for it, in the proposer's words. */
  description: string | null;
  /** Made in order, and all or none, when it is executed. */
  changes: Change[];
  /** The GOV that has voted for it. */
  support: Amount;
  /** It passes with more than this. */
  needed: Amount;
  /** No vote can be cast from this time on, though one can still be withdrawn. */
  voting_ends_at: Timestamp;
  /** How long it must wait between passing and being executed. */
  timelock_ms: number;
  /** Set while it has enough support: the end of its timelock. */
  executable_at: Timestamp | null;
  /** It cannot be executed from this time on, even if it has passed. */
  expires_at: Timestamp;
  /** Set once it has been executed or cancelled. */
  outcome: ProposalStatus | null;
};

/** The number of a proposal to governance, counted from 1. */
export type ProposalId = number;

/** Where a proposal stands. */
export type ProposalStatus =
  /** It has too little support so far, and votes can still be cast. */
  | "voting"
  /** It has passed, and is waiting out its timelock. */
  | "timelocked"
  /** Its timelock is over, and anyone may execute it. */
  | "executable"
  /** Its changes have been made. */
  | "executed"
  /** Its proposer has closed it. */
  | "cancelled"
  /** Voting is over and it has too little support, or it was not executed in time. */
  | "expired";

/** Which version of the rules is in force, and when that changes. */
export type Protocol = {
  /** The version in force before `upgrade`. */
  version: number;
  /** The latest upgrade, past or to come. */
  upgrade: Upgrade | null;
};

/** What the state holds under one key, with the proof. */
export type ProvenEntry = {
  /** The record as it is stored, or null if there is none. */
  value?: Bytes | null;
  /** The encoded Merkle proof that ties the value, or its absence, to the header's state root. */
  proof: Bytes;
};

/** What many certificates can have in common of their origins. */
export type Provenance =
  /** Batches of waste, under one methodology. */
  | { type: "methodology"; methodology: MethodologyId; }
  /** One removal project. */
  | { type: "project"; project: ProjectId; }
  /** One project of another registry. */
  | { type: "registry"; numbering: Numbering; }
  /** One linked network. */
  | { type: "link"; link: LinkName; };

/** a public key of 64 hexadecimal digits */
export type PublicKey = string;

/** The receipt of a purchase. */
export type Purchase = {
  /** Counted from 1, in the order that they were made. */
  id: PurchaseId;
  /** The account that paid, and got the credits. [`Purchase::FOR_COVER`] where the buffer paid, to cover a shortfall. */
  buyer: Address;
  /** The time of the block in which it was made. */
  at: Timestamp;
  /** The one kind of credit that was bought. */
  symbol: Symbol;
  /** The tonnes bought, from all its offers. */
  amount: Amount;
  /** The USDC paid, to the vault and to resellers together. */
  cost: Amount;
  /** One for each order, in the buyer's order. */
  fills: Fill[];
  /** Set if some or all of it was retired as it was bought. */
  retirement: RetirementId | null;
  /** The CID of its provenance document. */
  document: DocumentCid;
};

/** The number of a purchase's receipt, and of its rewards, counted from 1. */
export type PurchaseId = number;

/** What credits are retired for. */
export type Purpose =
  /** Offsets by the beneficiary's own choice. */
  | "voluntary"
  /** Meets an obligation under a law or a scheme. */
  | "compliance"
  /** Supports the work without offsetting anything. */
  | "contribution";

/** A fraction, as a decimal with at most ten places; 1 is the whole */
export type Ratio = string;

export type Receipt = {
  transaction: Hash;
  sender: Address | null;
  signers: PublicKey[];
  work: number;
  failure: Failure | null;
  events: Event[];
};

/** The number and the document that a MassID gets when an operator records it. */
export type Recording = {
  /** Counted from 1, in the order that MassIDs were recorded. */
  number: number;
  /** The time of the block that recorded it. */
  at: Timestamp;
  /** The audits that it had passed by then, which its document names. */
  audits: MethodologyId[];
  /** The CID of the MassID's provenance document. */
  document: DocumentCid;
};

/** The figures of a recycler's that its endorser vouches for, and that audits use. */
export type RecyclerTerms = {
  /** What would have become of the waste, which picks the emission factor. */
  baseline: Baseline;
  /** Tonnes CO2e that the recycler itself emits for a tonne of waste. */
  emissions: Ratio;
  /** The fraction of a load that its sorting deducts. */
  sorting_factor: Ratio | null;
};

/** A refusal's number and fields are hashed into receipts and never change. Its wording may. */
export type Refusal =
  /** The action is unsound, in the way that `flaw` names. */
  | { type: "invalid"; flaw: Flaw; }
  /** The action names a record that `table` does not hold. */
  | { type: "not_found"; table: Table; id: string; }
  /** The action would make a record under an id that is taken. */
  | { type: "already_exists"; table: Table; id: string; }
  /** The record that the action needs has ended, expired, been settled or been retired. */
  | { type: "closed"; table: Table; id: string; }
  /** The action is reserved to one account, `owner`, and another sent it. */
  | { type: "not_owner"; owner: Address; }
  /** The sender has not been granted the role that the action needs, or an account lacks one being taken from it. */
  | { type: "missing_role"; account: Address; role: Role; }
  /** A registrar has frozen the sender, the receiver, or the owner of the escrow being drawn on. */
  | { type: "frozen"; account: Address; }
  /** A pause stops this action. With no `until`, it lasts until governance ends it. */
  | { type: "paused"; until: Timestamp | null; }
  /** A retry: the sender's transaction `first` succeeded with the same reference and the same actions. */
  | { type: "already_done"; reference: string; first: Hash; }
  /** The sender's transaction `first` succeeded with the same reference and other actions. */
  | { type: "reference_taken"; reference: string; first: Hash; }
  /** The meter passed `limit` units, or a provenance document would be over `limit` bytes. */
  | { type: "too_much_work"; limit: number; }
  /** A record would hold more than `limit` entries in one of its lists. */
  | { type: "list_full"; limit: number; }
  /** A sum or a product does not fit in 64 bits, or a difference would be below zero. */
  | { type: "overflow"; }
  /** An amount or a price is zero, or over a billion. */
  | { type: "amount_out_of_range"; amount: Amount; }
  /** What a decision was made on changed afterwards, in block `height`. */
  | { type: "changed_since"; matter: Matter; height: number; }
  /** A withdrawal would be settled by a payment that has settled another, under the reference `known`. */
  | { type: "payment_counted"; known: string; }
  /** A balance, an offer or the stock behind it has less than the action would take. */
  | { type: "insufficient"; symbol: Symbol; available: Amount; needed: Amount; }
  /** The receiver or the buyer is the account that the value would come from. */
  | { type: "sent_to_self"; }
  /** The action would move a revoked certificate's credits, or revoke it again. */
  | { type: "certificate_revoked"; certificate: CertificateId; }
  /** The symbol's country rule shuts out the account that would receive the credits. */
  | { type: "country_barred"; symbol: Symbol; country: Country; }
  /** A named certificate or offer is of another symbol than the rest of the action. */
  | { type: "wrong_symbol"; expected: Symbol; found: Symbol; }
  /** The transaction would draw on more than `limit` certificates. This action could take `would_fit` tonnes. */
  | { type: "spans_too_many"; limit: number; would_fit: Amount; }
  /** A transfer would leave less GOV than `locked`, the sender's largest vote on a proposal still open. */
  | { type: "locked_by_votes"; locked: Amount; }
  /** A registrar named a payout account for a participant that is paid through another, `account`. */
  | { type: "already_linked"; participant: ParticipantId; account: Address; }
  /** A reward is claimed, or a link moved, for a participant that has nowhere to be paid. */
  | { type: "not_linked"; participant: ParticipantId; }
  /** A grant would let one account both audit batches and issue their certificates. */
  | { type: "roles_conflict"; }
  /** A batch has an event later than the time of the block, `now`. */
  | { type: "event_in_future"; at: Timestamp; now: Timestamp; }
  /** An integrator would extend or amend a batch after one of its audits has passed. */
  | { type: "mass_id_frozen"; mass_id: MassId; }
  /** The action would change, audit, record, certify or revoke a MassID that the operator has revoked. */
  | { type: "mass_id_revoked"; mass_id: MassId; }
  /** The sender would judge or vouch for what it submitted, what it has vouched for, or what pays it. */
  | { type: "own_work"; }
  /** An audit is repeated under a methodology version whose last audit was a pass, and would change nothing. */
  | { type: "already_passed"; mass_id: MassId; methodology: MethodologyId; }
  /** An audit leaves `attest` off, and says nothing of one of the attested rules. */
  | { type: "undecided"; rule: string; }
  /** A decision names a rule that is computed or unknown. Of the computed ones, only `unique` can be passed. */
  | { type: "not_decidable"; rule: string; }
  /** A verifier rejects, overturns a rejection or overrides `unique` without saying why. */
  | { type: "reason_needed"; rule: string; }
  /** A MassID is recorded before any audit has passed, or certified before one has under that methodology. */
  | { type: "not_passed"; mass_id: MassId; }
  /** The operator would give a MassID a second number. */
  | { type: "already_recorded"; mass_id: MassId; number: number; }
  /** A certificate is asked for on a MassID that has no number and document yet. */
  | { type: "not_recorded"; mass_id: MassId; }
  /** The report has its certificate, or the MassID has one of that kind or from a colliding methodology. */
  | { type: "already_certified"; certificate: CertificateId; }
  /** The audit passed, but the methodology's formula gave zero. */
  | { type: "nothing_to_issue"; mass_id: MassId; }
  /** An audit was decided on another revision of the batch than the present one, `revision`. */
  | { type: "revised"; mass_id: MassId; revision: number; decided_on: number; }
  /** A MassID would be recorded or certified while a verifier's rejection of it stands. */
  | { type: "rejection_stands"; mass_id: MassId; rule: string; }
  /** A MassID that passed under protocol 1 would be certified, and is likely the same load as `other`. */
  | { type: "has_twin"; mass_id: MassId; other: MassId; }
  /** The offer names the one account that may take it, and that is not the sender. */
  | { type: "offer_reserved"; offer: OfferId; }
  /** A vault's offer is opened or taken at less than the symbol's floor. Both are USDC for one tonne. */
  | { type: "below_floor"; price: Amount; floor: Amount; }
  /** A purchase's orders add up to more USDC than the buyer's cap. */
  | { type: "cost_too_high"; cost: Amount; max_cost: Amount; }
  /** A claim's allocation, index and path do not match the Merkle root that the purchase stored. */
  | { type: "wrong_proof"; purchase: PurchaseId; }
  /** The allocation at `index`, from 0, is claimed a second time. */
  | { type: "already_claimed"; purchase: PurchaseId; index: number; }
  /** A sweep or a cover names a certificate that is still good. */
  | { type: "not_revoked"; certificate: CertificateId; }
  /** A cover is for more tonnes than the holder has frozen or, with no holder, than the shortfall that nobody holds. */
  | { type: "cover_too_large"; amount: Amount; open: Amount; }
  /** The project has been revoked, or its endorser no longer has that role. */
  | { type: "not_endorsed"; project: ProjectId; }
  /** A report shares some time with `period`, that of an earlier report on the project. */
  | { type: "period_overlaps"; period: Period; }
  /** A report would take the project's approved tonnes past the most that it was endorsed for. */
  | { type: "over_cap"; amount: Amount; left: Amount; }
  /** A project of that name, with the same account or in the same country, is endorsed already. */
  | { type: "already_endorsed"; project: ProjectId; }
  /** A report has the very evidence of `report`, for some of the same time. */
  | { type: "evidence_used"; report: ReportId; }
  /** The sender of a proposal or a vote has a GOV balance of zero. */
  | { type: "no_voting_weight"; }
  /** A proposal is executed while its votes add up to `needed` or less. */
  | { type: "not_approved"; proposal: ProposalId; support: Amount; needed: Amount; }
  /** A timelock, a vesting's date or the wait between pauses has not yet run out. */
  | { type: "too_early"; not_before: Timestamp; }
  /** A proposal or a genesis sets a parameter outside its fixed bounds, which include both ends. */
  | { type: "parameter_out_of_bounds"; parameter: Parameter; value: number; min: number; max: number; }
  /** A candidate's two signatures do not both verify for its details and this chain. */
  | { type: "no_consent"; validator: PublicKey; }
  /** A removal, by governance or for double voting, would leave nobody to make blocks. */
  | { type: "last_validator"; }
  /** A validator's conflicting votes date from before it last took office. */
  | { type: "stale_evidence"; height: number; since: number; }
  /** The tranche, counted from 1, does not exist or has been released in full. */
  | { type: "nothing_to_release"; vesting: VestingId; tranche: number; }
  /** An agent would retire more tonnes than the mandate's limit still allows. */
  | { type: "over_mandate"; amount: Amount; left: Amount; }
  /** An agent uses a reference for the second time, under one mandate or a renewal of it. */
  | { type: "already_retired"; reference: string; retirement: RetirementId; }
  /** A serial is in none of the known forms, has an empty or oversized range, or comes in with no country. */
  | { type: "unreadable_serial"; serial: string; }
  /** The project, the vintage or the amount that the bridge states is not the one in the serial. */
  | { type: "serial_disagrees"; field: string; stated: string; in_serial: string; }
  /** Part of a range has come in before, and has not been sent back. */
  | { type: "serials_live"; certificate: CertificateId; serials: SerialRange; }
  /** Part of a range that would come in has been reported spent by the bridge. */
  | { type: "serials_spent"; serials: SerialRange; }
  /** A range that would come in states a methodology that is on the blocklist. */
  | { type: "methodology_blocked"; methodology: string; }
  /** The bridge would confirm more tonnes of a certificate than retirements on this chain account for. */
  | { type: "not_retired_here"; total: Amount; retired: Amount; }
  /** Part of a range was sent back by `outbound`, which has been neither delivered nor returned. */
  | { type: "serials_owed"; outbound: OutboundId; serials: SerialRange; }
  /** More would be issued again than the unbroken run of good serials at the top of the range. */
  | { type: "too_few_serials"; amount: Amount; left: Amount; }
  /** A revocation has left the pool `missing` tonnes short of its shares, which stops deposits, swaps and new liquidity. */
  | { type: "pool_short"; pool: PoolName; missing: Amount; }
  /** A named certificate is of a vintage or a methodology that the pool does not list. */
  | { type: "not_poolable"; pool: PoolName; certificate: CertificateId; }
  /** The holder has fewer credits than are needed that meet the pool's terms, and are neither revoked nor on hold. */
  | { type: "too_few_poolable"; pool: PoolName; available: Amount; needed: Amount; }
  /** A deposit would pass the pool's cap, or a top-up would give it more tonnes than it has shares. */
  | { type: "pool_full"; pool: PoolName; room: Amount; }
  /** A deposit is under the pool's smallest. */
  | { type: "deposit_too_small"; pool: PoolName; least: Amount; }
  /** A redemption would draw on more than `limit` certificates. It could be of `most` shares. */
  | { type: "redeems_too_many"; limit: number; most: Amount; }
  /** What the sender would get rounds down to zero. With no `least`, no amount would give any. */
  | { type: "comes_to_nothing"; least: Amount | null; }
  /** A swap names a pool whose market nobody has opened, or everybody has left. */
  | { type: "no_market"; pool: PoolName; }
  /** A trade would empty a reserve, or take one over a billion. It could be of `most` shares. */
  | { type: "too_much_for_market"; pool: PoolName; most: Amount; }
  /** A sale would bring less USDC than the seller's limit. */
  | { type: "proceeds_too_low"; proceeds: Amount; min_proceeds: Amount; }
  /** Liquidity would be added or removed outside the sender's limits. It now comes to `shares` and `usdc`. */
  | { type: "market_moved"; shares: Amount; usdc: Amount; }
  /** A redemption would give fewer tonnes than the sender's limit. */
  | { type: "redeems_too_little"; amount: Amount; min_amount: Amount; }
  /** More liquidity would be removed than the sender has. */
  | { type: "too_little_liquidity"; pool: PoolName; available: Amount; }
  /** The action is for a loan at another stage. */
  | { type: "wrong_loan_status"; loan: LoanId; status: LoanStatus; needed: LoanStatus; }
  /** A loan would be repaid at or after its due time. */
  | { type: "loan_overdue"; loan: LoanId; due_at: Timestamp; }
  /** Collateral would be seized before the due time. */
  | { type: "loan_not_due"; loan: LoanId; due_at: Timestamp; }
  /** A link carries nothing: it was frozen or, with `lapsed_at`, heard nothing new for its trusting period. */
  | { type: "link_frozen"; link: LinkName; lapsed_at: Timestamp | null; }
  /** A far header at `height` is not signed by the validators that the link trusts, or does not follow from them. */
  | { type: "not_certified"; link: LinkName; height: number; }
  /** A proof does not lead to the state root of the far header at `height`. */
  | { type: "not_proved"; link: LinkName; height: number; }
  /** A packet would be received at or after its deadline. */
  | { type: "packet_expired"; sequence: number; deadline: Timestamp; }
  /** A packet would be refunded under a header from before its deadline, or has none. */
  | { type: "packet_still_due"; sequence: number; }
  /** The link does not list the symbol, or it is another link's mirror. */
  | { type: "not_linkable"; link: LinkName; symbol: Symbol; }
  /** The link's escrow would pass its cap. */
  | { type: "link_full"; link: LinkName; room: Amount; };

/** Some of one holder's revoked credits, to be replaced. */
export type Replacement = {
  /** An account or an escrow. A pool gets no more than it is short of, and the buffer gets the rest. */
  holder: Holder;
  /** In tonnes, and no more than it holds. */
  amount: Amount;
};

/** What a verifier found that a project removed in one period. */
export type Report = {
  /** Counted from 1, in the order that they were approved, across all projects. */
  id: ReportId;
  /** The project that removed the carbon. */
  project: ProjectId;
  /** The monitoring period, whose last moment gives the vintage. */
  period: Period;
  /** The tonnes CO2e removed, the buffer's share included. */
  amount: Amount;
  /** The CIDs of files, kept elsewhere, that support it. */
  evidence: EvidenceCid[];
  /** The account that approved it. */
  verifier: Address;
  /** Absent until the project issues its credits. */
  certificate: CertificateId | null;
};

/** Shows that a validator signed two conflicting votes, which removes it. Anyone may send it. */
export type ReportEquivocation = {
  /** A vote that the validator signed in its present term. */
  first: SignedVote;
  /** Its vote of the same kind, height and round, with a different `block`. */
  second: SignedVote;
};

/** The number of an approved report, counted from 1 across all projects. */
export type ReportId = number;

/** It says what was so at one moment, and locks nothing. */
export type Reserves = {
  /** Counted from 1, in the order that they were committed. */
  id: ReservesId;
  /** The account that committed to it, and that then held at least the total. */
  custodian: Address;
  /** The kind of credit that it owes its clients. */
  symbol: Symbol;
  /** The root of the tree of the clients' balances, whose sum is their total. */
  root: SumNode;
  /** The block in which its holdings were checked. */
  height: number;
  /** The time of that block. */
  at: Timestamp;
};

/** The number of a commitment to reserves, counted from 1 across all custodians. */
export type ReservesId = number;

/** Asks for credits to be retired as they are bought, in the order that they are bought. */
export type RetireOnPurchase = {
  /** Absent to retire all that is bought. */
  amount: Amount | null;
  /** For whom and for what, as the receipt will say. */
  dedication: Dedication;
};

/** Serial numbers count the grams of one certificate from 1. Both ends are included. */
export type RetiredLine = {
  /** The certificate whose grams these are. */
  certificate: CertificateId;
  /** In tonnes. */
  amount: Amount;
  /** One more than the grams that the certificate had retired before. */
  first_serial: number;
  /** The grams that the certificate had retired in all, once these were. */
  last_serial: number;
};

/** The receipt of a retirement. */
export type Retirement = {
  /** Counted from 1, in the order that they were made. */
  id: RetirementId;
  /** Whose credits they were. [`Retirement::FROM_AFAR`] where their mirrors were retired on a linked network. */
  account: Address;
  /** The time of the block in which they were retired. */
  at: Timestamp;
  /** The one kind of credit that was retired. */
  symbol: Symbol;
  /** The tonnes retired: the sum of its lines. */
  amount: Amount;
  /** The certificates that they came from, with their serial numbers. */
  lines: RetiredLine[];
  /** For whom, and for what, they were retired. */
  dedication: Dedication;
  /** The purchase that it was part of. */
  purchase: PurchaseId | null;
  /** The CID of its provenance document. */
  document: DocumentCid;
};

/** The number of a retirement's receipt, counted from 1. */
export type RetirementId = number;

/** When and why a MassID, a certificate or a project was revoked. It is never undone. */
export type Revocation = {
  /** The time of the block that revoked it. */
  at: Timestamp;
  /** As the revoker gave it, or as the chain wrote it for serials spent at their source. */
  reason: string;
};

/** One allocation of a purchase's rewards to a payee. */
export type Reward = {
  /** Whether it has been paid already. */
  claimed: boolean;
  /** The USDC of the allocation that governance has taken. A claim pays the rest. */
  forfeited?: Amount;
  /** The action that claims it. */
  claim: ClaimReward;
};

/** What a part of a credit's price is paid for. */
export type RewardRole =
  /** Produced the waste. */
  | "generator"
  /** Kept the bin that the waste was collected in. */
  | "bin_custodian"
  /** Carried the waste. */
  | "hauler"
  /** Sorted or prepared the waste for recycling. */
  | "processor"
  /** Recycled the waste. */
  | "recycler"
  /** The Community Impact Pool, which gets half the share of each generator that is not registered as small. */
  | "pool"
  /** Submitted the batch. */
  | "integrator"
  /** Wrote the methodology. */
  | "author"
  /** Implemented the methodology. */
  | "developer"
  /** Gets its own share, and whatever nobody else does. */
  | "network";

/** How a methodology splits a credit's price, and the payees that are the same for every batch. */
export type RewardTable = {
  /** For the subtypes that have no split of their own. */
  split: Split;
  /** The exceptions. The first that lists a batch's subtype applies. */
  by_subtype: SubtypeSplit[];
  /** The participant that wrote the methodology. */
  author: ParticipantId;
  /** The participant that implemented the methodology. */
  developer: ParticipantId;
  /** The participant that gets the network's share, and whatever nobody else does. */
  network: ParticipantId;
  /** The Community Impact Pool. */
  pool: ParticipantId;
};

/** What the chain keeps of one purchase's allocations: enough to check a claim on any of them. */
export type Rewards = {
  /** The purchase whose cost they share out. */
  purchase: PurchaseId;
  /** The Merkle root of the allocations. */
  root: Hash;
  /** How many allocations there are. */
  leaves: number;
  /** The USDC allocated, claimed or not: the cost of what the vault sold. */
  total: Amount;
};

/** What governance has trusted an account to do. */
export type Role =
  /** Opens, freezes and unfreezes accounts, and registers participants. */
  | "registrar"
  /** Submits batches, and extends and amends its own. */
  | "integrator"
  /** Audits batches and approves projects' reports. It cannot also be an operator. */
  | "verifier"
  /** Accredits facilities and endorses projects. */
  | "endorser"
  /** Records MassIDs, issues their certificates, revokes, and manages the vault's offers and collections. */
  | "operator"
  /** Credits deposits of USDC, and settles or returns withdrawals. */
  | "treasurer"
  /** Brings in other registries' credits, reports spent serials, confirms retirements and sets labels. */
  | "bridge"
  /** Can pause the registry until governance has had time to act. */
  | "pauser";

/** One check that a methodology puts a batch to. */
export type Rule =
  /** The batch is of this material, and of one of these subtypes. */
  | { type: "material"; material: string; subtypes: string[]; }
  /** The waste code belongs to the subtype, and the formula has a factor for it. */
  | { type: "waste-code"; codes: SubtypeCodes[]; exempt_subtypes: string[]; }
  /** A hauler is needed too, unless the vehicle is one that needs none. */
  | {
    type: "participants";
    exactly_one: PartyRole[];
    at_most_one: PartyRole[];
    haulerless_vehicles: string[];
  }
  /** There is a pick-up, then a drop-off at the recycler, then a recycling. */
  | { type: "custody"; }
  /** The final weight is the net weight, or the share, less the deductions, and these match any sorting factor of the recycler's. Each may be out by `tolerance_kg`. */
  | { type: "weights"; tolerance_kg: Grams; }
  /** Whole hours from the first drop-off to the recycling, both bounds included. */
  | { type: "composting-time"; min_hours: number; max_hours: number; }
  /** Recycled no earlier than 1 January, this many years back. */
  | { type: "project-period"; years_back: number; }
  /** Each of these roles is filled, and all who fill it are accredited at the time of the audit. */
  | { type: "accreditation"; roles: PartyRole[]; }
  /** The batch's load has enough weight unclaimed. */
  | { type: "unique"; }
  /** Needs private data, so the verifier decides it. */
  | { type: "attested"; name: string; }
  /** The load is one that its vehicle could have carried. `otherwise` holds for a vehicle that is not listed, or not stated. */
  | { type: "payload"; vehicles: VehiclePayload[]; otherwise: Payload; }
  /** The recycler's batches are good for no more than this in any 12 calendar months in a row. */
  | { type: "annual-limit"; most: Amount; }
  /** The recycler's month passes its ceiling, if it has one, by no more than this fraction. */
  | { type: "capacity"; margin: Ratio; }
  /** The generator's month passes its ceiling, if it has one, by no more than this fraction. */
  | { type: "ceiling"; margin: Ratio; }
  /** Each participant in these roles that is accredited now has been since the first event that it took part in. */
  | { type: "accredited-then"; roles: PartyRole[]; };

/** How one rule came out in an audit. */
export type RuleResult = {
  /** The rule's name, such as `custody`. */
  rule: string;
  /** Whether it passed, and on whose word. */
  verdict: Verdict;
};

/** One serial for each tonne. Both ends are included. */
export type SerialRange = {
  /** The registry, the project and any batch that the numbers count within. */
  numbering: Numbering;
  /** The lowest serial number. */
  first: number;
  /** The highest serial number. */
  last: number;
};

export type Series =
  | "submission"
  | "recorded_mass_id"
  | "certificate"
  | "offer"
  | "purchase"
  | "retirement"
  | "withdrawal"
  | "project"
  | "report"
  | "proposal"
  | "vesting"
  | "mandate"
  | "bundle"
  | "reserves"
  | "outbound"
  | "loan";

/** A part of the price, fixed when a certificate is issued. */
export type Share = {
  /** What the payee is paid for. */
  role: RewardRole;
  /** Who is paid. One with two roles has two shares. */
  payee: Payee;
  /** The fraction of the price that it gets. */
  share: Ratio;
};

/** Where selection by age finds a holding. It repeats facts of the certificate because an index entry must follow from its own record alone. */
export type Shelf = {
  /** The certificate's symbol, within which selection looks. */
  symbol: Symbol;
  /** The certificate's year. The oldest is taken first. */
  vintage: number;
  /** Kept for the vault's stock only. */
  collections: string[];
};

/** Which way a trader's shares went. */
export type Side =
  /** From the market, for USDC. */
  | "buy"
  /** To the market, for USDC. */
  | "sell";

/** a signature of 128 hexadecimal digits */
export type Signature = string;

/** A vote, with the proof that its validator cast it. */
export type SignedVote = {
  /** What was signed, along with the chain's genesis hash. */
  vote: Vote;
  /** Made with the validator's consensus key, over the vote's digest. */
  signature: Signature;
};

/** What a certificate rests on at home, in enough detail for a receipt. */
export type Source =
  /** A batch of waste, with its final weight. */
  | {
    type: "batch";
    mass_id: MassId;
    ticket: string | null;
    subtype: string;
    weight_kg: Grams;
    subdivision: string | null;
    recycled_at: Timestamp | null;
    methodology: MethodologyId;
  }
  /** A removal project's monitoring period. */
  | { type: "project"; name: string; sink: string; period: Period; }
  /** A range of another registry's credits, which was bridged in at home. */
  | { type: "registry"; serial: string; range: SerialRange; project_name: string | null; };

/** What the source says about a range, beyond its serial. */
export type SourceFacts = {
  /** What the source calls the project. */
  project_name: string | null;
  /** Those that the credits were issued under. They are checked against the blocklist. */
  methodologies: string[];
  /** Word for word: "authorised" is not "correspondingly adjusted", and "scope" is not "eligible". */
  labels: string[];
};

/** Serials that their source has retired or cancelled. No two of these overlap. */
export type Spent = {
  /** Serials that the source has retired or cancelled, and that can never come in. */
  range: SerialRange;
};

/** Each role's part of the price. They add up to 1. */
export type Split = {
  /** For those who produced the waste. One that is not registered as small gives half of its part to the pool. */
  generator: Ratio;
  /** For those who kept the bin. With none, it goes to the network. */
  bin_custodian: Ratio;
  /** For those who carried the waste. With none, it goes to the generator. */
  hauler: Ratio;
  /** For those who sorted or prepared the waste. */
  processor: Ratio;
  /** For those who recycled the waste. */
  recycler: Ratio;
  /** For the account that submitted the batch. */
  integrator: Ratio;
  /** For whoever wrote the methodology. */
  author: Ratio;
  /** For whoever implemented the methodology. */
  developer: Ratio;
  /** For the network, which also gets whatever nobody else does. */
  network: Ratio;
};

/** The furthest that a MassID has come. */
export type Stage =
  /** It has no recycling event yet. */
  | "in_transit"
  /** It has a recycling event, and awaits an audit. */
  | "finished"
  /** It has failed an audit, and has not changed since. */
  | "failed"
  /** It has passed an audit, and can never change again. */
  | "passed"
  /** An operator has given it a number and a document. */
  | "recorded"
  /** A certificate has been issued on it. */
  | "certified"
  /** An operator has revoked it. */
  | "revoked";

/** Some liquidity, and the reserves that it is had for. */
export type Stake = {
  /** The parts of the market. */
  liquidity: Amount;
  /** The shares that go in, or come out. */
  shares: Amount;
  /** The USDC that goes in, or comes out. */
  usdc: Amount;
};

/** When a matter last changed. A decision that rests on it, and was made before then, is refused. */
export type Stamp = {
  /** What changed. */
  matter: Matter;
  /** The block in which it did. */
  height: number;
  /** The time of that block. */
  at: Timestamp;
};

/** An account's leave for a treasurer to pay all its USDC out. */
export type StandingOrder = {
  /** Whose it is. */
  account: Address;
  /** Where the treasurer should pay. Absent once it has been ended. */
  destination: string | null;
};

/** Records, or their absence, each with its proof under one certified header. */
export type StateProofs = {
  /** The header of the node's latest block when it answered. */
  header: Header;
  /** The signatures that made that block final. Block 0 has none. */
  commit: Commit;
  /** Each earlier block that changed the validators, in order. */
  validator_changes: ValidatorChange[];
  /** One for each key, in order. */
  entries: ProvenEntry[];
};

/** A node's latest block, and its own account of how it is doing. */
export type Status = {
  /** The genesis hash. */
  chain: Hash;
  /** The height of this node's latest block. */
  height: number;
  /** The hash of that block's header. */
  hash: Hash;
  /** The Merkle root of all records after that block. */
  state_root: Hash;
  /** When that block was made, by its proposer's clock. */
  time: Timestamp;
  /** The version of the rules that the latest block ran under. */
  protocol: number;
  /** An upgrade that is still to come. */
  upgrade?: Upgrade | null;
  /** The release of Daucus that it runs. */
  version: string;
  /** The key that its peers know it by. */
  node_key?: PublicKey | null;
  /** Whether it takes part in consensus. */
  voting: Voting;
  /** Whether it is fetching blocks that it missed. */
  syncing: boolean;
  /** Set while a node that joined by fetching the state still lacks the blocks from 1 to this one. A call that needs them is answered with `busy`. */
  lacks_blocks_to?: number | null;
  /** Whether it is caught up, in touch with enough of the network, and getting blocks when they are due. */
  ready: boolean;
  /** The reason in words, if it is not. */
  why_not_ready?: string | null;
  /** Whether the chain may have blocks that it lacks, so that its answers may be out of date. */
  stale?: boolean;
  /** What else needs its operator: a peer that cannot be reached, or a clock that is wrong. */
  warnings?: string[];
  /** Each validator, as this node sees it. */
  validators?: ValidatorStatus[];
  /** How many transactions wait in its mempool. */
  pending_transactions: number;
  /** The peers that it has heard from lately. */
  peers: PeerStatus[];
  /** Conflicting votes that it has seen, ready to report. */
  equivocations: ReportEquivocation[];
};

/** What happened to a batch at one point in its custody. */
export type Step =
  /** The waste is collected. `vehicle` is the kind of vehicle, such as `Cart`. */
  | { type: "pick_up"; vehicle: string | null; }
  /** The load is weighed: `gross_kg` with its vehicle, and `tare_kg` for the vehicle alone. */
  | { type: "weighing"; gross_kg: Grams; tare_kg: Grams; }
  /** The waste is delivered to the event's participant. */
  | { type: "drop_off"; }
  /** What cannot be recycled is taken out. `deducted_kg` is its weight. */
  | { type: "sorting"; deducted_kg: Grams; }
  /** The waste has been recycled, which finishes the batch. */
  | { type: "recycling"; }
  /** The load is weighed alone, or its scale gives only the net weight. */
  | { type: "net_weighing"; net_kg: Grams; }
  /** The load is weighed in its containers, each of which weighs `tare_kg` when it is empty. */
  | { type: "container_weighing"; gross_kg: Grams; tare_kg: Grams; containers: number; };

/** A batch's ticket, and each time that it was amended, rejected or replaced. */
export type Story = {
  /** The batch that it is of. */
  mass_id: MassId;
  /** The integrator's own number for it. The chain has checked that the id, or that of the batch it replaces, comes from this. */
  ticket: string | null;
  /** The revoked batch that it stands in for. */
  replaces: MassId | null;
  /** The batch that stands in for it. */
  replaced_by: MassId | null;
  /** In order. */
  chapters: Chapter[];
};

/** Something that can be traced. */
export type Subject =
  /** A retirement, with its certificates and any purchase that it was part of. */
  | { retirement: RetirementId; }
  /** A purchase, with the certificates that it drew on. */
  | { purchase: PurchaseId; }
  /** A certificate, with what it was issued for. */
  | { certificate: CertificateId; }
  /** A batch of waste, with the certificates that were issued for it. */
  | { mass_id: MassId; }
  /** A custodian's commitment to its clients' balances, on its own. */
  | { reserves: ReservesId; };

/** What became of one of many transactions. `tx_getStatus` gives its whole receipt. */
export type Submitted = {
  /** Whether it is in a final block, and was not refused there. */
  success: boolean;
  /** Set if it is in a final block. */
  height?: number | null;
  /** The number of its refusal or, if it is in no block, of the API's error. */
  code?: number | null;
  /** That refusal or error in words. */
  message?: string | null;
};

/** The waste codes that belong to one subtype. */
export type SubtypeCodes = {
  /** Matched with a batch's, whatever the case of its ASCII letters. */
  subtype: string;
  /** A batch of the subtype must state one of these exactly. */
  codes: string[];
};

/** A split that some subtypes have in place of the usual one. */
export type SubtypeSplit = {
  /** Matched with a batch's, whatever the case of their ASCII letters. */
  subtypes: string[];
  /** Each role's part of the price, for a batch of one of these subtypes. */
  split: Split;
};

/** A node of a sum tree, which stands for all the balances below it. */
export type SumNode = {
  /** Commits to a leaf's client, amount and salt, or to both children's hashes and sums. */
  hash: Hash;
  /** The tonnes of all the balances below it. */
  sum: Amount;
};

/** Where the credits of one symbol and vintage are. */
export type Supply = {
  /** The kind of credit that is counted. */
  symbol: Symbol;
  /** The year of the certificates that are counted. */
  vintage: number;
  /** In tonnes, summed over those certificates. */
  totals: Totals;
};

/** One purchase or sale of a pool's shares. */
export type Swap = {
  /** Its block. */
  height: number;
  /** That block's time. */
  at: Timestamp;
  /** Who traded. */
  account: Address;
  /** Whether it bought or sold. */
  side: Side;
  /** How many. */
  shares: Amount;
  /** For how much, the fee included. */
  usdc: Amount;
  /** The USDC for one share that it left the market at. */
  price: Amount;
};

/** USDC, GOV, or a credit symbol such as C-CARB.CH4 */
export type Symbol = string;

/** The totals of one credit symbol, over all vintages. */
export type SymbolSupply = {
  /** The height of the block that this was read at. */
  height: number;
  /** The symbol that was asked for. */
  symbol: Symbol;
  /** What a tonne of these credits stands for. */
  benefit: Benefit;
  /** What the totals count: `tonnes recycled` or `tonnes CO2e`. Never add amounts of different units. */
  unit: string;
  /** All that was ever issued, wherever it is now. */
  issued: Amount;
  /** In the vault. */
  available: Amount;
  /** In accounts and escrows, revoked credits included. */
  held: Amount;
  /** Kept in the buffer, to cover shortfalls. */
  buffer: Amount;
  /** Used up for a beneficiary. */
  retired: Amount;
  /** Destroyed with no claim to their benefit. */
  cancelled: Amount;
  /** Sent back to the registry that they came from. */
  withdrawn: Amount;
  /** Revoked after they had left the vault, and not yet made good. */
  shortfall: Amount;
};

/** The first byte of a record's key. */
export type Table =
  /** What was fixed when the network was founded. */
  | "charter"
  /** The latest block's height and time. */
  | "clock"
  /** The last number given in each series. */
  | "counter"
  /** The next nonce in each lane that an account has used. */
  | "nonce"
  /** The references under which each sender's transactions have succeeded. */
  | "reference"
  /** The validators of the next block, as one record. */
  | "validators"
  /** The value of every parameter, as one record. */
  | "parameters"
  /** The version of the rules, and the latest upgrade. */
  | "protocol"
  /** Whether the registry is paused, and when a pauser may next pause it. */
  | "pause"
  /** Proposals to governance, with the support that each has. */
  | "proposal"
  /** Each account's recent votes, which lock its GOV. */
  | "voter"
  /** The keys, country and roles at each address, and whether it is frozen. */
  | "account"
  /** Each registered participant's size and payout account. */
  | "participant"
  /** Each facility's latest accreditation in each role. */
  | "accreditation"
  /** Every version of every methodology, retired ones included. */
  | "methodology"
  /** Batches of waste, with their audits. */
  | "mass_id"
  /** Weighed truckloads, and how much of each has been claimed. */
  | "load"
  /** Each issue of credits, with its origin and what has become of them. */
  | "certificate"
  /** The kinds of credit, with their floor prices and country rules. */
  | "symbol"
  /** What each holder has of each asset. */
  | "balance"
  /** Where the credits of each symbol and vintage are, in total. */
  | "supply"
  /** The totals of USDC deposited and paid out. */
  | "treasury"
  /** The payments of USDC that have been credited, by reference. */
  | "deposit"
  /** Requests to pay USDC out, pending or closed. */
  | "withdrawal"
  /** The named groups of certificates that an offer can be limited to. */
  | "collection"
  /** The vault's offers and resellers', open or closed. */
  | "offer"
  /** The receipts of purchases. */
  | "purchase"
  /** The Merkle root and the total of each purchase's allocations. */
  | "rewards"
  /** The allocations that have been paid. */
  | "claim"
  /** The receipts of retirements. */
  | "retirement"
  /** Removal projects, with the terms that they were endorsed on. */
  | "project"
  /** What verifiers found that projects removed, period by period. */
  | "report"
  /** Credits set aside in tranches, and what each has yet to release. */
  | "vesting"
  /** Agents' permissions to retire other accounts' credits. */
  | "mandate"
  /** The retirement made under each reference of a mandate. */
  | "mandate_use"
  /** The name, owner and status of credits packed to change hands as one. */
  | "bundle"
  /** Custodians' commitments to their clients' balances. */
  | "reserves"
  /** The source's side of each bridged certificate. */
  | "bridged_certificate"
  /** Ranges of serials that their source has retired or cancelled. */
  | "spent"
  /** Ranges of serials that have been sent back to their source. */
  | "outbound"
  /** The other registries' methodologies that governance keeps out, as one record. */
  | "blocklist"
  /** When each matter that decisions rest on last changed. */
  | "stamp"
  /** The most that each recycler can take in a month, and that each generator produces. */
  | "ceiling"
  /** What laboratories found of the carbon in generators' waste. */
  | "analysis"
  /** What has passed an audit, by participant and month. */
  | "tally"
  /** The payments that have settled withdrawals, by reference. */
  | "payout"
  /** The reports that no longer count. */
  | "withdrawn_report"
  /** Each custodian's current commitment for each symbol. */
  | "current_reserves"
  /** How each range that was sent back to its source ended. */
  | "delivery"
  /** Which treasurer took on each withdrawal of USDC. */
  | "acceptance"
  /** Each batch's ticket, and what has been amended or rejected of it. */
  | "story"
  /** The batches and participants whose credits have been kept off sale. */
  | "hold"
  /** What has replaced each revoked certificate's retired credits. */
  | "cover"
  /** What has been taken from allocations, for revoked certificates. */
  | "forfeit"
  /** Other spellings of participants' names. */
  | "alias"
  /** Where accounts want their USDC paid out. */
  | "standing_order"
  /** Whether each link that a registrar made can still be corrected. */
  | "fresh_link"
  /** Pools, with their terms, their shares and the credits that back those. */
  | "pool"
  /** The unrevoked credits in each pool, by vintage and origin. */
  | "pool_stock"
  /** The reserves that each pool's shares are swapped against. */
  | "market"
  /** Each account's part of each market. */
  | "liquidity"
  /** Loans against credits, from their request to their end. */
  | "loan"
  /** How long the registry has been paused in all, as one record. */
  | "paused_time"
  /** Links to other networks, with their limits, their totals and how they stand. */
  | "link"
  /** The validators of each linked network, as last proved. */
  | "far_validators"
  /** The headers of linked networks that have been proved. */
  | "far_header"
  /** What each certificate that has been sent over a link is, for the far side to read. */
  | "passport"
  /** The far networks' passports that have been proved here, each with its mirror certificate. */
  | "mirror"
  /** What has been sent over links, and what became of it. */
  | "packet"
  /** What came of each packet that a linked network sent. */
  | "arrival"
  /** For each retirement of mirrors, its counterpart on the other network. */
  | "linked_receipt";

/** One month's total of the batches that have passed a rule which limits it. */
export type Tally = {
  /** The recycler or the generator. */
  participant: ParticipantId;
  /** What is added up. */
  measure: Measure;
  /** Counted in UTC from January 1970, which is 0. */
  month: number;
  /** In tonnes, of waste or of CO2e. */
  total: Amount;
};

/** An RFC 3339 time, to the millisecond */
export type Timestamp = string;

/** `issued` is the sum of all the others but `shortfall`. */
export type Totals = {
  /** All that was ever issued, wherever it is now. */
  issued: Amount;
  /** In the vault. */
  available: Amount;
  /** In accounts and escrows, revoked credits included. */
  held: Amount;
  /** Kept in the buffer, to cover shortfalls. */
  buffer: Amount;
  /** Used up for a beneficiary. */
  retired: Amount;
  /** Destroyed with no claim to their benefit. */
  cancelled: Amount;
  /** Sent back to the registry that they came from. */
  withdrawn: Amount;
  /** Revoked after they had left the vault, and not yet made good. */
  shortfall: Amount;
};

/** A record and all that it rests on. The parts that do not apply are null or empty. */
export type Trace = {
  /** The height of the block that this was read at. */
  height: number;
  /** Set if the subject is a retirement. */
  retirement?: Retirement | null;
  /** Set if the subject is a purchase, or a retirement that was part of one. */
  purchase?: Purchase | null;
  /** Each certificate that the subject is, draws on or gave rise to, by number. */
  certificates: Certificate[];
  /** The batches of waste behind those certificates, or the one that is the subject. */
  mass_ids: MassIdRecord[];
  /** The projects behind the removal certificates. */
  projects: Project[];
  /** The monitoring reports that the removal certificates were issued for. */
  reports: Report[];
  /** The source's side of each bridged certificate. */
  bridged: Bridged[];
  /** Set if the subject is a custodian's commitment. */
  reserves?: Reserves | null;
  /** Which commitment of that custodian and symbol is the current one. Protocol 1 does not keep that. */
  current_reserves?: CurrentReserves | null;
  /** The tickets and histories of those MassIDs that have any. */
  stories?: Story[];
  /** For a retirement, what has replaced the retired credits of its revoked certificates. */
  covers?: Cover[];
  /** The certificates of the credits that stand for the retirement's own. */
  replacements?: Certificate[];
  /** Set if the subject is a commitment to a pool's shares. */
  pool?: Pool | null;
  /** What their homes have said of the mirror certificates. */
  mirrors?: Mirror[];
  /** The links that those came over, or that the retirement was asked for over. */
  links?: Link[];
  /** Set if the subject is a retirement of mirrors, here or on a linked network. */
  linked_receipt?: LinkedReceipt | null;
  /** The time of the block that this was read at, by which a link may have lapsed. */
  time?: Timestamp | null;
};

/** A part of a vesting that is released on a condition of its own. */
export type Tranche = {
  /** In tonnes. */
  amount: Amount;
  /** The date or the approval that it waits for. */
  condition: Condition;
};

/** A body with the signatures gathered for it, which have not been checked. */
export type Transaction = {
  /** What is asked for. Its hash is the transaction's id. */
  body: Body;
  /** In ascending order of key. */
  signatures: KeySignature[];
};

/** The treasurer owes the difference between these two. */
export type Treasury = {
  /** All the USDC that has ever been credited to accounts, less what has been reversed. */
  deposited: Amount;
  /** All the USDC of settled withdrawals. */
  paid_out: Amount;
};

/** What can be done to a batch, with a reason. */
export type Turn =
  /** Its integrator replaced what it said. */
  | { type: "amended"; }
  /** A verifier rejected it on a rule. */
  | { type: "rejected"; rule: string; }
  /** A verifier overturned that. */
  | { type: "overturned"; rule: string; }
  /** Its integrator withdrew it before it passed. */
  | { type: "voided"; }
  /** Its integrator submitted it in place of another. */
  | { type: "resubmitted"; };

/** A receipt, with its place in the chain. */
export type TxReceipt = {
  /** The height of its block or, for a simulation, of the next block. */
  height: number;
  /** Its place in that block, counted from 0. */
  index: number;
  /** False if it was refused. Then only its nonce advanced. */
  success: boolean;
  /** The refusal's fixed number. */
  code?: number | null;
  /** The refusal in words. */
  message?: string | null;
  /** The transaction's id; in block 0, the genesis hash. */
  transaction: Hash;
  /** Absent only in block 0. */
  sender?: Address | null;
  /** The keys that signed, in ascending order; none in block 0 or in a simulation. */
  signers: PublicKey[];
  /** The metered work that it did, whether or not it was refused. */
  work: number;
  /** Set if the transaction was refused. Then only its nonce advanced, and it has no events. */
  failure?: Failure | null;
  /** What its actions did, in the order that it happened. */
  events: Event[];
};

/** How far a transaction has come, as far as this node knows. */
export type TxStatus = {
  /** The hash of the transaction's body, by which `tx_getStatus` finds it. */
  id: Hash;
  /** Whether it is in a block, waiting for one, or unknown here. */
  status: Progress;
  /** Set once it is committed. */
  receipt?: TxReceipt | null;
};

/** A move to a later protocol, at a height that governance has set. */
export type Upgrade = {
  /** The protocol to move to. It must be above the one in force. */
  version: number;
  /** The first block under the new rules. A node that does not know them stops before it. */
  height: number;
  /** The release that operators need. */
  release: string;
};

/** A reference under which a sender's transaction has succeeded. */
export type UsedReference = {
  /** The sender. Other accounts may use the same reference. */
  account: Address;
  /** As the sender chose it. */
  reference: string;
  /** The id of the transaction that succeeded. */
  transaction: Hash;
  /** The hash of its actions, which tells a retry from a conflict. */
  actions: Hash;
};

/** A member in office, which proposes blocks and votes on them. */
export type Validator = {
  /** Its name, keys and address. */
  member: Member;
  /** The weight of its vote, from 1 to 1,000,000. */
  power: number;
  /** The first height of its present term. */
  since: number;
};

/** A block that changed the validators, by which one set vouches for the next. */
export type ValidatorChange = {
  /** Its `next_validators` is the hash of `next`. */
  header: Header;
  /** The signatures on it, by the set before the change. */
  commit: Commit;
  /** The set that it left. */
  next: ValidatorSet;
};

/** The validators of the next block, in the order that they take turns to propose. */
export type ValidatorSet = {
  /** In the order that they were admitted. No two share a consensus key or a node key. */
  validators: Validator[];
};

/** A member of the validator set, as this node sees it. */
export type ValidatorStatus = {
  /** The name that it was admitted under. */
  name: string;
  /** The key that signs its votes and proposals. */
  consensus_key?: PublicKey | null;
  /** The key that its peers know its node by. */
  node_key?: PublicKey | null;
  /** Whether this node is that validator, or has heard from it in the last few seconds. */
  connected: boolean;
  /** The latest height at which this node has seen it vote. */
  last_signed_height?: number | null;
  /** Blocks for which this node saw no vote of its, since this node started. */
  missed_blocks: number;
  /** How long a message takes there and back. Null for this node, and for one that is not connected. */
  round_trip_ms?: number | null;
  /** How far its clock is ahead of this node's. */
  clock_lead_ms?: number | null;
};

/** The payload of one kind of vehicle. */
export type VehiclePayload = {
  /** Matched with a batch's, whatever the case of its ASCII letters. */
  vehicle: string;
  /** What it can carry. */
  payload: Payload;
};

/** How one rule of an audit came out, and who decided it. */
export type Verdict =
  /** Computed by every validator. */
  | { type: "passed"; }
  /** Computed by every validator, and not met. `finding` says why. */
  | { type: "failed"; finding: Finding; }
  /** Decided by the verifier, from data that the chain does not have. */
  | { type: "attested"; reason: string | null; }
  /** The verifier ruled that an attested rule is not met. */
  | { type: "rejected"; reason: string | null; }
  /** The verifier ruled that a MassID which failed `unique` is another truck. */
  | { type: "overridden"; reason: string | null; };

/** Credits in escrow for a recipient, and how much of them is still to be released. */
export type Vesting = {
  /** Counted from 1, in the order that they were made. */
  id: VestingId;
  /** The account that put the credits in, and that gets back what is not released. */
  funder: Address;
  /** As the funder set them. They never change. */
  terms: VestingTerms;
  /** What each tranche has yet to release. All are zero once the rest has gone back to the funder. */
  unreleased: Amount[];
  /** The tonnes that went back to the funder unreleased. */
  returned: Amount;
};

/** The number of a vesting, and of its escrow, counted from 1. */
export type VestingId = number;

/** Who gets a vesting's credits, and when. */
export type VestingTerms = {
  /** The account that gets each tranche, unless they are retired. It may be the funder. */
  recipient: Address;
  /** The kind of credit that vests. */
  symbol: Symbol;
  /** At least one. They may be released in any order, and every date must be before `reclaimable_at`. */
  tranches: Tranche[];
  /** Set if each tranche is retired, on a receipt of the funder's, instead of being delivered. */
  retire: Dedication | null;
  /** From then on, the funder may take back what is unreleased. */
  reclaimable_at: Timestamp;
};

/** A validator's word on a block, at one step of one round. */
export type Vote = {
  /** Which of the round's two votes it is. */
  kind: VoteKind;
  /** The height of the block being decided. */
  height: number;
  /** Which attempt at that height it belongs to, counted from 0. */
  round: number;
  /** The block's hash, or none for a vote against. */
  block: Hash | null;
  /** The voter's consensus key. */
  validator: PublicKey;
};

/** Which of the two votes of a round it is. */
export type VoteKind =
  /** The first vote of a round, on the block that was proposed. */
  | "prevote"
  /** The second vote of a round. A quorum of these for one block makes it final. */
  | "precommit";

/** An account's recent votes. The same GOV can vote on many proposals, but cannot move while any of them is open. */
export type Voter = {
  /** The holder of GOV that cast them. */
  account: Address;
  /** One for each proposal. Those of closed proposals are dropped when it next casts or withdraws a vote. */
  ballots: Ballot[];
};

/** A node's part in consensus. */
export type Voting =
  /** It has no validator key, or its key is not in the set. */
  | "follower"
  /** Its key is in the validator set, and its voting state is in order. */
  | "validator"
  /** Its voting state is lost or out of date. It follows until its operator acts. */
  | "suspended";

/** A request to be paid USDC outside the chain. */
export type Withdrawal = {
  /** Counted from 1, in the order that they were requested. */
  id: WithdrawalId;
  /** Who asked, and who gets the USDC back if it is returned. */
  account: Address;
  /** In USDC. */
  amount: Amount;
  /** Where the treasurer should pay. */
  destination: string;
  /** The time of the block that took the request. */
  requested_at: Timestamp;
  /** Whether it is still waiting and, if not, how it ended. */
  status: WithdrawalStatus;
};

/** The number of a request to pay USDC out, counted from 1. */
export type WithdrawalId = number;

/** What the treasurer has done about a withdrawal. */
export type WithdrawalStatus =
  /** Its USDC is in escrow, waiting for a treasurer. */
  | "pending"
  /** A treasurer has paid it out. */
  | "settled"
  /** A treasurer has given its USDC back to the account. */
  | "returned"
  /** A treasurer is paying it, so no other should. Its USDC is still in escrow. */
  | "accepted";

/** Marks a report that no longer counts. Its period, and its part of the cap, can be approved again. */
export type WithdrawnReport = {
  /** The report that was withdrawn. */
  report: ReportId;
  /** The time of the block that withdrew it. */
  at: Timestamp;
  /** What was wrong with it. */
  reason: string;
};

/** The types that have an encoding, by name. */
export interface Types {
  Acceptance: Acceptance;
  Account: Account;
  Accredit: Accredit;
  Accreditation: Accreditation;
  Acknowledgement: Acknowledgement;
  Action: Action;
  Address: Address;
  Alias: Alias;
  Allocation: Allocation;
  Amount: Amount;
  Analysis: Analysis;
  Anchor: Anchor;
  Arrival: Arrival;
  Asset: Asset;
  Audit: Audit;
  AuditMassId: AuditMassId;
  Authority: Authority;
  Balance: Balance;
  Ballot: Ballot;
  Baseline: Baseline;
  Batch: Batch;
  Benefit: Benefit;
  Block: Block;
  Blocklist: Blocklist;
  Body: Body;
  Bounce: Bounce;
  Bridged: Bridged;
  Bundle: Bundle;
  BundleId: BundleId;
  BundleStatus: BundleStatus;
  BusinessSize: BusinessSize;
  Bytes: Bytes;
  Candidate: Candidate;
  CarbonLine: CarbonLine;
  CarbonModel: CarbonModel;
  Ceiling: Ceiling;
  Certificate: Certificate;
  CertificateId: CertificateId;
  CertificateKind: CertificateKind;
  CertifiedBlock: CertifiedBlock;
  Change: Change;
  Chapter: Chapter;
  Charter: Charter;
  Claim: Claim;
  Clock: Clock;
  Collection: Collection;
  Commit: Commit;
  Condition: Condition;
  Counter: Counter;
  Country: Country;
  CountryRule: CountryRule;
  Cover: Cover;
  CreditSymbol: CreditSymbol;
  CurrentReserves: CurrentReserves;
  CustodyEvent: CustodyEvent;
  Deadline: Deadline;
  Decision: Decision;
  Dedication: Dedication;
  Delivery: Delivery;
  DeliveryOutcome: DeliveryOutcome;
  Deposit: Deposit;
  DocumentCid: DocumentCid;
  EmissionFactor: EmissionFactor;
  Entitlement: Entitlement;
  Escrow: Escrow;
  Event: Event;
  EvidenceCid: EvidenceCid;
  Failure: Failure;
  FarHeader: FarHeader;
  FarValidators: FarValidators;
  Fill: Fill;
  Finding: Finding;
  Flaw: Flaw;
  Forfeit: Forfeit;
  Formula: Formula;
  Founding: Founding;
  FoundingAccount: FoundingAccount;
  FoundingAccreditation: FoundingAccreditation;
  FoundingSymbol: FoundingSymbol;
  FreshLink: FreshLink;
  Grams: Grams;
  Handover: Handover;
  Hash: Hash;
  Header: Header;
  Held: Held;
  Hold: Hold;
  Holder: Holder;
  KeySignature: KeySignature;
  Line: Line;
  Link: Link;
  LinkLimits: LinkLimits;
  LinkTerms: LinkTerms;
  LinkedReceipt: LinkedReceipt;
  Liquidity: Liquidity;
  Load: Load;
  LoadClaim: LoadClaim;
  LoadKey: LoadKey;
  Loan: Loan;
  LoanId: LoanId;
  LoanStatus: LoanStatus;
  LoanTerms: LoanTerms;
  Mandate: Mandate;
  MandateId: MandateId;
  MandateUse: MandateUse;
  Market: Market;
  MassId: MassId;
  MassIdRecord: MassIdRecord;
  Matter: Matter;
  Measure: Measure;
  Member: Member;
  Methodology: Methodology;
  MethodologyId: MethodologyId;
  MethodologyRecord: MethodologyRecord;
  Mirror: Mirror;
  Nonce: Nonce;
  Numbering: Numbering;
  Offer: Offer;
  OfferId: OfferId;
  OpenOffer: OpenOffer;
  Order: Order;
  Origin: Origin;
  Outbound: Outbound;
  OutboundId: OutboundId;
  Packet: Packet;
  PacketBody: PacketBody;
  PacketStatus: PacketStatus;
  Parameter: Parameter;
  Parameters: Parameters;
  Participant: Participant;
  ParticipantId: ParticipantId;
  Party: Party;
  PartyRole: PartyRole;
  Passport: Passport;
  Pause: Pause;
  PausedTime: PausedTime;
  Payee: Payee;
  Payload: Payload;
  Payout: Payout;
  Period: Period;
  Place: Place;
  Pool: Pool;
  PoolLimits: PoolLimits;
  PoolStock: PoolStock;
  PoolTerms: PoolTerms;
  Portion: Portion;
  Project: Project;
  ProjectId: ProjectId;
  ProjectTerms: ProjectTerms;
  Proposal: Proposal;
  ProposalId: ProposalId;
  ProposalStatus: ProposalStatus;
  Protocol: Protocol;
  Provenance: Provenance;
  PublicKey: PublicKey;
  Purchase: Purchase;
  PurchaseId: PurchaseId;
  Purpose: Purpose;
  Ratio: Ratio;
  Receipt: Receipt;
  Recording: Recording;
  RecyclerTerms: RecyclerTerms;
  Refusal: Refusal;
  Replacement: Replacement;
  Report: Report;
  ReportId: ReportId;
  Reserves: Reserves;
  ReservesId: ReservesId;
  RetireOnPurchase: RetireOnPurchase;
  RetiredLine: RetiredLine;
  Retirement: Retirement;
  RetirementId: RetirementId;
  Revocation: Revocation;
  RewardRole: RewardRole;
  RewardTable: RewardTable;
  Rewards: Rewards;
  Role: Role;
  Rule: Rule;
  RuleResult: RuleResult;
  SerialRange: SerialRange;
  Series: Series;
  Share: Share;
  Shelf: Shelf;
  Side: Side;
  Signature: Signature;
  SignedVote: SignedVote;
  Source: Source;
  SourceFacts: SourceFacts;
  Spent: Spent;
  Split: Split;
  Stake: Stake;
  Stamp: Stamp;
  StandingOrder: StandingOrder;
  Step: Step;
  Story: Story;
  SubtypeCodes: SubtypeCodes;
  SubtypeSplit: SubtypeSplit;
  SumNode: SumNode;
  Supply: Supply;
  Symbol: Symbol;
  Table: Table;
  Tally: Tally;
  Timestamp: Timestamp;
  Totals: Totals;
  Tranche: Tranche;
  Transaction: Transaction;
  Treasury: Treasury;
  Turn: Turn;
  Upgrade: Upgrade;
  UsedReference: UsedReference;
  Validator: Validator;
  ValidatorSet: ValidatorSet;
  VehiclePayload: VehiclePayload;
  Verdict: Verdict;
  Vesting: Vesting;
  VestingId: VestingId;
  VestingTerms: VestingTerms;
  Vote: Vote;
  VoteKind: VoteKind;
  Voter: Voter;
  Withdrawal: Withdrawal;
  WithdrawalId: WithdrawalId;
  WithdrawalStatus: WithdrawalStatus;
  WithdrawnReport: WithdrawnReport;
}
