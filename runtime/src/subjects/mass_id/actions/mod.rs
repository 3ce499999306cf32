//! Submitting, auditing and recording MassIDs.

mod audit;
mod load;
mod recording;
mod submission;

pub use audit::AuditMassId;
pub use recording::RecordMassId;
pub use submission::{AmendMassId, ExtendMassId, SubmitMassId};
