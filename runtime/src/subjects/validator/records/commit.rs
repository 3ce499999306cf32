//! The commit: the votes that make a block final.

use macro_rules_attribute::apply;

use super::header::Header;
use super::set::ValidatorSet;
use super::vote::{SignedVote, Vote, VoteKind};
use crate::limits;
use crate::value::{List, PublicKey, Signature};

/// A signature, with the key that made it.
#[apply(input)]
#[derive(Copy)]
pub struct KeySignature {
    /// One of the sender's keys or, in a commit, a validator's consensus key.
    pub key: PublicKey,
    /// Of the transaction's id or, in a commit, of the validator's precommit.
    pub signature: Signature,
}

/// Precommits for one block in one round. Nodes hold different ones for the same block, so none is ever hashed.
#[apply(input)]
#[derive(Default)]
pub struct Commit {
    /// The round of voting in which the block was decided, from 0.
    pub round: u32,
    /// Each by a different validator's consensus key.
    pub signatures: List<KeySignature, { limits::VALIDATORS }>,
}

/// Why a commit does not make a block final.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadCommit {
    /// The header's `validators` is not the hash of the set that it was checked against.
    #[error("the header names other validators than the ones in office")]
    OtherValidators,
    /// This key is among the signers, and not in the set.
    #[error("{0} signed the block but is not a validator")]
    Stranger(PublicKey),
    /// One key appears more than once.
    #[error("a validator signed the block twice")]
    Repeated,
    /// This validator's signature is not of a precommit for that block, round and chain.
    #[error("the signature of validator {0} on the block is wrong")]
    WrongSignature(PublicKey),
    /// The signers have two thirds of the power or less.
    #[error("too few signatures on the block: {signed} of {total} voting power, and over two thirds are needed")]
    TooFewSignatures {
        /// The power of the validators that signed.
        signed: u64,
        /// The power of the whole set.
        total: u64,
    },
}

impl Commit {
    /// The votes that this commit stands for.
    pub fn votes(&self, header: &Header) -> impl Iterator<Item = SignedVote> + use<'_> {
        let height = header.height;
        let block = Some(header.hash());
        self.signatures.iter().map(move |signed| SignedVote {
            vote: Vote { kind: VoteKind::Precommit, height, round: self.round, block, validator: signed.key },
            signature: signed.signature,
        })
    }

    /// Checks that over two thirds of `validators`, by power, signed `header`.
    pub fn verify(&self, header: &Header, validators: &ValidatorSet) -> Result<(), BadCommit> {
        if header.validators != validators.hash() {
            return Err(BadCommit::OtherValidators);
        }
        if self.signatures.repeats(|signed| signed.key) {
            return Err(BadCommit::Repeated);
        }
        let mut signed = 0;
        for vote in self.votes(header) {
            let key = vote.vote.validator;
            signed += validators.get(&key).ok_or(BadCommit::Stranger(key))?.power;
            if !vote.is_authentic(&header.chain) {
                return Err(BadCommit::WrongSignature(key));
            }
        }
        let total = validators.total_power();
        if signed * 3 > total * 2 { Ok(()) } else { Err(BadCommit::TooFewSignatures { signed, total }) }
    }
}
