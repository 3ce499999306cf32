//! The Jellyfish Merkle tree over all records, whose root is in every header.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use jmt::proof::SparseMerkleProof;
use jmt::storage::{LeafNode, Node, NodeKey, TreeReader};
use jmt::{JellyfishMerkleTree, KeyHash, RootHash, SimpleHasher};

use super::{Changes, Fault, State, Table};
use crate::value::{Hash, decode, encode};

/// Nearly all that the tree hashes is one short node, for which gathering the bytes beats setting up a streaming
/// hasher.
struct Blake3(Vec<u8>);

impl SimpleHasher for Blake3 {
    fn new() -> Self {
        Self(Vec::with_capacity(80))
    }

    fn update(&mut self, data: &[u8]) {
        self.0.extend_from_slice(data);
    }

    fn finalize(self) -> [u8; 32] {
        blake3::hash(&self.0).into()
    }
}

/// The way to a record's leaf: its table, then four bytes that its neighbours in time share, then its key's hash.
///
/// Records that are written together, such as certificates with consecutive numbers, then share most of their way, and
/// a block rewrites few inner nodes. The 27 bytes or more of hash keep any two keys apart.
fn key_hash(key: &[u8]) -> KeyHash {
    let mut path = Hash::of_bytes("daucus/state-key", key).0;
    let neighbourhood = match Table::of(key) {
        // These keys end with a number that counts up; a balance's with its certificate's.
        Some(Table::Certificate | Table::Balance | Table::Purchase | Table::Rewards | Table::Retirement) => {
            key.last_chunk::<4>()
        }
        // The minute, which the gross weight follows.
        Some(Table::Load) => key.split_last_chunk::<8>().and_then(|(start, _)| start.last_chunk()),
        _ => None,
    };
    path.iter_mut()
        .zip(key.first().into_iter().chain(neighbourhood.into_iter().flatten()))
        .for_each(|(step, byte)| *step = *byte);
    KeyHash(path)
}

/// A node is kept under its path alone, so each replaces the one before: only the latest tree is ever read.
fn node_key(key: &NodeKey) -> Vec<u8> {
    // The first byte is for the root's sake, whose path is empty.
    [0].into_iter().chain(key.nibble_path().nibbles().map(u8::from)).collect()
}

/// The tree as `jmt` reads it. Values are kept as records, not in the tree, so a proof brings its own.
struct Nodes<'a> {
    state: &'a dyn State,
    value: Option<&'a [u8]>,
}

impl TreeReader for Nodes<'_> {
    fn get_node_option(&self, key: &NodeKey) -> anyhow::Result<Option<Node>> {
        Ok(self.state.tree_node(&node_key(key))?.map(|bytes| decode(&bytes)).transpose()?)
    }

    fn get_value_option(&self, _: u64, _: KeyHash) -> anyhow::Result<Option<Vec<u8>>> {
        Ok(self.value.map(<[u8]>::to_vec))
    }

    fn get_rightmost_leaf(&self) -> anyhow::Result<Option<(NodeKey, LeafNode)>> {
        anyhow::bail!("the tree is never restored in chunks")
    }
}

/// What one block does to the tree.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TreeUpdate {
    /// The root of all records after the block, which its header holds as `state_root`.
    pub root: Hash,
    /// The nodes that are new or changed, by key. None is ever removed, since no record is.
    pub nodes: BTreeMap<Vec<u8>, Vec<u8>>,
}

impl TreeUpdate {
    /// Hashes the records among `changes`, of which there must be one at least, into the tree below `height`.
    pub fn new(state: &dyn State, height: u64, changes: &Changes) -> Result<Self, Fault> {
        let records: Vec<_> = changes
            .iter()
            .filter(|(key, _)| Table::of(key).is_some())
            .filter_map(|(key, value)| Some((key_hash(key), value.clone()?)))
            .collect();
        if records.is_empty() {
            return Err(Fault::new("a block must change a record"));
        }
        let nodes = Nodes { state, value: None };
        let tree = JellyfishMerkleTree::<_, Blake3>::new(&nodes);
        let (roots, batch) = tree.batch_put_value_sets(vec![records], None, height).map_err(Fault::new)?;
        Ok(Self {
            root: Hash(roots.first().ok_or_else(|| Fault::new("the tree gave no root"))?.0),
            nodes: batch.node_batch.nodes().iter().map(|(key, node)| (node_key(key), encode(node))).collect(),
        })
    }
}

/// Shows that a key has a given value under a state root, or none.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct StateProof(SparseMerkleProof<Blake3>);

impl StateProof {
    /// The stored value of `key` in `state`, which is as of `height`, with its proof.
    pub fn new(state: &dyn State, height: u64, key: &[u8]) -> Result<(Option<Vec<u8>>, Self), Fault> {
        let value = state.get(key)?;
        let nodes = Nodes { state, value: value.as_deref() };
        let (_, proof) = JellyfishMerkleTree::new(&nodes).get_with_proof(key_hash(key), height).map_err(Fault::new)?;
        Ok((value, Self(proof)))
    }

    /// Whether it proves that `key` holds the stored bytes `value` under `root` or, with `None`, that it is unused.
    pub fn shows(&self, root: &Hash, key: &[u8], value: Option<&[u8]>) -> bool {
        self.0.verify(RootHash(root.0), key_hash(key), value).is_ok()
    }
}
