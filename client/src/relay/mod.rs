//! Relaying: proving each of two linked networks' records to the other.
//!
//! A round reads both chains, and sends what they show to be waiting. So a relayer can be stopped at any moment, and any
//! number can work at once. Both chains check all that it sends.

mod carrying;
mod end;
mod forks;
mod leg;
mod node;

use std::time::{Duration, Instant};

use anyhow::{Context, bail};
pub use carrying::Carried;
pub use end::{Attested, End};
pub use leg::Round;
pub use node::NodeEnd;

use leg::{Leg, Notes};

const POLL: Duration = Duration::from_millis(100);
/// Time alone can make work: a deadline passes, or trust runs low.
const IDLE_ROUND: Duration = Duration::from_secs(1);
/// How often in a row [`Relayer::clear`] tries a round that was overtaken, and carried nothing.
const FRUITLESS_ROUNDS: u32 = 50;

/// Carries both ways between two ends.
pub struct Relayer<E> {
    /// The two networks.
    pub ends: [E; 2],
    notes: [Notes; 2],
}

impl<E: End> Relayer<E> {
    /// What people and metrics call the two ends.
    pub const SIDES: [&'static str; 2] = ["near", "far"];

    /// Each end must have a link to the other.
    pub fn new(ends: [E; 2]) -> Self {
        Self { ends, notes: Default::default() }
    }

    /// Carries what waits now, and says how it went towards each end. Trouble one way does not hold up the other.
    pub async fn round(&mut self) -> [anyhow::Result<Round>; 2] {
        let Self { ends: [one, other], notes: [for_one, for_other] } = self;
        futures::join!(Leg::run(other, one, for_one), Leg::run(one, other, for_other)).into()
    }
}

impl Relayer<NodeEnd<'_>> {
    /// Goes on until nothing is left, and gives what it carried to each end.
    pub async fn clear(&mut self) -> anyhow::Result<[Carried; 2]> {
        let mut carried = [Carried::default(); 2];
        let mut fruitless = 0;
        while fruitless < FRUITLESS_ROUNDS {
            let rounds = self.round().await;
            for (sum, round) in carried.iter_mut().zip(&rounds) {
                round.iter().for_each(|round| *sum += round.carried);
            }
            let going = || rounds.iter().flatten();
            if going().any(|round| round.carried != Carried::default()) {
                fruitless = 0;
            } else if going().any(|round| round.was_overtaken || (round.pending > 0 && round.stuck.is_empty()))
                && rounds.iter().all(Result::is_ok)
            {
                fruitless += 1;
                tokio::time::sleep(POLL).await;
            } else {
                for ((end, side), round) in self.ends.iter().zip(Self::SIDES).zip(rounds) {
                    let towards = || format!("cannot carry everything to the {side} network, \"{}\"", end.network());
                    if let Some(stuck) = round.with_context(towards)?.stuck.first() {
                        bail!("{}: {stuck}", towards());
                    }
                }
                return Ok(carried);
            }
        }
        bail!("packets are still pending after {FRUITLESS_ROUNDS} tries; one of the nodes may be behind its chain")
    }

    /// Makes a round whenever either chain has a new block, and tells of each. It never ends.
    pub async fn keep_on(&mut self, mut tell: impl FnMut(&NodeEnd, usize, anyhow::Result<Round>)) {
        loop {
            let seen = self.heights().await;
            let rounds = self.round().await;
            let has_failed = rounds.iter().any(Result::is_err);
            rounds.into_iter().enumerate().for_each(|(place, round)| tell(&self.ends[place], place, round));

            let since = Instant::now();
            tokio::time::sleep(POLL).await;
            while since.elapsed() < IDLE_ROUND && self.heights().await == seen {
                tokio::time::sleep(if has_failed { IDLE_ROUND } else { POLL }).await;
            }
        }
    }

    async fn heights(&self) -> (Option<u64>, Option<u64>) {
        futures::join!(self.ends[0].height(), self.ends[1].height())
    }
}
