//! Issuing certificates.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{
    Asset, CertificateId, CertificateKind, Holder, MassId, MethodologyId, ParticipantId, PartyRole, Place, Role, Series,
};
use crate::refusal::Refusal;
use crate::subjects::account::records::Account;
use crate::subjects::batch::records::{Batch, Party};
use crate::subjects::certificate::document;
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::subjects::credit::actions::Movement;
use crate::subjects::credit::records::{Balance, CreditSymbol};
use crate::subjects::mass_id::records::MassIdRecord;
use crate::subjects::methodology::records::{Methodology, MethodologyRecord, Share};
use crate::subjects::participant::records::{BusinessSize, Participant};
use crate::value::{Address, Amount, Country, DocumentCid, List, Symbol};

/// The facts of a certificate about to be made.
pub(crate) struct Issuance {
    pub kind: CertificateKind,
    pub symbol: Symbol,
    pub vintage: u16,
    pub country: Country,
    pub origin: Origin,
    pub verifier: Address,
    pub shares: Vec<Share>,
    /// Whether it gives back credits that their holders had before. No retired symbol, freeze or country rule stops that.
    pub is_restitution: bool,
}

impl Issuance {
    /// Makes the certificate, for as many credits as `recipients` get.
    pub fn make(self, ledger: &mut Ledger, recipients: &[(Holder, Amount)]) -> Outcome<CertificateId> {
        let Self { kind, symbol, vintage, country, origin, verifier, shares, is_restitution } = self;
        if !is_restitution {
            CreditSymbol::active(ledger, &symbol)?;
        }
        let amount = Amount::total(recipients.iter().map(|(_, amount)| *amount))?.in_range()?;
        let id = CertificateId(ledger.next_number(Series::Certificate)?);
        ledger.know_unused::<Certificate>(&id);
        recipients.iter().for_each(|(holder, _)| ledger.know_unused::<Balance>(&(*holder, Asset::Credits(id))));
        let mut certificate = Certificate {
            id,
            kind,
            symbol,
            vintage,
            country,
            amount,
            origin,
            verifier,
            issued_at: ledger.now,
            shares,
            document: DocumentCid::UNRENDERED,
            retired: Amount::ZERO,
            cancelled: Amount::ZERO,
            withdrawn: Amount::ZERO,
            collections: List::default(),
            revocation: None,
            shortfall: Amount::ZERO,
        };
        certificate.document = match certificate.origin {
            Origin::Mirror { document, .. } => document,
            _ => DocumentCid::of(&document::of_certificate(ledger, &certificate)?),
        };
        ledger.put(&certificate)?;

        let Certificate { symbol, origin, document, .. } = certificate;
        ledger.emit(Event::CertificateIssued {
            certificate: id,
            kind,
            symbol,
            vintage,
            country,
            amount,
            origin,
            document,
        })?;
        for &(holder, amount) in recipients {
            Movement::new(Place::Issued, holder, Asset::Credits(id), amount).by_ruling(is_restitution).make(ledger)?;
        }
        Ok(id)
    }
}

/// Certifies a recorded MassID's passed audit. The chain works out the amount and the shares;
/// the vault gets the credits.
#[apply(input)]
pub struct IssueCertificate {
    /// It must be recorded, and not revoked.
    pub mass_id: MassId,
    /// The version whose audit it passed. It must not be retired.
    pub methodology: MethodologyId,
}

impl IssueCertificate {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Operator)?;
        let mass_id = self.mass_id;
        let mut record = MassIdRecord::unrevoked(ledger, &mass_id)?;
        let methodology = &MethodologyRecord::active(ledger, &self.methodology)?.methodology;
        let passed = record.audit(&self.methodology).and_then(|audit| Some((audit, audit.quantity?)));
        let ((audit, quantity), vintage) = passed.zip(record.batch.vintage()).ok_or(Refusal::NotPassed { mass_id })?;
        record.must_stand(ledger, audit)?;
        record.must_be_unrivalled(ledger, audit)?;
        let document = record.recording.as_ref().ok_or(Refusal::NotRecorded { mass_id })?.document;
        require!(!quantity.is_zero(), Refusal::NothingToIssue { mass_id });
        for &certificate in &record.certificates {
            require!(!counts_the_same(ledger, certificate, methodology)?, Refusal::AlreadyCertified { certificate });
        }

        let paid = as_paid(ledger, &record.batch)?;
        let issuance = Issuance {
            kind: methodology.kind,
            vintage,
            country: record.batch.country,
            origin: Origin::MassId { mass_id, methodology: self.methodology.clone(), document },
            verifier: audit.verifier,
            is_restitution: false,
            shares: methodology.rewards.shares(&paid, record.submitter, &small_generators(ledger, &paid)?),
            symbol: methodology.symbol.clone(),
        };
        let id = issuance.make(ledger, &[(Holder::Vault, quantity)])?;
        record.certificates.push(id);
        if let Some(audit) = record.audits.iter_mut().rfind(|audit| audit.methodology == self.methodology) {
            audit.certificate = Some(id);
        }
        ledger.put(&record)
    }
}

/// Whether an earlier certificate of the same MassID already counts the benefit that `methodology` would.
fn counts_the_same(ledger: &Ledger, earlier: CertificateId, methodology: &Methodology) -> Outcome<bool> {
    match ledger.load::<Certificate>(&earlier)? {
        Certificate { kind, origin: Origin::MassId { methodology: other, .. }, .. } if kind != methodology.kind => {
            Ok(methodology.collides(&ledger.load::<MethodologyRecord>(&other)?.methodology))
        }
        _ => Ok(true),
    }
}

/// The batch, with each alias in it replaced by its participant.
fn as_paid(ledger: &Ledger, batch: &Batch) -> Outcome<Batch> {
    let mut participants = List::default();
    for party in &batch.participants {
        let meant = Party { id: Participant::meant_by(ledger, party.id)?, ..*party };
        if !participants.contains(&meant) {
            participants.push(meant)?;
        }
    }
    Ok(Batch { participants, ..batch.clone() })
}

fn small_generators(ledger: &Ledger, batch: &Batch) -> Outcome<Vec<ParticipantId>> {
    let mut small = Vec::new();
    for id in batch.parties(PartyRole::Generator) {
        if ledger.get::<Participant>(&id)?.is_some_and(|generator| generator.size == BusinessSize::Small) {
            small.push(id);
        }
    }
    Ok(small)
}
