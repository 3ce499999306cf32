//! Letting peers know of transactions.

use daucus_runtime::chain::Verified;
use daucus_runtime::value::{Address, Bytes};

use super::{IDS_PER_PEER, in_batches, spread};
use crate::replica::packet::{Notice, Packet, ShortId, Urgency, in_lists};
use crate::replica::peers::validator_at;
use crate::replica::{Command, Message, Peer, Replica, proposer_index};

/// One sender may not use up all that can be sent unasked.
const UNASKED_PER_SENDER: usize = 4;
/// The proposers of this many turns are told at once what we hold. The others can wait, and much is final by then.
const TURNS_AHEAD: u32 = 3;
const TELL_ALL_MS: u64 = 2_000;

/// What is ours to spread.
#[derive(Default)]
pub(super) struct Outbox {
    /// To be sent to linked peers as they are.
    unasked: Vec<Verified>,
    /// To be offered to them.
    offered: Vec<(ShortId, Verified)>,
    /// What has been sent unasked, and is not yet in a block. Blocks thus set the pace.
    unsettled: Vec<(ShortId, Address, usize)>,
    tell_all_at: u64,
}

impl Replica {
    /// Offers a follower's transaction to the others. The follower may have sent it to them itself.
    pub(super) fn offer(&mut self, id: ShortId, tx: Verified) {
        self.exchange.outbox.offered.push((id, tx));
    }

    /// Sends a client's transaction on its way, at the next tick.
    pub(in crate::replica) fn spread(&mut self, id: ShortId, tx: &Verified) {
        let outbox = &mut self.exchange.outbox;
        let mempool = &self.chain.mempool;
        let sender = tx.body().sender;
        let bytes = tx.bytes().0.len();
        let fits = outbox.unsettled.iter().map(|(_, _, bytes)| bytes).sum::<usize>() + bytes
            <= spread::unspread_bytes(&self.chain.tip.validators) / 2;
        let has_a_turn =
            || outbox.unsettled.iter().filter(|(_, other, _)| *other == sender).count() < UNASKED_PER_SENDER;
        if fits && has_a_turn() && mempool.is_includable(tx) {
            outbox.unsettled.push((id, sender, bytes));
            outbox.unasked.push(tx.clone());
        } else {
            self.offer(id, tx.clone());
        }
    }

    /// Makes room to send more unasked, for what has left the mempool.
    pub(in crate::replica) fn note_departures(&mut self) {
        self.exchange.outbox.unsettled.retain(|(id, ..)| self.chain.mempool.get(id).is_some());
    }

    /// Has the validators told that we hold a transaction, each by the time that it needs to know.
    pub(super) fn tell_in_time(&mut self, notice: Notice) {
        let set = &self.chain.tip.validators;
        for (_, partner) in self.exchange.partners.iter_mut().filter(|(peer, _)| validator_at(set, peer).is_some()) {
            if partner.untold.len() < IDS_PER_PEER {
                partner.untold.push(notice);
            }
        }
    }

    /// Validators, and from a follower any peer, since that may be its only way to them.
    fn is_to_be_told(&self, peer: &Peer) -> bool {
        validator_at(&self.chain.tip.validators, peer).is_some() || !self.is_validator()
    }

    /// Tells a peer that has just been linked of all that waits here.
    pub(in crate::replica) fn offer_mempool(&mut self, peer: Peer) {
        if self.is_to_be_told(&peer) {
            let notices: Vec<_> = self.chain.mempool.all().map(|(id, tx)| Notice::of(id, tx)).collect();
            in_lists(&notices).for_each(|notices| self.host.send(peer, &Packet::Have(notices)));
        }
    }

    /// Speaks again of what we spread and no block has taken, in case a peer had no room for it. A peer of version 1
    /// must be sent the bytes, and so only once it has taken all that it was sent before.
    pub(in crate::replica) fn offer_overdue(&mut self) {
        let overdue = self.chain.mempool.overdue(self.host.ticks());
        self.send_out(&[], &overdue, |replica, peer| replica.host.backlog_bytes(peer) == 0);
    }

    pub(in crate::replica) fn flush_outbox(&mut self) {
        let outbox = &mut self.exchange.outbox;
        let unasked = std::mem::take(&mut outbox.unasked);
        let offered = std::mem::take(&mut outbox.offered);
        self.send_out(&unasked, &offered, |_, _| true);
        self.flush_untold();
    }

    fn send_out(
        &mut self,
        unasked: &[Verified],
        offered: &[(ShortId, Verified)],
        takes_bytes: fn(&Self, &Peer) -> bool,
    ) {
        if unasked.is_empty() && offered.is_empty() {
            return;
        }
        let bytes = |tx: &Verified| -> Bytes { tx.bytes().clone() };
        let notices: Vec<_> = offered.iter().map(|(id, tx)| Notice::of(*id, tx)).collect();
        let pushes = in_batches(unasked.iter().map(bytes).collect()).into_iter();
        let packets: Vec<_> = pushes
            .map(|batch| Packet::Transactions(Urgency::Unasked, batch))
            .chain(in_lists(&notices).map(Packet::Have))
            .collect();
        for peer in self.peers.all().filter(|peer| self.is_to_be_told(peer)).collect::<Vec<_>>() {
            if self.peers.is_linked(&peer) {
                for packet in packets.iter() {
                    self.host.send(peer, packet);
                }
            } else if takes_bytes(self, &peer) {
                for batch in in_batches(unasked.iter().chain(offered.iter().map(|(_, tx)| tx)).map(bytes).collect()) {
                    self.host.command(Command::Send(peer, Message::Transactions(batch)));
                }
            }
        }
    }

    fn flush_untold(&mut self) {
        let validators = &self.chain.tip.validators.validators;
        let ticks = self.host.ticks();
        let is_time_for_all = self.exchange.outbox.tell_all_at <= ticks;
        if is_time_for_all {
            self.exchange.outbox.tell_all_at = ticks + TELL_ALL_MS;
        }
        // The next height starts from round 0 again, and so one turn after this height's first.
        let round = self.consensus.as_ref().map_or(0, |consensus| consensus.round());
        let turns = (0..TURNS_AHEAD).chain([round, round.saturating_add(1)]);
        let proposers: Vec<_> = turns
            .filter_map(|turn| validators.get(proposer_index(validators.len(), self.chain.tip.next_height(), turn)))
            .map(|validator| validator.member.node_key)
            .collect();
        for (peer, partner) in &mut self.exchange.partners {
            if is_time_for_all || proposers.contains(peer) {
                let mut notices = std::mem::take(&mut partner.untold);
                notices.retain(|notice| !self.chain.stash.is_settled(&notice.id));
                in_lists(&notices).for_each(|notices| self.host.send(*peer, &Packet::Have(notices)));
            }
        }
    }
}
