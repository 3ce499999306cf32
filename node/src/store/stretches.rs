//! Stretches of keys whose every entry the writer remembers.
//!
//! Starting a scan in RocksDB costs as much as a dozen look-ups, and most of execution's scans find one entry or none:
//! is there a load like this one, and which is the oldest holding? So each miss reads a little further, and is kept.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Bound, Range};

use daucus_runtime::state::{Changes, Entries, Fault, Span};

use super::caches::ENTRY_BYTES;
use super::gaps::after;

const ENTRIES_PER_READ: usize = 16;

type Entry = (Vec<u8>, Vec<u8>);

#[derive(Default)]
pub(super) struct Stretches {
    /// The end of each, by its start. None overlaps another, or leaves its table or index.
    ends: BTreeMap<Vec<u8>, Vec<u8>>,
    entries: BTreeMap<Vec<u8>, Vec<u8>>,
    /// The tables and indexes that have any.
    numbers: BTreeSet<u8>,
    /// All that has been added since it was last emptied.
    bytes: usize,
    limit: usize,
}

fn keys<'a>(start: &'a [u8], end: &'a [u8]) -> (Bound<&'a [u8]>, Bound<&'a [u8]>) {
    (Bound::Included(start), Bound::Excluded(end))
}

impl Stretches {
    pub fn new(limit: usize) -> Self {
        Self { limit, ..Self::default() }
    }

    /// The end of the stretch that `key` is in.
    fn end_around(&self, key: &[u8]) -> Option<&Vec<u8>> {
        let (_, end) = self.ends.range::<[u8], _>((Bound::Unbounded, Bound::Included(key))).next_back()?;
        (key < &end[..]).then_some(end)
    }

    /// Finds the first entry among `rest`, and narrows that to what follows it.
    pub fn take_first<'a>(
        &mut self,
        rest: &mut Range<Vec<u8>>,
        below: &impl Fn(&Span) -> Entries<'a>,
    ) -> Result<Option<Entry>, Fault> {
        while !rest.is_empty() {
            let Some(end) = self.end_around(&rest.start) else {
                self.read_from(&rest.start, below).inspect_err(|_| *rest = Range::default())?;
                continue;
            };
            if let Some((key, value)) = self.entries.range::<[u8], _>(keys(&rest.start, end.min(&rest.end))).next() {
                rest.start = after(key);
                return Ok(Some((key.clone(), value.clone())));
            }
            rest.start.clone_from(end);
        }
        Ok(None)
    }

    fn read_from<'a>(&mut self, start: &[u8], below: &impl Fn(&Span) -> Entries<'a>) -> Result<(), Fault> {
        self.make_room();
        let number = start.first().copied().unwrap_or_default();
        let mut end = Span::under(vec![number]).end;
        if let Some((next, _)) = self.ends.range::<[u8], _>(keys(start, &end)).next() {
            end.clone_from(next);
        }
        let span = Span { start: start.into(), end, descending: false };
        let found = below(&span).take(ENTRIES_PER_READ).collect::<Result<Vec<_>, _>>()?;
        let end = found.get(ENTRIES_PER_READ - 1).map_or(span.end, |(last, _)| after(last));
        self.bytes += ENTRY_BYTES + start.len() + end.len();
        self.ends.insert(span.start, end);
        self.numbers.insert(number);
        found.into_iter().for_each(|(key, value)| self.insert(key, value));
        Ok(())
    }

    fn insert(&mut self, key: Vec<u8>, value: Vec<u8>) {
        self.bytes += ENTRY_BYTES + key.len() + value.len();
        self.entries.insert(key, value);
    }

    fn make_room(&mut self) {
        if self.bytes > self.limit {
            *self = Self::new(self.limit);
        }
    }

    /// Takes account of the next block.
    pub fn advance(&mut self, changes: &Changes) {
        self.make_room();
        for Span { start, end, .. } in self.numbers.clone().into_iter().map(|number| Span::under(vec![number])) {
            for (key, value) in changes.range(start..end) {
                match value {
                    _ if self.end_around(key).is_none() => {}
                    Some(value) => self.insert(key.clone(), value.clone()),
                    None => drop(self.entries.remove(key)),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use daucus_runtime::state::{MemoryState, State};
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn a_scan_finds_what_the_state_holds_and_the_same_scan_again_reads_nothing() {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let key = |rng: &mut ChaCha8Rng| vec![rng.random_range(0x80..0x83), rng.random()];
        for limit in [2_000, usize::MAX] {
            let mut state = MemoryState::default();
            let mut stretches = Stretches::new(limit);
            for _ in 0..300 {
                let changes = (0..5).map(|_| (key(&mut rng), rng.random_ratio(2, 3).then(|| key(&mut rng)))).collect();
                state.write(&changes);
                stretches.advance(&changes);

                let (one, other) = (key(&mut rng), key(&mut rng));
                let span = Span { start: one.clone().min(other.clone()), end: one.max(other), descending: false };
                let mut reads = || {
                    let reads = Cell::new(0);
                    let below = |span: &Span| {
                        reads.set(reads.get() + 1);
                        state.scan(span)
                    };
                    let mut rest = span.start.clone()..span.end.clone();
                    assert!(
                        std::iter::from_fn(|| stretches.take_first(&mut rest, &below).transpose())
                            .eq(state.scan(&span))
                    );
                    reads.get()
                };
                reads();
                assert!(reads() == 0 || limit < usize::MAX);
            }
        }
    }
}
