//! Holds, forfeits, and covers from the vault.

use daucus_runtime::certificate::CertificateId;
use daucus_runtime::credit::Holder;
use daucus_runtime::event::Event;
use daucus_runtime::purchase::{Purchase, PurchaseId};
use daucus_runtime::revocation::Cover;
use daucus_runtime::reward::{ClaimReward, RewardRole, RewardTree};
use serde_json::{Value, json};

use crate::registry::*;

fn place(on: &Value) -> Value {
    json!({ "type": "place_hold", "on": on, "reason": "An inquiry" })
}

fn lift(on: &Value, seen: u64) -> Value {
    json!({ "type": "lift_hold", "on": on, "seen": seen })
}

/// The hauler's claim on the purchase that these events tell of.
fn haulers(events: &[Event]) -> ClaimReward {
    let claim = events.iter().find_map(|event| {
        let Event::RewardsFixed { purchase, allocations } = event else { return None };
        let place = allocations.iter().position(|allocation| allocation.role == RewardRole::Hauler)?;
        RewardTree::new(*purchase, allocations).claim(place.try_into().ok()?)
    });
    claim.unwrap()
}

fn claim(claim: &ClaimReward) -> Value {
    with(json!(claim), "type", json!("claim_reward"))
}

/// Certificates 1 and 2 are of 10 t each.
fn two_certificates() -> Registry {
    let mut r = Registry::with_stock(10);
    r.certify(&[r.batch_of(200, 10_000)]);
    r
}

#[test]
fn a_sale_passes_over_a_held_batch_until_the_hold_is_lifted() {
    let mut r = two_certificates();
    let on = json!({ "type": "mass_id", "mass_id": r.batch(1).id });
    r.refused("buyer", place(&on), "missing_role");
    let before = r.tip.header.height;
    r.ok("operator", place(&on));
    r.ok("buyer", buy(1, "10"));
    assert_eq!(r.holds(address("buyer"), "certificate:2"), amount("10"));
    r.refused("buyer", buy(1, "1"), "insufficient");

    r.refused("operator", lift(&on, before), "changed_since");
    r.ok("operator", lift(&on, r.tip.header.height));
    r.ok("buyer", buy(1, "1"));
}

#[test]
fn a_hold_on_a_participant_takes_in_later_credits_and_stops_no_holder() {
    let mut r = Registry::with_stock(10);
    r.ok("buyer", buy(1, "2"));
    r.ok("operator", place(&json!({ "type": "participant", "participant": "%generator" })));
    r.certify(&[r.batch_of(200, 10_000)]);
    r.refused("buyer", buy(1, "1"), "insufficient");
    r.ok("buyer", retire("2"));
}

#[test]
fn a_forfeit_takes_only_what_the_revoked_certificate_earned_and_only_once() {
    let mut r = two_certificates();
    let owed = haulers(&r.ok("buyer", buy(1, "20")));
    let forfeit = json!({ "type": "forfeit_rewards", "certificate": 1, "entitlements": [owed, owed] });
    assert_ne!(r.outcome("council1", propose(forfeit.clone())), "ok", "the certificate is not revoked");
    r.ok("operator", revoke(1));
    r.govern(json!([forfeit]));
    r.ok("buyer", claim(&owed));
    let half = daucus_runtime::value::Amount(owed.allocation.amount.0 / 2);
    assert_eq!([r.holds(Holder::Buffer, "USDC"), r.holds(address("hauler"), "USDC")], [half; 2]);
}

#[test]
fn a_claim_made_during_the_vote_does_not_defeat_the_forfeit() {
    let mut r = two_certificates();
    let owed = haulers(&r.ok("buyer", buy(1, "10")));
    r.ok("operator", revoke(1));
    let execute = r.pass(json!([{ "type": "forfeit_rewards", "certificate": 1, "entitlements": [owed] }]));
    r.ok("buyer", claim(&owed));
    r.wait_ms(r.tip.parameters.timelock_ms);
    r.ok("buyer", execute);
    assert_eq!(r.holds(Holder::Buffer, "USDC"), amount("0"));
}

#[test]
fn a_cover_from_the_vault_is_paid_for_by_the_buffer_and_is_on_record() {
    let mut r = two_certificates();
    let owed = haulers(&r.ok("buyer", json!([buy(1, "4"), retire("4")])));
    r.ok("operator", revoke(1));
    let cover = |tonnes: &str, price: &str| json!({ "type": "cover_from_vault", "certificate": 1, "amount": tonnes, "price": price });
    r.refused("council1", propose(cover("4", "1")), "insufficient");
    r.refused("council1", propose(cover("5", "0")), "cover_too_large");
    r.govern(json!([{ "type": "forfeit_rewards", "certificate": 1, "entitlements": [owed] }, cover("3", "1"), cover("1", "0")]));

    assert_eq!((r.certificate(1).shortfall, r.holds(Holder::Vault, "certificate:2")), (amount("0"), amount("6")));
    assert_eq!(r.holds(Holder::Buffer, "USDC"), owed.allocation.amount.beyond(amount("3")));
    let free = r.record::<Purchase>(&PurchaseId(3)).unwrap();
    assert_eq!((free.amount, free.cost), (amount("1"), amount("0")));
    let lines = r.record::<Cover>(&CertificateId(1)).unwrap().lines;
    assert_eq!(
        json!(lines),
        json!([{ "certificate": 2, "amount": "3.000000" }, { "certificate": 2, "amount": "1.000000" }])
    );
}

#[test]
fn neither_a_replacement_nor_an_alias_gets_round_a_hold() {
    let mut r = Registry::with_stock(10);
    let mass_id = r.batch(1).id;
    let on = json!({ "type": "mass_id", "mass_id": mass_id });
    r.ok("operator", json!([place(&on), { "type": "revoke_mass_id", "mass_id": mass_id, "reason": "Wrong" }]));
    let replace = json!({ "type": "replace_mass_id", "replaces": mass_id, "batch": r.batch(200), "reason": "Right" });
    r.refused("integrator", replace.clone(), "on_hold");
    r.ok("operator", lift(&on, r.tip.header.height));
    r.ok("integrator", replace);

    r.ok("operator", place(&json!({ "type": "participant", "participant": "%Lima" })));
    r.refused("registrar", json!({ "type": "declare_alias", "alias": "%Lima", "participant": "%hauler" }), "on_hold");
}
