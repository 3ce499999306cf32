//! Who is owed what.

use std::collections::BTreeMap;

use daucus_runtime::reward::Payee;
use daucus_runtime::value::{Address, Amount, Period};
use serde::Serialize;

use super::journal::{Balances, Journal, in_words};
use crate::NameList;
use crate::reports::{Listing, Paper};
use crate::words::{cells, or_blank};

/// One payee's rewards, its aliases' included.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Payable {
    /// A participant, or an integrator's account.
    pub payee: Payee,
    /// False for a participant that no registrar has registered.
    pub registered: bool,
    /// Where a claim would go now. Absent if it cannot be paid yet.
    pub account: Option<Address>,
    /// Over the period.
    #[serde(flatten)]
    pub balances: Balances,
}

/// The rewards of a period.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Payables {
    /// The time that it covers.
    pub period: Period,
    /// Of all the payees together.
    #[serde(flatten)]
    pub balances: Balances,
    /// Those that were owed or paid anything in it, the most owed first.
    pub payees: Vec<Payable>,
}

impl Journal {
    /// Those of every payee, registered or not.
    pub fn payables(&self, period: Period) -> anyhow::Result<Payables> {
        let mut all = Balances::default();
        let mut each = BTreeMap::<_, Balances>::new();
        for (at, _, turn, allocation) in self.rewards() {
            all.note(period, at, turn, allocation.amount)?;
            each.entry(allocation.payee).or_default().note(period, at, turn, allocation.amount)?;
        }
        let payable = |(payee, balances)| {
            let registered = !matches!(payee, Payee::Participant(id) if self.register.get(id).is_none());
            Payable { payee, registered, account: self.account_of(payee), balances }
        };
        let mut payees: Vec<_> = each.into_iter().filter(|(_, it)| *it != Balances::default()).map(payable).collect();
        payees.sort_by_key(|it| std::cmp::Reverse(it.balances.closing));
        Ok(Payables { period, balances: all, payees })
    }
}

impl Payables {
    /// Laid out for people.
    pub fn paper(&self, journal: &Journal, names: &NameList) -> anyhow::Result<Paper> {
        let stuck = Amount::total(self.payees.iter().filter(|it| it.account.is_none()).map(|it| it.balances.closing))?;
        let rows = self.payees.iter().map(|it| {
            let Balances { opening, earned, paid, forfeited, closing } = it.balances;
            let account = or_blank(it.account.map(|account| names.account(&account)));
            cells![
                names.payee(&it.payee),
                if it.registered { "yes" } else { "no" },
                account,
                opening,
                earned,
                paid,
                forfeited,
                closing
            ]
        });
        let header = ["payee", "registered", "account", "opening", "earned", "paid", "forfeited", "closing"];
        let more = [("Of that, to payees with no account", format!("{stuck} USDC")), journal.as_of()];
        Ok(Paper {
            title: "Payables".into(),
            subtitle: in_words(self.period),
            facts: self.balances.facts().into_iter().chain(more).collect(),
            summary: Vec::new(),
            annex: vec![Listing::of("Payees", header, rows)],
        })
    }
}
