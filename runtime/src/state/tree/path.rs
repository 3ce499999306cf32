//! Where a record, and a node, lies in the tree.

use crate::names::Table;
use crate::value::Hash;

/// The way from the root to a record's leaf, four bits at a time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Path(pub [u8; 32]);

impl Path {
    pub const STEPS: usize = 64;

    /// The record's table, then four bytes that its neighbours in time share, then its key's hash.
    ///
    /// Records that are written together, such as certificates with consecutive numbers, then share most of their way,
    /// and a block rewrites few inner nodes. The 27 bytes or more of hash keep any two keys apart.
    pub fn of(key: &[u8]) -> Self {
        let mut path = Hash::of_bytes("daucus/state-key", key).0;
        let neighbourhood = match Table::of(key) {
            // These keys end with a number that counts up; a balance's with its certificate's.
            Some(Table::Certificate | Table::Balance | Table::Purchase | Table::Rewards | Table::Retirement) => {
                key.last_chunk::<4>()
            }
            // The minute, which the gross weight follows.
            Some(Table::Load) => key.split_last_chunk::<8>().and_then(|(start, _)| start.last_chunk()),
            _ => None,
        };
        path.iter_mut()
            .zip(key.first().into_iter().chain(neighbourhood.into_iter().flatten()))
            .for_each(|(step, byte)| *step = *byte);
        Self(path)
    }

    /// Which child it goes to, from a node at `depth`.
    pub fn step(&self, depth: usize) -> u8 {
        let byte = self.0.get(depth / 2).copied().unwrap_or_default();
        if depth.is_multiple_of(2) { byte >> 4 } else { byte & 0xf }
    }
}

/// The key of the node that these steps lead to. Each node replaces the one before it there.
pub(super) fn node_key(steps: &[u8]) -> Vec<u8> {
    // Release 0.1.0 stored its nodes under a first byte of 0.
    [&[1], steps].concat()
}

pub(super) fn below(steps: &[u8], step: u8) -> Vec<u8> {
    [steps, &[step]].concat()
}
