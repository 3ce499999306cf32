//! Making a protocol's pins from its tests. With `DAUCUS_HARVEST` set, each registry leaves its genesis and its blocks in
//! that folder. The pins are then the cheapest of those that show every case.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use daucus_genesis::Genesis;
use daucus_runtime::chain::Block;
use daucus_runtime::value::{Hash, decode, encode};

use super::second::{Forest, folder};

/// A case that starts with a small letter is one action with one refusal. There are hundreds, so only the cheap are kept.
const MOST_BYTES_FOR_A_PAIR: usize = 48 << 10;

fn barn() -> Option<PathBuf> {
    std::env::var_os("DAUCUS_HARVEST").map(PathBuf::from)
}

pub fn harvest_genesis(genesis: &Genesis) {
    if let Some(barn) = barn() {
        std::fs::write(barn.join(format!("{}.json", genesis.hash())), genesis.to_json()).unwrap();
    }
}

pub fn harvest(block: &Block) {
    if let Some(barn) = barn() {
        std::fs::write(barn.join(block.header.hash().to_string()), encode(block)).unwrap();
    }
}

#[test]
#[ignore = "makes the pins, where there are none yet, from what the tests have left in DAUCUS_HARVEST"]
fn pin_the_harvest() {
    let barn = barn().unwrap();
    let paths = barn.read_dir().unwrap().map(|file| file.unwrap().path()).filter(|path| path.extension().is_none());
    let blocks = paths.map(|path| decode(&std::fs::read(path).unwrap()).unwrap()).collect();
    let forest = Forest { geneses: Forest::geneses_in(&barn), blocks };

    // By hash: each block, and its bytes with those of all before it.
    let mut sound = BTreeMap::<Hash, (Block, usize)>::new();
    let mut cheapest = BTreeMap::<String, (usize, Hash)>::new();
    forest.replay(|block, cases| {
        let hash = block.header.hash();
        let bytes = encode(block).len() + sound.get(&block.header.parent).map_or(0, |(_, bytes)| *bytes);
        sound.insert(hash, (block.clone(), bytes));
        for case in cases {
            cheapest.entry(case).and_modify(|best| *best = (bytes, hash).min(*best)).or_insert((bytes, hash));
        }
    });

    cheapest.retain(|case, (bytes, _)| case.starts_with(char::is_uppercase) || *bytes <= MOST_BYTES_FOR_A_PAIR);

    let mut pinned = Vec::new();
    for (_, mut hash) in cheapest.values().copied() {
        while let Some((block, _)) = sound.remove(&hash) {
            hash = block.header.parent;
            pinned.push(block);
        }
    }
    pinned.sort_by_key(|block| (block.header.height, block.header.hash()));
    let chains: BTreeSet<_> = pinned.iter().map(|block| block.header.chain).collect();

    assert!(!folder().exists(), "the pins are made");
    std::fs::create_dir_all(folder()).unwrap();
    for (genesis, number) in forest.geneses.iter().filter(|genesis| chains.contains(&genesis.hash())).zip(1..) {
        std::fs::write(folder().join(format!("genesis-{number}.json")), genesis.to_json()).unwrap();
    }
    std::fs::write(folder().join("blocks"), encode(&pinned)).unwrap();
    println!("{} blocks show {} cases", pinned.len(), cheapest.len());
}
