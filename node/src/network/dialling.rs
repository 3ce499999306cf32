//! Who may connect, calling those who are absent, and saying why a call fails.

use std::collections::HashMap;
use std::net::SocketAddr;

use daucus_runtime::value::PublicKey;
use libp2p::multiaddr::Protocol;
use libp2p::swarm::DialError;
use libp2p::swarm::dial_opts::DialOpts;
use libp2p::{Multiaddr, PeerId, identity};

use super::{Allowed, Network};
use crate::PeerEntry;
use crate::replica::Peer;

impl Network {
    pub(super) fn update_allowed(&mut self) {
        let validators = self.shared.validators.borrow().validators.clone().into_vec().into_iter();
        let validators =
            validators.map(|it| PeerEntry { key: it.member.node_key, address: Some(it.member.address.to_string()) });
        let mut entries = HashMap::<_, PeerEntry>::new();
        // An address in the config comes last, so that it can stand in for one on the chain.
        for PeerEntry { key, address } in validators.chain(self.shared.listed_peers.borrow().clone()) {
            let Some(id) = peer_id(&key).filter(|id| id != self.swarm.local_peer_id()) else { continue };
            let address = address.or_else(|| entries.remove(&id)?.address);
            entries.insert(id, PeerEntry { key, address });
        }
        let leavers: Vec<_> = self.allowed.keys().filter(|id| !entries.contains_key(id)).copied().collect();
        for id in leavers {
            self.swarm.behaviour_mut().allowed.disallow_peer(id);
            self.hang_up(&id, "it is neither a validator nor a listed peer any more");
            self.allowed.remove(&id).inspect(|peer| self.shared.contacts.remove(&peer.key));
        }
        for (id, PeerEntry { key, address }) in entries {
            self.swarm.behaviour_mut().allowed.allow_peer(id);
            self.shared.contacts.add(key);
            self.allowed.entry(id).or_insert_with(|| Allowed::new(key)).address = address;
        }
    }

    pub(super) fn look_up_absent_peers(&mut self) {
        for (&id, peer) in self.allowed.iter_mut().filter(|(id, it)| !it.resolving && !self.swarm.is_connected(id)) {
            let Some(address) = peer.address.clone() else { continue };
            peer.resolving = true;
            self.lookups
                .push(Box::pin(async move { (id, tokio::net::lookup_host(address).await.map(Vec::from_iter)) }));
        }
    }

    pub(super) fn dial(&mut self, id: PeerId, addresses: std::io::Result<Vec<SocketAddr>>) {
        self.allowed.entry(id).and_modify(|peer| peer.resolving = false);
        let addresses = match addresses {
            Ok(addresses) => addresses.into_iter().map(multiaddr).collect(),
            Err(error) => return self.cannot_reach(&id, &format!("its name cannot be looked up: {error}")),
        };
        // From a fresh port: two nodes that dial each other from their listening ports make one broken connection.
        match self.swarm.dial(DialOpts::peer_id(id).addresses(addresses).allocate_new_port().build()) {
            Ok(()) | Err(DialError::DialPeerConditionFalse(_)) => {}
            Err(error) => self.on_failed_dial(&id, &error),
        }
    }

    pub(super) fn on_failed_dial(&mut self, id: &PeerId, error: &DialError) {
        let cause = match error {
            DialError::WrongPeerId { obtained, .. } => format!("the node there has another key, {}", name_of(obtained)),
            // libp2p leaves out an address that it listens on itself.
            DialError::LocalPeerId { .. } | DialError::NoAddresses => "that is this node's own address".into(),
            DialError::Transport(failures) => {
                let cause = failures.first().map(|(_, error)| root_cause(error)).unwrap_or_default();
                format!("{cause}; check that it runs, and that this is its p2p_listen")
            }
            other => root_cause(other),
        };
        self.cannot_reach(id, &cause);
    }

    /// Logs each new cause, and keeps the latest for `status`.
    pub(super) fn cannot_reach(&mut self, id: &PeerId, cause: &str) {
        let Some(peer) = self.allowed.get_mut(id).filter(|peer| peer.connections.is_empty()) else { return };
        let place = peer.address.as_ref().map(|address| format!(" at {address}")).unwrap_or_default();
        let problem = format!("cannot be reached{place}: {cause}");
        if peer.logged_problems.put(problem.clone(), ()).is_none() {
            tracing::warn!(peer = %peer.key, "a peer {problem}");
        }
        self.shared.contacts.update(&peer.key, |contact| contact.problem = Some(problem));
    }

    /// A stranger calls again every second, so each is logged once.
    pub(super) fn on_stranger(&mut self, id: PeerId, address: &Multiaddr) {
        if self.strangers.put(id, ()).is_none() {
            tracing::warn!(
                key = %name_of(&id),
                %address,
                "refused a connection from a node that is no validator; to admit it, list its key under [[peers]]"
            );
        }
    }
}

fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

fn peer_id(key: &Peer) -> Option<PeerId> {
    Some(identity::PublicKey::from(identity::ed25519::PublicKey::try_from_bytes(&key.0).ok()?).to_peer_id())
}

/// A node key as `[[peers]]` takes it. A peer id holds its ed25519 key whole.
fn name_of(id: &PeerId) -> String {
    let key = identity::PublicKey::try_decode_protobuf(id.as_ref().digest()).ok();
    key.and_then(|key| key.try_into_ed25519().ok()).map_or(id.to_string(), |key| PublicKey(key.to_bytes()).to_string())
}

pub(super) fn multiaddr(address: SocketAddr) -> Multiaddr {
    Multiaddr::from(address.ip()).with(Protocol::Tcp(address.port()))
}
