//! What one network tells another of a certificate. Other chains read these bytes, so no protocol may change their layout.

use std::fmt;

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::{CertificateId, Index, LinkName, MassId, MethodologyId, Revocation, SerialRange, Table};
use crate::state::{IndexEntries, Record};
use crate::subjects::credit::records::Benefit;
use crate::value::{
    Address, Amount, Country, DocumentCid, Grams, List, Name, Period, Reference, Symbol, Text, Timestamp,
};

/// What a certificate rests on at home, in enough detail for a receipt.
#[apply(tagged)]
#[serde(deny_unknown_fields)]
pub enum Source {
    /// A batch of waste, with its final weight.
    Batch {
        mass_id: MassId,
        ticket: Option<Reference>,
        subtype: Name,
        weight_kg: Grams,
        subdivision: Option<Text<6>>,
        recycled_at: Option<Timestamp>,
        methodology: MethodologyId,
    } = 1,
    /// A removal project's monitoring period.
    Project { name: Name, sink: Name, period: Period } = 2,
    /// A range of another registry's credits, which was bridged in at home.
    Registry { serial: Name, range: SerialRange, project_name: Option<Name> } = 3,
}

impl Source {
    /// The rules that the credits were issued under, as a report names them.
    pub fn standard(&self) -> String {
        match self {
            Self::Batch { methodology, .. } => methodology.to_string(),
            Self::Project { .. } => "endorsed removal project".into(),
            Self::Registry { range, .. } => range.numbering.standard().into(),
        }
    }

    /// The kind of waste, or the project's name.
    pub fn title(&self) -> Option<&Name> {
        match self {
            Self::Batch { subtype: name, .. } | Self::Project { name, .. } => Some(name),
            Self::Registry { project_name, .. } => project_name.as_ref(),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Batch { mass_id, ticket, subtype, weight_kg, subdivision, .. } => {
                write!(f, "MassID {mass_id}: {weight_kg} kg of {subtype}")?;
                subdivision.iter().try_for_each(|place| write!(f, ", from {place}"))?;
                ticket.iter().try_for_each(|ticket| write!(f, ", ticket {ticket}"))
            }
            Self::Project { name, sink, period } => write!(f, "{name} ({sink}), {period}"),
            Self::Registry { serial, range, .. } => write!(f, "{} {serial}", range.numbering.standard()),
        }
    }
}

/// A certificate as another network needs to know it. It is made when its credits are first sent.
#[apply(input)]
pub struct Passport {
    /// Its number at home.
    pub certificate: CertificateId,
    /// Its symbol at home.
    pub symbol: Symbol,
    /// What a tonne of it stands for.
    pub benefit: Benefit,
    /// Its year.
    pub vintage: u16,
    /// Where the work was done.
    pub country: Country,
    /// The account at home that vouched for it.
    pub verifier: Address,
    /// The CID of its provenance document, which its home serves.
    pub document: DocumentCid,
    /// What it rests on.
    pub source: Source,
    /// Those of its source registry, if it has one.
    pub labels: List<Name, { limits::LABELS_PER_RANGE }>,
    /// The tonnes that such a registry has confirmed as retired. They are those with the lowest serials.
    pub confirmed_tonnes: u64,
    /// Absent unless it has been revoked at home.
    pub revocation: Option<Revocation>,
    /// How often one of the last three has changed.
    pub revision: u64,
    /// The block at home in which one last did; zero if never.
    pub revised_in: u64,
}

impl Passport {
    /// Whether it says anything that `known` does not. A revocation counts whatever its revision, which a fork could outbid.
    pub fn adds_to(&self, known: &Self) -> bool {
        self.revision > known.revision || (self.revocation.is_some() && known.revocation.is_none())
    }

    /// Whether its credits came from a registry that has yet to retire the gram with this serial at home.
    pub fn is_pending_at_source(&self, serial: u64) -> bool {
        matches!(self.source, Source::Registry { .. })
            && Amount(serial.saturating_sub(1)).whole_units() >= self.confirmed_tonnes
    }
}

impl Record for Passport {
    const TABLE: Table = Table::Passport;
    type Key = CertificateId;

    fn key(&self) -> CertificateId {
        self.certificate
    }

    fn index(&self, entries: &mut IndexEntries) {
        if self.revision > 0 {
            entries.add(Index::PassportsByRevision, self.revised_in);
        }
    }
}

/// A far network's certificate, as it was proved here.
#[apply(data)]
pub struct Mirror {
    /// The link that it came over.
    pub link: LinkName,
    /// The latest that was proved.
    pub passport: Passport,
    /// The certificate that stands for it here. Absent until some of its credits have arrived.
    pub certificate: Option<CertificateId>,
}

impl Record for Mirror {
    const TABLE: Table = Table::Mirror;
    type Key = (LinkName, CertificateId);

    fn key(&self) -> Self::Key {
        (self.link, self.passport.certificate)
    }
}
