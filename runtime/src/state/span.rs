//! Runs of keys.

use std::ops::Bound;

use crate::names::{FIRST_INDEX, Index, MeteredIndex, Table};
use crate::value::{KeyPart, key_under};

/// The keys from `start` up to, but not including, `end`, and the direction to read them in.
#[derive(Clone, Debug)]
pub struct Span {
    /// The lowest key that it includes, whichever way it is read.
    pub start: Vec<u8>,
    /// The lowest key above it, which must not be below `start`.
    pub end: Vec<u8>,
    /// Whether the highest key is read first.
    pub descending: bool,
}

impl Span {
    /// Every key that starts with `prefix`, whose first byte must be below 0xff.
    pub fn under(prefix: Vec<u8>) -> Self {
        let mut end = prefix.clone();
        while end.pop_if(|byte| *byte == u8::MAX).is_some() {}
        match end.last_mut() {
            Some(last) => *last += 1,
            None => end.push(u8::MAX),
        }
        Self { start: prefix, end, descending: false }
    }

    /// What is left from the keys that go on with `part` after the span's prefix.
    pub fn starting_at(mut self, part: &impl KeyPart) -> Self {
        part.write_key(&mut self.start);
        self
    }

    /// The same keys, read from the other end.
    pub fn reversed(self) -> Self {
        Self { descending: !self.descending, ..self }
    }

    /// What is left once `key` has been read. A key from elsewhere can narrow the span but never widen it.
    pub fn after(mut self, key: &[u8]) -> Self {
        if self.descending {
            self.end = key.to_vec().clamp(self.start.clone(), self.end);
        } else {
            self.start = [key, &[0]].concat().clamp(self.start, self.end.clone());
        }
        self
    }

    /// Reads this span of an ordered map.
    pub(super) fn over<'a, V>(
        &self,
        map: &'a std::collections::BTreeMap<Vec<u8>, V>,
    ) -> Box<dyn Iterator<Item = (&'a Vec<u8>, &'a V)> + 'a> {
        let range = map.range::<[u8], _>((Bound::Included(&self.start[..]), Bound::Excluded(&self.end[..])));
        if self.descending { Box::new(range.rev()) } else { Box::new(range) }
    }
}

impl Table {
    /// The records whose keys start with `prefix`.
    pub fn span(self, prefix: &impl KeyPart) -> Span {
        Span::under(self.key(prefix))
    }
}

impl Index {
    /// The entries that start with `prefix`.
    pub fn span(self, prefix: &impl KeyPart) -> Span {
        Span::under(key_under(self as u8, prefix))
    }

    /// The entries of every index.
    pub fn all() -> Span {
        Span { start: vec![FIRST_INDEX], end: vec![u8::MAX], descending: false }
    }
}

/// A span that execution may scan: of a table, or of an index that is part of the protocol.
pub(crate) struct MeteredSpan(Span);

impl MeteredSpan {
    /// Whether `key` is in a table or an index that execution may scan.
    pub fn may_hold(key: &[u8]) -> bool {
        matches!(Table::of(key), Some(Table::Tally | Table::Spent)) || Index::serves_execution(key)
    }

    pub fn of_table(table: Table, prefix: &impl KeyPart) -> Self {
        Self(table.span(prefix))
    }

    pub fn starting_at(self, part: &impl KeyPart) -> Self {
        Self(self.0.starting_at(part))
    }

    /// The keys that go on, after the span's prefix, with `from` or more and with less than `until`.
    pub fn between(self, from: &impl KeyPart, until: &impl KeyPart) -> Self {
        let end = self.0.clone().starting_at(until).start;
        Self(Span { end, ..self.0.starting_at(from) })
    }

    pub fn reversed(self) -> Self {
        Self(self.0.reversed())
    }

    pub fn keys(&self) -> &Span {
        &self.0
    }
}

impl MeteredIndex {
    pub fn span(self, prefix: &impl KeyPart) -> MeteredSpan {
        MeteredSpan(Span::under(key_under(self as u8, prefix)))
    }
}
