//! The id of a MassID.

use std::fmt;
use std::str::FromStr;

use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};
use uuid::Uuid;

use crate::value::{Address, BadValue, Hash, KeyPart, Reference};

/// A UUID that came with the data, or that was derived from a ticket number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize, BorshSchema)]
pub struct MassId(pub [u8; 16]);

impl MassId {
    /// A UUID as it is, or the id of an integrator's ticket. The same ticket always gives the same id, so importing a
    /// file twice adds nothing; a number's leading zeros do not count, since spreadsheets drop them.
    pub fn named(integrator: &Address, text: &str) -> Result<Self, BadValue> {
        let derived = Self::of_ticket(integrator, &Self::ticket(text)?);
        Ok(text.parse().unwrap_or(derived))
    }

    /// A ticket as ids are made from it: a number loses its leading zeros, as it would in a spreadsheet.
    pub fn ticket(text: &str) -> Result<Reference, BadValue> {
        let text = text.trim();
        let is_number = text.parse::<u128>().is_ok_and(|number| number > 0);
        if is_number { text.trim_start_matches('0') } else { text }.parse()
    }

    pub(crate) fn of_ticket(integrator: &Address, ticket: &Reference) -> Self {
        let hash = Hash::of("daucus/mass-id", &(integrator, ticket));
        Self(uuid::Builder::from_custom_bytes(hash.shortened()).into_uuid().into_bytes())
    }
}

impl fmt::Display for MassId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Uuid::from_bytes(self.0).fmt(f)
    }
}

impl fmt::Debug for MassId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for MassId {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        Uuid::try_parse(text).map(|id| Self(id.into_bytes())).map_err(|_| BadValue::expected(text, "a MassID (a UUID)"))
    }
}

impl KeyPart for MassId {
    fn write_key(&self, key: &mut Vec<u8>) {
        key.extend(self.0);
    }
}

json_string!(MassId, "A MassID's UUID");
