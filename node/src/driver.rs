//! The thread that runs the replica, so that tokio's workers never execute a block or wait for the disk.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use daucus_rpc::ApiError;
use daucus_rpc::api::TxReceipt;
use daucus_runtime::chain::{Executed, ReportEquivocation, Tip};
use daucus_runtime::value::{Hash, Timestamp};
use tokio::sync::{mpsc, oneshot};

use crate::backend::Shared;
use crate::inbox::Job;
use crate::link::Lane;
use crate::network::{Outgoing, Route};
use crate::replica::packet::Packet;
use crate::replica::{Command, Halt, Host, Message, Peer, Replica, Trouble, VoterParts};
use crate::store::Writer;
use crate::{Join, clock};

/// How long jobs may keep the replica from its timers. Consensus messages get longer: one that has arrived should be
/// heard before the timer that was waiting for it.
const BATCH: Duration = Duration::from_millis(10);
const URGENT_BATCH: Duration = Duration::from_millis(500);

/// Freeing a large block takes a twentieth as long as executing it.
const CHANGES_WORTH_FREEING_ELSEWHERE: usize = 4_096;

/// A node is not ready for a moment whenever it starts, which is not worth a warning.
const FIRST_ALARM: Duration = Duration::from_secs(5);
const LATER_ALARMS: Duration = Duration::from_secs(60);

/// The clients that wait for each transaction.
type Waiters = Rc<RefCell<HashMap<Hash, Vec<oneshot::Sender<Result<TxReceipt, ApiError>>>>>>;

/// Runs until the inbox is closed or the replica halts.
pub(crate) fn run(
    shared: &Arc<Shared>,
    voter: Option<VoterParts>,
    join: Join,
    network: mpsc::Sender<Outgoing>,
) -> Result<(), Halt> {
    let waiters = Waiters::default();
    let started = Instant::now();
    let host = World { shared: shared.clone(), network, waiters: waiters.clone(), started, committed_at: started };
    let mut replica = Replica::open(Box::new(Writer::new(shared.store.clone())?), voter, Box::new(host))?;
    join.terms().into_iter().for_each(|terms| replica.join_on(terms));
    let mut alarm = Alarm::default();
    loop {
        let due = started + Duration::from_millis(replica.tick()?);
        let condition = replica.condition();
        shared.metrics.rounds.inc_by(condition.rounds - shared.metrics.rounds.get());
        alarm.note(condition.trouble.as_ref());
        shared.condition.send_replace((condition, Instant::now()));
        if !shared.inbox.wait(due.saturating_duration_since(Instant::now())) {
            return Ok(());
        }
        let batch = Instant::now();
        while let Some(job) = match batch.elapsed() {
            spent if spent < BATCH => shared.inbox.pop(),
            spent if spent < URGENT_BATCH => shared.inbox.pop_urgent(),
            _ => None,
        } {
            work(&mut replica, job, &waiters, shared)?;
        }
    }
}

/// Logs why the node is not ready, for as long as that lasts.
#[derive(Default)]
struct Alarm {
    due: Option<Instant>,
    has_rung: bool,
}

impl Alarm {
    fn note(&mut self, trouble: Option<&Trouble>) {
        let Some(trouble) = trouble else {
            if std::mem::take(self).has_rung {
                tracing::info!("ready");
            }
            return;
        };
        if *self.due.get_or_insert_with(|| Instant::now() + FIRST_ALARM) <= Instant::now() {
            tracing::warn!("not ready: {}", trouble.why);
            *self = Self { due: Some(Instant::now() + LATER_ALARMS), has_rung: true };
        }
    }
}

/// A client that has gone away no longer wants its answer, so sending one may fail.
fn work(replica: &mut Replica, job: Job, waiters: &Waiters, shared: &Shared) -> Result<(), Halt> {
    match job {
        Job::Event(event) => replica.handle(event)?,
        Job::Link(peer, event) => replica.handle_link(peer, event)?,
        Job::IsPending(id, reply) => drop(reply.send(replica.is_pending(&id))),
        Job::Submit(tx, reply) => {
            let fate = replica.submit(&tx)?.map(|()| {
                let (waiter, fate) = oneshot::channel();
                let mut waiters = waiters.borrow_mut();
                let waiting = waiters.entry(tx.id()).or_default();
                waiting.retain(|other| !other.is_closed());
                waiting.push(waiter);
                fate
            });
            shared.metrics.note_mempool(if fate.is_ok() { "admitted" } else { "refused" });
            drop(reply.send(fate));
        }
    }
    Ok(())
}

struct World {
    shared: Arc<Shared>,
    network: mpsc::Sender<Outgoing>,
    waiters: Waiters,
    started: Instant,
    committed_at: Instant,
}

impl Host for World {
    fn now(&self) -> Timestamp {
        clock::now()
    }

    fn ticks(&self) -> u64 {
        self.started.elapsed().as_millis().try_into().unwrap_or(u64::MAX)
    }

    fn command(&mut self, command: Command) {
        match command {
            Command::Broadcast(message) => {
                if self.shared.contacts.broadcast(&message) {
                    self.send_legacy(None, message);
                }
            }
            Command::Send(peer, message) => match self.shared.contacts.route(&peer) {
                Route::Link(link) => link.send(&Packet::Message(message)),
                Route::Legacy { .. } => self.send_legacy(Some(peer), message),
                Route::None => {}
            },
            Command::Committed(executed, tip) => {
                self.committed(&executed, &tip);
                if executed.changes.len() > CHANGES_WORTH_FREEING_ELSEWHERE {
                    rayon::spawn(|| drop(executed));
                }
            }
            Command::Dropped(id, why) => {
                self.shared.metrics.note_mempool("dropped");
                self.tell(&id, || Err(why.clone()));
            }
            Command::Equivocation(evidence) => self.note(*evidence),
        }
    }

    fn send(&mut self, peer: Peer, packet: &Packet) {
        if let Route::Link(link) = self.shared.contacts.route(&peer) {
            link.send(packet);
        }
    }

    fn joined(&mut self, tip: &Tip) {
        self.publish(tip);
    }

    fn received(&self, peer: &Peer, lane: Lane) -> u64 {
        self.shared.contacts.received(peer, lane)
    }

    fn window_bytes(&self, peer: &Peer) -> usize {
        match self.shared.contacts.route(peer) {
            Route::Link(link) => link.window_bytes(),
            Route::Legacy { .. } | Route::None => 0,
        }
    }

    fn backlog_bytes(&self, peer: &Peer) -> usize {
        self.shared.contacts.backlog_bytes(peer)
    }
}

impl World {
    /// A full queue loses the message, as version 1 may, and the replica sends again what matters.
    fn send_legacy(&self, to: Option<Peer>, message: Message) {
        self.network.try_send(Outgoing { to, message }).ok();
    }

    fn tell(&self, id: &Hash, fate: impl Fn() -> Result<TxReceipt, ApiError>) {
        self.waiters.borrow_mut().remove(id).into_iter().flatten().for_each(|waiter| drop(waiter.send(fate())));
    }

    fn committed(&mut self, executed: &Executed, tip: &Tip) {
        let height = tip.header.height;
        tracing::info!(
            height, transactions = executed.receipts.len(), state_root = %tip.header.state_root, "committed"
        );
        self.count(executed);
        self.publish(tip);
        for (receipt, index) in executed.receipts.iter().zip(0..) {
            self.tell(&receipt.transaction, || Ok(TxReceipt::new(height, index, receipt.clone())));
        }
    }

    fn publish(&self, tip: &Tip) {
        self.shared.heights.send_replace(tip.header.height);
        self.shared.validators.send_if_modified(|set| std::mem::replace(set, tip.validators.clone()) != *set);
    }

    fn count(&mut self, executed: &Executed) {
        let before = std::mem::replace(&mut self.committed_at, Instant::now());
        let (condition, at) = &*self.shared.condition.borrow();
        let wait = condition.waiting_ms.filter(|_| *at > before).map(|ms| Duration::from_millis(ms) + at.elapsed());
        self.shared.metrics.note_block(executed, before.elapsed(), wait);
    }

    fn note(&self, evidence: ReportEquivocation) {
        let vote = evidence.first.vote;
        tracing::error!(
            validator = %vote.validator,
            height = vote.height,
            round = vote.round,
            "a validator signed two conflicting votes"
        );
        // The latest against each validator is all that it takes to remove it.
        self.shared.equivocations.send_modify(|known| known.extend([(vote.validator, evidence)]));
    }
}
