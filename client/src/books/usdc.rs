//! What the bank must hold.

use std::collections::BTreeMap;

use anyhow::Context;
use daucus_runtime::event::Event;
use daucus_runtime::purchase::Purchase;
use daucus_runtime::usdc::WithdrawalId;
use daucus_runtime::value::{Address, Amount, Period, Reference, Timestamp};
use serde::Serialize;

use super::journal::{Journal, in_words};
use crate::NameList;
use crate::reports::{Listing, Paper};
use crate::words::{cells, or_blank};

/// USDC that came into the registry, or left it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Transfer {
    /// The time of its block.
    pub at: Timestamp,
    /// `deposit`, `reversal` or `payout`.
    pub kind: &'static str,
    /// Whose it is.
    pub account: Address,
    /// In USDC.
    pub amount: Amount,
    /// The treasurer's name for the payment.
    pub reference: Reference,
    /// The withdrawal that a payout settled.
    pub withdrawal: Option<WithdrawalId>,
}

/// The registry's USDC over a period. The closing balance is the opening and the deposits, less the reversals and payouts.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct UsdcReport {
    /// The time that it covers.
    pub period: Period,
    /// Held at its start.
    pub opening: Amount,
    /// Credited to accounts.
    pub deposits: Amount,
    /// Of deposits, taken back.
    pub reversals: Amount,
    /// Of withdrawals, settled.
    pub payouts: Amount,
    /// Held at its end, which is what the bank must hold then. The next six add up to it.
    pub closing: Amount,
    /// In accounts' balances.
    pub in_accounts: Amount,
    /// Owed as rewards. It is the payables' closing balance.
    pub in_rewards: Amount,
    /// In withdrawals that were requested, and neither settled nor returned.
    pub in_withdrawals: Amount,
    /// Forfeited to the buffer, and not spent on a cover.
    pub in_buffer: Amount,
    /// In markets' reserves.
    pub in_markets: Amount,
    /// Repaid to lenders that were frozen, and not yet collected.
    pub in_repayments: Amount,
    /// Those of the period, in order.
    pub transfers: Vec<Transfer>,
}

impl Journal {
    /// Every deposit, reversal and payout, and what they come to.
    pub fn usdc(&self, period: Period) -> anyhow::Result<UsdcReport> {
        let mut transfers = Vec::new();
        let mut open = BTreeMap::new();
        let mut in_buffer = Amount::ZERO;
        let mut markets = BTreeMap::new();
        let mut in_repayments = Amount::ZERO;
        for (at, event) in self.events().take_while(|(at, _)| *at < period.until) {
            let mut transfer = |kind, account, amount, reference: &Reference, withdrawal| {
                transfers.push(Transfer { at, kind, account, amount, reference: reference.clone(), withdrawal });
            };
            match event {
                Event::UsdcDeposited { account, amount, reference } => {
                    transfer("deposit", *account, *amount, reference, None)
                }
                Event::DepositReversed { account, amount, reference, .. } => {
                    transfer("reversal", *account, *amount, reference, None)
                }
                Event::WithdrawalRequested { withdrawal, account, amount } => {
                    open.insert(*withdrawal, (*account, *amount));
                }
                Event::WithdrawalReturned { withdrawal, .. } => {
                    open.remove(withdrawal);
                }
                Event::WithdrawalSettled { withdrawal, reference } => {
                    let (account, amount) = open.remove(withdrawal).context("the node has left out a withdrawal")?;
                    transfer("payout", account, amount, reference, Some(*withdrawal));
                }
                Event::RewardForfeited { allocation, .. } => in_buffer = in_buffer.plus(allocation.amount)?,
                Event::Purchased { buyer: Purchase::FOR_COVER, cost, .. } => in_buffer = in_buffer.minus(*cost)?,
                Event::Swapped { market, .. }
                | Event::LiquidityAdded { market, .. }
                | Event::LiquidityRemoved { market, .. } => {
                    markets.insert(market.pool, market.usdc);
                }
                Event::LoanClosed { loan } if loan.uncollected => {
                    in_repayments = in_repayments.plus(loan.terms.repayment)?
                }
                Event::RepaymentCollected { amount, .. } => in_repayments = in_repayments.minus(*amount)?,
                _ => {}
            }
        }

        let sum = |some: &[Transfer], kind| Amount::total(some.iter().filter(|it| it.kind == kind).map(|it| it.amount));
        let held = |some: &[Transfer]| sum(some, "deposit")?.minus(sum(some, "reversal")?)?.minus(sum(some, "payout")?);
        let closing = held(&transfers)?;
        let within = transfers.split_off(transfers.partition_point(|it| it.at < period.from));
        let in_rewards = self.payables(period)?.balances.closing;
        let in_withdrawals = Amount::total(open.values().map(|(_, amount)| *amount))?;
        let in_markets = Amount::total(markets.into_values())?;
        Ok(UsdcReport {
            period,
            opening: held(&transfers)?,
            deposits: sum(&within, "deposit")?,
            reversals: sum(&within, "reversal")?,
            payouts: sum(&within, "payout")?,
            closing,
            in_accounts: closing.minus(Amount::total([
                in_rewards,
                in_withdrawals,
                in_buffer,
                in_markets,
                in_repayments,
            ])?)?,
            in_rewards,
            in_withdrawals,
            in_buffer,
            in_markets,
            in_repayments,
            transfers: within,
        })
    }
}

impl UsdcReport {
    /// Laid out for people.
    pub fn paper(&self, journal: &Journal, names: &NameList) -> Paper {
        let figures = [
            ("Opening", self.opening),
            ("Deposits", self.deposits),
            ("Reversals", self.reversals),
            ("Payouts", self.payouts),
            ("Closing, which the bank must hold", self.closing),
            ("  in accounts", self.in_accounts),
            ("  owed as rewards", self.in_rewards),
            ("  in open withdrawals", self.in_withdrawals),
            ("  in the buffer", self.in_buffer),
            ("  in markets", self.in_markets),
            ("  in uncollected repayments", self.in_repayments),
        ];
        let rows = self.transfers.iter().map(|it| {
            cells![it.at.date(), it.kind, names.account(&it.account), it.amount, it.reference, or_blank(it.withdrawal)]
        });
        Paper {
            title: "USDC".into(),
            subtitle: in_words(self.period),
            facts: figures
                .into_iter()
                .map(|(label, amount)| (label, format!("{amount} USDC")))
                .chain([journal.as_of()])
                .collect(),
            summary: Vec::new(),
            annex: vec![Listing::of("Transfers", ["date", "kind", "account", "usdc", "reference", "withdrawal"], rows)],
        }
    }
}
