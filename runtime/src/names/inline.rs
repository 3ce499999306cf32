//! Names that are written as symbols are, and are held inline so that an asset or a holder can be copied.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use borsh::io::{self, Read, Write};
use borsh::schema::{Declaration, Definition};
use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};

use crate::limits;
use crate::value::{BadValue, KeyPart, Symbol};

macro_rules! inline_name {
    ($(#[$doc:meta])* $name:ident, $description:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name([u8; limits::SYMBOL_BYTES]);

        impl $name {
            fn bytes(&self) -> &[u8] {
                self.0.split(|byte| *byte == 0).next().unwrap_or_default()
            }
        }

        impl From<&Symbol> for $name {
            fn from(symbol: &Symbol) -> Self {
                let mut padded = [0; limits::SYMBOL_BYTES];
                padded.iter_mut().zip(symbol.as_str().bytes()).for_each(|(place, byte)| *place = byte);
                Self(padded)
            }
        }

        impl FromStr for $name {
            type Err = BadValue;

            fn from_str(text: &str) -> Result<Self, BadValue> {
                Ok(Self::from(&text.to_ascii_uppercase().parse()?))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&String::from_utf8_lossy(self.bytes()))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl KeyPart for $name {
            fn write_key(&self, key: &mut Vec<u8>) {
                key.extend(self.bytes());
                key.push(0);
            }
        }

        impl BorshSerialize for $name {
            fn serialize<W: Write>(&self, writer: &mut W) -> io::Result<()> {
                self.bytes().serialize(writer)
            }
        }

        impl BorshDeserialize for $name {
            fn deserialize_reader<R: Read>(reader: &mut R) -> io::Result<Self> {
                Ok(Self::from(&Symbol::deserialize_reader(reader)?))
            }
        }

        impl BorshSchema for $name {
            fn declaration() -> Declaration {
                Symbol::declaration()
            }

            fn add_definitions_recursively(definitions: &mut BTreeMap<Declaration, Definition>) {
                Symbol::add_definitions_recursively(definitions);
            }
        }

        json_string!($name, $description);
    };
}

inline_name!(
    /// The name of a pool, such as `P-BIOW`.
    PoolName,
    "A pool's name, which is the symbol of its shares, such as P-BIOW"
);

inline_name!(
    /// What this network calls its link to another, such as `CHILE`.
    LinkName,
    "A link's name, such as CHILE"
);

impl PoolName {
    /// The symbol of its shares.
    pub fn symbol(self) -> Symbol {
        self.to_string().parse().expect("it was made from a symbol")
    }
}

impl LinkName {
    /// What the symbol of every mirror starts with.
    const MIRROR_PREFIX: &str = "M-";

    /// What the far network's `symbol` goes by here, such as `M-CHILE.C-BIOW`. `None` if that is too long.
    pub fn mirror_of(self, symbol: &Symbol) -> Option<Symbol> {
        format!("{}{self}.{symbol}", Self::MIRROR_PREFIX).parse().ok()
    }

    /// The reverse; `None` for a symbol that is not one of this link's.
    pub(crate) fn home_of(self, mirror: &Symbol) -> Option<Symbol> {
        mirror.as_str().strip_prefix(&format!("{}{self}.", Self::MIRROR_PREFIX))?.parse().ok()
    }

    /// The link whose mirrors would go by `symbol`, whether or not there is one.
    pub fn mirrored_as(symbol: &Symbol) -> Option<Self> {
        symbol.as_str().strip_prefix(Self::MIRROR_PREFIX)?.split_once('.')?.0.parse().ok()
    }
}
