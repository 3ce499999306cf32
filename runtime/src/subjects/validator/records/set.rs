//! The validators in office, and the candidates for it.

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::Table;
use crate::refusal::Refusal;
use crate::state::Record;
use crate::value::{Hash, List, Name, PublicKey, Signature, Signer, SignerError};

/// What an organisation publishes about its validator.
#[apply(input)]
pub struct Member {
    /// What people call the validator.
    pub name: Name,
    /// Signs votes and proposals.
    pub consensus_key: PublicKey,
    /// Identifies the node to its peers.
    pub node_key: PublicKey,
    /// Where peers dial it, as `host:port`.
    pub address: Name,
}

impl Member {
    /// What both keys sign to consent to serve on `chain`. Founders sign before there is a genesis, so with `None`.
    pub(crate) fn consent(&self, chain: Option<&Hash>) -> Hash {
        Hash::of("daucus/member", &(chain, self))
    }
}

/// A member, with the proof that its keys exist and agree. A mistyped key could otherwise stop the chain.
#[apply(input)]
pub struct Candidate {
    /// What both signatures consent to.
    pub member: Member,
    /// Made with the member's consensus key.
    pub consensus_signature: Signature,
    /// Made with the member's node key.
    pub node_signature: Signature,
}

impl Candidate {
    /// Signs the member's consent to serve on `chain` with both its keys. A founder gives `None`.
    pub fn sign(
        member: Member,
        chain: Option<&Hash>,
        consensus: &dyn Signer,
        node: &dyn Signer,
    ) -> Result<Self, SignerError> {
        let consent = member.consent(chain);
        Ok(Self {
            member,
            consensus_signature: consensus.try_sign(&consent)?,
            node_signature: node.try_sign(&consent)?,
        })
    }

    /// Whether both the member's keys signed for `chain`, which is `None` for a founder.
    pub fn consents_to(&self, chain: Option<&Hash>) -> bool {
        let consent = self.member.consent(chain);
        self.member.consensus_key.verifies(&consent, &self.consensus_signature)
            && self.member.node_key.verifies(&consent, &self.node_signature)
    }
}

/// A member in office, which proposes blocks and votes on them.
#[apply(data)]
pub struct Validator {
    /// Its name, keys and address.
    pub member: Member,
    /// The weight of its vote, from 1 to 1,000,000.
    pub power: u64,
    /// The first height of its present term.
    pub since: u64,
}

/// The validators of the next block, in the order that they take turns to propose.
#[apply(data)]
#[derive(Default)]
pub struct ValidatorSet {
    /// In the order that they were admitted. No two share a consensus key or a node key.
    pub validators: List<Validator, { limits::VALIDATORS }>,
}

impl Record for ValidatorSet {
    const TABLE: Table = Table::Validators;
    type Key = ();

    fn key(&self) {}
}

impl ValidatorSet {
    /// Commits to every validator's details, power and term, and to their order.
    pub fn hash(&self) -> Hash {
        Hash::of("daucus/validators", self)
    }

    /// The validator that votes with this key, if it is in office.
    pub fn get(&self, consensus_key: &PublicKey) -> Option<&Validator> {
        self.validators.iter().find(|validator| validator.member.consensus_key == *consensus_key)
    }

    /// The sum of all the validators' powers, against which a quorum is measured.
    pub fn total_power(&self) -> u64 {
        self.validators.iter().fold(0, |total, validator| total.saturating_add(validator.power))
    }

    /// Whether a chain could have it. Another network's set is checked before any sum is made of its powers.
    pub(crate) fn is_sound(&self) -> bool {
        let has_power = |validator: &Validator| (1..=limits::VALIDATOR_POWER).contains(&validator.power);
        !self.validators.is_empty()
            && self.validators.iter().all(has_power)
            && !self.validators.repeats(|validator| validator.member.consensus_key)
    }

    pub(crate) fn serving(&self, key: &PublicKey) -> Result<&Validator, Refusal> {
        self.get(key).ok_or_else(|| Refusal::NotFound { table: Table::Validators, id: key.to_string() })
    }
}
