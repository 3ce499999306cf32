//! What one cell of a file holds.

use jiff::civil::DateTime;
use unicode_normalization::UnicodeNormalization;

/// What people and programs type for "nothing".
const PLACEHOLDERS: [&str; 7] = ["-", "–", "—", "n/a", "null", "none", "\\N"];

/// A cell that is not empty. A workbook's numbers and dates are never ambiguous, so they are kept apart from text.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Cell {
    Text(Box<str>),
    Number(Box<str>),
    Time(DateTime),
    /// What it shows in place of a value.
    Broken(Box<str>),
}

/// One row of a file: its line, from 1, and its cells.
pub(super) type RawRow = (usize, Vec<Option<Cell>>);

impl Cell {
    pub fn text(raw: &str) -> Option<Self> {
        let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{1a}');
        let text = raw.trim_matches(is_space);
        // A spreadsheet's ways of saying "keep this as text".
        let guarded =
            text.strip_prefix('\'').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || "=+-@".contains(c)));
        let text = guarded.or_else(|| text.strip_prefix("=\"")?.strip_suffix('"')).unwrap_or(text);
        (!text.is_empty()).then(|| Self::Text(if text.is_ascii() { text.into() } else { text.nfc().collect() }))
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn is_placeholder(&self) -> bool {
        self.as_text().is_some_and(|text| PLACEHOLDERS.iter().any(|nothing| nothing.eq_ignore_ascii_case(text)))
    }

    /// As a text file would have it.
    pub fn spelt(&self) -> String {
        match self {
            Self::Text(text) | Self::Number(text) => text.to_string(),
            Self::Time(time) => time.to_string(),
            Self::Broken(_) => "#N/A".into(),
        }
    }
}

/// What is left of a name once case, accents, spacing and punctuation are dropped.
pub(super) fn squeezed(name: &str) -> String {
    name.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
