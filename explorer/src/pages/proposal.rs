//! Proposals, in plain words, with their voters and dates.

use daucus_rpc::server::Trail;
use daucus_runtime::chain::{Charter, Series};
use daucus_runtime::event::Event;
use daucus_runtime::governance::{Proposal, ProposalStatus};
use daucus_runtime::value::{Address, Amount, Timestamp};
use maud::{Markup, html};

use super::chart;
use crate::filters::refuse_strangers;
use crate::finder::Finder;
use crate::layout::{Screen, Tone, badge, card, fact, optional_fact, row, table};
use crate::links::{Link, link};
use crate::lists::{ROWS, or_none, paged, part_of};
use crate::text::{label, number, prose, time, words};
use crate::{Rendered, Request};

/// How many of a proposal's transactions are read for its votes.
const VOTES_READ: usize = 1_000;

pub fn progress(status: ProposalStatus) -> Markup {
    let tone = match status {
        ProposalStatus::Executed => Tone::Good,
        ProposalStatus::Cancelled | ProposalStatus::Expired => Tone::Past,
        _ => Tone::Waiting,
    };
    badge(status, tone)
}

pub fn list(request: &Request) -> Rendered {
    refuse_strangers(request, &[])?;
    let row = |it: &Proposal| {
        row![
            link(it.id),
            words(&it.title),
            it.made_at().date(),
            number(it.support),
            progress(it.status(request.view.now()))
        ]
    };
    let draw = |proposals: &[Proposal]| {
        Ok(table(["Proposal", "Title", "Made", "#GOV in favour", "Status"], proposals.iter().map(row)))
    };
    let list = paged(request, ("cursor", ROWS), &Finder::all(request, Series::Proposal), draw)?;
    Ok(Screen::new("Governance", "Proposals", html! { section.card { (or_none(list)) } }))
}

fn votes(request: &Request, it: &Proposal) -> Rendered<Vec<(Address, Amount, Timestamp)>> {
    let mut votes = Vec::new();
    for at in request.view.trail(Trail::Proposal(it.id), None, false).take(VOTES_READ) {
        let at = at?;
        for event in request.view.receipt(at)?.events {
            if let Event::Voted { proposal, account, weight } = event
                && proposal == it.id
            {
                votes.push((account, weight, request.time_of(at)?));
            }
        }
    }
    Ok(votes)
}

/// What has happened to it, and what still can.
fn dates(request: &Request, it: &Proposal, status: ProposalStatus) -> Rendered<Markup> {
    let ending = it.outcome.map(|_| request.latest(Trail::Proposal(it.id))).transpose()?.flatten();
    let ending = ending.map(|(at, receipt)| html! { (time(at)) ", in " (Link::transaction(receipt.transaction)) });
    let passed_at = it.executable_at.map(|at| at.minus_ms(it.timelock_ms));
    Ok(html! {
        (fact("Made", time(it.made_at())))
        (optional_fact("Passed", passed_at.map(time)))
        @match status {
            ProposalStatus::Voting => (fact("Voting ends", time(it.voting_ends_at))),
            ProposalStatus::Timelocked | ProposalStatus::Executable => {
                (optional_fact("Can be executed from", it.executable_at.map(time)))
                (fact("Expires", time(it.expires_at)))
            }
            ProposalStatus::Expired => (fact("Expired", time(passed_at.map_or(it.voting_ends_at, |_| it.expires_at)))),
            ended => (optional_fact(&label(ended), ending)),
        }
    })
}

pub fn page(request: &Request, it: &Proposal) -> Rendered {
    let Charter { gov_supply, .. } = request.expect(&())?;
    let status = it.status(request.view.now());
    let (heading, needs) = match status {
        ProposalStatus::Executed => ("What it did", "needed"),
        ProposalStatus::Cancelled | ProposalStatus::Expired => ("What it would have done", "needed"),
        _ => ("What it would do", "needs"),
    };
    let votes = votes(request, it)?;
    let (shown, rest) = part_of(request, "votes", &votes, ROWS)?;
    let voters = shown.iter().map(|&(account, weight, at)| row![link(account), number(weight), time(at)]);
    let body = html! {
        (card(heading, html! {
            @if let Some(description) = &it.description { p { (words(description)) } }
            ol {
                @for change in &it.changes {
                    li { (prose(change)) @for term in change.terms() { p.muted { (prose(term)) } } }
                }
            }
        }))
        .columns {
            (card("Progress", html! { dl {
                (fact("Status", progress(status)))
                (fact("Proposed by", link(it.proposer)))
                (dates(request, it, status)?)
            } }))
            (card("The vote", html! {
                (chart::bar(&[("in_favour", it.support)], gov_supply))
                p.muted { (number(it.support)) " of " (number(gov_supply)) " GOV is in favour. It " (needs) " more than " (number(it.needed)) "." }
            }))
        }
        (card("Voters", html! { (table(["Voter", "#GOV", "Voted"], voters)) (rest) }))
    };
    Ok(Screen::new(format_args!("Proposal {}", it.id), &it.title, body))
}
