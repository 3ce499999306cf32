//! Proposals, votes, and the changes that can be proposed.

mod change;
mod proposal;

pub use change::Change;
pub use proposal::{Ballot, Proposal, ProposalStatus, Voter};
