//! The header of a block.

use macro_rules_attribute::apply;

use crate::value::{Hash, PublicKey, Timestamp};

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
