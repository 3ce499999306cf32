//! Reporting what the source has retired or cancelled.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Role, SerialRange};
use crate::refusal::Flaw;
use crate::state::Fault;
use crate::subjects::account::records::Account;
use crate::subjects::bridge::records::{Bridged, Serial, Spent};
use crate::subjects::certificate::records::Certificate;
use crate::subjects::revocation::actions::revoke;
use crate::value::Name;

/// Reports that the source has retired or cancelled a range. That revokes each certificate in which one of its serials
/// could still be sold or retired, unless it stands for cancelled credits. `reissue` then frees the good serials.
#[apply(input)]
pub struct ReportSpent {
    /// The range's serial number, as the source writes it. The range need not have come in.
    pub serial: Name,
}

impl ReportSpent {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Bridge)?;
        let reported = Serial::read_under(ledger.rules, &self.serial)?.range;
        let news = Spent::outside(ledger, reported)?;
        require!(!news.is_empty(), Flaw::NoChange);

        for range in news {
            ledger.put(&Spent { range })?;
            ledger.emit(Event::SerialsSpent { serials: range })?;
        }
        for (mut bridged, shared) in Bridged::overlapping(ledger, reported).collect::<Outcome<Vec<_>>>()? {
            let certificate: Certificate = ledger.load(&bridged.certificate)?;
            let Some(SerialRange { first, last, .. }) =
                bridged.usable(&certificate).and_then(|usable| usable.overlap(shared))
            else {
                continue;
            };
            Bridged::must_be_kept_by(ledger, certificate.id, sender)?;
            let were_cancelled = bridged.cancelled(&certificate).is_some_and(|cancelled| cancelled.first <= first);
            if were_cancelled && ledger.rules.serials_are_followed {
                bridged.set_cancelled_aside(ledger, &certificate)?;
            } else {
                let reason = format!("Serials {first} to {last} were retired or cancelled at their source.");
                revoke(ledger, certificate.id, &reason.parse().map_err(Fault::new)?)?;
            }
        }
        Ok(())
    }
}
