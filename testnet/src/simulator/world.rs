//! The simulation's loop: time, the network between the machines, and the clients.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::LazyLock;

use daucus_genesis::{Genesis, sandbox};
use daucus_node::replica::{Command, Event, Halt, Message, Peer, Replica};
use daucus_rpc::api::Voting;
use daucus_runtime::chain::Executed;
use daucus_runtime::event::Event as Happened;
use daucus_runtime::value::{Hash, Timestamp};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::checker::{Checker, Violation};
use super::machine::{Character, Machine};
use super::workload::Workload;
use super::{Run, Sabotage};

/// How long after healing the network has to finish all its work.
const RECOVERY_MS: u64 = 180_000;
const CLIENTS_EVERY_MS: u64 = 100;
const RESEND_MS: u64 = 1_500;

/// Four validators. A fifth machine follows them, and may be voted in.
static GENESIS: LazyLock<Genesis> = LazyLock::new(|| {
    Genesis::new(sandbox::seeded(4, Timestamp::from_ms(1_780_000_000_000))).expect("the sandbox is a valid genesis")
});

enum Happening {
    Arrival { from: usize, to: usize, message: Message },
    Clients,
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
    pub loss_percent: u32,
    pub longest_delay_ms: u64,
    ticks: Rc<Cell<u64>>,
    heals_at: u64,
    /// By time, and then in the order that they were put there.
    agenda: BTreeMap<(u64, u64), Happening>,
    scheduled: u64,
    counts: BTreeMap<&'static str, u64>,
    trace: Hash,
}

impl World {
    pub fn new(seed: u64, sabotage: Option<Sabotage>) -> Self {
        let (mut rng, ticks, genesis) = (ChaCha8Rng::seed_from_u64(seed), Rc::default(), &*GENESIS);
        let mut characters = [Character::Honest; 5];
        match sabotage {
            None => {
                characters[rng.random_range(0..4)] =
                    [Character::Honest, Character::Twin, Character::Forger, Character::Liar][rng.random_range(0..4)]
            }
            Some(Sabotage::TwoTwins) => characters[2..4].fill(Character::Twin),
            Some(Sabotage::DisksIgnoreSyncs) => {}
        }
        let has_election = sabotage.is_none() && rng.random_ratio(1, 3);
        let twins = (0..4).filter(|validator| characters[*validator] == Character::Twin);
        let validators = (0..4 + usize::from(has_election)).chain(twins);
        let mut machines: Vec<_> =
            validators.map(|validator| Machine::new(validator, characters[validator], genesis, &ticks)).collect();
        for (place, machine) in machines.iter_mut().enumerate() {
            machine.side = sabotage == Some(Sabotage::TwoTwins) && matches!(place, 1 | 4 | 5);
            let mut hardware = machine.disk.lock();
            hardware.last_really_synced =
                (sabotage == Some(Sabotage::DisksIgnoreSyncs)).then(|| hardware.database.clone());
        }

        let (heals_at, mut workload) = (rng.random_range(4_000..16_000), Workload::new(genesis.hash()));
        for ticket in 0..2 {
            workload.add_life_cycle(
                rng.random_range(0..heals_at / 2),
                rng.random_range(0..heals_at / 8),
                ticket,
                genesis.founding().time,
            );
        }
        // What shows progress after healing, however much was done before it.
        workload
            .add(heals_at, [(0, ("buyer2", vec![crate::actions::buy_and_retire(daucus_runtime::value::Amount(1))]))]);
        if has_election {
            workload.add_election(
                2 * genesis.founding().parameters.timelock_ms,
                rng.random_bool(0.5).then(|| rng.random_range(0..4)),
            );
        }
        let network = ([0, 2, 10, 30][rng.random_range(0..4)], [5, 50, 300, 1_500][rng.random_range(0..4)]);
        let (loss_percent, longest_delay_ms) = if sabotage.is_none() { network } else { (0, 20) };
        let (checker, agenda, counts) = (Checker::new(genesis), BTreeMap::new(), BTreeMap::new());
        Self {
            seed,
            sabotage,
            rng,
            genesis,
            machines,
            workload,
            checker,
            loss_percent,
            longest_delay_ms,
            ticks,
            heals_at,
            agenda,
            scheduled: 0,
            counts,
            trace: Hash::ZERO,
        }
    }

    pub fn run(mut self) -> Run {
        self.counts
            .extend(self.machines.iter().any(|machine| machine.character == Character::Twin).then_some(("twin", 1)));
        [(0, Happening::Clients), (200, Happening::Fault), (self.heals_at, Happening::Healing)]
            .into_iter()
            .for_each(|(after, it)| self.schedule(after, it));
        // A sabotaged run goes on to the fork that its other violations lead to.
        let ends_it = |violation: &Violation, world: &Self| {
            world.sabotage.is_none() || matches!(violation, Violation::Fork { .. })
        };
        while !self.is_finished() && !self.checker.violations.iter().any(|it| ends_it(it, &self)) {
            if self.ticks.get() > self.heals_at + RECOVERY_MS {
                self.checker
                    .report(Violation::NoProgress { heights: self.machines.iter().map(Machine::height).collect() });
                break;
            }
            self.advance();
        }
        if self.checker.violations.is_empty() {
            let level: Vec<_> = self.machines.iter().filter(|machine| machine.is_honest()).collect();
            level.into_iter().for_each(|machine| self.checker.inspect(&machine.disk.lock().database));
        }
        self.counts.insert("block", self.checker.height());
        Run { seed: self.seed, counts: self.counts, trace: self.trace, violations: self.checker.violations }
    }

    fn is_finished(&self) -> bool {
        self.workload.is_done()
            && self.machines.iter().all(|machine| !machine.is_honest() || machine.height() == self.checker.height())
    }

    pub fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }

    fn schedule(&mut self, after_ms: u64, happening: Happening) {
        self.scheduled += 1;
        self.agenda.insert((self.ticks.get() + after_ms, self.scheduled), happening);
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
            Happening::Arrival { from, to, message } => {
                let peer = self.machines[from].peer;
                self.act(to, |replica| replica.handle(Event::Message(peer, message)));
            }
            Happening::Clients => self.serve_clients(),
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
        for command in machine.take_commands() {
            self.carry_out(index, command);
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
        let machine = &mut self.machines[index];
        (machine.replica, machine.due) = (None, self.ticks.get() + self.rng.random_range(1..2_000));
        for _ in 0..machine.disk.lose_power(&mut self.rng) {
            self.count("torn write");
        }
    }

    fn carry_out(&mut self, from: usize, command: Command) {
        match command {
            Command::Broadcast(message) => self.send(from, None, message),
            Command::Send(peer, message) => self.send(from, Some(peer), message),
            Command::Committed(block, _) if self.machines[from].is_honest() => {
                if block.block.header.height > self.checker.height() {
                    self.note_news(&block);
                }
                self.checker.committed(&block, self.genesis.founding().time.plus_ms(self.ticks.get()));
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
        for event in block.receipts.iter().flat_map(|receipt| &receipt.events) {
            match event {
                Happened::ValidatorAdded { .. } => self.count("validator added"),
                Happened::ValidatorRemoved { .. } => self.count("validator removed"),
                Happened::EquivocationProven { .. } => self.count("equivocation reported"),
                Happened::Retired { .. } => self.count("retirement"),
                _ => {}
            }
        }
    }

    fn send(&mut self, from: usize, to: Option<Peer>, message: Message) {
        self.trace = Hash::of("daucus/trace", &(self.trace, self.ticks.get(), from as u64, &message));
        if self.machines[from].is_honest() {
            self.checker.sent(self.machines[from].key.public_key(), &message);
        }
        if matches!(&message, Message::ProposedBlock(signed, _) if signed.proposal.round > 0) {
            self.count("later round");
        }
        for message in self.tamper(from, message) {
            for other in 0..self.machines.len() {
                let (sender, receiver) = (&self.machines[from], &self.machines[other]);
                if receiver.peer != sender.peer
                    && receiver.side == sender.side
                    && to.is_none_or(|peer| peer == receiver.peer)
                {
                    self.transmit(from, other, &message);
                }
            }
        }
    }

    /// Each copy takes its own time, so messages overtake each other.
    fn transmit(&mut self, from: usize, to: usize, message: &Message) {
        let copies = match self.rng.random_range(0..100) {
            luck if luck < self.loss_percent => return self.count("lost"),
            luck if luck >= 100 - self.loss_percent / 2 => {
                self.count("duplicated");
                2
            }
            _ => 1,
        };
        for _ in 0..copies {
            let delay = self.rng.random_range(1..=self.longest_delay_ms);
            self.schedule(delay, Happening::Arrival { from, to, message: message.clone() });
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
mod scenarios;
