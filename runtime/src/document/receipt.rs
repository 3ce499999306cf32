//! The documents of purchases and retirements.

use super::{AsText, Document, link};
use crate::certificate::{Certificate, CertificateId};
use crate::ledger::{Ledger, Outcome};
use crate::purchase::Purchase;
use crate::retirement::Retirement;

fn link_to(ledger: &Ledger, certificate: CertificateId) -> Outcome<String> {
    Ok(link(ledger.load::<Certificate>(&certificate)?.document))
}

pub(crate) fn of_purchase(ledger: &Ledger, purchase: &Purchase) -> Outcome<Vec<u8>> {
    let Purchase { symbol, amount, cost, .. } = purchase;
    let fills = purchase.fills.iter().map(|fill| {
        let lines = fill.lines.iter().map(|it| {
            Ok(object! {
                amount: it.amount, certificate: AsText(it.certificate), document: link_to(ledger, it.certificate)?,
            })
        });
        let lines = lines.collect::<Outcome<Vec<_>>>()?;
        Ok(object! { cost: fill.cost, lines: lines, offer: AsText(fill.offer), price: fill.price, seller: fill.seller })
    });
    Document {
        kind: "Purchase",
        number: purchase.id.0,
        description: format_args!("{amount} {symbol} bought for {cost} USDC."),
        attributes: &[("Symbol", symbol), ("Amount", amount), ("Cost (USDC)", cost)],
        data: object! {
            at: purchase.at,
            buyer: purchase.buyer,
            fills: fills.collect::<Outcome<Vec<_>>>()?,
            // By id, since the retirement's document links back to this one.
            retirement: purchase.retirement.map(AsText),
        },
    }
    .render(ledger)
}

pub(crate) fn of_retirement(ledger: &Ledger, retirement: &Retirement) -> Outcome<Vec<u8>> {
    let Retirement { symbol, amount, dedication, .. } = retirement;
    let lines = retirement.lines.iter().map(|it| {
        Ok(object! {
            amount: it.amount,
            certificate: AsText(it.certificate),
            document: link_to(ledger, it.certificate)?,
            first_serial: AsText(it.first_serial),
            last_serial: AsText(it.last_serial),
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
