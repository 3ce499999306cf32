//! Every sequence of moves in a tiny world, up to a depth, on the real runtime. The promises are checked after each
//! block, as in any test here. `DAUCUS_SEARCH_DEPTH` goes deeper.

mod linked;
mod single;

use std::collections::{BTreeMap, BTreeSet};

use daucus_runtime::chain::Receipt;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::{Amount, Hash};

use crate::registry::*;

/// The amounts that a move can name, in grams or in millionths of a share.
const AMOUNTS: [u64; 3] = [1, 2, 3];

fn grams(amount: u64) -> String {
    Amount(amount).to_string()
}

/// The vault holds certificate 1, of three grams, and certificate 2, of two.
fn with_two_certificates(mut r: Registry) -> Registry {
    r.certify(&[r.batch_in_grams(1, 3), r.batch_in_grams(2, 2)]);
    r
}

/// No sum is large here, so an overflow could only be a total that has gone wrong.
fn is_accepted(rehearsal: &Receipt) -> bool {
    assert!(rehearsal.failure.as_ref().is_none_or(|failure| failure.refusal != Refusal::Overflow));
    rehearsal.failure.is_none()
}

trait World: Sized {
    /// The same for two worlds only if they have the same futures.
    fn identity(&self) -> Hash;

    /// Tries every move, and hands over the world after each that is not refused.
    fn each_successor(&self, visit: &mut dyn FnMut(&str, &dyn Fn() -> Self));
}

#[derive(Default)]
struct Search {
    /// How many more moves have been tried from each world.
    explored: BTreeMap<Hash, usize>,
    path: Vec<String>,
    moves: u64,
    /// The first word of each move that was made.
    kinds: BTreeSet<String>,
}

impl Search {
    fn run(starts: &[impl World], usual_depth: usize) -> Self {
        let depth = std::env::var("DAUCUS_SEARCH_DEPTH").map_or(usual_depth, |depth| depth.parse().unwrap());
        let mut search = Self::default();
        for (start, number) in starts.iter().zip(1..) {
            search.path = vec![format!("start {number}")];
            search.explore(start, depth);
        }
        println!("to depth {depth}: {} moves, {} states", search.moves, search.explored.len());
        search
    }

    fn explore(&mut self, world: &impl World, depth: usize) {
        let identity = world.identity();
        if self.explored.get(&identity).is_some_and(|before| *before >= depth) {
            return;
        }
        self.explored.insert(identity, depth);
        if depth == 0 {
            return;
        }
        world.each_successor(&mut |name, make| {
            self.path.push(name.into());
            self.moves += 1;
            self.kinds.insert(name.split(' ').next().unwrap().into());
            self.explore(&make(), depth - 1);
            self.path.pop();
        });
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("the way there: {:#?}", self.path);
        }
    }
}
