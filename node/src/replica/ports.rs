//! All that the replica can ask of the world. Production answers with RocksDB, files and libp2p; the simulator answers
//! from memory, and fails at will.

use std::io;
use std::sync::Arc;

use daucus_rpc::ApiError;
use daucus_runtime::chain::{CertifiedBlock, Commit, Executed, Header, ReportEquivocation, Tip};
use daucus_runtime::governance::Upgrade;
use daucus_runtime::state::{Fault, State};
use daucus_runtime::value::{Hash, PublicKey, SignerError, Timestamp};

use super::Message;
use super::packet::Packet;
use crate::join::Intake;
use crate::link::Lane;
use crate::store::MEND;

/// A peer, by its node key.
pub type Peer = PublicKey;

/// What the network tells the replica.
#[derive(Clone, Debug)]
pub enum Event {
    /// The peer can now be reached.
    Connected(Peer),
    /// The peer can no longer be reached.
    Disconnected(Peer),
    /// The peer sent this, or passed it on.
    Message(Peer, Message),
}

/// What happens on the two links with a peer that speaks version 2. [`Event::Disconnected`] ends both.
#[derive(Clone, Debug)]
pub enum LinkEvent {
    /// We have a new link to it. What we sent on any earlier one may be lost.
    Sending,
    /// It has a new link to us. What it sent on any earlier one may be lost.
    Receiving,
    /// It sent this over its link to us.
    Packet(Packet),
}

/// What the replica asks its [`Host`] to do, or tells it.
#[derive(Debug)]
pub enum Command {
    /// To every connected peer.
    Broadcast(Message),
    /// To one peer.
    Send(Peer, Message),
    /// This block is final and on disk, so its transactions may be acknowledged.
    Committed(Arc<Executed>, Box<Tip>),
    /// A transaction left the mempool without getting into a block.
    Dropped(Hash, ApiError),
    /// A validator signed two conflicting votes. This is the evidence, ready to report.
    Equivocation(Box<ReportEquivocation>),
}

/// The clocks and the network, as the replica sees them.
pub trait Host {
    /// The wall clock, which stamps and judges blocks.
    fn now(&self) -> Timestamp;

    /// Milliseconds on a clock that never jumps, for timers.
    fn ticks(&self) -> u64;

    /// Carries out a command, or starts to. It never blocks, and a message may be lost.
    fn command(&mut self, command: Command);

    /// Queues a packet for a peer that a [`LinkEvent`] has named. A host that gives none is never asked to.
    #[doc(hidden)]
    fn send(&mut self, _peer: Peer, _packet: &Packet) {}

    /// The database has gone from block 0 straight to this one, by fetching its state.
    #[doc(hidden)]
    fn joined(&mut self, _tip: &Tip) {}

    /// A count that grows while bytes arrive from a peer in a lane, before their packet is whole.
    #[doc(hidden)]
    fn received(&self, _peer: &Peer, _lane: Lane) -> u64 {
        0
    }

    /// How much our link to a peer may have on its way.
    #[doc(hidden)]
    fn window_bytes(&self, _peer: &Peer) -> usize {
        0
    }

    /// How much has been sent to a peer, and has not reached it yet.
    #[doc(hidden)]
    fn backlog_bytes(&self, _peer: &Peer) -> usize {
        0
    }
}

/// The height that a validator key had reached, as the database last saw it.
pub type VotingHeight = (PublicKey, u64);

/// The database of blocks and state.
pub trait Storage {
    /// The state after the latest block.
    fn state(&self) -> &dyn State;

    /// The header of the last block that was committed.
    fn latest(&self) -> Result<Header, Fault>;

    /// A final block with its commit, or `None` if it has no such block.
    fn block(&self, height: u64) -> Result<Option<CertifiedBlock>, Fault>;

    /// Writes a block and all that it changes: whole or not at all, and durably by the time that this returns.
    /// `meanwhile` is called once, with the state that the block leaves, and may run while the disk works.
    fn commit(
        &mut self,
        executed: &Executed,
        commit: &Commit,
        voting: Option<VotingHeight>,
        meanwhile: &mut dyn FnMut(&dyn State),
    ) -> Result<(), Fault>;

    /// The last one that was committed with a block, if any. It shows up a voting state that is out of date.
    fn voting_height(&self) -> Result<Option<VotingHeight>, Fault>;

    /// Its part in joining a chain without replaying it, if it can take one.
    #[doc(hidden)]
    fn intake(&mut self) -> Option<&mut dyn Intake> {
        None
    }
}

/// One of the two files of the voting state. Until it is synced, a crash may lose any part of what was written.
pub trait File: Send {
    /// The whole file, from its first byte.
    fn read_all(&mut self) -> io::Result<Vec<u8>>;

    /// Writes all of `bytes` at `offset`, growing the file if need be.
    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()>;

    /// Cuts the file to `length` bytes.
    fn truncate(&mut self, length: u64) -> io::Result<()>;

    /// Returns once all that was written would survive a power cut.
    fn sync(&mut self) -> io::Result<()>;
}

impl File for std::fs::File {
    fn read_all(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        io::Seek::rewind(self)?;
        io::Read::read_to_end(self, &mut bytes)?;
        Ok(bytes)
    }

    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        std::os::unix::fs::FileExt::write_all_at(self, bytes, offset)
    }

    fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.set_len(length)
    }

    fn sync(&mut self) -> io::Result<()> {
        self.sync_data()
    }
}

/// Why the replica stopped. It never limps on: after any of these it must be dropped, and opened afresh.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Halt {
    /// The database cannot be read or written, or is damaged.
    #[error("{0}{mend}", mend = mend_for(.0))]
    Storage(Fault),
    /// The mark or the log cannot be read or written.
    #[error("the voting state cannot be read or written: {0}; mend the disk, then start the node again")]
    VotingFile(io::Error),
    /// The consensus key could not sign, as when its hardware module is away.
    #[error("{0}; start the node again once the signer is back")]
    Signer(SignerError),
    /// Part of the log that a signature rests on is damaged or missing.
    #[error(
        "the consensus log of height {height} is corrupt, so this validator cannot know what it voted for. Move the \
         voting folder away to follow the chain without voting, then see `daucus voting resume`"
    )]
    CorruptLog {
        /// The height that the log is of.
        height: u64,
    },
    /// Replaying the log after a restart gave other votes than it holds.
    #[error("replaying the consensus log gave other votes than it holds ({0}). Is this key running on two nodes?")]
    Divergence(String),
    /// The next block is under a protocol that this release does not know.
    #[error(
        "the chain moves to protocol {} at height {}, which this release does not know; install release {}",
        .0.version, .0.height, .0.release
    )]
    UpgradeNeeded(Upgrade),
    /// The validators certified a block that this node finds invalid.
    #[error(
        "the validators certified block {height}, but here {reason}. Either this database is damaged (try `daucus db \
         check`), or over a third of the validators are faulty"
    )]
    Disagreement {
        /// The block that it could not accept.
        height: u64,
        /// What it found wrong, in words.
        reason: String,
    },
}

fn mend_for(fault: &Fault) -> String {
    if fault.is_damage() {
        format!(". The database is damaged. {MEND}")
    } else {
        "; mend the disk, then start the node again".into()
    }
}

// Written out, since `#[from]` would make each cause a source too, and it would be printed twice.
impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Storage(fault)
    }
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::VotingFile(error)
    }
}

impl From<SignerError> for Halt {
    fn from(error: SignerError) -> Self {
        Self::Signer(error)
    }
}

impl Halt {
    /// Whether starting again would only stop in the same way.
    pub fn is_permanent(&self) -> bool {
        match self {
            Self::Storage(fault) => fault.is_damage(),
            Self::VotingFile(_) | Self::Signer(_) => false,
            _ => true,
        }
    }
}
