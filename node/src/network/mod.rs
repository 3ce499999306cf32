//! The libp2p network. Only the validators, and the peers in this node's own config, may connect.
//!
//! A peer that speaks version 2 gets a [link](crate::link) each way, which the replica's thread sends through directly.
//! One that does not is served by [`legacy`].

mod behaviour;
mod connections;
mod contacts;
mod dialling;
mod legacy;
mod links;
mod streams;
mod transport;

use std::collections::HashMap;
use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use behaviour::{Behaviour, BehaviourEvent};
use connections::{Connection, LinkTask};
pub(crate) use contacts::{Contacts, Route};
use daucus_runtime::value::{Hash, SecretKey};
use futures::stream::FuturesUnordered;
use futures::{StreamExt, future::BoxFuture};
use libp2p::swarm::{ConnectionId, ListenError, SwarmEvent};
use libp2p::{PeerId, Swarm, identify, ping};
use lru::LruCache;
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use crate::backend::Shared;
use crate::clock;
use crate::link::Broken;
use crate::replica::{Message, Peer};

pub(crate) const OUTGOING_QUEUE: usize = 1_024;

/// Messages from one peer in a second. Their signatures are checked only later, so this bounds what its junk can cost.
const HEARD_PER_SECOND: u32 = 5_000;
const VERSION_CHARS: usize = 32;
/// How many strangers, and how many causes of failure for each peer, are remembered as logged.
const REMEMBERED: NonZeroUsize = NonZeroUsize::new(64).expect("it is not zero");

/// A message for peers of version 1.
pub(crate) struct Outgoing {
    /// Absent for a broadcast.
    pub to: Option<Peer>,
    pub message: Message,
}

struct Allowed {
    key: Peer,
    address: Option<String>,
    resolving: bool,
    logged_problems: LruCache<String, ()>,
    /// The oldest first.
    connections: Vec<Connection>,
    sending: Option<LinkTask>,
    receiving: Vec<LinkTask>,
    /// Set while it is connected, and speaks version 1 only.
    direct: Option<legacy::Direct>,
    /// Its messages of version 1 in this second.
    heard: u32,
}

impl Allowed {
    fn new(key: Peer) -> Self {
        Self {
            key,
            address: None,
            resolving: false,
            logged_problems: LruCache::sparse(REMEMBERED),
            connections: Vec::new(),
            sending: None,
            receiving: Vec::new(),
            direct: None,
            heard: 0,
        }
    }

    fn is_sent_to_on(&self, connection: ConnectionId) -> bool {
        self.sending.as_ref().is_some_and(|task| task.is_on(connection))
    }
}

pub(crate) struct Network {
    swarm: Swarm<Behaviour>,
    shared: Arc<Shared>,
    allowed: HashMap<PeerId, Allowed>,
    strangers: LruCache<PeerId, ()>,
    lookups: FuturesUnordered<BoxFuture<'static, (PeerId, std::io::Result<Vec<SocketAddr>>)>>,
    /// Each ends with the peer that broke the protocol, if one did.
    link_tasks: JoinSet<Option<(PeerId, Broken)>>,
    /// Goes in each broadcast. Gossip knows a message by its hash, and would swallow a resent vote without it.
    sequence: u64,
}

impl Network {
    pub fn listen(shared: Arc<Shared>, key: &SecretKey, chain: Hash, address: SocketAddr) -> anyhow::Result<Self> {
        let cannot_listen = || format!("cannot listen for peers on {address}");
        // libp2p would share a port that is in use, and two nodes would each get half the calls.
        drop(std::net::TcpListener::bind(address).with_context(cannot_listen)?);
        let mut swarm = behaviour::swarm(key, chain, shared.contacts.legacy_received.clone())?;
        swarm.listen_on(dialling::multiaddr(address)).with_context(cannot_listen)?;
        Ok(Self {
            swarm,
            shared,
            allowed: HashMap::new(),
            strangers: LruCache::sparse(REMEMBERED),
            lookups: FuturesUnordered::new(),
            link_tasks: JoinSet::new(),
            sequence: getrandom::u64().unwrap_or(clock::now().ms()),
        })
    }

    pub async fn run(mut self, mut outgoing: mpsc::Receiver<Outgoing>) {
        let mut validators = self.shared.validators.subscribe();
        let mut listed = self.shared.listed_peers.subscribe();
        let mut each_second = tokio::time::interval(Duration::from_secs(1));
        each_second.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        self.update_allowed();
        loop {
            tokio::select! {
                event = self.swarm.select_next_some() => self.on_event(event),
                Some(outgoing) = outgoing.recv() => self.send(outgoing),
                Some((id, addresses)) = self.lookups.next() => self.dial(id, addresses),
                Some(ended) = self.link_tasks.join_next() => {
                    if let Ok(Some((id, broken))) = ended {
                        self.hang_up(&id, &broken.to_string());
                    }
                }
                Ok(()) = validators.changed() => self.update_allowed(),
                Ok(()) = listed.changed() => self.update_allowed(),
                _ = each_second.tick() => {
                    self.allowed.values_mut().for_each(|peer| peer.heard = 0);
                    self.close_the_dead();
                    self.look_up_absent_peers();
                }
            }
        }
    }

    fn send(&mut self, Outgoing { to, message }: Outgoing) {
        let Some(to) = to else { return self.broadcast_to_legacy(&message) };
        if let Some(id) = self.allowed.iter().find(|(_, peer)| peer.key == to).map(|(id, _)| *id) {
            self.send_to_legacy(&id, &message);
        }
    }

    fn on_event(&mut self, event: SwarmEvent<BehaviourEvent>) {
        match event {
            SwarmEvent::Behaviour(BehaviourEvent::Streams((id, connection, opened))) => {
                self.on_opened(id, connection, opened)
            }
            SwarmEvent::Behaviour(BehaviourEvent::Consensus(event)) => self.on_gossip(event, false),
            SwarmEvent::Behaviour(BehaviourEvent::Transactions(event)) => self.on_gossip(event, true),
            SwarmEvent::Behaviour(BehaviourEvent::Direct(event)) => self.on_direct(event),
            SwarmEvent::Behaviour(BehaviourEvent::Identify(identify::Event::Received { peer_id, info, .. })) => {
                let Some(peer) = self.allowed.get(&peer_id) else { return };
                let version = info.agent_version.chars().filter(char::is_ascii_graphic).take(VERSION_CHARS).collect();
                self.shared.contacts.update(&peer.key, |contact| contact.version = Some(version));
            }
            SwarmEvent::Behaviour(BehaviourEvent::Ping(event)) => self.on_ping(event),
            SwarmEvent::ConnectionEstablished { peer_id, connection_id, .. } => {
                self.on_connected(peer_id, connection_id)
            }
            SwarmEvent::ConnectionClosed { peer_id, connection_id, .. } => self.on_closed(peer_id, connection_id),
            SwarmEvent::OutgoingConnectionError { peer_id: Some(id), error, .. } => self.on_failed_dial(&id, &error),
            SwarmEvent::IncomingConnectionError {
                peer_id: Some(id),
                send_back_addr,
                error: ListenError::Denied { .. },
                ..
            } if !self.allowed.contains_key(&id) => self.on_stranger(id, &send_back_addr),
            _ => {}
        }
    }

    /// A ping keeps a spare connection open, and one whose gossip is held up behind a block. A peer's link in use must
    /// show life by itself.
    fn on_ping(&mut self, ping::Event { peer, connection, result }: ping::Event) {
        let Some((peer, round_trip)) = self.allowed.get(&peer).zip(result.ok()) else { return };
        if !peer.is_sent_to_on(connection) {
            peer.connections.iter().filter(|it| it.id == connection).for_each(|it| it.heard.again());
        }
        self.shared.contacts.update(&peer.key, |contact| {
            if let Route::Legacy { round_trip_ms, .. } = &mut contact.route {
                *round_trip_ms = round_trip.as_millis().try_into().ok();
            }
        });
    }
}
