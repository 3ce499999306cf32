//! The files that a node, a gateway and their users keep.

use std::fs::File;
use std::path::Path;

use daucus_client::plan::ClientTree;
use daucus_client::reports::read_proof;
use daucus_client::sending::TransactionFile;
use daucus_client::table::Conventions;
use daucus_gateway::GatewayConfig;
use daucus_genesis::{Genesis, Settings, sandbox};
use daucus_keys::KeyFile;
use daucus_node::replica::{recover_voting_log, voting_state_height};
use daucus_node::{Config, MemberFile};
use daucus_rpc::verify::{ProofFile, ReservesProof};

use crate::{Parser, golden, in_repository, read};

pub fn voting_state() -> Parser {
    let open = |path: &Path| Box::new(File::options().read(true).write(true).open(path).unwrap());
    let height = voting_state_height(Box::new(File::open(golden("node0/voting/mark")).unwrap())).unwrap().unwrap();
    let mark = Parser::of_file("mark", [read(golden("node0/voting/mark"))], move |path| {
        voting_state_height(open(path)).unwrap().is_some()
    });
    // A second restart must find what the first did.
    let log = Parser::of_file("log", [read(golden("node0/voting/log"))], move |path| {
        let [first, second] = [(); 2].map(|()| recover_voting_log(open(path), height).unwrap());
        assert_eq!(first, second);
        first > 0
    });
    Parser::one_of([mark, log])
}

/// A proof that verifies must show what its sample does, since a fuzzer cannot sign another header.
pub fn proofs() -> Parser {
    let (_, genesis) = Genesis::read(&golden("genesis.json")).unwrap().state();
    let of_subjects = ["proof.json", "linked-proof.json"].map(|name| {
        let genesis = genesis.clone();
        let verdict = move |text: &str| {
            let file = ProofFile::from_json(text).ok()?;
            drop(file.read_on_trust());
            file.verify(&genesis).ok()
        };
        let sample = std::fs::read_to_string(golden(name)).unwrap();
        let truth = verdict(&sample).unwrap();
        Parser::of_text([sample], move |text| {
            verdict(text)
                .inspect(|proven| assert!(proven.subject != truth.subject || proven.trace == truth.trace))
                .is_some()
        })
    });
    let of_reserves = Parser::of_text([read(golden("reserves/proof-1.json"))], move |text| {
        ReservesProof::from_json(text).is_ok_and(|proof| proof.verify(&genesis).is_ok())
    });
    let attached = Parser::of_file("receipt.pdf", [read(golden("receipt.pdf"))], |path| {
        read_proof(path).is_ok_and(|text| ProofFile::from_json(&text).is_ok())
    });
    Parser::one_of(of_subjects.into_iter().chain([of_reserves, attached]))
}

pub fn small_files() -> Parser {
    let sample = |name| [read(golden(name))];
    let settings = format!(
        "name = 'A network'\ntime = '2026-07-01T00:00:00Z'\n[bold]\nauthor = 'A'\ndeveloper = 'D'\nnetwork = 'N'\n\
         pool = 'P'\nrecycling_floor = '20'\n[[accounts]]\nkeys = ['{}']\ncountry = 'BR'\ngov = '1000'\n",
        sandbox::seeded_key("council1").public_key()
    );
    Parser::one_of([
        Parser::new(sample("genesis.json"), |input| {
            let again = |genesis: &Genesis| Genesis::from_json(genesis.to_json().as_bytes()).unwrap().hash();
            Genesis::from_json(input).inspect(|genesis| assert_eq!(again(genesis), genesis.hash())).is_ok()
        }),
        Parser::of_text([settings], |text| Settings::from_toml(text).is_ok()),
        Parser::of_text([read(in_repository("examples/balanca.toml"))], |text| {
            Conventions::default().mapped(text).is_ok()
        }),
        Parser::of_file("config.toml", sample("node0/config.toml"), |path| Config::read(path).is_ok()),
        Parser::of_file("gateway.toml", sample("gateway/gateway.toml"), |path| GatewayConfig::read(path).is_ok()),
        Parser::of_file("member.json", sample("node0/member.json"), |path| MemberFile::read(path).is_ok()),
        Parser::of_file("key.json", sample("keys/buyer.json"), |path| KeyFile::read(path).is_ok()),
        Parser::of_file("unsigned.json", sample("unsigned.json"), |path| TransactionFile::read(path).is_ok()),
        Parser::of_file("tree.json", sample("reserves/tree.json"), |path| {
            ClientTree::load(path.parent().unwrap()).is_ok()
        }),
    ])
}
