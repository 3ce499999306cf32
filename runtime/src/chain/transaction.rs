//! Transactions and their signatures.

use macro_rules_attribute::apply;

use super::Rejection;
use crate::action::Action;
use crate::limits;
use crate::subjects::validator::records::KeySignature;
use crate::value::{Address, Hash, List, Reference, SecretKey, Timestamp, decode};

/// What a sender signs.
#[apply(input)]
pub struct Body {
    /// The genesis hash of the one chain that this is valid on.
    pub chain: Hash,
    /// The account that the actions run as, and whose keys must sign.
    pub sender: Address,
    /// Which of the sender's 256 independent nonce sequences it is in.
    pub lane: u8,
    /// Its place in that lane, from 0. It is spent even if the transaction is refused.
    pub nonce: u64,
    /// It cannot enter a block from this time on.
    pub expires_at: Timestamp,
    /// The sender's own name for this. Once it has succeeded, nothing else of that name will.
    pub reference: Option<Reference>,
    /// Run in order, and all or none. There must be one at least.
    pub actions: List<Action, { limits::ACTIONS_PER_TRANSACTION }>,
}

impl Body {
    /// The transaction's id, and what its keys sign. It does not depend on who signs.
    pub fn id(&self) -> Hash {
        Hash::of("daucus/transaction", self)
    }
}

/// A body with the signatures gathered for it, which have not been checked.
#[apply(input)]
pub struct Transaction {
    /// What is asked for. Its hash is the transaction's id.
    pub body: Body,
    /// In ascending order of key.
    pub signatures: List<KeySignature, { limits::KEYS_PER_ACCOUNT }>,
}

impl Transaction {
    /// A transaction that waits for its signatures to be added.
    pub fn unsigned(body: Body) -> Self {
        Self { body, signatures: List::default() }
    }

    /// A transaction with the signature of `key` alone.
    pub fn signed(body: Body, key: &SecretKey) -> Self {
        let signature = KeySignature { key: key.public_key(), signature: key.sign(&body.id()) };
        Self { body, signatures: [signature].into() }
    }

    /// Adds a signature in its place, replacing any other by the same key.
    pub fn add_signature(&mut self, signature: KeySignature) -> Result<(), crate::refusal::Refusal> {
        self.signatures.retain(|other| other.key != signature.key);
        self.signatures.push(signature)?;
        self.signatures.sort_by_key(|signature| signature.key);
        Ok(())
    }

    /// Decodes a transaction, without looking at its signatures.
    pub fn decode(bytes: &[u8]) -> Result<Self, Rejection> {
        if bytes.len() > limits::TRANSACTION_BYTES {
            return Err(Rejection::TooLarge { bytes: bytes.len() as u64, limit: limits::TRANSACTION_BYTES as u64 });
        }
        let transaction: Self = decode(bytes).map_err(|error| Rejection::Malformed { reason: error.to_string() })?;
        if transaction.body.actions.is_empty() {
            return Err(Rejection::Malformed { reason: "it has no actions".into() });
        }
        Ok(transaction)
    }
}
