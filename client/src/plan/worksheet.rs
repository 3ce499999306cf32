//! The sheet that a verifier fills in.

use daucus_rpc::Client;
use daucus_runtime::mass_id::{MassId, MassIdRecord, Verdict};
use daucus_runtime::methodology::{Methodology, Rule};
use daucus_runtime::value::Name;

use super::attested_rules;
use crate::InForce;
use crate::lookup::{Tickets, for_each_mass_id};
use crate::table::to_csv;
use crate::words::{cells, or_blank};

#[rustfmt::skip]
const HEADER: [&str; 14] = [
    "mass_id", "rule", "verdict", "reason", "standing", "weight_kg", "picked_up_at", "vehicle", "transport_manifest",
    "recycling_manifest", "ticket", "history", "revision", "block",
];

/// A sheet to fill in, as CSV: a row for each attested rule of each batch, and for each failure of `unique`, with facts
/// to check them by, and the revision and the block that those are from.
pub async fn worksheet(client: &Client, ids: &[MassId], methodology: &Methodology) -> anyhow::Result<String> {
    let block = InForce::fetch(client).await?.height();
    let unique = Rule::Unique.name();
    let tickets = Tickets::of(client, ids).await?;
    let mut rows = Vec::new();
    for_each_mass_id(client, ids, |_, record| {
        let batch = &record.batch;
        let doubted = Some(&unique).filter(|rule| standing(&record, rule).is_some());
        rows.extend(attested_rules(methodology).chain(doubted).map(|rule| {
            cells![
                batch.id,
                rule,
                "",
                "",
                or_blank(standing(&record, rule)),
                batch.weight_kg,
                or_blank(batch.events.first().map(|first| first.at)),
                or_blank(batch.vehicle()),
                or_blank(batch.transport_manifest.as_ref()),
                or_blank(batch.recycling_manifest.as_ref()),
                or_blank(tickets.ticket(&batch.id)),
                tickets.history(&batch.id),
                record.revision,
                block
            ]
        }));
    })
    .await?;
    to_csv(&HEADER, rows)
}

/// What stands against a batch on one rule: a rejection, of any revision, or a failure of this one.
fn standing(record: &MassIdRecord, rule: &Name) -> Option<Verdict> {
    if let Some(rejection) = record.rejections.iter().find(|rejection| rejection.rule == *rule) {
        return Some(Verdict::Rejected { reason: rejection.reason.clone() });
    }
    let audits = record.audits.iter().filter(|audit| audit.revision == record.revision);
    let mut failures = audits.flat_map(|audit| audit.failures());
    failures
        .find(|result| result.rule == *rule && matches!(result.verdict, Verdict::Failed { .. }))
        .map(|result| result.verdict.clone())
}
