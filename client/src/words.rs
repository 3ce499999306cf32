//! Small pieces of wording, shared with the command line and the explorer. They are not promised.

use std::fmt::Display;

/// An empty cell for an absent value.
pub fn or_blank(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// `1 batch`, `2 batches`.
pub fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with("ch") => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// A row of cells from values of any kinds.
#[doc(hidden)]
#[macro_export]
macro_rules! cells {
    ($($value:expr),+ $(,)?) => { [$($value.to_string()),+] };
}

pub use cells;
