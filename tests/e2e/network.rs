use std::io::Write;

use daucus_node::Config;

use crate::net::*;

#[test]
fn three_of_four_make_progress_two_do_not_and_all_recover() {
    let net = Net::up(4);
    net.ok("testnet kill 3 --dir .");
    // Enough heights that the dead node's turn comes while the chain is idle.
    for _ in 0..4 {
        let block =
            net.call(0, "chain_getBlock", serde_json::json!({ "height": net.pay(0)["height"], "encoding": "bytes" }));
        assert!(block["result"]["bytes"]["commit"]["signatures"].as_array().unwrap().len() == 3);
    }
    net.agree(&[0, 1, 2]);

    net.ok("testnet kill 2 --dir .");
    let stuck = net.height(0);
    net.fails(1, "transfer buyer2 USDC 100 --from buyer --reference stuck --timeout 4", "not in a block yet");
    assert_eq!((net.height(0), net.height(1)), (stuck, stuck));
    assert_eq!(http(&net.url(0), "GET /ready", b"").0, 503);

    net.ok("testnet start 2 --dir .");
    net.ok("testnet start 3 --dir .");
    wait_until("the waiting transfer is committed", || net.ok("balance buyer2")["USDC"] == "1000104.000000");
    net.fails(1, "transfer buyer2 USDC 100 --from buyer --reference stuck", "already done");
    net.pay(3);
    net.agree(&[3, 0, 1, 2]);
}

#[test]
fn a_stopped_network_resumes_with_its_state() {
    let net = Net::up(4);
    net.stock(2, 1_000);
    net.ok("buy C-BIOW 1.5 --max-cost 75 --retire --beneficiary Town --from buyer");
    let receipt = net.ok("trace 1")["retirement"].take();
    let urls = net.nodes.urls().unwrap();
    net.ok("testnet down --dir .");
    assert!(net.nodes.nodes().all(|node| !net.nodes.is_running(node).unwrap() && net.log(node).contains("stopped")));

    assert_eq!(net.ok("testnet up --dir .")["rpc"], serde_json::json!(urls));
    assert_eq!(net.ok("trace 1")["retirement"], receipt);
    net.pay(2);
    net.agree(&[2, 0, 1, 3]);
}

#[test]
fn an_unlisted_peer_is_refused_and_once_listed_syncs_from_genesis_and_forwards() {
    let net = Net::up(2);
    net.stock(3, 1_000);
    let (late, key) = net.init("--follower --genesis genesis.json");
    net.ok(&format!("testnet start {late} --dir ."));
    wait_until("both validators have refused it", || (0..2).all(|node| net.log(node).contains("refused a connection")));
    assert_eq!(net.height(late), 0);

    net.allow(0, &key);
    net.agree(&[0, late]);
    net.pay(late);
    net.agree(&[late, 0, 1]);
    assert_eq!(net.status(late)["voting"], "follower");
}

#[test]
fn garbage_on_the_peer_port_does_no_harm() {
    let net = Net::up(2);
    let address = Config::read(&net.nodes.home(0).config()).unwrap().p2p_listen;
    for garbage in [&[0xff; 100_000][..], b"\x13/multistream/1.0.0\n\x07/noise\n\xff\xffnot a handshake"] {
        std::net::TcpStream::connect(address).unwrap().write_all(garbage).ok();
    }
    net.pay(0);
    net.agree(&[0, 1]);
}
