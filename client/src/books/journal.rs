//! All that has happened to the registry's money, in order.

use std::collections::BTreeSet;

use daucus_rpc::Client;
use daucus_rpc::api::{GetCertificate, GetStatus, ListMoney, ListPurchases, MoneyEntry};
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::event::Event;
use daucus_runtime::purchase::PurchaseId;
use daucus_runtime::reward::{Allocation, ClaimReward, Entitlement, Payee, RewardTree};
use daucus_runtime::value::{Address, Amount, Period, Timestamp};
use futures::TryStreamExt;
use serde::Serialize;

use crate::Watcher;
use crate::lookup::fetch;
use crate::plan::Register;

/// What happens to a reward.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    Earned,
    Paid,
    Forfeited,
}

/// A payee's rewards over a period, in USDC. The closing balance is the opening and what was earned, less the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Balances {
    /// Owed at its start.
    pub opening: Amount,
    /// Allocated by its purchases.
    pub earned: Amount,
    /// Claimed into an account.
    pub paid: Amount,
    /// Taken by governance, for revoked certificates.
    pub forfeited: Amount,
    /// Owed at its end.
    pub closing: Amount,
}

impl Balances {
    pub(super) fn note(&mut self, period: Period, at: Timestamp, turn: Turn, amount: Amount) -> anyhow::Result<()> {
        let moved = |owed: Amount| if turn == Turn::Earned { owed.plus(amount) } else { owed.minus(amount) };
        if at < period.until {
            self.closing = moved(self.closing)?;
        }
        if at < period.from {
            self.opening = moved(self.opening)?;
        } else if at < period.until {
            let sum = match turn {
                Turn::Earned => &mut self.earned,
                Turn::Paid => &mut self.paid,
                Turn::Forfeited => &mut self.forfeited,
            };
            *sum = sum.plus(amount)?;
        }
        Ok(())
    }

    pub(super) fn facts(&self) -> [(&'static str, String); 5] {
        let Self { opening, earned, paid, forfeited, closing } = self;
        let lines = [
            ("Owed at the start", opening),
            ("Earned", earned),
            ("Paid into accounts", paid),
            ("Forfeited", forfeited),
            ("Owed at the end", closing),
        ];
        lines.map(|(label, amount)| (label, format!("{amount} USDC")))
    }
}

/// The entries that every report is made from.
pub struct Journal {
    /// The last block that it holds.
    pub height: u64,
    /// That block's time.
    pub time: Timestamp,
    entries: Vec<MoneyEntry>,
    pub(super) register: Register,
}

impl Journal {
    /// The whole of time, as a period.
    pub fn ever() -> Period {
        Period { from: Timestamp::default(), until: Timestamp::MAX }
    }

    /// Reads up to the block that the node has now.
    pub async fn fetch(client: &Client, watcher: &dyn Watcher) -> anyhow::Result<Self> {
        let status = client.call(&GetStatus {}).await?;
        let mut entries = Vec::new();
        let mut pages = std::pin::pin!(client.pages(ListMoney::default()));
        while let Some(page) = pages.try_next().await? {
            watcher.advance("Reading the books", page.last().map_or(0, |entry| entry.height), status.height);
            entries.extend(page.into_iter().filter(|entry| entry.height <= status.height));
        }
        watcher.advance("Reading the books", status.height, status.height);
        Ok(Self { height: status.height, time: status.time, entries, register: Register::fetch(client).await? })
    }

    pub(super) fn events(&self) -> impl Iterator<Item = (Timestamp, &Event)> {
        self.entries.iter().flat_map(|entry| entry.events.iter().map(|event| (entry.at, event)))
    }

    /// Each thing that has happened to a reward. An alias's are its participant's.
    pub(super) fn rewards(&self) -> impl Iterator<Item = (Timestamp, PurchaseId, Turn, Allocation)> {
        self.events().flat_map(move |(at, event)| {
            let (purchase, turn, allocations) = match event {
                Event::RewardsFixed { purchase, allocations } => (*purchase, Turn::Earned, &allocations[..]),
                Event::RewardClaimed { purchase, allocation, .. } => {
                    (*purchase, Turn::Paid, std::slice::from_ref(allocation))
                }
                Event::RewardForfeited { purchase, allocation, .. } => {
                    (*purchase, Turn::Forfeited, std::slice::from_ref(allocation))
                }
                _ => (PurchaseId(0), Turn::Earned, &[][..]),
            };
            allocations.iter().map(move |it| (at, purchase, turn, Allocation { payee: self.meant_by(it.payee), ..*it }))
        })
    }

    pub(super) fn meant_by(&self, payee: Payee) -> Payee {
        if let Payee::Participant(id) = payee { Payee::Participant(self.register.meant_by(id)) } else { payee }
    }

    pub(super) fn as_of(&self) -> (&'static str, String) {
        ("As of", format!("block {}, at {}", self.height, self.time))
    }

    /// The claim on each allocation that has not been paid, and that `keep` chooses.
    pub fn unclaimed(&self, keep: impl Fn(PurchaseId, &Allocation) -> bool) -> Vec<ClaimReward> {
        let claimed = self.events().filter_map(|(_, event)| match event {
            Event::RewardClaimed { purchase, index, .. } => Some((*purchase, *index)),
            _ => None,
        });
        let claimed: BTreeSet<_> = claimed.collect();
        let mut claims = Vec::new();
        for (_, event) in self.events() {
            let Event::RewardsFixed { purchase, allocations } = event else { continue };
            let tree = std::cell::LazyCell::new(|| RewardTree::new(*purchase, allocations));
            let owed = (0..)
                .zip(allocations)
                .filter(|(index, it)| !claimed.contains(&(*purchase, *index)) && keep(*purchase, it));
            claims.extend(owed.filter_map(|(index, _)| tree.claim(index)));
        }
        claims
    }

    /// What a revoked certificate has earned that is neither claimed nor forfeited, and the USDC that this comes to. With
    /// `payees`, only theirs.
    pub async fn forfeitable(
        &self,
        client: &Client,
        id: CertificateId,
        payees: &[Payee],
    ) -> anyhow::Result<(Vec<Entitlement>, Amount)> {
        let certificate = fetch(client, GetCertificate { id }).await?;
        let of_symbol = ListPurchases { symbol: Some(certificate.symbol.clone()), ..Default::default() };
        let mut purchases = client.list(of_symbol).await?;
        purchases.retain(|purchase| purchase.lines().any(|line| line.certificate == id));
        let earned = |purchase: PurchaseId, it: &Allocation| {
            let purchase = purchases.iter().find(|known| known.id == purchase);
            purchase.and_then(|purchase| purchase.earned(&certificate, it.role, it.payee).ok()).unwrap_or_default()
        };
        let taken: Vec<_> = self
            .events()
            .filter_map(|(_, event)| match event {
                Event::RewardForfeited { purchase, index, certificate, .. } if *certificate == id => {
                    Some((*purchase, *index))
                }
                _ => None,
            })
            .collect();
        let is_named =
            |payee| payees.is_empty() || payees.iter().any(|named| self.meant_by(*named) == self.meant_by(payee));
        let mut claims = self.unclaimed(|purchase, it| is_named(it.payee) && !earned(purchase, it).is_zero());
        claims.retain(|claim| !taken.contains(&(claim.purchase, claim.index)));
        let total = Amount::total(claims.iter().map(|claim| earned(claim.purchase, &claim.allocation)))?;
        let entitlement =
            |ClaimReward { purchase, index, allocation, proof }| Entitlement { purchase, index, allocation, proof };
        Ok((claims.into_iter().map(entitlement).collect(), total))
    }

    /// The account that a claim for this payee goes to.
    pub fn account_of(&self, payee: Payee) -> Option<Address> {
        match payee {
            Payee::Participant(id) => self.register.get(id)?.account,
            Payee::Account(address) => Some(address),
        }
    }
}

/// A period as a subtitle has it.
pub(crate) fn in_words(period: Period) -> String {
    if period == Journal::ever() {
        "All time".into()
    } else {
        format!("{} to {}, in UTC", period.from.date(), period.until.minus_ms(1).date())
    }
}
