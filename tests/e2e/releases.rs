//! This release in one network with the real binary of an earlier one, which `scripts/build-release.sh` makes, and
//! under the programs that were written against it, which `scripts/build-old-programs.sh` makes.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;

use crate::net::*;
use crate::upgrades::*;

fn first_binary() -> String {
    std::env::var("DAUCUS_0_1_0").expect("DAUCUS_0_1_0 must name that release's binary")
}

/// The option that runs a node with release 0.1.0.
fn first_release() -> String {
    format!("--binary {}", first_binary())
}

/// A command of release 0.1.0, against node 0.
fn old_client(net: &Net, line: &str) -> Command {
    let mut command = Command::new(first_binary());
    command.args(line.split(' ')).current_dir(net.path(".")).env("DAUCUS_KEYS", "keys").env("DAUCUS_RPC", net.url(0));
    command
}

#[track_caller]
fn as_old_client(net: &Net, line: &str) {
    output_of(&mut old_client(net, line));
}

fn protocols(net: &Net, node: usize) -> Vec<u64> {
    let peers = net.status(node)["peers"].take();
    let mut protocols: Vec<_> = peers.as_array().unwrap().iter().filter_map(|peer| peer["protocol"].as_u64()).collect();
    protocols.sort_unstable();
    protocols
}

#[test]
#[ignore = "needs release 0.1.0"]
fn a_network_of_the_first_release_is_replaced_one_node_at_a_time_over_slow_links() {
    let net = Net::empty();
    net.ok(&format!("testnet up --dir . --delay-ms 20 --mbit 20 {}", first_release()));
    for node in 0..4 {
        net.ok(&format!("testnet kill {node} --dir ."));
        net.ok(&format!("testnet start {node} --dir ."));
        assert_ne!(net.status(node)["version"], "0.1.0");
        assert_eq!(protocols(&net, node), [vec![1; 3 - node], vec![2; node]].concat());
        // Large enough to be offered and fetched, through a node of each release.
        for through in [0, 3] {
            let first = 1_000 * (4 * node + through + 1);
            net.write_log("log.csv", (first..first + 150).map(|ticket| row(ticket, 10)));
            let imported = net.ok(&format!("massid import log.csv --from integrator --rpc {}", net.url(through)));
            assert_eq!(imported["submitted"], 150);
        }
        net.agree(&[3, 0, 1, 2]);
    }
}

#[test]
#[ignore = "needs release 0.1.0"]
fn a_validator_of_the_first_release_syncs_and_survives_a_power_cut_among_new_ones() {
    let net = Net::empty();
    net.ok("testnet up --dir . --delay-ms 20 --mbit 20 --protocol 1");
    net.stock(150, 10);
    net.ok("testnet kill 3 --dir .");
    std::fs::remove_dir_all(net.nodes.home(3).data()).unwrap();
    net.ok(&format!("testnet start 3 --dir . {}", first_release()));
    net.ok("testnet cut-power 3 --dir .");
    net.ok(&format!("testnet start 3 --dir . {}", first_release()));

    // Now no block is made without it.
    net.ok("testnet kill 2 --dir .");
    [0, 1, 3, 3].into_iter().for_each(|node| drop(net.pay(node)));
    net.agree(&[3, 0, 1]);
    assert_eq!((protocols(&net, 0), &net.status(3)["voting"]), (vec![1, 2], &json!("validator")));
}

/// The same bytes go to a node of each release, and must meet the same verdict.
fn assert_both_reject_alike(net: &Net, old: usize, new: usize) {
    for line in include_str!("../golden/protocol-1/rejected.txt").lines() {
        let [_, bytes, what] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let [by_old, by_new] = [old, new].map(|node| net.call(node, "tx_submit", json!({ "transaction": bytes })));
        assert!(by_old["error"]["code"].is_i64(), "{what}: {by_old}");
        assert_eq!(by_old["error"]["code"], by_new["error"]["code"], "{what}: {by_old}, {by_new}");
    }
}

#[test]
#[ignore = "needs release 0.1.0"]
fn a_network_of_the_first_release_upgrades_and_the_node_left_behind_stops_until_it_is_replaced() {
    let net = Net::empty();
    net.ok(&format!("testnet up --dir . {}", first_release()));
    net.stock(2, 1_000);
    as_old_client(&net, "buy C-BIOW 0.1 --max-cost 5 --retire --beneficiary Town --from buyer");
    as_old_client(&net, "proof export retirement 1 --out old.json");
    as_old_client(&net, "index --db index.db --genesis genesis.json --once");

    // Until it has run the node, this release leaves the folder fit for the old one.
    net.ok("testnet kill 0 --dir .");
    net.ok("db check --home node0");
    net.ok("snapshot create backup --home node0");
    std::fs::remove_dir_all(net.nodes.home(0).data()).unwrap();
    net.ok("snapshot restore backup --home node0");
    net.ok(&format!("testnet start 0 --dir . {}", first_release()));

    for node in 0..3 {
        net.ok(&format!("testnet kill {node} --dir ."));
        net.ok(&format!("testnet start {node} --dir ."));
        net.pay(node);
    }
    assert_eq!(net.status(3)["version"], "0.1.0");
    assert_both_reject_alike(&net, 3, 0);

    let cancelled = schedule(&net, 20);
    net.govern("cancel-upgrade");
    pay_until(&net, cancelled);
    net.pay(3);

    let height = schedule(&net, 16);
    let warning = format!("node3 runs release 0.1.0, and may stop before block {height}");
    assert!(net.status(0)["warnings"].to_string().contains(&warning));
    write_wide_export(&net);
    net.fails(1, IMPORT_WIDE, &format!("protocol 2 starts at height {height}"));
    pay_until(&net, height);
    let message = format!("protocol 2 at height {height}, which this release does not know; install release 0.2.0");
    wait_until("the old node has said why it stopped", || net.log(3).contains(&message));
    wait_until("it has stopped", || !net.nodes.is_running(3).unwrap());
    assert_eq!(net.ok(IMPORT_WIDE)["amount"], "10.000000");

    // Now no block is made without it.
    net.ok("testnet start 3 --dir .");
    net.ok("testnet kill 2 --dir .");
    as_old_client(&net, "transfer buyer2 USDC 1 --from buyer");
    net.agree(&[0, 1, 3]);
    net.ok("proof export certificate 3 --out wide.json");
    assert_history_holds(&net);

    // The old release checks what it can read, and does not call the rest a forgery.
    as_old_client(&net, "proof verify new.json --genesis genesis.json");
    net.verified("wide.json");
    let said = old_client(&net, "proof verify wide.json --genesis genesis.json").output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&said).contains("it has format 2"), "{}", String::from_utf8_lossy(&said));
}

#[test]
#[ignore = "needs release 0.1.0"]
fn the_manuals_rehearsal_takes_a_network_of_the_first_release_to_protocol_2() {
    let (_, script) = include_str!("../../docs/upgrading.md").split_once("```sh\n").unwrap();
    // So that this test's own folder is the testnet's, and is stopped whatever happens.
    let script = script.split("```").next().unwrap().replace("--dir net", "--dir .").replace("net/", "");
    let net = Net::empty();
    let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("bash");
    shell.args(["-euo", "pipefail", "-c", &script]).current_dir(net.path("."));
    output_of(shell.env("PATH", path).env("OLD", first_binary()));

    assert!(net.log(0).contains("migrat"), "{}", net.log(0));
    net.ok("testnet up --dir .");
    assert_eq!(net.status(0)["protocol"], 2);
    assert_eq!(net.ok("gov show 2")["status"], "executed");
}

#[test]
#[ignore = "needs the programs of release 0.1.0"]
fn the_first_releases_rust_programs_work_on_todays_crates() {
    let folder = PathBuf::from(std::env::var_os("DAUCUS_0_1_0_PROGRAMS").unwrap());
    let net = Net::up(1);
    net.stock(1, 1_000);
    let files = ["genesis.json", "keys/buyer.json"].map(|it| net.path(it));
    let said = output_of(Command::new(folder.join("buy_and_prove")).arg(net.url(0)).args(files));
    assert!(said.contains("0.250000 C-BIOW retired for Example Bakery"), "{said}");

    let said = output_of(Command::new(folder.join("daucus")).arg("demo").env("TMPDIR", net.path(".")));
    assert!(said.contains("The proof is valid"), "{said}");
}

#[test]
#[ignore = "needs the programs of release 0.1.0"]
fn the_first_releases_typescript_program_compiles_and_works_on_todays_client() {
    let Some(package) = crate::verdicts::PACKAGE.as_ref() else { return };
    let folder = PathBuf::from(std::env::var_os("DAUCUS_0_1_0_PROGRAMS").unwrap());
    let net = Net::up(4);
    net.stock(2, 1_000);
    let program = std::fs::read_to_string(folder.join("live.test.ts")).unwrap();
    net.write("live.mts", program.replace("../src/index.js", package.join("dist/src/index.js").to_str().unwrap()));
    let options =
        "--strict --skipLibCheck --target ES2023 --module NodeNext --types node --typeRoots node_modules/@types";
    let mut compile = Command::new(package.join("node_modules/.bin/tsc"));
    output_of(compile.current_dir(package).args(options.split(' ')).arg(net.path("live.mts")));

    let mut run = Command::new("node");
    output_of(run.arg(net.path("live.mjs")).env("DAUCUS_RPC", net.url(0)).env("DAUCUS_KEYS", net.path("keys")));
    assert_eq!(net.ok("retirements")[0]["dedication"]["beneficiary"], "Padaria São João");
}
