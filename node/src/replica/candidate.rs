//! Executing a candidate for the next block: our own from the mempool, or someone else's.

use std::sync::Arc;

use daucus_runtime::chain::{
    self, BadBlock, Block, BlockBuilder, CertifiedBlock, Executed, Inclusion, Rejection, Tip, Verified,
};
use daucus_runtime::state::{Fault, State};
use daucus_runtime::value::{Bytes, PublicKey};

use super::Host;
use super::exchange::Spread;
use super::mempool::Mempool;
use super::packet::ShortId;
use super::stash::Stash;

/// A block that has been executed on the tip, and is ready to commit.
#[derive(Clone)]
pub(super) struct ExecutedBlock {
    pub executed: Arc<Executed>,
    pub transactions: Arc<[Verified]>,
    /// One for each transaction.
    pub ids: Arc<[ShortId]>,
}

/// The transactions that a node holds. Their signatures need not be checked again.
#[derive(Clone, Copy)]
pub(super) struct AtHand<'a> {
    pub mempool: &'a Mempool,
    pub stash: &'a Stash,
}

impl<'a> AtHand<'a> {
    pub fn get(self, id: &ShortId) -> Option<&'a Verified> {
        self.mempool.get(id).or_else(|| self.stash.get(id))
    }

    /// The transaction with exactly these bytes, of which `id` is the short id.
    pub fn find(self, id: ShortId, bytes: &Bytes) -> Option<&'a Verified> {
        self.get(&id).filter(|tx| tx.bytes() == bytes)
    }

    /// Each of one source's transactions, checked under `protocol` unless it is at hand.
    pub fn verify(self, protocol: u32, transactions: &[Bytes]) -> Vec<(ShortId, Result<Verified, Rejection>)> {
        let ids = transactions.iter().map(ShortId::of);
        let found: Vec<_> = ids.zip(transactions).map(|(id, bytes)| (id, self.find(id, bytes))).collect();
        let others = found.iter().zip(transactions).filter(|((_, held), _)| held.is_none());
        let mut checked = Verified::all(protocol, others.map(|(_, bytes)| bytes.clone()).collect()).into_iter();
        found
            .into_iter()
            .filter_map(|(id, held)| Some((id, held.cloned().map(Ok).or_else(|| checked.next())?)))
            .collect()
    }
}

/// What a candidate is executed on: a final block, and the state that it leaves.
#[derive(Clone, Copy)]
pub(super) struct Parent<'a> {
    pub tip: &'a Tip,
    pub state: &'a dyn State,
}

impl Parent<'_> {
    pub fn build(
        self,
        proposer: PublicKey,
        mempool: &mut Mempool,
        mut spread: Spread,
        host: &dyn Host,
    ) -> Result<ExecutedBlock, Fault> {
        let Self { tip, state } = self;
        // The others are waiting, and must execute it too before their patience runs out.
        let deadline = host.ticks() + tip.parameters.propose_timeout_ms / 8;
        let mut builder = BlockBuilder::new(state, tip, tip.next_time(host.now()));
        let mut included = Vec::new();
        let mut ids = Vec::new();
        let mut rejected = Vec::new();
        for (id, tx) in mempool.in_turn().filter(|(id, tx)| spread.lets_in(id, tx.bytes().0.len())) {
            match builder.push(tx)? {
                Inclusion::Included => {
                    included.push(tx.clone());
                    ids.push(id);
                }
                Inclusion::NoRoom => break,
                // It follows one that was rejected, and may yet be filled in behind.
                Inclusion::Rejected(Rejection::WrongNonce { expected, given, .. }) if given > expected => {}
                // What rejects it may be this very block, which is not final yet; so ask the tip.
                Inclusion::Rejected(_) => {
                    let verdict = chain::admit(state, tip.header.chain, tip.next_time(host.now()), tx)?;
                    let lasting = verdict.err().filter(|why| !matches!(why, Rejection::WrongNonce { .. }));
                    rejected.extend(lasting.map(|why| (tx.clone(), why)));
                }
            }
            if host.ticks() > deadline {
                break;
            }
        }
        let executed = Arc::new(builder.finish(proposer)?);
        for (tx, why) in rejected {
            mempool.reject(&tx, why);
        }
        Ok(ExecutedBlock { executed, transactions: included.into(), ids: ids.into() })
    }

    pub fn check(self, block: &Block, at_hand: AtHand) -> Result<Result<ExecutedBlock, BadBlock>, Fault> {
        let (ids, verified): (Vec<_>, Vec<_>) =
            at_hand.verify(self.tip.next_protocol(), &block.transactions).into_iter().unzip();
        let executed = chain::execute(self.state, self.tip, &block.header, verified.iter().cloned())?;
        let transactions = verified.into_iter().flatten().collect();
        Ok(executed.map(|executed| ExecutedBlock { executed: Arc::new(executed), transactions, ids: ids.into() }))
    }
}

/// Whether the validators made this very block final, as the one after `tip`.
pub(super) fn is_certified_next(CertifiedBlock { block, commit }: &CertifiedBlock, tip: &Tip) -> bool {
    let is_next = block.header.chain == tip.header.chain && block.header.height == tip.next_height();
    is_next && commit.verify(&block.header, &tip.validators).is_ok() && block.is_whole()
}
