//! The chain itself: transactions, blocks, the votes that make them final, and their execution.

mod admission;
mod block;
mod execution;
mod rejection;
mod tip;
mod transaction;
mod upgrades;
mod verified;

pub use admission::{admit, next_nonce};
pub use block::{Block, CertifiedBlock};
pub use execution::{BadBlock, BlockBuilder, Executed, Inclusion, execute, simulate};
pub use rejection::Rejection;
pub use tip::Tip;
pub use transaction::{Body, Transaction};
pub(crate) use upgrades::upgrade;
pub use verified::Verified;

pub use crate::names::{Matter, Series};
pub use crate::receipt::{Failure, Receipt};
pub use crate::rules::PROTOCOL;
pub use crate::subjects::books::records::{Charter, Clock, Counter, Nonce, Stamp, UsedReference};
pub use crate::subjects::validator::actions::ReportEquivocation;
pub use crate::subjects::validator::records::{
    BadCommit, Candidate, Commit, Handover, Header, KeySignature, Lineage, Member, SignedVote, Uncertified, Validator,
    ValidatorSet, Vote, VoteKind,
};

/// Merkle trees over lists, as RFC 6962 defines them with SHA-256.
pub mod merkle {
    pub use crate::merkle::{Path, Tree, root};
}
