use std::process::Stdio;

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::{Value, json};

use crate::net::*;

const CLEAN: &str = "T-1,Organic,\"Food, Food Waste and Beverages\",20 01 08,6750.5,3500,125.25,Padaria São João,hauler,processor,recycler,Truck,\
                     2025-03-02T11:10:00Z,2025-03-02T14:40:00Z,2025-06-21T12:00:00Z,BR-DF";
const BRAZILIAN: &str = "Relatório de pesagem\r\n\r\nOrigin;Reference;MATERIAL;Subtype;Waste Code;Gross (kg);Tare kg;Deducted kg;Generator;Hauler;\
    Processor;Recycler;Vehicle;Picked up at;Dropped off at;Recycled at\r\n;;;\r\nbr-df;T-1;Organic;Food, Food Waste and Beverages;200108;6.750,5;3.500;\
    125,25;PADARIA  SÃO JOÃO;Hauler;processor;recycler;Truck;02/03/2025 08:10;02/03/2025 11:40;21/06/2025 09:00\r\n";

fn read(net: &Net, line: &str) -> Value {
    net.ok(&format!("massid import {line} --from integrator --dry-run"))["mass_ids"].take()
}

#[test]
fn every_way_of_saving_a_log_gives_the_same_mass_ids() {
    let net = Net::up(1);
    net.write_log("clean.csv", [CLEAN.into()]);
    let clean = read(&net, "clean.csv");
    assert_eq!(clean[0]["weight_kg"], "3125.250");

    net.write("1252.csv", encoding_rs::WINDOWS_1252.encode(BRAZILIAN).0);
    net.write("bom.csv", format!("\u{feff}{BRAZILIAN}"));
    net.write(
        "16.tsv",
        format!("\u{feff}{}", BRAZILIAN.replace(';', "\t"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "Notes").unwrap();
    let sheet = workbook.add_worksheet().write_row(2, 1, HEADER.split(',')).unwrap();
    sheet
        .write_row(3, 1, ["T-1", "Organic", "Food, Food Waste and Beverages"])
        .unwrap()
        .write_row(3, 4, [200_108.0, 6750.5, 3500.0, 125.25])
        .unwrap();
    sheet
        .write_row(3, 8, ["Padaria Sao Joao", "hauler", "processor", "recycler", "Truck"])
        .unwrap()
        .write(3, 16, "BR-DF")
        .unwrap();
    for (column, time) in (13..).zip(["2025-03-02 08:10", "2025-03-02 11:40", "2025-06-21 09:00"]) {
        sheet
            .write_with_format(
                3,
                column,
                ExcelDateTime::parse_from_str(time).unwrap(),
                &Format::new().set_num_format("dd/mm/yyyy hh:mm"),
            )
            .unwrap();
    }
    workbook.save(net.path("log.xlsx")).unwrap();
    for file in ["1252.csv", "bom.csv", "16.tsv", "log.xlsx"] {
        assert_eq!(read(&net, &format!("{file} --timezone -03:00")), clean, "{file}");
    }

    let under = |zone| {
        net.command("massid import bom.csv --from integrator --dry-run").env("TZ", zone).output().unwrap().stdout
    };
    assert!(under("Asia/Tokyo") == under("America/Lima") && !under("UTC").is_empty());
    net.write("unclear.csv", BRAZILIAN.replace("21/06", "11/06").replace("6.750,5", "6.750").replace("125,25", ""));
    let said = net.fails(1, "massid import unclear.csv --from integrator", "--date-order");
    assert!(said.contains("line 5, column gross_kg") && said.contains("--decimal"), "{said}");
}

#[test]
fn a_bad_file_lists_every_bad_row_and_sends_nothing() {
    let net = Net::up(1);
    net.write_log(
        "bad.csv",
        [row(1, 10), row(2, 10).replace("BR-DF", "ZZ").replace(",12,", ",heavy,"), row(1, 10), row(4, 10) + ",extra"],
    );
    let said = net.fails(1, "massid import bad.csv --from integrator", "4 problems");
    for place in ["line 3, column origin", "line 3, column gross_kg", "line 4, column reference", "line 5:"] {
        assert!(said.contains(place), "{said}");
    }
    net.write("deep.json", format!("{{\"a\":{}{}}}", "[".repeat(100_000), "]".repeat(100_000)));
    net.fails(1, "massid import deep.json --from integrator", "recursion limit");
    std::fs::File::create(net.path("huge.csv")).unwrap().set_len(1 << 40).unwrap();
    net.fails(1, "massid import huge.csv --from integrator", "over the limit of 256 MiB");
    assert_eq!(net.ok("massid list"), json!([]));
}

#[test]
fn a_later_import_extends_and_only_amend_changes() {
    let net = Net::up(1);
    let counts = |line: &str| {
        let result = net.ok(&format!("massid import {line} --from integrator"));
        ["submitted", "extended", "amended", "already_present"].map(|count| result[count].as_u64().unwrap())
    };
    net.write_log("early.csv", [row(1, 10).replace(&days_ago(5).to_string(), ""), row(2, 10)]);
    net.write_log("later.csv", [row(1, 10), row(2, 10)]);
    net.write_log("fixed.csv", [row(1, 10), row(2, 999)]);
    assert_eq!(counts("early.csv"), [2, 0, 0, 0]);
    assert_eq!(counts("later.csv"), [0, 1, 0, 1]);
    assert_eq!(counts("early.csv"), [0, 0, 0, 2]);
    net.fails(1, "massid import fixed.csv --from integrator", "line 3: it conflicts with the chain in weight_kg");
    assert_eq!(counts("fixed.csv --amend --reason Typo"), [0, 0, 1, 1]);
    assert_eq!(net.certify("bold-recycling")["amount"], "1.009000");
    net.fails(1, "massid import later.csv --amend --reason Again --from integrator", "can never change");
}

#[test]
fn an_import_killed_halfway_finishes_with_no_duplicates() {
    let net = Net::up(1);
    net.write_log("big.csv", (1..=4_000).map(|ticket| row(ticket, 10)));
    let before = net.height(0);
    let mut first_run = net.command("massid import big.csv --from integrator").stdout(Stdio::null()).spawn().unwrap();
    wait_until("its first part is in", || net.height(0) > before);
    first_run.kill().unwrap();
    first_run.wait().unwrap();

    let second_run = net.ok("massid import big.csv --from integrator");
    let [submitted, present] = ["submitted", "already_present"].map(|count| second_run[count].as_u64().unwrap());
    assert!(present >= 500 && submitted + present == 4_000, "{second_run}");
    assert_eq!(net.ok("massid list").as_array().unwrap().len(), 4_000);
}

#[test]
fn one_batch_sent_to_three_nodes_at_once_is_one_mass_id() {
    let net = Net::up(4);
    net.write_log("log.csv", [row(1, 999)]);
    let import = |node| {
        net.command(&format!("massid import log.csv --from integrator --rpc {}", net.url(node)))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let results = [0, 1, 2]
        .map(import)
        .map(|it| serde_json::from_slice::<Value>(&it.wait_with_output().unwrap().stdout).unwrap());
    assert_eq!(results.iter().map(|it| it["submitted"].as_u64().unwrap()).sum::<u64>(), 1);
    (0..3).for_each(|node| net.agree(&[node, 0]));
    assert_eq!(net.certify("bold-recycling")["amount"], "0.999000");
}

#[test]
fn the_verifier_decides_on_a_worksheet_and_a_shared_truck_counts_once() {
    let net = Net::up(1);
    let share = |name: &str, kilograms| format!("{},{kilograms}", row(1, 1_000).replace("T-1", name));
    net.write("truck.csv", [format!("{HEADER},share_kg"), share("A", 600), share("B", 400), share("C", 1)].join("\n"));
    net.ok("massid import truck.csv --from integrator");
    let audit = "massid audit --all --methodology bold-recycling --from verifier";
    net.fails(2, audit, "--attest");

    net.write("first.csv", "MassID,Rule,Verdict,Reason\nB,driver,fail,No licence");
    let failed = net.ok(&format!("{audit} --attest --decisions first.csv"))["failed"].take();
    assert_eq!(
        failed,
        json!([{ "mass_id": net.ok("massid show B")["batch"]["id"], "ticket": "B", "rules": ["driver"] }])
    );
    net.write("second.csv", "MassID,Rule,Verdict,Reason\nB,driver,pass,Licence seen");
    assert_eq!(net.ok(&format!("{audit} --attest --decisions second.csv"))["failed"][0]["rules"], json!(["unique"]));
    assert_eq!(net.ok(&format!("{audit} --attest"))["passed"], 0);

    net.ok(&format!("{audit} --worksheet sheet.csv"));
    let sheet = std::fs::read_to_string(net.path("sheet.csv")).unwrap();
    net.write("sheet.csv", sheet.replace(r#""unique","","""#, r#""unique","pass","Another truck""#));
    assert_eq!(net.ok(&format!("{audit} --attest --decisions sheet.csv"))["passed"], 1);
}
