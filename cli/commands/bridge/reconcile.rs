//! `bridge reconcile`: each way in which the chain and a fresh export of the bridge's holdings differ.

use std::path::PathBuf;

use anyhow::anyhow;
use daucus_client::bridge::{Difference, DifferenceKind, Export, reconcile};
use serde_json::json;

use crate::app::App;
use crate::conventions::TableOptions;
use crate::printout::{Printout, cells, counted, or_blank, table};

#[derive(clap::Args)]
pub struct Reconcile {
    /// Fresh exports; the chain's ranges of a registry that they leave out are not compared
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Compare the good rows, and only warn of the others
    #[arg(long)]
    skip_bad_rows: bool,
    #[command(flatten)]
    table: TableOptions,
}

impl Reconcile {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        let mut conventions = self.table.conventions();
        conventions.skip_bad_rows = self.skip_bad_rows;
        let exports = self.files.iter().map(|path| Export::read(path, &conventions)).collect::<Result<Vec<_>, _>>()?;
        for export in &exports {
            if let Some(rows) = export.skipped()? {
                app.warn(format_args!("{} has rows that were not compared:{}", rows.why.name(), rows.why.summary()));
            }
        }
        Ok(report(&reconcile(&app.client, &exports).await?))
    }
}

fn meaning(kind: DifferenceKind) -> &'static str {
    match kind {
        DifferenceKind::SpentAtSource => "USABLE here but spent at the source; `bridge import` revokes it",
        DifferenceKind::MissingAtSource => "live here, but not in the export",
        DifferenceKind::ConfirmedButLive => "confirmed as retired, but not retired at the source",
        DifferenceKind::AwaitsRetirement => "retired here; retire it at the source",
        DifferenceKind::AwaitsConfirmation => "retired in both; `bridge confirm` it",
        DifferenceKind::AwaitsCancellation => "cancelled here; cancel it at the source",
        DifferenceKind::AwaitsReissue => "good at the source, but frozen here; `bridge reissue` frees it",
        DifferenceKind::AwaitsDelivery => "sent back, but still in the export; deliver it",
        DifferenceKind::LabelsDiffer => "its labels differ; `bridge labels` sets them",
        DifferenceKind::SpentOnChainOnly => "reported as spent, but live at the source",
        DifferenceKind::SpentNotReported => "spent at the source; `bridge import` reports it",
        DifferenceKind::NotOnChain => "live at the source, and not on the chain",
        _ => "it differs",
    }
}

fn report(differences: &[Difference]) -> Printout {
    let fields = json!({ "differences": differences });
    if differences.is_empty() {
        return Printout::new(&fields, "The chain and the export agree.");
    }
    let rows = differences
        .iter()
        .map(|it| cells![or_blank(it.certificate), it.serials, it.serials.tonnes(), meaning(it.kind)]);
    let failure = Some(anyhow!("the chain and the export have {}", counted(differences.len(), "difference")));
    Printout { failure, ..Printout::new(&fields, table(["certificate", "serials", "tonnes", "difference"], rows)) }
}
