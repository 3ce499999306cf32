//! Running totals of each payee's rewards.

use borsh::{BorshDeserialize, BorshSerialize};
use daucus_runtime::chain::Receipt;
use daucus_runtime::event::Event;
use daucus_runtime::reward::{Allocation, Payee};
use daucus_runtime::value::Amount;

/// What purchases have allocated to a payee, in USDC, and what has become of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
#[non_exhaustive]
pub struct Earnings {
    /// How many allocations there have been.
    pub rewards: u64,
    /// Their sum.
    pub earned: Amount,
    /// What has been claimed into an account.
    pub paid: Amount,
    /// What governance has taken.
    pub forfeited: Amount,
}

impl Earnings {
    /// What a transaction adds to each payee's.
    pub fn of(receipt: &Receipt) -> Vec<(Payee, Self)> {
        let none = Self::default();
        let mut added = Vec::new();
        for event in &receipt.events {
            match event {
                Event::RewardsFixed { allocations, .. } => {
                    added.extend(
                        allocations.iter().map(|it| (it.payee, Self { rewards: 1, earned: it.amount, ..none })),
                    );
                }
                &Event::RewardClaimed { allocation: Allocation { payee, amount: paid, .. }, .. } => {
                    added.push((payee, Self { paid, ..none }));
                }
                &Event::RewardForfeited { allocation: Allocation { payee, amount: forfeited, .. }, .. } => {
                    added.push((payee, Self { forfeited, ..none }));
                }
                _ => {}
            }
        }
        added
    }

    /// Adds another's to these.
    pub fn add(&mut self, other: Self) {
        self.rewards = self.rewards.saturating_add(other.rewards);
        for (sum, more) in
            [(&mut self.earned, other.earned), (&mut self.paid, other.paid), (&mut self.forfeited, other.forfeited)]
        {
            sum.0 = sum.0.saturating_add(more.0);
        }
    }

    /// What can still be claimed.
    pub fn owed(&self) -> Amount {
        self.earned.beyond(self.paid).beyond(self.forfeited)
    }
}
