//! Setting a file's bad rows aside, in a file that can be corrected and imported in its turn.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::cell::Cell;
use super::grid::{Form, Grid};
use super::header::Wanted;
use super::write::defused;
use super::{BadFile, Column, Conventions, Decimal, Problem, Source};

/// The column that says why a row was skipped. Every reader passes it over.
pub const REASON: &str = "daucus_problem";

/// The rows that were left out of one file.
pub struct SkippedRows {
    /// What is wrong with each.
    pub why: BadFile,
    path: PathBuf,
    columns: &'static [Column],
    conventions: Conventions,
}

impl SkippedRows {
    /// Refuses a file that has problems, unless its bad rows may be skipped.
    pub(crate) fn of(
        path: &Path,
        columns: &'static [Column],
        conventions: &Conventions,
        problems: Vec<Problem>,
    ) -> Result<Option<Self>, BadFile> {
        match BadFile::unless_none(path.display(), problems) {
            Err(why) if conventions.skip_bad_rows => {
                Ok(Some(Self { why, path: path.into(), columns, conventions: conventions.clone() }))
            }
            verdict => verdict.map(|()| None),
        }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.why.problems.chunk_by(|one, other| one.line == other.line).count()
    }

    /// Writes them beside their file, and says where. No other file is overwritten, since it may hold corrections.
    pub fn write(&self) -> anyhow::Result<PathBuf> {
        let source = Source::open(&self.path, self.conventions.encoding.as_deref())?;
        let wanted = Wanted { columns: self.columns, map: self.conventions.map.as_deref() };
        let contents = wanted.find(&source, self.conventions.sheet.as_deref(), |grid| self.as_csv(grid))?;

        let numbered = (2..1_000).map(|number| format!("skipped-{number}.csv"));
        let mut paths = ["skipped.csv".into()].into_iter().chain(numbered).map(|end| self.path.with_extension(end));
        let path = paths.find(|path| !path.exists() || std::fs::read(path).is_ok_and(|there| there == contents));
        let path = path.with_context(|| format!("{} has too many files of skipped rows", self.path.display()))?;
        daucus_keys::write_atomically(&path, &contents)?;
        Ok(path)
    }

    /// The reason comes first, so that a row with too many cells, or too few, stays as it was.
    fn as_csv(&self, Grid { form, header: (_, header), rows, .. }: Grid) -> anyhow::Result<Vec<u8>> {
        let mut reasons = BTreeMap::<_, Vec<_>>::new();
        for problem in &self.why.problems {
            reasons.entry(problem.line).or_default().push(problem.without_line());
        }
        let (delimiter, least_width) = match form {
            Form::Text { delimiter } => (u8::try_from(delimiter)?, 0),
            Form::Workbook { .. } => (b',', header.len()),
        };
        let old_reason = header.iter().position(|cell| cell.as_ref().and_then(Cell::as_text) == Some(REASON));
        let record = |reason: String, mut cells: Vec<Option<Cell>>| {
            cells.resize(cells.len().max(least_width), None);
            let kept = cells.into_iter().enumerate().filter(move |(place, _)| Some(*place) != old_reason);
            let texts = kept.map(|(_, cell)| cell.map(|cell| self.spelt(&cell)).unwrap_or_default());
            [reason].into_iter().chain(texts).map(defused)
        };

        // The mark tells a spreadsheet that the file is UTF-8.
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .flexible(true)
            .quote_style(csv::QuoteStyle::NonNumeric)
            .from_writer("\u{feff}".as_bytes().to_vec());
        writer.write_record(record(REASON.into(), header))?;
        for row in rows {
            let (line, cells) = row?;
            if let Some(reasons) = reasons.get(&line) {
                writer.write_record(record(format!("line {line}: {}", reasons.join("; ")), cells))?;
            }
        }
        Ok(writer.into_inner()?)
    }

    /// A workbook's number must mean the same as text, where 1.234 would be ambiguous.
    fn spelt(&self, cell: &Cell) -> String {
        let Cell::Number(number) = cell else { return cell.spelt() };
        let padding = if number.split_once('.').is_some_and(|(_, fraction)| fraction.len() == 3) { "0" } else { "" };
        let mark = if self.conventions.decimal == Some(Decimal::Comma) { "," } else { "." };
        format!("{number}{padding}").replace('.', mark)
    }
}
