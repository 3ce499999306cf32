//! `snapshot`, `db` and `voting`: looking after a node's folder.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use daucus_keys::KeyFile;
use daucus_node::Home;
use daucus_runtime::chain::Header;
use serde_json::json;

use super::node::HomeOption;
use crate::app::App;
use crate::printout::Printout;

const NO_PEER: &str = "If no peer and no backup has them, they are lost; see `daucus voting resume --help`.";

#[derive(clap::Args)]
pub struct InHome<Verb: clap::Subcommand> {
    #[command(subcommand)]
    pub verb: Verb,
    #[command(flatten)]
    pub home: HomeOption,
}

#[derive(clap::Subcommand)]
pub enum SnapshotVerb {
    /// Back the database up into a new folder and verify the copy, while the node runs or not
    Create { folder: PathBuf },
    /// Check a backup from genesis, and make it the database of a stopped node that has none
    Restore { folder: PathBuf },
}

impl SnapshotVerb {
    pub fn run(self, home: &Home) -> anyhow::Result<Printout> {
        match self {
            Self::Create { folder } => {
                let height = home.back_up_to_a_height(&folder)?;
                Ok(Printout::new(
                    &json!({ "snapshot": folder.display().to_string(), "height": height }),
                    format_args!("Backed up to {}, as of block {height}, and read it all back.", folder.display()),
                ))
            }
            Self::Restore { folder } => Ok(sound(&home.restore(&folder)?, "Restored")),
        }
    }
}

#[derive(clap::Subcommand)]
pub enum DbVerb {
    /// Check a stopped node's blocks, state root, indexes and promises, from genesis
    Check,
    /// Rebuild a stopped node's indexes and state tree from its records
    Reindex,
    /// Give up the blocks that follow the damage in a stopped node's write-ahead log, and check the rest
    ///
    /// The node then fetches those blocks again from its peers. If no peer and no backup has them, they are lost.
    Salvage,
}

impl DbVerb {
    pub fn run(self, home: &Home, app: &App) -> anyhow::Result<Printout> {
        match self {
            Self::Check => {
                home.with_store(|store, genesis| Ok(sound(&store.check_watched(genesis, &app.console)?, "Sound")))
            }
            Self::Reindex => {
                let entries = home.with_store(|store, _| store.reindex())?;
                Ok(Printout::new(&json!({ "entries": entries }), format_args!("Rebuilt {entries} index entries.")))
            }
            Self::Salvage => {
                let (tip, lost) = home.salvage()?;
                let fate = match lost {
                    Some(0) => "No block was lost.".into(),
                    Some(lost) => {
                        format!("Start the node, and it will fetch the {lost} after it from a peer. {NO_PEER}")
                    }
                    None => format!("Start the node, and it will fetch any after it from a peer. {NO_PEER}"),
                };
                let fields = json!({ "height": tip.height, "state_root": tip.state_root, "lost_blocks": lost });
                Ok(Printout::new(&fields, format_args!("The database is sound up to block {}. {fate}", tip.height)))
            }
        }
    }
}

fn sound(tip: &Header, verdict: &str) -> Printout {
    let text = format!(
        "{verdict}: the blocks, root, indexes and promises hold at height {}, with state root {}.",
        tip.height, tip.state_root
    );
    Printout::new(&json!({ "height": tip.height, "state_root": tip.state_root }), text)
}

#[derive(clap::Subcommand)]
pub enum VotingVerb {
    /// Let a stopped validator whose voting state is lost or out of date vote again
    ///
    /// The safe mend is a new key, voted in by governance. Use this only if the old key runs nowhere else, and you know
    /// a height that it has never signed at or beyond: at least two above the highest block that any node has. Too low
    /// a height can fork the chain.
    ///
    /// A lone validator whose last blocks are lost for good is the one exception. To go on without them, which voids
    /// their receipts, move its voting folder away and give the height one above its last block.
    Resume {
        /// The first height to vote at
        #[arg(long)]
        height: u64,
    },
}

impl VotingVerb {
    pub fn run(self, home: &Home) -> anyhow::Result<Printout> {
        let Self::Resume { height } = self;
        let _lock = home.lock()?;
        let key = KeyFile::read(&home.consensus_key())?.public_key.context("the consensus key file names no key")?;
        let reached = home.voting_height()?.unwrap_or_default();
        ensure!(height > reached, "this key had already reached height {reached}; see `daucus voting resume --help`");
        home.create_voting_state(key, height)?;
        Ok(Printout::new(
            &json!({ "height": height }),
            format_args!("This validator will vote from height {height} on."),
        ))
    }
}
