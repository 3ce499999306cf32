//! `registry_get*`: each kind of record, by its key.

use daucus_runtime::account::Account;
use daucus_runtime::bridge::{Bridged, Delivery, Numbering, Outbound, OutboundId, Spent};
use daucus_runtime::certificate::{Certificate, CertificateId};
use daucus_runtime::chain::{Matter, Stamp, UsedReference};
use daucus_runtime::collection::Collection;
use daucus_runtime::credit::{Asset, Balance, CreditSymbol, Holder};
use daucus_runtime::custody::{
    Bundle, BundleId, CurrentReserves, Mandate, MandateId, MandateUse, Reserves, ReservesId, Vesting, VestingId,
};
use daucus_runtime::governance::{Proposal, ProposalId, Voter};
use daucus_runtime::link::{
    Arrival, FarHeader, FarValidators, Link, LinkName, LinkedReceipt, Mirror, Packet, Passport,
};
use daucus_runtime::market::{Liquidity, Market};
use daucus_runtime::mass_id::{Load, LoadKey, MassId, MassIdRecord, PartyRole, Story};
use daucus_runtime::methodology::{MethodologyId, MethodologyRecord};
use daucus_runtime::offer::{Offer, OfferId};
use daucus_runtime::participant::{
    Accreditation, Alias, Analysis, Ceiling, FreshLink, Measure, Participant, ParticipantId, Tally,
};
use daucus_runtime::pool::{Pool, PoolName};
use daucus_runtime::project::{Project, ProjectId, Report, ReportId, WithdrawnReport};
use daucus_runtime::purchase::{Purchase, PurchaseId};
use daucus_runtime::retirement::{Retirement, RetirementId};
use daucus_runtime::revocation::{Cover, Held, Hold};
use daucus_runtime::reward::{Claim, Forfeit, Rewards};
use daucus_runtime::state::Record;
use daucus_runtime::usdc::{Acceptance, Deposit, Payout, StandingOrder, Withdrawal, WithdrawalId};
use daucus_runtime::value::{Address, Hash, Name, Reference, Symbol};

use super::{Found, Method};

/// A method that gets one record by its key.
pub trait Lookup: Method<Reply = Found<Self::Record>> {
    /// The kind of record that it gets.
    type Record: Record;

    /// The key in that record's table that the parameters spell out.
    fn key(self) -> <Self::Record as Record>::Key;
}

macro_rules! lookups {
    ($($name:literal $params:ident { $($(#[$doc:meta])* $field:ident: $kind:ty,)+ } -> $record:ident;)*) => {$(
        method! {
            #[doc = concat!("One `", stringify!($record), "` by its key.")]
            $name $params { $($(#[$doc])* pub $field: $kind),+ } -> Found<$record>
        }

        impl Lookup for $params {
            type Record = $record;

            fn key(self) -> <$record as Record>::Key {
                ($(self.$field),+)
            }
        }
    )*};
}

lookups! {
    "registry_getAccount" GetAccount {
        /// Fixed when the account was opened, whatever its keys are now.
        address: Address,
    } -> Account;
    "registry_getReference" GetReference {
        /// The sender of the transaction.
        account: Address,
        /// The sender's own name for it. Only one that succeeded has a record.
        reference: Reference,
    } -> UsedReference;
    "registry_getParticipant" GetParticipant {
        /// The keyed hash that stands for the participant on the chain.
        id: ParticipantId,
    } -> Participant;
    "registry_getAccreditation" GetAccreditation {
        /// Who was accredited.
        participant: ParticipantId,
        /// The part in a batch that it was accredited for.
        role: PartyRole,
    } -> Accreditation;
    "registry_getMethodology" GetMethodology {
        /// Its name and version.
        id: MethodologyId,
    } -> MethodologyRecord;
    "registry_getMassId" GetMassId {
        /// The batch's own id, not the number that it was recorded under.
        id: MassId,
    } -> MassIdRecord;
    "registry_getLoad" GetLoad {
        /// The recycler, minute of drop-off and gross weight that tell one truckload from another.
        key: LoadKey,
    } -> Load;
    "registry_getCertificate" GetCertificate {
        /// The number that it was issued under.
        id: CertificateId,
    } -> Certificate;
    "registry_getSymbol" GetSymbol {
        /// A credit symbol, such as `C-BIOW`.
        symbol: Symbol,
    } -> CreditSymbol;
    "registry_getHolding" GetHolding {
        /// An account, the vault, the buffer or an escrow.
        holder: Holder,
        /// USDC, GOV, the credits of one certificate, or a pool's shares.
        asset: Asset,
    } -> Balance;
    "registry_getDeposit" GetDeposit {
        /// The name that the treasurer recorded the deposit under.
        reference: Reference,
    } -> Deposit;
    "registry_getWithdrawal" GetWithdrawal {
        /// The number that it got when it was requested.
        id: WithdrawalId,
    } -> Withdrawal;
    "registry_getCollection" GetCollection {
        /// The name that it was created under.
        name: Name,
    } -> Collection;
    "registry_getOffer" GetOffer {
        /// The number that it got when it was made.
        id: OfferId,
    } -> Offer;
    "registry_getPurchase" GetPurchase {
        /// The number on its receipt.
        id: PurchaseId,
    } -> Purchase;
    "registry_getRewardRoot" GetRewardRoot {
        /// The purchase whose rewards the root commits to.
        purchase: PurchaseId,
    } -> Rewards;
    "registry_getClaim" GetClaim {
        /// The purchase that the reward came from.
        purchase: PurchaseId,
        /// The allocation's place among that purchase's, from 0. Only one that has been paid has a record.
        index: u32,
    } -> Claim;
    "registry_getRetirement" GetRetirement {
        /// The number on its receipt.
        id: RetirementId,
    } -> Retirement;
    "registry_getProject" GetProject {
        /// The number that it got when it was registered.
        id: ProjectId,
    } -> Project;
    "registry_getReport" GetReport {
        /// The number that it got when it was approved.
        id: ReportId,
    } -> Report;
    "registry_getProposal" GetProposal {
        /// The number that it got when it was made.
        id: ProposalId,
    } -> Proposal;
    "registry_getVoter" GetVoter {
        /// The account whose recent votes are wanted.
        account: Address,
    } -> Voter;
    "registry_getVesting" GetVesting {
        /// The number that it got when it was funded.
        id: VestingId,
    } -> Vesting;
    "registry_getMandate" GetMandate {
        /// The number that it got when it was granted.
        id: MandateId,
    } -> Mandate;
    "registry_getMandateUse" GetMandateUse {
        /// The mandate that was used.
        mandate: MandateId,
        /// The agent's own name for that use.
        reference: Reference,
    } -> MandateUse;
    "registry_getBundle" GetBundle {
        /// The number that it got when it was packed.
        id: BundleId,
    } -> Bundle;
    "registry_getPool" GetPool {
        /// Such as `P-BIOW`.
        name: PoolName,
    } -> Pool;
    "registry_getMarket" GetMarket {
        /// The pool whose shares it trades.
        pool: PoolName,
    } -> Market;
    "registry_getLiquidity" GetLiquidity {
        /// The market's pool.
        pool: PoolName,
        /// Who added it.
        account: Address,
    } -> Liquidity;
    "registry_getLink" GetLink {
        /// What this network calls it.
        name: LinkName,
    } -> Link;
    "registry_getFarValidators" GetFarValidators {
        /// The link that trusts them.
        link: LinkName,
    } -> FarValidators;
    "registry_getFarHeader" GetFarHeader {
        /// The link that it was proved to.
        link: LinkName,
        /// How often that link had been thawed by then.
        era: u32,
        /// Its height on the far chain.
        height: u64,
    } -> FarHeader;
    "registry_getPassport" GetPassport {
        /// One of this network's own, whose credits have been sent over a link.
        certificate: CertificateId,
    } -> Passport;
    "registry_getMirror" GetMirror {
        /// The link that it came over.
        link: LinkName,
        /// The certificate's number at home.
        home: CertificateId,
    } -> Mirror;
    "registry_getPacket" GetPacket {
        /// The chain that it is for.
        chain: Hash,
        /// Its number.
        sequence: u64,
    } -> Packet;
    "registry_getArrival" GetArrival {
        /// The chain that sent the packet.
        chain: Hash,
        /// Its number there.
        sequence: u64,
    } -> Arrival;
    "registry_getLinkedReceipt" GetLinkedReceipt {
        /// The number of the receipt on this network.
        retirement: RetirementId,
    } -> LinkedReceipt;
    "registry_getReserves" GetReserves {
        /// The number that the custodian's commitment got on the chain.
        id: ReservesId,
    } -> Reserves;
    "registry_getBridged" GetBridged {
        /// The certificate that the credits were bridged in as.
        certificate: CertificateId,
    } -> Bridged;
    "registry_getSpent" GetSpent {
        /// The scope of the range's serial numbers at their source.
        numbering: Numbering,
        /// The last serial number of the range. One from inside it finds nothing.
        last: u64,
    } -> Spent;
    "registry_getOutbound" GetOutbound {
        /// The number that it got when the serials were sent back.
        id: OutboundId,
    } -> Outbound;
    "registry_getDelivery" GetDelivery {
        /// The withdrawal to the source. One that is pending has no record.
        outbound: OutboundId,
    } -> Delivery;
    "registry_getStamp" GetStamp {
        /// What may have changed. It has no record if it has not, under protocol 2.
        matter: Matter,
    } -> Stamp;
    "registry_getCeiling" GetCeiling {
        /// The business that it binds.
        participant: ParticipantId,
        /// Recycler or generator.
        role: PartyRole,
    } -> Ceiling;
    "registry_getAnalysis" GetAnalysis {
        /// Whose waste was analysed.
        generator: ParticipantId,
        /// The code of that waste.
        waste_code: Reference,
    } -> Analysis;
    "registry_getTally" GetTally {
        /// The recycler or the generator.
        participant: ParticipantId,
        /// What is added up.
        measure: Measure,
        /// Counted in UTC from January 1970, which is 0.
        month: u32,
    } -> Tally;
    "registry_getPayout" GetPayout {
        /// The hash of its reference, trimmed and in lower case.
        key: Hash,
    } -> Payout;
    "registry_getAcceptance" GetAcceptance {
        /// One that no treasurer has accepted has no record.
        withdrawal: WithdrawalId,
    } -> Acceptance;
    "registry_getStory" GetStory {
        /// One with no ticket, that was never amended or rejected, has no record.
        mass_id: MassId,
    } -> Story;
    "registry_getHold" GetHold {
        /// A batch or a participant.
        on: Held,
    } -> Hold;
    "registry_getCover" GetCover {
        /// A revoked one.
        certificate: CertificateId,
    } -> Cover;
    "registry_getForfeit" GetForfeit {
        /// The purchase that made the allocation.
        purchase: PurchaseId,
        /// The allocation's place, counted from 0.
        index: u32,
    } -> Forfeit;
    "registry_getAlias" GetAlias {
        /// The id of the other spelling.
        alias: ParticipantId,
    } -> Alias;
    "registry_getStandingOrder" GetStandingOrder {
        /// The account that left it.
        account: Address,
    } -> StandingOrder;
    "registry_getFreshLink" GetFreshLink {
        /// One that a registrar has linked under protocol 2.
        participant: ParticipantId,
    } -> FreshLink;
    "registry_getWithdrawnReport" GetWithdrawnReport {
        /// One that still counts has no record.
        report: ReportId,
    } -> WithdrawnReport;
    "registry_getCurrentReserves" GetCurrentReserves {
        /// The account that holds the credits.
        custodian: Address,
        /// The kind of credit.
        symbol: Symbol,
    } -> CurrentReserves;
}
