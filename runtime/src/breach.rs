//! What the checks of the promises are written with.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crate::state::Fault;

/// Why a check of the promises did not pass.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Breach {
    /// The records or the events contradict a promise.
    #[error("promise {promise} is broken: {detail}")]
    Broken {
        /// Which one, from 1 to 5.
        promise: u8,
        /// What does not add up, in words.
        detail: String,
    },
    /// The state could not be read, so the check did not finish.
    #[error(transparent)]
    Fault(#[from] Fault),
}

pub(crate) type Upheld = Result<(), Breach>;

macro_rules! promise {
    ($number:literal, $holds:expr, $($detail:tt)*) => {
        if !$holds {
            return Err($crate::breach::Breach::Broken { promise: $number, detail: format!($($detail)*) });
        }
    };
}

pub(crate) use promise;

/// Sums that cannot overflow, whatever a broken state holds. None is kept while it is zero.
#[derive(Clone)]
pub(crate) struct Sums<K>(pub BTreeMap<K, i128>);

impl<K> Default for Sums<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord> Sums<K> {
    pub fn add(&mut self, key: K, units: impl Into<i128>) {
        match (self.0.entry(key), units.into()) {
            (Entry::Occupied(sum), units) if *sum.get() == -units => drop(sum.remove()),
            (_, 0) => {}
            (entry, units) => *entry.or_default() += units,
        }
    }

    pub fn get(&self, key: &K) -> i128 {
        self.0.get(key).copied().unwrap_or_default()
    }
}
