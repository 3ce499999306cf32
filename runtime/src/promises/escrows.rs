//! Part of the first promise: each escrow holds what its record says, so none can strand a credit.

use std::collections::BTreeSet;

use super::{Breach, Checked, Sums};
use crate::credit::{Asset, Balance, Escrow, Holder};
use crate::custody::{Bundle, BundleStatus, Mandate, MandateUse, Vesting};
use crate::offer::Offer;
use crate::retirement::Retirement;
use crate::state::State;

pub(super) fn check(state: &dyn State) -> Checked {
    let (mut unexplained, mut packed) = (Sums::default(), BTreeSet::new());
    for balance in state.all::<Balance>() {
        if let Balance { holder: holder @ Holder::Escrow(_), asset: Asset::Credits(_), amount, .. } = balance? {
            unexplained.add(holder, amount.0);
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
    for bundle in state.all::<Bundle>() {
        let Bundle { id, status, .. } = bundle?;
        packed.extend((status == BundleStatus::Packed).then(|| Holder::from(Escrow::Bundle(id))));
    }
    for holder in unexplained.0.keys().chain(&packed) {
        promise!(
            1,
            (unexplained.get(holder) != 0) == packed.contains(holder),
            "{holder} does not hold what its record says"
        );
    }
    mandates_keep_their_limits(state)
}

fn mandates_keep_their_limits(state: &dyn State) -> Checked {
    let mut retired = Sums::default();
    for used in state.all::<MandateUse>() {
        let MandateUse { mandate, retirement, .. } = used?;
        retired.add(mandate, state.expect::<Retirement>(&retirement)?.amount.0);
    }
    for mandate in state.all::<Mandate>() {
        let Mandate { id, used, limit, .. } = mandate?;
        promise!(
            1,
            retired.get(&id) == used.0.into() && used <= limit,
            "mandate {id} has retired more than it says or may"
        );
    }
    Ok(())
}
