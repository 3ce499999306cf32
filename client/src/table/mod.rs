//! The one reader of tables: CSV, TSV and xlsx, as people really save them.
//!
//! Columns are found by name, or through [a map](Conventions::with_map). How numbers and dates are written is worked out from the whole
//! file, and what is truly ambiguous is refused rather than guessed. Every problem is collected, by line and column,
//! before any is reported.

mod cell;
mod delimited;
mod grid;
mod header;
mod map;
mod number;
mod problems;
mod row;
mod sheet;
mod skipped;
mod source;
mod survey;
mod time;
mod weight;
mod workbook;
mod write;

use std::sync::Arc;

pub(crate) use header::LacksColumns;
use map::ColumnMap;
pub(crate) use map::UNKNOWN;
pub use number::Decimal;
pub(crate) use number::{whole, without_noise};
pub use problems::{BadFile, Problem};
pub(crate) use row::{Row, means_total};
pub(crate) use sheet::Sheet;
pub(crate) use skipped::REASON;
pub use skipped::SkippedRows;
pub use source::read_text;
pub(crate) use source::{MAX_BYTES, Source, read_bytes};
pub(crate) use survey::{Survey, SurveyedColumn};
pub use time::{DateOrder, Zone};
pub(crate) use weight::Unit;
pub use write::to_csv;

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
    /// Whether a log of batches or a registry's export is read without its bad rows, and not refused for them.
    pub skip_bad_rows: bool,
    /// Whether the file came alone from someone else, so that no path in it may be followed on this machine.
    pub stands_alone: bool,
    map: Option<Arc<ColumnMap>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Text,
    /// Text of which any value will do, so a map's table of values need not list them all.
    Name,
    Number,
    /// A sum, which a bank may have written with its dollar sign.
    Dollars,
    /// Its column's name ends in `_kg`, and a file may have another unit there.
    Weight,
    Time,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    Required,
    /// It may be left out, but not beside a column that is unknown: that is more likely a misspelling of it.
    Usual,
    Optional,
}

/// A column's name, and after it any others that it goes by, each after a `|`.
#[derive(Clone, Copy)]
pub(crate) struct Column(pub &'static str, pub Kind, pub Presence);

impl Column {
    pub fn name(&self) -> &'static str {
        self.0.split('|').next().unwrap_or(self.0)
    }

    /// Whether `name` is its own name, with or without the others.
    fn is(&self, name: &str) -> bool {
        self.0.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('|'))
    }
}

/// The one answer that all the clues give, if there are any and they agree.
fn unanimous<T: PartialEq>(mut clues: impl Iterator<Item = T>) -> Option<T> {
    clues.next().filter(|first| clues.all(|clue| clue == *first))
}
