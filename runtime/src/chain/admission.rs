//! Whether a transaction may be in a block at all.

use macro_rules_attribute::apply;

use super::{Nonce, Verified};
use crate::account::Account;
use crate::state::{Fault, State};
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

pub fn next_nonce(state: &dyn State, account: Address, lane: u8) -> Result<u64, Fault> {
    Ok(state.record::<Nonce>(&(account, lane))?.map_or(0, |nonce| nonce.next))
}

/// Checks a transaction's chain, expiry, sender, keys and nonce. The nonce comes last, so [`Rejection::WrongNonce`]
/// says that all else is in order.
pub fn admit(state: &dyn State, chain: Hash, now: Timestamp, tx: &Verified) -> Result<Result<(), Rejection>, Fault> {
    let body = tx.body();
    if body.chain != chain {
        return Ok(Err(Rejection::WrongChain { expected: chain, given: body.chain }));
    }
    if body.expires_at <= now {
        return Ok(Err(Rejection::Expired { expires_at: body.expires_at, now }));
    }
    let Some(Account { authority, .. }) = state.record(&body.sender)? else {
        return Ok(Err(Rejection::UnknownSender { sender: body.sender }));
    };
    if let Some(key) = tx.signers().iter().find(|key| !authority.keys.contains(key)) {
        return Ok(Err(Rejection::ForeignKey { key: *key }));
    }
    if tx.signers().len() < usize::from(authority.threshold) {
        return Ok(Err(Rejection::TooFewSignatures { needed: authority.threshold, given: tx.signers().len() as u64 }));
    }
    let expected = next_nonce(state, body.sender, body.lane)?;
    if body.nonce != expected {
        return Ok(Err(Rejection::WrongNonce { lane: body.lane, expected, given: body.nonce }));
    }
    Ok(Ok(()))
}
