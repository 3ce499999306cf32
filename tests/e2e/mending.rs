//! Ordinary mistakes, as the people who make them meet the ledger's rules.

use serde_json::{Value, json};

use crate::net::*;
use crate::upgrades::{pay_until, schedule};

const AUDIT: &str = "massid audit --all --methodology bold-recycling --attest --from verifier";

/// The first line of a proof's verdict, and the types of its concerns.
fn verdict(net: &Net, subject: &str) -> (String, Vec<Value>) {
    std::fs::remove_file(net.path("proof.json")).ok();
    net.ok(&format!("proof export {subject} --out proof.json"));
    let verify = "proof verify proof.json --genesis genesis.json";
    let verdict = net.verified("proof.json");
    let concerns: Vec<_> = verdict["concerns"].as_array().unwrap().iter().map(|it| it["type"].clone()).collect();
    assert_eq!([&verdict["authentic"], &verdict["in_good_standing"]], [true, concerns.is_empty()]);
    (output_of(&mut net.text_command(verify)).lines().next().unwrap().into(), concerns)
}

#[test]
fn an_import_warns_of_a_second_log_within_the_file_and_on_the_chain() {
    let net = Net::up(1);
    net.stock(1, 3_000);
    let dropped = days_ago(95);
    let later = |ticket, name: &str| {
        let shifted = dropped.plus_ms(3 * 3_600_000 + 1_000);
        row(ticket, 3_000).replace(&format!("T-{ticket}"), name).replace(&dropped.to_string(), &shifted.to_string())
    };
    net.write_log("log.csv", [later(1, "X-1"), row(50, 3_000), later(50, "X-50")]);
    let import = "massid import log.csv --from integrator";
    let warned = net.ok(&format!("{import} --dry-run"))["likely_duplicates"].take();
    net.fails(0, import, "line 4 is likely a duplicate of MassID");
    let lines: Vec<_> = warned.as_array().unwrap().iter().map(|it| json!([it["line"], it["of"]["line"]])).collect();
    assert_eq!(lines, [json!([2, null]), json!([4, 3])]);
    assert_eq!(warned[0]["of"]["mass_id"], net.ok("massid show T-1")["batch"]["id"]);
    let failed = [(0, "X-1"), (1, "X-50")]
        .map(|(place, ticket)| json!({ "mass_id": warned[place]["mass_id"], "ticket": ticket, "rules": ["unique"] }));
    assert_eq!(net.ok(AUDIT)["failed"], json!(failed));
}

#[test]
fn a_worksheet_and_an_unsigned_audit_are_refused_once_the_batch_is_amended() {
    let net = Net::up(1);
    net.write_log("log.csv", [row(1, 1_000)]);
    net.ok("massid import log.csv --from integrator");
    net.ok("massid audit --all --methodology bold-recycling --worksheet sheet.csv");
    let sheet = std::fs::read_to_string(net.path("sheet.csv")).unwrap();
    net.write("sheet.csv", sheet.replace(r#""driver","""#, r#""driver","pass""#));
    net.ok(&format!("{AUDIT} --unsigned audit.json"));
    net.ok("tx sign audit.json --from verifier");

    net.write_log("log.csv", [row(1, 9_000)]);
    net.ok("massid import log.csv --amend --reason Typo --from integrator");
    net.fails(1, "tx send audit.json", "is at revision 1");
    net.fails(1, &format!("{AUDIT} --decisions sheet.csv"), "is at revision 1");
    assert_eq!(net.ok("massid show T-1")["audits"], json!([]));
}

#[test]
fn an_upgraded_network_adopts_the_limits_on_weights_with_one_proposal() {
    let net = Net::empty();
    net.ok("testnet up --dir . --validators 1 --protocol 1");
    net.stock(1, 900_000);
    pay_until(&net, schedule(&net, 7));
    net.govern("adopt-bold");
    net.fails(1, "gov propose adopt-bold --from council1", "no BOLD methodology");

    let untared = |ticket| row(ticket, 5_000).replace(&format!(",{ticket},,"), ",,,");
    net.write_log("log.csv", [row(10, 900_000), untared(20)]);
    net.write("net.csv", format!("{}\n{}", HEADER.replace("gross_kg", "net_kg"), untared(30)));
    net.ok("massid import log.csv --from integrator");
    net.ok("massid import net.csv --from integrator");
    let audited = net.ok(AUDIT);
    let rules: Vec<_> = audited["failed"].as_array().unwrap().iter().map(|it| it["rules"][0].clone()).collect();
    assert_eq!((&audited["passed"], rules), (&json!(1), vec![json!("payload"); 2]));
    net.ok("audit --genesis genesis.json");
}

#[test]
fn a_verdict_tells_authentic_from_in_good_standing() {
    let net = Net::up(1);
    net.stock(2, 1_000);
    net.ok("buy C-BIOW 2 --max-cost 100 --retire --beneficiary Town --purpose contribution --from buyer");
    let (line, concerns) = verdict(&net, "retirement 1");
    assert!(line.contains("and in good standing") && concerns.is_empty(), "{line}");
    assert!(output_of(&mut net.text_command("trace 1")).contains("Purpose: contribution"));

    net.write("no.csv", "mass_id,rule,verdict,reason\nT-1,manifests,fail,Forged");
    net.ok("massid audit T-1 --methodology bold-carbon --decisions no.csv --attest --from verifier");
    assert_eq!(verdict(&net, "certificate 1").1, ["mass_id_rejected"]);
    net.ok("massid revoke T-2 --reason Forged --from operator");
    let (line, concerns) = verdict(&net, "massid T-2");
    assert!(line.contains("authentic, but NOT in good standing") && !line.contains("valid"), "{line}");
    assert!(concerns.contains(&json!("mass_id_revoked")));

    net.govern("add-symbol C-CHAR --benefit removal");
    net.ok("project endorse Kiln --account buyer --symbol C-CHAR --country BR --sink biochar --durability-years 100 --cap 900 --from endorser");
    net.ok("project approve 1 800 --period 2025 --from verifier");
    net.ok("project withdraw-report 1 --reason Typo --from verifier");
    net.ok("project approve 1 80 --period 2025 --from verifier");
    net.ok("project issue 2 --from buyer");
    net.ok("project withdraw 1 --reason Fraud --from endorser");
    assert_eq!(verdict(&net, "certificate 3").1, ["project_withdrawn"]);
}

#[test]
fn a_client_can_tell_that_another_commitment_claims_the_same_holdings() {
    let net = Net::up(1);
    net.stock(1, 1_000);
    net.ok("buy C-BIOW 1 --max-cost 50 --from buyer");
    for client in ["first", "second"] {
        net.write("clients.csv", format!("client,amount\n{client},1\n"));
        net.ok(&format!("reserves commit C-BIOW clients.csv --out {client} --from buyer"));
    }
    let verify = |client: &str| format!("reserves verify {client}/proof-1.json --genesis genesis.json");
    net.fails(1, &format!("{} --current", verify("first")), "not shown to be the current one");
    assert_eq!(net.ok(&format!("{} --current", verify("second")))["in_good_standing"], true);
    assert_eq!(net.ok(&verify("second"))["previous"]["id"], 1);
}

#[test]
fn a_treasurer_corrects_a_deposit_under_its_own_reference_and_a_retry_does_not_undo_that() {
    let net = Net::up(1);
    let deposit = |to: &str| format!("usdc deposit {to} 500 --reference wire-1 --from treasurer");
    net.ok(&deposit("hauler"));
    net.ok("usdc reverse wire-1 --reason Misdirected --from treasurer");
    net.fails(1, &deposit("hauler"), "code 9");
    net.ok(&deposit("recycler"));
    net.fails(1, &deposit("recycler"), "refused");
    let held = ["hauler", "recycler"].map(|name| net.ok(&format!("balance {name}"))["USDC"].take());
    assert_eq!(held, ["0.000000", "500.000000"]);
}

#[test]
fn a_vesting_releases_the_tranches_that_a_revocation_has_left_good() {
    let net = Net::up(1);
    net.stock(2, 1_000);
    net.ok("buy C-BIOW 2 --max-cost 100 --from buyer");
    net.ok("vesting create buyer2 C-BIOW --tranche 1@2020-01-01 --tranche 1@2021-01-01 --reclaim-from 2200-01-01 --from buyer");
    net.ok("certificate revoke 2 --reason Forged --from operator");
    net.fails(0, "vesting release 1 --from buyer2", "left 1 tranche unreleased");
    assert_eq!(net.ok("balance buyer2")["C-BIOW"], "1.000000");
}

#[test]
fn a_voter_is_shown_whom_a_methodology_pays_and_what_it_credits() {
    let net = Net::up(1);
    let mut methodology =
        serde_json::from_str::<Value>(&output_of(&mut net.text_command("gov methodologies bold-carbon"))).unwrap();
    let payee = net.ok("participant show Stranger")["id"].take();
    methodology["id"]["version"] = json!(3);
    methodology["rewards"]["author"] = payee.clone();
    net.write("next.json", methodology.to_string());
    net.ok("gov propose add-methodology next.json --from council1");
    let shown = output_of(&mut net.text_command("gov show 1"));
    for part in [payee.as_str().unwrap(), "0.905557", "Tobacco", "60000"] {
        assert!(shown.contains(part), "{part}: {shown}");
    }
}

#[test]
fn gold_standards_older_and_international_serials_come_in_and_a_respelling_clashes() {
    let net = Net::up(1);
    let header = "Vintage,Credit Status,Quantity,GSID,Project Name,Methodology,Serial Number";
    let import = "bridge import gs.csv --to buyer --attest --from bridge";
    let older = "2012,Issued,70,81,Turbines,,GS1-1-TR-81-12-2012-55-1-70";
    net.write("gs.csv", format!("{header}\n{older}\n2022,Issued,9,82,Ships,,GS1-1-XZ-GS82-17-2022-56-1-9"));
    assert_eq!(net.ok(import)["amount"], "79.000000");
    net.write("gs.csv", format!("{header}\n{}", older.replace("TR-81", "TR-GS81")));
    net.fails(1, import, "certificate 1 already holds");
}
