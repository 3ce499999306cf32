//! Whether a transaction may be in a block at all.

use super::{Rejection, Verified};
use crate::action::Action;
use crate::ledger::Occasion;
use crate::rules::{Misfit, Rules};
use crate::state::{Fault, State};
use crate::subjects::account::records::Account;
use crate::subjects::books::records::{Clock, Nonce};
use crate::subjects::settings::records::Protocol;
use crate::value::{Address, Hash, Timestamp, encode};

/// The nonce that the account's next transaction in `lane` must have: 0 if the lane is unused.
pub fn next_nonce(state: &dyn State, account: Address, lane: u8) -> Result<u64, Fault> {
    Ok(state.record::<Nonce>(&(account, lane))?.map_or(0, |nonce| nonce.next))
}

/// Checks a transaction for the block after `state`: its layout, chain, expiry, sender, keys and nonce. The nonce comes
/// last, so [`Rejection::WrongNonce`] says that all else is in order.
pub fn admit(state: &dyn State, chain: Hash, now: Timestamp, tx: &Verified) -> Result<Result<(), Rejection>, Fault> {
    let clock = Clock { height: state.expect::<Clock>(&())?.height + 1, time: now };
    let rules = state.expect::<Protocol>(&())?.rules_at(clock.height)?;
    admit_to(Occasion { chain, clock, rules }, state, tx)
}

pub(super) fn admit_to(block: Occasion, state: &dyn State, tx: &Verified) -> Result<Result<(), Rejection>, Fault> {
    let Occasion { chain, clock: Clock { height, time: now }, rules } = block;
    let body = tx.body();
    if let Err(rejection) = tx.check_under(rules) {
        return Ok(Err(rejection));
    }
    if let Err(misfit) = rules.layout.transaction.check(&tx.bytes().0) {
        return Ok(Err(state.expect::<Protocol>(&())?.cannot_read(height, &misfit)));
    }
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

impl Protocol {
    /// Rejects an action that only a later protocol than that of block `height` can read. If this release does not know
    /// the protocol of that block, it is a later one, and reads them all.
    pub fn check_action(&self, height: u64, action: &Action) -> Result<(), Rejection> {
        let Some(rules) = Rules::of(self.version_at(height)) else { return Ok(()) };
        rules.layout.action.check(&encode(action)).map_err(|misfit| self.cannot_read(height, &misfit))
    }

    fn cannot_read(&self, height: u64, misfit: &Misfit) -> Rejection {
        let outlook = match self.scheduled(height) {
            Some(upgrade) => format!("protocol {} starts at height {}", upgrade.version, upgrade.height),
            None => "governance has scheduled no upgrade".into(),
        };
        Rejection::Malformed { reason: format!("protocol {} {misfit}; {outlook}", self.version_at(height)) }
    }
}
