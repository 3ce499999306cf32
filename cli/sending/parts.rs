//! Orders that may be too large for one transaction, sent in parts that are each done exactly once.
//!
//! The last part goes under the user's reference, and the earlier ones under references made from it and from the
//! order. So the same command, run again, finds the parts that are done and carries on from there.

use anyhow::{Context, bail, ensure};
use daucus_rpc::api::{GetReference, GetTxStatus, TxReceipt};
use daucus_runtime::action::Action;
use daucus_runtime::credit::{Asset, Place};
use daucus_runtime::event::Event;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::{Address, Amount, Bytes, Hash, Reference, Symbol};

use super::{Outcome, Refused, Session, succeeded};
use crate::app::App;

/// Something to do that is counted in units, and can be done some units at a time.
pub trait Divisible {
    fn units(&self) -> u64;

    /// What tells this order from another under the same reference.
    fn identity(&self) -> Hash;

    /// The units that these events account for.
    fn done(&self, events: &[Event]) -> u64;

    /// The actions for the next `units`, after the parts that gave `earlier`.
    async fn actions(&self, units: u64, earlier: &[Event]) -> anyhow::Result<Vec<Action>>;

    /// Refuses before the first part if the last one is bound to fail.
    async fn check_whole(&self, earlier: &[Event]) -> anyhow::Result<()>;

    /// How many of `units` to try at once.
    async fn largest_part(&self, units: u64) -> u64 {
        units
    }

    /// What to try next, after `units` spanned too many certificates and only `_would_fit` of one action fitted.
    fn smaller(&self, units: u64, _would_fit: Amount) -> u64 {
        units / 2
    }
}

impl<'a> Session<'a> {
    pub async fn send_in_parts(&self, order: &impl Divisible) -> anyhow::Result<Outcome<'a>> {
        let mut outcome = self.nothing_yet();
        let (mut part, mut units) = (1, u64::MAX);
        while let Some(receipt) = self.earlier(self.part_reference(order, part)?).await? {
            outcome.add(receipt);
            part += 1;
        }
        let finished = self.earlier(self.signing.reference.clone()).await?.map(|receipt| receipt.receipt.transaction);
        loop {
            let left = order.units().saturating_sub(order.done(&outcome.events));
            units = order.largest_part(units.min(left)).await;
            let is_last = units == left;
            let reference = if is_last || finished.is_some() {
                self.signing.reference.clone()
            } else {
                self.part_reference(order, part)?
            };
            let actions = match (order.actions(units, &outcome.events).await, finished) {
                // The ledger would say so itself, but the order cannot even be planned any more.
                (Err(_), Some(first)) => {
                    bail!("that reference was already used, by transaction {first}; nothing was done again")
                }
                (actions, _) => actions?,
            };

            let trial = succeeded(self.simulate(&actions, reference.clone()).await?, actions.len(), false);
            let smaller = match trial.as_ref().map_err(|refused| &refused.failure.refusal) {
                Err(Refusal::SpansTooMany { would_fit, .. }) => order.smaller(units, *would_fit),
                Err(Refusal::TooMuchWork { .. }) => units / 2,
                _ => 0,
            };
            if smaller > 0 && self.signing.unsigned.is_none() {
                units = smaller;
                continue;
            }
            let parts_done = || {
                format!(
                    "only parts 1 to {} are done; run the same command with the same --reference to finish",
                    part - 1
                )
            };
            let explained = |result: Result<TxReceipt, Refused>| {
                if part == 1 { Ok(result?) } else { result.with_context(parts_done) }
            };
            if !is_last && finished.is_none() {
                order.check_whole(&outcome.events).await?;
            }
            explained(trial)?;
            if !is_last {
                ensure!(
                    self.signing.unsigned.is_none(),
                    "this takes several transactions, and --unsigned writes one; do {units} or fewer at a time"
                );
                self.app.notice(format_args!("Too large for one transaction: this is part {part}."));
            }

            let count = actions.len();
            outcome.add(explained(succeeded(self.carry_out(actions, reference).await?, count, self.is_live()))?);
            if is_last || !self.is_live() {
                return Ok(outcome);
            }
            (part, units) = (part + 1, u64::MAX);
        }
    }

    fn part_reference(&self, order: &impl Divisible, part: u32) -> anyhow::Result<Option<Reference>> {
        let Some(whole) = &self.signing.reference else { return Ok(None) };
        let stem = Bytes(Hash::of("daucus/part", &(whole, order.identity())).shortened::<16>().into());
        Ok(Some(format!("{stem}/{part}").parse()?))
    }

    /// The receipt of the transaction that has succeeded under `reference`.
    async fn earlier(&self, reference: Option<Reference>) -> anyhow::Result<Option<TxReceipt>> {
        let Some(reference) = reference else { return Ok(None) };
        let Some(used) = self.app.client.get(GetReference { account: self.address(), reference }).await? else {
            return Ok(None);
        };
        Ok(Some(
            self.app
                .client
                .call(&GetTxStatus { id: used.transaction })
                .await?
                .receipt
                .context("the node has lost a receipt")?,
        ))
    }
}

/// An action that takes an amount of one symbol out of the sender's balance.
pub struct Tonnes<'a, MakeAction> {
    pub app: &'a App,
    pub sender: Address,
    pub symbol: &'a Symbol,
    pub amount: Amount,
    pub action: MakeAction,
}

impl<MakeAction: Fn(Amount) -> Action> Divisible for Tonnes<'_, MakeAction> {
    fn units(&self) -> u64 {
        self.amount.0
    }

    fn identity(&self) -> Hash {
        Hash::of("daucus/order", &(self.action)(self.amount))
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

    async fn actions(&self, units: u64, _: &[Event]) -> anyhow::Result<Vec<Action>> {
        Ok(vec![(self.action)(Amount(units))])
    }

    async fn check_whole(&self, earlier: &[Event]) -> anyhow::Result<()> {
        self.app.check_holds(self.sender, self.symbol, self.amount.beyond(Amount(self.done(earlier)))).await
    }

    fn smaller(&self, _: u64, would_fit: Amount) -> u64 {
        would_fit.0
    }
}

impl App {
    pub async fn check_holds(&self, account: Address, symbol: &Symbol, needed: Amount) -> anyhow::Result<()> {
        let available = self.client.balances(account.into()).await?.balances.get(symbol).copied().unwrap_or_default();
        ensure!(
            available >= needed,
            Refused::foreseen(Refusal::Insufficient { symbol: symbol.clone(), available, needed })
        );
        Ok(())
    }
}
