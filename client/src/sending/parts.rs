//! Orders that may be too large for one transaction, sent in parts that are each done exactly once.
//!
//! Every run of an order sends in one lane, with a nonce that it read before it looked at what was done. So of two runs
//! that plan from the same progress, however they differ, only one gets its part in. The other looks again.

use std::time::Duration;

use anyhow::{Context, ensure};
use daucus_rpc::api::{GetNonce, NextNonce};
use daucus_rpc::{ApiError, ClientError, Sender};
use daucus_runtime::action::Action;
use daucus_runtime::chain::{Body, Rejection, Transaction};
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::{Hash, Reference, Timestamp};
use tokio::time::Instant;

use super::progress::{Progress, part_reference};
use super::refused::succeeded;
use super::{Dispatch, Effects, Refused, Session};
use crate::Advice;
use crate::plan::Divisible;

const LIFETIME_MS: u64 = 10 * Timestamp::MINUTE_MS;
const PAUSE_AFTER_LOSING: Duration = Duration::from_millis(50);

/// The next part of an order, which a trial has shown to work.
struct Planned {
    actions: Vec<Action>,
    reference: Option<Reference>,
    is_last: bool,
}

/// Whether a transaction can never be committed because another has, or will have, its nonce.
fn lost_its_turn(error: &anyhow::Error) -> bool {
    matches!(
        error.downcast_ref(),
        Some(ClientError::Api(ApiError::NonceTaken { .. } | ApiError::Rejected(Rejection::WrongNonce { .. })))
    )
}

impl Session<'_> {
    /// Delivers what is left to do of `order`. Unless the session is live, it gets no further than one part.
    pub async fn send_in_parts(&self, order: &impl Divisible) -> anyhow::Result<Effects> {
        let lane = 1 + Hash::of("daucus/lane", &self.reference).0[0] % (Sender::FIRST_OFFLINE_LANE - 1);
        let mut progress = Progress::default();
        let mut waiting_since = Instant::now();
        loop {
            let turn = self.client.call(&GetNonce { account: self.address(), lane }).await?;
            if self.catch_up(order, &mut progress).await? {
                self.watcher.notice(&format!("Parts 1 to {} are done already.", progress.parts));
                waiting_since = Instant::now();
            }
            if !self.is_live() {
                progress.effects.height = None;
                progress.effects.transactions.retain(|_| self.leaves_unsigned());
            }
            if progress.parts > 0 && order.done(&progress.effects.events) == order.units() {
                return Ok(progress.effects);
            }
            let error = match self.send_next(order, &mut progress, lane, turn).await {
                Ok(is_last) if is_last || !self.is_live() => return Ok(progress.effects),
                Ok(_) => {
                    waiting_since = Instant::now();
                    continue;
                }
                Err(error) => error,
            };
            if lost_its_turn(&error) && waiting_since.elapsed() < self.client.patience() {
                tokio::time::sleep(PAUSE_AFTER_LOSING).await;
            } else if !(error.is::<Refused>() && self.catch_up(order, &mut progress).await?) {
                return Err(match progress.parts {
                    0 => error,
                    done => error.context(Advice::Resume.about(format_args!("only parts 1 to {done} are done"))),
                });
            }
        }
    }

    /// Says whether that was the last part.
    async fn send_next(
        &self,
        order: &impl Divisible,
        progress: &mut Progress,
        lane: u8,
        turn: NextNonce,
    ) -> anyhow::Result<bool> {
        let Planned { actions, reference, is_last } = self.plan_next(order, progress).await?;
        if !is_last {
            self.watcher.notice(&format!("Too large for one transaction: this is part {}.", progress.parts + 1));
        }
        if let Dispatch::Signed(keys) = &self.dispatch {
            let count = actions.len();
            let body = Body {
                chain: turn.chain,
                sender: self.address(),
                lane,
                nonce: turn.nonce,
                expires_at: turn.now.plus_ms(LIFETIME_MS),
                reference,
                actions: actions.try_into().context("the part has too many actions")?,
            };
            let signed = Sender { address: self.address(), keys: keys.clone() }.sign(Transaction::unsigned(body))?;
            progress.effects.add_committed(succeeded(self.client.submit(&signed).await?, count, true)?);
        } else {
            self.deliver(actions, reference, &mut progress.effects).await??;
        }
        progress.parts += 1;
        Ok(is_last)
    }

    async fn plan_next(&self, order: &impl Divisible, progress: &Progress) -> anyhow::Result<Planned> {
        let earlier = &progress.effects.events;
        let left = order.units().saturating_sub(order.done(earlier));
        let mut units = left;
        loop {
            units = order.largest_part(self.client, units).await;
            let is_last = units == left;
            let reference = match &self.reference {
                Some(whole) if !is_last => Some(part_reference(whole, progress.parts + 1)?),
                whole => whole.clone(),
            };
            let actions = order.actions(self.client, units, earlier).await?;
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
            if !is_last {
                order.check_whole(self.client, earlier).await?;
            }
            trial?;
            ensure!(
                is_last || !self.leaves_unsigned(),
                Advice::FewerAtOnce(units).about("this takes several transactions")
            );
            return Ok(Planned { actions, reference, is_last });
        }
    }
}
