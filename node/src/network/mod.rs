//! The libp2p network: TCP, Noise and Yamux, with gossipsub for broadcasts and request-response for the rest.
//!
//! Only the validators, and the peers in this node's own config, may connect.

mod behaviour;

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use behaviour::{Behaviour, BehaviourEvent};
use daucus_runtime::value::{Hash, SecretKey, decode, encode};
use futures::stream::FuturesUnordered;
use futures::{StreamExt, future::BoxFuture};
use libp2p::gossipsub::{self, MessageAcceptance};
use libp2p::multiaddr::Protocol;
use libp2p::swarm::dial_opts::DialOpts;
use libp2p::swarm::{ListenError, SwarmEvent};
use libp2p::{Multiaddr, PeerId, Swarm, identify, identity, ping, request_response};
use tokio::sync::mpsc;

use crate::backend::Shared;
use crate::inbox::Job;
use crate::replica::{Event, Message, Peer};
use crate::{PeerEntry, clock};

pub(crate) const OUTGOING_QUEUE: usize = 1_024;

/// Direct messages on their way to one peer. They can be large, and a peer that asks but never reads gets no more.
const IN_FLIGHT_PER_PEER: usize = 4;
/// Messages from one peer in a second, past which they are not passed on, and then not heard. Their signatures are
/// checked only later, so these keep one peer's junk from filling every queue.
const RELAYED_PER_SECOND: u32 = 1_000;
const HEARD_PER_SECOND: u32 = 5_000;
const VERSION_CHARS: usize = 32;

pub(crate) struct Outgoing {
    /// Absent for a broadcast.
    pub to: Option<Peer>,
    pub message: Message,
}

struct Allowed {
    key: Peer,
    address: Option<String>,
    in_flight: usize,
    resolving: bool,
    /// Its messages in this second.
    heard: u32,
}

pub(crate) struct Network {
    swarm: Swarm<Behaviour>,
    shared: Arc<Shared>,
    allowed: HashMap<PeerId, Allowed>,
    lookups: FuturesUnordered<BoxFuture<'static, (PeerId, Vec<SocketAddr>)>>,
    /// Goes in each broadcast. Gossip knows a message by its hash, and would swallow a resent vote without it.
    sequence: u64,
}

impl Network {
    pub fn listen(shared: Arc<Shared>, key: &SecretKey, chain: Hash, address: SocketAddr) -> anyhow::Result<Self> {
        let cannot_listen = || format!("cannot listen for peers on {address}");
        // libp2p would share a port that is in use, and two nodes would each get half the calls.
        drop(std::net::TcpListener::bind(address).with_context(cannot_listen)?);
        let mut swarm = behaviour::swarm(key, chain)?;
        swarm.listen_on(multiaddr(address)).with_context(cannot_listen)?;
        let sequence = getrandom::u64().unwrap_or(clock::now().ms());
        Ok(Self { swarm, shared, allowed: HashMap::new(), lookups: FuturesUnordered::new(), sequence })
    }

    pub async fn run(mut self, mut outgoing: mpsc::Receiver<Outgoing>) {
        let (mut validators, mut listed) = (self.shared.validators.subscribe(), self.shared.listed_peers.subscribe());
        let mut each_second = tokio::time::interval(Duration::from_secs(1));
        self.update_allowed();
        loop {
            tokio::select! {
                event = self.swarm.select_next_some() => self.on_event(event),
                Some(outgoing) = outgoing.recv() => self.send(outgoing),
                Some((peer, addresses)) = self.lookups.next() => self.dial(peer, addresses),
                Ok(()) = validators.changed() => self.update_allowed(),
                Ok(()) = listed.changed() => self.update_allowed(),
                _ = each_second.tick() => {
                    self.allowed.values_mut().for_each(|peer| peer.heard = 0);
                    self.look_up_absent_peers();
                }
            }
        }
    }

    fn update_allowed(&mut self) {
        let validators = self.shared.validators.borrow().validators.clone().into_vec().into_iter();
        let validators =
            validators.map(|it| PeerEntry { key: it.member.node_key, address: Some(it.member.address.to_string()) });
        let mut allowed = HashMap::<_, Allowed>::new();
        // An address in the config comes last, so that it can stand in for one on the chain.
        for PeerEntry { key, address } in validators.chain(self.shared.listed_peers.borrow().clone()) {
            let Some(id) = peer_id(&key).filter(|id| id != self.swarm.local_peer_id()) else { continue };
            let address = address.or_else(|| allowed.remove(&id)?.address);
            allowed.insert(id, Allowed { key, address, in_flight: 0, resolving: false, heard: 0 });
            self.swarm.behaviour_mut().allowed.allow_peer(id);
        }
        for (id, Allowed { key, .. }) in std::mem::replace(&mut self.allowed, allowed) {
            if !self.allowed.contains_key(&id) {
                self.swarm.behaviour_mut().allowed.disallow_peer(id);
                self.disconnected(key);
            }
        }
    }

    fn look_up_absent_peers(&mut self) {
        for (&id, peer) in self.allowed.iter_mut().filter(|(id, peer)| !peer.resolving && !self.swarm.is_connected(id))
        {
            let Some(address) = peer.address.clone() else { continue };
            peer.resolving = true;
            self.lookups.push(Box::pin(async move {
                (id, tokio::net::lookup_host(address).await.into_iter().flatten().collect())
            }));
        }
    }

    fn dial(&mut self, peer: PeerId, addresses: Vec<SocketAddr>) {
        self.allowed.entry(peer).and_modify(|peer| peer.resolving = false);
        // From a fresh port: two nodes that dial each other from their listening ports make one broken connection.
        let options =
            DialOpts::peer_id(peer).addresses(addresses.into_iter().map(multiaddr).collect()).allocate_new_port();
        if let Err(error) = self.swarm.dial(options.build()) {
            tracing::debug!(%peer, "cannot dial: {error}");
        }
    }

    fn send(&mut self, Outgoing { to, message }: Outgoing) {
        let Some(to) = to else {
            self.sequence = self.sequence.wrapping_add(1);
            let data = encode(&(self.sequence, &message));
            let gossip = self.gossip(matches!(message, Message::Transactions(_)));
            if let Err(error) = gossip.publish(behaviour::topic(), data) {
                tracing::debug!("a broadcast reached nobody: {error}");
            }
            return;
        };
        if let Some((id, peer)) = self.allowed.iter_mut().find(|(_, peer)| peer.key == to)
            && peer.in_flight < IN_FLIGHT_PER_PEER
            && self.swarm.is_connected(id)
        {
            peer.in_flight += 1;
            self.swarm.behaviour_mut().direct.send_request(id, encode(&message));
        }
    }

    fn gossip(&mut self, of_transactions: bool) -> &mut gossipsub::Behaviour {
        let behaviour = self.swarm.behaviour_mut();
        if of_transactions { &mut behaviour.transactions } else { &mut behaviour.consensus }
    }

    fn on_event(&mut self, event: SwarmEvent<BehaviourEvent>) {
        match event {
            SwarmEvent::Behaviour(BehaviourEvent::Consensus(event)) => self.on_gossip(event, false),
            SwarmEvent::Behaviour(BehaviourEvent::Transactions(event)) => self.on_gossip(event, true),
            SwarmEvent::Behaviour(BehaviourEvent::Direct(event)) => self.on_direct(event),
            SwarmEvent::Behaviour(BehaviourEvent::Identify(identify::Event::Received { peer_id, info, .. })) => {
                let Some(peer) = self.allowed.get(&peer_id) else { return };
                let version = info.agent_version.chars().filter(char::is_ascii_graphic).take(VERSION_CHARS).collect();
                self.shared.peer_versions.send_modify(|versions| drop(versions.insert(peer.key, version)));
            }
            SwarmEvent::Behaviour(BehaviourEvent::Ping(ping::Event { connection, result: Err(_), .. })) => {
                self.swarm.close_connection(connection);
            }
            SwarmEvent::ConnectionClosed { peer_id, num_established: 0, .. } => {
                self.allowed.get(&peer_id).into_iter().for_each(|peer| self.disconnected(peer.key));
            }
            SwarmEvent::IncomingConnectionError { send_back_addr, error: ListenError::Denied { cause }, .. } => {
                if let Ok(stranger) = cause.downcast::<libp2p::allow_block_list::NotAllowed>() {
                    tracing::warn!(address = %send_back_addr, "refused a connection: {stranger}");
                }
            }
            _ => {}
        }
    }

    fn on_gossip(&mut self, event: gossipsub::Event, of_transactions: bool) {
        match event {
            gossipsub::Event::Message { propagation_source: source, message_id, message } => {
                let decoded = decode::<(u64, Message)>(&message.data).ok().map(|(_, message)| message);
                let relays = decoded.as_ref().is_some_and(Message::is_relayed);
                let taken = self.deliver(&source, decoded, message.data.len());
                let acceptance = if relays && taken { MessageAcceptance::Accept } else { MessageAcceptance::Ignore };
                self.gossip(of_transactions).report_message_validation_result(&message_id, &source, acceptance);
            }
            // Only from now on would a broadcast reach it.
            gossipsub::Event::Subscribed { peer_id, .. } if !of_transactions => {
                if let Some(peer) = self.allowed.get(&peer_id) {
                    tracing::info!(peer = %peer.key, "connected");
                    self.shared.inbox.push(Job::Event(Event::Connected(peer.key)), 0);
                }
            }
            _ => {}
        }
    }

    fn on_direct(&mut self, event: request_response::Event<Vec<u8>, ()>) {
        use request_response::{Event, Message};
        match event {
            Event::Message { peer, message: Message::Request { request, channel, .. }, .. } => {
                self.deliver(&peer, decode(&request).ok(), request.len());
                // It fails only if the peer has gone.
                self.swarm.behaviour_mut().direct.send_response(channel, ()).ok();
            }
            Event::Message { peer, .. } | Event::OutboundFailure { peer, .. } => {
                self.allowed.entry(peer).and_modify(|peer| peer.in_flight = peer.in_flight.saturating_sub(1));
            }
            Event::InboundFailure { .. } | Event::ResponseSent { .. } => {}
        }
    }

    /// Hands a message to the replica, and says whether it may be passed on.
    fn deliver(&mut self, source: &PeerId, message: Option<Message>, bytes: usize) -> bool {
        let Some((peer, message)) = self.allowed.get_mut(source).zip(message) else {
            tracing::debug!(%source, bytes, "dropped a message that cannot be read");
            return false;
        };
        peer.heard = peer.heard.saturating_add(1);
        peer.heard <= HEARD_PER_SECOND
            && self.shared.inbox.push(Job::Event(Event::Message(peer.key, message)), bytes)
            && peer.heard <= RELAYED_PER_SECOND
    }

    fn disconnected(&self, peer: Peer) {
        tracing::info!(%peer, "disconnected");
        self.shared.peer_versions.send_modify(|versions| drop(versions.remove(&peer)));
        self.shared.inbox.push(Job::Event(Event::Disconnected(peer)), 0);
    }
}

fn peer_id(key: &Peer) -> Option<PeerId> {
    Some(identity::PublicKey::from(identity::ed25519::PublicKey::try_from_bytes(&key.0).ok()?).to_peer_id())
}

fn multiaddr(address: SocketAddr) -> Multiaddr {
    Multiaddr::from(address.ip()).with(Protocol::Tcp(address.port()))
}
