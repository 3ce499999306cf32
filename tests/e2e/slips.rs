//! A back office mends its slips.

use serde_json::json;

use crate::net::{Net, days_ago, row};

const IMPORT: &str = "massid import log.csv --from integrator";

fn rows(count: usize) -> Vec<String> {
    (1..=count).map(|ticket| row(ticket * 10, 2_000 + 100 * ticket)).collect()
}

#[test]
fn a_batch_shows_its_ticket_and_history_wherever_it_shows() {
    let net = Net::up(1);
    let recycled = days_ago(5).to_string();
    net.write_log("log.csv", rows(2).iter().map(|row| row.replace(&recycled, "")));
    net.ok(IMPORT);
    assert!(
        net.told("massid list --csv --participant hauler")
            .contains(&format!("\"T-10\",\"{}\",\"\"", days_ago(95).date()))
    );
    net.write("late.csv", format!("reference,recycled_at\nT-10,{recycled}\nT-20,{recycled}\n"));
    assert_eq!(net.ok("massid import late.csv --from integrator")["extended"], 2);
    assert_eq!(net.ok("massid import late.csv --from integrator")["already_present"], 2);

    let audit = "massid audit --all --methodology bold-recycling --attest --from verifier";
    net.write("no.csv", "mass_id,rule,verdict,reason\nT-10,location,fail,Suspected fraud\n");
    net.tells(&format!("{audit} --decisions no.csv"), &["T-10 (", "failed location"]);
    net.tells("massid list --stage failed", &["T-10", "location"]);
    net.write_log("log.csv", [row(10, 2_100).replace("Truck", "Car")]);
    net.fails(1, IMPORT, "Car");
    net.tells(&format!("{IMPORT} --amend --reason Typo"), &["1 amended", "T-10", "Truck", "Car"]);
    net.ok("massid audit --all --methodology bold-recycling --worksheet sheet.csv --from verifier");
    for said in [net.read("sheet.csv"), net.told("massid show T-10"), net.told("trace T-10")] {
        assert!(
            ["T-10", "rejected on location: Suspected fraud", "amended: Typo"].iter().all(|it| said.contains(it)),
            "{said}"
        );
    }
    assert_eq!(net.ok("massid list --period 2001"), json!([]));
}

#[test]
fn an_amendment_of_most_of_a_file_needs_a_second_word() {
    let net = Net::up(1);
    net.write_log("log.csv", rows(5));
    net.ok(IMPORT);
    net.write_log("log.csv", rows(5).iter().map(|row| row.replace("BR-DF", "BR-SP")));
    net.fails(1, &format!("{IMPORT} --amend --reason Typo"), "5 of the file's 5 batches would be amended");
    let done = net.ok(&format!("{IMPORT} --amend --amend-most --reason Typo"));
    assert_eq!(done["amendments"][4]["changes"], json!([{ "field": "origin", "old": "BR BR-DF", "new": "BR BR-SP" }]));
}

#[test]
fn a_wrong_batch_gives_way_to_the_right_one_and_the_true_file_imports() {
    let net = Net::up(1);
    net.write_log("log.csv", [row(10, 2_200), row(20, 5_200)]);
    net.ok(IMPORT);
    net.ok("massid void T-20 --reason Slip --from integrator");
    net.certify("bold-recycling");
    net.write_log("log.csv", [row(10, 2_000), row(20, 5_000)]);
    net.fails(1, IMPORT, "have an operator revoke it");
    net.ok("massid revoke T-10 --reason Heavy --from operator");

    let replace = format!("{IMPORT} --replace T-10 --replace T-20 --reason Reweighed");
    assert_eq!(net.ok(&replace)["replaced"], 2);
    for line in [&replace, IMPORT] {
        assert_eq!(net.ok(line)["already_present"], 2);
    }
    net.tells("massid show T-10", &["2000.000 kg", "Replaces", "submitted as a replacement: Reweighed"]);
    assert_eq!(net.certify("bold-recycling")["amount"], "7.000000");
}

#[test]
fn a_misspelt_generator_is_held_back_until_it_is_an_alias() {
    let net = Net::up(1);
    net.ok("participant register Lima-Ltda --size small --account hauler --from registrar");
    net.write_log("log.csv", [row(10, 2_000), row(20, 3_000).replace("generator", "Lima")]);
    net.tells(IMPORT, &["loses half its share", "did you mean \"Lima Ltda\""]);
    assert_eq!(net.certify("bold-recycling")["held_back"], 1);
    let issue = "certificate issue --all --methodology bold-recycling --from operator";
    net.tells(issue, &["held back 1 batch, for 3.000000 C-BIOW", "USDC at today's price", "--allow-unregistered"]);
    net.fails(1, "certificate issue T-20 --methodology bold-recycling --from operator", "held back 1 batch");
    assert_eq!(net.ok(&format!("{issue} --allow-unregistered --dry-run"))["issued"], 1);

    net.ok("participant alias Lima Lima-Ltda --from registrar");
    assert_eq!(net.ok(issue)["issued"], 1);
    assert_eq!(net.ok("massid list --participant Lima-Ltda")[0]["ticket"], "T-20");
    net.ok("buy C-BIOW 5 --max-cost 9000 --from buyer");
    net.tells("rewards claim Lima --from operator", &["into hauler"]);
    net.fails(1, "rewards list Nobody", "no such participant");
    net.tells(
        "participant register Rocha --size small --account hauler --from registrar",
        &["already paid for another participant"],
    );
    net.ok("participant register Rocha --size small --account buyer2 --from registrar");
}

#[test]
fn an_inquiry_holds_credits_and_ends_in_a_cover_that_reaches_the_buyer() {
    let net = Net::up(1);
    net.ok("participant register forger --size small --from registrar");
    let forged = (1..=3).map(|ticket| row(ticket, 1_000 * ticket).replace("generator", "forger"));
    net.write_log("log.csv", forged.chain([row(4, 20_000)]));
    net.ok(IMPORT);
    net.certify("bold-recycling");
    net.ok("buy C-BIOW 1 --max-cost 9000 --from buyer");
    net.ok("hold place --participant forger --reason Inquiry --from operator");
    net.tells("massid show T-2", &["ON HOLD"]);
    net.fails(1, "buy C-BIOW 21 --max-cost 9000 --from buyer", "20.000000");
    net.ok("buy C-BIOW 9 --max-cost 9000 --from buyer");
    net.ok("retire C-BIOW 10 --beneficiary Acme-S.A. --identifier 11.222.333/0001-81 --period 2025 --from buyer");
    assert_eq!(net.ok("certificate show 4")["retired"], "9.000000");

    net.write("forged.csv", net.told("massid list --participant forger --csv"));
    for _ in 0..2 {
        net.ok("massid revoke --file forged.csv --reason Forged --from operator");
    }
    net.ok("hold lift --participant forger --from operator");
    assert_eq!(net.ok("hold list"), json!([]));
    net.tells("retirements", &["1.000000 t of certificate 1 revoked, and not replaced"]);
    net.fails(1, "gov propose cover 1 --from council1", "the buffer holds only 0.000000 C-BIOW");
    net.govern("cover 1 --from-vault --forfeit --payee forger");

    net.ok("proof export retirement 1 --out proof.json");
    assert_eq!(net.verified("proof.json")["in_good_standing"], true);
    for line in ["retirements", "trace 1", "proof verify proof.json --genesis genesis.json", "report retirements buyer"]
    {
        net.tells(line, &["1.000000 t of certificate 1 revoked, and replaced by certificate 4"]);
    }
    for name in ["acmesa", "11222333000181"] {
        let year = net.ok(&format!("report retirements --beneficiary {name} --for 2025"));
        assert_eq!(
            year["totals"].as_array().unwrap().iter().map(|total| &total["amount"]).collect::<Vec<_>>(),
            ["10.000000"]
        );
    }
    assert_eq!(net.ok("report retirements --for 2024")["lines"], json!([]));
    net.tells("report retirements --for 2025-Q1", &["only partly within"]);
    assert_eq!(net.ok("rewards list forger")["amount"], "0.000000");
}
