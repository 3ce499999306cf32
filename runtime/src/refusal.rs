//! Why an action was refused. The same value travels from the runtime, through the receipt, to the terminal.

use macro_rules_attribute::apply;

use crate::names::{
    CertificateId, LinkName, LoanId, LoanStatus, MassId, Matter, MethodologyId, OfferId, OutboundId, Parameter,
    ParticipantId, PoolName, ProjectId, ProposalId, PurchaseId, ReportId, RetirementId, Role, SerialRange, Table,
    VestingId,
};
use crate::value::{Address, Amount, Country, Hash, Name, Period, PublicKey, Reference, Symbol, Timestamp};

/// A refusal's number and fields are hashed into receipts and never change. Its wording may.
#[apply(tagged)]
#[derive(thiserror::Error)]
pub enum Refusal {
    /// The action is unsound, in the way that `flaw` names.
    #[error("{flaw}")]
    Invalid { flaw: Flaw } = 1,
    /// The action names a record that `table` does not hold.
    #[error("there is no {table} {id}")]
    NotFound { table: Table, id: String } = 2,
    /// The action would make a record under an id that is taken.
    #[error("{table} {id} already exists")]
    AlreadyExists { table: Table, id: String } = 3,
    /// The record that the action needs has ended, expired, been settled or been retired.
    #[error("{table} {id} is closed")]
    Closed { table: Table, id: String } = 4,
    /// The action is reserved to one account, `owner`, and another sent it.
    #[error("only {owner} may do that")]
    NotOwner { owner: Address } = 5,
    /// The sender has not been granted the role that the action needs, or an account lacks one being taken from it.
    #[error("{account} lacks the {role} role, which governance grants")]
    MissingRole { account: Address, role: Role } = 6,
    /// A registrar has frozen the sender, the receiver, or the owner of the escrow being drawn on.
    #[error("account {account} is frozen; a registrar can unfreeze it")]
    Frozen { account: Address } = 7,
    /// A pause stops this action. With no `until`, it lasts until governance ends it.
    #[error("the registry is paused until {}", .until.map_or("governance resumes it".into(), |until| until.to_string()))]
    Paused { until: Option<Timestamp> } = 8,
    /// A retry: the sender's transaction `first` succeeded with the same reference and the same actions.
    #[error("this was already done, under reference \"{reference}\", by transaction {first}")]
    AlreadyDone { reference: Reference, first: Hash } = 9,
    /// The sender's transaction `first` succeeded with the same reference and other actions.
    #[error(
        "reference \"{reference}\" already names transaction {first}, which did something else; that stands, so give another reference only to what is new"
    )]
    ReferenceTaken { reference: Reference, first: Hash } = 10,
    /// The meter passed `limit` units, or a provenance document would be over `limit` bytes.
    #[error("the transaction does more than {limit} units of work; split it")]
    TooMuchWork { limit: u64 } = 11,
    /// A record would hold more than `limit` entries in one of its lists.
    #[error("a list would grow past its limit of {limit}")]
    ListFull { limit: u64 } = 12,
    /// A sum or a product does not fit in 64 bits, or a difference would be below zero.
    #[error("a total is too large to count")]
    Overflow = 13,
    /// An amount or a price is zero, or over a billion.
    #[error("an amount must be more than zero and at most 1000000000, and {amount} is not")]
    AmountOutOfRange { amount: Amount } = 14,
    /// What a decision was made on changed afterwards, in block `height`.
    #[error("{matter} in block {height}, after this was decided; look at it afresh, and decide again")]
    ChangedSince { matter: Matter, height: u64 } = 15,
    /// A withdrawal would be settled by a payment that has settled another, under the reference `known`.
    #[error("payment \"{known}\" has settled another withdrawal already")]
    PaymentCounted { known: Reference } = 16,

    /// A balance, an offer or the stock behind it has less than the action would take.
    #[error("{needed} {symbol} is needed, and only {available} is available")]
    Insufficient { symbol: Symbol, available: Amount, needed: Amount } = 20,
    /// The receiver or the buyer is the account that the value would come from.
    #[error("nothing can be sent to its own holder")]
    SentToSelf = 21,
    /// The action would move a revoked certificate's credits, or revoke it again.
    #[error(
        "certificate {certificate} is revoked; its credits can only be cancelled or swept aside or, if they are mirrors, sent home to be covered"
    )]
    CertificateRevoked { certificate: CertificateId } = 22,
    /// The symbol's country rule shuts out the account that would receive the credits.
    #[error("{symbol} may not be held in {country}")]
    CountryBarred { symbol: Symbol, country: Country } = 23,
    /// A named certificate or offer is of another symbol than the rest of the action.
    #[error("that is {found}, not {expected}, and symbols never mix")]
    WrongSymbol { expected: Symbol, found: Symbol } = 24,
    /// The transaction would draw on more than `limit` certificates. This action could take `would_fit` tonnes.
    #[error("one transaction may span {limit} certificates, and only {would_fit} fits in them; split the order")]
    SpansTooMany { limit: u64, would_fit: Amount } = 25,
    /// A transfer would leave less GOV than `locked`, the sender's largest vote on a proposal still open.
    #[error("{locked} GOV is locked by votes on open proposals")]
    LockedByVotes { locked: Amount } = 26,

    /// A registrar named a payout account for a participant that is paid through another, `account`.
    #[error("participant {participant} is linked to {account}, and only that account or governance can move the link")]
    AlreadyLinked { participant: ParticipantId, account: Address } = 30,
    /// A reward is claimed, or a link moved, for a participant that has nowhere to be paid.
    #[error("participant {participant} has no payout account yet; its rewards wait until a registrar links one")]
    NotLinked { participant: ParticipantId } = 31,
    /// A grant would let one account both audit batches and issue their certificates.
    #[error("no account may be both verifier and operator")]
    RolesConflict = 32,

    /// A batch has an event later than the time of the block, `now`.
    #[error("a custody event is dated {at}, and it is only {now}")]
    EventInFuture { at: Timestamp, now: Timestamp } = 40,
    /// An integrator would extend or amend a batch after one of its audits has passed.
    #[error("MassID {mass_id} has passed an audit, so it can never change")]
    MassIdFrozen { mass_id: MassId } = 41,
    /// The action would change, audit, record, certify or revoke a MassID that the operator has revoked.
    #[error("MassID {mass_id} is revoked")]
    MassIdRevoked { mass_id: MassId } = 42,
    /// The sender would judge or vouch for what it submitted, what it has vouched for, or what pays it.
    #[error("nobody may judge or vouch for its own work, for what it has endorsed, or for what pays it")]
    OwnWork = 43,
    /// An audit is repeated under a methodology version whose last audit was a pass, and would change nothing.
    #[error("MassID {mass_id} has already passed {methodology}")]
    AlreadyPassed { mass_id: MassId, methodology: MethodologyId } = 44,
    /// An audit leaves `attest` off, and says nothing of one of the attested rules.
    #[error("rule \"{rule}\" needs the verifier's decision, or its attestation")]
    Undecided { rule: Name } = 45,
    /// A decision names a rule that is computed or unknown. Of the computed ones, only `unique` can be passed.
    #[error("\"{rule}\" is not a rule that the verifier decides that way")]
    NotDecidable { rule: Name } = 46,
    /// A verifier rejects, overturns a rejection or overrides `unique` without saying why.
    #[error("the decision on rule \"{rule}\" needs a reason")]
    ReasonNeeded { rule: Name } = 47,
    /// A MassID is recorded before any audit has passed, or certified before one has under that methodology.
    #[error("MassID {mass_id} has not passed the audit that this needs")]
    NotPassed { mass_id: MassId } = 48,
    /// The operator would give a MassID a second number.
    #[error("MassID {mass_id} is already recorded, as number {number}")]
    AlreadyRecorded { mass_id: MassId, number: u64 } = 49,
    /// A certificate is asked for on a MassID that has no number and document yet.
    #[error("MassID {mass_id} must be recorded first")]
    NotRecorded { mass_id: MassId } = 50,
    /// The report has its certificate, or the MassID has one of that kind or from a colliding methodology.
    #[error("certificate {certificate} already counts that benefit")]
    AlreadyCertified { certificate: CertificateId } = 51,
    /// The audit passed, but the methodology's formula gave zero.
    #[error("MassID {mass_id} yields no credits under that methodology")]
    NothingToIssue { mass_id: MassId } = 52,
    /// An audit was decided on another revision of the batch than the present one, `revision`.
    #[error(
        "MassID {mass_id} is at revision {revision}, and this was decided on revision {decided_on}; look at it afresh"
    )]
    Revised { mass_id: MassId, revision: u64, decided_on: u64 } = 53,
    /// A MassID would be recorded or certified while a verifier's rejection of it stands.
    #[error("a verifier has rejected MassID {mass_id} on rule \"{rule}\", and that stands until it is overturned")]
    RejectionStands { mass_id: MassId, rule: Name } = 54,
    /// A MassID that passed under protocol 1 would be certified, and is likely the same load as `other`.
    #[error("MassID {mass_id} is likely a duplicate of MassID {other}; a verifier must audit it again")]
    HasTwin { mass_id: MassId, other: MassId } = 55,

    /// The offer names the one account that may take it, and that is not the sender.
    #[error("offer {offer} is for another buyer")]
    OfferReserved { offer: OfferId } = 60,
    /// A vault's offer is opened or taken at less than the symbol's floor. Both are USDC for one tonne.
    #[error("a price of {price} is below the floor of {floor} that governance set")]
    BelowFloor { price: Amount, floor: Amount } = 61,
    /// A purchase's orders add up to more USDC than the buyer's cap.
    #[error("it costs {cost} USDC, more than the {max_cost} allowed")]
    CostTooHigh { cost: Amount, max_cost: Amount } = 62,
    /// A claim's allocation, index and path do not match the Merkle root that the purchase stored.
    #[error("the proof does not lead to the rewards of purchase {purchase}")]
    WrongProof { purchase: PurchaseId } = 63,
    /// The allocation at `index`, from 0, is claimed a second time.
    #[error("reward {index} of purchase {purchase} has been paid already")]
    AlreadyClaimed { purchase: PurchaseId, index: u32 } = 64,

    /// A sweep or a cover names a certificate that is still good.
    #[error("certificate {certificate} is not revoked")]
    NotRevoked { certificate: CertificateId } = 70,
    /// A cover is for more tonnes than the holder has frozen or, with no holder, than the shortfall that nobody holds.
    #[error("only {open} of the shortfall can be covered that way, not {amount}")]
    CoverTooLarge { amount: Amount, open: Amount } = 71,
    /// The project has been revoked, or its endorser no longer has that role.
    #[error("project {project} has lost its endorsement")]
    NotEndorsed { project: ProjectId } = 72,
    /// A report shares some time with `period`, that of an earlier report on the project.
    #[error("the period overlaps {period}, which is already approved")]
    PeriodOverlaps { period: Period } = 73,
    /// A report would take the project's approved tonnes past the most that it was endorsed for.
    #[error("only {left} is left under the project's cap, not {amount}")]
    OverCap { amount: Amount, left: Amount } = 74,
    /// A project of that name, with the same account or in the same country, is endorsed already.
    #[error("that is project {project}, which is endorsed already; give another project a name of its own")]
    AlreadyEndorsed { project: ProjectId } = 75,
    /// A report has the very evidence of `report`, for some of the same time.
    #[error("report {report} rests on the same evidence, for some of the same time")]
    EvidenceUsed { report: ReportId } = 76,

    /// The sender of a proposal or a vote has a GOV balance of zero.
    #[error("only holders of GOV may propose and vote")]
    NoVotingWeight = 80,
    /// A proposal is executed while its votes add up to `needed` or less.
    #[error("proposal {proposal} has {support} GOV behind it, and needs more than {needed}")]
    NotApproved { proposal: ProposalId, support: Amount, needed: Amount } = 81,
    /// A timelock, a vesting's date or the wait between pauses has not yet run out.
    #[error("that cannot be done before {not_before}")]
    TooEarly { not_before: Timestamp } = 82,
    /// A proposal or a genesis sets a parameter outside its fixed bounds, which include both ends.
    #[error("{parameter} must be from {min} to {max}, not {value}")]
    ParameterOutOfBounds { parameter: Parameter, value: u64, min: u64, max: u64 } = 83,
    /// A candidate's two signatures do not both verify for its details and this chain.
    #[error("the keys of validator {validator} have not signed their consent to serve on this chain")]
    NoConsent { validator: PublicKey } = 84,
    /// A removal, by governance or for double voting, would leave nobody to make blocks.
    #[error("the last validator cannot be removed")]
    LastValidator = 85,
    /// A validator's conflicting votes date from before it last took office.
    #[error("the votes are from height {height}, and that validator's term began at {since}")]
    StaleEvidence { height: u64, since: u64 } = 86,

    /// The tranche, counted from 1, does not exist or has been released in full.
    #[error("vesting {vesting} has no tranche {tranche} that is still to be released")]
    NothingToRelease { vesting: VestingId, tranche: u32 } = 90,
    /// An agent would retire more tonnes than the mandate's limit still allows.
    #[error("only {left} is left of the mandate, not {amount}")]
    OverMandate { amount: Amount, left: Amount } = 91,
    /// An agent uses a reference for the second time, under one mandate or a renewal of it.
    #[error("reference \"{reference}\" has had its retirement already: number {retirement}")]
    AlreadyRetired { reference: Reference, retirement: RetirementId } = 92,

    /// A serial is in none of the known forms, has an empty or oversized range, or comes in with no country.
    #[error("\"{serial}\" is not the serial of a Verra or Gold Standard range, in a known country")]
    UnreadableSerial { serial: Name } = 100,
    /// The project, the vintage or the amount that the bridge states is not the one in the serial.
    #[error("the {field} is given as {stated}, and the serial says {in_serial}")]
    SerialDisagrees { field: String, stated: String, in_serial: String } = 101,
    /// Part of a range has come in before, and has not been sent back.
    #[error("certificate {certificate} already holds {serials}")]
    SerialsLive { certificate: CertificateId, serials: SerialRange } = 102,
    /// Part of a range that would come in has been reported spent by the bridge.
    #[error("{serials} were retired or cancelled at their source")]
    SerialsSpent { serials: SerialRange } = 103,
    /// A range that would come in states a methodology that is on the blocklist.
    #[error("governance has blocked the methodology \"{methodology}\"")]
    MethodologyBlocked { methodology: Name } = 104,
    /// The bridge would confirm more tonnes of a certificate than retirements on this chain account for.
    #[error("only {retired} has been retired here, so {total} cannot be confirmed")]
    NotRetiredHere { total: Amount, retired: Amount } = 105,
    /// Part of a range was sent back by `outbound`, which has been neither delivered nor returned.
    #[error("{serials} are owed at their source under withdrawal {outbound}; confirm its delivery, or return it")]
    SerialsOwed { outbound: OutboundId, serials: SerialRange } = 106,
    /// More would be issued again than the unbroken run of good serials at the top of the range.
    #[error("only {left} can be issued again in one step, not {amount}")]
    TooFewSerials { amount: Amount, left: Amount } = 107,

    /// A revocation has left the pool `missing` tonnes short of its shares, which stops deposits, swaps and new liquidity.
    #[error(
        "pool {pool} is {missing} t short of its shares; until it is topped up or covered, they can only be redeemed, transferred or taken out of the market"
    )]
    PoolShort { pool: PoolName, missing: Amount } = 110,
    /// A named certificate is of a vintage or a methodology that the pool does not list.
    #[error("pool {pool} does not take the vintage or the methodology of certificate {certificate}")]
    NotPoolable { pool: PoolName, certificate: CertificateId } = 111,
    /// The holder has fewer credits than are needed that meet the pool's terms, and are neither revoked nor on hold.
    #[error(
        "only {available} t of those credits can go into pool {pool}, not {needed}; it takes none that are revoked, on hold, or outside its terms"
    )]
    TooFewPoolable { pool: PoolName, available: Amount, needed: Amount } = 112,
    /// A deposit would pass the pool's cap, or a top-up would give it more tonnes than it has shares.
    #[error(
        "pool {pool} has room for only {room} t more: a deposit up to its cap, and a top-up only what it is short of"
    )]
    PoolFull { pool: PoolName, room: Amount } = 113,
    /// A deposit is under the pool's smallest.
    #[error("pool {pool} takes no deposit under {least} t")]
    DepositTooSmall { pool: PoolName, least: Amount } = 114,
    /// A redemption would draw on more than `limit` certificates. It could be of `most` shares.
    #[error(
        "one transaction may span {limit} certificates, so {most} shares are the most that can be redeemed at once"
    )]
    RedeemsTooMany { limit: u64, most: Amount } = 115,
    /// What the sender would get rounds down to zero. With no `least`, no amount would give any.
    #[error("that would give nothing{}", .least.map_or(", and so would any amount".into(), |least| format!("; the least that gives something is {least}")))]
    ComesToNothing { least: Option<Amount> } = 116,
    /// A swap names a pool whose market nobody has opened, or everybody has left.
    #[error("nobody has liquidity in a market of {pool}; adding some opens it")]
    NoMarket { pool: PoolName } = 117,
    /// A trade would empty a reserve, or take one over a billion. It could be of `most` shares.
    #[error("that is too much for the market of {pool}, which can trade {most} shares at most")]
    TooMuchForMarket { pool: PoolName, most: Amount } = 118,
    /// A sale would bring less USDC than the seller's limit.
    #[error("it brings {proceeds} USDC, less than the {min_proceeds} asked")]
    ProceedsTooLow { proceeds: Amount, min_proceeds: Amount } = 119,
    /// Liquidity would be added or removed outside the sender's limits. It now comes to `shares` and `usdc`.
    #[error("that now comes to {shares} shares and {usdc} USDC, which is outside the limits given")]
    MarketMoved { shares: Amount, usdc: Amount } = 120,
    /// A redemption would give fewer tonnes than the sender's limit.
    #[error("those shares now give {amount} t, less than the {min_amount} asked")]
    RedeemsTooLittle { amount: Amount, min_amount: Amount } = 121,
    /// More liquidity would be removed than the sender has.
    #[error("the sender has only {available} of liquidity in the market of {pool}")]
    TooLittleLiquidity { pool: PoolName, available: Amount } = 122,

    /// The action is for a loan at another stage.
    #[error("loan {loan} is {}", if .status < .needed { format!("{status}, and not yet {needed}") } else { format!("{status} already") })]
    WrongLoanStatus { loan: LoanId, status: LoanStatus, needed: LoanStatus } = 125,
    /// A loan would be repaid at or after its due time.
    #[error("loan {loan} fell due at {due_at}; it can be repaid only if its lender puts the date back")]
    LoanOverdue { loan: LoanId, due_at: Timestamp } = 126,
    /// Collateral would be seized before the due time.
    #[error("loan {loan} does not fall due until {due_at}")]
    LoanNotDue { loan: LoanId, due_at: Timestamp } = 127,

    /// A link carries nothing: it was frozen or, with `lapsed_at`, heard nothing new for its trusting period.
    #[error("link {link} is frozen{}; governance can thaw it", .lapsed_at.map_or(String::new(), |at| format!(", since its trust lapsed at {at}")))]
    LinkFrozen { link: LinkName, lapsed_at: Option<Timestamp> } = 130,
    /// A far header at `height` is not signed by the validators that the link trusts, or does not follow from them.
    #[error("the validators that link {link} trusts have not certified that block {height}")]
    NotCertified { link: LinkName, height: u64 } = 131,
    /// A proof does not lead to the state root of the far header at `height`.
    #[error("that is not proved by block {height} of link {link}")]
    NotProved { link: LinkName, height: u64 } = 132,
    /// A packet would be received at or after its deadline.
    #[error("packet {sequence} had to arrive before {deadline}, and can only be refunded")]
    PacketExpired { sequence: u64, deadline: Timestamp } = 133,
    /// A packet would be refunded under a header from before its deadline, or has none.
    #[error("packet {sequence} could still arrive after that block")]
    PacketStillDue { sequence: u64 } = 134,
    /// The link does not list the symbol, or it is another link's mirror.
    #[error(
        "link {link} does not carry {symbol}: it takes only the symbols that governance lists, and its own mirrors home"
    )]
    NotLinkable { link: LinkName, symbol: Symbol } = 135,
    /// The link's escrow would pass its cap.
    #[error("link {link} has room for only {room} t more")]
    LinkFull { link: LinkName, room: Amount } = 136,
}

impl Refusal {
    /// The variant's fixed number.
    pub fn code(&self) -> u8 {
        crate::value::encode(self)[0]
    }

    pub(crate) fn closed(table: Table, id: impl ToString) -> Self {
        Self::Closed { table, id: id.to_string() }
    }
}

/// What is wrong with an action, where there is no figure or record to name.
#[apply(data)]
#[derive(Copy, thiserror::Error)]
#[repr(u8)]
#[borsh(use_discriminant = true)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Flaw {
    /// An authority asks for no signatures, or for more than it has keys.
    #[error("the threshold must be from 1 to the number of keys")]
    Threshold = 1,
    /// No signature could ever pass under one of an authority's keys.
    #[error("a key is not a usable ed25519 public key")]
    UnusableKey = 2,
    /// A key, a participant in one role, a certificate, an offer or a decision's rule is listed again.
    #[error("a list names the same thing twice")]
    Repeats = 3,
    /// There are no orders, changes, tranches, custody events or the like to act on.
    #[error("a list that needs an entry is empty")]
    EmptyList = 4,
    /// A period's `until` is at or before its `from`.
    #[error("a period must end after it starts")]
    EmptyPeriod = 5,
    /// The role cannot be accredited, a recycler has no terms, or a processor has some.
    #[error("only processors and recyclers are accredited, and only a recycler has, and needs, a baseline")]
    AccreditationTerms = 6,
    /// A recycler's sorting factor is above 1.
    #[error("a fraction is more than the whole")]
    OverTheWhole = 7,
    /// A batch's weight, share or deduction is out of range, or a tare is not below its gross weight.
    #[error("a weight is zero, over a billion tonnes, or less than its tare")]
    Weight = 8,
    /// A custody event is dated earlier than the one before it.
    #[error("custody events must be in time order")]
    EventOrder = 9,
    /// Someone who handled the batch is missing from its participants.
    #[error("a custody event names a participant that the MassID does not list")]
    UnlistedParticipant = 10,
    /// A batch's subdivision is not its country's code, a hyphen, and then capitals or digits.
    #[error("the subdivision must be an ISO 3166-2 code of the origin's country, such as BR-DF")]
    Subdivision = 11,
    /// What the action asks for is already so.
    #[error("it would change nothing")]
    NoChange = 12,
    /// An extension gives a transport or recycling manifest that the batch has already.
    #[error("a manifest number that is already set can only be amended")]
    ManifestSet = 13,
    /// A methodology lacks one of the three rules that guard weight, or two of its rules share a name.
    #[error("a methodology needs the custody, weights and unique rules, and each rule a name of its own")]
    MethodologyRules = 14,
    /// The parts of one of a methodology's splits do not sum to exactly 1.
    #[error("each row of a reward table must add up to the whole")]
    RewardTable = 15,
    /// Recycling, reduction or removal does not suit the methodology, the project or the bridged range.
    #[error("the symbol stands for another kind of benefit")]
    WrongBenefit = 16,
    /// USDC or GOV is defined as a credit symbol, or one of them or a pool's shares is sent with certificates named.
    #[error("USDC, GOV and a pool's shares are not credits")]
    NotACredit = 17,
    /// An offer or a mandate would expire, or a vesting become reclaimable, at or before the block's time.
    #[error("a date that must be in the future is not")]
    AlreadyPast = 18,
    /// A report covers time later than the block's.
    #[error("a monitoring period must be over before it is approved")]
    PeriodNotOver = 19,
    /// A power is out of range, or would let a newcomer to three or more validators stop the chain alone.
    #[error("a validator's power must be from 1 to 1000000 and, in a set of four or more, under a third of all")]
    ValidatorPower = 20,
    /// The reported votes are not both authentic, or do not differ in their block alone.
    #[error("those are not two conflicting votes signed by one validator on this chain")]
    NotEquivocation = 21,
    /// An upgrade's version is no higher than the one in force, or its height has been reached.
    #[error("an upgrade needs a newer protocol version and a height still to come")]
    Upgrade = 22,
    /// An accreditation in force would be replaced by one that has not yet begun.
    #[error("a renewal must start no later than today, or it would cut the present accreditation short")]
    RenewalGap = 23,
    /// A tranche's date is at or after the vesting's `reclaimable_at`.
    #[error("each dated tranche must fall due before the funder may take the credits back")]
    ReclaimedTooSoon = 24,
    /// A methodology, a project or a pool would use a symbol that is kept for other registries.
    #[error("symbols that start with X- are kept for bridged credits")]
    BridgedSymbol = 25,
    /// A range is brought in, or a retirement confirmed, with no supporting file.
    #[error("the bridge must give the CID of some evidence")]
    NoEvidence = 26,
    /// An amount sent back to its source, or confirmed as retired there, has a fraction of a tonne.
    #[error("other registries count in whole tonnes")]
    NotWholeTonnes = 27,
    /// An extension adds an event to a batch that is finished.
    #[error("the batch has been recycled, so its events can only be amended")]
    AlreadyRecycled = 28,
    /// A RecycledID would be worked out from emissions, or a GasID from weight.
    #[error("a recycled_id needs the weight formula, and a gas_id a formula of avoided emissions")]
    WrongFormula = 29,
    /// A report's period runs over the end of a year, in UTC.
    #[error("a report is for one vintage, so its period must lie within one calendar year; split it")]
    SpansYears = 30,
    /// A project's carbon would stay stored for zero years.
    #[error("a removal must last a year or more")]
    NoDurability = 31,
    /// A ceiling is for a role that has none.
    #[error("only a recycler or a generator has a monthly ceiling")]
    CeilingRole = 32,
    /// A reissue names the vault or the buffer, a reissue or a cover names a link, or the cover of an escrow names
    /// something else.
    #[error("revoked credits cannot be replaced that way for that holder")]
    NotAHolder = 33,
    /// An analysis is dated later than the block.
    #[error("an analysis cannot be dated in the future")]
    NotYetMade = 34,
    /// A batch's id does not come from the ticket that is given for it.
    #[error("the batch's id does not come from that ticket")]
    WrongTicket = 35,
    /// A batch would be replaced while it still counts.
    #[error("a batch must be voided or revoked before it is replaced")]
    NotVoid = 36,
    /// An alias would be registered as a participant of its own.
    #[error("that name is an alias of another participant's; withdraw the alias first")]
    IsAlias = 37,
    /// A registered participant would become an alias.
    #[error("that name is registered, so it cannot be an alias; have its link moved instead")]
    IsRegistered = 38,
    /// A batch or a name would slip out of an inquiry.
    #[error("it is on hold; an operator must lift the hold first")]
    OnHold = 39,
    /// A pool's shares would be retired, resold, pledged or the like, as only credits can be.
    #[error("those are a pool's shares; redeem them for credits first")]
    AreShares = 40,
    /// A loan's term is zero, or it would fall due over ten years from now.
    #[error("a loan must run for some time, and fall due within ten years")]
    LoanTerms = 41,
    /// A loan's repayment is under its principal.
    #[error("a loan's repayment must be at least its principal")]
    RepaysTooLittle = 42,
    /// A loan's due time would stay, or be brought forward.
    #[error("a loan's due time can only be made later")]
    NotLater = 43,
    /// A borrower would be its own lender.
    #[error("nobody can lend to itself")]
    OwnLoan = 44,
    /// A pool's smallest deposit is over its cap.
    #[error("no deposit could be as large as the smallest, and within the cap")]
    NoDepositFits = 45,
    /// A link leads to this chain, has a dot in its name, or has a name too long for its mirrors' symbols.
    #[error(
        "a link must lead to another chain, and its name must have no dot, and fit in M-NAME.SYMBOL within 32 characters"
    )]
    LinkTerms = 46,
    /// A link's trusting period, or a packet's time to arrive, is out of range.
    #[error("a trusting period must be from a second to 365 days, and a packet's time to arrive up to 30 days")]
    LinkPeriod = 47,
    /// A report of a fork contradicts no header that the link has been shown since it was last thawed.
    #[error("the link has been shown no other block of that height, since it was opened or thawed")]
    NotAFork = 48,
    /// Credits would be issued, a pool named or a link's symbols listed, under a symbol that a link's mirrors have.
    #[error("that symbol is kept for a link's mirrors; a link lists each symbol as it is at home")]
    MirrorSymbol = 49,
    /// A link would be thawed that is not frozen, or that has been thawed since the proposal.
    #[error("the link is not frozen, or has been thawed since this was proposed")]
    NotThawable = 50,
}

impl Flaw {
    pub(crate) fn unless(self, sound: bool) -> Result<(), Refusal> {
        if sound { Ok(()) } else { Err(self.into()) }
    }
}

impl From<Flaw> for Refusal {
    fn from(flaw: Flaw) -> Self {
        Self::Invalid { flaw }
    }
}
