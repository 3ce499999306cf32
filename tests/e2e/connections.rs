//! Clients that hold connections, pages on other origins, and proxies that refuse.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

use daucus_node::Config;
use daucus_rpc::{Client, ClientError};
use daucus_runtime::chain::Transaction;
use daucus_runtime::value::Bytes;
use serde_json::{Value, json};

use crate::net::*;
use crate::subscriber::Subscriber;

fn connect(net: &Net) -> TcpStream {
    TcpStream::connect(net.url(0).trim_start_matches("http://")).unwrap()
}

/// The lines of an HTTP message's head, in lower case.
fn head(reader: impl BufRead) -> Vec<String> {
    reader.lines().map(|line| line.unwrap().to_lowercase()).take_while(|line| !line.is_empty()).collect()
}

/// A node that may open few files, and takes 16 clients.
fn cramped() -> (Net, Stopping) {
    let net = Net::up(1);
    net.ok("testnet down --dir .");
    let path = net.nodes.home(0).config();
    let mut config = Config::read(&path).unwrap();
    config.rpc_max_connections = 16;
    config.write(&path).unwrap();
    let mut limited = Command::new("bash");
    limited.args(["-c", r#"ulimit -n 128; exec "$0" run --home "$1""#, BINARY]).arg(net.path("node0"));
    let node = Stopping(limited.stderr(Stdio::null()).spawn().unwrap());
    wait_until("it listens", || TcpStream::connect(config.rpc_listen).is_ok());
    (net, node)
}

#[test]
fn idle_clients_give_way_and_never_use_up_the_nodes_files() {
    let (net, _node) = cramped();
    let idle = (0..200).map(|_| {
        let mut stream = connect(&net);
        stream.write_all(b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n").ok();
        stream
    });
    let _idle: Vec<_> = idle.collect();
    wait_until("a client is served", || net.command("status").output().unwrap().status.success());
    net.pay(0);
    net.ok("snapshot create backup --home node0");
}

#[test]
fn a_node_whose_seats_are_all_in_use_says_so_and_still_answers_probes() {
    let (net, _node) = cramped();
    let _subscribers: Vec<_> = (0..16).map(|_| Subscriber::new(&net.url(0))).collect();
    assert_eq!(["GET /", "GET /health", "GET /ready"].map(|start| http(&net.url(0), start, b"").0), [429, 200, 200]);
}

#[test]
fn a_page_on_another_origin_may_call() {
    let net = Net::up(1);
    for start in ["OPTIONS /", "GET /ipfs/none"] {
        let mut stream = connect(&net);
        write!(stream, "{start} HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost:1\r\n\r\n").unwrap();
        let head = head(BufReader::new(stream));
        assert!(head.contains(&"access-control-allow-origin: *".into()), "{head:?}");
        let allows_json = head.iter().any(|line| line.starts_with("access-control-allow-headers: content-type"));
        assert!(start != "OPTIONS /" || allows_json && head[0].contains("204"), "{head:?}");
    }
}

/// A payment that has been signed, and not sent.
fn signed_payment(net: &Net) -> Transaction {
    net.ok("transfer buyer2 USDC 1 --from buyer --unsigned payment.json");
    net.ok("tx sign payment.json --from buyer");
    let file: Value = serde_json::from_slice(&std::fs::read(net.path("payment.json")).unwrap()).unwrap();
    serde_json::from_value(file["transaction"].clone()).unwrap()
}

#[test]
fn a_call_without_an_id_is_run_and_a_subscription_in_a_batch_is_answered_once() {
    let net = Net::up(1);
    let call = json!({ "jsonrpc": "2.0", "method": "tx_submit", "params": { "transaction": Bytes::of(&signed_payment(&net)) } });
    assert_eq!(http(&net.url(0), "POST /", call.to_string().as_bytes()), (200, "null".into()));
    wait_until("it is committed", || net.ok("balance buyer2")["USDC"] == "1000001.000000");

    let mut socket = Subscriber::connect(&net.url(0));
    socket.send(&json!([{ "jsonrpc": "2.0", "id": 7, "method": "chain_subscribeBlocks", "params": { "from": 2 } }]));
    let granted = socket.message();
    assert_eq!(granted[0]["id"], 7, "{granted}");
    let block = socket.message()["params"].take();
    assert_eq!((&block["subscription"], &block["result"]["height"]), (&granted[0]["result"], &json!(2)));
    for was_subscribed in [true, false] {
        socket.send(&json!({ "jsonrpc": "2.0", "id": 8, "method": "chain_unsubscribeBlocks", "params": [granted[0]["result"]] }));
        assert_eq!(socket.message()["result"], was_subscribed);
    }
}

#[test]
fn a_proxys_refusal_is_final_unless_an_earlier_try_may_be_held() {
    let payment = signed_payment(&Net::up(1));
    let submit_through = |statuses: &[u16]| {
        let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
        let requests = AtomicUsize::new(0);
        let address = proxy.local_addr().unwrap();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                for stream in proxy.incoming().take(1_000) {
                    let mut reader = BufReader::new(stream.unwrap());
                    let head = head(&mut reader);
                    let Some(length) = head.iter().find_map(|line| line.strip_prefix("content-length: ")) else {
                        if head == ["end"] { return } else { continue }
                    };
                    reader.read_exact(&mut vec![0; length.parse().unwrap()]).ok();
                    let status = statuses[requests.fetch_add(1, Ordering::Relaxed).min(statuses.len() - 1)];
                    write!(reader.get_mut(), "HTTP/1.1 {status} No\r\nConnection: close\r\nContent-Length: 0\r\n\r\n")
                        .ok();
                }
            });
            let client =
                Client::new(&format!("http://{address}")).unwrap().with_patience(std::time::Duration::from_secs(3));
            let error = tokio::runtime::Runtime::new().unwrap().block_on(client.submit(&payment)).unwrap_err();
            TcpStream::connect(address).unwrap().write_all(b"end\r\n\r\n").unwrap();
            error
        })
    };
    assert!(matches!(submit_through(&[413, 502]), ClientError::HttpRefusal { status: 413, .. }));
    assert!(matches!(submit_through(&[502, 413]), ClientError::Unconfirmed { .. }));
    assert!(matches!(submit_through(&[429]), ClientError::Unconfirmed { .. }));
}
