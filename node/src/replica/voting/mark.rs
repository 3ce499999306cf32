//! The last-signed mark.

use std::io;

use borsh::{BorshDeserialize, BorshSerialize};
use daucus_runtime::chain::{Vote, VoteKind};
use daucus_runtime::value::{Hash, PublicKey, encode};

use super::checksum;
use crate::replica::File;

const FORMAT: u8 = 1;
/// Two slots are written in turn, each in a disk block of its own, so a torn write leaves the other whole.
const SLOT_BYTES: usize = 4_096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
#[repr(u8)]
#[borsh(use_discriminant = true)]
pub enum Step {
    Proposal = 1,
    Prevote = 2,
    Precommit = 3,
}

/// Where in consensus a signature falls. A key signs at most one message at each.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub height: u64,
    pub round: u32,
    pub step: Step,
}

impl From<&Vote> for Position {
    fn from(vote: &Vote) -> Self {
        let step = if vote.kind == VoteKind::Prevote { Step::Prevote } else { Step::Precommit };
        Self { height: vote.height, round: vote.round, step }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub(super) struct Signed {
    pub round: u32,
    pub step: Step,
    pub digest: Hash,
}

#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
pub(super) struct Mark {
    pub key: PublicKey,
    /// The latest height that was started, which the log is of.
    pub height: u64,
    /// The last message signed at that height.
    pub signed: Option<Signed>,
    /// How much of the log that signature rests on.
    pub log_bytes: u64,
    pub suspended: bool,
}

pub(super) struct MarkFile {
    file: Box<dyn File>,
    writes: u64,
}

impl MarkFile {
    pub fn open(mut file: Box<dyn File>) -> io::Result<(Self, Option<Mark>)> {
        let latest =
            file.read_all()?.chunks(SLOT_BYTES).take(2).filter_map(read_slot).max_by_key(|(writes, _)| *writes);
        Ok((Self { file, writes: latest.map_or(0, |(writes, _)| writes) }, latest.map(|(_, mark)| mark)))
    }

    pub fn write(&mut self, mark: &Mark) -> io::Result<()> {
        self.writes += 1;
        let mut slot = encode(&(FORMAT, self.writes, mark));
        slot.extend(checksum(&slot));
        self.file.write_at(self.writes % 2 * SLOT_BYTES as u64, &slot)?;
        self.file.sync()
    }
}

fn read_slot(slot: &[u8]) -> Option<(u64, Mark)> {
    let mut rest = slot;
    let (format, writes, mark) = <(u8, u64, Mark)>::deserialize(&mut rest).ok()?;
    (format == FORMAT && rest.starts_with(&checksum(&slot[..slot.len() - rest.len()]))).then_some((writes, mark))
}
