//! Bytes that protocol 1 keeps out of a block. No chain can show these: code that took one would only accept more, and
//! so fork from the nodes that do not.

use daucus_genesis::sandbox::seeded_key;
use daucus_runtime::chain::{self, Body, KeySignature, Rejection, Verified};
use daucus_runtime::value::{Bytes, Hash, Signature, Timestamp, encode};
use serde_json::{Value, json};

use crate::registry::*;

fn rejection(r: &Registry, bytes: Vec<u8>) -> Option<Rejection> {
    let admitted = |tx| chain::admit(&r.state, r.tip.header.chain, r.now, &tx).unwrap();
    Verified::new(Bytes(bytes)).and_then(admitted).err()
}

#[test]
fn what_the_first_release_rejects_is_rejected_for_the_same_reason() {
    let r = Registry::pinned();
    for line in super::read("rejected.txt").lines() {
        let [kind, bytes, what] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let found = rejection(&r, bytes.parse::<Bytes>().unwrap().0);
        assert_eq!(json!(found)["type"].as_str().unwrap_or("admitted"), kind, "{what}");
    }
}

fn signature(body: &[u8], name: &str) -> KeySignature {
    let key = seeded_key(name);
    KeySignature { key: key.public_key(), signature: key.sign(&Hash::of_bytes("daucus/transaction", body)) }
}

fn with_signatures(body: &[u8], signatures: &[KeySignature]) -> Vec<u8> {
    [body, &encode(signatures)].concat()
}

/// The buyer's signature is right, so the body is all that can be wrong.
fn signed(body: &[u8]) -> Vec<u8> {
    with_signatures(body, &[signature(body, "buyer")])
}

/// `bytes` with the last `old` in them replaced.
fn replaced(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let start = bytes.windows(old.len()).rposition(|window| window == old).unwrap();
    [&bytes[..start], new, &bytes[start + old.len()..]].concat()
}

/// The same signature with the group's order added to its scalar, which lenient checks accept.
fn unreduced(Signature(mut bytes): Signature) -> Signature {
    let order = "edd3f55c1a631258d69cf7a2def9de1400000000000000000000000000000010".parse::<Bytes>().unwrap();
    let mut carry = 0;
    for (byte, added) in bytes[32..].iter_mut().zip(order.0) {
        [*byte, carry] = (u16::from(*byte) + u16::from(added) + u16::from(carry)).to_le_bytes();
    }
    Signature(bytes)
}

/// The lines of `rejected.txt`. Those that are `admitted` stand just inside a bound.
pub fn lines() -> String {
    let r = Registry::pinned();
    let cases = envelopes(&r).into_iter().chain(values(&r)).chain(numbers(&r)).chain(lengths(&r));
    let line = |(what, bytes): (String, Vec<u8>)| {
        let found = json!(rejection(&r, bytes.clone()));
        format!("{} {} {what}\n", found["type"].as_str().unwrap_or("admitted"), Bytes(bytes))
    };
    cases.map(line).collect()
}

type Cases = Vec<(String, Vec<u8>)>;

fn envelopes(r: &Registry) -> Cases {
    let good = r.body("buyer", retire("1"));
    let body = encode(&good);
    let own = signature(&body, "buyer");
    let changed = |body: Body| signed(&encode(&body));
    let cases = [
        ("a good transaction", signed(&body)),
        ("a byte too many", [signed(&body), vec![0]].concat()),
        ("a byte too few", signed(&body).split_last().unwrap().1.to_vec()),
        ("no actions", changed(Body { actions: [].into(), ..good.clone() })),
        ("another chain", changed(Body { chain: Hash::ZERO, ..good.clone() })),
        ("an expiry that has just come", changed(Body { expires_at: r.now, ..good.clone() })),
        ("a sender with no account", changed(Body { sender: address("nobody"), ..good.clone() })),
        ("a nonce to come", changed(Body { nonce: 1, ..good })),
        ("no signature", with_signatures(&body, &[])),
        ("another account's key", with_signatures(&body, &[signature(&body, "buyer2")])),
        ("one key twice", with_signatures(&body, &[own, own])),
        ("the signature of other bytes", with_signatures(&body, &[signature(b"other", "buyer")])),
        (
            "an unreduced signature",
            with_signatures(&body, &[KeySignature { signature: unreduced(own.signature), ..own }]),
        ),
    ];
    cases.map(|(what, bytes)| (what.into(), bytes)).into()
}

fn values(r: &Registry) -> Cases {
    let dedication = json!({ "beneficiary": "A town", "country": "BR", "note": "N" });
    let body = encode(&r.body("buyer", with(retire("1"), "dedication", dedication)));
    let name = |text: &str| replaced(&body, &encode("A town"), &encode(text));
    let symbol = |text: &str| replaced(&body, &encode("C-BIOW"), &encode(text));
    let note = |text: &str| replaced(&body, &encode("N"), &encode(text));
    let evidence =
        |text: &str| replaced(&encode(&r.body("buyer", bridge_in(&verra(1, 1), 1))), &encode(EVIDENCE), &encode(text));
    let cases = [
        ("a blank name", name(" ")),
        ("a name with a line break", name("A\ntown")),
        ("a name with a C1 control", name("A\u{85}town")),
        ("a name with a zero-width space", name("A\u{200b}town")),
        ("a name that is not UTF-8", replaced(&body, b"A town", b"A t\xf6wn")),
        ("a name of 200 bytes", name(&"n".repeat(200))),
        ("a name of 201 bytes", name(&"n".repeat(201))),
        ("a note with a line break", note("A\r\n\tnote")),
        ("a note with an escape", note("A\u{1b}note")),
        ("a note of 2,049 bytes", note(&"n".repeat(2_049))),
        ("a symbol in small letters", symbol("c-biow")),
        ("a symbol that starts with a digit", symbol("1-BIOW")),
        ("a symbol of 32 bytes", symbol(&"C".repeat(32))),
        ("a symbol of 33 bytes", symbol(&"C".repeat(33))),
        ("a country in small letters", replaced(&body, b"BR", b"br")),
        ("a country that is not assigned", replaced(&body, b"BR", b"XK")),
        ("an option whose tag is 2", replaced(&body, b"\x01BR", b"\x02BR")),
        ("a time past the year 9998", replaced(&body, &encode(&Timestamp::MAX), &encode(&(Timestamp::MAX.ms() + 1)))),
        ("evidence of 45 bytes", evidence(&EVIDENCE[..45])),
        ("evidence with a slash", evidence(&format!("{EVIDENCE}/a"))),
    ];
    cases.map(|(what, body)| (what.into(), signed(&body))).into()
}

/// The numbers that a later protocol would give to the next variant of an enum.
fn numbers(r: &Registry) -> Cases {
    let propose = |change: Value| json!({ "type": "propose", "title": "T", "changes": [change] });
    let grant = json!({ "type": "grant_role", "account": "@buyer", "role": "pauser" });
    let parameter = json!({ "type": "set_parameter", "parameter": "timelock_ms", "value": 0 });
    let rule = json!({ "type": "set_country_rule", "symbol": "C", "rule": { "type": "anywhere" } });
    let accreditation = json!({ "type": "withdraw_accreditation", "participant": "%hauler", "role": "hauler" });
    // Each with how far from the end of its body the number stands.
    let cases = [
        ("action", json!({ "type": "close_offer", "offer": 1 }), 9, [0, 60]),
        ("change", propose(json!({ "type": "resume" })), 1, [0, 22]),
        ("role", propose(grant), 1, [0, 9]),
        ("parameter", propose(parameter), 9, [0, 9]),
        ("country rule", propose(rule), 1, [0, 4]),
        ("party role", accreditation, 1, [0, 6]),
        ("purpose", retire("1"), 4, [0, 4]),
        ("boolean", propose(json!({ "type": "block_methodology", "methodology": "M", "blocked": true })), 1, [2, 255]),
    ];
    let renumbered = |(what, action, from_end, numbers): (&'static str, Value, usize, [u8; 2])| {
        let mut body = encode(&r.body("buyer", action));
        let place = body.len() - from_end;
        numbers.map(|number| {
            body[place] = number;
            (format!("{what} number {number}"), signed(&body))
        })
    };
    cases.into_iter().flat_map(renumbered).collect()
}

fn lengths(r: &Registry) -> Cases {
    let described = |field: &str| with(bridge_in(&verra(1, 1), 1), "facts", json!({ field: ["L"] }));
    let lists = [
        ("labels to bring in", described("labels"), "L"),
        ("methodologies to bring in", described("methodologies"), "L"),
        ("labels to set", json!({ "type": "set_labels", "certificate": 1, "labels": ["L"] }), "L"),
        ("pieces of evidence", bridge_in(&verra(1, 1), 1), EVIDENCE),
    ];
    let lengthened = |(what, action, item): (&'static str, Value, &'static str)| {
        let body = encode(&r.body("buyer", action));
        [16, 17, 64, 65].map(|length| {
            (format!("{length} {what}"), signed(&replaced(&body, &encode(&vec![item]), &encode(&vec![item; length]))))
        })
    };
    lists.into_iter().flat_map(lengthened).collect()
}
