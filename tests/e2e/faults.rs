use std::process::{Command, Stdio};

use daucus_node::replica::proposer_index;
use serde_json::json;

use crate::net::*;

#[test]
fn chaos_loses_nothing_that_was_acknowledged() {
    let report = Net::empty().ok("testnet chaos --kills 10 --seconds 120");
    assert!(report["kills"].as_u64() >= Some(10) && report["acknowledged"].as_u64() > Some(0), "{report}");
    assert!(report["power_cuts"].as_u64() >= Some(5), "{report}");
}

#[test]
fn two_wiped_databases_sync_and_the_chain_resumes() {
    let net = Net::up(4);
    net.stock(2, 1_000);
    net.agree(&[0, 1, 2, 3]);
    for node in [2, 3] {
        net.ok(&format!("testnet kill {node} --dir ."));
        std::fs::remove_dir_all(net.nodes.home(node).data()).unwrap();
    }
    net.ok("testnet up --dir .");
    net.ok("testnet kill 0 --dir .");
    net.pay(2);
    net.agree(&[2, 1, 3]);
}

#[test]
fn a_lost_or_outdated_voting_state_stops_the_voting_until_the_operator_acts() {
    let net = Net::up(4);
    let mark = net.path("node3/voting/mark");
    let old = std::fs::read(&mark).unwrap();
    (0..3).for_each(|_| drop(net.pay(3)));
    for replacement in [old, Vec::new()] {
        net.ok("testnet kill 3 --dir .");
        std::fs::write(&mark, replacement).unwrap();
        net.ok("testnet start 3 --dir .");
        net.pay(3);
        assert_eq!(net.status(3)["voting"], "suspended");
    }
    net.ok("testnet kill 3 --dir .");
    net.ok(&format!("voting resume --home node3 --height {}", net.height(0) + 2));
    net.ok("testnet start 3 --dir .");
    net.pay(0);
    net.ok("testnet kill 2 --dir .");
    net.pay(3);
}

/// Stops two of four, so that the next proposer signs a block and a vote and gets no further. Returns that proposer,
/// the witness that is left with it, and the two that are down.
fn stall_after_a_vote(net: &Net) -> [usize; 4] {
    net.agree(&[0, 1, 2, 3]);
    let first = proposer_index(4, net.height(0) + 1, 0);
    let nodes @ [proposer, witness, ..] = [0, 1, 2, 3].map(|turn| (first + turn) % 4);
    nodes[2..].iter().for_each(|node| drop(net.ok(&format!("testnet kill {node} --dir ."))));
    net.fails(
        1,
        &format!("transfer buyer2 USDC 1 --from buyer --timeout 1 --rpc {}", net.url(proposer)),
        "not in a block yet",
    );
    // A vote names its validator, and the block and its proposal name it three times more.
    let key = net.ok(&format!("gov validators --rpc {}", net.url(witness)))[proposer]["member"]["consensus_key"].take();
    let key: daucus_runtime::value::PublicKey = key.as_str().unwrap().parse().unwrap();
    let log = net.path(&format!("node{witness}/voting/log"));
    wait_until("the witness has its vote", || {
        std::fs::read(&log).unwrap().windows(32).filter(|bytes| *bytes == key.0).count() >= 4
    });
    net.ok(&format!("testnet kill {proposer} --dir ."));
    nodes
}

#[test]
fn a_proposer_that_restarts_with_a_torn_log_and_another_mempool_signs_nothing_new() {
    let net = Net::up(4);
    let [proposer, witness, ..] = stall_after_a_vote(&net);
    let log = net.path(&format!("node{proposer}/voting/log"));
    let whole = std::fs::read(&log).unwrap();

    let mut corrupt = whole.clone();
    corrupt[40] ^= 1;
    std::fs::write(&log, corrupt).unwrap();
    net.fails(3, &format!("run --home node{proposer}"), "is corrupt");

    std::fs::write(&log, &whole[..whole.len() - 5]).unwrap();
    net.ok("testnet up --dir .");
    net.pay(proposer);
    net.agree(&[proposer, 0, 1, 2, 3]);
    assert_eq!(
        (&net.status(witness)["equivocations"], &net.status(proposer)["voting"]),
        (&json!([]), &json!("validator"))
    );
}

#[test]
fn an_equivocation_is_seen_shown_and_reported() {
    let net = Net::up(4);
    let [culprit, witness, ..] = stall_after_a_vote(&net);
    let at_witness = format!("--rpc {}", net.url(witness));
    // Its operator throws its voting state away, and has it vote at the same height again.
    std::fs::remove_dir_all(net.nodes.home(culprit).voting()).unwrap();
    net.ok(&format!("voting resume --home node{culprit} --height {}", net.height(witness) + 1));
    net.ok(&format!("testnet start {culprit} --dir ."));
    wait_until("the witness shows it", || net.status(witness)["equivocations"] != json!([]));

    net.ok("testnet up --dir .");
    net.ok(&format!("gov report --from buyer {at_witness}"));
    let validators = net.ok(&format!("gov validators {at_witness}"));
    assert!(validators.as_array().unwrap().len() == 3 && !validators.to_string().contains(&format!("node{culprit}")));
}

#[test]
fn a_full_disk_is_a_clear_stop_and_loses_nothing() {
    let net = Net::up(1);
    net.ok("testnet down --dir .");
    let mut limited = Command::new("bash");
    limited
        .args(["-c", r#"trap '' XFSZ; ulimit -f 256; exec "$0" run --home "$1""#, BINARY])
        .arg(net.path("node0"))
        .env("DAUCUS_LOG", "error");
    let mut node = Stopping(limited.stderr(Stdio::piped()).spawn().unwrap());
    wait_until("it listens", || std::net::TcpStream::connect(net.url(0).trim_start_matches("http://")).is_ok());
    let pay = || net.command("transfer buyer2 USDC 1 --from buyer --timeout 3").output().unwrap().status.success();
    let paid = (0..1_000).take_while(|_| pay()).count();
    wait_until("it has stopped", || node.0.try_wait().unwrap().is_some());
    assert!(std::io::read_to_string(node.0.stderr.take().unwrap()).unwrap().contains("mend the disk"));

    net.ok("testnet up --dir .");
    net.pay(0);
    // The one that was never acknowledged had been voted for, so the replay commits it too.
    assert_eq!(net.ok("balance buyer2")["USDC"], format!("{}.000000", 1_000_000 + paid + 2));
}
