//! Asking for transactions, each of one peer at a time, and taking them in.

use daucus_runtime::chain::Verified;
use daucus_runtime::limits;
use daucus_runtime::value::Bytes;

use super::{Exchange, IDS_PER_PEER, Partner};
use crate::link::Lane;
use crate::replica::chain::Source;
use crate::replica::packet::{Notice, Packet, ShortId, Urgency, in_lists};
use crate::replica::peers::validator_at;
use crate::replica::wait::{LONGEST_MS, STALL_MS, Wait};
use crate::replica::{Halt, Host, Peer, Replica};

/// What one peer is asked for at a time, in round trips' worth. Less would leave its link idle while a block is
/// executed, and more would keep a block waiting for a transaction that is far down the queue.
const ASKED_WINDOWS: usize = 3;
const LEAST_ASKED_BYTES: usize = 64 << 10;
const MOST_ASKED_BYTES: usize = 2 << 20;
/// Small transactions take longer to check than to come.
const ASKED_OFFERS: usize = 2_048;
/// How long a block waits for a transaction that is coming by way of an offer.
const OFFER_PATIENCE_MS: u64 = 20_000;
/// What blocks may need of one peer at a time. Its outlines could otherwise name new transactions without end.
const ASKED_IDS: usize = 3 * limits::TRANSACTIONS_PER_BLOCK;

fn received(host: &dyn Host, peer: &Peer) -> u64 {
    host.received(peer, Lane::Needed) + host.received(peer, Lane::Spreading)
}

impl Partner {
    fn note_asked(&mut self, notice: Notice, ticks: u64) {
        self.asked_bytes += notice.bytes as usize;
        self.asked_bytes -=
            self.asked.insert(notice.id, (notice, ticks)).map_or(0, |(earlier, _)| earlier.bytes as usize);
    }

    fn note_answered(&mut self, id: &ShortId) -> Option<Notice> {
        let (notice, _) = self.asked.remove(id)?;
        self.asked_bytes -= notice.bytes as usize;
        self.wait = None;
        if self.asked.is_empty() {
            self.stalls = 0;
        }
        Some(notice)
    }
}

impl Exchange {
    /// Asks `peer` for what a block is missing, but for what is already on its way from another peer, unless we
    /// `insist`.
    pub fn need(&mut self, peer: Peer, ids: impl Iterator<Item = ShortId>, insist: bool, host: &mut dyn Host) {
        let ticks = host.ticks();
        let mut wanted = Vec::new();
        for id in ids {
            let is_on_its_way = !insist && self.is_on_its_way(&id, ticks);
            let Some(partner) = self.partners.get_mut(&peer) else { return };
            if !is_on_its_way && !partner.asked.contains_key(&id) && partner.asked.len() < ASKED_IDS {
                // An outline gives neither the size nor the sender.
                partner.note_asked(Notice { id, bytes: 0, sender: [0; 2] }, ticks);
                self.asked_of.insert(id, peer);
                wanted.push(id);
            }
        }
        in_lists(&wanted).for_each(|ids| host.send(peer, &Packet::Want(Urgency::Needed, ids)));
    }

    /// Offers are taken up a few at a time, so one that is long in coming is being kept back.
    fn is_on_its_way(&self, id: &ShortId, ticks: u64) -> bool {
        let asked = self.asked_of.get(id).and_then(|peer| self.partners.get(peer)?.asked.get(id));
        asked.is_some_and(|(notice, asked_at)| notice.bytes == 0 || ticks < asked_at + OFFER_PATIENCE_MS)
    }

    pub fn has_stalled(&self, peer: &Peer) -> bool {
        self.partners.get(peer).is_none_or(|partner| partner.stalls > 0)
    }

    /// Gives a peer that stalled another chance, since it has spoken of a new block.
    pub fn pardon(&mut self, peer: &Peer) {
        self.partners.entry(*peer).and_modify(|partner| partner.stalls = 0);
    }

    /// Stops counting on a peer that answers steadily, and yet has kept something back for too long.
    pub fn audit(&mut self, ticks: u64) {
        let mut laggards = Vec::new();
        for (peer, partner) in &mut self.partners {
            let longest_ms = LONGEST_MS * (1 + u64::from(partner.stalls));
            if partner.asked.values().any(|(_, asked_at)| ticks > asked_at + longest_ms) {
                laggards.push(*peer);
            }
        }
        self.give_up_on(&laggards);
    }

    /// Starts a wait for each peer that owes an answer, and stops counting on those whose wait is over.
    fn watch(&mut self, host: &dyn Host) {
        let mut stalled = Vec::new();
        for (peer, partner) in self.partners.iter_mut().filter(|(_, partner)| !partner.asked.is_empty()) {
            let received = received(host, peer);
            let ticks = host.ticks();
            let wait = partner.wait.get_or_insert_with(|| Wait::new(STALL_MS, partner.stalls, received, ticks));
            if wait.is_over(received, ticks) {
                stalled.push(*peer);
            }
        }
        self.give_up_on(&stalled);
    }

    fn give_up_on(&mut self, peers: &[Peer]) {
        for peer in peers {
            self.partners.entry(*peer).and_modify(|partner| partner.stalls += 1);
            self.release(peer);
        }
    }
}

impl Replica {
    pub(in crate::replica) fn receive_notices(&mut self, peer: Peer, notices: &[Notice]) -> Result<(), Halt> {
        let Some(partner) = self.exchange.partners.get_mut(&peer) else { return Ok(()) };
        if partner.holds.len() + notices.len() > IDS_PER_PEER {
            partner.holds.retain(|id| self.chain.mempool.get(id).is_some());
        }
        let mut stashed = Vec::new();
        for notice in notices.iter().filter(|notice| !self.chain.stash.is_settled(&notice.id)) {
            partner.holds.insert(notice.id);
            match (self.chain.mempool.get(&notice.id), self.chain.stash.get(&notice.id)) {
                (Some(_), _) => {}
                (None, Some(tx)) => stashed.push((notice.id, tx.clone())),
                (None, None) => partner.offers.push(*notice),
            }
        }
        // The mempool would not take these before, perhaps because we were a block behind.
        for (id, tx) in stashed {
            if self.chain.admit(id, tx.clone(), Source::Validator, &*self.host)? == Ok(true) {
                self.tell_in_time(Notice::of(id, &tx));
            }
        }
        Ok(())
    }

    /// Takes up offers, as far as each peer has room.
    pub(in crate::replica) fn fetch_transactions(&mut self) {
        // What is offered to a node that is far behind will be in the blocks that it fetches.
        let is_far_behind = self.is_known_to_exist(self.chain.tip.next_height() + 2);
        let Exchange { partners, asked_of, .. } = &mut self.exchange;
        for (peer, partner) in partners.iter_mut().filter(|_| !is_far_behind) {
            let most_bytes = (ASKED_WINDOWS * self.peers.window_bytes(peer)).clamp(LEAST_ASKED_BYTES, MOST_ASKED_BYTES);
            let most_offers = if partner.stalls == 0 { ASKED_OFFERS } else { 1 };
            let mut wanted = Vec::new();
            while partner.asked_bytes < most_bytes
                && partner.asked.len() < most_offers
                && self.peers.hears(peer, self.host.ticks())
                && let Some(notice) = partner.offers.pop()
            {
                let id = notice.id;
                let is_lacking = partner.holds.contains(&id) && self.chain.held(&id).is_none();
                if is_lacking && !asked_of.contains_key(&id) {
                    partner.note_asked(notice, self.host.ticks());
                    asked_of.insert(id, *peer);
                    wanted.push(id);
                }
            }
            in_lists(&wanted).for_each(|ids| self.host.send(*peer, &Packet::Want(Urgency::Spreading, ids)));
        }
        self.exchange.watch(&*self.host);
    }

    pub(in crate::replica) fn receive_lack(&mut self, peer: Peer, ids: &[ShortId]) {
        for id in ids {
            let Some(partner) = self.exchange.partners.get_mut(&peer) else { return };
            partner.holds.remove(id);
            if let Some(notice) = partner.note_answered(id) {
                self.exchange.offer_again(&peer, notice);
            }
        }
        self.assemblies.cannot_get(&peer, ids);
    }

    /// Takes in transactions from a peer of either version.
    pub(in crate::replica) fn receive_transactions(
        &mut self,
        peer: Peer,
        transactions: Vec<Bytes>,
    ) -> Result<(), Halt> {
        let from_validator = validator_at(&self.chain.tip.validators, &peer).is_some();
        // A validator of version 1 sends everything to everyone, and a follower will get it in a block.
        if from_validator && !self.is_validator() && !self.peers.is_linked(&peer) {
            return Ok(());
        }
        for (id, verdict) in self.chain.at_hand().verify(self.chain.tip.next_protocol(), &transactions) {
            // No honest peer sends a bad signature, so the rest are not worth the time.
            let Ok(tx) = verdict else {
                self.receive_lack(peer, &[id]);
                break;
            };
            let is_news = self.chain.at_hand().find(id, tx.bytes()).is_none();
            self.exchange.asked_of.remove(&id);
            self.assemblies.supply(id, &tx);
            let is_settled = self.chain.stash.is_settled(&id);
            if let Some(partner) = self.exchange.partners.get_mut(&peer) {
                partner.note_answered(&id);
                if !is_settled && partner.holds.len() < IDS_PER_PEER {
                    partner.holds.insert(id);
                }
            }
            if !is_settled {
                self.take_in(id, tx, is_news, if from_validator { Source::Validator } else { Source::Follower })?;
            }
        }
        Ok(())
    }

    /// A validator tells all the others of what it admits, so only what comes from a follower is ours to spread.
    fn take_in(&mut self, id: ShortId, tx: Verified, is_news: bool, source: Source) -> Result<(), Halt> {
        let is_admitted = self.chain.admit(id, tx.clone(), source, &*self.host)? == Ok(true);
        match source {
            Source::Follower if is_admitted => self.offer(id, tx),
            // What is refused here may still be in the next block, if a validator has admitted it.
            Source::Validator if is_news => {
                self.tell_in_time(Notice::of(id, &tx));
                if !is_admitted {
                    self.chain.stash.keep(id, tx);
                }
            }
            _ => {}
        }
        Ok(())
    }
}
