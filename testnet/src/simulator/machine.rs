//! One simulated machine: a replica, with the disk and the clock that it runs on.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use daucus_genesis::Genesis;
use daucus_genesis::sandbox::seeded_key;
use daucus_node::replica::{Command, Halt, Host, Peer, Replica, VoterParts, create_voting_state};
use daucus_runtime::value::{SecretKey, Timestamp};

use super::disk::{Database, Disk};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Character {
    Honest,
    /// One of two machines that run the same key.
    Twin,
    /// Proposes blocks that no honest validator may vote for, and sends votes that none may count.
    Forger,
    /// Claims heights that it does not have, and spoils the blocks that it serves.
    Liar,
}

#[derive(Clone)]
struct Ports {
    ticks: Rc<Cell<u64>>,
    /// What its wall clock read when the simulation began.
    epoch: Rc<Cell<Timestamp>>,
    commands: Rc<RefCell<Vec<Command>>>,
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
        if self.disk.step().is_ok() {
            self.commands.borrow_mut().push(command);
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
    pub backup: Option<Database>,
    pub lost_its_voting_state: bool,
    ports: Ports,
}

impl Machine {
    pub fn new(validator: usize, character: Character, genesis: &Genesis, ticks: &Rc<Cell<u64>>) -> Self {
        let (key, disk) = (seeded_key(&format!("consensus{validator}")), Disk::new(Database::new(genesis)));
        let ports = Ports {
            ticks: ticks.clone(),
            epoch: Rc::new(Cell::new(genesis.founding().time)),
            commands: Rc::default(),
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
        self.replica = Some(Replica::open(self.disk.storage(), Some(voter), Box::new(self.ports.clone()))?);
        Ok(())
    }

    pub fn take_commands(&self) -> Vec<Command> {
        self.ports.commands.take()
    }
}
