//! A loan's ends, and the moment that decides between them.

use daucus_runtime::governance::Pause;
use daucus_runtime::loan::{Loan, LoanId, LoanStatus, LoanTerms};
use daucus_runtime::value::Ratio;

use super::*;

/// The buyer has asked for loan 1 against 10 t, of certificates 1 and 2, for a day.
fn requested() -> Registry {
    let mut r = Registry::with_pool(&[4, 16]);
    r.ok("buyer", request_loan("10", 1));
    r
}

/// By the second buyer, with its due time.
fn funded() -> (Registry, Timestamp) {
    let mut r = requested();
    r.ok("buyer2", of_loan("fund_loan", 1));
    let due_at = r.now.plus_ms(Timestamp::DAY_MS);
    (r, due_at)
}

/// What repaying, and what seizing, would come to at that time.
fn at(r: &Registry, time: Timestamp) -> [String; 2] {
    [("buyer", "repay_loan"), ("buyer2", "seize_collateral")].map(|(sender, kind)| {
        let mut r = r.clone();
        r.now = time;
        let outcome = r.outcome(sender, of_loan(kind, 1));
        assert_eq!(r.now, time);
        outcome
    })
}

#[track_caller]
fn assert_falls_due(r: &Registry, due_at: Timestamp) {
    assert_eq!(at(r, due_at.minus_ms(1)), ["ok", "loan_not_due"]);
    assert_eq!(at(r, due_at), ["loan_overdue", "ok"]);
}

/// Has the pauser pause, and gives the time at which that lapses.
fn pause_until(r: &mut Registry) -> Timestamp {
    r.ok("pauser", pause());
    r.record::<Pause>(&()).unwrap().until
}

fn credits_of(r: &Registry, name: &str) -> [Amount; 2] {
    ["certificate:1", "certificate:2"].map(|asset| r.holds(address(name), asset))
}

#[test]
fn three_thousand_at_eight_percent_for_ninety_days_is_the_worked_repayment() {
    let terms = LoanTerms::at_rate(amount("3000"), Ratio::percent(8), 90 * Timestamp::DAY_MS).unwrap();
    assert_eq!(terms.repayment, amount("3059.178083"));
    assert_eq!(terms.to_string(), "3000.000000 USDC, to repay 3059.178083 within 90 days");
}

#[test]
fn repaying_returns_the_credits_and_pays_the_lender() {
    let (mut r, _) = funded();
    assert_eq!(r.holds(address("buyer2"), "USDC"), amount("999970"));
    r.refused("buyer2", of_loan("repay_loan", 1), "not_owner");
    r.ok("buyer", of_loan("repay_loan", 1));
    assert_eq!(
        (credits_of(&r, "buyer"), r.holds(address("buyer2"), "USDC")),
        (["4", "16"].map(amount), amount("1000003"))
    );
    r.refused("buyer", of_loan("repay_loan", 1), "wrong_loan_status");
    r.refused("buyer2", of_loan("collect_repayment", 1), "no_change");
}

#[test]
fn at_exactly_the_due_time_it_can_be_seized_and_not_repaid() {
    let (mut r, due_at) = funded();
    assert_falls_due(&r, due_at);
    assert_eq!(r.refused("buyer2", of_loan("seize_collateral", 1), "loan_not_due")["due_at"], json!(due_at));
    r.now = due_at;
    r.refused("hauler", of_loan("seize_collateral", 1), "not_owner");
    r.ok("buyer2", of_loan("seize_collateral", 1));
    assert_eq!(credits_of(&r, "buyer2"), ["4", "6"].map(amount));
}

#[test]
fn a_pausers_pause_over_the_due_date_puts_it_back_by_as_long_as_it_lasts() {
    let (mut r, due_at) = funded();
    r.wait_ms(Timestamp::HOUR_MS);
    let until = pause_until(&mut r);
    assert_eq!(at(&r, due_at), ["paused", "paused"]);
    assert_falls_due(&r, due_at.plus_ms(until.ms_since(r.now)));
}

#[test]
fn pauses_that_overlap_or_are_lifted_early_count_once_and_earlier_ones_not_at_all() {
    let mut r = requested();
    r.govern(json!([{ "type": "pause", "reason": "R" }]));
    r.wait_ms(Timestamp::DAY_MS);
    r.govern(json!([{ "type": "resume" }]));
    r.ok("buyer2", of_loan("fund_loan", 1));
    let due_at = r.now.plus_ms(Timestamp::DAY_MS);

    r.ok("pauser", pause());
    let since = r.now;
    r.govern(json!([{ "type": "pause", "reason": "R" }]));
    r.wait_ms(30 * Timestamp::HOUR_MS);
    r.govern(json!([{ "type": "resume" }]));
    assert_falls_due(&r, due_at.plus_ms(r.now.ms_since(since)));
}

#[test]
fn a_pause_after_the_due_time_does_not_bring_a_loan_back() {
    let (mut r, due_at) = funded();
    r.now = due_at;
    let until = pause_until(&mut r);
    assert_eq!(at(&r, until), ["loan_overdue", "ok"]);
}

#[test]
fn a_pause_from_protocol_1_adds_nothing_to_a_later_loan() {
    let mut r = Registry::pinned().stocked(10);
    r.now = pause_until(&mut r);
    r.upgrade();
    r.ok("buyer", json!([buy(1, "10"), request_loan("10", 1)]));
    r.ok("buyer2", of_loan("fund_loan", 1));
    assert_falls_due(&r, r.now.plus_ms(Timestamp::DAY_MS));
}

#[test]
fn the_lender_can_put_the_date_back_even_once_it_has_passed_but_never_forward() {
    let (mut r, due_at) = funded();
    let extend = |to: Timestamp| with(of_loan("extend_loan", 1), "due_at", json!(to));
    r.refused("buyer2", extend(due_at), "not_later");
    r.refused("buyer2", extend(Timestamp::MAX), "loan_terms");
    r.refused("buyer", extend(due_at.plus_ms(1)), "not_owner");
    r.now = due_at.plus_ms(1_000);
    r.refused("buyer2", extend(due_at.plus_ms(1)), "already_past");
    r.ok("buyer2", extend(due_at.plus_ms(5_000)));
    assert_falls_due(&r, due_at.plus_ms(5_000));
}

#[test]
fn a_frozen_lender_cannot_force_a_default() {
    let (mut r, _) = funded();
    r.ok("registrar", freeze("buyer2"));
    r.ok("buyer", of_loan("repay_loan", 1));
    assert_eq!((credits_of(&r, "buyer")[0], r.holds(holder("repayment:1"), "USDC")), (amount("4"), amount("33")));
    r.refused("hauler", of_loan("collect_repayment", 1), "frozen");
    r.ok("registrar", unfreeze("buyer2"));
    r.ok("hauler", of_loan("collect_repayment", 1));
    assert_eq!(r.holds(address("buyer2"), "USDC"), amount("1000003"));
}

#[test]
fn a_request_is_funded_once_by_whom_it_names_and_never_after_it_is_cancelled() {
    let mut r = requested();
    r.refused("buyer", of_loan("fund_loan", 1), "own_loan");
    r.refused("buyer2", of_loan("cancel_loan", 1), "not_owner");
    r.ok("buyer", of_loan("cancel_loan", 1));
    assert_eq!(r.refused("buyer2", of_loan("fund_loan", 1), "wrong_loan_status")["status"], "cancelled");

    r.ok("buyer", with(request_loan("20", 1), "lender", json!("@buyer2")));
    r.refused("hauler", of_loan("fund_loan", 2), "not_owner");
    r.ok("buyer2", of_loan("fund_loan", 2));
    r.refused("buyer2", of_loan("fund_loan", 2), "wrong_loan_status");
    r.refused("buyer", of_loan("cancel_loan", 2), "wrong_loan_status");
}

#[test]
fn unsound_terms_are_refused() {
    let mut r = requested();
    let mut cheap = request_loan("1", 1);
    cheap["terms"]["repayment"] = json!("29.999999");
    r.refused("buyer", cheap, "repays_too_little");
    for request in [request_loan("1", 0), request_loan("1", 3_654)] {
        r.refused("buyer", request, "loan_terms");
    }
}

#[test]
fn revoked_collateral_stops_funding_and_afterwards_is_the_lenders_loss() {
    let mut r = requested();
    r.ok("operator", revoke(1));
    r.refused("buyer2", of_loan("fund_loan", 1), "certificate_revoked");

    let (mut r, due_at) = funded();
    r.ok("operator", revoke(1));
    r.now = due_at;
    r.ok("buyer2", of_loan("seize_collateral", 1));
    assert_eq!(credits_of(&r, "buyer2"), ["4", "6"].map(amount));
    assert_eq!(r.record::<Loan>(&LoanId(1)).unwrap().status, LoanStatus::Seized);
}

#[test]
fn a_lender_that_has_since_been_barred_can_send_the_credits_to_someone_who_is_not() {
    let (mut r, due_at) = funded();
    r.govern(bar_brazil());
    r.ok("registrar", json!({ "type": "set_country", "account": "@hauler", "country": "PT" }));
    r.now = due_at;
    r.refused("buyer2", of_loan("seize_collateral", 1), "country_barred");
    r.ok("operator", revoke(1));
    r.ok("buyer2", with(of_loan("seize_collateral", 1), "to", json!("@hauler")));
    assert_eq!([credits_of(&r, "hauler"), credits_of(&r, "buyer2")], [["0", "6"].map(amount), ["4", "0"].map(amount)]);
}
