//! The SQLite index. Blocks go in whole, in the same transaction as the note of how far it has come, so a kill at any
//! moment leaves each event there exactly once.

mod rows;

use std::path::Path;
use std::pin::pin;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use daucus_genesis::Genesis;
use daucus_rpc::api::{BlockView, Encoding, GetStatus};
use daucus_rpc::verify::{CheckedBlock, Follower, Untrue};
use daucus_rpc::{Client, ClientError};
use daucus_runtime::chain::Header;
use futures::StreamExt;
use rusqlite::{Connection, Transaction, TransactionBehavior};

use crate::{Silence, Watcher};

const FORMAT: i32 = 1;
/// Marks the file as ours: "DAUC".
const APPLICATION_ID: i32 = 0x4441_5543;
const BLOCKS_PER_WRITE: usize = 100;
const LOCK_PATIENCE: Duration = Duration::from_secs(30);

/// A SQLite file that holds the checked blocks of one chain.
pub struct SqlIndex {
    db: Connection,
    follower: Follower,
}

impl SqlIndex {
    /// Opens an index of this chain, or makes one that holds block 0.
    pub fn open(path: &Path, genesis: &Genesis) -> anyhow::Result<Self> {
        let mut db = Connection::open(path)?;
        db.busy_timeout(LOCK_PATIENCE)?;
        let write = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let pragma = |name| write.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        match (pragma("application_id")?, pragma("user_version")?) {
            (APPLICATION_ID, FORMAT) => {}
            (APPLICATION_ID, other) => bail!("it has format {other}, and this release reads format {FORMAT}"),
            _ => create(&write, genesis)?,
        }
        write.execute_batch(include_str!("views.sql"))?;
        let follower = saved_follower(&write)?;
        let found = follower.header().chain;
        let expected = genesis.hash();
        ensure!(found == expected, Untrue::OtherChain { expected, found });
        write.commit()?;
        // So that analysts can read while blocks are written.
        db.pragma_update(None, "journal_mode", "wal")?;
        db.set_prepared_statement_cache_capacity(64);
        Ok(Self { db, follower })
    }

    /// The last block that it holds.
    pub fn header(&self) -> &Header {
        self.follower.header()
    }

    /// Checks the next blocks and adds them, all or none. Returns how many events they held.
    fn add(&mut self, blocks: &[BlockView]) -> anyhow::Result<usize> {
        let write = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut follower = saved_follower(&write)?;
        let mut events = 0;
        ensure!(follower == self.follower, "another process is writing to this index");
        for served in blocks {
            events += rows::add_block(&write, &follower.take(served).context("the node cannot be believed")?)?;
        }
        write.execute("UPDATE progress SET follower = ?", [serde_json::to_string(&follower)?])?;
        write.commit()?;
        self.follower = follower;
        Ok(events)
    }
}

impl SqlIndex {
    /// Adds blocks until it has the node's present one. Returns how many events they held.
    pub async fn catch_up(&mut self, client: &Client, stop: impl Future<Output = ()>) -> anyhow::Result<usize> {
        let status = client.call(&GetStatus {}).await?;
        let expected = self.header().chain;
        ensure!(status.chain == expected, Untrue::OtherChain { expected, found: status.chain });
        self.take_blocks(client, Some(status.height), &Silence, stop).await
    }

    /// Adds blocks as they come until `stop`, and waits out the node's outages. Returns how many events they held.
    pub async fn follow(
        &mut self,
        client: &Client,
        watcher: &dyn Watcher,
        stop: impl Future<Output = ()>,
    ) -> anyhow::Result<usize> {
        self.take_blocks(client, None, watcher, stop).await
    }

    /// Returns how many events the blocks held.
    async fn take_blocks(
        &mut self,
        client: &Client,
        last: Option<u64>,
        watcher: &dyn Watcher,
        stop: impl Future<Output = ()>,
    ) -> anyhow::Result<usize> {
        let mut stop = pin!(stop);
        let mut feed = pin!(client.blocks(self.header().height + 1, Encoding::Bytes).ready_chunks(BLOCKS_PER_WRITE));
        let mut events = 0;
        while last.is_none_or(|last| self.header().height < last) {
            let arrived = tokio::select! {
                Some(arrived) = feed.next() => arrived,
                () = &mut stop => break,
            };
            let mut blocks = Vec::new();
            for block in arrived {
                match block {
                    Ok(block) => blocks.push(block),
                    Err(error @ ClientError::Unreachable { .. }) if last.is_none() => {
                        watcher.notice(&format!("Will try again: {error}"));
                    }
                    Err(error) => return Err(error.into()),
                }
            }
            events += self.add(&blocks)?;
        }
        Ok(events)
    }
}

fn create(write: &Transaction, genesis: &Genesis) -> anyhow::Result<()> {
    let tables: i64 = write.query_row("SELECT count(*) FROM sqlite_schema", [], |row| row.get(0))?;
    ensure!(tables == 0, "it is some other database; name a new file");
    write.execute_batch(include_str!("schema.sql"))?;
    write.pragma_update(None, "application_id", APPLICATION_ID)?;
    write.pragma_update(None, "user_version", FORMAT)?;
    write.execute("INSERT INTO progress VALUES (?)", [serde_json::to_string(&Follower::new(&genesis.state().1))?])?;
    rows::add_block(write, &CheckedBlock::genesis(genesis.block())).map(drop)
}

fn saved_follower(db: &Connection) -> anyhow::Result<Follower> {
    let json: String = db.query_row("SELECT follower FROM progress", [], |row| row.get(0))?;
    Ok(serde_json::from_str(&json)?)
}
