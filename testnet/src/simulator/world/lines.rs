//! The machines' lines, and version 1 of the peer protocol over them: whole messages, which may be lost.

use daucus_node::replica::packet::Packet;
use daucus_node::replica::{Event, Message, Peer};
use daucus_runtime::value::{Hash, encode};
use rand::RngExt;

use super::links::Segment;
use super::{Happening, World};

/// What the network is like.
#[derive(Clone, Debug)]
pub struct Weather {
    /// What version 1 loses. On a link, a loss is a stall.
    pub loss_percent: u32,
    pub delay_ms: std::ops::RangeInclusive<u64>,
}

impl Weather {
    pub const FAIR: Self = Self { loss_percent: 0, delay_ms: 1..=20 };
}

/// What crosses the network.
#[derive(Clone)]
pub enum Cargo {
    Message(Message),
    Segment(Segment),
}

impl World {
    /// Whether there is a way between two machines.
    pub fn is_open(&self, from: usize, to: usize) -> bool {
        self.machines[from].side == self.machines[to].side && !self.severed.contains(&(from.min(to), from.max(to)))
    }

    /// Sends a message to one peer or to all, in whichever version each speaks.
    pub(super) fn send(&mut self, from: usize, to: Option<Peer>, message: Message) {
        self.trace = Hash::of("daucus/trace", &(self.trace, self.ticks.get(), from as u64, &message));
        if self.machines[from].is_honest() {
            self.checker.sent(self.machines[from].key.public_key(), &message);
        }
        if matches!(&message, Message::Proposal(signed) if signed.proposal.round > 0) {
            self.count("later round");
        }
        for message in self.tamper(from, message) {
            for other in self.addressees(from, to) {
                if self.can_link(from, other) {
                    self.push(from, other, &Packet::Message(message.clone()));
                } else if self.is_open(from, other) {
                    self.transmit(from, other, &message);
                }
            }
        }
    }

    pub(super) fn send_packet(&mut self, from: usize, to: Peer, packet: Packet) {
        self.trace = Hash::of("daucus/trace", &(self.trace, self.ticks.get(), from as u64, &packet));
        for packet in self.tamper_with_packet(from, packet) {
            self.addressees(from, Some(to)).into_iter().for_each(|other| self.push(from, other, &packet));
        }
    }

    /// Twins have one peer's key between them.
    fn addressees(&self, from: usize, to: Option<Peer>) -> Vec<usize> {
        let is_meant = |peer: Peer| peer != self.machines[from].peer && to.is_none_or(|to| to == peer);
        (0..self.machines.len()).filter(|other| is_meant(self.machines[*other].peer)).collect()
    }

    /// Each copy takes its own time, so messages overtake each other.
    fn transmit(&mut self, from: usize, to: usize, message: &Message) {
        let copies = match self.rng.random_range(0..100) {
            luck if luck < self.weather.loss_percent => return self.count("lost"),
            luck if luck >= 100 - self.weather.loss_percent / 2 => {
                self.count("duplicated");
                2
            }
            _ => 1,
        };
        for _ in 0..copies {
            let bytes = encode(message).len();
            let at = self.depart(from, bytes);
            self.schedule_at(at, Happening::Approach { from, to, bytes, cargo: Cargo::Message(message.clone()) });
        }
    }

    /// Puts bytes on a machine's line, and returns when they reach the far end of the network.
    pub(super) fn depart(&mut self, from: usize, bytes: usize) -> u64 {
        self.add("bytes", bytes as u64);
        let left = self.machines[from].up.carry(bytes, 1_000 * self.ticks.get()) / 1_000;
        left + self.rng.random_range(self.weather.delay_ms.clone())
    }

    /// Puts what has crossed the network on the receiver's line.
    pub(super) fn approach(&mut self, from: usize, to: usize, bytes: usize, cargo: Cargo) {
        let at = self.machines[to].down.carry(bytes, 1_000 * self.ticks.get()) / 1_000;
        self.schedule_at(at, Happening::Arrival { from, to, cargo });
    }

    pub(super) fn arrive(&mut self, from: usize, to: usize, cargo: Cargo) {
        let peer = self.machines[from].peer;
        match cargo {
            Cargo::Message(message) => self.act(to, |replica| replica.handle(Event::Message(peer, message))),
            Cargo::Segment(segment) => self.take_segment(from, to, segment),
        }
    }
}
