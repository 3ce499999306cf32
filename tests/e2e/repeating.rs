//! Running a command again does nothing twice: after a cut at each of its parts, changed, and twice at once.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Output, Stdio};

use serde_json::{Value, json};

use crate::bridge::verra;
use crate::net::*;

fn body_of(stream: &TcpStream) -> Option<Vec<u8>> {
    let mut reader = BufReader::new(stream);
    let header: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = header.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok())?;
    let mut body = vec![0; length];
    reader.read_exact(&mut body).ok().map(|()| body)
}

/// Runs a command over a line that carries one successful transaction, and then nothing more. Gives its standard error.
fn cut(net: &Net, line: &str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let node = net.url(0);
    let relay = std::thread::spawn(move || {
        let mut is_cut = false;
        for mut stream in listener.incoming().map(Result::unwrap) {
            let Some(request) = body_of(&stream) else { continue };
            if request == b"end" {
                return is_cut;
            }
            let (status, reply) = if is_cut { (403, String::new()) } else { http(&node, "POST /", &request) };
            is_cut |= String::from_utf8_lossy(&request).contains("tx_submit") && reply.contains("\"success\":true");
            let length = reply.len();
            write!(stream, "HTTP/1.1 {status} \r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{reply}").ok();
        }
        is_cut
    });
    let output = net.command(&format!("{line} --rpc http://{address}")).output().unwrap();
    TcpStream::connect(address).unwrap().write_all(b"POST / HTTP/1.0\r\nContent-Length: 3\r\n\r\nend").unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(relay.join().unwrap() && !output.status.success(), "{line} was not cut short: {said}");
    said
}

fn twice_at_once(net: &Net, line: &str) -> [Output; 2] {
    let start = || net.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let runs = [start(), start()].map(|run| std::thread::spawn(|| run.wait_with_output().unwrap()));
    runs.map(|run| run.join().unwrap())
}

/// Cuts an order after each part but its last, tries `changed` at every stop, and has two runs finish it.
fn finish_in_steps(net: &Net, order: &str, parts: usize, changed: &str) {
    for _ in 1..parts {
        cut(net, order);
        let height = net.height(0);
        net.fails(1, changed, "code 10");
        assert_eq!(net.height(0), height, "{changed}");
    }
    let runs = twice_at_once(net, order);
    assert!(runs.iter().any(|run| run.status.success()), "{order}: {runs:?}");
    assert!(runs.iter().all(|run| run.status.success() || String::from_utf8_lossy(&run.stderr).contains("code 9")));
    assert!(!net.fails(1, order, "code 9").contains("to finish"));
    net.fails(1, changed, "code 10");
}

fn guests(count: usize) -> String {
    format!("beneficiary,amount\n{}", (1..=count).map(|number| format!("Guest {number},0.01\n")).collect::<String>())
}

fn receipts(net: &Net) -> Vec<Value> {
    net.ok("retirements")
        .as_array()
        .unwrap()
        .iter()
        .map(|receipt| receipt["dedication"]["beneficiary"].clone())
        .collect()
}

#[test]
fn a_file_of_retirements_gets_one_receipt_a_row_whatever_is_mended_between_runs() {
    let net = Net::up(1);
    net.stock(2, 2_500);
    net.ok("buy C-BIOW 5 --max-cost 250 --from buyer");
    let order = |file: &str| format!("retire C-BIOW --file {file} --reference r --from buyer");
    net.write("guests.csv", guests(500));
    net.fails(1, &format!("{} --certificates 1", order("guests.csv")), "only 2.500000");

    cut(&net, &format!("{} --certificates 1,2", order("guests.csv")));
    net.fails(1, &format!("{} --period 2026", order("guests.csv")), "code 10");
    net.write("early.csv", guests(500).replace("Guest 7,", "Guest Seven,"));
    net.write("late.csv", guests(500).replace("Guest 450,", "Guest Late,"));
    finish_in_steps(&net, &order("late.csv"), 2, &order("early.csv"));

    let expected =
        (1..=500).map(|number| if number == 450 { json!("Guest Late") } else { json!(format!("Guest {number}")) });
    assert_eq!(receipts(&net), expected.collect::<Vec<_>>());
}

#[test]
fn a_made_up_reference_is_printed_even_when_quiet_and_finishes_the_order() {
    let net = Net::up(1);
    net.stock(1, 3_000);
    net.ok("buy C-BIOW 3 --max-cost 150 --from buyer");
    net.write("guests.csv", guests(250));
    let order = "retire C-BIOW --file guests.csv --quiet --from buyer";
    let said = cut(&net, order);
    let reference = said.split("--reference ").nth(1).unwrap().split([' ', '\n']).next().unwrap().trim_end_matches('.');
    net.ok(&format!("{order} --reference {reference}"));
    assert_eq!(receipts(&net).len(), 250);
}

#[test]
fn an_order_of_many_certificates_is_done_once_and_within_its_cap() {
    let net = Net::up(1);
    net.stock(3_300, 1);
    let buy = "buy C-BIOW 3.2 --max-cost 160 --reference b --from buyer";
    cut(&net, buy);
    net.fails(1, &buy.replace("3.2", "3.3"), "165.000000 USDC");
    finish_in_steps(&net, buy, 3, &format!("{buy} --retire --beneficiary Town"));
    assert_eq!(net.ok("balance buyer")["USDC"], "999840.000000");

    let transfer = "transfer buyer2 C-BIOW 3.15 --reference t --from buyer";
    finish_in_steps(&net, transfer, 4, &transfer.replace("buyer2", "hauler"));
    for (order, changed) in [
        ("retire C-BIOW 1.05 --beneficiary Town --reference r", "retire C-BIOW 1.05 --beneficiary City --reference r"),
        ("cancel C-BIOW 1.05 --reason Moved --reference c", "cancel C-BIOW 0.9 --reason Moved --reference c"),
        ("donate C-BIOW 1.05 --reference d", "cancel C-BIOW 1.05 --reason Moved --reference d"),
    ] {
        finish_in_steps(&net, &format!("{order} --from buyer2"), 2, &format!("{changed} --from buyer2"));
    }
    let supply = net.ok("supply C-BIOW");
    assert_eq!(["retired", "cancelled", "buffer"].map(|total| supply[total].clone()), ["1.050000"; 3]);
    assert_eq!(supply["held"], "0.050000");
}

/// Cuts a command of independent actions short twice, and has two runs finish it. A third finds nothing to do.
fn finish_bulk(net: &Net, line: &str) {
    cut(net, line);
    cut(net, line);
    let runs = twice_at_once(net, line);
    assert!(runs.iter().all(|run| run.status.success()), "{line}: {runs:?}");
    assert_eq!(net.ok(line)["transactions"], json!([]), "{line}");
}

#[test]
fn each_step_from_a_log_to_its_rewards_does_only_what_is_missing() {
    const ROWS: usize = 1_700;
    let net = Net::up(1);
    let recycled = format!(",{},BR-DF", days_ago(5));
    let unrecycled = |ticket| row(ticket, 1).replace(&recycled, ",,BR-DF");
    let import = "massid import log.csv --from integrator";
    net.write_log("log.csv", (1..ROWS).map(unrecycled));
    cut(&net, import);
    net.write_log("log.csv", (1..=ROWS).rev().map(unrecycled));
    finish_bulk(&net, import);

    net.write_log("log.csv", (1..=ROWS).map(|ticket| row(ticket, 1)));
    finish_bulk(&net, import);
    let batches = net.ok("massid list");
    assert_eq!(batches.as_array().unwrap().len(), ROWS);
    assert!(batches.as_array().unwrap().iter().all(|record| record["revision"] == 1));

    finish_bulk(&net, "massid audit --all --methodology bold-recycling --attest --from verifier");
    finish_bulk(&net, "massid record --all --from operator");
    finish_bulk(&net, "certificate issue --all --methodology bold-recycling --from operator");
    assert_eq!(net.ok("supply C-BIOW")["issued"], "1.700000");

    let buy = json!({ "type": "buy", "orders": [{ "offer": 1, "amount": "0.001" }], "max_cost": "1" });
    (0..6).for_each(|_| drop(net.send("buyer", json!(vec![&buy; 200]))));
    finish_bulk(&net, "rewards claim --from hauler");
    assert_eq!(net.ok("balance hauler")["USDC"], "6.000000");
}

#[test]
fn an_export_comes_in_once() {
    let net = Net::up(1);
    let import = "bridge import verra.csv --to buyer --attest --from bridge";
    let rows = |count| (1..=count).map(|n| (n, n, if n % 3 == 0 { "2026-01-01" } else { "" })).collect::<Vec<_>>();
    net.write("verra.csv", verra(&rows(1_790)));
    cut(&net, import);
    net.write("verra.csv", verra(&rows(1_800)));
    finish_bulk(&net, import);
    assert_eq!(net.ok("supply X-VCU")["issued"], "1200.000000");
}

#[test]
fn an_import_that_is_cut_between_a_revocation_and_its_reissue_says_so() {
    let net = Net::up(1);
    let import = "bridge import verra.csv --to buyer --attest --from bridge";
    net.write("verra.csv", verra(&[(1, 100, "")]));
    net.ok(import);
    net.write("verra.csv", verra(&[(1, 1, "2026-01-01"), (2, 100, "")]));
    cut(&net, import);
    net.fails(0, import, "Certificate 1 is revoked, and its good serials await a reissue");
    net.ok("bridge reissue 1 --from bridge");
    assert_eq!(net.ok("balance buyer")["X-VCU"], "99.000000");
}
