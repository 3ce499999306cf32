//! One client's proof that its custodian's reserves cover its balance.

use daucus_runtime::chain::Tip;
use daucus_runtime::custody::{ClientBalance, Reserves, Sibling};
use serde::{Deserialize, Serialize};

use super::strict::{self, FORMAT};
use super::{ProofFile, Untrue};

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
    pub fn new(balance: ClientBalance, path: Vec<Sibling>, commitment: ProofFile) -> Self {
        Self { format: FORMAT, balance, path, commitment }
    }

    pub fn from_json(text: &str) -> Result<Self, Untrue> {
        strict::read(text)
    }

    /// Returns the balance, and the commitment that it is part of.
    pub fn verify(&self, genesis: &Tip) -> Result<(&ClientBalance, Reserves), Untrue> {
        let reserves = self.commitment.verify(genesis)?.trace.reserves;
        let reserves = reserves.ok_or_else(|| Untrue::Incomplete("it holds no commitment to reserves".into()))?;
        if self.balance.root(&self.path) != Ok(reserves.root) {
            return Err(Untrue::Altered { what: "the client's balance, or its path,".into() });
        }
        Ok((&self.balance, reserves))
    }
}
