//! Reading a file that people will read too: nothing in it may be passed over, since that could mislead them.

use std::collections::BTreeSet;
use std::fmt;

use serde::de::{DeserializeOwned, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};

use super::Untrue;

pub(super) const FORMAT: u64 = 1;
/// The same file, with a record that protocol 1 could not have held. A release that knows only that protocol then says
/// that it cannot read the proof, where it would otherwise call it altered.
pub(super) const FORMAT_OF_PROTOCOL_2: u64 = 2;

pub(super) fn read<File: Serialize + DeserializeOwned>(text: &str) -> Result<File, Untrue> {
    let unreadable = |error: serde_json::Error| Untrue::Unreadable(error.to_string());
    serde_json::from_str::<NoFieldTwice>(text).map_err(unreadable)?;
    let given: Value = serde_json::from_str(text).map_err(unreadable)?;
    if let Some(format) = given["format"].as_u64().filter(|format| !(FORMAT..=FORMAT_OF_PROTOCOL_2).contains(format)) {
        return Err(Untrue::Unreadable(format!(
            "it has format {format}, and this release reads formats up to {FORMAT_OF_PROTOCOL_2}"
        )));
    }
    let file = File::deserialize(&given).map_err(unreadable)?;
    if json!(file) == given { Ok(file) } else { Err(Untrue::Unreadable("it has fields that a proof does not".into())) }
}

/// Any JSON in which no object names a field twice. A parser keeps the last of two, and a person sees the first.
struct NoFieldTwice;

impl<'de> Deserialize<'de> for NoFieldTwice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

impl<'de> Visitor<'de> for NoFieldTwice {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value that a proof can hold")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self, A::Error> {
        let mut names = BTreeSet::new();
        while let Some((name, Self)) = fields.next_entry::<String, _>()? {
            if let Some(name) = names.replace(name) {
                return Err(A::Error::custom(format_args!("it has the field {name:?} twice")));
            }
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while let Some(Self) = items.next_element()? {}
        Ok(self)
    }

    fn visit_str<E>(self, _: &str) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_bool<E>(self, _: bool) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }
}
