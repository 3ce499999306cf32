use std::collections::BTreeMap;
use std::process::Stdio;

use daucus_runtime::value::{Amount, Bytes};
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::net::*;
use crate::proofs::liar;

const INDEX: &str = "index --db index.db --genesis genesis.json";

pub fn number(net: &Net, query: &str) -> Option<i64> {
    Connection::open(net.path("index.db")).ok()?.query_row(query, [], |row| row.get(0)).ok()
}

/// Asserts that the index holds each of the node's events once, in order, and the node's balances.
#[track_caller]
pub fn assert_index_matches_the_node(net: &Net) {
    let height = net.ok(&format!("{INDEX} --once"))["height"].as_u64().unwrap();
    let db = Connection::open(net.path("index.db")).unwrap();
    let receipts = (0..=height).flat_map(|height| {
        net.call(0, "chain_getBlock", json!({ "height": height }))["result"]["receipts"].as_array().unwrap().clone()
    });
    let events: Vec<_> = receipts.flat_map(|receipt| receipt["events"].as_array().unwrap().clone()).collect();
    let mut rows = db.prepare("SELECT data FROM events ORDER BY id").unwrap();
    let indexed = rows.query_map([], |row| row.get::<_, String>(0)).unwrap();
    assert!(indexed.map(|json| json.unwrap().parse::<Value>().unwrap()).eq(events));

    let mut rows = db.prepare("SELECT holder || ' ' || asset, amount FROM balances WHERE amount > 0").unwrap();
    let indexed = rows.query_map([], |row| Ok((row.get(0)?, json!(Amount(row.get::<_, i64>(1)?.cast_unsigned())))));
    let held = net.call(0, "registry_listHoldings", json!({ "limit": 1_000 }))["result"].take();
    assert!(held["next"].is_null());
    let held = held["items"].as_array().unwrap().iter().map(|it| {
        (format!("{} {}", it["holder"].as_str().unwrap(), it["asset"].as_str().unwrap()), it["amount"].clone())
    });
    assert_eq!(indexed.unwrap().map(Result::unwrap).collect::<BTreeMap<String, _>>(), held.collect());
}

#[test]
fn an_index_killed_again_and_again_holds_each_event_once_and_the_nodes_balances() {
    let net = Net::up(4);
    net.stock(300, 1_000);
    net.govern("remove-validator node3");
    for round in 0..8 {
        let _killed = Stopping(net.command(INDEX).stdout(Stdio::null()).spawn().unwrap());
        let bought =
            net.ok("buy C-BIOW 30.5 --max-cost 2000 --retire --retire-amount 20 --beneficiary Town --from buyer");
        // Every other round the kill races the writing of that block; otherwise it comes once the index is level.
        if round % 2 == 1 {
            wait_until("it is indexed", || number(&net, "SELECT max(height) FROM blocks") >= bought["height"].as_i64());
        }
    }
    let claimed = net.ok("rewards claim --from hauler")["amount"].as_str().unwrap().parse::<Amount>().unwrap();
    net.ok("certificate revoke 1 --reason Forged --from operator");
    assert_index_matches_the_node(&net);

    assert_eq!(net.ok(&format!("{INDEX} --once"))["events"], 0);
    assert_eq!(number(&net, "SELECT sum(amount) FROM retired_by_origin WHERE NOT revoked"), Some(159_000_000));
    assert_eq!(number(&net, "SELECT sum(amount) FROM holdings WHERE holder = 'vault'"), Some(56_000_000));
    assert_eq!(number(&net, "SELECT sum(amount) FROM rewards WHERE paid_to NOT NULL"), claimed.0.try_into().ok());
    assert_eq!(
        number(&net, "SELECT sum(grams) FROM mass_ids JOIN audits ON mass_id = id WHERE passed"),
        Some(300_000_000)
    );
}

#[test]
fn an_index_takes_nothing_from_a_liar_another_chain_or_someone_elses_database() {
    let net = Net::up(1);
    let other = Net::up(1);
    net.ok("transfer buyer2 USDC 7.654321 --from buyer");
    let [truth, lie] = [7_654_321_u64, 9_654_321].map(|units| Bytes::of(&units).to_string());
    net.fails(1, &format!("{INDEX} --once --rpc {}", liar(net.url(0), truth, lie)), "is not what the chain holds");
    assert_eq!(number(&net, "SELECT count(*) FROM transactions WHERE sender NOT NULL"), Some(0));

    net.fails(1, &format!("{INDEX} --once --rpc {}", other.url(0)), "and the genesis is of chain");
    let theirs = other.path("genesis.json");
    net.fails(1, &format!("index --db index.db --once --genesis {}", theirs.display()), "and the genesis is of chain");
    Connection::open(net.path("own.db")).unwrap().execute("CREATE TABLE mine (x)", []).unwrap();
    net.fails(1, "index --db own.db --once --genesis genesis.json", "some other database");
    assert_index_matches_the_node(&net);
}
