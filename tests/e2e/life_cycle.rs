use serde_json::json;

use crate::net::*;

#[test]
fn a_batch_becomes_a_retired_credit_and_everyone_is_paid() {
    let net = Net::up(4);
    net.write_log(
        "log.csv",
        [row(1, 0).replace(
            "Wood and Wood Products,20 01 38,1,1,",
            "\"Food, Food Waste and Beverages\",20 01 08,6750.5,3500,125.25",
        )],
    );
    assert_eq!(net.ok("massid import log.csv --from integrator")["submitted"], 1);
    assert_eq!(net.certify("bold-carbon")["amount"], "2.848043");
    assert_eq!(net.certify("bold-recycling")["amount"], "3.125250");
    assert_eq!(net.certify("bold-recycling")["issued"], 0);

    assert_eq!(net.ok("buy C-CARB.CH4 1 --from buyer --dry-run")["cost"], "153.330000");
    let bought = net.ok("buy C-CARB.CH4 1 --max-cost 153.33 --retire --beneficiary Town --from buyer");
    assert_eq!((&bought["id"], &bought["cost"], &bought["retirement"]), (&json!(1), &json!("153.330000"), &json!(1)));
    let payees =
        ["generator", "pool", "hauler", "processor", "recycler", "network", "integrator", "author", "developer"];
    let amounts = [
        "22.999500",
        "22.999500",
        "15.333000",
        "15.333000",
        "30.666000",
        "30.666000",
        "12.266400",
        "1.533300",
        "1.533300",
    ];
    for (payee, amount) in payees.into_iter().zip(amounts) {
        assert_eq!(net.ok(&format!("rewards list {payee}"))["amount"], amount);
        assert_eq!(net.ok(&format!("rewards claim --from {payee}"))["amount"], amount);
        assert_eq!(net.ok(&format!("balance {payee}"))["USDC"], amount);
    }
    assert_eq!(net.ok("rewards claim --from hauler")["amount"], "0.000000");

    net.ok("buy C-BIOW 2 --max-cost 100 --from buyer");
    net.ok("transfer buyer2 C-BIOW 0.5 --from buyer");
    let retired = net.ok("retire C-BIOW 0.5 --beneficiary School --from buyer2");
    assert_eq!(
        retired["lines"],
        json!([{ "certificate": 2, "amount": "0.500000", "first_serial": 1, "last_serial": 500_000 }])
    );
    let supply = net.ok("supply C-BIOW");
    assert_eq!(
        ["issued", "available", "held", "retired"].map(|total| supply[total].clone()),
        ["3.125250", "1.125250", "1.500000", "0.500000"]
    );
    let mut listed = net.ok("trace 2")["retirement"].take();
    listed["losses"] = json!([]);
    for search in ["--account buyer2", "--beneficiary SCHOOL"] {
        assert_eq!(net.ok(&format!("retirements {search}")), json!([listed]));
    }
    assert_eq!(net.ok("trace 2")["mass_ids"][0]["batch"], net.ok("massid show T-1")["batch"]);
    net.agree(&[0, 1, 2, 3]);
}

#[test]
fn bad_input_is_refused_with_its_figures_and_changes_nothing() {
    let net = Net::up(1);
    net.stock(1, 999);
    for amount in ["9.1234567", "0", "-1", "NaN", "Inf"] {
        net.fails(1, &format!("transfer buyer2 USDC {amount} --from buyer"), amount);
    }
    net.fails(
        1,
        "buy C-BIOW 1 --max-cost 50 --from buyer",
        "1.000000 C-BIOW is needed, and only 0.999000 is available",
    );
    net.fails(1, "buy C-BIOW 0.5 --max-cost 24 --from buyer", "it costs 25.000000 USDC");
    net.fails(1, "certificate revoke 1 --reason No --from buyer", "lacks the operator role");
    net.fails(1, "account open buyer --country ZZ --from registrar", "ISO 3166");
    net.fails(2, "transfer buyer2 USDC 1", "--from");
    net.write("typo.json", json!({ "type": "close_offer", "ofer": 1 }).to_string());
    net.fails(1, "tx send typo.json --from operator", "unknown field `ofer`");
    assert_eq!(
        net.ok("balance buyer"),
        json!({ "C-BIOW": "0.000000", "C-CARB.CH4": "0.000000", "USDC": "1000000.000000" })
    );
    net.ok("transfer buyer2 USDC 9.123456 --from buyer");
}

#[test]
fn an_order_over_a_thousand_certificates_is_split_and_resumed_under_one_cap() {
    let net = Net::up(1);
    net.stock(2_200, 1);
    let order = "buy C-BIOW 2.1 --from buyer --reference big --max-cost";
    net.fails(1, &format!("{order} 104.99"), "it costs 105.000000 USDC");
    assert_eq!(net.ok("supply C-BIOW")["held"], "0.000000");

    // Kill it once its first part is done.
    let mut first_run = net
        .command(&format!("{order} 105"))
        .stderr(std::process::Stdio::piped())
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let notices = std::io::BufRead::lines(std::io::BufReader::new(first_run.stderr.take().unwrap()));
    notices.map(Result::unwrap).find(|line| line.contains("part 2")).unwrap();
    first_run.kill().unwrap();
    first_run.wait().unwrap();
    wait_until("nothing is on its way", || net.status(0)["pending_transactions"] == 0);

    let finished = net.ok(&format!("{order} 105"));
    assert_eq!((&finished["cost"], &finished["purchases"]), (&json!("105.000000"), &json!([1, 2, 3])));
    net.fails(1, &format!("{order} 105"), "already");
    assert_eq!(net.ok("retire C-BIOW 1.5 --beneficiary Town --from buyer")["lines"].as_array().unwrap().len(), 1_500);

    net.write(
        "many.csv",
        format!("Beneficiary;Amount\n{}", (1..=450).map(|it| format!("Guest {it};0,001\n")).collect::<String>()),
    );
    assert_eq!(net.ok("retire C-BIOW --file many.csv --from buyer")["retirements"].as_array().unwrap().len(), 450);
    net.fails(1, "retire C-BIOW --file many.csv --from buyer", "0.450000 C-BIOW is needed, and only 0.150000");
    net.write("totals.csv", "beneficiary,amount\nAcme,0.01\nTotal,0.01");
    net.fails(1, "retire C-BIOW --file totals.csv --from buyer", "line 3, column beneficiary");
    assert_eq!(net.ok("balance buyer")["C-BIOW"], "0.150000");
}

#[test]
fn a_revocation_shows_on_receipts_and_is_made_good_by_a_vote() {
    let net = Net::up(1);
    net.stock(2, 100_000);
    net.ok("buy C-BIOW 100 --max-cost 5000 --retire --retire-amount 60 --beneficiary Town --from buyer");
    net.ok("certificate revoke 1 --reason Forged --from operator");
    assert_eq!(net.ok("trace 1")["certificates"][0]["revocation"]["reason"], "Forged");
    assert_eq!(
        (&net.ok("balance buyer")["C-BIOW"], &net.ok("supply C-BIOW")["shortfall"]),
        (&json!("0.000000"), &json!("100.000000"))
    );
    assert_eq!(net.ok("sweep --from buyer")["swept"], 1);

    net.ok("collection create Spare --from operator");
    net.ok("collection add Spare 2 --from operator");
    net.ok("offer open C-BIOW --price 1 --collection Spare --buyer buyer2 --limit 40 --from operator");
    assert_eq!(net.ok("buy C-BIOW 40 --collection Spare --max-cost 40 --from buyer2")["cost"], "40.000000");
    net.ok("donate C-BIOW 40 --from buyer2");
    net.govern("cover 1 40 --holder buyer");
    assert_eq!(
        (&net.ok("balance buyer")["C-BIOW"], &net.ok("supply C-BIOW")["shortfall"]),
        (&json!("40.000000"), &json!("60.000000"))
    );
}
