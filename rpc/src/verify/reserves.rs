//! One client's proof that its custodian's reserves cover its balance.

use daucus_runtime::chain::Tip;
use daucus_runtime::custody::{ClientBalance, Reserves, Sibling};
use serde::{Deserialize, Serialize};

use super::strict::{self, FORMAT};
use super::{ProofFile, Proven, Untrue};

/// A file that shows a client that its balance is part of what its custodian committed to on the chain.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReservesProof {
    format: u64,
    balance: ClientBalance,
    /// From the balance up to the root. It shows the siblings' sums, and no names.
    path: Vec<Sibling>,
    /// That the chain holds that root.
    commitment: ProofFile,
}

impl ReservesProof {
    /// Joins a balance, its path to the root and the proof of that root, without checking them.
    pub fn new(balance: ClientBalance, path: Vec<Sibling>, commitment: ProofFile) -> Self {
        Self { format: FORMAT, balance, path, commitment }
    }

    /// Reads a file, refusing any unknown or repeated field. It proves nothing until [`Self::verify`] has passed.
    pub fn from_json(text: &str) -> Result<Self, Untrue> {
        strict::read(text)
    }

    /// Checks the proof of the commitment alone, which also shows whether that was the current one.
    pub fn verify_commitment(&self, genesis: &Tip) -> Result<Proven, Untrue> {
        self.commitment.verify(genesis)
    }

    /// Returns the balance, and the commitment that it is part of.
    pub fn verify(&self, genesis: &Tip) -> Result<(&ClientBalance, Reserves), Untrue> {
        let reserves = self.verify_commitment(genesis)?.trace.reserves;
        let reserves = reserves.ok_or_else(|| Untrue::Incomplete("it holds no commitment to reserves".into()))?;
        if self.balance.root(&self.path) != Ok(reserves.root) {
            return Err(Untrue::Altered { what: "the client's balance, or its path,".into() });
        }
        Ok((&self.balance, reserves))
    }
}
