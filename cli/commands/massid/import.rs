//! `massid import`.

use std::path::PathBuf;

use daucus_client::plan::{BatchImport, Duplicate};
use daucus_runtime::event::Event;
use daucus_runtime::mass_id::Batch;
use daucus_runtime::value::{Note, listed};
use serde_json::{Value, json};

use crate::app::App;
use crate::conventions::TableOptions;
use crate::evidence::EvidenceOptions;
use crate::printout::{Printout, counted, or_blank};
use crate::sending::Signing;
use crate::skipping::set_aside;

const NAMES_SHOWN: usize = 10;
const DUPLICATES_SHOWN: usize = 50;

#[derive(clap::Args)]
pub struct Import {
    /// A weighbridge log (CSV, TSV or xlsx), JSON, JSON Lines, or the Carrot Network's MassID JSON
    file: PathBuf,
    /// Replace what the chain says wherever the file disagrees with it
    #[arg(long, requires = "reason")]
    amend: bool,
    /// Why it is amended
    #[arg(long, requires = "amend")]
    reason: Option<Note>,
    /// A TOML file that says which of a table's columns are which; `massid map` drafts one
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Import the good rows of a table, and write the others, with their reasons, to a file beside it
    #[arg(long)]
    skip_bad_rows: bool,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    evidence: EvidenceOptions,
}

#[derive(serde::Serialize)]
struct Fields<'a> {
    #[serde(flatten)]
    counts: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    mass_ids: Option<Vec<&'a Batch>>,
}

impl Import {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        let dry_run = signing.dry_run;
        let session = signing.open(app).await?;
        let key = app.participant_key().await;
        let mut conventions = self.table.conventions();
        conventions.skip_bad_rows = self.skip_bad_rows;
        if let Some(map) = &self.map {
            conventions = conventions.with_map(map)?;
        }
        let mut plan =
            BatchImport::plan(&app.client, session.address(), key, &self.file, &conventions, self.reason.as_ref())
                .await?;
        point_out(app, &plan);
        let duplicates = plan.duplicates(dry_run.then_some(&app.client)).await?;
        warn_of(app, &duplicates);
        let skipped = set_aside(app, plan.skipped.take(), dry_run)?;
        self.evidence.keep(app, &plan.evidence, dry_run)?;
        let mut bulk = session.send_each("Importing", plan.actions()).await?;
        let present = plan.excuse(&app.client, &mut bulk.refused).await?;

        let count = |is: fn(&Event) -> bool| bulk.outcome.events.iter().filter(|event| is(event)).count();
        let submitted = count(|event| matches!(event, Event::MassIdSubmitted { .. }));
        let extended = count(|event| matches!(event, Event::MassIdExtended { .. }));
        let amended = count(|event| matches!(event, Event::MassIdAmended { .. }));
        let counts = json!({
            "submitted": submitted,
            "extended": extended,
            "amended": amended,
            "already_present": present,
            "unregistered": plan.unregistered,
            "likely_duplicates": duplicates, "skipped": skipped,
        });
        let mass_ids = (dry_run && app.as_json).then(|| plan.batches.iter().map(|listed| &listed.batch).collect());
        let read = counted(plan.batches.len(), "batch");
        let text = format!(
            "Read {read}: {submitted} submitted, {extended} extended, {amended} amended, {present} already present."
        );
        let report =
            Printout::new(&Fields { counts: bulk.outcome.with_fate(counts), mass_ids }, bulk.outcome.framed(text));
        Ok(bulk.conclude(report, |place| format!("line {}", plan.batch_of(place).line)))
    }
}

fn warn_of(app: &App, duplicates: &[Duplicate]) {
    for Duplicate { line, of, .. } in duplicates.iter().take(DUPLICATES_SHOWN) {
        let place = or_blank(of.line.map(|line| format!(", on line {line}")));
        app.warn(format_args!("line {line} is likely a duplicate of MassID {}{place}", of.mass_id));
    }
    if duplicates.len() > DUPLICATES_SHOWN {
        app.warn(format_args!(
            "{} more are likely duplicates, which --json lists",
            duplicates.len() - DUPLICATES_SHOWN
        ));
    }
}

/// Warns of what may be a misspelling.
fn point_out(app: &App, BatchImport { unknown_columns, unregistered, formatted_ticket, .. }: &BatchImport) {
    if let Some(ticket) = formatted_ticket {
        app.warn(format_args!("tickets such as {ticket:?} are taken as typed, so the same number in plain digits is another batch"));
    }
    if !unknown_columns.is_empty() {
        app.notice(format_args!("Passed over the columns {}.", listed(unknown_columns)));
    }
    if !unregistered.is_empty() {
        let shown = listed(unregistered.iter().take(NAMES_SHOWN).map(|name| format!("{name:?}")));
        app.notice(format_args!(
            "{} not registered, so check the spelling; their rewards will wait: {shown}",
            counted(unregistered.len(), "name")
        ));
    }
}
