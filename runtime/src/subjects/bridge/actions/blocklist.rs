//! Keeping a methodology out.

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::ForeignMethodology;
use crate::refusal::{Flaw, Refusal};
use crate::subjects::bridge::records::Blocklist;
use crate::value::Name;

impl Blocklist {
    pub(super) fn check(ledger: &Ledger, methodologies: &[Name]) -> Outcome {
        let list = ledger.get::<Self>(&())?.unwrap_or_default();
        let blocked = methodologies.iter().find(|stated| list.blocks(stated));
        blocked.map_or(Ok(()), |stated| Err(Refusal::MethodologyBlocked { methodology: stated.clone() }.into()))
    }

    pub(crate) fn set(ledger: &mut Ledger, methodology: &Name, blocked: bool) -> Outcome {
        let mut list = ledger.get::<Self>(&())?.unwrap_or_default();
        let named = ForeignMethodology::new(methodology);
        let is_listed = list.methodologies.iter().any(|listed| ForeignMethodology::new(listed) == named);
        require!(!named.is_blank() && is_listed != blocked, Flaw::NoChange);

        list.methodologies.retain(|listed| ForeignMethodology::new(listed) != named);
        if blocked {
            list.methodologies.push(methodology.clone())?;
        }
        ledger.put(&list)?;
        ledger.emit(Event::BlocklistChanged { methodology: methodology.clone(), blocked })
    }
}
