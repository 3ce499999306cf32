//! Finding a page from any id.

use daucus_rpc::api::ListAccounts;
use daucus_rpc::limits;
use daucus_rpc::server::lists::page;
use daucus_rpc::server::{Topic, View};
use daucus_runtime::account::{Account, Role};
use daucus_runtime::bridge::{Bridged, Serial};
use daucus_runtime::certificate::Certificate;
use daucus_runtime::custody::{Bundle, Mandate, Reserves, Vesting};
use daucus_runtime::governance::Proposal;
use daucus_runtime::mass_id::{MassId, MassIdRecord};
use daucus_runtime::offer::Offer;
use daucus_runtime::participant::{Participant, ParticipantId};
use daucus_runtime::purchase::Purchase;
use daucus_runtime::retirement::{Dedication, Retirement};
use daucus_runtime::reward::Payee;
use daucus_runtime::state::{Index, KeyPart, Record};
use daucus_runtime::value::{DocumentCid, Hash, PublicKey};
use maud::html;

use crate::layout::{Screen, row, table};
use crate::links::Link;
use crate::{Rendered, Request};

/// How many matches of one kind are shown.
const MATCHES: usize = 100;

fn query(request: &Request) -> String {
    request.parameter("q").ok().flatten().unwrap_or_default()
}

pub fn find(request: &Request) -> Rendered<Vec<Link>> {
    let query = query(request);
    let mut search = Search { view: request.view, found: Vec::new() };
    search.by_id(query.trim_start_matches("ipfs://").trim_start_matches('#'))?;
    search.by_name(&query)?;
    // "retirement 7", or "certificate:7".
    if let Some((kind, id)) = query.rsplit_once([' ', ':', '#']) {
        let mut of_any_kind = Search { view: request.view, found: Vec::new() };
        of_any_kind.by_id(id)?;
        search.found.extend(of_any_kind.found.into_iter().filter(|link| link.kind.eq_ignore_ascii_case(kind.trim())));
    }
    search.found.dedup_by(|a, b| a.href == b.href);
    Ok(search.found)
}

pub fn results(request: &Request, links: &[Link]) -> Screen {
    let body = html! {
        section.card {
            (table(["Kind", "Page"], links.iter().map(|link| row![link.kind, link])))
            p.muted { "Search takes a number, a hash, an address, a key, a MassID, a ticket, a serial, a document’s CID, or a beneficiary’s whole name." }
        }
    };
    Screen::new("Search for", query(request), body)
}

struct Search<'a> {
    view: &'a dyn View,
    found: Vec<Link>,
}

impl Search<'_> {
    fn by_id(&mut self, id: &str) -> Rendered<()> {
        self.keyed::<Retirement>(id.parse().ok())?;
        self.keyed::<Purchase>(id.parse().ok())?;
        self.keyed::<Certificate>(id.parse().ok())?;
        self.keyed::<Proposal>(id.parse().ok())?;
        self.keyed::<Offer>(id.parse().ok())?;
        self.keyed::<Vesting>(id.parse().ok())?;
        self.keyed::<Mandate>(id.parse().ok())?;
        self.keyed::<Bundle>(id.parse().ok())?;
        self.keyed::<Reserves>(id.parse().ok())?;
        self.keyed::<Account>(id.parse().ok())?;
        self.keyed::<MassIdRecord>(id.parse().ok())?;
        if let Ok(number) = id.parse::<u64>() {
            self.indexed::<MassIdRecord>(Index::MassIdsByNumber, &number)?;
            if number <= self.view.tip().height {
                self.found.push(Link::block(number));
            }
        }
        if let Ok(cid) = id.parse::<DocumentCid>() {
            self.indexed::<Retirement>(Index::RetirementsByDocument, &cid)?;
            self.indexed::<Purchase>(Index::PurchasesByDocument, &cid)?;
            self.indexed::<Certificate>(Index::CertificatesByDocument, &cid)?;
            self.indexed::<MassIdRecord>(Index::MassIdsByDocument, &cid)?;
        }
        id.trim_start_matches("0x").parse().map_or(Ok(()), |hash| self.by_hash(hash))
    }

    fn by_hash(&mut self, hash: Hash) -> Rendered<()> {
        let view = self.view;
        let participant = ParticipantId(hash.0);
        self.found.extend(view.locate(&hash)?.map(|_| Link::transaction(hash)));
        self.found.extend(view.height_of(&hash)?.map(Link::block));
        let has_rewards = view.history(Topic::Payee(Payee::Participant(participant)), None, false).next().is_some();
        if has_rewards || view.state().record::<Participant>(&participant)?.is_some() {
            self.found.push(participant.into());
        }
        self.indexed::<Account>(Index::AccountsByKey, &PublicKey(hash.0))
    }

    /// The certificates in which some of another registry's range is live.
    fn by_serial(&mut self, Serial { range, .. }: Serial) -> Rendered<()> {
        let span = Index::LiveSerials.span(&range.numbering).starting_at(&range.first);
        for found in self.view.state().records::<Bridged>(&span).take(MATCHES) {
            let (_, bridged) = found?;
            self.found.extend(bridged.live().and_then(|live| live.overlap(range)).map(|_| bridged.certificate.into()));
        }
        Ok(())
    }

    fn by_name(&mut self, name: &str) -> Rendered<()> {
        name.parse().ok().and_then(|text| Serial::read(&text).ok()).map_or(Ok(()), |serial| self.by_serial(serial))?;
        self.indexed::<Retirement>(Index::RetirementsByName, &Dedication::name_key(name))?;
        let integrators =
            ListAccounts { role: Some(Role::Integrator), limit: Some(limits::PAGE_ITEMS), ..Default::default() };
        let mut tickets = page(self.view, integrators)?.items.into_iter().map(|it| MassId::named(&it.address, name));
        tickets.try_for_each(|id| self.keyed::<MassIdRecord>(id.ok()))
    }

    fn keyed<R: Record<Key: Into<Link>>>(&mut self, key: Option<R::Key>) -> Rendered<()> {
        let record = key.map(|key| self.view.state().record::<R>(&key)).transpose()?.flatten();
        self.found.extend(record.map(|record| record.key().into()));
        Ok(())
    }

    fn indexed<R: Record<Key: Into<Link>>>(&mut self, index: Index, value: &impl KeyPart) -> Rendered<()> {
        for found in self.view.state().records::<R>(&index.span(value).reversed()).take(MATCHES) {
            self.found.push(found?.1.key().into());
        }
        Ok(())
    }
}
