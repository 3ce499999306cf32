//! Why a transaction is kept out of a block.

use macro_rules_attribute::apply;

use crate::value::{Address, Hash, PublicKey, Timestamp};

/// Why a transaction may not be in a block. Unlike a refusal, a rejection leaves no trace on the chain.
#[apply(tagged)]
#[derive(thiserror::Error)]
pub enum Rejection {
    #[error("the transaction cannot be read: {reason}")]
    Malformed { reason: String } = 1,
    #[error("the transaction has {bytes} bytes, over the limit of {limit}; send fewer actions at once")]
    TooLarge { bytes: u64, limit: u64 } = 2,
    #[error("the signature by key {key} is wrong")]
    WrongSignature { key: PublicKey } = 3,
    #[error("the transaction is for chain {given}, and this is chain {expected}")]
    WrongChain { expected: Hash, given: Hash } = 4,
    #[error("the transaction expired at {expires_at}, and it is now {now}; sign it again")]
    Expired { expires_at: Timestamp, now: Timestamp } = 5,
    #[error("{sender} has no account; ask a registrar to open one")]
    UnknownSender { sender: Address } = 6,
    #[error("key {key} is not one of the sender's keys")]
    ForeignKey { key: PublicKey } = 7,
    #[error("the sender needs {needed} signatures, and the transaction has {given}")]
    TooFewSignatures { needed: u8, given: u64 } = 8,
    #[error("the next nonce in lane {lane} is {expected}, not {given}")]
    WrongNonce { lane: u8, expected: u64, given: u64 } = 9,
}

impl Rejection {
    /// The variant's fixed number.
    pub fn code(&self) -> u8 {
        crate::value::encode(self)[0]
    }
}
