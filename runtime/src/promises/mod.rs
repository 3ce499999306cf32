//! The ledger's five promises, checked from the outside: by adding up records and events, with none of the code that
//! wrote them.
//!
//! 1. A certificate's credits are all accounted for: held, retired, cancelled or withdrawn. Each escrow holds what
//!    its record says.
//! 2. No gram is retired twice.
//! 3. Every credit has one certificate, every certificate one origin, no load yields more than it weighed, and no
//!    other registry's serial counts twice.
//! 4. All USDC is accounted for, and a purchase's rewards add up to its cost.
//! 5. A transaction happens whole or not at all, and events alone rebuild every balance.

use std::collections::BTreeMap;

use crate::certificate::{Certificate, CertificateId};
use crate::chain::{Charter, Receipt};
use crate::credit::{Asset, Balance, Escrow, Holder, Supply, Totals};
use crate::event::Event;

use crate::purchase::Purchase;
use crate::retirement::Retirement;
use crate::reward::{Claim, Rewards};
use crate::state::{Fault, State};
use crate::usdc::Treasury;
use crate::value::{Amount, Symbol};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Breach {
    #[error("promise {promise} is broken: {detail}")]
    Broken { promise: u8, detail: String },
    #[error(transparent)]
    Fault(#[from] Fault),
}

type Checked = Result<(), Breach>;

macro_rules! promise {
    ($number:literal, $holds:expr, $($detail:tt)*) => {
        if !$holds {
            return Err(Breach::Broken { promise: $number, detail: format!($($detail)*) });
        }
    };
}

mod escrows;
mod origins;

/// Sums that cannot overflow, whatever a broken state holds.
#[derive(Clone)]
struct Sums<K>(BTreeMap<K, i128>);

impl<K> Default for Sums<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord> Sums<K> {
    fn add(&mut self, key: K, units: impl Into<i128>) {
        *self.0.entry(key).or_default() += units.into();
    }

    fn get(&self, key: &K) -> i128 {
        self.0.get(key).copied().unwrap_or_default()
    }
}

/// Follows a chain's receipts from block 0, and checks any later state against them.
#[derive(Clone, Default)]
pub struct Auditor {
    balances: Sums<(Holder, Asset)>,
}

impl Auditor {
    pub fn follow(&mut self, receipt: &Receipt) -> Checked {
        let id = receipt.transaction;
        promise!(5, receipt.failure.is_none() || receipt.events.is_empty(), "refused transaction {id} has events");
        for event in &receipt.events {
            match event {
                &Event::Moved { from, to, asset, amount } => {
                    from.holder().into_iter().for_each(|from| self.balances.add((from, asset), -i128::from(amount.0)));
                    to.holder().into_iter().for_each(|to| self.balances.add((to, asset), amount.0));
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
    pub fn check(&self, state: &dyn State) -> Checked {
        let mut unmatched = self.balances.0.values().filter(|units| **units != 0).count();
        for balance in state.all::<Balance>() {
            let Balance { holder, asset, amount, .. } = balance?;
            let agrees = self.balances.get(&(holder, asset)) == amount.0.into();
            promise!(5, agrees, "{holder} holds {amount} of {asset}, which is not what the events add up to");
            unmatched -= usize::from(!amount.is_zero());
        }
        promise!(5, unmatched == 0, "the events move value into {unmatched} balances that do not exist");
        check_records(state)
    }
}

/// Checks the first four promises, which need no history.
pub fn check_records(state: &dyn State) -> Checked {
    let (mut held, mut places) = (Sums::default(), Sums::default());
    for balance in state.all::<Balance>() {
        let Balance { holder, asset, amount, .. } = balance?;
        held.add(asset, amount.0);
        if let Asset::Credits(id) = asset {
            promise!(3, state.record::<Certificate>(&id)?.is_some(), "{holder} holds credits of no certificate");
            if matches!(holder, Holder::Vault | Holder::Buffer) {
                places.add((id, holder), amount.0);
            }
        }
    }
    credits_are_accounted_for(state, &held, &places)?;
    serials_never_overlap(state)?;
    escrows::check(state)?;
    origins::check(state)?;
    money_is_accounted_for(state, &held)
}

fn credits_are_accounted_for(state: &dyn State, held: &Sums<Asset>, places: &Sums<(CertificateId, Holder)>) -> Checked {
    let mut counted = BTreeMap::<(Symbol, u16), [i128; 8]>::new();
    for certificate in state.all::<Certificate>() {
        let Certificate { id, symbol, vintage, amount, retired, cancelled, withdrawn, shortfall, .. } = certificate?;
        let [issued, retired, cancelled, withdrawn, shortfall] =
            [amount, retired, cancelled, withdrawn, shortfall].map(|amount| i128::from(amount.0));
        let held = held.get(&Asset::Credits(id));
        promise!(
            1,
            issued == held + retired + cancelled + withdrawn,
            "certificate {id}'s credits do not add up to {amount}"
        );

        let (vault, buffer) = (places.get(&(id, Holder::Vault)), places.get(&(id, Holder::Buffer)));
        let own = [issued, vault, held - vault - buffer, buffer, retired, cancelled, withdrawn, shortfall];
        counted.entry((symbol, vintage)).or_default().iter_mut().zip(own).for_each(|(sum, units)| *sum += units);
    }
    for supply in state.all::<Supply>() {
        let Supply { symbol, vintage, totals } = supply?;
        let Totals { issued, available, held, buffer, retired, cancelled, withdrawn, shortfall } = totals;
        let stated =
            [issued, available, held, buffer, retired, cancelled, withdrawn, shortfall].map(|it| i128::from(it.0));
        let agrees = counted.remove(&(symbol.clone(), vintage)) == Some(stated);
        promise!(1, agrees, "the supply of {symbol} for {vintage} is not the sum of its certificates");
    }
    promise!(1, counted.is_empty(), "some certificates are in no supply total");
    Ok(())
}

fn serials_never_overlap(state: &dyn State) -> Checked {
    let mut used = Sums::default();
    for retirement in state.all::<Retirement>() {
        let Retirement { id, amount, lines, .. } = retirement?;
        promise!(
            2,
            Amount::total(lines.iter().map(|line| line.amount)) == Ok(amount),
            "retirement {id} is not its lines"
        );
        for line in lines {
            let follows_on = i128::from(line.first_serial) == used.get(&line.certificate) + 1;
            used.add(line.certificate, line.amount.0);
            let ends_right = i128::from(line.last_serial) == used.get(&line.certificate);
            promise!(
                2,
                follows_on && ends_right,
                "retirement {id} reuses or skips serials of certificate {}",
                line.certificate
            );
        }
    }
    for certificate in state.all::<Certificate>() {
        let Certificate { id, retired, .. } = certificate?;
        promise!(2, used.get(&id) == retired.0.into(), "the receipts of certificate {id} do not add up to {retired}");
    }
    Ok(())
}

fn money_is_accounted_for(state: &dyn State, held: &Sums<Asset>) -> Checked {
    let Treasury { deposited, paid_out } = state.expect(&())?;
    let owed = i128::from(deposited.0) - i128::from(paid_out.0);
    promise!(4, held.get(&Asset::Usdc) == owed, "the USDC held is not {deposited} deposited less {paid_out} paid out");
    let Charter { gov_supply, .. } = state.expect(&())?;
    promise!(4, held.get(&Asset::Gov) == gov_supply.0.into(), "the GOV held is not the {gov_supply} of genesis");

    let mut claimed = Sums::default();
    for claim in state.all::<Claim>() {
        let Claim { purchase, allocation, .. } = claim?;
        claimed.add(purchase, allocation.amount.0);
    }
    for purchase in state.all::<Purchase>() {
        let Purchase { id, fills, .. } = purchase?;
        let to_vault = fills.iter().filter(|fill| fill.seller == Holder::Vault);
        let cost: i128 = to_vault.map(|fill| i128::from(fill.cost.0)).sum();
        let fixed = state.record::<Rewards>(&id)?.map_or(0, |rewards| rewards.total.0);
        let waiting =
            state.record::<Balance>(&(Escrow::Rewards(id).into(), Asset::Usdc))?.map_or(0, |held| held.amount.0);
        let adds_up = i128::from(fixed) == cost && claimed.get(&id) + i128::from(waiting) == cost;
        promise!(4, adds_up, "the rewards of purchase {id} do not add up to its cost");
    }
    Ok(())
}
