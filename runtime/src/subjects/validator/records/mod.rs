//! Validators and their votes.

mod set;
mod vote;

pub use set::{Candidate, Member, Validator, ValidatorSet};
pub use vote::{SignedVote, Vote, VoteKind};
