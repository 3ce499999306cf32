//! An account's shares, liquidity and loans. None of them is a credit, so none is in a report's lines or totals.

use std::fmt;

use anyhow::Context;
use daucus_rpc::Client;
use daucus_rpc::api::{GetHolding, ListLiquidity, ListLoans, ListMarkets, ListPools, LoanStanding};
use daucus_runtime::credit::Asset;
use daucus_runtime::loan::LoanStatus;
use daucus_runtime::market::{Liquidity, Stake};
use daucus_runtime::pool::PoolName;
use daucus_runtime::value::{Address, Amount, Symbol};
use serde::Serialize;

use crate::InForce;

/// Shares of one pool, and what they would redeem now.
#[derive(Serialize)]
struct Shares {
    pool: PoolName,
    shares: Amount,
    symbol: Symbol,
    redeemable: Amount,
}

/// An account's part of one market, and what removing it would give now.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Provided {
    /// The market's pool.
    pub pool: PoolName,
    /// Whose it is.
    pub account: Address,
    /// The liquidity, with its shares and USDC.
    #[serde(flatten)]
    pub stake: Stake,
}

impl Provided {
    /// Those that a list finds. There are none under protocol 1.
    pub async fn list(client: &Client, which: ListLiquidity) -> anyhow::Result<Vec<Self>> {
        let in_force = InForce::fetch(client).await?;
        let parts = in_force.list(client, which).await?;
        let markets = in_force.list(client, ListMarkets::default()).await?;
        let valued = parts.into_iter().map(|Liquidity { pool, account, amount }| {
            let market = markets.iter().find(|market| market.pool == pool).context("the node has left out a market")?;
            Ok(Self { pool, account, stake: market.worth(amount) })
        });
        valued.collect()
    }
}

#[derive(Serialize)]
pub(super) struct Stakes {
    #[serde(skip)]
    account: Address,
    shares: Vec<Shares>,
    liquidity: Vec<Provided>,
    /// Those under which it has pledged credits, or is owed USDC.
    loans: Vec<LoanStanding>,
}

impl Stakes {
    pub async fn of(client: &Client, account: Address) -> anyhow::Result<Self> {
        let in_force = InForce::fetch(client).await?;
        let mut shares = Vec::new();
        for pool in in_force.list(client, ListPools::default()).await? {
            let held = client.get(GetHolding { holder: account.into(), asset: Asset::Shares(pool.terms.name) }).await?;
            if let Some(amount) = held.map(|held| held.amount).filter(|amount| !amount.is_zero()) {
                let redeemable = pool.worth(amount);
                shares.push(Shares { pool: pool.terms.name, shares: amount, symbol: pool.terms.symbol, redeemable });
            }
        }
        let liquidity = Provided::list(client, ListLiquidity { account: Some(account), ..Default::default() }).await?;
        let mut loans = in_force.list(client, ListLoans { party: Some(account), ..Default::default() }).await?;
        loans.retain(|LoanStanding { loan, .. }| match loan.status {
            LoanStatus::Requested => loan.borrower == account,
            LoanStatus::Funded => true,
            _ => loan.uncollected && loan.borrower != account,
        });
        Ok(Self { account, shares, liquidity, loans })
    }
}

impl fmt::Display for Stakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Shares { pool, shares, symbol, redeemable } in &self.shares {
            writeln!(
                f,
                "It has {shares} shares of {pool}, which are in no total above. They would redeem {redeemable} {symbol}."
            )?;
        }
        for Provided { pool, stake: Stake { shares, usdc, .. }, .. } in &self.liquidity {
            writeln!(f, "Its part of the market of {pool} is now {shares} shares and {usdc} USDC.")?;
        }
        for LoanStanding { loan, due_at, overdue, .. } in &self.loans {
            let id = loan.id;
            let repayment = loan.terms.repayment;
            let credits = format!("{} {}", loan.amount, loan.symbol);
            match due_at {
                Some(due_at) if *overdue => {
                    writeln!(f, "Loan {id} fell due at {due_at}, and its lender can seize its {credits}.")?
                }
                Some(due_at) if loan.borrower == self.account => {
                    writeln!(f, "Under loan {id}, it must pay {repayment} USDC before {due_at}, or lose {credits}.")?;
                }
                Some(due_at) => {
                    writeln!(f, "Under loan {id}, it is owed {repayment} USDC by {due_at}, against {credits}.")?
                }
                None if loan.uncollected => writeln!(f, "Under loan {id}, {repayment} USDC waits for it to collect.")?,
                None => writeln!(f, "Under loan {id}, {credits} wait for a lender.")?,
            }
        }
        Ok(())
    }
}
