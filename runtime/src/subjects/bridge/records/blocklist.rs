//! The other registries' methodologies that governance keeps out. What is in already stays.

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::Table;
use crate::state::Record;
use crate::value::{List, Name};

/// The other registries' methodologies whose credits may not come in.
#[apply(data)]
#[derive(Default)]
pub struct Blocklist {
    /// Each as governance wrote it. Case and punctuation do not count.
    pub methodologies: List<Name, { limits::BLOCKED_METHODOLOGIES }>,
}

impl Record for Blocklist {
    const TABLE: Table = Table::Blocklist;
    type Key = ();

    fn key(&self) {}
}

impl Blocklist {
    /// A methodology's runs of letters, and of digits. Registries differ in case and punctuation, and some follow a
    /// code with its title.
    pub(crate) fn words(text: &str) -> Vec<Vec<u8>> {
        let capitals = text.to_ascii_uppercase().into_bytes();
        let kind = |byte: &u8| (byte.is_ascii_alphabetic(), byte.is_ascii_digit());
        capitals
            .chunk_by(|one, other| kind(one) == kind(other))
            .filter(|run| run[0].is_ascii_alphanumeric())
            .map(Vec::from)
            .collect()
    }

    /// Whether a methodology, or one of several in a list, starts with the words of a blocked one.
    pub fn blocks(&self, stated: &str) -> bool {
        let stated: Vec<_> = stated.split([';', ',']).map(Self::words).collect();
        self.methodologies
            .iter()
            .map(|blocked| Self::words(blocked))
            .any(|blocked| stated.iter().any(|it| it.starts_with(&blocked)))
    }
}
