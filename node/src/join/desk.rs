//! Answering joining nodes. This needs nothing of the replica, so it can run beside it and never hold it up.

use std::collections::BTreeMap;

use daucus_runtime::chain::{CertifiedBlock, Commit, Header, Receipt, ValidatorSet};
use daucus_runtime::state::{Branch, Chunk, Fault, State};
use daucus_runtime::value::{Bytes, encode};

use super::{Anchor, OldBlock, Piece, Question, Terms};
use crate::replica::Peer;

/// Long enough for a node that was killed to come back, and go on with the same state.
const IDLE_MS: u64 = 300_000;
/// The database cannot drop what a held state still has, so none is held for ever.
const LONGEST_HOLD_MS: u64 = 24 * 3_600_000;

/// A database as it was at one height.
pub trait Archive {
    fn state(&self) -> &dyn State;

    fn height(&self) -> u64;

    /// `None` if it lacks that one.
    fn header(&self, height: u64) -> Result<Option<(Header, Commit)>, Fault>;

    /// `None` if it lacks that one.
    fn block(&self, height: u64) -> Result<Option<(CertifiedBlock, Vec<Receipt>)>, Fault>;

    /// Each height whose block changed the validators, from block 0 on, with the set that it left.
    fn validator_changes(&self) -> Result<Vec<(u64, ValidatorSet)>, Fault>;
}

struct Visit<A> {
    /// The state that it is fetching, and since when.
    held: Option<(A, u64)>,
    /// What is left of the last answer.
    unsent: Vec<u8>,
    /// The subtrees and the bytes that it is likely to ask for next.
    expected: Option<(Vec<Branch>, usize)>,
    /// The chunk that answers that, and the subtrees that are left after it.
    prepared: Option<(Chunk, Vec<Branch>)>,
    asked_at: u64,
}

pub struct Desk<A>(BTreeMap<Peer, Visit<A>>);

impl<A> Default for Desk<A> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<A: Archive> Desk<A> {
    /// Lets go of what has been held for too long.
    pub fn tidy(&mut self, ticks: u64) {
        self.0.retain(|_, visit| {
            visit.held.take_if(|(_, since)| *since + LONGEST_HOLD_MS < ticks);
            ticks < visit.asked_at + IDLE_MS
        });
    }

    /// Reads the chunk that a peer will want next, while it is busy with the last.
    pub fn read_ahead(&mut self, peer: &Peer) {
        if let Some(Visit { held: Some((archive, _)), expected: Some((wanted, bytes)), prepared, .. }) =
            self.0.get_mut(peer)
        {
            // A fault will be met again, and told, if the chunk is asked for.
            *prepared = Chunk::of(archive.state(), wanted, *bytes).ok();
        }
    }

    pub fn answer(
        &mut self,
        peer: Peer,
        question: Question,
        ticks: u64,
        latest: impl FnOnce() -> Result<A, Fault>,
    ) -> Result<Piece, Fault> {
        self.tidy(ticks);
        let visit = self.0.entry(peer).or_insert_with(|| Visit {
            held: None,
            unsent: Vec::new(),
            expected: None,
            prepared: None,
            asked_at: 0,
        });
        visit.asked_at = ticks;
        let unsent = std::mem::take(&mut visit.unsent);
        let prepared = visit.expected.take().zip(visit.prepared.take());
        let enough = |bytes: u32| bytes.min(Terms::USUAL_CHUNK_BYTES) as usize;
        let answer = match question {
            Question::Anchor { least_height } => {
                let held = visit.held.take().filter(|(archive, _)| archive.height() >= least_height);
                let (archive, _) = visit.held.insert(held.map_or_else(|| latest().map(|it| (it, ticks)), Ok)?);
                anchor(archive)?.map(|anchor| encode(&anchor))
            }
            Question::Chunk { wanted, bytes } => {
                let Some((archive, _)) = &visit.held else { return Ok(Piece::default()) };
                let asked = (wanted.into_vec(), enough(bytes));
                let (chunk, left) = match prepared {
                    Some((expected, prepared)) if expected == asked => prepared,
                    _ => Chunk::of(archive.state(), &asked.0, asked.1)?,
                };
                visit.expected = Some((left, asked.1));
                Some(encode(&chunk))
            }
            Question::Blocks { last, bytes } => {
                visit.held = None;
                Some(encode(&blocks(&latest()?, last, enough(bytes))?))
            }
            Question::More => Some(unsent),
        };
        let mut bytes = answer.unwrap_or_default();
        visit.unsent = bytes.split_off(bytes.len().min(Piece::BYTES));
        Ok(Piece { bytes: Bytes(bytes), has_more: !visit.unsent.is_empty() })
    }
}

/// That of the archive's latest block.
pub fn anchor(archive: &impl Archive) -> Result<Option<Anchor>, Fault> {
    let height = archive.height();
    let mut changes = Vec::new();
    for (changed_at, next) in archive.validator_changes()?.into_iter().filter(|(at, _)| (1..height).contains(at)) {
        let Some((header, commit)) = archive.header(changed_at)? else { return Ok(None) };
        changes.push((header, commit, next));
    }
    Ok(archive.header(height)?.map(|(header, commit)| Anchor { header, commit, changes }))
}

fn blocks(archive: &impl Archive, last: u64, enough: usize) -> Result<Vec<OldBlock>, Fault> {
    let changes = archive.validator_changes()?;
    let left_by = |height| changes.iter().rfind(|(at, _)| *at <= height).map(|(_, set)| set.clone());
    let mut blocks = Vec::new();
    let mut bytes = 0;
    for height in (1..=last).rev() {
        let Some(((certified, receipts), signers)) = archive.block(height)?.zip(left_by(height - 1)) else { break };
        let successors = left_by(height).filter(|set| *set != signers);
        let block = OldBlock { certified, receipts, signers, successors };
        bytes += borsh::object_length(&block).map_err(Fault::new)?;
        blocks.push(block);
        if bytes >= enough {
            break;
        }
    }
    Ok(blocks)
}
