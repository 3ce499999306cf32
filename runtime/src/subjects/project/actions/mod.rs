//! Endorsing a project, approving its reports and certifying them.

mod endorsement;
mod report;

pub use endorsement::{AdoptProject, EndorseProject, WithdrawEndorsement};
pub use report::{ApproveReport, IssueRemoval, WithdrawReport};
