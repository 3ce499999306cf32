use std::collections::{BTreeMap, BTreeSet};

use daucus_runtime::bridge::{Bridged, SourceFacts};
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::retirement::{Retirement, RetirementId};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::registry::*;

/// Certificate 1 is serials 100 to 109.
fn bridged() -> Registry {
    let mut r = Registry::new();
    r.ok("bridge", bridge_in(&verra(100, 109), 10));
    r
}

fn retire_from(certificate: u64, symbol: &str, tonnes: &str) -> Value {
    with(with(retire(tonnes), "symbol", json!(symbol)), "certificates", json!([certificate]))
}

#[test]
fn a_respelling_and_a_part_are_refused_and_the_adjacent_range_is_accepted() {
    let mut r = bridged();
    r.refused("bridge", bridge_in("0078-100-109-VCU-034-APX-BR-010-01012020-31122020-0", 10), "serials_live");
    let clash = r.refused("bridge", bridge_in(&verra(108, 120), 13), "serials_live");
    assert_eq!(
        json!([clash["certificate"], clash["serials"]["first"], clash["serials"]["last"]]),
        json!([1, 108, 109])
    );
    r.ok("bridge", json!([bridge_in(&verra(110, 110), 1), bridge_in(&verra(99, 99), 1)]));
    assert_eq!(r.certificate(1).symbol.as_str(), "X-VCU");
}

#[test]
fn the_project_the_vintage_and_the_amount_must_agree_with_the_serial() {
    let mut r = Registry::new();
    let good = bridge_in(&verra(1, 10), 10);
    for (field, value) in [("project", json!(699)), ("vintage", json!(2021)), ("amount", json!("10.5"))] {
        assert_eq!(r.refused("bridge", with(good.clone(), field, value), "serial_disagrees")["field"], field);
    }
    r.refused("bridge", bridge_in("1-2-3", 2), "unreadable_serial");
    r.refused("bridge", bridge_in(&verra(1, 10).replace("BR", "ZZ"), 10), "unreadable_serial");
    r.refused("bridge", with(good.clone(), "evidence", json!([])), "no_evidence");
    r.refused("buyer", good, "missing_role");
}

#[test]
fn a_range_that_its_source_has_retired_never_becomes_a_balance() {
    let mut r = Registry::new();
    r.ok("bridge", report_spent(&verra(5, 5)));
    r.refused("bridge", bridge_in(&verra(1, 10), 10), "serials_spent");
}

#[test]
fn a_retirement_is_pending_until_the_source_has_retired_each_tonne_that_it_touches() {
    let mut r = bridged();
    r.ok("buyer", json!([retire_from(1, "X-VCU", "1"), retire_from(1, "X-VCU", "1.5")]));
    let confirm =
        |total| json!({ "type": "confirm_retired", "certificate": 1, "total": total, "evidence": [EVIDENCE] });
    r.refused("bridge", confirm("2.5"), "not_whole_tonnes");
    r.refused("bridge", confirm("3"), "not_retired_here");
    r.ok("bridge", json!([confirm("2"), report_spent(&verra(100, 101))]));

    let source: Bridged = r.record(&CertificateId(1)).unwrap();
    let lines = [1, 2].map(|id| r.record::<Retirement>(&RetirementId(id)).unwrap().lines[0]);
    let seen =
        lines.map(|line| (source.serials_of(&line).first, source.serials_of(&line).last, source.is_pending(&line)));
    assert_eq!((seen, r.certificate(1).revocation), ([(100, 100, false), (101, 102, true)], None));

    r.ok("bridge", report_spent(&verra(102, 102)));
    assert!(r.certificate(1).revocation.is_some(), "half of that tonne could still be sold here");
}

#[test]
fn what_nobody_holds_any_more_can_be_spent_at_its_source_without_a_revocation() {
    let mut r = bridged();
    let cancel = json!({ "type": "cancel_credits", "symbol": "X-VCU", "amount": "4.5", "reason": "R" });
    r.ok("buyer", json!([retire_from(1, "X-VCU", "5.5"), cancel]));
    let confirm = json!({ "type": "confirm_retired", "certificate": 1, "total": "6", "evidence": [EVIDENCE] });
    r.ok("bridge", json!([confirm, report_spent(&verra(100, 109))]));
    assert_eq!(r.certificate(1).revocation, None);
}

#[test]
fn whole_tonnes_go_back_from_the_top_and_can_come_in_again() {
    let mut r = bridged();
    r.refused("buyer", bridge_out(1, "0.5"), "not_whole_tonnes");
    r.refused("buyer", bridge_out(1, "11"), "insufficient");
    r.ok("buyer", bridge_out(1, "3"));
    r.refused("bridge", bridge_in(&verra(106, 109), 4), "serials_live");
    r.ok("bridge", bridge_in(&verra(107, 109), 3));
    r.ok("bridge", revoke(1));
    assert_eq!(r.certificate(1).shortfall, amount("7"));
    r.refused("bridge", bridge_in(&verra(100, 106), 7), "serials_live");
}

#[test]
fn governance_keeps_a_methodology_out_however_it_is_written() {
    let mut r = Registry::new();
    let block = |blocked| json!([{ "type": "block_methodology", "methodology": "AMS-I.E.", "blocked": blocked }]);
    let under = |first, name| with(bridge_in(&verra(first, first), 1), "facts", json!({ "methodologies": [name] }));
    r.govern(block(true));
    for name in ["ams-i.e", "AMS-I.E. Switch of fuel", "VM0050; AMS I E", "VM0050, AMS-I.E."] {
        r.refused("bridge", under(1, name), "methodology_blocked");
    }
    r.ok("bridge", json!([under(1, "AMS-III.E."), under(2, "AMS-I.EX")]));
    r.govern(block(false));
    r.ok("bridge", under(3, "AMS-I.E."));
}

#[test]
fn no_other_credits_are_issued_under_a_bridged_symbol() {
    let mut r = Registry::new();
    r.ok("bridge", with(bridge_in(&verra(1, 1), 1), "benefit", json!("removal")));
    let terms = json!({
        "name": "N",
        "account": "@buyer",
        "symbol": "X-VCU.CDR",
        "country": "BR",
        "sink": "S",
        "durability_years": 9,
        "cap": "5",
    });
    r.refused("endorser", json!({ "type": "endorse_project", "terms": terms }), "bridged_symbol");
}

#[test]
fn authorised_is_not_adjusted() {
    let is_adjusted = |label: &str| {
        SourceFacts { labels: [label.parse().unwrap()].into(), ..Default::default() }.is_correspondingly_adjusted()
    };
    assert!(is_adjusted("Article 6 Correspondingly Adjusted"));
    assert!(!is_adjusted("Article 6 Authorized – NDC Use") && !is_adjusted("Not correspondingly adjusted"));
}

/// The bridge, one serial at a time. A serial is its numbering's place in [`spell`], and its number.
#[derive(Default)]
struct Model {
    spent: BTreeSet<(usize, u64)>,
    live: BTreeMap<(usize, u64), usize>,
    certificates: Vec<Modelled>,
}

#[derive(Default)]
struct Modelled {
    serials: Vec<(usize, u64)>,
    retired_halves: usize,
    is_revoked: bool,
}

/// A serial of one of five numberings, with all that does not count chosen by `noise`. Returns its project too.
fn spell(numbering: usize, first: u64, last: u64, noise: u8) -> (String, u64) {
    let (prefix, scope) = if noise.is_multiple_of(2) { ("VCS-", "14-") } else { ("", "") };
    let verra = |project| {
        format!("{noise}-{first}-{last}-{prefix}VCU-{noise}-VER-BR-{scope}{project}-01012020-31122020-{}", noise % 2)
    };
    match numbering {
        0 => (verra(10), 10),
        1 => (verra(11), 11),
        2 | 3 => (format!("GS1-1-KE-GS10-{noise}-2020-{numbering}-{first}-{last}"), 10),
        _ => (format!("RW-5-{first}-2-2-0-10 - RW-5-{last}-2-2-0-10"), 10),
    }
}

#[test]
fn ranges_clash_exactly_where_a_model_of_single_serials_says() {
    let mut outcomes = BTreeSet::new();
    for seed in 0..5 {
        let mut r = Registry::new();
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut model = Model::default();
        for step in 0..300 {
            let numbering = rng.random_range(0..5);
            let first = rng.random_range(0..60);
            let last = first + rng.random_range(0..8);
            let (serial, project) = spell(numbering, first, last, rng.random());
            let serials = (first..=last).map(|n| (numbering, n));
            let kind = rng.random_range(0..6);
            let place = rng.random_range(0..model.certificates.len().max(1));
            let count = rng.random_range(1..4);
            let (sender, action, is_allowed) = match (kind, model.certificates.get_mut(place)) {
                (0, _) => {
                    let news = serials.clone().filter(|serial| model.spent.insert(*serial)).count();
                    for (serial, place) in serials.filter_map(|serial| Some((serial, *model.live.get(&serial)?))) {
                        let it = &mut model.certificates[place];
                        it.is_revoked |= !it.serials[..it.retired_halves / 2].contains(&serial);
                    }
                    ("bridge", report_spent(&serial), news > 0)
                }
                (1, Some(it)) => {
                    let is_allowed = !it.is_revoked && it.retired_halves + count <= 2 * it.serials.len();
                    it.retired_halves += if is_allowed { count } else { 0 };
                    let id = place as u64 + 1;
                    let tonnes = ["0.5", "1", "1.5"][count - 1];
                    ("buyer", retire_from(id, r.certificate(id).symbol.as_str(), tonnes), is_allowed)
                }
                (2, Some(it)) => {
                    let is_allowed = !it.is_revoked && it.retired_halves + 2 * count <= 2 * it.serials.len();
                    for _ in (0..count).filter(|_| is_allowed) {
                        model.live.remove(&it.serials.pop().unwrap());
                    }
                    ("buyer", bridge_out(place as u64 + 1, &count.to_string()), is_allowed)
                }
                _ => {
                    let is_free = serials
                        .clone()
                        .all(|serial| !model.spent.contains(&serial) && !model.live.contains_key(&serial));
                    if is_free {
                        model.live.extend(serials.clone().map(|serial| (serial, model.certificates.len())));
                        model.certificates.push(Modelled { serials: serials.collect(), ..Modelled::default() });
                    }
                    ("bridge", with(bridge_in(&serial, last - first + 1), "project", json!(project)), is_free)
                }
            };
            let failure = r.send(sender, action.clone()).failure;
            assert_eq!(failure.is_none(), is_allowed, "seed {seed}, step {step}: {action}: {failure:?}");
            for (it, id) in model.certificates.iter().zip(1..) {
                assert_eq!(r.certificate(id).revocation.is_some(), it.is_revoked, "seed {seed}, step {step}");
            }
            outcomes.insert((action["type"].to_string(), is_allowed));
        }
    }
    assert_eq!(outcomes.len(), 8, "each of the four actions must both succeed and fail");
}
