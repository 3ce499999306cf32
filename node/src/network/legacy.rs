//! Version 1 of the peer protocol, which release 0.1.0 speaks: gossipsub for broadcasts, request-response for the rest.
//!
//! We hear all that such a peer publishes, but publish only small messages ourselves. Gossipsub's queues count messages
//! and drop them in silence, so blocks and transactions go directly, through a queue of ours that counts bytes.

use std::collections::{HashMap, VecDeque};

use daucus_runtime::value::{Hash, decode, encode};
use libp2p::PeerId;
use libp2p::gossipsub::{self, MessageAcceptance};
use libp2p::request_response::{self, OutboundRequestId};

use super::contacts::Route;
use super::{HEARD_PER_SECOND, Network, behaviour};
use crate::inbox::Job;
use crate::replica::{Event, MESSAGE_BYTES, Message};

/// What may be on its way to one peer. It takes eight streams, and a small message should always find one.
const SMALL_IN_FLIGHT: usize = 6;
const BULK_IN_FLIGHT: usize = 3;
/// What may wait for it, of each kind.
const QUEUED_BYTES: usize = 2 * MESSAGE_BYTES;
/// Messages from one peer in a second, past which they are not passed on. Their signatures are checked only later.
const RELAYED_PER_SECOND: u32 = 1_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Small,
    /// A proposed block, by its hash.
    Body(Hash),
    /// Final blocks, by the height of the first.
    FinalBlocks(Option<u64>),
    Transactions,
}

impl Kind {
    fn of(message: &Message) -> Self {
        match message {
            Message::ProposedBlock(_, block) | Message::Body(block) => Self::Body(block.header.hash()),
            Message::Blocks(blocks) => Self::FinalBlocks(blocks.first().map(|it| it.block.header.height)),
            Message::Transactions(_) => Self::Transactions,
            _ => Self::Small,
        }
    }

    fn is_final(self) -> bool {
        matches!(self, Self::FinalBlocks(_))
    }

    /// Which queue it waits in. The earlier go first.
    fn rank(self) -> usize {
        match self {
            Self::Small => 0,
            Self::Body(_) | Self::FinalBlocks(_) => 1,
            Self::Transactions => 2,
        }
    }
}

/// The direct messages for one peer.
#[derive(Default)]
pub(super) struct Direct {
    queues: [VecDeque<(Kind, Vec<u8>)>; 3],
    queued_bytes: [usize; 3],
    in_flight: HashMap<OutboundRequestId, (Kind, usize)>,
}

impl Direct {
    /// A peer of version 1 asks again on a timer, so a block that is still on its way is not queued a second time.
    fn push(&mut self, message: &Message) {
        let kind = Kind::of(message);
        let rank = kind.rank();
        let mut under_way =
            self.queues[1].iter().map(|(kind, _)| kind).chain(self.in_flight.values().map(|(kind, _)| kind));
        if rank == 1 && under_way.any(|other| *other == kind) {
            return;
        }
        // The request for the next range can overtake the acknowledgement of the last, so the latest answer may wait.
        if kind.is_final() {
            self.queues[rank].retain(|(other, _)| !other.is_final());
            self.queued_bytes[rank] = self.queues[rank].iter().map(|(_, bytes)| bytes.len()).sum();
        }
        let bytes = encode(message);
        self.queued_bytes[rank] += bytes.len();
        self.queues[rank].push_back((kind, bytes));
        // The oldest is the least likely to matter still.
        while self.queued_bytes[rank] > QUEUED_BYTES
            && let Some((_, dropped)) = self.queues[rank].pop_front()
        {
            self.queued_bytes[rank] -= dropped.len();
        }
    }

    fn pop(&mut self) -> Option<(Kind, Vec<u8>)> {
        let may_go = |(kind, _): &(Kind, Vec<u8>)| match kind {
            Kind::Small => self.in_flight.len() < SMALL_IN_FLIGHT,
            Kind::FinalBlocks(_) if self.in_flight.values().any(|(other, _)| other.is_final()) => false,
            Kind::Transactions => self.in_flight.len() < BULK_IN_FLIGHT,
            _ => self.in_flight.len() <= BULK_IN_FLIGHT,
        };
        let (rank, place) = self
            .queues
            .iter()
            .enumerate()
            .find_map(|(rank, queue)| Some((rank, queue.iter().take(2).position(may_go)?)))?;
        let (kind, bytes) = self.queues[rank].remove(place)?;
        self.queued_bytes[rank] -= bytes.len();
        Some((kind, bytes))
    }

    fn backlog_bytes(&self) -> usize {
        let flying = self.in_flight.values().filter(|(kind, _)| *kind != Kind::Small).map(|(_, bytes)| bytes);
        self.queued_bytes[1..].iter().chain(flying).sum()
    }
}

impl Network {
    /// To each peer of version 1. One that came back beside a dead connection may never have told us that it subscribes.
    pub(super) fn broadcast_to_legacy(&mut self, message: &Message) {
        self.sequence = self.sequence.wrapping_add(1);
        let gossip = &mut self.swarm.behaviour_mut().consensus;
        let data = encode(&(self.sequence, message));
        let unsubscribed: Vec<_> =
            gossip.all_peers().filter(|(_, topics)| topics.is_empty()).map(|(id, _)| *id).collect();
        self.shared.metrics.peer_bytes_sent.inc_by((data.len() * gossip.all_peers().count()) as u64);
        if let Err(error) = gossip.publish(behaviour::topic(), data) {
            tracing::debug!("a broadcast reached nobody: {error}");
        }
        for id in unsubscribed.iter() {
            self.send_to_legacy(id, message);
        }
    }

    pub(super) fn send_to_legacy(&mut self, id: &PeerId, message: &Message) {
        if let Some(direct) = self.allowed.get_mut(id).and_then(|peer| peer.direct.as_mut()) {
            direct.push(message);
            self.send_queued(id);
        }
    }

    fn send_queued(&mut self, id: &PeerId) {
        let Some((key, direct)) = self.allowed.get_mut(id).and_then(|it| Some((it.key, it.direct.as_mut()?))) else {
            return;
        };
        while let Some((kind, bytes)) = direct.pop() {
            let length = bytes.len();
            self.shared.metrics.peer_bytes_sent.inc_by(length as u64);
            direct.in_flight.insert(self.swarm.behaviour_mut().direct.send_request(id, bytes), (kind, length));
        }
        self.shared.contacts.update(&key, |contact| {
            if let Route::Legacy { backlog_bytes, .. } = &mut contact.route {
                *backlog_bytes = direct.backlog_bytes();
            }
        });
    }

    /// Gossipsub tells a peer what we subscribe to on its first connection only, which may have been a dead one.
    pub(super) fn subscribe_again(&mut self) {
        let behaviour = self.swarm.behaviour_mut();
        for gossip in [&mut behaviour.consensus, &mut behaviour.transactions] {
            gossip.unsubscribe(&behaviour::topic());
            gossip.subscribe(&behaviour::topic()).expect("no filter forbids the topic");
        }
    }

    pub(super) fn on_gossip(&mut self, event: gossipsub::Event, of_transactions: bool) {
        let gossipsub::Event::Message { propagation_source: source, message_id, message } = event else { return };
        let decoded = decode::<(u64, Message)>(&message.data).ok().map(|(_, message)| message);
        let relays = decoded.as_ref().is_some_and(Message::is_relayed);
        let taken = self.deliver(&source, decoded, message.data.len());
        let acceptance = if relays && taken { MessageAcceptance::Accept } else { MessageAcceptance::Ignore };
        let behaviour = self.swarm.behaviour_mut();
        let gossip = if of_transactions { &mut behaviour.transactions } else { &mut behaviour.consensus };
        gossip.report_message_validation_result(&message_id, &source, acceptance);
    }

    pub(super) fn on_direct(&mut self, event: request_response::Event<Vec<u8>, ()>) {
        use request_response::{Event, Message};
        match event {
            Event::Message { peer, message: Message::Request { request, channel, .. }, .. } => {
                self.deliver(&peer, decode(&request).ok(), request.len());
                // It fails only if the peer has gone.
                self.swarm.behaviour_mut().direct.send_response(channel, ()).ok();
            }
            Event::Message { peer, message: Message::Response { request_id, .. }, .. }
            | Event::OutboundFailure { peer, request_id, .. } => {
                if let Some(direct) = self.allowed.get_mut(&peer).and_then(|peer| peer.direct.as_mut()) {
                    direct.in_flight.remove(&request_id);
                }
                self.send_queued(&peer);
            }
            Event::InboundFailure { .. } | Event::ResponseSent { .. } => {}
        }
    }

    /// Hands a message to the replica, and says whether it may be passed on.
    fn deliver(&mut self, source: &PeerId, message: Option<Message>, bytes: usize) -> bool {
        self.shared.metrics.peer_bytes_received.inc_by(bytes as u64);
        let Some((peer, message)) = self.allowed.get_mut(source).zip(message) else {
            tracing::debug!(%source, bytes, "dropped a message that cannot be read");
            return false;
        };
        // A peer of version 2 says what is its own over its link. But gossipsub gives us only the first copy of a vote,
        // and that may be one that such a peer has passed on.
        if peer.direct.is_some() {
            for connection in peer.connections.iter() {
                connection.heard.again();
            }
        } else if peer.sending.is_none() || !message.is_relayed() {
            return false;
        }
        peer.heard = peer.heard.saturating_add(1);
        peer.heard <= HEARD_PER_SECOND
            && self.shared.inbox.push(Job::Event(Event::Message(peer.key, message)), bytes)
            && peer.heard <= RELAYED_PER_SECOND
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use daucus_genesis::{Genesis, sandbox};
    use daucus_runtime::value::{Bytes, List, Timestamp};

    use super::*;

    #[test]
    fn the_queue_counts_bytes_sends_small_things_first_and_holds_a_block_once() {
        let genesis = Genesis::new(sandbox::seeded(1, Timestamp::from_ms(1))).unwrap();
        let body = Message::Body(Arc::new(genesis.block().block.clone()));
        let mut direct = Direct::default();
        for _ in 0..100 {
            direct.push(&Message::Transactions([Bytes(vec![0; 1 << 20])].into()));
            direct.push(&body);
            direct.push(&Message::Blocks(List::default()));
        }
        direct.push(&Message::Tip(1));
        assert!(direct.backlog_bytes() < QUEUED_BYTES + (1 << 10));
        let ranks: Vec<_> = std::iter::from_fn(|| direct.pop()).map(|(kind, _)| kind.rank()).collect();
        assert_eq!(ranks, [0, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2]);
    }
}
