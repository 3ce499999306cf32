//! What each event is about. No match here has a default, so a new event cannot be left out of an account's history or
//! the explorer's links.

use super::Event;
use crate::names::{Asset, Table};
use crate::subjects::bridge::records::Outbound;
use crate::subjects::hold::records::{Held, Hold};
use crate::subjects::link::records::LinkTerms;
use crate::subjects::loan::records::Loan;
use crate::subjects::mandate::records::Mandate;
use crate::subjects::market::records::Market;
use crate::subjects::offer::records::Offer;
use crate::subjects::participant::records::{Accreditation, Analysis, Ceiling, Participant};
use crate::subjects::pool::records::PoolTerms;
use crate::subjects::reserves::records::Reserves;
use crate::value::Address;

/// A record, by its table and its key as people write it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordName {
    /// The table that it is in.
    pub table: Table,
    /// Its key, as text.
    pub id: String,
}

fn named(table: Table, id: impl ToString) -> Option<RecordName> {
    Some(RecordName { table, id: id.to_string() })
}

impl Event {
    /// The record that says most about it. What changes a setting of the whole chain has none.
    pub fn subject(&self) -> Option<RecordName> {
        match self {
            Self::Moved { asset, to, .. } => match asset {
                Asset::Credits(certificate) => named(Table::Certificate, certificate),
                Asset::Shares(pool) => named(Table::Pool, pool),
                Asset::Usdc | Asset::Gov => named(Table::Account, to.account()?),
            },
            Self::AccountOpened { account, .. }
            | Self::KeysChanged { account, .. }
            | Self::AccountFrozen { account, .. }
            | Self::AccountUnfrozen { account }
            | Self::RoleGranted { account, .. }
            | Self::RoleRevoked { account, .. }
            | Self::UsdcDeposited { account, .. }
            | Self::CountrySet { account, .. }
            | Self::DepositReversed { account, .. }
            | Self::CreditsCancelled { account, .. } => named(Table::Account, account),
            Self::ParticipantRegistered { participant: Participant { id, .. } }
            | Self::Accredited { accreditation: Accreditation { participant: id, .. } }
            | Self::CeilingSet { ceiling: Ceiling { participant: id, .. } }
            | Self::AnalysisRecorded { analysis: Analysis { generator: id, .. } }
            | Self::AccreditationWithdrawn { participant: id, .. } => named(Table::Participant, id),
            Self::TicketNoted { mass_id, .. }
            | Self::MassIdReplaced { by: mass_id, .. }
            | Self::HoldSet { hold: Hold { on: Held::MassId { mass_id }, .. } } => named(Table::MassId, mass_id),
            Self::AliasDeclared { participant, .. } => named(Table::Participant, (*participant)?),
            Self::HoldSet { hold: Hold { on: Held::Participant { participant }, .. } } => {
                named(Table::Participant, participant)
            }
            Self::RewardForfeited { purchase, .. } => named(Table::Purchase, purchase),
            Self::StandingOrderSet { account, .. } => named(Table::Account, account),
            Self::WithdrawalRequested { withdrawal, .. }
            | Self::WithdrawalAccepted { withdrawal, .. }
            | Self::WithdrawalSettled { withdrawal, .. }
            | Self::WithdrawalReturned { withdrawal, .. } => named(Table::Withdrawal, withdrawal),
            Self::MassIdSubmitted { mass_id, .. }
            | Self::MassIdExtended { mass_id }
            | Self::MassIdAmended { mass_id, .. }
            | Self::MassIdAudited { mass_id, .. }
            | Self::MassIdRecorded { mass_id, .. }
            | Self::MassIdRevoked { mass_id, .. } => named(Table::MassId, mass_id),
            Self::CertificateIssued { certificate, .. }
            | Self::CertificateRevoked { certificate, .. }
            | Self::ShortfallCovered { certificate, .. }
            | Self::HoldingSwept { certificate, .. }
            | Self::CollectionChanged { certificate, .. }
            | Self::BridgedIn { certificate, .. }
            | Self::BridgedOut { outbound: Outbound { certificate, .. } }
            | Self::RetirementConfirmed { certificate, .. }
            | Self::Reissued { certificate, .. }
            | Self::MirrorGrew { certificate, .. }
            | Self::SerialsCancelled { certificate, .. }
            | Self::LabelsSet { certificate, .. } => named(Table::Certificate, certificate),
            Self::CollectionCreated { collection } => named(Table::Collection, collection),
            Self::OfferOpened { offer: Offer { id, .. } } | Self::OfferClosed { offer: id } => named(Table::Offer, id),
            Self::Purchased { purchase, .. }
            | Self::RewardsFixed { purchase, .. }
            | Self::RewardClaimed { purchase, .. } => named(Table::Purchase, purchase),
            Self::Retired { retirement, .. } => named(Table::Retirement, retirement),
            Self::ProjectEndorsed { project, .. }
            | Self::ProjectRevoked { project, .. }
            | Self::EndorserChanged { project, .. } => named(Table::Project, project),
            Self::ReportApproved { report, .. } | Self::ReportWithdrawn { report, .. } => named(Table::Report, report),
            Self::OutboundClosed { delivery } => named(Table::Outbound, delivery.outbound),
            Self::Proposed { proposal, .. }
            | Self::Voted { proposal, .. }
            | Self::ProposalExecuted { proposal }
            | Self::ProposalCancelled { proposal } => named(Table::Proposal, proposal),
            Self::SymbolSet { symbol } => named(Table::Symbol, &symbol.symbol),
            Self::MethodologyAdded { methodology } | Self::MethodologyRetired { methodology } => {
                named(Table::Methodology, methodology)
            }
            Self::VestingCreated { vesting, .. }
            | Self::VestingReleased { vesting, .. }
            | Self::VestingReturned { vesting, .. } => named(Table::Vesting, vesting),
            Self::MandateGranted { mandate: Mandate { id: mandate, .. } }
            | Self::MandateEnded { mandate }
            | Self::MandateUsed { mandate, .. } => named(Table::Mandate, mandate),
            Self::BundleCreated { bundle, .. }
            | Self::BundleTransferred { bundle, .. }
            | Self::BundleClosed { bundle, .. } => named(Table::Bundle, bundle),
            Self::ReservesCommitted { reserves } => named(Table::Reserves, reserves.id),
            Self::PoolSet { terms: PoolTerms { name: pool, .. }, .. }
            | Self::Pooled { pool, .. }
            | Self::Redeemed { pool, .. }
            | Self::PoolToppedUp { pool, .. }
            | Self::PoolWrittenDown { pool, .. }
            | Self::PoolCovered { pool, .. }
            | Self::Swapped { market: Market { pool, .. }, .. }
            | Self::LiquidityAdded { market: Market { pool, .. }, .. }
            | Self::LiquidityRemoved { market: Market { pool, .. }, .. } => named(Table::Pool, pool),
            Self::LinkSet { terms: LinkTerms { name: link, .. }, .. }
            | Self::LinkUpdated { link, .. }
            | Self::LinkFrozen { link, .. }
            | Self::LinkThawed { link, .. }
            | Self::PacketSent { link, .. }
            | Self::PacketArrived { link, .. }
            | Self::PacketSettled { link, .. }
            | Self::PassportShown { link, .. } => named(Table::Link, link),
            Self::LoanRequested { loan: Loan { id: loan, .. } }
            | Self::LoanClosed { loan: Loan { id: loan, .. } }
            | Self::LoanFunded { loan, .. }
            | Self::LoanExtended { loan, .. }
            | Self::RepaymentCollected { loan, .. } => named(Table::Loan, loan),
            Self::ParameterSet { .. }
            | Self::Paused { .. }
            | Self::Resumed
            | Self::UpgradeScheduled { .. }
            | Self::UpgradeCancelled
            | Self::ValidatorAdded { .. }
            | Self::ValidatorRemoved { .. }
            | Self::EquivocationProven { .. }
            | Self::SerialsSpent { .. }
            | Self::BlocklistChanged { .. } => None,
        }
    }

    /// The accounts that it names, each of which has it in its history.
    pub fn accounts(&self) -> Vec<Address> {
        let named = match self {
            Self::Moved { from, to, .. } => [from.account(), to.account()],
            Self::BundleTransferred { from, to, .. }
            | Self::LoanFunded { lender: from, borrower: to, .. }
            | Self::VestingCreated { funder: from, recipient: to, .. }
            | Self::MandateGranted { mandate: Mandate { holder: from, agent: to, .. } } => [Some(*from), Some(*to)],
            Self::OfferOpened { offer } => [offer.seller.account(), offer.buyer],
            Self::LoanRequested { loan } | Self::LoanClosed { loan } => [Some(loan.borrower), loan.lender],
            Self::PacketSent { packet, .. } => [Some(packet.payload.sender()), None],
            Self::StandingOrderSet { account, .. } => [Some(*account), None],
            Self::TicketNoted { .. }
            | Self::MassIdReplaced { .. }
            | Self::HoldSet { .. }
            | Self::RewardForfeited { .. }
            | Self::AliasDeclared { .. } => [None, None],
            Self::ParticipantRegistered { participant: Participant { account, .. } }
            | Self::ShortfallCovered { holder: account, .. } => [*account, None],
            Self::AccountOpened { account, .. }
            | Self::KeysChanged { account, .. }
            | Self::AccountFrozen { account, .. }
            | Self::AccountUnfrozen { account }
            | Self::RoleGranted { account, .. }
            | Self::RoleRevoked { account, .. }
            | Self::Accredited { accreditation: Accreditation { endorser: account, .. } }
            | Self::UsdcDeposited { account, .. }
            | Self::WithdrawalRequested { account, .. }
            | Self::CreditsCancelled { account, .. }
            | Self::HoldingSwept { account, .. }
            | Self::Purchased { buyer: account, .. }
            | Self::RewardClaimed { account, .. }
            | Self::Retired { account, .. }
            | Self::ProjectEndorsed { account, .. }
            | Self::Voted { account, .. }
            | Self::BundleCreated { owner: account, .. }
            | Self::ReservesCommitted { reserves: Reserves { custodian: account, .. } }
            | Self::CountrySet { account, .. }
            | Self::DepositReversed { account, .. }
            | Self::WithdrawalAccepted { treasurer: account, .. }
            | Self::CeilingSet { ceiling: Ceiling { endorser: account, .. } }
            | Self::AnalysisRecorded { analysis: Analysis { endorser: account, .. } }
            | Self::EndorserChanged { endorser: account, .. }
            | Self::PacketSettled { sender: account, .. }
            | Self::Pooled { account, .. }
            | Self::Redeemed { account, .. }
            | Self::PoolToppedUp { account, .. }
            | Self::Swapped { account, .. }
            | Self::LiquidityAdded { account, .. }
            | Self::LiquidityRemoved { account, .. }
            | Self::LoanExtended { borrower: account, .. }
            | Self::RepaymentCollected { lender: account, .. }
            | Self::BridgedIn { to: account, .. }
            | Self::BridgedOut { outbound: Outbound { account, .. } } => [Some(*account), None],
            Self::AccreditationWithdrawn { .. }
            | Self::WithdrawalSettled { .. }
            | Self::WithdrawalReturned { .. }
            | Self::MassIdSubmitted { .. }
            | Self::MassIdExtended { .. }
            | Self::MassIdAmended { .. }
            | Self::MassIdAudited { .. }
            | Self::MassIdRecorded { .. }
            | Self::MassIdRevoked { .. }
            | Self::CertificateIssued { .. }
            | Self::CertificateRevoked { .. }
            | Self::CollectionCreated { .. }
            | Self::CollectionChanged { .. }
            | Self::OfferClosed { .. }
            | Self::RewardsFixed { .. }
            | Self::ProjectRevoked { .. }
            | Self::ReportApproved { .. }
            | Self::Proposed { .. }
            | Self::ProposalExecuted { .. }
            | Self::ProposalCancelled { .. }
            | Self::SymbolSet { .. }
            | Self::MethodologyAdded { .. }
            | Self::MethodologyRetired { .. }
            | Self::ParameterSet { .. }
            | Self::Paused { .. }
            | Self::Resumed
            | Self::UpgradeScheduled { .. }
            | Self::UpgradeCancelled
            | Self::ValidatorAdded { .. }
            | Self::ValidatorRemoved { .. }
            | Self::EquivocationProven { .. }
            | Self::VestingReleased { .. }
            | Self::VestingReturned { .. }
            | Self::MandateEnded { .. }
            | Self::MandateUsed { .. }
            | Self::BundleClosed { .. }
            | Self::SerialsSpent { .. }
            | Self::RetirementConfirmed { .. }
            | Self::LabelsSet { .. }
            | Self::ReportWithdrawn { .. }
            | Self::OutboundClosed { .. }
            | Self::Reissued { .. }
            | Self::SerialsCancelled { .. }
            | Self::LinkSet { .. }
            | Self::LinkUpdated { .. }
            | Self::LinkFrozen { .. }
            | Self::LinkThawed { .. }
            | Self::PacketArrived { .. }
            | Self::PassportShown { .. }
            | Self::MirrorGrew { .. }
            | Self::PoolSet { .. }
            | Self::PoolWrittenDown { .. }
            | Self::PoolCovered { .. }
            | Self::BlocklistChanged { .. } => [None, None],
        };
        named.into_iter().flatten().collect()
    }
}
