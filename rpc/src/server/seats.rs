//! Who may keep a connection. There are only so many, so none is kept for a client that does nothing with it.

use std::io::IoSlice;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep};

/// How long a new connection has to make its first request.
const FIRST_REQUEST: Duration = Duration::from_secs(10);
/// Longer than HTTP clients keep an idle connection, so that it is they who close it.
const IDLE: Duration = Duration::from_secs(120);
/// How long a client may read nothing of what waits for it.
const UNREAD: Duration = Duration::from_secs(60);
/// When every seat is taken, a connection that has done nothing for this long gives way to a new one.
const SAFE: Duration = Duration::from_secs(1);
const CHECK: Duration = Duration::from_secs(1);

/// One connection's place.
pub(super) struct Seat {
    state: Mutex<State>,
    evicted: Notify,
}

struct State {
    /// The calls and subscriptions that the node is working on for it.
    jobs: usize,
    has_been_served: bool,
    active_at: Instant,
    blocked_since: Option<Instant>,
}

impl Seat {
    pub fn new() -> Arc<Self> {
        let state = State { jobs: 0, has_been_served: false, active_at: Instant::now(), blocked_since: None };
        Arc::new(Self { state: state.into(), evicted: Notify::new() })
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        super::lock(&self.state)
    }

    /// Keeps the seat for as long as the result is held.
    pub fn work(self: &Arc<Self>) -> Working {
        self.lock().jobs += 1;
        Working(self.clone())
    }

    /// Notes that its client is getting on with a request.
    pub fn note_progress(&self) {
        let mut state = self.lock();
        state.active_at = Instant::now();
        state.has_been_served = true;
    }

    pub fn evict(&self) {
        self.evicted.notify_one();
    }

    fn idle_for(&self) -> Option<Duration> {
        let state = self.lock();
        (state.jobs == 0).then(|| state.active_at.elapsed())
    }

    /// Resolves when the connection must end, with the reason in a word.
    pub async fn lost(&self) -> &'static str {
        loop {
            tokio::select! {
                () = self.evicted.notified() => return "evicted",
                () = sleep(CHECK) => {}
            }
            let idle_for = self.idle_for();
            let state = self.lock();
            if state.blocked_since.is_some_and(|since| since.elapsed() > UNREAD) {
                return "unread";
            }
            if idle_for > Some(if state.has_been_served { IDLE } else { FIRST_REQUEST }) {
                return "idle";
            }
        }
    }
}

pub(super) struct Working(Arc<Seat>);

impl Drop for Working {
    fn drop(&mut self) {
        self.0.note_progress();
        self.0.lock().jobs -= 1;
    }
}

pub(super) struct Seats {
    taken: Vec<Weak<Seat>>,
    most: usize,
}

impl Seats {
    pub fn new(most: usize) -> Self {
        Self { taken: Vec::new(), most }
    }

    pub fn count(&mut self) -> usize {
        self.taken.retain(|seat| seat.strong_count() > 0);
        self.taken.len()
    }

    /// A free seat or, failing that, the seat of whoever has done nothing for longest.
    pub fn take(&mut self) -> Option<Arc<Seat>> {
        if self.count() >= self.most {
            let idle =
                self.taken.iter().enumerate().filter_map(|(place, seat)| Some((seat.upgrade()?.idle_for()?, place)));
            let (_, place) = idle.max().filter(|(idle_for, _)| *idle_for >= SAFE)?;
            self.taken.swap_remove(place).upgrade().inspect(|seat| seat.evict());
        }
        let seat = Seat::new();
        self.taken.push(Arc::downgrade(&seat));
        Some(seat)
    }
}

/// A socket that tells its seat whether the client is reading.
pub(super) struct Socket(pub TcpStream, pub Arc<Seat>);

impl Socket {
    fn watched(&self, written: Poll<std::io::Result<usize>>) -> Poll<std::io::Result<usize>> {
        let mut state = self.1.lock();
        if written.is_ready() {
            state.active_at = Instant::now();
            state.blocked_since = None;
        } else {
            state.blocked_since.get_or_insert_with(Instant::now);
        }
        written
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        task: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<std::io::Result<()>> {
        Pin::new(&mut self.0).poll_read(task, buffer)
    }
}

impl AsyncWrite for Socket {
    fn poll_write(mut self: Pin<&mut Self>, task: &mut Context<'_>, bytes: &[u8]) -> Poll<std::io::Result<usize>> {
        let written = Pin::new(&mut self.0).poll_write(task, bytes);
        self.watched(written)
    }

    /// Without this hyper would copy each reply into a buffer of its own, where nothing is charged for it.
    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        task: &mut Context<'_>,
        parts: &[IoSlice<'_>],
    ) -> Poll<std::io::Result<usize>> {
        let written = Pin::new(&mut self.0).poll_write_vectored(task, parts);
        self.watched(written)
    }

    fn poll_flush(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<std::io::Result<()>> {
        Pin::new(&mut self.0).poll_flush(task)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<std::io::Result<()>> {
        Pin::new(&mut self.0).poll_shutdown(task)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ago(seconds: u64) -> Instant {
        Instant::now() - Duration::from_secs(seconds)
    }

    #[tokio::test]
    async fn the_longest_idle_gives_way_and_nobody_who_is_being_served() {
        let mut seats = Seats::new(3);
        let [served, idlest, idle] = [(); 3].map(|()| seats.take().unwrap());
        let _working = served.work();
        for (seat, seconds) in [(&served, 9), (&idlest, 5), (&idle, 2)] {
            seat.lock().active_at = ago(seconds);
        }
        let _newcomers = [idlest, idle].map(|loser| {
            let newcomer = seats.take().unwrap();
            assert_eq!(futures::FutureExt::now_or_never(loser.lost()), Some("evicted"));
            newcomer.work()
        });
        assert!(seats.take().is_none());
    }

    #[tokio::test]
    async fn a_client_that_says_nothing_or_reads_nothing_loses_its_seat() {
        let silent = Seat::new();
        let deaf = Seat::new();
        let _subscription = deaf.work();
        silent.lock().active_at = ago(FIRST_REQUEST.as_secs());
        deaf.lock().blocked_since = Some(ago(UNREAD.as_secs()));
        assert_eq!(tokio::join!(silent.lost(), deaf.lost()), ("idle", "unread"));
    }
}
