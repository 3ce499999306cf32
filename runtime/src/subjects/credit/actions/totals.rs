//! The totals that a movement changes besides its two balances.

use super::pooled::recount_pool;
use crate::ledger::{Ledger, Outcome};
use crate::names::{Escrow, Holder, Place};
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::subjects::credit::records::Supply;
use crate::subjects::link::records::Link;
use crate::subjects::pool::records::Pool;
use crate::subjects::usdc::records::Treasury;
use crate::value::Amount;

/// A movement that has been made.
pub(super) struct Flow {
    pub from: Place,
    pub to: Place,
    pub amount: Amount,
}

impl Flow {
    pub fn count_shares(&self, ledger: &mut Ledger, pool: &Pool) -> Outcome {
        let shares = match (self.from, self.to) {
            (Place::Held(_), Place::Held(_)) => return Ok(()),
            (Place::Issued, _) => pool.shares.plus(self.amount)?,
            _ => pool.shares.minus(self.amount)?,
        };
        ledger.put(&Pool { shares, ..pool.clone() })
    }

    pub fn count_backing(&self, ledger: &mut Ledger, certificate: &Certificate) -> Outcome {
        if certificate.revocation.is_some() {
            return Ok(());
        }
        if let Place::Held(Holder::Escrow(Escrow::Pool(name))) = self.from {
            recount_pool(ledger, name, certificate, |tonnes| tonnes.minus(self.amount))?;
        }
        if let Place::Held(Holder::Escrow(Escrow::Pool(name))) = self.to {
            recount_pool(ledger, name, certificate, |tonnes| tonnes.plus(self.amount))?;
        }
        Ok(())
    }

    pub fn count_linked(&self, ledger: &mut Ledger, certificate: &Certificate) -> Outcome {
        let is_mirror = matches!(certificate.origin, Origin::Mirror { .. });
        let (name, grows) = match (&certificate.origin, self.from, self.to) {
            (Origin::Mirror { .. }, Place::Held(_), Place::Held(_)) => return Ok(()),
            (Origin::Mirror { link, .. }, from, _) => (*link, from == Place::Issued),
            (_, _, Place::Held(Holder::Escrow(Escrow::Link(name)))) => (name, true),
            (_, Place::Held(Holder::Escrow(Escrow::Link(name))), _) => (name, false),
            _ => return Ok(()),
        };
        let mut link: Link = ledger.load(&name)?;
        let total = if is_mirror { &mut link.mirrored } else { &mut link.escrowed };
        *total = if grows { total.plus(self.amount)? } else { total.minus(self.amount)? };
        ledger.put(&link)
    }

    pub fn count_credits(&self, ledger: &mut Ledger, mut certificate: Certificate) -> Outcome {
        let is_held = |place| matches!(place, Place::Held(Holder::Account(_) | Holder::Escrow(_)));
        if is_held(self.from) && is_held(self.to) {
            return Ok(());
        }
        Supply::update(ledger, &certificate, |totals| {
            let from = totals.at(self.from);
            *from = if self.from == Place::Issued { from.plus(self.amount)? } else { from.minus(self.amount)? };
            let to = totals.at(self.to);
            *to = to.plus(self.amount)?;
            Ok(())
        })?;
        let gone = match self.to {
            Place::Retired => &mut certificate.retired,
            Place::Cancelled => &mut certificate.cancelled,
            Place::Withdrawn => &mut certificate.withdrawn,
            Place::Held(_) | Place::Issued => return Ok(()),
        };
        *gone = gone.plus(self.amount)?;
        ledger.put(&certificate)
    }

    pub fn count_usdc(&self, ledger: &mut Ledger) -> Outcome {
        if self.from.holder().is_some() && self.to.holder().is_some() {
            return Ok(());
        }
        let mut treasury: Treasury = ledger.only()?;
        match (self.from, self.to) {
            (Place::Issued, _) => treasury.deposited = treasury.deposited.plus(self.amount)?,
            (_, Place::Issued) => treasury.deposited = treasury.deposited.minus(self.amount)?,
            _ => treasury.paid_out = treasury.paid_out.plus(self.amount)?,
        }
        ledger.put(&treasury)
    }
}
