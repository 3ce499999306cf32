//! What a seed decides before its run begins: the machines, their lines, the weather and the work.

use daucus_genesis::Genesis;
use daucus_runtime::chain::PROTOCOL;
use daucus_runtime::governance::{Change, Upgrade};
use daucus_runtime::value::Amount;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{GENESIS, GENESIS_TO_UPGRADE, Weather, World};
use crate::actions::{add_pool, buy_and_retire, name};
use crate::simulator::Sabotage;
use crate::simulator::machine::Character;
use crate::simulator::trading::trading;
use crate::simulator::workload::bulk;

impl World {
    pub fn new(seed: u64, sabotage: Option<Sabotage>) -> Self {
        let (mut world, has_election) = Self::idle(seed, sabotage, None);
        world.plan_work(has_election);
        world
    }

    /// With faults in store, and no work. Also says whether it has a fifth machine to vote in.
    pub(super) fn idle(seed: u64, sabotage: Option<Sabotage>, genesis: Option<&'static Genesis>) -> (Self, bool) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut characters = [Character::Honest; 5];
        let mut weather = Weather::FAIR;
        match sabotage {
            None => {
                characters[rng.random_range(0..4)] =
                    [Character::Honest, Character::Twin, Character::Forger, Character::Liar][rng.random_range(0..4)];
                weather.loss_percent = [0, 2, 10, 30][rng.random_range(0..4)];
                weather.delay_ms = 1..=[5, 50, 300, 1_500][rng.random_range(0..4)];
            }
            Some(Sabotage::TwoTwins) => characters[2..4].fill(Character::Twin),
            Some(Sabotage::DisksIgnoreSyncs) => {}
        }
        let has_election = sabotage.is_none() && rng.random_ratio(1, 3);
        let twins = (0..4).filter(|validator| characters[*validator] == Character::Twin);
        let cast = (0..4 + usize::from(has_election)).chain(twins).map(|validator| (validator, characters[validator]));
        let has_upgrade = sabotage.is_none() && rng.random_ratio(1, 3);
        let genesis = genesis.unwrap_or(if has_upgrade { &GENESIS_TO_UPGRADE } else { &GENESIS });
        let heals_at = rng.random_range(4_000..16_000) * if has_upgrade { 2 } else { 1 };
        let mut world = Self { sabotage, rng, heals_at, ..Self::bare(seed, genesis, cast, weather) };
        world.equip_machines();
        (world, has_election)
    }

    fn equip_machines(&mut self) {
        // In half the worlds every machine speaks version 2.
        let on_version_1_percent = [0, 0, 40, 100][self.rng.random_range(0..4)];
        for (place, machine) in self.machines.iter_mut().enumerate() {
            machine.side = self.sabotage == Some(Sabotage::TwoTwins) && matches!(place, 1 | 4 | 5);
            machine.speaks_version_2 &= !self.rng.random_ratio(on_version_1_percent, 100);
            machine.joins_by_state = self.sabotage.is_none() && !self.seed.is_multiple_of(3);
            machine.set_line([None, Some(20_000), Some(2_000), Some(500)][self.rng.random_range(0..4)]);
            let mut hardware = machine.disk.lock();
            hardware.last_really_synced =
                (self.sabotage == Some(Sabotage::DisksIgnoreSyncs)).then(|| hardware.database.clone());
        }
    }

    fn plan_work(&mut self, has_election: bool) {
        let Self { rng, workload, heals_at, genesis, .. } = self;
        for ticket in 0..2 {
            let start = rng.random_range(0..*heals_at / 2);
            let pause = rng.random_range(0..*heals_at / 8);
            workload.add_life_cycle(start, pause, ticket, genesis.founding().time);
        }
        // Too large to be sent unasked, or proposed before it has spread.
        workload.add(rng.random_range(0..*heals_at), [(0, ("hauler", bulk(50)))]);
        // What shows progress after healing, however much was done before it.
        workload.add(*heals_at, [(0, ("buyer2", vec![buy_and_retire(Amount(1))]))]);
        let mut changes = Vec::new();
        if has_election {
            changes = workload.election(rng.random_bool(0.5).then(|| rng.random_range(0..4)));
        }
        if genesis.protocol() < PROTOCOL {
            let upgrade = Upgrade { version: PROTOCOL, height: rng.random_range(8..14), release: name("This one") };
            changes.push(Change::ScheduleUpgrade { upgrade });
        }
        let mut then = Vec::new();
        // A pool can be proposed only under the protocol that has them.
        if genesis.protocol() == PROTOCOL && self.sabotage.is_none() && self.seed.is_multiple_of(2) {
            changes.push(add_pool());
            then = trading(2, genesis.founding().time);
        }
        if !changes.is_empty() {
            workload.add_proposal(2 * genesis.founding().parameters.timelock_ms, changes, then);
        }
    }
}
