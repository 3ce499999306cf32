//! The fourth promise: all money is accounted for.

use crate::breach::{Sums, Upheld, promise};
use crate::names::{Asset, Escrow, Holder};
use crate::state::State;
use crate::subjects::books::records::Charter;
use crate::subjects::credit::records::Balance;
use crate::subjects::purchase::records::Purchase;
use crate::subjects::reward::records::{Claim, Forfeit, Rewards};
use crate::subjects::usdc::records::Treasury;

pub(crate) fn money_is_accounted_for(state: &dyn State, held: &Sums<Asset>) -> Upheld {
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
    for forfeit in state.all::<Forfeit>() {
        let Forfeit { purchase, amount, .. } = forfeit?;
        claimed.add(purchase, amount.0);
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
