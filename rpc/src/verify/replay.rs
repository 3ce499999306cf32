//! Executing the chain again, block by block, from what a node serves.

use daucus_runtime::chain::{self, Executed, Tip, Transaction, Verified};
use daucus_runtime::promises::{Auditor, Breach};
use daucus_runtime::state::{Fault, MemoryState, State};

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
    pub fn new(genesis: &Executed) -> Result<Self, Breach> {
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
        let invalid =
            |reason: &dyn std::fmt::Display| Untrue::Invalid { height: header.height, reason: reason.to_string() };
        let executed = rerun(&self.state, &self.tip, served).map_err(|fault| invalid(&fault))??;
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

/// Executes the block after `tip`, whose state is `state`, and checks it as [`Replay::take`] does, the promises aside.
/// The outer error is of our own storage, and says nothing of the block.
pub fn rerun(state: &dyn State, tip: &Tip, served: &BlockView) -> Result<Result<Executed, Untrue>, Fault> {
    let bytes = match authentic(served, &tip.header, &tip.validators) {
        Ok(bytes) => bytes,
        Err(untrue) => return Ok(Err(untrue)),
    };
    let verified = Verified::all(tip.next_protocol(), bytes.transactions.clone());
    let outcome = chain::execute(state, tip, &served.header, verified)?;
    let outcome = outcome.map_err(|bad| Untrue::Invalid { height: tip.next_height(), reason: bad.to_string() });
    Ok(outcome.and_then(|executed| agrees_in_json(served, &executed).map(|()| executed)))
}

fn agrees_in_json(served: &BlockView, executed: &Executed) -> Result<(), Untrue> {
    let height = executed.block.header.height;
    let decoded = || executed.block.transactions.iter().filter_map(|bytes| Transaction::decode(&bytes.0).ok());
    if served.transactions.iter().any(|json| !decoded().eq(json.iter().cloned())) {
        return Err(Untrue::misreported("the transactions", height));
    }
    let as_json =
        || executed.receipts.iter().cloned().zip(0..).map(|(receipt, index)| TxReceipt::new(height, index, receipt));
    // A refusal's wording is no part of the chain, and differs between releases.
    let unworded = |receipt: TxReceipt| TxReceipt { message: None, ..receipt };
    if served.receipts.iter().any(|json| !as_json().map(unworded).eq(json.iter().cloned().map(unworded))) {
        return Err(Untrue::misreported("the receipts and events", height));
    }
    Ok(())
}
