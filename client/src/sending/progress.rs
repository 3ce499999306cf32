//! Finding how far an order has come, from the references that its parts were sent under.
//!
//! The last part goes under the user's reference, and the earlier ones under references made from that alone. So no
//! change to an order can hide the parts that are done.

use anyhow::Context;
use daucus_rpc::api::{Encoding, GetBlock, GetReference, GetTxStatus, TxReceipt};
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::{Bytes, Hash, Reference};

use super::{Effects, Refused, Session};
use crate::Advice;
use crate::plan::{Divisible, Part};

/// The parts of an order that are done, by this run or any other.
#[derive(Default)]
pub(super) struct Progress {
    pub effects: Effects,
    pub parts: u32,
}

fn numbered(stem: Hash, part: u32) -> anyhow::Result<Reference> {
    Ok(format!("{}/{part}", Bytes(stem.shortened::<16>().into())).parse()?)
}

/// The reference of a part, counted from 1, that is not the last.
pub(super) fn part_reference(whole: &Reference, part: u32) -> anyhow::Result<Reference> {
    numbered(Hash::of("daucus/part", whole), part)
}

impl Session<'_> {
    /// Adds the parts that others have done since, and says whether there were any. It fails if the order is finished,
    /// or is not the one that they were parts of.
    pub(super) async fn catch_up(&self, order: &impl Divisible, progress: &mut Progress) -> anyhow::Result<bool> {
        let Some(whole) = &self.reference else { return Ok(false) };
        let stem_of_first_release = Hash::of("daucus/part", &(whole, order.identity()));
        let before = progress.parts;
        // Asked first: if it is there, so are all the parts before it.
        let last = self.receipt_under(whole.clone()).await?;
        loop {
            let next = progress.parts + 1;
            let found = futures::try_join!(
                self.receipt_under(part_reference(whole, next)?),
                self.receipt_under(numbered(stem_of_first_release, next)?)
            )?;
            let Some(receipt) = found.0.or(found.1) else { break };
            if let Err(difference) = order.check_part(&self.part_of(&receipt).await?, &progress.effects.events) {
                let taken = Refusal::ReferenceTaken { reference: whole.clone(), first: receipt.receipt.transaction };
                let trouble = format!("part {next} under this reference is done, and {difference}");
                return Err(Refused::foreseen(taken)).context(Advice::KeepWhatIsDone.about(trouble));
            }
            progress.effects.add_committed(receipt);
            progress.parts = next;
        }
        let Some(last) = last else { return Ok(progress.parts > before) };
        let part = self.part_of(&last).await?;
        let events = &progress.effects.events;
        let is_same = order.check_part(&part, events).is_ok()
            && order.done(&[&events[..], &part.events].concat()) == order.units();
        let reference = whole.clone();
        let first = last.receipt.transaction;
        Err(Refused::foreseen(if is_same {
            Refusal::AlreadyDone { reference, first }
        } else {
            Refusal::ReferenceTaken { reference, first }
        })
        .into())
    }

    /// The receipt of the transaction that has succeeded under `reference`.
    async fn receipt_under(&self, reference: Reference) -> anyhow::Result<Option<TxReceipt>> {
        let Some(used) = self.client.get(GetReference { account: self.address(), reference }).await? else {
            return Ok(None);
        };
        let status = self.client.call(&GetTxStatus { id: used.transaction }).await?;
        Ok(Some(status.receipt.context("the node has lost a receipt")?))
    }

    async fn part_of(&self, receipt: &TxReceipt) -> anyhow::Result<Part> {
        let block = self.client.call(&GetBlock { height: receipt.height, encoding: Encoding::default() }).await?;
        let sent = block.transactions.into_iter().flatten().nth(receipt.index as usize);
        let actions = sent.context("the node has lost a transaction")?.body.actions.to_vec();
        Ok(Part { actions, events: receipt.receipt.events.clone() })
    }
}
