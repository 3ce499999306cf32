//! The sending end of a link.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use daucus_runtime::value::encode;

use super::window::{Sample, Window};
use super::{Ack, Broken, FRAME_BYTES, Heading, Lane};

/// What may wait or be on its way. An honest peer asks for a small part of this at a time.
const BACKLOG_BYTES: usize = 32 << 20;
/// What keeping track of a packet or a frame counts as.
const OVERHEAD_BYTES: usize = 64;
/// How far the prompt lane may overfill the window, so that a small packet need not wait for room.
const PROMPT_HEADROOM_BYTES: usize = 4 << 10;
const LEAST_FRAME_BYTES: usize = 1 << 10;
const KEEP_ALIVE_MS: u64 = 500;
/// Each time that the window has not been filled for this long, it halves.
const REST_MS: u64 = 2_000;

const SHARING_LANES: [Lane; 4] = [Lane::Notices, Lane::Needed, Lane::Spreading, Lane::Blocks];

#[derive(Default)]
struct Queue {
    packets: VecDeque<Arc<[u8]>>,
    /// How much of the first has been sent.
    offset: usize,
}

/// A frame that has not been acknowledged.
struct Flight {
    lane: Lane,
    sent_at: u64,
    bytes: usize,
    /// The packet that it ends.
    ends: Option<Arc<[u8]>>,
}

pub struct Sender {
    queues: [Queue; Lane::ALL.len()],
    turn: usize,
    /// The packets of the first two lanes that have not arrived yet. A second copy of one would add nothing.
    undelivered: HashSet<Arc<[u8]>>,
    backlog_bytes: usize,
    flights: VecDeque<Flight>,
    flying_bytes: usize,
    acknowledged: u64,
    window: Window,
    sent_at: u64,
    full_at: u64,
    rested_at: u64,
    round_trip_ms: Option<u64>,
}

impl Sender {
    pub fn new(now: u64) -> Self {
        Self {
            queues: Default::default(),
            turn: 0,
            undelivered: HashSet::new(),
            backlog_bytes: 0,
            flights: VecDeque::new(),
            flying_bytes: 0,
            acknowledged: 0,
            window: Window::new(),
            sent_at: now,
            full_at: 0,
            rested_at: now,
            round_trip_ms: None,
        }
    }

    /// Queues a packet, unless the same vote or outline, or another large answer of its kind, is still to arrive. A
    /// packet's first byte is its kind, and a peer can wait for new blocks and for old ones at once.
    pub fn push(&mut self, lane: Lane, packet: Arc<[u8]>) -> Result<(), Broken> {
        let queue = &mut self.queues[lane as usize];
        let is_wanted = match lane {
            Lane::Votes | Lane::Prompt => self.undelivered.insert(packet.clone()),
            Lane::Blocks => queue.packets.iter().all(|queued| queued.first() != packet.first()),
            Lane::Notices | Lane::Needed | Lane::Spreading => true,
        };
        if is_wanted {
            self.backlog_bytes += packet.len() + OVERHEAD_BYTES;
            queue.packets.push_back(packet);
        }
        if self.backlog_bytes + OVERHEAD_BYTES * self.flights.len() > BACKLOG_BYTES {
            Err(Broken::Backlog)
        } else {
            Ok(())
        }
    }

    /// The frames that may go now, as bytes for the stream.
    pub fn frames(&mut self, now: u64) -> Vec<u8> {
        if now >= self.full_at.max(self.rested_at) + REST_MS {
            self.rested_at = now;
            self.window.rest();
        }
        let mut stream = Vec::new();
        while let Some(lane) = self.next_lane() {
            self.write_frame(lane, now, &mut stream);
        }
        if self.flying_bytes >= self.window.bytes() {
            self.full_at = now;
        }
        if now >= self.due() {
            self.write_frame(Lane::Votes, now, &mut stream);
        }
        stream
    }

    /// When to ask for [`Sender::frames`] again, if nothing is pushed or acknowledged before.
    pub fn due(&self) -> u64 {
        self.sent_at + KEEP_ALIVE_MS
    }

    fn next_lane(&mut self) -> Option<Lane> {
        let queues = &self.queues;
        let window = self.window.bytes();
        let waits = |lane: Lane| !queues[lane as usize].packets.is_empty();
        if waits(Lane::Votes) {
            return Some(Lane::Votes);
        }
        if waits(Lane::Prompt) && self.flying_bytes < window + PROMPT_HEADROOM_BYTES {
            return Some(Lane::Prompt);
        }
        if self.flying_bytes >= window {
            return None;
        }
        self.turn = (1..=SHARING_LANES.len())
            .map(|step| (self.turn + step) % SHARING_LANES.len())
            .find(|turn| waits(SHARING_LANES[*turn]))?;
        Some(SHARING_LANES[self.turn])
    }

    /// Writes the next part of a lane's first packet, or an empty frame if it has none.
    fn write_frame(&mut self, lane: Lane, now: u64, stream: &mut Vec<u8>) {
        let Queue { packets, offset } = &mut self.queues[lane as usize];
        let rest = packets.front().map_or(&[][..], |packet| &packet[*offset..]);
        let length = rest.len().min((self.window.bytes() / 4).clamp(LEAST_FRAME_BYTES, FRAME_BYTES));
        let ends_packet = !packets.is_empty() && length == rest.len();
        let heading = Heading { lane: lane as u8, ends_packet, length: length.try_into().unwrap_or(u16::MAX) };
        stream.extend(encode(&heading));
        stream.extend(&rest[..length]);

        *offset = if ends_packet { 0 } else { *offset + length };
        let ends = packets.pop_front_if(|_| ends_packet);
        self.flights.push_back(Flight { lane, sent_at: now, bytes: length, ends });
        self.flying_bytes += length;
        self.sent_at = now;
    }

    pub fn acknowledge(&mut self, ack: Ack, now: u64) -> Result<(), Broken> {
        let count = ack.frames.checked_sub(self.acknowledged).and_then(|count| usize::try_from(count).ok());
        let count = count.filter(|count| (1..=self.flights.len()).contains(count)).ok_or(Broken::Protocol)?;
        let mut bytes = 0;
        let mut sent_at = now;
        for flight in self.flights.drain(..count) {
            bytes += flight.bytes;
            sent_at = flight.sent_at;
            if let Some(packet) = flight.ends {
                self.backlog_bytes -= packet.len() + OVERHEAD_BYTES;
                if matches!(flight.lane, Lane::Votes | Lane::Prompt) {
                    self.undelivered.remove(&packet);
                }
            }
        }
        self.acknowledged = ack.frames;
        self.flying_bytes -= bytes;

        let round_trip_ms = now.saturating_sub(sent_at);
        self.round_trip_ms = Some(self.round_trip_ms.map_or(round_trip_ms, |usual| (3 * usual + round_trip_ms) / 4));
        let one_way_ms = i128::from(ack.at) - i128::from(sent_at);
        self.window.adjust(Sample {
            now,
            bytes: bytes as u64,
            round_trip_ms,
            one_way_ms,
            was_full: self.full_at >= sent_at,
        });
        Ok(())
    }

    /// The bytes that have been pushed, and have not arrived.
    pub fn backlog_bytes(&self) -> usize {
        self.backlog_bytes
    }

    /// About what the path carries in a round trip, if the link has been busy enough to find out.
    pub fn window_bytes(&self) -> usize {
        self.window.bytes()
    }

    pub fn round_trip_ms(&self) -> Option<u64> {
        self.round_trip_ms
    }
}
