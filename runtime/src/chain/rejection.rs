//! Why a transaction is kept out of a block.

use macro_rules_attribute::apply;

use crate::value::{Address, Hash, PublicKey, Timestamp};

/// Why a transaction may not be in a block. Unlike a refusal, a rejection leaves no trace on the chain.
#[apply(tagged)]
#[derive(thiserror::Error)]
pub enum Rejection {
    /// It does not decode under the protocol in force, has no actions, or has its signatures out of order.
    #[error("the transaction cannot be read: {reason}")]
    Malformed { reason: String } = 1,
    /// Its encoding, signatures included, is over 1 MiB.
    #[error("the transaction has {bytes} bytes, over the limit of {limit}; send fewer actions at once")]
    TooLarge { bytes: u64, limit: u64 } = 2,
    /// A signature does not verify against the transaction's id.
    #[error("the signature by key {key} is wrong")]
    WrongSignature { key: PublicKey } = 3,
    /// It was signed for a network with another genesis hash.
    #[error("the transaction is for chain {given}, and this is chain {expected}")]
    WrongChain { expected: Hash, given: Hash } = 4,
    /// The block's time, `now`, is at or past its expiry.
    #[error("the transaction expired at {expires_at}, and it is now {now}; sign it again")]
    Expired { expires_at: Timestamp, now: Timestamp } = 5,
    /// No account has been opened at the address that it is sent from.
    #[error("{sender} has no account; ask a registrar to open one")]
    UnknownSender { sender: Address } = 6,
    /// A key that does not speak for the account has signed it.
    #[error("key {key} is not one of the sender's keys")]
    ForeignKey { key: PublicKey } = 7,
    /// Fewer keys have signed than the account's threshold.
    #[error("the sender needs {needed} signatures, and the transaction has {given}")]
    TooFewSignatures { needed: u8, given: u64 } = 8,
    /// Its nonce is already spent, or skips ahead. All else about it is in order.
    #[error("the next nonce in lane {lane} is {expected}, not {given}")]
    WrongNonce { lane: u8, expected: u64, given: u64 } = 9,
}

impl Rejection {
    /// The variant's fixed number.
    pub fn code(&self) -> u8 {
        crate::value::encode(self)[0]
    }
}
