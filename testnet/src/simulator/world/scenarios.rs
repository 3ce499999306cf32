//! Faults that are too particular for chance to find, staged by hand.

use daucus_node::replica::{Message, proposer_index};
use daucus_runtime::chain::VoteKind;
use daucus_runtime::value::Amount;

use super::*;
use crate::actions::buy_and_retire;

/// Four honest machines that send whole messages, with nothing to do, and no fault but those that a test stages.
fn calm() -> World {
    let mut world = World::bare(0, &GENESIS, (0..4).map(|validator| (validator, Character::Honest)), Weather::FAIR);
    for machine in world.machines.iter_mut() {
        machine.speaks_version_2 = false;
    }
    world.schedule(0, Happening::Clients);
    world
}

fn advance_until(world: &mut World, mut is_reached: impl FnMut(&mut World) -> bool) {
    while !is_reached(world) {
        assert!(world.ticks.get() < 30_000 && world.checker.violations.is_empty(), "{:?}", world.checker.violations);
        world.advance();
    }
}

#[test]
fn one_transaction_on_an_idle_chain_commits_within_two_rounds_of_a_dead_proposer() {
    let mut world = calm();
    advance_until(&mut world, |world| world.ticks.get() > 10_000);
    assert_eq!(world.checker.height(), 1, "an idle chain makes no blocks");
    let dead = proposer_index(4, 2, 0);
    world.crash(dead);
    world.machines[dead].due = u64::MAX;
    world.workload.add(0, [(0, ("buyer", vec![buy_and_retire(Amount(1))]))]);

    advance_until(&mut world, |world| world.machines[0].height() == 2);
    let block = world.machines[0].disk.lock().database.blocks[&2].0.clone();
    assert_eq!((block.commit.round, block.block.transactions.len()), (1, 1));
}

#[test]
fn the_chain_resumes_after_a_restart_with_one_node_locked_and_the_rest_without_that_polka() {
    let mut world = calm();
    let vote = |happening: &Happening, kind| match happening {
        Happening::Approach { to, cargo: Cargo::Message(Message::Vote(it)), .. } if it.vote.kind == kind => {
            Some((*to, it.vote.block))
        }
        _ => None,
    };
    advance_until(&mut world, |world| {
        world.agenda.retain(|_, it| vote(it, VoteKind::Prevote).is_none_or(|(to, _)| to == 0));
        world.agenda.values().any(|it| matches!(vote(it, VoteKind::Precommit), Some((_, Some(_)))))
    });
    world.agenda.clear();
    (0..4).for_each(|machine| world.crash(machine));
    advance_until(&mut world, |world| world.machines.iter().all(|machine| machine.height() == 1));
    assert_eq!(world.checker.violations, []);
}
