use std::process::Command;

use daucus_runtime::value::Amount;
use serde_json::{Value, json};

use crate::net::*;

fn retire(net: &Net, symbol: &str, amount: &str, beneficiary: &str) {
    net.send(
        "buyer",
        json!({ "type": "retire", "symbol": symbol, "amount": amount, "dedication": { "beneficiary": beneficiary } }),
    );
}

fn sum<'a>(amounts: impl IntoIterator<Item = &'a Value>) -> Value {
    json!(Amount::total(amounts.into_iter().map(|it| it.as_str().unwrap().parse().unwrap())).unwrap())
}

#[test]
fn a_reports_totals_are_the_sums_of_its_lines_and_units_never_mix() {
    let net = Net::up(1);
    net.stock(3, 999);
    net.certify("bold-carbon");
    net.ok("buy C-BIOW 2.5 --max-cost 200 --from buyer");
    net.ok("buy C-CARB.CH4 2 --max-cost 400 --from buyer");
    retire(&net, "C-BIOW", "1.5", "=HYPERLINK(\"http://127.0.0.1/\")");
    retire(&net, "C-CARB.CH4", "0.25", "Town");
    net.ok("certificate revoke 1 --reason Forged --from operator");

    let totals = |line: &str| {
        let report = net.ok(line);
        let totals = report["totals"].as_array().unwrap().iter().map(|total| {
            let counts = |line: &&Value| line["unit"] == total["unit"] && line["revoked"] == total["revoked"];
            assert_eq!(
                sum(report["lines"].as_array().unwrap().iter().filter(counts).map(|it| &it["amount"])),
                total["amount"]
            );
            for aspect in ["benefit", "standard", "country", "region", "corresponding_adjustment", "vintage"] {
                assert_eq!(sum(total["by"][aspect].as_object().unwrap().values()), total["amount"]);
            }
            json!([total["amount"], total["unit"], total["revoked"]])
        });
        totals.collect::<Value>()
    };
    let (recycled, carbon) = ("tonnes recycled", "tonnes CO2e");
    assert_eq!(totals("report holdings buyer"), json!([["1.750000", carbon, false], ["1.000000", recycled, false]]));
    assert_eq!(
        totals(&format!("report retirements buyer --period {}..{}", days_ago(1).date(), "2200-01-01")),
        json!([["0.250000", carbon, false], ["0.501000", recycled, false], ["0.999000", recycled, true]])
    );
    assert_eq!(totals("report retirements --beneficiary town"), json!([["0.250000", carbon, false]]));
    assert_eq!(totals("report retirements buyer --period 2020"), json!([]));

    net.fails(1, "report retirements buyer --out report.xlsx", "a spreadsheet opens a .csv file");
    net.ok("report retirements buyer --out report.csv");
    let mut sheet = csv::Reader::from_path(net.path("report.csv")).unwrap();
    let rows: Vec<_> = sheet.records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[0][3], &rows[0][7]), (3, "'=HYPERLINK(\"http://127.0.0.1/\")", "0.999000"));
}

#[test]
fn a_retirement_certificate_states_the_receipt_and_its_qr_code_and_proof_check_out() {
    let Some(poppler) = on_path("pdftotext") else { return };
    let net = Net::up(1);
    net.stock(60, 999);
    net.ok("buy C-BIOW 59.5 --max-cost 3000 --from buyer");
    retire(&net, "C-BIOW", "59.5", "Padaria (São João) \\ Щи 東");
    net.ok("certificate revoke 2 --reason Forged --from operator");
    net.ok("report receipt 1 --out receipt.pdf --genesis genesis.json");
    let run = |line: &str| {
        let (program, arguments) = line.split_once(' ').unwrap();
        output_of(Command::new(poppler.with_file_name(program)).args(arguments.split(' ')).current_dir(net.path(".")))
    };

    let text = run("pdftotext -layout receipt.pdf -").split_whitespace().collect::<Vec<_>>().join(" ");
    let first_page = run("pdftotext -l 1 receipt.pdf -");
    assert!(first_page.contains("How to check it") && !first_page.contains("1 to 999000"), "{first_page}");
    let vintage = format!("Vintage {}", days_ago(5).year());
    for part in [
        "Padaria (São João) \\ Щи",
        "<U+6771>",
        "59.500000",
        "tonnes recycled",
        "bold-recycling@2",
        &format!("Verifier verifier ({})", net.address("verifier")),
        "T-60",
        &vintage,
        "0.999000 1 to 999000",
        "0.559000 1 to 559000",
        "REVOKED: certificate 2",
        "Forged",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }

    run("pdftoppm -gray -r 150 -singlefile receipt.pdf page");
    let image = std::fs::read(net.path("page.pgm")).unwrap();
    let [_, size, _, pixels] = image.splitn(4, |byte| *byte == b'\n').collect::<Vec<_>>()[..] else {
        panic!("not a PGM")
    };
    let width: usize = str::from_utf8(size).unwrap().split(' ').next().unwrap().parse().unwrap();
    let mut page =
        rqrr::PreparedImage::prepare_from_greyscale(width, pixels.len() / width, |x, y| pixels[y * width + x]);
    let (_, url) = page.detect_grids()[0].decode().unwrap();
    let path = url.strip_prefix(&net.url(0)).unwrap();
    assert_eq!(http(&net.url(0), &format!("GET {path}"), b""), (303, "/retirement/1\n".into()));

    assert_eq!(net.verified("receipt.pdf")["revoked"], json!([2]));
    run("pdfdetach -saveall receipt.pdf");
    assert_eq!(net.verified("proof.json")["revoked"], json!([2]));
    run("pdftocairo -pdf receipt.pdf printed.pdf");
    net.refuted("printed.pdf", &net.path("genesis.json"), "has no proof attached");
    net.fails(1, "report receipt 2 --out receipt.pdf", "there is no retirement 2");
}

#[test]
fn a_certificate_keeps_line_breaks_sets_each_script_its_own_way_and_names_the_project() {
    let Some(pdftotext) = on_path("pdftotext") else { return };
    let net = Net::up(1);
    net.copy("gs-forest-no-label.csv");
    net.ok("bridge import gs-forest-no-label.csv --to buyer --attest --from bridge");
    let dedication = json!({ "beneficiary": "שלום LLC 2026", "note": "For the town\r\n\r\nand its school" });
    net.send("buyer", json!({ "type": "retire", "symbol": "X-GS.CDR", "amount": "1", "dedication": dedication }));
    net.ok("report receipt 1 --out receipt.pdf");
    let text = |option| output_of(Command::new(&pdftotext).arg(option).arg(net.path("receipt.pdf")).arg("-"));

    let page = text("-layout");
    let lines: Vec<_> = page.lines().map(str::trim).collect();
    assert!(lines.iter().any(|line| line.ends_with("For the town")) && lines.contains(&"and its school"), "{page}");
    assert!(page.contains("Example tree planting (no. 99202)"), "{page}");

    // The words come with their left edges, and with their letters in the order that they stand on the page.
    let boxes = text("-bbox");
    let left_of = |word: &str| {
        let line =
            boxes.lines().find(|line| line.contains(&format!(">{word}<"))).unwrap_or_else(|| panic!("{word}: {boxes}"));
        line.split('"').nth(1).unwrap().parse::<f32>().unwrap()
    };
    assert!(left_of("LLC") < left_of("םולש"));
    assert!(!boxes.contains("CLL") && !boxes.contains("6202"));
}
