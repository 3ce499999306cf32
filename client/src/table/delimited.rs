//! Rows from CSV and TSV text.

use anyhow::{Context, ensure};

use super::cell::{Cell, RawRow};
use super::grid::{HEADER_SEARCH_ROWS, MAX_COLUMNS, Sought};

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// The separator is whichever one makes a header of some line.
pub(super) fn delimiter(text: &str, sought: &Sought) -> char {
    let named = |delimiter: &char| {
        let top: Vec<_> = rows(text, *delimiter).take(2 * HEADER_SEARCH_ROWS).flatten().collect();
        sought.best_of(&top).1
    };
    DELIMITERS.into_iter().rev().max_by_key(named).unwrap_or(DELIMITERS[0])
}

pub(super) fn rows(text: &str, delimiter: char) -> impl Iterator<Item = anyhow::Result<RawRow>> + '_ {
    let mut rest = text;
    let mut line = 1;
    std::iter::from_fn(move || {
        let first_line = line;
        let cells = (!rest.is_empty()).then(|| record(&mut rest, &mut line, delimiter))?;
        if cells.is_err() {
            rest = "";
        }
        Some(cells.map(|cells| (first_line, cells)))
    })
}

/// Reads one record. This is not left to the `csv` crate, which takes `a, "b, c"` for three cells, and lets a quote
/// that is never closed swallow the rest of the file without a word.
fn record(rest: &mut &str, line: &mut usize, delimiter: char) -> anyhow::Result<Vec<Option<Cell>>> {
    let mut cells = Vec::new();
    loop {
        let mut cell = String::new();
        if let Some(mut quoted) = rest.trim_start_matches(' ').strip_prefix('"') {
            loop {
                let (inside, after) =
                    quoted.split_once('"').with_context(|| format!("a quote on line {line} is never closed"))?;
                cell.push_str(inside);
                *rest = after;
                let Some(after_doubled) = after.strip_prefix('"') else { break };
                cell.push('"');
                quoted = after_doubled;
            }
            cell = cell.replace("\r\n", "\n").replace('\r', "\n");
            *line += cell.matches('\n').count();
        }
        let (plain, after) = rest.split_at(rest.find([delimiter, '\r', '\n']).unwrap_or(rest.len()));
        cell.push_str(plain);
        let cell = Cell::text(&cell);
        ensure!(cells.len() < MAX_COLUMNS || cell.is_none(), "line {line} has more than {MAX_COLUMNS} columns");
        if cells.len() < MAX_COLUMNS {
            cells.push(cell);
        }

        let Some(next_cell) = after.strip_prefix(delimiter) else {
            *rest =
                ["\r\r\n", "\r\n", "\r", "\n"].iter().find_map(|ending| after.strip_prefix(ending)).unwrap_or(after);
            *line += 1;
            return Ok(cells);
        };
        *rest = next_cell;
    }
}
