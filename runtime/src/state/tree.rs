//! The Jellyfish Merkle tree over all records, whose root is in every header.

use borsh::{BorshDeserialize, BorshSerialize};
use jmt::proof::SparseMerkleProof;
use jmt::storage::{LeafNode, Node, NodeKey, TreeReader};
use jmt::{JellyfishMerkleTree, KeyHash, RootHash, SimpleHasher};

use super::{Changes, Fault, State, Table};
use crate::value::{Hash, decode, encode};

struct Blake3(blake3::Hasher);

impl SimpleHasher for Blake3 {
    fn new() -> Self {
        Self(blake3::Hasher::new())
    }

    fn update(&mut self, data: &[u8]) {
        self.0.update(data);
    }

    fn finalize(self) -> [u8; 32] {
        self.0.finalize().into()
    }
}

fn key_hash(key: &[u8]) -> KeyHash {
    KeyHash(Hash::of_bytes("daucus/state-key", key).0)
}

/// Height first and big-endian, so that each block's nodes are written after all earlier ones.
fn node_key(key: &NodeKey) -> Vec<u8> {
    let path = key.nibble_path();
    key.version().to_be_bytes().into_iter().chain(path.nibbles().map(u8::from)).collect()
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
pub struct TreeUpdate {
    pub root: Hash,
    /// New nodes, by key.
    pub nodes: Vec<(Vec<u8>, Vec<u8>)>,
    /// The keys of nodes that only earlier heights use.
    pub stale: Vec<Vec<u8>>,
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
            stale: batch.stale_node_index_batch.iter().map(|stale| node_key(&stale.node_key)).collect(),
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

    pub fn shows(&self, root: &Hash, key: &[u8], value: Option<&[u8]>) -> bool {
        self.0.verify(RootHash(root.0), key_hash(key), value).is_ok()
    }
}
