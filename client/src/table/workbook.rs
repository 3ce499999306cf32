//! Rows from an xlsx workbook, read cell by cell so that a sparse or huge sheet costs no more than it holds.

use std::io::{Cursor, Read};

use anyhow::{Context, bail, ensure};
use calamine::{DataRef, Dimensions, Reader, Xlsx};
use daucus_runtime::value::listed;
use jiff::civil::DateTime;

use super::cell::{Cell, RawRow};
use super::grid::{Form, HEADER_SEARCH_ROWS, MAX_COLUMNS, Rows, Sought};
use super::without_noise;
use crate::Advice;

const MAX_UNPACKED_BYTES: u64 = 512 << 20;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// Hands `take` the rows of the sheet that was named, or else of the one whose header fits best.
pub(super) fn read<T>(
    bytes: &[u8],
    sought: &Sought,
    named: Option<&str>,
    take: impl FnOnce(Form, Rows) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).context("it is not an .xlsx workbook")?;
    let is_stale = awaits_calculation(bytes)?;
    let form = Form::Workbook { counts_from_1904: workbook.has_1904_epoch() };
    let names = workbook.sheet_names();
    let sheet = match named.map(String::from) {
        Some(name) if names.contains(&name) => name,
        Some(name) => bail!("it has no sheet {name:?}, only {}", listed(&names)),
        None => {
            let fit = |rows: Rows| Ok(sought.best_of(&rows.take(HEADER_SEARCH_ROWS).flatten().collect::<Vec<_>>()).1);
            let fits: Vec<_> = names
                .iter()
                .map(|name| (with_rows(&mut workbook, name, is_stale, fit).unwrap_or_default(), name))
                .collect();
            let best = fits.iter().map(|(fit, _)| *fit).max().context("it has no sheets")?;
            let enough = best.min(sought.enough);
            let equals: Vec<_> = fits.iter().filter(|(fit, _)| *fit >= enough).map(|(_, name)| *name).collect();
            ensure!(
                equals.len() == 1 || best == 0,
                Advice::NameSheet.about(format_args!("the sheets {} all fit", listed(equals)))
            );
            equals[0].clone()
        }
    };
    with_rows(&mut workbook, &sheet, is_stale, |rows| take(form, rows))
}

/// Programs that write a formula without working it out store a zero, and ask whoever opens the file to calculate it.
fn awaits_calculation(bytes: &[u8]) -> anyhow::Result<bool> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let Ok(settings) = archive.by_name("xl/workbook.xml") else { return Ok(true) };
    let settings = std::io::read_to_string(settings)?;
    Ok(settings.split("fullCalcOnLoad=").skip(1).any(|value| value.get(1..2).is_some_and(|first| "1t".contains(first))))
}

/// The sizes that an archive declares refuse most at once. Unpacking it catches one that understates them.
fn check_unpacked_size(bytes: &[u8]) -> anyhow::Result<()> {
    let too_large = || format!("it unpacks to more than {} MiB; split it, or save it as CSV", MAX_UNPACKED_BYTES >> 20);
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).context("it is a damaged .xlsx workbook")?;
    ensure!(archive.decompressed_size().is_none_or(|size| size <= MAX_UNPACKED_BYTES.into()), too_large());
    let mut room = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let unpacked = std::io::copy(&mut archive.by_index(index)?.take(room + 1), &mut std::io::sink())?;
        room = room.checked_sub(unpacked).with_context(too_large)?;
    }
    Ok(())
}

fn with_rows<T>(
    workbook: &mut Workbook,
    sheet: &str,
    is_stale: bool,
    take: impl FnOnce(Rows) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let mut merged = workbook.merge_cells_by_sheet_name(sheet)?;
    merged.sort_by_key(|range| std::cmp::Reverse(range.start.0));
    let mut crossing: Vec<Dimensions> = Vec::new();
    let mut reader = workbook.worksheet_cells_reader(sheet)?;
    let cells = std::iter::from_fn(|| {
        let found = reader.next_cell_with_formula().transpose()?;
        Some(found.map(|it| match it.value {
            DataRef::Empty if it.formula.is_some() => {
                (it.pos, Some(Cell::Broken("a formula with no saved result".into())))
            }
            DataRef::Float(0.0) | DataRef::Int(0) if is_stale && it.formula.is_some() => (
                it.pos,
                Some(Cell::Broken("a formula that was never calculated; open the workbook, and save it".into())),
            ),
            value => (it.pos, cell(&value)),
        }))
    });
    let mut cells = cells.peekable();
    let mut next_row = || -> anyhow::Result<Option<RawRow>> {
        let mut row = Vec::new();
        let mut line = None;
        while let Some(found) =
            cells.next_if(|found| found.as_ref().map_or(true, |((at, _), _)| line.is_none_or(|line| line == *at)))
        {
            let ((at, column), cell) = found?;
            line = Some(at);
            if cell.is_some() {
                ensure!(
                    (column as usize) < MAX_COLUMNS,
                    "row {} has more than {MAX_COLUMNS} columns",
                    u64::from(at) + 1
                );
                row.resize(row.len().max(column as usize + 1), None);
                row[column as usize] = cell;
            }
        }
        let Some(line) = line else { return Ok(None) };
        crossing.extend(std::iter::from_fn(|| merged.pop_if(|range| range.start.0 <= line)));
        crossing.retain(|range| line <= range.end.0 && (range.start.1 as usize) < MAX_COLUMNS);
        ensure!(crossing.len() <= MAX_COLUMNS, "its merged cells overlap; unmerge them");
        if !row.is_empty() {
            crossing.iter().for_each(|range| mark_merged(range, line, &mut row));
        }
        Ok(Some((line as usize + 1, row)))
    };
    take(&mut std::iter::from_fn(|| next_row().transpose()))
}

/// Only a merged range's first cell holds its value. The others would pass for empty, and an empty tare is zero.
fn mark_merged(range: &Dimensions, line: u32, row: &mut Vec<Option<Cell>>) {
    let first = range.start.1 as usize + usize::from(line == range.start.0);
    for column in first..MAX_COLUMNS.min(range.end.1 as usize + 1) {
        row.resize(row.len().max(column + 1), None);
        row[column] = Some(Cell::Broken("part of a merged cell".into()));
    }
}

fn cell(value: &DataRef) -> Option<Cell> {
    match value {
        DataRef::Empty => None,
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => Cell::text(text),
        DataRef::SharedString(text) => Cell::text(text),
        DataRef::Bool(value) => Cell::text(&value.to_string()),
        DataRef::Int(number) => Some(Cell::Number(number.to_string().into())),
        DataRef::Float(number) => Some(Cell::Number(without_noise(number.to_string()).into())),
        DataRef::DateTime(time) => {
            Some(civil(time.to_ymd_hms_milli()).map_or_else(|| Cell::Broken("a date out of range".into()), Cell::Time))
        }
        DataRef::Error(error) => Some(Cell::Broken(error.to_string().into())),
    }
}

/// To the nearest second, since a time of day is kept as a fraction that is seldom exact.
fn civil((year, month, day, hour, minute, second, milli): (u16, u8, u8, u8, u8, u8, u16)) -> Option<DateTime> {
    let date = jiff::civil::Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()?;
    let seconds = i64::from(hour) * 3_600 + i64::from(minute) * 60 + i64::from(second) + i64::from(milli >= 500);
    DateTime::from(date).checked_add(jiff::SignedDuration::from_secs(seconds)).ok()
}
