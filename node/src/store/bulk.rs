//! Writing a fetched state in bulk.
//!
//! A chunk's index entries lie all over their indexes, and RocksDB takes keys several times as fast in order. So many
//! chunks are gathered and sorted, and written on another thread while the next are fetched.

use std::thread::JoinHandle;

use daucus_runtime::state::Fault;
use rocksdb::WriteOptions;

use super::layout::Column;
use super::{Store, Writes};
use crate::join::Change;

const BYTES_PER_WRITE: usize = 24 << 20;

#[derive(Default)]
pub(super) struct Bulk {
    changes: Vec<Change>,
    nodes: Vec<(Vec<u8>, Vec<u8>)>,
    bytes: usize,
    writing: Option<JoinHandle<Result<(), Fault>>>,
}

impl Bulk {
    pub fn add(&mut self, store: &Store, changes: Vec<Change>, nodes: Vec<(Vec<u8>, Vec<u8>)>) -> Result<(), Fault> {
        self.bytes += changes.iter().map(|(key, value)| key.len() + value.as_ref().map_or(0, Vec::len)).sum::<usize>();
        self.bytes += nodes.iter().map(|(key, node)| key.len() + node.len()).sum::<usize>();
        self.changes.extend(changes);
        self.nodes.extend(nodes);
        if self.bytes < BYTES_PER_WRITE { Ok(()) } else { self.start_writing(store) }
    }

    /// Returns once all that was added can be read.
    pub fn settle(&mut self, store: &Store) -> Result<(), Fault> {
        self.start_writing(store)?;
        self.wait()
    }

    fn start_writing(&mut self, store: &Store) -> Result<(), Fault> {
        let mut changes = std::mem::take(&mut self.changes);
        let mut nodes = std::mem::take(&mut self.nodes);
        let bytes = std::mem::take(&mut self.bytes);
        // These sorts are stable, so the later of two for one key is written later.
        changes.sort_by(|(one, _), (other, _)| one.cmp(other));
        nodes.sort_by(|(one, _), (other, _)| one.cmp(other));
        self.wait()?;
        let store = store.clone();
        let write = move || {
            let mut batch = Writes::with_room(&store, bytes + bytes / 4);
            changes.into_iter().for_each(|(key, value)| batch.set(Column::holding(&key), &key, value.as_deref()));
            nodes.into_iter().for_each(|(key, node)| batch.set(Column::Tree, &key, Some(&node)));
            batch.write_with(&WriteOptions::default())
        };
        self.writing = Some(std::thread::Builder::new().name("store".into()).spawn(write).map_err(Fault::new)?);
        Ok(())
    }

    fn wait(&mut self) -> Result<(), Fault> {
        self.writing.take().map_or(Ok(()), |thread| thread.join().map_err(|_| Fault::new("a write was cut short"))?)
    }
}

/// The database must be let go of by the time that the node has stopped.
impl Drop for Bulk {
    fn drop(&mut self) {
        self.wait().ok();
    }
}
