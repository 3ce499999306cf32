use daucus_node::keys::KeyFile;
use daucus_runtime::account::Authority;
use daucus_runtime::chain::{Body, Transaction};
use daucus_runtime::credit::Transfer;
use daucus_runtime::value::{Address, Amount, Bytes, Hash, List, Symbol, Timestamp};
use serde_json::{Value, json};

use crate::net::*;

#[test]
fn a_bad_transaction_gets_a_typed_error_and_a_good_one_can_be_sent_twice() {
    let net = Net::up(1);
    let key =
        KeyFile::read(&net.path("keys/buyer.json")).unwrap().secret_key(&|| panic!("it has no passphrase")).unwrap();
    let (chain, sender) =
        (net.status(0)["chain"].as_str().unwrap().parse().unwrap(), Authority::single(key.public_key()).address());
    let action =
        Transfer { to: Address([0; 20]), symbol: Symbol::usdc(), amount: Amount(1), certificates: List::default() };
    let good = Body {
        chain,
        sender,
        lane: 0,
        nonce: 0,
        expires_at: Timestamp::MAX,
        reference: None,
        actions: [action.into()].into(),
    };
    let send = |bytes: Bytes| net.call(0, "tx_submitAndWait", json!({ "transaction": bytes }));
    let signed = |body: Body| Bytes::of(&Transaction::signed(body, &key));
    let mut forged = signed(good.clone());
    *forged.0.last_mut().unwrap() ^= 1;

    let cases = [
        (Bytes(vec![0xff; 300]), 1_001, "malformed"),
        (Bytes(vec![0; (1 << 20) + 1]), 1_002, "too_large"),
        (forged, 1_003, "wrong_signature"),
        (signed(Body { chain: Hash::ZERO, ..good.clone() }), 1_004, "wrong_chain"),
        (signed(Body { nonce: 5, ..good.clone() }), 1_009, "wrong_nonce"),
    ];
    for (bytes, code, name) in cases {
        let error = send(bytes)["error"].take();
        assert_eq!((&error["code"], &error["data"]["name"]), (&json!(code), &json!(name)));
    }
    let receipt = send(signed(good.clone()))["result"].take();
    assert_eq!((&receipt["success"], &receipt["failure"]["refusal"]["type"]), (&json!(false), &json!("not_found")));
    assert_eq!(send(signed(good.clone()))["result"], receipt);
    assert_eq!(net.call(0, "tx_getStatus", json!({ "id": good.id() }))["result"]["receipt"], receipt);
}

#[test]
fn garbage_and_oversized_requests_are_refused_and_the_node_goes_on() {
    let net = Net::up(1);
    let post = |body: &[u8]| http(&net.url(0), "POST /", body);
    assert!(post(b"{\"jsonrpc\": \xff").1.contains("-32700"));
    assert!(post("[".repeat(100_000).as_bytes()).1.contains("-32700"));
    assert!(
        post(json!(vec![json!({ "jsonrpc": "2.0", "id": 1, "method": "chain_status" }); 101]).to_string().as_bytes())
            .1
            .contains("too large")
    );
    assert!(post(&vec![b' '; (8 << 20) + 1]).1.contains("too big"));
    for params in [json!({ "height": -1 }), json!({ "hieght": 1 }), json!("x")] {
        assert_eq!(net.call(0, "chain_getBlock", params)["error"]["code"], -32602);
    }
    assert_eq!(net.call(0, "chain_getBlock", json!({ "height": u64::MAX }))["error"]["data"]["name"], "not_found");
    assert_eq!(http(&net.url(0), "GET /health", b"").0, 200);
    net.pay(0);
}

#[test]
fn paging_through_25_rows_while_blocks_add_more_gives_each_once() {
    let net = Net::up(1);
    let add = |tickets: std::ops::RangeInclusive<usize>| {
        net.write_log("log.csv", tickets.map(|ticket| row(ticket, 10)));
        net.ok("massid import log.csv --from integrator");
    };
    add(1..=25);
    let (mut cursor, mut seen) = (Value::Null, Vec::new());
    for page in 1..=3 {
        let mut reply = net.call(0, "registry_listMassIds", json!({ "limit": 10, "cursor": cursor }))["result"].take();
        seen.extend(reply["items"].as_array().unwrap().iter().map(|record| record["sequence"].as_u64().unwrap()));
        cursor = reply["next"].take();
        add(100 * page..=100 * page + 1);
    }
    assert_eq!(seen, (1..=29).collect::<Vec<_>>());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_subscription_gives_old_blocks_and_then_new_ones_in_order() {
    use jsonrpsee::core::client::SubscriptionClientT;
    let net = Net::up(1);
    net.pay(0);
    let client = jsonrpsee::ws_client::WsClientBuilder::new().build(net.url(0).replace("http", "ws")).await.unwrap();
    let from = serde_json::Map::from_iter([("from".into(), json!(0))]);
    let mut blocks =
        client.subscribe::<Value, _>("chain_subscribeBlocks", from, "chain_unsubscribeBlocks").await.unwrap();
    let last = net.pay(0)["height"].as_u64().unwrap();
    for height in 0..=last {
        assert_eq!(
            blocks.next().await.unwrap().unwrap(),
            net.call(0, "chain_getBlock", json!({ "height": height }))["result"]
        );
    }
}
