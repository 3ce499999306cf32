//! `report receipt`.

use std::path::PathBuf;

use daucus_client::reports::ReceiptPdf;
use daucus_genesis::Genesis;
use daucus_runtime::retirement::RetirementId;
use serde_json::json;

use crate::app::App;
use crate::names::NameOptions;
use crate::output::point_out_lacking;
use crate::printout::Printout;

#[derive(clap::Args)]
pub struct Options {
    /// The PDF to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The public explorer that the QR code leads to [default: the node's]
    #[arg(long, value_name = "URL")]
    explorer: Option<String>,
    /// Check the node's proof against this genesis first
    #[arg(long, value_name = "FILE")]
    genesis: Option<PathBuf>,
    /// A TrueType or OpenType font, for names in a script that the built-in one lacks
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
    #[command(flatten)]
    names: NameOptions,
}

pub async fn write(app: &App, id: RetirementId, options: Options) -> anyhow::Result<Printout> {
    let genesis = options.genesis.as_deref().map(Genesis::read).transpose()?;
    let explorer = options.explorer.as_deref().or(app.client.urls().next()).unwrap_or_default();
    let pdf = ReceiptPdf::of(
        &app.client,
        id,
        genesis.as_ref(),
        explorer,
        options.font.as_deref(),
        &options.names.read(app).await?,
    )
    .await?;
    point_out_lacking(app, &pdf.lacking);
    daucus_keys::write_atomically(&options.out, &pdf.bytes)?;
    let fields = json!({ "file": options.out.display().to_string(), "retirement": id, "url": pdf.url });
    Ok(Printout::new(&fields, format_args!("Wrote the certificate of retirement {id} to {}.", options.out.display())))
}
