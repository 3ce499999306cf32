//! The options of every command that takes evidence, or gives it back.

use std::path::{Path, PathBuf};

use daucus_client::evidence::{self, EvidenceStore};
use daucus_client::ipfs::IpfsNode;
use daucus_runtime::value::{Evidence, EvidenceCid};

use crate::app::App;
use crate::printout::counted;

#[derive(clap::Args)]
#[command(next_help_heading = "Keeping evidence")]
pub struct EvidenceOptions {
    /// The folder that files are kept in [default: evidence, beside the key folder]
    #[arg(long, env = "DAUCUS_EVIDENCE_DIR", value_name = "DIR")]
    evidence_dir: Option<PathBuf>,
    /// An IPFS node's RPC address, to pin files at and fetch them from. Anyone can read what is pinned
    #[arg(long, env = "DAUCUS_EVIDENCE_IPFS", value_name = "URL")]
    evidence_ipfs: Option<IpfsNode>,
}

impl EvidenceOptions {
    fn folder(&self, app: &App) -> PathBuf {
        self.evidence_dir.clone().unwrap_or_else(|| app.keystore.folder.path().with_file_name("evidence"))
    }

    pub fn store(&self, app: &App) -> EvidenceStore {
        EvidenceStore::new(self.folder(app), self.evidence_ipfs.clone())
    }

    /// Keeps the files, so that no CID reaches the chain whose file could be lost.
    pub fn keep(&self, app: &App, files: &[PathBuf], is_dry_run: bool) -> anyhow::Result<()> {
        if is_dry_run || files.is_empty() {
            return Ok(());
        }
        let store = self.store(app);
        files.iter().try_for_each(|file| store.keep(file).map(drop))?;
        let pinned = if self.evidence_ipfs.is_some() { ", and pinned" } else { "" };
        app.notice(format_args!("{} kept in {}{pinned}.", counted(files.len(), "file"), self.folder(app).display()));
        Ok(())
    }

    /// The CIDs of what the user gave: each a CID already, or a file, which is kept.
    pub fn take(&self, app: &App, given: &[String], is_dry_run: bool) -> anyhow::Result<Evidence> {
        let cid_of = |text: &String| text.parse::<EvidenceCid>().or_else(|_| evidence::cid_of(Path::new(text)));
        let cids = given.iter().map(cid_of).collect::<Result<Vec<_>, _>>()?.try_into()?;
        let files: Vec<_> =
            given.iter().filter(|text| text.parse::<EvidenceCid>().is_err()).map(PathBuf::from).collect();
        self.keep(app, &files, is_dry_run)?;
        Ok(cids)
    }
}
