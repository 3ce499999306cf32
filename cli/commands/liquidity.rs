//! `liquidity`.

use anyhow::{bail, ensure};
use daucus_client::plan::Deal;
use daucus_client::reports::Provided;
use daucus_rpc::api::{GetMarket, ListLiquidity};
use daucus_runtime::pool::PoolName;
use daucus_runtime::value::Amount;

use super::swap::trade;
use crate::app::App;
use crate::arguments;
use crate::printout::{Printout, cells};
use crate::sending::Signing;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Put shares and USDC in a pool's market, for a part of its fees
    Add {
        pool: PoolName,
        #[arg(value_parser = arguments::amount, allow_negative_numbers = true)]
        shares: Amount,
        /// The most USDC to put in. The first to add must give it, and all of it goes in [default: the exact quote]
        #[arg(long, value_name = "USDC", value_parser = arguments::amount, allow_negative_numbers = true)]
        max_cost: Option<Amount>,
        /// The least USDC to put in, which guards against a price that is too low [default: as far under the quote as --max-cost is over it]
        #[arg(long, value_name = "USDC", allow_negative_numbers = true)]
        min_cost: Option<Amount>,
    },
    /// Take your part of a market back
    #[command(group = clap::ArgGroup::new("how_much").args(["liquidity", "all"]).required(true))]
    Remove {
        pool: PoolName,
        /// How much, of what `liquidity list` shows
        #[arg(value_parser = arguments::amount, allow_negative_numbers = true)]
        liquidity: Option<Amount>,
        /// All that you have
        #[arg(long)]
        all: bool,
        /// The fewest shares to accept [default: the exact quote]
        #[arg(long, value_name = "SHARES", allow_negative_numbers = true)]
        min_shares: Option<Amount>,
        /// The least USDC to accept [default: the exact quote]
        #[arg(long, value_name = "USDC", allow_negative_numbers = true)]
        min_proceeds: Option<Amount>,
    },
    /// List who has how much, and what it would give now
    List {
        pool: Option<PoolName>,
        #[arg(long)]
        account: Option<String>,
    },
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Add { pool, shares, min_cost, max_cost } => {
                app.pool(pool).await?;
                check_price(app, pool, shares, min_cost, max_cost).await?;
                trade(app, signing, pool, Deal::Add { shares, min_cost, max_cost }).await
            }
            Self::Remove { pool, liquidity, min_shares, min_proceeds, .. } => {
                trade(app, signing, pool, Deal::Remove { liquidity, min_shares, min_proceeds }).await
            }
            Self::List { pool, account } => {
                if let Some(pool) = pool {
                    app.pool(pool).await?;
                }
                let which = ListLiquidity { pool, account: app.optional_address(account)?, ..Default::default() };
                let header = ["pool", "account", "liquidity", "shares", "usdc"];
                Ok(Printout::list(&Provided::list(&app.client, which).await?, header, |it| {
                    cells![it.pool, app.with_names(it.account), it.stake.liquidity, it.stake.shares, it.stake.usdc]
                }))
            }
        }
    }
}

/// Whoever adds far more than a market holds may think that it is setting the price, which someone else has set for a
/// trifle.
async fn check_price(
    app: &App,
    pool: PoolName,
    shares: Amount,
    min_cost: Option<Amount>,
    max_cost: Option<Amount>,
) -> anyhow::Result<()> {
    const FAR_MORE: u64 = 100;
    let Some(market) = app.client.get(GetMarket { pool }).await? else {
        ensure!(
            max_cost.is_some(),
            "pool {pool} has no market yet, so give --max-cost: all that USDC goes in, and sets the price"
        );
        return Ok(());
    };
    let Ok(stake) = market.adding(shares) else { return Ok(()) };
    let is_cheap = max_cost.is_some_and(|most| stake.usdc.0 < most.0 / 2);
    if is_cheap && min_cost.is_none() && shares.0 / FAR_MORE > market.shares.0 {
        let doubt = format!(
            "this goes in at the market's price, {} USDC a share, which rests on only {} shares; it costs just {} USDC",
            market.price(),
            market.shares,
            stake.usdc
        );
        if market.has_owners() {
            bail!("{doubt}. Swap to move the price first, or give --min-cost to accept it");
        }
        app.warn(doubt);
    }
    Ok(())
}
