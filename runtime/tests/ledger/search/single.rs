//! One ledger: three accounts, two certificates, and one pool, market, resale, withdrawal and loan.

use daucus_genesis::sandbox::seeded_key;
use daucus_runtime::chain::{self, Body, Transaction};
use daucus_runtime::state::{State, Table};
use daucus_runtime::value::Timestamp;
use serde_json::{Value, json};

use super::*;
use crate::markets::*;
use crate::paths::haulers_claim;

const ACCOUNTS: [&str; 3] = ["buyer", "buyer2", "hauler"];

enum Move {
    Send(&'static str, Box<Body>),
    Govern(Value),
    /// Until any loan is due.
    Wait,
}

#[derive(Clone)]
struct Single<'a> {
    r: Registry,
    moves: &'a [(String, Move)],
}

impl World for Single<'_> {
    /// Of the day, and of all records but the clock and the nonces.
    fn identity(&self) -> Hash {
        let tables = Table::ALL.iter().filter(|table| ![Table::Clock, Table::Nonce].contains(table));
        let records: Vec<_> =
            tables.flat_map(|table| self.r.state.scan(&table.span(&()))).map(Result::unwrap).collect();
        Hash::of("world", &(self.r.now.ms_since(Timestamp::default()) / Timestamp::DAY_MS, records))
    }

    fn each_successor(&self, visit: &mut dyn FnMut(&str, &dyn Fn() -> Self)) {
        let Registry { state, tip, now, .. } = &self.r;
        for (name, next) in self.moves {
            let can_be_made = match next {
                Move::Send(_, body) => is_accepted(&chain::simulate(state, tip, *now, body).unwrap()),
                Move::Govern(change) => is_accepted(&self.r.rehearse("council1", propose(change.clone()))),
                Move::Wait => true,
            };
            if can_be_made {
                visit(name, &|| Self { r: after(self.r.clone(), next), ..*self });
            }
        }
    }
}

fn after(mut r: Registry, next: &Move) -> Registry {
    match next {
        Move::Send(sender, body) => {
            let body = Body { nonce: chain::next_nonce(&r.state, body.sender, 0).unwrap(), ..(**body).clone() };
            assert_eq!(r.include(&Transaction::signed(body, &seeded_key(sender))).unwrap().failure, None);
        }
        Move::Govern(change) => r.govern(json!([change])),
        Move::Wait => r.wait_ms(Timestamp::DAY_MS),
    }
    r
}

/// The moves that each account has.
fn actions_of(sender: &str) -> Vec<Value> {
    let mut actions = vec![json!({ "type": "request_withdrawal", "amount": "1", "destination": "A bank" })];
    actions.push(json!({ "type": "close_offer", "offer": 3 }));
    actions.extend(["cancel_loan", "fund_loan", "repay_loan", "seize_collateral"].map(|kind| of_loan(kind, 1)));
    actions.extend([1, 2].map(|certificate| json!({ "type": "sweep_revoked", "certificates": [certificate] })));
    for units in AMOUNTS {
        let amount = &grams(units);
        let credits = |kind| json!({ "type": kind, "symbol": "C-BIOW", "amount": amount });
        let cancel = with(credits("cancel_credits"), "reason", json!("A reason"));
        for receiver in ACCOUNTS.into_iter().filter(|receiver| *receiver != sender) {
            actions.extend(["C-BIOW", "P-BIOW"].map(|symbol| transfer(receiver, symbol, amount)));
        }
        actions.extend([1, 2].map(|certificate| with(cancel.clone(), "certificates", json!([certificate]))));
        actions.extend([retire(amount), with(retire(amount), "certificates", json!([2])), credits("donate_to_buffer")]);
        actions.extend([buy(1, amount), buy(3, amount), resell(amount, "9"), request_loan(amount, 1)]);
        actions.extend([deposit(amount), top_up(amount), redeem(amount), with(redeem(amount), "retire", town())]);
        actions.extend([buy_shares(amount), sell_shares(amount), add_liquidity(amount, "3")]);
        // The least market has over a thousand parts of liquidity.
        actions.push(remove_liquidity(&grams(400 * units)));
    }
    actions
}

fn moves(r: &Registry) -> Vec<(String, Move)> {
    let mut sent: Vec<_> =
        ACCOUNTS.iter().flat_map(|it| actions_of(it).into_iter().map(|action| (*it, action))).collect();
    sent.extend(ACCOUNTS.iter().flat_map(|account| [freeze(account), unfreeze(account)]).map(|it| ("registrar", it)));
    sent.extend([("operator", revoke(1)), ("operator", revoke(2)), ("pool", of_loan("collect_repayment", 1))]);
    sent.push(("treasurer", json!({ "type": "settle_withdrawal", "withdrawal": 1, "reference": "Paid" })));
    sent.push(("treasurer", json!({ "type": "return_withdrawal", "withdrawal": 1, "reason": "A reason" })));
    let claim = haulers_claim(r);
    sent.push(("pool", with(claim.clone(), "type", json!("claim_reward"))));

    let mut changes = vec![json!({ "type": "forfeit_rewards", "certificate": 1, "entitlements": [claim] })];
    let holders =
        ["@buyer", "@buyer2", "@hauler", "pool:P-BIOW", "loan:1", "offer:3"].map(Some).into_iter().chain([None]);
    for (holder, certificate) in holders.flat_map(|holder| [(holder, 1), (holder, 2)]) {
        for amount in AMOUNTS.map(grams) {
            let cover = |kind| json!({ "type": kind, "certificate": certificate, "amount": amount });
            changes.push(with(with(cover("cover_from_vault"), "holder", json!(holder)), "price", json!("0")));
            changes.push(match holder {
                Some(escrow) if !escrow.starts_with('@') => with(cover("cover_escrow"), "escrow", json!(escrow)),
                _ => with(cover("cover"), "holder", json!(holder)),
            });
        }
    }

    let name = |sender, action: &Value| format!("{} by {sender}: {action}", action["type"].as_str().unwrap());
    let sent = sent.into_iter().map(|(by, action)| (name(by, &action), Move::Send(by, r.body(by, action).into())));
    let governed = changes.into_iter().map(|change| (name("governance", &change), Move::Govern(resolve(change))));
    sent.chain(governed).chain([("wait".into(), Move::Wait)]).collect()
}

/// Each has had a few moves already, so that a short search gets far into one subject.
fn starts() -> Vec<Registry> {
    let mut bought = with_two_certificates(Registry::new());
    bought.govern(json!([add_pool("P-BIOW")]));
    bought.ok("buyer", [buy(1, &grams(3)), transfer("hauler", "USDC", "100")].into());
    let then = |steps: &[(&str, Value)]| {
        let mut r = bought.clone();
        for (sender, action) in steps {
            r.ok(sender, action.clone());
        }
        r
    };
    let buy_one = || ("buyer2", buy(1, &grams(1)));
    let market = [("buyer", deposit(&grams(3))), ("buyer", add_liquidity(&grams(2), "3")), buy_one()];
    let donation = json!({ "type": "donate_to_buffer", "symbol": "C-BIOW", "amount": grams(1) });
    let short = [
        ("buyer", deposit(&grams(2))),
        ("buyer2", json!([buy(1, &grams(2)), deposit(&grams(1)), donation])),
        ("operator", revoke(1)),
    ];
    let loan = [("buyer", request_loan(&grams(2), 1)), ("hauler", of_loan("fund_loan", 1)), buy_one()];
    let repaid =
        [("registrar", freeze("hauler")), ("buyer", json!([of_loan("repay_loan", 1), resell(&grams(2), "9")]))];
    let frozen = [&loan[..], &repaid].concat();
    vec![then(&[]), then(&market), then(&short), then(&loan), then(&frozen)]
}

#[test]
fn the_promises_hold_after_every_short_sequence_in_a_tiny_world() {
    let starts = starts();
    let moves = moves(&starts[0]);
    let worlds: Vec<_> = starts.into_iter().map(|r| Single { r, moves: &moves }).collect();
    let search = Search::run(&worlds, 2);
    let kinds: BTreeSet<_> = moves.iter().map(|(name, _)| name.split(' ').next().unwrap().to_owned()).collect();
    assert_eq!(search.kinds, kinds, "each kind of move must be made");
}
