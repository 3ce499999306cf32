//! The write-ahead log of one height: every input that consensus took, and the blocks that it called valid.
//!
//! Malachite's own log crate is not used, because it cuts a log short, without a word, at a damaged length field.

use std::io;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use daucus_runtime::chain::{Block, SignedVote};
use daucus_runtime::value::{Bytes, decode, encode};

use super::checksum;
use crate::replica::message::Votes;
use crate::replica::{File, Halt, Proposal, SignedProposal};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
#[repr(u8)]
#[borsh(use_discriminant = true)]
pub enum Entry {
    Vote(SignedVote) = 1,
    Proposal(SignedProposal) = 2,
    /// Whether the proposal's block was found valid.
    Verdict(Proposal, bool) = 3,
    Polka(Votes) = 4,
    Timeout(Deadline, u32) = 5,
    /// Someone else's block, kept before it was called valid.
    Body(Arc<Block>) = 6,
    /// Our own block for a round, kept before it was proposed.
    Built(u32, Arc<Block>) = 7,
}

/// What a round waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
#[repr(u8)]
#[borsh(use_discriminant = true)]
pub enum Deadline {
    Propose = 1,
    Prevote = 2,
    Precommit = 3,
    Resend = 4,
}

pub(super) struct Log {
    file: Box<dyn File>,
    len: u64,
    synced: bool,
}

impl Log {
    pub fn new(file: Box<dyn File>) -> Self {
        Self { file, len: 0, synced: true }
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// Reads the entries of `height`. The first `needed_bytes` were synced before a signature and must be whole. No
    /// signature rests on what follows them, so damage there is a torn tail, and is dropped.
    pub fn recover(&mut self, height: u64, needed_bytes: u64) -> Result<Vec<Entry>, Halt> {
        let bytes = self.file.read_all()?;
        let mut entries = Vec::new();
        let mut rest = &bytes[..];
        while let Some((entry, after)) = read_frame(rest, height) {
            entries.push(entry);
            rest = after;
        }
        self.len = (bytes.len() - rest.len()) as u64;
        if self.len < needed_bytes {
            return Err(Halt::CorruptLog { height });
        }
        self.file.truncate(self.len)?;
        self.file.sync()?;
        Ok(entries)
    }

    pub fn clear(&mut self) -> io::Result<()> {
        self.len = 0;
        self.file.truncate(0)
    }

    pub fn append(&mut self, height: u64, entry: &Entry) -> io::Result<()> {
        let payload = encode(&(height, entry));
        let frame = encode(&(checksum(&payload), payload));
        self.file.write_at(self.len, &frame)?;
        self.len += frame.len() as u64;
        self.synced = false;
        Ok(())
    }

    pub fn sync(&mut self) -> io::Result<()> {
        if !self.synced {
            self.file.sync()?;
            self.synced = true;
        }
        Ok(())
    }
}

/// A crash can leave an earlier height's entries behind, so each names its own.
fn read_frame(mut bytes: &[u8], height: u64) -> Option<(Entry, &[u8])> {
    let (sum, Bytes(payload)) = <([u8; 16], Bytes)>::deserialize(&mut bytes).ok()?;
    let (its_height, entry): (u64, Entry) = decode(&payload).ok()?;
    (sum == checksum(&payload) && its_height == height).then_some((entry, bytes))
}
