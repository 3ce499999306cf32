//! `registry_get*` and `registry_list*`: each kind of record, by key and by page.

use daucus_runtime::account::{Account, Role};
use daucus_runtime::bridge::{Bridged, Numbering, Outbound, OutboundId, Spent};
use daucus_runtime::certificate::{Certificate, CertificateId, CertificateKind};
use daucus_runtime::chain::UsedReference;
use daucus_runtime::collection::Collection;
use daucus_runtime::credit::{Asset, Balance, CreditSymbol, Holder, Supply};
use daucus_runtime::custody::{Bundle, BundleId, BundleStatus, Mandate, MandateId, MandateUse};
use daucus_runtime::custody::{Reserves, ReservesId, Vesting, VestingId};
use daucus_runtime::governance::{Proposal, ProposalId, Voter};
use daucus_runtime::mass_id::{Load, LoadKey, MassId, MassIdRecord, PartyRole, Stage};
use daucus_runtime::methodology::{MethodologyId, MethodologyRecord};
use daucus_runtime::offer::{Offer, OfferId};
use daucus_runtime::participant::{Accreditation, Participant, ParticipantId};
use daucus_runtime::project::{Project, ProjectId, Report, ReportId};
use daucus_runtime::purchase::{Purchase, PurchaseId};
use daucus_runtime::retirement::{Retirement, RetirementId};
use daucus_runtime::reward::{Claim, Rewards};
use daucus_runtime::state::Record;
use daucus_runtime::usdc::{Deposit, Withdrawal, WithdrawalId, WithdrawalStatus};
use daucus_runtime::value::{Address, Name, PublicKey, Reference, Symbol, Timestamp};

use super::{Found, Method};

/// A method that gets one record by its key.
pub trait Lookup: Method<Reply = Found<Self::Record>> {
    type Record: Record;

    fn key(self) -> <Self::Record as Record>::Key;
}

macro_rules! lookups {
    ($($name:literal $params:ident { $($field:ident: $kind:ty),+ } -> $record:ident;)*) => {$(
        method! {
            #[doc = concat!("One `", stringify!($record), "` by its key.")]
            $name $params { $(pub $field: $kind),+ } -> Found<$record>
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
    "registry_getAccount" GetAccount { address: Address } -> Account;
    "registry_getReference" GetReference { account: Address, reference: Reference } -> UsedReference;
    "registry_getParticipant" GetParticipant { id: ParticipantId } -> Participant;
    "registry_getAccreditation" GetAccreditation { participant: ParticipantId, role: PartyRole } -> Accreditation;
    "registry_getMethodology" GetMethodology { id: MethodologyId } -> MethodologyRecord;
    "registry_getMassId" GetMassId { id: MassId } -> MassIdRecord;
    "registry_getLoad" GetLoad { key: LoadKey } -> Load;
    "registry_getCertificate" GetCertificate { id: CertificateId } -> Certificate;
    "registry_getSymbol" GetSymbol { symbol: Symbol } -> CreditSymbol;
    "registry_getHolding" GetHolding { holder: Holder, asset: Asset } -> Balance;
    "registry_getDeposit" GetDeposit { reference: Reference } -> Deposit;
    "registry_getWithdrawal" GetWithdrawal { id: WithdrawalId } -> Withdrawal;
    "registry_getCollection" GetCollection { name: Name } -> Collection;
    "registry_getOffer" GetOffer { id: OfferId } -> Offer;
    "registry_getPurchase" GetPurchase { id: PurchaseId } -> Purchase;
    "registry_getRewardRoot" GetRewardRoot { purchase: PurchaseId } -> Rewards;
    "registry_getClaim" GetClaim { purchase: PurchaseId, index: u32 } -> Claim;
    "registry_getRetirement" GetRetirement { id: RetirementId } -> Retirement;
    "registry_getProject" GetProject { id: ProjectId } -> Project;
    "registry_getReport" GetReport { id: ReportId } -> Report;
    "registry_getProposal" GetProposal { id: ProposalId } -> Proposal;
    "registry_getVoter" GetVoter { account: Address } -> Voter;
    "registry_getVesting" GetVesting { id: VestingId } -> Vesting;
    "registry_getMandate" GetMandate { id: MandateId } -> Mandate;
    "registry_getMandateUse" GetMandateUse { mandate: MandateId, reference: Reference } -> MandateUse;
    "registry_getBundle" GetBundle { id: BundleId } -> Bundle;
    "registry_getReserves" GetReserves { id: ReservesId } -> Reserves;
    "registry_getBridged" GetBridged { certificate: CertificateId } -> Bridged;
    "registry_getSpent" GetSpent { numbering: Numbering, last: u64 } -> Spent;
    "registry_getOutbound" GetOutbound { id: OutboundId } -> Outbound;
}

listing! {
    /// Accounts, by address.
    "registry_listAccounts" ListAccounts {
        /// Those that this key signs for.
        key: PublicKey,
        role: Role,
    } -> Account
}

listing! {
    /// The references under which transactions have succeeded.
    "registry_listReferences" ListReferences { account: Address } -> UsedReference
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
    "registry_listAccreditations" ListAccreditations { participant: ParticipantId } -> Accreditation
}

listing! {
    /// Methodologies, by name and then version.
    "registry_listMethodologies" ListMethodologies { name: Name } -> MethodologyRecord
}

listing! {
    /// MassIDs, in the order that they were submitted.
    "registry_listMassIds" ListMassIds {
        stage: Stage,
        /// The one recorded under this number.
        number: u64,
        submitter: Address,
        participant: ParticipantId,
        /// Those finished, and not audited under this methodology since they last changed.
        awaiting_audit: MethodologyId,
        /// Those recorded, with a passed audit under this methodology and no certificate on it.
        awaiting_certificate: Name,
    } -> MassIdRecord
}

listing! {
    /// Weighed loads, by recycler and then time.
    "registry_listLoads" ListLoads { recycler: ParticipantId } -> Load
}

listing! {
    /// Certificates, by number.
    "registry_listCertificates" ListCertificates {
        symbol: Symbol,
        kind: CertificateKind,
        vintage: u16,
        mass_id: MassId,
        collection: Name,
        revoked: bool,
    } -> Certificate
}

listing! {
    /// Credit symbols, in alphabetical order.
    "registry_listSymbols" ListSymbols {} -> CreditSymbol
}

listing! {
    /// Balances that are not zero, by holder and then asset.
    "registry_listHoldings" ListHoldings { holder: Holder, asset: Asset } -> Balance
}

listing! {
    /// Supply totals, by symbol and then vintage.
    "registry_listSupplies" ListSupplies { symbol: Symbol } -> Supply
}

listing! {
    /// USDC deposits, by reference.
    "registry_listDeposits" ListDeposits { account: Address } -> Deposit
}

listing! {
    /// USDC withdrawals, by number.
    "registry_listWithdrawals" ListWithdrawals { account: Address, status: WithdrawalStatus } -> Withdrawal
}

listing! {
    /// Collections, by name.
    "registry_listCollections" ListCollections {} -> Collection
}

listing! {
    /// Offers, by number; or, for the open offers of one symbol, cheapest first.
    "registry_listOffers" ListOffers { symbol: Symbol, open: bool, seller: Holder } -> Offer
}

listing! {
    /// Purchases, by number.
    "registry_listPurchases" ListPurchases { buyer: Address, symbol: Symbol } -> Purchase
}

listing! {
    /// The Merkle roots of purchases' rewards, by purchase.
    "registry_listRewardRoots" ListRewardRoots {} -> Rewards
}

listing! {
    /// Rewards that have been paid, by purchase.
    "registry_listClaims" ListClaims { purchase: PurchaseId, account: Address } -> Claim
}

listing! {
    /// Retirements, by number.
    "registry_listRetirements" ListRetirements {
        /// Whose credits they were.
        account: Address,
        /// The beneficiary's name or identifier, in any case.
        beneficiary: Name,
        symbol: Symbol,
        /// Made at or after this time.
        from: Timestamp,
        /// Made before this time.
        until: Timestamp,
    } -> Retirement
}

listing! {
    /// Removal projects, by number.
    "registry_listProjects" ListProjects { account: Address } -> Project
}

listing! {
    /// Approved monitoring reports, by number.
    "registry_listReports" ListReports { project: ProjectId } -> Report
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
    "registry_listVestings" ListVestings { funder: Address, recipient: Address, open: bool } -> Vesting
}

listing! {
    /// Retirement mandates, by number.
    "registry_listMandates" ListMandates { holder: Address, agent: Address, open: bool } -> Mandate
}

listing! {
    /// The references that mandates have been used under.
    "registry_listMandateUses" ListMandateUses { mandate: MandateId } -> MandateUse
}

listing! {
    /// Bundles, by number.
    "registry_listBundles" ListBundles { owner: Address, status: BundleStatus } -> Bundle
}

listing! {
    /// Custodians' commitments to their clients' balances, by number.
    "registry_listReserves" ListReserves { custodian: Address, symbol: Symbol } -> Reserves
}

listing! {
    /// The source's side of bridged certificates, by certificate.
    "registry_listBridged" ListBridged { numbering: Numbering } -> Bridged
}

listing! {
    /// Ranges that their source has retired or cancelled, in order within each numbering.
    "registry_listSpent" ListSpent { numbering: Numbering } -> Spent
}

listing! {
    /// Serials sent back to their source, by number.
    "registry_listOutbound" ListOutbound { account: Address, certificate: CertificateId } -> Outbound
}
