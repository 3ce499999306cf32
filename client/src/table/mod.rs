//! The one reader of tables: CSV, TSV and xlsx, as people really save them.
//!
//! Columns are found by name. How numbers and dates are written is worked out from the whole file, and what is truly
//! ambiguous is refused rather than guessed. Every problem is collected, by line and column, before any is reported.

mod delimited;
mod number;
mod problems;
mod row;
mod source;
mod time;
mod workbook;
mod write;

use std::path::Path;

use anyhow::{bail, ensure};
use daucus_runtime::value::listed;
use jiff::civil::DateTime;
pub use number::Decimal;
pub(crate) use number::{whole, without_noise};
pub use problems::{BadFile, Problem};
pub(crate) use row::{Row, means_total};
pub(crate) use source::Source;
pub use source::read_text;
pub use time::{DateOrder, Zone};
use unicode_normalization::UnicodeNormalization;
pub(crate) use write::to_csv;

const MAX_ROWS: usize = 500_000;
const MAX_COLUMNS: usize = 256;
/// How many rows of titles and notes may stand above the header.
const HEADER_SEARCH_ROWS: usize = 50;

/// Settles what a file alone does not.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Conventions {
    /// The decimal mark, for a file that does not show it.
    pub decimal: Option<Decimal>,
    /// The order of dates, for a file that does not show it.
    pub date_order: Option<DateOrder>,
    /// The zone of times that name none. Absent for UTC.
    pub timezone: Option<Zone>,
    /// The name of a text file's encoding, if that is not UTF-8, UTF-16 or Windows-1252.
    pub encoding: Option<String>,
    /// The sheet to read, of a workbook in which several fit.
    pub sheet: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Text,
    Number,
    Time,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    Required,
    /// It may be left out, but not beside a column that is unknown: that is more likely a misspelling of it.
    Usual,
    Optional,
}

#[derive(Clone, Copy)]
pub(crate) struct Column(pub &'static str, pub Kind, pub Presence);

/// A cell that is not empty. A workbook's numbers and dates are never ambiguous, so they are kept apart from text.
#[derive(Clone, Debug, PartialEq)]
enum Cell {
    Text(Box<str>),
    Number(Box<str>),
    Time(DateTime),
    Broken(Box<str>),
}

impl Cell {
    fn text(raw: &str) -> Option<Self> {
        let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{1a}');
        let text = raw.trim_matches(is_space);
        // A spreadsheet's ways of saying "keep this as text".
        let guarded =
            text.strip_prefix('\'').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || "=+-@".contains(c)));
        let text = guarded.or_else(|| text.strip_prefix("=\"")?.strip_suffix('"')).unwrap_or(text);
        (!text.is_empty()).then(|| Self::Text(if text.is_ascii() { text.into() } else { text.nfc().collect() }))
    }

    fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

/// One row of a file: its line, from 1, and its cells.
type RawRow = (usize, Vec<Option<Cell>>);

/// What is left of a column's name once case, spacing and punctuation are dropped.
fn squeezed(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn column_named(cell: &Option<Cell>, columns: &[Column]) -> Option<usize> {
    let name = squeezed(cell.as_ref()?.as_text()?);
    columns.iter().position(|column| squeezed(column.0) == name)
}

/// The place among `rows` of the likeliest header, and how many of `columns` it names.
fn find_header(rows: &[RawRow], columns: &[Column]) -> (usize, usize) {
    let named = |(_, cells): &RawRow| cells.iter().filter(|cell| column_named(cell, columns).is_some()).count();
    rows.iter().map(named).enumerate().rev().max_by_key(|(_, named)| *named).unwrap_or_default()
}

pub(crate) struct Sheet {
    name: String,
    columns: &'static [Column],
    /// Cells in the order of `columns`.
    rows: Vec<RawRow>,
    /// Which of `columns` the header names.
    present: Vec<bool>,
    conventions: Conventions,
    problems: Vec<Problem>,
    /// The lines of a text file that have fewer cells than its header.
    pub short_lines: Vec<usize>,
    /// Each text above the header, with its line.
    pub titles: Vec<(usize, Box<str>)>,
    /// The columns that were passed over.
    pub unknown_columns: Vec<String>,
}

impl Sheet {
    pub fn open(path: &Path, columns: &'static [Column], conventions: &Conventions) -> anyhow::Result<Self> {
        Self::read(Source::open(path, conventions.encoding.as_deref())?, path, columns, conventions)
    }

    pub fn read(
        source: Source,
        path: &Path,
        columns: &'static [Column],
        conventions: &Conventions,
    ) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let conventions = conventions.clone();
        let mut table = Self {
            name,
            columns,
            rows: Vec::new(),
            present: Vec::new(),
            conventions,
            problems: Vec::new(),
            short_lines: Vec::new(),
            titles: Vec::new(),
            unknown_columns: Vec::new(),
        };
        let mut suggests_commas = false;
        let filled = match source {
            Source::Text(text) => {
                let delimiter = delimited::delimiter(&text, columns);
                suggests_commas = delimiter == ';';
                table.fill(delimited::rows(&text, delimiter))
            }
            Source::Workbook(bytes) => {
                // A workbook stores no empty cells, so none of its rows is short.
                workbook::read(&bytes, columns, table.conventions.sheet.clone(), |rows| table.fill(rows))
                    .inspect(|()| table.short_lines.clear())
            }
        };
        filled.map_err(|error| error.context(format!("cannot read {}", table.name)))?;

        // Semicolons come from spreadsheets that write 6.750 for thousands, so one stray 980.5 settles nothing there.
        let shown = number::infer(table.texts(Kind::Number)).filter(|mark| !suggests_commas || *mark == Decimal::Comma);
        table.conventions.decimal = table.conventions.decimal.or(shown);
        table.conventions.date_order = table.conventions.date_order.or_else(|| time::infer(table.texts(Kind::Time)));
        Ok(table)
    }

    fn fill(&mut self, rows: impl Iterator<Item = anyhow::Result<RawRow>>) -> anyhow::Result<()> {
        let mut rows = rows.filter(|row| row.as_ref().map_or(true, |(_, cells)| cells.iter().any(Option::is_some)));
        let mut top = rows.by_ref().take(HEADER_SEARCH_ROWS).collect::<Result<Vec<_>, _>>()?;
        let (place, _) = find_header(&top, self.columns);
        let below = top.split_off((place + 1).min(top.len()));
        let Some((line, header)) = top.pop() else { bail!("it is empty") };
        for (line, cells) in &top {
            self.titles.extend(cells.iter().flatten().filter_map(Cell::as_text).map(|text| (*line, text.into())));
        }
        let places = self.place_columns(line, &header)?;
        self.present = places.iter().map(Option::is_some).collect();
        let width = header.iter().rposition(Option::is_some).map_or(0, |last| last + 1);

        for row in below.into_iter().map(Ok).chain(rows) {
            let (line, mut cells) = row?;
            ensure!(self.rows.len() + self.problems.len() < MAX_ROWS, "it has more than {MAX_ROWS} rows; split it");
            if cells.len() < width {
                self.short_lines.push(line);
            }
            if cells.iter().skip(width).any(Option::is_some) {
                let message = "it has more cells than the header; a cell that holds the separator needs quotes";
                self.problems.push(Problem { line, column: None, message: message.into() });
            } else if cells.get(..width) != header.get(..width) {
                self.rows.push((line, places.iter().map(|place| cells.get_mut((*place)?)?.take()).collect()));
            }
        }
        Ok(())
    }

    /// Where in a row each of our columns is.
    fn place_columns(&mut self, line: usize, header: &[Option<Cell>]) -> anyhow::Result<Vec<Option<usize>>> {
        let mut places = vec![None; self.columns.len()];
        for (place, cell) in header.iter().enumerate() {
            match column_named(cell, self.columns) {
                Some(column) => ensure!(
                    places[column].replace(place).is_none(),
                    "line {line} has two columns named {}",
                    self.columns[column].0
                ),
                None => self.unknown_columns.extend(cell.as_ref().and_then(Cell::as_text).map(problems::quoted)),
            }
        }
        let absent = |presence| {
            self.columns
                .iter()
                .zip(&places)
                .filter(move |(it, place)| it.2 == presence && place.is_none())
                .map(|(it, _)| it.0)
        };
        ensure!(
            places.iter().any(Option::is_some),
            "no header was found; it needs the columns {}",
            listed(absent(Presence::Required))
        );
        ensure!(
            absent(Presence::Required).next().is_none(),
            "the header on line {line} lacks the columns {}",
            listed(absent(Presence::Required))
        );
        ensure!(
            absent(Presence::Usual).next().is_none() || self.unknown_columns.is_empty(),
            "the header on line {line} lacks {} and has the unknown {}; rename the column, or add an empty one",
            listed(absent(Presence::Usual)),
            listed(&self.unknown_columns),
        );
        Ok(places)
    }

    pub fn has(&self, column: &str) -> bool {
        self.columns.iter().zip(&self.present).any(|(known, is_present)| known.0 == column && *is_present)
    }

    fn texts(&self, kind: Kind) -> impl Iterator<Item = &str> {
        let cells = self.rows.iter().flat_map(|(_, cells)| cells.iter().zip(self.columns));
        cells.filter(move |(_, column)| column.1 == kind).filter_map(|(cell, _)| cell.as_ref()?.as_text())
    }

    /// Reads each row with `read`, which notes on the row what is wrong with it. One problem anywhere fails them all.
    pub fn each<T>(self, mut read: impl FnMut(&Row) -> Option<T>) -> Result<Vec<T>, BadFile> {
        let mut items = Vec::with_capacity(self.rows.len());
        let mut problems = self.problems;
        for (line, cells) in self.rows {
            let row = Row::new(line, cells, self.columns, &self.conventions);
            let item = read(&row);
            let found = row.into_problems();
            debug_assert!(item.is_some() || !found.is_empty(), "a row that is dropped must say why");
            items.extend(item);
            problems.extend(found);
        }
        BadFile::unless_none(self.name, problems).map(|()| items)
    }
}

/// The one answer that all the clues give, if there are any and they agree.
fn unanimous<T: PartialEq>(mut clues: impl Iterator<Item = T>) -> Option<T> {
    clues.next().filter(|first| clues.all(|clue| clue == *first))
}
