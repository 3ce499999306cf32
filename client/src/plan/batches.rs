//! Importing a file of batches. The whole file is checked, also against the chain, before anything is sent.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use daucus_genesis::ParticipantKey;
use daucus_rpc::Client;
use daucus_rpc::api::{GetNonce, ListParticipants};
use daucus_runtime::action::Action;
use daucus_runtime::mass_id::{AmendMassId, Batch, ExtendMassId, MassIdRecord, SubmitMassId};
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::{Address, Note, listed};

use crate::batches::{COLUMNS, Listed, Reader, Standing, compare, is_weighed_plainly, weigh_plainly};
use crate::lookup::for_each_mass_id;
use crate::table::{BadFile, Conventions, Problem, SkippedRows};
use crate::{Advice, Advised, InForce};

/// What a batch needs. The actions are made one transaction's worth at a time, to keep a large file's memory small.
#[derive(Clone)]
enum Need {
    Submit,
    Extend(Box<ExtendMassId>),
    Amend(Note),
}

/// What it takes to bring the chain up to date with a file of batches.
#[non_exhaustive]
pub struct BatchImport {
    /// Every batch that could be read, whether or not the chain has it.
    pub batches: Vec<Listed>,
    /// The columns that were passed over.
    pub unknown_columns: Vec<String>,
    /// The names that no registrar has registered, which may be misspelt.
    pub unregistered: Vec<String>,
    /// A ticket such as `1,234` or `1234.0`, if there is one. Typed as `1234`, it would be another batch.
    pub formatted_ticket: Option<String>,
    /// The rows that were left out, if bad ones may be.
    pub skipped: Option<SkippedRows>,
    /// The files that the batches give as evidence, which should be kept before anything is sent.
    pub evidence: Vec<PathBuf>,
    /// By the batch's place in `batches`.
    work: Vec<(usize, Need)>,
}

impl BatchImport {
    /// Plans for `integrator`. `key` is the participant key, or why there is none, which matters only if the file holds
    /// names. With a reason to amend, a batch that disagrees with the chain replaces what the chain says.
    pub async fn plan(
        client: &Client,
        integrator: Address,
        key: anyhow::Result<ParticipantKey>,
        path: &Path,
        conventions: &Conventions,
        reason_to_amend: Option<&Note>,
    ) -> anyhow::Result<Self> {
        let now = client.call(&GetNonce { account: integrator, lane: 0 }).await?.now;
        let mut reader = Reader::new(integrator, key, now);
        let (mut batches, mut problems, conventions) = reader.read(path, conventions)?;
        if !conventions.skip_bad_rows {
            BadFile::unless_none(path.display(), std::mem::take(&mut problems))?;
        }
        if InForce::fetch(client).await?.is_first() {
            batches.iter_mut().for_each(|listed| weigh_plainly(&mut listed.batch));
        }

        let ids: Vec<_> = batches.iter().map(|listed| listed.batch.id).collect();
        let mut needs = vec![Some(Need::Submit); batches.len()];

        for_each_mass_id(client, &ids, |place, record| {
            // A weighing that went in the first way still stands for the same row, unless the user wants it restated.
            if reason_to_amend.is_none() && is_weighed_plainly(&record.batch) {
                weigh_plainly(&mut batches[place].batch);
            }
            match need(integrator, &record, &batches[place].batch, reason_to_amend) {
                Ok(need) => needs[place] = need,
                Err(message) => problems.push(Problem::of_line(batches[place].line, message)),
            }
        })
        .await?;
        let bad_lines: BTreeSet<_> = problems.iter().map(|problem| problem.line).collect();
        let skipped = SkippedRows::of(path, COLUMNS, &conventions, problems)?;
        let (batches, needs): (Vec<_>, Vec<_>) =
            batches.into_iter().zip(needs).filter(|(listed, _)| !bad_lines.contains(&listed.line)).unzip();
        let work = needs.into_iter().enumerate().filter_map(|(place, need)| Some((place, need?))).collect();

        for participant in client.list(ListParticipants::default()).await? {
            reader.names.remove(&participant.id);
        }
        let mut unregistered: Vec<_> = reader.names.into_values().collect();
        unregistered.sort();
        let evidence = reader.files.into_keys().collect();
        Ok(Self { batches, unknown_columns: reader.unknown_columns, unregistered, formatted_ticket: reader.formatted_ticket, skipped, evidence, work })
    }

    /// One for each batch that the chain lacks, or knows less of.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = Action> {
        self.work.iter().map(|(place, need)| {
            let batch = self.batches[*place].batch.clone();
            match need.clone() {
                Need::Submit => SubmitMassId { batch }.into(),
                Need::Extend(extension) => (*extension).into(),
                Need::Amend(reason) => AmendMassId { batch, reason }.into(),
            }
        })
    }

    /// The batch of the action at this place among [`BatchImport::actions`].
    pub fn batch_of(&self, action: usize) -> &Listed {
        &self.batches[self.work[action].0]
    }

    /// Drops the refusals of batches that the chain has after all: an earlier run that was killed may have had a last
    /// transaction on its way. Returns how many of the file's batches needed nothing, those included.
    pub async fn excuse(&self, client: &Client, refused: &mut Vec<(usize, Refusal)>) -> anyhow::Result<usize> {
        let doubtful: Vec<_> = refused.iter().map(|(action, _)| &self.batch_of(*action).batch).collect();
        let ids: Vec<_> = doubtful.iter().map(|batch| batch.id).collect();
        let mut arrived = BTreeSet::new();
        for_each_mass_id(client, &ids, |place, record| {
            if let Standing::None = compare(&record.batch, doubtful[place]) {
                arrived.insert(record.batch.id);
            }
        })
        .await?;
        refused.retain(|(action, _)| !arrived.contains(&self.batch_of(*action).batch.id));
        Ok(self.batches.len() - self.work.len() + arrived.len())
    }
}

fn need(
    integrator: Address,
    record: &MassIdRecord,
    batch: &Batch,
    reason_to_amend: Option<&Note>,
) -> Result<Option<Need>, Advised> {
    let mass_id = batch.id;
    let (need, what) = match compare(&record.batch, batch) {
        Standing::None => return Ok(None),
        Standing::Extension(extension) => (Some(Need::Extend(extension)), "it adds to what the chain has".into()),
        Standing::Conflict(fields) => {
            (reason_to_amend.cloned().map(Need::Amend), format!("it conflicts with the chain in {}", listed(fields)))
        }
    };
    let obstacle = if record.revocation.is_some() {
        Refusal::MassIdRevoked { mass_id }
    } else if record.has_passed() {
        Refusal::MassIdFrozen { mass_id }
    } else if record.submitter != integrator {
        Refusal::NotOwner { owner: record.submitter }
    } else {
        return need.map(Some).ok_or_else(|| Advice::Amend.about(format_args!("{what} (MassID {mass_id})")));
    };
    Err(format!("{what}, but {obstacle}").into())
}
