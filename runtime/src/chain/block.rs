//! Blocks and their headers.

use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};
use macro_rules_attribute::apply;

use crate::limits;
use crate::merkle;
use crate::value::{Bytes, Hash, List, PublicKey, Timestamp};

/// What validators vote on. It commits to a block's transactions, their receipts and the state that they leave.
#[apply(data)]
pub struct Header {
    /// The version of the rules that this block was executed under.
    pub protocol: u32,
    /// The genesis hash.
    pub chain: Hash,
    /// How many blocks come before it.
    pub height: u64,
    /// The proposer's clock reading, always later than the parent's time; in block 0, the genesis time.
    pub time: Timestamp,
    /// The hash of the header before; zero in block 0.
    pub parent: Hash,
    /// The validator that built the block; zero in block 0.
    pub proposer: PublicKey,
    /// The Merkle root of the signed transactions.
    pub transactions_root: Hash,
    /// The Merkle root of the receipts, with their events.
    pub receipts_root: Hash,
    /// The root of all records after this block.
    pub state_root: Hash,
    /// The hash of the validators that vote on this block.
    pub validators: Hash,
    /// The hash of the validators that vote on the next.
    pub next_validators: Hash,
}

impl Header {
    /// The block's hash, which votes and the next header name it by.
    pub fn hash(&self) -> Hash {
        Hash::of("daucus/header", self)
    }
}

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
