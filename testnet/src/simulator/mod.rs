//! A seeded simulator. It runs the production replica, mempool and runtime over a network of slow lines, clocks and disks that fail
//! at its will, under a real registry workload, and a checker of its own watches what comes out.
//!
//! A seed decides everything, so a seed replays exactly.

mod checker;
mod database;
mod disk;
mod faults;
mod machine;
mod trading;
mod traitor;
mod workload;
mod world;

use std::collections::BTreeMap;

pub use checker::Violation;
use daucus_runtime::value::Hash;
use serde::Serialize;

/// Breaks an assumption that safety rests on, to show that the checker notices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sabotage {
    /// Two of the four validators each run twice, once on either side of a partition.
    TwoTwins,
    /// Every disk says that it has synced, and has not.
    DisksIgnoreSyncs,
}

/// What one seed did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Run {
    /// Simulating this again replays the run exactly.
    pub seed: u64,
    /// How often each fault struck, and each thing of note happened.
    pub counts: BTreeMap<&'static str, u64>,
    /// A hash of all that happened, in order.
    pub trace: Hash,
    /// The first of each kind that the checker found. Empty if all held.
    pub violations: Vec<Violation>,
}

/// Runs the network, workload and faults that one seed decides, and checks what comes out.
pub fn simulate(seed: u64, sabotage: Option<Sabotage>) -> Run {
    world::World::new(seed, sabotage).run()
}

/// Runs the seeds on every core, and calls `progress` after each.
pub fn simulate_many(seeds: std::ops::Range<u64>, progress: impl Fn() + Sync) -> Vec<Run> {
    on_every_core(seeds, |seed| simulate(seed, None), progress)
}

/// As [`simulate_many`], of two linked networks. Both have faults, their relayers lose, repeat and reorder, and under every
/// fifth seed the far one forks.
pub fn simulate_links(seeds: std::ops::Range<u64>, progress: impl Fn() + Sync) -> Vec<Run> {
    on_every_core(seeds, world::linked::run, progress)
}

fn on_every_core(seeds: std::ops::Range<u64>, run: impl Fn(u64) -> Run + Sync, progress: impl Fn() + Sync) -> Vec<Run> {
    // Threads of their own, since a replica shares rayon's pool to check signatures.
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let next = std::sync::Mutex::new(seeds);
    let take = || next.lock().ok()?.next();
    let work = || std::iter::from_fn(take).map(&run).inspect(|_| progress()).collect::<Vec<_>>();
    let mut runs: Vec<_> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    runs.sort_by_key(|run| run.seed);
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fixed_set_of_seeds_meets_every_fault_and_breaks_nothing() {
        let runs = simulate_many(0..100, || {});
        let failed: Vec<_> = runs.iter().filter(|run| !run.violations.is_empty()).collect();
        assert!(failed.is_empty(), "{failed:#?}");
        let expected = "lost,duplicated,partition,skew,crash,crash of all,crash in a write,torn write,wiped,restored,voting state lost,\
                        twin,bad block,lie,junk vote,equivocation reported,validator added,validator removed,later round,\
                        stall,return beside a dead link,false outline,withheld,bytes,\
                        upgrade among faults,block ahead of its protocol,\
                        state fetched,crash while joining,false answer,swap,seizure";
        for fault in expected.split(',') {
            assert!(runs.iter().any(|run| run.counts.contains_key(fault)), "no seed met: {fault}");
        }
    }

    #[test]
    fn two_linked_networks_keep_their_promise_through_faults_and_a_fork_freezes_the_link() {
        let runs = simulate_links(0..8, || {});
        let failed: Vec<_> = runs.iter().filter(|run| !run.violations.is_empty()).collect();
        assert!(failed.is_empty(), "{failed:#?}");
        let expected = "packet delivered,packet bounced,packet timed out,mirrors sent home,retired at home,mirror revoked,\
                        handover followed,link frozen,relay lost,relay repeated,relay refused,crash,partition";
        for what in expected.split(',') {
            assert!(runs.iter().any(|run| run.counts.contains_key(what)), "no seed met: {what}");
        }
        assert_eq!(simulate_links(1..2, || {}), runs[1..2]);
    }

    /// In each, a joining node's only peer that can serve it is a liar.
    #[test]
    fn a_liar_cannot_keep_a_node_from_joining() {
        let [replays, waits] = [5_573, 5_783].map(|seed| simulate(seed, None));
        assert_eq!((&replays.violations[..], replays.counts.get("old blocks awaited a new release")), (&[][..], None));
        assert_eq!((&waits.violations[..], waits.counts["old blocks awaited a new release"]), (&[][..], 1));
    }

    #[test]
    fn an_answer_of_old_blocks_is_not_lost_behind_one_of_new_blocks() {
        assert_eq!(simulate(61_016, None).violations, []);
    }

    #[test]
    fn the_checker_learns_of_a_block_that_no_honest_machine_announced() {
        assert_eq!(simulate(89_582, None).violations, []);
    }

    #[test]
    fn a_seed_replays_exactly() {
        assert_eq!(simulate(7, None), simulate(7, None));
        assert_ne!(simulate(7, None).trace, simulate(8, None).trace);
    }

    fn forks(seed: u64, sabotage: Sabotage) -> bool {
        simulate(seed, Some(sabotage)).violations.iter().any(|violation| matches!(violation, Violation::Fork { .. }))
    }

    #[test]
    fn two_twins_of_four_fork_the_chain() {
        assert!((0..3).all(|seed| forks(seed, Sabotage::TwoTwins)));
    }

    #[test]
    fn disks_that_ignore_syncs_fork_the_chain() {
        assert!((0..3).all(|seed| forks(seed, Sabotage::DisksIgnoreSyncs)));
    }
}
