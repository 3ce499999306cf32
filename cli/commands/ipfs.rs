//! `ipfs`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use daucus_client::ipfs;
use daucus_client::ipfs::IpfsNode;
use daucus_runtime::value::{DocumentCid, listed};
use serde_json::json;

use crate::app::App;
use crate::printout::{Printout, counted};
use crate::signals::stop_requested;

const PAUSE: Duration = Duration::from_secs(1);

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Print one document
    Get { cid: DocumentCid },
    /// Write every document to a CAR file, for `ipfs dag import`
    Export {
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Start another file after this many documents; IPFS refuses one that has too many
        #[arg(long, value_name = "N", default_value_t = ipfs::DOCUMENTS_PER_FILE)]
        #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(ipfs::DOCUMENTS_PER_FILE)))]
        per_file: u32,
    },
    /// Keep an IPFS node supplied with every document, and wait out its outages
    Pin {
        /// The IPFS node's RPC address
        #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:5001")]
        api: IpfsNode,
        /// Stop once it has everything so far
        #[arg(long)]
        once: bool,
        /// Note progress in this file, so that a restart need not begin at block 0
        #[arg(long, value_name = "FILE")]
        state: Option<PathBuf>,
    },
}

impl Verb {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        match self {
            Self::Get { cid } => {
                let text = ipfs::document(&app.client, cid).await?;
                Ok(Printout { json: text.clone(), text, failure: None })
            }
            Self::Export { out, per_file } => {
                let ipfs::Exported { documents, height, files, .. } = ipfs::export(&app.client, &out, per_file).await?;
                let files: Vec<_> = files.iter().map(|file| file.display().to_string()).collect();
                let text = format!("Wrote {} to {}.", counted(documents, "document"), listed(&files));
                Ok(Printout::new(&json!({ "documents": documents, "height": height, "files": files }), text))
            }
            Self::Pin { api, once, state } => pin(app, &api, once, state.as_deref()).await,
        }
    }
}

async fn pin(app: &App, api: &IpfsNode, once: bool, state: Option<&Path>) -> anyhow::Result<Printout> {
    let saved = state
        .filter(|path| path.exists())
        .map(|path| daucus_keys::read_small_file(path)?.trim().parse().context("the state file holds no height"));
    let mut from = saved.transpose()?.unwrap_or(0);
    let mut pinned = 0;
    let stop = stop_requested()?;
    tokio::pin!(stop);
    loop {
        let is_idle = match ipfs::pin_next(&app.client, api, from).await {
            Ok((count, next)) if next > from => {
                from = next;
                pinned += count;
                if let Some(path) = &state {
                    daucus_keys::write_atomically(path, from.to_string().as_bytes())?;
                }
                false
            }
            Ok(_) if once => break,
            Err(error) if once => return Err(error),
            Ok(_) => true,
            Err(error) => {
                app.notice(format_args!("Will try again: {error:#}"));
                true
            }
        };
        tokio::select! {
            () = &mut stop => break,
            () = tokio::time::sleep(if is_idle { PAUSE } else { Duration::ZERO }) => {}
        }
    }
    Ok(Printout::new(
        &json!({ "pinned": pinned, "next_height": from }),
        format_args!("Pinned {}.", counted(pinned, "document")),
    ))
}
