use serde_json::{Value, json};

use crate::net::*;

const IMPORT: &str = "bridge import verra.csv --to buyer --attest --from bridge";
const EVIDENCE: &str = "bafkreihdwdcefgh4dqkjv67uzcmw7ojee6xedzdetojuzjevtenxquvyku";

/// An export with a row for each first serial, last serial and retirement date.
pub fn verra(rows: &[(u64, u64, &str)]) -> String {
    let header = "Vintage Start,Vintage End,ID,Name,Methodology,Total Vintage Quantity,Quantity Issued,Serial Number,\
                  Additional Certifications,Retirement/Cancellation Date,Retirement Beneficiary\n";
    let rows = rows.iter().map(|(first, last, retired_on)| {
        let serial = format!("77-{first}-{last}-VCS-VCU-12-VER-BR-14-10-01012020-31122020-1");
        format!(
            "2020-01-01,2020-12-31,10,A forest,VM0015,\"9,000\",{},{serial},CORSIA Scope,{retired_on},A Private Name\n",
            last - first + 1
        )
    });
    header.to_owned() + &rows.collect::<String>()
}

fn import(net: &Net, rows: &[(u64, u64, &str)]) -> Value {
    net.write("verra.csv", verra(rows));
    let mut result = net.ok(IMPORT);
    json!([result["amount"].take(), result["spent"].take(), result["revoked"].take()])
}

#[test]
fn spent_ranges_in_any_file_go_first_and_importing_again_adds_nothing() {
    let net = Net::up(1);
    let header = "Vintage;Credit Status;Quantity;GSID;Project Name;Methodology;Serial Number;Label;Note\r\n";
    net.write(
        "issued.csv",
        format!(
            "{header}2024;Issued;2.000;55;Stoves;;GS1-1-KE-GS55-16-2024-901-1-2000;Emission Reduction;\r\n\
         2024;Issued;30;55;Trees;;GS1-1-KE-GS55-22-2024-902-1-30;ICVCM CCP, Emission Removal;\r\n\
         2019;Issued;101;4823;Kilns;;RW-5-500-2-2-0-70 - RW-5-600-2-2-0-70;;\r\n"
        ),
    );
    net.write(
        "retired.csv",
        format!(
            "{header}2024;Retired;10;55;Stoves;;GS1-1-KE-GS55-16-2024-901-11-20;;\"A Private\nName\"\r\n\
         2024;Canceled;1;55;Stoves;;GS1-1-KE-GS55-16-2024-901-2000-2000;;\r\n"
        ),
    );
    let both = "bridge import issued.csv retired.csv --to buyer --attest --from bridge";
    for (line, amount) in [
        (&format!("{both} --dry-run")[..], "2120.000000"),
        (&format!("{both} --reference once"), "2120.000000"),
        (both, "0.000000"),
    ] {
        let imported = net.ok(line);
        assert_eq!((&imported["amount"], &imported["spent"]), (&json!(amount), &json!("11.000000")));
    }
    let held = net.ok("balance buyer");
    assert_eq!([&held["X-GS"], &held["X-GS.CDR"], &held["X-CER"]], ["1989.000000", "30.000000", "101.000000"]);
    assert_eq!(net.ok("bridge show 2")["serial"], "GS1-1-KE-GS55-16-2024-901-21-1999");
    assert!(!net.call(0, "chain_getBlocks", json!({ "from": 0 })).to_string().contains("Private"));
    net.ok("bridge reconcile issued.csv retired.csv");
}

#[test]
fn a_bad_or_clashing_row_is_listed_by_line_and_nothing_is_sent() {
    let net = Net::up(1);
    import(&net, &[(1, 100, "")]);
    let refused = |contents: String, expected: &[&str]| {
        net.write("verra.csv", contents);
        let said = net.fails(1, IMPORT, "error");
        assert!(expected.iter().all(|part| said.contains(part)), "{said}");
    };
    let good = verra(&[(200, 209, "2026-01-01"), (300, 309, ""), (400, 409, ""), (500, 509, ""), (600, 609, "")]);
    let spoiled = good.replace("77-300-309-VCS-VCU", "77-300").replace(",10,77-400", ",11,77-400");
    let spoiled = spoiled
        .replace("509-VCS-VCU-12-VER-BR-14-10", "509-VCS-VCU-12-VER-BR-14-699")
        .replace("609-VCS-VCU-12-VER-BR-14-10-01012020", "609-VCS-VCU-12-VER-BR-14-10-01012019");
    refused(
        spoiled,
        &[
            "line 3, column Serial Number",
            "line 4, column Quantity Issued: it is 11",
            "line 5, column ID",
            "line 6, column Vintage Start",
        ],
    );
    refused(good.replace("Retirement/Cancellation Date", "Other"), &["lacks the column"]);
    refused(good.replace(",2026-01-01,A Private Name", ""), &["line 2", "cut short"]);
    refused(good.replacen("Methodology", "Other", 1) + &good, &["on line 2, above its header"]);
    refused(
        verra(&[(1, 100, "")]).replace("VCS-VCU-12-VER", "VCU-034-APX"),
        &["certificate 1 already holds serials 1 to 100"],
    );
    refused(
        verra(&[(200, 209, "2026-01-01"), (91, 100, "")]),
        &["line 3", "certificate 1 already holds serials 91 to 100"],
    );
    refused(verra(&[(200, 209, ""), (209, 210, "")]), &["line 2 of verra.csv already holds serials 209 to 209"]);
    net.fails(2, "bridge import verra.csv --to buyer --from bridge", "--attest");
    assert_eq!(net.call(0, "registry_listSpent", json!({}))["result"]["items"], json!([]));
    assert_eq!(import(&net, &[(101, 110, ""), (101, 110, "")]), json!(["10.000000", "0.000000", []]));

    net.govern("block-methodology vm0015");
    refused(verra(&[(200, 209, "")]), &["verra.csv, line 2", "has blocked the methodology"]);
    assert_eq!(net.ok("supply X-VCU")["issued"], "110.000000");
}

#[test]
fn reconciling_follows_a_range_through_retirement_withdrawal_and_a_double_spend() {
    let net = Net::up(1);
    let differences = |rows: &[(u64, u64, &str)]| {
        net.write("fresh.csv", verra(rows));
        let output = net.command("bridge reconcile fresh.csv").output().unwrap();
        let found = serde_json::from_slice::<Value>(&output.stdout).unwrap()["differences"].take();
        assert_eq!(output.status.success(), found == json!([]));
        let found = found.as_array().unwrap().iter();
        found
            .map(|it| format!("{} {}-{}", it["kind"].as_str().unwrap(), it["serials"]["first"], it["serials"]["last"]))
            .collect::<Vec<_>>()
    };
    let is_pending = || net.ok("report retirements")["lines"][0]["pending_at_source"].take();
    import(&net, &[(1, 100, "")]);
    net.ok("retire X-VCU 10 --beneficiary Town --from buyer");
    net.ok("bridge withdraw 1 2 --to Refused --from buyer");
    net.ok("bridge withdraw 1 3 --to Elsewhere --from buyer");
    assert_eq!(import(&net, &[(1, 100, "")])[0], "0.000000", "what was sent back does not come in by accident");
    assert_eq!(
        differences(&[(1, 100, ""), (200, 201, "")]),
        ["awaits_retirement 1-10", "awaits_delivery 96-100", "not_on_chain 200-201"]
    );

    let retired = [(1, 10, "2026-06-01"), (11, 95, "")];
    assert_eq!((differences(&retired), is_pending()), (vec!["awaits_confirmation 1-10".into()], json!(true)));
    net.ok(&format!("bridge confirm 1 10 --evidence {EVIDENCE} --from bridge"));
    assert_eq!(import(&net, &retired), json!(["0.000000", "10.000000", []]));
    assert_eq!((differences(&retired), is_pending()), (vec![], json!(false)));
    net.ok("proof export retirement 1 --out proof.json");
    assert_eq!(net.verified("proof.json")["trace"]["bridged"][0]["confirmed_tonnes"], 10);

    net.send(
        "bridge",
        json!({ "type": "set_labels", "certificate": 1, "labels": ["Article 6 Correspondingly Adjusted"] }),
    );
    assert_eq!(
        net.ok("report retirements")["totals"][0]["by"]["corresponding_adjustment"],
        json!({ "yes": "10.000000" })
    );
    let doubled = [(1, 20, "2026-06-01"), (21, 90, "")];
    assert_eq!(differences(&doubled), ["spent_at_source 11-20", "missing_at_source 91-95", "labels_differ 21-90"]);
    assert_eq!(import(&net, &doubled), json!(["0.000000", "20.000000", [1]]));

    net.write("verra.csv", verra(&[(96, 100, "")]));
    assert_eq!(net.ok("bridge withdrawals")[0]["returned_as"], json!([]));
    let returned = net.ok(&format!("{IMPORT} --returned 1"));
    assert_eq!(returned["amount"], "2.000000");
    assert_eq!(net.ok("bridge withdrawals")[0]["returned_as"], returned["certificates"]);
    assert_eq!(net.ok(&format!("{IMPORT} --returned 1"))["amount"], "0.000000");
    net.ok("audit --genesis genesis.json");
}
