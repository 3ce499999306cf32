//! The replica: consensus, sync and the mempool, as one machine with no I/O of its own.
//!
//! Events go in, and commands come out through the [`Host`]; storage, files and the signer are reached through traits.
//! A real node and the simulator drive the same code.

mod ahead;
mod assembly;
mod attendance;
mod bodies;
mod candidate;
mod catch_up;
mod chain;
mod condition;
mod consensus;
mod errands;
mod exchange;
mod heights;
mod joining;
mod mempool;
mod message;
#[doc(hidden)]
pub mod packet;
mod peers;
mod ports;
mod relay;
mod stash;
mod sync;
mod voting;
mod wait;

use std::collections::{HashSet, VecDeque};

pub use condition::Health;
pub(crate) use condition::{Condition, Trouble};
pub use consensus::proposer_index;
use daucus_rpc::ApiError;
use daucus_runtime::chain::{Tip, Validator, Verified};
use daucus_runtime::value::Hash;
pub(crate) use mempool::footprint;
pub use message::{CertificateKind, MESSAGE_BYTES, Message, Proposal, SignedProposal};
use packet::{Packet, ShortId};
#[doc(hidden)]
pub use ports::LinkEvent;
pub use ports::{Command, Event, File, Halt, Host, Peer, Storage, VotingHeight};
#[doc(hidden)]
pub use voting::recover_voting_log;
pub use voting::{VoterParts, create_voting_state, voting_state_height};

/// How often the tip is announced and the mempool tidied, however idle the chain is.
const HOUSEKEEPING_MS: u64 = 500;

/// One node's copy of the chain, with the consensus, sync and mempool that extend it.
pub struct Replica {
    host: Box<dyn Host>,
    chain: chain::Chain,
    peers: peers::Peers,
    sync: sync::Sync,
    joining: joining::Joining,
    exchange: exchange::Exchange,
    assemblies: assembly::Assemblies,
    attendance: attendance::Attendance,
    /// Absent on a node with no validator key.
    voter: Option<voting::Voter>,
    signatures: consensus::Signatures,
    /// The height after the tip, once it has started.
    consensus: Option<consensus::Consensus>,
    search: bodies::Search,
    abstaining: Option<u64>,
    early: Vec<heights::Early>,
    /// Early messages whose height has come.
    due: VecDeque<(Peer, Message)>,
    /// What has been passed on since the last pulse.
    relayed: HashSet<Hash>,
    // These are times, in ticks.
    opened_at: u64,
    committed_at: u64,
    waiting_since: Option<u64>,
    paced_until: u64,
    housekeeping_at: u64,
}

impl Replica {
    /// Takes up from the latest block in `storage`. Without a `voter` it only follows.
    pub fn open(storage: Box<dyn Storage>, voter: Option<VoterParts>, host: Box<dyn Host>) -> Result<Self, Halt> {
        let seen = storage.voting_height()?;
        let chain = chain::Chain::open(storage)?;
        let mut attendance = attendance::Attendance::new(chain.tip.header.height);
        if let Some(latest) = chain.storage.block(chain.tip.header.height)? {
            attendance.note_commit(&chain.tip, &latest.commit, false);
        }
        let replica = Self {
            voter: voter.map(|parts| voting::Voter::open(parts, seen)).transpose()?,
            signatures: consensus::Signatures::new(chain.tip.header.chain),
            chain,
            peers: peers::Peers::default(),
            sync: sync::Sync::default(),
            joining: joining::Joining::default(),
            exchange: exchange::Exchange::default(),
            assemblies: assembly::Assemblies::default(),
            attendance,
            consensus: None,
            search: bodies::Search::default(),
            abstaining: None,
            early: Vec::new(),
            due: VecDeque::new(),
            relayed: HashSet::new(),
            opened_at: host.ticks(),
            committed_at: host.ticks(),
            waiting_since: None,
            paced_until: 0,
            housekeeping_at: 0,
            host,
        };
        replica.check_protocol()?;
        Ok(replica)
    }

    /// The latest final block, with what its state says about the next.
    pub fn tip(&self) -> &Tip {
        &self.chain.tip
    }

    /// Takes one event from the network. Call [`Replica::tick`] after each batch of them.
    pub fn handle(&mut self, event: Event) -> Result<(), Halt> {
        match event {
            Event::Connected(peer) => {
                self.forget(&peer);
                self.peers.add(peer, false);
                self.greet(peer);
            }
            Event::Disconnected(peer) => self.forget(&peer),
            Event::Message(peer, message) => self.receive_message(peer, message)?,
        }
        self.follow_up()
    }

    /// As [`Replica::handle`], for a peer that speaks version 2.
    #[doc(hidden)]
    pub fn handle_link(&mut self, peer: Peer, event: LinkEvent) -> Result<(), Halt> {
        if !self.peers.is_linked(&peer) && !matches!(event, LinkEvent::Packet(_)) {
            self.peers.add(peer, true);
            self.exchange.meet(peer);
        }
        match event {
            LinkEvent::Sending => {
                self.exchange.release(&peer);
                self.sync.withdraw(&peer, self.host.ticks());
                self.withdraw_question(peer);
                self.greet(peer);
                self.offer_mempool(peer);
            }
            LinkEvent::Receiving => {
                self.exchange.meet(peer);
                self.sync.withdraw(&peer, self.host.ticks());
                self.withdraw_question(peer);
            }
            // One may still have been queued when its link ended.
            LinkEvent::Packet(_) if !self.peers.is_linked(&peer) => {}
            LinkEvent::Packet(packet) => self.receive_packet(peer, packet)?,
        }
        self.follow_up()
    }

    fn forget(&mut self, peer: &Peer) {
        self.peers.forget(peer);
        self.sync.forget(peer, self.host.ticks());
        self.exchange.forget(peer);
        self.withdraw_question(*peer);
    }

    fn receive_message(&mut self, peer: Peer, message: Message) -> Result<(), Halt> {
        self.peers.heard(peer, self.host.ticks());
        match message {
            Message::Tip(height) => self.receive_tip(peer, height),
            Message::Transactions(transactions) => self.receive_transactions(peer, transactions.into_vec())?,
            Message::GetBlocks(from) => self.serve_blocks(peer, from)?,
            Message::Blocks(blocks) => self.receive_blocks(peer, &blocks)?,
            Message::GetBody(hash) => self.serve_body(peer, &hash),
            message => {
                self.relay(peer, &message);
                self.receive_consensus(peer, message)?;
            }
        }
        Ok(())
    }

    fn receive_packet(&mut self, peer: Peer, packet: Packet) -> Result<(), Halt> {
        match packet {
            Packet::Message(message) => self.receive_message(peer, message)?,
            Packet::Pulse(pulse) => self.peers.note_pulse(peer, pulse, self.host.now()),
            Packet::Proposed(signed, outline) => self.receive_outline(peer, signed, outline)?,
            Packet::GetOutline(hash) => self.serve_outline(peer, &hash),
            Packet::GetOutlines(from) => self.serve_outlines(peer, from)?,
            Packet::Outlines(outlines) => self.receive_outlines(peer, outlines.into_vec())?,
            Packet::Have(notices) => self.receive_notices(peer, &notices)?,
            Packet::Want(urgency, ids) => self.serve_transactions(peer, urgency, &ids),
            Packet::Transactions(_, transactions) => self.receive_transactions(peer, transactions.into_vec())?,
            Packet::Lack(ids) => self.receive_lack(peer, &ids),
            Packet::Question(..) => {}
            Packet::Answer(number, piece) => self.receive_answer(peer, number, piece)?,
        }
        Ok(())
    }

    /// Offers a client's transaction. If it is taken, a [`Command::Committed`] or [`Command::Dropped`] will name it.
    pub fn submit(&mut self, tx: &Verified) -> Result<Result<(), ApiError>, Halt> {
        let id = ShortId::of(tx.bytes());
        let admitted = self.chain.admit(id, tx.clone(), chain::Source::Client, &*self.host)?;
        if admitted == Ok(true) {
            self.assemblies.supply(id, tx);
            self.spread(id, tx);
        }
        self.follow_up()?;
        Ok(admitted.map(drop))
    }

    /// Whether the transaction with this id is in the mempool.
    pub fn is_pending(&self, id: &Hash) -> bool {
        self.chain.mempool.contains(id)
    }

    /// Does what is due. Call it after each batch of events, and again by the tick that it returns.
    pub fn tick(&mut self) -> Result<u64, Halt> {
        if self.housekeeping_at <= self.host.ticks() {
            self.keep_house();
        }
        self.flush_outbox();
        // Asking comes before consensus too, so that the links are not idle while a block is built.
        self.fetch_transactions();
        if self.start_due().is_some_and(|due| due <= self.host.ticks()) {
            self.start_height()?;
        }
        let patience = self.patience_with_proposer();
        self.drive(|consensus, env| consensus.tick(patience, env))?;
        self.follow_up()?;
        self.feed_assemblies();
        self.search_for_bodies();
        self.pursue_joining()?;
        self.fetch_from(self.chain.tip.next_height());
        self.watch_for_work();

        let deadlines = [
            self.consensus.as_ref().and_then(|consensus| consensus.next_deadline(self.patience_with_proposer())),
            self.start_due(),
            self.search.next_deadline(),
            self.sync.next_deadline(),
            self.joining.next_deadline(),
            self.exchange.next_deadline(),
        ];
        Ok(deadlines.into_iter().flatten().fold(self.housekeeping_at, u64::min))
    }

    fn keep_house(&mut self) {
        let ticks = self.host.ticks();
        self.housekeeping_at = ticks + HOUSEKEEPING_MS;
        self.announce_tip();
        self.pulse();
        self.chain.mempool.expire(self.chain.tip.next_time(self.host.now()), ticks);
        self.note_departures();
        self.offer_overdue();
        self.exchange.audit(ticks);
    }

    fn follow_up(&mut self) -> Result<(), Halt> {
        loop {
            if let Some((peer, message)) = self.due.pop_front() {
                self.receive_consensus(peer, message)?;
            } else if !self.finish_an_assembly()? {
                break;
            }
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

    /// Whether a peer that has not failed us is well ahead. A validator takes only another validator's word for that.
    fn is_behind(&self) -> bool {
        let counts =
            |peer: &Peer| peers::validator_at(&self.chain.tip.validators, peer).is_some() || !self.is_validator();
        self.is_fetching_state() || self.sync.well_ahead_of(self.chain.tip.header.height).any(|peer| counts(&peer))
    }

    /// Whether that validator is this node, or has been heard from lately.
    fn hears(&self, validator: &Validator) -> bool {
        self.voter.as_ref().is_some_and(|voter| voter.key() == validator.member.consensus_key)
            || self.peers.hears(&validator.member.node_key, self.host.ticks())
    }
}
