//! The names that assets trade under.

use std::fmt;
use std::str::FromStr;

use borsh::io::{self, Read};
use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};

use super::{BadValue, Text};
use crate::limits;

/// `USDC`, `GOV`, or a kind of credit such as `C-CARB.CH4`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshSchema)]
pub struct Symbol(String);

impl Symbol {
    /// The symbol of the money that credits are bought with.
    pub fn usdc() -> Self {
        Self("USDC".into())
    }

    /// The symbol of the asset that votes are weighed in.
    pub fn gov() -> Self {
        Self("GOV".into())
    }

    /// Its text: capitals, digits, dots and hyphens.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Symbol {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let fits = text.len() <= limits::SYMBOL_BYTES
            && text.starts_with(|c: char| c.is_ascii_uppercase())
            && text.chars().all(|c| matches!(c, 'A'..='Z' | '0'..='9' | '-' | '.'));
        let wanted = "a symbol: a capital, then up to 31 capitals, digits, dots and hyphens";
        if fits { Ok(Self(text.into())) } else { Err(BadValue::expected(text, wanted)) }
    }
}

impl BorshDeserialize for Symbol {
    fn deserialize_reader<R: Read>(reader: &mut R) -> io::Result<Self> {
        Ok(Text::<{ limits::SYMBOL_BYTES }>::deserialize_reader(reader)?.parse()?)
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

json_string!(Symbol, "USDC, GOV, or a credit symbol such as C-CARB.CH4");
