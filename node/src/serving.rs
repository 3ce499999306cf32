//! The thread that answers joining nodes, so that the replica never does.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::backend::Shared;
use crate::join::{Desk, Question};
use crate::network::Route;
use crate::replica::Peer;
use crate::replica::packet::Packet;

const TIDY_EVERY: Duration = Duration::from_secs(60);
/// When cores are short, the replica gets about three times this thread's share.
#[cfg(target_os = "linux")]
const NICENESS: i32 = 5;

type Asked = (Peer, u32, Question);

/// The questions that wait, of which each peer has one at most. Absent once the node stops.
pub(crate) struct Questions(Mutex<Option<VecDeque<Asked>>>, Condvar);

impl Questions {
    pub fn new() -> Self {
        Self(Mutex::new(Some(VecDeque::new())), Condvar::new())
    }

    fn lock(&self) -> MutexGuard<'_, Option<VecDeque<Asked>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn push(&self, peer: Peer, number: u32, question: Question) {
        if let Some(waiting) = &mut *self.lock() {
            waiting.retain(|(other, ..)| *other != peer);
            waiting.push_back((peer, number, question));
        }
        self.1.notify_one();
    }

    pub fn close(&self) {
        *self.lock() = None;
        self.1.notify_all();
    }

    /// The next, if one comes soon. `None` once it is closed.
    fn wait(&self) -> Option<Option<Asked>> {
        let waited =
            self.1.wait_timeout_while(self.lock(), TIDY_EVERY, |it| it.as_ref().is_some_and(VecDeque::is_empty));
        waited.unwrap_or_else(PoisonError::into_inner).0.as_mut().map(VecDeque::pop_front)
    }
}

/// Runs until the questions are closed.
pub(crate) fn run(shared: &Shared) {
    #[cfg(target_os = "linux")]
    rustix::process::nice(NICENESS).ok();
    let started = Instant::now();
    let mut desk = Desk::default();
    while let Some(asked) = shared.questions.wait() {
        let ticks = started.elapsed().as_millis().try_into().unwrap_or(u64::MAX);
        desk.tidy(ticks);
        let Some((peer, number, question)) = asked else { continue };
        let piece = desk.answer(peer, question, ticks, || shared.store.snapshot());
        let piece = piece.inspect_err(|fault| tracing::error!(%peer, "cannot answer a joining node: {fault}"));
        if let Route::Link(link) = shared.contacts.route(&peer) {
            link.send(&Packet::Answer(number, piece.unwrap_or_default()));
        }
        desk.read_ahead(&peer);
    }
}
