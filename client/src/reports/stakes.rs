//! An account's shares, liquidity and loans. None of them is a credit, so none is in a report's lines or totals.

use std::fmt;

use daucus_rpc::Client;
use daucus_rpc::api::{GetHolding, GetMarket, ListLiquidity, ListLoans, ListPools, LoanStanding};
use daucus_runtime::credit::Asset;
use daucus_runtime::loan::LoanStatus;
use daucus_runtime::market::Stake;
use daucus_runtime::pool::PoolName;
use daucus_runtime::value::{Address, Amount, Symbol};
use serde::Serialize;

use crate::InForce;
use crate::lookup::fetch;

/// Shares of one pool, and what they would redeem now.
#[derive(Serialize)]
struct Shares {
    pool: PoolName,
    shares: Amount,
    symbol: Symbol,
    redeemable: Amount,
}

/// A part of one market, and what removing it would give now.
#[derive(Serialize)]
struct Provided {
    pool: PoolName,
    #[serde(flatten)]
    stake: Stake,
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
        let mut liquidity = Vec::new();
        for part in in_force.list(client, ListLiquidity { account: Some(account), ..Default::default() }).await? {
            let pool = part.pool;
            liquidity.push(Provided { pool, stake: fetch(client, GetMarket { pool }).await?.worth(part.amount) });
        }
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
        for Provided { pool, stake: Stake { shares, usdc, .. } } in &self.liquidity {
            writeln!(f, "Its part of the market of {pool} is now {shares} shares and {usdc} USDC.")?;
        }
        for LoanStanding { loan, due_at, .. } in &self.loans {
            let id = loan.id;
            let repayment = loan.terms.repayment;
            let credits = format!("{} {}", loan.amount, loan.symbol);
            match due_at {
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
