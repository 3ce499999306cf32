use daucus_runtime::credit::{Holder, Supply, Totals};
use daucus_runtime::event::Event;
use daucus_runtime::limits;
use daucus_runtime::mass_id::{Party, PartyRole};
use daucus_runtime::value::Timestamp;
use serde_json::json;

use crate::registry::*;

fn totals(r: &Registry) -> Totals {
    r.record::<Supply>(&("C-BIOW".parse().unwrap(), 2026)).unwrap().totals
}

fn serials(events: &[Event]) -> Vec<(u64, u64, u64)> {
    let lines =
        events.iter().find_map(|event| if let Event::Retired { lines, .. } = event { Some(lines) } else { None });
    lines.unwrap().iter().map(|it| (it.certificate.0, it.first_serial, it.last_serial)).collect()
}

#[test]
fn nothing_can_be_sent_to_oneself() {
    let mut r = Registry::with_stock(265);
    r.ok("buyer", buy(1, "265"));
    r.refused("buyer", transfer("buyer", "C-BIOW", "0.05"), "sent_to_self");
    assert_eq!(r.holds(address("buyer"), "certificate:1"), amount("265"));
}

#[test]
fn too_little_money_or_stock_is_refused_with_both_figures() {
    let mut r = Registry::with_stock(20);
    r.ok("buyer", buy(1, "10"));
    let figures =
        |refusal: serde_json::Value| format!("{} of {}", refusal["available"], refusal["needed"]).replace('"', "");
    assert_eq!(figures(r.refused("buyer", retire("15"), "insufficient")), "10.000000 of 15.000000");
    assert_eq!(figures(r.refused("buyer", buy(1, "11"), "insufficient")), "10.000000 of 11.000000");
    assert_eq!(figures(r.refused("hauler", buy(1, "1"), "insufficient")), "0.000000 of 50.000000");
    assert_eq!(
        r.refused("buyer", with(buy(1, "1"), "max_cost", json!("49.999999")), "cost_too_high")["cost"],
        "50.000000"
    );
    r.refused("buyer", retire("0"), "amount_out_of_range");
}

#[test]
fn the_smallest_purchase_costs_the_smallest_coin() {
    let mut r = Registry::with_stock(1);
    r.ok("operator", json!({ "type": "open_offer", "symbol": "C-BIOW", "price": "0.999999" }));
    r.ok("buyer", buy(3, "0.000001"));
    assert_eq!(r.holds(address("buyer"), "USDC"), amount("999999.999999"));
}

#[test]
fn selling_leaves_issued_alone_and_only_retiring_counts_as_retired() {
    let mut r = Registry::with_stock(100);
    r.ok("buyer", buy(1, "10"));
    assert_eq!((totals(&r).issued, totals(&r).retired), (amount("100"), amount("0")));
    r.ok("buyer", with(buy(1, "10"), "retire", json!({ "dedication": { "beneficiary": "A town" } })));
    assert_eq!((totals(&r).issued, totals(&r).retired, totals(&r).held), (amount("100"), amount("10"), amount("10")));
    r.ok("buyer", with(buy(1, "10"), "retire", json!({ "amount": "4", "dedication": { "beneficiary": "A town" } })));
    r.ok(
        "buyer",
        json!({ "type": "cancel_credits", "symbol": "C-BIOW", "amount": "1", "reason": "Bought by mistake" }),
    );
    assert_eq!((totals(&r).retired, totals(&r).held, totals(&r).cancelled), (amount("14"), amount("15"), amount("1")));
}

#[test]
fn the_oldest_vintage_goes_first_and_serials_run_on_per_certificate() {
    let mut r = Registry::new();
    let mut old = r.batch_of(3, 1_000);
    for event in old.events.iter_mut() {
        event.at = event.at.minus_ms(365 * Timestamp::DAY_MS);
    }
    r.certify(&[r.batch_of(1, 1_000), r.batch_of(2, 1_000), old]);
    r.ok("buyer", buy(1, "3"));
    assert_eq!(serials(&r.ok("buyer", retire("1.5"))), [(3, 1, 1_000_000), (1, 1, 500_000)]);
    assert_eq!(
        serials(&r.ok("buyer", with(retire("1.25"), "certificates", json!([2, 1])))),
        [(2, 1, 1_000_000), (1, 500_001, 750_000)]
    );
}

#[test]
fn an_offer_keeps_to_its_collection_buyer_limit_date_and_floor() {
    let mut r = Registry::new();
    r.certify(&[r.batch_of(1, 5_000), r.batch_of(2, 5_000)]);
    r.ok("operator", json!([
        { "type": "create_collection", "name": "City" },
        { "type": "set_collection_member", "collection": "City", "certificate": 2, "member": true },
        { "type": "open_offer", "symbol": "C-BIOW", "price": "10", "collection": "City", "buyer": "@buyer", "limit": "3", "expires_at": "2026-08-01" },
    ]));
    r.refused("buyer2", buy(3, "1"), "offer_reserved");
    r.refused("buyer", buy(3, "4"), "insufficient");
    r.ok("buyer", buy(3, "1"));
    assert_eq!(r.holds(Holder::Vault, "certificate:2"), amount("4"));

    r.govern(json!([{ "type": "set_floor_price", "symbol": "C-BIOW", "floor_price": "20" }]));
    r.refused("buyer", buy(3, "1"), "below_floor");
    r.refused("operator", json!({ "type": "open_offer", "symbol": "C-BIOW", "price": "19" }), "below_floor");
    r.wait_ms(3_650 * Timestamp::DAY_MS);
    r.refused("buyer", buy(3, "1"), "closed");
    // The one with no end date is still open.
    r.ok("buyer", buy(1, "1"));
    r.ok("operator", json!({ "type": "close_offer", "offer": 1 }));
    r.refused("buyer", buy(1, "1"), "closed");
}

#[test]
fn a_buy_and_retire_of_a_thousand_certificates_fits_and_one_more_says_what_would() {
    let mut r = Registry::new();
    for tickets in [1..=500, 501..=1_001] {
        let batches = tickets.map(|ticket| {
            // As many different payees as a batch can have.
            let mut batch = r.batch_of(ticket, 1);
            let haulers = (4..limits::PARTIES_PER_MASS_ID)
                .map(|it| Party { id: participant(&format!("h {ticket} {it}")), role: PartyRole::Hauler });
            batch.participants.append(haulers).unwrap();
            batch
        });
        r.certify(&batches.collect::<Vec<_>>());
    }
    let order = |tonnes| {
        with(buy(1, tonnes), "retire", json!({ "dedication": { "beneficiary": "A town", "note": "n".repeat(2_048) } }))
    };
    assert_eq!(r.refused("buyer", order("1.001"), "spans_too_many")["would_fit"], "1.000000");
    assert_eq!(serials(&r.ok("buyer", order("1"))).len(), 1_000);
}

#[test]
fn usdc_comes_in_once_a_reference_and_leaves_only_through_the_treasurer() {
    let mut r = Registry::new();
    let deposit = json!({ "type": "deposit_usdc", "account": "@hauler", "amount": "10", "reference": "wire-1" });
    r.refused("hauler", deposit.clone(), "missing_role");
    r.ok("treasurer", deposit.clone());
    r.refused("treasurer", deposit, "already_exists");
    r.ok("hauler", json!(vec![json!({ "type": "request_withdrawal", "amount": "4", "destination": "A bank" }); 2]));
    let settle = |id| json!({ "type": "settle_withdrawal", "withdrawal": id, "reference": format!("payout-{id}") });
    r.ok("treasurer", settle(1));
    r.refused("treasurer", settle(1), "closed");

    r.ok("registrar", json!({ "type": "freeze_account", "account": "@hauler", "reason": "Sanctions" }));
    r.refused("treasurer", settle(2), "frozen");
    r.refused("buyer", transfer("hauler", "USDC", "1"), "frozen");
    r.refused("hauler", transfer("buyer", "USDC", "1"), "frozen");
    r.ok("treasurer", json!({ "type": "return_withdrawal", "withdrawal": 2, "reason": "Frozen" }));
    assert_eq!(r.holds(address("hauler"), "USDC"), amount("6"));
}
