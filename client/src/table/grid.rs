//! Finding a table's header, and the rows below it, in a text file or a workbook.

use anyhow::bail;

use super::cell::{Cell, RawRow};
use super::{Source, delimited, workbook};

pub(super) const MAX_COLUMNS: usize = 256;
/// How many rows of titles and notes may stand above the header.
pub(super) const HEADER_SEARCH_ROWS: usize = 50;

pub(super) type Rows<'a> = &'a mut dyn Iterator<Item = anyhow::Result<RawRow>>;

/// How to tell the header from the other rows.
pub(super) struct Sought<'a> {
    pub is_name: &'a dyn Fn(&str) -> bool,
    /// A sheet whose header has this many names fits, even if another's has more.
    pub enough: usize,
}

impl Sought<'_> {
    /// The place among `rows` of the likeliest header, and how many names it has.
    pub fn best_of(&self, rows: &[RawRow]) -> (usize, usize) {
        let names = |(_, cells): &RawRow| {
            cells.iter().flatten().filter_map(Cell::as_text).filter(|text| (self.is_name)(text)).count()
        };
        rows.iter().map(names).enumerate().rev().max_by_key(|(_, names)| *names).unwrap_or_default()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Text {
        delimiter: char,
    },
    /// Its numbers of days count from 1904, and not from 1900, if it says so.
    Workbook {
        counts_from_1904: bool,
    },
}

pub(super) struct Grid<'a> {
    pub form: Form,
    pub titles: Vec<RawRow>,
    pub header: RawRow,
    /// Those that are not blank.
    pub rows: Rows<'a>,
}

impl Grid<'_> {
    pub fn read<T>(
        source: &Source,
        sought: &Sought,
        sheet: Option<&str>,
        take: impl FnOnce(Grid) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let split = |form, rows: Rows| {
            let mut rows = rows.filter(|row| row.as_ref().map_or(true, |(_, cells)| cells.iter().any(Option::is_some)));
            let mut titles = rows.by_ref().take(HEADER_SEARCH_ROWS).collect::<Result<Vec<_>, _>>()?;
            let below = titles.split_off((sought.best_of(&titles).0 + 1).min(titles.len()));
            let Some(header) = titles.pop() else { bail!("it is empty") };
            take(Grid { form, titles, header, rows: &mut below.into_iter().map(Ok).chain(rows) })
        };
        match source {
            Source::Text(text) => {
                let delimiter = delimited::delimiter(text, sought);
                split(Form::Text { delimiter }, &mut delimited::rows(text, delimiter))
            }
            Source::Workbook(bytes) => workbook::read(bytes, sought, sheet, split),
        }
    }
}
