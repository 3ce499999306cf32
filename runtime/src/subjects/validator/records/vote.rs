//! Validators' votes.

use macro_rules_attribute::apply;

use crate::value::{Hash, PublicKey, Signature};

#[apply(word)]
pub enum VoteKind {
    Prevote = 1,
    Precommit = 2,
}

#[apply(input)]
#[derive(Copy)]
pub struct Vote {
    pub kind: VoteKind,
    pub height: u64,
    pub round: u32,
    /// The block's hash, or none for a vote against.
    pub block: Option<Hash>,
    pub validator: PublicKey,
}

impl Vote {
    /// What the validator signs.
    pub fn digest(&self, chain: &Hash) -> Hash {
        Hash::of("daucus/vote", &(chain, self))
    }

    /// Whether an honest validator could not have cast both.
    pub fn conflicts_with(&self, other: &Vote) -> bool {
        self.block != other.block && *self == Vote { block: self.block, ..*other }
    }
}

#[apply(input)]
#[derive(Copy)]
pub struct SignedVote {
    pub vote: Vote,
    pub signature: Signature,
}

impl SignedVote {
    pub fn is_authentic(&self, chain: &Hash) -> bool {
        self.vote.validator.verifies(&self.vote.digest(chain), &self.signature)
    }
}
