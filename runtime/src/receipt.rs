//! What became of a transaction.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::refusal::Refusal;
use crate::value::{Address, Hash, PublicKey};

/// The result of a transaction that is in a block. The header commits to it.
#[apply(data)]
pub struct Receipt {
    /// The transaction's id; in block 0, the genesis hash.
    pub transaction: Hash,
    /// Absent only in block 0.
    pub sender: Option<Address>,
    /// The keys that signed, in ascending order; none in block 0 or in a simulation.
    pub signers: Vec<PublicKey>,
    /// The metered work that it did, whether or not it was refused.
    pub work: u64,
    /// Set if the transaction was refused. Then only its nonce advanced, and it has no events.
    pub failure: Option<Failure>,
    /// What its actions did, in the order that it happened.
    pub events: Vec<Event>,
}

/// Where and why a transaction was refused.
#[apply(data)]
pub struct Failure {
    /// Which action was refused, from 0. Absent if the transaction's reference was the cause.
    pub action: Option<u32>,
    /// The first rule that it broke; nothing after that was run.
    pub refusal: Refusal,
}
