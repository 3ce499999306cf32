//! A purchase's document.

use crate::ledger::{Ledger, Outcome};
use crate::rendering::{AsText, Document, link_to, object};
use crate::subjects::purchase::records::Purchase;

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
