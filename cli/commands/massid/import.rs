//! `massid import`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use daucus_client::lookup::Tickets;
use daucus_client::plan::{Amendment, BatchImport, Corrections, Duplicate};
use daucus_runtime::event::Event;
use daucus_runtime::mass_id::Batch;
use daucus_runtime::value::{Note, listed};
use serde_json::{Value, json};

use crate::app::App;
use crate::conventions::TableOptions;
use crate::evidence::EvidenceOptions;
use crate::names::NameOptions;
use crate::printout::{Printout, cells, counted, or_blank, table};
use crate::sending::Signing;
use crate::skipping::set_aside;

const NAMES_SHOWN: usize = 10;
const DUPLICATES_SHOWN: usize = 50;
const AMENDMENTS_SHOWN: usize = 50;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("correcting").multiple(true))]
pub struct Import {
    /// A weighbridge log (CSV, TSV or xlsx), JSON, JSON Lines, or the Carrot Network's MassID JSON
    file: PathBuf,
    /// Replace what the chain says wherever the file disagrees with it
    #[arg(long, requires = "reason", group = "correcting")]
    amend: bool,
    /// Go on even if most of the file's batches would be amended
    #[arg(long, requires = "amend")]
    amend_most: bool,
    /// Submit this ticket's row afresh, in place of its voided or revoked batch; give it once for each
    #[arg(long, value_name = "TICKET", requires = "reason", group = "correcting")]
    replace: Vec<String>,
    /// Why it is amended or replaced
    #[arg(long, requires = "correcting")]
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
    #[command(flatten)]
    names: NameOptions,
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
        let mut corrections = Corrections::default();
        corrections.amend = self.reason.clone().filter(|_| self.amend);
        corrections.amend_most = self.amend_most;
        corrections.replace = self.reason.map(|reason| (self.replace, reason));
        let names = self.names.read(app).await?;
        let mut plan =
            BatchImport::plan(&app.client, session.address(), key, &self.file, &conventions, &corrections, &names)
                .await?;
        point_out(app, &plan);
        let duplicates = plan.duplicates(dry_run.then_some(&app.client)).await?;
        warn_of(app, &plan, &duplicates).await?;
        let skipped = set_aside(app, plan.skipped.take(), dry_run)?;
        self.evidence.keep(app, &plan.evidence, dry_run)?;
        let mut bulk = session.send_each("Importing", plan.actions()).await?;
        let present = plan.excuse(&app.client, &mut bulk.refused).await?;

        let count = |is: fn(&Event) -> bool| bulk.outcome.events.iter().filter(|event| is(event)).count();
        let replaced = count(|event| matches!(event, Event::MassIdReplaced { .. }));
        let submitted = count(|event| matches!(event, Event::MassIdSubmitted { .. })) - replaced;
        let extended = count(|event| matches!(event, Event::MassIdExtended { .. }));
        let amended = count(|event| matches!(event, Event::MassIdAmended { .. }));
        let amendments = plan.amendments();
        let unregistered: Vec<_> = plan.unregistered.iter().map(|it| &it.name).collect();
        let suggestions: BTreeMap<_, _> =
            plan.unregistered.iter().filter_map(|it| Some((&it.name, it.suggestion.as_ref()?))).collect();
        let counts = json!({
            "submitted": submitted, "extended": extended, "amended": amended, "replaced": replaced, "already_present": present,
            "amendments": amendments, "unregistered": unregistered, "suggestions": suggestions, "likely_duplicates": duplicates,
            "skipped": skipped, "left_out": plan.left_out,
        });
        let mass_ids = (dry_run && app.as_json).then(|| plan.batches.iter().map(|listed| &listed.batch).collect());
        let read = counted(plan.batches.len(), "batch");
        let replaced = if replaced == 0 { String::new() } else { format!("{replaced} replaced, ") };
        let text = format!(
            "Read {read}: {submitted} submitted, {extended} extended, {amended} amended, {replaced}{present} already present.{}",
            changes(&amendments)
        );
        let report =
            Printout::new(&Fields { counts: bulk.outcome.with_fate(counts), mass_ids }, bulk.outcome.framed(text));
        Ok(bulk.conclude(report, |place| format!("line {}", plan.batch_of(place).line)))
    }
}

/// Each field that is amended, old and new.
fn changes(amendments: &[Amendment]) -> String {
    let rows = amendments.iter().take(AMENDMENTS_SHOWN).flat_map(|it| {
        let name = it.ticket.as_ref().map_or_else(|| it.mass_id.to_string(), ToString::to_string);
        it.changes.iter().map(move |change| cells![name, change.field, change.old, change.new])
    });
    let table = table(["ticket", "field", "old", "new"], rows);
    match amendments.len() {
        0 => String::new(),
        1..=AMENDMENTS_SHOWN => format!("\n{table}"),
        all => format!("\n{table}\n... and {} more, which --json lists", all - AMENDMENTS_SHOWN),
    }
}

async fn warn_of(app: &App, plan: &BatchImport, duplicates: &[Duplicate]) -> anyhow::Result<()> {
    let shown = &duplicates[..duplicates.len().min(DUPLICATES_SHOWN)];
    let tickets = Tickets::of(&app.client, &shown.iter().map(|it| it.of.mass_id).collect::<Vec<_>>()).await?;
    for Duplicate { line, of, .. } in shown {
        let place = or_blank(of.line.map(|line| format!(", on line {line}")));
        let ticket = or_blank(
            plan.ticket_of(&of.mass_id).or(tickets.ticket(&of.mass_id)).map(|ticket| format!(", ticket {ticket}")),
        );
        app.warn(format_args!("line {line} is likely a duplicate of MassID {}{place}{ticket}", of.mass_id));
    }
    if duplicates.len() > DUPLICATES_SHOWN {
        app.warn(format_args!(
            "{} more are likely duplicates, which --json lists",
            duplicates.len() - DUPLICATES_SHOWN
        ));
    }
    Ok(())
}

/// Warns of what may be a misspelling.
fn point_out(app: &App, plan: &BatchImport) {
    let BatchImport { unknown_columns, unregistered, formatted_ticket, unknown_subtypes, left_out, .. } = plan;
    if !unknown_subtypes.is_empty() {
        app.warn(format_args!(
            "no methodology in use takes the subtypes {}, so those batches will fail their audits",
            listed(unknown_subtypes)
        ));
    }
    if *left_out > 0 {
        app.notice(format_args!("Left out {}, as the map says.", counted(*left_out, "row")));
    }
    if let Some(ticket) = formatted_ticket {
        app.warn(format_args!(
            "tickets such as {ticket:?} are taken as typed, so the same number in plain digits is another batch"
        ));
    }
    if !unknown_columns.is_empty() {
        app.notice(format_args!("Passed over the columns {}.", listed(unknown_columns)));
    }
    if !unregistered.is_empty() {
        let shown = listed(unregistered.iter().take(NAMES_SHOWN).map(|it| format!("{:?}", it.name)));
        app.notice(format_args!(
            "{} not registered, so check the spelling: {shown}\nThey cannot be paid until they are. A small generator that is \
             certified before then loses half its share for good.",
            counted(unregistered.len(), "name")
        ));
    }
    for (name, meant) in
        unregistered.iter().filter_map(|it| Some((&it.name, it.suggestion.as_ref()?))).take(NAMES_SHOWN)
    {
        app.warn(format_args!("{name:?} is not registered; did you mean {meant:?}? If so, a registrar can say so with `daucus participant alias`"));
    }
}
