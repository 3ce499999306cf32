//! How a golden folder is made: by the real binary, on a real network, using every action.

use daucus_node::keys::{KeyFile, KeyFolder, Passphrase};
use daucus_runtime::chain::{SignedVote, Vote, VoteKind};
use daucus_runtime::value::Hash;
use serde_json::json;

use super::copy;
use crate::net::*;

const PASSPHRASE: &str = "golden";
const STORY: &str = "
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
bridge confirm 7 2 --evidence bafkreihdwdcefgh4dqkjv67uzcmw7ojee6xedzdetojuzjevtenxquvyku --from bridge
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
gov pause --reason Drill --from pauser";

#[test]
#[ignore = "makes a golden folder, in the DAUCUS_GOLDEN that must not exist yet"]
fn make_a_golden_folder() {
    let net = Net::up(2);
    let out = std::path::PathBuf::from(std::env::var_os("DAUCUS_GOLDEN").unwrap());
    assert!(!out.exists());
    let finished = || (1..=3).map(|ticket| row(ticket, 10_000));
    net.write_log("unfinished.csv", finished().map(|row| row.replace(&days_ago(5).to_string(), "")));
    net.write_log("finished.csv", finished().chain([row(4, 50).replace("Organic", "Glass")]));
    net.write_log("amended.csv", finished().map(|row| row.replace("BR-DF", "BR-SP")));
    net.write("verra.csv", crate::bridge::verra(&[(1, 10, ""), (11, 20, "2026-01-01")]));
    net.write("clients.csv", "client,amount\nA client,1\n");
    STORY.lines().skip(1).for_each(|line| drop(net.ok(line)));
    net.govern("resume");
    net.write("refused.json", json!({ "type": "close_offer", "offer": 99 }).to_string());
    net.fails(1, "tx send refused.json --from buyer", "there is no offer 99");
    remove_the_second_validator(&net);

    for line in [
        "proof export retirement 1 --out proof.json",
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
    for name in
        ["genesis.json", "tip.json", "passphrase", "proof.json", "unsigned.json", "index.db", "reserves", "node0"]
    {
        copy(&net.path(name), &out.join(name));
    }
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
