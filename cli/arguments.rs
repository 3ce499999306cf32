//! Readers for the arguments that a type's own `FromStr` does not fit.

pub use daucus_client::period::{read as period, read_end as period_end};
use daucus_runtime::value::{Amount, BadValue, Ratio};

/// An amount that an action may name.
pub fn amount(text: &str) -> Result<Amount, BadValue> {
    text.parse::<Amount>()?.in_range().map_err(BadValue::new)
}

/// An argument that the parser has required, since the one that would replace it is absent.
pub fn given<T>(argument: Option<T>) -> anyhow::Result<T> {
    Ok(argument.ok_or_else(|| crate::exit::Usage("a required argument is missing".into()))?)
}

/// A length of time, as a number of units of `unit_ms` that may have a fraction.
pub fn time_in(text: &str, unit_ms: u64, most: u64) -> Result<u64, BadValue> {
    let ms = Ratio::of(text.parse()?, unit_ms).ok().filter(|ms| (1..=most * unit_ms).contains(ms));
    ms.ok_or_else(|| BadValue::expected(text, format_args!("over 0, and {most} at most")))
}
