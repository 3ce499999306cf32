//! Validators and their votes.

mod commit;
mod header;
mod lineage;
mod set;
mod vote;

pub use commit::{BadCommit, Commit, KeySignature};
pub use header::Header;
pub use lineage::{Handover, Lineage, Uncertified};
pub use set::{Candidate, Member, Validator, ValidatorSet};
pub use vote::{SignedVote, Vote, VoteKind};
