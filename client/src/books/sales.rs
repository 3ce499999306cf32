//! What was sold, to whom and for how much.

use std::collections::BTreeMap;

use daucus_runtime::event::Event;
use daucus_runtime::purchase::{Purchase, PurchaseId};
use daucus_runtime::value::{Address, Amount, Period, Symbol, Timestamp};
use serde::Serialize;

use super::journal::{Journal, Turn, in_words};
use crate::NameList;
use crate::reports::{Listing, Paper};
use crate::words::{cells, counted};

/// One purchase.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sale {
    /// Its number.
    pub purchase: PurchaseId,
    /// The time of its block.
    pub at: Timestamp,
    /// Who paid.
    pub buyer: Address,
    /// Of the credits.
    pub symbol: Symbol,
    /// In tonnes.
    pub amount: Amount,
    /// In USDC, in all.
    pub cost: Amount,
    /// The part of that which was for the vault's credits, and became rewards. Resellers got the rest.
    pub rewards: Amount,
}

/// The purchases of a period.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sales {
    /// The time that it covers.
    pub period: Period,
    /// The USDC of them all.
    pub cost: Amount,
    /// The part of that which became rewards. It is what the payables have as earned.
    pub rewards: Amount,
    /// In order.
    pub sales: Vec<Sale>,
}

pub(super) fn buyer_name(buyer: &Address, names: &NameList) -> String {
    if *buyer == Purchase::FOR_COVER { "the buffer, for a cover".into() } else { names.account(buyer) }
}

impl Journal {
    /// Those of every buyer, or of one.
    pub fn sales(&self, period: Period, of: Option<Address>) -> anyhow::Result<Sales> {
        let mut rewards = BTreeMap::<_, Amount>::new();
        for (_, purchase, _, allocation) in self.rewards().filter(|(_, _, turn, _)| *turn == Turn::Earned) {
            let sum = rewards.entry(purchase).or_default();
            *sum = sum.plus(allocation.amount)?;
        }
        let sales = self.events().filter(|(at, _)| period.contains(*at)).filter_map(|(at, event)| {
            let &Event::Purchased { purchase, buyer, ref symbol, amount, cost, .. } = event else { return None };
            let rewards = rewards.get(&purchase).copied().unwrap_or_default();
            of.is_none_or(|of| of == buyer).then(|| Sale {
                purchase,
                at,
                buyer,
                symbol: symbol.clone(),
                amount,
                cost,
                rewards,
            })
        });
        let sales: Vec<_> = sales.collect();
        let total = |part: fn(&Sale) -> Amount| Amount::total(sales.iter().map(part));
        Ok(Sales { period, cost: total(|sale| sale.cost)?, rewards: total(|sale| sale.rewards)?, sales })
    }
}

impl Sales {
    /// Laid out for people.
    pub fn paper(&self, journal: &Journal, names: &NameList) -> anyhow::Result<Paper> {
        let mut sums = BTreeMap::<_, (Amount, Amount)>::new();
        for sale in &self.sales {
            let (amount, cost) = sums.entry((buyer_name(&sale.buyer, names), &sale.symbol)).or_default();
            (*amount, *cost) = (amount.plus(sale.amount)?, cost.plus(sale.cost)?);
        }
        let by_buyer = sums.iter().map(|((buyer, symbol), (amount, cost))| cells![buyer, symbol, amount, cost]);
        let rows = self.sales.iter().map(|it| {
            cells![
                it.purchase,
                it.at.date(),
                buyer_name(&it.buyer, names),
                it.symbol,
                it.amount,
                it.cost,
                it.rewards,
                it.cost.beyond(it.rewards)
            ]
        });
        let header = ["purchase", "date", "buyer", "symbol", "tonnes", "usdc", "to_rewards", "to_resellers"];
        Ok(Paper {
            title: "Sales".into(),
            subtitle: in_words(self.period),
            facts: vec![
                ("Sold", format!("{} USDC, in {}", self.cost, counted(self.sales.len(), "purchase"))),
                ("To rewards", format!("{} USDC", self.rewards)),
                ("To resellers", format!("{} USDC", self.cost.beyond(self.rewards))),
                journal.as_of(),
            ],
            summary: vec![Listing::of("By buyer", ["buyer", "symbol", "tonnes", "usdc"], by_buyer)],
            annex: vec![Listing::of("Purchases", header, rows)],
        })
    }
}
