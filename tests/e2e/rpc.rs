use daucus_node::keys::KeyFile;
use daucus_runtime::account::Authority;
use daucus_runtime::chain::{Body, Transaction};
use daucus_runtime::credit::Transfer;
use daucus_runtime::value::{Address, Amount, Bytes, Hash, List, Symbol, Timestamp};
use serde_json::{Value, json};

use crate::net::*;
use crate::subscriber::Subscriber;

#[test]
fn a_bad_transaction_gets_a_typed_error_and_a_good_one_can_be_sent_twice() {
    let net = Net::up(1);
    let key =
        KeyFile::read(&net.path("keys/buyer.json")).unwrap().secret_key(&|| panic!("it has no passphrase")).unwrap();
    let chain = net.status(0)["chain"].as_str().unwrap().parse().unwrap();
    let sender = Authority::single(key.public_key()).address();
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
    let mut cursor = Value::Null;
    let mut seen = Vec::new();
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

#[test]
fn a_subscriber_that_stalls_until_its_socket_is_full_misses_nothing() {
    let net = Net::up(1);
    let mut socket = Subscriber::new(&net.url(0));
    let pay = json!({ "type": "transfer", "to": net.address("buyer2"), "symbol": "USDC", "amount": "1" });
    // About 14 MB of JSON, which is more than the kernel buffers.
    let last = (0..50).map(|_| net.send("buyer", json!(vec![&pay; 1_000]))["height"].as_u64().unwrap()).max().unwrap();
    for height in 0..=last {
        assert_eq!(socket.message()["params"]["result"]["height"], height);
    }
}

#[test]
fn the_description_of_the_api_fits_every_method_and_its_real_reply() {
    let net = Net::up(1);
    net.stock(2, 1_000);
    net.govern("set-floor-price C-BIOW 1");
    let bought = net.ok("buy C-BIOW 1.5 --max-cost 75 --retire --beneficiary Town --from buyer");
    net.ok("rewards claim --from hauler");
    let buyer = net.address("buyer");
    let described = net.call(0, "rpc.discover", json!({}))["result"].take();
    let record =
        net.call(0, "registry_getMassIds", json!({ "ids": [net.ok("massid show T-1")["batch"]["id"]] }))["result"][0]
            .take();
    let hauler = &record["batch"]["participants"][1]["id"];
    let signed =
        net.call(0, "chain_getBlock", json!({ "height": bought["height"], "encoding": "bytes" }))["result"].take();
    // Each method is given the first of these that its description allows, for each parameter that it requires.
    let values = [
        json!(1),
        json!(buyer),
        json!("C-BIOW"),
        bought["transaction"].clone(),
        record["batch"]["id"].clone(),
        record["recording"]["document"].clone(),
        record["claim"]["load"].clone(),
        record["audits"][0]["methodology"].clone(),
        json!("recycler"),
        json!("certificate:1"),
        json!({ "type": "verra", "project": 1 }),
        json!({ "retirement": 1 }),
        json!({ "type": "protocol" }),
        json!("received"),
        json!({ "type": "participant", "participant": hauler }),
        json!([]),
    ];

    let mut compiler = boon::Compiler::new();
    let mut schemas = boon::Schemas::new();
    compiler.set_default_draft(boon::Draft::V7);
    compiler.add_resource("urn:api", described.clone()).unwrap();
    let mut fits = |pointer: String, value: &Value| {
        let schema = compiler.compile(&format!("urn:api#{pointer}/schema"), &mut schemas).unwrap();
        schemas.validate(value, schema).map_err(|error| error.to_string())
    };
    let methods = described["methods"].as_array().unwrap();
    for (place, method) in methods.iter().enumerate() {
        let name = method["name"].as_str().unwrap();
        let mut tries = vec![match name {
            "registry_listRewards" => json!({ "payee": hauler }),
            "registry_listHistory" => json!({ "account": buyer }),
            "tx_submitMany" => json!({ "transactions": signed["bytes"]["transactions"] }),
            "registry_listSwaps" => json!({ "pool": "P-BIOW" }),
            "registry_listEscrows" => json!({ "owner": buyer }),
            "tx_submit" | "tx_submitAndWait" => json!({ "transaction": signed["bytes"]["transactions"][0] }),
            _ => json!({}),
        }];
        for (number, parameter) in method["params"].as_array().unwrap().iter().enumerate() {
            let parameter_name = parameter["name"].as_str().unwrap();
            if parameter["required"] == true && tries[0][parameter_name].is_null() {
                let allowed: Vec<_> =
                    values.iter().filter(|it| fits(format!("/methods/{place}/params/{number}"), it).is_ok()).collect();
                let with = |so_far: &Value| {
                    allowed
                        .iter()
                        .map(|value| {
                            let mut params = so_far.clone();
                            params[parameter_name] = (*value).clone();
                            params
                        })
                        .collect::<Vec<_>>()
                };
                tries = tries.iter().flat_map(with).collect();
            }
        }
        let mut replies: Vec<_> =
            tries.into_iter().filter_map(|params| net.call(0, name, params).get("result").cloned()).collect();
        if name == "chain_subscribeBlocks" {
            replies = vec![Subscriber::new(&net.url(0)).message()["params"]["result"].take()];
        }
        assert!(!replies.is_empty(), "{name} never answered");
        for reply in replies {
            assert_eq!(fits(format!("/methods/{place}/result"), &reply), Ok(()), "{name}");
        }
        assert!(fits(format!("/methods/{place}/result"), &json!(true)).is_err(), "{name} is described as anything");
    }
}
