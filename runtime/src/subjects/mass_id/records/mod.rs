//! MassIDs, their audits and their loads.

mod audit;
mod load;
mod record;

pub use audit::{Audit, Decision, RuleResult, Verdict};
pub use load::{Load, LoadClaim, LoadKey};
pub use record::{MassIdRecord, Recording, Stage};
