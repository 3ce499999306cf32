//! `massid`.

mod audit;
mod import;
mod list;
mod map;
mod show;

use std::collections::BTreeSet;
use std::path::PathBuf;

use daucus_client::lookup;
use daucus_rpc::api::ListMassIds;
use daucus_runtime::action::Action;
use daucus_runtime::event::Event;
use daucus_runtime::mass_id::{MassId, MassIdRecord, RecordMassId, Stage, VoidMassId};
use daucus_runtime::refusal::Refusal;
use daucus_runtime::revocation::RevokeMassId;
use daucus_runtime::value::Note;
use serde_json::json;

use crate::app::App;
use crate::conventions::TableOptions;
use crate::exit::Usage;
use crate::names::NameOptions;
use crate::printout::{Printout, counted};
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
    /// Withdraw your own batches before they pass; `massid import --replace` can then submit them afresh (integrator)
    Void {
        #[command(flatten)]
        batches: Batches,
        #[arg(long)]
        reason: Note,
    },
    /// Revoke MassIDs and their certificates (operator)
    Revoke {
        #[command(flatten)]
        batches: Batches,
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
    List(list::List),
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

#[derive(clap::Args)]
pub struct Batches {
    /// MassIDs, by UUID, ticket or number
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// A table with the column massid or ticket, as `massid list --csv` writes
    #[arg(long)]
    file: Option<PathBuf>,
    #[command(flatten)]
    table: TableOptions,
}

impl Batches {
    /// Each once, in the order given.
    pub async fn resolve(&self, app: &App) -> anyhow::Result<Vec<MassId>> {
        let mut ids = lookup::mass_ids(&app.client, &self.ids).await?;
        if let Some(path) = &self.file {
            ids.extend(lookup::mass_ids_in(&app.client, path, &self.table.conventions()).await?);
        }
        let mut seen = BTreeSet::new();
        ids.retain(|id| seen.insert(*id));
        Ok(ids)
    }

    async fn send<A: Into<Action>>(
        &self,
        app: &App,
        signing: Signing,
        action: impl Fn(MassId) -> A,
    ) -> anyhow::Result<Printout> {
        if self.ids.is_empty() && self.file.is_none() {
            return Err(Usage("name some MassIDs, or give --file".into()).into());
        }
        signing.revoke_each(app, &self.resolve(app).await?, |id| action(*id)).await
    }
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
            Self::Void { batches, reason } => {
                batches.send(app, signing, |mass_id| VoidMassId { mass_id, reason: reason.clone() }).await
            }
            Self::Revoke { batches, reason } => {
                batches.send(app, signing, |mass_id| RevokeMassId { mass_id, reason: reason.clone() }).await
            }
            Self::Show { id, names } => show::run(app, &id, &names.read(app).await?).await,
            Self::List(list) => list.run(app).await,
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
    bulk.conclude_for_batches(report, &ids).await
}
