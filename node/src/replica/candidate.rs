//! Executing a candidate for the next block: our own from the mempool, or someone else's.

use std::sync::Arc;

use daucus_runtime::chain::{
    self, BadBlock, Block, BlockBuilder, CertifiedBlock, Executed, Inclusion, Rejection, Tip, Verified,
};
use daucus_runtime::state::{Fault, State};
use daucus_runtime::value::{Bytes, PublicKey};
use rayon::prelude::*;

use super::Host;
use super::mempool::Mempool;

/// Fewer signatures than this are not worth waking other threads for.
const SIGNATURES_PER_THREAD: usize = 16;

/// A block that has been executed on the tip, and is ready to commit.
#[derive(Clone)]
pub(super) struct Checked {
    pub executed: Arc<Executed>,
    pub transactions: Arc<[Verified]>,
}

/// What a candidate is executed on: a final block, and the state that it leaves.
#[derive(Clone, Copy)]
pub(super) struct Parent<'a> {
    pub tip: &'a Tip,
    pub state: &'a dyn State,
}

impl Parent<'_> {
    pub fn build(self, proposer: PublicKey, mempool: &mut Mempool, host: &dyn Host) -> Result<Checked, Fault> {
        let Self { tip, state } = self;
        // The others are waiting, and must execute it too before their patience runs out.
        let deadline = host.ticks() + tip.parameters.propose_timeout_ms / 8;
        let mut builder = BlockBuilder::new(state, tip, tip.next_time(host.now()));
        let (mut included, mut rejected) = (Vec::new(), Vec::new());
        for tx in mempool.in_turn() {
            match builder.push(tx)? {
                Inclusion::Included => included.push(tx.clone()),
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
        rejected.into_iter().for_each(|(tx, why)| mempool.reject(&tx, why));
        Ok(Checked { executed, transactions: included.into() })
    }

    /// The signatures of what waits in the mempool are not checked again.
    pub fn check(self, block: &Block, mempool: &Mempool) -> Result<Result<Checked, BadBlock>, Fault> {
        let verify = |bytes: &Bytes| mempool.find(bytes).cloned().map_or_else(|| Verified::new(bytes.clone()), Ok);
        let verified: Vec<_> = block.transactions.par_iter().with_min_len(SIGNATURES_PER_THREAD).map(verify).collect();
        let executed = chain::execute(self.state, self.tip, &block.header, verified.iter().cloned())?;
        let transactions = verified.into_iter().flatten().collect();
        Ok(executed.map(|executed| Checked { executed: Arc::new(executed), transactions }))
    }
}

/// Whether the validators made this very block final, as the one after `tip`.
pub(super) fn is_certified_next(CertifiedBlock { block, commit }: &CertifiedBlock, tip: &Tip) -> bool {
    let is_next = block.header.chain == tip.header.chain && block.header.height == tip.next_height();
    is_next && commit.verify(&block.header, &tip.validators).is_ok() && block.is_whole()
}
