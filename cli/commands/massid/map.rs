//! `massid map`.

use std::path::PathBuf;

use anyhow::ensure;
use daucus_client::MapDraft;
use daucus_runtime::value::listed;
use serde_json::json;

use crate::app::App;
use crate::conventions::TableOptions;
use crate::printout::Printout;

#[derive(clap::Args)]
pub struct Map {
    /// A weighbridge's export: CSV, TSV or xlsx
    file: PathBuf,
    /// Write the map to this new file, instead of printing it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    table: TableOptions,
}

impl Map {
    pub fn run(self, app: &App) -> anyhow::Result<Printout> {
        let MapDraft { text, undecided, .. } = MapDraft::of(&self.file, &self.table.conventions())?;
        let fields = json!({ "map": text, "undecided": undecided });
        app.notice(format_args!("The file does not tell: {}.", listed(&undecided)));
        let Some(path) = self.out else { return Ok(Printout::new(&fields, text)) };
        ensure!(!path.exists(), "{} already exists, and may hold your work; name another file", path.display());
        daucus_keys::write_atomically(&path, text.as_bytes())?;
        Ok(Printout::new(&fields, format_args!("Wrote {}. Check it, and replace each \"?\".", path.display())))
    }
}
