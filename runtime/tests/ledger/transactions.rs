use daucus_genesis::sandbox::seeded_key;
use daucus_runtime::account::Authority;
use daucus_runtime::chain::{
    self, BadBlock, BlockBuilder, Body, Header, Inclusion, KeySignature, Rejection, Transaction, Verified,
};
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::{Bytes, Hash};
use serde_json::json;

use crate::registry::*;

fn pay() -> serde_json::Value {
    transfer("buyer2", "USDC", "1")
}

fn signed_by(body: &Body, names: &[&str]) -> Transaction {
    let mut transaction = Transaction::unsigned(body.clone());
    for key in names.iter().map(|name| seeded_key(name)) {
        transaction.add_signature(KeySignature { key: key.public_key(), signature: key.sign(&body.id()) }).unwrap();
    }
    transaction
}

#[test]
fn a_wrong_chain_sender_key_nonce_or_expiry_keeps_a_transaction_out_of_a_block() {
    let mut r = Registry::new();
    let good = r.body("buyer", pay());
    let cases = [
        (Body { chain: Hash::ZERO, ..good.clone() }, &["buyer"][..], "wrong_chain"),
        (Body { expires_at: r.now, ..good.clone() }, &["buyer"], "expired"),
        (Body { sender: address("nobody"), ..good.clone() }, &["nobody"], "unknown_sender"),
        (good.clone(), &["buyer2"], "foreign_key"),
        (good.clone(), &[], "too_few_signatures"),
        (Body { nonce: 1, ..good.clone() }, &["buyer"], "wrong_nonce"),
    ];
    for (body, keys, expected) in cases {
        let Err(Inclusion::Rejected(rejection)) = r.include(&signed_by(&body, keys)) else { panic!("{expected}") };
        assert_eq!(json!(rejection)["type"], expected);
    }
    let mut forged = signed_by(&good, &["buyer"]);
    forged.body.lane = 1;
    assert!(matches!(Verified::new(Bytes::of(&forged)), Err(Rejection::WrongSignature { .. })));

    r.include(&signed_by(&good, &["buyer"])).unwrap();
    let replayed = Rejection::WrongNonce { lane: 0, expected: 1, given: 0 };
    assert_eq!(r.include(&signed_by(&good, &["buyer"])), Err(Inclusion::Rejected(replayed)));
    r.include(&signed_by(&Body { lane: 255, ..good }, &["buyer"])).unwrap();
}

#[test]
fn two_of_three_keys_sign_and_one_key_cannot_count_twice() {
    let mut r = Registry::new();
    let authority = Authority { threshold: 2, keys: ["a", "b", "c"].map(|name| seeded_key(name).public_key()).into() };
    r.ok("buyer", json!({ "type": "rotate_keys", "authority": authority }));
    let body = r.body("buyer", pay());
    let replaced = Rejection::ForeignKey { key: seeded_key("buyer").public_key() };
    assert_eq!(r.include(&signed_by(&body, &["buyer"])), Err(Inclusion::Rejected(replaced)));
    let alone = Rejection::TooFewSignatures { needed: 2, given: 1 };
    assert_eq!(r.include(&signed_by(&body, &["a"])), Err(Inclusion::Rejected(alone)));
    let mut doubled = signed_by(&body, &["a"]);
    doubled.signatures.push(doubled.signatures[0]).unwrap();
    let reason = "its signatures are not in ascending order of key".into();
    assert_eq!(Verified::new(Bytes::of(&doubled)).err(), Some(Rejection::Malformed { reason }));
    assert_eq!(r.include(&signed_by(&body, &["a", "c"])).unwrap().signers.len(), 2);
}

#[test]
fn when_the_last_of_500_actions_fails_nothing_changes_and_the_receipt_names_it() {
    let mut r = Registry::new();
    let actions: Vec<_> = std::iter::repeat_n(pay(), 499).chain([retire("1")]).collect();
    let receipt = r.send("buyer", json!(actions));
    assert_eq!(receipt.failure.unwrap().action, Some(499));
    assert!(receipt.work > 499 * 256, "refused work is metered too");
    assert_eq!(r.holds(address("buyer"), "USDC"), amount("1000000"));
}

#[test]
fn a_reference_succeeds_once_and_tells_a_retry_from_a_conflict() {
    let mut r = Registry::new();
    let mut send = |action| {
        let body = Body { reference: "invoice-7".parse().ok(), ..r.body("buyer", action) };
        (body.id(), r.include(&signed_by(&body, &["buyer"])).unwrap().failure.map(|it| it.refusal))
    };
    assert!(matches!(send(retire("1")).1, Some(Refusal::Insufficient { .. })), "a refusal does not use it up");
    let (id, None) = send(pay()) else { panic!("it should succeed") };
    assert!(matches!(send(pay()).1, Some(Refusal::AlreadyDone { first, .. }) if first == id));
    assert!(
        matches!(send(transfer("buyer2", "USDC", "2")).1, Some(Refusal::ReferenceTaken { first, .. }) if first == id)
    );
}

#[test]
fn work_is_limited_for_a_transaction_and_for_a_block() {
    let r = Registry::new();
    let keys: Vec<_> = (0..16).map(|key| seeded_key(&key.to_string()).public_key()).collect();
    let heavy = json!(vec![json!({ "type": "rotate_keys", "authority": { "threshold": 1, "keys": keys } }); 1_000]);
    let mut builder = BlockBuilder::new(&r.state, &r.tip, r.tip.next_time(r.now));
    let mut push = |name| builder.push(&verified(&signed_by(&r.body(name, heavy.clone()), &[name]))).unwrap();
    assert_eq!(
        ["buyer", "buyer2", "hauler"].map(&mut push),
        [Inclusion::Included, Inclusion::Included, Inclusion::NoRoom]
    );
    let block = builder.finish(keys[0]).unwrap();
    assert!(matches!(block.receipts[0].failure.as_ref().unwrap().refusal, Refusal::TooMuchWork { .. }));
}

#[test]
fn a_block_is_bad_if_any_part_of_its_header_is_not_what_executing_it_gives() {
    let r = Registry::new();
    let tx = verified(&signed_by(&r.body("buyer", pay()), &["buyer"]));
    let mut builder = BlockBuilder::new(&r.state, &r.tip, r.tip.next_time(r.now));
    builder.push(&tx).unwrap();
    let good = builder.finish(r.tip.validators.validators[1].member.consensus_key).unwrap().block.header;
    let check =
        |header: Header, copies| chain::execute(&r.state, &r.tip, &header, vec![Ok(tx.clone()); copies]).unwrap().err();

    assert_eq!(check(good.clone(), 1), None);
    assert!(matches!(check(good.clone(), 2), Some(BadBlock::Transaction { index: 1, .. })));
    assert_eq!(check(Header { state_root: Hash::ZERO, ..good.clone() }, 1), Some(BadBlock::Mismatch("state root")));
    assert_eq!(
        check(Header { receipts_root: Hash::ZERO, ..good.clone() }, 1),
        Some(BadBlock::Mismatch("receipts root"))
    );
    assert_eq!(check(Header { next_validators: Hash::ZERO, ..good.clone() }, 1), Some(BadBlock::Mismatch("header")));
    assert_eq!(check(Header { time: r.tip.header.time, ..good }, 1), Some(BadBlock::TimeRunsBackwards));
}
