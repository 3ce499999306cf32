//! `status`.

use daucus_rpc::api::{GetNetwork, GetStatus, ValidatorStatus, Voting};

use crate::app::App;
use crate::printout::{Facts, Printout, counted, or_blank};

/// A distant validator's votes can trail the chain by a height or two.
const HEIGHTS_OF_GRACE: u64 = 2;

pub async fn run(app: &App) -> anyhow::Result<Printout> {
    let status = app.client.call(&GetStatus {}).await?;
    let network = app.client.call(&GetNetwork {}).await?;
    let node = &status.node;
    let role = match node.voting {
        Voting::Validator => "a validator",
        Voting::Suspended => "a validator that is NOT VOTING (see its log)",
        _ => "a follower",
    };
    let state = match (node.ready, node.stale) {
        (true, _) => "ready",
        (false, false) => "NOT READY",
        (false, true) => "NOT READY, and its answers may be out of date",
    };
    let peers = node.peers.iter().map(|peer| {
        let name = peer.name.clone().unwrap_or_else(|| peer.node_key.to_string());
        let round_trip = peer.round_trip_ms.map(|ms| format!(", {ms} ms away"));
        format!(
            "{name}, version {}, at height {}{}",
            or_blank(peer.version.as_ref()),
            peer.height,
            or_blank(round_trip)
        )
    });
    // A follower need not be connected to every validator.
    let is_expected = |it: &&ValidatorStatus| node.voting != Voting::Follower || it.missed_blocks > 0;
    let missing = node.validators.iter().filter(is_expected).filter_map(|it| absence(it, status.height));
    let upgrade = status
        .upgrade
        .iter()
        .map(|it| format!("protocol {} at height {}, which needs release {}", it.version, it.height, it.release));
    let faults = node.equivocations.iter().map(|it| {
        format!(
            "validator {} voted twice at height {}; see `daucus gov report`",
            it.first.vote.validator, it.first.vote.height
        )
    });
    let facts = Facts::default()
        .with("Chain", format_args!("{} ({})", network.charter.name, status.chain))
        .with("Height", format_args!("{}, at {}", status.height, status.time))
        .with("Protocol", status.protocol)
        .with("State root", status.state_root)
        .with("Node", format_args!("version {}, {role}, {state}", node.version))
        .with_each("Because", &node.why_not_ready)
        .with("Validators", network.validators.validators.len())
        .with_each("Missing", missing)
        .with("Waiting", format_args!("{} transactions", node.pending_transactions))
        .with_each("Peers", peers)
        .with_each("Warning", &node.warnings)
        .with_each("Upgrade", upgrade)
        .with_each("Paused", network.pause.check(daucus_node::clock::now()).err())
        .with_each("Equivocation", faults);
    Ok(Printout::new(&status, facts))
}

/// What is wrong with a validator, if it is not connected or not voting.
fn absence(validator: &ValidatorStatus, height: u64) -> Option<String> {
    let has_lapsed = validator.last_signed_height.unwrap_or_default() + HEIGHTS_OF_GRACE < height;
    let state = match (validator.connected, has_lapsed && validator.missed_blocks > 0) {
        (true, false) => return None,
        (true, true) => "connected, and not voting",
        (false, true) => "not connected, and not voting",
        (false, false) => "not connected",
    };
    let last = validator.last_signed_height.map_or("no vote seen".into(), |it| format!("last voted at height {it}"));
    let missed = counted(validator.missed_blocks.try_into().unwrap_or(usize::MAX), "block");
    Some(format!("{}: {state}; {last}, and missed {missed}", validator.name))
}
