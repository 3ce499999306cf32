//! MassIDs, their audits and their loads.

mod audit;
mod likeness;
mod load;
mod record;
mod story;

pub use audit::{Audit, Decision, RuleResult, Verdict};
pub use likeness::LoadBook;
pub(crate) use likeness::Ticket;
pub use load::{Load, LoadClaim, LoadKey};
pub use record::{MassIdRecord, Recording, Stage};
pub use story::{Chapter, Story, Turn};
