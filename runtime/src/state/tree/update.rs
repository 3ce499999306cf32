//! Hashing a block's records into the tree.
//!
//! The nodes on their ways are read first. The rest needs no storage, so large subtrees are hashed side by side.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rayon::prelude::*;

use super::node::{Child, Node, leaf_hash, stored};
use super::path::{Path, below, node_key};
use crate::state::{Changes, Fault, State, Table};
use crate::value::Hash;

/// Fewer leaves than this are not worth waking other threads for.
const LEAVES_PER_THREAD: usize = 1_024;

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
        let records = changes.iter().take_while(|(key, _)| Table::of(key).is_some());
        let records: Vec<_> = records.filter_map(|(key, value)| Some((key, value.as_ref()?))).collect();
        if records.is_empty() {
            return Err(Fault::new("a block must change a record"));
        }
        let leaves = records.into_par_iter().with_min_len(LEAVES_PER_THREAD).map(|(key, value)| Leaf::of(key, value));
        let mut leaves: Vec<_> = leaves.collect();
        leaves.sort_unstable_by_key(|leaf| leaf.path);

        let is_first = height == 0 && state.tree_node(&node_key(&[]))?.is_none();
        let before = if is_first { None } else { Some(Touched::read(state, &[], &leaves)?) };
        let mut nodes = Vec::new();
        let root = rebuild(before.as_ref(), &[], &leaves, &mut nodes)?;
        Ok(Self { root, nodes: nodes.into_iter().collect() })
    }
}

#[derive(Clone, Copy)]
struct Leaf<'a> {
    path: Path,
    key: &'a [u8],
    hash: Hash,
}

impl<'a> Leaf<'a> {
    fn of(key: &'a [u8], value: &[u8]) -> Self {
        let path = Path::of(key);
        Self { path, key, hash: leaf_hash(path, value) }
    }
}

/// Sorted leaves, by the child that they go to from a node at `depth`.
fn by_step<'a, 'b>(leaves: &'b [Leaf<'a>], depth: usize) -> impl Iterator<Item = (u8, &'b [Leaf<'a>])> {
    let groups = leaves.chunk_by(move |one, next| one.path.step(depth) == next.path.step(depth));
    groups.map(move |group| (group[0].path.step(depth), group))
}

/// A stored node, and those below it that new leaves go through.
struct Touched {
    bytes: Vec<u8>,
    below: Vec<(u8, Touched)>,
}

impl Touched {
    fn read(state: &dyn State, steps: &[u8], leaves: &[Leaf]) -> Result<Self, Fault> {
        let bytes = stored(state, steps)?;
        let node = Node::read(&bytes)?;
        let through_nodes = by_step(leaves, steps.len())
            .filter(|(step, _)| node.0[usize::from(*step)].is_some_and(|child| child.key.is_none()));
        let read = |(step, group)| Ok((step, Self::read(state, &below(steps, step), group)?));
        Ok(Self { below: through_nodes.map(read).collect::<Result<_, Fault>>()?, bytes })
    }
}

/// Nodes with their keys, in order.
type Written = Vec<(Vec<u8>, Vec<u8>)>;

/// Puts `leaves` into the node at `steps`, or into a new one, and gives its hash.
fn rebuild(before: Option<&Touched>, steps: &[u8], leaves: &[Leaf], written: &mut Written) -> Result<Hash, Fault> {
    if steps.len() == Path::STEPS {
        return Err(Fault::new("two records have one place in the state tree"));
    }
    let old = before.map(|before| Node::read(&before.bytes)).transpose()?.unwrap_or_default();
    let place = written.len();
    written.push((node_key(steps), Vec::new()));

    let graft = |step: u8, group, written: &mut Written| {
        let touched = before.and_then(|before| before.below.iter().find(|(at, _)| *at == step)).map(|(_, it)| it);
        let group = with_the_leaf_in_their_way(group, old.0[usize::from(step)]);
        Ok::<_, Fault>(match (touched, &*group) {
            (None, [only]) => Child { hash: only.hash, key: Some(only.key) },
            _ => Child { hash: rebuild(touched, &below(steps, step), &group, written)?, key: None },
        })
    };
    let mut node = Node(old.0);
    if leaves.len() < 2 * LEAVES_PER_THREAD {
        for (step, group) in by_step(leaves, steps.len()) {
            node.0[usize::from(step)] = Some(graft(step, group, written)?);
        }
    } else {
        let apart = |(step, group)| {
            let mut own = Written::new();
            graft(step, group, &mut own).map(|child| (step, child, own))
        };
        let groups = Vec::from_iter(by_step(leaves, steps.len()));
        for (step, child, own) in groups.into_par_iter().map(apart).collect::<Result<Vec<_>, _>>()? {
            node.0[usize::from(step)] = Some(child);
            written.extend(own);
        }
    }
    written[place].1 = node.encode()?;
    Ok(node.whole().hash())
}

/// A leaf that others come to share a place with moves down with them, unless one of them replaces it.
fn with_the_leaf_in_their_way<'a, 'b>(leaves: &'b [Leaf<'a>], there: Option<Child<'a>>) -> Cow<'b, [Leaf<'a>]> {
    match there {
        Some(Child { hash, key: Some(key) }) if leaves.iter().all(|leaf| leaf.key != key) => {
            let old = Leaf { path: Path::of(key), key, hash };
            let (before, after) = leaves.split_at(leaves.partition_point(|leaf| leaf.path < old.path));
            [before, &[old], after].concat().into()
        }
        _ => leaves.into(),
    }
}
