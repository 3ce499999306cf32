//! A participant: what it has earned, been paid and is owed.

use daucus_rpc::ApiError;
use daucus_runtime::participant::{Accreditation, Alias, Analysis, Ceiling, Participant, ParticipantId};
use daucus_runtime::reward::Payee;
use daucus_runtime::state::{Index, Table};
use maud::html;

use super::earnings::{Earners, spellings};
use crate::layout::{Screen, Tone, badge, card, fact, optional_fact};
use crate::links::{filtered, link};
use crate::lists::ROWS;
use crate::text::{code, label, number, period, words};
use crate::{Rendered, Request};

/// Whether anything on the chain names it.
pub fn is_known(request: &Request, id: ParticipantId) -> Rendered<bool> {
    let tables = [Table::Participant, Table::Alias, Table::Accreditation, Table::Ceiling, Table::Analysis];
    let mut spans = tables.into_iter().map(|table| table.span(&id)).chain([Index::MassIdsByParticipant.span(&id)]);
    let named = spans.find_map(|span| request.state().scan(&span).next()).transpose()?;
    Ok(named.is_some() || request.view.earnings(Payee::Participant(id))?.rewards > 0)
}

pub fn page(request: &Request, id: ParticipantId) -> Rendered {
    if !is_known(request, id)? {
        return Err(ApiError::not_found(format_args!("participant {id}")));
    }
    let registered = request.record::<Participant>(&id)?;
    let meant = request.record::<Alias>(&id)?.and_then(|alias| alias.participant);
    let spellings = spellings(request, id)?;
    let earners = Earners::of(request, spellings.iter().copied().map(Payee::Participant))?;
    let body = html! {
        (earners.figures())
        (card("Participant", html! { dl {
            (fact("Id", code(id)))
            @if let Some(meant) = meant {
                (fact("An alias of", link(meant)))
            } @else {
                (fact("Size", registered.as_ref().map_or("Not registered, so its rewards wait".into(), |it| label(it.size))))
            }
            (optional_fact("Paid through", registered.as_ref().and_then(|it| it.account).map(link)))
            @for alias in spellings.iter().skip(1).filter(|it| **it != id).take(ROWS) { (fact("Counted with", link(*alias))) }
            @for it in request.records::<Accreditation>(&Table::Accreditation.span(&id), ROWS)? {
                (fact("Accredited", html! {
                    (label(it.role)) ", " (period(it.period)) @if it.withdrawn { " " (badge("withdrawn", Tone::Bad)) }
                }))
            }
            @for Ceiling { monthly_kg, role, .. } in request.records(&Table::Ceiling.span(&id), ROWS)? {
                (optional_fact("Ceiling", monthly_kg.map(|most| html! { (number(most)) " kg a month, as a " (role) })))
            }
            @for Analysis { waste_code, carbon_fraction, at, .. } in request.records(&Table::Analysis.span(&id), ROWS)? {
                (fact("Analysed", html! { (words(waste_code)) ": " (carbon_fraction.as_percent()) " carbon, on " (at.date()) }))
            }
        }
        p {
            @for (list, name) in [("massids", "Its batches"), ("certificates", "Their certificates"), ("retirements", "Their retirements")] {
                a.button href=(filtered(list, "participant", id)) { (name) } " "
            }
        } }))
        (earners.rewards(request)?)
    };
    Ok(Screen::new("Known by a hash, never by name", "Participant", body))
}
