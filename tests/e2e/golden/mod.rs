//! What each release wrote, in `tests/golden`, must open whole in every later one. Those files never change.

mod digests;
mod making;
#[path = "../../../runtime/tests/ledger/schema.rs"]
mod schema;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use daucus_node::keys::Passphrase;
use daucus_node::{Config, MemberFile};
use daucus_runtime::action::Action;
use daucus_runtime::value::DocumentCid;
use daucus_testnet::free_addresses;
use serde_json::{Value, json};

use crate::index::assert_index_matches_the_node;
use crate::net::*;

fn actions_of(protocol: u32) -> BTreeSet<String> {
    let layout = std::fs::read(folder().join(format!("../../runtime/src/rules/protocol-{protocol}.json"))).unwrap();
    let layout: Value = serde_json::from_slice(&layout).unwrap();
    let variants = layout["Action"]["variants"].as_array().unwrap();
    variants.iter().map(|variant| variant[1].as_str().unwrap().replace("Action__", "")).collect()
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden")
}

/// Passes over a node's socket, which is neither a file nor a folder.
fn copy(from: &Path, to: &Path) {
    let kind = from.metadata().unwrap().file_type();
    if kind.is_file() {
        std::fs::create_dir_all(to.parent().unwrap()).unwrap();
        std::fs::copy(from, to).unwrap();
    } else if kind.is_dir() {
        for entry in from.read_dir().unwrap().map(Result::unwrap) {
            copy(&entry.path(), &to.join(entry.file_name()));
        }
    }
}

#[test]
fn what_release_0_1_0_stored_opens_and_replays_to_the_same_roots() {
    open_and_go_on(1);
}

#[test]
fn what_release_0_2_0_stored_opens_and_replays_to_the_same_roots() {
    let net = open_and_go_on(2);
    assert_eq!(net.verified("receipt.pdf")["header"]["protocol"], 2);
    assert_eq!(net.verified("linked-proof.json")["trace"]["mirrors"][0]["link"], "FAR");
    assert_eq!(net.call(0, "chain_getBlocks", json!({ "from": 1 }))["result"][0]["header"]["protocol"], 1);
    let passphrase = || Ok(Passphrase::new(net.read("passphrase")));
    let buyer = net.nodes.keys().get("buyer").unwrap().unwrap().secret_key(&passphrase).unwrap();
    crate::gateway::golden::assert_it_shows_the_same(net, &buyer);
}

/// Checks all that the folder of a protocol's release holds, and leaves its node running.
fn open_and_go_on(protocol: u32) -> Net {
    let net = Net::empty();
    copy(&folder().join(protocol.to_string()), &net.path("."));
    let home = net.nodes.home(0);
    let addresses = free_addresses(2).unwrap();
    let mut config = Config::read(&home.config()).unwrap();
    config.rpc_listen = addresses[0];
    config.p2p_listen = addresses[1];
    config.metrics_listen = None;
    config.write(&home.config()).unwrap();
    std::fs::copy(net.path("genesis.json"), home.genesis()).unwrap();
    let tip: Value = serde_json::from_slice(&std::fs::read(net.path("tip.json")).unwrap()).unwrap();

    assert_eq!(net.ok("db check --home node0")["state_root"], tip["state_root"]);
    assert_eq!(net.verified("proof.json")["trace"]["retirement"]["id"], 1);
    assert_eq!(net.ok("reserves verify reserves/proof-1.json --genesis genesis.json")["client"], "A client");
    assert!(MemberFile::read(&home.member()).unwrap().candidate.consents_to(None));

    net.ok("testnet start 0 --dir .");
    net.ok("tx sign unsigned.json --from buyer --passphrase-file passphrase");
    assert!(
        net.ok("tx send unsigned.json")["height"].as_u64() > tip["height"].as_u64(),
        "its voting state still serves"
    );
    net.ok("participant show hauler --passphrase-file passphrase")["account"].as_str().unwrap();
    net.ok("reserves proofs reserves");
    net.ok("audit --genesis genesis.json");
    assert_index_matches_the_node(&net);

    let blocks = net.call(0, "chain_getBlocks", json!({ "from": 0, "limit": 1_000 }))["result"].take();
    assert_eq!(blocks[usize::try_from(tip["height"].as_u64().unwrap()).unwrap()]["hash"], tip["hash"]);
    let mut used = BTreeSet::new();
    for block in blocks.as_array().unwrap() {
        let receipts = block["receipts"].as_array().unwrap();
        for (transaction, _) in
            block["transactions"].as_array().unwrap().iter().zip(receipts).filter(|(_, it)| it["success"] == true)
        {
            let actions: Vec<Action> = serde_json::from_value(transaction["body"]["actions"].clone()).unwrap();
            used.extend(actions.iter().map(|action| action.name().to_owned()));
        }
        // A mirror's document is its home's to render.
        let events =
            receipts.iter().flat_map(|it| it["events"].as_array().unwrap()).filter(|it| it["kind"] != "mirror");
        for cid in events.filter_map(|it| it["document"].as_str()) {
            assert_eq!(
                DocumentCid::of(http(&net.url(0), &format!("GET /ipfs/{cid}"), b"").1.as_bytes()).to_string(),
                cid
            );
        }
    }
    assert_eq!(used, actions_of(protocol));
    net
}
