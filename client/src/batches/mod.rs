//! Batch files: a weighbridge log, our own JSON, or the Carrot Network's MassID JSON.
//!
//! Names are hashed here, and never leave this machine.

mod carrot;
mod changes;
mod draft;
mod json;
mod late;
mod weighbridge;
mod weights;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

pub use changes::FieldChange;
pub(crate) use changes::{Standing, compare, is_weighed_plainly, weigh_plainly};
use daucus_genesis::ParticipantKey;
use daucus_runtime::mass_id::{Batch, MassId};
use daucus_runtime::participant::ParticipantId;
use daucus_runtime::value::{Address, BadValue, Country, Evidence, EvidenceCid, Reference, Text, Timestamp};
pub use draft::MapDraft;
pub(crate) use late::Late;

use crate::table::{Column, Conventions, LacksColumns, Problem, Row, Sheet, Source};
use crate::{Advice, evidence};

/// A batch, and where in its file it was.
#[non_exhaustive]
pub struct Listed {
    /// Counted from 1.
    pub line: usize,
    /// With its names hashed.
    pub batch: Batch,
}

/// What could be read of a file.
pub(crate) struct Contents {
    pub batches: Vec<Listed>,
    /// In place of whole batches, if it is a table of late news.
    pub late: Vec<Late>,
    pub problems: Vec<Problem>,
    /// How many rows its map leaves out.
    pub left_out: usize,
    /// Those that it was read by, and the conventions that it showed.
    pub columns: &'static [Column],
    pub conventions: Conventions,
}

/// Reads one file for one integrator.
pub struct Reader {
    sender: Address,
    /// Files that hold only hashes need no key, so its absence is an error only at the first name.
    key: Result<ParticipantKey, BadValue>,
    now: Timestamp,
    /// The first spelling of each name that was hashed.
    pub names: BTreeMap<ParticipantId, String>,
    /// The columns that were passed over.
    pub unknown_columns: Vec<String>,
    /// The files that the batches give as evidence, each with its CID.
    pub files: BTreeMap<PathBuf, EvidenceCid>,
    /// Of each batch that is named by one, and not by a UUID.
    pub tickets: HashMap<MassId, Reference>,
    /// The first ticket that looks like a number which a spreadsheet has formatted.
    pub formatted_ticket: Option<String>,
    /// Where their paths start from, if they may be followed.
    folder: Option<PathBuf>,
    lines: HashMap<MassId, usize>,
    lacks_key: bool,
}

impl Reader {
    /// `key` is the participant key, or why there is none. No event may be later than `now`.
    pub fn new(sender: Address, key: anyhow::Result<ParticipantKey>, now: Timestamp) -> Self {
        let key = key.map_err(|error| BadValue::new(format!("{error:#}")));
        Self {
            sender,
            key,
            now,
            names: BTreeMap::new(),
            unknown_columns: Vec::new(),
            files: BTreeMap::new(),
            formatted_ticket: None,
            tickets: HashMap::new(),
            folder: None,
            lines: HashMap::new(),
            lacks_key: false,
        }
    }

    /// Reads the batches that can be read, and the problems of the others.
    pub fn read(&mut self, path: &Path, conventions: &Conventions) -> anyhow::Result<Contents> {
        self.folder = (!conventions.stands_alone).then(|| path.parent().map(Path::to_owned).unwrap_or_default());
        let mut contents = Contents {
            batches: Vec::new(),
            late: Vec::new(),
            problems: Vec::new(),
            left_out: 0,
            columns: weighbridge::COLUMNS,
            conventions: conventions.clone(),
        };
        let read = match Source::open(path, conventions.encoding.as_deref())? {
            Source::Text(text) if json::is_json(&text) => {
                let is_for_tables = conventions.has_map() || conventions.skip_bad_rows;
                anyhow::ensure!(
                    !is_for_tables,
                    "{} is JSON, and only a table is mapped or has rows to skip",
                    path.display()
                );
                json::read(self, &text, path).map(|batches| contents.batches = batches).map_err(Into::into)
            }
            source => self.read_table(source, path, &mut contents),
        };
        match &self.key {
            Err(why) if self.lacks_key => {
                anyhow::bail!("{} holds names, which must be hashed, but {why}", path.display())
            }
            _ => read.map(|()| contents),
        }
    }

    fn read_table(&mut self, source: Source, path: &Path, contents: &mut Contents) -> anyhow::Result<()> {
        let conventions = &contents.conventions;
        let (mut table, is_late) = match Sheet::read(&source, path, weighbridge::COLUMNS, conventions) {
            Err(error) if error.is::<LacksColumns>() => match Sheet::read(&source, path, late::COLUMNS, conventions) {
                Ok(table) if late::is_late(&table) => (table, true),
                _ if conventions.has_map() => return Err(error),
                _ => return Err(Advice::GiveMap.about(format_args!("{error:#}")).into()),
            },
            table => (table?, false),
        };
        drop(source);
        self.unknown_columns = std::mem::take(&mut table.unknown_columns);
        contents.conventions = table.conventions().clone();
        contents.left_out = table.left_out;
        if is_late {
            contents.columns = late::COLUMNS;
            (contents.late, contents.problems) = table.sift(|row| Late::read(self, row));
            return Ok(());
        }
        anyhow::ensure!(
            table.has("gross_kg") || table.has("net_kg"),
            "{} has neither the column gross_kg nor net_kg",
            path.display()
        );
        table.drop_totals("picked_up_at");
        (contents.batches, contents.problems) = table.sift(|row| weighbridge::read(self, row));
        Ok(())
    }

    /// Each of `names` is a CID, or the path of a file from the folder of the one being read.
    fn evidence<'a>(&mut self, names: impl Iterator<Item = &'a str>) -> Result<Evidence, BadValue> {
        let mut cids = Vec::new();
        for name in names.map(str::trim).filter(|name| !name.is_empty()) {
            let cid = name.parse().or_else(|_| self.cid_of_file(name))?;
            if !cids.contains(&cid) {
                cids.push(cid);
            }
        }
        cids.try_into().map_err(BadValue::new)
    }

    fn cid_of_file(&mut self, name: &str) -> Result<EvidenceCid, BadValue> {
        let folder = self
            .folder
            .as_ref()
            .ok_or_else(|| BadValue::expected(name, "a CID, since no files come with an upload"))?;
        let path = folder.join(name.replace('\\', "/"));
        if let Some(known) = self.files.get(&path) {
            return Ok(known.clone());
        }
        let cid = evidence::cid_of(&path).map_err(|error| BadValue::new(format!("{error:#}")))?;
        Ok(self.files.entry(path).or_insert(cid).clone())
    }

    fn participant(&mut self, name: &str) -> Result<ParticipantId, BadValue> {
        if let Ok(id) = name.parse() {
            return Ok(id);
        }
        let id = self.hash(name)?;
        self.names.entry(id).or_insert_with(|| name.into());
        Ok(id)
    }

    fn hash(&mut self, name: &str) -> Result<ParticipantId, BadValue> {
        self.lacks_key |= self.key.is_err();
        self.key.as_ref().map_err(BadValue::clone)?.id(name)
    }

    fn id_in(&mut self, row: &Row) -> Option<MassId> {
        row.parsed("reference", |reference| self.id(reference, row.line)).required()
    }

    fn evidence_in(&mut self, row: &Row) -> Option<Option<Evidence>> {
        row.lines("evidence", |cell| self.evidence(cell.split([';', '|', '\n']))).optional()
    }

    /// The id of a UUID or a ticket number, which must be the only one of its kind in the file.
    fn id(&mut self, reference: &str, line: usize) -> Result<MassId, BadValue> {
        let id = MassId::named(&self.sender, reference)?;
        if reference.parse::<MassId>().is_err() {
            self.tickets.insert(id, MassId::ticket(reference)?);
        }
        let is_plain = reference.bytes().all(|byte| byte.is_ascii_digit());
        if self.formatted_ticket.is_none()
            && !is_plain
            && reference.chars().all(|c| c.is_numeric() || "., ".contains(c))
        {
            self.formatted_ticket = Some(reference.into());
        }
        let repeated = |other| {
            format!("{reference:?} is on line {other} too; each batch, and each share of a truck, needs its own")
        };
        self.lines.insert(id, line).map_or(Ok(id), |other| Err(BadValue::new(repeated(other))))
    }
}

/// `BR` or `BR-DF`.
fn origin(text: &str) -> Result<(Country, Option<Text<6>>), BadValue> {
    let code = text.to_ascii_uppercase().replace([' ', '_', '/', '–'], "-");
    let country = code.split('-').next().unwrap_or_default().parse()?;
    let is_part = |part: &str| (1..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
    match code.split_once('-') {
        None => Ok((country, None)),
        Some((_, part)) if is_part(part) => Ok((country, Some(code.parse()?))),
        Some(_) => Err(BadValue::expected(text, "a country or subdivision code, such as BR or BR-DF")),
    }
}

/// A six-digit code is written in pairs, whatever it came with. As a number, it will have lost its leading zero.
pub fn waste_code(text: &str) -> Result<Reference, BadValue> {
    let digits = text.replace([' ', '.', '-'], "");
    let is_code =
        digits.bytes().all(|byte| byte.is_ascii_digit()) && (digits.len() == 6 || digits.len() == 5 && digits == text);
    let padded = format!("{digits:0>6}");
    if is_code { format!("{} {} {}", &padded[..2], &padded[2..4], &padded[4..]).parse() } else { text.parse() }
}
