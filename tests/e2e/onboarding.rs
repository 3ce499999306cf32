//! Many businesses at once, and their names.

use daucus_genesis::sandbox::seeded_key;
use serde_json::{Value, json};

use crate::net::*;

fn counts(result: &Value) -> [&Value; 3] {
    [&result["opened"], &result["registered"], &result["already_present"]]
}

#[test]
fn five_hundred_haulers_are_one_step_and_a_second_run_does_only_what_is_missing() {
    let net = Net::up(1);
    let hauler =
        |number| format!("Transportes {number};Small;{};br;Lima\n", seeded_key(&format!("h{number}")).public_key());
    let list = |count| format!("Name;Size;Public key;Country;Town\n{}", (1..=count).map(hauler).collect::<String>());
    let register = "participant register --file haulers.csv --from registrar";
    net.write("haulers.csv", list(100));
    assert_eq!(counts(&net.ok("account open --file haulers.csv --from registrar")), [100, 0, 0]);

    net.write("haulers.csv", list(500));
    assert_eq!(counts(&net.ok(&format!("{register} --dry-run"))), [400, 500, 0]);
    assert_eq!(counts(&net.ok(register)), [400, 500, 0]);
    assert_eq!(counts(&net.ok(register)), [0, 0, 500]);

    net.write("haulers.csv", list(501) + &hauler(2).replace("Small", "Large") + &hauler(600).replace("600;", "3;"));
    let said = net.fails(1, register, "line 503, column Name: line 3 has it too, and says otherwise");
    assert!(said.contains("line 504, column Name: it is paid through dau1"), "{said}");
    assert_eq!(net.ok("participant list").as_array().unwrap().len(), 508);
}

#[test]
fn links_and_accreditations_come_from_tables_too() {
    let net = Net::up(1);
    net.ok("participant register Mill --size small --from registrar");
    net.write("links.csv", "participant,account\nMill,buyer\nhauler,hauler");
    net.fails(1, "participant link --file links.csv --from buyer", "only a registrar");
    assert_eq!(counts(&net.ok("participant link --file links.csv --from registrar")), [0, 1, 1]);
    net.write("links.csv", "participant,account\nMill,buyer2");
    net.ok("participant link --file links.csv --from buyer");
    assert_eq!(net.ok("participant show Mill")["account"], net.address("buyer2"));

    let sites = "participant;role;period;baseline;emissions\nYard;Recycler;2026-01-01..2030-12-31;open-dump;0,029\nMill;processor;2027;;";
    net.write("sites.csv", sites);
    let accredit = "participant accredit --file sites.csv --from endorser";
    assert_eq!([&net.ok(accredit)["accredited"], &net.ok(accredit)["accredited"]], [2, 0]);
    assert_eq!(net.ok("participant show Yard")["accreditations"][0]["terms"]["emissions"], "0.0290000000");
}

#[test]
fn a_members_own_list_gives_the_hashes_their_names() {
    let net = Net::up(1);
    net.write_log("log.csv", [row(1, 1_000).replace("generator", "04.252.011/0001-10")]);
    net.ok("massid import log.csv --from integrator");
    net.ok("participant register 04252011000110 --size small --from registrar");
    net.certify("bold-recycling");
    net.ok("buy C-BIOW 1 --max-cost 50 --from buyer");
    net.write("names.csv", "Name,CNPJ\n=Padaria São João,4252011000110\nHauler,");

    for line in ["massid show T-1", "rewards list 4252011000110", "report holdings buyer"] {
        let shown = |options| output_of(&mut net.text_command(&format!("{line}{options}")));
        assert!(shown(" --names names.csv").contains("Padaria São João") && !shown("").contains("Padaria"), "{line}");
    }
    let line = &net.ok("report holdings buyer --names names.csv")["lines"][0];
    assert_eq!([&line["participants"][1]["name"], &line["participants"][2]["name"]], [&json!("Hauler"), &json!(null)]);
    let csv = output_of(&mut net.text_command("report holdings buyer --csv --names names.csv"));
    assert!(csv.contains("\"'=Padaria São João\",\"Hauler\""), "{csv}");
}
