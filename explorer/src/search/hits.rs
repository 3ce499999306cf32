//! What a search has found, and what it says of each.

use daucus_rpc::server::stock;
use daucus_runtime::account::Account;
use daucus_runtime::certificate::Certificate;
use daucus_runtime::custody::{Bundle, Mandate, Reserves, Vesting};
use daucus_runtime::governance::Proposal;
use daucus_runtime::loan::Loan;
use daucus_runtime::mass_id::MassIdRecord;
use daucus_runtime::offer::Offer;
use daucus_runtime::pool::Pool;
use daucus_runtime::project::Project;
use daucus_runtime::purchase::Purchase;
use daucus_runtime::retirement::Retirement;
use daucus_runtime::state::{Record, Span};
use daucus_runtime::value::listed;
use maud::{Markup, html};

use crate::layout::{Tone, badge, or_blank, row, table};
use crate::links::{Link, holder, link};
use crate::lists::{ROWS, certificates, mass_ids, part_of};
use crate::pages::{custody, loan, offer, pool, proposal};
use crate::standing::{self, BatchStanding, ReceiptStanding};
use crate::text::{amount, label, words};
use crate::{Rendered, Request};

/// How many matches of one kind are looked at.
pub const MATCHES: usize = 100;

/// What it is, its amount, its date and its status.
pub type Summary = [Markup; 4];

pub trait Summarised: Record<Key: Into<Link>> {
    fn summary(&self, request: &Request) -> Rendered<Summary>;
}

pub struct Hits<'a> {
    pub request: &'a Request<'a>,
    found: Vec<(Link, Summary)>,
}

impl<'a> Hits<'a> {
    pub fn new(request: &'a Request<'a>) -> Self {
        Self { request, found: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    /// The address of the one hit, if there are no others.
    pub fn only(&self) -> Option<&str> {
        if let [(link, _)] = &self.found[..] { Some(&link.href) } else { None }
    }

    pub fn keep(&mut self, is_kept: impl Fn(&Link) -> bool) {
        self.found.retain(|(link, _)| is_kept(link));
    }

    pub fn add(&mut self, link: Link, summary: Summary) {
        if self.found.iter().all(|(known, _)| *known != link) {
            self.found.push((link, summary));
        }
    }

    pub fn add_record<R: Summarised>(&mut self, record: &R) -> Rendered<()> {
        self.add(record.key().into(), record.summary(self.request)?);
        Ok(())
    }

    pub fn keyed<R: Summarised>(&mut self, key: Option<R::Key>) -> Rendered<()> {
        let record = key.map(|key| self.request.record::<R>(&key)).transpose()?.flatten();
        record.map_or(Ok(()), |record| self.add_record(&record))
    }

    pub fn within<R: Summarised>(&mut self, span: Span) -> Rendered<()> {
        self.request.records::<R>(&span, MATCHES)?.iter().try_for_each(|record| self.add_record(record))
    }

    pub fn draw(&self) -> Rendered<Markup> {
        let (shown, rest) = part_of(self.request, "skip", &self.found, ROWS)?;
        let rows = shown
            .iter()
            .map(|(link, [about, amount, date, status])| row![link.kind, link, about, amount, date, status]);
        Ok(html! { (table(["Kind", "Page", "About", "#Amount", "Date", "Status"], rows)) (rest) })
    }
}

impl Summarised for Retirement {
    fn summary(&self, request: &Request) -> Rendered<Summary> {
        let standing = ReceiptStanding::of(request, self)?;
        Ok(row![words(&self.dedication.beneficiary), amount(self.amount, &self.symbol), self.at.date(), standing])
    }
}

impl Summarised for Purchase {
    fn summary(&self, _: &Request) -> Rendered<Summary> {
        Ok(row![amount(self.cost, "USDC"), amount(self.amount, &self.symbol), self.at.date(), ""])
    }
}

impl Summarised for Certificate {
    fn summary(&self, request: &Request) -> Rendered<Summary> {
        let origin = certificates::origin(request, self)?;
        Ok(row![origin, amount(self.amount, &self.symbol), self.issued_at.date(), standing::of_certificate(self)])
    }
}

impl Summarised for MassIdRecord {
    fn summary(&self, request: &Request) -> Rendered<Summary> {
        let about =
            words(listed(mass_ids::ticket(request, self)?.as_deref().into_iter().chain([&*self.batch.subtype])));
        Ok(row![
            about,
            amount(self.batch.weight_kg, "kg"),
            mass_ids::picked_up(self),
            BatchStanding::of(request, self)?
        ])
    }
}

impl Summarised for Proposal {
    fn summary(&self, request: &Request) -> Rendered<Summary> {
        let status = proposal::progress(self.status(request.view.now()));
        Ok(row![words(&self.title), amount(self.support, "GOV"), self.made_at().date(), status])
    }
}

impl Summarised for Offer {
    fn summary(&self, request: &Request) -> Rendered<Summary> {
        let it = stock::of(request.view, self.clone())?;
        Ok(row![holder(self.seller), amount(it.available, &self.symbol), "", offer::status(it.status)])
    }
}

impl Summarised for Project {
    fn summary(&self, _: &Request) -> Rendered<Summary> {
        let status = or_blank(self.revocation.as_ref().map(|_| badge("withdrawn", Tone::Bad)));
        Ok(row![words(&self.terms.name), amount(self.approved, &self.terms.symbol), "", status])
    }
}

impl Summarised for Vesting {
    fn summary(&self, _: &Request) -> Rendered<Summary> {
        Ok(row![
            link(self.terms.recipient),
            amount(self.left(), &self.terms.symbol),
            "",
            custody::openness(self.is_open())
        ])
    }
}

impl Summarised for Mandate {
    fn summary(&self, request: &Request) -> Rendered<Summary> {
        Ok(row![
            link(self.agent),
            amount(self.limit, &self.symbol),
            "",
            custody::openness(self.is_open(request.view.now()))
        ])
    }
}

impl Summarised for Pool {
    fn summary(&self, _: &Request) -> Rendered<Summary> {
        Ok(row![words(&self.terms), amount(self.shares, "shares"), "", pool::status(self)])
    }
}

impl Summarised for Loan {
    fn summary(&self, request: &Request) -> Rendered<Summary> {
        let status = loan::status(&loan::standing(request, self.id)?);
        Ok(row![self.terms.to_string(), amount(self.amount, &self.symbol), "", status])
    }
}

impl Summarised for Bundle {
    fn summary(&self, _: &Request) -> Rendered<Summary> {
        Ok(row![words(&self.name), "", "", custody::packing(self.status)])
    }
}

impl Summarised for Reserves {
    fn summary(&self, _: &Request) -> Rendered<Summary> {
        Ok(row![link(self.custodian), amount(self.root.sum, &self.symbol), self.at.date(), ""])
    }
}

impl Summarised for Account {
    fn summary(&self, _: &Request) -> Rendered<Summary> {
        Ok(row![
            listed(self.roles.iter().map(label)),
            "",
            "",
            or_blank(self.frozen.then(|| badge("frozen", Tone::Bad)))
        ])
    }
}
