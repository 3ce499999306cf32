//! The queue in front of the replica's thread.
//!
//! Consensus messages always go first, so no flood of transactions or requests can delay a vote. Each lane is bounded,
//! and so is each source's part of it, so no one source can crowd out the others.

use std::collections::{HashMap, VecDeque};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use daucus_rpc::ApiError;
use daucus_rpc::server::Fate;
use daucus_runtime::chain::Verified;
use daucus_runtime::value::{Address, Hash};
use tokio::sync::oneshot;

use crate::replica::packet::{Packet, Urgency};
use crate::replica::{Event, LinkEvent, MESSAGE_BYTES, Message, Peer, footprint};

const SOURCE_BYTES: usize = 4 * MESSAGE_BYTES;
const LANE_BYTES: usize = 4 * SOURCE_BYTES;
/// What the smallest job counts as, which bounds their number too.
const LEAST_BYTES: usize = 4 << 10;

pub(crate) enum Job {
    Event(Event),
    Link(Peer, LinkEvent),
    Submit(Verified, oneshot::Sender<Result<Fate, ApiError>>),
    IsPending(Hash, oneshot::Sender<bool>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Peer(Peer),
    Sender(Address),
    /// Word that a peer has come or gone, which is not said twice. No flood of messages may crowd it out.
    Network,
    Anyone,
}

const CONSENSUS: usize = 0;
const PEER_REQUESTS: usize = 1;
const GOSSIP: usize = 2;
const CLIENTS: usize = 3;
/// Word of transactions, and the few that should not wait behind the gossip.
const PROMPT: usize = 4;

impl Job {
    /// Its lane, its source, and what it counts as, given that `bytes` came over the wire.
    fn place(&self, bytes: usize) -> (usize, Source, usize) {
        match self {
            Self::Event(Event::Message(peer, message))
            | Self::Link(peer, LinkEvent::Packet(Packet::Message(message))) => {
                match message {
                    // The answer may be this large.
                    Message::GetBlocks(_) | Message::GetBody(_) => (PEER_REQUESTS, Source::Peer(*peer), MESSAGE_BYTES),
                    Message::Transactions(_) => (GOSSIP, Source::Peer(*peer), bytes),
                    _ => (CONSENSUS, Source::Peer(*peer), bytes),
                }
            }
            Self::Link(peer, LinkEvent::Packet(packet)) => match packet {
                Packet::GetOutlines(_) | Packet::GetOutline(_) => (PEER_REQUESTS, Source::Peer(*peer), MESSAGE_BYTES),
                Packet::Transactions(Urgency::Spreading, _) | Packet::Answer(..) => {
                    (GOSSIP, Source::Peer(*peer), bytes)
                }
                Packet::Transactions(..) | Packet::Have(_) | Packet::Want(..) | Packet::Lack(_) => {
                    (PROMPT, Source::Peer(*peer), bytes)
                }
                _ => (CONSENSUS, Source::Peer(*peer), bytes),
            },
            Self::Event(_) | Self::Link(..) => (CONSENSUS, Source::Network, 0),
            Self::Submit(tx, _) => (CLIENTS, Source::Sender(tx.body().sender), footprint(tx)),
            Self::IsPending(..) => (CLIENTS, Source::Anyone, 0),
        }
    }
}

#[derive(Default)]
struct Lane {
    jobs: VecDeque<(Job, Source, usize)>,
    by_source: HashMap<Source, usize>,
    bytes: usize,
}

impl Lane {
    /// Gives the job back if there is no room for it.
    fn push(&mut self, job: Job, source: Source, bytes: usize) -> Option<Job> {
        let is_full = self.bytes + bytes > LANE_BYTES && source != Source::Network;
        if is_full || self.by_source.get(&source).unwrap_or(&0) + bytes > SOURCE_BYTES {
            return Some(job);
        }
        self.bytes += bytes;
        *self.by_source.entry(source).or_default() += bytes;
        self.jobs.push_back((job, source, bytes));
        None
    }

    fn pop(&mut self) -> Option<Job> {
        let (job, source, bytes) = self.jobs.pop_front()?;
        self.bytes -= bytes;
        let left = self.by_source.remove(&source).unwrap_or(bytes) - bytes;
        if left > 0 {
            self.by_source.insert(source, left);
        }
        Some(job)
    }
}

#[derive(Default)]
struct Lanes {
    lanes: [Lane; 5],
    turn: usize,
    closed: bool,
}

impl Lanes {
    fn is_empty(&self) -> bool {
        self.lanes.iter().all(|lane| lane.jobs.is_empty())
    }
}

#[derive(Default)]
pub(crate) struct Inbox {
    lanes: Mutex<Lanes>,
    changed: Condvar,
}

impl Inbox {
    fn lock(&self) -> MutexGuard<'_, Lanes> {
        self.lanes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Queues a job, unless there is no room for it.
    pub fn push(&self, job: Job, wire_bytes: usize) -> bool {
        self.offer(job, wire_bytes).is_none()
    }

    /// Queues a job, or gives it back if there is no room for it.
    pub fn offer(&self, job: Job, wire_bytes: usize) -> Option<Job> {
        let (lane, source, bytes) = job.place(wire_bytes);
        let mut lanes = self.lock();
        let refused =
            if lanes.closed { Some(job) } else { lanes.lanes[lane].push(job, source, bytes.max(LEAST_BYTES)) };
        drop(lanes);
        self.changed.notify_one();
        refused
    }

    pub fn pop_urgent(&self) -> Option<Job> {
        self.lock().lanes[CONSENSUS].pop()
    }

    /// A consensus message if there is one, or else a job from each other lane in turn.
    pub fn pop(&self) -> Option<Job> {
        let Lanes { lanes: [urgent, others @ ..], turn, .. } = &mut *self.lock();
        urgent.pop().or_else(|| {
            (0..others.len()).find_map(|_| {
                *turn = (*turn + 1) % others.len();
                others[*turn].pop()
            })
        })
    }

    /// Waits for a job, for `longest` at most. Returns false once the inbox is closed.
    pub fn wait(&self, longest: Duration) -> bool {
        let waited = self.changed.wait_timeout_while(self.lock(), longest, |lanes| !lanes.closed && lanes.is_empty());
        !waited.unwrap_or_else(PoisonError::into_inner).0.closed
    }

    /// Drops every job, now and from now on.
    pub fn close(&self) {
        *self.lock() = Lanes { closed: true, ..Lanes::default() };
        self.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use daucus_runtime::value::{List, PublicKey};

    use super::*;

    #[test]
    fn a_flood_from_one_peer_neither_shuts_out_another_nor_delays_a_vote() {
        let inbox = Inbox::default();
        let push = |peer, message| inbox.push(Job::Event(Event::Message(PublicKey([peer; 32]), message)), 0);
        let queued = (0..100_000).take_while(|_| push(1, Message::Transactions(List::default()))).count();
        assert_eq!(queued, SOURCE_BYTES / LEAST_BYTES);
        assert!(push(2, Message::Transactions(List::default())));
        assert!(push(1, Message::Tip(7)));

        assert!(matches!(inbox.pop(), Some(Job::Event(Event::Message(_, Message::Tip(7))))));
        assert_eq!(std::iter::from_fn(|| inbox.pop()).count(), queued + 1);
    }
}
