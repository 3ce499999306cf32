//! Many actions that do not depend on each other, sent in order, as many to a transaction as fit.
//!
//! Each is safe to ask for twice, so running the command again after a crash does only what is missing.

use std::collections::VecDeque;

use anyhow::ensure;
use daucus_runtime::action::Action;
use daucus_runtime::chain::Failure;
use daucus_runtime::event::Event;
use daucus_runtime::limits;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::state::Table;
use daucus_runtime::value::encode;

use super::{Effects, Session, succeeded};
use crate::Advice;

const ACTIONS: usize = 500;
const BYTES: usize = limits::TRANSACTION_BYTES * 7 / 8;

/// What came of many actions.
#[derive(Default)]
#[non_exhaustive]
pub struct Bulk {
    /// Of those that went ahead. Movements are left out of its events, since they would be most of them.
    pub outcome: Effects,
    /// The actions that were refused, by their place in the input. The others went ahead without them.
    pub refused: Vec<(usize, Refusal)>,
}

/// The first of these actions, up to `most`, that fit one transaction.
fn first_that_fit(waiting: &VecDeque<(usize, Action)>, most: usize) -> Vec<Action> {
    let mut bytes = 0;
    let fitting = waiting.iter().take(most).take_while(|(_, action)| {
        bytes += encode(action).len();
        bytes <= BYTES
    });
    fitting.map(|(_, action)| action.clone()).collect()
}

impl Session<'_> {
    /// Delivers each action that the ledger will take. `what` names the work, to show its progress.
    pub async fn send_each(
        &self,
        what: &'static str,
        actions: impl ExactSizeIterator<Item: Into<Action>>,
    ) -> anyhow::Result<Bulk> {
        let total = actions.len();
        let mut unsent = actions.map(Into::into).enumerate();
        let mut waiting = VecDeque::new();
        let mut bulk = Bulk::default();
        let mut most = if self.is_live() { ACTIONS } else { limits::ACTIONS_PER_TRANSACTION };
        // After one refusal, the others are found by simulation, so that each does not cost a block.
        let mut is_doubtful = false;
        loop {
            self.watcher.advance(what, (total - unsent.len() - waiting.len()) as u64, total as u64);
            waiting.extend(unsent.by_ref().take(most.saturating_sub(waiting.len())));
            let chunk = first_that_fit(&waiting, most);
            let count = chunk.len();
            if count == 0 {
                return Ok(bulk);
            }
            let is_last = count == waiting.len() && unsent.len() == 0;
            let too_many = || Advice::FewerAtOnce(count as u64).about("this takes more than one transaction");
            ensure!(is_last || !self.leaves_unsigned(), too_many());

            let reference = self.reference.clone().filter(|_| is_last);
            let mut delivered = Effects::default();
            let verdict = if is_doubtful {
                succeeded(self.simulate(&chunk, reference).await?, count, false).map(drop)
            } else {
                self.deliver(chunk, reference, &mut delivered).await?
            };
            match verdict {
                Ok(()) if is_doubtful => is_doubtful = false,
                Ok(()) => {
                    delivered.events.retain(|event| !matches!(event, Event::Moved { .. }));
                    bulk.outcome.append(delivered);
                    waiting.drain(..count);
                }
                Err(refused) => match &*refused.failure {
                    Failure { refusal: Refusal::TooMuchWork { .. }, .. } if count > 1 => most = count / 2,
                    Failure { action: Some(index), refusal } if !self.stops_everything(refusal) => {
                        bulk.refused.extend(waiting.remove(*index as usize).map(|(place, _)| (place, refusal.clone())));
                        is_doubtful = true;
                    }
                    _ => return Err(refused.of_all_alike().into()),
                },
            }
        }
    }

    fn stops_everything(&self, refusal: &Refusal) -> bool {
        match refusal {
            Refusal::Frozen { account } => *account == self.address(),
            Refusal::Closed { table, .. } => *table != Table::Outbound,
            _ => matches!(refusal, Refusal::MissingRole { .. } | Refusal::Paused { .. }),
        }
    }
}
