//! How a golden folder is made: by the real binary, on a real network, using every action.
//! The chain starts under protocol 1, and is upgraded.

use daucus_node::keys::{KeyFile, KeyFolder, Passphrase};
use daucus_runtime::chain::{SignedVote, Vote, VoteKind};
use daucus_runtime::value::{Hash, Timestamp};
use serde_json::json;

use super::copy;
use crate::links::{Linked, MIRRORS, fork_of};
use crate::net::*;
use crate::upgrades::{pay_until, schedule};

const PASSPHRASE: &str = "golden";
const CID: &str = "bafkreihdwdcefgh4dqkjv67uzcmw7ojee6xedzdetojuzjevtenxquvyku";
/// A line that starts with `govern` is a change to pass, and one that starts with `send` is an action in JSON.
const UNDER_PROTOCOL_1: &str = "
account open hauler recycler --threshold 2 --country PT --from registrar
account rotate pool network --threshold 1 --from pool
account freeze author --reason Review --from registrar
account unfreeze author --from registrar
participant register generator --size small --from registrar
participant link developer author --from developer
participant accredit Mill --role processor --period 2026 --from endorser
participant withdraw Mill --role processor --from endorser
usdc deposit hauler 30 --reference wire-1 --from treasurer
usdc withdraw 10 --to Bank --from hauler
usdc withdraw 5 --to Bank --from hauler
usdc settle 1 --reference wire-2 --from treasurer
usdc return 2 --reason Closed --from treasurer
massid import unfinished.csv --from integrator
massid import finished.csv --from integrator
massid import amended.csv --amend --reason Typo --from integrator
massid audit --all --methodology bold-recycling --attest --from verifier
massid audit --all --methodology bold-carbon --attest --from verifier
massid record --all --from operator
certificate issue --all --methodology bold-recycling --from operator
certificate issue --all --methodology bold-carbon --from operator
collection create City --from operator
collection add City 2 --from operator
offer open C-BIOW --price 60 --collection City --from operator
offer close 3 --from operator
buy C-BIOW 19 --max-cost 950 --retire --retire-amount 1.5 --beneficiary Town --from buyer
rewards claim --from hauler
transfer buyer2 C-BIOW 1 --from buyer
cancel C-BIOW 0.1 --reason Spoilt --from buyer
donate C-BIOW 1 --from buyer
offer sell C-BIOW 2 --price 10 --from buyer
buy C-BIOW 1 --max-cost 10 --from buyer2
vesting create buyer2 C-BIOW --tranche 1@2020-01-01 --tranche 1@2200-01-01 --reclaim-from 2201-01-01 --from buyer
vesting create buyer2 C-BIOW --milestone 1@Opens --approver verifier --reclaim-from 2201-01-01 --from buyer
vesting release 1 --from buyer2
vesting reclaim 2 --from buyer2
mandate grant hauler C-BIOW 1 --from buyer
mandate retire 1 0.25 --beneficiary Shopper --reference sale-1 --from hauler
mandate end 1 --from buyer
bundle create Kept C-BIOW=1 --from buyer
bundle create Retired C-BIOW=1 --from buyer
bundle create Unpacked C-BIOW=1 --from buyer
bundle transfer 1 buyer2 --from buyer
bundle retire 2 --beneficiary Town --from buyer
bundle unpack 3 --from buyer
reserves commit C-BIOW clients.csv --out reserves --from buyer
bridge import verra.csv --to buyer --attest --from bridge
retire X-VCU 2.5 --beneficiary Town --from buyer
bridge confirm 7 2 --evidence CID --from bridge
bridge labels 7 Relabelled --from bridge
bridge withdraw 7 3 --to Elsewhere --from buyer
certificate revoke 2 --reason Forged --from operator
massid revoke T-3 --reason Forged --from operator
sweep --from buyer
gov propose add-symbol C-CHAR --benefit removal --from council1
gov propose block-methodology AM0001 --from council1
gov propose resume --from council1
gov vote 1 --from council1
gov vote 1 --from council2
gov vote 2 --from council1
gov vote 2 --from council2
gov vote 3 --from council1
gov unvote 3 --from council1
gov cancel 3 --from council1
gov execute 1 --wait --from council3
gov execute 2 --wait --from council3
project endorse Kiln --account buyer2 --symbol C-CHAR --country BR --sink biochar --durability-years 100 --cap 50 --from endorser
project approve 1 10 --period 2025 --from verifier
project issue 1 --from buyer2
project withdraw 1 --reason Closed --from endorser
gov pause --reason Drill --from pauser
govern resume";

const UNDER_PROTOCOL_2: &str = r#"
account freeze author --reason Review --from registrar
account unfreeze author --from registrar
account set-country author PT --from registrar
participant ceiling recycler --role recycler --monthly-kg 900000 --from endorser
participant analysis generator --waste-code 200301 --carbon-fraction 0.15 --date 2026-03-01 --from endorser
participant alias haulr hauler --from registrar
usdc deposit hauler 30 --reference wire-3 --from treasurer
usdc reverse wire-3 --keep 20 --reason Typo --from treasurer
usdc standing-order --to Bank --from hauler
usdc export --out pay.csv --from treasurer
massid import amended.csv --skip-bad-rows --from integrator
massid import later.csv --from integrator
massid void T-6 --reason Mistaken --from integrator
massid import later.csv --replace T-6 --reason Corrected --from integrator
massid audit T-5 T-6 --methodology bold-recycling --attest --from verifier
massid record --all --from operator
certificate issue --all --methodology bold-recycling --from operator
hold place T-5 --reason Inquiry --from operator
hold lift T-5 --from operator
project endorse Oven --account buyer2 --symbol C-CHAR --country BR --sink biochar --durability-years 100 --cap 50 --from endorser
project approve 2 10 --period 2025 --from verifier
project withdraw-report 2 --reason Mistaken --from verifier
govern grant-role developer endorser
govern revoke-role endorser endorser
project adopt 2 --from developer
bridge delivered 1 --evidence CID --from bridge
bridge withdraw 7 1 --to Elsewhere --from buyer
send bridge {"type":"return_outbound","outbound":2,"evidence":["CID"]}
certificate revoke 7 --reason Doubts --from bridge
bridge reissue 7 --from bridge
buy C-BIOW 15 --max-cost 750 --from buyer
govern add-pool P-BIOW --symbol C-BIOW
pool deposit P-BIOW 4 --certificates 9 --from buyer
pool redeem P-BIOW 0.1 --from buyer
pool deposit P-BIOW 0.1 --certificates 1 --from buyer
liquidity add P-BIOW 3 --max-cost 150 --from buyer
swap buy P-BIOW 0.5 --from buyer2
swap sell P-BIOW 0.25 --from buyer2
liquidity remove P-BIOW 1 --from buyer
certificate revoke 1 --reason Forged --from operator
pool top-up P-BIOW 0.1 --from buyer
loan request C-BIOW 0.5 --borrow 10 --repay 11 --days 90 --from buyer
loan request C-BIOW 0.5 --borrow 10 --repay 11 --days 90 --from buyer
loan request C-BIOW 0.5 --borrow 10 --repay 11 --days 0.00000002 --from buyer
loan cancel 1 --from buyer
loan fund 3 --from buyer2
loan fund 2 --from buyer2
loan extend 2 --until IN_A_YEAR --from buyer2
loan seize 3 --from buyer2
account freeze buyer2 --reason Review --from registrar
loan repay 2 --from buyer
account unfreeze buyer2 --from registrar
loan collect 2 --from buyer2"#;

fn tell(net: &Net, story: &str) {
    let in_a_year = days_ago(0).plus_ms(365 * Timestamp::DAY_MS).to_string();
    for line in story.replace("CID", CID).replace("IN_A_YEAR", &in_a_year).lines().skip(1) {
        match line.splitn(3, ' ').collect::<Vec<_>>()[..] {
            ["govern", ..] => net.govern(&line["govern ".len()..]),
            ["send", from, action] => drop(net.send(from, action.parse().unwrap())),
            _ => drop(net.ok(line)),
        }
    }
}

/// Credits go out and come back, mirrors of the far side's come in, and then it forks.
fn trade_over_a_link(home: Net) -> Net {
    let far = Net::up(1);
    far.stock(1, 1_000);
    far.ok("buy C-BIOW 1 --max-cost 50 --from buyer");
    let mut both = Linked::between(home, far);
    both.send("1");
    both.send("0.1 --minutes 0.0001");
    both.far.ok(&format!("link send HOME {} C-BIOW 0.5 --from buyer", both.home.address("buyer")));
    both.clear();
    both.far.ok(&format!("retire {MIRRORS} 0.5 --beneficiary Town --from buyer"));
    both.home.ok("retire M-FAR.C-BIOW 0.25 --beneficiary Town --from buyer");
    both.clear();
    both.home.ok("proof export retirement 5 --out linked-proof.json");
    let fork = fork_of(&mut both.far);
    both.report_a_fork(&fork);
    both.home
}

#[test]
#[ignore = "makes a golden folder, in a DAUCUS_GOLDEN that has none yet"]
fn make_a_golden_folder() {
    let net = Net::empty();
    net.ok("testnet up --dir . --validators 2 --protocol 1");
    let out = std::path::PathBuf::from(std::env::var_os("DAUCUS_GOLDEN").unwrap());
    assert!(!out.join("genesis.json").exists());
    let finished = || (1..=3).map(|ticket| row(ticket, 10_000));
    net.write_log("unfinished.csv", finished().map(|row| row.replace(&days_ago(5).to_string(), "")));
    net.write_log("finished.csv", finished().chain([row(4, 50).replace("Organic", "Glass")]));
    net.write_log("amended.csv", finished().map(|row| row.replace("BR-DF", "BR-SP")));
    net.write("verra.csv", crate::bridge::verra(&[(1, 10, ""), (11, 20, "2026-01-01")]));
    net.write("clients.csv", "client,amount\nA client,1\n");
    net.write_log("later.csv", [5, 6].map(|ticket| row(ticket, 10_000)));
    tell(&net, UNDER_PROTOCOL_1);
    pay_until(&net, schedule(&net, 8));
    tell(&net, UNDER_PROTOCOL_2);
    net.write("refused.json", json!({ "type": "close_offer", "offer": 99 }).to_string());
    net.fails(1, "tx send refused.json --from buyer", "there is no offer 99");
    remove_the_second_validator(&net);
    let net = crate::gateway::golden::fill(trade_over_a_link(net));

    for line in [
        "proof export retirement 1 --out proof.json",
        "report receipt 1 --out receipt.pdf --genesis genesis.json",
        "index --db index.db --genesis genesis.json --once",
        "transfer buyer2 USDC 1 --from buyer --unsigned unsigned.json --valid-days 65000",
    ] {
        net.ok(line);
    }
    // Starting again moves the blocks so far from RocksDB's log into its tables, so the folder has both.
    net.ok("testnet down --dir .");
    net.ok("testnet start 0 --dir .");
    net.pay(0);
    let tip = net.status(0);
    net.ok("testnet down --dir .");
    net.write(
        "tip.json",
        json!({ "height": tip["height"], "hash": tip["hash"], "state_root": tip["state_root"] }).to_string(),
    );
    net.write("passphrase", PASSPHRASE);
    keep(&net, &out);
}

fn remove_the_second_validator(net: &Net) {
    let key = KeyFile::read(&net.nodes.home(1).consensus_key())
        .unwrap()
        .secret_key(&|| panic!("it has no passphrase"))
        .unwrap();
    let chain: Hash = net.status(0)["chain"].as_str().unwrap().parse().unwrap();
    let [first, second] = [None, Some(Hash::ZERO)].map(|block| {
        let vote = Vote { kind: VoteKind::Precommit, height: 1, round: 9, block, validator: key.public_key() };
        SignedVote { vote, signature: key.sign(&vote.digest(&chain)) }
    });
    net.send("buyer", json!({ "type": "report_equivocation", "first": first, "second": second }));
}

/// Copies what a user would have stored, with the keys encrypted, and without the logs.
fn keep(net: &Net, out: &std::path::Path) {
    let of_the_chain = "genesis.json tip.json passphrase proof.json linked-proof.json receipt.pdf unsigned.json index.db reserves node0";
    for name in of_the_chain.split(' ').chain(["gateway.json", "gateway-client.json"]) {
        copy(&net.path(name), &out.join(name));
    }
    net.nodes.gateway().back_up(&out.join("gateway")).unwrap();
    let path = out.join("gateway/gateway.toml");
    let mut config = daucus_gateway::GatewayConfig::read(&path).unwrap();
    config.sandbox_keys = None;
    config.write(&path).unwrap();
    for file in
        ["node0", "node0/data"].into_iter().flat_map(|folder| out.join(folder).read_dir().unwrap()).map(Result::unwrap)
    {
        let name = file.file_name().into_string().unwrap();
        if name.starts_with("LOG") || ["node.log", "genesis.json", "node.lock", "LOCK"].contains(&&*name) {
            std::fs::remove_file(file.path()).unwrap();
        }
    }
    let (keys, passphrase, none) =
        (KeyFolder::new(out.join("keys")), Passphrase::new(PASSPHRASE.into()), || panic!("it has no passphrase"));
    let participant_key = net.nodes.keys().participant_key(&none).unwrap();
    keys.set_participant_key(&participant_key, Some(&passphrase)).unwrap();
    let buyer = net.nodes.keys().get("buyer").unwrap().unwrap().secret_key(&none).unwrap();
    keys.add("buyer", &KeyFile::of(&buyer, Some(&passphrase)).unwrap()).unwrap();
}
