//! MassIDs: one weighed batch of waste each, from its pick-up to its place in the record.
//!
//! A MassID has no owner and cannot move. It can change until it passes an audit, and never after.

mod audit;
mod batch;
mod load;
mod record;
mod submission;

pub use audit::{Audit, AuditMassId, Decision, RuleResult, Verdict};
pub use batch::{Batch, CustodyEvent, MassId, Party, PartyRole, Step};
pub use load::{Load, LoadClaim, LoadKey};
pub use record::{MassIdRecord, RecordMassId, Recording, Stage};
pub use submission::{AmendMassId, ExtendMassId, SubmitMassId};
