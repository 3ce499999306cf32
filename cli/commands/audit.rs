//! `audit`: replaying the whole chain, trusting only the genesis file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use daucus_client::audit;
use daucus_client::audit::{Replayed, UsdcHeld};
use daucus_genesis::Genesis;
use daucus_node::ReplayFolder;
use daucus_rpc::ClientError;
use daucus_rpc::api::Status;
use daucus_runtime::chain::Header;
use daucus_runtime::credit::{Supply, Totals};
use daucus_runtime::state::{Fault, State};
use serde_json::json;
use tempfile::TempDir;

use crate::app::{App, default_folder};
use crate::printout::{Printout, cells, counted, table};

#[derive(clap::Args)]
pub struct Audit {
    /// The network's genesis file
    #[arg(long, value_name = "FILE")]
    genesis: PathBuf,
    /// Keep the replayed state in this folder, so that the next audit with it replays only the newer blocks
    ///
    /// Without it, the state is kept under ~/.daucus/audits only until the audit ends, so one that is cut short goes on
    /// where it stopped. It takes about 2 KB of disk a batch.
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

impl Audit {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        let genesis = Genesis::read(&self.genesis)?;
        let tips = audit::tips(&app.client, &genesis).await?;
        if let Some((url, status)) = tips.first().filter(|_| tips.iter().all(|(_, status)| status.node.stale)) {
            let why = status.node.why_not_ready.as_deref().unwrap_or_default();
            app.warn(format_args!("this answer may be out of date: the node at {url} says that {why}"));
        }
        let mut folder = Folder::open(self.dir, &genesis, app)?;
        let resumed_from = folder.replayed.latest()?.height;
        if resumed_from > 0 {
            app.notice(format_args!("Going on from block {resumed_from}, which {} holds.", folder.path.display()));
        }
        let outcome = audit::replay(&mut folder.replayed, &tips, &app.console).await;
        let was_cut_short = outcome.as_ref().is_err_and(|error| {
            error.is::<ClientError>() || error.downcast_ref().is_some_and(|fault: &Fault| !fault.is_damage())
        });
        let printout = outcome.and_then(|header| findings(&folder.replayed, &header, resumed_from, &tips));
        folder.close(was_cut_short);
        printout
    }
}

/// Where the replayed state is.
struct Folder {
    replayed: ReplayFolder,
    path: PathBuf,
    is_named: bool,
    _temporary: Option<TempDir>,
}

impl Folder {
    fn open(named: Option<PathBuf>, genesis: &Genesis, app: &App) -> anyhow::Result<Self> {
        let is_named = named.is_some();
        let path = named.unwrap_or_else(|| default_folder("audits").join(genesis.hash().to_string()));
        match ReplayFolder::open(&path, genesis.block()) {
            Ok(replayed) => Ok(Self { replayed, path, is_named, _temporary: None }),
            Err(error) if is_named => Err(error),
            // Another audit may be using it, or there may be no home to write in.
            Err(error) => {
                app.notice(format_args!("This audit cannot be resumed if it is cut short: {error:#}"));
                let temporary = tempfile::tempdir()?;
                let replayed = ReplayFolder::open(temporary.path(), genesis.block())?;
                Ok(Self { replayed, path: temporary.path().into(), is_named, _temporary: Some(temporary) })
            }
        }
    }

    fn close(self, was_cut_short: bool) {
        drop(self.replayed);
        if !self.is_named && !was_cut_short {
            std::fs::remove_dir_all(self.path).ok();
        }
    }
}

fn findings(
    state: &dyn State,
    header: &Header,
    resumed_from: u64,
    tips: &[(String, Status)],
) -> anyhow::Result<Printout> {
    let Header { height: highest, state_root, .. } = header;
    let mut supply = BTreeMap::<_, Totals>::new();
    for vintage in state.all::<Supply>() {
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
    let usdc @ UsdcHeld { total, in_accounts, in_rewards, in_withdrawals, in_buffer, in_markets, in_repayments, .. } =
        UsdcHeld::within(state)?;
    let totals = format!(
        "{totals}\n\nThe bank must hold {total} USDC: {in_accounts} in accounts, {in_rewards} owed as rewards, {in_withdrawals} in \
             open withdrawals, {in_markets} in markets, {in_repayments} in uncollected repayments and {in_buffer} in the buffer."
    );
    let nodes = counted(tips.len(), "node");
    let text = format!(
        "{totals}\n\nReplayed to block {highest}, with state root {state_root}.\nEvery root and all five promises \
             hold, and so does the tip of {nodes}."
    );
    let tips: Vec<_> =
        tips.iter().map(|(url, tip)| json!({ "rpc": url, "height": tip.height, "stale": tip.node.stale })).collect();
    Ok(Printout::new(
        &json!({ "height": highest, "state_root": state_root, "supply": supply, "usdc": usdc, "nodes": tips, "resumed_from": resumed_from }),
        text,
    ))
}
