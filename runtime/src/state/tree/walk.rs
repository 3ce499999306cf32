//! Going through a whole state in chunks, each of which is checked against the root as it comes.
//!
//! Nodes come parents first, with the records of their leaves. A node's hash is known from its parent, so no chunk needs
//! a proof. A node is handed on only once all below it has been, so a stored node always stands for a whole subtree.

use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};

use super::node::{Child, EMPTY, Node, Shape, fork_hash, leaf_hash, record};
use super::path::{Path, below, node_key};
use crate::state::{Fault, State, Table};
use crate::value::{Bytes, Hash, List};

/// The steps from the root to a node.
pub type Branch = List<u8, { Path::STEPS }>;

/// Nodes in the order of a walk, each with the records of its leaves.
#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize, BorshSchema)]
pub struct Chunk(pub Vec<(Bytes, Vec<Bytes>)>);

impl Chunk {
    /// The start of the subtrees that are `wanted`, until it has `enough` bytes, and the subtrees that are then left.
    pub fn of(state: &dyn State, wanted: &[Branch], enough: usize) -> Result<(Self, Vec<Branch>), Fault> {
        let mut chunk = Self::default();
        let mut bytes = 0;
        let mut ahead: Vec<_> = wanted.iter().rev().map(|branch| branch.to_vec()).collect();
        while let Some(steps) = ahead.pop_if(|_| bytes < enough) {
            // Only the asker's word says that a wanted one exists.
            let Some(encoded) = state.tree_node(&node_key(&steps))? else { break };
            let node = Node::read(&encoded)?;
            let keys = node.children().filter_map(|(_, child)| child.key);
            let records = keys.map(|key| record(state, key).map(Bytes));
            let records = records.collect::<Result<Vec<_>, _>>()?;
            let nodes = node.children().rev().filter(|(_, child)| child.key.is_none());
            ahead.extend(nodes.map(|(step, _)| below(&steps, step)));
            bytes += encoded.len() + records.iter().map(|record| record.0.len()).sum::<usize>();
            chunk.0.push((Bytes(encoded), records));
        }
        Ok((chunk, ahead.into_iter().rev().filter_map(|steps| steps.try_into().ok()).collect()))
    }
}

/// A chunk is not the next part of the state that the root commits to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not what the state root commits to")]
pub struct BadChunk;

/// What a chunk gave, by key.
#[derive(Default)]
pub struct Opened {
    /// Each is under the root.
    pub records: Vec<(Vec<u8>, Vec<u8>)>,
    /// To be stored in this order, together with the records.
    pub nodes: Vec<(Vec<u8>, Vec<u8>)>,
}

enum Ahead {
    Wanted(Vec<u8>, Hash),
    /// It waits for what is below it. Until then, nothing shows that its children are the nodes that it says they are.
    Unfinished(Vec<u8>, Vec<u8>),
}

/// How far one source has come with the state under a root. Another source must start afresh.
pub struct Walk {
    /// The next is last.
    ahead: Vec<Ahead>,
}

impl Walk {
    /// At the start.
    pub fn new(root: Hash) -> Self {
        Self { ahead: vec![Ahead::Wanted(Vec::new(), root)] }
    }

    /// The subtrees that are still to come, in order. There are none at the end.
    pub fn wanted(&self) -> Vec<Branch> {
        let steps = self.ahead.iter().rev().filter_map(|ahead| match ahead {
            Ahead::Wanted(steps, _) => steps.clone().try_into().ok(),
            Ahead::Unfinished(..) => None,
        });
        steps.collect()
    }

    /// Checks the next chunk, which must not be empty.
    pub fn take(mut self, chunk: Chunk) -> Result<(Self, Opened), BadChunk> {
        let mut opened = Opened::default();
        if chunk.0.is_empty() {
            return Err(BadChunk);
        }
        for (Bytes(encoded), records) in chunk.0 {
            let Some(Ahead::Wanted(steps, hash)) = self.ahead.pop() else { return Err(BadChunk) };
            let node = Node::decode(&encoded).ok_or(BadChunk)?;
            let is_a_node = steps.is_empty() || matches!(node.whole().shape(), Shape::Fork(..));
            if !is_a_node || steps.len() == Path::STEPS || node.whole().hash() != hash {
                return Err(BadChunk);
            }
            let mut records = records.into_iter();
            let mut wanted = Vec::new();
            for (step, Child { hash, key }) in node.children() {
                let Some(key) = key else {
                    wanted.push(Ahead::Wanted(below(&steps, step), hash));
                    continue;
                };
                let Bytes(value) = records.next().ok_or(BadChunk)?;
                let path = Path::of(key);
                // A leaf that is alone could be moved without changing any hash.
                if leaf_hash(path, &value) != hash || path.step(steps.len()) != step {
                    return Err(BadChunk);
                }
                opened.records.push((key.into(), value));
            }
            if records.next().is_some() {
                return Err(BadChunk);
            }
            self.ahead.push(Ahead::Unfinished(steps, encoded));
            self.ahead.extend(wanted.into_iter().rev());
            self.hand_on(&mut opened);
        }
        // What an earlier walk stored in their places stands for whole subtrees no longer.
        for ahead in &self.ahead {
            if let Ahead::Unfinished(steps, _) = ahead {
                opened.nodes.push((node_key(steps), Node::default().encode().map_err(|_| BadChunk)?));
            }
        }
        Ok((self, opened))
    }

    /// Passes over the wanted subtrees that `state` holds already.
    pub fn skip_held(&mut self, state: &dyn State, opened: &mut Opened) -> Result<(), Fault> {
        for ahead in std::mem::take(&mut self.ahead) {
            if let Ahead::Wanted(steps, hash) = &ahead
                && let Some(held) = state.tree_node(&node_key(steps))?
                && Node::read(&held)?.whole().hash() == *hash
            {
                continue;
            }
            self.ahead.push(ahead);
        }
        self.hand_on(opened);
        Ok(())
    }

    fn hand_on(&mut self, opened: &mut Opened) {
        while let Some(Ahead::Unfinished(steps, node)) = self.ahead.pop_if(|it| matches!(it, Ahead::Unfinished(..))) {
            opened.nodes.push((node_key(&steps), node));
        }
    }
}

/// The root of a state's records, without its tree. This takes 64 bytes of memory for each.
pub fn root_of(state: &dyn State) -> Result<Hash, Fault> {
    let records = Table::ALL.iter().flat_map(|table| state.scan(&table.span(&())));
    let leaves = records.map(|record| record.map(|(key, value)| (Path::of(&key), leaf_hash(Path::of(&key), &value))));
    let mut leaves = leaves.collect::<Result<Vec<_>, _>>()?;
    leaves.sort_unstable_by_key(|(path, _)| *path);
    Ok(hash_below(&leaves, 0))
}

fn hash_below(leaves: &[(Path, Hash)], bit: usize) -> Hash {
    match leaves {
        [] => EMPTY,
        [(_, only)] => *only,
        _ => {
            let goes_left = |(path, _): &(Path, Hash)| path.step(bit / 4) >> (3 - bit % 4) & 1 == 0;
            let (left, right) = leaves.split_at(leaves.partition_point(goes_left));
            fork_hash(hash_below(left, bit + 1), hash_below(right, bit + 1))
        }
    }
}
