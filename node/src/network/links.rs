//! Running the two ends of a [link](crate::link) over real streams.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use daucus_runtime::value::{decode, encode};
use futures::{AsyncReadExt, AsyncWriteExt};
use libp2p::Stream;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, sleep_until};

use super::HEARD_PER_SECOND;
use crate::backend::Shared;
use crate::inbox::Job;
use crate::link::{Ack, Broken, Lane, Receiver, Sender};
use crate::replica::packet::Packet;
use crate::replica::{LinkEvent, Peer};

const READ_BYTES: usize = 64 << 10;
const FULL_INBOX_PAUSE: Duration = Duration::from_millis(5);

static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

fn now() -> u64 {
    STARTED.elapsed().as_millis().try_into().unwrap_or(u64::MAX)
}

/// When something last came over a connection.
#[derive(Clone)]
pub(super) struct Heard(Arc<AtomicU64>);

impl Heard {
    pub fn just_now() -> Self {
        Self(Arc::new(now().into()))
    }

    pub fn again(&self) {
        self.0.store(now(), Ordering::Relaxed);
    }

    pub fn ms_ago(&self) -> u64 {
        now().saturating_sub(self.0.load(Ordering::Relaxed))
    }
}

/// The sending end, which the replica's thread pushes to.
pub(crate) struct Outlet {
    sender: Mutex<Sender>,
    has_overflowed: AtomicBool,
    changed: Notify,
}

impl Outlet {
    pub(super) fn new() -> Arc<Self> {
        Arc::new(Self { sender: Sender::new(now()).into(), has_overflowed: false.into(), changed: Notify::new() })
    }

    fn lock(&self) -> MutexGuard<'_, Sender> {
        self.sender.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn send(&self, packet: &Packet) {
        self.push(packet.lane(), encode(packet).into());
    }

    pub(super) fn push(&self, lane: Lane, packet: Arc<[u8]>) {
        if !self.has_overflowed() && self.lock().push(lane, packet).is_err() {
            self.has_overflowed.store(true, Ordering::Relaxed);
        }
        self.changed.notify_one();
    }

    /// Whether it has dropped packets, and so must be closed.
    pub(super) fn has_overflowed(&self) -> bool {
        self.has_overflowed.load(Ordering::Relaxed)
    }

    pub fn backlog_bytes(&self) -> usize {
        self.lock().backlog_bytes()
    }

    pub fn window_bytes(&self) -> usize {
        self.lock().window_bytes()
    }

    pub fn round_trip_ms(&self) -> Option<u64> {
        self.lock().round_trip_ms()
    }

    /// Writes frames and reads acknowledgements, until either fails.
    pub(super) async fn run(&self, stream: Stream, heard: Heard, shared: &Shared) -> anyhow::Result<Infallible> {
        let (mut reader, mut writer) = stream.split();
        let write = async {
            loop {
                let frames = self.lock().frames(now());
                if !frames.is_empty() {
                    shared.metrics.peer_bytes_sent.inc_by(frames.len() as u64);
                    writer.write_all(&frames).await?;
                    writer.flush().await?;
                }
                let due = *STARTED + Duration::from_millis(self.lock().due());
                tokio::select! {
                    () = self.changed.notified() => {}
                    () = sleep_until(due) => {}
                }
            }
        };
        let read = async {
            let mut ack = [0; Ack::BYTES];
            loop {
                reader.read_exact(&mut ack).await?;
                heard.again();
                self.lock().acknowledge(decode(&ack).map_err(|_| Broken::Protocol)?, now())?;
                self.changed.notify_one();
            }
        };
        tokio::select! {
            failed = write => failed,
            failed = read => failed,
        }
    }
}

/// Hands a peer's packets to the replica, until the peer closes the stream. A link loses nothing, so a peer that sends
/// too much is made to wait.
pub(super) async fn receive(mut stream: Stream, peer: Peer, heard: Heard, shared: &Shared) -> anyhow::Result<()> {
    let mut receiver = Receiver::default();
    let mut buffer = vec![0; READ_BYTES];
    let mut second_ends = Instant::now();
    let mut count = 0;
    while let length @ 1.. = stream.read(&mut buffer).await? {
        heard.again();
        shared.metrics.peer_bytes_received.inc_by(length as u64);
        let arrivals = receiver.read(&buffer[..length], now())?;
        shared.contacts.update(&peer, |contact| {
            contact.received.iter_mut().zip(arrivals.bytes).for_each(|(total, bytes)| *total += bytes);
        });
        for bytes in arrivals.packets {
            // A later release may know more packets than this one.
            let Ok(packet) = decode(&bytes) else { continue };
            hand_over(peer, packet, bytes.len(), shared).await;
            count += 1;
            if count == HEARD_PER_SECOND {
                sleep_until(second_ends).await;
                second_ends = Instant::now() + Duration::from_secs(1);
                count = 0;
            }
        }
        if let Some(ack) = arrivals.ack {
            stream.write_all(&encode(&ack)).await?;
            stream.flush().await?;
        }
    }
    Ok(())
}

async fn hand_over(peer: Peer, packet: Packet, bytes: usize, shared: &Shared) {
    if let Packet::Question(number, question) = packet {
        return shared.questions.push(peer, number, question);
    }
    let mut job = Job::Link(peer, LinkEvent::Packet(packet));
    while let Some(refused) = shared.inbox.offer(job, bytes) {
        job = refused;
        sleep(FULL_INBOX_PAUSE).await;
    }
}
