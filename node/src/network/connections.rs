//! A peer's connections, from their opening to their end.
//!
//! A peer that loses power closes nothing, and comes back on a new connection beside the dead one. So we always send
//! on the newest, and a connection lasts only while something is heard on it.

use futures::future::{AbortHandle, Abortable};
use libp2p::swarm::ConnectionId;
use libp2p::{PeerId, Stream};

use super::contacts::Route;
use super::legacy::Direct;
use super::links::{self, Heard, Outlet};
use super::streams::Opened;
use super::{Network, behaviour};
use crate::inbox::Job;
use crate::link::{Broken, SILENCE_MS};
use crate::replica::{Event, LinkEvent};

pub(super) struct Connection {
    pub id: ConnectionId,
    pub heard: Heard,
}

/// The task that runs one end of a link. It stops when this is dropped.
pub(super) struct LinkTask {
    connection: ConnectionId,
    task: AbortHandle,
}

impl LinkTask {
    pub fn is_on(&self, connection: ConnectionId) -> bool {
        self.connection == connection
    }
}

impl Drop for LinkTask {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl Network {
    pub(super) fn on_connected(&mut self, id: PeerId, connection: ConnectionId) {
        let Some(peer) = self.allowed.get_mut(&id) else { return };
        peer.connections.push(Connection { id: connection, heard: Heard::just_now() });
        // There must always be room for a peer that comes back.
        if peer.connections.len() >= behaviour::CONNECTIONS_PER_PEER as usize {
            self.swarm.close_connection(peer.connections[0].id);
        }
    }

    pub(super) fn on_opened(&mut self, id: PeerId, connection: ConnectionId, opened: Opened) {
        let Some(peer) = self.allowed.get(&id) else { return };
        let Some(heard) = peer.connections.iter().find(|it| it.id == connection).map(|it| it.heard.clone()) else {
            return;
        };
        match opened {
            Opened::Outbound(stream) => self.start_sending(id, connection, stream, heard),
            Opened::Inbound(stream) => self.start_receiving(id, connection, stream, heard),
            Opened::Refused => self.start_legacy(id, connection),
            Opened::Failed => drop(self.swarm.close_connection(connection)),
        }
    }

    fn start_sending(&mut self, id: PeerId, connection: ConnectionId, stream: Stream, heard: Heard) {
        let link = Outlet::new();
        let shared = self.shared.clone();
        self.set_route(&id, Route::Link(link.clone()));
        let task = self.spawn(id, connection, async move { link.run(stream, heard, &shared).await.map(drop) });
        if let Some(peer) = self.allowed.get_mut(&id) {
            peer.sending = Some(task);
            peer.direct = None;
            self.shared.inbox.push(Job::Link(peer.key, LinkEvent::Sending), 0);
        }
    }

    fn start_receiving(&mut self, id: PeerId, connection: ConnectionId, stream: Stream, heard: Heard) {
        let Some(key) = self.allowed.get(&id).map(|peer| peer.key) else { return };
        // Before any of its packets.
        self.shared.inbox.push(Job::Link(key, LinkEvent::Receiving), 0);
        let shared = self.shared.clone();
        let task = self.spawn(id, connection, async move { links::receive(stream, key, heard, &shared).await });
        self.allowed.entry(id).and_modify(|peer| peer.receiving.push(task));
    }

    /// Gossipsub and request-response would spread their messages over all of a peer's connections, so one is kept.
    fn start_legacy(&mut self, id: PeerId, connection: ConnectionId) {
        self.set_route(&id, Route::Legacy { backlog_bytes: 0, round_trip_ms: None });
        let Some(peer) = self.allowed.get_mut(&id) else { return };
        peer.sending = None;
        peer.direct = Some(Direct::default());
        for older in peer.connections.iter().take_while(|other| other.id != connection) {
            self.swarm.close_connection(older.id);
        }
        self.shared.inbox.push(Job::Event(Event::Connected(peer.key)), 0);
    }

    fn set_route(&mut self, id: &PeerId, route: Route) {
        let Some(peer) = self.allowed.get_mut(id) else { return };
        peer.logged_problems.clear();
        let protocol = route.protocol();
        let before = self.shared.contacts.update(&peer.key, |contact| {
            contact.problem = None;
            std::mem::replace(&mut contact.route, route)
        });
        if before.and_then(|route| route.protocol()) != protocol {
            tracing::info!(peer = %peer.key, protocol, "connected");
        }
    }

    /// A stream also ends when its peer moves to a newer connection, so only a broken rule is held against the peer.
    fn spawn(
        &mut self,
        id: PeerId,
        connection: ConnectionId,
        work: impl Future<Output = anyhow::Result<()>> + Send + 'static,
    ) -> LinkTask {
        let (task, registration) = AbortHandle::new_pair();
        self.link_tasks.spawn(async move {
            let error = Abortable::new(work, registration).await.ok()?.err()?;
            Some((id, error.downcast().ok()?))
        });
        LinkTask { connection, task }
    }

    pub(super) fn on_closed(&mut self, id: PeerId, connection: ConnectionId) {
        let Some(peer) = self.allowed.get_mut(&id) else { return };
        let Some(place) = peer.connections.iter().position(|it| it.id == connection) else { return };
        peer.connections.remove(place);
        peer.receiving.retain(|task| !task.is_on(connection));
        let was_in_use = peer.is_sent_to_on(connection);
        if peer.sending.is_none() && peer.direct.is_none() {
            self.cannot_reach(
                &id,
                "it hangs up at once, as a node does that has not listed this one's key, or has removed it",
            );
        } else if was_in_use || peer.connections.is_empty() {
            self.hang_up(&id, "the connection closed");
        } else if peer.direct.is_some() {
            self.subscribe_again();
        }
    }

    /// Closes the connections that have gone silent, and those of a peer that does not keep up.
    pub(super) fn close_the_dead(&mut self) {
        let mut leavers = Vec::new();
        for (id, peer) in &self.allowed {
            let silent: Vec<_> = peer.connections.iter().filter(|it| it.heard.ms_ago() > SILENCE_MS).collect();
            // Closing the one in use ends the others too, and the operator should be told why.
            let is_link_silent = silent.iter().any(|it| peer.is_sent_to_on(it.id));
            if matches!(self.shared.contacts.route(&peer.key), Route::Link(link) if link.has_overflowed()) {
                leavers.push((*id, Broken::Backlog.to_string()));
            } else if is_link_silent || (!silent.is_empty() && silent.len() == peer.connections.len()) {
                leavers.push((*id, format!("nothing has come from it for {} s", SILENCE_MS / 1_000)));
            } else {
                for connection in silent {
                    self.swarm.close_connection(connection.id);
                }
            }
        }
        for (id, why) in leavers.iter() {
            self.hang_up(id, why);
        }
    }

    /// Closes all of a peer's connections. If it is still allowed, it is dialled again within a second.
    pub(super) fn hang_up(&mut self, id: &PeerId, why: &str) {
        let Some(peer) = self.allowed.get_mut(id) else { return };
        for connection in peer.connections.drain(..) {
            self.swarm.close_connection(connection.id);
        }
        peer.receiving.clear();
        let was_connected = peer.sending.take().is_some() | peer.direct.take().is_some();
        if was_connected {
            tracing::info!(peer = %peer.key, "disconnected: {why}");
        }
        self.shared.contacts.update(&peer.key, |contact| {
            contact.route = Route::None;
            contact.version = None;
            // The next call may take a while to fail. A peer with no address comes and goes as it likes.
            if was_connected && peer.address.is_some() {
                contact.problem = Some(format!("was disconnected: {why}"));
            }
        });
        self.shared.inbox.push(Job::Event(Event::Disconnected(peer.key)), 0);
    }
}
