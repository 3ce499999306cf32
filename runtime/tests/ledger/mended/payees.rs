//! Nobody loses pay to a slip in a name or a link.

use daucus_runtime::event::Event;
use daucus_runtime::reward::{Payee, RewardRole, RewardTree};
use serde_json::{Value, json};

use super::both;
use crate::registry::*;

fn register(name: &str, account: &str) -> Value {
    json!({ "type": "register_participant", "participant": participant(name), "size": "small", "account": address(account) })
}

fn alias(of: Value) -> Value {
    json!({ "type": "declare_alias", "alias": "%Lima", "participant": of })
}

/// Certifies a batch whose generator is spelt "Lima".
fn certify_misspelt(r: &mut Registry, ticket: u64) {
    let mut batch = r.batch(ticket);
    batch.participants[0].id = participant("Lima");
    batch.events[0].participant = participant("Lima");
    r.certify(&[batch]);
}

/// Buys a tonne, and gives the generator's claim on it.
fn sell(r: &mut Registry) -> Value {
    let claim = r.ok("buyer", buy(1, "1")).iter().find_map(|event| {
        let Event::RewardsFixed { purchase, allocations } = event else { return None };
        let place = allocations.iter().position(|allocation| allocation.role == RewardRole::Generator)?;
        RewardTree::new(*purchase, allocations).claim(place.try_into().ok()?)
    });
    with(json!(claim), "type", json!("claim_reward"))
}

#[test]
fn an_alias_is_paid_and_sized_as_its_participant() {
    let mut r = Registry::new();
    certify_misspelt(&mut r, 1);
    let waiting = sell(&mut r);
    assert_ne!(r.outcome("buyer", waiting.clone()), "ok");
    r.refused("registrar", alias(json!("%Lima Ltda")), "not_found");
    r.ok("registrar", json!([register("Lima Ltda", "hauler"), alias(json!("%Lima Ltda"))]));
    r.ok("buyer", waiting.clone());
    assert_eq!(json!(r.holds(address("hauler"), "USDC")), waiting["allocation"]["amount"]);

    certify_misspelt(&mut r, 200);
    let [before, after] =
        [1, 2].map(|id| *r.certificate(id).shares.iter().find(|it| it.role == RewardRole::Generator).unwrap());
    assert_eq!((after.payee, after.share.0), (Payee::Participant(participant("Lima Ltda")), 2 * before.share.0));
}

#[test]
fn an_alias_and_a_registration_never_share_a_name() {
    let mut r = Registry::new();
    r.ok("registrar", alias(json!("%generator")));
    r.refused("registrar", register("Lima", "buyer"), "is_alias");
    r.ok("registrar", json!([alias(Value::Null), register("Lima", "buyer")]));
    r.refused("registrar", alias(json!("%generator")), "is_registered");
}

#[test]
fn a_registrar_corrects_a_link_until_it_has_been_paid() {
    let corrected = both(|r| {
        r.ok("registrar", register("Lima", "buyer2"));
        r.outcome("registrar", register("Lima", "hauler"))
    });
    assert_eq!(corrected, ["already_linked", "ok"]);

    let mut r = Registry::new();
    r.refused("registrar", register("hauler", "buyer2"), "already_linked");
    r.ok("registrar", register("Lima", "buyer2"));
    certify_misspelt(&mut r, 1);
    let claim = sell(&mut r);
    r.ok("buyer", claim);
    r.refused("registrar", register("Lima", "hauler"), "already_linked");
}

#[test]
fn a_treasurer_withdraws_for_an_account_only_under_its_standing_order() {
    let mut r = Registry::new();
    let order = |destination: Value| json!({ "type": "set_standing_order", "destination": destination });
    let follow = json!({ "type": "follow_standing_order", "account": "@hauler" });
    r.ok("buyer", transfer("hauler", "USDC", "7.009999"));
    r.refused("treasurer", follow.clone(), "not_found");
    r.ok("hauler", order(json!("A bank")));
    r.refused("operator", follow.clone(), "missing_role");
    r.ok("treasurer", follow.clone());
    assert_eq!(r.holds("withdrawal:1".parse::<daucus_runtime::credit::Holder>().unwrap(), "USDC"), amount("7"));

    r.ok("buyer", transfer("hauler", "USDC", "7"));
    r.ok("hauler", order(Value::Null));
    r.refused("treasurer", follow, "closed");
}

#[test]
fn recovering_an_account_ends_its_standing_order() {
    let mut r = Registry::new();
    r.ok("buyer", transfer("hauler", "USDC", "7"));
    r.ok("hauler", json!({ "type": "set_standing_order", "destination": "A thief's bank" }));
    let authority = r.record::<daucus_runtime::account::Account>(&address("buyer2")).unwrap().authority;
    r.govern(json!([{ "type": "recover_account", "account": "@hauler", "authority": authority }]));
    r.refused("treasurer", json!({ "type": "follow_standing_order", "account": "@hauler" }), "closed");
}
