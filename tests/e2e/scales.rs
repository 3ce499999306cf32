//! Weighbridge logs as scales and spreadsheets really write them.

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook};
use serde_json::{Value, json};

use crate::net::*;

fn import(line: &str) -> String {
    format!("massid import {line} --from integrator")
}

fn read(net: &Net, line: &str) -> Vec<Value> {
    net.ok(&import(&format!("{line} --dry-run")))["mass_ids"].as_array().unwrap().clone()
}

fn weights(batches: &[Value]) -> Vec<&Value> {
    batches.iter().map(|batch| &batch["weight_kg"]).collect()
}

#[test]
fn a_scales_own_export_is_read_through_a_map_and_a_draft_marks_what_it_cannot_tell() {
    let net = Net::up(1);
    net.copy("balanca.csv balanca.toml");
    net.fails(1, &import("balanca.csv"), "daucus massid map");
    let batches = read(&net, "balanca.csv --map balanca.toml");
    assert_eq!(weights(&batches), ["1464.000", "2920.000", "4220.000"]);
    assert_eq!(batches[2]["events"][2]["at"], "2026-07-03T02:15:00.000Z");

    let undecided = net.ok("massid map balanca.csv --out draft.toml")["undecided"].take();
    let food = "values.subtype.Restos de alimentos";
    let prunings = "values.subtype.Poda de árvores";
    assert_eq!(
        undecided,
        json!(["timezone", "constants.vehicle", "constants.material", "constants.origin", food, prunings])
    );
    net.fails(1, &import("balanca.csv --map draft.toml"), "it still has \"?\" for constants.material");
    net.fails(1, "massid map balanca.csv --out draft.toml", "already exists");
    let answers =
        ["-03:00", "Truck", "Organic", "BR-DF", "Food, Food Waste and Beverages", "Garden, Yard and Park Waste"];
    let finished =
        answers.iter().fold(net.read("draft.toml"), |map, answer| map.replacen("= \"?\"", &format!("= {answer:?}"), 1));
    net.write("draft.toml", finished);
    assert_eq!(read(&net, "balanca.csv --map draft.toml"), batches);

    let map = net.read("balanca.toml");
    net.write("fewer.toml", format!("{map}\n[leave_out]\nPlaca = [\"aaa0a00\"]"));
    assert_eq!(weights(&read(&net, "balanca.csv --map fewer.toml")), ["2920.000"]);
    net.fails(0, &import("balanca.csv --map fewer.toml --dry-run"), "Left out 2 rows");
    for (wrong, message) in [
        (map.replace("gross_t", "gross_kg"), "that header says t"),
        (map.replace("\"Gerador\"", "\"Cliente\""), "the map names the column \"Cliente\""),
        (map.replace("hauler =", "haulier ="), "the map names \"haulier\""),
        (map.replace("origin = \"BR-DF\"", ""), "neither a column nor a constant for origin"),
        (map.replace("Poda de", "Corte de"), "line 4, column Resíduo"),
        (
            map.replace("net_t", "# net_t").replace("tare_t = \"Tara (t)\"", "tare_t = \"Rejeito (t)\""),
            "the gross less the tare",
        ),
    ] {
        net.write("wrong.toml", wrong);
        net.fails(1, &import("balanca.csv --map wrong.toml"), message);
    }
}

#[test]
fn units_exponents_and_numbers_of_days_are_read_and_a_net_weight_is_checked() {
    let net = Net::up(1);
    net.copy("tonnes.csv unit-in-cell.csv spreadsheet-numbers.csv net-disagrees.csv");
    let expected = read(&net, "tonnes.csv");
    assert_eq!(
        (&expected[0]["weight_kg"], &expected[0]["events"][0]["at"]),
        (&json!("3250.000"), &json!("2026-07-13T08:00:00.000Z"))
    );
    for file in ["unit-in-cell.csv", "spreadsheet-numbers.csv"] {
        assert_eq!(read(&net, file), expected, "{file}");
    }
    net.write("summed.csv", net.read("tonnes.csv").replace("X1", "1.234") + "Total do mês,,,,6.75,3.5");
    net.fails(0, &import("summed.csv --dry-run"), "tickets such as \"1.234\" are taken as typed");
    let in_pounds = net.read("tonnes.csv").replace("gross_t,tare_t", "Gross weight (lbs),Tare,Net");
    net.write("pounds.csv", in_pounds.replace("6.75,3.5", "15001,7717,7284"));
    assert_eq!(weights(&read(&net, "pounds.csv")), ["3303.967"]);

    net.fails(
        1,
        &import("net-disagrees.csv"),
        "line 2, column net_kg: it is 3040.000 kg, and the gross less the tare is 61900",
    );
    net.write("liquido.csv", net.read("net-disagrees.csv").replace("net_kg", "Peso Líquido"));
    net.fails(1, &import("liquido.csv"), "column Peso Líquido");
}

#[test]
fn a_tare_that_a_workbook_hides_is_refused_by_its_cell() {
    let net = Net::up(1);
    net.copy("formula-tare.xlsx merged-tare.xlsx");
    net.fails(1, &import("formula-tare.xlsx"), "column tare_kg: the cell shows a formula that was never calculated");
    net.fails(1, &import("merged-tare.xlsx"), "column tare_kg: the cell shows part of a merged cell");
}

#[test]
fn a_workbooks_bad_rows_are_set_aside_with_their_values_and_come_in_once_corrected() {
    let net = Net::up(1);
    net.copy("balanca.toml");
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let header = "Nº Ticket;Data Coleta;Hora Coleta;Data Entrada;Hora Entrada;Gerador;Transportador;Triagem;Destino;Resíduo;\
                  Código IBAMA;Peso Bruto (t);Tara (t);Peso Líquido (t);Rejeito (t);MTR;Data Compostagem";
    sheet.merge_range(0, 0, 0, 20, "Relatório", &Format::new()).unwrap().write_row(1, 0, header.split(';')).unwrap();
    for (row, subtype) in [(2, "Restos de alimentos"), (3, "Restos de alimetnos")] {
        sheet.write(row, 0, row).unwrap();
        for (column, time, format) in
            [(1, "2026-07-01", "dd/mm/yy"), (2, "07:33", "hh:mm"), (3, "2026-07-01", "dd/mm/yy"), (4, "09:19", "hh:mm")]
        {
            let time = ExcelDateTime::parse_from_str(time).unwrap();
            sheet.write_with_format(row, column, time, &Format::new().set_num_format(format)).unwrap();
        }
        sheet.write_row(row, 5, ["generator", "hauler", "processor", "recycler", subtype, "20 01 08"]).unwrap();
        sheet.write_row(row, 11, [5.071, 3.587]).unwrap();
        sheet.write(row, 13, Formula::new("=L3-M3").set_result("1.484")).unwrap();
    }
    workbook.save(net.path("log.xlsx")).unwrap();

    let skipping = import("log.xlsx --map balanca.toml --skip-bad-rows");
    let imported = net.ok(&skipping);
    assert_eq!([&imported["submitted"], &imported["skipped"][0]["file"]], [&json!(1), &json!("log.skipped.csv")]);
    net.write("log.skipped.csv", net.read("log.skipped.csv").replace("alimetnos", "alimentos"));
    assert_eq!(net.ok(&skipping)["skipped"][0]["file"], "log.skipped-2.csv", "a correction is not overwritten");
    assert_eq!(net.ok(&import("log.skipped.csv --map balanca.toml"))["submitted"], 1);

    let [first, second] = [2, 3].map(|ticket| net.ok(&format!("massid show {ticket}"))["batch"].take());
    assert_eq!(
        (&first["weight_kg"], &first["events"][0]["at"]),
        (&json!("1484.000"), &json!("2026-07-01T10:33:00.000Z"))
    );
    assert_eq!(first["events"], second["events"]);
}

#[test]
fn faults_of_one_kind_are_summed_up_and_a_row_that_the_chain_contradicts_is_skipped_too() {
    let net = Net::up(1);
    net.stock(1, 10);
    let bad = (2..=1_000).map(|ticket| row(ticket, 10).replace("BR-DF", "ZZ"));
    net.write_log("log.csv", [row(1, 11), row(2_000, 10), row(2_001, 10) + ",=1+1"].into_iter().chain(bad));
    let said = net.fails(1, &import("log.csv"), "and 996 more like these, from line 8 to line 1003");
    assert!(said.lines().count() < 10, "{said}");

    let imported = net.ok(&import("log.csv --skip-bad-rows"));
    assert_eq!([&imported["submitted"], &imported["skipped"][0]["rows"]], [1, 1_001]);
    let skipped = net.read("log.skipped.csv");
    assert!(skipped.contains("line 2: it conflicts with the chain") && skipped.contains("\"'=1+1\""), "{skipped}");
    net.write("log.skipped.csv", skipped.replace(",\"ZZ\"", ",BR"));
    let again = net.ok(&import("log.skipped.csv --skip-bad-rows"));
    assert_eq!([&again["submitted"], &again["skipped"][0]["rows"]], [999, 2]);
}

#[test]
fn a_company_called_total_gets_its_receipt_and_a_last_row_of_sums_does_not() {
    let net = Net::up(1);
    net.stock(1, 9_000);
    net.ok("buy C-BIOW 9 --max-cost 450 --from buyer");
    net.copy("retire-total.csv");
    let retire = |file| format!("retire C-BIOW --file {file} --from buyer");
    for sums in ["Total,2.75", "Subtotal,1\nExample Mill,1"] {
        net.write("summed.csv", net.read("retire-total.csv") + sums);
        net.fails(1, &retire("summed.csv"), "line 5, column beneficiary");
    }
    assert_eq!(net.ok(&retire("retire-total.csv"))["retirements"], json!([1, 2, 3]));
}
