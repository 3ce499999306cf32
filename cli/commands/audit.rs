//! `audit`: replaying the whole chain, trusting only the genesis file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use daucus_genesis::Genesis;
use daucus_rpc::Client;
use daucus_rpc::api::{Encoding, GetBlocks, GetStatus};
use daucus_rpc::verify::{Replay, Untrue};
use daucus_runtime::credit::{Supply, Totals};
use serde_json::json;

use crate::app::App;
use crate::report::{Report, cells, counted, table};

#[derive(clap::Args)]
pub struct Audit {
    /// The network's genesis file
    #[arg(long, value_name = "FILE")]
    genesis: PathBuf,
}

impl Audit {
    /// Replays from the node that claims the most, and holds every node's tip against the replay as it passes.
    pub async fn run(self, app: &App) -> anyhow::Result<Report> {
        let (genesis, mut tips) = (Genesis::read(&self.genesis)?, Vec::new());
        for url in app.client.urls() {
            let status = Client::new(url)?.call(&GetStatus {}).await?;
            ensure!(
                status.chain == genesis.hash(),
                "{url}: {}",
                Untrue::OtherChain { expected: genesis.hash(), found: status.chain }
            );
            tips.push((url, status));
        }
        if let Some((url, status)) = tips.first().filter(|_| tips.iter().all(|(_, status)| status.node.stale)) {
            let why = status.node.why_not_ready.as_deref().unwrap_or_default();
            app.warn(format_args!("this answer may be out of date: the node at {url} says that {why}"));
        }
        let (url, highest) = tips
            .iter()
            .rev()
            .max_by_key(|(_, status)| status.height)
            .map(|(url, status)| (*url, status.height))
            .context("no node was named")?;
        let (source, mut replay) = (Client::new(url)?, Replay::new(genesis.block())?);
        let (bar, mut waiting) = (app.progress("Replaying", highest.try_into()?), Vec::new().into_iter());
        loop {
            let header = &replay.tip().header;
            for (url, tip) in tips.iter().filter(|(_, tip)| tip.height == header.height) {
                ensure!(
                    (tip.hash, tip.state_root) == (header.hash(), header.state_root),
                    "{url} has another block {} than the certified one",
                    tip.height
                );
            }
            if header.height == highest {
                break;
            }
            if waiting.as_slice().is_empty() {
                waiting = source
                    .call(&GetBlocks { from: header.height + 1, limit: None, encoding: Encoding::Both })
                    .await?
                    .into_iter();
            }
            let block = waiting
                .next()
                .with_context(|| format!("{url} claims height {highest}, but has no block {}", header.height + 1))?;
            replay.take(&block).with_context(|| format!("{url} cannot be believed"))?;
            bar.inc(1);
        }
        replay.check_promises()?;

        let mut supply = BTreeMap::<_, Totals>::new();
        for vintage in replay.state().all::<Supply>() {
            let Supply { symbol, totals, .. } = vintage?;
            let sum = supply.entry(symbol).or_default();
            *sum = sum.plus(totals)?;
        }
        let rows = supply.iter().map(|(symbol, it)| {
            cells![
                symbol,
                it.issued,
                it.available,
                it.held,
                it.buffer,
                it.retired,
                it.cancelled,
                it.withdrawn,
                it.shortfall
            ]
        });
        let totals = table(
            ["symbol", "issued", "available", "held", "buffer", "retired", "cancelled", "withdrawn", "shortfall"],
            rows,
        );
        let (state_root, nodes) = (replay.tip().header.state_root, counted(tips.len(), "node"));
        let text = format!(
            "{totals}\n\nReplayed to block {highest}, with state root {state_root}.\nEvery root and all five promises \
             hold, and so does the tip of {nodes}."
        );
        let tips: Vec<_> = tips
            .iter()
            .map(|(url, tip)| json!({ "rpc": url, "height": tip.height, "stale": tip.node.stale }))
            .collect();
        Ok(Report::new(&json!({ "height": highest, "state_root": state_root, "supply": supply, "nodes": tips }), text))
    }
}
