//! The test vectors that other clients are checked against.

use daucus_genesis::sandbox::seeded_key;
use daucus_runtime::account::Authority;
use daucus_runtime::chain::{Body, Commit, KeySignature, Transaction, Vote, VoteKind, merkle};
use daucus_runtime::value::{Bytes, Hash};
use serde_json::json;

use crate::formats::assert_committed;
use crate::registry::*;

#[test]
fn the_committed_vectors_are_what_the_code_makes() {
    let mut r = Registry::pinned().stocked(10);
    let key = seeded_key("buyer");
    let dedication = json!({
        "beneficiary": "Padaria São João", "purpose": "compliance", "country": "BR",
        "period": { "from": "2026-01-01", "until": "2027-01-01" },
    });
    let actions = [
        with(buy(1, "2.5"), "retire", json!({ "amount": "1", "dedication": dedication })),
        with(transfer("buyer2", "C-BIOW", "0.000001"), "certificates", json!([1])),
        retire("15"),
    ];
    let transactions = actions.into_iter().zip(1..).map(|(action, number): (_, u8)| {
        let reference = (number == 1).then(|| "order-1".parse().unwrap());
        let body = Body { reference, expires_at: "2026-07-02".parse().unwrap(), ..r.body("buyer", action) };
        let signed = Transaction::signed(body.clone(), &key);
        let receipt = r.include(&signed).unwrap();
        json!({
            "body": body, "body_bytes": Bytes::of(&body), "id": body.id(), "signature": signed.signatures[0].signature,
            "bytes": Bytes::of(&signed), "receipt": receipt, "receipt_bytes": Bytes::of(&receipt),
        })
    });
    let transactions: Vec<_> = transactions.collect();

    let header = &r.tip.header;
    let votes = (0..3).map(|number| {
        let key = seeded_key(&format!("consensus{number}"));
        let height = header.height;
        let block = Some(header.hash());
        let digest = Vote { kind: VoteKind::Precommit, height, round: 0, block, validator: key.public_key() }
            .digest(&header.chain);
        (digest, KeySignature { key: key.public_key(), signature: key.sign(&digest) })
    });
    let (digests, signatures): (Vec<_>, Vec<_>) = votes.unzip();
    let commit = Commit { round: 0, signatures: signatures.try_into().unwrap() };
    assert_eq!(commit.verify(header, &r.tip.validators), Ok(()));

    let keys = ["buyer", "buyer2", "council1"].map(|name| seeded_key(name).public_key());
    let shared = Authority { threshold: 2, keys: keys.into() };
    let trees = [0, 1, 2, 3, 7].map(|count: u8| {
        let leaves: Vec<_> = (0..count).map(|leaf| Bytes(vec![leaf; leaf.into()])).collect();
        json!({ "leaves": leaves, "root": merkle::root(leaves.iter().map(|leaf| &leaf.0)) })
    });
    let vectors = json!({
        "key": { "seed": Hash(*key.seed()), "public_key": key.public_key(), "address": address("buyer") },
        "shared_account": { "authority": shared, "address": shared.address() },
        "transactions": transactions,
        "block": {
            "header": header, "header_bytes": Bytes::of(header), "hash": header.hash(), "commit": commit,
            "vote_digests": digests, "validators": r.tip.validators.validators,
        },
        "merkle_trees": trees,
    });
    assert_committed("docs/vectors.json", &(serde_json::to_string_pretty(&vectors).unwrap() + "\n"));
}
