//! Each protocol, pinned by the code that released it. This file has protocol 1, whose pins in `tests/golden/protocol-1`
//! never change.

mod harvest;
mod rejected;
mod second;
pub mod story;

use std::collections::BTreeSet;
use std::path::PathBuf;

use daucus_genesis::Genesis;
use daucus_runtime::action::Action;
use daucus_runtime::chain::{self, Block, Executed, Receipt, Tip, Transaction, Verified};
use daucus_runtime::mass_id::{MassIdRecord, Verdict};
use daucus_runtime::promises::Auditor;
use daucus_runtime::state::State;
use daucus_runtime::value::{Bytes, decode};
use serde_json::{Value, json};

use crate::registry::Registry;
pub use harvest::{harvest, harvest_genesis};

fn path(file: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../tests/golden/protocol-1", file].iter().collect()
}

pub fn read(file: &str) -> String {
    std::fs::read_to_string(path(file)).unwrap()
}

/// The sandbox as it was then, so that a change to today's cannot move the pins.
pub fn genesis() -> Genesis {
    Genesis::read(&path("genesis.json")).unwrap()
}

/// The refusal or the flaw that a receipt holds, or `ok`.
fn outcome(receipt: &Receipt) -> String {
    let refusal = json!(receipt.failure.as_ref().map(|failure| &failure.refusal));
    refusal["flaw"].as_str().or(refusal["type"].as_str()).unwrap_or("ok").into()
}

/// A line of `chain.txt`. The header alone pins the block, and the rest says what has moved.
fn line(block: &Block, receipt: &Receipt) -> String {
    format!("{} {} {}\n", outcome(receipt), receipt.work, Bytes::of(block))
}

/// Executes each pinned block, checks it against its header, and hands it over with the state that it leaves.
fn replay(mut take: impl FnMut(&Executed, &dyn State)) {
    let genesis = genesis();
    let (mut state, mut tip) = genesis.state();
    let mut auditor = Auditor::default();
    auditor.follow(&genesis.block().receipts[0]).unwrap();
    for pinned in read("chain.txt").lines() {
        let (told, bytes) = pinned.rsplit_once(' ').unwrap();
        let Block { header, transactions } = decode(&bytes.parse::<Bytes>().unwrap().0).unwrap();
        let verified = transactions.iter().cloned().map(Verified::new);
        let executed = chain::execute(&state, &tip, &header, verified).unwrap();
        let executed = executed.unwrap_or_else(|bad| panic!("block {} ({told}): {bad}", header.height));
        state.apply(&executed.changes, &executed.tree);
        auditor.follow(&executed.receipts[0]).unwrap();
        take(&executed, &state);
        tip = Tip::read(&state, header).unwrap();
    }
    auditor.check(&state).unwrap();
}

/// The JSON names of the variants that an enum had in the first release, which has a digest for each.
fn released(name: &str, count: usize) -> BTreeSet<String> {
    let digests = std::fs::read_to_string(path("../digests.txt")).unwrap();
    let prefix = format!(" ledger {name}::");
    let variants = digests.lines().filter_map(|line| line.split_once(&prefix)?.1.split_once(" = "));
    let names: BTreeSet<_> = variants.take(count).map(|(variant, _)| crate::formats::snake_case(variant)).collect();
    assert_eq!(names.len(), count, "{name}");
    names
}

fn kind(tagged: Value) -> String {
    tagged["type"].as_str().unwrap().into()
}

#[test]
fn the_pinned_chain_replays_and_holds_every_refusal_flaw_finding_and_change() {
    let [mut outcomes, mut findings, mut changes] = <[BTreeSet<String>; 3]>::default();
    replay(|executed, state| {
        let receipt = &executed.receipts[0];
        outcomes.insert(outcome(receipt));
        if receipt.failure.is_some() {
            return;
        }
        for action in &Transaction::decode(&executed.block.transactions[0].0).unwrap().body.actions {
            match action {
                Action::ExecuteProposal(action) => {
                    let proposal: daucus_runtime::governance::Proposal = state.expect(&action.proposal).unwrap();
                    changes.extend(proposal.changes.iter().map(|change| kind(json!(change))));
                }
                Action::AuditMassId(action) => {
                    let record: MassIdRecord = state.expect(&action.mass_id).unwrap();
                    for result in &record.audit(&action.methodology).unwrap().results {
                        if let Verdict::Failed { finding } = &result.verdict {
                            findings.insert(kind(json!(finding)));
                        }
                    }
                }
                _ => {}
            }
        }
    });
    // Each flaw stands for the refusal `invalid`.
    outcomes.insert("invalid".into());
    let wanted =
        [("Refusal", 63, &outcomes), ("Flaw", 27, &outcomes), ("Finding", 15, &findings), ("Change", 21, &changes)];
    for (name, count, seen) in wanted {
        assert_eq!(Vec::from_iter(released(name, count).difference(seen)), Vec::<&String>::new(), "{name}");
    }
}

#[test]
#[ignore = "makes the pins, where there are none yet"]
fn make_the_pins() {
    let write = |file, text: String| {
        assert!(!path(file).exists(), "{file} is pinned");
        std::fs::write(path(file), text).unwrap();
    };
    let sandbox = daucus_genesis::sandbox::seeded(4, "2026-07-01".parse().unwrap());
    write("genesis.json", Genesis::new(sandbox).unwrap().to_json());

    let mut r = Registry::pinned();
    story::tell(&mut r);
    write("chain.txt", r.history.iter().map(|made| line(&made.0, &made.1)).collect());
    write("rejected.txt", rejected::lines());
    write("runs.txt", crate::properties::digests_of_runs());
}
