//! Reporting what the source has retired or cancelled.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Role, SerialRange};
use crate::refusal::Flaw;
use crate::state::{Fault, MeteredSpan, Record};
use crate::subjects::account::records::Account;
use crate::subjects::bridge::records::{Bridged, Serial, Spent};
use crate::subjects::certificate::records::Certificate;
use crate::subjects::revocation::actions::revoke;
use crate::value::Name;

impl Spent {
    /// The parts of `range` that are spent, in order.
    pub(super) fn within<'a>(
        ledger: &'a Ledger,
        range: SerialRange,
    ) -> impl Iterator<Item = Outcome<SerialRange>> + 'a {
        let span = MeteredSpan::of_table(Self::TABLE, &range.numbering).starting_at(&range.first);
        ledger.scan::<Self>(&span).map_while(move |spent| spent.map(|spent| spent.range.overlap(range)).transpose())
    }
}

/// Reports that the source has retired or cancelled a range. That revokes each certificate in which one of its serials
/// could still be sold or retired.
#[apply(input)]
pub struct ReportSpent {
    /// The range's serial number, as the source writes it. The range need not have come in.
    pub serial: Name,
}

impl ReportSpent {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Bridge)?;
        let reported = Serial::read(&self.serial)?.range;
        let news = reported.without(Spent::within(ledger, reported).collect::<Outcome<Vec<_>>>()?);
        require!(!news.is_empty(), Flaw::NoChange);

        for range in news {
            ledger.put(&Spent { range })?;
            ledger.emit(Event::SerialsSpent { serials: range })?;
        }
        for (bridged, shared) in Bridged::overlapping(ledger, reported).collect::<Outcome<Vec<_>>>()? {
            let certificate: Certificate = ledger.load(&bridged.certificate)?;
            if let Some(SerialRange { first, last, .. }) =
                bridged.usable(&certificate).and_then(|it| it.overlap(shared))
            {
                let reason = format!("Serials {first} to {last} were retired or cancelled at their source.");
                revoke(ledger, certificate.id, &reason.parse().map_err(Fault::new)?)?;
            }
        }
        Ok(())
    }
}
