//! Moving a live network from protocol 1 to protocol 2.

use serde_json::json;

use crate::bridge::verra;
use crate::index::assert_index_matches_the_node;
use crate::net::*;

/// Writes `wide.csv`, an export whose one live range has 18 labels, and whose other is spent.
pub fn write_wide_export(net: &Net) {
    let labels: Vec<_> = (1..=18).map(|number| format!("Label {number}")).collect();
    let export = verra(&[(101, 110, ""), (111, 120, "2026-01-01")]);
    net.write("wide.csv", export.replace("CORSIA Scope", &labels.join("; ")));
}

pub const IMPORT_WIDE: &str = "bridge import wide.csv --to buyer --attest --from bridge";

/// Has governance schedule protocol 2, some blocks from now. Returns the height.
pub fn schedule(net: &Net, blocks_ahead: u64) -> u64 {
    let height = net.height(0) + blocks_ahead;
    net.govern(&format!("schedule-upgrade 2 --height {height} --release 0.2.0"));
    height
}

pub fn pay_until(net: &Net, height: u64) {
    while net.height(0) < height {
        net.pay(0);
    }
}

/// Retires a little, and exports the proof to `file`.
pub fn prove_a_retirement(net: &Net, file: &str) {
    let bought = net.ok("buy C-BIOW 0.1 --max-cost 5 --retire --beneficiary Town --from buyer");
    net.ok(&format!("proof export retirement {} --out {file}", bought["retirement"]));
}

/// Asserts that proofs from either side of the upgrade verify, and that all who start from block 0 cross it.
pub fn assert_history_holds(net: &Net) {
    prove_a_retirement(net, "new.json");
    for (file, protocol) in [("old.json", 1), ("new.json", 2)] {
        assert_eq!(net.verified(file)["header"]["protocol"], protocol);
    }
    net.ok("audit --genesis genesis.json");
    assert_index_matches_the_node(net);
    let (newcomer, key) = net.init("--genesis genesis.json");
    net.allow(0, &key);
    net.ok(&format!("testnet start {newcomer} --dir ."));
    net.agree(&[0, newcomer]);
    net.ok("testnet down --dir .");
    net.ok("db check --home node0");
}

fn restart(net: &Net) {
    net.ok("testnet kill 0 --dir .");
    net.ok("testnet start 0 --dir .");
}

#[test]
fn a_network_is_restarted_on_either_side_of_its_upgrade_and_changes_its_rules_at_that_block() {
    let net = Net::empty();
    net.ok("testnet up --dir . --validators 1 --protocol 1");
    net.stock(2, 1_000);
    prove_a_retirement(&net, "old.json");
    write_wide_export(&net);
    net.fails(1, IMPORT_WIDE, "line 2: the transaction cannot be read: protocol 1 allows at most 16 labels, not 18");
    assert_eq!(net.call(0, "registry_listSpent", json!({}))["result"]["items"], json!([]), "nothing was sent");

    let height = schedule(&net, 8);
    let relabel = format!("bridge labels 3 {} --from bridge", ["Label"; 17].join(" "));
    for how in ["", " --dry-run"] {
        net.fails(1, &format!("{relabel}{how}"), &format!("protocol 2 starts at height {height}"));
    }
    pay_until(&net, height - 1);
    restart(&net);
    assert_eq!((net.height(0), &net.status(0)["protocol"]), (height - 1, &json!(1)));
    assert_eq!(net.ok(IMPORT_WIDE)["amount"], "10.000000");
    let block = net.call(0, "chain_getBlock", json!({ "height": height }));
    assert_eq!(block["result"]["header"]["protocol"], 2);
    net.ok(&relabel);

    net.ok("gov pause --reason Drill --from pauser");
    net.fails(1, "certificate revoke 2 --reason Forged --from operator", "paused");
    net.govern("resume");
    assert_history_holds(&net);
}

#[test]
fn a_node_that_is_killed_at_the_upgrades_block_goes_on_under_the_new_rules() {
    let net = Net::empty();
    net.ok("testnet up --dir . --validators 1 --protocol 1");
    let height = schedule(&net, 7);
    pay_until(&net, height);
    restart(&net);
    assert_eq!((net.height(0), &net.status(0)["protocol"]), (height, &json!(2)));
    write_wide_export(&net);
    assert_eq!(net.ok(IMPORT_WIDE)["amount"], "10.000000");
}

#[test]
fn a_new_network_starts_under_protocol_2_and_keeps_the_protocol_that_it_started_under() {
    let net = Net::up(1);
    assert_eq!(net.ok("genesis inspect genesis.json")["protocol"], 2);
    assert_eq!(net.status(0)["protocol"], 2);
    write_wide_export(&net);
    assert_eq!(net.ok(IMPORT_WIDE)["amount"], "10.000000");
    net.fails(1, "testnet up --dir . --protocol 1", "started under protocol 2");
    net.fails(1, "testnet up --dir other --protocol 3", "3 is not in 1..=2");
}

#[test]
fn an_upgrade_to_a_protocol_that_this_release_lacks_is_warned_of_at_every_step() {
    let net = Net::up(1);
    let propose = "propose schedule-upgrade 20 --height 1000 --release 0.2.0 --from council1";
    for step in [propose, "vote 1 --from council1", "vote 1 --from council2", "execute 1 --wait --from council3"] {
        let output = net.command(&format!("gov {step}")).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && said.contains("not 20. The chain will stop before block 1000"), "{said}");
    }
    let is_warned = || net.status(0)["warnings"].to_string().contains("does not know protocol 20");
    assert!(is_warned());
    net.govern("cancel-upgrade");
    assert!(!is_warned());
}
