//! Whether what a trace shows can be relied on. A record can be authentic, and still be worth nothing.

use std::collections::BTreeSet;
use std::fmt;

use daucus_runtime::certificate::{Certificate, CertificateId, Origin};
use daucus_runtime::credit::Line;
use daucus_runtime::custody::ReservesId;
use daucus_runtime::link::{Bounce, LinkName, LinkedReceipt, PacketStatus};
use daucus_runtime::mass_id::{MassId, MassIdRecord, Stage};
use daucus_runtime::project::ProjectId;
use daucus_runtime::revocation::Revocation;
use daucus_runtime::value::{Amount, Name, Note, listed};
use serde::Serialize;

use crate::api::Trace;

/// A link that has lapsed brings no more news of revocations, just as a frozen one.
const LAPSED: &str = "Its trusting period lapsed.";

/// Something that keeps a record from being in good standing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Concern {
    /// A certificate that it rests on is revoked.
    CertificateRevoked { certificate: CertificateId, reason: Note },
    /// A MassID that it rests on is revoked.
    MassIdRevoked { mass_id: MassId, reason: Note },
    /// A verifier's rejection of such a MassID, on `rule`, stands.
    MassIdRejected { mass_id: MassId, rule: Name, reason: Option<Note> },
    /// Such a MassID has failed an audit, and has no pass that stands.
    AuditFailed { mass_id: MassId },
    /// The endorsement of a project that it rests on was withdrawn.
    ProjectWithdrawn { project: ProjectId, reason: Note },
    /// The registry that a certificate came from has yet to retire some of what was retired here.
    PendingAtSource { certificate: CertificateId },
    /// A later commitment, `by`, claims the custodian's holdings.
    Superseded { by: ReservesId },
    /// Mirrors were retired, and it has not been proved that their home has retired the credits.
    PendingAtHome { link: LinkName },
    /// Their home would not retire the credits. Only a fork, or a dishonest network, brings that about.
    RefusedAtHome { link: LinkName, why: Bounce },
    /// The link that mirrors came over is frozen, so nothing more is heard from their home.
    LinkFrozen { link: LinkName, reason: Note },
}

impl fmt::Display for Concern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CertificateRevoked { certificate, reason } => {
                write!(f, "certificate {certificate} is REVOKED: {reason}")
            }
            Self::MassIdRevoked { mass_id, reason } => write!(f, "MassID {mass_id} is REVOKED: {reason}"),
            Self::MassIdRejected { mass_id, rule, reason } => {
                write!(f, "MassID {mass_id} is REJECTED on {rule}")?;
                reason.iter().try_for_each(|reason| write!(f, ": {reason}"))
            }
            Self::AuditFailed { mass_id } => write!(f, "MassID {mass_id} FAILED its audit"),
            Self::ProjectWithdrawn { project, reason } => write!(f, "project {project} was WITHDRAWN: {reason}"),
            Self::PendingAtSource { certificate } => {
                write!(f, "the retirement of certificate {certificate}'s credits is PENDING at their source")
            }
            Self::Superseded { by } => write!(f, "it is SUPERSEDED by commitment {by}"),
            Self::PendingAtHome { link } => {
                write!(f, "the retirement is PENDING at the credits' home, over link {link}")
            }
            Self::RefusedAtHome { link, why } => {
                write!(f, "the credits' home, over link {link}, REFUSED to retire them: {}", why.in_words())
            }
            Self::LinkFrozen { link, reason } => write!(f, "link {link} is FROZEN: {reason}"),
        }
    }
}

/// How much a retirement took from a certificate that is revoked, and what stands for that now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// The revoked certificate.
    pub certificate: CertificateId,
    /// The tonnes that the retirement took from it.
    pub revoked: Amount,
    /// The good credits that governance has cancelled in their place.
    pub replaced_by: Vec<Line>,
}

impl Loss {
    /// The tonnes that nothing stands for yet.
    pub fn open(&self) -> Amount {
        self.replaced_by.iter().fold(self.revoked, |open, line| open.beyond(line.amount))
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} t of certificate {} revoked, and ", self.revoked, self.certificate)?;
        let by: BTreeSet<_> = self.replaced_by.iter().map(|line| line.certificate).collect();
        let noun = if by.len() == 1 { "certificate" } else { "certificates" };
        match self.open() {
            open if open == self.revoked => f.write_str("not replaced"),
            open if open.is_zero() => write!(f, "replaced by {noun} {}", listed(by)),
            open => write!(f, "partly replaced by {noun} {}, which leaves {open} t", listed(by)),
        }
    }
}

impl Trace {
    /// For a retirement, what it has lost to each revocation.
    pub fn losses(&self) -> Vec<Loss> {
        self.certificates.iter().filter_map(|certificate| self.loss(certificate)).collect()
    }

    /// What the retirement has lost of one certificate, if that is revoked.
    pub fn loss(&self, certificate: &Certificate) -> Option<Loss> {
        self.revocation(certificate)?;
        let lines =
            || self.retirement.iter().flat_map(|it| &it.lines).filter(|line| line.certificate == certificate.id);
        let is_good =
            |line: &Line| self.replacements.iter().any(|it| it.id == line.certificate && it.revocation.is_none());
        let cover = self.covers.iter().find(|cover| cover.certificate == certificate.id);
        let replaced_by = lines().filter_map(|line| Some(cover?.of(line))).flatten().filter(is_good).collect();
        let revoked = lines().map(|line| line.amount.0).reduce(u64::saturating_add).map(Amount)?;
        Some(Loss { certificate: certificate.id, revoked, replaced_by })
    }

    /// Whether all that the retirement lost of this certificate has been replaced.
    pub fn is_made_good(&self, certificate: &Certificate) -> bool {
        self.loss(certificate).is_some_and(|loss| loss.open().is_zero())
    }
    /// All that keeps its subject from being in good standing.
    pub fn concerns(&self) -> Vec<Concern> {
        let mut concerns = Vec::new();
        let (settled, unsettled): (Vec<_>, Vec<_>) =
            self.certificates.iter().partition(|it| self.is_retired_at_source(it) || self.is_made_good(it));
        for certificate in &unsettled {
            if let Some(revocation) = &certificate.revocation {
                concerns.push(Concern::CertificateRevoked {
                    certificate: certificate.id,
                    reason: revocation.reason.clone(),
                });
            } else if (self.retirement.is_some() && self.bridged(certificate.id).is_some())
                || self.is_mirror_pending_at_source(certificate)
            {
                concerns.push(Concern::PendingAtSource { certificate: certificate.id });
            }
        }
        // What has been replaced no longer rests on its batch.
        let rest_on = |certificates: &[&Certificate], id| {
            certificates.iter().any(|it| matches!(it.origin, Origin::MassId { mass_id, .. } if mass_id == id))
        };
        let counts =
            |record: &&MassIdRecord| !rest_on(&settled, record.batch.id) || rest_on(&unsettled, record.batch.id);
        concerns.extend(self.mass_ids.iter().filter(counts).flat_map(of_mass_id));
        for project in &self.projects {
            if let Some(revocation) = &project.revocation {
                concerns.push(Concern::ProjectWithdrawn { project: project.id, reason: revocation.reason.clone() });
            }
        }
        if let Some((own, current)) = self.reserves.as_ref().zip(self.current_reserves.as_ref())
            && own.id != current.reserves
        {
            concerns.push(Concern::Superseded { by: current.reserves });
        }
        concerns.extend(self.linked_receipt.iter().filter_map(|&LinkedReceipt { link, status, .. }| match status {
            PacketStatus::Pending => Some(Concern::PendingAtHome { link }),
            PacketStatus::Bounced { why } => Some(Concern::RefusedAtHome { link, why }),
            _ => None,
        }));
        for link in self.links.iter().filter(|_| !self.mirrors.is_empty()) {
            if self.time.map_or(link.frozen.is_some(), |time| link.check_open(time).is_err()) {
                let reason = link.frozen.clone().unwrap_or_else(|| LAPSED.parse().expect("it is a short note"));
                concerns.push(Concern::LinkFrozen { link: link.terms.name, reason });
            }
        }
        concerns
    }

    /// Whether the subject is a retirement, and the source has retired all that it takes from this certificate. That
    /// part is good, whatever becomes of the rest.
    fn is_retired_at_source(&self, certificate: &Certificate) -> bool {
        self.retirement.as_ref().zip(self.bridged(certificate.id)).is_some_and(|(retirement, bridged)| {
            !retirement.lines.iter().any(|line| line.certificate == certificate.id && bridged.is_pending(line))
        })
    }

    fn is_mirror_pending_at_source(&self, certificate: &Certificate) -> bool {
        let lines = self.retirement.iter().flat_map(|it| &it.lines).filter(|line| line.certificate == certificate.id);
        let last = lines.filter_map(|line| self.serials_at_home(line)).map(|(_, last)| last).max();
        self.mirror(certificate.id).zip(last).is_some_and(|(mirror, last)| mirror.passport.is_pending_at_source(last))
    }

    /// The revocation of a certificate, if it touches the subject.
    pub fn revocation<'a>(&self, certificate: &'a Certificate) -> Option<&'a Revocation> {
        certificate.revocation.as_ref().filter(|_| !self.is_retired_at_source(certificate))
    }
}

fn of_mass_id(record: &MassIdRecord) -> Vec<Concern> {
    let mass_id = record.batch.id;
    let mut concerns = Vec::new();
    if let Some(revocation) = &record.revocation {
        concerns.push(Concern::MassIdRevoked { mass_id, reason: revocation.reason.clone() });
    }
    for rejection in &record.rejections {
        concerns.push(Concern::MassIdRejected {
            mass_id,
            rule: rejection.rule.clone(),
            reason: rejection.reason.clone(),
        });
    }
    // A failure under one methodology, such as for its material, says nothing against a pass under another.
    let has_failed =
        record.stage() == Stage::Failed || (record.has_passed() && record.standing_passes().next().is_none());
    if has_failed {
        concerns.push(Concern::AuditFailed { mass_id });
    }
    concerns
}
