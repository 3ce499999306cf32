//! The files that support a record. The chain has only their CIDs; they are kept in a folder, and may be pinned too.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use cid::{Cid, Version};
use daucus_runtime::value::{DocumentCid, EvidenceCid};
use fvm_ipld_car::{Block, CarHeader, CarWriter};
use rust_unixfs::file::adder::FileAdder;

use crate::ipfs::IpfsNode;
use crate::table::{MAX_BYTES, read_bytes};

/// Hands over each block that IPFS makes of a file, and gives the CID of the last, which is the file's.
fn split(mut bytes: &[u8], version: Version, mut take: impl FnMut(Block)) -> Cid {
    let mut adder = FileAdder::builder().with_cid_version(version).build();
    let mut root = Cid::default();
    let mut note = |(cid, data)| {
        root = cid;
        take(Block { cid, data });
    };
    while !bytes.is_empty() {
        let (blocks, used) = adder.push(bytes);
        blocks.for_each(&mut note);
        bytes = &bytes[used..];
    }
    adder.finish().for_each(note);
    root
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    let bytes = read_bytes(path).with_context(|| format!("cannot read the file {:?}", path.display().to_string()))?;
    ensure!(!bytes.is_empty(), "the file {:?} is empty", path.display().to_string());
    Ok(bytes)
}

fn as_evidence(cid: Cid) -> anyhow::Result<EvidenceCid> {
    Ok(cid.to_string().parse()?)
}

/// The CID that `ipfs add --cid-version 1` gives a file.
pub fn cid_of(path: &Path) -> anyhow::Result<EvidenceCid> {
    cid_of_bytes(&read(path)?)
}

/// The same, of a file that is in memory and is not empty.
pub fn cid_of_bytes(bytes: &[u8]) -> anyhow::Result<EvidenceCid> {
    as_evidence(split(bytes, Version::V1, drop))
}

/// Whether `cid` names these bytes: as one block, or as `ipfs add` splits them, in either version.
fn is_named_by(bytes: &[u8], cid: &EvidenceCid) -> bool {
    let Ok(cid) = cid.to_string().parse::<Cid>() else { return false };
    let is_it = |version| split(bytes, version, drop).into_v1().ok() == cid.into_v1().ok();
    DocumentCid::of(bytes).to_bytes() == cid.to_bytes() || is_it(Version::V1) || is_it(Version::V0)
}

/// Which of `cids` names the file at `path`, if any does.
pub fn find_among<'a>(path: &Path, cids: &'a [EvidenceCid]) -> anyhow::Result<Option<&'a EvidenceCid>> {
    let bytes = read(path)?;
    Ok(cids.iter().find(|cid| is_named_by(&bytes, cid)))
}

/// Where evidence is kept: a folder, which has each file under its CID as `CID/NAME`, and perhaps an IPFS node.
pub struct EvidenceStore {
    folder: PathBuf,
    node: Option<IpfsNode>,
}

impl EvidenceStore {
    /// The folder is made when it is first needed.
    pub fn new(folder: PathBuf, node: Option<IpfsNode>) -> Self {
        Self { folder, node }
    }

    /// Copies a file into the folder, and has any IPFS node pin it. It blocks until that is done.
    pub fn keep(&self, path: &Path) -> anyhow::Result<EvidenceCid> {
        let bytes = read(path)?;
        let mut blocks = Vec::new();
        let root = split(&bytes, Version::V1, |block| blocks.extend(self.node.is_some().then_some(block)));
        let cid = as_evidence(root)?;
        if self.kept(&cid).is_err() {
            let folder = self.folder.join(cid.to_string());
            std::fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
            daucus_keys::write_atomically(&folder.join(path.file_name().context("it is not a file")?), &bytes)?;
        }
        if let Some(node) = &self.node {
            let mut car = Vec::new();
            let mut writer = CarWriter::new(CarHeader::new(vec![root], 1), &mut car)?;
            blocks.into_iter().try_for_each(|block| writer.write(block))?;
            node.import(&car, 1)?;
        }
        Ok(cid)
    }

    /// The name and the bytes of the folder's copy, once that has been checked.
    pub fn kept(&self, cid: &EvidenceCid) -> anyhow::Result<(String, Vec<u8>)> {
        let Ok(entries) = self.folder.join(cid.to_string()).read_dir() else {
            bail!("it is not in {}", self.folder.display())
        };
        for entry in entries.flatten() {
            if let Some(bytes) = read(&entry.path()).ok().filter(|bytes| is_named_by(bytes, cid)) {
                return Ok((entry.file_name().to_string_lossy().into(), bytes));
            }
        }
        bail!("the copy in {} is NOT the file that the chain names", self.folder.display())
    }

    /// Writes the file that `cid` names into `out`, once it has been checked, and says where. Its name starts with the CID.
    pub fn fetch(&self, cid: &EvidenceCid, out: &Path) -> anyhow::Result<PathBuf> {
        let (name, bytes) = match (self.kept(cid), &self.node) {
            (Ok((name, bytes)), _) => (format!("{cid}-{name}"), bytes),
            (Err(why), None) => return Err(why),
            (Err(_), Some(node)) => {
                let bytes = node.read(cid, MAX_BYTES + 1)?;
                ensure!(
                    is_named_by(&bytes, cid),
                    "what IPFS gave could NOT be shown to be the file that the chain names"
                );
                (cid.to_string(), bytes)
            }
        };
        std::fs::create_dir_all(out).with_context(|| format!("cannot make {}", out.display()))?;
        let path = out.join(name);
        daucus_keys::write_atomically(&path, &bytes)?;
        Ok(path)
    }
}
