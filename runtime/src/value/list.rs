//! Lists of bounded length.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use borsh::io::{self, Read};
use borsh::schema::{Declaration, Definition};
use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};
use serde::{Deserialize, Serialize};

use super::BadValue;

/// Up to `MAX` items. Decoding refuses a longer list before it allocates anything.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, Serialize, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub struct List<T, const MAX: usize>(Vec<T>);

impl<T, const MAX: usize> List<T, MAX> {
    /// Says whether there was room.
    pub(crate) fn add_if_room(&mut self, item: T) -> bool {
        let has_room = self.0.len() < MAX;
        if has_room {
            self.0.push(item);
        }
        has_room
    }

    /// Drops the items that `keep` turns down, and leaves the rest in order.
    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.0.retain(keep);
    }

    /// Whether two items have the same `key`.
    pub(crate) fn repeats<'a, K: Ord>(&'a self, key: impl Fn(&'a T) -> K) -> bool {
        self.0.iter().map(key).collect::<std::collections::BTreeSet<_>>().len() < self.0.len()
    }

    /// Its items, free of the bound on their number.
    pub fn into_vec(self) -> Vec<T> {
        self.0
    }
}

impl<T, const MAX: usize> Default for List<T, MAX> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const MAX: usize> TryFrom<Vec<T>> for List<T, MAX> {
    type Error = BadValue;

    fn try_from(items: Vec<T>) -> Result<Self, BadValue> {
        within(items.len(), MAX).map(|_| Self(items))
    }
}

impl<T, const MAX: usize, const N: usize> From<[T; N]> for List<T, MAX> {
    fn from(items: [T; N]) -> Self {
        const { assert!(N <= MAX) };
        Self(items.into())
    }
}

fn within(length: usize, max: usize) -> Result<usize, BadValue> {
    if length <= max {
        Ok(length)
    } else {
        Err(BadValue::new(format!("a length of {length} is over the limit of {max}")))
    }
}

pub(super) fn read_length(reader: &mut impl Read, max: usize) -> io::Result<usize> {
    Ok(within(u32::deserialize_reader(reader)? as usize, max)?)
}

impl<T: BorshDeserialize, const MAX: usize> BorshDeserialize for List<T, MAX> {
    fn deserialize_reader<R: Read>(reader: &mut R) -> io::Result<Self> {
        let length = read_length(reader, MAX)?;
        // The length is only a claim until that many have been read.
        let mut items = Vec::with_capacity(length.min(32));
        for _ in 0..length {
            items.push(T::deserialize_reader(reader)?);
        }
        Ok(Self(items))
    }
}

impl<T, const MAX: usize> Deref for List<T, MAX> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T, const MAX: usize> DerefMut for List<T, MAX> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<'a, T, const MAX: usize> IntoIterator for &'a List<T, MAX> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<T: schemars::JsonSchema, const MAX: usize> schemars::JsonSchema for List<T, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("List{MAX}_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "array", "items": generator.subschema_for::<T>(), "maxItems": MAX })
    }
}

/// Items as people read them, with commas between.
pub fn listed(items: impl IntoIterator<Item: ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

impl<T: BorshSchema, const MAX: usize> BorshSchema for List<T, MAX> {
    fn declaration() -> Declaration {
        format!("List<{}, {MAX}>", T::declaration())
    }

    fn add_definitions_recursively(known: &mut BTreeMap<Declaration, Definition>) {
        let length_range = 0..=MAX as u64;
        let elements = T::declaration();
        known.insert(Self::declaration(), Definition::Sequence { length_width: 4, length_range, elements });
        T::add_definitions_recursively(known);
    }
}
