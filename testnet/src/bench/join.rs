//! A new node joining the chain that issuing made: by replaying it, and then by fetching its state.

use std::time::{Duration, Instant};

use anyhow::ensure;
use daucus_node::{Config, Home, Join};
use daucus_rpc::api::Status;

use super::load::{Load, commit};
use super::payments::Payer;
use super::{Measurement, issue};
use crate::Testnet;

const POLL: Duration = Duration::from_millis(50);

/// The clock runs from the start of the new node's process until it has the state. The waits are those of payments, which
/// a validator takes while it serves that.
pub async fn run(testnet: &mut Testnet, count: u32, (home, mut config): (Home, Config)) -> anyhow::Result<Measurement> {
    let made = issue::run(testnet, count).await?;
    let load = Load::new(testnet).await?;
    let mut payer = Payer::new(testnet, &load)?;
    let height = testnet.status(0).await?.height;
    let follower = testnet.nodes().len();
    let patience = Duration::from_secs_f64(60.0 + 10.0 * made.seconds);

    config.join = Join::Replay;
    config.write(&home.config())?;
    let started = Instant::now();
    testnet.spawn(follower)?;
    while !has(testnet, follower, |status| status.height >= height).await {
        ensure!(started.elapsed() < patience, "the new node did not catch up");
        tokio::time::sleep(POLL).await;
    }
    let replaying = started.elapsed();
    testnet.kill(follower)?;
    std::fs::remove_dir_all(home.data())?;

    config.join = Join::State;
    config.write(&home.config())?;
    let started = Instant::now();
    testnet.spawn(follower)?;
    let mut waits = Vec::new();
    while waits.is_empty() || !has(testnet, follower, |status| status.height >= height).await {
        ensure!(started.elapsed() < patience, "the new node did not get the state");
        waits.push(commit(&load.clients[0], vec![payer.next()?]).await?.0);
        tokio::time::sleep(POLL).await;
    }
    let joining = started.elapsed();
    let tip = testnet.status(0).await?;
    while !has(testnet, follower, |status| status.node.lacks_blocks_to.is_none() && status.height >= tip.height).await {
        ensure!(started.elapsed() < patience, "the new node did not get the old blocks");
        tokio::time::sleep(POLL).await;
    }
    Ok(Measurement::new(count, joining, waits).with([
        ("replay_seconds", replaying.as_secs_f64()),
        ("times_as_fast", replaying.div_duration_f64(joining)),
        ("with_old_blocks_seconds", started.elapsed().as_secs_f64()),
    ]))
}

async fn has(testnet: &Testnet, node: usize, is_so: impl FnOnce(Status) -> bool) -> bool {
    testnet.status(node).await.is_ok_and(is_so)
}
