//! A new node catching up with the blocks that issuing made.

use std::time::{Duration, Instant};

use anyhow::ensure;
use daucus_node::{Config, Home, Join};
use daucus_rpc::Client;
use daucus_rpc::api::{Encoding, GetBlock};

use super::{Measurement, issue};
use crate::Testnet;

const POLL: Duration = Duration::from_millis(10);

/// The clock runs from the start of the new node's process. The waits are those of making the blocks.
pub async fn run(testnet: &mut Testnet, count: u32, (home, mut config): (Home, Config)) -> anyhow::Result<Measurement> {
    let made = issue::run(testnet, count).await?;
    let tip = testnet.status(0).await?;
    let follower = testnet.nodes().len();
    config.join = Join::Replay;
    config.write(&home.config())?;

    let client = Client::new(&testnet.url(follower)?)?;
    let started = Instant::now();
    testnet.spawn(follower)?;
    let reached = loop {
        if let Ok(block) = client.call(&GetBlock { height: tip.height, encoding: Encoding::Bytes }).await {
            break block;
        }
        ensure!(started.elapsed().as_secs_f64() < 60.0 + 10.0 * made.seconds, "the new node did not catch up");
        tokio::time::sleep(POLL).await;
    };
    let measured = Measurement::new(count, started.elapsed(), Vec::new());
    ensure!(
        (reached.hash, reached.state_root) == (tip.hash, tip.state_root),
        "the new node has another block {}",
        tip.height
    );
    let figures = [("made_per_second", made.per_second), ("ratio", measured.per_second / made.per_second)];
    Ok(Measurement { p50_ms: made.p50_ms, p99_ms: made.p99_ms, max_ms: made.max_ms, ..measured }.with(figures))
}
