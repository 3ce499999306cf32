//! A removal project, and its reports.

use daucus_rpc::api::ListReports;
use daucus_runtime::project::{Project, Report, WithdrawnReport};
use maud::{Render, html};

use crate::finder::Finder;
use crate::layout::{Screen, Tone, badge, card, fact, figure, revoked, row};
use crate::links::link;
use crate::lists::section;
use crate::text::{amount, number, period, unit, words};
use crate::{Rendered, Request};

pub fn page(request: &Request, it: &Project) -> Rendered {
    let terms = &it.terms;
    let unit = unit(request, &terms.symbol)?;
    let reports = Finder::of(request, ListReports { project: Some(it.id), ..Default::default() });
    let report = |it: &Report| {
        let outcome = match (request.record::<WithdrawnReport>(&it.id)?, it.certificate) {
            (Some(withdrawn), _) => html! { (badge("withdrawn", Tone::Bad)) p.muted { (words(withdrawn.reason)) } },
            (None, Some(certificate)) => link(certificate).render(),
            (None, None) => badge("not yet issued", Tone::Waiting),
        };
        Ok(row![period(it.period), number(it.amount), link(it.verifier), outcome])
    };
    let body = html! {
        (revoked("This project", it.revocation.as_ref()))
        .figures { (figure("Approved", it.approved, unit)) (figure("Cap", terms.cap, unit)) }
        (card("Project", html! { dl {
            (fact("Credit", terms.symbol.as_str()))
            (fact("Country", terms.country.name()))
            (fact("Stored in", words(&terms.sink)))
            (fact("Stored for", amount(terms.durability_years, "years")))
            (fact("Run by", link(terms.account)))
            (fact("Endorsed by", link(it.endorser)))
        } }))
        (section(request, "Reports", &reports, ["Period", "#Tonnes", "Approved by", "Outcome"], report)?)
    };
    Ok(Screen::new(format_args!("Project {}", it.id), &terms.name, body))
}
