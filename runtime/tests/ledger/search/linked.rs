//! Two linked ledgers, and a relayer that may prove anything that either has ever held, in any order.

use std::rc::Rc;

use daucus_runtime::certificate::CertificateId;
use daucus_runtime::chain::PROTOCOL;
use daucus_runtime::link::{Arrival, Passport};
use serde_json::{Value, json};

use super::*;
use crate::links::*;

/// As many as a side can have sent by depth 5.
const MOST_PACKETS: u64 = 7;

/// A side's state, and what that state lets a relayer send to the other.
struct End {
    r: Registry,
    proofs: Vec<(String, Value)>,
}

/// Each side's states since the start, the latest last.
#[derive(Clone)]
struct Linked([Vec<Rc<End>>; 2]);

impl End {
    fn of(r: Registry, other: &Registry) -> Rc<Self> {
        let update = r.update();
        let mut proofs = Vec::new();
        let height = r.tip.header.height;
        let mut offer =
            |kind, number, actions| proofs.push((format!("{kind} {number}, as of block {height}"), actions));
        for sequence in 1..=r.link().sent {
            offer("deliver", sequence, r.delivery(sequence));
        }
        // Also for packets that the other side has yet to send.
        for sequence in 1..=MOST_PACKETS {
            match r.record::<Arrival>(&(other.chain(), sequence)) {
                Some(_) => offer("acknowledge", sequence, json!([update, r.acknowledgement(sequence)])),
                None => offer("time-out", sequence, json!([update, r.timeout(sequence)])),
            }
        }
        for id in [1, 2] {
            if r.record::<Passport>(&CertificateId(id)).is_some_and(|passport| passport.revocation.is_some()) {
                offer("show-revocation", id, json!([update, r.passport(id)]));
            }
        }
        Rc::new(Self { r, proofs })
    }
}

impl Linked {
    fn of(home: &Registry, far: &Registry) -> Self {
        Self([vec![End::of(home.clone(), far)], vec![End::of(far.clone(), home)]])
    }

    fn latest(&self, side: usize) -> &Registry {
        &self.0[side].last().unwrap().r
    }

    fn after(&self, side: usize, step: impl FnOnce(&mut Registry)) -> Self {
        let mut r = self.latest(side).clone();
        step(&mut r);
        let other = self.latest(1 - side);
        check(&r, other).unwrap();
        assert!(r.link().frozen.is_none() && r.link().sent <= MOST_PACKETS);
        let mut next = self.clone();
        next.0[side].push(End::of(r, other));
        next
    }
}

/// What the holders and the officers of one side can send.
fn local_moves(side: usize) -> Vec<(&'static str, &'static str, Value)> {
    let symbol = ["C-BIOW", MIRRORS][side];
    let mut moves = vec![("freeze", "registrar", freeze("buyer2")), ("revoke", "operator", revoke(1))];
    moves.extend(["a stranger", "buyer"].map(|receiver| ("send", "buyer", send(receiver, symbol, &grams(1)))));
    for amount in AMOUNTS.map(grams) {
        moves.push(("send", "buyer", send("buyer2", symbol, &amount)));
        moves.push(("retire", "buyer", with(retire(&amount), "symbol", json!(symbol))));
    }
    moves
}

impl World for Linked {
    /// A header stands for its chain's whole past, so only the order of the two sides' moves is left out.
    fn identity(&self) -> Hash {
        Hash::of("world", &[0, 1].map(|side| self.latest(side).tip.header.hash()))
    }

    fn each_successor(&self, visit: &mut dyn FnMut(&str, &dyn Fn() -> Self)) {
        for (side, place) in [(0, "at home"), (1, "far")] {
            let local =
                local_moves(side).into_iter().map(|(kind, by, action)| (format!("{kind} {action}"), by, action));
            let proofs = self.0[1 - side].iter().flat_map(|end| &end.proofs);
            let relayed = proofs.map(|(name, actions)| (name.clone(), "hauler", actions.clone()));
            for (name, sender, actions) in local.chain(relayed) {
                if is_accepted(&self.latest(side).rehearse(sender, actions.clone())) {
                    visit(&format!("{name}, {place}"), &|| self.after(side, |r| drop(r.ok(sender, actions.clone()))));
                }
            }
            visit(&format!("wait {place}"), &|| self.after(side, wait_an_hour));
        }
    }
}

/// As long as a packet has to arrive.
fn wait_an_hour(r: &mut Registry) {
    r.wait_ms(HOUR);
    r.tick();
}

/// The far buyer holds two grams of mirrors. In the second, a packet is also on its way in each direction.
fn starts() -> Vec<Linked> {
    let [home, mut far] = ["Home", "Far"].map(|name| network(name, PROTOCOL));
    let mut home = with_two_certificates(home);
    home.ok("buyer", buy(1, &grams(5)));
    home.govern(json!([open_link(LINK, &far)]));
    far.govern(json!([open_link(LINK, &home)]));
    home.ok("buyer", send("buyer", "C-BIOW", &grams(2)));
    carry(&mut home, &mut far, 1);
    let mirrored = Linked::of(&home, &far);

    // Both clocks agree, so that an hour's wait on either side ends on a deadline.
    let now = home.now.max(far.now).plus_ms(1_000);
    (home.now, far.now) = (now, now);
    home.ok("buyer", send("buyer2", "C-BIOW", &grams(2)));
    far.ok("buyer", send("buyer2", MIRRORS, &grams(1)));
    vec![mirrored, Linked::of(&home, &far)]
}

#[test]
fn the_links_promise_holds_after_every_short_sequence_on_two_ledgers() {
    let search = Search::run(&starts(), 3);
    let kinds = ["acknowledge", "deliver", "freeze", "retire", "revoke", "send", "show-revocation", "time-out", "wait"];
    assert_eq!(search.kinds, kinds.map(String::from).into(), "each kind of move must be made");
}
