//! What the writer remembers of the state. Nobody else writes, so all of it stays true.

use std::cell::RefCell;
use std::collections::HashMap;

use daucus_runtime::chain::Executed;
use daucus_runtime::state::{Entries, Fault, Span, State};
use smallvec::SmallVec;

use super::layout::Column;
use super::stretches::Stretches;

/// What an entry takes beyond its key and value.
pub(super) const ENTRY_BYTES: usize = 96;

pub(super) struct Caches {
    records: RefCell<Recent>,
    tree: RefCell<Recent>,
    stretches: RefCell<Stretches>,
}

impl Caches {
    pub fn new(bytes: usize) -> Self {
        let tenth = bytes / 10;
        Self {
            records: Recent::new(3 * tenth).into(),
            tree: Recent::new(6 * tenth).into(),
            stretches: Stretches::new(tenth).into(),
        }
    }

    pub fn get(&self, below: &dyn State, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        match Column::holding(key) {
            Column::Records => self.records.borrow_mut().read(key, || below.get(key)),
            _ => below.get(key),
        }
    }

    pub fn tree_node(&self, below: &dyn State, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        self.tree.borrow_mut().read(key, || below.tree_node(key))
    }

    pub fn scan<'a>(&'a self, below: impl Fn(&Span) -> Entries<'a> + 'a, span: &Span) -> Entries<'a> {
        if span.descending || span.start.is_empty() {
            return below(span);
        }
        let mut rest = span.start.clone()..span.end.clone();
        Box::new(std::iter::from_fn(move || self.stretches.borrow_mut().take_first(&mut rest, &below).transpose()))
    }

    /// Takes account of the next block.
    pub fn advance(&self, Executed { changes, tree, .. }: &Executed) {
        let mut records = self.records.borrow_mut();
        for (key, value) in changes.iter().take_while(|(key, _)| Column::holding(key) == Column::Records) {
            records.refresh(key, value.as_deref());
        }
        let mut nodes = self.tree.borrow_mut();
        for (key, node) in &tree.nodes {
            nodes.set(key, Some(node));
        }
        self.stretches.borrow_mut().advance(changes);
    }
}

type Generation = HashMap<SmallVec<[u8; 40]>, Option<Box<[u8]>>, ahash::RandomState>;

/// The values used lately, or their absence, up to a number of bytes. When the young half is full, the old half goes.
struct Recent {
    young: Generation,
    old: Generation,
    young_bytes: usize,
    limit: usize,
}

impl Recent {
    fn new(limit: usize) -> Self {
        Self { young: Generation::default(), old: Generation::default(), young_bytes: 0, limit }
    }

    fn read(
        &mut self,
        key: &[u8],
        fetch: impl FnOnce() -> Result<Option<Vec<u8>>, Fault>,
    ) -> Result<Option<Vec<u8>>, Fault> {
        if let Some(known) = self.young.get(key) {
            return Ok(known.as_deref().map(Into::into));
        }
        let value = self.old.remove(key).map_or_else(fetch, |known| Ok(known.map(Into::into)))?;
        self.set(key, value.as_deref());
        Ok(value)
    }

    /// A record that was not even looked for before it was written is seldom read soon after.
    fn refresh(&mut self, key: &[u8], value: Option<&[u8]>) {
        if self.young.contains_key(key) || self.old.contains_key(key) {
            self.set(key, value);
        }
    }

    fn set(&mut self, key: &[u8], value: Option<&[u8]>) {
        let size = |value: Option<&[u8]>| ENTRY_BYTES + key.len() + value.map_or(0, <[u8]>::len);
        if self.young_bytes + size(value) > self.limit / 2 {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
            self.young_bytes = 0;
        }
        self.young_bytes += size(value);
        self.young_bytes -= self.young.insert(key.into(), value.map(Into::into)).map_or(0, |old| size(old.as_deref()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_values_are_kept_within_the_limit_and_no_earlier_one_comes_back() {
        let mut recent = Recent::new(4 * (ENTRY_BYTES + 2));
        for (key, value) in [(1, 1), (2, 2), (3, 3), (2, 20), (4, 4), (5, 5)] {
            recent.set(&[key], Some(&[value]));
        }
        let mut read = |key| recent.read(&[key], || Ok(None)).unwrap();
        assert_eq!([read(5), read(2), read(1)], [Some(vec![5]), Some(vec![20]), None]);
        assert!(recent.young.len() + recent.old.len() <= 4);
    }
}
