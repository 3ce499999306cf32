//! Copying provenance documents to IPFS. This is an ordinary client of a node, so nothing that happens to IPFS can reach
//! the chain.

use anyhow::{Context, ensure};
use daucus_rpc::Client;
use daucus_rpc::api::{Encoding, GetBlocks, GetDocument};
use daucus_runtime::chain::Receipt;
use daucus_runtime::event::Event;
use daucus_runtime::value::{DocumentCid, Hash, decode};
use serde_json::Value;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use crate::words::counted;

const DOCUMENTS_PER_IMPORT: usize = 200;

const IPFS_PATIENCE: Duration = Duration::from_secs(120);

/// One document, checked against its CID.
pub async fn document(client: &Client, cid: DocumentCid) -> anyhow::Result<String> {
    let text = client.call(&GetDocument { cid }).await?.with_context(|| format!("there is no document {cid}"))?;
    ensure!(DocumentCid::of(text.as_bytes()) == cid, "the node sent other bytes than document {cid}");
    Ok(text)
}

/// The documents that some blocks from `from` on made, and the height after those blocks.
async fn documents_from(client: &Client, from: u64) -> anyhow::Result<(Vec<DocumentCid>, u64)> {
    let blocks = client.call(&GetBlocks { from, limit: None, encoding: Encoding::Bytes }).await?;
    let mut cids = Vec::new();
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
async fn write_car(client: &Client, cids: &[DocumentCid], out: &mut impl Write) -> anyhow::Result<()> {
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
        section(&[&cid.to_bytes(), document(client, *cid).await?.as_bytes()])?;
    }
    Ok(())
}

/// Writes every document to a CAR file. Returns how many there are, and the last height that was read.
pub async fn export(client: &Client, path: &Path) -> anyhow::Result<(usize, u64)> {
    let mut cids = Vec::new();
    let mut from = 0;
    while let (more, next) = documents_from(client, from).await?
        && next > from
    {
        cids.extend(more);
        from = next;
    }
    ensure!(!cids.is_empty(), "the chain has no documents yet");
    let partial = path.with_added_extension("partial");
    let mut file =
        BufWriter::new(std::fs::File::create(&partial).with_context(|| format!("cannot write {}", partial.display()))?);
    write_car(client, &cids, &mut file).await?;
    file.into_inner()?.sync_all()?;
    std::fs::rename(partial, path)?;
    Ok((cids.len(), from - 1))
}

/// Has the IPFS node at `api` pin the documents of some blocks from `from` on. Returns how many it pinned, and the height
/// to go on from.
pub async fn pin_next(client: &Client, api: &str, from: u64) -> anyhow::Result<(usize, u64)> {
    let (cids, next) = documents_from(client, from).await?;
    for chunk in cids.chunks(DOCUMENTS_PER_IMPORT) {
        let mut car = Vec::new();
        write_car(client, chunk, &mut car).await?;
        let url = api.to_owned();
        let pinned = tokio::task::spawn_blocking(move || import(&url, &car)).await?;
        let pinned = pinned.with_context(|| format!("the IPFS node at {api} took no documents"))?;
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
