//! Making copies of the database, and making sure of them.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use rocksdb::checkpoint::Checkpoint;
use rocksdb::{DBRecoveryMode, IteratorMode, ReadOptions};

use super::Store;
use super::database::{MEND, height_in, open_read_only, write_height_file};
use super::layout::Column;

/// A scan reads no table's filter, and a look-up does. Few tables have fewer keys than this.
const KEYS_PER_LOOK_UP: usize = 256;

impl Store {
    /// Copies the database as it is at one height into a new folder, while blocks go on being committed, and reads the
    /// copy back.
    pub fn back_up(&self, to: &Path) -> anyhow::Result<()> {
        self.stage(to, |copy| verify_copy(copy).map(drop))
    }

    /// As [`Store::back_up`], for a caller that will copy it again, and verify that.
    pub(crate) fn checkpoint(&self, to: &Path) -> anyhow::Result<()> {
        self.stage(to, |_| Ok(()))
    }

    /// RocksDB empties whatever folder has the checkpoint's name and `.tmp`, so it is given one of its own to work in.
    fn stage(&self, to: &Path, check: impl FnOnce(&Path) -> anyhow::Result<()>) -> anyhow::Result<()> {
        ensure!(!to.exists(), "{} already exists", to.display());
        let cannot_write = || format!("cannot write a backup to {}", to.display());
        let mut name = to.file_name().with_context(cannot_write)?.to_owned();
        name.push("-");
        let parent = to.parent().with_context(cannot_write)?;
        let staging = tempfile::Builder::new().prefix(&name).tempdir_in(parent).with_context(cannot_write)?;
        let copy = staging.path().join("data");
        match Checkpoint::new(&self.0.rocks).and_then(|it| it.create_checkpoint(&copy)).map_err(|it| self.0.fault(it)) {
            // A compaction has met it already.
            Err(fault) if fault.is_damage() => {
                bail!("the database is damaged ({fault}), so no backup was made. {MEND}")
            }
            made => made.with_context(cannot_write)?,
        }
        check(&copy)?;
        std::fs::rename(copy, to).with_context(cannot_write)
    }
}

/// Reads all of a copy against its checksums, and returns its height. A checkpoint links to files, and reads none.
pub(crate) fn verify_copy(path: &Path) -> anyhow::Result<u64> {
    let read_all = || {
        // The checkpoint may have been taken in the middle of a block's write.
        let rocks = open_read_only(path, DBRecoveryMode::TolerateCorruptedTailRecords)?;
        for column in Column::ALL.map(|column| column.of(&rocks)) {
            let mut options = ReadOptions::default();
            options.fill_cache(false);
            for (place, entry) in rocks.iterator_cf_opt(column, options, IteratorMode::Start).enumerate() {
                let (key, _) = entry?;
                if place % KEYS_PER_LOOK_UP == 0 {
                    rocks.get_pinned_cf(column, key)?;
                }
            }
        }
        height_in(&rocks)
    };
    let height = read_all().map_err(|error| {
        anyhow::anyhow!("the copy is damaged ({error}), so no backup was made. If `daucus db check` finds that in the node's own database too, keep your earlier backups. {MEND}")
    })?;
    write_height_file(path, height)?;
    Ok(height)
}
