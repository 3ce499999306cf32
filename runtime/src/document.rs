//! Provenance documents: canonical JSON (RFC 8785) in the usual shape of NFT metadata.
//!
//! The chain stores only a document's CID. Each is rendered from facts that never change, so any node can make it
//! again byte for byte: it can neither be lost nor disagree with the ledger. That makes rendering part of consensus.
//! Every number is a string, and no wording here may change without a new [`FORMAT`].

use serde_json::{Value, json};

use crate::certificate::{Certificate, CertificateId, Origin};
use crate::chain::Clock;
use crate::credit::CreditSymbol;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::mass_id::{Audit, CustodyEvent, MassIdRecord, Recording, Step, Verdict};
use crate::project::{Project, Report};
use crate::purchase::Purchase;
use crate::refusal::Refusal;
use crate::retirement::Retirement;
use crate::state::{Fault, Index, Record, State};
use crate::value::{Amount, DocumentCid, Hash, Period};

const FORMAT: &str = "1";

/// The document with this CID, if the chain has one.
pub fn find(state: &dyn State, chain: Hash, cid: &DocumentCid) -> Result<Option<Vec<u8>>, Fault> {
    fn first<R: Record>(state: &dyn State, index: Index, cid: &DocumentCid) -> Result<Option<R>, Fault> {
        state.records(&index.span(cid)).next().map(|found| found.map(|(_, record)| record)).transpose()
    }
    let ledger = Ledger::new(state, chain, &state.expect::<Clock>(&())?).unmetered();
    let rendered = if let Some(record) = first::<MassIdRecord>(state, Index::MassIdsByDocument, cid)? {
        record.recording.as_ref().map(|recording| of_mass_id(&ledger, &record, recording))
    } else if let Some(certificate) = first(state, Index::CertificatesByDocument, cid)? {
        Some(of_certificate(&ledger, &certificate))
    } else if let Some(purchase) = first(state, Index::PurchasesByDocument, cid)? {
        Some(of_purchase(&ledger, &purchase))
    } else {
        first(state, Index::RetirementsByDocument, cid)?.map(|retirement| of_retirement(&ledger, &retirement))
    };
    rendered.transpose().map_err(Fault::new)
}

struct Document<'a> {
    kind: &'a str,
    number: u64,
    description: String,
    attributes: &'a [(&'a str, String)],
    data: Value,
}

impl Document<'_> {
    fn render(self, ledger: &Ledger) -> Outcome<Vec<u8>> {
        let attributes = self.attributes.iter().map(|(name, value)| json!({ "trait_type": name, "value": value }));
        let document = json!({
            "format": FORMAT,
            "chain": ledger.chain,
            "type": self.kind,
            "name": format!("{} #{}", self.kind, self.number),
            "description": self.description,
            "attributes": attributes.collect::<Value>(),
            "data": self.data,
        });
        let bytes = serde_json_canonicalizer::to_vec(&document).map_err(Fault::new)?;
        require!(bytes.len() <= limits::DOCUMENT_BYTES, Refusal::TooMuchWork { limit: limits::DOCUMENT_BYTES as u64 });
        ledger.charge_bytes(bytes.len())?;
        Ok(bytes)
    }
}

fn link(cid: DocumentCid) -> String {
    format!("ipfs://{cid}")
}

fn period(period: Period) -> Value {
    json!({ "from": period.from, "until": period.until })
}

pub(crate) fn of_mass_id(ledger: &Ledger, record: &MassIdRecord, recording: &Recording) -> Outcome<Vec<u8>> {
    let batch = &record.batch;
    let participants = batch.participants.iter().map(|party| json!({ "id": party.id, "role": party.role }));
    let audits = recording.audits.iter().filter_map(|methodology| record.audit(methodology)).map(audit);
    Document {
        kind: "MassID",
        number: recording.number,
        description: format!(
            "{} kg of {} waste from {}, tracked to its recycling.",
            batch.weight_kg, batch.material, batch.country
        ),
        attributes: &[
            ("Material", batch.material.to_string()),
            ("Subtype", batch.subtype.to_string()),
            ("Weight (kg)", batch.weight_kg.to_string()),
            ("Country", batch.country.to_string()),
            ("Vintage", batch.vintage().unwrap_or_default().to_string()),
        ],
        data: json!({
            "id": batch.id,
            "submitter": record.submitter,
            "recorded_at": recording.at,
            "waste_code": batch.waste_code,
            "share_kg": batch.share_kg,
            "subdivision": batch.subdivision,
            "participants": participants.collect::<Value>(),
            "events": batch.events.iter().map(custody_event).collect::<Value>(),
            "transport_manifest": batch.transport_manifest,
            "recycling_manifest": batch.recycling_manifest,
            "evidence": batch.evidence,
            "audits": audits.collect::<Value>(),
        }),
    }
    .render(ledger)
}

fn custody_event(event: &CustodyEvent) -> Value {
    let details = match &event.step {
        Step::PickUp { vehicle } => json!({ "vehicle": vehicle }),
        Step::Weighing { gross_kg, tare_kg } => json!({ "gross_kg": gross_kg, "tare_kg": tare_kg }),
        Step::Sorting { deducted_kg } => json!({ "deducted_kg": deducted_kg }),
        Step::DropOff | Step::Recycling => Value::Null,
    };
    json!({ "name": event.step.title(), "at": event.at, "participant": event.participant, "place": event.place, "details": details })
}

fn audit(audit: &Audit) -> Value {
    let overrides = audit.results.iter().filter_map(|result| match &result.verdict {
        Verdict::Overridden { reason } => Some(json!({ "rule": result.rule, "reason": reason })),
        _ => None,
    });
    json!({
        "methodology": audit.methodology.to_string(),
        "verifier": audit.verifier,
        "at": audit.at,
        "quantity": audit.quantity,
        "overrides": overrides.collect::<Value>(),
    })
}

pub(crate) fn of_certificate(ledger: &Ledger, certificate: &Certificate) -> Outcome<Vec<u8>> {
    let Certificate { symbol, amount, .. } = certificate;
    let benefit = ledger.load::<CreditSymbol>(symbol)?.benefit;
    let origin = match &certificate.origin {
        Origin::MassId { mass_id, methodology, document } => {
            json!({ "mass_id": mass_id, "methodology": methodology.to_string(), "document": link(*document) })
        }
        Origin::Project { project, report, .. } => {
            let (Project { terms, .. }, report) = (ledger.load(project)?, ledger.load::<Report>(report)?);
            json!({
                "project": project.to_string(),
                "name": terms.name,
                "sink": terms.sink,
                "durability_years": terms.durability_years.to_string(),
                "period": period(report.period),
                "evidence": report.evidence,
            })
        }
        Origin::Bridged { serial, range } => {
            json!({ "serial": serial, "project": range.numbering.project().to_string(), "first": range.first.to_string(), "last": range.last.to_string() })
        }
    };
    let shares = certificate.shares.iter().map(|it| json!({ "role": it.role, "payee": it.payee, "share": it.share }));
    Document {
        kind: certificate.kind.title(),
        number: certificate.id.0,
        description: format!("Certifies {amount} {}, issued as {symbol}.", benefit.unit()),
        attributes: &[
            ("Symbol", symbol.to_string()),
            ("Amount", amount.to_string()),
            ("Benefit", benefit.to_string()),
            ("Country", certificate.country.to_string()),
            ("Vintage", certificate.vintage.to_string()),
        ],
        data: json!({
            "issued_at": certificate.issued_at,
            "verifier": certificate.verifier,
            "origin": origin,
            "shares": shares.collect::<Value>(),
        }),
    }
    .render(ledger)
}

fn line(ledger: &Ledger, certificate: CertificateId, amount: Amount) -> Outcome<Value> {
    let document = link(ledger.load::<Certificate>(&certificate)?.document);
    Ok(json!({ "certificate": certificate.to_string(), "amount": amount, "document": document }))
}

pub(crate) fn of_purchase(ledger: &Ledger, purchase: &Purchase) -> Outcome<Vec<u8>> {
    let Purchase { symbol, amount, cost, .. } = purchase;
    let fills = purchase.fills.iter().map(|fill| {
        let lines = fill.lines.iter().map(|it| line(ledger, it.certificate, it.amount)).collect::<Outcome<Value>>()?;
        Ok(json!({ "offer": fill.offer.to_string(), "seller": fill.seller, "price": fill.price, "cost": fill.cost, "lines": lines }))
    });
    Document {
        kind: "Purchase",
        number: purchase.id.0,
        description: format!("{amount} {symbol} bought for {cost} USDC."),
        attributes: &[
            ("Symbol", symbol.to_string()),
            ("Amount", amount.to_string()),
            ("Cost (USDC)", cost.to_string()),
        ],
        data: json!({
            "buyer": purchase.buyer,
            "at": purchase.at,
            "fills": fills.collect::<Outcome<Value>>()?,
            // By id, since the retirement's document links back to this one.
            "retirement": purchase.retirement.map(|id| id.to_string()),
        }),
    }
    .render(ledger)
}

pub(crate) fn of_retirement(ledger: &Ledger, retirement: &Retirement) -> Outcome<Vec<u8>> {
    let Retirement { symbol, amount, dedication, .. } = retirement;
    let lines = retirement.lines.iter().map(|retired| {
        let mut line = line(ledger, retired.certificate, retired.amount)?;
        line["first_serial"] = retired.first_serial.to_string().into();
        line["last_serial"] = retired.last_serial.to_string().into();
        Ok(line)
    });
    let purchase = retirement.purchase.map(|id| ledger.load::<Purchase>(&id)).transpose()?;
    Document {
        kind: "Retirement",
        number: retirement.id.0,
        description: format!("{amount} {symbol} retired for {}.", dedication.beneficiary),
        attributes: &[
            ("Symbol", symbol.to_string()),
            ("Amount", amount.to_string()),
            ("Beneficiary", dedication.beneficiary.to_string()),
            ("Purpose", dedication.purpose.to_string()),
        ],
        data: json!({
            "account": retirement.account,
            "at": retirement.at,
            "identifier": dedication.identifier,
            "country": dedication.country,
            "period": dedication.period.map(period),
            "note": dedication.note,
            "lines": lines.collect::<Outcome<Value>>()?,
            "purchase": purchase.map(|purchase| link(purchase.document)),
        }),
    }
    .render(ledger)
}
