use curve25519_dalek::Scalar;
use daucus_genesis::sandbox::seeded_key;
use daucus_runtime::chain::{self, BadBlock, BlockBuilder, Body, Inclusion, Rejection, Transaction, Verified};
use daucus_runtime::value::{Bytes, Hash, PublicKey, Signature};
use serde_json::json;
use sha2::{Digest, Sha512};

use crate::registry::*;

const IDENTITY: [u8; 32] = {
    let mut point = [0; 32];
    point[0] = 1;
    point
};

fn payment(r: &Registry, lane: u8) -> Transaction {
    Transaction::signed(Body { lane, ..r.body("buyer", transfer("buyer2", "USDC", "1")) }, &seeded_key("buyer"))
}

/// The buyer's own signature, with the identity for its point, which ZIP-215 takes and the strict check does not.
fn leniently_signed(r: &Registry) -> Bytes {
    let mut transaction = payment(r, 0);
    let key = seeded_key("buyer");
    let challenge = Sha512::digest([IDENTITY, key.public_key().0, transaction.body.id().0].concat());
    let secret = ed25519_dalek::SigningKey::from_bytes(key.seed()).to_scalar();
    let response = Scalar::from_bytes_mod_order_wide(&challenge.into()) * secret;
    transaction.signatures[0].signature = Signature([IDENTITY, response.to_bytes()].concat().try_into().unwrap());
    Bytes::of(&transaction)
}

fn under(protocol: u32, bytes: &Bytes) -> Result<Verified, Rejection> {
    Verified::all(protocol, vec![bytes.clone()]).remove(0)
}

#[test]
fn a_signature_that_only_zip_215_takes_is_good_from_the_upgrades_block_on_and_not_before() {
    let mut r = Registry::pinned();
    let height = r.tip.next_height() + 10;
    r.govern(json!([{ "type": "schedule_upgrade", "upgrade": { "version": 2, "height": height, "release": "R" } }]));
    while r.tip.next_height() < height - 1 {
        r.send("buyer2", transfer("buyer", "USDC", "1"));
    }
    let bytes = leniently_signed(&r);
    let wrong = Rejection::WrongSignature { key: seeded_key("buyer").public_key() };
    assert_eq!(Verified::new(bytes.clone()).err(), Some(wrong.clone()));
    assert_eq!(under(r.tip.next_protocol(), &bytes).err(), Some(wrong.clone()));

    // However it came to be checked by the later rule, it stays out of an earlier block.
    let early = under(2, &bytes).unwrap();
    assert_eq!(chain::admit(&r.state, r.tip.header.chain, r.now, &early), Ok(Err(wrong.clone())));
    let mut builder = BlockBuilder::new(&r.state, &r.tip, r.tip.next_time(r.now));
    assert_eq!(builder.push(&early), Ok(Inclusion::Rejected(wrong.clone())));
    assert_eq!(builder.push(&under(2, &Bytes::of(&payment(&r, 1))).unwrap()), Ok(Inclusion::Included));
    let header = builder.finish(r.tip.header.proposer).unwrap().block.header;
    let verdict = chain::execute(&r.state, &r.tip, &header, [Ok(early)]).unwrap();
    assert_eq!(verdict.err(), Some(BadBlock::Transaction { index: 0, rejection: wrong }));

    r.send("buyer2", transfer("buyer", "USDC", "1"));
    assert_eq!((r.tip.header.protocol, r.tip.next_protocol()), (1, 2));
    let mut builder = BlockBuilder::new(&r.state, &r.tip, r.tip.next_time(r.now));
    assert_eq!(builder.push(&under(2, &leniently_signed(&r)).unwrap()), Ok(Inclusion::Included));
}

#[test]
fn each_of_many_gets_the_verdict_that_it_gets_alone() {
    let r = Registry::new();
    let mut transactions: Vec<_> = (0..150).map(|lane| payment(&r, lane)).collect();
    transactions[3].body.chain = Hash::ZERO;
    // Under this key, that signature would do for any message.
    transactions[70].signatures[0].key = PublicKey(IDENTITY);
    transactions[70].signatures[0].signature = Signature([IDENTITY, [0; 32]].concat().try_into().unwrap());
    let mut all: Vec<_> = transactions.iter().map(Bytes::of).collect();
    all[130] = Bytes(vec![7]);
    all[140] = leniently_signed(&r);

    for (protocol, refused) in [(1, &[3, 70, 130, 140][..]), (2, &[3, 70, 130])] {
        let verdicts = Verified::all(protocol, all.clone()).into_iter().map(|verdict| verdict.map(|tx| tx.id()));
        let verdicts: Vec<_> = verdicts.collect();
        assert_eq!(verdicts, Vec::from_iter(all.iter().map(|bytes| under(protocol, bytes).map(|tx| tx.id()))));
        assert_eq!(Vec::from_iter((0..all.len()).filter(|place| verdicts[*place].is_err())), refused);
    }
}
