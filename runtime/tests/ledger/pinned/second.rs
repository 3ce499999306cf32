//! Protocol 2. Its pins, in `tests/golden/2/rules`, are blocks that the tests made at its release, and never change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use daucus_genesis::Genesis;
use daucus_runtime::action::Action;
use daucus_runtime::chain::{self, Block, Executed, Tip, Transaction, Verified};
use daucus_runtime::governance::Proposal;
use daucus_runtime::mass_id::{MassIdRecord, Verdict};
use daucus_runtime::state::{MemoryState, State};
use daucus_runtime::value::{Hash, decode};
use serde_json::json;

use super::{kind, outcome, released};

pub fn folder() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../tests/golden/2/rules"].iter().collect()
}

/// Chains that branch: each block follows one of the geneses, or another of the blocks.
pub struct Forest {
    pub geneses: Vec<Genesis>,
    pub blocks: Vec<Block>,
}

impl Forest {
    pub fn geneses_in(folder: &Path) -> Vec<Genesis> {
        let paths: BTreeSet<_> = folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
        let is_genesis = |path: &&PathBuf| path.extension().is_some_and(|it| it == "json");
        paths.iter().filter(is_genesis).map(|path| Genesis::read(path).unwrap()).collect()
    }

    /// Executes each block that it can, checks it against its header, and hands it over with the cases that it shows.
    pub fn replay(&self, mut take: impl FnMut(&Block, BTreeSet<String>)) {
        let mut children = BTreeMap::<Hash, Vec<&Block>>::new();
        self.blocks.iter().for_each(|block| children.entry(block.header.parent).or_default().push(block));
        let mut waiting: Vec<(MemoryState, Tip)> = self.geneses.iter().map(Genesis::state).collect();
        while let Some((before, tip)) = waiting.pop() {
            for block in children.remove(&tip.header.hash()).unwrap_or_default() {
                let verified = block.transactions.iter().cloned().map(Verified::new);
                let Ok(executed) = chain::execute(&before, &tip, &block.header, verified).unwrap() else { continue };
                let mut state = before.clone();
                state.apply(&executed.changes, &executed.tree);
                take(block, cases(&executed, &state, &tip));
                let tip = Tip::read(&state, block.header.clone()).unwrap();
                waiting.push((state, tip));
            }
        }
    }
}

/// What a block of protocol 2 shows of its rules, each as a kind and a name.
fn cases(executed: &Executed, state: &dyn State, parent: &Tip) -> BTreeSet<String> {
    let mut cases = BTreeSet::new();
    if executed.block.header.protocol != 2 {
        return cases;
    }
    let mut note = |kind: &str, name: &str| cases.insert(format!("{kind} {name}"));
    if parent.header.protocol == 1 {
        note("Upgrade", "from_protocol_1");
    }
    let receipt = &executed.receipts[0];
    let actions = Transaction::decode(&executed.block.transactions[0].0).unwrap().body.actions;
    if let Some(failure) = &receipt.failure {
        let refusal = json!(failure.refusal);
        refusal["flaw"].as_str().map(|flaw| note("Flaw", flaw));
        note("Refusal", &kind(refusal));
        failure.action.map(|index| note(&kind(json!(actions[index as usize])), &outcome(receipt)));
        return cases;
    }
    for event in &receipt.events {
        let event = json!(event);
        event.pointer("/arrival/acknowledgement/why").map(|why| note("Bounce", why.as_str().unwrap()));
        note("Event", &kind(event));
    }
    for action in &actions {
        note("Action", &kind(json!(action)));
        let audited = match action {
            Action::ExecuteProposal(action) => {
                for change in &state.expect::<Proposal>(&action.proposal).unwrap().changes {
                    note("Change", &kind(json!(change)));
                }
                continue;
            }
            Action::AuditMassId(action) => action.mass_id,
            Action::AuditRevision(action) => action.audit.mass_id,
            _ => continue,
        };
        for result in state.expect::<MassIdRecord>(&audited).unwrap().audits.iter().flat_map(|audit| &audit.results) {
            if let Verdict::Failed { finding } = &result.verdict {
                note("Finding", &kind(json!(finding)));
            }
        }
    }
    cases
}

#[test]
fn the_pinned_blocks_replay_and_hold_every_action_refusal_flaw_finding_change_and_event() {
    let blocks: Vec<Block> = decode(&std::fs::read(folder().join("blocks")).unwrap()).unwrap();
    let forest = Forest { geneses: Forest::geneses_in(&folder()), blocks };
    let mut unreplayed: BTreeMap<_, _> = forest.blocks.iter().map(|block| (block.header.hash(), block)).collect();
    let mut shown = BTreeSet::new();
    forest.replay(|block, cases| {
        unreplayed.remove(&block.header.hash());
        shown.extend(cases);
    });
    let first = unreplayed.values().min_by_key(|block| block.header.height);
    let sent = first.map(|block| json!(Transaction::decode(&block.transactions[0].0).unwrap().body.actions));
    assert_eq!(sent, None, "the block of these actions no longer gives its header");

    assert!(shown.contains("Upgrade from_protocol_1"));
    let counts = [("Action", 101), ("Refusal", 95), ("Flaw", 50), ("Finding", 24), ("Change", 35), ("Event", 106)];
    let wanted = counts
        .into_iter()
        .flat_map(|(kind, count)| released(kind, count).into_iter().map(move |name| format!("{kind} {name}")));
    assert_eq!(Vec::from_iter(wanted.filter(|case| !shown.contains(case))), Vec::<String>::new());
}
