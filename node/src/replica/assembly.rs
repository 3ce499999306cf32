//! Making blocks from their outlines, out of the transactions at hand and those that arrive.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use daucus_runtime::chain::{Block, Commit, Verified};
use daucus_runtime::limits;
use daucus_runtime::value::Hash;

use super::chain::Chain;
use super::packet::{Outline, ShortId};
use super::{Peer, SignedProposal};

/// An honest proposer's block for this height, and its block for the next.
const PROPOSALS_PER_PROPOSER: usize = 2;

/// What the blocks are for.
pub(super) enum Errand {
    Proposal(SignedProposal),
    /// They are final, by these commits.
    CatchingUp(Vec<Commit>),
}

pub(super) struct Assembly {
    pub purpose: Errand,
    /// Who sent the outlines, and is asked for what they lack.
    pub source: Peer,
    outlines: Vec<Arc<Outline>>,
    found: HashMap<ShortId, Verified>,
    found_bytes: usize,
    missing: BTreeSet<ShortId>,
    /// Set if it cannot be finished, so that the blocks must be fetched whole.
    is_spoilt: bool,
}

impl Assembly {
    pub fn new(purpose: Errand, source: Peer, outlines: Vec<Arc<Outline>>, chain: &Chain) -> Self {
        let ids = || outlines.iter().flat_map(|outline| outline.transactions.iter().copied());
        let missing: BTreeSet<_> = ids().take(limits::TRANSACTIONS_PER_BLOCK).collect();
        // Together they may be as large as one block, and name nothing twice.
        let is_spoilt = missing.len() != ids().count();
        let at_hand: Vec<_> = missing.iter().filter_map(|id| Some((*id, chain.held(id)?))).collect();
        let mut assembly =
            Self { purpose, source, outlines, found: HashMap::new(), found_bytes: 0, missing, is_spoilt };
        for (id, tx) in at_hand {
            assembly.supply(id, tx);
        }
        assembly
    }

    fn supply(&mut self, id: ShortId, tx: &Verified) {
        if !self.is_spoilt && self.missing.remove(&id) {
            self.found_bytes += tx.bytes().0.len();
            self.is_spoilt = self.found_bytes > limits::BLOCK_BYTES;
            self.found.insert(id, tx.clone());
        }
    }

    pub fn missing(&self) -> impl Iterator<Item = ShortId> + '_ {
        self.missing.iter().copied()
    }

    /// The blocks, if each is whole.
    pub fn blocks(&self) -> Option<Vec<Block>> {
        let block = |outline: &Arc<Outline>| {
            let found = outline.transactions.iter().map(|id| Some(self.found.get(id)?.bytes().clone()));
            let transactions = found.collect::<Option<Vec<_>>>()?.try_into().ok()?;
            Some(Block { header: outline.header.clone(), transactions }).filter(Block::is_whole)
        };
        if self.is_spoilt { None } else { self.outlines.iter().map(block).collect() }
    }

    fn proposal(&self) -> Option<&SignedProposal> {
        match &self.purpose {
            Errand::Proposal(signed) => Some(signed),
            Errand::CatchingUp(_) => None,
        }
    }
}

/// The assemblies in progress: a few for each proposer, and one to catch up.
#[derive(Default)]
pub(super) struct Assemblies(Vec<Assembly>);

impl Assemblies {
    /// Takes the place of any other of the same block, or of any other that catches up.
    pub fn start(&mut self, assembly: Assembly) {
        let block = |assembly: &Assembly| assembly.proposal().map(|signed| signed.proposal.block);
        self.0.retain(|other| block(other) != block(&assembly));
        let proposer = |assembly: &Assembly| assembly.proposal().map(|signed| signed.proposal.proposer);
        let rivals: Vec<_> =
            (0..self.0.len()).filter(|place| proposer(&self.0[*place]) == proposer(&assembly)).collect();
        if rivals.len() >= PROPOSALS_PER_PROPOSER {
            self.0.remove(rivals[0]);
        }
        self.0.push(assembly);
    }

    /// Who sent the outline of this proposed block, if it is being assembled.
    pub fn source_of(&self, block: &Hash) -> Option<Peer> {
        self.0.iter().find(|it| it.proposal().is_some_and(|signed| signed.proposal.block == *block)).map(|it| it.source)
    }

    pub fn is_catching_up_from(&self, peer: &Peer) -> bool {
        self.0.iter().any(|assembly| assembly.proposal().is_none() && assembly.source == *peer)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Assembly> {
        self.0.iter()
    }

    pub fn supply(&mut self, id: ShortId, tx: &Verified) {
        for assembly in self.0.iter_mut() {
            assembly.supply(id, tx);
        }
    }

    /// Notes that `peer` does not have these.
    pub fn cannot_get(&mut self, peer: &Peer, ids: &[ShortId]) {
        for assembly in self.0.iter_mut().filter(|assembly| assembly.source == *peer) {
            assembly.is_spoilt |= ids.iter().any(|id| assembly.missing.contains(id));
        }
    }

    /// Gives up those whose source is no longer to be counted on, and proposals of heights that are over.
    pub fn abandon(&mut self, height: u64, is_gone: impl Fn(&Peer) -> bool) {
        let is_over = |assembly: &Assembly| assembly.proposal().is_some_and(|signed| signed.proposal.height <= height);
        self.0.retain(|assembly| !is_over(assembly) && (assembly.missing.is_empty() || !is_gone(&assembly.source)));
    }

    /// One that waits for nothing more, whether or not it came out whole.
    pub fn take_finished(&mut self) -> Option<Assembly> {
        let place = self.0.iter().position(|assembly| assembly.is_spoilt || assembly.missing.is_empty())?;
        Some(self.0.remove(place))
    }
}
