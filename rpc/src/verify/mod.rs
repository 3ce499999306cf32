//! Checking what a node says, trusting only the genesis.
//!
//! The trust anchor is the [`Tip`] of block 0, which `daucus-genesis` builds from the genesis file.

mod follower;
mod proof_file;
mod replay;
mod reserves;
mod strict;

use daucus_runtime::chain::{BadCommit, Commit, Handover, Header, Lineage, Tip, Uncertified, ValidatorSet};
use daucus_runtime::state::{StateProof, Table};
use daucus_runtime::value::{Bytes, Hash, decode};
pub use follower::{CheckedBlock, Follower};
pub use proof_file::{ProofFile, Proven};
pub use replay::{Replay, rerun};
pub use reserves::ReservesProof;

use crate::api::{CertifiedHeader, ValidatorChange};

/// Why something cannot be believed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Untrue {
    /// A header belongs to another chain than the trusted genesis.
    #[error("it is from chain {found}, and the genesis is of chain {expected}")]
    OtherChain {
        /// The hash of the trusted genesis.
        expected: Hash,
        /// The one that the header names.
        found: Hash,
    },
    /// A header lacks the signatures that would make it final.
    #[error("block {height} is not certified: {reason}")]
    NotCertified {
        /// The height that the header claims.
        height: u64,
        /// What is wrong with the signatures.
        reason: BadCommit,
    },
    /// A set of validators does not follow from the one before it.
    #[error("the validator change at block {height} is not the one that its header names, or is out of order")]
    ValidatorChange {
        /// The block that is said to have left that set.
        height: u64,
    },
    /// Something differs from what the header, or the root above it, commits to.
    #[error("{what} is not what the chain holds")]
    Altered {
        /// The part that differs, in words.
        what: String,
    },
    /// Something that the check needs was left out.
    #[error("it is incomplete: {0}")]
    Incomplete(String),
    /// It is malformed, or of a format or protocol that this release does not know.
    #[error("it cannot be read: {0}")]
    Unreadable(String),
    /// Executing a certified block again fails, gives another result or breaks one of the ledger's promises.
    #[error("the validators certified block {height}, but it breaks the rules: {reason}")]
    Invalid {
        /// The block at which the replay stopped.
        height: u64,
        /// What went wrong, in words.
        reason: String,
    },
}

impl Untrue {
    fn misreported(part: &str, height: u64) -> Self {
        Self::Altered { what: format!("the node's account of {part} of block {height}") }
    }
}

fn untrue(chain: Hash, why: Uncertified) -> Untrue {
    match why {
        Uncertified::OtherChain { found } => Untrue::OtherChain { expected: chain, found },
        Uncertified::Unsigned { height, reason } => Untrue::NotCertified { height, reason },
        Uncertified::Handover { height } => Untrue::ValidatorChange { height },
    }
}

fn certified(chain: Hash, header: &Header, commit: &Commit, validators: &ValidatorSet) -> Result<(), Untrue> {
    Lineage { chain, validators, since: 0 }.certifies(header, commit).map_err(|why| untrue(chain, why))
}

impl CertifiedHeader {
    /// From its parts, none of which is checked yet.
    #[doc(hidden)]
    pub fn new(header: Header, commit: Commit, changes: Vec<(Header, Commit, ValidatorSet)>) -> Self {
        let changes = changes.into_iter().map(|(header, commit, next)| ValidatorChange { header, commit, next });
        Self { header, commit, validator_changes: changes.collect() }
    }

    /// Follows the validators from genesis, each set vouching for the next, and checks that the last one signed.
    pub fn verify(&self, genesis: &Tip) -> Result<&Header, Untrue> {
        if self.header == genesis.header {
            return Ok(&self.header);
        }
        let chain = genesis.header.chain;
        let founders = Lineage { chain, validators: &genesis.validators, since: 0 };
        founders.follow(&self.handovers(), &self.header, &self.commit).map_err(|why| untrue(chain, why))?;
        Ok(&self.header)
    }

    /// Its validator changes, as a link takes them.
    pub fn handovers(&self) -> Vec<Handover> {
        let changes = self.validator_changes.iter().cloned();
        changes.map(|ValidatorChange { header, commit, next }| Handover { header, commit, next }).collect()
    }
}

/// Checks that `key` has `value`, or none, in the state that `header` commits to.
pub fn check_entry(header: &Header, key: &[u8], value: Option<&[u8]>, proof: &Bytes) -> Result<(), Untrue> {
    let holds = decode::<StateProof>(&proof.0).is_ok_and(|proof| proof.shows(&header.state_root, key, value));
    let what = || Table::of(key).map_or("a record".into(), |table| format!("the {table} record"));
    if holds { Ok(()) } else { Err(Untrue::Altered { what: what() }) }
}
