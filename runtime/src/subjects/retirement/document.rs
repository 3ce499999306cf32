//! A retirement's document.

use crate::ledger::{Ledger, Outcome};
use crate::names::{CertificateKind, LinkName};
use crate::rendering::{AsText, Document, link, link_to, object};
use crate::subjects::certificate::records::Certificate;
use crate::subjects::purchase::records::Purchase;
use crate::subjects::retirement::records::Retirement;

pub(crate) fn of_retirement(ledger: &Ledger, retirement: &Retirement) -> Outcome<Vec<u8>> {
    let Retirement { symbol, amount, dedication, .. } = retirement;
    let may_be_mirrors = ledger.rules.credits_cross_links && LinkName::mirrored_as(symbol).is_some();
    let lines = retirement.lines.iter().map(|it| {
        // Only its home gives a mirror's serials.
        let has_serials =
            !may_be_mirrors || ledger.load_shared::<Certificate>(&it.certificate)?.kind != CertificateKind::Mirror;
        Ok(object! {
            amount: it.amount,
            certificate: AsText(it.certificate),
            document: link_to(ledger, it.certificate)?,
            first_serial: has_serials.then_some(AsText(it.first_serial)),
            last_serial: has_serials.then_some(AsText(it.last_serial)),
        })
    });
    let purchase = retirement.purchase.map(|id| ledger.load::<Purchase>(&id)).transpose()?;
    Document {
        kind: "Retirement",
        number: retirement.id.0,
        description: format_args!("{amount} {symbol} retired for {}.", dedication.beneficiary),
        attributes: &[
            ("Symbol", symbol),
            ("Amount", amount),
            ("Beneficiary", &dedication.beneficiary),
            ("Purpose", &dedication.purpose),
        ],
        data: object! {
            account: retirement.account,
            at: retirement.at,
            country: dedication.country,
            identifier: &dedication.identifier,
            lines: lines.collect::<Outcome<Vec<_>>>()?,
            note: &dedication.note,
            period: dedication.period.map(|period| object! { from: period.from, until: period.until }),
            purchase: purchase.map(|purchase| link(purchase.document)),
        },
    }
    .render(ledger)
}
