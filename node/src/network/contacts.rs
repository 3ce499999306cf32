//! The table of peers, which the network keeps and the replica sends through.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use daucus_runtime::value::encode;

use super::links::Outlet;
use crate::link::Lane;
use crate::replica::packet::Packet;
use crate::replica::{Message, Peer};

/// How a peer is reached.
#[derive(Clone, Default)]
pub(crate) enum Route {
    #[default]
    None,
    Link(Arc<Outlet>),
    /// Through the network's task, for a peer that speaks version 1 only.
    Legacy {
        backlog_bytes: usize,
        round_trip_ms: Option<u64>,
    },
}

#[derive(Clone, Default)]
pub(crate) struct Contact {
    pub route: Route,
    /// The release that it says that it runs.
    pub version: Option<String>,
    /// Why it cannot be reached.
    pub problem: Option<String>,
    /// The bytes that have come from it, by lane.
    pub received: [u64; Lane::ALL.len()],
}

impl Route {
    pub fn protocol(&self) -> Option<u32> {
        match self {
            Self::None => None,
            Self::Legacy { .. } => Some(1),
            Self::Link(_) => Some(2),
        }
    }

    pub fn round_trip_ms(&self) -> Option<u64> {
        match self {
            Self::None => None,
            Self::Legacy { round_trip_ms, .. } => *round_trip_ms,
            Self::Link(link) => link.round_trip_ms(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Contacts {
    table: Mutex<BTreeMap<Peer, Contact>>,
    /// The bytes of version 1's direct messages, as they come. libp2p does not say whose they are until they are whole.
    pub legacy_received: Arc<AtomicU64>,
}

impl Contacts {
    fn lock(&self) -> MutexGuard<'_, BTreeMap<Peer, Contact>> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn all(&self) -> BTreeMap<Peer, Contact> {
        self.lock().clone()
    }

    pub fn route(&self, peer: &Peer) -> Route {
        self.lock().get(peer).map(|contact| contact.route.clone()).unwrap_or_default()
    }

    pub(super) fn add(&self, peer: Peer) {
        self.lock().entry(peer).or_default();
    }

    pub(super) fn remove(&self, peer: &Peer) {
        self.lock().remove(peer);
    }

    pub(super) fn update<T>(&self, peer: &Peer, change: impl FnOnce(&mut Contact) -> T) -> Option<T> {
        self.lock().get_mut(peer).map(change)
    }

    /// Sends a message on every link, and says whether some peer has none and needs it too.
    pub fn broadcast(&self, message: &Message) -> bool {
        let packet = Packet::Message(message.clone());
        let mut has_legacy_peer = false;
        let bytes: Arc<[u8]> = encode(&packet).into();
        for contact in self.lock().values() {
            match &contact.route {
                Route::Link(link) => link.push(packet.lane(), bytes.clone()),
                Route::Legacy { .. } => has_legacy_peer = true,
                Route::None => {}
            }
        }
        has_legacy_peer
    }

    pub fn received(&self, peer: &Peer, lane: Lane) -> u64 {
        match self.lock().get(peer) {
            Some(Contact { route: Route::Legacy { .. }, .. }) => self.legacy_received.load(Ordering::Relaxed),
            contact => contact.map_or(0, |contact| contact.received[lane as usize]),
        }
    }

    pub fn backlog_bytes(&self, peer: &Peer) -> usize {
        match self.route(peer) {
            Route::None => 0,
            Route::Legacy { backlog_bytes, .. } => backlog_bytes,
            Route::Link(link) => link.backlog_bytes(),
        }
    }
}
