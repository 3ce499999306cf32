//! What the checks of the promises are written with.

use std::collections::BTreeMap;

use crate::state::Fault;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Breach {
    #[error("promise {promise} is broken: {detail}")]
    Broken { promise: u8, detail: String },
    #[error(transparent)]
    Fault(#[from] Fault),
}

pub(crate) type Checked = Result<(), Breach>;

macro_rules! promise {
    ($number:literal, $holds:expr, $($detail:tt)*) => {
        if !$holds {
            return Err($crate::breach::Breach::Broken { promise: $number, detail: format!($($detail)*) });
        }
    };
}

pub(crate) use promise;

/// Sums that cannot overflow, whatever a broken state holds.
#[derive(Clone)]
pub(crate) struct Sums<K>(pub BTreeMap<K, i128>);

impl<K> Default for Sums<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord> Sums<K> {
    pub fn add(&mut self, key: K, units: impl Into<i128>) {
        *self.0.entry(key).or_default() += units.into();
    }

    pub fn get(&self, key: &K) -> i128 {
        self.0.get(key).copied().unwrap_or_default()
    }
}
