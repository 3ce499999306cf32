use std::collections::VecDeque;
use std::sync::Arc;

use super::*;

fn packet(first: u8, length: usize) -> Arc<[u8]> {
    vec![first; length].into()
}

/// A link over a line with a queue of any length, a millisecond at a time.
struct Path {
    sender: Sender,
    receiver: Receiver,
    now: u64,
    delay_ms: u64,
    bytes_per_ms: usize,
    queue: VecDeque<u8>,
    forth: VecDeque<(u64, Vec<u8>)>,
    back: VecDeque<(u64, Ack)>,
}

impl Path {
    fn new(delay_ms: u64, bytes_per_ms: usize) -> Self {
        let sender = Sender::new(0);
        let receiver = Receiver::default();
        Self { sender, receiver, now: 0, delay_ms, bytes_per_ms, queue: [].into(), forth: [].into(), back: [].into() }
    }

    /// The first byte of each packet that arrives in the next millisecond.
    fn step(&mut self) -> Vec<u8> {
        self.now += 1;
        while let Some((_, ack)) = self.back.pop_front_if(|(at, _)| *at <= self.now) {
            self.sender.acknowledge(ack, self.now).unwrap();
        }
        self.queue.extend(self.sender.frames(self.now));
        let through = self.queue.drain(..self.bytes_per_ms.min(self.queue.len())).collect();
        self.forth.push_back((self.now + self.delay_ms, through));
        let Some((_, bytes)) = self.forth.pop_front_if(|(at, _)| *at <= self.now) else { return Vec::new() };
        // The receiver's clock is its own.
        let arrivals = self.receiver.read(&bytes, self.now + 77_000).unwrap();
        self.back.extend(arrivals.ack.map(|ack| (self.now + self.delay_ms, ack)));
        arrivals.packets.iter().map(|packet| packet[0]).collect()
    }
}

#[test]
fn bulk_data_fills_the_line_and_a_vote_hardly_waits_for_it() {
    const SECONDS: usize = 20;
    for (delay_ms, bytes_per_ms) in [(40, 2_500), (40, 125), (300, 600), (1, 2_500)] {
        let mut path = Path::new(delay_ms, bytes_per_ms);
        let mut bulk_bytes = 0;
        let mut vote_sent_at = None;
        let mut waits = Vec::new();
        while path.now < 1_000 * SECONDS as u64 {
            if path.sender.backlog_bytes() < 2 << 20 {
                path.sender.push(Lane::Spreading, packet(0, 50_000)).unwrap();
            }
            if vote_sent_at.is_none() {
                path.sender.push(Lane::Votes, packet(1, 100 + waits.len() % 50)).unwrap();
                vote_sent_at = Some(path.now);
            }
            for kind in path.step() {
                match kind {
                    0 => bulk_bytes += 50_000,
                    _ => waits.push(path.now - vote_sent_at.take().unwrap() - delay_ms),
                }
            }
        }
        let longest = *waits.iter().max().unwrap();
        let line_bytes = 1_000 * SECONDS * bytes_per_ms;
        assert!(bulk_bytes > line_bytes * 3 / 4, "{delay_ms} ms: {bulk_bytes} of {line_bytes} bytes");
        assert!(longest < 150 + 2 * delay_ms, "{delay_ms} ms, {bytes_per_ms} bytes: a vote waited {longest} ms");
    }
}

#[test]
fn what_is_still_on_its_way_is_not_sent_again() {
    let mut path = Path::new(200, 100);
    let mut arrived = Vec::new();
    for _ in 0..150 {
        path.sender.push(Lane::Votes, packet(1, 100)).unwrap();
        path.sender.push(Lane::Prompt, packet(2, 100)).unwrap();
        path.sender.push(Lane::Blocks, packet(3, 50_000)).unwrap();
        arrived.extend(path.step());
    }
    arrived.extend((0..5_000).flat_map(|_| path.step()));
    assert_eq!(arrived, [1, 2, 3]);

    path.sender.push(Lane::Votes, packet(1, 100)).unwrap();
    assert_eq!((0..500).flat_map(|_| path.step()).collect::<Vec<_>>(), [1], "once it has arrived, a copy may follow");
    assert_eq!((path.sender.backlog_bytes(), path.sender.round_trip_ms().unwrap() / 100), (0, 4));
}

#[test]
fn a_peer_that_takes_nothing_or_breaks_the_rules_ends_the_link() {
    let mut sender = Sender::new(0);
    assert_eq!((0..100).take_while(|_| sender.push(Lane::Needed, packet(0, 1 << 20)).is_ok()).count(), 31);
    assert_eq!(sender.acknowledge(Ack { frames: 1, at: 0 }, 1), Err(Broken::Protocol));

    let read = |bytes: &[u8]| Receiver::default().read(bytes, 0).err();
    let endless = [&[0, 0, 0, 0x40][..], &[0; FRAME_BYTES]].concat().repeat(PACKET_BYTES / FRAME_BYTES + 1);
    for bad in [&[6, 0, 0, 0][..], &[0, 2, 0, 0], &[0, 0, 1, 0x40], &endless] {
        assert_eq!(read(bad), Some(Broken::Protocol));
    }
    assert_eq!(read(&[5, 1, 1, 0, 9]), None);
}
