//! What payees have earned, been paid and are owed.

use std::collections::BTreeSet;

use daucus_rpc::server::{Earnings, Location, Topic};
use daucus_runtime::event::Event;
use daucus_runtime::participant::{Alias, Participant, ParticipantId};
use daucus_runtime::reward::{Claim, Forfeit, Payee};
use daucus_runtime::state::Index;
use daucus_runtime::value::{Address, Amount, Bytes};
use maud::{Markup, html};

use crate::finder::Count;
use crate::layout::{Tone, badge, card, figure, row, table};
use crate::links::link;
use crate::lists::{FEW_ROWS, more};
use crate::text::{label, number};
use crate::{Rendered, Request};

/// How many participants of an account, or aliases of a participant, are added up.
const PAYEES: usize = 1_000;

/// The participant that `id` stands for, and then its aliases.
pub fn spellings(request: &Request, id: ParticipantId) -> Rendered<Vec<ParticipantId>> {
    let id = request.record::<Alias>(&id)?.and_then(|alias| alias.participant).unwrap_or(id);
    let aliases = request.records::<Alias>(&Index::AliasesByParticipant.span(&id), PAYEES)?;
    Ok([id].into_iter().chain(aliases.iter().map(|it| it.alias)).collect())
}

/// Those whose rewards go to an account, under every spelling.
pub fn participants_of(request: &Request, account: Address) -> Rendered<Vec<ParticipantId>> {
    let mut ids = Vec::new();
    for participant in request.records::<Participant>(&Index::ParticipantsByAccount.span(&account), PAYEES)? {
        ids.extend(spellings(request, participant.id)?);
    }
    Ok(ids)
}

/// Some payees, whose rewards are counted together.
pub struct Earners {
    payees: Vec<Payee>,
    total: Earnings,
}

impl Earners {
    pub fn of(request: &Request, payees: impl IntoIterator<Item = Payee>) -> Rendered<Self> {
        let mut earners = Self { payees: Vec::new(), total: Earnings::default() };
        for payee in payees {
            let earnings = request.view.earnings(payee)?;
            earners.payees.extend((earnings.rewards > 0).then_some(payee));
            earners.total.add(earnings);
        }
        Ok(earners)
    }

    pub fn have_earned(&self) -> bool {
        !self.payees.is_empty()
    }

    pub fn figures(&self) -> Markup {
        let Earnings { earned, paid, forfeited, .. } = self.total;
        html! {
            .figures {
                (figure("Earned", earned, "USDC"))
                (figure("Paid", paid, "USDC, claimed into an account"))
                (figure("Owed", self.total.owed(), "USDC, which can be claimed"))
                @if !forfeited.is_zero() { (figure("Forfeited", forfeited, "USDC, for revoked credits")) }
            }
        }
    }

    /// One page of the rewards, the latest first.
    pub fn rewards(&self, request: &Request) -> Rendered<Markup> {
        let after = request.place::<Bytes>("rewards")?.and_then(|cursor| Location::from_bytes(&cursor.0));
        let mut places = BTreeSet::new();
        for payee in &self.payees {
            for at in request.view.history(Topic::Payee(*payee), after, true).take(FEW_ROWS + 1) {
                places.insert(at.map(|Location { height, index }| (height, index))?);
            }
        }
        let mut rows = Vec::new();
        let mut reached = None;
        while let Some((height, index)) = (rows.len() < FEW_ROWS).then(|| places.pop_last()).flatten() {
            let at = Location { height, index };
            rows.extend(self.rows_at(request, at)?);
            reached = Some(Bytes(at.to_bytes()));
        }
        let count = Count { found: self.total.rewards.try_into().unwrap_or(usize::MAX), is_exact: true };
        let rows = table(["Purchase", "Date", "Role", "#USDC", "Status"], rows);
        Ok(card("Rewards", html! { (count) (rows) (more(request, "rewards", reached.filter(|_| !places.is_empty()))) }))
    }

    fn rows_at(&self, request: &Request, at: Location) -> Rendered<Vec<[Markup; 5]>> {
        let date = request.time_of(at)?.date();
        let mut rows = Vec::new();
        for event in request.view.receipt(at)?.events.into_iter().rev() {
            let Event::RewardsFixed { purchase, allocations } = event else { continue };
            for (it, index) in allocations.iter().zip(0..).filter(|(it, _)| self.payees.contains(&it.payee)) {
                let forfeited = request.record::<Forfeit>(&(purchase, index))?.map_or(Amount::ZERO, |it| it.amount);
                let left = it.amount.beyond(forfeited);
                let status = match request.record::<Claim>(&(purchase, index))? {
                    _ if left.is_zero() && !forfeited.is_zero() => badge("forfeited", Tone::Bad),
                    Some(_) => badge("paid", Tone::Good),
                    None => badge("owed", Tone::Waiting),
                };
                rows.push(row![link(purchase), date, label(it.role), number(left), status]);
            }
        }
        Ok(rows)
    }
}
