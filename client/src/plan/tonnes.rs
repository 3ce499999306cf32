//! Taking an amount of one symbol out of a balance, in as many parts as it needs.

use daucus_rpc::Client;
use daucus_runtime::action::Action;
use daucus_runtime::credit::{CancelCredits, Place, Portion, Transfer};
use daucus_runtime::event::Event;
use daucus_runtime::link::SendOverLink;
use daucus_runtime::pool::{DepositToPool, TopUpPool};
use daucus_runtime::retirement::Retire;
use daucus_runtime::revocation::DonateToBuffer;
use daucus_runtime::value::{Address, Amount, Hash};

use super::{Divisible, check_holds};
use crate::plan::Part;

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

    fn check_part(&self, part: &Part, earlier: &[Event]) -> Result<(), String> {
        let other = || "it did something else".to_owned();
        let [action] = &part.actions[..] else { return Err(other()) };
        let (amount, certificates) = match action.clone() {
            Action::Transfer(Transfer { amount, certificates, .. })
            | Action::CancelCredits(CancelCredits { amount, certificates, .. })
            | Action::DonateToBuffer(DonateToBuffer { amount, certificates, .. })
            | Action::DepositToPool(DepositToPool { amount, certificates, .. })
            | Action::TopUpPool(TopUpPool { amount, certificates, .. })
            | Action::SendOverLink(SendOverLink { credits: Portion { amount, certificates, .. }, .. })
            | Action::Retire(Retire { amount, certificates, .. }) => (amount, certificates),
            _ => return Err(other()),
        };
        if (self.action)(Portion { symbol: self.whole.symbol.clone(), amount, certificates }) != *action {
            return Err(other());
        }
        let done = Amount(self.done(earlier).saturating_add(amount.0));
        if done > self.whole.amount {
            return Err(format!("it brought the total to {done}, which is more than {}", self.whole.amount));
        }
        Ok(())
    }

    fn done(&self, events: &[Event]) -> u64 {
        let taken = events.iter().filter_map(|event| match event {
            Event::Moved { from, amount, .. } if *from == Place::from(self.sender) => Some(amount.0),
            _ => None,
        });
        taken.sum()
    }

    async fn actions(&self, _: &Client, units: u64, _: &[Event]) -> anyhow::Result<Vec<Action>> {
        Ok(vec![(self.action)(Portion { amount: Amount(units), ..self.whole.clone() })])
    }

    async fn check_whole(&self, client: &Client, earlier: &[Event]) -> anyhow::Result<()> {
        let amount = self.whole.amount.beyond(Amount(self.done(earlier)));
        check_holds(client, self.sender, Portion { amount, ..self.whole.clone() }).await
    }

    fn smaller(&self, _: u64, would_fit: Amount) -> u64 {
        would_fit.0
    }
}
