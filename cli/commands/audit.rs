//! `audit`: replaying the whole chain, trusting only the genesis file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use daucus_client::audit;
use daucus_client::audit::{Replayed, UsdcHeld};
use daucus_genesis::Genesis;
use daucus_node::ReplayFolder;
use daucus_rpc::api::Status;
use daucus_rpc::{Client, ClientError};
use daucus_runtime::chain::Header;
use daucus_runtime::credit::{Supply, Totals};
use daucus_runtime::state::{Fault, State};
use serde_json::{Value, json};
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
    /// Audit this linked network too, and check that the two ends of the link agree
    #[arg(long, value_name = "FILE", requires = "far_rpc")]
    far_genesis: Option<PathBuf>,
    /// That network's nodes
    #[arg(long, value_name = "URL", requires = "far_genesis")]
    far_rpc: Option<String>,
    /// As --dir, for that network
    #[arg(long, value_name = "DIR", requires = "far_genesis")]
    far_dir: Option<PathBuf>,
}

impl Audit {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        let own = Genesis::read(&self.genesis)?;
        let mut sides = vec![Side::open(&own, &app.client, self.dir, app).await?];
        if let Some((genesis, urls)) = self.far_genesis.zip(self.far_rpc) {
            let genesis = Genesis::read(&genesis)?;
            ensure!(genesis.hash() != own.hash(), "--far-genesis is this network's own");
            sides.push(Side::open(&genesis, &Client::new(&urls)?, self.far_dir, app).await?);
        }
        let printout = check(&mut sides, app).await;
        let was_cut_short = printout.as_ref().is_err_and(|error| {
            error.is::<ClientError>() || error.downcast_ref().is_some_and(|fault: &Fault| !fault.is_damage())
        });
        sides.into_iter().for_each(|side| side.folder.close(was_cut_short));
        printout
    }
}

async fn check(sides: &mut [Side], app: &App) -> anyhow::Result<Printout> {
    let own = sides[0].replay(app).await?;
    let [near, far] = sides else { return Ok(own) };
    let theirs = far.replay(app).await.context("the far network fails its audit")?;
    let links = audit::check_link([near.for_link(), far.for_link()], &app.console).await?;

    let [ours, other] = &links;
    let text = format!(
        "{}\n\nThe far network, \"{}\":\n{}\n\nBoth ends of link {} agree. Every mirror is backed at home, and no packet was both \
         delivered and refunded.\nEscrowed here: {} t, and mirrored there: {} t. Escrowed there: {} t, and mirrored here: {} t. Packets pending: {}.\nAn escrow also holds what is on its way, and what stood behind mirrors that were cancelled.",
        own.text,
        ours.terms.network,
        theirs.text,
        ours.terms.name,
        ours.escrowed,
        other.mirrored,
        other.escrowed,
        ours.mirrored,
        ours.pending + other.pending,
    );
    let mut fields: Value = serde_json::from_str(&own.json)?;
    fields["far"] = serde_json::from_str(&theirs.json)?;
    fields["link"] = json!({ "near": ours, "far": other });
    Ok(Printout::new(&fields, text))
}

/// One network under audit.
struct Side {
    folder: Folder,
    tips: Vec<(String, Status)>,
}

impl Side {
    async fn open(genesis: &Genesis, client: &Client, dir: Option<PathBuf>, app: &App) -> anyhow::Result<Self> {
        let tips = audit::tips(client, genesis).await?;
        if let Some((url, status)) = tips.first().filter(|_| tips.iter().all(|(_, status)| status.node.stale)) {
            let why = status.node.why_not_ready.as_deref().unwrap_or_default();
            app.warn(format_args!("this answer may be out of date: the node at {url} says that {why}"));
        }
        Ok(Self { folder: Folder::open(dir, genesis, app)?, tips })
    }

    async fn replay(&mut self, app: &App) -> anyhow::Result<Printout> {
        let Self { folder, tips } = self;
        let resumed_from = folder.replayed.latest()?.height;
        if resumed_from > 0 {
            app.notice(format_args!("Going on from block {resumed_from}, which {} holds.", folder.path.display()));
        }
        let header = audit::replay(&mut folder.replayed, tips, &app.console).await?;
        findings(&folder.replayed, &header, resumed_from, tips)
    }

    /// With the node that has the most blocks.
    fn for_link(&mut self) -> (&mut dyn Replayed, &str) {
        let best = self.tips.iter().max_by_key(|(_, status)| status.height);
        (&mut self.folder.replayed, best.map_or("", |(url, _)| url))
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
