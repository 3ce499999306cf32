//! Prometheus metrics. Each is read from the node when it is asked for, so none can fall out of step with it.

use daucus_rpc::api::Voting;
use daucus_rpc::server::{Backend, Page};
use daucus_runtime::chain::PROTOCOL;
use daucus_runtime::governance::Protocol;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;

use crate::backend::Shared;

pub(crate) fn page(shared: &Shared) -> Page {
    let (status, tip) = (shared.status(), shared.store.latest().ok());
    let protocol = shared.store.view().and_then(|view| view.state().expect::<Protocol>(&()));
    let unknown_upgrade = protocol.ok().and_then(|it| it.upgrade).filter(|it| it.version > PROTOCOL);
    let gauges = [
        ("height", "The latest block's height", *shared.heights.borrow()),
        ("block_time_seconds", "The latest block's time, since 1970", tip.map_or(0, |tip| tip.time.ms() / 1_000)),
        ("ready", "1 if caught up and in touch with enough of the network", status.ready.into()),
        ("syncing", "1 while fetching missed blocks", status.syncing.into()),
        ("voting", "1 if this node is a validator that votes", (status.voting == Voting::Validator).into()),
        (
            "voting_suspended",
            "1 if its voting state is lost or out of date",
            (status.voting == Voting::Suspended).into(),
        ),
        ("validators", "The size of the validator set", shared.validators.borrow().validators.len() as u64),
        ("peers", "Connected peers", status.peers.len() as u64),
        ("mempool_transactions", "Transactions waiting for a block", status.pending_transactions as u64),
        ("equivocations", "Validators in office that were seen to vote twice", status.equivocations.len() as u64),
        (
            "upgrade_height",
            "The height of an upgrade that this release does not know, or 0",
            unknown_upgrade.map_or(0, |it| it.height),
        ),
    ];
    let (mut registry, mut text) = (Registry::with_prefix("daucus"), String::new());
    for (name, help, value) in gauges {
        registry.register(name, help, ConstGauge::new(i64::try_from(value).unwrap_or(i64::MAX)));
    }
    prometheus_client::encoding::text::encode(&mut text, &registry).expect("writing to memory cannot fail");
    Page::new("application/openmetrics-text; version=1.0.0; charset=utf-8", text)
}
