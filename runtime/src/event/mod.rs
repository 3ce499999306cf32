//! What successful transactions report. Headers commit to events, so an indexer can trust them.

mod topics;
mod words;

use macro_rules_attribute::apply;
pub use topics::RecordName;

use crate::names::{
    Asset, BundleId, CertificateId, CertificateKind, LinkName, LoanId, MandateId, MassId, MethodologyId, OfferId,
    Parameter, ParticipantId, PartyRole, Place, PoolName, ProjectId, ProposalId, PurchaseId, ReportId, RetirementId,
    Role, SerialRange, VestingId, WithdrawalId,
};
use crate::subjects::account::records::Authority;
use crate::subjects::bridge::records::{Delivery, Outbound, SourceFacts};
use crate::subjects::bundle::records::BundleStatus;
use crate::subjects::certificate::records::Origin;
use crate::subjects::credit::records::CreditSymbol;
use crate::subjects::hold::records::Hold;
use crate::subjects::link::records::{LinkLimits, LinkTerms, Passport};
use crate::subjects::loan::records::Loan;
use crate::subjects::mandate::records::Mandate;
use crate::subjects::market::records::{Market, Side, Stake};
use crate::subjects::offer::records::Offer;
use crate::subjects::packet::records::{Arrival, Packet, PacketBody, PacketStatus};
use crate::subjects::participant::records::{Accreditation, Analysis, Ceiling, Participant};
use crate::subjects::pool::records::{PoolLimits, PoolTerms};
use crate::subjects::reserves::records::Reserves;
use crate::subjects::retirement::records::{Purpose, RetiredLine};
use crate::subjects::reward::records::Allocation;
use crate::subjects::settings::records::Upgrade;
use crate::subjects::validator::records::Member;
use crate::value::{
    Address, Amount, Country, DocumentCid, Evidence, Grams, Name, Note, PublicKey, Reference, Symbol, Timestamp,
};

/// One thing that a successful transaction, or the genesis, did.
#[apply(tagged)]
pub enum Event {
    /// The one event for every change of a balance: these alone rebuild all balances.
    Moved { from: Place, to: Place, asset: Asset, amount: Amount } = 1,

    /// A registrar, or the genesis, opened an account. It starts with no roles.
    AccountOpened { account: Address, country: Country, authority: Authority } = 10,
    /// An account replaced its keys, or governance recovered it. `authority` is the new one; the address stays.
    KeysChanged { account: Address, authority: Authority } = 11,
    /// A registrar stopped an account from acting and receiving. It can still take part in governance.
    AccountFrozen { account: Address, reason: Note } = 12,
    /// A registrar, or governance, lifted a freeze.
    AccountUnfrozen { account: Address } = 13,
    /// Governance, or the genesis, gave an account a role.
    RoleGranted { account: Address, role: Role } = 14,
    /// Governance took a role away from an account.
    RoleRevoked { account: Address, role: Role } = 15,
    /// Also reports a change of size or of payout account.
    ParticipantRegistered { participant: Participant } = 16,
    /// An endorser accredited a facility, replacing any earlier accreditation in that role.
    Accredited { accreditation: Accreditation } = 17,
    /// An endorser ended an accreditation that it had given.
    AccreditationWithdrawn { participant: ParticipantId, role: PartyRole } = 18,
    /// A registrar corrected an account's country.
    CountrySet { account: Address, country: Country } = 19,

    /// The treasurer credited an account with the payment that `reference` names.
    UsdcDeposited { account: Address, amount: Amount, reference: Reference } = 20,
    /// An account put `amount` of USDC in escrow, for the treasurer to pay out.
    WithdrawalRequested { withdrawal: WithdrawalId, account: Address, amount: Amount } = 21,
    /// The treasurer paid a withdrawal out, by the payment that `reference` names.
    WithdrawalSettled { withdrawal: WithdrawalId, reference: Reference } = 22,
    /// The treasurer gave a withdrawal's USDC back to its account instead of paying it out.
    WithdrawalReturned { withdrawal: WithdrawalId, reason: Note } = 23,
    /// A treasurer took `amount` of a deposit back out of `account`.
    DepositReversed { account: Address, amount: Amount, reference: Reference, reason: Note } = 24,
    /// A treasurer undertook to pay a withdrawal out.
    WithdrawalAccepted { withdrawal: WithdrawalId, treasurer: Address } = 25,
    /// An endorser set, or lifted, the most that a recycler takes or a generator produces in a month.
    CeilingSet { ceiling: Ceiling } = 26,
    /// An endorser vouched for a laboratory's analysis of a generator's waste.
    AnalysisRecorded { analysis: Analysis } = 27,

    /// An integrator sent in a new batch. `weight_kg` is its final weight, after sorting.
    MassIdSubmitted { mass_id: MassId, subtype: Name, weight_kg: Grams, country: Country } = 30,
    /// Its integrator added participants, custody events, manifests or evidence to a batch.
    MassIdExtended { mass_id: MassId } = 31,
    /// Its integrator replaced what a batch says. The fields hold the new values.
    MassIdAmended { mass_id: MassId, subtype: Name, weight_kg: Grams, country: Country, reason: Note } = 32,
    /// The audit passed if no rule failed.
    MassIdAudited { mass_id: MassId, methodology: MethodologyId, failed_rules: Vec<Name> } = 33,
    /// The operator gave a MassID that had passed its number and its provenance document.
    MassIdRecorded { mass_id: MassId, number: u64, document: DocumentCid } = 34,
    /// The operator revoked a MassID, after any of its certificates that were still good.
    MassIdRevoked { mass_id: MassId, reason: Note } = 35,

    /// `amount` tonnes of new credits exist. The `moved` events that follow say who got them.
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
    /// A certificate's credits are void. `shortfall` is the tonnes that accounts and escrows held or had used up.
    CertificateRevoked { certificate: CertificateId, reason: Note, shortfall: Amount } = 41,
    /// `holder` is set if frozen holdings were replaced, and absent if the cover was cancelled.
    ShortfallCovered { certificate: CertificateId, amount: Amount, holder: Option<Address> } = 42,
    /// A holder destroyed `amount` tonnes of its credits without claiming their benefit.
    CreditsCancelled { account: Address, symbol: Symbol, amount: Amount, reason: Note } = 43,
    /// An account took its revoked credits out of selection by age. It keeps them, so nothing is `moved`.
    HoldingSwept { account: Address, certificate: CertificateId } = 44,

    /// The operator named a new group of certificates, which starts empty.
    CollectionCreated { collection: Name } = 50,
    /// The operator put a certificate in a collection or, if `member` is false, took it out.
    CollectionChanged { collection: Name, certificate: CertificateId, member: bool } = 51,
    /// The vault's stock, or a reseller's credits, went on sale.
    OfferOpened { offer: Offer } = 52,
    /// An offer was withdrawn, or cleared away after it expired. One that sells out closes without this event.
    OfferClosed { offer: OfferId } = 53,
    /// `amount` tonnes were bought for `cost` USDC in all. `retirement` is set if any were retired at once.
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
    RewardsFixed { purchase: PurchaseId, allocations: Vec<Allocation> } = 55,
    /// The allocation at `index`, from 0, of a purchase's rewards was paid to `account`.
    RewardClaimed { purchase: PurchaseId, index: u32, allocation: Allocation, account: Address } = 56,
    /// `amount` tonnes of `account`'s credits were used up for a beneficiary. `lines` give their serial numbers.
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

    /// An endorser vouched for a removal project, whose `account` may issue up to `cap` tonnes.
    ProjectEndorsed { project: ProjectId, account: Address, symbol: Symbol, cap: Amount } = 60,
    /// Its endorser, or governance, stopped a project from issuing. What it has issued stands.
    ProjectRevoked { project: ProjectId, reason: Note } = 61,
    /// A verifier found that a project removed `amount` tonnes CO2e, which it may now certify.
    ReportApproved { report: ReportId, project: ProjectId, amount: Amount } = 62,
    /// A report no longer counts, so its period and its part of the cap are free.
    ReportWithdrawn { report: ReportId, reason: Note } = 63,
    /// Another endorser answers for a project from now on.
    EndorserChanged { project: ProjectId, endorser: Address } = 64,

    /// A holder of GOV put some changes to the vote.
    Proposed { proposal: ProposalId, title: Name } = 70,
    /// A weight of zero is a vote withdrawn.
    Voted { proposal: ProposalId, account: Address, weight: Amount } = 71,
    /// All of a proposal's changes were made. Their own events come before this one.
    ProposalExecuted { proposal: ProposalId } = 72,
    /// Its proposer closed a proposal, whose votes then lock no GOV.
    ProposalCancelled { proposal: ProposalId } = 73,
    /// A symbol was added, or its floor price, country rule or retirement was set.
    SymbolSet { symbol: CreditSymbol } = 74,
    /// Governance, or the genesis, added a methodology version that MassIDs can be audited under.
    MethodologyAdded { methodology: MethodologyId } = 75,
    /// Governance ended audits and certificates under a methodology version. What it has issued stands.
    MethodologyRetired { methodology: MethodologyId } = 76,
    /// Governance, or the genesis, set a parameter. `value` is in the unit that its name ends with.
    ParameterSet { parameter: Parameter, value: u64 } = 77,
    /// With no end, it lasts until governance resumes.
    Paused { until: Option<Timestamp>, reason: Note } = 78,
    /// Governance ended any pause, its own or a pauser's.
    Resumed = 79,
    /// Governance fixed the height at which a later protocol starts, replacing any upgrade still to come.
    UpgradeScheduled { upgrade: Upgrade } = 80,
    /// Governance called off the upgrade that was still to come.
    UpgradeCancelled = 81,
    /// A member joined the end of the validator set, and votes from the next block.
    ValidatorAdded { member: Member, power: u64 } = 82,
    /// The validator with this consensus key votes no more from the next block.
    ValidatorRemoved { validator: PublicKey } = 83,
    /// A validator was shown to have signed conflicting votes at `height`. Its removal follows.
    EquivocationProven { validator: PublicKey, height: u64 } = 84,

    /// A funder put `amount` tonnes in escrow, to be released in tranches.
    VestingCreated { vesting: VestingId, funder: Address, recipient: Address, symbol: Symbol, amount: Amount } = 90,
    /// `amount` tonnes of a tranche, counted from 1, were delivered or retired.
    VestingReleased { vesting: VestingId, tranche: u32, amount: Amount } = 91,
    /// The `amount` tonnes still unreleased went back to the funder, which ends the vesting.
    VestingReturned { vesting: VestingId, amount: Amount } = 92,
    /// A holder let an agent retire its credits of one symbol, up to a limit.
    MandateGranted { mandate: Mandate } = 93,
    /// The holder or the agent ended a mandate. One that expires has no event.
    MandateEnded { mandate: MandateId } = 94,
    /// An agent retired the holder's credits, for the sale that `reference` names.
    MandateUsed { mandate: MandateId, reference: Reference, retirement: RetirementId } = 95,
    /// An account packed credits into an escrow, to change hands as one.
    BundleCreated { bundle: BundleId, owner: Address, name: Name } = 96,
    /// The credits stay in the bundle's escrow, so nothing is `moved`.
    BundleTransferred { bundle: BundleId, from: Address, to: Address } = 97,
    /// Its owner retired or unpacked a bundle, as `status` says.
    BundleClosed { bundle: BundleId, status: BundleStatus } = 98,
    /// A custodian committed to its clients' balances, and held at least their total at that moment.
    ReservesCommitted { reserves: Reserves } = 99,

    /// Follows the `certificate_issued` that gives the serials.
    BridgedIn { certificate: CertificateId, to: Address, facts: SourceFacts } = 110,
    /// These were not known to be spent before.
    SerialsSpent { serials: SerialRange } = 111,
    /// A holder sent whole tonnes back, for the bridge to deliver at their source.
    BridgedOut { outbound: Outbound } = 112,
    /// The source has now retired `total` of the certificate, in all.
    RetirementConfirmed { certificate: CertificateId, total: Amount, evidence: Evidence } = 113,
    /// The bridge replaced all of a certificate's labels with those that the source shows now.
    LabelsSet { certificate: CertificateId, labels: Vec<Name> } = 114,
    /// Governance shut another registry's methodology out or, if `blocked` is false, let it in again.
    BlocklistChanged { methodology: Name, blocked: bool } = 115,
    /// Serials that were sent back have reached their owner at the source, or have come back to it here.
    OutboundClosed { delivery: Delivery } = 116,
    /// `amount` tonnes of a revoked bridged certificate were replaced by those of a new one, `successor`.
    Reissued { certificate: CertificateId, successor: CertificateId, amount: Amount } = 117,
    /// These serials stand for credits that were cancelled here, so the bridge must cancel them at their source.
    SerialsCancelled { certificate: CertificateId, serials: SerialRange } = 118,

    /// A batch's ticket is known, with the time of its first event.
    TicketNoted { mass_id: MassId, ticket: Reference, picked_up_at: Timestamp } = 120,
    /// A revoked batch has had another submitted in its place.
    MassIdReplaced { mass_id: MassId, by: MassId, reason: Note } = 121,
    /// A hold has been placed, or lifted.
    HoldSet { hold: Hold } = 122,
    /// `allocation` has the USDC that went to the buffer, of the one at `index`.
    RewardForfeited { purchase: PurchaseId, index: u32, certificate: CertificateId, allocation: Allocation } = 123,
    /// An alias is paid as `participant` from now on or, with none, is withdrawn.
    AliasDeclared { alias: ParticipantId, participant: Option<ParticipantId> } = 124,
    /// With no destination, the order is ended.
    StandingOrderSet { account: Address, destination: Option<Name> } = 125,

    /// Governance made a pool, or changed its limits.
    PoolSet { terms: PoolTerms, limits: PoolLimits } = 130,
    /// An account put `amount` tonnes in a pool, and got as many shares.
    Pooled { pool: PoolName, account: Address, amount: Amount } = 131,
    /// An account gave up shares for `amount` tonnes. `retirement` is set if those were retired at once.
    Redeemed { pool: PoolName, account: Address, shares: Amount, amount: Amount, retirement: Option<RetirementId> } =
        132,
    /// An account gave `amount` tonnes to a pool that was short, for no shares.
    PoolToppedUp { pool: PoolName, account: Address, amount: Amount } = 133,
    /// A revocation took `amount` tonnes from a pool's backing. It keeps the revoked credits, so nothing is `moved`.
    PoolWrittenDown { pool: PoolName, certificate: CertificateId, amount: Amount } = 134,
    /// An account bought or sold `shares` for `usdc`, and left the market as `market` says.
    Swapped { account: Address, side: Side, shares: Amount, usdc: Amount, market: Market } = 135,
    /// An account added to a market, and left it as `market` says.
    LiquidityAdded { account: Address, stake: Stake, market: Market } = 136,
    /// An account took some of a market back, and left it as `market` says.
    LiquidityRemoved { account: Address, stake: Stake, market: Market } = 137,
    /// Governance replaced `amount` tonnes of a pool's revoked credits.
    PoolCovered { pool: PoolName, certificate: CertificateId, amount: Amount } = 138,

    /// A borrower put credits in escrow, and asked for USDC against them.
    LoanRequested { loan: Loan } = 140,
    /// A lender paid the borrower the principal. Any pause puts `due_at` back.
    LoanFunded { loan: LoanId, borrower: Address, lender: Address, principal: Amount, due_at: Timestamp } = 141,
    /// The lender put the due time back.
    LoanExtended { loan: LoanId, borrower: Address, due_at: Timestamp } = 142,
    /// A loan was repaid, seized or cancelled, as its `status` says.
    LoanClosed { loan: Loan } = 143,
    /// A repayment reached its lender, at once or after a freeze.
    RepaymentCollected { loan: LoanId, lender: Address, amount: Amount } = 144,

    /// Governance opened a link, or changed its limits.
    LinkSet { terms: LinkTerms, limits: LinkLimits } = 150,
    /// A far header was proved.
    LinkUpdated { link: LinkName, height: u64, time: Timestamp } = 151,
    /// Governance froze a link, or its far validators were shown to have misbehaved. A lapse has no event.
    LinkFrozen { link: LinkName, reason: Note } = 152,
    /// Governance thawed a link, and vouched for the far validators as of `height`.
    LinkThawed { link: LinkName, height: u64 } = 153,
    /// A packet waits for a relayer.
    PacketSent { link: LinkName, packet: Packet } = 154,
    /// A far network's packet arrived. The events of what it did come before this one.
    PacketArrived { link: LinkName, payload: PacketBody, arrival: Arrival } = 155,
    /// It was proved what came of a packet. Any refund is `moved` before this.
    PacketSettled { link: LinkName, sequence: u64, sender: Address, status: PacketStatus } = 156,
    /// A far certificate became known, or its labels or its revocation did.
    PassportShown { link: LinkName, passport: Box<Passport> } = 157,
    /// `amount` more tonnes of a mirror certificate exist. The `moved` event that follows says who got them.
    MirrorGrew { certificate: CertificateId, amount: Amount } = 158,
}
