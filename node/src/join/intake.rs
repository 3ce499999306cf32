//! Where a joining node keeps what it has fetched.

use borsh::{BorshDeserialize, BorshSerialize};
use daucus_runtime::state::{Fault, State};
use daucus_runtime::value::Hash;

use super::{Anchor, OldBlock};

/// A key, and its new value. `None` removes an index entry.
pub type Change = (Vec<u8>, Option<Vec<u8>>);

/// What a database still lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Standing {
    #[default]
    Whole,
    /// It has part of the state as of `height`, and reads as it did at block 0.
    FetchingState {
        height: u64,
        /// Whether some of that part is from an earlier height, and so may have to be replaced.
        is_mixed: bool,
    },
    /// It has the state, and lacks the blocks from 1 to `last`, which has this hash.
    LackingBlocks { last: u64, hash: Hash },
}

impl Standing {
    /// Once it has the blocks that come after the one with this height and hash.
    pub fn lacking(last: u64, hash: Hash) -> Self {
        if last == 0 { Self::Whole } else { Self::LackingBlocks { last, hash } }
    }

    /// The last of the old blocks that it lacks, or 0.
    pub fn last_lacking(self) -> u64 {
        if let Self::LackingBlocks { last, .. } = self { last } else { 0 }
    }
}

/// Each step is kept whole or not at all. A crash may lose the last few, but never [`Intake::finish_state`].
pub trait Intake {
    fn standing(&self) -> Standing;

    /// Sets out for the state as of `height`. The first time, that puts the state of block 0 aside.
    fn aim_at(&mut self, height: u64, is_mixed: bool) -> Result<(), Fault>;

    /// Looks at the part of the state that has been fetched. What was added since [`Intake::aim_at`] may not show.
    fn inspect(&self, look: &mut dyn FnMut(&dyn State) -> Result<(), Fault>) -> Result<(), Fault>;

    /// Adds records with their index entries, and nodes of the tree, to that part. Of two for one key, the later counts.
    fn add_state(&mut self, changes: Vec<Change>, nodes: Vec<(Vec<u8>, Vec<u8>)>) -> Result<(), Fault>;

    /// Makes the fetched state the database's own, and the anchor its latest header.
    fn finish_state(&mut self, anchor: &Anchor) -> Result<(), Fault>;

    /// Throws the fetched part away, and is at block 0 again.
    fn abandon_state(&mut self) -> Result<(), Fault>;

    /// Adds the last of the blocks that it lacks, the latest first.
    fn add_blocks(&mut self, blocks: &[OldBlock]) -> Result<(), Fault>;
}
