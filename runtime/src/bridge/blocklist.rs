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

/// Its runs of letters, and of digits. Registries differ in case and punctuation, and some follow a code with its
/// title.
fn words(text: &str) -> Vec<Vec<u8>> {
    let capitals = text.to_ascii_uppercase().into_bytes();
    let kind = |byte: &u8| (byte.is_ascii_alphabetic(), byte.is_ascii_digit());
    capitals
        .chunk_by(|one, other| kind(one) == kind(other))
        .filter(|run| run[0].is_ascii_alphanumeric())
        .map(Vec::from)
        .collect()
}

impl Blocklist {
    /// Whether a methodology, or one of several in a list, starts with the words of a blocked one.
    pub fn blocks(&self, stated: &str) -> bool {
        let stated: Vec<_> = stated.split([';', ',']).map(words).collect();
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
