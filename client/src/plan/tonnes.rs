//! Taking an amount of one symbol out of a balance, in as many parts as it needs.

use daucus_rpc::Client;
use daucus_runtime::action::Action;
use daucus_runtime::credit::{Asset, Place, Portion};
use daucus_runtime::event::Event;
use daucus_runtime::value::{Address, Amount, Hash};

use super::{Divisible, check_holds};

/// An action that takes some of the sender's balance.
pub struct Tonnes<MakeAction> {
    sender: Address,
    whole: Portion,
    action: MakeAction,
}

impl<MakeAction: Fn(Portion) -> Action> Tonnes<MakeAction> {
    /// `action` makes the action for the whole, or for any part of it.
    pub fn new(sender: Address, whole: Portion, action: MakeAction) -> Self {
        Self { sender, whole, action }
    }
}

impl<MakeAction: Fn(Portion) -> Action + Sync> Divisible for Tonnes<MakeAction> {
    fn units(&self) -> u64 {
        self.whole.amount.0
    }

    fn identity(&self) -> Hash {
        Hash::of("daucus/order", &(self.action)(self.whole.clone()))
    }

    fn done(&self, events: &[Event]) -> u64 {
        let taken = events.iter().filter_map(|event| match event {
            Event::Moved { from, asset: Asset::Credits(_), amount, .. } if *from == Place::from(self.sender) => {
                Some(amount.0)
            }
            _ => None,
        });
        taken.sum()
    }

    async fn actions(&self, _: &Client, units: u64, _: &[Event]) -> anyhow::Result<Vec<Action>> {
        Ok(vec![(self.action)(Portion { amount: Amount(units), ..self.whole.clone() })])
    }

    async fn check_whole(&self, client: &Client, earlier: &[Event]) -> anyhow::Result<()> {
        let left = self.whole.amount.beyond(Amount(self.done(earlier)));
        check_holds(client, self.sender, &self.whole.symbol, left).await
    }

    fn smaller(&self, _: u64, would_fit: Amount) -> u64 {
        would_fit.0
    }
}
