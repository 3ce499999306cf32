//! This node's copy of the chain, and the mempool that feeds it: building, checking and committing the next block.

use daucus_rpc::ApiError;
use daucus_runtime::chain::{self, BadBlock, Block, Commit, Rejection, Tip, Verified};
use daucus_runtime::state::{Fault, State};
use daucus_runtime::value::PublicKey;

use super::ahead::{self, Next};
use super::candidate::{AtHand, ExecutedBlock, Parent};
use super::exchange::Spread;
use super::mempool::Mempool;
use super::packet::ShortId;
use super::ports::VotingHeight;
use super::stash::Stash;
use super::{Command, Host, Storage};
use crate::join::Standing;

/// How far past a gap in its lane a peer's transaction may be. Peers reorder; clients may leave no gap.
const PEER_NONCE_GAP: u64 = 256;
const FETCHING_STATE: &str = "it is fetching the chain's state from its peers";

/// Where a transaction came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Client,
    Follower,
    Validator,
}

pub(super) struct Chain {
    pub storage: Box<dyn Storage>,
    pub tip: Tip,
    pub standing: Standing,
    pub mempool: Mempool,
    pub stash: Stash,
    /// A block that was executed on the tip while the tip was being stored.
    ahead: Option<ExecutedBlock>,
}

impl Chain {
    pub fn open(mut storage: Box<dyn Storage>) -> Result<Self, Fault> {
        Ok(Self {
            standing: storage.intake().map(|intake| intake.standing()).unwrap_or_default(),
            tip: Tip::read(storage.state(), storage.latest()?)?,
            storage,
            mempool: Mempool::default(),
            stash: Stash::new(),
            ahead: None,
        })
    }

    /// Offers a transaction to the mempool, and says whether it is new there.
    pub fn admit(
        &mut self,
        id: ShortId,
        tx: Verified,
        source: Source,
        host: &dyn Host,
    ) -> Result<Result<bool, ApiError>, Fault> {
        if let Standing::FetchingState { .. } = self.standing {
            return Ok(Err(ApiError::busy(FETCHING_STATE)));
        }
        if self.mempool.contains(&tx.id()) {
            return Ok(Ok(false));
        }
        let next = match chain::admit(self.storage.state(), self.tip.header.chain, self.tip.next_time(host.now()), &tx)?
        {
            Ok(()) => tx.body().nonce,
            Err(Rejection::WrongNonce { lane, expected: next, given }) if given > next => {
                let expected = self.mempool.first_free_nonce(tx.body().sender, lane, next);
                if given > expected + if source == Source::Client { 0 } else { PEER_NONCE_GAP } {
                    return Ok(Err(Rejection::WrongNonce { lane, expected, given }.into()));
                }
                next
            }
            Err(rejection) => return Ok(Err(rejection.into())),
        };
        let inserted = self.mempool.insert(id, tx.clone(), next, host.ticks());
        if inserted.is_ok() && source != Source::Validator {
            self.mempool.remind_of(&tx);
        }
        Ok(inserted.map(|()| true))
    }

    /// What was admitted on the state of block 0 means nothing on the one that is being fetched.
    pub fn turn_all_away(&mut self) {
        self.mempool.drop_all(&ApiError::busy(FETCHING_STATE));
    }

    pub fn at_hand(&self) -> AtHand<'_> {
        AtHand { mempool: &self.mempool, stash: &self.stash }
    }

    pub fn held(&self, id: &ShortId) -> Option<&Verified> {
        self.at_hand().get(id)
    }

    /// Builds the next block from the mempool.
    pub fn build(&mut self, proposer: PublicKey, spread: Spread, host: &dyn Host) -> Result<ExecutedBlock, Fault> {
        let tip = &self.tip;
        let mempool = &self.mempool;
        let ready =
            self.ahead.take().filter(|block| ahead::is_fit_to_propose(block, proposer, tip, mempool, host.now()));
        let parent = Parent { tip, state: self.storage.state() };
        ready.map_or_else(|| parent.build(proposer, &mut self.mempool, spread, host), Ok)
    }

    /// Executes someone else's block, which must be whole, on the tip.
    pub fn check(&self, block: &Block) -> Result<Result<ExecutedBlock, BadBlock>, Fault> {
        match &self.ahead {
            Some(ahead) if ahead.executed.block.header == block.header => Ok(Ok(ahead.clone())),
            _ => Parent { tip: &self.tip, state: self.storage.state() }.check(block, self.at_hand()),
        }
    }

    /// Stores a final block. The replica does nothing else until it is on the disk, but for executing the `next`.
    pub fn commit(
        &mut self,
        ExecutedBlock { executed, transactions, ids }: ExecutedBlock,
        commit: &Commit,
        voting: Option<VotingHeight>,
        next: Option<Next>,
        host: &mut dyn Host,
    ) -> Result<(), Fault> {
        self.tip = Tip::read(&executed.over(self.storage.state()), executed.block.header.clone())?;
        self.mempool.committed(self.tip.header.height, &transactions);
        ids.iter().zip(transactions.iter()).for_each(|(id, tx)| self.stash.settle(*id, tx.clone()));
        let tip = &self.tip;
        let mut next = next.filter(|_| tip.unknown_upgrade().is_none());
        let mut ahead = Ok(None);
        self.storage.commit(&executed, commit, voting, &mut |state: &dyn State| {
            ahead = next
                .take()
                .map_or(Ok(None), |next| next.execute(Parent { tip, state }, &mut self.mempool, &self.stash, host));
        })?;
        host.command(Command::Committed(executed, Box::new(self.tip.clone())));
        self.ahead = ahead?;
        Ok(())
    }
}
