//! `ipfs`. These are ordinary clients of a node, so nothing that happens to IPFS can reach the chain.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use daucus_rpc::api::{Encoding, GetBlocks, GetDocument};
use daucus_runtime::chain::Receipt;
use daucus_runtime::event::Event;
use daucus_runtime::value::{DocumentCid, Hash, decode};
use serde_json::{Value, json};

use crate::app::App;
use crate::report::{Report, counted};
use crate::signals::stop_requested;

const DOCUMENTS_PER_IMPORT: usize = 200;
const PAUSE: Duration = Duration::from_secs(1);
const IPFS_PATIENCE: Duration = Duration::from_secs(120);

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Print one document
    Get { cid: DocumentCid },
    /// Write every document to a CAR file, for `ipfs dag import`
    Export {
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Keep an IPFS node supplied with every document, and wait out its outages
    Pin {
        /// The IPFS node's RPC address
        #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:5001")]
        api: String,
        /// Stop once it has everything so far
        #[arg(long)]
        once: bool,
        /// Note progress in this file, so that a restart need not begin at block 0
        #[arg(long, value_name = "FILE")]
        state: Option<PathBuf>,
    },
}

impl Verb {
    pub async fn run(self, app: &App) -> anyhow::Result<Report> {
        match self {
            Self::Get { cid } => {
                let text = document(app, cid).await?;
                Ok(Report { json: text.clone(), text, failure: None })
            }
            Self::Export { out } => export(app, &out).await,
            Self::Pin { api, once, state } => pin(app, &api, once, state.as_deref()).await,
        }
    }
}

async fn document(app: &App, cid: DocumentCid) -> anyhow::Result<String> {
    let text = app.client.call(&GetDocument { cid }).await?.with_context(|| format!("there is no document {cid}"))?;
    ensure!(DocumentCid::of(text.as_bytes()) == cid, "the node sent other bytes than document {cid}");
    Ok(text)
}

/// The documents that some blocks from `from` on made, and the height after those blocks.
async fn documents_from(app: &App, from: u64) -> anyhow::Result<(Vec<DocumentCid>, u64)> {
    let (blocks, mut cids) =
        (app.client.call(&GetBlocks { from, limit: None, encoding: Encoding::Bytes }).await?, Vec::new());
    for receipt in blocks.iter().flat_map(|block| &block.bytes).flat_map(|bytes| &bytes.receipts) {
        cids.extend(decode::<Receipt>(&receipt.0)?.events.iter().filter_map(|event| match event {
            Event::MassIdRecorded { document, .. }
            | Event::CertificateIssued { document, .. }
            | Event::Purchased { document, .. }
            | Event::Retired { document, .. } => Some(*document),
            _ => None,
        }));
    }
    Ok((cids, from + blocks.len() as u64))
}

/// Writes a CAR file of version 1. Raw blocks link to nothing, so each is a root, which is what gets it pinned.
async fn write_car(app: &App, cids: &[DocumentCid], out: &mut impl Write) -> anyhow::Result<()> {
    let mut section = |parts: &[&[u8]]| {
        let mut length: usize = parts.iter().map(|part| part.len()).sum();
        while length > 0 {
            out.write_all(&[length.to_le_bytes()[0] & 0x7f | u8::from(length > 0x7f) << 7])?;
            length >>= 7;
        }
        parts.iter().try_for_each(|part| out.write_all(part))
    };
    // DAG-CBOR of {"roots": [...], "version": 1}, with the list's length in its shortest form.
    let count = match u32::try_from(cids.len())?.to_be_bytes() {
        [0, 0, 0, short @ ..24] => vec![0x80 | short],
        [0, 0, 0, byte] => vec![0x98, byte],
        [0, 0, high, low] => vec![0x99, high, low],
        all => [&[0x9a], &all[..]].concat(),
    };
    let links: Vec<u8> = cids.iter().flat_map(|cid| [&b"\xd8\x2a\x58\x25\x00"[..], &cid.to_bytes()].concat()).collect();
    section(&[b"\xa2\x65roots", &count, &links, b"\x67version\x01"])?;
    for cid in cids {
        section(&[&cid.to_bytes(), document(app, *cid).await?.as_bytes()])?;
    }
    Ok(())
}

async fn export(app: &App, path: &Path) -> anyhow::Result<Report> {
    let (mut cids, mut from) = (Vec::new(), 0);
    while let (more, next) = documents_from(app, from).await?
        && next > from
    {
        cids.extend(more);
        from = next;
    }
    ensure!(!cids.is_empty(), "the chain has no documents yet");
    let partial = path.with_added_extension("partial");
    let mut file =
        BufWriter::new(std::fs::File::create(&partial).with_context(|| format!("cannot write {}", partial.display()))?);
    write_car(app, &cids, &mut file).await?;
    file.into_inner()?.sync_all()?;
    std::fs::rename(partial, path)?;
    Ok(Report::new(
        &json!({ "documents": cids.len(), "height": from - 1 }),
        format_args!("Wrote {} to {}.", counted(cids.len(), "document"), path.display()),
    ))
}

async fn pin(app: &App, api: &str, once: bool, state: Option<&Path>) -> anyhow::Result<Report> {
    let saved = state
        .filter(|path| path.exists())
        .map(|path| daucus_keys::read_small_file(path)?.trim().parse().context("the state file holds no height"));
    let (mut from, mut pinned, stop) = (saved.transpose()?.unwrap_or(0), 0, stop_requested()?);
    tokio::pin!(stop);
    loop {
        let is_idle = match pin_next(app, api, from).await {
            Ok((count, next)) if next > from => {
                (from, pinned) = (next, pinned + count);
                state.iter().try_for_each(|path| daucus_keys::write_atomically(path, from.to_string().as_bytes()))?;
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
    Ok(Report::new(
        &json!({ "pinned": pinned, "next_height": from }),
        format_args!("Pinned {}.", counted(pinned, "document")),
    ))
}

async fn pin_next(app: &App, api: &str, from: u64) -> anyhow::Result<(usize, u64)> {
    let (cids, next) = documents_from(app, from).await?;
    for chunk in cids.chunks(DOCUMENTS_PER_IMPORT) {
        let mut car = Vec::new();
        write_car(app, chunk, &mut car).await?;
        let pinned = tokio::task::block_in_place(|| import(api, &car))
            .with_context(|| format!("the IPFS node at {api} took no documents"))?;
        ensure!(
            pinned == chunk.len(),
            "the IPFS node at {api} pinned {pinned} of {}",
            counted(chunk.len(), "document")
        );
    }
    Ok((cids.len(), next))
}

/// Posts a CAR file to an IPFS node, and counts the roots that it says it pinned.
fn import(api: &str, car: &[u8]) -> anyhow::Result<usize> {
    // No text in a document can hold the hash of the file that it is in.
    let boundary = Hash::of_bytes("daucus/boundary", car);
    let head =
        format!("--{boundary}\r\nContent-Disposition: form-data; name=\"file\"; filename=\"documents.car\"\r\n\r\n");
    let body = [head.as_bytes(), car, format!("\r\n--{boundary}--\r\n").as_bytes()].concat();
    let request = ureq::post(format!("{}/api/v0/dag/import", api.trim_end_matches('/')))
        .config()
        .proxy(None)
        .timeout_global(Some(IPFS_PATIENCE))
        .build();
    let reply = request
        .content_type(format!("multipart/form-data; boundary={boundary}"))
        .send(body)?
        .body_mut()
        .read_to_string()?;
    Ok(reply
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .filter(|line| line["Root"]["PinErrorMsg"] == "")
        .count())
}
