use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::net::*;

const HOSTILE: &str = "<script>alert(1)</script><img src=x>\"'&amp;";

const OVERFLOWING: &str = "[...document.querySelectorAll('.card, .figure')].filter(it => it.scrollWidth > it.clientWidth).map(it => it.innerText)";

/// A registry in which every text that a user can write is markup, or one very long word.
fn registry() -> (Net, Value) {
    let net = Net::up(1);
    let long = "W".repeat(150);
    net.stock(3, 999);
    net.write_log("odd.csv", [row(9, 50).replace("Wood and Wood Products", "<b>Wood</b>")]);
    net.ok("massid import odd.csv --from integrator");
    net.certify("bold-carbon");
    let dedication = json!({ "beneficiary": HOSTILE, "identifier": long, "note": HOSTILE });
    let orders = json!([{ "offer": 1, "amount": "2.5" }]);
    let retire = json!({ "amount": "1.5", "dedication": dedication });
    let bought = net.send("buyer", json!({ "type": "buy", "orders": orders, "max_cost": "200", "retire": retire }));
    net.ok("rewards claim --from hauler");
    net.send("operator", json!({ "type": "revoke_certificate", "certificate": 2, "reason": HOSTILE }));
    let changes = json!([{ "type": "pause", "reason": HOSTILE }]);
    net.send("council1", json!({ "type": "propose", "title": long, "description": HOSTILE, "changes": changes }));
    (net, bought)
}

/// Follows links from the front page, and checks one page of each kind, and all that show users' text, on a phone.
pub fn crawl(net: &Net, browser: &Browser) -> BTreeSet<String> {
    let mut waiting = vec!["/".to_owned()];
    let mut seen = BTreeSet::new();
    let mut kinds = BTreeSet::new();

    while let Some(path) = waiting.pop() {
        let (status, html) = http(&net.url(0), &format!("GET {path}"), b"");
        assert!(status == 200 && seen.len() < 1_000, "{path}: {status}");
        let hrefs = html.split(" href=\"").skip(1).map(|rest| rest.split('"').next().unwrap().replace("&amp;", "&"));
        let hrefs =
            hrefs.map(
                |href| if href.starts_with('?') { format!("{}{href}", path.split('?').next().unwrap()) } else { href },
            );
        waiting.extend(hrefs.filter(|href| href.starts_with('/') && seen.insert(href.clone())));
        if !html.starts_with("<!DOCTYPE") || path.starts_with("/verify") {
            continue;
        }
        let is_first = kinds.insert(path[1..].split(['/', '?']).next().unwrap().to_owned());
        if is_first || html.contains("&lt;") {
            browser.open(&format!("{}{path}", net.url(0)));
            assert_eq!(browser.evaluate("document.querySelectorAll('script, b, main img').length"), 0, "{path}");
            for width in [1_280, 1_024, 860, 360] {
                browser.set_width(width);
                assert_eq!(browser.evaluate(OVERFLOWING), json!([]), "{path} at {width} pixels");
            }
            assert_eq!(browser.evaluate("document.documentElement.scrollWidth"), 360, "{path} is wider than a phone");
            assert_eq!(browser.complaints(), json!([]), "{path}");
            assert!(!is_first || browser.barriers() == json!([]), "{path}: {}", browser.barriers());
        }
    }
    kinds
}

#[test]
fn every_page_works_in_a_browser_fits_a_phone_and_keeps_text_as_text() {
    let Some(browser) = Browser::start() else { return };
    let (net, _) = registry();
    let kinds = crawl(&net, &browser);
    for kind in ["block", "tx", "account", "participant", "massid", "certificate", "purchase", "retirement", "proposal"]
    {
        assert!(kinds.contains(kind), "no link leads to a {kind}");
    }

    browser.set_width(1_280);
    browser.open(&net.url(0));
    let widths = "[...document.querySelector('svg').children].map(it => Math.round(it.getBBox().width * 2.997 / it.parentNode.clientWidth * 10))";
    assert_eq!(browser.evaluate(widths), json!([15, 10, 5]), "tenths of a tonne retired, held and available");
    let shows = |query: &str, parts: &[&str]| {
        browser.submit(query);
        browser.shows(parts);
    };
    shows(HOSTILE, &[HOSTILE]);
    browser.click("Retirement 1");
    browser.shows(&[
        HOSTILE,
        "0.999000 of Certificate 1",
        "Serials 1 to 501,000",
        "999.000 kg of Wood",
        "Certificate 2 was revoked",
    ]);
    shows("T-9", &["<b>Wood</b>", "Pick-up Truck", "is not a material that qualifies"]);
    shows(net.ok("participant show hauler")["id"].as_str().unwrap(), &["Paid 12.500000 USDC", "Owed 0.000000 USDC"]);
    shows(net.ok("participant show recycler")["id"].as_str().unwrap(), &["Paid 0.000000 USDC", "Owed 25.000000 USDC"]);
    shows(&net.address("buyer"), &["USDC 999,875.000000", "C-BIOW 0.502000 tonnes recycled", "0.498000 revoked"]);
}

#[test]
fn search_finds_any_id_and_bad_addresses_get_a_page_that_says_why() {
    let (net, bought) = registry();
    let get = |path: &str| http(&net.url(0), &format!("GET {path}"), b"");
    let record = net.ok("massid show T-1");
    let account = net.ok("account show buyer");
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let mass_id = text(&record["batch"]["id"]);
    let transaction = text(&bought["transaction"]);
    for (query, page) in [
        (mass_id.clone(), format!("/massid/{mass_id}")),
        (text(&record["recording"]["document"]), format!("/massid/{mass_id}")),
        (transaction.to_uppercase(), format!("/tx/{transaction}")),
        (text(&net.call(0, "chain_getBlock", json!({ "height": 2 }))["result"]["hash"]), "/block/2".into()),
        (text(&account["authority"]["keys"][0]), format!("/account/{}", text(&account["address"]))),
        ("+Certificate+3+".into(), "/certificate/3".into()),
        ("t-1".into(), format!("/massid/{mass_id}")),
        (mass_id[..8].into(), format!("/massid/{mass_id}")),
        (text(&account["address"])[..12].into(), format!("/account/{}", text(&account["address"]))),
    ] {
        assert_eq!(get(&format!("/search?q={query}")), (303, page + "\n"));
    }
    let (_, several) = get("/search?q=1");
    assert!(
        ["/retirement/1", "/purchase/1", "/certificate/1", "/proposal/1", "/block/1"]
            .iter()
            .all(|it| several.contains(it))
    );
    for (path, status, says) in [
        ("/search?q=%3Cb%3E%00%ff", 200, "&lt;b&gt;"),
        ("/certificate/99", 404, "there is no certificate 99"),
        ("/block/-1", 400, "does not name any block"),
        ("/massid/1", 200, "MassID 1"),
        ("/massid/99", 404, "there is no MassID 99"),
        (&format!("/participant/{}", "0".repeat(64)), 404, "there is no participant"),
        ("/massids?stag=failed", 400, "has no filter “stag”"),
        ("/massids?stage=lost", 400, "is not a stage here"),
        ("/retirements?symbol=C-NONE", 400, "has no credit"),
        ("/search?q=receipt+1", 200, "Purchase 1"),
        ("/search?q=c-biow", 200, "/certificates?symbol=C-BIOW"),
        ("/block/1?skip=18446744073709551615", 200, "There are none"),
        ("/certificates?cursor=zz", 400, "is damaged"),
        (&format!("/search?q={}", "x".repeat(3_000)), 400, "over 2048 bytes"),
    ] {
        let (found, page) = get(path);
        assert!(found == status && page.contains(says), "{path}: {found}");
    }
}
