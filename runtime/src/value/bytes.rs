//! The binary encoding, and bytes in JSON.

use std::fmt;
use std::str::FromStr;

use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};

use super::BadValue;

/// The one encoding of `value`.
pub fn encode(value: &(impl BorshSerialize + ?Sized)) -> Vec<u8> {
    // Many encodings are kept, in blocks and caches, so they should hold no more room than they need.
    let mut bytes = Vec::with_capacity(borsh::object_length(value).unwrap_or_default());
    value.serialize(&mut bytes).expect("writing to memory cannot fail");
    bytes
}

/// Decodes all of `bytes`; anything left over is an error.
pub fn decode<T: BorshDeserialize>(bytes: &[u8]) -> Result<T, BadValue> {
    borsh::from_slice(bytes).map_err(BadValue::new)
}

/// Any bytes, written in hexadecimal.
#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize, BorshSchema)]
pub struct Bytes(pub Vec<u8>);

impl Bytes {
    /// The Borsh encoding of `value`.
    pub fn of(value: &impl BorshSerialize) -> Self {
        Self(encode(value))
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(&self.0))
    }
}

impl FromStr for Bytes {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        hex::decode(text).map(Self).map_err(|_| BadValue::expected(text, "hexadecimal"))
    }
}

json_string!(Bytes, "Bytes in hexadecimal");
