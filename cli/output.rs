//! Where a report goes, and in what form.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use daucus_client::reports::Paper;
use daucus_runtime::value::listed;
use serde::Serialize;
use serde_json::json;

use crate::app::App;
use crate::names::NameOptions;
use crate::printout::{Printout, in_text};

/// Tells a spreadsheet that a file is UTF-8.
pub const UTF_8_MARK: char = '\u{feff}';

#[derive(clap::Args)]
pub struct Output {
    /// Print the lines as CSV, without totals
    #[arg(long)]
    csv: bool,
    /// Write to this file; a name that ends in .csv, .json or .pdf picks that form
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// For a PDF, a TrueType or OpenType font, for names in a script that the built-in one lacks
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
    #[command(flatten)]
    pub names: NameOptions,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Text,
    Csv,
    Json,
    Pdf,
}

impl Form {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Pdf => "pdf",
        }
    }
}

impl Output {
    pub fn form(&self, app: &App) -> anyhow::Result<Form> {
        let ends_in = |extension| {
            self.out.as_ref().and_then(|path| path.extension()).is_some_and(|it| it.eq_ignore_ascii_case(extension))
        };
        ensure!(!(self.csv && (app.as_json || ends_in("json"))), "a report is CSV or JSON, not both");
        ensure!(!(self.csv && ends_in("pdf")), "a report is CSV or a PDF, not both");
        ensure!(
            !["xlsx", "xls", "ods"].into_iter().any(ends_in),
            "a report is text, CSV or JSON; a spreadsheet opens a .csv file"
        );
        Ok(if ends_in("pdf") {
            Form::Pdf
        } else if self.csv || ends_in("csv") {
            Form::Csv
        } else if app.as_json || ends_in("json") {
            Form::Json
        } else {
            Form::Text
        })
    }

    /// Prints a report, or writes it to the file that was named.
    pub fn deliver(&self, app: &App, figures: &impl Serialize, paper: Paper) -> anyhow::Result<Printout> {
        let form = self.form(app)?;
        match &self.out {
            Some(path) => {
                self.write(app, path, form, figures, paper)?;
                Ok(Printout::new(
                    &json!({ "file": path.display().to_string() }),
                    format_args!("Wrote {}.", path.display()),
                ))
            }
            None if form == Form::Csv => Ok(Printout::new(figures, paper.as_csv()?)),
            None => Ok(Printout::new(figures, in_text(paper))),
        }
    }

    pub fn write(
        &self,
        app: &App,
        path: &Path,
        form: Form,
        figures: &impl Serialize,
        paper: Paper,
    ) -> anyhow::Result<()> {
        let contents = match form {
            Form::Text => in_text(paper).into_bytes(),
            Form::Csv => format!("{UTF_8_MARK}{}", paper.as_csv()?).into_bytes(),
            Form::Json => serde_json::to_vec(figures)?,
            Form::Pdf => {
                let (bytes, lacking) = paper.as_pdf(figures, self.font.as_deref())?;
                point_out_lacking(app, &lacking);
                bytes
            }
        };
        daucus_keys::write_atomically(path, &contents)
    }
}

/// Says which characters a PDF's font did not have.
pub fn point_out_lacking<'a>(app: &App, lacking: impl IntoIterator<Item = &'a char>) {
    let lacking = listed(lacking);
    if !lacking.is_empty() {
        app.notice(format_args!("The font lacks {lacking}, so their code points are printed; --font names another."));
    }
}
