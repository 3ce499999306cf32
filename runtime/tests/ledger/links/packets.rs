//! What crosses a link, and each way in which a packet can end.

use daucus_runtime::link::{Bounce, LinkedReceipt, Mirror};
use daucus_runtime::retirement::{Retirement, RetirementId};

use super::*;

fn bounced(why: Bounce) -> PacketStatus {
    PacketStatus::Bounced { why }
}

#[test]
fn each_certificate_gets_one_mirror_that_says_what_it_is() {
    let (mut home, mut far) = mirrored();
    home.ok("buyer", send("buyer2", "C-BIOW", "1"));
    carry(&mut home, &mut far, 2);

    let (own, mirror) = (home.certificate(2), far.certificate(2));
    assert_eq!((mirror.symbol.as_str(), mirror.amount), (MIRRORS, amount("3")));
    assert_eq!((mirror.vintage, mirror.country, mirror.document), (own.vintage, own.country, own.document));
    assert!(mirror.origin.to_string().contains(&format!("MassID {}: 5000", home.batch(2).id)), "{}", mirror.origin);
    assert_eq!(far.holds(address("buyer2"), "certificate:2"), amount("1"));
    assert_eq!((home.link().escrowed, far.link().mirrored, home.link().pending), (amount("13"), amount("13"), 0));
}

#[test]
fn mirrors_go_home_and_no_further() {
    let (mut home, mut far) = mirrored();
    far.govern(json!([open_link("THIRD", &network("Third", chain::PROTOCOL))]));
    far.refused("buyer", with(send("buyer", MIRRORS, "1"), "link", json!("THIRD")), "not_linkable");
    far.refused("buyer", send("buyer", MIRRORS, "13"), "insufficient");

    far.ok("buyer", send("buyer2", MIRRORS, "11"));
    assert_eq!(carry(&mut far, &mut home, 1), PacketStatus::Delivered);
    assert_eq!(
        (home.holds(address("buyer2"), "certificate:1"), home.holds(address("buyer2"), "certificate:2")),
        (amount("10"), amount("1"))
    );
    assert_eq!((home.link().escrowed, far.link().mirrored), (amount("1"), amount("1")));
}

#[test]
fn home_gives_the_serials_of_a_far_retirement_and_none_twice() {
    let (mut home, mut far) = mirrored();
    home.ok("buyer", retire("1"));
    far.ok("buyer", retire_mirrors("11"));
    let receipt = |r: &Registry, id| r.record::<LinkedReceipt>(&RetirementId(id)).unwrap();
    assert_eq!((receipt(&far, 1).status, far.packet(1).deadline), (PacketStatus::Pending, None));

    home.wait_ms(10 * Timestamp::DAY_MS);
    home.tick();
    assert_eq!(far.relay(&home, home.timeout(1)), "packet_still_due");
    carry(&mut far, &mut home, 1);

    let serials: Vec<_> =
        receipt(&far, 1).lines.iter().map(|it| (it.certificate.0, it.first_serial, it.last_serial)).collect();
    assert_eq!(serials, [(1, 1, 10_000_000), (2, 1_000_001, 2_000_000)]);
    assert_eq!(
        (receipt(&far, 1).counterpart, receipt(&home, 2).counterpart),
        (Some(RetirementId(2)), Some(RetirementId(1)))
    );
    assert_eq!(home.record::<Retirement>(&RetirementId(2)).unwrap().account, Retirement::FROM_AFAR);
}

#[test]
fn mirrors_are_retired_at_home_by_whichever_path_they_are_retired_here() {
    let (mut home, mut far) = mirrored();
    let offer = |price| with(resell("1", price), "credits", json!({ "symbol": MIRRORS, "amount": "1" }));
    let events = far.ok("buyer", json!([offer("9"), offer("8")]));
    let offers = events.iter().map(|event| json!(event)).filter(|event| event["type"] == "offer_opened");
    let orders: Value = offers.map(|event| json!({ "offer": event["offer"]["id"], "amount": "1" })).collect();
    far.ok("buyer2", json!({ "type": "buy", "orders": orders, "max_cost": "99", "retire": { "dedication": town() } }));
    far.ok("buyer", with(grant_mandate("1"), "symbol", json!(MIRRORS)));
    far.ok("hauler", use_mandate(1, "1", "Sale 1"));
    far.govern(json!([{ "type": "add_pool", "terms": { "name": "P-BIOW", "symbol": MIRRORS } }]));
    far.ok("buyer", json!([crate::markets::deposit("1"), with(crate::markets::redeem("1"), "retire", town())]));

    (1..=3).for_each(|sequence| assert_eq!(carry(&mut far, &mut home, sequence), PacketStatus::Delivered));
    assert_eq!(home.certificate(1).retired, amount("4"));
}

#[test]
fn a_packet_arrives_once_and_is_settled_once_however_many_relay_it() {
    let (mut home, mut far) = linked();
    home.ok("buyer", send("buyer", "C-BIOW", "1"));
    let delivery = home.delivery(1);
    far.ok("hauler", delivery.clone());
    far.refused("recycler", delivery, "already_exists");

    assert_eq!(home.relay(&far, far.acknowledgement(1)), "ok");
    assert_eq!(home.relay(&far, far.acknowledgement(1)), "closed");
    assert_eq!(far.outcome("hauler", home.delivery(1)), "already_exists");
    assert_eq!(far.link().mirrored, amount("1"));
}

#[test]
fn at_the_instant_of_its_deadline_a_packet_can_be_refunded_and_not_received() {
    let (mut home, far) = linked();
    home.ok("buyer", send("buyer", "C-BIOW", "1"));
    let deadline = home.packet(1).deadline.unwrap();
    let at = |now| {
        let mut far = far.clone();
        far.now = now;
        far
    };

    let mut in_time = at(deadline.minus_ms(1));
    assert_eq!(in_time.outcome("hauler", home.delivery(1)), "ok");
    let mut idle = at(deadline.minus_ms(1));
    idle.tick();
    assert_eq!(home.clone().relay(&idle, idle.timeout(1)), "packet_still_due");

    let mut late = at(deadline);
    let delivery = home.delivery(1);
    assert_eq!(late.outcome("hauler", delivery.clone()), "packet_expired");
    assert_eq!(home.relay(&late, late.timeout(1)), "ok");
    assert_eq!(home.relay(&late, late.timeout(1)), "closed");
    assert_eq!(late.outcome("hauler", delivery), "packet_expired");
    assert_eq!((home.status(1), home.holds(address("buyer"), "certificate:1")), (PacketStatus::TimedOut, amount("10")));
    check(&home, &late).unwrap();
}

#[test]
fn a_packet_that_arrived_is_never_timed_out() {
    let (mut home, mut far) = linked();
    home.ok("buyer", send("buyer", "C-BIOW", "1"));
    let before = far.clone();
    far.ok("hauler", home.delivery(1));
    far.wait_ms(2 * HOUR);
    far.tick();

    assert_eq!(home.relay(&before, before.timeout(1)), "packet_still_due");
    assert_eq!(home.relay(&far, far.timeout(1)), "not_proved");
    assert_eq!(home.relay(&far, far.acknowledgement(1)), "ok");
    assert_eq!(home.relay(&far, far.timeout(1)), "closed");
}

#[test]
fn no_forged_proof_of_absence_refunds_a_packet() {
    let (mut home, mut far) = linked();
    home.ok("buyer", send("buyer", "C-BIOW", "1"));
    let before = far.timeout(1)["proof"].take();
    far.ok("hauler", home.delivery(1));
    far.wait_ms(2 * HOUR);
    far.tick();
    home.ok("hauler", far.update());

    // An optional leaf of two hashes, a count of siblings, and each sibling: nothing, two children, or a leaf.
    let honest = far.proof::<Arrival>(&(home.chain(), 1)).0;
    let (leaf, siblings) = honest[1..].split_at(64);
    let count = u32::from_le_bytes(siblings[..4].try_into().unwrap());
    let deeper = |node: &[u8]| [&[0][..], &(count + 1).to_le_bytes(), node, &siblings[4..]].concat();
    let mut forgeries = vec![
        vec![0, 0, 0, 0, 0],
        [&[0], siblings].concat(),
        deeper(&[&[1], leaf].concat()),
        deeper(&[&[2], leaf].concat()),
        [&[0][..], &9_000_u32.to_le_bytes(), &[0; 9_000]].concat(),
        [&honest[..65], &257_u32.to_le_bytes(), &[0; 257]].concat(),
        vec![0; 100_000],
    ];
    forgeries.extend((2..40).map(|other| far.proof::<Arrival>(&(home.chain(), other)).0));
    forgeries.extend(
        (0..honest.len())
            .step_by(7)
            .map(|place| [&honest[..place], &[honest[place] ^ 1], &honest[place + 1..]].concat()),
    );
    for proof in forgeries.into_iter().map(|bytes| json!(Bytes(bytes))).chain([before]) {
        home.refused("hauler", with(far.timeout(1), "proof", proof), "not_proved");
    }
}

#[test]
fn a_proof_from_another_chain_link_or_table_shows_nothing() {
    let (mut home, mut far) = linked();
    let mut third = network("Third", chain::PROTOCOL);
    home.govern(json!([open_link("THIRD", &third)]));
    third.govern(json!([open_link(LINK, &home)]));
    home.ok("buyer", with(send("buyer", "C-BIOW", "1"), "link", json!("THIRD")));

    // The two have the same validators' keys.
    assert_eq!(far.outcome("hauler", third.update()), "not_certified");
    let for_third = home.proving::<Packet>("receive_packet", "packet", &(third.chain(), 1));
    assert_eq!(far.relay(&home, for_third.clone()), "not_proved");
    let mut readdressed = for_third;
    readdressed["packet"]["chain"] = json!(far.chain());
    assert_eq!(far.relay(&home, readdressed), "not_proved");

    home.ok("buyer", send("buyer", "C-BIOW", "1"));
    let mut larger = home.receipt(1);
    larger["packet"]["payload"]["lines"][0]["amount"] = json!("2");
    assert_eq!(far.relay(&home, larger), "not_proved");
    assert_eq!(far.outcome("hauler", home.receipt(1)), "not_found");
    far.ok("hauler", home.delivery(1));
    far.wait_ms(2 * HOUR);
    far.tick();
    let of_packets = json!(far.proof::<Packet>(&(home.chain(), 1)));
    assert_eq!(home.relay(&far, with(far.timeout(1), "proof", of_packets)), "not_proved");
}

#[test]
fn what_the_far_side_will_not_take_bounces_and_is_refunded() {
    let (home, far) = mirrored();
    let bar = json!({ "type": "set_country_rule", "symbol": MIRRORS, "rule": { "type": "deny", "countries": ["BR"] } });
    let limit = |limits| json!({ "type": "set_link_limits", "link": LINK, "limits": limits });
    for (to, change, why) in [
        ("a stranger", None, Bounce::UnknownReceiver),
        ("buyer2", None, Bounce::FrozenReceiver),
        ("buyer", Some(bar), Bounce::BarredReceiver),
        ("buyer", Some(limit(limits("12.5"))), Bounce::OverCap),
        ("buyer", Some(limit(with(limits("99"), "symbols", json!([])))), Bounce::SymbolNotTaken),
    ] {
        let (mut home, mut far) = (home.clone(), far.clone());
        far.ok("registrar", freeze("buyer2"));
        change.into_iter().for_each(|change| far.govern(json!([change])));
        home.ok("buyer", send(to, "C-BIOW", "1"));
        // A refund reaches its owner whatever has happened to it since.
        home.ok("registrar", freeze("buyer"));
        assert_eq!(carry(&mut home, &mut far, 2), bounced(why));
        assert_eq!((home.holds(address("buyer"), "certificate:2"), far.link().mirrored), (amount("3"), amount("12")));
    }
}

#[test]
fn a_sender_is_held_to_the_links_limits_and_to_every_rule() {
    let (mut home, _) = linked();
    home.govern(json!([{ "type": "set_link_limits", "link": LINK, "limits": limits("4") }]));
    home.ok("buyer", send("buyer", "C-BIOW", "3"));
    assert_eq!(home.refused("buyer", send("buyer", "C-BIOW", "2"), "link_full")["room"], "1.000000");
    home.refused("buyer", with(send("buyer", "C-BIOW", "1"), "lifetime_ms", json!(0)), "link_period");
    home.ok("bridge", bridge_in(&verra(1, 10), 10));
    home.refused("buyer", send("buyer", "X-VCU", "1"), "not_linkable");
    assert_ne!(home.outcome("buyer", send("buyer", "USDC", "1")), "ok");
    home.refused(
        "council1",
        propose(json!({ "type": "add_pool", "terms": { "name": MIRRORS, "symbol": "C-BIOW" } })),
        "mirror_symbol",
    );
}

#[test]
fn a_revocation_in_flight_bounces_the_packet_or_freezes_its_mirror() {
    let (mut home, mut far) = linked();
    home.ok("buyer", send("buyer", "C-BIOW", "4"));
    let stale = home.delivery(1);
    home.ok("operator", revoke(1));

    let (mut informed_home, mut informed) = (home.clone(), far.clone());
    assert_eq!(carry(&mut informed_home, &mut informed, 1), bounced(Bounce::Revoked));
    assert_eq!(informed_home.holds(address("buyer"), "certificate:1"), amount("10"));

    far.ok("hauler", stale.clone());
    far.ok("buyer", retire_mirrors("1"));
    assert_eq!(far.relay(&home, home.passport(1)), "ok");
    // The older passport does not bring it back.
    far.ok("hauler", stale[1].clone());
    far.refused("buyer", with(retire_mirrors("1"), "certificates", json!([1])), "certificate_revoked");

    assert_eq!(carry(&mut far, &mut home, 1), PacketStatus::Delivered);
    assert_eq!((home.certificate(1).retired, home.certificate(1).shortfall), (amount("1"), amount("10")));
    let named = json!({ "symbol": MIRRORS, "amount": "3", "certificates": [1] });
    far.ok("buyer", with(send("buyer2", MIRRORS, "3"), "credits", named));
    assert_eq!(carry(&mut far, &mut home, 2), PacketStatus::Delivered);
    assert_eq!(
        (home.holds(address("buyer2"), "certificate:1"), far.certificate(1).shortfall),
        (amount("3"), amount("1"))
    );
}

/// Certificate 3 at home is Verra's serials 1 to 10, and the far buyer has retired five tonnes of its mirror.
fn with_bridged_mirrors_retired() -> (Registry, Registry) {
    let (mut home, mut far) = linked();
    let limits =
        json!([{ "type": "set_link_limits", "link": LINK, "limits": with(limits("99"), "symbols", json!(["X-VCU"])) }]);
    [&mut home, &mut far].into_iter().for_each(|r| r.govern(limits.clone()));
    home.ok("bridge", bridge_in(&verra(1, 10), 10));
    home.ok("buyer", send("buyer", "X-VCU", "5"));
    carry(&mut home, &mut far, 1);
    far.ok("buyer", with(retire("5"), "symbol", json!("M-L.X-VCU")));
    (home, far)
}

fn confirm(tonnes: &str) -> Value {
    json!({ "type": "confirm_retired", "certificate": 3, "total": tonnes, "evidence": [EVIDENCE] })
}

#[test]
fn a_retirement_of_bridged_credits_is_pending_until_their_source_has_confirmed_it() {
    let (mut home, mut far) = with_bridged_mirrors_retired();
    carry(&mut far, &mut home, 1);
    for (confirmed, is_pending) in [("4", true), ("5", false)] {
        home.ok("bridge", confirm(confirmed));
        assert_eq!(far.relay(&home, home.passport(3)), "ok");
        let passport = far.record::<Mirror>(&(name(), CertificateId(3))).unwrap().passport;
        assert_eq!(far.record::<LinkedReceipt>(&RetirementId(1)).unwrap().is_pending(&passport), is_pending);
    }
}

#[test]
fn serials_that_were_issued_again_are_not_confirmed_for_a_retirement_that_was_on_its_way() {
    let (mut home, mut far) = with_bridged_mirrors_retired();
    let reissue =
        |holder| json!({ "type": "reissue", "certificate": 3, "holders": [{ "holder": holder, "amount": "5" }] });
    home.ok("bridge", report_spent(&verra(6, 10)));
    home.refused("bridge", reissue("link:L"), "not_a_holder");
    home.ok("bridge", reissue("@buyer"));
    carry(&mut far, &mut home, 1);
    home.refused("bridge", confirm("5"), "not_retired_here");
}

#[test]
fn no_more_comes_back_than_the_escrow_holds() {
    let (mut home, mut far) = mirrored();
    // A far side that rewinds its chain can send the same mirrors home twice.
    let mut rewound = far.clone();
    far.ok("buyer", send("buyer2", MIRRORS, "8"));
    carry(&mut far, &mut home, 1);
    rewound.wait_ms(60_000);
    (0..5).for_each(|_| rewound.tick());
    rewound.ok("buyer", json!([send("buyer2", MIRRORS, "1"), send("buyer2", MIRRORS, "8"), retire_mirrors("3")]));
    home.ok("hauler", rewound.delivery(2));

    assert_eq!(rewound.relay(&home, home.acknowledgement(2)), "ok");
    assert_eq!(rewound.relay(&home, home.acknowledgement(1)), "ok");
    assert_eq!(
        [1, 2].map(|sequence| rewound.status(sequence)),
        [bounced(Bounce::Displaced), bounced(Bounce::OverEscrow)]
    );
    assert_eq!(home.link().escrowed, amount("4"));
    assert!(matches!(check(&home, &rewound), Err(Breach::Broken { promise: 1, .. })));
}

#[test]
fn the_checker_notices_a_mirror_that_is_not_backed() {
    let (home, far) = mirrored();
    let mut inflated = far.clone();
    let certificate = daucus_runtime::certificate::Certificate { amount: amount("11"), ..far.certificate(1) };
    inflated.state.write(
        &[(daucus_runtime::state::Table::Certificate.key(&certificate.id), Some(certificate.to_stored()))].into(),
    );
    let breach = check(&home, &inflated).unwrap_err().to_string();
    assert!(breach.contains("differ by 1000000 grams"), "{breach}");
}

#[test]
fn the_largest_packets_fit_a_transaction() {
    let (mut home, mut far) = linked();
    let most = daucus_runtime::limits::CERTIFICATES_PER_SENDING as u64;
    for tickets in (3..3 + 4 * most).collect::<Vec<_>>().chunks(100) {
        home.certify(&tickets.iter().map(|ticket| home.batch_of(*ticket, 1_000)).collect::<Vec<_>>());
    }
    home.ok("buyer", json!([transfer("buyer2", "C-BIOW", "15")]));
    home.ok("buyer", buy(1, "1000"));
    assert_eq!(home.refused("buyer", send("buyer", "C-BIOW", "251"), "spans_too_many")["would_fit"], "250.000000");
    for sequence in 1..=4 {
        home.ok("buyer", send("buyer", "C-BIOW", "250"));
        let mut actions = home.delivery(sequence).as_array().unwrap().clone();
        let receipt = actions.pop().unwrap();
        far.ok("hauler", json!(actions));
        far.ok("hauler", receipt);
    }
    let note = "n".repeat(2_048);
    far.ok("buyer", with(retire_mirrors("1000"), "dedication", with(town(), "note", json!(note))));
    assert_eq!(carry(&mut far, &mut home, 1), PacketStatus::Delivered);
}
