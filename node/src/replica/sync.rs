//! Choosing whom to fetch missed blocks from.
//!
//! A claimed height starts a fetch and nothing more. Peers take turns, range by range, and one that fails to deliver
//! waits longer each time before it is asked again. One answer is on its way at a time, for as long as its bytes come.

use std::collections::BTreeMap;

use super::Peer;
use super::wait::{STALL_MS, Wait};

const FIRST_PENALTY_MS: u64 = 250;
const MOST_DOUBLINGS: u32 = 7;

#[derive(Clone, Copy, Default)]
struct Source {
    claimed: u64,
    failures: u32,
    not_before: u64,
    last_asked: u64,
}

#[derive(Clone, Copy)]
struct Request {
    peer: Peer,
    from: u64,
    wait: Wait,
}

#[derive(Default)]
pub(super) struct Sync {
    sources: BTreeMap<Peer, Source>,
    request: Option<Request>,
    requests_made: u64,
    /// A height that only just exists elsewhere, and when to stop waiting for our own consensus to reach it.
    grace: Option<(u64, u64)>,
}

impl Sync {
    pub fn note_tip(&mut self, peer: Peer, height: u64) {
        self.sources.entry(peer).or_default().claimed = height;
    }

    pub fn forget(&mut self, peer: &Peer) {
        self.sources.remove(peer);
        self.withdraw(peer);
    }

    /// Stops waiting for an answer that may have been lost, through no fault of the peer's.
    pub fn withdraw(&mut self, peer: &Peer) {
        self.request.take_if(|request| request.peer == *peer);
    }

    pub fn claim_of(&self, peer: &Peer) -> Option<u64> {
        self.sources.get(peer).map(|source| source.claimed)
    }

    /// The height from which we are waiting for this peer's blocks.
    pub fn asked_of(&self, peer: &Peer) -> Option<u64> {
        self.request.filter(|request| request.peer == *peer).map(|request| request.from)
    }

    /// Each peer that we have heard from, and the height that it claims.
    pub fn peers(&self) -> impl Iterator<Item = (Peer, u64)> + '_ {
        self.sources.iter().map(|(peer, source)| (*peer, source.claimed))
    }

    /// Whether a peer that has not failed us is well ahead of `height`.
    pub fn is_behind(&self, height: u64) -> bool {
        self.sources.values().any(|source| source.failures == 0 && source.claimed > height + 1)
    }

    /// The peer to ask for the blocks from `from`, if it is time to ask one. `progress` changes while a peer delivers.
    pub fn next_request(
        &mut self,
        from: u64,
        grace_ms: u64,
        progress: impl Fn(&Peer) -> u64,
        ticks: u64,
    ) -> Option<Peer> {
        if let Some(request) = self.request.take_if(|request| request.wait.is_over(progress(&request.peer), ticks)) {
            self.penalise(request.peer, ticks);
        }
        let grace = self.grace.take().filter(|(height, _)| *height == from);
        if self.request.is_some() {
            return None;
        }
        let able = self.sources.iter_mut().filter(|(_, source)| source.claimed >= from && source.not_before <= ticks);
        let (peer, source) =
            able.min_by_key(|(_, source)| (source.failures, source.claimed == from, source.last_asked))?;
        let (_, patience_ends) = grace.unwrap_or((from, ticks + grace_ms));
        if source.claimed == from && ticks < patience_ends {
            self.grace = Some((from, patience_ends));
            return None;
        }
        self.requests_made += 1;
        source.last_asked = self.requests_made;
        self.request =
            Some(Request { peer: *peer, from, wait: Wait::new(STALL_MS, source.failures, progress(peer), ticks) });
        Some(*peer)
    }

    /// Whether blocks that start at `first` are what we asked `peer` for. An empty answer is one too.
    pub fn take_answer(&mut self, peer: Peer, first: Option<u64>) -> bool {
        self.request
            .take_if(|request| request.peer == peer && first.is_none_or(|first| first == request.from))
            .is_some()
    }

    pub fn reward(&mut self, peer: Peer) {
        self.sources.entry(peer).and_modify(|source| source.failures = 0);
    }

    /// Also gives up the next range, which would now leave a gap.
    pub fn penalise(&mut self, peer: Peer, ticks: u64) {
        self.request = None;
        self.sources.entry(peer).and_modify(|source| {
            source.not_before = ticks + (FIRST_PENALTY_MS << source.failures.min(MOST_DOUBLINGS));
            source.failures = source.failures.saturating_add(1);
        });
    }

    pub fn next_deadline(&self) -> Option<u64> {
        self.request.map(|request| request.wait.due()).or(self.grace.map(|(_, patience_ends)| patience_ends))
    }
}
