//! Pools, swaps and loans, from the command line to the index and the explorer.

use daucus_runtime::value::Timestamp;
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::explorer::crawl;
use crate::index::{assert_index_matches_the_node, number};
use crate::net::*;

/// The buyer has 1,000 shares in the market of P-BIOW and 100 more, and 200 t. Each certificate is of 100 t.
fn market() -> Net {
    let net = Net::up(1);
    net.stock(13, 100_000);
    net.ok("buy C-BIOW 1300 --max-cost 65000 --from buyer");
    net.fails(1, "gov propose add-pool P-BIOW --symbol C-BIOW --methodology bold --from council1", "bold-recycling@");
    net.govern("add-pool P-BIOW --symbol C-BIOW");
    assert_eq!(net.ok("pool deposit P-BIOW 1100 --from buyer")["amount"], "1100.000000");
    net.fails(1, "liquidity add P-BIOW 1000 --from buyer", "sets the price");
    net.ok("liquidity add P-BIOW 1000 --max-cost 50000 --from buyer");
    net
}

#[test]
fn a_buyer_swaps_at_the_quote_and_its_retirement_traces_and_proves() {
    let net = market();
    assert_eq!(net.ok("swap buy P-BIOW 10 --dry-run --from buyer2")["cost"], "506.570216");
    net.fails(1, "swap buy P-BIOW 10 --max-cost 500 --from buyer2", "it costs 506.570216 USDC");
    assert_eq!(net.ok("swap buy P-BIOW 10 --max-cost 510 --from buyer2")["cost"], "506.570216");
    assert_eq!(net.ok("balance buyer2")["P-BIOW"], "10.000000");
    assert_eq!(net.ok("swap sell P-BIOW 10 --min-proceeds 490 --from buyer2")["proceeds"], "503.565612");

    let order = "swap buy P-BIOW 150 --retire --beneficiary Town --reference once --from buyer2";
    assert_eq!(net.ok(order)["retirement"], 1);
    // It is known for a retry, though its quote has moved.
    net.fails(1, order, "already done");
    net.fails(1, &order.replace("150", "151"), "something else");
    assert_eq!(net.ok("swap list P-BIOW").as_array().unwrap().len(), 3);
    assert_eq!(net.ok("trace 1")["mass_ids"].as_array().unwrap().len(), 2);
    net.ok("proof export retirement 1 --out proof.json");
    net.ok("proof verify proof.json --genesis genesis.json");

    net.ok("swap buy P-BIOW 1 --unsigned later.json --from buyer2");
    net.ok("swap buy P-BIOW 1 --from buyer");
    net.ok("tx sign later.json --from buyer2");
    net.fails(1, "tx send later.json", "more than the");
    net.ok("liquidity remove P-BIOW --all --from buyer");
    net.fails(1, "liquidity remove P-BIOW --all --from buyer", "has no liquidity");
    net.fails(1, "swap sell p-biow 10 --from buyer", "nobody has liquidity");
    net.fails(1, "swap sell C-BIOW 10 --from buyer", "the pools are P-BIOW (of C-BIOW)");

    net.govern("add-pool P-THIN --symbol C-BIOW --cap 500 --smallest-deposit 5");
    net.ok("pool deposit P-THIN 150 --from buyer");
    net.ok("liquidity add P-THIN 1 --max-cost 0.01 --from buyer");
    net.fails(1, "liquidity add P-THIN 140 --max-cost 7000 --from buyer", "it costs just 1.400000 USDC");
    net.fails(1, "liquidity add P-THIN 140 --max-cost 7000 --min-cost 6000 --from buyer", "outside the limits");
    net.tells(
        "gov propose set-pool-limits P-THIN --no-cap --dry-run --from council1",
        &["no cap, in deposits of 5.000000"],
    );
}

#[test]
fn a_revocation_is_shared_until_a_cover_and_no_report_counts_shares_as_credits() {
    let net = market();
    net.ok("certificate revoke 2 --reason Forged --from operator");
    let pool = net.ok("pool show P-BIOW");
    assert_eq!((&pool["shares"], &pool["backing"]), (&json!("1100.000000"), &json!("1000.000000")));
    net.fails(1, "swap buy P-BIOW 1 --from buyer2", "100.000000 t short");
    assert!(net.page("/pool/P-BIOW").contains("t short"));
    net.tells("pool show P-BIOW", &["100.000000 t of certificate:2"]);
    assert_eq!(net.ok("pool redeem P-BIOW 11 --from buyer")["amount"], "10.000000");
    net.fails(2, "pool redeem P-BIOW 1 --note Lost --from buyer", "--beneficiary");
    net.fails(1, "retire P-BIOW 1 --beneficiary Town --from buyer", "redeem them");

    let report = net.ok("report holdings buyer");
    assert_eq!(report["totals"][0]["amount"], "210.000000");
    let undertakings = &report["undertakings"];
    assert_eq!(
        (&undertakings["shares"][0]["shares"], &undertakings["shares"][0]["redeemable"]),
        (&json!("89.000000"), &json!("80.909090"))
    );
    assert_eq!(undertakings["liquidity"][0]["shares"], "999.999858");
    assert_eq!(net.ok("supply C-BIOW")["held"], "1300.000000");
    net.write("clients.csv", "client,amount,symbol\nA,89,P-BIOW\nA,211,C-BIOW\n");
    net.fails(1, "reserves commit C-BIOW clients.csv --out credits --from buyer", "only 210.000000");
    net.ok("reserves commit P-BIOW clients.csv --out shares --from buyer");
    net.tells(
        "reserves verify shares/proof-1.json --genesis genesis.json --current",
        &["89.000000 P-BIOW", "1089.000000 shares had 990.000000 C-BIOW"],
    );

    net.ok("pool top-up P-BIOW 9 --from buyer");
    net.ok("donate C-BIOW 100 --from buyer");
    net.govern("cover 2 --holder pool:P-BIOW");
    assert_eq!(net.ok("pool show P-BIOW")["backing"], "1089.000000");
    net.ok("swap buy P-BIOW 1 --from buyer2");
}

#[test]
fn loans_end_in_each_way_and_every_surface_agrees() {
    let net = market();
    let request = net.ok("loan request C-BIOW 100 --borrow 3000 --rate 8 --days 90 --from buyer");
    assert_eq!((&request["id"], &request["repayment"]), (&json!(1), &json!("3059.178083")));
    for terms in ["--repay 11 --days 0.000001", "--rate 0 --days 1", "--rate 5% --days 1 --lender buyer2"] {
        net.ok(&format!("loan request C-BIOW 10 --borrow 10 {terms} --from buyer"));
    }
    net.fails(1, "loan request C-BIOW 10 --borrow 10 --rate 1 --days 0 --from buyer", "3653 at most");
    for line in ["fund 1 --from buyer2", "fund 2 --from buyer2", "cancel 3 --from buyer", "fund 4 --from buyer2"] {
        net.ok(&format!("loan {line}"));
    }
    net.fails(1, "loan fund 3 --from buyer2", "loan 3 is cancelled");
    let due_at = net.ok("loan show 4")["due_at"].take();
    net.fails(1, "loan seize 4 --from buyer2", due_at.as_str().unwrap());
    let later = due_at.as_str().unwrap().parse::<Timestamp>().unwrap().plus_ms(1);
    net.ok(&format!("loan extend 4 --until {later} --from buyer2"));
    wait_until("loan 2 is overdue", || net.ok("loan show 2")["overdue"] == true);
    assert_eq!(net.ok("loan list --overdue")[0]["id"], 2);
    net.fails(1, "loan repay 2 --from buyer", "fell due at");
    net.ok("loan seize 2 --from buyer2");
    net.ok("swap buy P-BIOW 10 --from buyer2");
    net.ok("account freeze buyer2 --reason Inquiry --from registrar");
    net.ok("loan repay 1 --from buyer");
    assert_eq!(net.ok("report holdings buyer")["totals"][0]["amount"], "190.000000", "pledged credits are its own");

    let [books, audited] = [net.ok("supply USDC"), net.ok("audit --genesis genesis.json")["usdc"].take()];
    assert_eq!((&books["in_markets"], &books["in_repayments"]), (&json!("50506.570216"), &json!("3059.178083")));
    for place in ["in_accounts", "in_markets", "in_repayments"] {
        assert_eq!(books[place], audited[place]);
    }
    net.ok("account unfreeze buyer2 --from registrar");
    net.ok("loan collect 1 --from buyer2");
    let statuses: Value =
        net.ok("loan list --account buyer").as_array().unwrap().iter().map(|it| it["status"].clone()).collect();
    assert_eq!(statuses, json!(["repaid", "seized", "cancelled", "funded"]));

    assert_index_matches_the_node(&net);
    for (query, expected) in [
        ("SELECT shares + backing FROM pools WHERE name = 'P-BIOW'", 2_200_000_000),
        ("SELECT usdc FROM swaps WHERE side = 'buy' AND reserve_shares = 990000000", 506_570_216),
        ("SELECT amount FROM liquidity", 7_071_066_811),
        ("SELECT repayment FROM loans WHERE status = 'repaid'", 3_059_178_083),
        (&format!("SELECT id FROM loans WHERE status = 'funded' AND agreed_due_at = '{later}'"), 4),
        ("SELECT sum(amount) FROM holdings WHERE symbol = 'C-BIOW'", 1_300_000_000),
    ] {
        assert_eq!(number(&net, query), Some(expected), "{query}");
    }

    let pool = net.page("/pool/P-BIOW");
    assert!(pool.contains("bold-recycling@2") && pool.contains("between 50.000000 and 51.016737 USDC"), "{pool}");
    assert!(net.page(&format!("/account/{}", net.address("buyer"))).contains("Shares of pools"));
    let Some(browser) = Browser::start() else { return };
    let kinds = crawl(&net, &browser);
    assert!(["pools", "pool", "loans", "loan"].iter().all(|kind| kinds.contains(*kind)), "{kinds:?}");
}

#[test]
fn a_long_price_history_is_sampled_and_keeps_its_ends() {
    let net = market();
    let swap = json!({ "type": "buy_shares", "pool": "P-BIOW", "shares": "1", "max_cost": "100" });
    for _ in 0..105 {
        net.send("buyer2", swap.clone());
    }
    let price = net.ok("pool show P-BIOW")["price"].take();
    let pool = net.page("/pool/P-BIOW");
    assert!(
        pool.contains("It is sampled") && pool.contains(&format!("between 50.000000 and {}", price.as_str().unwrap()))
    );
}
