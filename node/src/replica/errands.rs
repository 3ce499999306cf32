//! Putting a joining node's questions to its peers, one at a time, and gathering the pieces of each answer.

use std::collections::BTreeMap;

use daucus_runtime::value::Bytes;

use super::packet::Packet;
use super::wait::{STALL_MS, Wait, penalty_ms};
use super::{Host, Peer};
use crate::join::{Piece, Question};
use crate::link::Lane;

/// A peer that has failed this often is not relied on, until it has given `FORGIVEN_AFTER` good answers in a row.
const MOST_FAILURES: u32 = 3;
const FORGIVEN_AFTER: u32 = 64;

#[derive(Clone, Copy, Default)]
struct Source {
    failures: u32,
    not_before: u64,
    good_in_a_row: u32,
}

struct Errand {
    peer: Peer,
    wait: Wait,
    gathered: Vec<u8>,
    most_bytes: usize,
}

#[derive(Default)]
pub(super) struct Errands {
    sources: BTreeMap<Peer, Source>,
    errand: Option<Errand>,
    /// The number of the last question, which its answer repeats.
    asked: u32,
}

impl Errands {
    /// The peer whose answer is awaited.
    pub fn peer(&self) -> Option<Peer> {
        self.errand.as_ref().map(|errand| errand.peer)
    }

    /// The one of these that has failed us least, unless all are still being left alone for it.
    pub fn best_of(&self, peers: impl Iterator<Item = Peer>, ticks: u64) -> Option<Peer> {
        let source = |peer: &Peer| self.sources.get(peer).copied().unwrap_or_default();
        peers.filter(|peer| source(peer).not_before <= ticks).min_by_key(|peer| source(peer).failures)
    }

    pub fn ask(&mut self, peer: Peer, question: Question, host: &mut dyn Host) {
        let failures = self.sources.get(&peer).map_or(0, |source| source.failures);
        let wait = Wait::new(STALL_MS, failures, host.received(&peer, Lane::Blocks), host.ticks());
        self.asked = self.asked.wrapping_add(1);
        self.errand = Some(Errand { peer, wait, gathered: Vec::new(), most_bytes: question.longest_answer() });
        host.send(peer, &Packet::Question(self.asked, question));
    }

    /// The whole answer, if this piece ends it. One that breaks the rules for pieces comes out empty.
    pub fn gather(&mut self, peer: Peer, number: u32, piece: Piece, host: &mut dyn Host) -> Option<Vec<u8>> {
        let is_awaited = |errand: &mut Errand| errand.peer == peer && number == self.asked;
        let Errand { gathered, most_bytes, .. } = self.errand.take_if(is_awaited)?;
        let Piece { bytes: Bytes(bytes), has_more } = piece;
        if (has_more && bytes.len() != Piece::BYTES) || gathered.len() + bytes.len() > most_bytes {
            return Some(Vec::new());
        }
        let gathered = if gathered.is_empty() { bytes } else { [gathered, bytes].concat() };
        if !has_more {
            return Some(gathered);
        }
        self.ask(peer, Question::More, host);
        self.errand = self.errand.take().map(|errand| Errand { gathered, most_bytes, ..errand });
        None
    }

    /// The peer that has kept us waiting for too long, if one has.
    pub fn overdue(&mut self, host: &dyn Host) -> Option<Peer> {
        let Errand { peer, wait, .. } = self.errand.as_mut()?;
        wait.is_over(host.received(peer, Lane::Blocks), host.ticks()).then_some(*peer)
    }

    /// Gives up on a peer for a while, which doubles each time.
    pub fn fail(&mut self, peer: Peer, ticks: u64) {
        self.errand = None;
        let source = self.sources.entry(peer).or_default();
        source.not_before = ticks + penalty_ms(source.failures);
        source.failures = source.failures.saturating_add(1);
        source.good_in_a_row = 0;
    }

    /// Notes a good answer, and says whether that peer can be relied on for more.
    pub fn credit(&mut self, peer: Peer) -> bool {
        let source = self.sources.entry(peer).or_default();
        source.good_in_a_row += 1;
        if source.good_in_a_row == FORGIVEN_AFTER {
            *source = Source::default();
        }
        source.failures < MOST_FAILURES
    }

    pub fn next_deadline(&self) -> Option<u64> {
        self.errand.as_ref().map(|errand| errand.wait.due())
    }
}

#[cfg(test)]
mod tests {
    use daucus_runtime::value::{PublicKey, Timestamp};

    use super::*;
    use crate::replica::Command;

    const PEER: Peer = PublicKey([1; 32]);

    struct Deaf;

    impl Host for Deaf {
        fn now(&self) -> Timestamp {
            Timestamp::default()
        }

        fn ticks(&self) -> u64 {
            0
        }

        fn command(&mut self, _: Command) {}
    }

    /// The length of the answer that pieces of these lengths come to, and how many of them were taken.
    fn gathered(lengths: &[usize]) -> (usize, usize) {
        let mut errands = Errands::default();
        errands.ask(PEER, Question::Anchor { least_height: 1 }, &mut Deaf);
        let answer = lengths.iter().zip(1..).find_map(|(length, count)| {
            let piece = Piece { bytes: Bytes(vec![0; *length]), has_more: count < lengths.len() };
            Some((errands.gather(PEER, errands.asked, piece, &mut Deaf)?.len(), count))
        });
        answer.unwrap()
    }

    #[test]
    fn an_answer_cannot_be_dragged_out_with_short_pieces_or_endless_ones() {
        assert_eq!(gathered(&[Piece::BYTES, 7]), (Piece::BYTES + 7, 2));
        assert_eq!(gathered(&[Piece::BYTES, 0, 0, 0]), (0, 2));
        assert_eq!(gathered(&[Piece::BYTES; 100]), (0, 9));
    }

    #[test]
    fn a_peer_that_keeps_failing_is_relied_on_again_only_after_a_long_run_of_good_answers() {
        let mut errands = Errands::default();
        for _ in 0..MOST_FAILURES {
            assert!(errands.credit(PEER));
            errands.fail(PEER, 0);
        }
        assert_eq!((1..).find(|_| errands.credit(PEER)), Some(FORGIVEN_AFTER));
    }
}
