//! Executing the next block while the last is being stored. Nothing comes of it until that write is done.

use daucus_runtime::chain::{CertifiedBlock, Tip};
use daucus_runtime::state::Fault;
use daucus_runtime::value::{PublicKey, Timestamp};

use super::Host;
use super::candidate::{AtHand, ExecutedBlock, Parent, is_certified_next};
use super::consensus::in_turn;
use super::exchange::Spread;
use super::mempool::Mempool;
use super::stash::Stash;

/// What a node can get on with.
#[derive(Clone)]
pub(super) enum Next<'a> {
    /// Building a block, if it is this validator's turn and transactions wait.
    Propose(PublicKey, Spread<'a>),
    /// Executing a peer's block, if it is final.
    Adopt(&'a CertifiedBlock),
}

impl Next<'_> {
    pub fn execute(
        self,
        parent: Parent,
        mempool: &mut Mempool,
        stash: &Stash,
        host: &dyn Host,
    ) -> Result<Option<ExecutedBlock>, Fault> {
        match self {
            Self::Propose(key, spread)
                if mempool.has_includable() && in_turn(parent.tip, parent.tip.next_height(), 0) == Some(key) =>
            {
                parent.build(key, mempool, spread, host).map(Some)
            }
            Self::Adopt(certified) if is_certified_next(certified, parent.tip) => {
                parent.check(&certified.block, AtHand { mempool, stash }).map(Result::ok)
            }
            _ => Ok(None),
        }
    }
}

/// Whether a block that was built ahead is still as good as one built `now`.
pub(super) fn is_fit_to_propose(
    block: &ExecutedBlock,
    proposer: PublicKey,
    tip: &Tip,
    mempool: &Mempool,
    now: Timestamp,
) -> bool {
    let header = &block.executed.block.header;
    // The others will judge its time by their own clocks, so most of the tolerance is theirs.
    let is_fresh = header.time.ms().abs_diff(tip.next_time(now).ms()) <= tip.parameters.clock_tolerance_ms / 4;
    // The sender of one that has left the mempool has been told that it was dropped.
    let all_wait = block.transactions.iter().all(|tx| mempool.contains(&tx.id()));
    header.proposer == proposer && is_fresh && all_wait && !block.transactions.is_empty()
}

#[cfg(test)]
mod tests {
    use daucus_genesis::{Genesis, sandbox};
    use daucus_runtime::account::Authority;
    use daucus_runtime::chain::{Body, Commit, KeySignature, Transaction, Verified, Vote, VoteKind};
    use daucus_runtime::offer::{CloseOffer, OfferId};
    use daucus_runtime::value::Bytes;

    use super::*;
    use crate::replica::Command;
    use crate::replica::packet::ShortId;

    /// A host whose clock stands still.
    struct At(Timestamp);

    impl Host for At {
        fn now(&self) -> Timestamp {
            self.0
        }

        fn ticks(&self) -> u64 {
            0
        }

        fn command(&mut self, command: Command) {
            panic!("working ahead gave {command:?}")
        }
    }

    fn start() -> Timestamp {
        Timestamp::from_ms(100_000)
    }

    /// Runs a test on a chain of one validator, with one transaction waiting that expires just after [`start`].
    fn on_a_new_chain(test: impl FnOnce(Parent, &mut Mempool, PublicKey)) {
        let (state, tip) = Genesis::new(sandbox::seeded(1, Timestamp::from_ms(1))).unwrap().state();
        let key = sandbox::seeded_key("buyer");
        let mut mempool = Mempool::default();
        let chain = tip.header.chain;
        let sender = Authority::single(key.public_key()).address();
        let actions = [CloseOffer { offer: OfferId(1) }.into()].into();
        let body = Body { chain, sender, lane: 0, nonce: 0, expires_at: start().plus_ms(1), reference: None, actions };
        let bytes = Bytes::of(&Transaction::signed(body, &key));
        mempool.insert(ShortId::of(&bytes), Verified::new(bytes).unwrap(), 0, 0).unwrap();
        test(Parent { tip: &tip, state: &state }, &mut mempool, sandbox::seeded_key("consensus0").public_key());
    }

    #[test]
    fn a_block_built_ahead_is_proposed_only_while_it_is_fresh_and_its_transactions_wait() {
        on_a_new_chain(|parent, mempool, validator| {
            let block = Next::Propose(validator, Spread::default())
                .execute(parent, mempool, &Stash::new(), &At(start()))
                .unwrap()
                .unwrap();
            let is_fit = |mempool: &Mempool, now| is_fit_to_propose(&block, validator, parent.tip, mempool, now);
            assert!(is_fit(mempool, start().plus_ms(1)));
            assert!(!is_fit(mempool, start().plus_ms(parent.tip.parameters.clock_tolerance_ms)));
            mempool.expire(start().plus_ms(1), 0);
            assert!(!is_fit(mempool, start().plus_ms(1)));
        });
    }

    #[test]
    fn a_peers_block_is_executed_ahead_only_if_the_validators_signed_it() {
        on_a_new_chain(|parent, mempool, validator| {
            let block =
                parent.build(validator, mempool, Spread::default(), &At(start())).unwrap().executed.block.clone();
            let vote =
                Vote { kind: VoteKind::Precommit, height: 1, round: 0, block: Some(block.header.hash()), validator };
            for (signer, is_executed) in [("consensus0", true), ("a peer", false)] {
                let signature = sandbox::seeded_key(signer).sign(&vote.digest(&block.header.chain));
                let commit = Commit { round: 0, signatures: [KeySignature { key: validator, signature }].into() };
                let certified = CertifiedBlock { block: block.clone(), commit };
                assert_eq!(
                    Next::Adopt(&certified).execute(parent, mempool, &Stash::new(), &At(start())).unwrap().is_some(),
                    is_executed
                );
            }
        });
    }
}
