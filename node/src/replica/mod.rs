//! The replica: consensus, sync and the mempool, as one machine with no I/O of its own.
//!
//! Events go in, and commands come out through the [`Host`]; storage, files and the signer are reached through traits.
//! A real node and the simulator drive the same code.

mod ahead;
mod candidate;
mod catch_up;
mod chain;
mod consensus;
mod gossip;
mod heights;
mod mempool;
mod message;
mod ports;
mod sync;
mod voting;

use std::collections::VecDeque;

pub use consensus::proposer_index;
use daucus_rpc::ApiError;
use daucus_rpc::api::Voting;
use daucus_runtime::chain::{Tip, Verified};
use daucus_runtime::value::{Bytes, Hash};
pub(crate) use mempool::footprint;
pub use message::{CertificateKind, MESSAGE_BYTES, Message, Proposal, SignedProposal};
pub use ports::{Command, Event, File, Halt, Host, Peer, Storage, VotingHeight};
pub use voting::{VoterParts, create_voting_state, voting_state_height};

/// How often the tip is announced and the mempool tidied, however idle the chain is.
const HOUSEKEEPING_MS: u64 = 500;

pub struct Replica {
    host: Box<dyn Host>,
    chain: chain::Chain,
    sync: sync::Sync,
    /// Absent on a node with no validator key.
    voter: Option<voting::Voter>,
    signatures: consensus::Signatures,
    /// The height after the tip, once it has started.
    consensus: Option<consensus::Consensus>,
    abstaining: Option<u64>,
    paced_until: u64,
    early: Vec<heights::Early>,
    /// Early messages whose height has come.
    due: VecDeque<(Peer, Message)>,
    to_gossip: Vec<Bytes>,
    housekeeping_at: u64,
}

/// How a replica is doing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Health {
    pub voting: Voting,
    pub syncing: bool,
    pub ready: bool,
    pub pending_transactions: usize,
    /// Each peer that has been heard from, and the height that it claims.
    pub peers: Vec<(Peer, u64)>,
}

impl Replica {
    pub fn open(storage: Box<dyn Storage>, voter: Option<VoterParts>, host: Box<dyn Host>) -> Result<Self, Halt> {
        let seen = storage.voting_height()?;
        let chain = chain::Chain::open(storage)?;
        let replica = Self {
            voter: voter.map(|parts| voting::Voter::open(parts, seen)).transpose()?,
            signatures: consensus::Signatures::new(chain.tip.header.chain),
            host,
            chain,
            sync: sync::Sync::default(),
            consensus: None,
            abstaining: None,
            paced_until: 0,
            early: Vec::new(),
            due: VecDeque::new(),
            to_gossip: Vec::new(),
            housekeeping_at: 0,
        };
        replica.check_protocol()?;
        Ok(replica)
    }

    pub fn tip(&self) -> &Tip {
        &self.chain.tip
    }

    pub fn handle(&mut self, event: Event) -> Result<(), Halt> {
        match event {
            Event::Connected(peer) => {
                self.host.command(Command::Send(peer, Message::Tip(self.chain.tip.header.height)))
            }
            Event::Disconnected(peer) => self.sync.forget(&peer),
            Event::Message(peer, Message::Tip(height)) => self.sync.note_tip(peer, height),
            Event::Message(peer, Message::Transactions(transactions)) => {
                self.receive_transactions(peer, transactions.into_vec())?
            }
            Event::Message(peer, Message::GetBlocks(from)) => self.serve_blocks(peer, from)?,
            Event::Message(peer, Message::Blocks(blocks)) => self.receive_blocks(peer, &blocks)?,
            Event::Message(peer, Message::GetBody(hash)) => {
                if let Some(block) = self.consensus.as_ref().and_then(|consensus| consensus.body(&hash)) {
                    self.host.command(Command::Send(peer, Message::Body(block)));
                }
            }
            Event::Message(peer, message) => self.receive_consensus(peer, message)?,
        }
        self.follow_up()
    }

    /// Offers a client's transaction. If it is taken, a [`Command::Committed`] or [`Command::Dropped`] will name it.
    pub fn submit(&mut self, tx: &Verified) -> Result<Result<(), ApiError>, Halt> {
        let admitted = self.chain.admit(tx.clone(), false, &*self.host)?;
        self.to_gossip.extend((admitted == Ok(true)).then(|| tx.bytes().clone()));
        self.follow_up()?;
        Ok(admitted.map(drop))
    }

    pub fn is_pending(&self, id: &Hash) -> bool {
        self.chain.mempool.contains(id)
    }

    /// Does what is due. Call it after each batch of events, and again by the tick that it returns.
    pub fn tick(&mut self) -> Result<u64, Halt> {
        let ticks = self.host.ticks();
        if self.housekeeping_at <= ticks {
            self.housekeeping_at = ticks + HOUSEKEEPING_MS;
            self.announce_tip();
            self.chain.mempool.expire(self.chain.tip.next_time(self.host.now()), ticks);
            self.to_gossip.extend(self.chain.mempool.overdue(ticks));
        }
        self.flush_gossip();
        if self.start_due().is_some_and(|due| due <= self.host.ticks()) {
            self.start_height()?;
        }
        let peers: Vec<_> = self.sync.peers().map(|(peer, _)| peer).collect();
        self.drive(|consensus, env| consensus.tick(&peers, env))?;
        self.follow_up()?;
        self.fetch_from(self.chain.tip.next_height());

        let timers = self.consensus.as_ref().and_then(|consensus| consensus.next_deadline());
        Ok([timers, self.start_due(), self.sync.next_deadline()]
            .into_iter()
            .flatten()
            .fold(self.housekeeping_at, u64::min))
    }

    fn follow_up(&mut self) -> Result<(), Halt> {
        while let Some((peer, message)) = self.due.pop_front() {
            self.receive_consensus(peer, message)?;
        }
        for (id, why) in self.chain.mempool.take_dropped() {
            self.host.command(Command::Dropped(id, why));
        }
        Ok(())
    }

    fn announce_tip(&mut self) {
        self.host.command(Command::Broadcast(Message::Tip(self.chain.tip.header.height)));
    }

    fn is_validator(&self) -> bool {
        self.voter.as_ref().is_some_and(|voter| self.chain.tip.validators.get(&voter.key()).is_some())
    }

    pub fn health(&self) -> Health {
        let (tip, peers) = (&self.chain.tip, self.sync.peers().collect::<Vec<_>>());
        let voter = self.voter.as_ref().filter(|_| self.is_validator());
        let voting =
            voter.map_or(Voting::Follower, |it| if it.is_suspended() { Voting::Suspended } else { Voting::Validator });
        let in_touch = if voting == Voting::Validator {
            let reached = tip.validators.validators.iter().filter(|validator| {
                Some(validator.member.consensus_key) == voter.map(|voter| voter.key())
                    || peers.iter().any(|(peer, _)| *peer == validator.member.node_key)
            });
            reached.map(|validator| validator.power).sum::<u64>() * 3 > tip.validators.total_power() * 2
        } else {
            !peers.is_empty()
        };
        let syncing = self.sync.is_behind(tip.header.height);
        Health { voting, syncing, ready: in_touch && !syncing, pending_transactions: self.chain.mempool.len(), peers }
    }
}
