//! The other registries' methodologies that governance keeps out. What is in already stays.

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::{ForeignMethodology, Table};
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
    /// Whether a methodology, or one of several in a list, starts with the words of a blocked one.
    pub fn blocks(&self, stated: &str) -> bool {
        let blocked: Vec<_> = self.methodologies.iter().map(|name| ForeignMethodology::new(name)).collect();
        ForeignMethodology::each_of(stated).any(|stated| blocked.iter().any(|blocked| stated.is(blocked)))
    }
}
