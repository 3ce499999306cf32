//! Purchases and sales of a pool's shares, one in each signed transaction, sent as the transfers are.

use anyhow::{Context, ensure};
use daucus_rpc::api::GetMarket;
use daucus_runtime::market::{AddLiquidity, BuyShares, SellShares};
use daucus_runtime::pool::DepositToPool;
use daucus_runtime::value::{Amount, List};

use super::crowd::{ACCOUNTS, Crowd};
use super::{Measurement, issue};
use crate::Testnet;
use crate::actions::{add_pool, buy, pool};

/// The certificates in the pool.
const CERTIFICATES: u32 = 500;
/// The shares of one swap.
const LOT: Amount = Amount(100);
/// The shares that each account starts with: more than it could sell without buying any.
const ENDOWMENT: Amount = Amount(200_000);
const RESERVE: Amount = Amount::whole(1_000);
const RESERVE_USDC: Amount = Amount::whole(50_000);

async fn set_up(testnet: &Testnet) -> anyhow::Result<Crowd> {
    issue::run(testnet, CERTIFICATES).await?;
    let crowd = Crowd::open(testnet).await?;
    let load = &crowd.load;
    load.govern(testnet, add_pool()).await?;

    let buyer = testnet.sender("buyer")?;
    let amount = Amount(issue::CREDITS.0 * u64::from(CERTIFICATES));
    load.set_up(&buyer, vec![buy(amount)]).await?;
    let deposit = DepositToPool { pool: pool(), amount, certificates: List::default() };
    let opening = AddLiquidity { pool: pool(), shares: RESERVE, min_cost: RESERVE_USDC, max_cost: RESERVE_USDC };
    load.set_up(&buyer, vec![deposit.into(), opening.into()]).await?;
    crowd.endow(&buyer, &pool().to_string(), ENDOWMENT).await?;
    crowd.endow(&buyer, "USDC", Amount::whole(100)).await?;
    Ok(crowd)
}

/// Neighbours go opposite ways, and each account turns round at every swap.
fn is_purchase(swap: u32) -> bool {
    (swap + swap / ACCOUNTS).is_multiple_of(2)
}

/// Checks every account's shares against the first `count` swaps, and that the market has gained by them.
async fn confirm(Crowd { load, accounts }: &Crowd, count: u32) -> anyhow::Result<()> {
    let client = &load.clients[0];
    for (account, first) in accounts.iter().zip(0..) {
        let after = |held: Amount, swap| if is_purchase(swap) { held.plus(LOT) } else { held.minus(LOT) };
        let expected = (first..count).step_by(ACCOUNTS as usize).try_fold(ENDOWMENT, after)?;
        let held = client.balances(account.address.into()).await?.balances.remove(&pool().symbol());
        ensure!(held == Some(expected), "{} holds {held:?} shares, not {expected}", account.address);
    }
    let market = client.get(GetMarket { pool: pool() }).await?.context("the market is gone")?;
    let product = |shares: Amount, usdc: Amount| u128::from(shares.0) * u128::from(usdc.0);
    ensure!(product(market.shares, market.usdc) > product(RESERVE, RESERVE_USDC), "the market has earned no fees");
    Ok(())
}

pub async fn run(testnet: &Testnet, count: u32) -> anyhow::Result<Measurement> {
    let crowd = set_up(testnet).await?;
    let pool = pool();
    let scripts = crowd.sign(count, |swap| {
        Ok(if is_purchase(swap) {
            BuyShares { pool, shares: LOT, max_cost: Amount::whole(1), retire: None }.into()
        } else {
            SellShares { pool, shares: LOT, min_proceeds: Amount(1) }.into()
        })
    })?;
    let (time, waits) = crowd.load.play(scripts).await?;
    confirm(&crowd, count).await?;
    Ok(Measurement::new(count, time, waits))
}
