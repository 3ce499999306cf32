//! `registry_get*` and `registry_list*`: each kind of record, by key and by page.

use daucus_runtime::account::{Account, Role};
use daucus_runtime::bridge::{Bridged, Delivery, Numbering, Outbound, OutboundId, Spent};
use daucus_runtime::certificate::{Certificate, CertificateId, CertificateKind};
use daucus_runtime::chain::{Matter, Stamp, UsedReference};
use daucus_runtime::collection::Collection;
use daucus_runtime::credit::{Asset, Balance, CreditSymbol, Holder, Supply};
use daucus_runtime::custody::{
    Bundle, BundleId, BundleStatus, CurrentReserves, Mandate, MandateId, MandateUse, Reserves, ReservesId, Vesting,
    VestingId,
};
use daucus_runtime::governance::{Proposal, ProposalId, Voter};
use daucus_runtime::link::{
    Arrival, FarHeader, FarValidators, Link, LinkName, LinkedReceipt, Mirror, Packet, Passport,
};
use daucus_runtime::market::{Liquidity, Market};
use daucus_runtime::mass_id::{Load, LoadKey, MassId, MassIdRecord, PartyRole, Stage, Story};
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
use daucus_runtime::usdc::{Acceptance, Deposit, Payout, StandingOrder, Withdrawal, WithdrawalId, WithdrawalStatus};
use daucus_runtime::value::{Address, Hash, Name, PublicKey, Reference, Symbol, Timestamp};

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

listing! {
    /// Accounts, by address.
    "registry_listAccounts" ListAccounts {
        /// Those that this key signs for.
        key: PublicKey,
        /// Those that hold this role.
        role: Role,
    } -> Account
}

listing! {
    /// The references under which transactions have succeeded.
    "registry_listReferences" ListReferences {
        /// Those that this sender has used.
        account: Address,
    } -> UsedReference
}

listing! {
    /// Registered participants, by id.
    "registry_listParticipants" ListParticipants {
        /// Those linked to this account.
        account: Address,
    } -> Participant
}

listing! {
    /// Accreditations, by participant.
    "registry_listAccreditations" ListAccreditations {
        /// Those of this participant, one for each role.
        participant: ParticipantId,
    } -> Accreditation
}

listing! {
    /// Methodologies, by name and then version.
    "registry_listMethodologies" ListMethodologies {
        /// The versions of this methodology.
        name: Name,
    } -> MethodologyRecord
}

listing! {
    /// MassIDs, in the order that they were submitted.
    "registry_listMassIds" ListMassIds {
        /// Those for which this is the furthest stage reached.
        stage: Stage,
        /// The one recorded under this number.
        number: u64,
        /// Those that this account submitted.
        submitter: Address,
        /// Those that name this participant, in any role.
        participant: ParticipantId,
        /// Those finished, and not audited under this methodology since they last changed.
        awaiting_audit: MethodologyId,
        /// Those recorded, with a passed audit under this methodology and no certificate on it.
        awaiting_certificate: Name,
    } -> MassIdRecord
}

listing! {
    /// Weighed loads, by recycler and then time.
    "registry_listLoads" ListLoads {
        /// Those delivered to this recycler.
        recycler: ParticipantId,
    } -> Load
}

listing! {
    /// Certificates, by number.
    "registry_listCertificates" ListCertificates {
        /// Those whose credits are of this symbol.
        symbol: Symbol,
        /// Those of this kind.
        kind: CertificateKind,
        /// Those whose vintage is this year.
        vintage: u16,
        /// Those issued for this batch.
        mass_id: MassId,
        /// Those in this collection.
        collection: Name,
        /// If true, only those that have been revoked; if false, only the rest.
        revoked: bool,
    } -> Certificate
}

listing! {
    /// Credit symbols, in alphabetical order.
    "registry_listSymbols" ListSymbols {} -> CreditSymbol
}

listing! {
    /// Balances that are not zero, by holder and then asset.
    "registry_listHoldings" ListHoldings {
        /// Those of this account or escrow, or of the vault or the buffer.
        holder: Holder,
        /// Those of this asset: USDC, GOV, the credits of one certificate, or a pool's shares.
        asset: Asset,
    } -> Balance
}

listing! {
    /// Supply totals, by symbol and then vintage.
    "registry_listSupplies" ListSupplies {
        /// The vintages of this symbol.
        symbol: Symbol,
    } -> Supply
}

listing! {
    /// USDC deposits, by reference.
    "registry_listDeposits" ListDeposits {
        /// Those credited to this account.
        account: Address,
    } -> Deposit
}

listing! {
    /// USDC withdrawals, by number.
    "registry_listWithdrawals" ListWithdrawals {
        /// Those that this account requested.
        account: Address,
        /// Those that have this status now.
        status: WithdrawalStatus,
    } -> Withdrawal
}

listing! {
    /// Collections, by name.
    "registry_listCollections" ListCollections {} -> Collection
}

listing! {
    /// Offers, by number; or, for the open offers of one symbol, cheapest first.
    "registry_listOffers" ListOffers {
        /// Those that sell this symbol.
        symbol: Symbol,
        /// If true, only those neither closed nor expired by the node's clock; if false, only the rest.
        open: bool,
        /// Those that have this holder as their seller.
        seller: Holder,
    } -> Offer
}

listing! {
    /// Purchases, by number.
    "registry_listPurchases" ListPurchases {
        /// Those that this account made.
        buyer: Address,
        /// Those of credits of this symbol.
        symbol: Symbol,
    } -> Purchase
}

listing! {
    /// The Merkle roots of purchases' rewards, by purchase.
    "registry_listRewardRoots" ListRewardRoots {} -> Rewards
}

listing! {
    /// Rewards that have been paid, by purchase.
    "registry_listClaims" ListClaims {
        /// Those from this purchase.
        purchase: PurchaseId,
        /// Those paid to this account.
        account: Address,
    } -> Claim
}

listing! {
    /// Retirements, by number.
    "registry_listRetirements" ListRetirements {
        /// Whose credits they were.
        account: Address,
        /// The beneficiary's name or identifier, in any case.
        beneficiary: Name,
        /// Those of credits of this symbol.
        symbol: Symbol,
        /// Made at or after this time.
        from: Timestamp,
        /// Made before this time.
        until: Timestamp,
    } -> Retirement
}

listing! {
    /// Removal projects, by number.
    "registry_listProjects" ListProjects {
        /// Those whose certificates this account issues.
        account: Address,
    } -> Project
}

listing! {
    /// Approved monitoring reports, by number.
    "registry_listReports" ListReports {
        /// Those on this project.
        project: ProjectId,
    } -> Report
}

listing! {
    /// Governance proposals, by number.
    "registry_listProposals" ListProposals {} -> Proposal
}

listing! {
    /// Accounts that have voted, with their recent votes.
    "registry_listVoters" ListVoters {} -> Voter
}

listing! {
    /// Vestings, by number.
    "registry_listVestings" ListVestings {
        /// Those that this account funded.
        funder: Address,
        /// Those that release to this account.
        recipient: Address,
        /// If true, only those with something still unreleased; if false, only the rest.
        open: bool,
    } -> Vesting
}

listing! {
    /// Retirement mandates, by number.
    "registry_listMandates" ListMandates {
        /// Those over this account's credits.
        holder: Address,
        /// Those that let this account retire for another.
        agent: Address,
        /// If true, only those neither ended nor expired by the node's clock; if false, only the rest.
        open: bool,
    } -> Mandate
}

listing! {
    /// The references that mandates have been used under.
    "registry_listMandateUses" ListMandateUses {
        /// Those of this mandate.
        mandate: MandateId,
    } -> MandateUse
}

listing! {
    /// Bundles, by number.
    "registry_listBundles" ListBundles {
        /// Those that belong to this account.
        owner: Address,
        /// Those that have this status now.
        status: BundleStatus,
    } -> Bundle
}

listing! {
    /// Custodians' commitments to their clients' balances, by number.
    "registry_listReserves" ListReserves {
        /// Those that this account made.
        custodian: Address,
        /// Those for balances of this symbol.
        symbol: Symbol,
    } -> Reserves
}

listing! {
    /// The source's side of bridged certificates, by certificate.
    "registry_listBridged" ListBridged {
        /// Those whose serials are in this numbering at their source.
        numbering: Numbering,
    } -> Bridged
}

listing! {
    /// Ranges that their source has retired or cancelled, in order within each numbering.
    "registry_listSpent" ListSpent {
        /// Those whose serials are in this numbering at their source.
        numbering: Numbering,
    } -> Spent
}

listing! {
    /// Serials sent back to their source, by number.
    "registry_listOutbound" ListOutbound {
        /// Those that this account sent back.
        account: Address,
        /// Those taken from this certificate.
        certificate: CertificateId,
    } -> Outbound
}

listing! {
    /// How withdrawals to the source ended, by withdrawal.
    "registry_listDeliveries" ListDeliveries {} -> Delivery
}

listing! {
    /// When each matter that decisions rest on last changed.
    "registry_listStamps" ListStamps {} -> Stamp
}

listing! {
    /// Monthly ceilings, by participant.
    "registry_listCeilings" ListCeilings {
        /// Those of this participant, one for each role.
        participant: ParticipantId,
    } -> Ceiling
}

listing! {
    /// Analyses of waste, by generator.
    "registry_listAnalyses" ListAnalyses {
        /// Those of this generator, one for each waste code.
        generator: ParticipantId,
    } -> Analysis
}

listing! {
    /// What has passed an audit, by participant, measure and month.
    "registry_listTallies" ListTallies {
        /// Those of this recycler or generator.
        participant: ParticipantId,
    } -> Tally
}

listing! {
    /// The payments that have settled withdrawals.
    "registry_listPayouts" ListPayouts {} -> Payout
}

listing! {
    /// Which treasurer took on each withdrawal of USDC.
    "registry_listAcceptances" ListAcceptances {} -> Acceptance
}

listing! {
    /// The reports that no longer count, by number.
    "registry_listWithdrawnReports" ListWithdrawnReports {} -> WithdrawnReport
}

listing! {
    /// Each custodian's current commitment for each symbol.
    "registry_listCurrentReserves" ListCurrentReserves {} -> CurrentReserves
}

listing! {
    /// Batches' tickets and histories, by MassID.
    "registry_listStories" ListStories {} -> Story
}

listing! {
    /// Holds, lifted ones too.
    "registry_listHolds" ListHolds {} -> Hold
}

listing! {
    /// What has replaced revoked certificates' retired credits.
    "registry_listCovers" ListCovers {} -> Cover
}

listing! {
    /// What has been taken from allocations.
    "registry_listForfeits" ListForfeits {} -> Forfeit
}

listing! {
    /// Aliases, withdrawn ones too.
    "registry_listAliases" ListAliases {} -> Alias
}

listing! {
    /// Standing orders, ended ones too.
    "registry_listStandingOrders" ListStandingOrders {} -> StandingOrder
}

listing! {
    /// The links that registrars have made, and whether each can still be corrected.
    "registry_listFreshLinks" ListFreshLinks {} -> FreshLink
}
