//! What successful transactions report. Headers commit to events, so an indexer can trust them.

mod topics;
mod words;

use macro_rules_attribute::apply;
pub use topics::RecordName;

use crate::names::{
    Asset, BundleId, CertificateId, CertificateKind, MandateId, MassId, MethodologyId, OfferId, Parameter,
    ParticipantId, PartyRole, Place, ProjectId, ProposalId, PurchaseId, ReportId, RetirementId, Role, SerialRange,
    VestingId, WithdrawalId,
};
use crate::subjects::account::records::Authority;
use crate::subjects::bridge::records::{Outbound, SourceFacts};
use crate::subjects::bundle::records::BundleStatus;
use crate::subjects::certificate::records::Origin;
use crate::subjects::credit::records::CreditSymbol;
use crate::subjects::mandate::records::Mandate;
use crate::subjects::offer::records::Offer;
use crate::subjects::participant::records::{Accreditation, Participant};
use crate::subjects::reserves::records::Reserves;
use crate::subjects::retirement::records::{Purpose, RetiredLine};
use crate::subjects::reward::records::Allocation;
use crate::subjects::settings::records::Upgrade;
use crate::subjects::validator::records::Member;
use crate::value::{
    Address, Amount, Country, DocumentCid, Evidence, Grams, Name, Note, PublicKey, Reference, Symbol, Timestamp,
};

#[apply(tagged)]
pub enum Event {
    /// The one event for every change of a balance: these alone rebuild all balances.
    Moved {
        from: Place,
        to: Place,
        asset: Asset,
        amount: Amount,
    } = 1,

    AccountOpened {
        account: Address,
        country: Country,
        authority: Authority,
    } = 10,
    KeysChanged {
        account: Address,
        authority: Authority,
    } = 11,
    AccountFrozen {
        account: Address,
        reason: Note,
    } = 12,
    AccountUnfrozen {
        account: Address,
    } = 13,
    RoleGranted {
        account: Address,
        role: Role,
    } = 14,
    RoleRevoked {
        account: Address,
        role: Role,
    } = 15,
    /// Also reports a change of size or of payout account.
    ParticipantRegistered {
        participant: Participant,
    } = 16,
    Accredited {
        accreditation: Accreditation,
    } = 17,
    AccreditationWithdrawn {
        participant: ParticipantId,
        role: PartyRole,
    } = 18,

    UsdcDeposited {
        account: Address,
        amount: Amount,
        reference: Reference,
    } = 20,
    WithdrawalRequested {
        withdrawal: WithdrawalId,
        account: Address,
        amount: Amount,
    } = 21,
    WithdrawalSettled {
        withdrawal: WithdrawalId,
        reference: Reference,
    } = 22,
    WithdrawalReturned {
        withdrawal: WithdrawalId,
        reason: Note,
    } = 23,

    MassIdSubmitted {
        mass_id: MassId,
        subtype: Name,
        weight_kg: Grams,
        country: Country,
    } = 30,
    MassIdExtended {
        mass_id: MassId,
    } = 31,
    MassIdAmended {
        mass_id: MassId,
        subtype: Name,
        weight_kg: Grams,
        country: Country,
        reason: Note,
    } = 32,
    /// The audit passed if no rule failed.
    MassIdAudited {
        mass_id: MassId,
        methodology: MethodologyId,
        failed_rules: Vec<Name>,
    } = 33,
    MassIdRecorded {
        mass_id: MassId,
        number: u64,
        document: DocumentCid,
    } = 34,
    MassIdRevoked {
        mass_id: MassId,
        reason: Note,
    } = 35,

    CertificateIssued {
        certificate: CertificateId,
        kind: CertificateKind,
        symbol: Symbol,
        vintage: u16,
        country: Country,
        amount: Amount,
        origin: Origin,
        document: DocumentCid,
    } = 40,
    CertificateRevoked {
        certificate: CertificateId,
        reason: Note,
        shortfall: Amount,
    } = 41,
    /// `holder` is set if frozen holdings were replaced, and absent if the cover was cancelled.
    ShortfallCovered {
        certificate: CertificateId,
        amount: Amount,
        holder: Option<Address>,
    } = 42,
    CreditsCancelled {
        account: Address,
        symbol: Symbol,
        amount: Amount,
        reason: Note,
    } = 43,
    HoldingSwept {
        account: Address,
        certificate: CertificateId,
    } = 44,

    CollectionCreated {
        collection: Name,
    } = 50,
    CollectionChanged {
        collection: Name,
        certificate: CertificateId,
        member: bool,
    } = 51,
    OfferOpened {
        offer: Offer,
    } = 52,
    OfferClosed {
        offer: OfferId,
    } = 53,
    Purchased {
        purchase: PurchaseId,
        buyer: Address,
        symbol: Symbol,
        amount: Amount,
        cost: Amount,
        retirement: Option<RetirementId>,
        document: DocumentCid,
    } = 54,
    /// The leaves of a purchase's reward tree, in order.
    RewardsFixed {
        purchase: PurchaseId,
        allocations: Vec<Allocation>,
    } = 55,
    RewardClaimed {
        purchase: PurchaseId,
        index: u32,
        allocation: Allocation,
        account: Address,
    } = 56,
    Retired {
        retirement: RetirementId,
        account: Address,
        beneficiary: Name,
        purpose: Purpose,
        symbol: Symbol,
        amount: Amount,
        lines: Vec<RetiredLine>,
        document: DocumentCid,
    } = 57,

    ProjectEndorsed {
        project: ProjectId,
        account: Address,
        symbol: Symbol,
        cap: Amount,
    } = 60,
    ProjectRevoked {
        project: ProjectId,
        reason: Note,
    } = 61,
    ReportApproved {
        report: ReportId,
        project: ProjectId,
        amount: Amount,
    } = 62,

    Proposed {
        proposal: ProposalId,
        title: Name,
    } = 70,
    /// A weight of zero is a vote withdrawn.
    Voted {
        proposal: ProposalId,
        account: Address,
        weight: Amount,
    } = 71,
    ProposalExecuted {
        proposal: ProposalId,
    } = 72,
    ProposalCancelled {
        proposal: ProposalId,
    } = 73,
    /// A symbol was added, or its floor price, country rule or retirement was set.
    SymbolSet {
        symbol: CreditSymbol,
    } = 74,
    MethodologyAdded {
        methodology: MethodologyId,
    } = 75,
    MethodologyRetired {
        methodology: MethodologyId,
    } = 76,
    ParameterSet {
        parameter: Parameter,
        value: u64,
    } = 77,
    /// With no end, it lasts until governance resumes.
    Paused {
        until: Option<Timestamp>,
        reason: Note,
    } = 78,
    Resumed = 79,
    UpgradeScheduled {
        upgrade: Upgrade,
    } = 80,
    UpgradeCancelled = 81,
    ValidatorAdded {
        member: Member,
        power: u64,
    } = 82,
    ValidatorRemoved {
        validator: PublicKey,
    } = 83,
    EquivocationProven {
        validator: PublicKey,
        height: u64,
    } = 84,

    VestingCreated {
        vesting: VestingId,
        funder: Address,
        recipient: Address,
        symbol: Symbol,
        amount: Amount,
    } = 90,
    VestingReleased {
        vesting: VestingId,
        tranche: u32,
        amount: Amount,
    } = 91,
    VestingReturned {
        vesting: VestingId,
        amount: Amount,
    } = 92,
    MandateGranted {
        mandate: Mandate,
    } = 93,
    MandateEnded {
        mandate: MandateId,
    } = 94,
    MandateUsed {
        mandate: MandateId,
        reference: Reference,
        retirement: RetirementId,
    } = 95,
    BundleCreated {
        bundle: BundleId,
        owner: Address,
        name: Name,
    } = 96,
    /// The credits stay in the bundle's escrow, so nothing is `moved`.
    BundleTransferred {
        bundle: BundleId,
        from: Address,
        to: Address,
    } = 97,
    BundleClosed {
        bundle: BundleId,
        status: BundleStatus,
    } = 98,
    ReservesCommitted {
        reserves: Reserves,
    } = 99,

    /// Follows the `certificate_issued` that gives the serials.
    BridgedIn {
        certificate: CertificateId,
        to: Address,
        facts: SourceFacts,
    } = 110,
    /// These were not known to be spent before.
    SerialsSpent {
        serials: SerialRange,
    } = 111,
    BridgedOut {
        outbound: Outbound,
    } = 112,
    /// The source has now retired `total` of the certificate, in all.
    RetirementConfirmed {
        certificate: CertificateId,
        total: Amount,
        evidence: Evidence,
    } = 113,
    LabelsSet {
        certificate: CertificateId,
        labels: Vec<Name>,
    } = 114,
    BlocklistChanged {
        methodology: Name,
        blocked: bool,
    } = 115,
}
