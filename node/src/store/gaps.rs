//! Stretches of the index that are known to be empty.
//!
//! RocksDB keeps a deleted entry until a compaction reaches it, and a scan steps over each. Stock is sold from the
//! oldest, so every purchase would step over all that has ever sold out. A scan that meets a long run of such entries
//! crosses it once, and notes it here for the scans that follow.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use daucus_runtime::state::Changes;

const GAPS_KEPT: usize = 256;

/// The height of the state that a reader sees.
#[derive(Clone, Copy)]
pub(super) enum Seen {
    Snapshot(u64),
    /// The writer's own. While it writes a block it may see either side of that, and lays the block over what it sees.
    Latest {
        is_writing: bool,
    },
}

struct Gap {
    keys: Range<Vec<u8>>,
    /// It has been empty from this height on.
    since: u64,
}

struct Known {
    /// The last block that the gaps take account of.
    height: u64,
    /// The longest unused first.
    gaps: Vec<Gap>,
}

pub(super) struct Gaps(Mutex<Known>);

impl Gaps {
    pub fn new(height: u64) -> Self {
        Self(Mutex::new(Known { height, gaps: Vec::new() }))
    }

    fn lock(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `keys`, less any gap at the end that a scan starts from.
    pub fn narrow(&self, keys: &mut Range<Vec<u8>>, descending: bool, seen: Seen) -> bool {
        let Known { height, gaps } = &mut *self.lock();
        let holds = |gap: &Gap| match seen {
            Seen::Snapshot(at) => (gap.since..=*height).contains(&at),
            Seen::Latest { .. } => true,
        };
        let is_in_the_way = |gap: &Gap| {
            if descending {
                gap.keys.start < keys.end && keys.end <= gap.keys.end
            } else {
                gap.keys.contains(&keys.start)
            }
        };
        let Some(place) = gaps.iter().position(|gap| is_in_the_way(gap) && holds(gap)) else { return false };
        let gap = gaps.remove(place);
        if descending {
            keys.end.clone_from(&gap.keys.start)
        } else {
            keys.start.clone_from(&gap.keys.end)
        }
        gaps.push(gap);
        true
    }

    /// Notes that a reader found nothing among `keys`.
    pub fn learn(&self, keys: Range<Vec<u8>>, seen: Seen) {
        let Known { height, gaps } = &mut *self.lock();
        let since = match seen {
            Seen::Snapshot(at) if at != *height => return,
            Seen::Snapshot(at) => at,
            Seen::Latest { is_writing } => *height + u64::from(is_writing),
        };
        let mut whole = Gap { keys, since };
        while let Some(place) =
            gaps.iter().position(|it| it.keys.start <= whole.keys.end && whole.keys.start <= it.keys.end)
        {
            let Gap { keys, since } = gaps.remove(place);
            whole = Gap {
                keys: keys.start.min(whole.keys.start)..keys.end.max(whole.keys.end),
                since: since.max(whole.since),
            };
        }
        if gaps.len() >= GAPS_KEPT {
            gaps.remove(0);
        }
        gaps.push(whole);
    }

    /// Takes account of a block that has been written. A gap that it wrote in keeps what lies on either side.
    pub fn advance(&self, height: u64, changes: &Changes) {
        let known = &mut *self.lock();
        known.height = height;
        for Gap { keys, since } in std::mem::take(&mut known.gaps) {
            let written = || changes.range(keys.clone()).filter(|(_, value)| value.is_some()).map(|(key, _)| key);
            let parts = match written().next().zip(written().next_back()) {
                None => vec![keys.clone()],
                Some((first, last)) => vec![keys.start.clone()..first.clone(), after(last)..keys.end.clone()],
            };
            known.gaps.extend(parts.into_iter().filter(|keys| !keys.is_empty()).map(|keys| Gap { keys, since }));
        }
        known.gaps.drain(..known.gaps.len().saturating_sub(GAPS_KEPT));
    }

    pub fn forget(&self) {
        self.lock().gaps.clear();
    }
}

/// The least key that comes after `key`.
pub(super) fn after(key: &[u8]) -> Vec<u8> {
    [key, &[0]].concat()
}
