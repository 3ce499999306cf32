use serde_json::json;

use crate::net::*;

#[test]
fn a_two_of_three_account_buys_with_one_signer_offline() {
    let net = Net::up(1);
    net.stock(1, 2_000);
    net.write("passphrase", "correct horse\n");
    net.write("wrong", "battery");
    let cold = "--keys cold --rpc http://127.0.0.1:1 --passphrase-file";
    let offline = net.ok(&format!("keys new safe {cold} passphrase"))["public_key"].take();
    assert!(!std::fs::read_to_string(net.path("cold/safe.json")).unwrap().contains("seed"));
    net.ok("keys new desk");
    let absent = net.ok("keys new away --keys elsewhere --passphrase-file passphrase")["public_key"].take();
    net.ok(&format!(
        "account open desk {} {} --threshold 2 --country PT --name fund --from registrar",
        offline.as_str().unwrap(),
        absent.as_str().unwrap()
    ));
    net.ok("usdc deposit fund 100 --reference wire-1 --from treasurer");

    net.fails(1, "buy C-BIOW 1 --max-cost 50 --from fund", "needs 2 signatures");
    net.ok("buy C-BIOW 1 --max-cost 50 --from fund --unsigned buy.json");
    net.ok("tx sign buy.json --from desk --out desk.json");
    net.fails(1, "tx send desk.json", "needs 1 signature more");
    net.fails(1, &format!("tx sign buy.json --from safe {cold} wrong"), "passphrase is wrong");
    net.ok(&format!("tx sign buy.json --from safe {cold} passphrase"));
    assert_eq!(net.ok(&format!("tx inspect buy.json {cold} wrong"))["missing"], 1);
    net.write("altered.json", std::fs::read_to_string(net.path("buy.json")).unwrap().replace("50.000000", "90.000000"));
    net.fails(1, "tx inspect altered.json", "changed after");

    net.ok("tx combine buy.json desk.json --out both.json");
    assert_eq!(net.ok("tx send both.json")["transaction"], net.ok("tx send both.json")["transaction"]);
    assert_eq!(net.ok("balance fund")["C-BIOW"], "1.000000");

    net.ok("account rotate desk --from buyer");
    std::fs::remove_file(net.path("keys/desk.json")).unwrap();
    net.fails(1, "transfer buyer2 USDC 1 --from buyer", "holds 0 of its keys");
}

#[test]
fn a_vote_adds_a_glass_methodology_that_pays_a_bin_custodian() {
    let net = Net::up(1);
    let mut glass = net.ok("gov methodologies bold-recycling");
    glass["id"]["name"] = json!("glass");
    glass["symbol"] = json!("C-GLASS");
    glass["rules"] = json!([
        { "type": "material", "material": "Glass", "subtypes": ["Bottles"] },
        { "type": "custody" }, { "type": "weights", "tolerance_kg": "0.1" }, { "type": "unique" },
    ]);
    glass["rewards"]["split"] =
        json!({ "generator": "0.2", "bin_custodian": "0.25", "recycler": "0.35", "network": "0.2" });
    let symbol = json!({ "type": "add_symbol", "symbol": "C-GLASS", "benefit": "recycling", "floor_price": "10" });
    net.write("changes.json", json!([symbol, { "type": "add_methodology", "methodology": glass }]).to_string());
    net.govern("file changes.json");

    let event = |kind: &str, by: &str| json!({ "type": kind, "at": days_ago(1), "participant": by });
    let mut weighing = event("weighing", "Glassworks");
    weighing["gross_kg"] = json!(2_000);
    let batch = json!({
        "reference": "G-1", "material": "Glass", "subtype": "Bottles", "weight_kg": "2000", "origin": "PT",
        "participants": [{ "name": "Corner Shop", "role": "bin_custodian" }, { "name": "Glassworks", "role": "recycler" }],
        "events": [event("pick_up", "Corner Shop"), weighing, event("drop_off", "Glassworks"), event("recycling", "Glassworks")],
    });
    net.write("glass.jsonl", batch.to_string());
    assert_eq!(
        net.ok("massid import glass.jsonl --from integrator")["unregistered"],
        json!(["Corner Shop", "Glassworks"])
    );
    assert_eq!(net.certify("glass")["amount"], "2.000000");
    net.ok("offer open C-GLASS --price 20 --from operator");
    net.ok("buy C-GLASS 2 --max-cost 40 --from buyer");

    assert_eq!(net.ok("rewards list corner-shop")["amount"], "10.000000");
    net.ok("keys new shop");
    net.ok("account open shop --country PT --from registrar");
    net.ok("participant register Corner-Shop --size small --account shop --from registrar");
    assert_eq!(net.ok("rewards claim --from shop")["amount"], "10.000000");
    net.ok("usdc withdraw 10 --to Bank --from shop");
    net.ok("usdc settle 1 --reference wire-9 --from treasurer");
    assert_eq!(net.ok("balance shop")["USDC"], "0.000000");
}

#[test]
fn a_fifth_validator_is_voted_in_and_another_out() {
    let net = Net::up(4);
    let (fifth, key) = net.init("--genesis genesis.json");
    net.allow(0, &key);
    net.ok(&format!("testnet start {fifth} --dir ."));
    net.govern("add-validator node4/member.json");
    net.govern("remove-validator node1");
    net.agree(&[0, fifth]);

    // Of 0, 2, 3 and 4, three are left, so no block can be made without the newcomer.
    net.ok("testnet kill 1 --dir .");
    net.ok("testnet kill 2 --dir .");
    net.pay(fifth);
    net.agree(&[fifth, 0, 3]);
}

#[test]
fn a_node_stops_at_an_upgrade_that_it_does_not_know() {
    let net = Net::up(1);
    let height = net.height(0) + 7;
    net.govern(&format!("schedule-upgrade 99 --height {height} --release 2.0.0"));
    assert_eq!(net.ok("status")["upgrade"]["height"], height);
    while net.height(0) < height - 2 {
        net.pay(0);
    }
    net.command("transfer buyer2 USDC 1 --from buyer --timeout 2").output().unwrap();
    wait_until("the node has stopped", || !net.nodes.is_running(0).unwrap());
    let message = format!("protocol 99 at height {height}, which this release does not know; install release 2.0.0");
    // It lets go of its folder before it prints its last line.
    wait_until("it has said why", || net.log(0).contains(&message));
    net.fails(3, "run --home node0", &message);
}
