//! A whole state in memory, for genesis, replays and simulations.

use std::collections::BTreeMap;

use super::{Changes, Entries, Fault, Span, State, TreeUpdate};

/// Records, index entries and the state tree, with nothing on disk. The default is the empty state before block 0.
#[derive(Clone, Default)]
pub struct MemoryState {
    entries: BTreeMap<Vec<u8>, Vec<u8>>,
    tree: BTreeMap<Vec<u8>, Vec<u8>>,
}

impl MemoryState {
    /// Moves on by one block.
    pub fn apply(&mut self, changes: &Changes, tree: &TreeUpdate) {
        self.write(changes);
        self.tree.extend(tree.nodes.clone());
    }

    /// Stores nodes of the tree, as a walk gives them.
    #[doc(hidden)]
    pub fn write_nodes(&mut self, nodes: Vec<(Vec<u8>, Vec<u8>)>) {
        self.tree.extend(nodes);
    }

    /// Changes records, and leaves the tree as it is.
    pub fn write(&mut self, changes: &Changes) {
        for (key, value) in changes {
            match value {
                Some(value) => self.entries.insert(key.clone(), value.clone()),
                None => self.entries.remove(key),
            };
        }
    }
}

impl State for MemoryState {
    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        Ok(self.entries.get(key).cloned())
    }

    fn scan(&self, span: &Span) -> Entries<'_> {
        Box::new(span.over(&self.entries).map(|(key, value)| Ok((key.clone(), value.clone()))))
    }

    fn tree_node(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        Ok(self.tree.get(key).cloned())
    }
}
