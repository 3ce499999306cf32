//! Version 2 of the peer protocol: the production link, over connections that deliver in order, stall, and die.

use std::collections::VecDeque;

use daucus_node::join::Question;
use daucus_node::link::{Ack, Lane, Receiver, SILENCE_MS, Sender};
use daucus_node::replica::packet::Packet;
use daucus_node::replica::{Event, LinkEvent, Peer};
use daucus_runtime::value::{decode, encode};
use rand::RngExt;

use super::lines::Cargo;
use super::{Happening, Machine, World};

const UPKEEP_MS: u64 = 100;
/// What TCP sends at a time, and what Yamux, Noise, TCP and IP add to that.
const SEGMENT_BYTES: usize = 1_418;
const FRAMING_BYTES: usize = 82;
/// How long TCP may take to make good a loss.
const LOSS_STALL_MS: std::ops::Range<u64> = 200..1_000;

/// One packet of a connection.
#[derive(Clone)]
pub struct Segment {
    connection: u64,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Frames(Vec<u8>),
    Ack(Ack),
}

/// One machine's end of its connection with another. It outlives the other end, if that loses power.
pub struct End {
    connection: u64,
    sender: Sender,
    receiver: Receiver,
    heard_at: u64,
    /// When the last segment that it sent gets across. None may overtake it.
    crosses_at: u64,
    /// What has come for it during a stall or a partition.
    held: VecDeque<Content>,
    stalled_until: u64,
}

impl World {
    pub fn can_link(&self, one: usize, other: usize) -> bool {
        self.machines[one].speaks_version_2 && self.machines[other].speaks_version_2
    }

    /// Connects those that can be, sends what is due, and gives up on connections that have gone silent.
    pub(super) fn keep_up_links(&mut self) {
        let count = self.machines.len();
        let now = self.ticks.get();
        for (one, other) in (0..count).flat_map(|one| (0..count).map(move |other| (one, other))) {
            let are_up = [one, other].iter().all(|machine| self.machines[*machine].replica.is_some());
            match self.ends.get(&(one, other)) {
                None if one != other && are_up && self.can_link(one, other) && self.is_open(one, other) => {
                    self.connect(one, other);
                }
                None => {}
                Some(end) if now > end.heard_at + SILENCE_MS => {
                    self.count("dead link");
                    self.hang_up(one, other);
                }
                Some(_) => {
                    self.release_held(other, one);
                    self.flush(one, other);
                }
            }
        }
        self.schedule(UPKEEP_MS, Happening::Upkeep);
    }

    fn connect(&mut self, one: usize, other: usize) {
        if self.ends.contains_key(&(other, one)) {
            self.count("return beside a dead link");
        }
        self.scheduled += 1;
        let now = self.ticks.get();
        for pair in [(one, other), (other, one)] {
            let sender = Sender::new(now);
            let receiver = Receiver::default();
            let connection = self.scheduled;
            let end =
                End { connection, sender, receiver, heard_at: now, crosses_at: 0, held: [].into(), stalled_until: 0 };
            self.ends.insert(pair, end);
        }
        for (machine, peer) in [(one, self.machines[other].peer), (other, self.machines[one].peer)] {
            let mut events = [LinkEvent::Sending, LinkEvent::Receiving];
            events.rotate_left(self.rng.random_range(0..2));
            self.act(machine, |replica| events.into_iter().try_for_each(|event| replica.handle_link(peer, event)));
        }
    }

    fn hang_up(&mut self, machine: usize, other: usize) {
        if self.ends.remove(&(machine, other)).is_some() {
            let peer = self.machines[other].peer;
            self.act(machine, |replica| replica.handle(Event::Disconnected(peer)));
        }
    }

    /// Ends the connections of a machine that has stopped. Its peers notice only if its kernel lived to tell them.
    pub(super) fn drop_links(&mut self, machine: usize, is_noticed: bool) {
        self.ends.retain(|(owner, _), _| *owner != machine);
        for other in (0..self.machines.len()).filter(|_| is_noticed) {
            self.hang_up(other, machine);
        }
    }

    /// Has one direction of a connection deliver nothing for a while.
    pub fn stall(&mut self, from: usize, to: usize, ms: u64) {
        if let Some(end) = self.ends.get_mut(&(to, from)) {
            end.stalled_until = end.stalled_until.max(self.ticks.get() + ms);
            self.count("stall");
        }
    }

    pub(super) fn push(&mut self, from: usize, to: usize, packet: &Packet) {
        let Some(end) = self.ends.get_mut(&(from, to)) else { return };
        let bytes = encode(packet);
        let backlog_before = end.sender.backlog_bytes();
        let pushed = end.sender.push(packet.lane(), bytes.into());
        let queued = (end.sender.backlog_bytes() - backlog_before) as u64;
        if matches!(packet.lane(), Lane::Needed | Lane::Spreading | Lane::Blocks) {
            self.add("bulk bytes", queued);
        }
        match pushed {
            Ok(()) => self.flush(from, to),
            Err(_) => self.hang_up(from, to),
        }
    }

    fn flush(&mut self, from: usize, to: usize) {
        let Some(end) = self.ends.get_mut(&(from, to)) else { return };
        let frames = end.sender.frames(self.ticks.get());
        self.machines[from].gauge(self.machines[to].peer, |gauge| {
            gauge.backlog_bytes = end.sender.backlog_bytes();
            gauge.window_bytes = end.sender.window_bytes();
        });
        for segment in frames.chunks(SEGMENT_BYTES) {
            self.write(from, to, segment.len(), Content::Frames(segment.into()));
        }
    }

    fn write(&mut self, from: usize, to: usize, bytes: usize, content: Content) {
        let bytes = bytes + FRAMING_BYTES;
        let crosses_at = self.depart(from, bytes);
        let Some(end) = self.ends.get_mut(&(from, to)) else { return };
        end.crosses_at = end.crosses_at.max(crosses_at);
        let at = end.crosses_at;
        let cargo = Cargo::Segment(Segment { connection: end.connection, content });
        self.schedule_at(at, Happening::Approach { from, to, bytes, cargo });
    }

    pub(super) fn take_segment(&mut self, from: usize, to: usize, Segment { connection, content }: Segment) {
        let Some(end) = self.ends.get_mut(&(to, from)).filter(|end| end.connection == connection) else { return };
        end.held.push_back(content);
        if self.rng.random_range(0..1_000) < self.weather.loss_percent {
            let ms = self.rng.random_range(LOSS_STALL_MS);
            self.stall(from, to, ms);
        }
        self.release_held(from, to);
    }

    fn release_held(&mut self, from: usize, to: usize) {
        let now = self.ticks.get();
        let peer = self.machines[from].peer;
        while self.is_open(from, to)
            && let Some(end) = self.ends.get_mut(&(to, from)).filter(|end| end.stalled_until <= now)
            && let Some(content) = end.held.pop_front()
        {
            end.heard_at = now;
            let frames = match content {
                Content::Frames(frames) => frames,
                Content::Ack(ack) => {
                    end.sender.acknowledge(ack, now).expect("the other end runs the same code");
                    self.flush(to, from);
                    continue;
                }
            };
            let arrivals = end.receiver.read(&frames, now).expect("the other end runs the same code");
            self.machines[to].gauge(peer, |gauge| {
                gauge.received.iter_mut().zip(arrivals.bytes).for_each(|(total, bytes)| *total += bytes);
            });
            if let Some(ack) = arrivals.ack {
                self.write(to, from, Ack::BYTES, Content::Ack(ack));
            }
            for packet in arrivals.packets.iter().filter_map(|bytes| decode(bytes).ok()) {
                match packet {
                    Packet::Question(number, question) => self.answer(to, peer, number, question),
                    packet => self.act(to, |replica| replica.handle_link(peer, LinkEvent::Packet(packet))),
                }
            }
        }
    }

    fn answer(&mut self, index: usize, peer: Peer, number: u32, question: Question) {
        let Machine { desk, disk, replica: Some(_), .. } = &mut self.machines[index] else { return };
        let piece = desk.answer(peer, question, self.ticks.get(), || Ok(disk.lock().database.clone()));
        desk.read_ahead(&peer);
        self.send_packet(index, peer, Packet::Answer(number, piece.expect("memory does not fail")));
    }
}
