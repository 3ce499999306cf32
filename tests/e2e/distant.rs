//! Real nodes over slow links, and what they tell their operators and clients when things go wrong.

use daucus_node::{Config, PeerEntry};
use daucus_testnet::free_addresses;
use serde_json::{Value, json};

use crate::net::*;

fn apart() -> Net {
    let net = Net::empty();
    let up = net.ok("testnet up --dir . --delay-ms 20 --mbit 20 --stall-ms 300");
    assert_eq!(up["links"], json!({ "delay_ms": 20, "kbit": 20_000, "stall_ms": 300 }));
    net
}

/// Waits until a node's status has a field whose text holds `expected`.
#[track_caller]
fn says(net: &Net, node: usize, field: &str, expected: &str) {
    wait_until(expected, || net.status(node)[field].to_string().contains(expected));
}

#[test]
fn validators_that_lose_power_in_turn_come_back_as_full_members() {
    let net = apart();
    wait_until("the round trip shows", || net.status(0)["peers"][0]["round_trip_ms"].as_u64() >= Some(40));
    for node in [1, 2] {
        net.ok(&format!("testnet cut-power {node} --dir ."));
        net.ok(&format!("testnet start {node} --dir ."));
    }
    assert!(!net.log(0).contains("disconnected"), "a power cut closes no socket");
    // Now no block is made without both of them.
    net.ok("testnet cut-power 3 --dir .");
    (0..3).for_each(|node| drop(net.pay(node)));
    net.agree(&[2, 0, 1]);
    wait_until("the dead one is given up on", || net.log(0).contains("disconnected: nothing has come from it"));

    net.ok("testnet down --dir .");
    assert_eq!(net.ok("testnet up --dir .")["links"]["delay_ms"], 20);
    net.pay(3);
}

#[test]
fn a_power_cut_needs_a_proxy_and_a_running_testnet_can_be_given_one() {
    let net = Net::up(2);
    net.fails(1, "testnet cut-power 1 --dir .", "testnet up --delay-ms 0");
    net.fails(1, "testnet up --dir . --mbit 0", "from 0.1 to 100000");
    net.ok("testnet up --dir . --delay-ms 0");
    net.fails(1, "testnet cut-power 2 --dir .", "there is no node 2");
    net.ok("testnet cut-power 1 --dir .");
    says(&net, 0, "why_not_ready", "does not hear node1");
}

#[test]
fn a_chain_that_stops_among_connected_validators_is_not_ready_and_names_who_is_missing() {
    let net = Net::up(4);
    let silence = |node: usize| {
        net.ok(&format!("testnet kill {node} --dir ."));
        net.write(&format!("node{node}/voting/mark"), "");
        net.ok(&format!("testnet start {node} --dir ."));
    };
    silence(3);
    (0..5).for_each(|_| drop(net.pay(0)));
    let seen = net.status(0)["validators"].take();
    let of = |name: &str| seen.as_array().unwrap().iter().find(|it| it["name"] == name).unwrap().clone();
    assert!(of("node3")["connected"] == true && of("node3")["missed_blocks"].as_u64() >= Some(2), "{seen}");
    assert!(of("node1")["missed_blocks"] == 0 && of("node1")["last_signed_height"] == net.height(0), "{seen}");
    let missed =
        format!("daucus_validator_missed_blocks_total{{validator=\"node3\",key={}}}", of("node3")["consensus_key"]);
    assert!(net.metrics(0).contains(&format!("{missed} {}\n", of("node3")["missed_blocks"])), "{}", net.metrics(0));

    silence(2);
    assert_eq!(http(&net.url(0), "GET /ready", b"").0, 200);
    net.fails(1, "transfer buyer2 USDC 1 --from buyer --timeout 1", "not in a block yet");
    wait_until("it is not ready", || http(&net.url(0), "GET /ready", b"").0 == 503);
    let text = output_of(&mut net.text_command("status"));
    for expected in
        ["NOT READY", "a block has been due for", "has come from node2, node3", "node3: connected, and not voting"]
    {
        assert!(text.contains(expected), "{expected}: {text}");
    }
}

#[test]
fn a_removed_validator_says_that_it_is_stale_and_clients_move_on() {
    let net = Net::up(4);
    net.stock(1, 1_000);
    net.govern("remove-validator node1");
    says(&net, 1, "stale", "true");
    says(&net, 1, "warnings", "has removed it");
    net.pay(0);
    let alone = format!("--rpc {}", net.url(1));
    let both = format!("--rpc {},{}", net.url(1), net.url(0));
    let balance = |rpc: &str| {
        let output = net.command(&format!("balance buyer2 --quiet {rpc}")).output().unwrap();
        let held: Value = serde_json::from_slice(&output.stdout).unwrap();
        (held["USDC"].clone(), String::from_utf8(output.stderr).unwrap().contains("may be out of date"))
    };
    assert_eq!(balance(&alone), (json!("1000000.000000"), true));
    assert_eq!(balance(&both), (json!("1000001.000000"), false));
    assert!(http(&net.url(1), "GET /", b"").1.contains("This page may be out of date"));
    net.fails(0, &format!("audit --genesis genesis.json {alone}"), "may be out of date");
    net.fails(1, &format!("transfer buyer2 USDC 1 --from buyer --timeout 1 {alone}"), "is cut off or behind");

    let height =
        net.ok(&format!("buy C-BIOW 1 --max-cost 50 --retire --beneficiary Town --from buyer {both}"))["height"].take();
    assert_eq!(net.ok(&format!("index --db index.db --genesis genesis.json --once {both}"))["height"], height);
}

#[test]
fn why_a_peer_cannot_be_reached_is_logged_once_and_shown() {
    let net = Net::up(1);
    let (follower, key) = net.init("--follower --genesis genesis.json");
    let path = net.nodes.home(follower).config();
    let mut config = Config::read(&path).unwrap();
    let validator = Config::read(&net.nodes.home(0).config()).unwrap().p2p_listen;
    for (account, address) in [("buyer", free_addresses(1).unwrap()[0]), ("buyer2", validator)] {
        let key =
            daucus_node::keys::KeyFile::read(&net.path(&format!("keys/{account}.json"))).unwrap().public_key.unwrap();
        config.peers.push(PeerEntry { key, address: Some(address.to_string()) });
    }
    config.write(&path).unwrap();
    net.ok(&format!("testnet start {follower} --dir ."));

    let true_key = format!("has another key, {}", net.status(0)["node_key"].as_str().unwrap());
    for cause in ["Connection refused", &true_key, "has not listed this one's key"] {
        says(&net, follower, "warnings", cause);
        assert_eq!(net.log(follower).matches(cause).count(), 1, "{cause}");
    }
    wait_until("the validator names it", || net.log(0).contains(&format!("key={}", key.as_str().unwrap())));
}
