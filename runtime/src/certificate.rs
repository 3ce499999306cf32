//! Certificates: where every credit comes from. Each rests on one origin, which backs no second one of its kind.

use macro_rules_attribute::apply;

use crate::account::{Account, Role};
use crate::bridge::SerialRange;
use crate::chain::Series;
use crate::credit::{Asset, CreditSymbol, Holder, Movement, Place};
use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::mass_id::{MassId, MassIdRecord, PartyRole};
use crate::methodology::{Methodology, MethodologyId, MethodologyRecord};
use crate::participant::{BusinessSize, Participant, ParticipantId};
use crate::project::{ProjectId, ReportId};
use crate::refusal::Refusal;
use crate::revocation::Revocation;
use crate::reward::Share;
use crate::state::{Index, IndexEntries, Record, Table};
use crate::value::{Address, Amount, Country, DocumentCid, List, Name, Period, Symbol, Timestamp};
use crate::{document, limits};

serial_id!(CertificateId);

#[apply(word)]
pub enum CertificateKind {
    RecycledId = 1,
    GasId = 2,
    Removal = 3,
    Bridged = 4,
}

impl CertificateKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::RecycledId => "RecycledID",
            Self::GasId => "GasID",
            Self::Removal => "Removal",
            Self::Bridged => "Bridged",
        }
    }

    /// What to call the account that vouched for such a certificate.
    pub fn voucher(self) -> &'static str {
        if self == Self::Bridged { "Bridged by" } else { "Verifier" }
    }
}

#[apply(tagged)]
pub enum Origin {
    MassId { mass_id: MassId, methodology: MethodologyId, document: DocumentCid } = 1,
    Project { project: ProjectId, report: ReportId, period: Period } = 2,
    Bridged { serial: Name, range: SerialRange } = 3,
}

impl Origin {
    /// The rules that the credits were issued under, as a report names them.
    pub fn standard(&self) -> String {
        match self {
            Self::MassId { methodology, .. } => methodology.to_string(),
            Self::Project { .. } => "endorsed removal project".into(),
            Self::Bridged { range, .. } => range.numbering.standard().into(),
        }
    }
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::MassId { mass_id, methodology, .. } => write!(f, "MassID {mass_id}, under {methodology}"),
            Self::Project { project, report, period } => write!(f, "project {project}, report {report}, {period}"),
            Self::Bridged { serial, range } => write!(f, "{} {serial}", range.numbering.standard()),
        }
    }
}

#[apply(data)]
pub struct Certificate {
    pub id: CertificateId,
    pub kind: CertificateKind,
    pub symbol: Symbol,
    pub vintage: u16,
    pub country: Country,
    /// The credits issued.
    pub amount: Amount,
    pub origin: Origin,
    /// For a bridged certificate, the bridge account.
    pub verifier: Address,
    pub issued_at: Timestamp,
    /// Who is paid when the vault sells its credits.
    pub shares: Vec<Share>,
    pub document: DocumentCid,

    /// Also the last serial number used, since there is one for each gram.
    pub retired: Amount,
    pub cancelled: Amount,
    pub withdrawn: Amount,
    pub collections: List<Name, { limits::COLLECTIONS_PER_CERTIFICATE }>,
    pub revocation: Option<Revocation>,
    /// What had left the vault and the buffer when it was revoked, less what has been made good since.
    pub shortfall: Amount,
}

impl Record for Certificate {
    const TABLE: Table = Table::Certificate;
    type Key = CertificateId;

    fn key(&self) -> CertificateId {
        self.id
    }

    fn index(&self, entries: &mut IndexEntries) {
        entries.add(Index::CertificatesByDocument, self.document);
        self.collections.iter().for_each(|collection| entries.add(Index::CertificatesByCollection, collection));
        if let Origin::MassId { mass_id, .. } = self.origin {
            entries.add(Index::CertificatesByMassId, mass_id);
        }
    }
}

impl Certificate {
    /// The credits that someone still holds.
    pub fn outstanding(&self) -> Amount {
        self.amount.beyond(self.retired).beyond(self.cancelled).beyond(self.withdrawn)
    }
}

/// The facts of a certificate about to be made.
pub(crate) struct Issuance {
    pub kind: CertificateKind,
    pub symbol: Symbol,
    pub vintage: u16,
    pub country: Country,
    pub origin: Origin,
    pub verifier: Address,
    pub shares: Vec<Share>,
}

impl Issuance {
    /// Makes the certificate, for as many credits as `recipients` get.
    pub fn make(self, ledger: &mut Ledger, recipients: &[(Holder, Amount)]) -> Outcome<CertificateId> {
        let Self { kind, symbol, vintage, country, origin, verifier, shares } = self;
        CreditSymbol::active(ledger, &symbol)?;
        let amount = Amount::total(recipients.iter().map(|(_, amount)| *amount))?.in_range()?;
        let id = CertificateId(ledger.next_number(Series::Certificate)?);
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
        certificate.document = DocumentCid::of(&document::of_certificate(ledger, &certificate)?);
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
            Movement::new(Place::Issued, holder, Asset::Credits(id), amount).make(ledger)?;
        }
        Ok(id)
    }
}

/// Certifies a recorded MassID's passed audit. The chain works out the amount and the shares;
/// the vault gets the credits.
#[apply(input)]
pub struct IssueCertificate {
    pub mass_id: MassId,
    pub methodology: MethodologyId,
}

impl IssueCertificate {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Operator)?;
        let mass_id = self.mass_id;
        let mut record = MassIdRecord::unrevoked(ledger, &mass_id)?;
        let methodology = &MethodologyRecord::active(ledger, &self.methodology)?.methodology;
        let passed = record.audit(&self.methodology).and_then(|audit| Some((audit.verifier, audit.quantity?)));
        let ((verifier, quantity), vintage) =
            passed.zip(record.batch.vintage()).ok_or(Refusal::NotPassed { mass_id })?;
        let document = record.recording.as_ref().ok_or(Refusal::NotRecorded { mass_id })?.document;
        require!(!quantity.is_zero(), Refusal::NothingToIssue { mass_id });
        for &certificate in &record.certificates {
            require!(!counts_the_same(ledger, certificate, methodology)?, Refusal::AlreadyCertified { certificate });
        }

        let issuance = Issuance {
            kind: methodology.kind,
            vintage,
            country: record.batch.country,
            origin: Origin::MassId { mass_id, methodology: self.methodology.clone(), document },
            verifier,
            shares: methodology.rewards.shares(&record.batch, record.submitter, &small_generators(ledger, &record)?),
            symbol: methodology.symbol.clone(),
        };
        let id = issuance.make(ledger, &[(Holder::Vault, quantity)])?;
        record.certificates.push(id);
        for audit in record.audits.iter_mut().filter(|audit| audit.methodology == self.methodology) {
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

fn small_generators(ledger: &Ledger, record: &MassIdRecord) -> Outcome<Vec<ParticipantId>> {
    let mut small = Vec::new();
    for id in record.batch.parties(PartyRole::Generator) {
        if ledger.get::<Participant>(&id)?.is_some_and(|generator| generator.size == BusinessSize::Small) {
            small.push(id);
        }
    }
    Ok(small)
}
