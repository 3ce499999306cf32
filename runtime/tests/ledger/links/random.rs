//! Any sequence of sending, retiring, revoking and relaying, with proofs that are often stale or repeated.

use daucus_runtime::action::Action;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

const STEPS: usize = 150;

/// Checks the link's promise after each step, and tells of each action whether it succeeded.
pub fn play(seed: u64, mut tell: impl FnMut(&'static str, bool)) {
    println!("seed {seed}");
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut sides: [Registry; 2] = mirrored().into();
    let mut posted: [Vec<Value>; 2] = Default::default();
    let mut step = |r: &mut Registry, sender: &str, actions: Value| {
        let actions = if actions.is_array() { actions } else { json!([actions]) };
        let parsed: Vec<Action> = r.body(sender, actions.clone()).actions.to_vec();
        match r.send(sender, actions).failure.and_then(|failure| failure.action) {
            Some(index) => tell(parsed[index as usize].name(), false),
            None => parsed.iter().for_each(|action| tell(action.name(), true)),
        }
    };
    for _ in 0..STEPS {
        let side = rng.random_range(0..2);
        let other = sides[1 - side].clone();
        let r = &mut sides[side];
        let tonnes = format!("0.{}", rng.random_range(1..10));
        let to = ["buyer", "buyer", "buyer2", "a stranger"][rng.random_range(0..4)];
        let mut recent = |sent: u64| sent.saturating_sub(rng.random_range(0..3)).max(1);
        let (theirs, ours) = (recent(other.link().sent), recent(r.link().sent));
        match rng.random_range(0..40) {
            0..8 => step(r, "buyer", send(to, ["C-BIOW", MIRRORS][side], &tonnes)),
            8 => step(r, "buyer", send(to, "C-BIOW", "99")),
            9..12 => step(r, "buyer", retire_mirrors(&tonnes)),
            12 => step(r, "operator", revoke(2)),
            13 | 14 => sides.iter_mut().for_each(|r| r.wait_ms(HOUR)),
            15..22 if theirs <= other.link().sent => posted[side].push(other.delivery(theirs)),
            22..26 if other.record::<Arrival>(&(r.chain(), ours)).is_some() => {
                posted[side].push(json!([other.update(), other.acknowledgement(ours)]))
            }
            22..28 => posted[side].push(json!([other.update(), other.timeout(ours)])),
            28 if side == 1 => step(r, "hauler", other.passport(rng.random_range(1..3))),
            _ if !posted[side].is_empty() => {
                let place = rng.random_range(posted[side].len().saturating_sub(4)..posted[side].len());
                step(r, "hauler", posted[side][place].clone());
            }
            _ => {}
        }
        check(&sides[0], &sides[1]).unwrap();
        assert!(sides.iter().all(|r| r.link().frozen.is_none()));
    }

    let [home, far] = &mut sides;
    let forked = Header { state_root: Hash::ZERO, ..far.tip.header.clone() };
    step(home, "hauler", json!([far.update(), report_fork(&far.tip.validators, &far.tip.header)]));
    (0..2).for_each(|_| step(home, "hauler", json!([far.update(), report_fork(&far.tip.validators, &forked)])));
    step(home, "hauler", far.update());
}
