//! The one way that a database moves from a format to the next.
//!
//! A migration goes in steps. Each step's writes, the new format's number and the place to go on from are one synced
//! write, so a kill at any moment loses nothing: the next start goes on from there, and no earlier release opens a
//! database that is partly of a later format.

use daucus_rpc::server::View;
use daucus_runtime::state::Fault;

use super::layout::Key;
use super::{Store, Writes};

/// How much one step should write, which bounds the memory that a migration takes.
const STEP_BYTES: usize = 8 << 20;

struct Migration {
    /// What it is doing, for the log.
    purpose: &'static str,
    /// Adds one piece of the work to the batch, from 0 on, and says whether that was the last.
    piece: fn(&dyn View, &mut Writes, u64) -> Result<bool, Fault>,
}

/// The first leads from format 1 to format 2, and so on. A released one is never changed.
const MIGRATIONS: [Migration; FORMAT as usize - 1] = [Migration {
    purpose: "putting each transaction in the history of every account that it names",
    piece: list_block,
}];

/// The format that this release writes.
pub(super) const FORMAT: u32 = 2;

fn list_block(view: &dyn View, batch: &mut Writes, height: u64) -> Result<bool, Fault> {
    batch.add_histories(height, &view.receipts(height)?);
    Ok(height >= view.tip().height)
}

impl Store {
    /// Brings the database, of a format that is not newer, up to [`FORMAT`].
    pub(super) fn migrate(&self) -> Result<(), Fault> {
        while self.take_migration_step(STEP_BYTES)? {}
        Ok(())
    }

    /// Whether it is wholly of the newest format.
    pub(super) fn is_migrated(&self) -> Result<bool, Fault> {
        let format: u32 = self.reader().required(Key::Format)?;
        Ok(format == FORMAT && self.reader().decoded::<u64>(Key::Migrating)?.is_none())
    }

    /// Says whether there was a step to take.
    fn take_migration_step(&self, most_bytes: usize) -> Result<bool, Fault> {
        let found: u32 = self.reader().required(Key::Format)?;
        let (format, mut next) = match self.reader().decoded::<u64>(Key::Migrating)? {
            Some(next) => (found, next),
            None if found < FORMAT => (found + 1, 0),
            None => return Ok(false),
        };
        let migration = format.checked_sub(2).and_then(|place| MIGRATIONS.get(place as usize));
        let Migration { purpose, piece } = migration.ok_or_else(|| Fault::damage("the database's format is wrong"))?;
        tracing::info!(format, from = next, "migrating the database: {purpose}");

        let snapshot = self.snapshot()?;
        let mut batch = Writes::new(self);
        batch.put(Key::Format, &format);
        loop {
            if piece(&snapshot, &mut batch, next)? {
                batch.set(Key::Migrating.column(), &Key::Migrating.bytes(), None);
                break;
            }
            next += 1;
            if batch.writes.size_in_bytes() >= most_bytes {
                batch.put(Key::Migrating, &next);
                break;
            }
        }
        batch.write().map(|()| true)
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::sync::Arc;

    use daucus_genesis::Genesis;

    use super::*;
    use crate::store::Database;

    /// A copy of the database that the first release wrote, opened as it is.
    fn first_format(folder: &Path) -> Store {
        for file in golden("node0/data").read_dir().unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), folder.join(file.file_name())).unwrap();
        }
        Store(Arc::new(Database::open(folder).unwrap()))
    }

    fn golden(name: &str) -> std::path::PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/golden/1").join(name)
    }

    #[test]
    fn a_migration_that_is_cut_short_after_any_step_goes_on_at_the_next_start() {
        let genesis = Genesis::read(&golden("genesis.json")).unwrap();
        let mislabelled = tempfile::tempdir().unwrap();
        let store = first_format(mislabelled.path());
        let mut batch = Writes::new(&store);
        batch.put(Key::Format, &FORMAT);
        batch.write().unwrap();
        let lacking = store.check(&genesis).unwrap_err();
        assert!(lacking.to_string().contains("cannot be looked up"), "there is something to migrate: {lacking}");

        for steps in [0_u64, 1, 2, 40] {
            let folder = tempfile::tempdir().unwrap();
            let store = first_format(folder.path());
            (0..steps).for_each(|_| assert_eq!(store.take_migration_step(1), Ok(true)));
            assert_eq!(store.reader().decoded(Key::Migrating), Ok((steps > 0).then_some(steps)));
            assert_eq!(store.reader().required(Key::Format), Ok(if steps > 0 { 2_u32 } else { 1 }));
            store.check(&genesis).unwrap();
            assert_eq!(store.is_migrated(), Ok(false));
            drop(store);

            let store = Store::open(folder.path(), &genesis).unwrap();
            store.check(&genesis).unwrap();
            assert_eq!(store.is_migrated(), Ok(true));
        }
    }
}
