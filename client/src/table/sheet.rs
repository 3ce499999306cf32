//! A table whose columns have been found, and whose rows are ready to be read.

use std::path::Path;

use anyhow::{Context, ensure};

use super::cell::{Cell, RawRow};
use super::grid::{Form, Grid, Sought};
use super::header::{Feed, Wanted};
use super::{BadFile, Column, Conventions, Decimal, Kind, Problem, Row, Source, means_total, number, time, weight};

const MAX_ROWS: usize = 500_000;

/// What each row of a sheet is read by.
pub(super) struct Reading {
    pub columns: &'static [Column],
    pub feeds: Vec<Feed>,
    pub conventions: Conventions,
    pub form: Form,
}

pub(crate) struct Sheet {
    name: String,
    reading: Reading,
    /// Cells in the order of our columns.
    rows: Vec<RawRow>,
    /// The lines of a text file that have fewer cells than its header.
    pub short_lines: Vec<usize>,
    /// Those that have more, and so cannot be read, each with its cells.
    pub long_lines: Vec<(usize, Vec<String>)>,
    /// Those that start with a word such as "Total".
    total_lines: Vec<usize>,
    /// Each text above the header, with its line.
    pub titles: Vec<(usize, Box<str>)>,
    /// How many rows the map leaves out.
    pub left_out: usize,
    /// The columns that were passed over.
    pub unknown_columns: Vec<String>,
}

impl Wanted<'_> {
    pub(super) fn find<T>(
        self,
        source: &Source,
        sheet: Option<&str>,
        take: impl FnOnce(Grid) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        Grid::read(source, &Sought { is_name: &|text| self.is_name(text), enough: self.required() }, sheet, take)
    }
}

impl Sheet {
    pub fn open(path: &Path, columns: &'static [Column], conventions: &Conventions) -> anyhow::Result<Self> {
        Self::read(&Source::open(path, conventions.encoding.as_deref())?, path, columns, conventions)
    }

    pub fn read(
        source: &Source,
        path: &Path,
        columns: &'static [Column],
        conventions: &Conventions,
    ) -> anyhow::Result<Self> {
        let wanted = Wanted { columns, map: conventions.map.as_deref() };
        let filled =
            wanted.find(source, conventions.sheet.as_deref(), |grid| Self::fill(grid, wanted, path, conventions));
        let mut table = filled.with_context(|| format!("cannot read {}", path.display()))?;

        // Semicolons come from spreadsheets that write 6.750 for thousands, so one stray 980.5 settles nothing there.
        let suggests_commas = table.reading.form == Form::Text { delimiter: ';' };
        let numbers = table.texts(Kind::Number).chain(table.texts(Kind::Weight).map(|text| weight::split(text).0));
        let numbers = numbers.chain(table.texts(Kind::Dollars).map(number::without_dollars));
        let decimal = number::infer(numbers).filter(|mark| !suggests_commas || *mark == Decimal::Comma);
        table.reading.conventions.date_order = conventions.date_order.or_else(|| time::infer(table.texts(Kind::Time)));
        table.reading.conventions.decimal = conventions.decimal.or(decimal);
        Ok(table)
    }

    fn fill(grid: Grid, wanted: Wanted, path: &Path, conventions: &Conventions) -> anyhow::Result<Self> {
        let Grid { form, titles, header, rows } = grid;
        let mut placed = wanted.place(&header)?;
        let feeds = std::mem::take(&mut placed.feeds);
        let texts = |(line, cells): &RawRow| -> Vec<_> {
            cells.iter().flatten().filter_map(Cell::as_text).map(|text| (*line, text.into())).collect()
        };
        let mut table = Self {
            name: path.display().to_string(),
            reading: Reading { columns: wanted.columns, feeds, conventions: conventions.clone(), form },
            rows: Vec::new(),
            short_lines: Vec::new(),
            long_lines: Vec::new(),
            total_lines: Vec::new(),
            titles: titles.iter().flat_map(texts).collect(),
            unknown_columns: std::mem::take(&mut placed.unknown),
            left_out: 0,
        };
        let (_, header) = header;
        let width = header.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        for row in rows {
            let (line, cells) = row?;
            ensure!(table.rows.len() + table.long_lines.len() < MAX_ROWS, "it has more than {MAX_ROWS} rows; split it");
            if placed.leaves_out(&cells) {
                table.left_out += 1;
                continue;
            }
            // A workbook stores no empty cells, so none of its rows is short.
            if cells.len() < width && matches!(form, Form::Text { .. }) {
                table.short_lines.push(line);
            }
            let first_word =
                cells.iter().flatten().next().and_then(Cell::as_text).and_then(|text| text.split(' ').next());
            if first_word.is_some_and(means_total) {
                table.total_lines.push(line);
            }
            if cells.iter().skip(width).flatten().any(|cell| !matches!(cell, Cell::Broken(_))) {
                table.long_lines.push((line, cells.iter().flatten().map(Cell::spelt).collect()));
            } else if cells.get(..width) != header.get(..width) {
                let ours = wanted.columns.iter().zip(&table.reading.feeds);
                table.rows.push((line, ours.map(|(column, feed)| feed.cell(column.1, &cells, form)).collect()));
            }
        }
        Ok(table)
    }

    pub fn has(&self, column: &str) -> bool {
        let mut ours = self.reading.columns.iter().zip(&self.reading.feeds);
        ours.any(|(known, feed)| known.is(column) && feed.is_present())
    }

    /// Drops each row that calls itself a total, unless it has a figure in `column`, as every real row does.
    pub fn drop_totals(&mut self, column: &str) {
        let Some(place) = self.reading.columns.iter().position(|known| known.is(column)) else { return };
        let has_figure = |cell: &Cell| cell.spelt().contains(|c: char| c.is_ascii_digit());
        self.rows.retain(|(line, cells)| {
            self.total_lines.binary_search(line).is_err() || cells[place].as_ref().is_some_and(has_figure)
        });
    }

    /// As they were given, with what the file itself has shown.
    pub fn conventions(&self) -> &Conventions {
        &self.reading.conventions
    }

    fn texts(&self, kind: Kind) -> impl Iterator<Item = &str> {
        let cells = self.rows.iter().flat_map(|(_, cells)| cells.iter().zip(self.reading.columns));
        cells.filter(move |(_, column)| column.1 == kind).filter_map(|(cell, _)| cell.as_ref()?.as_text())
    }

    /// Reads each row with `read`, which notes on the row what is wrong with it. One problem anywhere fails them all.
    pub fn each<T>(mut self, read: impl FnMut(&Row) -> Option<T>) -> Result<Vec<T>, BadFile> {
        let name = std::mem::take(&mut self.name);
        let (items, problems) = self.sift(read);
        BadFile::unless_none(name, problems).map(|()| items)
    }

    /// As [`Sheet::each`], giving what could be read beside the problems.
    pub fn sift<T>(self, mut read: impl FnMut(&Row) -> Option<T>) -> (Vec<T>, Vec<Problem>) {
        let too_long = "it has more cells than the header; a cell that holds the separator needs quotes";
        let mut problems: Vec<_> = self.long_lines.iter().map(|(line, _)| Problem::of_line(*line, too_long)).collect();
        let mut items = Vec::with_capacity(self.rows.len());
        for (line, cells) in self.rows {
            let row = Row::new(line, cells, &self.reading);
            let item = read(&row);
            let found = row.into_problems();
            debug_assert!(item.is_some() || !found.is_empty(), "a row that is dropped must say why");
            items.extend(item);
            problems.extend(found);
        }
        (items, problems)
    }
}
