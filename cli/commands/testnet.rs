//! `testnet`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use daucus_runtime::value::Name;
use daucus_testnet::{ChaosLimits, Links, Testnet, Tether, simulator};
use serde_json::json;

use super::protocol::FirstProtocol;
use super::slow_links::LinkOptions;
use crate::app::App;
use crate::printout::{Facts, Printout, cells, counted, table};
use crate::signals::{stdin_closed, stop_requested};

const VALIDATORS: usize = 4;
/// Slow enough that a blow finds messages on their way, and fast enough for many blows a minute.
const CHAOS_DELAY_MS: u32 = 10;
const CHAOS_STALL_MS: u32 = 1_000;

#[derive(clap::Args)]
pub struct Dir {
    /// The testnet's folder
    #[arg(long)]
    dir: PathBuf,
}

#[derive(clap::Args)]
pub struct NodeBinary {
    /// Run the nodes with this program, such as an earlier release [default: this one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
}

impl NodeBinary {
    pub fn apply_to(&self, testnet: &mut Testnet) {
        if let Some(binary) = &self.binary {
            testnet.run_nodes_with(binary);
        }
    }
}

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Start a network on loopback, or resume one; returns when it is ready, and leaves it running
    ///
    /// Any of --delay-ms, --mbit and --stall-ms puts a proxy on every link between two nodes. The testnet keeps those
    /// links until it is given others. A new one also gets the timeouts of a real network.
    Up {
        #[command(flatten)]
        dir: Dir,
        /// How many validators a new network has [default: 4]
        #[arg(long)]
        validators: Option<usize>,
        /// What a new network is called, to tell it from a linked one
        #[arg(long)]
        name: Option<Name>,
        /// Start a gateway too, as every later `up` then does
        #[arg(long)]
        gateway: bool,
        #[command(flatten)]
        protocol: FirstProtocol,
        #[command(flatten)]
        links: LinkOptions,
        #[command(flatten)]
        binary: NodeBinary,
    },
    /// Stop one node with SIGKILL
    Kill {
        /// Counts from 0
        node: usize,
        #[command(flatten)]
        dir: Dir,
    },
    /// Stop one node as a power cut does: its connections go silent, and stay open
    ///
    /// The links need a proxy, which `testnet up --delay-ms N` gives them.
    CutPower {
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
        #[command(flatten)]
        binary: NodeBinary,
    },
    /// Be the proxy on a testnet's links
    #[command(hide = true)]
    Proxy {
        #[command(flatten)]
        dir: Dir,
        #[arg(long)]
        until_stdin_closes: bool,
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
        /// Run two linked networks, with a relayer that loses, repeats and reorders, and at times a far side that forks
        #[arg(long)]
        link: bool,
    },
    /// Kill, stop and cut the power of a new testnet's nodes under load, then look for every acknowledged retirement
    ///
    /// Unless told otherwise, its links have a delay of 10 ms, 20 Mbit/s a node, and stalls of up to a second.
    Chaos {
        /// Stop after this many kills
        #[arg(long, default_value_t = 200)]
        kills: u32,
        /// Stop after this long, whatever the count
        #[arg(long, default_value_t = 600)]
        seconds: u32,
        #[arg(long, default_value_t = 0)]
        seed: u64,
        #[command(flatten)]
        links: LinkOptions,
    },
}

impl Dir {
    fn open(&self) -> anyhow::Result<Testnet> {
        Testnet::new(&self.dir, &std::env::current_exe()?, Tether::Detached)
    }
}

impl Verb {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        match self {
            Self::Up { dir, validators, name, gateway, protocol, links, binary } => {
                let mut testnet = dir.open()?;
                binary.apply_to(&mut testnet);
                name.into_iter().for_each(|name| testnet.call_it(name));
                protocol.apply_to(&mut testnet)?;
                up(testnet, validators, links.links(), gateway).await
            }
            Self::Kill { node, dir } => {
                dir.open()?.kill(node)?;
                Ok(Printout::new(&json!({ "killed": node }), format_args!("Killed node {node}.")))
            }
            Self::CutPower { node, dir } => {
                dir.open()?.cut_power(node)?;
                Ok(Printout::new(&json!({ "cut": node }), format_args!("Cut the power of node {node}.")))
            }
            Self::Proxy { dir, until_stdin_closes } => {
                let testnet = dir.open()?;
                tokio::select! {
                    served = testnet.serve_links() => served?,
                    () = stdin_closed(), if until_stdin_closes => {}
                }
                Ok(Printout::default())
            }
            Self::Start { node, dir, binary } => {
                let mut testnet = dir.open()?;
                binary.apply_to(&mut testnet);
                testnet.start(node).await?;
                let url = testnet.url(node)?;
                Ok(Printout::new(&json!({ "started": node, "rpc": url }), format_args!("Node {node} is up, at {url}.")))
            }
            Self::Simulate { seed, seeds, link } => Ok(simulate(app, seed.unwrap_or(0), seeds.unwrap_or(1), link)),
            Self::Chaos { kills, seconds, seed, links } => {
                let mut usual = Links::DISTANT;
                usual.delay_ms = CHAOS_DELAY_MS;
                usual.stall_ms = CHAOS_STALL_MS;
                chaos(seed, ChaosLimits { kills, time: Duration::from_secs(seconds.into()) }, links.over(usual)).await
            }
            Self::Down(dir) => {
                dir.open()?.down()?;
                Ok(Printout::new(&json!({ "stopped": true }), "Stopped. `daucus testnet up` resumes it."))
            }
        }
    }
}

fn found(testnet: &mut Testnet, validators: usize, links: Option<Links>) -> anyhow::Result<()> {
    match links {
        Some(links) => testnet.found_apart(validators, links),
        None => testnet.found(validators),
    }
}

async fn up(
    mut testnet: Testnet,
    validators: Option<usize>,
    links: Option<Links>,
    with_gateway: bool,
) -> anyhow::Result<Printout> {
    let is_new = !testnet.exists();
    if is_new {
        found(&mut testnet, validators.unwrap_or(VALIDATORS), links)?;
    }
    let founders = daucus_genesis::Genesis::read(&testnet.genesis())?.founding().validators.len();
    ensure!(
        validators.is_none_or(|wanted| wanted == founders),
        "that folder holds a testnet of {founders} validators; choose another"
    );
    if let Some(links) = links {
        testnet.set_links(links)?;
    }
    if let Err(error) = testnet.up().await {
        if is_new {
            testnet.down()?;
        }
        return Err(error);
    }
    let gateway = if with_gateway || testnet.gateway().exists() { Some(testnet.start_gateway().await?) } else { None };
    let (gateway, client) = gateway.map(|it| (it.url, it.client)).unzip();
    let urls = testnet.urls()?;
    let genesis = testnet.genesis().display().to_string();
    let keys = testnet.keys().path().display().to_string();
    let links = testnet.links()?;
    let facts = Facts::default()
        .with_each("Nodes", &urls)
        .with_each("Links", links)
        .with("Explorer", format_args!("{}/", urls[0]))
        .with_each("Gateway", &gateway)
        .with_each("API client", client.iter().map(|it| format!("{}:{}", it.id, it.secret)))
        .with("Genesis", &genesis)
        .with("Keys", &keys);
    let text = format!("{facts}\nTo use it:\n  export DAUCUS_RPC={} DAUCUS_KEYS={keys}", urls[0]);
    let fields = json!({ "rpc": urls, "genesis": genesis, "keys": keys, "links": links, "gateway": gateway, "gateway_client": client });
    Ok(Printout::new(&fields, text))
}

fn simulate(app: &App, first: u64, count: u32, is_linked: bool) -> Printout {
    let bar = app.console.bar("Simulating", count.into());
    let run = if is_linked { simulator::simulate_links } else { simulator::simulate_many };
    let runs = run(first..first.saturating_add(count.into()), || bar.inc(1));
    let mut totals = BTreeMap::<_, u64>::new();
    runs.iter().flat_map(|run| &run.counts).for_each(|(what, count)| *totals.entry(*what).or_default() += count);
    let failed: Vec<_> = runs.iter().filter(|run| !run.violations.is_empty()).collect();
    let trace = daucus_runtime::value::Hash::of("daucus/traces", &runs.iter().map(|run| run.trace).collect::<Vec<_>>());

    let counts = table(["what", "count"], totals.iter().map(|(what, count)| cells![what, count]));
    let text = format!("{counts}\n\n{}, {} failed. Trace {trace}", counted(runs.len(), "seed"), failed.len());
    let lines: String =
        failed.iter().map(|run| format!("\n  --seed {}: {}", run.seed, json!(run.violations))).collect();
    let failure = (!failed.is_empty()).then(|| anyhow::anyhow!("the checker found violations:{lines}"));
    Printout {
        failure,
        ..Printout::new(&json!({ "seeds": runs.len(), "failed": failed, "counts": totals, "trace": trace }), text)
    }
}

/// Founds a testnet in a temporary folder for `work`, and stops it however that ends.
pub async fn on_a_throwaway<T>(
    validators: usize,
    links: Option<Links>,
    binary: &NodeBinary,
    work: impl AsyncFnOnce(&mut Testnet) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let stop = stop_requested()?;
    let folder = tempfile::Builder::new().prefix("daucus-testnet-").tempdir()?;
    let mut testnet = Testnet::new(folder.path(), &std::env::current_exe()?, Tether::Attached)?;
    binary.apply_to(&mut testnet);
    found(&mut testnet, validators, links)?;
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

async fn chaos(seed: u64, limits: ChaosLimits, links: Links) -> anyhow::Result<Printout> {
    let full = on_a_throwaway(VALIDATORS, None, &NodeBinary { binary: None }, async |testnet| {
        // Founded as on one machine, it keeps the short timeouts that let many blows fall in a minute.
        testnet.set_links(links)?;
        testnet.up().await?;
        testnet.chaos_in_full(seed, limits).await
    });
    let full = full.await?;
    let report = &full.report;
    let text = format!(
        "{} kills ({} of them power cuts, and {} times all at once) and {} stops, with {links}. All {} acknowledged \
         retirements are on every node, in {} blocks.",
        report.kills, full.power_cuts, report.blackouts, report.stops, report.acknowledged, report.height
    );
    Ok(Printout::new(&full, text))
}
