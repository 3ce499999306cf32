//! Lists of records, the latest first.

use daucus_runtime::certificate::Certificate;
use daucus_runtime::governance::ProposalStatus;
use daucus_runtime::mass_id::Stage;
use daucus_runtime::retirement::Retirement;
use maud::{Markup, html};

use super::layout::{Screen, badge, more, number, or_blank, row, table, time, words};
use super::links::{holder, link};
use super::{Rendered, Request};
use crate::api::{ListCertificates, ListMassIds, ListOffers, ListProposals, ListRetirements, Paging};
use crate::server::lists::{RecordList, page};

pub const ROWS: usize = 25;

fn listed<L: RecordList>(
    request: &Request,
    title: &str,
    list: L,
    draw: impl FnOnce(&[L::Item]) -> Rendered<Markup>,
) -> Rendered {
    let paging = Paging { cursor: request.parameter("cursor")?, limit: Some(ROWS), descending: true };
    let found = page(request.view, list.with_paging(paging))?;
    Ok(Screen::new(
        "Registry",
        title,
        html! { section.card { (draw(&found.items)?) (more(request, "cursor", found.next)) } },
    ))
}

pub fn retirements(request: &Request) -> Rendered {
    let (account, beneficiary) = (request.parameter("account")?, request.parameter("beneficiary")?);
    let list = ListRetirements { account, beneficiary, ..Default::default() };
    listed(request, "Retirements", list, |items| retirement_table(request, items))
}

pub fn retirement_table(request: &Request, retirements: &[Retirement]) -> Rendered<Markup> {
    let rows = retirements.iter().map(|it| {
        let mut is_sound = true;
        for line in &it.lines {
            is_sound &= request.expect::<Certificate>(&line.certificate)?.revocation.is_none();
        }
        let status = badge(if is_sound { "retired" } else { "revoked" }, is_sound);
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
    if certificate.revocation.is_some() { badge("revoked", false) } else { badge("live", true) }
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
            let (left, collection) = (or_blank(it.remaining.map(number)), or_blank(it.collection.as_ref().map(words)));
            let (buyer, ends) = (or_blank(it.buyer.map(link)), or_blank(it.expires_at.map(time)));
            row![it.id, it.symbol, holder(it.seller), number(it.price), left, collection, buyer, ends]
        });
        Ok(table(["Offer", "Credit", "Seller", "#USDC a tonne", "#Left", "Collection", "Only for", "Ends"], rows))
    })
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
