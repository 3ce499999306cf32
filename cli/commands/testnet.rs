//! `testnet`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use daucus_testnet::{ChaosLimits, Testnet, Tether, simulator};
use serde_json::json;

use crate::app::App;
use crate::report::{Facts, Report, cells, counted, table};
use crate::signals::stop_requested;

const VALIDATORS: usize = 4;

#[derive(clap::Args)]
pub struct Dir {
    /// The testnet's folder
    #[arg(long)]
    dir: PathBuf,
}

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Start a network on loopback, or resume one; returns when it is ready, and leaves it running
    Up {
        #[command(flatten)]
        dir: Dir,
        /// How many validators a new network has [default: 4]
        #[arg(long)]
        validators: Option<usize>,
    },
    /// Stop one node with SIGKILL
    Kill {
        /// Counts from 0
        node: usize,
        #[command(flatten)]
        dir: Dir,
    },
    /// Start one node, and wait until it has caught up
    Start {
        /// Counts from 0
        node: usize,
        #[command(flatten)]
        dir: Dir,
    },
    /// Stop every node, and keep the data
    Down(Dir),
    /// Run the real replica over a simulated network, clock and disk, full of faults
    Simulate {
        /// Replay this seed; with --seeds, the first of them
        #[arg(long, required_unless_present = "seeds")]
        seed: Option<u64>,
        /// Run this many seeds
        #[arg(long)]
        seeds: Option<u32>,
    },
    /// Kill and stop the nodes of a new testnet under load, then look for every acknowledged retirement
    Chaos {
        /// Stop after this many kills
        #[arg(long, default_value_t = 200)]
        kills: u32,
        /// Stop after this long, whatever the count
        #[arg(long, default_value_t = 600)]
        seconds: u32,
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
}

impl Dir {
    fn open(&self) -> anyhow::Result<Testnet> {
        Testnet::new(&self.dir, &std::env::current_exe()?, Tether::Detached)
    }
}

impl Verb {
    pub async fn run(self, app: &App) -> anyhow::Result<Report> {
        match self {
            Self::Up { dir, validators } => up(dir.open()?, validators).await,
            Self::Kill { node, dir } => {
                dir.open()?.kill(node)?;
                Ok(Report::new(&json!({ "killed": node }), format_args!("Killed node {node}.")))
            }
            Self::Start { node, dir } => {
                let mut testnet = dir.open()?;
                testnet.start(node).await?;
                let url = testnet.url(node)?;
                Ok(Report::new(&json!({ "started": node, "rpc": url }), format_args!("Node {node} is up, at {url}.")))
            }
            Self::Simulate { seed, seeds } => Ok(simulate(app, seed.unwrap_or(0), seeds.unwrap_or(1))),
            Self::Chaos { kills, seconds, seed } => {
                chaos(seed, ChaosLimits { kills, time: Duration::from_secs(seconds.into()) }).await
            }
            Self::Down(dir) => {
                dir.open()?.down()?;
                Ok(Report::new(&json!({ "stopped": true }), "Stopped. `daucus testnet up` resumes it."))
            }
        }
    }
}

async fn up(mut testnet: Testnet, validators: Option<usize>) -> anyhow::Result<Report> {
    let is_new = !testnet.exists();
    if is_new {
        testnet.found(validators.unwrap_or(VALIDATORS))?;
    }
    let founders = daucus_genesis::Genesis::read(&testnet.genesis())?.founding().validators.len();
    ensure!(
        validators.is_none_or(|wanted| wanted == founders),
        "that folder holds a testnet of {founders} validators; choose another"
    );
    if let Err(error) = testnet.up().await {
        if is_new {
            testnet.down()?;
        }
        return Err(error);
    }
    let (urls, genesis, keys) =
        (testnet.urls()?, testnet.genesis().display().to_string(), testnet.keys().path().display().to_string());
    let facts = Facts::default()
        .with_each("Nodes", &urls)
        .with("Explorer", format_args!("{}/", urls[0]))
        .with("Genesis", &genesis)
        .with("Keys", &keys);
    let text = format!("{facts}\nTo use it:\n  export DAUCUS_RPC={} DAUCUS_KEYS={keys}", urls[0]);
    Ok(Report::new(&json!({ "rpc": urls, "genesis": genesis, "keys": keys }), text))
}

fn simulate(app: &App, first: u64, count: u32) -> Report {
    let bar = app.progress("Simulating", count as usize);
    let runs = simulator::simulate_many(first..first.saturating_add(count.into()), || bar.inc(1));
    let mut totals = BTreeMap::<_, u64>::new();
    runs.iter().flat_map(|run| &run.counts).for_each(|(what, count)| *totals.entry(*what).or_default() += count);
    let failed: Vec<_> = runs.iter().filter(|run| !run.violations.is_empty()).collect();
    let trace = daucus_runtime::value::Hash::of("daucus/traces", &runs.iter().map(|run| run.trace).collect::<Vec<_>>());

    let counts = table(["what", "count"], totals.iter().map(|(what, count)| cells![what, count]));
    let text = format!("{counts}\n\n{}, {} failed. Trace {trace}", counted(runs.len(), "seed"), failed.len());
    let lines: String =
        failed.iter().map(|run| format!("\n  --seed {}: {}", run.seed, json!(run.violations))).collect();
    let failure = (!failed.is_empty()).then(|| anyhow::anyhow!("the checker found violations:{lines}"));
    Report {
        failure,
        ..Report::new(&json!({ "seeds": runs.len(), "failed": failed, "counts": totals, "trace": trace }), text)
    }
}

/// Founds a testnet in a temporary folder for `work`, and stops it however that ends.
pub async fn on_a_throwaway<T>(
    validators: usize,
    work: impl AsyncFnOnce(&mut Testnet) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let (stop, folder) = (stop_requested()?, tempfile::Builder::new().prefix("daucus-testnet-").tempdir()?);
    let mut testnet = Testnet::new(folder.path(), &std::env::current_exe()?, Tether::Attached)?;
    testnet.found(validators)?;
    let outcome = tokio::select! {
        outcome = work(&mut testnet) => Some(outcome),
        () = stop => None,
    };
    testnet.down()?;
    match outcome {
        None => anyhow::bail!("interrupted; the network is stopped"),
        Some(Err(error)) if testnet.home(0).log().exists() => {
            Err(error.context(format!("the nodes' folders are kept in {}", folder.keep().display())))
        }
        Some(outcome) => outcome,
    }
}

async fn chaos(seed: u64, limits: ChaosLimits) -> anyhow::Result<Report> {
    let report = on_a_throwaway(VALIDATORS, async |testnet| {
        testnet.up().await?;
        testnet.chaos(seed, limits).await
    });
    let report = report.await?;
    let text = format!(
        "{} kills ({} times all at once) and {} stops. All {} acknowledged retirements are on every node, in {} \
         blocks.",
        report.kills, report.blackouts, report.stops, report.acknowledged, report.height
    );
    Ok(Report::new(&report, text))
}
