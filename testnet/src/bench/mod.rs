//! Benchmarks. Each drives real node processes through RPC, with synced writes and every check on. It signs before the
//! clock starts, counts only committed successes, and confirms its totals from the chain.

mod audit;
mod crowd;
mod documents;
mod explorer;
mod footprint;
mod imports;
mod issue;
mod join;
mod link;
mod load;
mod outages;
mod payments;
mod process;
mod purchase;
mod rude_clients;
mod sold_out;
mod swap;
mod sync;
mod transfer;

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::ensure;
use serde::Serialize;

use crate::{Links, Testnet};

/// What a benchmark puts the network through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Workload {
    /// Batches, from their submission to their certificates.
    Issue,
    /// Transfers of credits, one in each signed transaction, many at once.
    Transfer,
    /// One purchase that retires across many certificates, against one across a tenth as many.
    Purchase,
    /// Transfers one at a time, each on an idle network.
    Latency,
    /// A new node catching up with the blocks that issuing made.
    Sync,
    /// Many imports at once into one node, while someone else makes small payments.
    Imports,
    /// Payments one at a time, while as many validators are dead as the chain can bear.
    DeadValidator,
    /// Validators that lose power in turn, each timed from its restart until a block that it proposed is final.
    PowerCut,
    /// Small purchases, before and after many certificates have sold out.
    SoldOut,
    /// Clients that do not read their replies, or never finish their requests.
    RudeClients,
    /// The explorer's pages on a registry of many batches, and payments while those are being read.
    Explorer,
    /// Documents through a gateway's API, until the chain has their batches.
    Gateway,
    /// A new node joining by the chain's state, against replaying its blocks.
    Join,
    /// An audit and a check of the database, and the memory that they take.
    Audit,
    /// Purchases and sales of a pool's shares, one in each signed transaction, many at once.
    Swap,
    /// Credits that cross to a second network, one packet at a time and then many at once.
    Link,
}

impl Workload {
    /// What it counts, how many it does unless told, and the most that it can.
    pub fn scale(self) -> (&'static str, u32, u32) {
        match self {
            Self::Issue | Self::Explorer | Self::Join | Self::Audit => ("batches", 100_000, 1_000_000),
            Self::Gateway => ("documents", 20_000, 200_000),
            Self::Transfer => ("transfers", 50_000, 1_000_000),
            Self::Swap => ("swaps", 50_000, 1_000_000),
            Self::Link => ("packets", 1_000, 100_000),
            Self::Purchase => ("lines", 1_000, 1_000),
            Self::Latency => ("transactions", 500, 100_000),
            Self::Sync => ("batches", 50_000, 1_000_000),
            Self::Imports => ("rows", 32_000, 1_000_000),
            Self::DeadValidator => ("transactions", 40, 100_000),
            Self::PowerCut => ("power cuts", 6, 1_000),
            Self::SoldOut => ("certificates", 15_000, 500_000),
            Self::RudeClients => ("calls", 3_000, 100_000),
        }
    }

    /// The links that it runs over unless told, if it is about links at all.
    pub fn links(self) -> Option<Links> {
        matches!(self, Self::Imports | Self::DeadValidator | Self::PowerCut).then_some(Links::DISTANT)
    }
}

/// The result of one benchmark.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Measurement {
    /// How much was done, in the unit that [`Workload::scale`] names.
    pub count: u32,
    /// How long the timed part took, without the setting up. For a purchase, it is the mean of several.
    pub seconds: f64,
    /// `count` divided by `seconds`.
    pub per_second: f64,
    /// The median wait. In most workloads a wait runs from sending a transaction until it is final.
    pub p50_ms: f64,
    /// The 99th percentile of the same waits.
    pub p99_ms: f64,
    /// The longest of them.
    pub max_ms: f64,
    /// Figures that only this workload has.
    #[serde(flatten)]
    pub figures: BTreeMap<&'static str, f64>,
}

impl Measurement {
    fn new(count: u32, time: Duration, mut waits: Vec<Duration>) -> Self {
        let seconds = time.as_secs_f64();
        let p50_ms = percentile_ms(&mut waits, 50);
        let p99_ms = percentile_ms(&mut waits, 99);
        let max_ms = percentile_ms(&mut waits, 100);
        Self {
            count,
            seconds,
            per_second: f64::from(count) / seconds,
            p50_ms,
            p99_ms,
            max_ms,
            figures: BTreeMap::new(),
        }
    }

    fn with(mut self, figures: impl IntoIterator<Item = (&'static str, f64)>) -> Self {
        self.figures.extend(figures);
        self
    }
}

/// By nearest rank.
fn percentile_ms(times: &mut [Duration], percent: usize) -> f64 {
    times.sort();
    times.get((times.len() * percent).div_ceil(100).saturating_sub(1)).map_or(0.0, |time| time.as_secs_f64() * 1e3)
}

impl Testnet {
    /// Starts a testnet that has just been founded, and measures one workload on it.
    pub async fn bench(&mut self, workload: Workload, count: u32) -> anyhow::Result<Measurement> {
        let (unit, _, most) = workload.scale();
        ensure!((1..=most).contains(&count), "that benchmark does from 1 to {most} {unit}, not {count}");
        let follower =
            matches!(workload, Workload::Sync | Workload::Join).then(|| self.prepare_follower()).transpose()?;
        if let Some(links) = self.links()?.or(workload.links()) {
            self.set_links(links)?;
        }
        self.up().await?;
        match (workload, follower) {
            (Workload::Join, Some(follower)) => join::run(self, count, follower).await,
            (_, Some(follower)) => sync::run(self, count, follower).await,
            (Workload::Transfer, _) => transfer::run(self, count).await,
            (Workload::Link, _) => link::run(self, count).await,
            (Workload::Swap, _) => swap::run(self, count).await,
            (Workload::Latency, _) => transfer::one_at_a_time(self, count).await,
            (Workload::Purchase, _) => purchase::run(self, count).await,
            (Workload::Imports, _) => imports::run(self, count).await,
            (Workload::DeadValidator, _) => outages::with_the_dead(self, count).await,
            (Workload::PowerCut, _) => outages::in_turn(self, count).await,
            (Workload::Explorer, _) => explorer::run(self, count).await,
            (Workload::Audit, _) => audit::run(self, count).await,
            (Workload::Gateway, _) => documents::run(self, count).await,
            (Workload::SoldOut, _) => sold_out::run(self, count).await,
            (Workload::RudeClients, _) => rude_clients::run(self, count).await,
            _ => Ok(issue::run(self, count).await?.with(footprint::measure(self, count).await?)),
        }
    }
}
