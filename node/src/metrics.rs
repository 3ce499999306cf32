//! Prometheus metrics. A gauge is read from the node when it is asked for, so none can fall out of step with it.

use std::time::Duration;

use daucus_rpc::api::{NodeStatus, ValidatorStatus, Voting};
use daucus_rpc::server::{Activity, Backend, Page};
use daucus_runtime::chain::{Executed, PROTOCOL};
use daucus_runtime::governance::Protocol;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::backend::Shared;

type Labels<const N: usize> = [(&'static str, &'static str); N];
type ByValidator<Metric> = Family<[(&'static str, String); 2], Metric>;

/// What is counted as it happens.
pub(crate) struct Metrics {
    pub peer_bytes_sent: Counter,
    pub peer_bytes_received: Counter,
    pub rounds: Counter,
    transactions: Counter,
    block_interval: Histogram,
    block_wait: Histogram,
    block_bytes: Histogram,
    mempool_outcomes: Family<Labels<1>, Counter>,
    rpc_calls: Family<Labels<2>, Counter>,
    rpc_time: Family<Labels<1>, Histogram>,
    rpc_connections: Gauge,
    rpc_dropped: Family<Labels<1>, Counter>,
}

/// From a millisecond to over four minutes.
fn seconds() -> Histogram {
    Histogram::new(exponential_buckets(0.001, 4.0, 10))
}

impl Metrics {
    pub fn new() -> Self {
        let rpc_dropped = Family::<Labels<1>, Counter>::default();
        // A counter that appears only at its first count shows no increase then.
        Activity::REASONS_TO_DROP.iter().for_each(|reason| drop(rpc_dropped.get_or_create(&[("reason", *reason)])));
        Self {
            peer_bytes_sent: Counter::default(),
            peer_bytes_received: Counter::default(),
            rounds: Counter::default(),
            transactions: Counter::default(),
            block_interval: Histogram::new(exponential_buckets(0.01, 2.0, 15)),
            block_wait: Histogram::new(exponential_buckets(0.01, 2.0, 15)),
            block_bytes: Histogram::new(exponential_buckets(256.0, 4.0, 8)),
            mempool_outcomes: Family::default(),
            rpc_calls: Family::default(),
            rpc_time: Family::new_with_constructor(seconds),
            rpc_connections: Gauge::default(),
            rpc_dropped,
        }
    }

    /// `interval` is from the block before, and `wait` from when this one fell due, if it did so here.
    pub fn note_block(&self, executed: &Executed, interval: Duration, wait: Option<Duration>) {
        self.transactions.inc_by(executed.receipts.len() as u64);
        self.block_interval.observe(interval.as_secs_f64());
        wait.inspect(|wait| self.block_wait.observe(wait.as_secs_f64()));
        self.block_bytes.observe(executed.block.transactions.iter().map(|tx| tx.0.len()).sum::<usize>() as f64);
    }

    pub fn note_mempool(&self, outcome: &'static str) {
        self.mempool_outcomes.get_or_create(&[("outcome", outcome)]).inc();
    }

    pub fn note_rpc(&self, activity: Activity) {
        match activity {
            Activity::Call { method, outcome, took } => {
                self.rpc_calls.get_or_create(&[("method", method), ("outcome", outcome)]).inc();
                self.rpc_time.get_or_create(&[("method", method)]).observe(took.as_secs_f64());
            }
            Activity::Connections(open) => drop(self.rpc_connections.set(open.try_into().unwrap_or(i64::MAX))),
            Activity::Dropped(reason) => drop(self.rpc_dropped.get_or_create(&[("reason", reason)]).inc()),
            _ => {}
        }
    }

    fn register(&self, registry: &mut Registry) {
        let counters = [
            ("peer_sent_bytes", "Bytes of messages sent to peers", &self.peer_bytes_sent),
            ("peer_received_bytes", "Bytes of messages received from peers", &self.peer_bytes_received),
            ("rounds", "Rounds of consensus that the blocks took; one a block is the least", &self.rounds),
            ("transactions", "Transactions in the blocks committed since the node started", &self.transactions),
        ];
        for (name, help, counter) in counters {
            registry.register(name, help, counter.clone());
        }
        let histograms = [
            ("block_interval_seconds", "Time from one block to the next", &self.block_interval),
            ("block_wait_seconds", "Time from when a block fell due until it was committed", &self.block_wait),
            ("block_bytes", "Bytes of transactions in a block", &self.block_bytes),
        ];
        for (name, help, histogram) in histograms {
            registry.register(name, help, histogram.clone());
        }
        registry.register(
            "mempool_offers",
            "Clients' transactions: admitted, refused, or dropped later",
            self.mempool_outcomes.clone(),
        );
        registry.register("rpc_calls", "JSON-RPC calls and pages, by method and outcome", self.rpc_calls.clone());
        registry.register("rpc_call_seconds", "Time to answer a call", self.rpc_time.clone());
        registry.register("rpc_connections", "Clients' open connections", self.rpc_connections.clone());
        registry.register(
            "rpc_connections_dropped",
            "Connections that the node ended, by reason",
            self.rpc_dropped.clone(),
        );
    }
}

pub(crate) fn page(shared: &Shared) -> Page {
    let status = shared.status();
    let mut registry = Registry::with_prefix("daucus");
    let mut text = String::new();
    for (name, help, value) in gauges(shared, &status) {
        registry.register(name, help, ConstGauge::new(i64::try_from(value).unwrap_or(i64::MAX)));
    }
    register_validators(&status.validators, &mut registry);
    shared.metrics.register(&mut registry);
    prometheus_client::encoding::text::encode(&mut text, &registry).expect("writing to memory cannot fail");
    Page::metrics(text)
}

fn gauges(shared: &Shared, status: &NodeStatus) -> impl IntoIterator<Item = (&'static str, &'static str, u64)> {
    let tip = shared.store.latest().ok();
    let condition = shared.condition.borrow().0.clone();
    let protocol = shared.store.view().and_then(|view| view.state().expect::<Protocol>(&()));
    let unknown_upgrade = protocol.ok().and_then(|it| it.upgrade).filter(|it| it.version > PROTOCOL);
    let connected = status.validators.iter().filter(|validator| validator.connected).count();
    [
        ("height", "The latest block's height", *shared.heights.borrow()),
        ("block_time_seconds", "The latest block's time, since 1970", tip.map_or(0, |tip| tip.time.ms() / 1_000)),
        (
            "block_due_seconds",
            "How long work has been waiting for a block",
            condition.waiting_ms.unwrap_or_default() / 1_000,
        ),
        ("round", "The round of the height at hand, from 0", condition.round.into()),
        ("ready", "1 if caught up, in touch with enough of the network, and getting blocks", status.ready.into()),
        ("stale", "1 if the chain may have blocks that this node lacks", status.stale.into()),
        ("syncing", "1 while fetching missed blocks", status.syncing.into()),
        ("voting", "1 if this node is a validator that votes", (status.voting == Voting::Validator).into()),
        (
            "voting_suspended",
            "1 if its voting state is lost or out of date",
            (status.voting == Voting::Suspended).into(),
        ),
        ("database_damaged", "1 if a read has met damage", shared.store.damage().is_some().into()),
        ("validators", "The size of the validator set", status.validators.len() as u64),
        ("validators_connected", "Validators that this node hears, and itself if it is one", connected as u64),
        ("peers", "Connected peers", status.peers.len() as u64),
        ("mempool_transactions", "Transactions waiting for a block", status.pending_transactions as u64),
        ("mempool_bytes", "The memory that they take", condition.mempool_bytes as u64),
        ("equivocations", "Validators in office that were seen to vote twice", status.equivocations.len() as u64),
        (
            "upgrade_height",
            "The height of an upgrade that this release does not know, or 0",
            unknown_upgrade.map_or(0, |it| it.height),
        ),
    ]
}

/// Two validators may have one name, so each is labelled with its key too.
fn register_validators(validators: &[ValidatorStatus], registry: &mut Registry) {
    let labels = |it: &ValidatorStatus| {
        [("validator", it.name.clone()), ("key", it.consensus_key.map(|key| key.to_string()).unwrap_or_default())]
    };
    let mut gauge = |name, help, value: fn(&ValidatorStatus) -> Option<f64>| {
        let family = ByValidator::<Gauge<f64, std::sync::atomic::AtomicU64>>::default();
        for (validator, value) in validators.iter().filter_map(|it| Some((it, value(it)?))) {
            family.get_or_create(&labels(validator)).set(value);
        }
        registry.register(name, help, family);
    };
    gauge("validator_connected", "1 if this node hears it", |it| Some(u8::from(it.connected).into()));
    gauge("validator_last_signed_height", "The latest height at which it was seen to vote, or 0", |it| {
        Some(it.last_signed_height.unwrap_or_default() as f64)
    });
    gauge("validator_round_trip_seconds", "To it and back", |it| Some(it.round_trip_ms? as f64 / 1e3));
    gauge("validator_clock_lead_seconds", "How far its clock is ahead of this node's", |it| {
        Some(it.clock_lead_ms? as f64 / 1e3)
    });

    let missed = ByValidator::<Counter>::default();
    for validator in validators {
        missed.get_or_create(&labels(validator)).inc_by(validator.missed_blocks);
    }
    registry.register("validator_missed_blocks", "Blocks for which no vote of its was seen", missed);
}
