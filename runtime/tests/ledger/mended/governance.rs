//! Pauses, freezes, and decisions that arrive late.

use daucus_genesis::sandbox::seeded_validator;
use daucus_runtime::account::Account;
use daucus_runtime::value::Timestamp;
use serde_json::{Value, json};

use super::both;
use crate::registry::*;

/// Passes a change, lets `meanwhile` happen, and only then executes it.
fn overtaken(r: &mut Registry, change: Value, meanwhile: impl Fn(&mut Registry)) -> String {
    let execute = r.pass(json!([change]));
    r.wait_ms(r.tip.parameters.timelock_ms);
    meanwhile(r);
    r.outcome("buyer2", execute)
}

fn unfreeze() -> Value {
    json!({ "type": "unfreeze_account", "account": "@buyer" })
}

#[test]
fn a_passed_change_does_not_end_a_later_pause_freeze_or_schedule() {
    let schedule = |r: &mut Registry| {
        let upgrade = json!({ "version": 3, "height": r.tip.next_height() + 1_000, "release": "R" });
        r.govern(json!([{ "type": "schedule_upgrade", "upgrade": upgrade }]));
    };
    let outcomes = both(|r| {
        r.ok("registrar", freeze("buyer"));
        schedule(r);
        [
            overtaken(r, unfreeze(), |r| drop(r.ok("registrar", json!([unfreeze(), freeze("buyer")])))),
            overtaken(r, json!({ "type": "cancel_upgrade" }), schedule),
            overtaken(r, json!({ "type": "resume" }), |r| drop(r.ok("pauser", pause()))),
        ]
    });
    assert_eq!(outcomes, [["ok"; 3], ["changed_since"; 3]]);
}

#[test]
fn a_registrar_lifts_only_the_freeze_that_it_saw() {
    let mut r = Registry::new();
    r.ok("registrar", freeze("buyer"));
    let lift = |r: &Registry| json!({ "type": "lift_freeze", "account": "@buyer", "seen": r.tip.header.height });
    let signed = lift(&r);
    r.ok("registrar", json!([unfreeze(), freeze("buyer")]));
    r.refused("registrar", signed, "changed_since");
    r.ok("registrar", lift(&r));
}

#[test]
fn a_pause_outlasts_the_vote_that_takes_a_role_away() {
    let outcomes = both(|r| {
        r.govern(json!([{ "type": "set_parameter", "parameter": "timelock_ms", "value": 48 * Timestamp::HOUR_MS }]));
        r.ok("pauser", pause());
        r.wait_ms(Timestamp::DAY_MS);
        r.dismiss("operator", "operator");
        r.outcome("buyer", transfer("buyer2", "USDC", "1"))
    });
    assert_eq!(outcomes, ["ok", "paused"]);
}

#[test]
fn a_pauser_can_pause_again_once_governance_has_resumed() {
    let outcomes = both(|r| {
        r.ok("pauser", pause());
        r.govern(json!([{ "type": "resume" }]));
        r.outcome("pauser", pause())
    });
    assert_eq!(outcomes, ["too_early", "ok"]);
}

#[test]
fn during_a_pause_only_governance_revokes_and_anyone_takes_a_permission_away() {
    let stock = |r: &mut Registry| {
        r.certify(&[r.batch(1), r.batch(2)]);
        r.ok("bridge", bridge_in(&verra(1, 1), 1));
        r.ok("pauser", pause());
    };
    let revoke_batch = json!({ "type": "revoke_mass_id", "mass_id": Registry::new().batch(2).id, "reason": "R" });
    let outcomes = both(|r| {
        stock(r);
        [
            r.outcome("operator", revoke(1)),
            r.outcome("operator", revoke_batch.clone()),
            r.outcome("bridge", report_spent(&verra(1, 1))),
            r.outcome("operator", json!({ "type": "close_offer", "offer": 1 })),
            r.outcome(
                "endorser",
                json!({ "type": "withdraw_accreditation", "participant": "%recycler", "role": "recycler" }),
            ),
        ]
    });
    assert_eq!(outcomes, [["ok", "ok", "ok", "paused", "paused"], ["paused", "paused", "paused", "ok", "ok"]]);

    let mut r = Registry::new();
    stock(&mut r);
    r.govern(json!([revoke(1), revoke_batch, revoke(3)]));
    assert!((1..=3).all(|id| r.certificate(id).revocation.is_some()));
}

#[test]
fn a_frozen_owner_can_end_what_a_thief_set_up() {
    let outcomes = both(|r| {
        r.certify(&[r.batch(1)]);
        r.ok("buyer", json!([buy(1, "2"), grant_mandate("1"), resell("1", "0.01")]));
        r.ok("registrar", freeze("buyer"));
        [json!({ "type": "end_mandate", "mandate": 1 }), json!({ "type": "close_offer", "offer": 3 })]
            .map(|action| r.outcome("buyer", action))
    });
    assert_eq!(outcomes, [["frozen"; 2], ["ok"; 2]]);
}

#[test]
fn a_registrar_corrects_any_country_but_its_own() {
    let mut r = Registry::new();
    let set = |name| json!({ "type": "set_country", "account": address(name), "country": "PT" });
    r.refused("registrar", set("registrar"), "own_work");
    r.ok("registrar", set("buyer"));
    assert_eq!(r.record::<Account>(&address("buyer")).unwrap().country.to_string(), "PT");
}

#[test]
fn the_validators_that_one_block_admits_count_together() {
    let outcomes = both(|r| {
        let chain = r.tip.header.chain;
        let changes = [4, 5]
            .map(|number| json!({ "type": "add_validator", "candidate": seeded_validator(number, Some(&chain)), "power": 1 }));
        r.outcome("council1", json!({ "type": "propose", "title": "Two more", "changes": changes }))
    });
    assert_eq!(outcomes, ["ok", "validator_power"]);
}
