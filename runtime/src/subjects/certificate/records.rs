//! Certificates and their origins.

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::{
    Asset, CertificateId, CertificateKind, Index, LinkName, MassId, MethodologyId, ProjectId, ReportId, Revocation,
    SerialRange, Table,
};
use crate::state::{Fault, IndexEntries, Record, State};
use crate::subjects::hold::records::Held;
use crate::subjects::link::records::Source;
use crate::subjects::methodology::records::{Payee, Share};
use crate::value::{Address, Amount, Country, DocumentCid, List, Name, Period, Symbol, Timestamp};

/// What a certificate rests on.
#[apply(tagged)]
pub enum Origin {
    /// A recorded MassID that passed an audit under `methodology`. `document` is the MassID's own.
    MassId { mass_id: MassId, methodology: MethodologyId, document: DocumentCid } = 1,
    /// A removal project's approved report, for one monitoring period.
    Project { project: ProjectId, report: ReportId, period: Period } = 2,
    /// A range of another registry's credits, locked at their source. `serial` is as the bridge wrote it.
    Bridged { serial: Name, range: SerialRange } = 3,
    /// The certificate `home` of a linked network, with the CID of its document there, and what it rests on.
    Mirror { link: LinkName, home: CertificateId, document: DocumentCid, source: Box<Source> } = 4,
}

impl Origin {
    /// The rules that the credits were issued under, as a report names them.
    pub fn standard(&self) -> String {
        match self {
            Self::MassId { methodology, .. } => methodology.to_string(),
            Self::Project { .. } => "endorsed removal project".into(),
            Self::Bridged { range, .. } => range.numbering.standard().into(),
            Self::Mirror { source, .. } => source.standard(),
        }
    }
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::MassId { mass_id, methodology, .. } => write!(f, "MassID {mass_id}, under {methodology}"),
            Self::Project { project, report, period } => write!(f, "project {project}, report {report}, {period}"),
            Self::Bridged { serial, range } => write!(f, "{} {serial}", range.numbering.standard()),
            Self::Mirror { link, home, source, .. } => {
                write!(f, "certificate {home} at home, over link {link}: {source}")
            }
        }
    }
}

/// One issue of credits: what they rest on, and what has become of them. Its amounts are in tonnes.
#[apply(data)]
pub struct Certificate {
    /// Counted from 1, in the order that they were issued, whatever their kind.
    pub id: CertificateId,
    /// The methodology's kind if it rests on a MassID; otherwise removal or bridged.
    pub kind: CertificateKind,
    /// What its credits are held and sold as.
    pub symbol: Symbol,
    /// The year of the recycling, of the end of the report's period, or that the source gives.
    pub vintage: u16,
    /// Where the waste came from, or where the project is.
    pub country: Country,
    /// The credits issued. A mirror's grows with each arrival.
    pub amount: Amount,
    /// The MassID, report or bridged range that it rests on.
    pub origin: Origin,
    /// For a bridged certificate, the bridge account; for a mirror, an account at its home.
    pub verifier: Address,
    /// The time of the block that issued it.
    pub issued_at: Timestamp,
    /// Who is paid when the vault sells its credits.
    pub shares: Vec<Share>,
    /// The CID of its provenance document. A mirror has the one of its home, which serves it.
    pub document: DocumentCid,

    /// Also the last serial number used, since there is one for each gram.
    pub retired: Amount,
    /// The credits destroyed with no claim to their benefit.
    pub cancelled: Amount,
    /// The credits sent back to the registry or the network that they came from.
    pub withdrawn: Amount,
    /// The collections that an operator has put it in.
    pub collections: List<Name, { limits::COLLECTIONS_PER_CERTIFICATE }>,
    /// Absent unless it has been revoked, which freezes its credits.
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
        // A far network could give any CID, and must not shadow one of this chain's own.
        if self.kind != CertificateKind::Mirror {
            entries.add(Index::CertificatesByDocument, self.document);
        }
        entries.add(Index::CertificatesByVintage, (self.vintage, &self.symbol));
        if self.revocation.is_some() {
            entries.add(Index::RevokedCertificates, ());
        }
        for collection in self.collections.iter() {
            entries.add(Index::CertificatesByCollection, collection);
        }
        if let Origin::MassId { mass_id, .. } = self.origin {
            entries.add(Index::CertificatesByMassId, mass_id);
        }
    }
}

impl Certificate {
    /// The keys of the records that it rests on. A proof of it is whole only with all of them.
    pub fn source_keys(&self) -> Vec<Vec<u8>> {
        match &self.origin {
            Origin::MassId { mass_id, .. } => vec![Table::MassId.key(mass_id)],
            Origin::Project { project, report, .. } => vec![Table::Project.key(project), Table::Report.key(report)],
            Origin::Bridged { .. } => vec![Table::BridgedCertificate.key(&self.id)],
            Origin::Mirror { link, home, .. } => vec![Table::Link.key(link), Table::Mirror.key(&(link, home))],
        }
    }

    /// The credits that someone still holds.
    pub fn outstanding(&self) -> Amount {
        self.amount.beyond(self.retired).beyond(self.cancelled).beyond(self.withdrawn)
    }

    /// A hold on any of these keeps the vault from selling its credits.
    pub fn holdable(&self) -> Vec<Held> {
        let Origin::MassId { mass_id, .. } = self.origin else { return Vec::new() };
        let participants = self.shares.iter().filter_map(|share| match share.payee {
            Payee::Participant(participant) => Some(Held::Participant { participant }),
            Payee::Account(_) => None,
        });
        participants.chain([Held::MassId { mass_id }]).collect()
    }
}

/// What an asset is counted as, in the sums of a holder's balances.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Denomination {
    /// The symbol that it is summed under.
    pub symbol: Symbol,
    /// Revoked credits are summed apart, since they cannot be used.
    pub is_revoked: bool,
}

impl Asset {
    /// What this asset, which somebody must hold, is counted as.
    pub fn denomination(self, state: &dyn State) -> Result<Denomination, Fault> {
        Ok(match self {
            Self::Usdc => Denomination { symbol: Symbol::usdc(), is_revoked: false },
            Self::Gov => Denomination { symbol: Symbol::gov(), is_revoked: false },
            Self::Shares(pool) => Denomination { symbol: pool.symbol(), is_revoked: false },
            Self::Credits(id) => {
                let Certificate { symbol, revocation, .. } = state.expect(&id)?;
                Denomination { symbol, is_revoked: revocation.is_some() }
            }
        })
    }
}
