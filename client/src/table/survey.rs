//! A look at a table whose columns are not known yet.

use std::path::Path;

use anyhow::Context;

use super::cell::{Cell, squeezed};
use super::grid::{Form, Grid, Sought};
use super::{Conventions, DateOrder, Decimal, Source, number, time, weight};

const ROWS_SURVEYED: usize = 10_000;

pub(crate) struct Survey {
    pub columns: Vec<SurveyedColumn>,
}

pub(crate) struct SurveyedColumn {
    pub header: String,
    /// Those that are not empty.
    cells: Vec<Cell>,
    form: Form,
}

impl Survey {
    /// The header is the first of the rows that have the most words.
    pub fn of(path: &Path, conventions: &Conventions) -> anyhow::Result<Self> {
        let source = Source::open(path, conventions.encoding.as_deref())?;
        let sought = Sought { is_name: &|text| text.starts_with(char::is_alphabetic), enough: usize::MAX };
        let survey =
            Grid::read(&source, &sought, conventions.sheet.as_deref(), |Grid { form, header, rows, .. }| {
                let name = |cell: &Option<Cell>| cell.as_ref().and_then(Cell::as_text).unwrap_or_default().to_owned();
                let mut columns: Vec<_> = header
                    .1
                    .iter()
                    .map(|cell| SurveyedColumn { header: name(cell), cells: Vec::new(), form })
                    .collect();
                for row in rows.take(ROWS_SURVEYED) {
                    for (column, cell) in columns.iter_mut().zip(row?.1) {
                        column.cells.extend(cell.filter(|cell| !cell.is_placeholder()));
                    }
                }
                columns.retain(|column| !column.header.is_empty());
                Ok(Self { columns })
            });
        survey.with_context(|| format!("cannot read {}", path.display()))
    }

    /// The decimal mark that these columns show. The error is for a file that needs one, and shows none.
    pub fn decimal(columns: &[&SurveyedColumn]) -> Result<Option<Decimal>, ()> {
        let numbers = || columns.iter().flat_map(|column| column.texts()).map(|text| weight::split(text).0);
        let is_unclear = |text| number::read(text, None).is_err_and(|why| why.advice().is_some());
        number::infer(numbers())
            .map_or_else(|| if numbers().any(is_unclear) { Err(()) } else { Ok(None) }, |it| Ok(Some(it)))
    }

    /// As [`Survey::decimal`], for the order of dates.
    pub fn date_order(columns: &[&SurveyedColumn]) -> Result<Option<DateOrder>, ()> {
        let dates = || columns.iter().flat_map(|column| column.texts());
        let is_unclear = |text| time::read(text, None, None).is_err_and(|why| why.advice().is_some());
        time::infer(dates()).map_or_else(|| if dates().any(is_unclear) { Err(()) } else { Ok(None) }, |it| Ok(Some(it)))
    }
}

impl SurveyedColumn {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter_map(Cell::as_text)
    }

    /// Its values, each once, in the order that they first come.
    pub fn distinct(&self) -> Vec<String> {
        let mut seen = std::collections::HashSet::new();
        self.cells.iter().map(Cell::spelt).filter(|value| seen.insert(squeezed(value))).collect()
    }

    /// The words of its header, without case or accents.
    pub fn words(&self) -> Vec<String> {
        self.header.split(|c: char| !c.is_alphanumeric()).map(squeezed).filter(|word| !word.is_empty()).collect()
    }

    fn mostly(&self, holds: impl Fn(&Cell) -> bool) -> bool {
        2 * self.cells.iter().filter(|cell| holds(cell)).count() > self.cells.len()
    }

    pub fn has_times_of_day(&self) -> bool {
        self.mostly(|cell| time::clock_in(cell).is_some())
    }

    pub fn has_dates(&self) -> bool {
        let is_date = |cell: &Cell| {
            [DateOrder::Dmy, DateOrder::Mdy]
                .into_iter()
                .any(|order| time::of(cell, Some(order), None, self.form).is_ok())
        };
        self.cells.is_empty() || self.mostly(is_date)
    }

    pub fn has_numbers(&self) -> bool {
        self.cells.is_empty() || self.mostly(|cell| cell.spelt().starts_with(|c: char| c.is_ascii_digit()))
    }
}
