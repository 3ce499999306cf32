//! A link: one direction of version 2 of the peer protocol, with no I/O of its own.
//!
//! Packets wait in [`Lane`]s and cross a stream in small frames, which the receiver acknowledges. The sender keeps no
//! more on its way than the path carries without a queue, so a vote overtakes whatever bulk data is waiting. A link
//! delivers each lane's packets once and in order, or it ends.

mod receiver;
mod sender;
mod window;

use borsh::{BorshDeserialize, BorshSerialize};
pub use receiver::Receiver;
pub use sender::Sender;

use crate::replica::MESSAGE_BYTES;

/// A link that has been silent this long is taken for dead. A live one carries a frame twice a second.
pub const SILENCE_MS: u64 = 12_000;
/// The largest message, and the byte that says that it is one.
const PACKET_BYTES: usize = MESSAGE_BYTES + 1;
const FRAME_BYTES: usize = 16 << 10;

/// What a packet waits with. The first two go first, and the rest take turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// Votes, and other small things that never wait.
    Votes,
    /// What the next block is about to rest on: outlines, and the first few new transactions.
    Prompt,
    /// Who has and wants which transactions.
    Notices,
    /// Transactions that a block is waiting for.
    Needed,
    /// Other transactions.
    Spreading,
    /// Whole blocks, one answer at a time.
    Blocks,
}

impl Lane {
    pub const ALL: [Self; 6] = [Self::Votes, Self::Prompt, Self::Notices, Self::Needed, Self::Spreading, Self::Blocks];
}

/// What comes before each frame's bytes. A frame with no bytes only shows that the link is alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
struct Heading {
    lane: u8,
    ends_packet: bool,
    length: u16,
}

impl Heading {
    const BYTES: usize = 4;
}

/// What flows back along a link's stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Ack {
    /// How many frames have arrived in all.
    frames: u64,
    /// When the last of them did, on a clock of the receiver's own.
    at: u64,
}

impl Ack {
    pub const BYTES: usize = 16;
}

/// Why a link must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Broken {
    #[error("it does not take what is sent to it")]
    Backlog,
    #[error("it broke the peer protocol")]
    Protocol,
}

#[cfg(test)]
mod tests;
