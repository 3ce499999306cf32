//! `swap`, and how any trade with a pool is sent and told.

use daucus_client::plan::{Deal, Trade, Traded};
use daucus_rpc::api::ListSwaps;
use daucus_runtime::event::Event;
use daucus_runtime::pool::PoolName;
use daucus_runtime::value::{Amount, Name};
use serde_json::json;

use super::dedication::DedicationOptions;
use crate::app::App;
use crate::arguments;
use crate::printout::{Printout, cells};
use crate::sending::Signing;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Buy a pool's shares, and retire their credits if you wish; --dry-run gives the quote
    Buy {
        pool: PoolName,
        #[arg(value_parser = arguments::amount, allow_negative_numbers = true)]
        shares: Amount,
        /// The most USDC to pay [default: the exact quote]
        #[arg(long, value_name = "USDC", value_parser = arguments::amount, allow_negative_numbers = true)]
        max_cost: Option<Amount>,
        /// Redeem them and retire the credits in the same step
        #[arg(long, requires = "beneficiary")]
        retire: bool,
        /// Whom they are retired for
        #[arg(long, value_name = "NAME", requires = "retire")]
        beneficiary: Option<Name>,
        #[command(flatten)]
        dedication: Box<DedicationOptions>,
    },
    /// Sell a pool's shares; --dry-run gives the quote
    Sell {
        pool: PoolName,
        #[arg(value_parser = arguments::amount, allow_negative_numbers = true)]
        shares: Amount,
        /// The least USDC to accept [default: the exact quote]
        #[arg(long, value_name = "USDC", allow_negative_numbers = true)]
        min_proceeds: Option<Amount>,
    },
    /// List a market's latest 100 swaps, newest first
    List { pool: PoolName },
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Buy { pool, shares, max_cost, beneficiary, dedication, .. } => {
                trade(app, signing, pool, Deal::Buy { shares, max_cost, retire: dedication.if_for(beneficiary)? }).await
            }
            Self::Sell { pool, shares, min_proceeds } => {
                trade(app, signing, pool, Deal::Sell { shares, min_proceeds }).await
            }
            Self::List { pool } => {
                app.pool(pool).await?;
                let latest =
                    app.client.call(&ListSwaps { pool: Some(pool), descending: true, ..Default::default() }).await?;
                Ok(Printout::list(&latest.items, ["time", "account", "side", "shares", "usdc", "price after"], |it| {
                    cells![it.at, app.with_names(it.account), it.side, it.shares, it.usdc, it.price]
                }))
            }
        }
    }
}

pub async fn trade(app: &App, signing: Signing, pool: PoolName, deal: Deal) -> anyhow::Result<Printout> {
    app.pool(pool).await?;
    let session = signing.open(app).await?.moving_value()?;
    let outcome = session.send_in_parts(&Trade::new(session.address(), pool, deal.clone())).await?;
    let Traded { shares, usdc, tonnes, liquidity, .. } = Traded::of(&outcome.events);
    let retirement = outcome.events.iter().find_map(|event| match event {
        Event::Redeemed { retirement, .. } => *retirement,
        _ => None,
    });
    let mut fields = match deal {
        Deal::Buy { .. } => json!({ "cost": usdc, "retirement": retirement }),
        Deal::Sell { .. } => json!({ "proceeds": usdc }),
        Deal::Add { .. } => json!({ "cost": usdc, "liquidity": liquidity }),
        Deal::Remove { .. } => json!({ "proceeds": usdc, "liquidity": liquidity }),
        _ => json!({ "amount": tonnes, "retirement": retirement }),
    };
    fields["pool"] = json!(pool);
    fields["shares"] = json!(shares);
    Ok(outcome.report_with(fields, outcome.in_words()))
}
