//! Reading one of Verra's or Gold Standard's own exports.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::bail;
use daucus_runtime::bridge::{Numbering, Serial, SerialRange, SourceFacts};
use daucus_runtime::value::EvidenceCid;

use super::benefit::{self, Shown};
use super::columns::{COLUMNS, SERIAL, SPENT_ON, STATUS, hold_number, whole_number};
use super::doubts::{Doubt, HELD_BACK, Reach};
use super::spelling::read_serial;
use super::{foreign, gold_standard, verra};
use crate::evidence;
use crate::table::{BadFile, Conventions, Problem, REASON, Row, Sheet, SkippedRows};

/// One kind of export.
struct Form {
    name: &'static str,
    is_verra: bool,
    /// The first is its quantity's column, which tells it from the others, and the second its project's. Without any of
    /// them, a row could not be checked, or a retired tonne could pass for a live one.
    needs: &'static [&'static str],
    labels: &'static str,
    is_spent: fn(&Row) -> Option<bool>,
    check: fn(&Row, &Serial) -> Option<u16>,
    facts: fn(&Row) -> Option<SourceFacts>,
}

const VERRA: Form = Form {
    name: "an export of Verra",
    is_verra: true,
    needs: &["Quantity Issued", "ID", "Vintage Start", "Vintage End", SPENT_ON],
    labels: "Additional Certifications",
    is_spent: verra::is_spent_by_date,
    check: verra::check_days,
    facts: verra::facts_of_single,
};
const VERRA_IN_THREE: Form = Form {
    needs: &["holdingQuantity", "Project ID", "Vintage", "stateCode"],
    is_spent: verra::is_spent_by_state,
    check: verra::check_years,
    facts: verra::facts_of_others,
    ..VERRA
};
const VERRA_ACCOUNT: Form = Form {
    name: "an account report of Verra",
    needs: &["Quantity of Credits", "Project ID", "Vintage"],
    is_spent: verra::is_spent_in_account,
    ..VERRA_IN_THREE
};
const GOLD_STANDARD: Form = Form {
    name: "an export of Gold Standard",
    is_verra: false,
    needs: &["Quantity", "GSID", "Vintage", STATUS],
    labels: "Label",
    is_spent: gold_standard::is_spent,
    check: gold_standard::check,
    facts: gold_standard::facts,
};

/// One file of Verra's or of Gold Standard's.
pub struct Export {
    pub(super) path: PathBuf,
    pub(super) name: String,
    pub(super) evidence: EvidenceCid,
    pub(super) is_verra: bool,
    /// Whether its registry lists spent serials in other files.
    pub(super) is_one_of_a_set: bool,
    pub(super) rows: Vec<Entry>,
    /// The columns that it can be read without, but should have.
    pub(super) lacking: Vec<&'static str>,
    /// How many rows it has of each thing that is no carbon credit.
    pub(super) left_out: BTreeMap<&'static str, usize>,
    /// Those of the rows that are skipped.
    pub(super) problems: Vec<Problem>,
    pub(super) doubts: Vec<Doubt>,
    pub(super) conventions: Conventions,
}

/// One row.
pub(super) struct Entry {
    pub line: usize,
    pub serial: Serial,
    /// As the row states it.
    pub project: Option<u64>,
    pub vintage: u16,
    /// Not read for a spent row, where they could only be in the way.
    pub facts: SourceFacts,
    pub benefit: Shown,
    pub is_spent: bool,
    /// Whether an earlier import skipped it, and whether that was only for another row's sake.
    pub was_skipped: bool,
    pub was_held_back: bool,
}

impl Entry {
    pub fn range(&self) -> SerialRange {
        self.serial.range
    }
}

impl Export {
    /// Reads every row. One that disagrees with its own serial fails them all, unless bad rows may be skipped.
    pub fn read(path: &Path, conventions: &Conventions) -> anyhow::Result<Self> {
        let export = Self::read_ours(path, conventions);
        if export.as_ref().is_ok_and(|export| !export.rows.is_empty()) {
            return export;
        }
        match foreign::kind_in(path, conventions) {
            Some(kind) => bail!("{} is a file of {kind}, which are not bridged", path.display()),
            None => export,
        }
    }

    fn read_ours(path: &Path, conventions: &Conventions) -> anyhow::Result<Self> {
        let mut table = Sheet::open(path, COLUMNS, conventions)?;
        let name = path.display().to_string();
        let form = Form::of(&table, &name)?;
        table.drop_totals(SERIAL);
        if let Some((line, _)) = table.titles.iter().find(|(_, text)| read_serial(text).is_ok()) {
            bail!("{name} has a serial on line {line}, above its header; give each export as a file of its own");
        }
        let lacking = ["Methodology", form.labels].into_iter().filter(|column| !table.has(column)).collect();
        let conventions = table.conventions().clone();
        let short_lines = std::mem::take(&mut table.short_lines);
        let mut doubts: Vec<_> =
            table.long_lines.iter().map(|(line, cells)| doubt_of_misaligned(*line, cells)).collect();
        let mut left_out = BTreeMap::new();

        let (rows, mut problems) = table.sift(|row| {
            // A spent row is reported whatever it calls itself, since its serials may be those of a credit.
            if let Some(what) = gold_standard::other_product(row).filter(|_| !gold_standard::seems_spent(row)) {
                *left_out.entry(what).or_default() += 1;
                return Some(None);
            }
            let is_spent = if short_lines.binary_search(&row.line).is_ok() {
                row.refuse(SERIAL, "the row has fewer cells than the header, so the file may have been cut short")
            } else {
                (form.is_spent)(row)
            };
            let entry = is_spent.and_then(|is_spent| form.entry(row, is_spent));
            if entry.is_none() && is_spent != Some(false) {
                doubts.push(form.doubt(row));
            }
            entry.map(Some)
        });
        if !conventions.skip_bad_rows {
            BadFile::unless_none(&name, std::mem::take(&mut problems))?;
        }
        Ok(Self {
            path: path.into(),
            name,
            evidence: evidence::cid_of(path)?,
            is_verra: form.is_verra,
            is_one_of_a_set: [VERRA_IN_THREE.needs, GOLD_STANDARD.needs].contains(&form.needs),
            rows: rows.into_iter().flatten().collect(),
            lacking,
            left_out,
            problems,
            doubts,
            conventions,
        })
    }

    /// The rows that could not be read, if bad rows may be skipped and there are any.
    pub fn skipped(&self) -> Result<Option<SkippedRows>, BadFile> {
        self.skipped_with(Vec::new())
    }

    pub(super) fn skipped_with(&self, more: Vec<Problem>) -> Result<Option<SkippedRows>, BadFile> {
        SkippedRows::of(&self.path, COLUMNS, &self.conventions, [self.problems.clone(), more].concat())
    }
}

fn doubt_of_misaligned(line: usize, cells: &[String]) -> Doubt {
    let project = cells.iter().find_map(|cell| read_serial(cell).ok()).map(|serial| serial.range.numbering.project());
    Doubt { line, reach: Reach::Projects([project, None]) }
}

impl Form {
    /// The one that lacks the fewest columns, which must be none.
    fn of(table: &Sheet, name: &str) -> anyhow::Result<&'static Self> {
        let forms: [&'static Self; 4] = [&VERRA, &VERRA_IN_THREE, &VERRA_ACCOUNT, &GOLD_STANDARD];
        let lacking = |form: &&Self| form.needs.iter().filter(|column| !table.has(column)).count();
        let likeliest =
            forms.into_iter().min_by_key(|form| (!table.has(form.needs[0]), lacking(form))).unwrap_or(&VERRA);
        match likeliest.needs.iter().find(|column| !table.has(column)) {
            None => Ok(likeliest),
            Some(_) if lacking(&likeliest) > 2 => {
                bail!("{name} has the columns of no export of Verra or Gold Standard")
            }
            Some(column) => {
                bail!("{name} lacks the column {column:?}, which {} has; give the whole export", likeliest.name)
            }
        }
    }

    fn stated_project(&self, row: &Row) -> Option<u64> {
        whole_number(&row.peek("vcsProjectId").or_else(|| row.peek(self.needs[1]))?).ok()
    }

    fn entry(&self, row: &Row, is_spent: bool) -> Option<Entry> {
        let serial = row.parsed(SERIAL, read_serial).required()?;
        if matches!(serial.range.numbering, Numbering::Verra { .. }) != self.is_verra {
            return row.refuse(SERIAL, format_args!("it is another registry's, and this file is {}", self.name));
        }
        hold_number(row, self.needs[0], serial.range.tonnes());
        let vintage = (self.check)(row, &serial);
        let facts = if is_spent { SourceFacts::default() } else { (self.facts)(row)? };
        let reason = row.peek(REASON);
        let entry = Entry {
            line: row.line,
            project: self.stated_project(row),
            vintage: vintage?,
            benefit: benefit::shown(
                &facts,
                &row.peek("Project Type").unwrap_or_default(),
                &serial.of_part(serial.range),
            ),
            facts,
            serial,
            is_spent,
            was_skipped: reason.is_some(),
            was_held_back: reason.is_some_and(|reason| reason.contains(HELD_BACK)),
        };
        (!row.is_faulty()).then_some(entry)
    }

    fn doubt(&self, row: &Row) -> Doubt {
        let text = row.peek(SERIAL).unwrap_or_default();
        let project = self.stated_project(row);
        let tonnes = row.peek(self.needs[0]).and_then(|quantity| whole_number(&quantity).ok());
        let reach = match read_serial(&text) {
            Ok(Serial { range, vintages, .. })
                if tonnes.is_some()
                    && (vintages.is_none() || project.is_none_or(|it| it == range.numbering.project())) =>
            {
                Reach::Around { range, tonnes: tonnes.unwrap_or_default() }
            }
            Ok(serial) => Reach::Projects([project, Some(serial.range.numbering.project())]),
            Err(_) => {
                let ending = text.rsplit(|c: char| !c.is_ascii_digit()).next().and_then(|digits| digits.parse().ok());
                Reach::Projects([project, ending.filter(|_| !self.is_verra && !text.starts_with("GS"))])
            }
        };
        Doubt { line: row.line, reach }
    }
}
