//! The simulation's loop: time, the machines, and the clients.

mod lines;
pub mod linked;
mod links;
mod plan;
mod relayed;

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::LazyLock;

use daucus_genesis::{Genesis, sandbox};
use daucus_node::join::Standing;
use daucus_node::replica::{Command, Halt, Replica};
use daucus_rpc::api::Voting;
use daucus_runtime::chain::{Executed, PROTOCOL, Verified};
use daucus_runtime::event::Event as Happened;
use daucus_runtime::founding::Founding;
use daucus_runtime::loan::LoanStatus;
use daucus_runtime::value::{Hash, Timestamp};
use lines::Cargo;
pub use lines::Weather;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::checker::{Checker, Violation};
use super::machine::{Character, Machine, Output};
use super::workload::{Workload, relabelling};
use super::{Run, Sabotage};

/// How long after healing the network has to finish all its work.
const RECOVERY_MS: u64 = 180_000;
const CLIENTS_EVERY_MS: u64 = 100;
const RESEND_MS: u64 = 1_500;

/// Four validators. A fifth machine follows them, and may be voted in.
static GENESIS: LazyLock<Genesis> = LazyLock::new(|| Genesis::at(PROTOCOL, founding()).expect("the sandbox is valid"));

/// The same under protocol 1, in a hurry: its blocks reach an upgrade's height while the faults are still striking.
static GENESIS_TO_UPGRADE: LazyLock<Genesis> = LazyLock::new(|| {
    let mut founding = founding();
    founding.parameters.heartbeat_ms = 1_000;
    founding.parameters.timelock_ms = 1_000;
    Genesis::at(1, founding).expect("the sandbox is valid")
});

fn founding() -> Founding {
    sandbox::seeded(4, Timestamp::from_ms(1_780_000_000_000))
}

enum Happening {
    /// Something has crossed the network, and reaches the receiver's line.
    Approach {
        from: usize,
        to: usize,
        bytes: usize,
        cargo: Cargo,
    },
    Arrival {
        from: usize,
        to: usize,
        cargo: Cargo,
    },
    Upkeep,
    Clients,
    /// A transaction that nobody will send again reaches a machine.
    Post(usize, Verified),
    Fault,
    Healing,
}

pub struct World {
    seed: u64,
    pub sabotage: Option<Sabotage>,
    pub rng: ChaCha8Rng,
    pub genesis: &'static Genesis,
    pub machines: Vec<Machine>,
    pub workload: Workload,
    pub checker: Checker,
    pub weather: Weather,
    /// Each machine's ends of its connections, by that machine and the other.
    ends: BTreeMap<(usize, usize), links::End>,
    /// Pairs of machines that have no way to each other, the lower first.
    severed: BTreeSet<(usize, usize)>,
    ticks: Rc<Cell<u64>>,
    heals_at: u64,
    /// By time, and then in the order that they were put there.
    agenda: BTreeMap<(u64, u64), Happening>,
    scheduled: u64,
    counts: BTreeMap<&'static str, u64>,
    trace: Hash,
}

impl World {
    /// Machines that run these validators' keys, with nothing to do and no fault in store.
    fn bare(
        seed: u64,
        genesis: &'static Genesis,
        cast: impl Iterator<Item = (usize, Character)>,
        weather: Weather,
    ) -> Self {
        let ticks = Rc::default();
        Self {
            seed,
            sabotage: None,
            rng: ChaCha8Rng::seed_from_u64(seed),
            genesis,
            machines: cast.map(|(validator, character)| Machine::new(validator, character, genesis, &ticks)).collect(),
            workload: Workload::new(genesis.hash()),
            checker: Checker::new(genesis),
            weather,
            ends: BTreeMap::new(),
            severed: BTreeSet::new(),
            ticks,
            heals_at: 0,
            agenda: BTreeMap::new(),
            scheduled: 0,
            counts: BTreeMap::new(),
            trace: Hash::ZERO,
        }
    }

    pub fn run(mut self) -> Run {
        self.start();
        // A sabotaged run goes on to the fork that its other violations lead to.
        let ends_it = |violation: &Violation, world: &Self| {
            world.sabotage.is_none() || matches!(violation, Violation::Fork { .. })
        };
        while !self.is_finished() && !self.checker.violations.iter().any(|it| ends_it(it, &self)) {
            if self.ticks.get() > self.heals_at + RECOVERY_MS && self.awaits_a_new_release() {
                self.replace_the_old_release();
            }
            if self.ticks.get() > self.heals_at + RECOVERY_MS {
                self.checker
                    .report(Violation::NoProgress { heights: self.machines.iter().map(Machine::height).collect() });
                break;
            }
            self.advance();
        }
        self.finish()
    }

    fn start(&mut self) {
        if self.machines.iter().any(|machine| machine.character == Character::Twin) {
            self.count("twin");
        }
        [(0, Happening::Clients), (0, Happening::Upkeep), (200, Happening::Fault), (self.heals_at, Happening::Healing)]
            .into_iter()
            .for_each(|(after, it)| self.schedule(after, it));
    }

    fn finish(mut self) -> Run {
        if self.checker.violations.is_empty() {
            let level: Vec<_> = self.machines.iter().filter(|machine| machine.is_honest()).collect();
            for machine in level {
                self.checker.inspect(&machine.disk.lock().database);
            }
        }
        self.counts.insert("block", self.checker.height());
        Run { seed: self.seed, counts: self.counts, trace: self.trace, violations: self.checker.violations }
    }

    /// Whether a machine that has fetched the state lacks old blocks, and no honest peer can serve them, since version 1 of
    /// the peer protocol has no way to.
    fn awaits_a_new_release(&self) -> bool {
        let honest = || (0..self.machines.len()).filter(|index| self.machines[*index].is_honest());
        let can_be_served =
            |one| honest().any(|other| self.machines[other].has_every_block() && self.can_link(one, other));
        let is_mixed = honest().any(|index| !self.machines[index].speaks_version_2);
        let is_stranded = |index: usize| {
            matches!(self.machines[index].standing(), Standing::LackingBlocks { .. }) && !can_be_served(index)
        };
        is_mixed && honest().any(is_stranded)
    }

    /// The operators' remedy for that. The time to recover starts again.
    fn replace_the_old_release(&mut self) {
        self.count("old blocks awaited a new release");
        self.heals_at = self.ticks.get();
        for index in 0..self.machines.len() {
            if self.machines[index].is_honest() && !self.machines[index].speaks_version_2 {
                self.stop(index, true);
                self.machines[index].speaks_version_2 = true;
            }
        }
    }

    fn is_finished(&self) -> bool {
        let is_level = |machine: &Machine| machine.height() == self.checker.height() && machine.has_every_block();
        self.workload.is_done() && self.machines.iter().filter(|machine| machine.is_honest()).all(is_level)
    }

    pub fn count(&mut self, what: &'static str) {
        self.add(what, 1);
    }

    fn add(&mut self, what: &'static str, count: u64) {
        *self.counts.entry(what).or_default() += count;
    }

    fn schedule(&mut self, after_ms: u64, happening: Happening) {
        self.schedule_at(self.ticks.get() + after_ms, happening);
    }

    fn schedule_at(&mut self, time: u64, happening: Happening) {
        self.scheduled += 1;
        self.agenda.insert((time, self.scheduled), happening);
    }

    /// Does the next thing that is due.
    fn advance(&mut self) {
        let (due, machine) = self.machines.iter().map(|machine| machine.due).zip(0..).min().unwrap_or_default();
        let Some(next) = self.agenda.first_entry().filter(|next| next.key().0 <= due) else {
            self.ticks.set(due.max(self.ticks.get()));
            return self.wake(machine);
        };
        let ((time, _), happening) = next.remove_entry();
        self.ticks.set(time);
        match happening {
            Happening::Approach { from, to, bytes, cargo } => self.approach(from, to, bytes, cargo),
            Happening::Arrival { from, to, cargo } => self.arrive(from, to, cargo),
            Happening::Upkeep => self.keep_up_links(),
            Happening::Clients => self.serve_clients(),
            Happening::Post(machine, tx) => self.act(machine, |replica| replica.submit(&tx).map(drop)),
            Happening::Fault if time < self.heals_at => {
                self.strike();
                let pause = self.rng.random_range(50..1_200);
                self.schedule(pause, Happening::Fault);
            }
            Happening::Fault => {}
            Happening::Healing => self.heal(),
        }
    }

    fn wake(&mut self, index: usize) {
        if self.machines[index].replica.is_none()
            && let Err(halt) = self.machines[index].boot()
        {
            return self.stopped(index, Some(halt));
        }
        self.act(index, |_| Ok(()));
    }

    /// Gives a running machine an input and a tick, and carries out what it commands.
    fn act(&mut self, index: usize, input: impl FnOnce(&mut Replica) -> Result<(), Halt>) {
        let machine = &mut self.machines[index];
        let Some(replica) = &mut machine.replica else { return };
        let due = input(replica).and_then(|()| replica.tick());
        let is_suspended = replica.health().voting == Voting::Suspended && !machine.lost_its_voting_state;
        for output in machine.take_outputs() {
            match output {
                Output::Command(command) => self.carry_out(index, command),
                Output::Packet(peer, packet) => self.send_packet(index, peer, packet),
                Output::Joined(header) => {
                    self.count("state fetched");
                    self.checker.joined(&header);
                }
            }
        }
        match due {
            Ok(_) if self.machines[index].disk.has_failed() => self.stopped(index, None),
            Ok(_) if is_suspended => self.stopped(index, None),
            Ok(due) => self.machines[index].due = due.max(self.ticks.get() + 1),
            Err(halt) => self.stopped(index, Some(halt)),
        }
    }

    fn stopped(&mut self, index: usize, halt: Option<Halt>) {
        let lost_power = self.machines[index].disk.has_failed() && !halt.as_ref().is_some_and(Halt::is_permanent);
        self.crash(index);
        if lost_power {
            self.count("crash in a write");
        } else if self.machines[index].is_honest() {
            self.checker.report(Violation::GaveUp {
                machine: index,
                reason: halt.map_or("it suspended its voting".into(), |halt| halt.to_string()),
            });
        } else {
            // A twin notices its other half, and its faulty operator starts it again regardless.
            self.machines[index].forget_its_votes();
        }
    }

    pub fn crash(&mut self, index: usize) {
        let is_noticed = self.rng.random();
        self.stop(index, is_noticed);
    }

    fn stop(&mut self, index: usize, is_noticed: bool) {
        if !self.machines[index].has_every_block() {
            self.count("crash while joining");
        }
        let machine = &mut self.machines[index];
        machine.replica = None;
        machine.due = self.ticks.get() + self.rng.random_range(1..2_000);
        for _ in 0..machine.disk.lose_power(&mut self.rng) {
            self.count("torn write");
        }
        self.drop_links(index, is_noticed);
    }

    fn carry_out(&mut self, from: usize, command: Command) {
        match command {
            Command::Broadcast(message) => self.send(from, None, message),
            Command::Send(peer, message) => self.send(from, Some(peer), message),
            Command::Committed(block, _) if self.machines[from].is_honest() => {
                let now = self.genesis.founding().time.plus_ms(self.ticks.get());
                let held_by = |it: &Machine, height| Some(it.disk.lock().database.blocks.get(&height)?.0.block.clone());
                let held = |height| self.machines.iter().find_map(|machine| held_by(machine, height));
                self.checker.catch_up(block.block.header.height, now, held);
                if block.block.header.height > self.checker.height() {
                    self.note_news(&block);
                }
                self.checker.committed(&block, now);
            }
            // Removing one of four would leave three, which tolerate no fault at all; so it waits for the healing.
            Command::Equivocation(evidence) if !self.counts.contains_key("equivocation seen") => {
                self.count("equivocation seen");
                self.workload.add(self.heals_at, [(0, ("hauler", vec![(*evidence).into()]))]);
            }
            _ => {}
        }
    }

    fn note_news(&mut self, block: &Executed) {
        if block.block.header.protocol > self.checker.protocol() {
            self.count(if self.ticks.get() < self.heals_at { "upgrade among faults" } else { "upgrade after healing" });
        }
        self.note_link_news(block);
        for event in block.receipts.iter().flat_map(|receipt| &receipt.events) {
            match event {
                Happened::ValidatorAdded { .. } => self.count("validator added"),
                Happened::ValidatorRemoved { .. } => self.count("validator removed"),
                Happened::EquivocationProven { .. } => self.count("equivocation reported"),
                Happened::Retired { .. } => self.count("retirement"),
                Happened::Swapped { .. } => self.count("swap"),
                Happened::LoanClosed { loan } if loan.status == LoanStatus::Seized => self.count("seizure"),
                // This client is turned away until the upgrade, and the run is not over until it has been served.
                Happened::UpgradeScheduled { .. } => self.workload.add(0, [(0, ("bridge", relabelling()))]),
                _ => {}
            }
        }
    }

    fn serve_clients(&mut self) {
        let now = self.ticks.get();
        for index in 0..self.workload.clients.len() {
            let client = &mut self.workload.clients[index];
            if client.script.pop_front_if(|(_, tx)| self.checker.is_acknowledged(&tx.id())).is_some() {
                client.not_before = now + client.script.front().map_or(0, |(pause, _)| *pause);
            }
            if let Some((_, tx)) = client.script.front().filter(|_| client.not_before <= now).cloned() {
                client.not_before = now + RESEND_MS;
                let machine = self.rng.random_range(0..self.machines.len());
                self.act(machine, |replica| replica.submit(&tx).map(drop));
            }
        }
        self.schedule(CLIENTS_EVERY_MS, Happening::Clients);
    }
}

#[cfg(test)]
mod distant;
#[cfg(test)]
mod scenarios;
