//! Submitting, auditing and recording MassIDs.

mod audit;
mod load;
mod recording;
mod story;
mod submission;
mod tally;

pub use audit::{AuditMassId, AuditRevision};
pub use load::likely_duplicate;
pub use recording::RecordMassId;
pub use story::{NoteTicket, ReplaceMassId, SubmitTicket, VoidMassId};
pub use submission::{AmendMassId, ExtendMassId, SubmitMassId};
