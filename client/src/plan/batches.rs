//! Importing a file of batches. The whole file is checked, also against the chain, before anything is sent.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use daucus_genesis::ParticipantKey;
use daucus_rpc::Client;
use daucus_rpc::api::{GetNonce, ListMethodologies};
use daucus_runtime::action::Action;
use daucus_runtime::mass_id::{
    AmendMassId, Batch, ExtendMassId, MassId, MassIdRecord, NoteTicket, ReplaceMassId, SubmitMassId, SubmitTicket,
};
use daucus_runtime::methodology::Rule;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::{Address, Hash, Name, Note, Reference, listed};
use serde::Serialize;

use super::Register;
use crate::batches::{Contents, FieldChange, Listed, Reader, Standing, compare, is_weighed_plainly, weigh_plainly};
use crate::lookup::{self, for_each_mass_id};
use crate::table::{BadFile, Conventions, Problem, SkippedRows};
use crate::{Advice, Advised, InForce, NameList};

/// So few amendments are no sign of a wrong option, even if they are all of a file.
const FEW_AMENDMENTS: usize = 3;

/// What a batch needs. The actions are made one transaction's worth at a time, to keep a large file's memory small.
#[derive(Clone)]
enum Need {
    Submit,
    Extend(Box<ExtendMassId>),
    Amend(Note, Vec<FieldChange>),
    Replace(MassId, Note),
    NoteTicket,
}

/// What an import may do beyond adding to the chain.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Corrections {
    /// With a reason, a batch that disagrees with the chain replaces what the chain says.
    pub amend: Option<Note>,
    /// Whether most of the file's batches may be amended, which is more often a wrong option than a correction.
    pub amend_most: bool,
    /// The tickets or UUIDs of voided or revoked batches to submit afresh, with a reason.
    pub replace: Option<(Vec<String>, Note)>,
}

/// What would change in one batch.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Amendment {
    /// Where it is in the file.
    pub line: usize,
    /// Its id.
    pub mass_id: MassId,
    /// Absent if the file names it by its id.
    pub ticket: Option<Reference>,
    /// Each field, old and new.
    pub changes: Vec<FieldChange>,
}

/// A name that no registrar has registered.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unregistered {
    /// As the file first spells it.
    pub name: String,
    /// A registered name that it may be a misspelling of.
    pub suggestion: Option<String>,
}

/// What it takes to bring the chain up to date with a file of batches.
#[non_exhaustive]
pub struct BatchImport {
    /// Every batch that could be read, whether or not the chain has it.
    pub batches: Vec<Listed>,
    /// The columns that were passed over.
    pub unknown_columns: Vec<String>,
    /// How many rows the map leaves out.
    pub left_out: usize,
    /// In the order of the alphabet.
    pub unregistered: Vec<Unregistered>,
    /// The file's subtypes that no methodology in use takes.
    pub unknown_subtypes: BTreeSet<Name>,
    /// A ticket such as `1,234` or `1234.0`, if there is one. Typed as `1234`, it would be another batch.
    pub formatted_ticket: Option<String>,
    /// The rows that were left out, if bad ones may be.
    pub skipped: Option<SkippedRows>,
    /// The files that the batches give as evidence, which should be kept before anything is sent.
    pub evidence: Vec<PathBuf>,
    tickets: HashMap<MassId, Reference>,
    keeps_tickets: bool,
    /// By the batch's place in `batches`.
    work: Vec<(usize, Need)>,
}

impl BatchImport {
    /// Plans for `integrator`. `key` is the participant key, or why there is none, which matters only if the file holds
    /// names. `names` is the integrator's own list, to suggest from.
    pub async fn plan(
        client: &Client,
        integrator: Address,
        key: anyhow::Result<ParticipantKey>,
        path: &Path,
        conventions: &Conventions,
        corrections: &Corrections,
        names: &NameList,
    ) -> anyhow::Result<Self> {
        let now = client.call(&GetNonce { account: integrator, lane: 0 }).await?.now;
        let hashing = key.as_ref().ok().cloned();
        let mut reader = Reader::new(integrator, key, now);
        let mut contents = reader.read(path, conventions)?;
        if !conventions.skip_bad_rows {
            BadFile::unless_none(path.display(), std::mem::take(&mut contents.problems))?;
        }
        let keeps_tickets = !InForce::fetch(client).await?.is_first();
        if !keeps_tickets {
            contents.batches.iter_mut().for_each(|listed| weigh_plainly(&mut listed.batch));
        }
        let mut tickets = reader.tickets;
        let mut comparison = Comparison { integrator, corrections, tickets: &mut tickets, keeps_tickets };
        let needs = comparison.needs(client, &mut contents).await?;

        let Contents { batches, problems, columns, conventions, left_out, .. } = contents;
        let bad_lines: BTreeSet<_> = problems.iter().map(|problem| problem.line).collect();
        let skipped = SkippedRows::of(path, columns, &conventions, problems)?;
        let (batches, needs): (Vec<_>, Vec<_>) =
            batches.into_iter().zip(needs).filter(|(listed, _)| !bad_lines.contains(&listed.line)).unzip();

        let register = Register::fetch(client).await?;
        let spellings =
            || reader.names.values().map(|name| &**name).chain(names.participants().map(|(_, name)| &**name));
        let suggest = |name: &str| register.suggest(name, hashing.as_ref()?, spellings());
        let strangers: BTreeSet<_> =
            reader.names.iter().filter(|(id, _)| register.get(**id).is_none()).map(|(_, name)| name).collect();
        let plan = Self {
            unknown_subtypes: unknown_subtypes(client, &batches).await?,
            batches,
            unknown_columns: reader.unknown_columns,
            left_out,
            unregistered: strangers
                .into_iter()
                .map(|name| Unregistered { name: name.clone(), suggestion: suggest(name) })
                .collect(),
            formatted_ticket: reader.formatted_ticket,
            skipped,
            evidence: reader.files.into_keys().collect(),
            tickets,
            keeps_tickets,
            work: needs.into_iter().enumerate().filter_map(|(place, need)| Some((place, need?))).collect(),
        };
        plan.check_amendments(corrections)?;
        Ok(plan)
    }

    fn check_amendments(&self, corrections: &Corrections) -> anyhow::Result<()> {
        let amendments = self.amendments();
        let is_most = amendments.len() > FEW_AMENDMENTS && 2 * amendments.len() > self.batches.len();
        let Some(Amendment { line, changes, .. }) = amendments.first().filter(|_| is_most && !corrections.amend_most)
        else {
            return Ok(());
        };
        let (count, all) = (amendments.len(), self.batches.len());
        let trouble = format!(
            "{count} of the file's {all} batches would be amended, as line {line} would in {}",
            listed(changes)
        );
        Err(Advice::AmendMost.about(trouble).into())
    }

    /// The ticket that the file names a batch by.
    pub fn ticket_of(&self, id: &MassId) -> Option<&Reference> {
        self.tickets.get(id)
    }

    /// In the order of the file.
    pub fn amendments(&self) -> Vec<Amendment> {
        let amended = self.work.iter().filter_map(|(place, need)| {
            let Need::Amend(_, changes) = need else { return None };
            let Listed { line, batch } = &self.batches[*place];
            Some(Amendment {
                line: *line,
                mass_id: batch.id,
                ticket: self.ticket_of(&batch.id).cloned(),
                changes: changes.clone(),
            })
        });
        amended.collect()
    }

    /// One for each batch that the chain lacks, or knows less of.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = Action> {
        self.work.iter().map(|(place, need)| {
            let batch = self.batches[*place].batch.clone();
            let ticket = self.ticket_of(&batch.id).filter(|_| self.keeps_tickets).cloned();
            match (need.clone(), ticket) {
                (Need::NoteTicket, Some(ticket)) => NoteTicket { mass_id: batch.id, ticket }.into(),
                (Need::Submit, Some(ticket)) => SubmitTicket { batch, ticket }.into(),
                (Need::Submit | Need::NoteTicket, None) => SubmitMassId { batch }.into(),
                (Need::Extend(extension), _) => (*extension).into(),
                (Need::Amend(reason, _), _) => AmendMassId { batch, reason }.into(),
                (Need::Replace(replaces, reason), _) => ReplaceMassId { replaces, batch, reason }.into(),
            }
        })
    }

    /// The batch of the action at this place among [`BatchImport::actions`].
    pub fn batch_of(&self, action: usize) -> &Listed {
        &self.batches[self.work[action].0]
    }

    /// Whether that action only gives the ticket of a batch that the chain has.
    pub(super) fn only_notes(&self, action: usize) -> bool {
        matches!(self.work[action].1, Need::NoteTicket)
    }

    /// Drops the refusals of batches that the chain has after all: an earlier run that was killed may have had a last
    /// transaction on its way. Returns how many of the file's batches needed nothing, those included.
    pub async fn excuse(&self, client: &Client, refused: &mut Vec<(usize, Refusal)>) -> anyhow::Result<usize> {
        refused.retain(|(action, _)| !self.only_notes(*action));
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
        let changing = (0..self.work.len()).filter(|action| !self.only_notes(*action)).count();
        Ok(self.batches.len() - changing + arrived.len())
    }
}

/// What makes the chain's record say all that `batch` does: nothing, an extension, or else an amendment for `reason`.
pub fn catch_up(record: &MassIdRecord, batch: Batch, reason: Note) -> Option<Action> {
    match compare(&record.batch, &batch) {
        Standing::None => None,
        Standing::Extension(it) if it.events.is_empty() || record.batch.recycled_at().is_none() => Some((*it).into()),
        _ => Some(AmendMassId { batch, reason }.into()),
    }
}

async fn unknown_subtypes(client: &Client, batches: &[Listed]) -> anyhow::Result<BTreeSet<Name>> {
    let methodologies = client.list(ListMethodologies::default()).await?;
    let is_taken = |subtype: &Name| {
        let allows = |rule: &Rule| !matches!(rule, Rule::Material { subtypes, .. } if !subtypes.iter().any(|it| it.eq_ignore_ascii_case(subtype)));
        methodologies.iter().any(|it| !it.retired && it.methodology.rules.iter().all(allows))
    };
    let subtypes: BTreeSet<_> = batches.iter().map(|listed| &listed.batch.subtype).collect();
    Ok(subtypes.into_iter().filter(|subtype| !is_taken(subtype)).cloned().collect())
}

/// Holding a file against the chain.
struct Comparison<'a> {
    integrator: Address,
    corrections: &'a Corrections,
    tickets: &'a mut HashMap<MassId, Reference>,
    keeps_tickets: bool,
}

impl Comparison<'_> {
    /// One for each batch of the file. Late news becomes whole batches here, and a replaced batch gives way to its successor.
    async fn needs(&mut self, client: &Client, contents: &mut Contents) -> anyhow::Result<Vec<Option<Need>>> {
        let named =
            contents.batches.iter().map(|listed| listed.batch.id).chain(contents.late.iter().map(|late| late.id));
        let named: Vec<_> = named.collect();
        let (ids, told) = lookup::successors(client, &named).await?;
        for (named, id) in named.iter().zip(&ids) {
            self.tickets.extend(self.tickets.get(named).cloned().map(|ticket| (*id, ticket)));
        }
        let mut to_replace = HashMap::new();
        for (text, reason) in
            self.corrections.replace.iter().flat_map(|(texts, reason)| texts.iter().map(move |it| (it, reason)))
        {
            let id = MassId::named(&self.integrator, text)?;
            let place = named.iter().position(|named| *named == id);
            ensure!(
                place.is_some() && contents.late.is_empty(),
                "the file has no whole row for {text:?}, to replace it with"
            );
            to_replace.extend(place.map(|place| (place, reason)));
        }

        let mut records = vec![None; if contents.late.is_empty() { 0 } else { ids.len() }];
        let mut needs = vec![Some(Need::Submit); contents.batches.len()];
        let Contents { batches, late, problems, .. } = contents;
        for_each_mass_id(client, &ids, |place, record| {
            let Some(Listed { line, batch }) = batches.get_mut(place) else { return records[place] = Some(record) };
            batch.id = record.batch.id;
            let need = match to_replace.get(&place).filter(|_| record.revocation.is_some()) {
                Some(reason) => Ok(Some(self.replacement(batch, reason))),
                None => self.need(&record, batch, told.contains(&batch.id)),
            };
            match need {
                Ok(need) => needs[place] = need,
                Err(message) => problems.push(Problem::of_line(*line, message)),
            }
        })
        .await?;

        for (late, record) in late.iter().zip(records) {
            let planned = record
                .ok_or_else(|| Advised::from("the chain has no batch of yours with this reference"))
                .and_then(|record| {
                    let mut batch = late.applied_to(record.batch.clone())?;
                    Ok((self.need(&record, &mut batch, true)?, batch))
                });
            match planned {
                Ok((need, batch)) => {
                    needs.push(need);
                    batches.push(Listed { line: late.line, batch });
                }
                Err(message) => problems.push(Problem::of_line(late.line, message)),
            }
        }
        Ok(needs)
    }

    fn replacement(&mut self, batch: &mut Batch, reason: &Note) -> Need {
        let replaces = batch.id;
        batch.id = MassId(Hash::of("daucus/replacement", &replaces).shortened());
        self.tickets.extend(self.tickets.get(&replaces).cloned().map(|ticket| (batch.id, ticket)));
        Need::Replace(replaces, reason.clone())
    }

    fn need(&self, record: &MassIdRecord, batch: &mut Batch, has_ticket: bool) -> Result<Option<Need>, Advised> {
        let mass_id = batch.id;
        // A weighing that went in the first way still stands for the same row, unless the user wants it restated.
        if self.corrections.amend.is_none() && is_weighed_plainly(&record.batch) {
            weigh_plainly(batch);
        }
        let (need, what) = match compare(&record.batch, batch) {
            Standing::None => {
                let lacks_ticket = self.keeps_tickets && !has_ticket && self.tickets.contains_key(&mass_id);
                return Ok(lacks_ticket.then_some(Need::NoteTicket));
            }
            Standing::Extension(extension) => (Some(Need::Extend(extension)), "it adds to what the chain has".into()),
            Standing::Conflict(changes) => {
                // What the file only adds is no conflict, unless that is all there is.
                let is_conflict =
                    |change: &&FieldChange| !change.old.is_empty() || changes.iter().all(|it| it.old.is_empty());
                let what = format!("it conflicts with the chain in {}", listed(changes.iter().filter(is_conflict)));
                (self.corrections.amend.clone().map(|reason| Need::Amend(reason, changes)), what)
            }
        };
        if record.submitter != self.integrator {
            Err(format!("{what}, but {}", Refusal::NotOwner { owner: record.submitter }).into())
        } else if record.revocation.is_some() {
            Err(Advice::Replace.about(format_args!("{what}, but {}", Refusal::MassIdRevoked { mass_id })))
        } else if record.has_passed() {
            Err(Advice::RevokeAndReplace.about(format_args!("{what}, but {}", Refusal::MassIdFrozen { mass_id })))
        } else {
            need.map(Some).ok_or_else(|| Advice::Amend.about(format_args!("{what} (MassID {mass_id})")))
        }
    }
}
