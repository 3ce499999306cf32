//! This node's copy of the chain, and the mempool that feeds it: building, checking and committing the next block.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};

use daucus_rpc::ApiError;
use daucus_runtime::chain::{self, BadBlock, Block, Commit, Rejection, Tip, Verified};
use daucus_runtime::state::{Fault, State};
use daucus_runtime::value::{Bytes, Hash, PublicKey};

use super::ahead::{self, Next};
use super::candidate::{Checked, Parent};
use super::mempool::{Mempool, content_hash, footprint};
use super::ports::VotingHeight;
use super::{Command, Host, Storage};

/// How far past a gap in its lane a peer's transaction may be. Gossip reorders; clients may leave no gap.
const PEER_NONCE_GAP: u64 = 256;
const RECENT_BLOCKS: usize = 8;
const RECENT_BYTES: usize = 24 << 20;

pub(super) struct Chain {
    pub storage: Box<dyn Storage>,
    pub tip: Tip,
    pub mempool: Mempool,
    /// A block that was executed on the tip while the tip was being stored.
    ahead: Option<Checked>,
    /// The transactions of the latest blocks that were checked, by the hash of their bytes. Gossip can trail its block.
    recent: RefCell<VecDeque<HashMap<Hash, Verified>>>,
}

impl Chain {
    pub fn open(storage: Box<dyn Storage>) -> Result<Self, Fault> {
        Ok(Self {
            tip: Tip::read(storage.state(), storage.latest()?)?,
            storage,
            mempool: Mempool::default(),
            ahead: None,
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
        let (tip, mempool) = (&self.tip, &self.mempool);
        let ready =
            self.ahead.take().filter(|block| ahead::is_fit_to_propose(block, proposer, tip, mempool, host.now()));
        let parent = Parent { tip, state: self.storage.state() };
        ready.map_or_else(|| parent.build(proposer, &mut self.mempool, host), Ok)
    }

    /// Executes someone else's block, which must be whole, on the tip.
    pub fn check(&self, block: &Block) -> Result<Result<Checked, BadBlock>, Fault> {
        let checked = match &self.ahead {
            Some(ahead) if ahead.executed.block.header == block.header => Ok(ahead.clone()),
            _ => Parent { tip: &self.tip, state: self.storage.state() }.check(block, &self.mempool)?,
        };
        Ok(checked.inspect(|checked| self.remember(&checked.transactions)))
    }

    /// Stores a final block. The replica does nothing else until it is on the disk, but for executing the `next`.
    pub fn commit(
        &mut self,
        Checked { executed, transactions }: Checked,
        commit: &Commit,
        voting: Option<VotingHeight>,
        next: Option<Next>,
        host: &mut dyn Host,
    ) -> Result<(), Fault> {
        self.tip = Tip::read(&executed.over(self.storage.state()), executed.block.header.clone())?;
        self.mempool.committed(self.tip.header.height, &transactions);
        let (tip, mut ahead) = (&self.tip, Ok(None));
        self.storage.commit(&executed, commit, voting, &mut |state: &dyn State| {
            ahead = next.map_or(Ok(None), |next| next.execute(Parent { tip, state }, &mut self.mempool, host));
        })?;
        host.command(Command::Committed(executed, Box::new(self.tip.clone())));
        self.ahead = ahead?;
        Ok(())
    }
}
