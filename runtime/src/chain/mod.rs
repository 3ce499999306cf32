//! The chain itself: transactions, blocks, the votes that make them final, and their execution.

mod admission;
mod block;
mod books;
mod execution;
pub mod merkle;
mod receipt;
mod transaction;
mod validator;
mod vote;

pub use admission::{Rejection, admit, next_nonce};
pub use block::{Block, CertifiedBlock, Header};
pub use books::{Charter, Clock, Counter, Nonce, Series, UsedReference};
pub use execution::{BadBlock, BlockBuilder, Executed, Inclusion, PROTOCOL, Tip, execute, simulate};
pub use receipt::{Failure, Receipt};
pub use transaction::{Body, KeySignature, Transaction, Verified};
pub use validator::{Candidate, Member, ReportEquivocation, Validator, ValidatorSet};
pub use vote::{BadCommit, Commit, SignedVote, Vote, VoteKind};
