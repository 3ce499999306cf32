//! Proposing, voting, and making the changes.

mod change;
mod voting;

pub use voting::{CancelProposal, CastVote, ExecuteProposal, Propose, WithdrawVote};
