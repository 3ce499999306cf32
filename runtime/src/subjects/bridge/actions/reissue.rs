//! Freeing the good serials of a revoked certificate.

use macro_rules_attribute::apply;

use super::range::whole_tonnes;
use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{Asset, CertificateId, Escrow, Holder, Place, Role, SerialRange};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::bridge::records::{Bridged, Spent};
use crate::subjects::credit::actions::Movement;
use crate::subjects::pool::records::Pool;
use crate::subjects::revocation::actions::{revoked, set_shortfall};
use crate::value::{Amount, List};

/// Some of one holder's revoked credits, to be replaced.
#[apply(input)]
#[derive(Copy)]
pub struct Replacement {
    /// An account or an escrow. A pool gets no more than it is short of, and the buffer gets the rest.
    pub holder: Holder,
    /// In tonnes, and no more than it holds.
    pub amount: Amount,
}

/// Sent by a revoked certificate's bridge, to replace frozen credits with those of a new certificate, on the highest of
/// its serials that are neither spent nor retired.
#[apply(input)]
pub struct Reissue {
    /// A bridged certificate that is revoked.
    pub certificate: CertificateId,
    /// They must add up to whole tonnes, within one unbroken run of good serials.
    pub holders: List<Replacement, { limits::HOLDERS_PER_REISSUE }>,
}

impl Reissue {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Bridge)?;
        let id = self.certificate;
        let bridged: Bridged = ledger.load(&id)?;
        Bridged::must_be_kept_by(ledger, id, sender)?;
        let certificate = revoked(ledger, id)?;
        let amount = Amount::total(self.holders.iter().map(|replacement| replacement.amount))?;
        let tonnes = whole_tonnes(amount)?;
        let spent = Spent::within(ledger, bridged.range).collect::<Outcome<Vec<_>>>()?;
        let good = bridged.reissuable(&certificate, spent);
        let left = good.map_or(Amount::ZERO, SerialRange::amount);
        let run = good.filter(|_| amount <= left).ok_or(Refusal::TooFewSerials { amount, left })?;

        let mut recipients = Vec::<(Holder, Amount)>::new();
        for &Replacement { holder, amount } in &self.holders {
            require!(matches!(holder, Holder::Account(_) | Holder::Escrow(_)), Flaw::NotAHolder);
            // Its mirrors would then stand for nothing. Their holders send them home first.
            require!(!matches!(holder, Holder::Escrow(Escrow::Link(_))), Flaw::NotAHolder);
            Movement::new(holder, Place::Cancelled, Asset::Credits(id), amount).by_ruling(true).make(ledger)?;
            let mut own = amount;
            if let Holder::Escrow(Escrow::Pool(name)) = holder {
                let given = Amount::total(recipients.iter().filter(|(to, _)| *to == holder).map(|(_, given)| *given))?;
                own = amount.min(ledger.load::<Pool>(&name)?.missing().beyond(given));
                recipients.push((Holder::Buffer, amount.beyond(own)));
            }
            recipients.push((holder, own));
        }
        set_shortfall(ledger, ledger.load(&id)?, certificate.shortfall.minus(amount)?)?;

        let range = SerialRange { first: run.last + 1 - tonnes, ..run };
        ledger.put(&Bridged { withdrawn_tonnes: bridged.range.last + 1 - range.first, ..bridged.clone() })?;
        let successor = bridged.restore(ledger, sender, range, &recipients)?;
        ledger.emit(Event::Reissued { certificate: id, successor, amount })
    }
}
