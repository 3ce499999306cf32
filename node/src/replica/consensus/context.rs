//! Our types, dressed in the traits that Malachite's core is generic over.

use std::fmt;
use std::sync::Arc;

use daucus_runtime::chain::{self, VoteKind};
use daucus_runtime::value::{Hash, PublicKey, SecretKey, Signature};
use malachite_types::{self as core, LinearTimeouts, NilOrVal, Round, SignedExtension, VoteType};

use crate::replica::Proposal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Daucus;

macro_rules! wrapper {
    ($($name:ident($inner:ty);)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub $inner);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

wrapper! {
    Height(u64);
    // A validator goes by its consensus key.
    Address(PublicKey);
    // Consensus agrees on a block's hash. The block itself travels, and is judged, outside the core.
    Value(Hash);
}

impl Default for Height {
    fn default() -> Self {
        core::Height::ZERO
    }
}

impl core::Height for Height {
    const ZERO: Self = Self(0);
    const INITIAL: Self = Self(1);

    fn increment_by(&self, n: u64) -> Self {
        Self(self.0.saturating_add(n))
    }

    fn decrement_by(&self, n: u64) -> Option<Self> {
        self.0.checked_sub(n).map(Self)
    }

    fn as_u64(&self) -> u64 {
        self.0
    }
}

impl core::Address for Address {}

impl core::Value for Value {
    type Id = Hash;

    fn id(&self) -> Hash {
        self.0
    }
}

/// Whose turn it is. Validators take equal turns, whatever their power, and any round has an answer.
pub fn proposer_index(validators: usize, height: u64, round: u32) -> usize {
    let turn = (u128::from(height) + u128::from(round)) % validators.max(1) as u128;
    turn.try_into().unwrap_or_default()
}

/// Only a defined round can be decoded, so the core never hands back a nil one where this is used.
pub fn number(round: Round) -> u32 {
    round.as_u32().unwrap_or_default()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Validator {
    address: Address,
    power: u64,
}

impl core::Validator<Daucus> for Validator {
    fn address(&self) -> &Address {
        &self.address
    }

    fn public_key(&self) -> &PublicKey {
        &self.address.0
    }

    fn voting_power(&self) -> u64 {
        self.power
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Validators(Arc<[Validator]>);

impl From<&chain::ValidatorSet> for Validators {
    fn from(set: &chain::ValidatorSet) -> Self {
        Self(
            set.validators
                .iter()
                .map(|it| Validator { address: Address(it.member.consensus_key), power: it.power })
                .collect(),
        )
    }
}

impl core::ValidatorSet<Daucus> for Validators {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn total_voting_power(&self) -> u64 {
        self.0.iter().map(|validator| validator.power).sum()
    }

    fn get_by_address(&self, address: &Address) -> Option<&Validator> {
        self.0.iter().find(|validator| validator.address == *address)
    }

    fn get_by_index(&self, index: usize) -> Option<&Validator> {
        self.0.get(index)
    }
}

/// The core borrows a vote's value and signer in its own types, so they are kept beside the vote.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CoreVote {
    pub vote: chain::Vote,
    value: NilOrVal<Hash>,
    address: Address,
}

impl From<chain::Vote> for CoreVote {
    fn from(vote: chain::Vote) -> Self {
        Self { vote, value: vote.block.map_or(NilOrVal::Nil, NilOrVal::Val), address: Address(vote.validator) }
    }
}

impl core::Vote<Daucus> for CoreVote {
    fn height(&self) -> Height {
        Height(self.vote.height)
    }

    fn round(&self) -> Round {
        self.vote.round.into()
    }

    fn value(&self) -> &NilOrVal<Hash> {
        &self.value
    }

    fn take_value(self) -> NilOrVal<Hash> {
        self.value
    }

    fn vote_type(&self) -> VoteType {
        if self.vote.kind == VoteKind::Prevote { VoteType::Prevote } else { VoteType::Precommit }
    }

    fn validator_address(&self) -> &Address {
        &self.address
    }

    fn extension(&self) -> Option<&SignedExtension<Daucus>> {
        None
    }

    fn take_extension(&mut self) -> Option<SignedExtension<Daucus>> {
        None
    }

    fn extend(self, _: SignedExtension<Daucus>) -> Self {
        self
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CoreProposal {
    pub proposal: Proposal,
    value: Value,
    address: Address,
}

impl From<Proposal> for CoreProposal {
    fn from(proposal: Proposal) -> Self {
        Self { proposal, value: Value(proposal.block), address: Address(proposal.proposer) }
    }
}

impl core::Proposal<Daucus> for CoreProposal {
    fn height(&self) -> Height {
        Height(self.proposal.height)
    }

    fn round(&self) -> Round {
        self.proposal.round.into()
    }

    fn value(&self) -> &Value {
        &self.value
    }

    fn take_value(self) -> Value {
        self.value
    }

    fn pol_round(&self) -> Round {
        self.proposal.polka_round.into()
    }

    fn validator_address(&self) -> &Address {
        &self.address
    }
}

/// A block travels whole, so the core never sees a part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoParts {}

impl core::ProposalPart<Daucus> for NoParts {
    fn is_first(&self) -> bool {
        match *self {}
    }

    fn is_last(&self) -> bool {
        match *self {}
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ed25519;

impl core::SigningScheme for Ed25519 {
    type DecodingError = std::array::TryFromSliceError;
    type Signature = Signature;
    type PublicKey = PublicKey;
    type PrivateKey = SecretKey;

    fn decode_signature(bytes: &[u8]) -> Result<Signature, Self::DecodingError> {
        bytes.try_into().map(Signature)
    }

    fn encode_signature(signature: &Signature) -> Vec<u8> {
        signature.0.into()
    }

    fn decode_public_key(bytes: &[u8]) -> Result<PublicKey, Self::DecodingError> {
        bytes.try_into().map(PublicKey)
    }

    fn encode_public_key(key: &PublicKey) -> Vec<u8> {
        key.0.into()
    }
}

fn vote(kind: VoteKind, height: Height, round: Round, value: NilOrVal<Hash>, validator: Address) -> CoreVote {
    let block = if let NilOrVal::Val(block) = value { Some(block) } else { None };
    chain::Vote { kind, height: height.0, round: number(round), block, validator: validator.0 }.into()
}

impl core::Context for Daucus {
    type Address = Address;
    type Height = Height;
    type ProposalPart = NoParts;
    type Proposal = CoreProposal;
    type Validator = Validator;
    type ValidatorSet = Validators;
    type Timeouts = LinearTimeouts;
    type Value = Value;
    type Vote = CoreVote;
    type Extension = ();
    type SigningScheme = Ed25519;

    fn select_proposer<'a>(&self, validators: &'a Validators, height: Height, round: Round) -> &'a Validator {
        // The ledger never lets the set be empty.
        &validators.0[proposer_index(validators.0.len(), height.0, number(round))]
    }

    fn new_proposal(
        &self,
        height: Height,
        round: Round,
        value: Value,
        polka: Round,
        proposer: Address,
    ) -> CoreProposal {
        let height = height.0;
        let round = number(round);
        let polka_round = polka.as_u32();
        Proposal { height, round, block: value.0, polka_round, proposer: proposer.0 }.into()
    }

    fn new_prevote(&self, height: Height, round: Round, value: NilOrVal<Hash>, validator: Address) -> CoreVote {
        vote(VoteKind::Prevote, height, round, value, validator)
    }

    fn new_precommit(&self, height: Height, round: Round, value: NilOrVal<Hash>, validator: Address) -> CoreVote {
        vote(VoteKind::Precommit, height, round, value, validator)
    }
}
