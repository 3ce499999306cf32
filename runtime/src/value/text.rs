//! Text of bounded length.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use borsh::io::{self, Read, Write};
use borsh::schema::{Declaration, Definition};
use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};
use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use super::BadValue;
use crate::limits;

/// A sender's own name for something: a transaction, a deposit, a manifest.
pub type Reference = Text<{ limits::REFERENCE_BYTES }>;
/// One line of text.
pub type Name = Text<{ limits::NAME_BYTES }>;
/// Free text, which may run over several lines.
pub type Note = Text<{ limits::NOTE_BYTES }>;

/// Up to `MAX` bytes of UTF-8, not blank. It has no control characters, so it is safe to print to a terminal and to
/// end with a zero byte in a key. Only a [`Note`] may hold tabs and line breaks.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Text<const MAX: usize>(CompactString);

impl<const MAX: usize> FromStr for Text<MAX> {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let is_layout = |c| MAX >= limits::NOTE_BYTES && matches!(c, '\t' | '\n' | '\r');
        // Most text is, and bytes are quicker to look through than characters.
        let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        if text.len() > MAX {
            Err(BadValue::expected(text, format_args!("within {MAX} bytes (it has {})", text.len())))
        } else if text.trim_ascii().is_empty() {
            Err(BadValue::new("the text is empty"))
        } else if !is_plain && text.chars().any(|c| c.is_control() && !is_layout(c)) {
            Err(BadValue::expected(text, "free of control characters"))
        } else {
            Ok(Self(text.into()))
        }
    }
}

impl<const MAX: usize> TryFrom<String> for Text<MAX> {
    type Error = BadValue;

    fn try_from(text: String) -> Result<Self, BadValue> {
        text.parse()
    }
}

impl<const MAX: usize> Serialize for Text<MAX> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<const MAX: usize> BorshSerialize for Text<MAX> {
    fn serialize<W: Write>(&self, writer: &mut W) -> io::Result<()> {
        BorshSerialize::serialize(self.0.as_str(), writer)
    }
}

impl<const MAX: usize> BorshDeserialize for Text<MAX> {
    fn deserialize_reader<R: Read>(reader: &mut R) -> io::Result<Self> {
        let mut room = [0; MAX];
        let bytes = &mut room[..super::list::read_length(reader, MAX)?];
        reader.read_exact(bytes)?;
        Ok(str::from_utf8(bytes).map_err(BadValue::new)?.parse()?)
    }
}

impl<const MAX: usize> Deref for Text<MAX> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const MAX: usize> fmt::Display for Text<MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl<const MAX: usize> schemars::JsonSchema for Text<MAX> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("Text{MAX}").into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "string", "minLength": 1, "maxLength": MAX })
    }
}

impl<const MAX: usize> BorshSchema for Text<MAX> {
    fn declaration() -> Declaration {
        format!("Text<{MAX}>")
    }

    fn add_definitions_recursively(known: &mut BTreeMap<Declaration, Definition>) {
        let length_range = 1..=MAX as u64;
        let elements = u8::declaration();
        known.insert(Self::declaration(), Definition::Sequence { length_width: 4, length_range, elements });
    }
}
