//! `status`.

use daucus_rpc::api::{GetNetwork, GetStatus, Voting};

use crate::app::App;
use crate::report::{Facts, Report, or_blank};

pub async fn run(app: &App) -> anyhow::Result<Report> {
    let (status, network) = (app.client.call(&GetStatus {}).await?, app.client.call(&GetNetwork {}).await?);
    let node = &status.node;
    let role = match node.voting {
        Voting::Validator => "a validator",
        Voting::Suspended => "a validator that is NOT VOTING (see its log)",
        _ => "a follower",
    };
    let state = match () {
        () if node.syncing => "catching up",
        () if node.ready => "ready",
        () => "in touch with too few peers",
    };
    let peers = node.peers.iter().map(|peer| {
        let name = peer.name.clone().unwrap_or_else(|| peer.node_key.to_string());
        format!("{name}, version {}, at height {}", or_blank(peer.version.as_ref()), peer.height)
    });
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
        .with("State root", status.state_root)
        .with("Node", format_args!("version {}, {role}, {state}", node.version))
        .with("Validators", network.validators.validators.len())
        .with("Waiting", format_args!("{} transactions", node.pending_transactions))
        .with_each("Peers", peers)
        .with_each("Upgrade", upgrade)
        .with_each("Paused", network.pause.check(daucus_node::clock::now()).err())
        .with_each("Equivocation", faults);
    Ok(Report::new(&status, facts))
}
