//! The bounded values that records and actions are made of.
//!
//! Each is checked as it is decoded, from borsh or from JSON alike, so code that holds one need not check it again.

mod address;
mod amount;
mod bytes;
mod cid;
mod country;
pub(crate) mod folding;
mod hash;
mod key;
pub(crate) mod key_part;
pub(crate) mod lenient;
mod list;
mod symbol;
mod text;
mod time;

use std::fmt::Display;

pub use address::Address;
pub use amount::{Amount, Grams, Ratio};
pub use bytes::{Bytes, decode, encode};
pub use cid::{DocumentCid, Evidence, EvidenceCid};
pub use country::Country;
pub use hash::Hash;
pub use key::{PublicKey, SecretKey, Signature, Signer, SignerError};
pub(crate) use key_part::{KeyPart, key_under};
pub use list::{List, listed};
pub use symbol::Symbol;
pub use text::{Name, Note, Reference, Text};
pub use time::{Period, Timestamp};

/// Why some input is not the value that it should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadValue(String);

impl BadValue {
    /// An error whose whole message is `reason`.
    pub fn new(reason: impl Display) -> Self {
        Self(reason.to_string())
    }

    /// Quotes enough of `text` to recognise it, however long it is.
    pub fn expected(text: &str, wanted: impl Display) -> Self {
        let shown: String = text.chars().take(80).collect();
        let more = if shown.len() < text.len() { "..." } else { "" };
        Self(format!("{shown:?}{more} is not {wanted}"))
    }
}

impl From<BadValue> for borsh::io::Error {
    fn from(error: BadValue) -> Self {
        Self::new(borsh::io::ErrorKind::InvalidData, error)
    }
}
