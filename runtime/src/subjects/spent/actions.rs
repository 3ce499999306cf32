//! Finding spent serials, and setting aside those of cancelled credits.

use crate::event::Event;
use crate::ledger::{Ledger, Outcome};
use crate::names::SerialRange;
use crate::state::{MeteredSpan, Record};
use crate::subjects::bridge::records::{Bridged, Spent};
use crate::subjects::certificate::records::Certificate;

impl Spent {
    /// The parts of `range` that are spent, in order.
    pub(crate) fn within<'a>(
        ledger: &'a Ledger,
        range: SerialRange,
    ) -> impl Iterator<Item = Outcome<SerialRange>> + 'a {
        let span = MeteredSpan::of_table(Self::TABLE, &range.numbering).starting_at(&range.first);
        ledger.scan::<Self>(&span).map_while(move |spent| spent.map(|spent| spent.range.overlap(range)).transpose())
    }

    /// The parts of `range` that are not spent, in order.
    pub(crate) fn outside(ledger: &Ledger, range: SerialRange) -> Outcome<Vec<SerialRange>> {
        Ok(range.without(Self::within(ledger, range).collect::<Outcome<Vec<_>>>()?))
    }
}

impl Bridged {
    /// Gives the whole tonnes that were cancelled here their serials for good. Those count as spent from now on.
    pub(crate) fn set_cancelled_aside(&mut self, ledger: &mut Ledger, certificate: &Certificate) -> Outcome {
        let Some(serials) = self.cancelled(certificate) else { return Ok(()) };
        for range in Spent::outside(ledger, serials)? {
            ledger.put(&Spent { range })?;
        }
        self.withdrawn_tonnes += serials.tonnes();
        ledger.put(self)?;
        ledger.emit(Event::SerialsCancelled { certificate: self.certificate, serials })
    }
}
