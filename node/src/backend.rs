//! What the replica's thread, the network and the RPC server share.

use std::collections::BTreeMap;
use std::fs::File;
use std::time::{Duration, Instant};

use daucus_explorer::Explorer;
use daucus_genesis::Genesis;
use daucus_rpc::ApiError;
use daucus_rpc::api::{NodeStatus, PeerStatus};
use daucus_rpc::server::{Activity, Backend, Fate, View};
use daucus_runtime::chain::PROTOCOL;
use daucus_runtime::chain::{ReportEquivocation, ValidatorSet, Verified};
use daucus_runtime::governance::{Protocol, Upgrade};
use daucus_runtime::state::Fault;
use daucus_runtime::value::{Hash, PublicKey};
use futures::future::BoxFuture;
use tokio::sync::{oneshot, watch};

use crate::inbox::{Inbox, Job};
use crate::metrics::Metrics;
use crate::network::Contacts;
use crate::replica::{Condition, Halt, Health, Peer, Trouble};
use crate::serving::Questions;
use crate::store::Store;
use crate::{Config, PeerEntry};

pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The replica reports at least twice a second, unless it is busy with a range of blocks that it has fetched.
const STUCK_AFTER: Duration = Duration::from_secs(10);

pub(crate) struct Shared {
    pub node_key: PublicKey,
    pub store: Store,
    pub inbox: Inbox,
    pub questions: Questions,
    pub heights: watch::Sender<u64>,
    pub validators: watch::Sender<ValidatorSet>,
    /// The peers in this node's own config.
    pub listed_peers: watch::Sender<Vec<PeerEntry>>,
    allowed_origins: Option<Vec<String>>,
    explorer: Explorer,
    pub contacts: Contacts,
    /// What the replica last said of itself, and when.
    pub condition: watch::Sender<(Condition, Instant)>,
    pub metrics: Metrics,
    pub equivocations: watch::Sender<BTreeMap<PublicKey, ReportEquivocation>>,
    /// The folder's lock comes last, so that it is let go only once the database is closed.
    _lock: File,
}

impl Shared {
    pub fn new(
        store: Store,
        lock: File,
        node_key: PublicKey,
        config: &Config,
        genesis: &Genesis,
    ) -> Result<Self, Fault> {
        let validators = store.view()?.state().expect(&())?;
        Ok(Self {
            node_key,
            inbox: Inbox::default(),
            questions: Questions::new(),
            heights: watch::Sender::new(store.latest()?.height),
            validators: watch::Sender::new(validators),
            listed_peers: watch::Sender::new(config.peers.clone()),
            allowed_origins: config.rpc_allowed_origins.clone(),
            explorer: Explorer::new(genesis.to_json()),
            contacts: Contacts::default(),
            condition: watch::Sender::new((Condition::default(), Instant::now())),
            metrics: Metrics::new(),
            equivocations: watch::Sender::default(),
            store,
            _lock: lock,
        })
    }

    /// Why the node is not ready. Two of the causes are beyond the replica's own sight.
    fn trouble(&self) -> Option<Trouble> {
        let (Condition { trouble, health, .. }, reported_at) = &*self.condition.borrow();
        if reported_at.elapsed() > STUCK_AFTER && !health.syncing {
            let seconds = reported_at.elapsed().as_secs();
            let why = format!("it has been stuck for {seconds} s, waiting for its disk or its signer");
            return Some(Trouble { why, is_stale: true });
        }
        let is_stale = trouble.as_ref().is_some_and(|trouble| trouble.is_stale);
        self.store.damage().map(|fault| Trouble { why: Halt::Storage(fault).to_string(), is_stale }).or(trouble.clone())
    }

    /// Who may stop at the upgrade that is still to come.
    fn upgrade_warnings(&self, peers: &[PeerStatus]) -> Vec<String> {
        // A store that cannot be read is already this node's trouble.
        let Ok(view) = self.store.view() else { return Vec::new() };
        let Ok(protocol) = view.state().expect::<Protocol>(&()) else { return Vec::new() };
        let Some(Upgrade { version, height, release }) = protocol.scheduled(view.tip().height) else {
            return Vec::new();
        };
        if *version > PROTOCOL {
            return vec![format!(
                "this release does not know protocol {version}, and will stop before block {height}; install release \
                 {release}, or have governance cancel the upgrade before then"
            )];
        }
        let may_stop = |peer: &PeerStatus| {
            let theirs = peer.version.as_ref().filter(|theirs| *theirs != VERSION && **theirs != **release)?;
            Some(format!(
                "{} runs release {theirs}, and may stop before block {height}, which needs {release}",
                peer.name.as_ref()?
            ))
        };
        peers.iter().filter_map(may_stop).collect()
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

    fn page(&self, view: &dyn View, uri: &http::Uri) -> Option<daucus_rpc::server::Page> {
        Some(self.explorer.page(view, uri, self.staleness().as_deref()))
    }

    fn allowed_origins(&self) -> Option<&[String]> {
        self.allowed_origins.as_deref()
    }

    fn status(&self) -> NodeStatus {
        let trouble = self.trouble();
        let set = self.validators.borrow().clone();
        let contacts = self.contacts.all();
        let Condition { health, mut warnings, mut validators, lacks_blocks_to, .. } = self.condition.borrow().0.clone();
        let Health { voting, syncing, pending_transactions, peers, .. } = health;
        let name = |peer: &Peer| {
            set.validators.iter().find(|it| it.member.node_key == *peer).map(|it| it.member.name.to_string())
        };
        let peers = peers.into_iter().map(|(node_key, height)| {
            let mut peer = PeerStatus::new(node_key, height);
            let contact = contacts.get(&node_key);
            peer.name = name(&node_key);
            peer.version = contact.and_then(|contact| contact.version.clone());
            peer.protocol = contact.and_then(|contact| contact.route.protocol());
            peer.round_trip_ms = contact.and_then(|contact| contact.route.round_trip_ms());
            peer
        });
        for validator in validators.iter_mut().filter(|validator| validator.connected) {
            validator.round_trip_ms = validator.node_key.and_then(|key| contacts.get(&key)?.route.round_trip_ms());
        }
        for (peer, problem) in contacts.iter().filter_map(|(peer, contact)| Some((peer, contact.problem.as_ref()?))) {
            warnings.push(format!("{} {problem}", name(peer).unwrap_or_else(|| format!("peer {peer}"))));
        }
        let in_term = |it: &&ReportEquivocation| {
            set.get(&it.first.vote.validator).is_some_and(|held| held.since <= it.first.vote.height)
        };
        let mut status = NodeStatus::default();
        status.version = VERSION.into();
        status.node_key = Some(self.node_key);
        status.peers = peers.collect();
        status.voting = voting;
        status.syncing = syncing;
        status.lacks_blocks_to = lacks_blocks_to;
        status.ready = trouble.is_none();
        status.stale = trouble.as_ref().is_some_and(|trouble| trouble.is_stale);
        status.why_not_ready = trouble.map(|trouble| trouble.why);
        status.warnings = warnings;
        status.warnings.extend(self.upgrade_warnings(&status.peers));
        status.validators = validators;
        status.pending_transactions = pending_transactions;
        status.equivocations = self.equivocations.borrow().values().filter(in_term).copied().collect();
        status
    }

    fn staleness(&self) -> Option<String> {
        self.trouble().filter(|trouble| trouble.is_stale).map(|trouble| trouble.why)
    }

    fn note(&self, activity: Activity) {
        self.metrics.note_rpc(activity);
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
