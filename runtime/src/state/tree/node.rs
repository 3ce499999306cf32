//! One stored node: four levels of the binary tree.

use super::path::{Path, node_key};
use crate::state::{Fault, State};
use crate::value::Hash;

/// Stands for a subtree with no leaf.
pub(super) const EMPTY: Hash = Hash(*b"SPARSE_MERKLE_PLACEHOLDER_HASH__");

pub(super) fn value_hash(value: &[u8]) -> Hash {
    Hash(blake3::hash(value).into())
}

pub(super) fn leaf_hash(path: Path, value: &[u8]) -> Hash {
    pair_hash(b"JMT::LeafNode", &path.0, &value_hash(value).0)
}

pub(super) fn fork_hash(left: Hash, right: Hash) -> Hash {
    pair_hash(b"JMT::IntrnalNode", &left.0, &right.0)
}

/// Gathering so few bytes beats setting up a streaming hasher.
fn pair_hash(domain: &[u8], first: &[u8; 32], second: &[u8; 32]) -> Hash {
    let mut bytes = [0; 80];
    let length = domain.len() + 64;
    bytes[..domain.len()].copy_from_slice(domain);
    bytes[domain.len()..][..32].copy_from_slice(first);
    bytes[length - 32..length].copy_from_slice(second);
    value_hash(&bytes[..length])
}

#[derive(Clone, Copy)]
pub(super) struct Child<'a> {
    pub hash: Hash,
    /// Its record's, if it is a leaf. Any other child is a node, with two leaves or more below it.
    pub key: Option<&'a [u8]>,
}

/// Stored as two bitmaps, of its children and of the leaves among them, and then each child's hash and a leaf's key.
#[derive(Default)]
pub(super) struct Node<'a>(pub [Option<Child<'a>>; 16]);

impl<'a> Node<'a> {
    pub fn decode(mut bytes: &'a [u8]) -> Option<Self> {
        let children = take_number(&mut bytes)?;
        let leaves = take_number(&mut bytes)?;
        let mut node = Self::default();
        for (step, child) in node.0.iter_mut().enumerate().filter(|(step, _)| children >> step & 1 == 1) {
            let hash = Hash(*bytes.split_off(..32)?.first_chunk()?);
            let length = if leaves >> step & 1 == 1 { Some(take_number(&mut bytes)?) } else { None };
            let key = length.map_or(Some(None), |length| bytes.split_off(..usize::from(length)).map(Some))?;
            *child = Some(Child { hash, key });
        }
        (bytes.is_empty() && leaves & !children == 0).then_some(node)
    }

    /// As [`Node::decode`], for bytes from our own storage.
    pub fn read(bytes: &'a [u8]) -> Result<Self, Fault> {
        Self::decode(bytes).ok_or_else(|| Fault::damage("a node of the state tree is unreadable"))
    }

    pub fn encode(&self) -> Result<Vec<u8>, Fault> {
        let bitmap = |counts: fn(&Child) -> bool| {
            self.children().filter(|(_, child)| counts(child)).fold(0_u16, |bits, (step, _)| bits | 1 << step)
        };
        let length: usize = self.children().map(|(_, child)| 32 + child.key.map_or(0, |key| 2 + key.len())).sum();
        let mut bytes = Vec::with_capacity(4 + length);
        bytes.extend(bitmap(|_| true).to_le_bytes());
        bytes.extend(bitmap(|child| child.key.is_some()).to_le_bytes());
        for (_, Child { hash, key }) in self.children() {
            bytes.extend(hash.0);
            if let Some(key) = key {
                bytes.extend(u16::try_from(key.len()).map_err(Fault::new)?.to_le_bytes());
                bytes.extend_from_slice(key);
            }
        }
        Ok(bytes)
    }

    pub fn children(&self) -> impl DoubleEndedIterator<Item = (u8, Child<'a>)> {
        (0..16).zip(&self.0).filter_map(|(step, child)| Some((step, (*child)?)))
    }

    pub fn whole(&self) -> Part<'_> {
        Part { first: 0, children: &self.0 }
    }
}

fn take_number(bytes: &mut &[u8]) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.split_off(..2)?.first_chunk()?))
}

/// The bytes of a node that its parent names.
pub(super) fn stored(state: &dyn State, steps: &[u8]) -> Result<Vec<u8>, Fault> {
    state.tree_node(&node_key(steps))?.ok_or_else(|| Fault::damage("a node of the state tree is missing"))
}

/// The bytes of a record that a leaf names.
pub(super) fn record(state: &dyn State, key: &[u8]) -> Result<Vec<u8>, Fault> {
    state.get(key)?.ok_or_else(|| Fault::damage("the state tree names a record that is missing"))
}

/// The children under one point of the binary tree: all of a node's, or a half, a quarter, an eighth or one.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub first: u8,
    children: &'a [Option<Child<'a>>],
}

pub(super) enum Shape<'a> {
    Empty,
    /// A leaf stands as high as it is alone. A node stands at the bottom.
    Child(u8, Child<'a>),
    Fork(Part<'a>, Part<'a>),
}

impl<'a> Part<'a> {
    pub fn shape(self) -> Shape<'a> {
        let mut present = (self.first..).zip(self.children).filter_map(|(step, child)| Some((step, child.as_ref()?)));
        match (present.next(), present.next()) {
            (None, _) => Shape::Empty,
            (Some((step, only)), None) if only.key.is_some() || self.children.len() == 1 => Shape::Child(step, *only),
            _ => {
                let (left, right) = self.children.split_at(self.children.len() / 2);
                let middle = left.iter().fold(self.first, |step, _| step + 1);
                Shape::Fork(Self { children: left, ..self }, Self { first: middle, children: right })
            }
        }
    }

    pub fn hash(self) -> Hash {
        match self.shape() {
            Shape::Empty => EMPTY,
            Shape::Child(_, child) => child.hash,
            Shape::Fork(left, right) => fork_hash(left.hash(), right.hash()),
        }
    }
}
