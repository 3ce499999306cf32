//! `massid import`. The whole file is checked, also against the chain, before anything is sent.

use std::collections::BTreeSet;
use std::path::PathBuf;

use daucus_rpc::api::{GetNonce, ListParticipants};
use daucus_runtime::action::Action;
use daucus_runtime::event::Event;
use daucus_runtime::mass_id::{AmendMassId, Batch, ExtendMassId, MassIdRecord, SubmitMassId};
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::{Address, Note, listed};
use serde_json::{Value, json};

use crate::app::App;
use crate::batches::{Difference, Listed, Reader, compare};
use crate::report::{Report, counted};
use crate::sending::Signing;
use crate::table::{BadFile, Conventions, Problem};

const NAMES_SHOWN: usize = 10;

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
    #[command(flatten)]
    conventions: Conventions,
}

/// What a batch needs. The actions are made one transaction's worth at a time, to keep a large file's memory small.
#[derive(Clone)]
enum Need {
    Submit,
    Extend(Box<ExtendMassId>),
    Amend(Note),
    Nothing,
}

#[derive(serde::Serialize)]
struct Fields<'a> {
    #[serde(flatten)]
    counts: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    mass_ids: Option<Vec<&'a Batch>>,
}

impl Import {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Report> {
        let (dry_run, session) = (signing.dry_run, signing.open(app).await?);
        let now = app.client.call(&GetNonce { account: session.address(), lane: 0 }).await?.now;
        let mut reader = Reader::new(session.address(), app.participant_key().await, now);
        let batches = reader.read(&self.file, &self.conventions)?;
        let needs = self.plan(app, session.address(), &batches).await?;
        let unregistered = point_out(app, &reader).await?;

        let work: Vec<_> = batches.iter().zip(needs).filter(|(_, need)| !matches!(need, Need::Nothing)).collect();
        let actions = work.iter().map(|(Listed { batch, .. }, need)| -> Action {
            match need.clone() {
                Need::Extend(extension) => (*extension).into(),
                Need::Amend(reason) => AmendMassId { batch: batch.clone(), reason }.into(),
                Need::Submit | Need::Nothing => SubmitMassId { batch: batch.clone() }.into(),
            }
        });
        let mut bulk = session.send_each("Importing", actions).await?;
        // An earlier run that was killed may have had a last transaction on its way.
        let (doubtful, mut arrived): (Vec<_>, _) =
            (bulk.refused.iter().map(|(place, _)| work[*place].0).collect(), BTreeSet::new());
        let ids: Vec<_> = doubtful.iter().map(|listed| listed.batch.id).collect();
        super::for_each_record(app, &ids, |place, record| {
            arrived.extend(
                matches!(compare(&record.batch, &doubtful[place].batch), Difference::None).then_some(record.batch.id),
            );
        })
        .await?;
        bulk.refused.retain(|(place, _)| !arrived.contains(&work[*place].0.batch.id));

        let count = |is: fn(&Event) -> bool| bulk.outcome.events.iter().filter(|event| is(event)).count();
        let submitted = count(|event| matches!(event, Event::MassIdSubmitted { .. }));
        let extended = count(|event| matches!(event, Event::MassIdExtended { .. }));
        let amended = count(|event| matches!(event, Event::MassIdAmended { .. }));
        let present = batches.len() - work.len() + arrived.len();
        let counts = json!({
            "submitted": submitted,
            "extended": extended,
            "amended": amended,
            "already_present": present,
            "unregistered": unregistered,
        });
        let mass_ids = (dry_run && app.as_json).then(|| batches.iter().map(|listed| &listed.batch).collect());
        let read = counted(batches.len(), "batch");
        let text = format!(
            "Read {read}: {submitted} submitted, {extended} extended, {amended} amended, {present} already present."
        );
        let report =
            Report::new(&Fields { counts: bulk.outcome.with_fate(counts), mass_ids }, bulk.outcome.framed(text));
        Ok(bulk.conclude(report, |place| format!("line {}", work[place].0.line)))
    }

    async fn plan(&self, app: &App, sender: Address, batches: &[Listed]) -> anyhow::Result<Vec<Need>> {
        let (mut needs, mut problems) = (vec![Need::Submit; batches.len()], Vec::new());
        let ids: Vec<_> = batches.iter().map(|listed| listed.batch.id).collect();
        super::for_each_record(app, &ids, |place, record| match self.need(sender, &record, &batches[place].batch) {
            Ok(need) => needs[place] = need,
            Err(message) => problems.push(Problem { line: batches[place].line, column: None, message }),
        })
        .await?;
        BadFile::unless_none(self.file.display(), problems)?;
        Ok(needs)
    }

    fn need(&self, sender: Address, record: &MassIdRecord, batch: &Batch) -> Result<Need, String> {
        let mass_id = batch.id;
        let (need, what) = match compare(&record.batch, batch) {
            Difference::None => return Ok(Need::Nothing),
            Difference::Extension(extension) => (Some(Need::Extend(extension)), "it adds to what the chain has".into()),
            Difference::Conflict(fields) => {
                (self.reason.clone().map(Need::Amend), format!("it conflicts with the chain in {}", listed(fields)))
            }
        };
        let obstacle = match () {
            () if record.revocation.is_some() => Refusal::MassIdRevoked { mass_id },
            () if record.has_passed() => Refusal::MassIdFrozen { mass_id },
            () if record.submitter != sender => Refusal::NotOwner { owner: record.submitter },
            () => {
                return need.ok_or_else(|| {
                    format!("{what} (MassID {mass_id}); if the file is right, add --amend --reason TEXT")
                });
            }
        };
        Err(format!("{what}, but {obstacle}"))
    }
}

/// Warns of what may be a misspelling, and returns the names that no registrar has registered.
async fn point_out(app: &App, reader: &Reader) -> anyhow::Result<Vec<String>> {
    if !reader.unknown_columns.is_empty() {
        app.notice(format_args!("Passed over the columns {}.", listed(&reader.unknown_columns)));
    }
    let registered: BTreeSet<_> =
        app.client.list(ListParticipants::default()).await?.into_iter().map(|it| it.id).collect();
    let mut names: Vec<_> =
        reader.names.iter().filter(|(id, _)| !registered.contains(id)).map(|(_, name)| name.clone()).collect();
    names.sort();
    if !names.is_empty() {
        let shown = listed(names.iter().take(NAMES_SHOWN).map(|name| format!("{name:?}")));
        app.notice(format_args!(
            "{} not registered, so check the spelling; their rewards will wait: {shown}",
            counted(names.len(), "name")
        ));
    }
    Ok(names)
}
