//! Lists of records, the latest first.

use daucus_rpc::api::*;
use daucus_rpc::server::lists::{RecordList, page};
use daucus_runtime::bridge::Bridged;
use daucus_runtime::certificate::Certificate;
use daucus_runtime::governance::ProposalStatus;
use daucus_runtime::mass_id::Stage;
use daucus_runtime::retirement::{RetiredLine, Retirement};
use daucus_runtime::revocation::Cover;
use daucus_runtime::state::Fault;
use daucus_runtime::value::Amount;
use maud::{Markup, html};

use crate::layout::{Screen, badge, card, more, number, or_blank, row, table, time, words};
use crate::links::{holder, link};
use crate::{Rendered, Request};

pub const ROWS: usize = 25;

fn listed<L: RecordList>(
    request: &Request,
    title: &str,
    list: L,
    draw: impl FnOnce(&[L::Item]) -> Rendered<Markup>,
) -> Rendered {
    let (items, next) = latest(request, "cursor", list)?;
    Ok(Screen::new("Registry", title, html! { section.card { (draw(&items)?) (next) } }))
}

/// One page of a list whose cursor is in `parameter`, and the link to the next.
pub fn latest<L: RecordList>(request: &Request, parameter: &str, list: L) -> Rendered<(Vec<L::Item>, Markup)> {
    let paging = Paging { cursor: request.parameter(parameter)?, limit: Some(ROWS), descending: true };
    let found = page(request.view, list.with_paging(paging))?;
    Ok((found.items, more(request, parameter, found.next)))
}

/// A card with a row for each record of a list, which pages apart from the other cards.
pub fn section<L: RecordList, const N: usize>(
    request: &Request,
    title: &str,
    list: L,
    header: [&str; N],
    row: impl Fn(&L::Item) -> [Markup; N],
) -> Rendered<Markup> {
    let (items, next) = latest(request, title, list)?;
    Ok(card(title, html! { (table(header, items.iter().map(row))) (next) }))
}

pub fn retirements(request: &Request) -> Rendered {
    let account = request.parameter("account")?;
    let beneficiary = request.parameter("beneficiary")?;
    let list = ListRetirements { account, beneficiary, ..Default::default() };
    listed(request, "Retirements", list, |items| retirement_table(request, items))
}

/// How much of a receipt's line is revoked, with nothing that stands for it.
fn unreplaced(request: &Request, line: &RetiredLine) -> Rendered<Amount> {
    let state = request.view.state();
    let is_revoked = |id| Ok::<_, Fault>(state.expect::<Certificate>(&id)?.revocation.is_some());
    if !is_revoked(line.certificate)?
        || state.record::<Bridged>(&line.certificate)?.is_some_and(|it| !it.is_pending(line))
    {
        return Ok(Amount::ZERO);
    }
    let mut open = line.amount;
    for replacement in state.record::<Cover>(&line.certificate)?.map(|cover| cover.of(line)).unwrap_or_default() {
        if !is_revoked(replacement.certificate)? {
            open = open.beyond(replacement.amount);
        }
    }
    Ok(open)
}

pub fn retirement_table(request: &Request, retirements: &[Retirement]) -> Rendered<Markup> {
    let rows = retirements.iter().map(|it| {
        let mut lost = Amount::ZERO;
        for line in &it.lines {
            lost = Amount(lost.0.saturating_add(unreplaced(request, line)?.0));
        }
        let status = if lost.is_zero() {
            "retired"
        } else if lost == it.amount {
            "revoked"
        } else {
            "partly revoked"
        };
        let status = badge(status, lost.is_zero());
        Ok(row![link(it.id), words(&it.dedication.beneficiary), number(it.amount), it.symbol, it.at.date(), status])
    });
    Ok(table(["Receipt", "Beneficiary", "#Amount", "Credit", "Date", "Status"], rows.collect::<Rendered<Vec<_>>>()?))
}

pub fn certificates(request: &Request) -> Rendered {
    let list = ListCertificates { symbol: request.parameter("symbol")?, ..Default::default() };
    listed(request, "Certificates", list, |items| Ok(certificate_table(items)))
}

pub fn certificate_table(certificates: &[Certificate]) -> Markup {
    let rows = certificates.iter().map(|it| {
        row![link(it.id), it.symbol, it.vintage, it.country, number(it.amount), number(it.retired), standing(it)]
    });
    table(["Certificate", "Credit", "Vintage", "Origin", "#Issued", "#Retired", "Status"], rows)
}

pub fn standing(certificate: &Certificate) -> Markup {
    if certificate.revocation.is_some() { badge("revoked", false) } else { badge("valid", true) }
}

pub fn mass_ids(request: &Request) -> Rendered {
    listed(request, "MassIDs", ListMassIds::default(), |items| {
        let rows = items.iter().map(|it| {
            row![
                link(it.batch.id),
                words(&it.batch.subtype),
                number(it.batch.weight_kg),
                it.batch.place(),
                stage(it.stage())
            ]
        });
        Ok(table(["MassID", "Waste", "#Kilograms", "Origin", "Stage"], rows))
    })
}

pub fn stage(stage: Stage) -> Markup {
    badge(stage, !matches!(stage, Stage::Failed | Stage::Revoked))
}

pub fn offers(request: &Request) -> Rendered {
    listed(request, "Open offers", ListOffers { open: Some(true), ..Default::default() }, |items| {
        let rows = items.iter().map(|it| {
            let left = or_blank(it.remaining.map(number));
            let collection = or_blank(it.collection.as_ref().map(words));
            let buyer = or_blank(it.buyer.map(link));
            let ends = or_blank(it.expires_at.map(time));
            row![link(it.id), it.symbol, holder(it.seller), number(it.price), left, collection, buyer, ends]
        });
        Ok(table(["Offer", "Credit", "Seller", "#USDC a tonne", "#Left", "Collection", "Only for", "Ends"], rows))
    })
}

pub fn custody(request: &Request) -> Rendered {
    let now = request.view.now();
    let vestings = section(
        request,
        "Vestings",
        ListVestings::default(),
        ["Vesting", "Funder", "Recipient", "#Unreleased", "Credit"],
        |it| row![link(it.id), link(it.funder), link(it.terms.recipient), number(it.left()), it.terms.symbol],
    )?;
    let mandates = section(
        request,
        "Mandates",
        ListMandates::default(),
        ["Mandate", "Holder", "Agent", "#Used", "Credit", "Status"],
        |it| row![link(it.id), link(it.holder), link(it.agent), number(it.used), it.symbol, openness(it.is_open(now))],
    )?;
    let bundles = section(request, "Bundles", ListBundles::default(), ["Bundle", "Name", "Owner", "Status"], |it| {
        row![link(it.id), words(&it.name), link(it.owner), badge(it.status, true)]
    })?;
    let reserves = section(
        request,
        "Reserves",
        ListReserves::default(),
        ["Commitment", "Custodian", "#Total", "Credit", "Time"],
        |it| row![link(it.id), link(it.custodian), number(it.root.sum), it.symbol, time(it.at)],
    )?;
    Ok(Screen::new("Registry", "Custody", html! { (vestings) (mandates) (bundles) (reserves) }))
}

pub fn openness(is_open: bool) -> Markup {
    badge(if is_open { "open" } else { "closed" }, is_open)
}

pub fn proposals(request: &Request) -> Rendered {
    listed(request, "Proposals", ListProposals::default(), |items| {
        let rows = items
            .iter()
            .map(|it| row![link(it.id), words(&it.title), number(it.support), progress(it.status(request.view.now()))]);
        Ok(table(["Proposal", "Title", "#GOV in favour", "Status"], rows))
    })
}

pub fn progress(status: ProposalStatus) -> Markup {
    badge(status, !matches!(status, ProposalStatus::Cancelled | ProposalStatus::Expired))
}
