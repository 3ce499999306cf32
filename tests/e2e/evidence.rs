//! Real files as evidence, kept in a folder.

use serde_json::json;

use crate::net::*;

/// Imports T-1 with two files as its evidence, of which the photo takes several of IPFS's blocks.
pub fn import_with_evidence(net: &Net, options: &str) {
    std::fs::create_dir_all(net.path("in/scans")).unwrap();
    net.write("in/scans/ticket 1.txt", "Ticket 1");
    net.write("in/photo.jpg", (0..200_000_u32).flat_map(u32::to_le_bytes).collect::<Vec<_>>());
    net.write("in/log.csv", format!("{HEADER},evidence\n{},scans\\ticket 1.txt; photo.jpg", row(1, 10)));
    net.ok(format!("massid import in/log.csv --from integrator {options}").trim_end());
}

#[test]
fn a_verifier_fetches_a_batchs_files_and_is_told_of_one_that_was_altered() {
    let net = Net::up(1);
    import_with_evidence(&net, "--dry-run");
    assert!(!net.path("evidence").exists());
    import_with_evidence(&net, "");
    let cids = net.ok("massid show T-1")["batch"]["evidence"].take();
    let ticket = cids[0].as_str().unwrap();

    let fetched = net.ok("evidence fetch T-1 --out papers");
    assert_eq!(net.read(fetched[0]["file"].as_str().unwrap()), "Ticket 1");
    assert_eq!(net.ok("evidence check T-1 in/photo.jpg")[0]["cid"], cids[1]);
    net.fails(1, "evidence check T-1 in/log.csv", "1 file did not check out");

    net.write(&format!("evidence/{ticket}/ticket 1.txt"), "Ticket 2");
    net.fails(1, "evidence fetch T-1 --out again", "1 file did not check out");
    assert_eq!(net.path("again").read_dir().unwrap().count(), 1);

    net.write("in/log.csv", format!("{HEADER},evidence\n{},lost.pdf", row(2, 10)));
    net.fails(1, "massid import in/log.csv --from integrator", "line 2, column evidence: cannot read the file");
}

#[test]
fn a_report_and_a_bridged_range_take_files_too() {
    let net = Net::up(1);
    net.write("monitoring.pdf", "Eighty tonnes");
    net.govern("add-symbol C-CHAR --benefit removal");
    net.ok("project endorse Kiln --account buyer --symbol C-CHAR --country BR --sink biochar --durability-years 9 --cap 90 --from endorser");
    net.ok("project approve 1 80 --period 2025 --evidence monitoring.pdf --from verifier");
    net.ok("evidence check report:1 monitoring.pdf");

    net.copy("gs-old-serial.csv");
    net.ok("bridge import gs-old-serial.csv --to buyer --attest --evidence monitoring.pdf --from bridge");
    let fetched = net.ok("evidence fetch certificate:1 --out papers");
    assert_eq!(net.read(fetched[0]["file"].as_str().unwrap()), net.read("gs-old-serial.csv"));
    assert_eq!(json!(fetched[1]["cid"]), net.ok("evidence add monitoring.pdf")[0]["cid"]);
}
