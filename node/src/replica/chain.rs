//! This node's copy of the chain, and the mempool that feeds it: building, checking and committing the next block.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use daucus_rpc::ApiError;
use daucus_runtime::chain::{
    self, BadBlock, Block, BlockBuilder, Commit, Executed, Inclusion, Rejection, Tip, Verified,
};
use daucus_runtime::state::Fault;
use daucus_runtime::value::{Bytes, Hash, PublicKey};
use rayon::prelude::*;

use super::mempool::{Mempool, content_hash, footprint};
use super::ports::VotingHeight;
use super::{Command, Host, Storage};

/// How far past a gap in its lane a peer's transaction may be. Gossip reorders; clients may leave no gap.
const PEER_NONCE_GAP: u64 = 256;
/// Fewer signatures than this are not worth waking other threads for.
const SIGNATURES_PER_THREAD: usize = 16;
const RECENT_BLOCKS: usize = 8;
const RECENT_BYTES: usize = 24 << 20;

/// A block that has been executed on the tip, and is ready to commit.
#[derive(Clone)]
pub(super) struct Checked {
    pub executed: Arc<Executed>,
    transactions: Arc<[Verified]>,
}

pub(super) struct Chain {
    pub storage: Box<dyn Storage>,
    pub tip: Tip,
    pub mempool: Mempool,
    /// The transactions of the latest blocks that were checked, by the hash of their bytes. Gossip can trail its block.
    recent: RefCell<VecDeque<HashMap<Hash, Verified>>>,
}

impl Chain {
    pub fn open(storage: Box<dyn Storage>) -> Result<Self, Fault> {
        Ok(Self {
            tip: Tip::read(storage.state(), storage.latest()?)?,
            storage,
            mempool: Mempool::default(),
            recent: RefCell::default(),
        })
    }

    /// Offers a transaction to the mempool, and says whether it is new there.
    pub fn admit(&mut self, tx: Verified, from_peer: bool, host: &dyn Host) -> Result<Result<bool, ApiError>, Fault> {
        if self.mempool.contains(&tx.id()) {
            return Ok(Ok(false));
        }
        let next = match chain::admit(self.storage.state(), self.tip.header.chain, self.tip.next_time(host.now()), &tx)?
        {
            Ok(()) => tx.body().nonce,
            Err(Rejection::WrongNonce { lane, expected: next, given }) if given > next => {
                let expected = self.mempool.first_free_nonce(tx.body().sender, lane, next);
                if given > expected + if from_peer { PEER_NONCE_GAP } else { 0 } {
                    return Ok(Err(Rejection::WrongNonce { lane, expected, given }.into()));
                }
                next
            }
            Err(rejection) => return Ok(Err(rejection.into())),
        };
        Ok(self.mempool.insert(tx, next, host.ticks()).map(|()| true))
    }

    /// Checks the signatures of a peer's transaction, unless they were checked when it came in a block.
    pub fn verify(&self, bytes: Bytes) -> Result<Verified, Rejection> {
        let hash = content_hash(&bytes);
        self.recent.borrow().iter().find_map(|block| block.get(&hash).cloned()).map_or_else(|| Verified::new(bytes), Ok)
    }

    fn remember(&self, transactions: &[Verified]) {
        let mut recent = self.recent.borrow_mut();
        recent.push_front(transactions.iter().map(|tx| (content_hash(tx.bytes()), tx.clone())).collect());
        let sizes = recent.iter().scan(0, |bytes, block| {
            *bytes += block.values().map(footprint).sum::<usize>();
            Some(*bytes)
        });
        let kept = sizes.take(RECENT_BLOCKS).take_while(|bytes| *bytes <= RECENT_BYTES).count();
        recent.truncate(kept);
    }

    /// Builds the next block from the mempool.
    pub fn build(&mut self, proposer: PublicKey, host: &dyn Host) -> Result<Checked, Fault> {
        // The others are waiting, and must execute it too before their patience runs out.
        let deadline = host.ticks() + self.tip.parameters.propose_timeout_ms / 8;
        let mut builder = BlockBuilder::new(self.storage.state(), &self.tip, self.tip.next_time(host.now()));
        let (mut included, mut rejected) = (Vec::new(), Vec::new());
        for tx in self.mempool.in_turn() {
            match builder.push(tx)? {
                Inclusion::Included => included.push(tx.clone()),
                Inclusion::NoRoom => break,
                // It follows one that was rejected, and may yet be filled in behind.
                Inclusion::Rejected(Rejection::WrongNonce { expected, given, .. }) if given > expected => {}
                // What rejects it may be this very block, which is not final yet; so ask the tip.
                Inclusion::Rejected(_) => {
                    let verdict =
                        chain::admit(self.storage.state(), self.tip.header.chain, self.tip.next_time(host.now()), tx)?;
                    let lasting = verdict.err().filter(|why| !matches!(why, Rejection::WrongNonce { .. }));
                    rejected.extend(lasting.map(|why| (tx.clone(), why)));
                }
            }
            if host.ticks() > deadline {
                break;
            }
        }
        let executed = Arc::new(builder.finish(proposer)?);
        rejected.into_iter().for_each(|(tx, why)| self.mempool.reject(&tx, why));
        Ok(Checked { executed, transactions: included.into() })
    }

    /// Executes someone else's block on the tip.
    pub fn check(&self, block: &Block) -> Result<Result<Checked, BadBlock>, Fault> {
        let mempool = &self.mempool;
        let verify = |bytes: &Bytes| mempool.find(bytes).cloned().map_or_else(|| Verified::new(bytes.clone()), Ok);
        let verified: Vec<_> = block.transactions.par_iter().with_min_len(SIGNATURES_PER_THREAD).map(verify).collect();
        let executed = chain::execute(self.storage.state(), &self.tip, &block.header, verified.iter().cloned())?;
        let transactions: Arc<[_]> = verified.into_iter().flatten().collect();
        self.remember(&transactions);
        Ok(executed.map(|executed| Checked { executed: Arc::new(executed), transactions }))
    }

    pub fn commit(
        &mut self,
        block: Checked,
        commit: &Commit,
        voting: Option<VotingHeight>,
        host: &mut dyn Host,
    ) -> Result<(), Fault> {
        self.storage.commit(&block.executed, commit, voting)?;
        self.tip = Tip::read(self.storage.state(), block.executed.block.header.clone())?;
        self.mempool.committed(self.tip.header.height, &block.transactions);
        host.command(Command::Committed(block.executed, Box::new(self.tip.clone())));
        Ok(())
    }
}
