//! The Rust and TypeScript clients, against live networks.

use std::path::Path;
use std::pin::pin;
use std::process::Command;

use daucus_genesis::Genesis;
use daucus_rpc::Client;
use daucus_rpc::api::Encoding;
use daucus_rpc::verify::Follower;
use futures::StreamExt;

use crate::net::*;

#[tokio::test(flavor = "multi_thread")]
async fn a_follower_checks_each_block_once_through_fail_over_a_restart_and_a_validator_change() {
    let net = Net::up(4);
    let mut follower = Follower::new(&Genesis::read(&net.path("genesis.json")).unwrap().state().1);
    let mut blocks = pin!(Client::new(&[net.url(1), net.url(2)].join(",")).unwrap().blocks(1, Encoding::Bytes));
    let mut catch_up = async |height: u64| {
        while follower.header().height < height {
            // It takes only the very next block, so a gap or a repeat fails here.
            follower.take(&blocks.next().await.unwrap().unwrap()).unwrap();
        }
    };
    let pay = || net.pay(0)["height"].as_u64().unwrap();

    // The follower is waiting on its subscription when this block is made.
    let next = net.height(0) + 1;
    tokio::join!(catch_up(next), async {
        tokio::task::yield_now().await;
        pay()
    });
    net.ok("testnet kill 1 --dir .");
    catch_up(pay()).await;
    net.ok("testnet down --dir .");
    net.ok("testnet up --dir .");
    net.govern("remove-validator node3");
    catch_up((0..12).map(|_| pay()).max().unwrap()).await;
}

#[test]
fn the_rust_example_buys_and_proves() {
    let net = Net::up(1);
    net.stock(1, 1_000);
    let example = Path::new(BINARY).with_file_name("examples/buy_and_prove");
    let Some(example) = outside_program(&[example]) else { return };
    let said = output_of(
        Command::new(example).arg(net.url(0)).args(["genesis.json", "keys/buyer.json"].map(|it| net.path(it))),
    );
    assert!(
        said.contains("0.250000 C-BIOW retired for Example Bakery") && said.contains("rest on 1000.000 kg"),
        "{said}"
    );
}

#[test]
fn the_typescript_client_matches_the_vectors_signs_a_purchase_and_follows_blocks() {
    let Some(package) = crate::verdicts::PACKAGE.as_ref() else { return };
    let net = Net::up(4);
    net.stock(2, 1_000);
    let mut test = Command::new("npm");
    // It is built already, and other tests are running what a second build would write over.
    test.args(["test", "--ignore-scripts"])
        .current_dir(package)
        .env("DAUCUS_RPC", net.url(0))
        .env("DAUCUS_KEYS", net.path("keys"));
    output_of(test.env("DAUCUS", BINARY).env("DAUCUS_GENESIS", net.path("genesis.json")));
    assert_eq!(net.ok("retirements")[0]["dedication"]["beneficiary"], "Padaria São João");
}
