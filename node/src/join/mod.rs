//! Joining a long chain without replaying it. Nothing here does I/O of its own.
//!
//! A new node asks a peer for an [`Anchor`], which it checks from the genesis, and then for the state under that in
//! chunks. Once it has it all, it follows the chain, and fetches the old blocks backwards, each checked against the hash
//! that the one after it names. A peer answers from a [`Desk`]; the node keeps what it gets in an [`Intake`].

mod desk;
mod intake;
mod wire;

pub use desk::{Archive, Desk, anchor};
pub use intake::{Change, Intake, Standing};
pub use wire::{Anchor, OldBlock, Piece, Question};

/// When and how a new node fetches the state.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// It replays a chain that is shorter than this.
    pub least_height: u64,
    /// How much it asks for at a time.
    pub chunk_bytes: u32,
}

impl Terms {
    /// Also the most that a peer heeds.
    pub const USUAL_CHUNK_BYTES: u32 = 1 << 20;
}
