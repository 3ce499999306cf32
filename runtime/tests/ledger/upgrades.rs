use daucus_genesis::sandbox::seeded_key;
use daucus_runtime::chain::{self, BadBlock, BlockBuilder, Header, Inclusion, PROTOCOL, Rejection, Tip, Transaction};
use daucus_runtime::governance::Protocol;
use serde_json::{Value, json};

use crate::registry::*;

fn described(field: &str, count: usize) -> Value {
    let names: Vec<_> = (0..count).map(|number| format!("Name {number}")).collect();
    with(bridge_in(&verra(1, 1), 1), "facts", json!({ field: names }))
}

fn signed(r: &Registry, action: Value) -> Transaction {
    Transaction::signed(r.body("bridge", action), &seeded_key("bridge"))
}

fn schedule(r: &mut Registry, version: u32) -> u64 {
    let height = r.tip.next_height() + 10;
    r.govern(
        json!([{ "type": "schedule_upgrade", "upgrade": { "version": version, "height": height, "release": "R" } }]),
    );
    height
}

/// Makes blocks until the next one is that of `height`.
fn come_to(r: &mut Registry, height: u64) {
    while r.tip.next_height() < height {
        r.send("buyer", transfer("buyer2", "USDC", "1"));
    }
}

#[track_caller]
fn assert_unreadable(r: &mut Registry, action: Value, expected: &str) {
    let transaction = signed(r, action);
    let rejection = Rejection::Malformed { reason: expected.into() };
    assert_eq!(chain::admit(&r.state, r.tip.header.chain, r.now, &verified(&transaction)), Ok(Err(rejection.clone())));
    assert_eq!(r.tip.protocol.check_action(r.tip.next_height(), &transaction.body.actions[0]), Err(rejection.clone()));
    assert_eq!(r.include(&transaction), Err(Inclusion::Rejected(rejection)));
}

#[test]
fn a_range_may_have_64_labels_from_the_upgrades_block_on_and_not_before() {
    let mut r = Registry::pinned();
    let too_many = "protocol 1 allows at most 16 labels, not 17";
    assert_unreadable(&mut r, described("labels", 17), &format!("{too_many}; governance has scheduled no upgrade"));
    let height = schedule(&mut r, 2);
    come_to(&mut r, height - 1);
    assert_unreadable(&mut r, described("labels", 17), &format!("{too_many}; protocol 2 starts at height {height}"));

    come_to(&mut r, height);
    assert_eq!(r.tip.header.protocol, 1);
    let widest = signed(&r, described("labels", 64));
    assert_eq!(chain::admit(&r.state, r.tip.header.chain, r.now, &verified(&widest)), Ok(Ok(())));
    assert_eq!(r.include(&widest).unwrap().failure, None);
    assert_eq!((r.tip.header.height, r.tip.header.protocol), (height, 2));
}

#[test]
fn a_range_has_16_methodologies_at_most_under_every_protocol() {
    assert_eq!(Registry::new().refused("bridge", described("methodologies", 17), "list_full")["limit"], 16);
    Registry::new().ok("bridge", described("methodologies", 16));
}

#[test]
fn a_block_of_protocol_1_that_is_right_in_all_but_a_17th_label_is_bad() {
    let r = Registry::pinned();
    let tx = verified(&signed(&r, described("labels", 17)));
    let too_soon = Tip { protocol: Protocol { version: 2, upgrade: None }, ..r.tip.clone() };
    let mut builder = BlockBuilder::new(&r.state, &too_soon, r.tip.next_time(r.now));
    assert_eq!(builder.push(&tx), Ok(Inclusion::Included));
    let made = builder.finish(r.tip.validators.validators[0].member.consensus_key).unwrap().block.header;

    let verdict = chain::execute(&r.state, &r.tip, &Header { protocol: 1, ..made }, [Ok(tx)]).unwrap();
    assert!(matches!(verdict, Err(BadBlock::Transaction { index: 0, rejection: Rejection::Malformed { .. } })));
}

#[test]
fn a_pause_stops_revocations_from_the_upgrades_block_on() {
    let mut r = Registry::pinned().stocked(1);
    r.certify(&[r.batch(2)]);
    r.ok("bridge", bridge_in(&verra(1, 1), 1));
    r.ok("pauser", json!({ "type": "pause_registry", "reason": "A stolen key" }));
    let height = schedule(&mut r, 2);
    come_to(&mut r, height - 1);
    r.ok("operator", revoke(1));

    r.refused("operator", revoke(2), "paused");
    r.refused("operator", json!({ "type": "revoke_mass_id", "mass_id": r.batch(2).id, "reason": "R" }), "paused");
    r.refused("bridge", report_spent(&verra(1, 1)), "paused");
}

#[test]
fn a_cancelled_upgrade_changes_no_rule_and_a_past_one_cannot_be_cancelled() {
    let mut r = Registry::pinned();
    let height = schedule(&mut r, 2);
    r.govern(json!([{ "type": "cancel_upgrade" }]));
    come_to(&mut r, height + 1);
    let expected = "protocol 1 allows at most 16 labels, not 64; governance has scheduled no upgrade";
    assert_unreadable(&mut r, described("labels", 64), expected);

    let height = schedule(&mut r, 2);
    come_to(&mut r, height);
    r.refused(
        "council1",
        json!({ "type": "propose", "title": "T", "changes": [{ "type": "cancel_upgrade" }] }),
        "no_change",
    );
    schedule(&mut r, 3);
    r.govern(json!([{ "type": "cancel_upgrade" }]));
    r.ok("bridge", described("labels", 64));
}

#[test]
fn nothing_is_executed_under_a_protocol_that_this_release_lacks() {
    let mut r = Registry::new();
    let height = schedule(&mut r, PROTOCOL + 1);
    come_to(&mut r, height - 1);
    assert_eq!(r.tip.unknown_upgrade(), None);
    come_to(&mut r, height);
    assert_eq!(r.tip.unknown_upgrade().map(|upgrade| upgrade.height), Some(height));

    let time = r.tip.next_time(r.now);
    let fault = BlockBuilder::new(&r.state, &r.tip, time).finish(r.tip.header.proposer).unwrap_err();
    assert!(fault.to_string().contains("which this release does not know"), "{fault}");
    let header = Header { parent: r.tip.header.hash(), height, time, ..r.tip.header.clone() };
    let verdict = chain::execute(&r.state, &r.tip, &header, []).unwrap();
    assert_eq!(verdict.err(), Some(BadBlock::UnknownProtocol(PROTOCOL + 1)));
}
