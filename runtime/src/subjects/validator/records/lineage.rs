//! Following a chain's validators from a set that is trusted. Offline proofs and links both rest on this.

use macro_rules_attribute::apply;

use super::commit::{BadCommit, Commit};
use super::header::Header;
use super::set::ValidatorSet;
use crate::value::Hash;

/// A block that changed the validators, by which one set vouches for the next.
#[apply(input)]
pub struct Handover {
    /// Its `next_validators` is the hash of `next`.
    pub header: Header,
    /// The signatures on it, by the set before the change.
    pub commit: Commit,
    /// The set that it left.
    pub next: ValidatorSet,
}

/// Why a header cannot be believed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Uncertified {
    /// It, or a handover, names the chain `found`.
    OtherChain { found: Hash },
    /// The block at `height` lacks the signatures that would make it final.
    Unsigned { height: u64, reason: BadCommit },
    /// The handover at `height` gives another set than its header names, or is out of order.
    Handover { height: u64 },
}

/// The validators that are trusted to sign a chain's blocks after some height.
#[derive(Clone, Copy)]
pub struct Lineage<'a> {
    /// The hash of its genesis.
    pub chain: Hash,
    /// The set.
    pub validators: &'a ValidatorSet,
    /// The last block before their term.
    pub since: u64,
}

impl<'a> Lineage<'a> {
    /// Checks that these validators made `header` final.
    pub fn certifies(&self, header: &Header, commit: &Commit) -> Result<(), Uncertified> {
        if header.chain != self.chain {
            return Err(Uncertified::OtherChain { found: header.chain });
        }
        commit.verify(header, self.validators).map_err(|reason| Uncertified::Unsigned { height: header.height, reason })
    }

    /// Follows the handovers, each set vouching for the next, and gives the last, which must have signed `header`.
    pub fn follow(self, handovers: &'a [Handover], header: &Header, commit: &Commit) -> Result<Self, Uncertified> {
        let mut trusted = self;
        for Handover { header: last, commit, next } in handovers {
            trusted.certifies(last, commit)?;
            let height = last.height;
            if next.hash() != last.next_validators || height <= trusted.since || height >= header.height {
                return Err(Uncertified::Handover { height });
            }
            trusted = Self { validators: next, since: height, ..trusted };
        }
        trusted.certifies(header, commit).map(|()| trusted)
    }
}
