//! What a type must say of itself to be stored.

use std::ops::Range;

use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};

use super::Fault;
use crate::names::{Index, Table};
use crate::value::{KeyPart, decode};

const USUAL_ENTRIES: usize = 16;

/// One kind of fact that the ledger keeps. A record holds its own key, so a proof of one explains itself.
pub trait Record:
    BorshSerialize + BorshDeserialize + BorshSchema + serde::Serialize + serde::de::DeserializeOwned + Clone
{
    /// Where records of this type are kept, and no others.
    const TABLE: Table;
    /// Stored ahead of the record, so that a later layout can be told from this one.
    const VERSION: u8 = 1;
    /// What tells it from the others in its table; `()` if it is the only one.
    type Key: KeyPart;

    /// Its own key, without the table's number.
    fn key(&self) -> Self::Key;

    /// Lists the record in the indexes that it belongs to.
    fn index(&self, _entries: &mut IndexEntries) {}

    /// The bytes that the state holds and hashes: the version, then the encoding.
    fn to_stored(&self) -> Vec<u8> {
        crate::value::encode(&(Self::VERSION, self))
    }

    /// Decodes what the state holds. Another version, or bytes that do not decode, are a fault.
    fn from_stored(bytes: &[u8]) -> Result<Self, Fault> {
        let unreadable =
            |cause| Fault::new(format_args!("a record in the {} table is unreadable: {cause}", Self::TABLE));
        match bytes.split_first() {
            Some((version, rest)) if *version == Self::VERSION => decode(rest).map_err(|e| unreadable(e.to_string())),
            _ => Err(unreadable("its version is unknown".into())),
        }
    }

    /// The keys of this record's index entries. The value of each is the record's own key.
    fn index_keys(&self) -> Vec<Vec<u8>> {
        IndexEntries::of(Some(self)).iter().map(Into::into).collect()
    }
}

/// Work that can be done on a table whose record type is known only at run time.
pub trait RecordVisitor {
    /// What the work gives back, whichever the table.
    type Output;

    /// Does the work, with `R` as the table's type of record.
    fn visit<R: Record>(self) -> Self::Output;
}

/// Where a record says which indexes list it.
#[derive(Default)]
pub struct IndexEntries {
    /// The record's own key, with which each entry's ends.
    own: Vec<u8>,
    /// The entries' keys, end to end.
    keys: Vec<u8>,
    places: Vec<Range<usize>>,
}

impl IndexEntries {
    pub(crate) fn of<R: Record>(record: Option<&R>) -> Self {
        let mut entries = Self::default();
        if let Some(record) = record {
            record.key().write_key(&mut entries.own);
            record.index(&mut entries);
        }
        entries
    }

    /// Lists the record in `index`, sorted by `order` and then by its own key.
    pub fn add(&mut self, index: Index, order: impl KeyPart) {
        if self.places.is_empty() {
            self.keys.reserve(USUAL_ENTRIES * 64);
            self.places.reserve(USUAL_ENTRIES);
        }
        let start = self.keys.len();
        (index as u8, order).write_key(&mut self.keys);
        self.keys.extend_from_slice(&self.own);
        self.places.push(start..self.keys.len());
    }

    fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.places.iter().map(|place| &self.keys[place.clone()])
    }

    /// Those that `other` lacks.
    pub(crate) fn beyond<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a [u8]> {
        self.iter().filter(|entry| !other.iter().any(|theirs| theirs.first() == entry.first() && theirs == *entry))
    }
}
