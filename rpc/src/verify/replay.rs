//! Executing the chain again, block by block, from what a node serves.

use daucus_runtime::chain::{self, Tip, Transaction, Verified};
use daucus_runtime::promises::{Auditor, Breach};
use daucus_runtime::state::{MemoryState, State};

use super::Untrue;
use super::follower::authentic;
use crate::api::{BlockView, TxReceipt};

/// The whole state, in memory, as of the blocks taken so far.
pub struct Replay {
    state: MemoryState,
    tip: Tip,
    auditor: Auditor,
}

impl Replay {
    /// Starts from block 0, as the genesis gives it.
    pub fn new(genesis: &chain::Executed) -> Result<Self, Breach> {
        let mut state = MemoryState::default();
        let mut auditor = Auditor::default();
        state.apply(&genesis.changes, &genesis.tree);
        for receipt in genesis.receipts.iter() {
            auditor.follow(receipt)?;
        }
        Ok(Self { tip: Tip::read(&state, genesis.block.header.clone())?, state, auditor })
    }

    /// The latest block that was taken, with what its state says about the next.
    pub fn tip(&self) -> &Tip {
        &self.tip
    }

    /// The records and indexes after that block.
    pub fn state(&self) -> &dyn State {
        &self.state
    }

    /// Takes the next block, which must come with its bytes. All that the node said of it, in either form, must be what
    /// executing it gives.
    pub fn take(&mut self, served: &BlockView) -> Result<(), Untrue> {
        let header = &served.header;
        let height = self.tip.next_height();
        let invalid = |reason: &dyn std::fmt::Display| Untrue::Invalid { height, reason: reason.to_string() };
        let bytes = authentic(served, &self.tip.header, &self.tip.validators)?;
        let decoded = || bytes.transactions.iter().filter_map(|bytes| Transaction::decode(&bytes.0).ok());
        if served.transactions.iter().any(|json| !decoded().eq(json.iter().cloned())) {
            return Err(Untrue::misreported("the transactions", height));
        }

        let verified = bytes.transactions.iter().cloned().map(Verified::new);
        let executed = chain::execute(&self.state, &self.tip, header, verified)
            .map_err(|fault| invalid(&fault))?
            .map_err(|bad| invalid(&bad))?;
        let as_json = || {
            executed.receipts.iter().cloned().zip(0..).map(|(receipt, index)| TxReceipt::new(height, index, receipt))
        };
        // A refusal's wording is no part of the chain, and differs between releases.
        let unworded = |receipt: TxReceipt| TxReceipt { message: None, ..receipt };
        if served.receipts.iter().any(|json| !as_json().map(unworded).eq(json.iter().cloned().map(unworded))) {
            return Err(Untrue::misreported("the receipts and events", height));
        }
        executed
            .receipts
            .iter()
            .try_for_each(|receipt| self.auditor.follow(receipt))
            .map_err(|breach| invalid(&breach))?;
        self.state.apply(&executed.changes, &executed.tree);
        self.tip = Tip::read(&self.state, header.clone()).map_err(|fault| invalid(&fault))?;
        Ok(())
    }

    /// Checks the ledger's five promises on the state reached.
    pub fn check_promises(&self) -> Result<(), Breach> {
        self.auditor.check(&self.state)
    }
}
