//! Following a record back to its origins.

use std::collections::BTreeSet;

use daucus_runtime::bridge::Bridged;
use daucus_runtime::certificate::{Certificate, CertificateId, Origin};
use daucus_runtime::custody::Reserves;
use daucus_runtime::link::{Link, Mirror, Source};
use daucus_runtime::mass_id::{MassId, MassIdRecord, Story};
use daucus_runtime::retirement::{RetiredLine, Retirement};
use daucus_runtime::revocation::Cover;
use daucus_runtime::state::{Fault, State};
use daucus_runtime::value::Reference;

use crate::api::{Subject, Trace};

impl Trace {
    /// Reads `subject` and all that it rests on, or `None` if there is no such record.
    pub fn read(state: &dyn State, height: u64, subject: Subject) -> Result<Option<Self>, Fault> {
        let mut trace = Self { height, ..Self::default() };
        let certificates: Option<BTreeSet<CertificateId>> = match subject {
            Subject::Retirement(id) => {
                trace.retirement = state.record(&id)?;
                let purchase = trace.retirement.as_ref().and_then(|retirement| retirement.purchase);
                trace.purchase = purchase.map(|id| state.expect(&id)).transpose()?;
                trace.retirement.as_ref().map(|it| it.lines.iter().map(|line| line.certificate).collect())
            }
            Subject::Purchase(id) => {
                trace.purchase = state.record(&id)?;
                trace.purchase.as_ref().map(|purchase| purchase.lines().map(|line| line.certificate).collect())
            }
            Subject::Certificate(id) => state.record::<Certificate>(&id)?.map(|_| [id].into()),
            Subject::Reserves(id) => {
                trace.reserves = state.record(&id)?;
                if let Some(Reserves { custodian, symbol, .. }) = &trace.reserves {
                    trace.current_reserves = state.record(&(*custodian, symbol.clone()))?;
                    trace.pool = state.record(&symbol.into())?;
                }
                trace.reserves.as_ref().map(|_| BTreeSet::new())
            }
            Subject::MassId(id) => {
                trace.mass_ids.extend(state.record(&id)?);
                trace
                    .mass_ids
                    .first()
                    .map(|record| record.audits.iter().filter_map(|audit| audit.certificate).collect())
            }
        };
        let Some(certificates) = certificates else { return Ok(None) };
        trace.certificates = certificates.iter().map(|id| state.expect(id)).collect::<Result<_, _>>()?;

        let mut batches: BTreeSet<_> = trace.mass_ids.iter().map(|known| known.batch.id).collect();
        for certificate in &trace.certificates {
            match &certificate.origin {
                Origin::MassId { mass_id, .. } if batches.insert(*mass_id) => {
                    trace.mass_ids.push(state.expect(mass_id)?);
                }
                Origin::Project { project, report, .. } => {
                    trace.reports.push(state.expect(report)?);
                    if trace.projects.iter().all(|known| known.id != *project) {
                        trace.projects.push(state.expect(project)?);
                    }
                }
                Origin::Bridged { .. } => trace.bridged.push(state.expect(&certificate.id)?),
                Origin::Mirror { link, home, .. } => trace.mirrors.push(state.expect(&(*link, *home))?),
                _ => {}
            }
        }
        for record in &trace.mass_ids {
            trace.stories.extend(state.record(&record.batch.id)?);
        }
        trace.read_covers(state)?;
        trace.read_links(state)?;
        Ok(Some(trace))
    }

    fn read_links(&mut self, state: &dyn State) -> Result<(), Fault> {
        let is_linked = |it: &&Retirement| it.account == Retirement::FROM_AFAR || !self.mirrors.is_empty();
        self.linked_receipt = self.retirement.as_ref().filter(is_linked).map(|it| state.expect(&it.id)).transpose()?;
        let names = self.mirrors.iter().map(|it| it.link).chain(self.linked_receipt.iter().map(|it| it.link));
        self.links = names.collect::<BTreeSet<_>>().iter().map(|name| state.expect(name)).collect::<Result<_, _>>()?;
        Ok(())
    }

    fn read_covers(&mut self, state: &dyn State) -> Result<(), Fault> {
        let Some(retirement) = &self.retirement else { return Ok(()) };
        let mut replacements = BTreeSet::new();
        for certificate in self.certificates.iter().filter(|certificate| certificate.revocation.is_some()) {
            let Some(cover) = state.record::<Cover>(&certificate.id)? else { continue };
            let own = retirement.lines.iter().filter(|line| line.certificate == certificate.id);
            replacements.extend(own.flat_map(|line| cover.of(line)).map(|line| line.certificate));
            self.covers.push(cover);
        }
        self.replacements = replacements.iter().map(|id| state.expect(id)).collect::<Result<_, _>>()?;
        Ok(())
    }

    /// A batch's ticket and history, if it is part of this trace and has any.
    pub fn story(&self, id: MassId) -> Option<&Story> {
        self.stories.iter().find(|story| story.mass_id == id)
    }

    /// The ticket of the batch that a certificate rests on.
    pub fn ticket_of(&self, certificate: &Certificate) -> Option<&Reference> {
        let Origin::MassId { mass_id, .. } = certificate.origin else { return None };
        self.story(mass_id)?.ticket.as_ref()
    }

    /// The certificate of that number, if it is part of this trace.
    pub fn certificate(&self, id: CertificateId) -> Option<&Certificate> {
        self.certificates.iter().find(|certificate| certificate.id == id)
    }

    /// That batch's record, if it is part of this trace.
    pub fn mass_id(&self, id: MassId) -> Option<&MassIdRecord> {
        self.mass_ids.iter().find(|record| record.batch.id == id)
    }

    /// The source's side of a certificate, if it is part of this trace and was bridged.
    pub fn bridged(&self, id: CertificateId) -> Option<&Bridged> {
        self.bridged.iter().find(|bridged| bridged.certificate == id)
    }

    /// What its home has said of a certificate, if it is part of this trace and is a mirror.
    pub fn mirror(&self, id: CertificateId) -> Option<&Mirror> {
        self.mirrors.iter().find(|mirror| mirror.certificate == Some(id))
    }

    /// The link that a mirror came over.
    pub fn link_of(&self, certificate: &Certificate) -> Option<&Link> {
        let name = self.mirror(certificate.id)?.link;
        self.links.iter().find(|link| link.terms.name == name)
    }

    /// For a line of mirrors, the first and last of the serials that their home has given, if it has.
    pub(crate) fn serials_at_home(&self, line: &RetiredLine) -> Option<(u64, u64)> {
        let home = self.mirror(line.certificate)?.passport.certificate;
        let whole = self.linked_receipt.as_ref()?.lines.iter().find(|it| it.certificate == home)?;
        // Home has one line for all of the receipt's lines of a certificate.
        let start = self.retirement.as_ref()?.lines.iter().find(|it| it.certificate == line.certificate)?.first_serial;
        let at_home = |serial: u64| whole.first_serial.saturating_add(serial.saturating_sub(start));
        Some((at_home(line.first_serial), at_home(line.last_serial)))
    }

    /// A line's serial numbers. Those of a mirror are its home's, which alone gives them out.
    pub fn serials(&self, line: &RetiredLine) -> String {
        match self.serials_at_home(line) {
            Some((first, last)) => format!("{first} to {last} at home"),
            None if self.mirror(line.certificate).is_some() => "not yet given at home".into(),
            None => format!("{} to {}", line.first_serial, line.last_serial),
        }
    }

    /// A sentence on the other receipt of a retirement that has two, once that is known.
    pub fn counterpart(&self) -> Option<String> {
        let (receipt, link) = self.linked_receipt.as_ref().zip(self.links.first())?;
        let (other, network) = (receipt.counterpart?, &link.terms.network);
        Some(if receipt.is_home {
            format!(
                "This gives serials to retirement {other} of \"{network}\". That is the beneficiary's receipt, and reports count only it."
            )
        } else {
            format!(
                "The credits' home, \"{network}\", has retired them as its retirement {other}. The two receipts are of the same tonnes, and any cover of revoked ones shows only there."
            )
        })
    }

    /// A sentence for each other network whose validators it takes on trust.
    pub fn other_networks(&self) -> impl Iterator<Item = String> {
        self.links.iter().map(|Link { terms, height, time, .. }| {
            let heard = if *height == 0 {
                "has checked no block of it since it was thawed".into()
            } else {
                format!("has checked up to its block {height}, of {time}")
            };
            format!(
                "This trusts the validators of two networks: this one, and \"{}\" (chain {}). Link {} {heard}.",
                terms.network, terms.chain, terms.name
            )
        })
    }

    /// How a receipt's line stands at the registry that its credits came from, if they came from one.
    pub fn at_source(&self, line: &RetiredLine) -> Option<String> {
        if let Some((mirror, (_, last))) = self.mirror(line.certificate).zip(self.serials_at_home(line)) {
            let state = if mirror.passport.is_pending_at_source(last) { "pending" } else { "retired" };
            return matches!(mirror.passport.source, Source::Registry { .. }).then(|| format!("{state} at the source"));
        }
        let bridged = self.bridged(line.certificate)?;
        let serials = bridged.serials_of(line);
        let is_reissued = bridged.live().is_none_or(|live| live.last < serials.last);
        if is_reissued && self.linked_receipt.is_some() {
            return Some("not retired at the source, whose serials had been issued again".into());
        }
        let state = if bridged.is_pending(line) { "pending" } else { "retired" };
        Some(format!("{state} at the source, as serials {} to {}", serials.first, serials.last))
    }

    /// The project behind a bridged or a removal certificate, by its name and its number.
    pub fn project_of(&self, certificate: &Certificate) -> Option<String> {
        if let Origin::Mirror { source, .. } = &certificate.origin {
            return source.title().filter(|_| !matches!(**source, Source::Batch { .. })).map(ToString::to_string);
        }
        if let Some(bridged) = self.bridged(certificate.id) {
            let number = bridged.range.numbering.project();
            let name = bridged.facts.project_name.as_ref();
            return Some(name.map_or(format!("No. {number}"), |name| format!("{name} (no. {number})")));
        }
        let Origin::Project { project, .. } = &certificate.origin else { return None };
        self.projects.iter().find(|it| it.id == *project).map(|it| format!("{} (no. {project})", it.terms.name))
    }

    /// What a certificate rests on, in words.
    pub fn source(&self, certificate: &Certificate) -> String {
        let in_full = match &certificate.origin {
            Origin::MassId { mass_id, .. } => self.mass_id(*mass_id).map(|record| record.batch.to_string()),
            Origin::Project { project, .. } => self
                .projects
                .iter()
                .find(|it| it.id == *project)
                .map(|it| format!("{} ({}), {}", it.terms.name, it.terms.sink, certificate.origin)),
            _ => None,
        };
        let source = in_full.unwrap_or_else(|| certificate.origin.to_string());
        self.ticket_of(certificate).iter().fold(source, |source, ticket| format!("{source}, ticket {ticket}"))
    }
}
