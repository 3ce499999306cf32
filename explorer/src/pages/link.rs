//! Links to other networks: how each stands, whom it trusts, and what has crossed it.

use daucus_rpc::api::{ListArrivals, ListFarHeaders, ListMirrors, ListPackets, Trace};
use daucus_runtime::certificate::Certificate;
use daucus_runtime::credit::Escrow;
use daucus_runtime::link::{
    Acknowledgement, Arrival, FarHeader, FarValidators, Link, Mirror, Packet, PacketBody, PacketStatus, Passport,
    Source,
};
use daucus_runtime::state::Table;
use daucus_runtime::value::listed;
use maud::{Markup, html};

use super::holdings;
use crate::finder::Finder;
use crate::layout::{Screen, Tone, badge, card, fact, figure, optional_fact, or_blank, row, table};
use crate::links::link;
use crate::lists::{ROWS, paged, section};
use crate::text::{code, number, prose, time, words};
use crate::{Rendered, Request};

fn status(request: &Request, it: &Link) -> Markup {
    let now = request.view.now();
    badge(it.stage(now), if it.check_open(now).is_ok() { Tone::Good } else { Tone::Bad })
}

fn last_heard(request: &Request, it: &Link) -> Markup {
    html! {
        @if it.height == 0 { "None yet" }
        @else { "Block " (number(it.height)) ", " (it.age(request.view.now())) " old" }
    }
}

pub fn list(request: &Request) -> Rendered {
    let draw = |links: &[Link]| {
        let rows = links.iter().map(|it| {
            let (network, heard) = (words(&it.terms.network), last_heard(request, it));
            row![
                link(it.terms.name),
                network,
                number(it.escrowed),
                number(it.mirrored),
                number(it.pending),
                heard,
                status(request, it)
            ]
        });
        Ok(table(
            ["Link", "Network", "#Sent there, t", "#Mirrored here, t", "#Pending packets", "Last far block", "Status"],
            rows,
        ))
    };
    let links = paged(request, ("Links", ROWS), &Finder::new(request, Table::Link.span(&())), draw)?;
    let body = html! { section.card { (links.unwrap_or_else(|| table([""], []))) } };
    Ok(Screen::new("Other networks that credits can cross to", "Links", body))
}

pub fn page(request: &Request, it: &Link) -> Rendered {
    let (name, chain) = (it.terms.name, it.terms.chain);
    let validators = request.expect::<FarValidators>(&name)?.anchor.validators.validators;
    let validators =
        validators.iter().map(|it| row![words(&it.member.name), number(it.power), code(it.member.consensus_key)]);
    let mirrors = Finder::of(request, ListMirrors { link: Some(name), ..Default::default() })
        .keeping(|it| Ok(it.certificate.is_some()));
    let packets =
        |pending| Finder::of(request, ListPackets { chain: Some(chain), pending: Some(pending), ..Default::default() });
    let arrivals = Finder::of(request, ListArrivals { chain: Some(chain), ..Default::default() });
    let headers = Finder::of(request, ListFarHeaders { link: Some(name), ..Default::default() });
    let of_packets = ["Packet", "Sent", "From", "What", "Deadline", "Status"];
    let body = html! {
        (warning(request, it))
        .figures {
            (figure("Sent there", it.escrowed, "t, in escrow here"))
            (figure("Mirrored here", it.mirrored, "t, in escrow there"))
            (figure("Packets pending", it.pending, &format!("of {} sent", it.sent)))
        }
        (card("Link", html! { dl {
            (fact("Status", status(request, it)))
            (fact("Leads to", words(&it.terms.network)))
            (fact("Its chain", code(chain)))
            (fact("Carries", words(&it.limits)))
            (fact("Last far block", last_heard(request, it)))
            (optional_fact("Lapses, unless renewed", it.frozen.is_none().then(|| time(it.lapses_at()))))
        } }))
        (card("The validators that it trusts", table(["Validator", "#Power", "Key"], validators)))
        (section(request, "Pending packets", &packets(true), of_packets, |it| Ok(packet(it)))?)
        @if !it.escrowed.is_zero() { (card("In escrow", holdings::list(request, Escrow::Link(name).into())?)) }
        (section(request, "Mirrors", &mirrors, ["Here", "At home", "Vintage", "Rests on", "Status"], |it| Ok(mirror(it)))?)
        (section(request, "Settled packets", &packets(false), of_packets, |it| Ok(packet(it)))?)
        (section(request, "Packets received", &arrivals, ["Packet", "Received", "Outcome"], |it| Ok(arrival(it)))?)
        (section(request, "Far blocks checked", &headers, ["Block", "Made", "Hash"], |it: &FarHeader| Ok(row![number(it.height), time(it.time), code(it.hash)]))?)
    };
    Ok(Screen::new("Link to another network", format_args!("Link {name}"), body))
}

fn warning(request: &Request, it: &Link) -> Markup {
    html! {
        @if it.check_open(request.view.now()).is_err() {
            p.alert role="alert" {
                strong { (link(it.terms.name)) " carries nothing until governance thaws it, so no revocation at the other end is heard of. " }
                @if let Some(why) = &it.frozen { (words(why)) } @else { "Its trusting period lapsed." }
            }
        }
    }
}

fn packet(it: &Packet) -> [Markup; 6] {
    let status = match it.status {
        PacketStatus::Pending => badge("pending", Tone::Waiting),
        PacketStatus::Delivered => badge("delivered", Tone::Good),
        PacketStatus::Bounced { why } => html! { (badge("bounced", Tone::Past)) p.muted { (prose(why.in_words())) } },
        other => badge(other, Tone::Past),
    };
    let what = html! { (prose(&it.payload)) @if let PacketBody::Retire { retirement, .. } = it.payload { p { (link(retirement)) } } };
    row![
        number(it.sequence),
        time(it.sent_at),
        link(it.payload.sender()),
        what,
        or_blank(it.deadline.map(time)),
        status
    ]
}

fn arrival(it: &Arrival) -> [Markup; 3] {
    let outcome = match it.acknowledgement {
        Acknowledgement::Retired { retirement, .. } => html! { (link(retirement)) },
        Acknowledgement::Bounced { why } => html! { "Bounced, since " (why.in_words()) },
        _ => html! { "Delivered" },
    };
    row![number(it.sequence), time(it.at), outcome]
}

fn mirror(Mirror { passport, certificate, .. }: &Mirror) -> [Markup; 5] {
    let status =
        if passport.revocation.is_some() { badge("revoked at home", Tone::Bad) } else { badge("valid", Tone::Good) };
    row![
        or_blank(certificate.map(link)),
        html! { "No. " (passport.certificate) },
        passport.vintage,
        prose(&passport.source),
        status
    ]
}

/// What a mirror rests on at home. Nothing there is linked to, since this network has no page for it.
pub fn origin(trace: &Trace, certificate: &Certificate) -> Option<Markup> {
    let Passport { certificate: home, source, labels, .. } = &trace.mirror(certificate.id)?.passport;
    let terms = &trace.link_of(certificate)?.terms;
    Some(html! {
        @if let Source::Batch { mass_id, ticket, subtype, weight_kg, subdivision, recycled_at, .. } = source {
            strong { (number(weight_kg)) " kg" } " of " (words(subtype))
            p.muted {
                (certificate.country.name()) @if let Some(place) = subdivision { " (" (words(place)) ")" }
                @if let Some(at) = recycled_at { ", recycled on " (at.date()) }
            }
            p { "MassID " (code(mass_id)) @if let Some(ticket) = ticket { ", ticket " (words(ticket)) } }
        } @else { strong { (words(source)) } }
        @if !labels.is_empty() { p.muted { (words(listed(labels))) } }
        p { "Certificate " (home) " of " (words(&terms.network)) ", over " (link(terms.name)) }
    })
}

/// For a page whose record rests on another network: which, and how lately it was heard from.
pub fn trust(request: &Request, trace: &Trace) -> Markup {
    html! {
        @if let Some(counterpart) = trace.counterpart() { p.notice { (words(counterpart)) } }
        @for it in trace.links.iter().filter(|_| !trace.mirrors.is_empty()) {
            (warning(request, it))
            p.notice {
                "These are mirrors of credits whose home is " (words(&it.terms.network)) ", so they rest on the validators of both networks. "
                "The last that " (link(it.terms.name)) " has heard from there: " (last_heard(request, it)) "."
            }
        }
    }
}
