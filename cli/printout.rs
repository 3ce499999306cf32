//! What a command has to say, in both forms. Commands return one, and print nothing on standard output themselves.

use std::fmt::Display;
use std::io::IsTerminal;

use comfy_table::{CellAlignment, Table, presets};
use daucus_client::reports::Paper;
pub use daucus_client::words::{cells, counted, or_blank};
use serde::Serialize;

#[derive(Default)]
pub struct Printout {
    pub json: String,
    pub text: String,
    /// Set if the command has results to show, and still did not do all that it was asked.
    pub failure: Option<anyhow::Error>,
}

impl Printout {
    pub fn new(json: &impl Serialize, text: impl Display) -> Self {
        // A program needs no indentation, which nearly doubles a large report.
        let json = if std::io::stdout().is_terminal() {
            serde_json::to_string_pretty(json)
        } else {
            serde_json::to_string(json)
        };
        let json = json.expect("reports are plain data");
        Self { json, text: text.to_string(), failure: None }
    }

    /// A list of records: all their fields as JSON, and a row each for people.
    pub fn list<T: Serialize, const N: usize>(
        items: &[T],
        header: [&str; N],
        row: impl FnMut(&T) -> [String; N],
    ) -> Self {
        Self::new(
            &items,
            if items.is_empty() { "There are none.".into() } else { table(header, items.iter().map(row)) },
        )
    }
}

/// Columns of numbers are set flush right.
pub fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    columns(&header, rows.into_iter().map(Vec::from).collect())
}

/// A paper's summary, and then its annex.
pub fn in_text(Paper { title, subtitle, facts, summary, annex, .. }: Paper) -> String {
    let facts = facts.into_iter().fold(Facts::default(), |facts, (label, value)| facts.with(label, value));
    let listings = summary.into_iter().chain(annex).filter(|listing| !listing.rows.is_empty());
    let listings: String = listings.map(|it| format!("\n{}\n{}\n", it.title, columns(&it.header, it.rows))).collect();
    format!("{title}\n{subtitle}\n\n{facts}{listings}")
}

fn columns(header: &[&str], rows: Vec<Vec<String>>) -> String {
    let is_number = |cell: &str| cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let numeric: Vec<_> = (0..header.len()).map(|column| rows.iter().all(|row| is_number(&row[column]))).collect();

    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(header.iter().map(|name| name.replace('_', " ").to_uppercase()))
        .add_rows(rows);
    for (column, numeric) in table.column_iter_mut().zip(numeric) {
        column.set_padding((0, 2)).set_cell_alignment(if numeric { CellAlignment::Right } else { CellAlignment::Left });
    }
    table.trim_fmt()
}

/// Labelled lines about one thing. Those with nothing to say are left out.
#[derive(Default)]
pub struct Facts(Vec<(&'static str, String)>);

impl Facts {
    pub fn with(self, label: &'static str, value: impl Display) -> Self {
        self.with_each(label, [value])
    }

    /// A line for each value, which suits an `Option` too.
    pub fn with_each(mut self, label: &'static str, values: impl IntoIterator<Item: Display>) -> Self {
        let lines = values.into_iter().map(|value| value.to_string()).filter(|value| !value.is_empty());
        self.0.extend(lines.enumerate().map(|(index, value)| (if index == 0 { label } else { "" }, value)));
        self
    }
}

impl Display for Facts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let width = self.0.iter().map(|(label, _)| label.len()).max().unwrap_or_default();
        let indent = format!("\n{:width$}  ", "");
        self.0.iter().try_for_each(|(label, value)| {
            writeln!(f, "{label:width$}  {}", value.lines().collect::<Vec<_>>().join(&indent))
        })
    }
}
