//! `registry_list*`: each kind of record, by page.

use daucus_runtime::account::{Account, Role};
use daucus_runtime::bridge::{Bridged, Delivery, Numbering, Outbound, Spent};
use daucus_runtime::certificate::{Certificate, CertificateId, CertificateKind};
use daucus_runtime::chain::{Stamp, UsedReference};
use daucus_runtime::collection::Collection;
use daucus_runtime::credit::{Asset, Balance, CreditSymbol, Holder, Supply};
use daucus_runtime::custody::{
    Bundle, BundleStatus, CurrentReserves, Mandate, MandateId, MandateUse, Reserves, Vesting,
};
use daucus_runtime::governance::{Proposal, Voter};
use daucus_runtime::mass_id::{Load, MassId, MassIdRecord, Stage, Story};
use daucus_runtime::methodology::{MethodologyId, MethodologyRecord};
use daucus_runtime::offer::Offer;
use daucus_runtime::participant::{
    Accreditation, Alias, Analysis, Ceiling, FreshLink, Participant, ParticipantId, Tally,
};
use daucus_runtime::project::{Project, ProjectId, Report, WithdrawnReport};
use daucus_runtime::purchase::{Purchase, PurchaseId};
use daucus_runtime::retirement::Retirement;
use daucus_runtime::revocation::{Cover, Hold};
use daucus_runtime::reward::{Claim, Forfeit, Rewards};
use daucus_runtime::usdc::{Acceptance, Deposit, Payout, StandingOrder, Withdrawal, WithdrawalStatus};
use daucus_runtime::value::{Address, Name, PublicKey, Symbol, Timestamp};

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
