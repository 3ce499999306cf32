//! Who is paid a part of a credit's price, and in what role.

use std::fmt;
use std::str::FromStr;

use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};
use macro_rules_attribute::apply;

use crate::names::ParticipantId;
use crate::value::{Address, BadValue, KeyPart, Ratio, encode};

/// What a part of a credit's price is paid for.
#[apply(word)]
pub enum RewardRole {
    /// Produced the waste.
    Generator = 1,
    /// Kept the bin that the waste was collected in.
    BinCustodian = 2,
    /// Carried the waste.
    Hauler = 3,
    /// Sorted or prepared the waste for recycling.
    Processor = 4,
    /// Recycled the waste.
    Recycler = 5,
    /// The Community Impact Pool, which gets half the share of each generator that is not registered as small.
    Pool = 6,
    /// Submitted the batch.
    Integrator = 7,
    /// Wrote the methodology.
    Author = 8,
    /// Implemented the methodology.
    Developer = 9,
    /// Gets its own share, and whatever nobody else does.
    Network = 10,
}

/// To whom a reward is owed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize, BorshSchema)]
#[repr(u8)]
#[borsh(use_discriminant = true)]
pub enum Payee {
    /// Paid through whichever account it is linked to when the claim is made.
    Participant(ParticipantId) = 1,
    /// Paid directly, as an integrator is.
    Account(Address) = 2,
}

impl fmt::Display for Payee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Participant(id) => id.fmt(f),
            Self::Account(address) => address.fmt(f),
        }
    }
}

impl FromStr for Payee {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let either = text.parse().map(Self::Participant).or_else(|_| text.parse().map(Self::Account));
        either.map_err(|_| BadValue::expected(text, "a participant id or an address"))
    }
}

impl KeyPart for Payee {
    fn write_key(&self, key: &mut Vec<u8>) {
        key.extend(encode(self));
    }
}

json_string!(Payee, "A participant id, or an account's address");

/// A part of the price, fixed when a certificate is issued.
#[apply(data)]
#[derive(Copy)]
pub struct Share {
    /// What the payee is paid for.
    pub role: RewardRole,
    /// Who is paid. One with two roles has two shares.
    pub payee: Payee,
    /// The fraction of the price that it gets.
    pub share: Ratio,
}
