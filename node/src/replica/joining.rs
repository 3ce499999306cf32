//! [Joining](crate::join) a long chain: fetching its state, and then its old blocks.

use daucus_runtime::chain::{PROTOCOL, Tip};
use daucus_runtime::state::{Chunk, Fault, Opened, State, Walk};
use daucus_runtime::value::{Hash, decode};
use rayon::prelude::*;

use super::errands::Errands;
use super::{Halt, Peer, Replica};
use crate::join::{Anchor, Change, Intake, OldBlock, Piece, Question, Standing, Terms};
use crate::store::index_keys;

/// If peers have blocks to offer and none gives us state for this long, we replay their blocks after all.
const GIVE_UP_MS: u64 = 90_000;
/// The same, while no peer has even shown that the chain is as long as it claims.
const DOUBT_MS: u64 = 15_000;

#[derive(Default)]
pub(super) struct Joining {
    /// Absent if a new node is to replay the chain.
    terms: Option<Terms>,
    errands: Errands,
    /// What the peer that is being asked has shown us, and how far we are with its state.
    walk: Option<(Anchor, Walk)>,
    /// Since when peers have been failing to give us state.
    idle_since: Option<u64>,
    /// How many have come since the node started.
    pub records: u64,
}

impl Joining {
    fn chunk_bytes(&self) -> u32 {
        self.terms.map_or(Terms::USUAL_CHUNK_BYTES, |terms| terms.chunk_bytes)
    }

    pub fn next_deadline(&self) -> Option<u64> {
        self.errands.next_deadline()
    }
}

impl Replica {
    /// Lets it fetch the state from its peers, if it has no block yet and their chain is long enough.
    #[doc(hidden)]
    pub fn join_on(&mut self, terms: Terms) {
        self.joining.terms = Some(terms);
    }

    pub(super) fn standing(&self) -> Standing {
        self.chain.standing
    }

    pub(super) fn is_fetching_state(&self) -> bool {
        matches!(self.standing(), Standing::FetchingState { .. })
    }

    /// Whether blocks should be left alone, since the state is being fetched or may be about to be.
    pub(super) fn is_joining(&self) -> bool {
        self.is_fetching_state() || self.wanted_height().is_some_and(|height| self.linked_from(height).next().is_some())
    }

    /// The peers that could be asked, and that claim to have come this far.
    fn linked_from(&self, height: u64) -> impl Iterator<Item = Peer> {
        let able = self.sync.peers().filter(move |(peer, claimed)| *claimed >= height && self.peers.is_linked(peer));
        able.map(|(peer, _)| peer)
    }

    fn take_step(&mut self, step: impl FnOnce(&mut dyn Intake) -> Result<(), Fault>) -> Result<(), Fault> {
        let intake = self.chain.storage.intake().ok_or_else(|| Fault::new("this storage cannot join a chain"))?;
        step(intake)?;
        self.chain.standing = intake.standing();
        Ok(())
    }

    /// The least height at which a state would do, if one is wanted.
    fn wanted_height(&self) -> Option<u64> {
        match self.standing() {
            Standing::FetchingState { height, .. } => Some(height),
            _ => self.joining.terms.filter(|_| self.chain.tip.header.height == 0).map(|it| it.least_height.max(1)),
        }
    }

    /// Turns to another peer, if the one that was asked has kept us waiting or none was.
    pub(super) fn pursue_joining(&mut self) -> Result<(), Halt> {
        let ticks = self.host.ticks();
        if let Some(peer) = self.joining.errands.overdue(&*self.host) {
            self.withdraw_question(peer);
        }
        if self.has_waited_in_vain(ticks) {
            tracing::warn!("no peer gives this node the state, so it replays the chain from its start");
            self.joining = Joining::default();
            if self.is_fetching_state() {
                self.take_step(|intake| intake.abandon_state())?;
            }
        }
        let (height, question) = match (self.wanted_height(), self.standing()) {
            _ if self.joining.errands.peer().is_some() => return Ok(()),
            (Some(least_height), _) => (least_height, Question::Anchor { least_height }),
            (None, Standing::LackingBlocks { last, .. }) if !self.is_behind() => {
                (last, Question::Blocks { last, bytes: self.joining.chunk_bytes() })
            }
            _ => return Ok(()),
        };
        if let Some(peer) = self.joining.errands.best_of(self.linked_from(height), ticks) {
            self.joining.errands.ask(peer, question, &mut *self.host);
        }
        Ok(())
    }

    fn has_waited_in_vain(&mut self, ticks: u64) -> bool {
        let has_blocks = |(peer, claimed): (Peer, u64)| claimed > 0 && self.peers.hears(&peer, ticks);
        if !self.is_joining() || !self.sync.peers().any(has_blocks) {
            self.joining.idle_since = None;
            return false;
        }
        // On a slow link, an answer that is still on its way is no failure.
        let patience_ms = if self.is_fetching_state() { GIVE_UP_MS } else { DOUBT_MS };
        self.joining.errands.peer().is_none() && *self.joining.idle_since.get_or_insert(ticks) + patience_ms <= ticks
    }

    /// Stops waiting for this peer's answer, if we were.
    pub(super) fn withdraw_question(&mut self, peer: Peer) {
        if self.joining.errands.peer() == Some(peer) {
            self.give_up_on(peer);
        }
    }

    fn give_up_on(&mut self, peer: Peer) {
        self.joining.walk = None;
        self.joining.errands.fail(peer, self.host.ticks());
    }

    pub(super) fn receive_answer(&mut self, peer: Peer, number: u32, piece: Piece) -> Result<(), Halt> {
        let Some(answer) = self.joining.errands.gather(peer, number, piece, &mut *self.host) else { return Ok(()) };
        let is_good = match (self.joining.walk.take(), self.wanted_height(), self.standing()) {
            (Some((anchor, walk)), ..) => self.take_chunk(peer, anchor, walk, &answer)?,
            (None, Some(least_height), _) => self.take_anchor(peer, least_height, &answer)?,
            (None, None, Standing::LackingBlocks { hash, .. }) => self.take_old_blocks(hash, &answer)?,
            // It has begun to replay the chain meanwhile.
            _ => true,
        };
        if !is_good {
            tracing::warn!(%peer, "a peer did not deliver the state or the old blocks that it was asked for");
            self.give_up_on(peer);
        }
        Ok(())
    }

    fn take_anchor(&mut self, peer: Peer, least_height: u64, answer: &[u8]) -> Result<bool, Halt> {
        let will_do = |anchor: &Anchor| {
            anchor.header.height >= least_height
                && anchor.header.protocol <= PROTOCOL
                && anchor.follows_from(&self.chain.tip)
        };
        let Some(mut anchor) = decode(answer).ok().filter(will_do) else { return Ok(false) };
        // Any block can be passed off as a change to the same set, and every proof that we serve would carry it.
        anchor.changes.retain(|(header, ..)| header.next_validators != header.validators);
        let height = anchor.header.height;
        let is_mixed = match self.standing() {
            Standing::FetchingState { height: before, is_mixed } => is_mixed || before != height,
            _ => false,
        };
        tracing::info!(%peer, height, "fetching the state");
        if !self.is_fetching_state() {
            self.consensus = None;
            self.joining.idle_since = None;
        }
        self.take_step(|intake| intake.aim_at(height, is_mixed))?;
        self.chain.turn_all_away();
        let walk = Walk::new(anchor.header.state_root);
        self.go_on_with(peer, anchor, walk, Opened::default()).map(|()| true)
    }

    fn take_chunk(&mut self, peer: Peer, anchor: Anchor, walk: Walk, answer: &[u8]) -> Result<bool, Halt> {
        let Some((walk, opened)) = decode::<Chunk>(answer).ok().and_then(|chunk| walk.take(chunk).ok()) else {
            return Ok(false);
        };
        // A peer may not drag it out with a node at a time.
        if answer.len() < self.joining.chunk_bytes() as usize && !walk.wanted().is_empty() {
            return Ok(false);
        }
        // Or one that gave a good chunk between its lies would keep us from ever giving up.
        if self.joining.errands.credit(peer) {
            self.joining.idle_since = None;
        }
        self.joining.records += opened.records.len() as u64;
        self.go_on_with(peer, anchor, walk, opened).map(|()| true)
    }

    /// Asks for the next chunk, which travels while this one is stored.
    fn go_on_with(&mut self, peer: Peer, anchor: Anchor, mut walk: Walk, mut opened: Opened) -> Result<(), Halt> {
        self.take_step(|intake| intake.inspect(&mut |held| walk.skip_held(held, &mut opened)))?;
        let wanted = walk.wanted();
        let is_done = wanted.is_empty();
        if !is_done {
            let bytes = self.joining.chunk_bytes();
            let question = Question::Chunk { wanted: wanted.try_into().map_err(Fault::new)?, bytes };
            self.joining.errands.ask(peer, question, &mut *self.host);
        }
        let Opened { records, nodes } = opened;
        let mut changes = Vec::new();
        if let Standing::FetchingState { is_mixed: true, .. } = self.standing() {
            self.take_step(|intake| intake.inspect(&mut |held| unlist(&records, held, &mut changes)))?;
        }
        changes.extend(with_their_entries(records)?);
        self.take_step(|intake| intake.add_state(changes, nodes))?;
        if is_done {
            return self.start_following(&anchor);
        }
        self.joining.walk = Some((anchor, walk));
        Ok(())
    }

    fn start_following(&mut self, anchor: &Anchor) -> Result<(), Halt> {
        self.take_step(|intake| intake.finish_state(anchor))?;
        let height = anchor.header.height;
        tracing::info!(height, "the state is whole; following the chain, and fetching the blocks up to that height");
        self.chain.tip = Tip::read(self.chain.storage.state(), anchor.header.clone())?;
        self.attendance.note_commit(&self.chain.tip, &anchor.commit, false);
        self.committed_at = self.host.ticks();
        self.early.clear();
        self.host.joined(&self.chain.tip);
        self.announce_tip();
        self.check_protocol()
    }

    fn take_old_blocks(&mut self, mut hash: Hash, answer: &[u8]) -> Result<bool, Halt> {
        let Ok(blocks) = decode::<Vec<OldBlock>>(answer) else { return Ok(false) };
        if blocks.is_empty()
            || !blocks.iter().all(|block| block.is(std::mem::replace(&mut hash, block.header().parent)))
        {
            return Ok(false);
        }
        for block in &blocks {
            block.certified.commit.votes(block.header()).try_for_each(|vote| self.watch_own_key(&vote))?;
        }
        self.take_step(|intake| intake.add_blocks(&blocks))?;
        if self.standing() == Standing::Whole {
            tracing::info!("it has every block now");
            return Ok(true);
        }
        // One that has few more to give, or gives few at a time, makes way for the others.
        Ok(answer.len() >= self.joining.chunk_bytes() as usize)
    }
}

/// Removes the index entries of the records that these replace.
fn unlist(records: &[(Vec<u8>, Vec<u8>)], held: &dyn State, changes: &mut Vec<Change>) -> Result<(), Fault> {
    for (key, stored) in records {
        if let Some(old) = held.get(key)?.filter(|old| old != stored) {
            changes.extend(index_keys(key, &old)?.into_iter().map(|entry| (entry, None)));
        }
    }
    Ok(())
}

/// The indexes are not under the root, so they are never fetched.
fn with_their_entries(records: Vec<(Vec<u8>, Vec<u8>)>) -> Result<Vec<Change>, Fault> {
    let listed = records.par_iter().with_min_len(256).map(|(key, stored)| index_keys(key, stored));
    let listed = listed.collect::<Result<Vec<_>, _>>()?;
    let mut changes = Vec::new();
    for ((key, stored), entries) in records.into_iter().zip(listed) {
        changes.extend(entries.into_iter().map(|entry| (entry, Some(key.clone()))));
        changes.push((key, Some(stored)));
    }
    Ok(changes)
}
