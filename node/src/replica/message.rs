//! What peers say to each other.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};
use daucus_runtime::chain::{Block, CertifiedBlock, SignedVote};
use daucus_runtime::limits;
use daucus_runtime::value::{Bytes, Hash, List, PublicKey, Signature};

/// Room for the largest block, with its header, its commit and the length of each transaction.
pub const MESSAGE_BYTES: usize = limits::BLOCK_BYTES + 4 * limits::TRANSACTIONS_PER_BLOCK + (64 << 10);
pub const BLOCKS_PER_MESSAGE: usize = 128;
/// Checking their signatures delays a vote by a few milliseconds at most.
pub const TRANSACTIONS_PER_MESSAGE: usize = 64;

/// A prevote and a precommit from every validator, at most.
pub type Votes = List<SignedVote, { 2 * limits::VALIDATORS }>;

/// What one replica sends another. Each variant's number is its tag on the wire.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, BorshSchema)]
#[repr(u8)]
#[borsh(use_discriminant = true)]
pub enum Message {
    /// The sender's latest height. It is a hint, and never trusted.
    Tip(u64) = 1,
    /// A validator's prevote or precommit.
    Vote(SignedVote) = 2,
    /// A proposal without its block, small enough to pass on.
    Proposal(SignedProposal) = 3,
    /// A proposal with its block, straight from the proposer.
    ProposedBlock(SignedProposal, Arc<Block>) = 4,
    /// Votes from one round, sent together for what they show.
    Certificate(CertificateKind, Votes) = 5,
    /// Asks for a block that is proposed but not yet decided.
    GetBody(Hash) = 6,
    /// The answer to [`Message::GetBody`].
    Body(Arc<Block>) = 7,
    /// Asks for final blocks from this height on.
    GetBlocks(u64) = 8,
    /// The answer to [`Message::GetBlocks`]: final blocks in order, each with its commit.
    Blocks(List<CertifiedBlock, BLOCKS_PER_MESSAGE>) = 9,
    /// Signed transactions, for the receiver's mempool.
    Transactions(List<Bytes, TRANSACTIONS_PER_MESSAGE>) = 10,
}

impl Message {
    /// Whether peers pass it on. Only what is small and signed is, so that validators need not all be connected.
    pub fn is_relayed(&self) -> bool {
        matches!(self, Self::Vote(_) | Self::Proposal(_) | Self::Certificate(..))
    }
}

/// What a set of votes from one round shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, BorshSchema)]
#[repr(u8)]
#[borsh(use_discriminant = true)]
pub enum CertificateKind {
    /// Over two thirds prevoted for one block.
    Polka = 1,
    /// Over a third have reached this round.
    Skip = 2,
    /// Over two thirds precommitted, so the round can end.
    Precommit = 3,
}

/// A validator's offer of a block, for one round of one height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, BorshSchema)]
pub struct Proposal {
    /// The height that the block would have.
    pub height: u64,
    /// The round at that height, counted from 0.
    pub round: u32,
    /// The hash of the block's header.
    pub block: Hash,
    /// The earlier round in which the proposer says that this block had a polka.
    pub polka_round: Option<u32>,
    /// The consensus key of the validator that proposes it.
    pub proposer: PublicKey,
}

impl Proposal {
    /// What the proposer signs.
    pub fn digest(&self, chain: &Hash) -> Hash {
        Hash::of("daucus/proposal", &(chain, self))
    }
}

/// A proposal, with the proof of who made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, BorshSchema)]
pub struct SignedProposal {
    /// What was signed.
    pub proposal: Proposal,
    /// By the proposer's consensus key, over the proposal's digest.
    pub signature: Signature,
}
