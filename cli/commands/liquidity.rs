//! `liquidity`.

use std::collections::BTreeMap;

use anyhow::Context;
use daucus_client::plan::Deal;
use daucus_rpc::api::{ListLiquidity, ListMarkets};
use daucus_runtime::market::{Liquidity, Stake};
use daucus_runtime::pool::PoolName;
use daucus_runtime::value::{Address, Amount};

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
    },
    /// Take your part of a market back
    Remove {
        pool: PoolName,
        /// How much, of what `liquidity list` shows
        #[arg(value_parser = arguments::amount, allow_negative_numbers = true, required_unless_present = "all")]
        liquidity: Option<Amount>,
        /// All that you have
        #[arg(long, conflicts_with = "liquidity")]
        all: bool,
        /// The fewest shares to accept [default: the exact quote]
        #[arg(long, value_name = "SHARES")]
        min_shares: Option<Amount>,
        /// The least USDC to accept [default: the exact quote]
        #[arg(long, value_name = "USDC")]
        min_proceeds: Option<Amount>,
    },
    /// List who has how much, and what it would give now
    List {
        pool: Option<PoolName>,
        #[arg(long)]
        account: Option<String>,
    },
}

#[derive(serde::Serialize)]
struct Listed {
    pool: PoolName,
    account: Address,
    #[serde(flatten)]
    stake: Stake,
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Add { pool, shares, max_cost } => trade(app, signing, pool, Deal::Add { shares, max_cost }).await,
            Self::Remove { pool, liquidity, min_shares, min_proceeds, .. } => {
                trade(app, signing, pool, Deal::Remove { liquidity, min_shares, min_proceeds }).await
            }
            Self::List { pool, account } => {
                list(app, ListLiquidity { pool, account: app.optional_address(account)?, ..Default::default() }).await
            }
        }
    }
}

async fn list(app: &App, which: ListLiquidity) -> anyhow::Result<Printout> {
    let in_force = app.in_force().await?;
    let parts = in_force.list(&app.client, which).await?;
    let markets = in_force.list(&app.client, ListMarkets::default()).await?;
    let markets: BTreeMap<_, _> = markets.into_iter().map(|market| (market.pool, market)).collect();
    let mut listed = Vec::new();
    for Liquidity { pool, account, amount } in parts {
        let market = markets.get(&pool).with_context(|| format!("the node has left out the market of {pool}"))?;
        listed.push(Listed { pool, account, stake: market.worth(amount) });
    }
    Ok(Printout::list(&listed, ["pool", "account", "liquidity", "shares", "usdc"], |it| {
        cells![it.pool, app.with_names(it.account), it.stake.liquidity, it.stake.shares, it.stake.usdc]
    }))
}
