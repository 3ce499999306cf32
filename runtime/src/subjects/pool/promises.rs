//! Part of the first promise: a pool's shares are all held, and its backing is its unrevoked credits.

use crate::breach::{Sums, Upheld, promise};
use crate::names::{Asset, Table};
use crate::state::{Record, State};
use crate::subjects::certificate::records::Certificate;
use crate::subjects::credit::records::Balance;
use crate::subjects::pool::records::{Pool, PoolStock};

pub(crate) fn pools_are_backed(state: &dyn State, held: &Sums<Asset>) -> Upheld {
    let key_of = |stock: &PoolStock| Table::PoolStock.key(&stock.key());
    let mut unexplained = Sums::default();
    for pool in state.all::<Pool>() {
        let pool @ Pool { shares, backing, .. } = &pool?;
        let name = pool.terms.name;
        promise!(
            1,
            held.get(&Asset::Shares(name)) == shares.0.into(),
            "the shares of {name} do not add up to {shares}"
        );
        promise!(1, backing <= shares, "pool {name} holds more tonnes than it has shares");

        let mut unrevoked = 0;
        for balance in state.records::<Balance>(&Table::Balance.span(&pool.holder())) {
            let (_, Balance { asset: Asset::Credits(id), amount, .. }) = balance? else { continue };
            let certificate: Certificate = state.expect(&id)?;
            let is_of_a_vintage = pool.terms.vintages.is_empty() || pool.terms.vintages.contains(&certificate.vintage);
            promise!(
                1,
                certificate.symbol == pool.terms.symbol && is_of_a_vintage,
                "pool {name} does not take certificate {id}"
            );
            if certificate.revocation.is_none() {
                unrevoked += i128::from(amount.0);
                unexplained.add(key_of(&PoolStock::of(name, &certificate)), amount.0);
            }
        }
        promise!(1, unrevoked == backing.0.into(), "the unrevoked credits of {name} do not add up to {backing}");
    }
    for stock in state.all::<PoolStock>() {
        let stock = stock?;
        unexplained.add(key_of(&stock), -i128::from(stock.amount.0));
    }
    promise!(1, unexplained.0.is_empty(), "a pool's stock by vintage and origin is not the sum of its credits");
    for pool in held.0.keys().filter_map(|asset| asset.pool()) {
        promise!(1, state.record::<Pool>(&pool)?.is_some(), "shares of {pool} are held, and there is no such pool");
    }
    Ok(())
}
