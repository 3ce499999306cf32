//! Copying provenance documents to IPFS. This is an ordinary client of a node, so nothing that happens to IPFS can reach
//! the chain.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use cid::Cid;
use daucus_rpc::Client;
use daucus_rpc::api::{Encoding, GetBlocks, GetDocument};
use daucus_runtime::certificate::CertificateKind;
use daucus_runtime::chain::Receipt;
use daucus_runtime::event::Event;
use daucus_runtime::value::{DocumentCid, decode};
use fvm_ipld_car::{Block, CarHeader, CarWriter};

pub use crate::kubo::IpfsNode;

const DOCUMENTS_PER_IMPORT: usize = 200;

/// Each document is a root, which takes 41 bytes of a CAR file's header, and IPFS refuses a header of over 32 MiB.
pub const DOCUMENTS_PER_FILE: u32 = 500_000;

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
            // Its home serves that document.
            Event::CertificateIssued { kind: CertificateKind::Mirror, .. } => None,
            Event::MassIdRecorded { document, .. }
            | Event::CertificateIssued { document, .. }
            | Event::Purchased { document, .. }
            | Event::Retired { document, .. } => Some(*document),
            _ => None,
        }));
    }
    Ok((cids, from + blocks.len() as u64))
}

/// Raw blocks link to nothing, so each is a root, which is what gets it pinned.
async fn write_car(client: &Client, documents: &[DocumentCid], out: &mut impl Write) -> anyhow::Result<()> {
    let roots = documents.iter().map(|cid| Cid::try_from(cid.to_bytes())).collect::<Result<Vec<_>, _>>()?;
    let mut car = CarWriter::new(CarHeader::new(roots.clone(), 1), out)?;
    for (cid, id) in roots.into_iter().zip(documents) {
        car.write(Block { cid, data: document(client, *id).await?.into_bytes() })?;
    }
    Ok(())
}

/// What [`export`] wrote.
#[non_exhaustive]
pub struct Exported {
    /// How many there are in all.
    pub documents: usize,
    /// The last block that was read.
    pub height: u64,
    /// The file that was asked for, and any that follow it.
    pub files: Vec<PathBuf>,
}

/// Writes every document to CAR files of `per_file` each: `all.car`, then `all.2.car`, and so on.
pub async fn export(client: &Client, path: &Path, per_file: u32) -> anyhow::Result<Exported> {
    let mut cids = Vec::new();
    let mut from = 0;
    while let (more, next) = documents_from(client, from).await?
        && next > from
    {
        cids.extend(more);
        from = next;
    }
    ensure!(!cids.is_empty(), "the chain has no documents yet");

    let mut files = Vec::new();
    for (number, some) in (1..).zip(cids.chunks(per_file.clamp(1, DOCUMENTS_PER_FILE) as usize)) {
        let path = if number == 1 { path.to_owned() } else { path.with_extension(format!("{number}.car")) };
        let partial = path.with_added_extension("partial");
        let file = std::fs::File::create(&partial).with_context(|| format!("cannot write {}", partial.display()))?;
        let mut file = BufWriter::new(file);
        write_car(client, some, &mut file).await?;
        file.into_inner()?.sync_all()?;
        std::fs::rename(partial, &path)?;
        files.push(path);
    }
    Ok(Exported { documents: cids.len(), height: from - 1, files })
}

/// Has an IPFS node pin the documents of some blocks from `from` on. Returns how many it pinned, and the height to go on
/// from.
pub async fn pin_next(client: &Client, node: &IpfsNode, from: u64) -> anyhow::Result<(usize, u64)> {
    let (cids, next) = documents_from(client, from).await?;
    for some in cids.chunks(DOCUMENTS_PER_IMPORT) {
        let mut car = Vec::new();
        write_car(client, some, &mut car).await?;
        let node = node.clone();
        let roots = some.len();
        tokio::task::spawn_blocking(move || node.import(&car, roots)).await??;
    }
    Ok((cids.len(), next))
}
