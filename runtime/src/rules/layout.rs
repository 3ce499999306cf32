//! Which encodings a protocol can read.
//!
//! Decoders know only the newest types, which take all that any protocol does. But a node that lacks a variant, or has
//! a lower bound on a list, cannot read a block that holds one, even as a refusal. So each protocol keeps the layout
//! that its types had, and bytes that do not follow it stay out of its blocks, however deep the difference lies.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::value::Country;

/// A type as a layout file has it, with its parts by name.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Described {
    Bytes(usize),
    /// Each with its name and its type.
    Fields(Vec<(String, String)>),
    /// Each with its number and its type.
    Variants(Vec<(u8, String)>),
    /// The most items, and their type.
    List(u32, String),
}

/// A type with its parts in place, which is quicker to follow.
enum Shape {
    Bytes(usize),
    Fields(Vec<Shape>),
    Variants {
        name: String,
        by_number: Vec<Option<Shape>>,
    },
    List {
        field: String,
        most: u32,
        item: Box<Shape>,
    },
    /// Only a bridged certificate can be of no country, so no sender may name that.
    Country,
}

/// What a protocol lacks, of some bytes that a later one can read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Misfit {
    #[error("has no {name} with the number {number}")]
    Variant { name: String, number: u8 },
    #[error("allows at most {most} {field}, not {length}")]
    Length { field: String, most: u32, length: u32 },
    #[error("takes only assigned country codes, not {}", Country::INTERNATIONAL)]
    Country,
    #[error("lays these bytes out in another way")]
    Other,
}

pub(crate) struct Layout {
    pub transaction: Root,
    pub action: Root,
    pub founding: Root,
}

/// The layout of one whole value.
pub(crate) struct Root(Shape);

impl Layout {
    pub(super) fn read(json: &str) -> Self {
        let types = serde_json::from_str(json).expect("a test makes the layout files");
        let root = |name| Root(Shape::of(name, "", &types));
        Self { transaction: root("Transaction"), action: root("Action"), founding: root("Founding") }
    }
}

impl Root {
    pub fn check(&self, bytes: &[u8]) -> Result<(), Misfit> {
        if self.0.skip(bytes)?.is_empty() { Ok(()) } else { Err(Misfit::Other) }
    }
}

impl Shape {
    /// The type `name`, as the type of `field`.
    fn of(name: &str, field: &str, types: &BTreeMap<String, Described>) -> Self {
        match &types[name] {
            _ if name == "Country" => Self::Country,
            Described::Bytes(count) => Self::Bytes(*count),
            Described::Fields(fields) => Self::in_turn(fields.iter().map(|(field, name)| Self::of(name, field, types))),
            Described::Variants(variants) => {
                let last = variants.iter().map(|(number, _)| *number).max().unwrap_or_default();
                let named = |wanted| variants.iter().find(|(number, _)| *number == wanted).map(|(_, name)| name);
                let by_number = (0..=last).map(|number| Some(Self::of(named(number)?, field, types)));
                Self::Variants { name: name.into(), by_number: by_number.collect() }
            }
            Described::List(most, item) => {
                Self::List { field: field.into(), most: *most, item: Box::new(Self::of(item, field, types)) }
            }
        }
    }

    /// Neighbours of a fixed size are skipped as one.
    fn in_turn(fields: impl Iterator<Item = Self>) -> Self {
        let mut merged = Vec::new();
        for field in fields {
            match (merged.last_mut(), field) {
                (Some(Self::Bytes(count)), Self::Bytes(more)) => *count += more,
                (_, field) => merged.push(field),
            }
        }
        <[Self; 1]>::try_from(merged).map_or_else(Self::Fields, |[only]| only)
    }

    /// What follows one value of this shape.
    fn skip<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], Misfit> {
        match self {
            Self::Bytes(count) => bytes.get(*count..).ok_or(Misfit::Other),
            Self::Country if bytes.starts_with(Country::INTERNATIONAL.code().as_bytes()) => Err(Misfit::Country),
            Self::Country => Self::Bytes(2).skip(bytes),
            Self::Fields(fields) => fields.iter().try_fold(bytes, |rest, field| field.skip(rest)),
            Self::Variants { name, by_number } => {
                let (&number, rest) = bytes.split_first().ok_or(Misfit::Other)?;
                by_number
                    .get(usize::from(number))
                    .and_then(Option::as_ref)
                    .ok_or_else(|| Misfit::Variant { name: name.clone(), number })?
                    .skip(rest)
            }
            Self::List { field, most, item } => {
                let (length, rest) = bytes.split_first_chunk().ok_or(Misfit::Other)?;
                let length = u32::from_le_bytes(*length);
                if length > *most {
                    return Err(Misfit::Length { field: field.clone(), most: *most, length });
                }
                match **item {
                    // Text, and keys.
                    Self::Bytes(count) => Self::Bytes(count.saturating_mul(length as usize)).skip(rest),
                    _ => (0..length).try_fold(rest, |rest, _| item.skip(rest)),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_variant_or_a_long_list_is_named_at_any_depth() {
        let types = r#"{
            "u8": { "bytes": 1 },
            "Role": { "variants": [[1, "u8"]] },
            "Roles": { "list": [2, "Role"] },
            "Grant": { "fields": [["account", "u8"], ["roles", "Roles"]] }
        }"#;
        let grant = Root(Shape::of("Grant", "", &serde_json::from_str(types).unwrap()));
        let verdict = |bytes: &[u8]| grant.check(bytes).map_err(|misfit| misfit.to_string());

        assert_eq!(verdict(&[9, 2, 0, 0, 0, 1, 9, 1, 9]), Ok(()));
        assert_eq!(verdict(&[9, 2, 0, 0, 0, 1, 9, 2, 9]), Err("has no Role with the number 2".into()));
        assert_eq!(verdict(&[9, 3, 0, 0, 0, 1, 9, 1, 9, 1, 9]), Err("allows at most 2 roles, not 3".into()));
        for cut_or_padded in [&[9, 1, 0, 0, 0, 1][..], &[9, 0, 0, 0, 0, 0]] {
            assert_eq!(verdict(cut_or_padded), Err(Misfit::Other.to_string()));
        }
    }
}
