//! The ordered key-value space that the ledger lives in.
//!
//! It holds two kinds of keys. **Records** are the truth: each is hashed into the state tree, and none is ever deleted.
//! **Index entries** are a pure function of the records; they stay out of the tree and can be rebuilt.

mod draft;
mod fault;
mod memory;
mod overlay;
mod phrase;
mod record;
mod span;
mod tree;

use std::collections::BTreeMap;

pub(crate) use draft::{Draft, Written};
pub use fault::Fault;
pub(crate) use fault::missing;
pub use memory::MemoryState;
pub use overlay::Overlay;
pub use phrase::Phrase;
pub use record::{IndexEntries, Record, RecordVisitor};
pub(crate) use span::MeteredSpan;
pub use span::Span;
#[doc(hidden)]
pub use tree::{BadChunk, Branch, Chunk, Opened, Walk, root_of};
pub use tree::{StateProof, TreeUpdate};

pub use crate::names::{Index, Table};
pub use crate::value::key_part::KeyPart;

/// What a block or a transaction does to the state. `None` removes an index entry.
pub type Changes = BTreeMap<Vec<u8>, Option<Vec<u8>>>;

/// Keys and their values, in the order that a [`Span`] asks for.
pub type Entries<'a> = Box<dyn Iterator<Item = Result<(Vec<u8>, Vec<u8>), Fault>> + 'a>;

/// The state as of one height.
pub trait State {
    /// The stored bytes of a record or an index entry, or `None` if the key is unused.
    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault>;

    /// The records or index entries within `span`, in its direction.
    fn scan(&self, span: &Span) -> Entries<'_>;

    /// A node of the state tree, stored under the key that a [`TreeUpdate`] gave it.
    fn tree_node(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault>;
}

impl dyn State + '_ {
    /// Reads and decodes a record by its own key, or gives `None` if there is none.
    pub fn record<R: Record>(&self, key: &R::Key) -> Result<Option<R>, Fault> {
        self.get(&R::TABLE.key(key))?.map(|stored| R::from_stored(&stored)).transpose()
    }

    /// A record that the ledger's own rules guarantee: one that another record names, or that genesis wrote.
    pub fn expect<R: Record>(&self, key: &R::Key) -> Result<R, Fault> {
        self.record(key)?.ok_or_else(|| missing(R::TABLE))
    }

    /// The records in a span of their own table or of one of their indexes, each with the key that it was found at.
    pub fn records<R: Record>(&self, span: &Span) -> impl Iterator<Item = Result<(Vec<u8>, R), Fault>> + use<'_, R> {
        self.scan(span).map(|entry| {
            let (key, value) = entry?;
            let stored = self.stored_behind(R::TABLE, &key, value)?;
            Ok((key, R::from_stored(&stored)?))
        })
    }

    /// The stored record that a scan has come to: the entry itself, or the one that an index entry points at.
    pub(crate) fn stored_behind(&self, table: Table, key: &[u8], value: Vec<u8>) -> Result<Vec<u8>, Fault> {
        if Table::of(key).is_some() { Ok(value) } else { self.get(&value)?.ok_or_else(|| missing(table)) }
    }

    /// Every record of a table.
    pub fn all<R: Record>(&self) -> impl Iterator<Item = Result<R, Fault>> + use<'_, R> {
        self.records(&R::TABLE.span(&())).map(|found| found.map(|(_, record)| record))
    }
}
