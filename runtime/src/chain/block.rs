//! Blocks.

use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};

use crate::limits;
use crate::merkle;
use crate::subjects::validator::records::{Commit, Header};
use crate::value::{Bytes, List};

/// A header with its transactions, but without the votes that make it final.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, BorshSchema)]
pub struct Block {
    /// All that the block's hash covers; the transactions count through their root.
    pub header: Header,
    /// Encoded, signed transactions.
    pub transactions: List<Bytes, { limits::TRANSACTIONS_PER_BLOCK }>,
}

impl Block {
    /// Whether these are the transactions that the header names. Until that holds, nothing learnt from them may be
    /// held against the block's hash.
    pub fn is_whole(&self) -> bool {
        merkle::root(self.transactions.iter().map(|bytes| &bytes.0)) == self.header.transactions_root
    }
}

/// A block, and the signatures that made it final.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, BorshSchema)]
pub struct CertifiedBlock {
    /// What was decided.
    pub block: Block,
    /// Precommits for it, which [`Commit::verify`] checks.
    pub commit: Commit,
}
