//! Who is paid a part of a credit's price, and in what role.

use std::fmt;
use std::str::FromStr;

use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};
use macro_rules_attribute::apply;

use crate::names::ParticipantId;
use crate::value::{Address, BadValue, KeyPart, Ratio, encode};

#[apply(word)]
pub enum RewardRole {
    Generator = 1,
    BinCustodian = 2,
    Hauler = 3,
    Processor = 4,
    Recycler = 5,
    Pool = 6,
    Integrator = 7,
    Author = 8,
    Developer = 9,
    Network = 10,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize, BorshSchema)]
#[repr(u8)]
#[borsh(use_discriminant = true)]
pub enum Payee {
    /// Paid through whichever account it is linked to when the claim is made.
    Participant(ParticipantId) = 1,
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
    pub role: RewardRole,
    pub payee: Payee,
    pub share: Ratio,
}
