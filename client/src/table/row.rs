//! Reading one row's cells as values. A cell that cannot be read leaves a problem, and reading goes on.

use std::cell::RefCell;
use std::fmt::Display;
use std::str::FromStr;

use daucus_runtime::limits;
use daucus_runtime::value::Timestamp;

use super::{Cell, Column, Conventions, Problem, number, time};
use crate::Advised;

/// What people and programs type for "nothing".
const PLACEHOLDERS: [&str; 7] = ["-", "–", "—", "n/a", "null", "none", "\\N"];
/// What a formula that went wrong leaves in a saved file.
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#N/D", "NaN"];

const TOTALS: [&str; 8] = ["total", "totals", "subtotal", "grand total", "total geral", "sum", "soma", "summe"];

pub struct Row<'a> {
    pub line: usize,
    cells: Vec<Option<Cell>>,
    columns: &'static [Column],
    conventions: &'a Conventions,
    problems: RefCell<Vec<Problem>>,
}

/// A cell's value, which may be absent, or unreadable and already noted.
pub struct Field<'a, T> {
    row: &'a Row<'a>,
    column: &'static str,
    value: Option<Option<T>>,
}

impl<T> Field<'_, T> {
    /// `None` if the cell is unreadable, `Some(None)` if it is empty.
    pub fn optional(self) -> Option<Option<T>> {
        self.value
    }

    pub fn required(self) -> Option<T> {
        self.value?.or_else(|| self.row.refuse(self.column, "it is empty"))
    }
}

impl<'a> Row<'a> {
    pub(super) fn new(
        line: usize,
        cells: Vec<Option<Cell>>,
        columns: &'static [Column],
        conventions: &'a Conventions,
    ) -> Self {
        Self { line, cells, columns, conventions, problems: RefCell::default() }
    }

    pub(super) fn into_problems(self) -> Vec<Problem> {
        self.problems.into_inner()
    }

    /// Notes a problem, and gives the `None` to return.
    pub fn refuse<T>(&self, column: &'static str, message: impl Display) -> Option<T> {
        self.note_problem(column, message.to_string().into())
    }

    fn note_problem<T>(&self, column: &'static str, message: Advised) -> Option<T> {
        self.problems.borrow_mut().push(Problem { line: self.line, column: Some(column), message });
        None
    }

    fn field<T>(&self, column: &'static str, read: impl FnOnce(&Cell) -> Result<T, Advised>) -> Field<'_, T> {
        let place = self
            .columns
            .iter()
            .position(|known| known.0 == column)
            .expect("rows are read by their own table's columns");
        let value = match &self.cells[place] {
            None => Ok(None),
            Some(Cell::Text(text)) if PLACEHOLDERS.iter().any(|it| it.eq_ignore_ascii_case(text)) => Ok(None),
            Some(Cell::Text(text)) if text.len() > limits::NOTE_BYTES => {
                Err(format!("it is over {} bytes", limits::NOTE_BYTES).into())
            }
            Some(Cell::Text(error)) if SPREADSHEET_ERRORS.contains(&&**error) => {
                Err(format!("the cell shows {error}").into())
            }
            Some(Cell::Broken(error)) => Err(format!("the cell shows {error}").into()),
            Some(cell) => read(cell).map(Some),
        };
        Field { row: self, column, value: value.map_or_else(|message| self.note_problem(column, message), Some) }
    }

    fn raw<T, E: Display>(&self, column: &'static str, parse: impl FnOnce(&str) -> Result<T, E>) -> Field<'_, T> {
        self.field(column, |cell| match cell {
            Cell::Text(text) if text.contains("E+") && text.replace(',', ".").parse::<f64>().is_ok() => {
                Err(format!("the spreadsheet has rounded it to {text}; format the column as text").into())
            }
            Cell::Text(text) | Cell::Number(text) | Cell::Broken(text) => {
                parse(text).map_err(|error| error.to_string().into())
            }
            Cell::Time(time) => {
                Err(format!("the spreadsheet has made a date of it ({}); format the column as text", time.date())
                    .into())
            }
        })
    }

    /// Text on one line, made into a value by `parse`.
    pub fn parsed<T, E: Display>(
        &self,
        column: &'static str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Field<'_, T> {
        self.raw(column, |text| parse(&text.split_whitespace().collect::<Vec<_>>().join(" ")))
    }

    pub fn text<T: FromStr<Err: Display>>(&self, column: &'static str) -> Field<'_, T> {
        self.parsed(column, str::parse)
    }

    /// Whether the cell holds anything, in whatever form.
    pub fn is_filled(&self, column: &'static str) -> Option<bool> {
        self.field(column, |_| Ok(())).optional().map(|value| value.is_some())
    }

    /// Text that keeps its line breaks.
    pub fn note<T: FromStr<Err: Display>>(&self, column: &'static str) -> Field<'_, T> {
        self.raw(column, str::parse)
    }

    pub fn number<T: FromStr<Err: Display>>(&self, column: &'static str) -> Field<'_, T> {
        self.field(column, |cell| {
            let plain = match cell {
                Cell::Text(text) => number::read(text, self.conventions.decimal)?,
                Cell::Number(plain) => plain.to_string(),
                _ => return Err("it is a date, not a number".into()),
            };
            plain.parse().map_err(|error: T::Err| error.to_string().into())
        })
    }

    /// A whole number, which a spreadsheet may have given decimals or marks between its thousands.
    pub fn count(&self, column: &'static str) -> Field<'_, u64> {
        self.parsed(column, number::whole)
    }

    pub fn time(&self, column: &'static str) -> Field<'_, Timestamp> {
        let Conventions { date_order, timezone, .. } = self.conventions;
        self.field(column, |cell| match cell {
            Cell::Text(text) => time::read(text, *date_order, timezone.as_ref()),
            Cell::Time(time) => time::instant(*time, timezone.as_ref()),
            Cell::Number(number) | Cell::Broken(number) => {
                Err(format!("{number} is a number; format the column as a date").into())
            }
        })
    }
}

/// Whether a cell is what people put at the start of a row of sums.
pub fn means_total(text: &str) -> bool {
    TOTALS.iter().any(|word| word.eq_ignore_ascii_case(text.trim_end_matches(':')))
}
