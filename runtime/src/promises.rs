//! The ledger's five promises, checked from the outside: by adding up records and events, with none of the code that
//! wrote them.
//!
//! 1. A certificate's credits are all accounted for: held, retired, cancelled or withdrawn. Each escrow holds what
//!    its record says. A pool's shares are all held, and its backing is its unrevoked credits.
//! 2. No gram is retired twice.
//! 3. Every credit has one certificate, every certificate one origin, no load yields more than it weighed, and no
//!    project's period or other registry's serial counts twice.
//! 4. All USDC is accounted for, and a purchase's rewards add up to its cost.
//! 5. A transaction happens whole or not at all, and events alone rebuild every balance.
//!
//! [`check_link`] carries the first two across a link.

pub use crate::breach::Breach;
use crate::breach::{Sums, Upheld, promise};
use crate::event::Event;
use crate::names::{Asset, Escrow, Holder, Table};
use crate::receipt::Receipt;
use crate::state::{Changes, Record, Span, State};
use crate::subjects::bridge::promises::source_serials_count_once;
use crate::subjects::certificate::promises::origins_count_once;
use crate::subjects::certificate::records::Certificate;
use crate::subjects::credit::promises::{credits_are_accounted_for, escrows_hold_what_they_should};
use crate::subjects::credit::records::Balance;
use crate::subjects::link::promises::links_add_up;
use crate::subjects::mandate::promises::mandates_keep_their_limits;
use crate::subjects::market::promises::markets_hold_their_reserves;
use crate::subjects::mass_id::promises::{loads_are_claimed_once, tallies_are_their_batches};
pub use crate::subjects::packet::promises::{LinkEnd, check_link};
use crate::subjects::pool::promises::pools_are_backed;
use crate::subjects::project::promises::periods_count_once;
use crate::subjects::retirement::promises::serials_never_overlap;
use crate::subjects::usdc::promises::money_is_accounted_for;

/// Follows a chain's receipts from block 0, and checks any later state against them.
#[derive(Clone, Default)]
pub struct Auditor {
    balances: Sums<(Holder, Asset)>,
}

impl Auditor {
    /// Checks the next receipt, and adds its movements to the balances. Each must be given once, in order.
    pub fn follow(&mut self, receipt: &Receipt) -> Upheld {
        let id = receipt.transaction;
        promise!(5, receipt.failure.is_none() || receipt.events.is_empty(), "refused transaction {id} has events");
        for event in &receipt.events {
            match event {
                &Event::Moved { from, to, asset, amount } => {
                    if let Some(from) = from.holder() {
                        self.balances.add((from, asset), -i128::from(amount.0));
                    }
                    if let Some(to) = to.holder() {
                        self.balances.add((to, asset), amount.0);
                    }
                }
                Event::RewardsFixed { purchase, allocations } => {
                    let allocated: i128 = allocations.iter().map(|allocation| i128::from(allocation.amount.0)).sum();
                    let paid_in = self.balances.get(&(Escrow::Rewards(*purchase).into(), Asset::Usdc));
                    promise!(4, allocated == paid_in, "the rewards of purchase {purchase} do not add up to its cost");
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Checks all five promises on the state that the receipts so far led to.
    pub fn check(&self, state: &dyn State) -> Upheld {
        self.check_balances(state)?;
        check_records(state)
    }

    /// The part of [`Auditor::check`] that needs the receipts. [`check_records`] is the rest.
    pub fn check_balances(&self, state: &dyn State) -> Upheld {
        let mut unmatched = self.balances.0.len();
        for balance in state.all::<Balance>() {
            let Balance { holder, asset, amount, .. } = balance?;
            let agrees = self.balances.get(&(holder, asset)) == amount.0.into();
            promise!(5, agrees, "{holder} holds {amount} of {asset}, which is not what the events add up to");
            unmatched -= usize::from(!amount.is_zero());
        }
        promise!(5, unmatched == 0, "the events move value into {unmatched} balances that do not exist");
        Ok(())
    }
}

/// Checks that one block's events explain all that it does to the balances in `before`. A chain whose every block passes
/// keeps the fifth promise, so this can stand in for an [`Auditor`], and it remembers nothing.
pub fn check_block(before: &dyn State, receipts: &[Receipt], changes: &Changes) -> Upheld {
    let mut auditor = Auditor::default();
    receipts.iter().try_for_each(|receipt| auditor.follow(receipt))?;
    let Span { start, end, .. } = Table::Balance.span(&());
    for stored in changes.range(start..end).filter_map(|(_, stored)| stored.as_ref()) {
        let Balance { holder, asset, amount, .. } = Balance::from_stored(stored)?;
        let held = before.record::<Balance>(&(holder, asset))?.map_or(0, |balance| balance.amount.0);
        let moved = auditor.balances.0.remove(&(holder, asset)).unwrap_or_default();
        let agrees = i128::from(held) + moved == amount.0.into();
        promise!(5, agrees, "{holder} holds {amount} of {asset}, which is not what the events add up to");
    }
    let unmatched = auditor.balances.0.len();
    promise!(5, unmatched == 0, "the events move value in {unmatched} balances that do not change");
    Ok(())
}

/// Checks the first four promises, which need no history.
pub fn check_records(state: &dyn State) -> Upheld {
    let mut credits = Sums::default();
    let mut held = Sums::default();
    for balance in state.all::<Balance>() {
        let Balance { holder, asset, amount, .. } = balance?;
        if let Asset::Credits(id) = asset {
            credits.add(id, amount.0);
            promise!(3, state.record::<Certificate>(&id)?.is_some(), "{holder} holds credits of no certificate");
        } else {
            held.add(asset, amount.0);
        }
    }
    credits_are_accounted_for(state, &credits)?;
    drop(credits);
    pools_are_backed(state, &held)?;
    markets_hold_their_reserves(state)?;
    links_add_up(state)?;
    serials_never_overlap(state)?;
    escrows_hold_what_they_should(state)?;
    mandates_keep_their_limits(state)?;
    origins_count_once(state)?;
    loads_are_claimed_once(state)?;
    tallies_are_their_batches(state)?;
    periods_count_once(state)?;
    source_serials_count_once(state)?;
    money_is_accounted_for(state, &held)
}
