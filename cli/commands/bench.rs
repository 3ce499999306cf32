//! `bench`.

use daucus_testnet::bench::Workload;
use serde_json::json;

use super::slow_links::LinkOptions;
use super::testnet::{NodeBinary, on_a_throwaway};
use crate::app::App;
use crate::printout::{Facts, Printout, counted};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Batches from submission to certificate, 100 in a transaction
    Issue,
    /// Transfers of credits between 1,000 accounts, one in a transaction
    Transfer,
    /// Purchases and sales of a pool's shares by 1,000 accounts, one in a transaction
    Swap,
    /// Buying and retiring across --count certificates, and across a tenth as many
    Purchase,
    /// One transaction at a time on an idle network, until it is final
    Latency,
    /// A new node catching up with the blocks of `issue`
    Sync,
    /// A new node fetching the state that `issue` left, against replaying its blocks
    Join,
    /// `audit` and `db check` on the chain of `issue`, and the memory that they take
    Audit,
    /// 16 imports at once into one node over distant links, and the waits of payments sent meanwhile
    Imports,
    /// One payment at a time over distant links, with as many validators dead as the chain can bear
    DeadValidator,
    /// Validators lose power in turn over distant links; the waits run from starting one until it has proposed a block
    PowerCut,
    /// A node's processor time for a small purchase, before and after --count certificates have sold out
    SoldOut,
    /// A WebSocket client that reads --count replies late, and then 600 requests that stall
    RudeClients,
    /// The explorer's costliest pages at --count batches, and a payment's wait among 16 readers
    Explorer,
    /// Documents of ten events through a gateway's API, on 64 connections, until the chain has them
    Gateway,
    /// Credits sent to a second network: one at a time, and then --count packets that wait for a relayer
    Link,
}

#[derive(clap::Args)]
pub struct Bench {
    workload: Kind,
    #[arg(long, default_value_t = 4)]
    validators: usize,
    /// How many of what the workload counts [default: by workload]
    #[arg(long)]
    count: Option<u32>,
    #[command(flatten)]
    links: LinkOptions,
    #[command(flatten)]
    binary: NodeBinary,
}

impl Bench {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        if cfg!(debug_assertions) {
            app.warn("this build is not optimised, so its figures say little; `make build` makes one that is");
        }
        let workload = match self.workload {
            Kind::Issue => Workload::Issue,
            Kind::Transfer => Workload::Transfer,
            Kind::Swap => Workload::Swap,
            Kind::Purchase => Workload::Purchase,
            Kind::Latency => Workload::Latency,
            Kind::Sync => Workload::Sync,
            Kind::Join => Workload::Join,
            Kind::Audit => Workload::Audit,
            Kind::Imports => Workload::Imports,
            Kind::DeadValidator => Workload::DeadValidator,
            Kind::PowerCut => Workload::PowerCut,
            Kind::Explorer => Workload::Explorer,
            Kind::Gateway => Workload::Gateway,
            Kind::Link => Workload::Link,
            Kind::SoldOut => Workload::SoldOut,
            Kind::RudeClients => Workload::RudeClients,
        };
        let (unit, usual, _) = workload.scale();
        let count = self.count.unwrap_or(usual);
        let links = workload.links().map(|usual| self.links.over(usual)).or(self.links.links());
        let measuring =
            on_a_throwaway(self.validators, links, &self.binary, async |testnet| testnet.bench(workload, count).await);
        let it = measuring.await?;

        let facts = Facts::default()
            .with(
                "done",
                format_args!("{count} {unit} in {:.2} s, on {}", it.seconds, counted(self.validators, "validator")),
            )
            .with_each("links", links)
            .with("per_second", format_args!("{:.0}", it.per_second));
        let figures =
            [("p50_ms", it.p50_ms), ("p99_ms", it.p99_ms), ("max_ms", it.max_ms)].into_iter().chain(it.figures.clone());
        let facts = figures.fold(facts, |facts, (name, value)| facts.with(name, format_args!("{value:.2}")));
        let mut fields = json!(it);
        fields["workload"] = json!(workload);
        fields["validators"] = json!(self.validators);
        fields["links"] = json!(links);
        Ok(Printout::new(&fields, facts))
    }
}
