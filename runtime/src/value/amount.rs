//! Fixed-point numbers: integers inside, decimal strings outside. Nothing is ever rounded on the way in.

use std::fmt;
use std::str::FromStr;

use borsh::{BorshDeserialize, BorshSchema, BorshSerialize};

use super::BadValue;
use crate::limits;

macro_rules! fixed_point {
    ($(#[$meta:meta])* $name:ident, $decimals:literal, $description:literal) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize, BorshSchema)]
        pub struct $name(pub u64);

        impl $name {
            /// None at all, which is also the default.
            pub const ZERO: Self = Self(0);

            /// Whether it has not even one of its smallest units.
            pub fn is_zero(self) -> bool {
                self.0 == 0
            }

            /// What is left of `self` after `other`, or zero.
            pub fn beyond(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write_decimal(self.0, $decimals, f)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl FromStr for $name {
            type Err = BadValue;

            fn from_str(text: &str) -> Result<Self, BadValue> {
                parse_decimal(text, $decimals).map(Self)
            }
        }

        json_string!($name, $description);
    };
}

fixed_point!(
    /// Millionths of a tonne of credits, of a USDC or of a GOV. A price is an amount of USDC for one tonne.
    Amount,
    6,
    "A decimal with at most six places"
);

fixed_point!(
    /// A mass in grams, written in kilograms.
    Grams,
    3,
    "Kilograms, as a decimal with at most three places"
);

fixed_point!(
    /// A fraction of a whole, in units of 10^-10.
    Ratio,
    10,
    "A fraction, as a decimal with at most ten places; 1 is the whole"
);

/// Documents are full of these, and the general formatter is several times slower.
fn write_decimal(units: u64, decimals: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut text = [b'.'; 21];
    let point = text.len() - decimals - 1;
    let whole = write_digits(units, &mut text[point + 1..]);
    let start = point - 1 - whole.checked_ilog10().unwrap_or_default() as usize;
    write_digits(whole, &mut text[start..point]);
    f.pad(str::from_utf8(&text[start..]).map_err(|_| fmt::Error)?)
}

/// Fills `places` with the last digits of `number`, and gives what is left of it.
pub(super) fn write_digits(mut number: u64, places: &mut [u8]) -> u64 {
    for place in places.iter_mut().rev() {
        *place = b'0' + (number % 10) as u8;
        number /= 10;
    }
    number
}

fn parse_decimal(text: &str, decimals: usize) -> Result<u64, BadValue> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    if !is_digits(whole) || !is_digits(fraction) {
        return Err(BadValue::expected(text, "a positive decimal number, such as 2.5"));
    }
    if fraction.len() > decimals {
        return Err(BadValue::expected(text, format_args!("a number with at most {decimals} decimals")));
    }
    format!("{whole}{fraction:0<decimals$}").parse().map_err(|_| BadValue::expected(text, "small enough"))
}

impl Amount {
    /// The most that an action may name: a billion tonnes, USDC or GOV. A total may be larger.
    pub const MAX: Self = Self(limits::AMOUNT);

    /// This many whole tonnes, USDC or GOV.
    pub const fn whole(units: u32) -> Self {
        Self(units as u64 * 1_000_000)
    }

    /// Its whole tonnes, or USDC.
    pub const fn whole_units(self) -> u64 {
        self.0 / Self::whole(1).0
    }
}

impl Ratio {
    /// The whole: 100%.
    pub const ONE: Self = Self(10_000_000_000);

    /// This many hundredths of the whole.
    pub const fn percent(percent: u8) -> Self {
        Self::basis_points(percent as u64 * 100)
    }

    /// This many hundredths of a percent.
    pub const fn basis_points(points: u64) -> Self {
        Self(points.saturating_mul(Self::ONE.0 / 10_000))
    }

    /// Exactly, as `12.5%`.
    pub fn as_percent(self) -> String {
        let unit = Self::percent(1).0;
        let digits = format!("{}.{:08}", self.0 / unit, self.0 % unit);
        format!("{}%", digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_not_an_exact_positive_amount_is_refused_never_rounded() {
        for text in ["9.1234567", "-1", "+1", "NaN", "Inf", "1e3", "1.", ".5", "", "1,5", "99999999999999999999"] {
            assert!(text.parse::<Amount>().is_err(), "{text}");
        }
        for text in ["0", "1000000000.000001"] {
            assert!(text.parse::<Amount>().unwrap().in_range().is_err(), "{text}");
        }
        assert_eq!("9.123456".parse::<Amount>().unwrap().in_range(), Ok(Amount(9_123_456)));
        assert_eq!("1000000000".parse::<Amount>().unwrap().in_range(), Ok(Amount::MAX));
    }

    #[test]
    fn every_decimal_place_is_printed() {
        assert_eq!(Amount(999_000).to_string(), "0.999000");
        assert_eq!(Grams(3_250_500).to_string(), "3250.500");
        assert_eq!(format!("{:>10}", Amount::ZERO), "  0.000000");
        assert_eq!(Ratio(u64::MAX).to_string(), "1844674407.3709551615");
    }

    #[test]
    fn the_smallest_purchase_is_not_free() {
        assert_eq!(Amount(1).cost_at(Amount(999_999)), Ok(Amount(1)));
    }
}
