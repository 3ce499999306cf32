//! Trades with a pool or its market. A limit that is not given becomes the exact quote, so that nobody can trade around it.

use anyhow::Context;
use daucus_rpc::Client;
use daucus_rpc::api::{GetLiquidity, Simulate};
use daucus_runtime::action::Action;
use daucus_runtime::event::Event;
use daucus_runtime::market::{AddLiquidity, BuyShares, RemoveLiquidity, SellShares, Stake};
use daucus_runtime::pool::{PoolName, RedeemShares};
use daucus_runtime::retirement::Dedication;
use daucus_runtime::value::{Address, Amount, Hash};

use super::{Divisible, Part};
use crate::sending::Refused;

/// What is traded. Its fields are those of the action that does it.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the actions say what the fields are")]
pub enum Deal {
    /// Shares for credits.
    Redeem { shares: Amount, min_amount: Option<Amount>, retire: Option<Dedication> },
    /// USDC for shares.
    Buy { shares: Amount, max_cost: Option<Amount>, retire: Option<Dedication> },
    /// Shares for USDC.
    Sell { shares: Amount, min_proceeds: Option<Amount> },
    /// Both for liquidity. With no `min_cost`, the cost may fall as far under the quote as `max_cost` lets it rise.
    Add { shares: Amount, min_cost: Option<Amount>, max_cost: Option<Amount> },
    /// Liquidity for both. With no `liquidity`, it is all that the sender has.
    Remove { liquidity: Option<Amount>, min_shares: Option<Amount>, min_proceeds: Option<Amount> },
}

/// What a trade comes to. What it does not move is zero.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Traded {
    /// Bought, sold, redeemed, added or removed.
    pub shares: Amount,
    /// Paid or received.
    pub usdc: Amount,
    /// Taken out of the pool.
    pub tonnes: Amount,
    /// Gained or given up.
    pub liquidity: Amount,
}

impl Traded {
    /// Reads the events of one trade.
    pub fn of(events: &[Event]) -> Self {
        events.iter().fold(Self::default(), |traded, event| match *event {
            Event::Swapped { shares, usdc, .. } => Self { shares, usdc, ..traded },
            Event::Redeemed { shares, amount, .. } => Self { shares, tonnes: amount, ..traded },
            Event::LiquidityAdded { stake, .. } | Event::LiquidityRemoved { stake, .. } => {
                let Stake { liquidity, shares, usdc } = stake;
                Self { liquidity, shares, usdc, ..traded }
            }
            _ => traded,
        })
    }
}

/// One trade. It is never split, but as an order it can be sent again under its reference after its quote has changed.
pub struct Trade {
    sender: Address,
    pool: PoolName,
    deal: Deal,
}

impl Trade {
    /// Nothing is quoted until it is sent.
    pub fn new(sender: Address, pool: PoolName, deal: Deal) -> Self {
        Self { sender, pool, deal }
    }

    /// With no quote, a limit that was not given lets anything pass. `held` is the sender's liquidity.
    fn action(&self, quote: Option<Traded>, held: Amount) -> Action {
        let pool = self.pool;
        let floor = quote.unwrap_or_default();
        let ceiling = quote.map_or(Amount::MAX, |quote| quote.usdc);
        match self.deal.clone() {
            Deal::Redeem { shares, min_amount, retire } => {
                RedeemShares { pool, shares, min_amount: min_amount.unwrap_or(floor.tonnes), retire }.into()
            }
            Deal::Buy { shares, max_cost, retire } => {
                BuyShares { pool, shares, max_cost: max_cost.unwrap_or(ceiling), retire }.into()
            }
            Deal::Sell { shares, min_proceeds } => {
                SellShares { pool, shares, min_proceeds: min_proceeds.unwrap_or(floor.usdc) }.into()
            }
            Deal::Add { shares, min_cost, max_cost } => {
                let max_cost = max_cost.unwrap_or(ceiling);
                let min_cost = min_cost.unwrap_or(floor.usdc.beyond(max_cost.beyond(floor.usdc)));
                AddLiquidity { pool, shares, min_cost, max_cost }.into()
            }
            Deal::Remove { liquidity, min_shares, min_proceeds } => {
                let min_shares = min_shares.unwrap_or(floor.shares);
                let min_proceeds = min_proceeds.unwrap_or(floor.usdc);
                RemoveLiquidity { pool, liquidity: liquidity.unwrap_or(held), min_shares, min_proceeds }.into()
            }
        }
    }

    async fn held(&self, client: &Client) -> anyhow::Result<Amount> {
        let pool = self.pool;
        let own = client.get(GetLiquidity { pool, account: self.sender }).await?;
        let held = own.map(|own| own.amount).filter(|amount| !amount.is_zero());
        held.with_context(|| format!("{} has no liquidity in the market of {pool}", self.sender))
    }
}

fn without_limits(action: Action) -> Action {
    let zero = Amount::ZERO;
    match action {
        Action::RedeemShares(it) => RedeemShares { min_amount: zero, ..it }.into(),
        Action::BuyShares(it) => BuyShares { max_cost: zero, ..it }.into(),
        Action::SellShares(it) => SellShares { min_proceeds: zero, ..it }.into(),
        Action::AddLiquidity(it) => AddLiquidity { min_cost: zero, max_cost: zero, ..it }.into(),
        Action::RemoveLiquidity(it) => RemoveLiquidity { min_shares: zero, min_proceeds: zero, ..it }.into(),
        other => other,
    }
}

impl Divisible for Trade {
    fn units(&self) -> u64 {
        1
    }

    fn identity(&self) -> Hash {
        Hash::of("daucus/order", &self.action(None, Amount::ZERO))
    }

    fn check_part(&self, part: &Part, _: &[Event]) -> Result<(), String> {
        let own = without_limits(self.action(None, Traded::of(&part.events).liquidity));
        let is_same = part.actions.iter().cloned().map(without_limits).eq([own]);
        if is_same { Ok(()) } else { Err("it did something else".into()) }
    }

    fn done(&self, events: &[Event]) -> u64 {
        (!events.is_empty()).into()
    }

    async fn actions(&self, client: &Client, _: u64, _: &[Event]) -> anyhow::Result<Vec<Action>> {
        let held =
            if let Deal::Remove { liquidity: None, .. } = self.deal { self.held(client).await? } else { Amount::ZERO };
        let open = self.action(None, held);
        let trial = client.call(&Simulate { sender: self.sender, reference: None, actions: [open].into() }).await?;
        if let Some(failure) = trial.receipt.failure {
            return Err(Refused::foreseen(failure.refusal).into());
        }
        Ok(vec![self.action(Some(Traded::of(&trial.receipt.events)), held)])
    }

    async fn check_whole(&self, _: &Client, _: &[Event]) -> anyhow::Result<()> {
        Ok(())
    }
}
