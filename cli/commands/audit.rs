//! `audit`: replaying the whole chain, trusting only the genesis file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use daucus_client::audit;
use daucus_client::audit::UsdcHeld;
use daucus_genesis::Genesis;
use daucus_runtime::credit::{Supply, Totals};
use serde_json::json;

use crate::app::App;
use crate::printout::{Printout, cells, counted, table};

#[derive(clap::Args)]
pub struct Audit {
    /// The network's genesis file
    #[arg(long, value_name = "FILE")]
    genesis: PathBuf,
}

impl Audit {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        let genesis = Genesis::read(&self.genesis)?;
        let tips = audit::tips(&app.client, &genesis).await?;
        if let Some((url, status)) = tips.first().filter(|_| tips.iter().all(|(_, status)| status.node.stale)) {
            let why = status.node.why_not_ready.as_deref().unwrap_or_default();
            app.warn(format_args!("this answer may be out of date: the node at {url} says that {why}"));
        }
        let replay = audit::replay(&genesis, &tips, &app.console).await?;
        let highest = replay.tip().header.height;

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
        let usdc @ UsdcHeld { total, in_accounts, in_rewards, in_withdrawals, in_buffer, .. } =
            UsdcHeld::after(&replay)?;
        let totals = format!(
            "{totals}\n\nThe bank must hold {total} USDC: {in_accounts} in accounts, {in_rewards} owed as rewards, {in_withdrawals} in \
             open withdrawals and {in_buffer} in the buffer."
        );
        let state_root = replay.tip().header.state_root;
        let nodes = counted(tips.len(), "node");
        let text = format!(
            "{totals}\n\nReplayed to block {highest}, with state root {state_root}.\nEvery root and all five promises \
             hold, and so does the tip of {nodes}."
        );
        let tips: Vec<_> = tips
            .iter()
            .map(|(url, tip)| json!({ "rpc": url, "height": tip.height, "stale": tip.node.stale }))
            .collect();
        Ok(Printout::new(
            &json!({ "height": highest, "state_root": state_root, "supply": supply, "usdc": usdc, "nodes": tips }),
            text,
        ))
    }
}
