//! The name of a pool, which is also the symbol that its shares are sent under.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use borsh::io::{self, Read, Write};
use borsh::schema::{Declaration, Definition};
use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};

use crate::limits;
use crate::value::{BadValue, KeyPart, Symbol};

/// A symbol, such as `P-BIOW`, that is held inline so that an asset or a holder can be copied. It is encoded as one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PoolName([u8; limits::SYMBOL_BYTES]);

impl PoolName {
    fn bytes(&self) -> &[u8] {
        self.0.split(|byte| *byte == 0).next().unwrap_or_default()
    }

    /// The symbol of its shares.
    pub fn symbol(self) -> Symbol {
        self.to_string().parse().expect("it was made from a symbol")
    }
}

impl From<&Symbol> for PoolName {
    fn from(symbol: &Symbol) -> Self {
        let mut padded = [0; limits::SYMBOL_BYTES];
        padded.iter_mut().zip(symbol.as_str().bytes()).for_each(|(place, byte)| *place = byte);
        Self(padded)
    }
}

impl FromStr for PoolName {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        Ok(Self::from(&text.to_ascii_uppercase().parse()?))
    }
}

impl fmt::Display for PoolName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(self.bytes()))
    }
}

impl fmt::Debug for PoolName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl KeyPart for PoolName {
    fn write_key(&self, key: &mut Vec<u8>) {
        key.extend(self.bytes());
        key.push(0);
    }
}

impl BorshSerialize for PoolName {
    fn serialize<W: Write>(&self, writer: &mut W) -> io::Result<()> {
        self.bytes().serialize(writer)
    }
}

impl BorshDeserialize for PoolName {
    fn deserialize_reader<R: Read>(reader: &mut R) -> io::Result<Self> {
        Ok(Self::from(&Symbol::deserialize_reader(reader)?))
    }
}

impl BorshSchema for PoolName {
    fn declaration() -> Declaration {
        Symbol::declaration()
    }

    fn add_definitions_recursively(definitions: &mut BTreeMap<Declaration, Definition>) {
        Symbol::add_definitions_recursively(definitions);
    }
}

json_string!(PoolName, "A pool's name, which is the symbol of its shares, such as P-BIOW");
