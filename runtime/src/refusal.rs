//! Why an action was refused. The same value travels from the runtime, through the receipt, to the terminal.

use macro_rules_attribute::apply;

use crate::names::{
    CertificateId, MassId, MethodologyId, OfferId, Parameter, ParticipantId, ProjectId, ProposalId, PurchaseId,
    RetirementId, Role, SerialRange, Table, VestingId,
};
use crate::value::{Address, Amount, Country, Hash, Name, Period, PublicKey, Reference, Symbol, Timestamp};

/// A refusal's number and fields are hashed into receipts and never change. Its wording may.
#[apply(tagged)]
#[derive(thiserror::Error)]
pub enum Refusal {
    #[error("{flaw}")]
    Invalid { flaw: Flaw } = 1,
    #[error("there is no {table} {id}")]
    NotFound { table: Table, id: String } = 2,
    #[error("{table} {id} already exists")]
    AlreadyExists { table: Table, id: String } = 3,
    #[error("{table} {id} is closed")]
    Closed { table: Table, id: String } = 4,
    #[error("only {owner} may do that")]
    NotOwner { owner: Address } = 5,
    #[error("{account} lacks the {role} role, which governance grants")]
    MissingRole { account: Address, role: Role } = 6,
    #[error("account {account} is frozen; a registrar can unfreeze it")]
    Frozen { account: Address } = 7,
    #[error("the registry is paused until {}", .until.map_or("governance resumes it".into(), |until| until.to_string()))]
    Paused { until: Option<Timestamp> } = 8,
    #[error("this was already done, under reference \"{reference}\", by transaction {first}")]
    AlreadyDone { reference: Reference, first: Hash } = 9,
    #[error("reference \"{reference}\" already names transaction {first}, which did something else; choose another")]
    ReferenceTaken { reference: Reference, first: Hash } = 10,
    #[error("the transaction does more than {limit} units of work; split it")]
    TooMuchWork { limit: u64 } = 11,
    #[error("a list would grow past its limit of {limit}")]
    ListFull { limit: u64 } = 12,
    #[error("a total is too large to count")]
    Overflow = 13,
    #[error("an amount must be more than zero and at most 1000000000, and {amount} is not")]
    AmountOutOfRange { amount: Amount } = 14,

    #[error("{needed} {symbol} is needed, and only {available} is available")]
    Insufficient { symbol: Symbol, available: Amount, needed: Amount } = 20,
    #[error("nothing can be sent to its own holder")]
    SentToSelf = 21,
    #[error("certificate {certificate} is revoked; its credits can only be cancelled or swept aside")]
    CertificateRevoked { certificate: CertificateId } = 22,
    #[error("{symbol} may not be held in {country}")]
    CountryBarred { symbol: Symbol, country: Country } = 23,
    #[error("that is {found}, not {expected}, and symbols never mix")]
    WrongSymbol { expected: Symbol, found: Symbol } = 24,
    #[error("one transaction may span {limit} certificates, and only {would_fit} fits in them; split the order")]
    SpansTooMany { limit: u64, would_fit: Amount } = 25,
    #[error("{locked} GOV is locked by votes on open proposals")]
    LockedByVotes { locked: Amount } = 26,

    #[error("participant {participant} is linked to {account}, and only that account or governance can move the link")]
    AlreadyLinked { participant: ParticipantId, account: Address } = 30,
    #[error("participant {participant} has no payout account yet; its rewards wait until a registrar links one")]
    NotLinked { participant: ParticipantId } = 31,
    #[error("no account may be both verifier and operator")]
    RolesConflict = 32,

    #[error("a custody event is dated {at}, and it is only {now}")]
    EventInFuture { at: Timestamp, now: Timestamp } = 40,
    #[error("MassID {mass_id} has passed an audit, so it can never change")]
    MassIdFrozen { mass_id: MassId } = 41,
    #[error("MassID {mass_id} is revoked")]
    MassIdRevoked { mass_id: MassId } = 42,
    #[error("a verifier may not judge its own work")]
    OwnWork = 43,
    #[error("MassID {mass_id} has already passed {methodology}")]
    AlreadyPassed { mass_id: MassId, methodology: MethodologyId } = 44,
    #[error("rule \"{rule}\" needs the verifier's decision, or its attestation")]
    Undecided { rule: Name } = 45,
    #[error("\"{rule}\" is not a rule that the verifier decides that way")]
    NotDecidable { rule: Name } = 46,
    #[error("the decision on rule \"{rule}\" needs a reason")]
    ReasonNeeded { rule: Name } = 47,
    #[error("MassID {mass_id} has not passed the audit that this needs")]
    NotPassed { mass_id: MassId } = 48,
    #[error("MassID {mass_id} is already recorded, as number {number}")]
    AlreadyRecorded { mass_id: MassId, number: u64 } = 49,
    #[error("MassID {mass_id} must be recorded first")]
    NotRecorded { mass_id: MassId } = 50,
    #[error("certificate {certificate} already counts that benefit")]
    AlreadyCertified { certificate: CertificateId } = 51,
    #[error("MassID {mass_id} yields no credits under that methodology")]
    NothingToIssue { mass_id: MassId } = 52,

    #[error("offer {offer} is for another buyer")]
    OfferReserved { offer: OfferId } = 60,
    #[error("a price of {price} is below the floor of {floor} that governance set")]
    BelowFloor { price: Amount, floor: Amount } = 61,
    #[error("it costs {cost} USDC, more than the {max_cost} allowed")]
    CostTooHigh { cost: Amount, max_cost: Amount } = 62,
    #[error("the proof does not lead to the rewards of purchase {purchase}")]
    WrongProof { purchase: PurchaseId } = 63,
    #[error("reward {index} of purchase {purchase} has been paid already")]
    AlreadyClaimed { purchase: PurchaseId, index: u32 } = 64,

    #[error("certificate {certificate} is not revoked")]
    NotRevoked { certificate: CertificateId } = 70,
    #[error("only {open} of the shortfall can be covered that way, not {amount}")]
    CoverTooLarge { amount: Amount, open: Amount } = 71,
    #[error("project {project} has lost its endorsement")]
    NotEndorsed { project: ProjectId } = 72,
    #[error("the period overlaps {period}, which is already approved")]
    PeriodOverlaps { period: Period } = 73,
    #[error("only {left} is left under the project's cap, not {amount}")]
    OverCap { amount: Amount, left: Amount } = 74,

    #[error("only holders of GOV may propose and vote")]
    NoVotingWeight = 80,
    #[error("proposal {proposal} has {support} GOV behind it, and needs more than {needed}")]
    NotApproved { proposal: ProposalId, support: Amount, needed: Amount } = 81,
    #[error("that cannot be done before {not_before}")]
    TooEarly { not_before: Timestamp } = 82,
    #[error("{parameter} must be from {min} to {max}, not {value}")]
    ParameterOutOfBounds { parameter: Parameter, value: u64, min: u64, max: u64 } = 83,
    #[error("the keys of validator {validator} have not signed their consent to serve on this chain")]
    NoConsent { validator: PublicKey } = 84,
    #[error("the last validator cannot be removed")]
    LastValidator = 85,
    #[error("the votes are from height {height}, and that validator's term began at {since}")]
    StaleEvidence { height: u64, since: u64 } = 86,

    #[error("vesting {vesting} has no tranche {tranche} that is still to be released")]
    NothingToRelease { vesting: VestingId, tranche: u32 } = 90,
    #[error("only {left} is left of the mandate, not {amount}")]
    OverMandate { amount: Amount, left: Amount } = 91,
    #[error("reference \"{reference}\" has had its retirement under this mandate: number {retirement}")]
    AlreadyRetired { reference: Reference, retirement: RetirementId } = 92,

    #[error("\"{serial}\" is not the serial of a Verra or Gold Standard range, in a known country")]
    UnreadableSerial { serial: Name } = 100,
    #[error("the {field} is given as {stated}, and the serial says {in_serial}")]
    SerialDisagrees { field: String, stated: String, in_serial: String } = 101,
    #[error("certificate {certificate} already holds {serials}")]
    SerialsLive { certificate: CertificateId, serials: SerialRange } = 102,
    #[error("{serials} were retired or cancelled at their source")]
    SerialsSpent { serials: SerialRange } = 103,
    #[error("governance has blocked the methodology \"{methodology}\"")]
    MethodologyBlocked { methodology: Name } = 104,
    #[error("only {retired} has been retired here, so {total} cannot be confirmed")]
    NotRetiredHere { total: Amount, retired: Amount } = 105,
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

/// What is wrong with an action in itself, whatever the state.
#[apply(data)]
#[derive(Copy, thiserror::Error)]
#[repr(u8)]
#[borsh(use_discriminant = true)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Flaw {
    #[error("the threshold must be from 1 to the number of keys")]
    Threshold = 1,
    #[error("a key is not a usable ed25519 public key")]
    UnusableKey = 2,
    #[error("a list names the same thing twice")]
    Repeats = 3,
    #[error("a list that needs an entry is empty")]
    EmptyList = 4,
    #[error("a period must end after it starts")]
    EmptyPeriod = 5,
    #[error("only processors and recyclers are accredited, and only a recycler has, and needs, a baseline")]
    AccreditationTerms = 6,
    #[error("a fraction is more than the whole")]
    OverTheWhole = 7,
    #[error("a weight is zero, over a billion tonnes, or less than its tare")]
    Weight = 8,
    #[error("custody events must be in time order")]
    EventOrder = 9,
    #[error("a custody event names a participant that the MassID does not list")]
    UnlistedParticipant = 10,
    #[error("the subdivision must be an ISO 3166-2 code of the origin's country, such as BR-DF")]
    Subdivision = 11,
    #[error("it would change nothing")]
    NoChange = 12,
    #[error("a manifest number that is already set can only be amended")]
    ManifestSet = 13,
    #[error("a methodology needs the custody, weights and unique rules, and each rule a name of its own")]
    MethodologyRules = 14,
    #[error("each row of a reward table must add up to the whole")]
    RewardTable = 15,
    #[error("the symbol stands for another kind of benefit")]
    WrongBenefit = 16,
    #[error("USDC and GOV are not credits")]
    NotACredit = 17,
    #[error("a date that must be in the future is not")]
    AlreadyPast = 18,
    #[error("a monitoring period must be over before it is approved")]
    PeriodNotOver = 19,
    #[error("a validator's power must be from 1 to 1000000 and, in a set of four or more, under a third of all")]
    ValidatorPower = 20,
    #[error("those are not two conflicting votes signed by one validator on this chain")]
    NotEquivocation = 21,
    #[error("an upgrade needs a newer protocol version and a height still to come")]
    Upgrade = 22,
    #[error("a renewal must start no later than today, or it would cut the present accreditation short")]
    RenewalGap = 23,
    #[error("each dated tranche must fall due before the funder may take the credits back")]
    ReclaimedTooSoon = 24,
    #[error("symbols that start with X- are kept for bridged credits")]
    BridgedSymbol = 25,
    #[error("the bridge must give the CID of some evidence")]
    NoEvidence = 26,
    #[error("other registries count in whole tonnes")]
    NotWholeTonnes = 27,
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
