//! A report laid out for people: a summary, and then an annex.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Serialize;

use crate::pdf::{BODY, HEADING, LABEL, Pdf, SMALL, Style};
use crate::table::to_csv;

/// A table with a title.
#[derive(Default)]
#[non_exhaustive]
pub struct Listing {
    /// What its rows are.
    pub title: String,
    /// The names of its columns.
    pub header: Vec<&'static str>,
    /// Each has a cell for each column.
    pub rows: Vec<Vec<String>>,
}

impl Listing {
    pub(crate) fn of<const N: usize>(
        title: &str,
        header: [&'static str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        Self { title: title.into(), header: header.into(), rows: rows.into_iter().map(Into::into).collect() }
    }

    fn draw(&self, pdf: &mut Pdf, style: Style) {
        let header: Vec<_> = self.header.iter().map(|name| name.replace('_', " ")).collect();
        let bold = Style { is_bold: true, ..style };
        let widest = |(column, name): (usize, &String)| {
            self.rows.iter().map(|row| pdf.width_of(style, &row[column])).fold(pdf.width_of(bold, name), f32::max)
        };
        let shares = pdf.shares(header.iter().enumerate().map(widest).collect());
        pdf.space(14.0);
        pdf.paragraph(HEADING, &self.title);
        pdf.row(&Vec::from_iter(shares.iter().zip(&header).map(|(share, name)| (*share, bold, &**name))));
        for row in &self.rows {
            pdf.columns(&Vec::from_iter(shares.iter().zip(row).map(|(share, cell)| (*share, style, &**cell))));
        }
    }
}

/// One report, in a shape that text, CSV and PDF are all made from.
#[derive(Default)]
#[non_exhaustive]
pub struct Paper {
    /// What kind of report it is.
    pub title: String,
    /// Whose it is, and of when.
    pub subtitle: String,
    /// Its main figures, each with its label.
    pub facts: Vec<(&'static str, String)>,
    /// Short tables, which belong on the first page.
    pub summary: Vec<Listing>,
    /// Its lines. The first table is what its CSV holds.
    pub annex: Vec<Listing>,
}

impl Paper {
    /// Its lines, as a spreadsheet opens them.
    pub fn as_csv(&self) -> anyhow::Result<String> {
        let nothing = Listing::default();
        let lines = self.annex.first().unwrap_or(&nothing);
        to_csv(&lines.header, lines.rows.iter().cloned())
    }

    /// With `figures` attached as JSON. Also gives the characters that no font had.
    pub fn as_pdf(&self, figures: &impl Serialize, font: Option<&Path>) -> anyhow::Result<(Vec<u8>, BTreeSet<char>)> {
        let mut pdf = Pdf::new(font)?;
        pdf.banner(&self.title, &self.subtitle);
        for (label, value) in self.facts.iter().filter(|(_, value)| !value.is_empty()) {
            pdf.row(&[(0.34, LABEL, label), (0.66, BODY, value)]);
        }
        self.summary.iter().filter(|it| !it.rows.is_empty()).for_each(|listing| listing.draw(&mut pdf, SMALL));
        for listing in self.annex.iter().filter(|it| !it.rows.is_empty()) {
            pdf.new_page();
            listing.draw(&mut pdf, Style { size: 6.5, ..SMALL });
        }
        let lacking = pdf.lacking().clone();
        Ok((
            pdf.finish(format!("{}: {}", self.title, self.subtitle), ("figures.json", serde_json::to_vec(figures)?))?,
            lacking,
        ))
    }
}
