//! Each kind of reader does their job in the explorer, in a browser, and gets the command line's figures.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::net::*;

/// Ten certificates of 10 t, and a browser at the front page.
fn visit() -> Option<(Net, Browser)> {
    let browser = Browser::start()?;
    let net = Net::up(1);
    net.stock(10, 10_000);
    browser.set_width(1_280);
    browser.open(&net.url(0));
    Some((net, browser))
}

fn download(net: &Net, path: &str) -> Vec<u8> {
    let request = ureq::get(format!("{}{path}", net.url(0))).config().proxy(None).build();
    request.call().unwrap().body_mut().read_to_vec().unwrap()
}

/// One column of the CSV that the page offers.
fn column(net: &Net, browser: &Browser, name: &str) -> Vec<String> {
    let href = browser.evaluate("document.querySelector('a[href*=\".csv\"]').getAttribute('href')");
    let bytes = download(net, href.as_str().unwrap());
    let mut reader = csv::Reader::from_reader(&bytes[..]);
    let place = reader.headers().unwrap().iter().position(|heading| heading == name).unwrap();
    reader.records().map(|row| row.unwrap()[place].to_owned()).collect()
}

fn retirement(amount: &str, dedication: Value) -> Value {
    json!({ "type": "buy", "orders": [{ "offer": 1, "amount": amount }], "max_cost": "9000", "retire": { "dedication": dedication } })
}

#[test]
fn an_officer_finds_retirements_by_part_of_a_name_and_a_buyer_checks_the_certificate() {
    let Some((net, browser)) = visit() else { return };
    let bakery = json!({ "beneficiary": "Padaria São João Ltda." });
    let period = json!({ "from": "2024-01-01T00:00:00Z", "until": "2025-01-01T00:00:00Z" });
    net.send("buyer", retirement("25", json!({ "beneficiary": "Padaria São João Ltda.", "period": period })));
    net.send("buyer", json!(vec![retirement("0.5", bakery); 29]));
    net.send("buyer", retirement("1", json!({ "beneficiary": "=São Paulo" })));
    net.ok("certificate revoke 1 --reason Forged --from operator");

    browser.submit("sao joao");
    browser.shows(&["30 in all", "2024 15.000000 tonnes recycled 10.000000 1", "14.500000 tonnes recycled 29"]);
    assert_eq!(browser.evaluate("document.querySelector('input').value"), "sao joao");
    browser.click("Next page");
    browser.shows(&["Partly revoked 10.000000 of 25.000000 t revoked", "Forged"]);
    browser.click("Filter or download these");
    assert_eq!(column(&net, &browser, "retirement").len(), 30);
    browser.click("Show all");
    assert_eq!(column(&net, &browser, "beneficiary")[0], "'=São Paulo");

    net.govern("cover 1 --from-vault --price 0");
    assert_eq!(net.ok("report retirements buyer --for 2024")["totals"][0]["amount"], "25.000000");
    browser.submit("JOÃO, LTDA");
    browser.shows(&["2024 25.000000 tonnes recycled 1"]);
    browser.open(&format!("{}/retirement/1", net.url(0)));
    browser.shows(&["Retired 10.000000 of 25.000000 t revoked, and made good", "replaced by certificate", "Forged"]);
    browser.open(&format!(
        "{}/purchase/{}",
        net.url(0),
        net.call(0, "registry_listPurchases", json!({}))["result"]["items"].as_array().unwrap().len()
    ));
    browser.shows(&["Bought by the buffer, to make good revoked credits"]);
    net.ok("hold place --participant hauler --reason Inquiry --from operator");
    browser.open(&format!("{}/certificate/2", net.url(0)));
    browser.shows(&["Its unsold credits are on hold, and cannot be bought. Inquiry"]);

    for file in ["certificate.pdf", "proof.json"] {
        net.write(file, download(&net, &format!("/retirement/1/{file}")));
        assert_eq!(net.verified(file)["in_good_standing"], true);
    }
    browser.click("Check a receipt");
    browser.fill("input[type=file]", net.path("certificate.pdf").to_str().unwrap());
    wait_until("there is a verdict", || browser.text().contains("Padaria São João Ltda."));
    assert_eq!([browser.complaints(), browser.barriers()], [json!([]), json!([])]);
}

#[test]
fn a_payee_sees_what_it_has_earned_been_paid_and_is_owed_by_its_id_or_its_address() {
    let Some((net, browser)) = visit() else { return };
    let buy = json!({ "type": "buy", "orders": [{ "offer": 1, "amount": "1" }], "max_cost": "50" });
    net.send("buyer", json!(vec![buy.clone(); 11]));
    net.ok("rewards claim --from hauler");
    net.send("buyer", json!(vec![buy; 2]));
    let owed = |who: &str| format!("Owed {} USDC", net.ok(&format!("rewards list {who}"))["amount"].as_str().unwrap());

    for typed in [net.address("hauler"), net.ok("participant show hauler")["id"].as_str().unwrap().into()] {
        browser.submit(&typed);
        browser.shows(&["Earned 65.000000 USDC", "Paid 55.000000 USDC", &owed("hauler"), "13 in all"]);
    }
    browser.submit(&net.address("integrator"));
    assert_ne!(owed("integrator"), "Owed 0.000000 USDC");
    browser.shows(&[&owed("integrator")]);
}

#[test]
fn an_auditor_filters_the_lists_and_sees_why_each_failed_or_was_revoked() {
    let Some((net, browser)) = visit() else { return };
    let odd = row(77, 50).replace("Wood and Wood Products", "Bricks").replace("hauler", "processor");
    net.write_log("odd.csv", [odd]);
    net.ok("massid import odd.csv --from integrator");
    net.ok("massid audit --all --methodology bold-recycling --attest --from verifier");
    net.ok("buy C-BIOW 25 --max-cost 9000 --retire --beneficiary Town --from buyer");
    net.ok("buy C-BIOW 1 --max-cost 9000 --retire --beneficiary Village --from buyer");
    net.ok("certificate revoke 2 --reason Double-weighed --from operator");

    browser.click("MassIDs");
    browser.shows(&["11 in all", "Certified; certificate revoked certificate 2 is revoked: Double-weighed"]);
    browser.fill("select[name=stage]", "Failed");
    browser.click("Filter");
    browser.shows(&["Only stage failed", "1 in all", "T-77", "is not a material that qualifies"]);
    let failed = net.ok("massid list --stage failed");
    assert_eq!(json!(column(&net, &browser, "massid")), json!([failed[0]["batch"]["id"]]));

    let hauler = net.ok("participant show hauler")["id"].take();
    let hauler = hauler.as_str().unwrap();
    let vintage = net.ok("certificate show 1")["vintage"].take();
    for (list, filters, name, expected) in [
        ("massids", format!("participant={hauler}&symbol=C-BIOW&vintage={vintage}"), "number", "10 9 8 7 6 5 4 3 2 1"),
        ("massids", format!("participant={hauler}&stage=failed"), "ticket", ""),
        ("certificates", "stage=revoked".into(), "reason", "Double-weighed"),
        (
            "certificates",
            format!("stage=valid&participant={hauler}&vintage={vintage}"),
            "certificate",
            "10 9 8 7 6 5 4 3 1",
        ),
        ("certificates", "vintage=1999".into(), "certificate", ""),
        ("retirements", "stage=revoked".into(), "revoked", "10.000000"),
        (
            "retirements",
            format!("stage=retired&symbol=c-biow&participant={hauler}&vintage={vintage}"),
            "beneficiary",
            "Village",
        ),
    ] {
        browser.open(&format!("{}/{list}?{filters}", net.url(0)));
        if expected.is_empty() {
            browser.shows(&["There are none"]);
        } else {
            assert_eq!(column(&net, &browser, name).join(" "), expected, "{list}?{filters}");
        }
    }
}

#[test]
fn a_council_member_reads_a_proposal_and_nobody_is_shown_an_offer_that_cannot_sell() {
    let Some((net, browser)) = visit() else { return };
    net.ok("buy C-BIOW 15 --max-cost 9000 --from buyer");
    net.ok("offer sell C-BIOW 2 --price 10 --from buyer");
    net.ok("certificate revoke 1 --reason Forged --from operator");
    net.ok("offer sell C-BIOW 1.5 --price 20 --from buyer");
    net.ok("offer close 4 --from buyer");
    let end = daucus_node::clock::now().plus_ms(5_000);
    net.ok(&format!("offer sell C-BIOW 3 --price 30 --until {end} --from buyer"));
    let status = |id: u64| {
        let offers = net.ok("offer list --all");
        let offer = offers.as_array().unwrap().iter().find(|it| it["id"] == id).unwrap();
        format!("{} {}", offer["available"].as_str().unwrap(), offer["status"].as_str().unwrap())
    };
    wait_until("the offer expires", || status(5) == "0.000000 expired");
    assert_eq!([status(1), status(3)], ["85.000000 open", "0.000000 revoked"]);
    browser.click("Offers");
    browser.shows(&["85.000000 Open", "0.000000 Credits revoked", "0.000000 Expired"]);
    browser.submit("offer 4");
    browser.shows(&["NOT FOR SALE", "Returned to the seller 1.500000 t"]);

    net.govern("set-floor-price C-BIOW 60");
    assert_eq!(status(1), "0.000000 below_floor");
    net.ok("gov propose set-parameter timelock_ms 172800000 --from council1");
    browser.submit("proposal 1");
    browser.shows(&["What it did", "Status Executed", "Passed 20", "Executed 20"]);
    let voters = browser.evaluate("[...document.querySelectorAll('td a')].map(it => it.title)");
    assert_eq!(voters, json!([net.address("council1"), net.address("council2")]));
    browser.submit("proposal 2");
    browser.shows(&["What it would do", "2 days", "Voting ends"]);
}

#[test]
fn a_custodian_sees_all_that_an_account_holds_and_what_is_pending() {
    let Some((net, browser)) = visit() else { return };
    net.write("verra.csv", crate::bridge::verra(&[(1, 10, "")]));
    for line in [
        "bridge import verra.csv --to buyer --attest --from bridge",
        "buy C-BIOW 15 --max-cost 750 --from buyer",
        "offer sell C-BIOW 2 --price 10 --from buyer",
        "vesting create buyer2 C-BIOW --tranche 3@2200-01-01 --reclaim-from 2201-01-01 --from buyer",
        "bundle create Basket C-BIOW=4 --from buyer",
        "bundle create Undone C-BIOW=1 --from buyer",
        "bundle unpack 2 --from buyer",
        "mandate grant hauler C-BIOW 1 --from buyer",
        "mandate retire 1 0.25 --beneficiary Shopper --reference sale-7 --from hauler",
        "retire X-VCU 2 --beneficiary Town --from buyer",
        "bridge withdraw 11 1 --to Elsewhere --from buyer",
    ] {
        net.ok(line);
    }
    browser.submit(&net.address("buyer"));
    for total in net.ok("report holdings buyer")["totals"].as_array().unwrap() {
        browser.shows(&[&format!("{} {}", total["amount"].as_str().unwrap(), total["unit"].as_str().unwrap())]);
    }
    browser.shows(&[
        "C-BIOW 5.750000 2.000000 3.000000 4.000000 0.000000 14.750000",
        "Mandates that it gave",
        "X-VCU A forest",
        "Pending at the source",
        "Sent back, and pending at a source registry",
    ]);
    browser.click("Retirement 1");
    browser.shows(&["By its agent", "Under Mandate 1, with the reference sale-7", "Transaction"]);
    browser.submit(&net.address("buyer2"));
    browser.click("Vesting 1");
    browser.shows(&["2200-01-01 00:00 UTC 3.000000 3.000000 Not yet due"]);
    browser.submit("undone");
    browser.click("Bundle 2");
    browser.shows(&["What it held 1.000000 t"]);
}

#[test]
fn a_node_answers_only_the_origins_that_its_config_allows() {
    let net = Net::up(1);
    let welcome = |origin: &str| {
        let request = ureq::get(format!("{}/genesis.json", net.url(0))).header("origin", origin);
        let reply = request.config().proxy(None).build().call().unwrap();
        reply.headers().get("access-control-allow-origin").map(|it| it.to_str().unwrap().to_owned())
    };
    assert_eq!(welcome("https://shop.example").as_deref(), Some("*"));

    net.ok("testnet kill 0 --dir .");
    let path = net.nodes.home(0).config();
    let mut config = daucus_node::Config::read(&path).unwrap();
    config.rpc_allowed_origins = Some(vec!["https://shop.example".into()]);
    config.write(&path).unwrap();
    net.ok("testnet start 0 --dir .");
    assert_eq!(
        [welcome("https://shop.example"), welcome("https://other.example")],
        [Some("https://shop.example".into()), None]
    );
    let upgrade = "GET / HTTP/1.1\r\nHost: node\r\nConnection: upgrade, close\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                   Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nOrigin: https://other.example\r\nX-Rest:";
    assert_eq!(http(&net.url(0), upgrade, b"").0, 403);
}
