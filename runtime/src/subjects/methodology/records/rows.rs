//! The lists in a methodology.

use crate::limits;
use crate::value::{List, Name};

/// A list in a methodology.
pub type Rows<T> = List<T, { limits::METHODOLOGY_ROWS }>;

/// Materials, subtypes and vehicles are typed by people, so the case of their ASCII letters does not count.
pub(super) fn is_among(text: &str, list: &[Name]) -> bool {
    list.iter().any(|listed| listed.eq_ignore_ascii_case(text))
}
