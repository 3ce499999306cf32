//! Many actions that do not depend on each other, sent in order, as many to a transaction as fit.
//!
//! Each is safe to ask for twice, so running the command again after a crash does only what is missing.

use std::collections::VecDeque;

use anyhow::{anyhow, bail};
use daucus_runtime::action::Action;
use daucus_runtime::chain::Failure;
use daucus_runtime::event::Event;
use daucus_runtime::limits;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::encode;

use super::{Outcome, Session, succeeded};
use crate::report::{Report, counted};

const ACTIONS: usize = 500;
const BYTES: usize = limits::TRANSACTION_BYTES * 7 / 8;
const REFUSALS_SHOWN: usize = 50;

pub struct Bulk<'a> {
    pub outcome: Outcome<'a>,
    /// The actions that were refused, by their place in the input. The others went ahead without them.
    pub refused: Vec<(usize, Refusal)>,
}

impl<'a> Session<'a> {
    pub async fn send_each(
        &self,
        what: &'static str,
        actions: impl ExactSizeIterator<Item: Into<Action>>,
    ) -> anyhow::Result<Bulk<'a>> {
        let bar = self.app.progress(what, actions.len());
        let mut bulk = Bulk { outcome: self.nothing_yet(), refused: Vec::new() };
        let (mut unsent, mut waiting) =
            (actions.map(Into::into).enumerate().peekable(), VecDeque::<(usize, Action)>::new());
        // After one refusal, the others are found by simulation, so that each does not cost a block.
        let (mut most, mut is_doubtful) =
            (if self.is_live() { ACTIONS } else { limits::ACTIONS_PER_TRANSACTION }, false);
        loop {
            waiting.extend(unsent.by_ref().take(most.saturating_sub(waiting.len())));
            let sizes = waiting.iter().take(most).scan(0, |bytes, (_, action)| {
                *bytes += encode(action).len();
                Some(*bytes)
            });
            let count = sizes.take_while(|bytes| *bytes <= BYTES).count();
            if count == 0 {
                return Ok(bulk);
            }
            let is_last = count == waiting.len() && unsent.peek().is_none();
            if self.signing.unsigned.is_some() && !is_last {
                bail!("this takes more than one transaction, and --unsigned writes one; do {count} or fewer at a time");
            }

            let chunk: Vec<Action> = waiting.iter().take(count).map(|(_, action)| action.clone()).collect();
            let reference = self.signing.reference.clone().filter(|_| is_last);
            let receipt = if is_doubtful {
                self.simulate(&chunk, reference).await?
            } else {
                self.carry_out(chunk, reference).await?
            };
            match succeeded(receipt, 1, self.is_live() && !is_doubtful) {
                Ok(_) if is_doubtful => is_doubtful = false,
                Ok(mut receipt) => {
                    receipt.receipt.events.retain(|event| !matches!(event, Event::Moved { .. }));
                    bulk.outcome.add(receipt);
                    waiting.drain(..count);
                    bar.inc(count as u64);
                }
                Err(refused) => match &*refused.failure {
                    Failure { refusal: Refusal::TooMuchWork { .. }, .. } if count > 1 => most = count / 2,
                    Failure { action: Some(index), refusal } if !self.stops_everything(refusal) => {
                        bulk.refused.extend(waiting.remove(*index as usize).map(|(place, _)| (place, refusal.clone())));
                        is_doubtful = true;
                        bar.inc(1);
                    }
                    _ => return Err(refused.into()),
                },
            }
        }
    }

    fn stops_everything(&self, refusal: &Refusal) -> bool {
        match refusal {
            Refusal::Frozen { account } => *account == self.address(),
            _ => matches!(refusal, Refusal::MissingRole { .. } | Refusal::Paused { .. } | Refusal::Closed { .. }),
        }
    }
}

impl Bulk<'_> {
    /// Makes `report` a failure if anything was refused, naming each action by `label`.
    pub fn conclude<Label: std::fmt::Display>(&self, report: Report, label: impl Fn(usize) -> Label) -> Report {
        let lines = self
            .refused
            .iter()
            .take(REFUSALS_SHOWN)
            .map(|(place, why)| format!("\n  {} (code {}): {why}", label(*place), why.code()));
        let failure =
            anyhow!("the ledger refused {}:{}", counted(self.refused.len(), "action"), lines.collect::<String>());
        Report { failure: (!self.refused.is_empty()).then_some(failure), ..report }
    }
}
