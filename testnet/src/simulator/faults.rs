//! The faults that strike at random until the world heals.

use rand::RngExt;

use super::Sabotage;
use super::database::Database;
use super::world::{Weather, World};

/// Mostly within what validators tolerate, and sometimes far outside it.
const SKEWS_MS: [u64; 4] = [100, 2_000, 4_000, 30_000];

impl World {
    pub fn strike(&mut self) {
        let victim = self.rng.random_range(0..self.machines.len());
        match self.sabotage {
            Some(Sabotage::DisksIgnoreSyncs) if self.checker.height() > 1 => return self.crash_all(),
            // A sabotaged run has no other fault, so that its fork has no other cause.
            Some(_) => return,
            None => {}
        }
        match self.rng.random_range(0..22) {
            0..3 => {
                self.count("partition");
                for machine in self.machines.iter_mut() {
                    machine.side = self.rng.random();
                }
            }
            3..6 => self.machines.iter_mut().for_each(|machine| machine.side = false),
            6..11 => self.machines[victim].disk.lock().fuse = Some(self.rng.random_range(1..60)),
            11 | 12 => {
                self.count("crash");
                self.crash(victim);
            }
            13 => self.crash_all(),
            14 => {
                self.count("skew");
                let start = self.genesis.founding().time;
                let most = SKEWS_MS[self.rng.random_range(0..SKEWS_MS.len())];
                self.machines[victim].set_clock(start.minus_ms(most).plus_ms(self.rng.random_range(0..2 * most)));
            }
            15 | 16 => {
                let database = self.machines[victim].disk.lock().database.clone();
                self.machines[victim].backup = Some(database);
            }
            17 | 18 => self.lose_database(victim),
            19 | 20 => {
                let from = self.rng.random_range(0..self.machines.len());
                let ms = self.rng.random_range(100..15_000);
                self.stall(from, victim, ms);
            }
            _ => self.lose_voting_state(victim),
        }
    }

    fn crash_all(&mut self) {
        self.count("crash of all");
        (0..self.machines.len()).for_each(|machine| self.crash(machine));
    }

    /// No protocol can bring back a block that nobody has, so this strikes only where two honest machines have them
    /// all.
    fn lose_database(&mut self, victim: usize) {
        let height = self.machines[victim].height();
        let others =
            self.machines.iter().enumerate().filter(|(other, it)| {
                *other != victim && it.is_honest() && it.height() >= height && it.has_every_block()
            });
        if others.count() >= 2 {
            self.crash(victim);
            let backup = self.machines[victim].backup.take();
            self.count(if backup.is_some() { "restored" } else { "wiped" });
            self.machines[victim].disk.lock().database = backup.unwrap_or_else(|| Database::new(self.genesis));
        }
    }

    /// That validator never votes again, so it must be the only faulty one.
    fn lose_voting_state(&mut self, victim: usize) {
        if self.machines.iter().all(|machine| machine.is_honest() && !machine.lost_its_voting_state) {
            self.count("voting state lost");
            self.crash(victim);
            self.machines[victim].disk.lock().files = Default::default();
            self.machines[victim].lost_its_voting_state = true;
        }
    }

    pub fn heal(&mut self) {
        self.weather = Weather::FAIR;
        for machine in &mut self.machines {
            machine.disk.lock().fuse = None;
            machine.side &= self.sabotage == Some(Sabotage::TwoTwins);
            machine.set_clock(self.genesis.founding().time);
        }
    }
}
