//! `state_*`: what it takes to check a node's answers without trusting it.

use daucus_runtime::chain::{Commit, Header, ValidatorSet};
use daucus_runtime::value::{Bytes, List};

use crate::limits;

method! {
    /// Records, or their absence, under the latest certified header.
    "state_getProof" GetProof {
        /// Each is a table's number, then the record's own key.
        pub keys: List<Bytes, { limits::PROOF_KEYS }>,
    } -> StateProofs
}

reply! {
    /// Records, or their absence, each with its proof under one certified header.
    pub struct StateProofs {
        /// The header whose state root the proofs lead to.
        #[serde(flatten)]
        pub certified: CertifiedHeader,
        /// One for each key, in order.
        pub entries: Vec<ProvenEntry>,
    }

    /// A header, with all that leads to it from the genesis.
    pub struct CertifiedHeader {
        /// The header of the node's latest block when it answered.
        pub header: Header,
        /// The signatures that made that block final. Block 0 has none.
        pub commit: Commit,
        /// Each earlier block that changed the validators, in order.
        pub validator_changes: Vec<ValidatorChange>,
    }

    /// A block that changed the validators, by which one set vouches for the next.
    pub struct ValidatorChange {
        /// Its `next_validators` is the hash of `next`.
        pub header: Header,
        /// The signatures on it, by the set before the change.
        pub commit: Commit,
        /// The set that it left.
        pub next: ValidatorSet,
    }

    /// What the state holds under one key, with the proof.
    pub struct ProvenEntry {
        /// The record as it is stored, or null if there is none.
        pub value: Option<Bytes>,
        /// The encoded Merkle proof that ties the value, or its absence, to the header's state root.
        pub proof: Bytes,
    }
}
