//! What a transaction or a block has written so far, over the state that it started from.
//!
//! This is the one source of atomicity: a transaction writes to a draft, and a refusal drops it.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::overlay::scan_through;
use super::span::MeteredSpan;
use super::{Changes, Entries, Fault, Span, State};

type Change = (Vec<u8>, Option<Vec<u8>>);

/// Keeping keys in order is much of the cost of a write, so each is kept only as well as execution reads it.
#[derive(Default)]
pub(crate) struct Written {
    /// What execution may scan.
    scanned: Changes,
    /// The records that it only looks up, in the order that they were first written.
    looked_up: IndexMap<Vec<u8>, Vec<u8>, ahash::RandomState>,
    /// The entries of the query indexes, which it never reads: by index, and then in the order of writing.
    unread: BTreeMap<u8, Vec<Change>>,
}

impl Written {
    pub fn into_changes(self) -> Changes {
        let records = self.looked_up.into_iter().map(|(key, value)| (key, Some(value)));
        let mut changes: Vec<_> = records.chain(self.scanned).chain(self.unread.into_values().flatten()).collect();
        // Of several changes to one key, the last counts.
        changes.sort_by(|(one, _), (other, _)| one.cmp(other));
        changes.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            if is_same {
                earlier.1 = later.1.take();
            }
            is_same
        });
        changes.into_iter().collect()
    }
}

/// It reads as the state would, but for the query indexes.
pub(crate) struct Draft<'a> {
    base: &'a dyn State,
    written: Written,
}

impl<'a> Draft<'a> {
    pub fn new(base: &'a dyn State) -> Self {
        Self { base, written: Written::default() }
    }

    pub fn set_record(&mut self, key: Vec<u8>, stored: Vec<u8>) {
        if MeteredSpan::may_hold(&key) {
            self.written.scanned.insert(key, Some(stored));
        } else {
            self.written.looked_up.insert(key, stored);
        }
    }

    /// `None` removes the entry.
    pub fn set_entry(&mut self, key: Vec<u8>, record: Option<Vec<u8>>) {
        match key.first() {
            Some(index) if !MeteredSpan::may_hold(&key) => {
                self.written.unread.entry(*index).or_default().push((key, record));
            }
            _ => drop(self.written.scanned.insert(key, record)),
        }
    }

    pub fn merge(&mut self, Written { scanned, looked_up, unread }: Written) {
        self.written.scanned.extend(scanned);
        self.written.looked_up.extend(looked_up);
        for (index, changes) in unread {
            self.written.unread.entry(index).or_default().extend(changes);
        }
    }

    pub fn finish(self) -> Written {
        self.written
    }
}

impl State for Draft<'_> {
    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        let changed = if MeteredSpan::may_hold(key) {
            self.written.scanned.get(key).cloned()
        } else {
            self.written.looked_up.get(key).cloned().map(Some)
        };
        changed.map_or_else(|| self.base.get(key), Ok)
    }

    fn scan(&self, span: &Span) -> Entries<'_> {
        if !MeteredSpan::may_hold(&span.start) {
            return Box::new(std::iter::once(Err(Fault::new("execution may not scan that table or index"))));
        }
        scan_through(&self.written.scanned, self.base, span)
    }

    fn tree_node(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        self.base.tree_node(key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::MemoryState;

    const METERED: u8 = 0x82;
    const QUERIED: u8 = 0x90;

    #[test]
    fn a_scan_sees_changes_in_order_and_no_neighbours() {
        let empty = MemoryState::default();
        let mut lower = Draft::new(&empty);
        for key in [[METERED - 1, 255], [METERED, 1], [METERED, 3], [METERED, 5], [METERED + 1, 0]] {
            lower.set_entry(key.into(), Some(vec![0]));
        }
        let mut upper = Draft::new(&lower);
        upper.set_entry(vec![METERED, 1], None);
        upper.set_entry(vec![METERED, 3], Some(vec![1]));
        upper.set_entry(vec![METERED, 255], Some(vec![2]));
        let read =
            |span: Span| upper.scan(&span).map(|entry| entry.unwrap()).map(|(k, v)| (k[1], v[0])).collect::<Vec<_>>();
        let all = || Span::under(vec![METERED]);

        assert_eq!(read(all()), [(3, 1), (5, 0), (255, 2)]);
        assert_eq!(read(all().reversed()), [(255, 2), (5, 0), (3, 1)]);
        assert_eq!(read(all().after(&[METERED, 3])), [(5, 0), (255, 2)]);
        assert_eq!(read(all().reversed().after(&[METERED, 5])), [(3, 1)]);
        assert_eq!(read(all().after(&[METERED + 7])), []);
    }

    #[test]
    fn a_query_index_keeps_the_last_change_to_each_entry_and_cannot_be_scanned() {
        let empty = MemoryState::default();
        let mut block = Draft::new(&empty);
        for (key, is_listed) in [(2, true), (1, true), (2, false), (1, false), (1, true)] {
            let mut transaction = Draft::new(&block);
            transaction.set_entry(vec![QUERIED, key], is_listed.then(|| vec![key]));
            let written = transaction.finish();
            block.merge(written);
        }
        assert!(block.scan(&Span::under(vec![QUERIED])).next().unwrap().is_err());
        let expected = [(vec![QUERIED, 1], Some(vec![1])), (vec![QUERIED, 2], None)];
        assert_eq!(block.finish().into_changes(), expected.into());
    }
}
