//! This release in one network with the real binary of an earlier one, which `scripts/build-release.sh` makes.

use serde_json::json;

use crate::net::*;

/// The option that runs a node with release 0.1.0.
fn first_release() -> String {
    format!("--binary {}", std::env::var("DAUCUS_0_1_0").expect("DAUCUS_0_1_0 must name that release's binary"))
}

fn protocols(net: &Net, node: usize) -> Vec<u64> {
    let peers = net.status(node)["peers"].take();
    let mut protocols: Vec<_> = peers.as_array().unwrap().iter().filter_map(|peer| peer["protocol"].as_u64()).collect();
    protocols.sort_unstable();
    protocols
}

#[test]
#[ignore = "needs release 0.1.0"]
fn a_network_of_the_first_release_is_replaced_one_node_at_a_time_over_slow_links() {
    let net = Net::empty();
    net.ok(&format!("testnet up --dir . --delay-ms 20 --mbit 20 {}", first_release()));
    for node in 0..4 {
        net.ok(&format!("testnet kill {node} --dir ."));
        net.ok(&format!("testnet start {node} --dir ."));
        assert_ne!(net.status(node)["version"], "0.1.0");
        assert_eq!(protocols(&net, node), [vec![1; 3 - node], vec![2; node]].concat());
        // Large enough to be offered and fetched, through a node of each release.
        for through in [0, 3] {
            let first = 1_000 * (4 * node + through + 1);
            net.write_log("log.csv", (first..first + 150).map(|ticket| row(ticket, 10)));
            let imported = net.ok(&format!("massid import log.csv --from integrator --rpc {}", net.url(through)));
            assert_eq!(imported["submitted"], 150);
        }
        net.agree(&[3, 0, 1, 2]);
    }
}

#[test]
#[ignore = "needs release 0.1.0"]
fn a_validator_of_the_first_release_syncs_and_survives_a_power_cut_among_new_ones() {
    let net = Net::empty();
    net.ok("testnet up --dir . --delay-ms 20 --mbit 20");
    net.stock(150, 10);
    net.ok("testnet kill 3 --dir .");
    std::fs::remove_dir_all(net.nodes.home(3).data()).unwrap();
    net.ok(&format!("testnet start 3 --dir . {}", first_release()));
    net.ok("testnet cut-power 3 --dir .");
    net.ok(&format!("testnet start 3 --dir . {}", first_release()));

    // Now no block is made without it.
    net.ok("testnet kill 2 --dir .");
    [0, 1, 3, 3].into_iter().for_each(|node| drop(net.pay(node)));
    net.agree(&[3, 0, 1]);
    assert_eq!((protocols(&net, 0), &net.status(3)["voting"]), (vec![1, 2], &json!("validator")));
}
