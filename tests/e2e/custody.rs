use serde_json::{Value, json};

use crate::browser::Browser;
use crate::explorer::crawl;
use crate::index::assert_index_matches_the_node;
use crate::net::*;

#[test]
fn an_order_takes_the_cheapest_resale_that_can_deliver_and_then_the_vault() {
    let net = Net::up(1);
    net.stock(4, 2_000);
    net.ok("buy C-BIOW 4 --max-cost 200 --from buyer");
    assert_eq!(net.ok("offer sell C-BIOW 3 --price 10 --from buyer")["id"], 3);
    assert_eq!(net.ok("buy C-BIOW 0.5 --max-cost 5 --from buyer2")["cost"], "5.000000");
    assert_eq!(net.ok("buy C-BIOW 1 --dry-run --from buyer")["cost"], "50.000000", "its own offer is passed over");
    net.ok("certificate revoke 1 --reason Forged --from operator");
    assert_eq!(net.ok("buy C-BIOW 2 --max-cost 60 --from buyer2")["cost"], "60.000000");
    net.fails(1, "offer close 3 --from buyer2", "only dau1");
    net.ok("offer close 3 --from buyer");
    assert_eq!(net.ok("balance buyer")["USDC"], "999815.000000");

    let dust = json!({ "type": "resell", "credits": { "symbol": "C-BIOW", "amount": "0.001" }, "price": "1" });
    net.send("buyer", json!(vec![dust; 40]));
    let bought = net.ok("buy C-BIOW 1.04 --max-cost 50.04 --from buyer2");
    assert_eq!((&bought["cost"], bought["purchases"].as_array().unwrap().len()), (&json!("50.040000"), 2));
}

#[test]
fn credits_in_every_kind_of_escrow_are_reported_indexed_shown_audited_and_restored() {
    let net = Net::up(1);
    net.stock(3, 5_000);
    net.write("verra.csv", crate::bridge::verra(&[(1, 10, "")]));
    net.ok("bridge import verra.csv --to buyer --attest --from bridge");
    for line in [
        "buy C-BIOW 15 --max-cost 750 --from buyer",
        "usdc withdraw 5 --to Bank --from buyer",
        "offer sell C-BIOW 2 --price 10 --from buyer",
        "vesting create buyer2 C-BIOW --tranche 1@2020-01-01 --tranche 1@2200-01-01 --milestone 0.5@<b>Opens</b> \
         --approver verifier --reclaim-from 2201-01-01 --from buyer",
        "vesting release 1 --from buyer2",
        "vesting release 1 --milestone <b>Opens</b> --from verifier",
        "mandate grant hauler C-BIOW 1 --from buyer",
        "mandate retire 1 0.25 --beneficiary Shopper --reference <b>sale</b> --from hauler",
        "bundle create <b>Basket</b> C-BIOW=1 3=2 X-VCU=4 --from buyer",
        "bundle transfer 1 buyer2 --from buyer",
        "bundle create Gift C-BIOW=0.25 --from buyer",
        "bundle retire 2 --beneficiary Town --from buyer",
        "bundle create Undone C-BIOW=1 --from buyer",
        "bundle unpack 3 --from buyer",
        "bridge withdraw 4 1 --to <b>Account</b> --from buyer",
    ] {
        net.ok(line);
    }
    net.write("clients.csv", "client,amount\nA,1\n");
    net.ok("reserves commit C-BIOW clients.csv --out proofs --from buyer");
    net.fails(
        1,
        "mandate retire 1 0.25 --beneficiary Shopper --reference <b>sale</b> --from hauler",
        "has had its retirement",
    );
    net.fails(1, "vesting release 1 --from buyer2", "no such tranche is due");
    net.fails(1, "vesting reclaim 1 --from buyer", "cannot be done before 2201");
    assert_eq!(net.ok("bundle show 1")["lines"].as_array().unwrap().len(), 4);

    let totals = |name| {
        let report = net.ok(&format!("report holdings {name}"));
        report["totals"].as_array().unwrap().iter().map(|it| it["amount"].clone()).collect::<Value>()
    };
    assert_eq!(
        [totals("buyer"), totals("buyer2")],
        [json!(["5.000000", "10.000000"]), json!(["4.000000", "4.500000"])]
    );
    let also = net.ok("report holdings buyer")["undertakings"].take();
    assert_eq!([&also["mandates"][0]["used"], &also["reserves"][0]["root"]["sum"]], ["0.250000", "1.000000"]);
    assert_eq!(net.ok("report retirements buyer")["lines"][0]["mandate"], 1);
    assert_index_matches_the_node(&net);
    if let Some(browser) = Browser::start() {
        let kinds = crawl(&net, &browser);
        assert!(
            ["offer", "vesting", "mandate", "bundle", "reserves", "bridge"].iter().all(|kind| kinds.contains(*kind))
        );
    }

    net.ok("snapshot create backup --home node0");
    net.ok("testnet kill 0 --dir .");
    let before = net.ok("db check --home node0");
    std::fs::remove_dir_all(net.path("node0/data")).unwrap();
    assert_eq!(net.ok("snapshot restore backup --home node0"), before);
    net.ok("testnet start 0 --dir .");
    assert_eq!(net.ok("audit --genesis genesis.json")["supply"]["C-BIOW"]["held"], "14.500000");
}

#[test]
fn each_client_checks_its_own_balance_offline_and_the_chain_learns_no_name() {
    let net = Net::up(1);
    net.stock(1, 2_000_000);
    net.ok("buy C-BIOW 1300 --max-cost 65000 --from buyer");
    let commit = |out| format!("reserves commit C-BIOW clients.csv --out {out} --from buyer");
    net.write("clients.csv", "Client;Amount\nPadaria;1\npadaria;2\nTotal;3\n");
    assert!(net.fails(1, &commit("no"), "line 3, column client: it is on line 2 too").contains("line 4"));
    net.write("clients.csv", "Client;Amount\nPadaria;1.300,000001\n");
    net.fails(1, &commit("no"), "only 1300.000000 is available");
    assert!(!net.path("no").exists());

    net.write(
        "clients.csv",
        "Client;Amount;Symbol\nPadaria;1.234,5;\n../Moinho;0;\n=Feira;65,5;c-biow\nOther;9;C-CARB.CH4\n",
    );
    let committed = net.ok(&commit("proofs"));
    assert_eq!((&committed["total"], &committed["clients"]), (&json!("1300.000000"), &json!(3)));
    assert!(!net.call(0, "chain_getBlocks", json!({ "from": 0 })).to_string().contains("Padaria"));
    net.fails(1, &commit("proofs"), "already exists");
    net.ok("reserves proofs proofs");
    net.ok("testnet down --dir .");

    let verify = |file: &str| format!("reserves verify {file} --genesis genesis.json");
    let mut seen: Vec<_> = (1..=3)
        .map(|n| net.ok(&verify(&format!("proofs/proof-{n}.json"))))
        .map(|it| format!("{} {}", it["client"], it["amount"]))
        .collect();
    seen.sort();
    assert_eq!(seen, [r#""../Moinho" "0.000000""#, r#""=Feira" "65.500000""#, r#""Padaria" "1234.500000""#]);
    let good: Value = serde_json::from_slice(&std::fs::read(net.path("proofs/proof-1.json")).unwrap()).unwrap();
    for pointer in ["/balance/amount", "/balance/client", "/path/0/node/sum", "/commitment/records/0/record/root/sum"] {
        let mut altered = good.clone();
        *altered.pointer_mut(pointer).unwrap() = json!("7.000000");
        net.write("altered.json", altered.to_string());
        net.fails(1, &verify("altered.json"), "is not what the chain holds");
    }
}
