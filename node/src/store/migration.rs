//! The one way that a database moves from a format to the next.
//!
//! A migration goes in steps. Each step's writes, the new format's number and the place to go on from are one synced
//! write, so a kill at any moment loses nothing: the next start goes on from there, and no earlier release opens a
//! database that is partly of a later format.

use daucus_rpc::server::View;
use daucus_runtime::state::{Changes, Fault, Index, MemoryState, Table, TreeUpdate};

use super::layout::{Column, Key};
use super::listing::index_keys;
use super::{Store, Writes};

/// How much one step should write, which bounds the memory that a migration takes.
const STEP_BYTES: usize = 8 << 20;

/// One pass over the database.
struct Stage {
    /// What it is doing, for the log.
    purpose: &'static str,
    /// Adds one piece of the work to the batch, and says where the next begins. The first begins at no bytes.
    piece: fn(&dyn View, &mut Writes, &[u8]) -> Result<Next, Fault>,
    /// About how many pieces there are.
    pieces: fn(&Store) -> u64,
    /// Whether a piece reads what the one before it wrote, and so needs a step of its own.
    builds_on_itself: bool,
}

/// Where a stage's next piece begins, unless it has ended.
type Next = Option<Vec<u8>>;

/// The stage that a migration is in, where that goes on from, and how many of its pieces are done.
type Position = (u8, Vec<u8>, u64);

/// The first leads from format 1 to format 2, and so on. A released one is never changed. The last must build all that
/// can be derived, since [`Store::reindex`] runs it again.
const MIGRATIONS: [&[Stage]; FORMAT as usize - 1] = [&[
    Stage { purpose: "building the state tree", piece: plant_records, pieces: tree_pieces, builds_on_itself: true },
    Stage {
        purpose: "listing each record in the indexes",
        piece: list_records,
        pieces: record_pieces,
        builds_on_itself: false,
    },
    Stage {
        purpose: "listing each transaction under all that it names",
        piece: list_block,
        pieces: blocks,
        builds_on_itself: false,
    },
]];

/// The format that this release writes.
pub(super) const FORMAT: u32 = 2;

const RECORDS_PER_PIECE: usize = 1_000;
/// The more that are hashed at once, the fewer times each node is written.
const RECORDS_PER_PLANTING: usize = 50_000;

/// The next records after the key `after`, in order of their keys.
fn records_after(view: &dyn View, after: &[u8], most: usize) -> Result<Changes, Fault> {
    let records = Table::ALL.iter().flat_map(|table| view.state().scan(&table.span(&()).after(after)));
    records.take(most).map(|record| record.map(|(key, stored)| (key, Some(stored)))).collect()
}

fn plant_records(view: &dyn View, batch: &mut Writes, after: &[u8]) -> Result<Next, Fault> {
    let records = records_after(view, after, RECORDS_PER_PLANTING)?;
    let Some((last, _)) = records.last_key_value() else { return Ok(None) };
    let tree = if after.is_empty() {
        batch.clear(Column::Tree);
        TreeUpdate::new(&MemoryState::default(), 0, &records)?
    } else {
        TreeUpdate::new(view.state(), view.tip().height, &records)?
    };
    if records_after(view, last, 1)?.is_empty() && tree.root != view.tip().state_root {
        return Err(Fault::damage("the records do not hash to the latest state root"));
    }
    batch.add_nodes(&tree.nodes);
    Ok(Some(last.clone()))
}

fn tree_pieces(store: &Store) -> u64 {
    store.estimated_records() / RECORDS_PER_PLANTING as u64 + 1
}

fn list_records(view: &dyn View, batch: &mut Writes, after: &[u8]) -> Result<Next, Fault> {
    let mut records = records_after(view, after, RECORDS_PER_PIECE)?;
    for (key, stored) in records.iter().filter_map(|(key, stored)| Some((key, stored.as_ref()?))) {
        index_keys(key, stored)?.iter().for_each(|entry| batch.set(Column::Indexes, entry, Some(key)));
    }
    Ok(records.pop_last().map(|(key, _)| key))
}

fn record_pieces(store: &Store) -> u64 {
    store.estimated_records() / RECORDS_PER_PIECE as u64 + 1
}

fn blocks(store: &Store) -> u64 {
    store.latest().map_or(0, |tip| tip.height) + 1
}

fn list_block(view: &dyn View, batch: &mut Writes, place: &[u8]) -> Result<Next, Fault> {
    let height = place.try_into().map_or(0, u64::from_be_bytes);
    match view.receipts(height) {
        // It gets its lookups when it is fetched.
        Err(fault) if fault.is_not_yet() => {}
        receipts => {
            let missing = || Fault::damage(format_args!("block {height} is missing"));
            batch.add_lookups(&view.header(height)?.ok_or_else(missing)?.0, &receipts?);
        }
    }
    Ok((height < view.tip().height).then(|| (height + 1).to_be_bytes().into()))
}

impl Store {
    /// Brings the database, of a format that is not newer, up to [`FORMAT`].
    pub(super) fn migrate(&self) -> Result<(), Fault> {
        while self.take_migration_step(STEP_BYTES)? {}
        Ok(())
    }

    /// Rebuilds the tree and the indexes from the records, and the lookups from the receipts, and says how many index
    /// entries there are. If it is cut short, the node finishes it when it starts.
    pub fn reindex(&self) -> anyhow::Result<usize> {
        self.snapshot()?.must_have_its_state()?;
        self.start_reindexing()?;
        self.migrate()?;
        Ok(self.snapshot()?.state().scan(&Index::all()).try_fold(0, |count, entry| entry.map(|_| count + 1))?)
    }

    pub(super) fn start_reindexing(&self) -> Result<(), Fault> {
        let mut batch = Writes::new(self);
        batch.clear(Column::Indexes);
        batch.clear(Column::Lookups);
        batch.put(Key::Format, &FORMAT);
        batch.put(Key::Migrating, &Position::default());
        batch.write()?;
        self.0.gaps.forget();
        Ok(())
    }

    pub(super) fn estimated_records(&self) -> u64 {
        let rocks = &self.0.rocks;
        let records = rocks.property_int_value_cf(Column::Records.of(rocks), rocksdb::properties::ESTIMATE_NUM_KEYS);
        records.ok().flatten().unwrap_or_default()
    }

    /// Whether it is wholly of the newest format.
    pub(super) fn is_migrated(&self) -> Result<bool, Fault> {
        let format: u32 = self.reader().required(Key::Format)?;
        Ok(format == FORMAT && !self.is_migrating()?)
    }

    pub(super) fn is_migrating(&self) -> Result<bool, Fault> {
        Ok(self.reader().decoded::<Position>(Key::Migrating)?.is_some())
    }

    /// Says whether there was a step to take.
    fn take_migration_step(&self, most_bytes: usize) -> Result<bool, Fault> {
        let found: u32 = self.reader().required(Key::Format)?;
        let (format, (stage, mut place, mut done)) = match self.reader().decoded::<Position>(Key::Migrating)? {
            Some(position) => (found, position),
            None if found < FORMAT => (found + 1, Position::default()),
            None => return Ok(false),
        };
        let wrong = || Fault::damage("the database's format is wrong");
        let stages = format.checked_sub(2).and_then(|step| MIGRATIONS.get(step as usize)).ok_or_else(wrong)?;
        let Stage { purpose, piece, pieces, builds_on_itself } = stages.get(usize::from(stage)).ok_or_else(wrong)?;
        let percent = (100 * done / pieces(self)).min(99);
        tracing::info!(
            format,
            "migrating the database, stage {} of {}, {percent}%: {purpose}",
            stage + 1,
            stages.len()
        );
        let snapshot = self.snapshot()?;
        let mut batch = Writes::new(self);
        batch.put(Key::Format, &format);
        let position = loop {
            done += 1;
            match piece(&snapshot, &mut batch, &place)? {
                Some(next) if !builds_on_itself && batch.writes.size_in_bytes() < most_bytes => place = next,
                Some(next) => break (stage, next, done),
                None => break (stage + 1, Vec::new(), 0),
            }
        };
        if usize::from(position.0) < stages.len() {
            batch.put(Key::Migrating, &position);
        } else {
            batch.set(Key::Migrating.column(), &Key::Migrating.bytes(), None);
        }
        batch.write().map(|()| true)
    }
}

#[cfg(test)]
mod tests {
    use daucus_genesis::Genesis;

    use super::*;
    use crate::store::tests::{first_format, golden};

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

        for (steps, stage) in [(0, None), (1, Some(0)), (2, Some(1)), (9, Some(2))] {
            let folder = tempfile::tempdir().unwrap();
            let store = first_format(folder.path());
            (0..steps).for_each(|_| assert_eq!(store.take_migration_step(1), Ok(true)));
            assert_eq!(store.reader().decoded::<Position>(Key::Migrating).unwrap().map(|(stage, ..)| stage), stage);
            assert_eq!(store.reader().required(Key::Format), Ok(if steps > 0 { 2_u32 } else { 1 }));
            store.check(&genesis).unwrap();
            assert_eq!(store.is_migrated(), Ok(false));
            drop(store);

            let store = Store::open(folder.path(), &genesis).unwrap();
            store.check(&genesis).unwrap();
            assert_eq!(store.is_migrated(), Ok(true));
            assert!(store.snapshot().unwrap().state().scan(&Index::MassIdsByLoad.span(&())).next().is_some());
        }
    }
}
