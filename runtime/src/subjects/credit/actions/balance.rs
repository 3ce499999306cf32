//! Reading a balance, and keeping the totals up to date.

use crate::ledger::{Ledger, Outcome};
use crate::names::{Asset, Holder};
use crate::refusal::Refusal;
use crate::subjects::certificate::records::Certificate;
use crate::subjects::credit::records::{Balance, Shelf, Supply, Totals};
use crate::value::Amount;

impl Shelf {
    pub(crate) fn of(certificate: &Certificate, holder: Holder) -> Self {
        let collections = if holder == Holder::Vault { certificate.collections.to_vec() } else { Vec::new() };
        Self { symbol: certificate.symbol.clone(), vintage: certificate.vintage, collections }
    }
}

impl Balance {
    pub(crate) fn of(ledger: &Ledger, holder: impl Into<Holder>, asset: Asset) -> Outcome<Self> {
        let holder = holder.into();
        Ok(ledger.get(&(holder, asset))?.unwrap_or(Self { holder, asset, amount: Amount::ZERO, shelf: None }))
    }
}

impl Supply {
    /// Changes the totals that `certificate` counts in.
    pub(crate) fn update(
        ledger: &mut Ledger,
        certificate: &Certificate,
        change: impl FnOnce(&mut Totals) -> Result<(), Refusal>,
    ) -> Outcome {
        let key = (certificate.symbol.clone(), certificate.vintage);
        let mut totals = ledger.get::<Self>(&key)?.map(|supply| supply.totals).unwrap_or_default();
        change(&mut totals)?;
        ledger.put(&Self { symbol: key.0, vintage: key.1, totals })
    }
}
