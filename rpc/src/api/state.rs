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
    pub struct StateProofs {
        #[serde(flatten)]
        pub certified: CertifiedHeader,
        /// One for each key, in order.
        pub entries: Vec<ProvenEntry>,
    }

    /// A header, with all that leads to it from the genesis.
    pub struct CertifiedHeader {
        pub header: Header,
        pub commit: Commit,
        /// Each earlier block that changed the validators, in order.
        pub validator_changes: Vec<ValidatorChange>,
    }

    pub struct ValidatorChange {
        pub header: Header,
        pub commit: Commit,
        /// The set that it left.
        pub next: ValidatorSet,
    }

    pub struct ProvenEntry {
        /// The record as it is stored, or null if there is none.
        pub value: Option<Bytes>,
        pub proof: Bytes,
    }
}
