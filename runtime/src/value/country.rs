//! Countries.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use borsh::io::{self, Read, Write};
use borsh::schema::{Declaration, Definition, Fields};
use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};
use isocountry::CountryCode;

use super::BadValue;

/// An assigned ISO 3166-1 alpha-2 code, or [`Country::INTERNATIONAL`]. Which codes exist is part of the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Country(Option<CountryCode>);

impl Country {
    /// `XZ`, which Gold Standard gives to a project that is in no one country. No transaction may name it.
    pub const INTERNATIONAL: Self = Self(None);

    /// Its two capitals, such as `BR`.
    pub fn code(self) -> &'static str {
        self.0.map_or("XZ", |assigned| assigned.alpha2())
    }

    /// Its name in English, such as `Brazil`.
    pub fn name(self) -> &'static str {
        self.0.map_or("International", |assigned| assigned.name())
    }

    fn of(capitals: &str) -> Option<Self> {
        if capitals == Self::INTERNATIONAL.code() {
            return Some(Self::INTERNATIONAL);
        }
        CountryCode::for_alpha2(capitals).ok().map(|assigned| Self(Some(assigned)))
    }
}

impl FromStr for Country {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        Self::of(&text.to_ascii_uppercase())
            .ok_or_else(|| BadValue::expected(text, "an ISO 3166 country code, such as BR"))
    }
}

impl fmt::Display for Country {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

impl BorshSerialize for Country {
    fn serialize<W: Write>(&self, writer: &mut W) -> io::Result<()> {
        writer.write_all(self.code().as_bytes())
    }
}

impl BorshDeserialize for Country {
    fn deserialize_reader<R: Read>(reader: &mut R) -> io::Result<Self> {
        let letters = <[u8; 2]>::deserialize_reader(reader)?;
        // Capitals only: a value has one encoding.
        let text = String::from_utf8_lossy(&letters);
        Ok(Self::of(&text).ok_or_else(|| BadValue::expected(&text, "a country code"))?)
    }
}

impl BorshSchema for Country {
    fn declaration() -> Declaration {
        "Country".into()
    }

    fn add_definitions_recursively(known: &mut BTreeMap<Declaration, Definition>) {
        known.insert(
            Self::declaration(),
            Definition::Struct { fields: Fields::UnnamedFields(vec![<[u8; 2]>::declaration()]) },
        );
        <[u8; 2]>::add_definitions_recursively(known);
    }
}

json_string!(Country, "An ISO 3166-1 alpha-2 country code, or XZ for an international project");

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::{Hash, decode};

    #[test]
    fn only_assigned_codes_are_countries() {
        assert_eq!("br".parse::<Country>().unwrap().code(), "BR");
        assert!("ZZ".parse::<Country>().is_err());
        assert!(decode::<Country>(b"br").is_err());
    }

    #[test]
    fn a_dependency_update_cannot_change_which_countries_exist() {
        let codes: std::collections::BTreeSet<_> = CountryCode::iter().map(CountryCode::alpha2).collect();
        assert_eq!(codes.len(), 249);
        assert_eq!(
            Hash::of("countries", &codes).to_string(),
            "602feb6f01b1b3b0001a750a51d6ada660f55eaf1d20056ae311793e75ea8c90"
        );
    }
}
