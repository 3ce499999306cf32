use std::cell::Cell;
use std::time::Duration;

use daucus_node::keys::KeyFile;
use daucus_rpc::api::{GetStatus, Submit};
use daucus_rpc::{ApiError, Client, ClientError, Sender};
use daucus_runtime::chain::{Body, Transaction};
use daucus_runtime::credit::Transfer;
use daucus_runtime::value::{Amount, Bytes, List, Symbol, Timestamp};

use crate::net::*;
use crate::subscriber::Subscriber;

const FLOODERS: [&str; 10] =
    ["generator", "hauler", "processor", "recycler", "author", "developer", "network", "pool", "operator", "verifier"];
const MOST_OFFERS: usize = 20_000;

#[tokio::test(flavor = "multi_thread")]
async fn a_flooded_node_says_busy_makes_blocks_serves_a_quiet_sender_and_stays_small() {
    let net = Net::up(4);
    let client = Client::new(&net.url(0)).unwrap().with_patience(Duration::from_secs(300));
    let sender = |name: &str| {
        Sender::single(
            KeyFile::read(&net.path(&format!("keys/{name}.json")))
                .unwrap()
                .secret_key(&|| panic!("it has no passphrase"))
                .unwrap(),
        )
    };
    for name in FLOODERS.iter() {
        drop(net.ok(&format!("transfer {name} USDC 100 --from buyer")));
    }
    let pay = Transfer {
        to: sender("buyer2").address,
        symbol: Symbol::usdc(),
        amount: Amount(1),
        certificates: List::default(),
    };
    let start = client.call(&GetStatus {}).await.unwrap();

    let _unread = Subscriber::new(&net.url(0));

    let offered = Cell::new(0);
    let busy = Cell::new(0);
    let is_over = Cell::new(false);
    let flood = async |name: &str, lane: u8| {
        let flooder = sender(name);
        let actions = vec![pay.clone().into(); 1_000].try_into().unwrap();
        let mut body = Body {
            chain: start.chain,
            sender: flooder.address,
            lane,
            nonce: 0,
            expires_at: Timestamp::MAX,
            reference: None,
            actions,
        };
        let sign = |body: &Body| Submit {
            transaction: Bytes::of(&flooder.sign(Transaction::unsigned(body.clone())).unwrap()),
        };
        let mut call = sign(&body);
        while !is_over.get() && offered.replace(offered.get() + 1) < MOST_OFFERS {
            match client.call(&call).await {
                Err(ClientError::Api(ApiError::Busy { .. })) => busy.set(busy.get() + 1),
                // The pool gave an earlier one of this lane up, to make room.
                Err(ClientError::Api(ApiError::Rejected(daucus_runtime::chain::Rejection::WrongNonce {
                    expected,
                    ..
                }))) => {
                    body.nonce = expected;
                    call = sign(&body);
                }
                taken => {
                    taken.unwrap();
                    body.nonce += 1;
                    call = sign(&body);
                }
            }
        }
    };
    let quiet = async {
        while busy.get() < 2_000 && offered.get() < MOST_OFFERS {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        for _ in 0..3 {
            assert!(client.send(&sender("buyer"), vec![pay.clone().into()], None).await.unwrap().success);
        }
        assert!(
            client.call(&GetStatus {}).await.unwrap().node.pending_transactions > 100,
            "the quiet sender went ahead of the backlog"
        );
        is_over.set(true);
    };
    let floods = FLOODERS.iter().flat_map(|name| (0..8).map(|lane| flood(name, lane)));
    tokio::join!(futures::future::join_all(floods), quiet);

    let process =
        std::fs::read_to_string(format!("/proc/{}/status", net.nodes.process(0).unwrap().unwrap().as_raw_nonzero()));
    let peak_kib = process.ok().map(|status| {
        status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<u64>().unwrap()
    });
    let committed = net.ok("balance buyer2")["USDC"]
        .as_str()
        .unwrap()
        .parse::<Amount>()
        .unwrap()
        .beyond(Amount::whole(1_000_000))
        .0
        / 1_000;
    println!("{} offered, {committed} committed, {} busy, {peak_kib:?} KiB at the peak", offered.get(), busy.get());
    assert!(busy.get() >= 2_000 && committed > 0 && peak_kib.is_none_or(|kib| kib < 1 << 20));
}
