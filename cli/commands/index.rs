//! `index`.

use std::path::PathBuf;

use anyhow::Context;
use daucus_client::index::SqlIndex;
use daucus_genesis::Genesis;
use serde_json::json;

use crate::app::App;
use crate::printout::{Printout, counted};
use crate::signals::stop_requested;

#[derive(clap::Args)]
pub struct Index {
    /// The SQLite file; it is made if it does not exist
    #[arg(long, value_name = "FILE")]
    db: PathBuf,
    /// The network's genesis file
    #[arg(long, value_name = "FILE")]
    genesis: PathBuf,
    /// Stop at the node's present height, instead of following for ever
    #[arg(long)]
    once: bool,
}

impl Index {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        let genesis = Genesis::read(&self.genesis)?;
        let stop = stop_requested()?;
        let mut index =
            SqlIndex::open(&self.db, &genesis).with_context(|| format!("cannot use {}", self.db.display()))?;
        let start = index.header().height;
        let events = if self.once {
            index.catch_up(&app.client, stop).await?
        } else {
            index.follow(&app.client, &app.console, stop).await?
        };
        let height = index.header().height;
        let text =
            format!("Added {}. {} holds the chain up to block {height}.", counted(events, "event"), self.db.display());
        Ok(Printout::new(&json!({ "height": height, "blocks": height - start, "events": events }), text))
    }
}
