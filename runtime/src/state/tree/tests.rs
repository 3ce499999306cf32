use std::collections::BTreeMap;

use jmt::storage::{LeafNode, NodeKey, TreeReader};
use jmt::{JellyfishMerkleTree, KeyHash};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::node::{Child, Node};
use super::path::Path;
use super::proof::Blake3;
use super::*;
use crate::state::{Changes, MemoryState, Table};
use crate::value::{Bytes, Hash, encode};

/// The same tree, as the `jmt` crate builds it.
#[derive(Default)]
struct Reference(BTreeMap<NodeKey, jmt::storage::Node>);

impl TreeReader for Reference {
    fn get_node_option(&self, key: &NodeKey) -> anyhow::Result<Option<jmt::storage::Node>> {
        Ok(self.0.get(key).cloned())
    }

    fn get_value_option(&self, _: u64, _: KeyHash) -> anyhow::Result<Option<Vec<u8>>> {
        Ok(Some(Vec::new()))
    }

    fn get_rightmost_leaf(&self) -> anyhow::Result<Option<(NodeKey, LeafNode)>> {
        Ok(None)
    }
}

fn any_key(rng: &mut ChaCha8Rng) -> Vec<u8> {
    [Table::MassId, Table::Certificate, Table::Account][rng.random_range(0..3)].key(&rng.random_range(0..3_000_u64))
}

fn some_changes(rng: &mut ChaCha8Rng, count: usize) -> Changes {
    (0..count).map(|_| (any_key(rng), Some(rng.random::<[u8; 9]>().into()))).collect()
}

fn apply(state: &mut MemoryState, height: u64, changes: &Changes) -> Hash {
    let update = TreeUpdate::new(state, height, changes).unwrap();
    state.apply(changes, &update);
    update.root
}

#[test]
fn every_root_and_proof_is_the_one_that_the_jmt_crate_gives() {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut state = MemoryState::default();
    let mut reference = Reference::default();
    for (count, height) in [1, 1, 2, 5, 40, 3_000, 1, 300].into_iter().zip(0..) {
        let changes = some_changes(&mut rng, count);
        let records = changes.iter().map(|(key, value)| (KeyHash(Path::of(key).0), value.clone().unwrap())).collect();
        let tree = JellyfishMerkleTree::<_, Blake3>::new(&reference);
        let (roots, batch) = tree.batch_put_value_sets(vec![records], None, height).unwrap();
        reference.0.extend(batch.node_batch.nodes().clone());
        assert_eq!(apply(&mut state, height, &changes).0, roots[0].0);
        assert_eq!(root_of(&state).unwrap().0, roots[0].0);

        for key in changes.into_keys().take(20).chain((0..40).map(|_| any_key(&mut rng))) {
            let tree = JellyfishMerkleTree::<_, Blake3>::new(&reference);
            let (_, expected) = tree.get_with_proof(KeyHash(Path::of(&key).0), height).unwrap();
            assert_eq!(encode(&StateProof::new(&state, height, &key).unwrap().1), encode(&expected));
        }
    }
}

#[test]
fn a_lost_tree_is_not_taken_for_an_empty_one() {
    let changes = some_changes(&mut ChaCha8Rng::seed_from_u64(0), 1);
    assert!(TreeUpdate::new(&MemoryState::default(), 1, &changes).unwrap_err().is_damage());
}

/// Copies up to `most` chunks, and says how many it took if that was all.
fn copy(source: &MemoryState, root: Hash, copy: &mut MemoryState, most: usize) -> Option<usize> {
    let mut walk = Walk::new(root);
    (1..=most).find(|_| {
        let (chunk, left) = Chunk::of(source, &walk.wanted(), 500).unwrap();
        let mut opened;
        (walk, opened) = std::mem::replace(&mut walk, Walk::new(root)).take(chunk).unwrap();
        assert_eq!(walk.wanted(), left);
        walk.skip_held(copy, &mut opened).unwrap();
        let records = opened.records.into_iter().map(|(key, value)| (key, Some(value))).collect();
        copy.write(&records);
        copy.write_nodes(opened.nodes);
        walk.wanted().is_empty()
    })
}

#[test]
fn a_copy_that_is_cut_short_goes_on_under_a_later_root_and_fetches_little_twice() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut source = MemoryState::default();
    let first = apply(&mut source, 0, &some_changes(&mut rng, 2_000));
    let whole = copy(&source, first, &mut MemoryState::default(), usize::MAX).unwrap();

    let mut held = MemoryState::default();
    assert_eq!(copy(&source, first, &mut held, whole * 3 / 4), None);
    let later = apply(&mut source, 1, &some_changes(&mut rng, 5));
    assert!(copy(&source, later, &mut held, whole / 2).is_some());
    assert_eq!(root_of(&held), Ok(later));
    let more = some_changes(&mut rng, 2_000);
    assert_eq!(apply(&mut held, 2, &more), apply(&mut source, 2, &more));
}

#[test]
fn no_altered_chunk_gets_through() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut source = MemoryState::default();
    let root = apply(&mut source, 0, &some_changes(&mut rng, 30));
    let (chunk, _) = Chunk::of(&source, &Walk::new(root).wanted(), usize::MAX).unwrap();
    let take = |chunk| Walk::new(root).take(chunk).map(|(walk, _)| walk.wanted().is_empty());
    assert_eq!(take(chunk.clone()), Ok(true));
    assert_eq!(take(Chunk::default()), Err(BadChunk));
    let mut padded = chunk.clone();
    padded.0[0].1.push(Bytes(vec![0; 100]));
    assert_eq!(take(padded), Err(BadChunk));

    let bytes = encode(&chunk);
    for place in 0..bytes.len() {
        let mut altered = bytes.clone();
        altered[place] ^= 1 << rng.random_range(0..8);
        assert!(crate::value::decode(&altered).ok().is_none_or(|chunk| take(chunk).is_err()), "byte {place}");
    }
}

#[test]
fn a_leaf_that_is_passed_off_as_a_node_leaves_its_parent_unstored() {
    let mut source = MemoryState::default();
    let keys = [Table::Charter, Table::Clock, Table::Counter].map(|table| table.key(&()));
    let root = apply(&mut source, 0, &keys.iter().map(|key| (key.clone(), Some(vec![7]))).collect());
    let (mut chunk, _) = Chunk::of(&source, &Walk::new(root).wanted(), usize::MAX).unwrap();
    let (encoded, mut records) = chunk.0.pop().unwrap();
    let mut parent = Node::decode(&encoded.0).unwrap();
    let leaf = parent.0[3].unwrap();
    parent.0[3] = Some(Child { key: None, ..leaf });
    let record = records.pop().unwrap();
    chunk.0.push((Bytes(parent.encode().unwrap()), records));

    let (walk, opened) = Walk::new(root).take(chunk).unwrap();
    assert!(opened.nodes.iter().all(|(_, stored)| Node::decode(stored).unwrap().children().count() == 0));
    let mut alone = Node::default();
    alone.0[usize::from(Path::of(&keys[2]).step(2))] = Some(leaf);
    assert!(walk.take(Chunk(vec![(Bytes(alone.encode().unwrap()), vec![record])])).is_err());
}
