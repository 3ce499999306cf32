//! Account addresses.

use std::fmt;
use std::str::FromStr;

use bech32::primitives::decode::CheckedHrpstring;
use bech32::{Bech32m, Hrp};
use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};

use super::BadValue;

const PREFIX: Hrp = Hrp::parse_unchecked("dau");

/// An account's name on the chain. It stays the same when the account's keys change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize, BorshSchema)]
pub struct Address(pub [u8; 20]);

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        bech32::encode_lower_to_fmt::<Bech32m, _>(f, PREFIX, &self.0).map_err(|_| fmt::Error)
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Address {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let bad = || BadValue::expected(text, "an address (dau1..., with a right checksum)");
        let checked = CheckedHrpstring::new::<Bech32m>(text).map_err(|_| bad())?;
        let address = Self(checked.byte_iter().collect::<Vec<_>>().try_into().map_err(|_| bad())?);
        // Writing it out again rules out another prefix and stray padding bits alike.
        if address.to_string().eq_ignore_ascii_case(text) { Ok(address) } else { Err(bad()) }
    }
}

json_string!(Address, "An account's Bech32m address, starting with dau1");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_bech32m_with_our_prefix_is_an_address() {
        let address = Address([7; 20]);
        assert_eq!(address.to_string().parse(), Ok(address));
        let older_checksum = bech32::encode::<bech32::Bech32>(PREFIX, &address.0).unwrap();
        let other_prefix = bech32::encode::<Bech32m>(Hrp::parse_unchecked("bc"), &address.0).unwrap();
        let too_long = bech32::encode::<Bech32m>(PREFIX, &[7; 21]).unwrap();
        for text in [older_checksum, other_prefix, too_long, address.to_string().replace('u', "w")] {
            assert!(text.parse::<Address>().is_err(), "{text}");
        }
    }
}
