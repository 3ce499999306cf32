//! Transactions and state proofs. The samples are the pinned blocks of protocol 2, which hold every action.

use std::collections::{BTreeMap, BTreeSet};

use daucus_genesis::Genesis;
use daucus_genesis::sandbox::{accounts, seeded_key};
use daucus_runtime::account::Authority;
use daucus_runtime::chain::{self, Block, BlockBuilder, Body, Inclusion, Tip, Transaction, Verified};
use daucus_runtime::promises::{check_block, check_records};
use daucus_runtime::state::{Chunk, MemoryState, StateProof, Table, Walk};
use daucus_runtime::value::{Bytes, Hash, decode, encode};

use crate::peers::one_encoding;
use crate::{Parser, golden, read};

/// Larger blocks are left out, with all that follow them, since their states take long to check.
const MOST_BYTES: usize = 8 << 10;

/// A pinned transaction, and the chain just before it.
struct Scene {
    state: MemoryState,
    tip: Tip,
    block: Block,
    body: Body,
}

fn geneses() -> impl Iterator<Item = Genesis> {
    (1..).map_while(|number| Genesis::read(&golden(&format!("rules/genesis-{number}.json"))).ok())
}

fn scenes() -> Vec<Scene> {
    let mut reached: BTreeMap<Hash, _> = geneses().map(|it| it.state()).map(|it| (it.1.header.hash(), it)).collect();
    let mut scenes = Vec::new();
    for block in decode::<Vec<Block>>(&read(golden("rules/blocks"))).unwrap() {
        let parent = reached.get(&block.header.parent).filter(|_| block.transactions[0].0.len() <= MOST_BYTES);
        let Some((state, tip)) = parent.cloned() else { continue };
        let verified = block.transactions.iter().cloned().map(Verified::new);
        let executed = chain::execute(&state, &tip, &block.header, verified).unwrap().unwrap();
        let mut after = state.clone();
        after.apply(&executed.changes, &executed.tree);
        reached.insert(block.header.hash(), (after.clone(), Tip::read(&after, block.header.clone()).unwrap()));
        let body = Transaction::decode(&block.transactions[0].0).unwrap().body;
        scenes.push(Scene { state, tip, block, body });
    }
    scenes
}

pub fn transactions() -> Parser {
    let mut names = BTreeSet::new();
    let unlike = scenes().into_iter().filter(|scene| names.insert(scene.body.actions[0].name()));
    Parser::new(unlike.map(|scene| scene.block.transactions[0].0.clone()), |input| {
        let alone = Verified::new(Bytes(input.into())).is_ok();
        let among_others = Verified::all(chain::PROTOCOL, vec![Bytes(input.into())])[0].is_ok();
        assert!(among_others || !alone);
        one_encoding::<Transaction>(input) && alone
    })
}

/// An input is the number of a scene, and the actions to sign and run in it. Whatever they do must keep the promises.
pub fn actions() -> Parser {
    let keys: BTreeMap<_, _> =
        accounts().map(seeded_key).map(|key| (Authority::single(key.public_key()).address(), key)).collect();
    let run = move |scene: &Scene, body: Body| {
        let Scene { state, tip, block, .. } = scene;
        let transaction = Transaction::signed(body, keys.get(&scene.body.sender)?);
        let mut builder = BlockBuilder::new(state, tip, block.header.time);
        let inclusion = builder.push(&Verified::new(Bytes::of(&transaction)).ok()?);
        (inclusion.expect("a fault would halt every validator") == Inclusion::Included).then_some(())?;
        let executed = builder.finish(block.header.proposer).unwrap();
        check_block(state, &executed.receipts, &executed.changes).unwrap();
        if executed.receipts[0].failure.is_none() {
            check_records(&executed.over(state)).unwrap();
        }
        Some(())
    };
    let mut scenes = scenes();
    scenes.retain(|scene| run(scene, scene.body.clone()).is_some());
    let samples: Vec<_> =
        scenes.iter().zip(0_u16..).map(|(scene, place)| encode(&(place, &scene.body.actions))).collect();
    Parser::new(samples, move |input| {
        let Ok((place, actions)) = decode::<(u16, _)>(input) else { return false };
        let scene = &scenes[usize::from(place) % scenes.len()];
        run(scene, Body { actions, ..scene.body.clone() }).is_some()
    })
}

/// No proof may show what the state does not hold, and no chunk may give a record that it does not hold.
pub fn state_proofs() -> Parser {
    let (state, tip) = geneses().next().unwrap().state();
    let root = tip.header.state_root;
    let proofs = [Table::Clock.key(&()), Table::Certificate.key(&1_u64)].map(|key| {
        let (value, proof) = StateProof::new(&state, 0, &key).unwrap();
        Parser::new([encode(&proof)], move |input| {
            let Ok(proof) = decode::<StateProof>(input) else { return false };
            assert!(!proof.shows(&root, &key, Some(b"Another record")));
            assert!(value.is_none() || !proof.shows(&root, &key, None));
            proof.shows(&root, &key, value.as_deref())
        })
    });
    let (chunk, _) = Chunk::of(&state, &Walk::new(root).wanted(), 1).unwrap();
    let chunks = Parser::new([encode(&chunk)], move |input| {
        let Some((_, opened)) = decode(input).ok().and_then(|chunk| Walk::new(root).take(chunk).ok()) else {
            return false;
        };
        for (key, stored) in opened.records {
            assert_eq!(StateProof::new(&state, 0, &key).unwrap().0, Some(stored));
        }
        true
    });
    Parser::one_of(proofs.into_iter().chain([chunks]))
}
