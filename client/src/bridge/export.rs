//! Reading Verra's and Gold Standard's own exports. Only the columns below are ever read, so beneficiaries and notes
//! cannot reach the chain.

use std::path::Path;

use anyhow::Context;
use daucus_runtime::bridge::{Numbering, Serial, SerialRange, SourceFacts};
use daucus_runtime::credit::Benefit;
use daucus_runtime::limits;
use daucus_runtime::value::{BadValue, DocumentCid, EvidenceCid, List, Name};

use crate::table::Kind::{Text, Time};
use crate::table::Presence::{Optional, Required};
use crate::table::{Column, Conventions, Row, Sheet, whole};

const SERIAL: &str = "Serial Number";
const SPENT_ON: &str = "Retirement/Cancellation Date";
const STATUS: &str = "Credit Status";
const ARTICLE_6: &str = "Article Six Authorization";
const COLUMNS: &[Column] = &[
    Column(SERIAL, Text, Required),
    Column("Methodology", Text, Optional),
    // Verra's.
    Column("ID", Text, Optional),
    Column("Name", Text, Optional),
    Column("Quantity Issued", Text, Optional),
    Column("Vintage Start", Time, Optional),
    Column("Vintage End", Time, Optional),
    Column("Additional Certifications", Text, Optional),
    Column(SPENT_ON, Time, Optional),
    Column("Retirement Reason", Text, Optional),
    // Gold Standard's.
    Column("GSID", Text, Optional),
    Column("Project Name", Text, Optional),
    Column("Quantity", Text, Optional),
    Column("Vintage", Text, Optional),
    Column(STATUS, Text, Optional),
    Column("Retirement Date", Text, Optional),
    Column("Label", Text, Optional),
    Column("Product Type", Text, Optional),
    Column(ARTICLE_6, Text, Optional),
];
/// Without these, a row could not be checked, or a retired tonne could pass for a live one.
const VERRA_NEEDS: [&str; 5] = ["ID", "Quantity Issued", "Vintage Start", "Vintage End", SPENT_ON];
const GOLD_STANDARD_NEEDS: [&str; 4] = ["GSID", "Quantity", "Vintage", STATUS];
const REMOVAL_LABELS: [&str; 2] = ["Carbon Dioxide Removals", "Emission Removal"];

/// One file of Verra's or of Gold Standard's.
pub struct Export {
    pub(super) name: String,
    /// The CID of the file's own bytes.
    pub(super) evidence: EvidenceCid,
    pub(super) is_verra: bool,
    pub(super) rows: Vec<Entry>,
    /// The columns that it can be read without, but should have.
    pub(super) lacking: Vec<&'static str>,
}

/// One row.
pub(super) struct Entry {
    pub line: usize,
    pub serial: Serial,
    pub vintage: u16,
    /// Not read for a spent row, where they could only be in the way.
    pub facts: SourceFacts,
    pub is_spent: bool,
}

impl Entry {
    pub fn range(&self) -> SerialRange {
        self.serial.range
    }

    pub fn benefit(&self) -> Benefit {
        let says_removal = |label: &Name| REMOVAL_LABELS.iter().any(|known| known.eq_ignore_ascii_case(label));
        if self.facts.labels.iter().any(says_removal) { Benefit::Removal } else { Benefit::Reduction }
    }
}

impl Export {
    /// Reads every row, or none if any disagrees with its own serial.
    pub fn read(path: &Path, conventions: &Conventions) -> anyhow::Result<Self> {
        let mut table = Sheet::open(path, COLUMNS, conventions)?;
        let name = path.display().to_string();
        let is_verra = table.has("Quantity Issued") || table.has(SPENT_ON);
        let (registry, needs) =
            if is_verra { ("Verra", &VERRA_NEEDS[..]) } else { ("Gold Standard", &GOLD_STANDARD_NEEDS[..]) };
        if let Some(column) = needs.iter().find(|column| !table.has(column)) {
            anyhow::bail!(
                "{name} lacks the column {column:?}, which an export of {registry} has; give the whole export"
            );
        }
        if let Some((line, _)) = table.titles.iter().find(|(_, text)| read_serial(text).is_ok()) {
            anyhow::bail!(
                "{name} has a serial on line {line}, above its header; give each export as a file of its own"
            );
        }
        let lacking = ["Methodology", if is_verra { "Additional Certifications" } else { "Label" }]
            .into_iter()
            .filter(|column| !table.has(column))
            .collect();
        let short_lines = std::mem::take(&mut table.short_lines);
        let rows = table.each(|row| {
            if short_lines.binary_search(&row.line).is_ok() {
                return row
                    .refuse(SERIAL, "the row has fewer cells than the header, so the file may have been cut short");
            }
            let serial = row.parsed(SERIAL, read_serial).required()?;
            match (matches!(serial.range.numbering, Numbering::Verra { .. }), is_verra) {
                (true, true) => verra(row, serial),
                (false, false) => gold_standard(row, serial),
                _ => row.refuse(SERIAL, format_args!("it is not a serial of {registry}, whose columns this file has")),
            }
        })?;
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { evidence: DocumentCid::of(&bytes).to_string().parse()?, name, is_verra, rows, lacking })
    }
}

fn read_serial(text: &str) -> Result<Serial, BadValue> {
    // Word processors and spreadsheets make dashes of hyphens.
    Serial::read(&text.replace(['–', '—', '‑'], "-").parse()?).map_err(BadValue::new)
}

/// A quantity, or a project's number, which may carry its registry's letters.
fn whole_number(text: &str) -> Result<u64, BadValue> {
    whole(text.trim_start_matches("GS").trim_start_matches("VCS"))
}

fn agrees<T: PartialEq + std::fmt::Display>(
    row: &Row,
    column: &'static str,
    stated: Option<T>,
    in_serial: T,
) -> Option<()> {
    match stated? {
        stated if stated == in_serial => Some(()),
        stated => row.refuse(column, format_args!("it is {stated}, and the serial says {in_serial}")),
    }
}

fn number_agrees(row: &Row, column: &'static str, in_serial: u64) -> Option<()> {
    agrees(row, column, row.parsed(column, whole_number).required(), in_serial)
}

fn verra(row: &Row, serial: Serial) -> Option<Entry> {
    let [start, end] = serial.days?;
    let day_agrees = |column, (year, month, day)| {
        agrees(
            row,
            column,
            row.time(column).required().map(|time| time.date()),
            format!("{year:04}-{month:02}-{day:02}"),
        )
    };
    let checks = [
        number_agrees(row, "ID", serial.range.numbering.project()),
        number_agrees(row, "Quantity Issued", serial.range.tonnes()),
        day_agrees("Vintage Start", start),
        day_agrees("Vintage End", end),
    ];
    let is_spent = row.is_filled(SPENT_ON)?;
    if !is_spent && row.is_filled("Retirement Reason")? {
        return row.refuse(SPENT_ON, "it is empty, but the row has a reason for retiring");
    }
    let facts = if is_spent {
        SourceFacts::default()
    } else {
        facts(row, "Name", names(row, "Additional Certifications", ';'))?
    };
    checks.into_iter().collect::<Option<()>>()?;
    Some(Entry { line: row.line, serial, vintage: end.0, facts, is_spent })
}

fn gold_standard(row: &Row, serial: Serial) -> Option<Entry> {
    let year = |text: &str| whole_number(text).ok().and_then(|year| u16::try_from(year).ok()).ok_or("it is not a year");
    let vintage = row.parsed("Vintage", year).required();
    let quantity = number_agrees(row, "Quantity", serial.range.tonnes());
    // A CDM serial has no vintage, and names the project by the CDM's number, which the export does not have.
    let identity = serial.vintages.as_ref().map_or(Some(()), |years| {
        number_agrees(row, "GSID", serial.range.numbering.project()).and(agrees(row, "Vintage", vintage, *years.end()))
    });
    let status = |text: &str| match &*text.to_lowercase() {
        "issued" => Ok(false),
        "retired" | "canceled" | "cancelled" => Ok(true),
        _ => Err(BadValue::expected(text, "Issued, Retired or Cancelled")),
    };
    let is_spent = row.parsed(STATUS, status).required()? || row.is_filled("Retirement Date")?;
    let product = |text: &str| {
        let is_issued = is_spent || ["VER", "CER"].contains(&&*text.to_uppercase());
        is_issued.then_some(()).ok_or_else(|| BadValue::expected(text, "VER or CER; planned units are not credits yet"))
    };
    row.parsed("Product Type", product).optional()?;
    let facts = if is_spent { SourceFacts::default() } else { facts(row, "Project Name", gold_standard_labels(row))? };
    quantity.and(identity)?;
    Some(Entry { line: row.line, serial, vintage: vintage?, facts, is_spent })
}

fn gold_standard_labels(row: &Row) -> Option<Vec<Name>> {
    let authorisation = row.parsed(ARTICLE_6, |text| Ok::<_, BadValue>(text.to_owned())).optional()?;
    let authorisation = authorisation.filter(|it| !it.eq_ignore_ascii_case("Not Applicable"));
    let mut labels = names(row, "Label", ',')?;
    labels.extend(authorisation.and_then(|it| shortened(&format!("{ARTICLE_6}: {it}")).ok()));
    Some(labels)
}

fn facts(row: &Row, name_column: &'static str, labels: Option<Vec<Name>>) -> Option<SourceFacts> {
    let bounded = |names: Vec<Name>, what: &str, limit: usize| {
        let count = names.len();
        let fitting = List::try_from(names).ok().filter(|_| count <= limit);
        fitting.or_else(|| row.refuse(SERIAL, format_args!("it has {count} {what}, over the limit of {limit}")))
    };
    let project_name = row.parsed(name_column, shortened).optional();
    let methodologies = names(row, "Methodology", ';');
    Some(SourceFacts {
        project_name: project_name?,
        methodologies: bounded(methodologies?, "methodologies", limits::METHODOLOGIES_PER_RANGE)?,
        labels: bounded(labels?, "labels", limits::LABELS_PER_RANGE)?,
    })
}

fn names(row: &Row, column: &'static str, separator: char) -> Option<Vec<Name>> {
    let split = |text: &str| {
        text.split(separator).map(str::trim).filter(|it| !it.is_empty()).map(shortened).collect::<Result<_, _>>()
    };
    row.parsed(column, split).optional().map(Option::unwrap_or_default)
}

/// Titles can run longer than a name may.
fn shortened(text: &str) -> Result<Name, BadValue> {
    text[..text.floor_char_boundary(limits::NAME_BYTES)].parse()
}
