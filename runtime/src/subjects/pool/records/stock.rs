//! What a pool holds, added up by vintage and origin, so that nobody need read all its certificates to tell.

use std::fmt;

use macro_rules_attribute::apply;

use crate::names::{LinkName, MethodologyId, Numbering, PoolName, ProjectId, Table};
use crate::state::{KeyPart, Record};
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::value::{Amount, Country, encode};

/// What many certificates can have in common of their origins.
#[apply(tagged)]
pub enum Provenance {
    /// Batches of waste, under one methodology.
    Methodology { methodology: MethodologyId } = 1,
    /// One removal project.
    Project { project: ProjectId } = 2,
    /// One project of another registry.
    Registry { numbering: Numbering } = 3,
    /// One linked network.
    Link { link: LinkName } = 4,
}

impl KeyPart for Provenance {
    fn write_key(&self, key: &mut Vec<u8>) {
        key.extend(encode(self));
    }
}

impl fmt::Display for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Methodology { methodology } => methodology.fmt(f),
            Self::Project { project } => write!(f, "removal project {project}"),
            Self::Registry { numbering } => write!(f, "{} project {}", numbering.standard(), numbering.project()),
            Self::Link { link } => write!(f, "mirrors over link {link}"),
        }
    }
}

/// A pool's unrevoked credits of one vintage, country and provenance.
#[apply(data)]
pub struct PoolStock {
    /// The pool that holds them.
    pub pool: PoolName,
    /// Their year.
    pub vintage: u16,
    /// Where the work was done.
    pub country: Country,
    /// What they were issued under.
    pub provenance: Provenance,
    /// In tonnes. It is zero once they have all left.
    pub amount: Amount,
}

impl Record for PoolStock {
    const TABLE: Table = Table::PoolStock;
    type Key = (PoolName, u16, Country, Provenance);

    fn key(&self) -> Self::Key {
        (self.pool, self.vintage, self.country, self.provenance.clone())
    }
}

impl PoolStock {
    /// The stock that a certificate's credits count in, with none yet.
    pub(crate) fn of(pool: PoolName, certificate: &Certificate) -> Self {
        let provenance = match &certificate.origin {
            Origin::MassId { methodology, .. } => Provenance::Methodology { methodology: methodology.clone() },
            Origin::Project { project, .. } => Provenance::Project { project: *project },
            Origin::Bridged { range, .. } => Provenance::Registry { numbering: range.numbering },
            Origin::Mirror { link, .. } => Provenance::Link { link: *link },
        };
        Self { pool, vintage: certificate.vintage, country: certificate.country, provenance, amount: Amount::ZERO }
    }
}
