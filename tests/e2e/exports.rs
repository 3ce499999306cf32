//! The registries' exports, in all the forms that they publish.

use serde_json::{Value, json};

use crate::net::*;

fn import(files: &str) -> String {
    format!("bridge import {files} --to buyer --attest --from bridge")
}

const THREE: &str = "verra-new-issuances.csv verra-new-retirements.csv verra-new-cancellations.csv";

#[test]
fn each_form_comes_in_and_is_reconciled() {
    let net = Net::up(1);
    for (files, tonnes, spent) in [
        ("verra-18-labels.csv", 100, 20),
        (THREE, 150, 150),
        ("verra-account-report.csv", 50, 0),
        ("gs-old-serial.csv", 300, 0),
        ("gs-planned-row.csv", 100, 0),
        ("gs-international.csv", 140, 0),
        ("gs-cdm-spellings.csv", 120, 0),
    ] {
        net.copy(files);
        let imported = net.ok(&import(&format!("{files} --dry-run")));
        assert_eq!(
            [&imported["amount"], &imported["spent"]],
            [&format!("{tonnes}.000000"), &format!("{spent}.000000")],
            "{files}"
        );
    }
    net.fails(0, &import("gs-planned-row.csv --dry-run"), "Left out 1 row of gs-planned-row.csv, as planned units");
    net.fails(0, &import("verra-new-issuances.csv --dry-run"), "Verra lists retirements in an export of their own");

    let all = format!("verra-18-labels.csv {THREE} gs-cdm-spellings.csv");
    net.ok(&import(&all));
    assert_eq!(net.ok("bridge show 1")["facts"]["labels"].as_array().unwrap().len(), 18);
    assert_eq!(net.ok(&import(&all))["transactions"], json!([]));
    net.ok(&format!("bridge reconcile {all}"));
}

#[test]
fn a_file_of_credits_that_are_not_bridged_is_told_so_by_name() {
    let net = Net::up(1);
    net.copy("verra-plastic.csv");
    net.fails(1, &import("verra-plastic.csv"), "is a file of Verra's plastic credits, which are not bridged");
    net.write("car.csv", "Vintage,Offset Credit Serial Numbers,Project ID\n2020,CAR-1-US-9-4-TX-2020-1-1 to 100,CAR9");
    net.fails(1, &import("car.csv --skip-bad-rows"), "the Climate Action Reserve's credits");
    net.write("other.csv", "Serial Number,Colour\n17,Red");
    net.fails(1, &import("other.csv"), "the columns of no export of Verra or Gold Standard");
}

#[test]
fn a_forests_credits_are_not_silently_reductions_and_corsia_shows_in_the_reports() {
    let net = Net::up(1);
    net.copy("gs-forest-no-label.csv verra-account-report.csv");
    net.ok(&import("gs-forest-no-label.csv"));
    let report = net.ok("report holdings buyer");
    assert_eq!(
        [&report["lines"][0]["symbol"], &report["lines"][0]["corsia_eligible"]],
        [&json!("X-GS.CDR"), &json!(true)]
    );
    assert_eq!(report["totals"][0]["by"]["corsia_eligible"], json!({ "yes": "50.000000" }));

    net.fails(0, &import("verra-account-report.csv --dry-run --quiet"), "99209 come in as reductions");
    let export = crate::bridge::verra(&[(1, 10, "")]);
    net.write("managed.csv", export.replace("VM0015", "VM0003"));
    net.fails(1, &import("managed.csv"), "say which with --unlabelled");
    net.ok(&import("managed.csv --unlabelled removal"));
    let line = &net.ok("report holdings buyer")["lines"][1];
    assert_eq!([&line["symbol"], &line["corsia_eligible"]], [&json!("X-VCU.CDR"), &json!(false)]);
}

#[test]
fn a_skipped_row_never_leaves_spent_serials_usable() {
    let header = "Vintage,Credit Status,Quantity,GSID,Project Name,Methodology,Label,Serial Number";
    let row = |status: &str, project: u8, first: u8, last: u8| {
        format!("2024,{status},{},{project},Stoves,,,GS1-1-KE-GS{project}-16-2024-9-{first}-{last}", last - first + 1)
    };
    let retired = row("Retired", 7, 1, 10);
    let held = |net: &Net| -> Value { net.ok("balance buyer")["X-GS"].take() };
    for spoiled in [
        retired.replace(",10,", ",11,"),
        retired.replace("-1-10", "-1/10"),
        retired.replace("Retired", "Used"),
        retired.replace("Stoves", "Stoves, clay"),
    ] {
        let net = Net::up(1);
        net.write("issued.csv", [header, &row("Issued", 7, 1, 100), &row("Issued", 8, 1, 50)].join("\n"));
        net.write("retired.csv", format!("{header}\n{spoiled}"));
        net.fails(1, &import("issued.csv retired.csv"), "nothing was sent");
        net.ok(&import("issued.csv retired.csv --skip-bad-rows"));
        assert_eq!(held(&net), "50.000000", "{spoiled}");

        net.fails(1, &import("issued.skipped.csv"), "held back, until it comes with the corrected row");
        net.write("retired.skipped.csv", format!("daucus_problem,{header}\nline 2,{retired}"));
        net.ok(&import("issued.skipped.csv retired.skipped.csv"));
        assert_eq!(held(&net), "140.000000");

        net.write("later.csv", format!("{header}\n{}", spoiled.replace("-9-1-10", "-9-11-20")));
        net.fails(
            1,
            &import("later.csv --skip-bad-rows"),
            "cannot be skipped, since it may say that serials of certificate 2",
        );
    }
}

#[test]
fn a_spent_row_counts_whatever_it_calls_itself_and_a_stray_one_is_pointed_out() {
    let net = Net::up(1);
    net.copy(&format!("gs-planned-row.csv {THREE}"));
    let spent = "2023,Retired,10,99201,Example stoves,Kenya,,,PER,GS1-1-KE-GS99201-16-2023-90001-1-10,No";
    net.write("spent.csv", format!("{}\n{spent}", net.read("gs-planned-row.csv").lines().next().unwrap()));
    assert_eq!(net.ok(&import("gs-planned-row.csv spent.csv --dry-run"))["amount"], "90.000000");

    net.write(
        "verra-new-retirements.csv",
        net.read("verra-new-retirements.csv").replace(",908-", ",809-").replace("-1-100-", "-401-500-"),
    );
    net.fails(
        0,
        &import(&format!("{THREE} --dry-run")),
        "no issuance in these files or on the chain holds 1 spent range",
    );
}
