use daucus_node::{Config, Join};
use serde_json::{Value, json};

use crate::net::*;

/// A follower that has not started yet, and that the first three validators admit.
fn newcomer(net: &Net, join: Join) -> usize {
    let (node, key) = net.init("--follower --genesis genesis.json");
    (0..3).for_each(|validator| net.allow(validator, &key));
    let path = net.nodes.home(node).config();
    let mut config = Config::read(&path).unwrap();
    config.join = join;
    config.write(&path).unwrap();
    node
}

#[test]
fn a_new_node_fetches_the_state_across_a_validator_change_and_a_kill_and_then_answers_as_any_other() {
    let mut net = Net::up(4);
    net.stock(1_500, 1_000);
    net.govern("remove-validator node3");
    net.ok("buy C-BIOW 1.5 --max-cost 75 --retire --beneficiary Town --from buyer");

    let node = newcomer(&net, Join::State);
    net.nodes.spawn(node).unwrap();
    wait_until("it is fetching the state", || net.log(node).contains("fetching the state"));
    net.nodes.kill(node).unwrap();
    net.ok("buy C-BIOW 2 --max-cost 100 --from buyer2");
    net.ok(&format!("testnet start {node} --dir ."));
    let height = net.height(0);
    wait_until("it has every block", || net.height(node) >= height && net.status(node)["lacks_blocks_to"].is_null());
    assert!(!net.log(node).contains("committed height=1 "), "it replayed the chain");
    assert!(net.log(0).contains("committed height=1 "));

    net.pay(node);
    net.agree(&[node, 0]);
    for query in ["massid list", "retirements", "balance buyer2", "account history buyer", "rewards list generator"] {
        let from = |node| net.ok(&format!("{query} --rpc {}", net.url(node)));
        assert_eq!(from(node), from(0), "{query}");
    }
    let first_block = |node| net.call(node, "chain_getBlock", json!({ "height": 2 }))["result"].take();
    assert!(first_block(node) == first_block(0) && first_block(0) != Value::Null);
    net.ok(&format!("proof export retirement 1 --out proof.json --rpc {}", net.url(node)));
    assert_eq!(net.verified("proof.json")["valid"], true);
    net.nodes.kill(node).unwrap();
    net.ok(&format!("db check --home node{node}"));
}

#[test]
fn a_short_chain_is_replayed_unless_the_config_says_otherwise() {
    let net = Net::up(3);
    net.pay(0);
    let node = newcomer(&net, Join::Auto);
    net.ok(&format!("testnet start {node} --dir ."));
    net.agree(&[0, node]);
    assert!(net.log(node).contains("committed height=1 ") && !net.log(node).contains("fetching the state"));
}
