//! The names of things: ids, roles, holders, and the numbers of tables.
//!
//! Refusals, events and records all name things of other subjects, so the names stand below every subject.

mod certificate_kind;
mod foreign_methodology;
mod holder;
mod ids;
mod inline;
mod loan_status;
mod mass_id;
mod matter;
mod parameter;
mod revocation;
mod roles;
mod serials;
mod table;

pub use certificate_kind::CertificateKind;
pub(crate) use foreign_methodology::ForeignMethodology;
pub use holder::{Asset, Escrow, Holder, Place};
pub use ids::{
    BundleId, CertificateId, LoanId, MandateId, MethodologyId, OfferId, OutboundId, ParticipantId, ProjectId,
    ProposalId, PurchaseId, ReportId, ReservesId, RetirementId, Series, VestingId, WithdrawalId,
};
pub use inline::{LinkName, PoolName};
pub use loan_status::LoanStatus;
pub use mass_id::MassId;
pub use matter::Matter;
pub use parameter::Parameter;
pub(crate) use parameter::duration;
pub use revocation::Revocation;
pub use roles::{PartyRole, Role};
pub use serials::{Numbering, SerialRange};
pub(crate) use table::{FIRST_INDEX, MeteredIndex};
pub use table::{Index, Table};
