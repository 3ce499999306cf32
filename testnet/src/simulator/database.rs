//! What a machine's database holds.

use std::collections::BTreeMap;
use std::sync::Arc;

use daucus_genesis::Genesis;
use daucus_node::join::{Archive, Standing};
use daucus_node::replica::VotingHeight;
use daucus_runtime::chain::{CertifiedBlock, Commit, Executed, Header, Receipt, ValidatorSet};
use daucus_runtime::state::{Fault, MemoryState, Record, State};

/// Clones are cheap.
#[derive(Clone)]
pub struct Database {
    pub state: Arc<MemoryState>,
    /// The part of a later state that has been fetched.
    pub fetched: Arc<MemoryState>,
    pub standing: Standing,
    pub headers: BTreeMap<u64, Arc<(Header, Commit)>>,
    pub blocks: BTreeMap<u64, Arc<(CertifiedBlock, Vec<Receipt>)>>,
    pub validator_changes: BTreeMap<u64, Arc<ValidatorSet>>,
    pub voting: Option<VotingHeight>,
}

impl Database {
    pub fn new(genesis: &Genesis) -> Self {
        let mut database = Self {
            state: Arc::new(genesis.state().0),
            fetched: Arc::default(),
            standing: Standing::Whole,
            headers: BTreeMap::new(),
            blocks: BTreeMap::new(),
            validator_changes: BTreeMap::new(),
            voting: None,
        };
        database.add_executed(genesis.block(), &Commit::default());
        database
    }

    pub fn tip(&self) -> &Header {
        &self.headers.values().next_back().expect("it has block 0").0
    }

    pub fn add_executed(&mut self, executed: &Executed, commit: &Commit) {
        let stored = executed.changes.get(&ValidatorSet::TABLE.key(&())).and_then(Option::as_ref);
        let successors = stored.and_then(|stored| ValidatorSet::from_stored(stored).ok());
        let certified = CertifiedBlock { block: executed.block.clone(), commit: commit.clone() };
        self.add_block(certified, executed.receipts.clone(), successors);
    }

    pub fn add_block(&mut self, certified: CertifiedBlock, receipts: Vec<Receipt>, successors: Option<ValidatorSet>) {
        self.add_header(&certified.block.header, &certified.commit, successors);
        self.blocks.insert(certified.block.header.height, Arc::new((certified, receipts)));
    }

    pub fn add_header(&mut self, header: &Header, commit: &Commit, successors: Option<ValidatorSet>) {
        self.headers.insert(header.height, Arc::new((header.clone(), commit.clone())));
        self.validator_changes.extend(successors.map(|set| (header.height, Arc::new(set))));
    }
}

impl Archive for Database {
    fn state(&self) -> &dyn State {
        &*self.state
    }

    fn height(&self) -> u64 {
        self.tip().height
    }

    fn header(&self, height: u64) -> Result<Option<(Header, Commit)>, Fault> {
        Ok(self.headers.get(&height).map(|it| (**it).clone()))
    }

    fn block(&self, height: u64) -> Result<Option<(CertifiedBlock, Vec<Receipt>)>, Fault> {
        Ok(self.blocks.get(&height).map(|it| (**it).clone()))
    }

    fn validator_changes(&self) -> Result<Vec<(u64, ValidatorSet)>, Fault> {
        Ok(self.validator_changes.iter().map(|(height, set)| (*height, (**set).clone())).collect())
    }
}
