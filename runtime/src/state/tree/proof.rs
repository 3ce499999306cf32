//! Proofs of one record, or of its absence.

use borsh::{BorshDeserialize, BorshSerialize};
use jmt::proof::SparseMerkleProof;
use jmt::{KeyHash, RootHash, SimpleHasher};

use super::node::{Child, Node, Part, Shape, record, stored, value_hash};
use super::path::{Path, below};
use crate::state::{Fault, State};
use crate::value::{Hash, decode, encode};

pub(super) struct Blake3(Vec<u8>);

impl SimpleHasher for Blake3 {
    fn new() -> Self {
        Self(Vec::with_capacity(80))
    }

    fn update(&mut self, data: &[u8]) {
        self.0.extend_from_slice(data);
    }

    fn finalize(self) -> [u8; 32] {
        value_hash(&self.0).0
    }
}

/// A leaf's path, and its value's hash.
type OpenLeaf = ([u8; 32], Hash);

/// What lies beside the way to a leaf, as `jmt` encodes it.
#[derive(BorshSerialize)]
enum Sibling {
    Empty,
    Fork(Hash, Hash),
    Leaf(OpenLeaf),
}

impl Sibling {
    /// For a part of the node at `steps`.
    fn of(state: &dyn State, steps: &[u8], part: Part) -> Result<Self, Fault> {
        Ok(match part.shape() {
            Shape::Empty => Self::Empty,
            Shape::Fork(left, right) => Self::Fork(left.hash(), right.hash()),
            Shape::Child(_, Child { key: Some(key), .. }) => Self::Leaf(open_leaf(state, key)?),
            Shape::Child(step, _) => {
                let steps = below(steps, step);
                Self::of(state, &steps, Node::read(&stored(state, &steps)?)?.whole())?
            }
        })
    }
}

fn open_leaf(state: &dyn State, key: &[u8]) -> Result<OpenLeaf, Fault> {
    Ok((Path::of(key).0, value_hash(&record(state, key)?)))
}

/// Follows `path` down from the node at `steps`, noting each sibling, to the leaf that it ends at, if any.
fn descend(
    state: &dyn State,
    path: Path,
    steps: &[u8],
    siblings: &mut Vec<Sibling>,
) -> Result<Option<OpenLeaf>, Fault> {
    let bytes = stored(state, steps)?;
    let node = Node::read(&bytes)?;
    let mut part = node.whole();
    loop {
        match part.shape() {
            Shape::Empty => return Ok(None),
            Shape::Child(_, Child { key: Some(key), .. }) => return open_leaf(state, key).map(Some),
            Shape::Child(step, _) => return descend(state, path, &below(steps, step), siblings),
            Shape::Fork(left, right) => {
                let (own, other) = if path.step(steps.len()) < right.first { (left, right) } else { (right, left) };
                siblings.push(Sibling::of(state, steps, other)?);
                part = own;
            }
        }
    }
}

/// Shows that a key has a given value under a state root, or none.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct StateProof(SparseMerkleProof<Blake3>);

impl StateProof {
    /// The stored value of `key` in `state`, which is as of `height`, with its proof.
    pub fn new(state: &dyn State, _height: u64, key: &[u8]) -> Result<(Option<Vec<u8>>, Self), Fault> {
        let mut siblings = Vec::new();
        let leaf = descend(state, Path::of(key), &[], &mut siblings)?;
        siblings.reverse();
        // The crate has no other way to make a proof from its parts.
        Ok((state.get(key)?, decode(&encode(&(leaf, siblings))).map_err(Fault::new)?))
    }

    /// Whether it proves that `key` holds the stored bytes `value` under `root` or, with `None`, that it is unused.
    pub fn shows(&self, root: &Hash, key: &[u8], value: Option<&[u8]>) -> bool {
        self.0.verify(RootHash(root.0), KeyHash(Path::of(key).0), value).is_ok()
    }
}
