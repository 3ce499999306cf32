//! `--skip-bad-rows`.

use daucus_client::table::SkippedRows;
use serde_json::{Value, json};

use crate::app::App;
use crate::exit::in_flags;
use crate::printout::counted;

/// Sets the rows aside before anything is sent, and says so. A dry run only says so. Gives the same for `--json`.
pub fn set_aside(
    app: &App,
    skipped: impl IntoIterator<Item = SkippedRows>,
    is_dry_run: bool,
) -> anyhow::Result<Vec<Value>> {
    let mut told = Vec::new();
    for mut rows in skipped {
        rows.why.word_with(in_flags);
        let file = if is_dry_run { None } else { Some(rows.write()?.display().to_string()) };
        let count = counted(rows.count(), "row");
        let fate =
            file.as_ref().map_or(format!("{count} would be skipped"), |file| format!("skipped {count}, now in {file}"));
        app.warn(format_args!("{}: {fate}:{}", rows.why.name(), rows.why.summary()));
        told.push(
            json!({ "from": rows.why.name(), "file": file, "rows": rows.count(), "problems": rows.why.problems }),
        );
    }
    Ok(told)
}
