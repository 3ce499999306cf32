//! Orders that may be too large for one transaction, sent in parts that are each done exactly once.
//!
//! The last part goes under the user's reference, and the earlier ones under references made from it and from the
//! order. So the same order, sent again, finds the parts that are done and carries on from there.

use anyhow::{Context, bail, ensure};
use daucus_rpc::api::{GetReference, GetTxStatus, TxReceipt};
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::{Bytes, Hash, Reference};

use super::{Effects, Refused, Session, succeeded};
use crate::Advice;
use crate::plan::Divisible;

/// Says, of a refusal that comes after some parts, that those are done.
fn in_part<T>(part: u32, verdict: Result<T, Refused>) -> anyhow::Result<T> {
    match part - 1 {
        0 => Ok(verdict?),
        done => verdict.with_context(|| Advice::Resume.about(format_args!("only parts 1 to {done} are done"))),
    }
}

impl Session<'_> {
    /// Delivers what is left to do of `order`. Unless the session is live, it gets no further than one part.
    pub async fn send_in_parts(&self, order: &impl Divisible) -> anyhow::Result<Effects> {
        let client = self.client;
        let mut outcome = Effects::default();
        let mut part = 1;
        while let Some(receipt) = self.earlier(self.part_reference(order, part)?).await? {
            outcome.add_committed(receipt);
            part += 1;
        }
        if !self.is_live() {
            outcome.height = None;
            outcome.transactions.retain(|_| self.leaves_unsigned());
        }
        let finished = self.earlier(self.reference.clone()).await?.map(|receipt| receipt.receipt.transaction);
        let mut units = u64::MAX;
        loop {
            let left = order.units().saturating_sub(order.done(&outcome.events));
            units = order.largest_part(client, units.min(left)).await;
            let is_last = units == left;
            let reference =
                if is_last || finished.is_some() { self.reference.clone() } else { self.part_reference(order, part)? };
            let actions = match (order.actions(client, units, &outcome.events).await, finished) {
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
            if smaller > 0 && !self.leaves_unsigned() {
                units = smaller;
                continue;
            }
            if !is_last && finished.is_none() {
                order.check_whole(client, &outcome.events).await?;
            }
            in_part(part, trial)?;
            if !is_last {
                ensure!(!self.leaves_unsigned(), Advice::FewerAtOnce(units).about("this takes several transactions"));
                self.watcher.notice(&format!("Too large for one transaction: this is part {part}."));
            }

            in_part(part, self.deliver(actions, reference, &mut outcome).await?)?;
            if is_last || !self.is_live() {
                return Ok(outcome);
            }
            part += 1;
            units = u64::MAX;
        }
    }

    fn part_reference(&self, order: &impl Divisible, part: u32) -> anyhow::Result<Option<Reference>> {
        let Some(whole) = &self.reference else { return Ok(None) };
        let stem = Bytes(Hash::of("daucus/part", &(whole, order.identity())).shortened::<16>().into());
        Ok(Some(format!("{stem}/{part}").parse()?))
    }

    /// The receipt of the transaction that has succeeded under `reference`.
    async fn earlier(&self, reference: Option<Reference>) -> anyhow::Result<Option<TxReceipt>> {
        let Some(reference) = reference else { return Ok(None) };
        let Some(used) = self.client.get(GetReference { account: self.address(), reference }).await? else {
            return Ok(None);
        };
        let status = self.client.call(&GetTxStatus { id: used.transaction }).await?;
        Ok(Some(status.receipt.context("the node has lost a receipt")?))
    }
}
