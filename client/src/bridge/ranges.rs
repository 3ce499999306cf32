//! Sets of source serials.

use std::collections::BTreeMap;

use daucus_runtime::bridge::{Numbering, SerialRange};
use daucus_runtime::value::Amount;

/// Ranges that never overlap, each with a value.
pub struct Ranges<V>(BTreeMap<(Numbering, u64), (SerialRange, V)>);

impl<V> Default for Ranges<V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<V: Clone> Ranges<V> {
    /// Adds the parts of `range` that it lacks, and returns them.
    pub fn add(&mut self, range: SerialRange, value: &V) -> Vec<SerialRange> {
        let new = self.gaps(range);
        self.0.extend(new.iter().map(|part| ((part.numbering, part.last), (*part, value.clone()))));
        new
    }

    /// The parts of `range` that it has, in order.
    pub fn within(&self, range: SerialRange) -> impl Iterator<Item = (SerialRange, &V)> {
        self.0
            .range((range.numbering, range.first)..)
            .map_while(move |(_, (held, value))| Some((held.overlap(range)?, value)))
    }

    /// The parts of `range` that it lacks, in order.
    pub fn gaps(&self, range: SerialRange) -> Vec<SerialRange> {
        range.without(self.within(range).map(|(part, _)| part))
    }

    pub fn amount(&self) -> Amount {
        total(self.0.values().map(|(range, _)| *range))
    }
}

pub fn total(ranges: impl IntoIterator<Item = SerialRange>) -> Amount {
    Amount(ranges.into_iter().fold(0, |sum, range| sum.saturating_add(range.amount().0)))
}
