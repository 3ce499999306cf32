//! Finding records by a number, an id or its start, a ticket or a serial.

use std::fmt::Display;

use bech32::{Fe32, Fe32IterExt};
use daucus_runtime::account::{Account, Role};
use daucus_runtime::bridge::{Bridged, Outbound, Serial, Spent};
use daucus_runtime::certificate::Certificate;
use daucus_runtime::custody::{Bundle, Mandate, Reserves, Vesting};
use daucus_runtime::governance::Proposal;
use daucus_runtime::loan::Loan;
use daucus_runtime::mass_id::{MassId, MassIdRecord};
use daucus_runtime::offer::Offer;
use daucus_runtime::participant::{Participant, ParticipantId};
use daucus_runtime::pool::Pool;
use daucus_runtime::project::Project;
use daucus_runtime::purchase::Purchase;
use daucus_runtime::retirement::Retirement;
use daucus_runtime::state::{Index, Table};
use daucus_runtime::value::{Address, DocumentCid, Hash, PublicKey};

use super::hits::{Hits, MATCHES};
use crate::Rendered;
use crate::layout::{Tone, badge, row};
use crate::links::Link;
use crate::pages::participant;
use crate::text::{amount, label};

/// The fewest characters that are taken for the start of an id.
const SHORTEST_START: usize = 6;
/// How many of each kind of id with one start are looked at.
const ALIKE: usize = 10;
const INTEGRATORS: usize = 500;

pub fn find(hits: &mut Hits, query: &str) -> Rendered<()> {
    // "receipt 2", or "certificate:7".
    if let Some((kind, id)) = query.rsplit_once([' ', ':', '#']) {
        let kinds = match &*kind.trim_end_matches([' ', ':', '#']).to_lowercase() {
            "receipt" => vec!["retirement".into(), "purchase".into()],
            "batch" | "mass id" => vec!["massid".into()],
            kind => vec![kind.to_owned()],
        };
        by_id(hits, id)?;
        hits.keep(|link| kinds.contains(&link.kind.to_lowercase()));
    }
    by_id(hits, query.trim_start_matches("ipfs://").trim_start_matches('#'))?;
    by_ticket(hits, query)?;
    query.parse().ok().and_then(|text| Serial::read(&text).ok()).map_or(Ok(()), |serial| by_serial(hits, serial))
}

fn by_id(hits: &mut Hits, id: &str) -> Rendered<()> {
    hits.keyed::<Retirement>(id.parse().ok())?;
    hits.keyed::<Purchase>(id.parse().ok())?;
    hits.keyed::<Certificate>(id.parse().ok())?;
    hits.keyed::<Proposal>(id.parse().ok())?;
    hits.keyed::<Offer>(id.parse().ok())?;
    hits.keyed::<Project>(id.parse().ok())?;
    hits.keyed::<Vesting>(id.parse().ok())?;
    hits.keyed::<Mandate>(id.parse().ok())?;
    hits.keyed::<Bundle>(id.parse().ok())?;
    hits.keyed::<Loan>(id.parse().ok())?;
    hits.keyed::<Pool>(id.to_uppercase().parse().ok())?;
    hits.keyed::<Reserves>(id.parse().ok())?;
    if let Ok(number) = id.parse::<u64>() {
        hits.within::<MassIdRecord>(Index::MassIdsByNumber.span(&number))?;
        add_block(hits, number)?;
    }
    if let Ok(cid) = id.parse::<DocumentCid>() {
        hits.within::<Retirement>(Index::RetirementsByDocument.span(&cid))?;
        hits.within::<Purchase>(Index::PurchasesByDocument.span(&cid))?;
        hits.within::<Certificate>(Index::CertificatesByDocument.span(&cid))?;
        hits.within::<MassIdRecord>(Index::MassIdsByDocument.span(&cid))?;
    }
    if let Ok(key) = id.trim_start_matches("0x").parse::<Hash>() {
        hits.within::<Account>(Index::AccountsByKey.span(&PublicKey(key.0)))?;
    }
    Outline::of(id).map_or(Ok(()), |outline| outline.find(hits))
}

fn add_block(hits: &mut Hits, height: u64) -> Rendered<()> {
    if let Some((header, _)) = hits.request.view.header(height)? {
        hits.add(Link::block(height), row!["", "", header.time.date(), ""]);
    }
    Ok(())
}

/// An id's start and perhaps its end, as the pages shorten one. A whole id is its own start.
struct Outline {
    start: String,
    end: String,
}

impl Outline {
    fn of(typed: &str) -> Option<Self> {
        let typed = typed.to_lowercase().replace('-', "").replace("...", "…");
        let (start, end) =
            typed.trim_start_matches("0x").split_once('…').unwrap_or((typed.trim_start_matches("0x"), ""));
        (start.len() >= SHORTEST_START).then(|| Self { start: start.into(), end: end.into() })
    }

    fn fits(&self, id: impl Display) -> bool {
        let id = id.to_string().replace('-', "");
        id.starts_with(&self.start) && id.ends_with(&self.end)
    }

    fn lowest_address(&self) -> Option<Address> {
        let digits = self.start.strip_prefix("dau1")?.chars().map(|digit| Fe32::from_char(digit).ok());
        let digits = digits.collect::<Option<Vec<_>>>()?.into_iter().chain(std::iter::repeat(Fe32::Q));
        digits.take(32).fes_to_bytes().collect::<Vec<_>>().try_into().ok().map(Address)
    }

    fn find(&self, hits: &mut Hits) -> Rendered<()> {
        let request = hits.request;
        if let Some(lowest) = self.lowest_address() {
            let accounts = request.records::<Account>(&Table::Account.span(&()).starting_at(&lowest), ALIKE)?;
            return accounts.iter().filter(|it| self.fits(it.address)).try_for_each(|it| hits.add_record(it));
        }
        let Ok(lowest) = format!("{:0<64}", self.start).parse::<Hash>() else { return Ok(()) };
        let batches = Table::MassId.span(&()).starting_at(&MassId(lowest.shortened()));
        for record in request.records::<MassIdRecord>(&batches, ALIKE)?.iter().filter(|it| self.fits(it.batch.id)) {
            hits.add_record(record)?;
        }
        let hashes = request.view.hashes_from(lowest, ALIKE)?;
        for hash in hashes.into_iter().filter(|hash| self.fits(hash)) {
            // A node that still lacks old blocks cannot say that a hash is no block's.
            if let Ok(Some(height)) = request.view.height_of(&hash) {
                add_block(hits, height)?;
            } else if let Some(at) = request.view.locate(&hash)? {
                hits.add(Link::transaction(hash), row!["", "", request.time_of(at)?.date(), ""]);
            }
        }
        self.find_participants(hits, ParticipantId(lowest.0))
    }

    /// Those that are registered, and the first that a batch lists.
    fn find_participants(&self, hits: &mut Hits, lowest: ParticipantId) -> Rendered<()> {
        let request = hits.request;
        let registered = request.records::<Participant>(&Table::Participant.span(&()).starting_at(&lowest), ALIKE)?;
        let batches =
            request.records::<MassIdRecord>(&Index::MassIdsByParticipant.span(&()).starting_at(&lowest), 1)?;
        let listed = batches.iter().flat_map(|record| &record.batch.participants).map(|party| party.id);
        for id in registered.iter().map(|it| it.id).chain(listed).chain([lowest]).filter(|id| self.fits(id)) {
            if participant::is_known(request, id)? {
                hits.add(id.into(), row!["", "", "", ""]);
            }
        }
        Ok(())
    }
}

/// A batch's id comes from its integrator and its ticket, so each way of writing the ticket is tried for each.
fn by_ticket(hits: &mut Hits, typed: &str) -> Rendered<()> {
    let spellings = [typed.to_owned(), typed.to_uppercase(), typed.to_lowercase(), label(typed.to_lowercase())];
    for integrator in hits.request.records::<Account>(&Index::AccountsByRole.span(&Role::Integrator), INTEGRATORS)? {
        for ticket in &spellings {
            hits.keyed::<MassIdRecord>(MassId::named(&integrator.address, ticket).ok())?;
        }
    }
    Ok(())
}

/// Where some of another registry's range is live, has been sent back, or is known to be spent.
fn by_serial(hits: &mut Hits, Serial { range, .. }: Serial) -> Rendered<()> {
    let request = hits.request;
    for bridged in
        request.records::<Bridged>(&Index::LiveSerials.span(&range.numbering).starting_at(&range.first), MATCHES)?
    {
        hits.keyed::<Certificate>(bridged.live().and_then(|live| live.overlap(range)).map(|_| bridged.certificate))?;
    }
    for sent in request
        .records::<Outbound>(&Index::OutboundBySerials.span(&range.numbering).starting_at(&range.first), MATCHES)?
    {
        hits.keyed::<Certificate>(sent.serials.overlap(range).map(|_| sent.certificate))?;
    }
    for Spent { range: spent } in
        request.records(&Table::Spent.span(&range.numbering).starting_at(&range.first), MATCHES)?
    {
        if spent.overlap(range).is_some() {
            let link = Link::named("Serials", spent.first, "/bridge".into());
            hits.add(
                link,
                row![label(spent), amount(spent.tonnes(), "t"), "", badge("spent at the source", Tone::Bad)],
            );
        }
    }
    Ok(())
}
