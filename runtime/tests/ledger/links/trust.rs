//! Whose word a link takes, and when it stops.

use daucus_genesis::sandbox::seeded_validator;

use super::*;

fn thaw(era: u32, far: &Registry) -> Value {
    json!({ "type": "thaw_link", "link": LINK, "era": era, "anchor": far.anchor() })
}

/// Replaces validator `leaver` by the one four after it, and gives the handover.
fn rotate(r: &mut Registry, leaver: usize) -> Value {
    let candidate = seeded_validator(leaver + 4, Some(&r.chain()));
    let validator = seeded_validator(leaver, None).member.consensus_key;
    r.govern(json!([{ "type": "add_validator", "candidate": candidate, "power": 1 }, { "type": "remove_validator", "validator": validator }]));
    json!({ "header": r.tip.header, "commit": signed(&r.tip.header, leaver..leaver + 4), "next": r.tip.validators })
}

#[test]
fn a_header_needs_over_two_thirds_of_the_trusted_validators() {
    let (mut home, far) = linked();
    let header = &far.tip.header;
    for signers in [&[0, 1][..], &[0, 1, 1], &[0, 1, 4], &[]] {
        home.refused("hauler", update(header, &signed(header, signers.iter().copied())), "not_certified");
    }
    home.refused(
        "hauler",
        update(&Header { state_root: Hash::ZERO, ..header.clone() }, &signed(header, 0..4)),
        "not_certified",
    );
    home.ok("hauler", update(header, &signed(header, 1..4)));
}

#[test]
fn no_change_of_validators_can_be_skipped() {
    let (mut home, mut far) = linked();
    let founders = far.tip.validators.hash();
    let [first, second] = [0, 1].map(|leaver| rotate(&mut far, leaver));
    far.tick();
    let latest = |handovers| with(update(&far.tip.header, &signed(&far.tip.header, 2..6)), "handovers", handovers);
    for handovers in [json!([]), json!([first]), json!([second]), json!([second, first])] {
        home.refused("hauler", latest(handovers), "not_certified");
    }
    home.refused("hauler", latest(json!([with(first.clone(), "next", second["next"].clone())])), "not_certified");

    // Those who have left sign nothing more, whether the link has seen only their last block or their successors too.
    let theirs = Header { validators: founders, next_validators: founders, height: 99, ..far.tip.header.clone() };
    home.ok(
        "hauler",
        json!({ "type": "update_link", "link": LINK, "header": first["header"], "commit": first["commit"] }),
    );
    home.refused("hauler", update(&theirs, &signed(&theirs, 0..4)), "not_certified");
    let second_thoughts = Header { next_validators: far.tip.validators.hash(), height: 98, ..theirs.clone() };
    let handover =
        json!({ "header": second_thoughts, "commit": signed(&second_thoughts, 0..4), "next": far.tip.validators });
    let after = Header { height: 99, time: far.tip.header.time.plus_ms(1), ..far.tip.header.clone() };
    home.refused(
        "hauler",
        with(update(&after, &signed(&after, 2..6)), "handovers", json!([handover])),
        "not_certified",
    );
    home.ok("hauler", latest(json!([first, second])));
    home.refused("hauler", update(&theirs, &signed(&theirs, 0..4)), "not_certified");
    assert_eq!(home.link().height, far.tip.header.height);
}

#[test]
fn two_blocks_at_one_height_freeze_the_link_until_governance_thaws_it() {
    let (mut home, mut far) = mirrored();
    far.ok("buyer", send("buyer", MIRRORS, "1"));
    let mut fork = far.clone();
    far.tick();
    fork.ok("buyer", send("buyer2", MIRRORS, "11"));
    home.ok("hauler", fork.update());
    let forged = fork.receipt(2);

    home.wait_ms(1_000);
    let mut reported = home.clone();
    reported.refused("hauler", report_fork(&far.tip.validators, &fork.tip.header), "not_a_fork");
    reported.ok("hauler", report_fork(&far.tip.validators, &far.tip.header));
    home.ok("hauler", far.update());
    assert_eq!(home.link().frozen, reported.link().frozen);
    home.refused("hauler", forged.clone(), "link_frozen");
    home.refused("buyer", send("buyer", "C-BIOW", "1"), "link_frozen");

    home.govern(json!([thaw(0, &far)]));
    home.refused("hauler", forged, "not_found");
    fork.tick();
    home.refused("hauler", fork.update(), "not_certified");
    far.now = home.now;
    far.tick();
    assert_eq!(carry(&mut far, &mut home, 1), PacketStatus::Delivered);
}

#[test]
fn a_fork_that_changes_the_validators_can_be_reported_and_strangers_can_report_none() {
    let (mut home, mut far) = linked();
    let mut fork = far.clone();
    let handover = rotate(&mut fork, 0);
    fork.tick();
    home.ok("hauler", with(update(&fork.tip.header, &signed(&fork.tip.header, 1..5)), "handovers", json!([handover])));

    (0..4).for_each(|_| far.tick());
    let theirs = Header { validators: fork.tip.validators.hash(), ..far.tip.header.clone() };
    home.refused(
        "hauler",
        with(report_fork(&fork.tip.validators, &theirs), "commit", json!(signed(&theirs, 1..5))),
        "not_certified",
    );
    home.ok("hauler", report_fork(&far.tip.validators, &far.tip.header));
    assert!(home.link().frozen.is_some());
}

#[test]
fn a_handover_that_changes_nothing_does_not_shut_out_earlier_headers() {
    let (mut home, mut far) = linked();
    far.tick();
    let earlier = far.update();
    far.tick();
    let idle = json!({ "header": far.tip.header, "commit": signed(&far.tip.header, 0..4), "next": far.tip.validators });
    far.tick();
    home.ok("hauler", json!([with(far.update(), "handovers", json!([idle])), earlier]));
}

#[test]
fn a_link_lapses_unless_it_is_shown_a_recent_header() {
    let (mut home, mut far) = mirrored();
    far.tick();
    let old = far.update();
    [&mut home, &mut far].into_iter().for_each(|r| r.wait_ms(TRUST - HOUR));
    far.tick();
    let mut renewed = home.clone();
    renewed.ok("hauler", far.update());
    home.ok("hauler", old);

    [&mut home, &mut far, &mut renewed].into_iter().for_each(|r| r.wait_ms(2 * HOUR));
    renewed.ok("buyer", send("buyer", "C-BIOW", "1"));
    assert!(home.refused("hauler", far.update(), "link_frozen")["lapsed_at"].is_string());
    // A retirement waits for the thaw.
    far.ok("buyer", retire_mirrors("1"));
    home.govern(json!([{ "type": "set_link_limits", "link": LINK, "limits": with(limits("9"), "trusting_period_ms", json!(9 * TRUST)) }]));
    home.refused("hauler", far.update(), "link_frozen");

    home.govern(json!([thaw(0, &far)]));
    far.govern(json!([thaw(0, &home)]));
    home.refused("council1", propose(thaw(0, &far)), "not_thawable");
    assert_eq!(carry(&mut far, &mut home, 1), PacketStatus::Delivered);
}

#[test]
fn a_pause_stops_packets_and_does_not_let_a_link_lapse() {
    let (mut home, mut far) = linked();
    home.ok("buyer", send("buyer", "C-BIOW", "1"));
    far.ok("pauser", pause());
    far.refused("hauler", home.delivery(1), "paused");
    far.ok("hauler", home.update());
}

#[test]
fn either_side_can_upgrade_its_protocol() {
    let [mut home, mut far] = [("Home", chain::PROTOCOL), ("Far", 1)].map(|(name, protocol)| network(name, protocol));
    far = far.stocked(10);
    far.ok("buyer", buy(1, "10"));
    home.govern(json!([open_link(LINK, &far)]));
    far.tick();
    home.ok("hauler", far.update());

    far.upgrade();
    far.govern(json!([open_link(LINK, &home)]));
    far.ok("buyer", send("buyer", "C-BIOW", "1"));
    assert_eq!(carry(&mut far, &mut home, 1), PacketStatus::Delivered);
    // A header's layout is the same under every protocol, so one that this release does not know is read too.
    far.tick();
    let later = Header { protocol: chain::PROTOCOL + 1, ..far.tip.header.clone() };
    home.ok("hauler", update(&later, &signed(&later, 0..4)));
}

#[test]
fn only_one_link_leads_to_a_chain_and_none_to_this_one() {
    let (mut home, far) = linked();
    let third = network("Third", chain::PROTOCOL);
    for (change, refusal) in [
        (open_link("AGAIN", &far), "already_exists"),
        (open_link(LINK, &third), "already_exists"),
        (open_link("SELF", &home.clone()), "link_terms"),
        (open_link("A.B", &third), "link_terms"),
        (open_link(&"N".repeat(30), &third), "link_terms"),
    ] {
        home.refused("council1", propose(change), refusal);
    }
}

#[test]
fn a_symbol_that_is_in_use_is_never_given_to_mirrors() {
    let (_, mut far) = mirrored();
    let list =
        |symbols| json!({ "type": "set_link_limits", "link": LINK, "limits": with(limits("99"), "symbols", symbols) });
    far.govern(json!([{ "type": "add_symbol", "symbol": "M-L.OTHER", "benefit": "removal", "floor_price": "0" }]));
    far.refused("council1", propose(list(json!(["OTHER"]))), "already_exists");
    far.refused("council1", propose(list(json!([MIRRORS]))), "mirror_symbol");
    far.govern(json!([list(json!([])), list(json!(["C-BIOW"]))]));
}
