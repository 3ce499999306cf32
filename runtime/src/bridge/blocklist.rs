//! The other registries' methodologies that governance keeps out. What is in already stays.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::refusal::{Flaw, Refusal};
use crate::state::{Record, Table};
use crate::value::{List, Name};

#[apply(data)]
#[derive(Default)]
pub struct Blocklist {
    pub methodologies: List<Name, { limits::BLOCKED_METHODOLOGIES }>,
}

impl Record for Blocklist {
    const TABLE: Table = Table::Blocklist;
    type Key = ();

    fn key(&self) {}
}

/// Registries differ in case and punctuation, and some follow a code with its title.
fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_ascii_uppercase)
        .collect()
}

impl Blocklist {
    /// Whether a methodology, or one of several with semicolons between, starts with the words of a blocked one.
    pub fn blocks(&self, stated: &str) -> bool {
        let stated: Vec<_> = stated.split(';').map(words).collect();
        self.methodologies
            .iter()
            .map(|blocked| words(blocked))
            .any(|blocked| stated.iter().any(|it| it.starts_with(&blocked)))
    }

    pub(super) fn check(ledger: &Ledger, methodologies: &[Name]) -> Outcome {
        let list = ledger.get::<Self>(&())?.unwrap_or_default();
        let blocked = methodologies.iter().find(|stated| list.blocks(stated));
        blocked.map_or(Ok(()), |stated| Err(Refusal::MethodologyBlocked { methodology: stated.clone() }.into()))
    }

    pub(crate) fn set(ledger: &mut Ledger, methodology: &Name, blocked: bool) -> Outcome {
        let (mut list, named) = (ledger.get::<Self>(&())?.unwrap_or_default(), words(methodology));
        let is_listed = list.methodologies.iter().any(|listed| words(listed) == named);
        require!(!named.is_empty() && is_listed != blocked, Flaw::NoChange);

        list.methodologies.retain(|listed| words(listed) != named);
        list.methodologies.append(blocked.then(|| methodology.clone()))?;
        ledger.put(&list)?;
        ledger.emit(Event::BlocklistChanged { methodology: methodology.clone(), blocked })
    }
}
