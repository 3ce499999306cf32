//! The first promise: every credit is accounted for, and each escrow holds what its record says.

use std::collections::{BTreeMap, BTreeSet};

use crate::breach::{Sums, Upheld, promise};
use crate::names::{Asset, CertificateId, Escrow, Holder, LoanStatus};
use crate::state::State;
use crate::subjects::bundle::records::{Bundle, BundleStatus};
use crate::subjects::certificate::records::Certificate;
use crate::subjects::credit::records::{Balance, Supply, Totals};
use crate::subjects::link::records::Link;
use crate::subjects::loan::records::Loan;
use crate::subjects::market::records::Market;
use crate::subjects::offer::records::Offer;
use crate::subjects::pool::records::Pool;
use crate::subjects::usdc::records::Withdrawal;
use crate::subjects::vesting::records::Vesting;
use crate::value::Symbol;

pub(crate) fn credits_are_accounted_for(state: &dyn State, held: &Sums<CertificateId>) -> Upheld {
    let mut counted = BTreeMap::<(Symbol, u16), [i128; 8]>::new();
    for certificate in state.all::<Certificate>() {
        let Certificate { id, symbol, vintage, amount, retired, cancelled, withdrawn, shortfall, .. } = certificate?;
        let [issued, retired, cancelled, withdrawn, shortfall] =
            [amount, retired, cancelled, withdrawn, shortfall].map(|amount| i128::from(amount.0));
        let held = held.get(&id);
        promise!(
            1,
            issued == held + retired + cancelled + withdrawn,
            "certificate {id}'s credits do not add up to {amount}"
        );

        let held_by = |holder| state.record::<Balance>(&(holder, Asset::Credits(id)));
        let [vault, buffer] = [held_by(Holder::Vault)?, held_by(Holder::Buffer)?]
            .map(|balance| balance.map_or(0, |balance| i128::from(balance.amount.0)));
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

pub(crate) fn escrows_hold_what_they_should(state: &dyn State) -> Upheld {
    let mut unexplained = Sums::default();
    let mut packed = BTreeSet::new();
    for balance in state.all::<Balance>() {
        let Balance { holder: holder @ Holder::Escrow(escrow), asset, amount, .. } = balance? else { continue };
        let belongs = match escrow {
            Escrow::Rewards(_) | Escrow::Withdrawal(_) | Escrow::Repayment(_) => asset == Asset::Usdc,
            Escrow::Offer(_) | Escrow::Vesting(_) | Escrow::Bundle(_) | Escrow::Loan(_) => {
                asset.certificate().is_some()
            }
            Escrow::Pool(name) => asset.certificate().is_some() && state.record::<Pool>(&name)?.is_some(),
            Escrow::Link(name) => asset.certificate().is_some() && state.record::<Link>(&name)?.is_some(),
            Escrow::Market(name) => {
                [Asset::Usdc, Asset::Shares(name)].contains(&asset) && state.record::<Market>(&name)?.is_some()
            }
        };
        promise!(1, belongs, "{holder} holds {asset}, which it is not for");
        // Those have checks of their own. Any other must be explained by its record, below.
        if !matches!(escrow, Escrow::Rewards(_) | Escrow::Pool(_) | Escrow::Market(_) | Escrow::Link(_)) {
            unexplained.add(holder, amount.0);
        }
    }
    for withdrawal in state.all::<Withdrawal>() {
        let Withdrawal { id, amount, status, .. } = withdrawal?;
        if status.is_open() {
            unexplained.add(Escrow::Withdrawal(id).into(), -i128::from(amount.0));
        }
    }
    for offer in state.all::<Offer>() {
        let offer = offer?;
        if offer.seller != Holder::Vault && !offer.closed {
            unexplained.add(offer.stock(), -i128::from(offer.remaining.unwrap_or_default().0));
        }
    }
    for vesting in state.all::<Vesting>() {
        let vesting = vesting?;
        unexplained.add(Escrow::Vesting(vesting.id).into(), -i128::from(vesting.left().0));
    }
    for loan in state.all::<Loan>() {
        let Loan { id, amount, status, uncollected, terms, .. } = loan?;
        if matches!(status, LoanStatus::Requested | LoanStatus::Funded) {
            unexplained.add(Escrow::Loan(id).into(), -i128::from(amount.0));
        }
        if uncollected {
            unexplained.add(Escrow::Repayment(id).into(), -i128::from(terms.repayment.0));
        }
    }
    for bundle in state.all::<Bundle>() {
        let Bundle { id, status, .. } = bundle?;
        if status == BundleStatus::Packed {
            packed.insert(Holder::from(Escrow::Bundle(id)));
        }
    }
    for holder in unexplained.0.keys().chain(&packed) {
        promise!(
            1,
            (unexplained.get(holder) != 0) == packed.contains(holder),
            "{holder} does not hold what its record says"
        );
    }
    Ok(())
}
