//! `bench`.

use daucus_testnet::bench::Workload;
use serde_json::json;

use super::testnet::on_a_throwaway;
use crate::report::{Facts, Report, counted};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Batches from submission to certificate, 100 in a transaction
    Issue,
    /// Transfers of credits between 1,000 accounts, one in a transaction
    Transfer,
    /// Buying and retiring across --count certificates, and across a tenth as many
    Purchase,
    /// One transaction at a time on an idle network, until it is final
    Latency,
    /// A new node catching up with the blocks of `issue`
    Sync,
}

#[derive(clap::Args)]
pub struct Bench {
    workload: Kind,
    #[arg(long, default_value_t = 4)]
    validators: usize,
    /// How many batches, transfers or certificates [default: by workload]
    #[arg(long)]
    count: Option<u32>,
}

impl Bench {
    pub async fn run(self) -> anyhow::Result<Report> {
        let workload = match self.workload {
            Kind::Issue => Workload::Issue,
            Kind::Transfer => Workload::Transfer,
            Kind::Purchase => Workload::Purchase,
            Kind::Latency => Workload::Latency,
            Kind::Sync => Workload::Sync,
        };
        let (unit, usual, _) = workload.scale();
        let count = self.count.unwrap_or(usual);
        let it = on_a_throwaway(self.validators, async |testnet| testnet.bench(workload, count).await).await?;

        let facts = Facts::default()
            .with(
                "done",
                format_args!("{count} {unit} in {:.2} s, on {}", it.seconds, counted(self.validators, "validator")),
            )
            .with("per_second", format_args!("{:.0}", it.per_second));
        let figures = [("p50_ms", it.p50_ms), ("p99_ms", it.p99_ms)].into_iter().chain(it.figures.clone());
        let facts = figures.fold(facts, |facts, (name, value)| facts.with(name, format_args!("{value:.2}")));
        let mut fields = json!(it);
        (fields["workload"], fields["validators"]) = (json!(workload), json!(self.validators));
        Ok(Report::new(&fields, facts))
    }
}
