//! Whether a transaction may be in a block at all.

use super::{Rejection, Verified};
use crate::state::{Fault, State};
use crate::subjects::account::records::Account;
use crate::subjects::books::records::Nonce;
use crate::value::{Address, Hash, Timestamp};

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
