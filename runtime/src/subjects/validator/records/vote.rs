//! Validators' votes.

use macro_rules_attribute::apply;

use crate::value::{Hash, PublicKey, Signature};

/// Which of the two votes of a round it is.
#[apply(word)]
pub enum VoteKind {
    /// The first vote of a round, on the block that was proposed.
    Prevote = 1,
    /// The second vote of a round. A quorum of these for one block makes it final.
    Precommit = 2,
}

/// A validator's word on a block, at one step of one round.
#[apply(input)]
#[derive(Copy)]
pub struct Vote {
    /// Which of the round's two votes it is.
    pub kind: VoteKind,
    /// The height of the block being decided.
    pub height: u64,
    /// Which attempt at that height it belongs to, counted from 0.
    pub round: u32,
    /// The block's hash, or none for a vote against.
    pub block: Option<Hash>,
    /// The voter's consensus key.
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

/// A vote, with the proof that its validator cast it.
#[apply(input)]
#[derive(Copy)]
pub struct SignedVote {
    /// What was signed, along with the chain's genesis hash.
    pub vote: Vote,
    /// Made with the validator's consensus key, over the vote's digest.
    pub signature: Signature,
}

impl SignedVote {
    /// Whether the key that the vote names signed it for `chain`. That key need not be in office.
    pub fn is_authentic(&self, chain: &Hash) -> bool {
        self.vote.validator.verifies(&self.vote.digest(chain), &self.signature)
    }
}
