//! What the replica's thread, the network and the RPC server share.

use std::collections::BTreeMap;
use std::fs::File;

use daucus_rpc::ApiError;
use daucus_rpc::api::{NodeStatus, PeerStatus};
use daucus_rpc::server::{Backend, Fate, View};
use daucus_runtime::chain::{ReportEquivocation, ValidatorSet, Verified};
use daucus_runtime::state::Fault;
use daucus_runtime::value::{Hash, PublicKey};
use futures::future::BoxFuture;
use tokio::sync::{oneshot, watch};

use crate::PeerEntry;
use crate::inbox::{Inbox, Job};
use crate::replica::{Health, Peer};
use crate::store::Store;

pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(crate) struct Shared {
    pub node_key: PublicKey,
    pub store: Store,
    pub inbox: Inbox,
    pub heights: watch::Sender<u64>,
    pub validators: watch::Sender<ValidatorSet>,
    /// The peers in this node's own config.
    pub listed_peers: watch::Sender<Vec<PeerEntry>>,
    pub peer_versions: watch::Sender<BTreeMap<Peer, String>>,
    pub health: watch::Sender<Health>,
    pub equivocations: watch::Sender<BTreeMap<PublicKey, ReportEquivocation>>,
    /// The folder's lock comes last, so that it is let go only once the database is closed.
    _lock: File,
}

impl Shared {
    pub fn new(store: Store, lock: File, node_key: PublicKey, listed_peers: Vec<PeerEntry>) -> Result<Self, Fault> {
        let validators = store.view()?.state().expect(&())?;
        Ok(Self {
            node_key,
            inbox: Inbox::default(),
            heights: watch::Sender::new(store.latest()?.height),
            validators: watch::Sender::new(validators),
            listed_peers: watch::Sender::new(listed_peers),
            peer_versions: watch::Sender::default(),
            health: watch::Sender::default(),
            equivocations: watch::Sender::default(),
            store,
            _lock: lock,
        })
    }

    async fn ask<T>(&self, job: impl FnOnce(oneshot::Sender<T>) -> Job) -> Result<T, ApiError> {
        let (reply, answer) = oneshot::channel();
        if !self.inbox.push(job(reply), 0) {
            return Err(ApiError::busy("its queue is full"));
        }
        answer.await.map_err(|_| ApiError::busy("it is stopping"))
    }
}

impl Backend for Shared {
    fn view(&self) -> Result<Box<dyn View + '_>, Fault> {
        self.store.view()
    }

    fn status(&self) -> NodeStatus {
        let Health { voting, syncing, ready, pending_transactions, peers } = self.health.borrow().clone();
        let (set, versions) = (self.validators.borrow().clone(), self.peer_versions.borrow().clone());
        let peers = peers.into_iter().map(|(node_key, height)| {
            let mut peer = PeerStatus::new(node_key, height);
            peer.name =
                set.validators.iter().find(|it| it.member.node_key == node_key).map(|it| it.member.name.to_string());
            peer.version = versions.get(&node_key).cloned();
            peer
        });
        let in_term = |it: &&ReportEquivocation| {
            set.get(&it.first.vote.validator).is_some_and(|held| held.since <= it.first.vote.height)
        };
        let mut status = NodeStatus::default();
        (status.version, status.node_key, status.peers) = (VERSION.into(), Some(self.node_key), peers.collect());
        (status.voting, status.syncing, status.ready) = (voting, syncing, ready);
        status.pending_transactions = pending_transactions;
        status.equivocations = self.equivocations.borrow().values().filter(in_term).copied().collect();
        status
    }

    fn heights(&self) -> watch::Receiver<u64> {
        self.heights.subscribe()
    }

    fn submit(&self, transaction: Verified) -> BoxFuture<'_, Result<Fate, ApiError>> {
        Box::pin(async { self.ask(|reply| Job::Submit(transaction, reply)).await? })
    }

    fn is_pending(&self, id: Hash) -> BoxFuture<'_, Result<bool, ApiError>> {
        Box::pin(self.ask(move |reply| Job::IsPending(id, reply)))
    }
}
