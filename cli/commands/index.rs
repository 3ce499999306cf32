//! `index`.

use std::path::PathBuf;
use std::pin::pin;

use anyhow::{Context, ensure};
use daucus_genesis::Genesis;
use daucus_rpc::ClientError;
use daucus_rpc::api::{Encoding, GetStatus};
use daucus_rpc::verify::Untrue;
use futures::StreamExt;
use serde_json::json;

use crate::app::App;
use crate::index;
use crate::report::{Report, counted};
use crate::signals::stop_requested;

const BLOCKS_PER_WRITE: usize = 100;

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
    pub async fn run(self, app: &App) -> anyhow::Result<Report> {
        let (genesis, mut stop) = (Genesis::read(&self.genesis)?, pin!(stop_requested()?));
        let mut index =
            index::Index::open(&self.db, &genesis).with_context(|| format!("cannot use {}", self.db.display()))?;
        let (start, mut last, mut events) = (index.header().height, u64::MAX, 0);
        if self.once {
            let status = app.client.call(&GetStatus {}).await?;
            ensure!(
                status.chain == genesis.hash(),
                Untrue::OtherChain { expected: genesis.hash(), found: status.chain }
            );
            last = status.height;
        }

        let mut feed = pin!(app.client.blocks(start + 1, Encoding::Bytes).ready_chunks(BLOCKS_PER_WRITE));
        while index.header().height < last {
            let arrived = tokio::select! {
                Some(arrived) = feed.next() => arrived,
                () = &mut stop => break,
            };
            let mut blocks = Vec::new();
            for block in arrived {
                match block {
                    Ok(block) => blocks.push(block),
                    Err(error @ ClientError::Unreachable { .. }) if !self.once => {
                        app.notice(format_args!("Will try again: {error}"));
                    }
                    Err(error) => return Err(error.into()),
                }
            }
            events += index.add(&blocks)?;
        }
        let height = index.header().height;
        let text =
            format!("Added {}. {} holds the chain up to block {height}.", counted(events, "event"), self.db.display());
        Ok(Report::new(&json!({ "height": height, "blocks": height - start, "events": events }), text))
    }
}
