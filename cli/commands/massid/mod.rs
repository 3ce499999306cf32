//! `massid`.

mod audit;
mod import;
mod map;

use std::collections::BTreeMap;

use daucus_client::{NameList, lookup};
use daucus_rpc::api::{GetMassId, ListMassIds};
use daucus_runtime::event::Event;
use daucus_runtime::mass_id::{MassId, MassIdRecord, RecordMassId, Stage};
use daucus_runtime::refusal::Refusal;
use daucus_runtime::revocation::RevokeMassId;
use daucus_runtime::value::Note;
use serde_json::json;

use crate::app::App;
use crate::names::NameOptions;
use crate::printout::{Facts, Printout, cells, counted, or_blank};
use crate::sending::{Signing, ToldBulk};

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Submit, extend or amend batches from a file (integrator)
    Import(import::Import),
    /// Draft a map of a weighbridge's own export, for `massid import --map`
    Map(map::Map),
    /// Audit batches under a methodology (verifier)
    Audit(audit::Audit),
    /// Give batches that have passed an audit their numbers (operator)
    Record(Which),
    /// Revoke a MassID and its certificates (operator)
    Revoke {
        id: String,
        #[arg(long)]
        reason: Note,
    },
    /// Show a MassID, by UUID, ticket or number
    Show {
        id: String,
        #[command(flatten)]
        names: NameOptions,
    },
    /// List MassIDs
    List {
        /// in-transit, finished, failed, passed, recorded, certified or revoked
        #[arg(long)]
        stage: Option<Stage>,
    },
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Which {
    /// MassIDs, by UUID, ticket or number
    pub ids: Vec<String>,
    /// Every MassID that awaits this
    #[arg(long)]
    pub all: bool,
}

impl Which {
    /// With `--all`, a batch that has been rejected or doubted since its pass is no failure: it only is not ready.
    pub fn hold_back_rejected(&self, app: &App, bulk: &mut ToldBulk) {
        let rejected = bulk.refused.extract_if(.., |(_, why)| {
            self.all && matches!(why, Refusal::RejectionStands { .. } | Refusal::HasTwin { .. })
        });
        for (_, why) in rejected {
            app.warn(format_args!("held back: {why}"));
        }
    }

    /// The MassIDs that were named, or else all in `waiting`.
    pub async fn resolve(
        &self,
        app: &App,
        waiting: ListMassIds,
        keep: impl Fn(&MassIdRecord) -> bool,
    ) -> anyhow::Result<Vec<MassId>> {
        if self.all {
            lookup::mass_ids_where(&app.client, waiting, keep).await
        } else {
            lookup::mass_ids(&app.client, &self.ids).await
        }
    }
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Import(import) => import.run(app, signing).await,
            Self::Map(map) => map.run(app),
            Self::Audit(audit) => audit.run(app, signing).await,
            Self::Record(which) => record(app, signing, which).await,
            Self::Revoke { id, reason } => {
                signing.send(app, RevokeMassId { mass_id: app.mass_id(&id).await?, reason }).await
            }
            Self::Show { id, names } => {
                let names = names.read(app).await?;
                let record = app.fetch(GetMassId { id: app.mass_id(&id).await? }).await?;
                let mut fields = json!(record);
                fields["stage"] = json!(record.stage());
                let named = record
                    .batch
                    .participants
                    .iter()
                    .filter_map(|party| Some((party.id.to_string(), names.name_of(&party.id)?)));
                fields["names"] = json!(named.collect::<BTreeMap<_, _>>());
                Ok(Printout::new(&fields, app.with_names(describe(&record, &names))))
            }
            Self::List { stage } => {
                let records = app.client.list(ListMassIds { stage, ..Default::default() }).await?;
                Ok(Printout::list(&records, ["massid", "number", "stage", "kg", "subtype"], |it| {
                    cells![
                        it.batch.id,
                        or_blank(it.recording.as_ref().map(|it| it.number)),
                        it.stage(),
                        it.batch.weight_kg,
                        it.batch.subtype
                    ]
                }))
            }
        }
    }
}

async fn record(app: &App, signing: Signing, which: Which) -> anyhow::Result<Printout> {
    let session = signing.open(app).await?;
    let ids = which.resolve(app, ListMassIds { stage: Some(Stage::Passed), ..Default::default() }, |_| true).await?;
    let mut bulk = session.send_each("Recording", ids.iter().map(|&mass_id| RecordMassId { mass_id })).await?;
    bulk.excuse(|why| which.all && matches!(why, Refusal::AlreadyRecorded { .. }));
    which.hold_back_rejected(app, &mut bulk);
    let recorded = bulk.outcome.events.iter().filter(|event| matches!(event, Event::MassIdRecorded { .. })).count();
    let report = bulk
        .outcome
        .report_with(json!({ "recorded": recorded }), format_args!("Recorded {}.", counted(recorded, "MassID")));
    Ok(bulk.conclude(report, |place| ids[place]))
}

fn describe(record: &MassIdRecord, names: &NameList) -> Facts {
    let batch = &record.batch;
    let events = batch
        .events
        .iter()
        .map(|event| format!("{}  {:9}  {}", event.at, event.step.title(), event.step.details()).trim_end().to_owned());
    let audits = record.audits.iter().map(|audit| {
        let result = audit.quantity.map_or("failed".into(), |quantity| format!("passed, for {quantity} credits"));
        let rules: String = audit.results.iter().map(|it| format!("\n  {:16} {}", it.rule, it.verdict)).collect();
        format!("{} {result}, by {} at {}{rules}", audit.methodology, audit.verifier, audit.at)
    });
    Facts::default()
        .with("MassID", batch.id)
        .with("Stage", record.stage())
        .with("Revision", record.revision)
        .with_each("Number", record.recording.as_ref().map(|it| it.number))
        .with(
            "Waste",
            format_args!(
                "{} kg of {}: {} {}",
                batch.weight_kg,
                batch.material,
                batch.subtype,
                or_blank(batch.waste_code.as_ref())
            ),
        )
        .with_each("Share of load", batch.share_kg.map(|share| format!("{share} kg")))
        .with("Origin", batch.place())
        .with("Submitted by", record.submitter)
        .with_each(
            "Participants",
            batch
                .participants
                .iter()
                .map(|party| format!("{:13}  {}", party.role.to_string(), names.called(&party.id))),
        )
        .with_each("Custody", events)
        .with_each("Evidence", &batch.evidence)
        .with_each("Audits", audits)
        .with_each(
            "REJECTED",
            record.rejections.iter().map(|it| format!("on {}: {}", it.rule, or_blank(it.reason.as_ref()))),
        )
        .with_each("Certificates", record.audits.iter().filter_map(|audit| audit.certificate))
        .with_each("Document", record.recording.as_ref().map(|it| it.document))
        .with_each("REVOKED", record.revocation.as_ref().map(|it| &it.reason))
}
