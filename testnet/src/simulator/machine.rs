//! One simulated machine: a replica, with the disk and the clock that it runs on.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use daucus_genesis::Genesis;
use daucus_genesis::sandbox::seeded_key;
use daucus_node::join::{Desk, Standing, Terms};
use daucus_node::link::Lane;
use daucus_node::replica::packet::Packet;
use daucus_node::replica::{Command, Halt, Host, Peer, Replica, VoterParts, create_voting_state};
use daucus_runtime::chain::{Header, Tip};
use daucus_runtime::value::{SecretKey, Timestamp};

use super::database::Database;
use super::disk::Disk;
use crate::links::Pipe;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Character {
    Honest,
    /// One of two machines that run the same key.
    Twin,
    /// Proposes blocks that no honest validator may vote for, and sends votes that none may count.
    Forger,
    /// Claims heights that it does not have, and spoils or withholds what it serves.
    Liar,
}

/// What a replica has asked its host to do.
pub enum Output {
    Command(Command),
    Packet(Peer, Packet),
    Joined(Box<Header>),
}

/// What a replica can learn of its link with a peer.
#[derive(Clone, Copy, Default)]
pub struct Gauge {
    pub received: [u64; Lane::ALL.len()],
    pub backlog_bytes: usize,
    pub window_bytes: usize,
}

#[derive(Clone)]
struct Ports {
    ticks: Rc<Cell<u64>>,
    /// What its wall clock read when the simulation began.
    epoch: Rc<Cell<Timestamp>>,
    outputs: Rc<RefCell<Vec<Output>>>,
    gauges: Rc<RefCell<BTreeMap<Peer, Gauge>>>,
    disk: Disk,
}

impl Host for Ports {
    fn now(&self) -> Timestamp {
        self.epoch.get().plus_ms(self.ticks.get())
    }

    fn ticks(&self) -> u64 {
        self.ticks.get()
    }

    fn command(&mut self, command: Command) {
        self.put_out(Output::Command(command));
    }

    fn send(&mut self, peer: Peer, packet: &Packet) {
        self.put_out(Output::Packet(peer, packet.clone()));
    }

    fn joined(&mut self, tip: &Tip) {
        self.put_out(Output::Joined(Box::new(tip.header.clone())));
    }

    fn received(&self, peer: &Peer, lane: Lane) -> u64 {
        self.gauges.borrow().get(peer).map_or(0, |gauge| gauge.received[lane as usize])
    }

    fn window_bytes(&self, peer: &Peer) -> usize {
        self.gauges.borrow().get(peer).map_or(0, |gauge| gauge.window_bytes)
    }

    fn backlog_bytes(&self, peer: &Peer) -> usize {
        self.gauges.borrow().get(peer).map_or(0, |gauge| gauge.backlog_bytes)
    }
}

impl Ports {
    fn put_out(&self, output: Output) {
        if self.disk.step().is_ok() {
            self.outputs.borrow_mut().push(output);
        }
    }
}

pub struct Machine {
    pub character: Character,
    pub key: SecretKey,
    pub peer: Peer,
    pub disk: Disk,
    pub replica: Option<Replica>,
    /// When its replica next wants a tick or, while it is down, when it starts again.
    pub due: u64,
    /// Machines on different sides of a partition do not hear each other.
    pub side: bool,
    pub speaks_version_2: bool,
    /// Its line, to the network and from it.
    pub up: Pipe,
    pub down: Pipe,
    /// Whether it fetches the state when it has no block, instead of replaying the chain.
    pub joins_by_state: bool,
    pub desk: Desk<Database>,
    pub backup: Option<Database>,
    pub lost_its_voting_state: bool,
    ports: Ports,
}

impl Machine {
    pub fn new(validator: usize, character: Character, genesis: &Genesis, ticks: &Rc<Cell<u64>>) -> Self {
        let key = seeded_key(&format!("consensus{validator}"));
        let disk = Disk::new(Database::new(genesis));
        let ports = Ports {
            ticks: ticks.clone(),
            epoch: Rc::new(Cell::new(genesis.founding().time)),
            outputs: Rc::default(),
            gauges: Rc::default(),
            disk: disk.clone(),
        };
        let peer = seeded_key(&format!("node{validator}")).public_key();
        let machine = Self {
            character,
            key,
            peer,
            disk,
            replica: None,
            due: 0,
            side: false,
            // A peer has one link, so twins could not both be heard over version 2.
            speaks_version_2: character != Character::Twin,
            up: Pipe::default(),
            down: Pipe::default(),
            joins_by_state: false,
            desk: Desk::default(),
            backup: None,
            lost_its_voting_state: false,
            ports,
        };
        machine.forget_its_votes();
        machine
    }

    pub fn is_honest(&self) -> bool {
        self.character == Character::Honest
    }

    pub fn height(&self) -> u64 {
        self.disk.lock().database.tip().height
    }

    pub fn standing(&self) -> Standing {
        self.disk.lock().database.standing
    }

    pub fn has_every_block(&self) -> bool {
        self.standing() == Standing::Whole
    }

    /// Starts its voting state afresh, as only a new or a faulty validator may.
    pub fn forget_its_votes(&self) {
        create_voting_state(self.key.public_key(), 0, self.disk.file(0), &mut *self.disk.file(1))
            .expect("no fuse is lit");
    }

    pub fn set_clock(&self, epoch: Timestamp) {
        self.ports.epoch.set(epoch);
    }

    pub fn boot(&mut self) -> Result<(), Halt> {
        let voter =
            VoterParts { signer: self.disk.signer(self.key.clone()), mark: self.disk.file(0), log: self.disk.file(1) };
        let replica =
            self.replica.insert(Replica::open(self.disk.storage(), Some(voter), Box::new(self.ports.clone()))?);
        if self.joins_by_state {
            // Chunks so small that even this state takes many, and faults strike between them.
            replica.join_on(Terms { least_height: 2, chunk_bytes: 1_000 });
        }
        self.desk = Desk::default();
        Ok(())
    }

    pub fn set_line(&mut self, kbit_per_second: Option<u64>) {
        self.up = Pipe::new(kbit_per_second);
        self.down = Pipe::new(kbit_per_second);
    }

    pub fn gauge(&self, peer: Peer, change: impl FnOnce(&mut Gauge)) {
        change(self.ports.gauges.borrow_mut().entry(peer).or_default());
    }

    pub fn take_outputs(&self) -> Vec<Output> {
        self.ports.outputs.take()
    }
}
