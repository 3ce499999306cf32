//! What the gateway keeps about people.

use super::*;

#[test]
fn bank_details_stay_off_the_chain_cannot_be_swapped_and_can_be_exported_backed_up_and_erased() {
    let mut site = Site::up(1);
    let net = &site.net;
    let (payee, treasurer) = (site.sign_in("buyer"), site.sign_in("treasurer"));
    payee.ok("POST /api/application", json!({ "name": "Transportes Exemplo", "country": "BR" }));
    let details = |number: &str| json!({ "holder": "=Holder", "bank": "", "number": number, "salt": "5".repeat(64) });
    let [first, second] = ["pix-1@example.org", "pix-2@example.org"]
        .map(|number| payee.ok("PUT /api/payouts/details", details(number))["commitment"].take());
    for commitment in [&first, &second] {
        assert!(
            !net.told(&format!("usdc withdraw 5 --to {} --from buyer", commitment.as_str().unwrap()))
                .contains("bank details")
        );
    }
    assert!(!site.has_traces("gateway", &["pix-1"]));
    site.sql(&format!(
        "UPDATE payout_details SET sealed = (SELECT sealed FROM payout_details WHERE commitment = '{}')",
        first.as_str().unwrap()
    ));

    let mut desk = treasurer.get("/api/treasurer/payouts");
    assert_eq!([&desk["payouts"][0]["check"], &desk["payouts"][1]["check"]], ["matches", "missing"]);
    net.send("treasurer", desk["to_accept"].take());
    let export = |accepted: &[u64]| treasurer.send("POST /api/treasurer/payouts.csv", &json!({ "accepted": accepted }));
    payee.ok("POST /api/application", json!({ "name": "Another Firm", "country": "BR" }));
    assert_eq!(
        export(&[1]).text().replace('"', "").lines().skip(1).collect::<Vec<_>>(),
        ["1,Transportes Exemplo,'=Holder,,pix-1@example.org,5.000000,no,"]
    );
    let again = export(&[]);
    assert!(again.text().contains("5.000000,\"yes\""));
    payee.fails(409, "DELETE /api/me", Value::Null, "payout_open");
    let bank = json!({ "name": "bank.csv", "file": BASE64_STANDARD.encode(again.bytes), "reference": "run-1" });
    net.send("treasurer", treasurer.ok("POST /api/treasurer/settlements", bank.clone())["actions"].take());
    let repeated = treasurer.ok("POST /api/treasurer/settlements", bank);
    assert_eq!([&repeated["actions"], &repeated["already_settled"]], [&json!([]), &json!(1)]);
    net.ok("usdc return 2 --reason Unreadable --from treasurer");
    site.sql(&format!("DELETE FROM payout_details WHERE commitment = '{}'", second.as_str().unwrap()));

    let reference = payee.get("/api/me")["payment_reference"].as_str().unwrap().to_lowercase();
    let line = format!("PIX 250,00 {} {} thanks", &reference[..7], &reference[7..]);
    assert_eq!(
        treasurer.ok("POST /api/treasurer/payers", json!({ "text": line }))["payers"][0]["name"],
        "Transportes Exemplo"
    );
    assert_eq!(treasurer.ok("POST /api/treasurer/payers", json!({ "text": "transportes" }))["is_by_name"], true);
    let exported = payee.get("/api/me/export");
    assert_eq!(
        [&exported["application"]["name"], &exported["payout_details"][0]["number"]],
        ["Transportes Exemplo", "pix-1@example.org"]
    );
    net.ok("gateway backup copy --dir gateway");
    net.fails(1, "gateway backup copy --dir gateway", "is not empty");
    net.fails(1, "gateway run --dir gateway", "is running in");
    assert!(site.has_traces("gateway", &["Transportes Exemplo"]));
    payee.ok("DELETE /api/me", Value::Null);
    assert!(!site.has_traces("gateway", &["Transportes Exemplo"]));
    assert_eq!(site.sign_in("buyer").get("/api/me/export")["payout_details"], json!([]));

    site.net.nodes.stop_gateway().unwrap();
    site.sql("PRAGMA user_version = 2");
    site.net.fails(1, "gateway run --dir gateway", "it has format 2, and this release reads format 1");
    std::fs::remove_dir_all(site.net.path("gateway")).unwrap();
    std::fs::rename(site.net.path("copy"), site.net.path("gateway")).unwrap();
    site.net.ok("testnet up --dir .");
    assert_eq!(site.sign_in("buyer").get("/api/payouts")["details"]["number"], "pix-1@example.org");
}

#[test]
fn the_command_line_warns_before_it_publishes_bank_details() {
    let net = Net::up(1);
    for (to, warns) in
        [("DE89370400440532013000", true), ("0001/12345-6", true), ("pix@example.org", true), ("Supplier-17", false)]
    {
        assert_eq!(
            net.told(&format!("usdc withdraw 1 --to {to} --from buyer")).contains("looks like bank details"),
            warns,
            "{to}"
        );
    }
}
