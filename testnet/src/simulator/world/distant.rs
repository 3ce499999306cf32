//! What must hold between distant sites. Time is the simulator's, so these figures are the same on any machine.

use daucus_genesis::sandbox::{SEEDED_PARTICIPANT_KEY, batch};
use daucus_node::join::{Desk, Standing};
use daucus_runtime::chain::Verified;
use daucus_runtime::governance::Parameters;
use daucus_runtime::state::{State, Table};
use daucus_runtime::value::Amount;

use super::*;
use crate::actions::{buy_and_retire, certification};
use crate::simulator::database::Database;
use crate::simulator::workload::bulk;

/// Honest validators with the default timeouts, linked and past their first block. Any further machines follow.
fn sites(validators: usize, machines: usize, round_trip_ms: u64, kbit: u64) -> World {
    let mut founding = sandbox::seeded(validators, GENESIS.founding().time);
    founding.parameters = Parameters::default();
    let genesis = Box::leak(Box::new(Genesis::new(founding).unwrap()));
    let weather = Weather { loss_percent: 0, delay_ms: round_trip_ms / 2..=round_trip_ms / 2 };
    let mut world = World::bare(0, genesis, (0..machines).map(|number| (number, Character::Honest)), weather);
    for machine in world.machines.iter_mut() {
        machine.set_line(Some(kbit));
    }
    world.schedule(0, Happening::Upkeep);
    world.pass(5_000);
    assert_eq!(world.checker.height(), 1);
    world
}

impl World {
    /// How long it takes until something holds.
    #[track_caller]
    fn time_until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) -> u64 {
        let started = self.ticks.get();
        while !holds(self) {
            let heights: Vec<_> = self.machines.iter().map(Machine::height).collect();
            assert!(self.ticks.get() < started + 300_000, "it never came to pass; the heights are {heights:?}");
            assert_eq!(self.checker.violations, []);
            self.advance();
        }
        self.ticks.get() - started
    }

    fn pass(&mut self, ms: u64) {
        let end = self.ticks.get() + ms;
        self.time_until(|world| world.ticks.get() >= end);
    }

    fn submit(&mut self, machine: usize, tx: &Verified) {
        self.act(machine, |replica| replica.submit(tx).map(Result::unwrap));
    }

    fn replica(&self, machine: usize) -> &Replica {
        self.machines[machine].replica.as_ref().unwrap()
    }

    /// How long a small transaction takes until it is final at the machine that it was sent to.
    #[track_caller]
    fn pay(&mut self, machine: usize) -> u64 {
        let tx = self.workload.sign("buyer", vec![buy_and_retire(Amount(1))]);
        self.submit(machine, &tx);
        let ms = self.time_until(|world| !world.replica(machine).is_pending(&tx.id()));
        assert!(self.checker.is_acknowledged(&tx.id()));
        ms
    }

    /// Sends large transactions to a machine, and returns them.
    fn import(&mut self, machine: usize, count: usize, rows: u64) -> Vec<Verified> {
        let senders = ["hauler", "generator", "recycler"].into_iter().cycle().take(count);
        let imports: Vec<_> = senders.map(|sender| self.workload.sign(sender, bulk(rows))).collect();
        for tx in imports.iter() {
            self.submit(machine, tx);
        }
        imports
    }

    fn has_everywhere(&self, transactions: &[Verified]) -> bool {
        let mut running = self.machines.iter().filter(|machine| machine.replica.is_some());
        transactions.iter().all(|tx| self.checker.is_acknowledged(&tx.id()))
            && running.all(|machine| machine.height() == self.checker.height())
    }

    fn cut_power(&mut self, machine: usize) {
        self.stop(machine, false);
        self.machines[machine].due = u64::MAX;
    }

    fn power_up(&mut self, machine: usize) {
        self.machines[machine].due = self.ticks.get();
        self.time_until(|world| world.machines[machine].replica.is_some());
    }

    /// One of the counts of bytes, as a percentage of these transactions.
    fn copies_percent(&self, count: &str, transactions: &[Verified]) -> u64 {
        100 * self.counts[count] / transactions.iter().map(|tx| tx.bytes().0.len() as u64).sum::<u64>()
    }
}

#[test]
fn a_flood_crosses_each_link_about_once_at_the_speed_of_the_line_and_a_payment_goes_ahead_of_it() {
    for (validators, round_trip_ms, kbit, count, rows) in
        [(4, 80, 20_000, 32, 500), (7, 300, 2_000, 12, 400), (10, 600, 5_000, 12, 400)]
    {
        let mut world = sites(validators, validators, round_trip_ms, kbit);
        let started = world.ticks.get();
        let imports = world.import(0, count, rows);
        let mut waits = Vec::new();
        for machine in (0..validators).cycle() {
            waits.push(world.pay(machine));
            if imports.iter().all(|tx| world.checker.is_acknowledged(&tx.id())) {
                break;
            }
        }
        world.time_until(|world| world.has_everywhere(&imports));

        let copies = world.copies_percent("bulk bytes", &imports);
        let took_ms = world.ticks.get() - started;
        waits.sort_unstable();
        let usual_ms = waits[waits.len() * 3 / 4];
        let longest_ms = waits[waits.len() - 1];
        let least_ms = (count * imports[0].bytes().0.len() * (validators - 1) * 8) as u64 / kbit;
        let figures =
            format!("{validators} validators: {copies}%, {took_ms} of {least_ms} ms, payments in {waits:?} ms");
        assert!(copies < 102 * (validators as u64 - 1), "{figures}");
        assert!(validators > 4 || world.copies_percent("bytes", &imports) < 450, "{figures}");
        assert!(took_ms < 3 * least_ms / 2 + 10 * round_trip_ms, "{figures}");
        assert!(usual_ms < 200 + 3 * round_trip_ms, "{figures}");
        // A node that is last to get a large transaction must have it before it can go on to the payment's block.
        assert!(longest_ms < 1_000 + 3 * round_trip_ms + least_ms / count as u64, "{figures}");
    }
}

#[test]
fn a_stall_makes_nothing_be_sent_again() {
    let mut world = sites(4, 4, 80, 5_000);
    let imports = world.import(0, 16, 400);
    for stall in 0.. {
        world.stall(0, 1 + stall % 3, 3_000);
        world.pass(3_500);
        if world.has_everywhere(&imports) {
            break;
        }
    }
    assert!(world.counts["stall"] >= 3);
    assert!(world.copies_percent("bulk bytes", &imports) < 305, "{}%", world.copies_percent("bulk bytes", &imports));
}

#[test]
fn a_validator_on_a_thin_line_holds_nobody_up_and_gets_each_transaction_once() {
    let mut world = sites(4, 4, 80, 20_000);
    world.machines[3].set_line(Some(1_000));
    let imports = world.import(0, 16, 400);
    let for_the_others = world.time_until(|world| imports.iter().all(|tx| world.checker.is_acknowledged(&tx.id())));
    let for_it = world.time_until(|world| world.has_everywhere(&imports));
    assert!(for_the_others < 8_000 && for_it > 10_000, "{for_the_others} and {for_it} ms");
    assert!(world.copies_percent("bulk bytes", &imports) < 305, "{}%", world.copies_percent("bulk bytes", &imports));
}

#[test]
fn a_new_node_syncs_over_a_thin_line_with_each_block_sent_once() {
    let mut world = sites(4, 5, 80, 20_000);
    world.cut_power(4);
    let imports = world.import(0, 20, 500);
    world.time_until(|world| world.has_everywhere(&imports));
    world.machines[4].set_line(Some(1_000));
    world.counts.remove("bulk bytes");
    world.power_up(4);
    assert!(world.time_until(|world| world.has_everywhere(&imports)) > 30_000);
    assert!(world.copies_percent("bulk bytes", &imports) < 105, "{}%", world.copies_percent("bulk bytes", &imports));
}

#[test]
fn dead_validators_cost_a_round_trip_a_turn_once_they_have_missed_a_few_heights() {
    for (validators, most_ms) in [(4, 300), (10, 500)] {
        let mut world = sites(validators, validators, 80, 20_000);
        let living = validators - (validators - 1) / 3;
        (living..validators).for_each(|machine| world.cut_power(machine));
        for _ in 0..4 {
            world.pay(0);
        }
        let longest_ms = (0..2 * validators).map(|_| world.pay(0)).max().unwrap();
        assert!(longest_ms <= most_ms, "{validators} validators: {longest_ms} ms");
    }
}

#[test]
fn a_validator_that_is_connected_but_does_not_vote_is_not_waited_for() {
    let mut world = sites(4, 4, 80, 20_000);
    world.cut_power(3);
    world.machines[3].disk.lock().files = Default::default();
    world.machines[3].lost_its_voting_state = true;
    world.power_up(3);
    let waits: Vec<_> = (0..12).map(|_| world.pay(0)).collect();
    assert!(waits[4..].iter().all(|ms| *ms < 600), "{waits:?}");
}

#[test]
fn validators_that_lose_power_in_turn_are_needed_again_at_once() {
    let mut world = sites(4, 4, 80, 20_000);
    for machine in [1, 2, 3, 1] {
        world.cut_power(machine);
        // Without the one that came back last, there would be no quorum.
        assert!(world.pay(0) < 5_000);
        world.power_up(machine);
    }
    assert!(world.counts["return beside a dead link"] > 0);
}

#[test]
fn a_large_transaction_outlives_the_validator_that_was_spreading_it() {
    let mut world = sites(4, 4, 80, 20_000);
    world.machines[2..].iter_mut().for_each(|machine| machine.set_line(Some(500)));
    let imports = world.import(0, 1, 500);
    world.time_until(|world| world.replica(1).is_pending(&imports[0].id()));
    world.cut_power(0);
    world.time_until(|world| world.has_everywhere(&imports));
}

#[test]
fn validators_that_are_not_all_in_touch_work_through_the_others_and_so_does_a_follower() {
    let mut world = sites(4, 5, 80, 20_000);
    // Validator 3 is dead, so the two ends of the line 0, 1, 2 need each other. Only validator 0 knows the follower.
    world.severed.extend([(0, 2), (1, 4), (2, 4)]);
    world.cut_power(3);
    world.pass(15_000);
    assert!(world.counts["dead link"] > 0);
    for machine in [0, 1, 2, 4, 0, 2] {
        assert!(world.pay(machine) < 2_000);
    }
    let imports = world.import(4, 2, 300);
    world.time_until(|world| world.has_everywhere(&imports));
}

#[test]
fn a_node_is_not_ready_while_work_waits_and_no_block_comes() {
    let mut world = sites(4, 4, 80, 20_000);
    for machine in [2, 3] {
        world.cut_power(machine);
        world.machines[machine].disk.lock().files = Default::default();
        world.machines[machine].lost_its_voting_state = true;
        world.power_up(machine);
    }
    world.pass(20_000);
    assert!(world.replica(0).health().ready, "it is in touch with all, and nothing waits");
    let tx = world.workload.sign("buyer", vec![buy_and_retire(Amount(1))]);
    world.submit(0, &tx);
    assert!(world.time_until(|world| !world.replica(0).health().ready) < 11_000);
}

#[test]
fn the_chain_goes_on_after_every_clock_has_run_ahead_and_its_time_waits_for_theirs() {
    let mut world = sites(4, 4, 80, 20_000);
    let true_epoch = world.genesis.founding().time;
    let time = |world: &World| world.replica(0).tip().header.time;
    for machine in world.machines.iter() {
        machine.set_clock(true_epoch.plus_ms(30 * Timestamp::MINUTE_MS));
    }
    world.pay(0);
    for machine in world.machines.iter() {
        machine.set_clock(true_epoch);
    }
    world.pass(1_000);
    let ahead = time(&world);
    let height = world.checker.height();
    assert!((0..4).all(|machine| world.pay(machine) < 1_000));
    world.pass(Timestamp::MINUTE_MS + 1_000);
    assert_eq!(
        (world.checker.height(), time(&world)),
        (height + 5, ahead.plus_ms(5)),
        "four payments, and a heartbeat"
    );
}

#[test]
fn a_node_that_comes_back_behind_is_at_no_moment_ready_before_it_has_caught_up() {
    let mut world = sites(4, 4, 80, 20_000);
    world.cut_power(3);
    for _ in 0..4 {
        world.pay(0);
    }
    world.power_up(3);
    world.time_until(|world| world.replica(3).health().ready);
    assert_eq!(world.machines[3].height(), world.checker.height());
}

/// A follower that has lost its database after some work, and has fetched a part of the state: the batches, at least.
fn joining_halfway() -> World {
    let mut world = sites(4, 5, 80, 2_000);
    let now = world.genesis.founding().time;
    for ticket in 0..20 {
        let [submission, ..] = certification(batch(&SEEDED_PARTICIPANT_KEY, ticket, now.minus_ms(Timestamp::DAY_MS)));
        world.workload.add(0, [(0, submission)]);
    }
    world.schedule(0, Happening::Clients);
    world.time_until(|world| world.workload.is_done());
    world.pay(0);
    world.stop(4, true);
    world.machines[4].disk.lock().database = Database::new(world.genesis);
    world.machines[4].joins_by_state = true;
    let batches = Table::MassId.span(&());
    world.time_until(|world| world.machines[4].disk.lock().database.fetched.scan(&batches).count() >= 10);
    world
}

#[test]
fn a_joining_node_whose_peer_lets_go_of_its_state_ends_with_a_later_one_and_no_stale_index_entry() {
    let mut world = joining_halfway();
    world.stop(4, true);
    world.machines[4].due = u64::MAX;
    let now = world.genesis.founding().time;
    for ticket in 0..20 {
        let [_, audit, _] = certification(batch(&SEEDED_PARTICIPANT_KEY, ticket, now.minus_ms(Timestamp::DAY_MS)));
        world.workload.add(0, [(0, audit)]);
    }
    world.time_until(|world| world.workload.is_done());
    world.pay(0);
    world.machines.iter_mut().for_each(|machine| machine.desk = Desk::default());
    world.machines[4].due = 0;

    world.time_until(|world| matches!(world.machines[4].standing(), Standing::FetchingState { is_mixed: true, .. }));
    world.time_until(|world| world.is_finished());
    world.checker.inspect(&world.machines[4].disk.lock().database);
    assert_eq!((world.counts["state fetched"], &world.checker.violations[..]), (1, &[][..]));
}

#[test]
fn a_joining_node_that_is_left_with_peers_of_version_1_replays_the_chain() {
    let mut world = joining_halfway();
    world.stop(4, true);
    world.machines[4].speaks_version_2 = false;
    world.time_until(|world| world.is_finished());
    world.checker.inspect(&world.machines[4].disk.lock().database);
    assert_eq!((world.counts.get("state fetched"), &world.checker.violations[..]), (None, &[][..]));
}
