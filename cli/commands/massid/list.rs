//! `massid list`.

use std::collections::BTreeSet;

use daucus_client::lookup::{self, Tickets};
use daucus_client::table::to_csv;
use daucus_rpc::api::ListMassIds;
use daucus_runtime::mass_id::{MassIdRecord, Stage};
use daucus_runtime::value::{Period, Reference, Timestamp, listed};

use crate::app::App;
use crate::arguments;
use crate::printout::{Printout, cells, or_blank};

#[derive(clap::Args)]
pub struct List {
    /// in-transit, finished, failed, passed, recorded, certified or revoked
    #[arg(long)]
    stage: Option<Stage>,
    /// When they were picked up, in UTC: 2026, 2026-Q4, 2026-10 or 2026-01-01..2026-06-30
    #[arg(long, value_parser = arguments::period)]
    period: Option<Period>,
    /// Only those that list this business, or one of its aliases
    #[arg(long)]
    participant: Option<String>,
    /// Print them as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

#[derive(serde::Serialize)]
struct Listed<'a> {
    #[serde(flatten)]
    record: &'a MassIdRecord,
    ticket: Option<&'a Reference>,
}

const HEADER: [&str; 9] = ["massid", "number", "stage", "kg", "subtype", "ticket", "picked_up", "recycled", "failed"];

fn picked_up_at(record: &MassIdRecord) -> Option<Timestamp> {
    record.batch.events.first().map(|event| event.at)
}

fn row(Listed { record, ticket }: &Listed) -> [String; 9] {
    let batch = &record.batch;
    let failures = record.current_audits().flat_map(|audit| audit.failures()).map(|result| &result.rule);
    let failed: BTreeSet<_> = failures.chain(record.rejections.iter().map(|rejection| &rejection.rule)).collect();
    cells![
        batch.id,
        or_blank(record.recording.as_ref().map(|recording| recording.number)),
        record.stage(),
        batch.weight_kg,
        batch.subtype,
        or_blank(*ticket),
        or_blank(picked_up_at(record).map(|at| at.date())),
        or_blank(batch.recycled_at().map(|at| at.date())),
        listed(failed)
    ]
}

impl List {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        let spellings = match &self.participant {
            Some(name) => {
                lookup::spellings_of(&app.client, app.participant(name).await?).await?.into_iter().map(Some).collect()
            }
            None => vec![None],
        };
        let mut records = Vec::new();
        for participant in spellings {
            records
                .extend(app.client.list(ListMassIds { stage: self.stage, participant, ..Default::default() }).await?);
        }
        let mut seen = BTreeSet::new();
        let is_in_period = |record: &MassIdRecord| {
            self.period.zip(picked_up_at(record)).is_none_or(|(period, at)| period.contains(at))
        };
        records.retain(|record| is_in_period(record) && seen.insert(record.batch.id));

        let tickets = Tickets::of(&app.client, &Vec::from_iter(seen)).await?;
        let listed: Vec<_> =
            records.iter().map(|record| Listed { record, ticket: tickets.ticket(&record.batch.id) }).collect();
        if self.csv {
            return Ok(Printout::new(&(), to_csv(&HEADER, listed.iter().map(row))?));
        }
        Ok(Printout::list(&listed, HEADER, row))
    }
}
