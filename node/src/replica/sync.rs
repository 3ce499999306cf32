//! Choosing whom to fetch missed blocks from.
//!
//! A claimed height starts a fetch and nothing more. Peers take turns, range by range, and one that fails to deliver
//! waits longer each time before it is asked again. One answer is on its way at a time, for as long as its bytes come.

use std::collections::BTreeMap;

use super::Peer;
use super::wait::{STALL_MS, Wait, penalty_ms};

/// Two nodes that dial each other at once replace their links this often, through no fault of either.
const FREE_WITHDRAWALS: u32 = 3;
/// A peer that has kept us waiting comes after those that have not for this long, whatever it delivers meanwhile.
const GRUDGE_MS: u64 = 600_000;

/// A peer's record, which outlasts its connections.
#[derive(Clone, Copy, Default)]
struct Source {
    /// Absent while it is not connected.
    claimed: Option<u64>,
    failures: u32,
    withdrawals: u32,
    not_before: u64,
    grudge_until: u64,
    last_asked: u64,
}

impl Source {
    fn demerits(&self, ticks: u64) -> u32 {
        self.failures.saturating_add((ticks < self.grudge_until).into())
    }

    fn is_able(&self, from: u64, ticks: u64) -> bool {
        self.claimed >= Some(from) && self.not_before <= ticks
    }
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
        self.sources.entry(peer).or_default().claimed = Some(height);
    }

    pub fn forget(&mut self, peer: &Peer, ticks: u64) {
        self.sources.entry(*peer).and_modify(|source| source.claimed = None);
        self.withdraw(peer, ticks);
    }

    /// Stops waiting for an answer that may have been lost with its link.
    pub fn withdraw(&mut self, peer: &Peer, ticks: u64) {
        if self.request.take_if(|request| request.peer == *peer).is_some() {
            let source = self.sources.entry(*peer).or_default();
            source.withdrawals = source.withdrawals.saturating_add(1);
            if source.withdrawals > FREE_WITHDRAWALS {
                self.penalise(*peer, ticks);
            }
        }
    }

    pub fn claim_of(&self, peer: &Peer) -> Option<u64> {
        self.sources.get(peer)?.claimed
    }

    /// The height from which we are waiting for this peer's blocks.
    pub fn asked_of(&self, peer: &Peer) -> Option<u64> {
        self.request.filter(|request| request.peer == *peer).map(|request| request.from)
    }

    /// Each peer that we have heard from, and the height that it claims.
    pub fn peers(&self) -> impl Iterator<Item = (Peer, u64)> + '_ {
        self.sources.iter().filter_map(|(peer, source)| Some((*peer, source.claimed?)))
    }

    /// The peers that claim to be well ahead of `height`, and have not failed us.
    pub fn well_ahead_of(&self, height: u64) -> impl Iterator<Item = Peer> + '_ {
        let is_ahead = move |source: &Source| source.failures == 0 && source.claimed > Some(height + 1);
        self.sources.iter().filter(move |(_, source)| is_ahead(source)).map(|(peer, _)| *peer)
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
            self.sources.entry(request.peer).and_modify(|source| source.grudge_until = ticks + GRUDGE_MS);
        }
        let grace = self.grace.take().filter(|(height, _)| *height == from);
        // A doubtful peer is asked when no other has the blocks, and must not keep its turn once a better one has.
        let to_beat = self.request.map_or(u32::MAX, |it| self.sources.get(&it.peer).map_or(0, |it| it.demerits(ticks)));
        let able = self.sources.iter_mut().filter(|(_, it)| it.is_able(from, ticks) && it.demerits(ticks) < to_beat);
        let (peer, source) =
            able.min_by_key(|(_, it)| (it.demerits(ticks), it.claimed == Some(from), it.last_asked))?;
        let (_, patience_ends) = grace.unwrap_or((from, ticks + grace_ms));
        if source.claimed == Some(from) && ticks < patience_ends {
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
        self.sources.entry(peer).and_modify(|source| (source.failures, source.withdrawals) = (0, 0));
    }

    /// Also gives up the next range, which would now leave a gap.
    pub fn penalise(&mut self, peer: Peer, ticks: u64) {
        self.request = None;
        self.sources.entry(peer).and_modify(|source| {
            source.not_before = ticks + penalty_ms(source.failures);
            source.failures = source.failures.saturating_add(1);
        });
    }

    pub fn next_deadline(&self) -> Option<u64> {
        self.request.map(|request| request.wait.due()).into_iter().chain(self.grace.map(|(_, ends)| ends)).min()
    }
}

#[cfg(test)]
mod tests {
    use daucus_runtime::value::PublicKey;

    use super::*;

    const LIAR: Peer = PublicKey([1; 32]);
    const HONEST: Peer = PublicKey([2; 32]);

    #[test]
    fn a_peer_that_has_kept_us_waiting_gives_way_to_one_that_has_the_blocks() {
        let mut sync = Sync::default();
        sync.note_tip(LIAR, u64::MAX);
        assert_eq!(sync.next_request(5, 0, |_| 0, 0), Some(LIAR));
        assert_eq!(sync.next_request(5, 0, |_| 0, STALL_MS), None);
        sync.reward(LIAR);
        assert_eq!(sync.next_request(5, 0, |_| 0, 2 * STALL_MS), Some(LIAR));
        sync.note_tip(HONEST, 5);
        assert_eq!(sync.next_request(5, 0, |_| 0, 2 * STALL_MS), Some(HONEST));
        assert_eq!(sync.next_request(5, 0, |_| 0, 2 * STALL_MS), None);
    }

    #[test]
    fn reconnecting_again_and_again_does_not_keep_a_claim_good() {
        let mut sync = Sync::default();
        for ticks in (0..5).map(|turn| turn * 1_000) {
            sync.forget(&LIAR, ticks);
            sync.note_tip(LIAR, u64::MAX);
            sync.next_request(5, 0, |_| 0, ticks);
        }
        assert_eq!(sync.well_ahead_of(4).count(), 0);
    }
}
