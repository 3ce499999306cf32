//! A certificate's document.

use serde::Serialize;

use crate::ledger::{Ledger, Outcome};
use crate::rendering::{AsText, Document, link, object};
use crate::state::Fault;
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::subjects::credit::records::CreditSymbol;
use crate::subjects::project::records::{Project, Report};
use crate::value::Address;

pub(crate) fn of_certificate(ledger: &Ledger, certificate: &Certificate) -> Outcome<Vec<u8>> {
    let verifier = Some(certificate.verifier);
    match &certificate.origin {
        Origin::MassId { mass_id, methodology, document } => {
            let origin = object! { document: link(*document), mass_id: mass_id, methodology: AsText(methodology) };
            render(ledger, certificate, origin, verifier)
        }
        Origin::Project { project, report, .. } => {
            let Project { terms, .. } = ledger.load(project)?;
            let Report { period, evidence, .. } = ledger.load(report)?;
            let origin = object! {
                durability_years: AsText(terms.durability_years),
                evidence: evidence,
                name: terms.name,
                period: object! { from: period.from, until: period.until },
                project: AsText(project),
                sink: terms.sink,
            };
            render(ledger, certificate, origin, verifier)
        }
        Origin::Bridged { serial, range } => {
            let origin = object! {
                bridge: certificate.verifier,
                first: AsText(range.first),
                last: AsText(range.last),
                project: AsText(range.numbering.project()),
                serial: serial,
            };
            render(ledger, certificate, origin, None)
        }
        Origin::Mirror { .. } => Err(Fault::new("only its home can render a mirror's document").into()),
    }
}

fn render(ledger: &Ledger, it: &Certificate, origin: impl Serialize, verifier: Option<Address>) -> Outcome<Vec<u8>> {
    let Certificate { symbol, amount, .. } = it;
    let benefit = ledger.load::<CreditSymbol>(symbol)?.benefit;
    let shares = it.shares.iter().map(|it| object! { payee: it.payee, role: it.role, share: it.share });
    Document {
        kind: it.kind.title(),
        number: it.id.0,
        description: format_args!("Certifies {amount} {}, issued as {symbol}.", benefit.unit()),
        attributes: &[
            ("Symbol", symbol),
            ("Amount", amount),
            ("Benefit", &benefit),
            ("Country", &it.country),
            ("Vintage", &it.vintage),
        ],
        data: object! {
            issued_at: it.issued_at, origin: origin, shares: shares.collect::<Vec<_>>(), verifier: verifier,
        },
    }
    .render(ledger)
}
