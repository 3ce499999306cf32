//! Who makes blocks. A change to the set takes effect at the next height.

use macro_rules_attribute::apply;

use super::SignedVote;
use crate::account::Account;
use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::refusal::{Flaw, Refusal};
use crate::state::{Record, Table};
use crate::value::{Hash, List, Name, PublicKey, Signature, Signer, SignerError};

/// What an organisation publishes about its validator.
#[apply(input)]
pub struct Member {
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
    pub member: Member,
    pub consensus_signature: Signature,
    pub node_signature: Signature,
}

impl Candidate {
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

    pub fn consents_to(&self, chain: Option<&Hash>) -> bool {
        let consent = self.member.consent(chain);
        self.member.consensus_key.verifies(&consent, &self.consensus_signature)
            && self.member.node_key.verifies(&consent, &self.node_signature)
    }
}

#[apply(data)]
pub struct Validator {
    pub member: Member,
    pub power: u64,
    /// The first height of its present term.
    pub since: u64,
}

/// The validators of the next block, in the order that they take turns to propose.
#[apply(data)]
#[derive(Default)]
pub struct ValidatorSet {
    pub validators: List<Validator, { limits::VALIDATORS }>,
}

impl Record for ValidatorSet {
    const TABLE: Table = Table::Validators;
    type Key = ();

    fn key(&self) {}
}

impl ValidatorSet {
    pub fn hash(&self) -> Hash {
        Hash::of("daucus/validators", self)
    }

    pub fn get(&self, consensus_key: &PublicKey) -> Option<&Validator> {
        self.validators.iter().find(|validator| validator.member.consensus_key == *consensus_key)
    }

    pub fn total_power(&self) -> u64 {
        self.validators.iter().fold(0, |total, validator| total.saturating_add(validator.power))
    }

    pub(crate) fn admit(ledger: &mut Ledger, candidate: &Candidate, power: u64) -> Outcome {
        let member = &candidate.member;
        require!((1..=limits::VALIDATOR_POWER).contains(&power), Flaw::ValidatorPower);
        ledger.charge_signatures(2)?;
        let chain = (ledger.height > 0).then_some(&ledger.chain);
        require!(candidate.consents_to(chain), Refusal::NoConsent { validator: member.consensus_key });

        let mut set: Self = ledger.only()?;
        // Among three or more, a newcomer with a third of the power could stop the chain alone.
        require!(set.validators.len() < 3 || power * 2 < set.total_power(), Flaw::ValidatorPower);
        set.validators.push(Validator { member: member.clone(), power, since: ledger.height + 1 })?;
        let repeats =
            set.validators.repeats(|v| v.member.consensus_key) || set.validators.repeats(|v| v.member.node_key);
        require!(!repeats, Refusal::AlreadyExists { table: Table::Validators, id: member.consensus_key.to_string() });

        ledger.put(&set)?;
        ledger.emit(Event::ValidatorAdded { member: member.clone(), power })
    }

    pub(crate) fn dismiss(ledger: &mut Ledger, key: &PublicKey) -> Outcome {
        let mut set: Self = ledger.only()?;
        set.serving(key)?;
        require!(set.validators.len() > 1, Refusal::LastValidator);

        set.validators.retain(|validator| validator.member.consensus_key != *key);
        ledger.put(&set)?;
        ledger.emit(Event::ValidatorRemoved { validator: *key })
    }

    fn serving(&self, key: &PublicKey) -> Result<&Validator, Refusal> {
        self.get(key).ok_or_else(|| Refusal::NotFound { table: Table::Validators, id: key.to_string() })
    }
}

/// Shows that a validator signed two conflicting votes, which removes it. Anyone may send it.
#[apply(input)]
#[derive(Copy)]
pub struct ReportEquivocation {
    pub first: SignedVote,
    pub second: SignedVote,
}

impl ReportEquivocation {
    pub(crate) fn execute(&self, ledger: &mut Ledger, _: &Account) -> Outcome {
        let vote = self.first.vote;
        ledger.charge_signatures(2)?;
        let authentic = self.first.is_authentic(&ledger.chain) && self.second.is_authentic(&ledger.chain);
        require!(authentic && vote.conflicts_with(&self.second.vote), Flaw::NotEquivocation);
        let since = ledger.only::<ValidatorSet>()?.serving(&vote.validator)?.since;
        require!(vote.height >= since, Refusal::StaleEvidence { height: vote.height, since });

        ledger.emit(Event::EquivocationProven { validator: vote.validator, height: vote.height })?;
        ValidatorSet::dismiss(ledger, &vote.validator)
    }
}
