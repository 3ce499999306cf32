//! A proposal, in plain words.

use daucus_runtime::chain::Charter;
use daucus_runtime::governance::Proposal;
use maud::html;

use crate::layout::{Screen, card, fact, number, optional_fact, time, words};
use crate::links::link;
use crate::lists::progress;
use crate::{Rendered, Request, chart};

pub fn page(request: &Request, it: &Proposal) -> Rendered {
    let Charter { gov_supply, .. } = request.expect(&())?;
    let body = html! {
        (card("What it would do", html! {
            @if let Some(description) = &it.description { p { (words(description)) } }
            ol {
                @for change in &it.changes {
                    li {
                        (words(change))
                        @for term in change.terms() { p.muted { (words(term)) } }
                    }
                }
            }
        }))
        (card("The vote", html! {
            (chart::bar(&[("retired", it.support)], gov_supply))
            p.muted { (number(it.support)) " of " (number(gov_supply)) " GOV is in favour. It needs more than " (number(it.needed)) "." }
            dl {
                (fact("Status", progress(it.status(request.view.now()))))
                (fact("Proposed by", link(it.proposer)))
                (fact("Voting ends", time(it.voting_ends_at)))
                (optional_fact("Timelock ends", it.executable_at.map(time)))
            }
        }))
    };
    Ok(Screen::new(format_args!("Proposal {}", it.id), &it.title, body))
}
