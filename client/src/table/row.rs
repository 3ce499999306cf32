//! Reading one row's cells as values. A cell that cannot be read leaves a problem, and reading goes on.

use std::cell::RefCell;
use std::fmt::Display;
use std::str::FromStr;

use daucus_runtime::limits;
use daucus_runtime::value::{Grams, Timestamp};

use super::cell::Cell;
use super::sheet::Reading;
use super::{Conventions, Kind, Problem, number, time, weight};
use crate::Advised;

/// What a formula that went wrong leaves in a saved file.
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#N/D", "NaN"];

const TOTALS: [&str; 9] =
    ["total", "totals", "totais", "subtotal", "grand total", "total geral", "sum", "soma", "summe"];

pub struct Row<'a> {
    pub line: usize,
    cells: Vec<Option<Cell>>,
    reading: &'a Reading,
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
    pub(super) fn new(line: usize, cells: Vec<Option<Cell>>, reading: &'a Reading) -> Self {
        Self { line, cells, reading, problems: RefCell::default() }
    }

    fn place(&self, column: &str) -> usize {
        self.reading
            .columns
            .iter()
            .position(|known| known.is(column))
            .expect("rows are read by their own table's columns")
    }

    /// Whether a problem has been noted so far.
    pub fn is_faulty(&self) -> bool {
        !self.problems.borrow().is_empty()
    }

    /// What a cell holds, however wrong, and with no problem noted.
    pub fn peek(&self, column: &str) -> Option<String> {
        self.cells[self.place(column)].as_ref().map(Cell::spelt)
    }

    pub(super) fn into_problems(self) -> Vec<Problem> {
        self.problems.into_inner()
    }

    /// Notes a problem, and gives the `None` to return.
    pub fn refuse<T>(&self, column: &'static str, message: impl Display) -> Option<T> {
        self.note_problem(column, message.to_string().into())
    }

    fn note_problem<T>(&self, column: &'static str, message: Advised) -> Option<T> {
        self.problems.borrow_mut().push(Problem::of_cell(
            self.line,
            &self.reading.feeds[self.place(column)].label,
            message,
        ));
        None
    }

    fn field<T>(&self, column: &'static str, read: impl FnOnce(&Cell) -> Result<T, Advised>) -> Field<'_, T> {
        let value = match &self.cells[self.place(column)] {
            None => Ok(None),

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

    /// Text as it is, made into a value by `parse`.
    pub fn lines<T, E: Display>(&self, column: &'static str, parse: impl FnOnce(&str) -> Result<T, E>) -> Field<'_, T> {
        self.field(column, |cell| match cell {
            Cell::Text(text) if text.contains("E+") && text.replace(',', ".").parse::<f64>().is_ok() => {
                let rounded = |_| format!("the spreadsheet has rounded it to {text}; format the column as text");
                parse(&number::read(text, None).map_err(rounded)?).map_err(|error| error.to_string().into())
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
        self.lines(column, |text| parse(&text.split_whitespace().collect::<Vec<_>>().join(" ")))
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
        self.lines(column, str::parse)
    }

    pub fn number<T: FromStr<Err: Display>>(&self, column: &'static str) -> Field<'_, T> {
        let is_money = self.reading.columns[self.place(column)].1 == Kind::Dollars;
        self.field(column, |cell| {
            let plain = match cell {
                Cell::Text(text) if is_money => {
                    number::read(number::without_dollars(text), self.reading.conventions.decimal)?
                }
                Cell::Text(text) => number::read(text, self.reading.conventions.decimal)?,
                Cell::Number(plain) => plain.to_string(),
                _ => return Err("it is a date, not a number".into()),
            };
            plain.parse().map_err(|error: T::Err| error.to_string().into())
        })
    }

    pub fn weight(&self, column: &'static str) -> Field<'_, Grams> {
        let stated = self.reading.feeds[self.place(column)].unit;
        self.field(column, |cell| {
            let (plain, word) = match cell {
                Cell::Text(text) => {
                    let (digits, word) = weight::split(text);
                    (number::read(digits, self.reading.conventions.decimal)?, word)
                }
                Cell::Number(plain) => (plain.to_string(), ""),
                _ => return Err("it is a date, not a number".into()),
            };
            weight::unit_of(word, stated)?.grams(&plain)
        })
    }

    /// A whole number, which a spreadsheet may have given decimals or marks between its thousands.
    pub fn count(&self, column: &'static str) -> Field<'_, u64> {
        self.parsed(column, number::whole)
    }

    pub fn time(&self, column: &'static str) -> Field<'_, Timestamp> {
        let Conventions { date_order, timezone, .. } = &self.reading.conventions;
        self.field(column, |cell| time::of(cell, *date_order, timezone.as_ref(), self.reading.form))
    }
}

/// Whether a cell is what people put at the start of a row of sums.
pub fn means_total(text: &str) -> bool {
    TOTALS.iter().any(|word| word.eq_ignore_ascii_case(text.trim_end_matches(':')))
}
