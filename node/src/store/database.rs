//! Opening RocksDB so that damage is named, and never passed over.
//!
//! RocksDB cannot tell a write-ahead log that a power cut tore, which is harmless, from one that has rotted or lost its
//! end, which loses acknowledged blocks. So a small file beside it holds the height that was last acknowledged.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, anyhow};
use daucus_runtime::chain::Header;
use daucus_runtime::state::Fault;
use daucus_runtime::value::{decode, encode};
use rocksdb::{DB, DBRecoveryMode, ErrorKind};

use super::gaps::Gaps;
use super::layout::{self, Key, Room};

const HEIGHT_FILE: &str = "ACKNOWLEDGED";
/// What mends any damage.
pub(crate) const MEND: &str =
    "Move the data folder away, and then restore a backup or let the node sync afresh from its peers";
const SALVAGE: &str =
    "`daucus db salvage` keeps the blocks that are whole, and the node then fetches the rest from its peers";

pub(super) struct Database {
    pub rocks: DB,
    pub gaps: Gaps,
    /// The first damage that a read has met.
    pub damage: OnceLock<Fault>,
    height_file: Option<File>,
}

impl Database {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        check_it_is_not_beheaded(path)?;
        let acknowledged = acknowledged_height(path);
        let rocks = match open(path, DBRecoveryMode::AbsoluteConsistency) {
            Err(error) if error.kind() == ErrorKind::Corruption => open_with_a_torn_log(path, acknowledged, &error)?,
            opened => opened.map_err(|error| cannot_open(path, &error))?,
        };
        let height = height_in(&rocks).map_err(|error| cannot_open(path, &error))?;
        check_nothing_is_lost(path, height, acknowledged)?;
        Self::new(path, rocks, height)
    }

    /// Opens it with whatever blocks come before the damage in its log, and forgets that there were more. Returns the
    /// height that had been acknowledged, too.
    pub fn salvage(path: &Path) -> anyhow::Result<(Self, Option<u64>)> {
        check_it_is_not_beheaded(path)?;
        let rocks = open(path, DBRecoveryMode::PointInTime).map_err(|error| cannot_open(path, &error))?;
        let height = height_in(&rocks)?;
        let acknowledged = acknowledged_height(path);
        Ok((Self::new(path, rocks, height)?, acknowledged))
    }

    /// For a database that acknowledges nothing, so that whatever its log has lost is no harm.
    pub fn open_unwatched(path: &Path, room: Room) -> anyhow::Result<Self> {
        anyhow::ensure!(!path.is_file(), "{} is a file; name a folder", path.display());
        let is_foreign = path.read_dir().is_ok_and(|mut files| files.next().is_some()) && !path.join("LOCK").exists();
        anyhow::ensure!(
            !is_foreign && !path.join(HEIGHT_FILE).exists(),
            "{} holds other files; name a new folder",
            path.display()
        );
        let cannot = || format!("cannot use {}", path.display());
        std::fs::create_dir_all(path).with_context(cannot)?;
        let columns = columns_in(path, room);
        let rocks = DB::open_cf_descriptors(&layout::options(), path, columns).with_context(cannot)?;
        let height = height_in(&rocks)?;
        Ok(Self { rocks, gaps: Gaps::new(height), damage: OnceLock::new(), height_file: None })
    }

    fn new(path: &Path, rocks: DB, height: u64) -> anyhow::Result<Self> {
        let height_file = Some(write_height_file(path, height)?);
        Ok(Self { rocks, gaps: Gaps::new(height), damage: OnceLock::new(), height_file })
    }

    /// Call it once a block is on the disk. It is not synced: a height that is too low can only fail to raise an alarm.
    pub fn acknowledge(&self, height: u64) -> Result<(), Fault> {
        self.height_file.iter().try_for_each(|file| note_height(file, height)).map_err(Fault::new)
    }

    pub fn fault(&self, error: rocksdb::Error) -> Fault {
        if error.kind() == ErrorKind::Corruption { self.damaged(error) } else { Fault::new(error) }
    }

    pub fn damaged(&self, cause: impl std::fmt::Display) -> Fault {
        let fault = Fault::damage(cause);
        if self.damage.set(fault.clone()).is_ok() {
            tracing::error!("the database is damaged ({fault}). Stop the node. {MEND}");
        }
        fault
    }
}

fn note_height(file: &File, height: u64) -> std::io::Result<()> {
    file.write_all_at(&encode(&(height, !height)), 0)
}

pub(super) fn write_height_file(path: &Path, height: u64) -> std::io::Result<File> {
    let file = File::options().write(true).create(true).truncate(false).open(path.join(HEIGHT_FILE))?;
    note_height(&file, height)?;
    file.sync_all().map(|()| file)
}

/// Release 0.1.0 kept no such file, and a power cut may tear it.
fn acknowledged_height(path: &Path) -> Option<u64> {
    let (height, check): (u64, u64) = decode(&std::fs::read(path.join(HEIGHT_FILE)).ok()?).ok()?;
    (check == !height).then_some(height)
}

/// A newer release may have columns that this one lacks; opening them all lets its format number be read.
fn columns_in(path: &Path, room: Room) -> impl Iterator<Item = rocksdb::ColumnFamilyDescriptor> {
    layout::columns(DB::list_cf(&layout::options(), path).unwrap_or_default(), room)
}

fn open(path: &Path, recovery: DBRecoveryMode) -> Result<DB, rocksdb::Error> {
    let mut options = layout::options();
    options.set_wal_recovery_mode(recovery);
    DB::open_cf_descriptors(&options, path, columns_in(path, Room::NODE))
}

pub(super) fn open_read_only(path: &Path, recovery: DBRecoveryMode) -> Result<DB, rocksdb::Error> {
    let mut options = layout::options();
    options.set_wal_recovery_mode(recovery);
    DB::open_cf_descriptors_read_only(&options, path, columns_in(path, Room::NODE), false)
}

/// Opening for real would throw away all that follows the flaw, so it is first tried without writing.
fn open_with_a_torn_log(path: &Path, acknowledged: Option<u64>, flaw: &rocksdb::Error) -> anyhow::Result<DB> {
    let trial = open_read_only(path, DBRecoveryMode::PointInTime).and_then(|rocks| height_in(&rocks));
    let height = trial.map_err(|error| cannot_open(path, &error))?;
    check_nothing_is_lost(path, height, acknowledged)?;
    // With no height to go by, only a log that ends in mid-write is known to be harmless.
    let recovery =
        if acknowledged.is_some() { DBRecoveryMode::PointInTime } else { DBRecoveryMode::TolerateCorruptedTailRecords };
    let rocks = open(path, recovery).map_err(|error| {
        anyhow!("the log of the database in {} is damaged after block {height} ({error}). {SALVAGE}", path.display())
    })?;
    tracing::warn!(height, "dropped a write that was cut short, and had not been acknowledged ({flaw})");
    Ok(rocks)
}

pub(super) fn height_in(rocks: &DB) -> Result<u64, rocksdb::Error> {
    let tip = rocks.get_cf(Key::Tip.column().of(rocks), Key::Tip.bytes())?;
    Ok(tip.and_then(|bytes| decode::<Header>(&bytes).ok()).map_or(0, |header| header.height))
}

/// Without the file that names its manifest, RocksDB would start a new database there, and delete the old one's tables.
fn check_it_is_not_beheaded(path: &Path) -> anyhow::Result<()> {
    let is_data = |file: std::fs::DirEntry| file.path().extension().is_some_and(|kind| kind == "sst" || kind == "log");
    let holds_data = path.read_dir().is_ok_and(|files| files.flatten().any(is_data));
    let is_beheaded = holds_data && !path.join("CURRENT").exists();
    anyhow::ensure!(!is_beheaded, "the database in {} is damaged: its file CURRENT is missing. {MEND}", path.display());
    Ok(())
}

fn check_nothing_is_lost(path: &Path, height: u64, acknowledged: Option<u64>) -> anyhow::Result<()> {
    match acknowledged {
        Some(acknowledged) if acknowledged > height => Err(anyhow!(
            "the database in {} is damaged: it ends at block {height}, but this node acknowledged block {acknowledged}. \
             {SALVAGE}",
            path.display()
        )),
        _ => Ok(()),
    }
}

/// Only an [`std::io::Error`] is taken for a fault that may pass.
fn cannot_open(path: &Path, error: &rocksdb::Error) -> anyhow::Error {
    let has_lost_a_file = path.join("CURRENT").exists() && error.as_ref().contains("No such file");
    if error.kind() == ErrorKind::Corruption || error.kind() == ErrorKind::InvalidArgument || has_lost_a_file {
        return anyhow!("the database in {} is damaged ({error}). {MEND}", path.display());
    }
    std::io::Error::other(format!("cannot open the database in {}: {error}", path.display())).into()
}
