//! Bringing the chain up to date with the documents.
//!
//! Nothing here remembers what it has sent. Each round reads what the chain has of some documents, and sends what is
//! missing, so it can be killed at any step. An integrator's rounds share one lane, and take their nonce before they
//! read: a transaction that an earlier life left on its way then either shows in the reading, or shuts this one out.

use std::time::Duration;

use anyhow::anyhow;
use daucus_client::plan::catch_up;
use daucus_genesis::ParticipantKey;
use daucus_rpc::api::{GetMassId, GetMassIds, GetNonce, GetStatus, Simulate};
use daucus_rpc::{ApiError, ClientError, Sender};
use daucus_runtime::action::Action;
use daucus_runtime::chain::{Body, Rejection, Transaction};
use daucus_runtime::mass_id::{Batch, MassId, MassIdRecord, SubmitMassId, SubmitTicket, VoidMassId};
use daucus_runtime::value::{Address, Hash, Note, Timestamp};
use futures::future::join_all;

use super::batch::Draft;
use super::document::Document;
use super::shapes::Status;
use crate::database::{Tables, parsed, stored, time};
use crate::failure::{Failure, Outcome, require};
use crate::{Gateway, now};

const LANE: u8 = Sender::FIRST_OFFLINE_LANE - 1;
const LIFETIME_MS: u64 = 2 * Timestamp::MINUTE_MS;
/// So many batches of the greatest size fit one transaction.
const DOCUMENTS_A_ROUND: i64 = 50;
const PAUSE: Duration = Duration::from_secs(1);
const LONGEST_WAIT_MS: u64 = 10 * Timestamp::MINUTE_MS;

const STALE_KEY: &str = "the gateway's key no longer signs for the integrator; add a client with the new one";
const CHANGED_ELSEWHERE: &str = "its batch was stated otherwise from elsewhere; amend it with `daucus massid import`";

struct Due {
    id: String,
    /// Or why it cannot be read, which must not hold the others up.
    document: Result<Document, String>,
    mass_id: MassId,
    has_arrived: bool,
    version: i64,
    changed_at: Timestamp,
    tries: u32,
}

enum Next {
    /// The chain has all that the document says.
    Nothing,
    Send(Box<Action>),
    /// Look again later, perhaps because the chain refuses it.
    Wait(Option<String>),
}

pub async fn run(gateway: &Gateway, chain: Hash) {
    let mut last_trouble = None;
    loop {
        match work_through(gateway, chain).await {
            Ok(0) => drop(tokio::time::timeout(PAUSE, gateway.news.notified()).await),
            Ok(_) => last_trouble = None,
            Err(why) => {
                if last_trouble.replace(why.message().to_owned()).is_none_or(|last| last != why.message()) {
                    tracing::warn!("documents are waiting: {}", why.message());
                }
                tokio::time::sleep(PAUSE).await;
            }
        }
    }
}

/// One round for each integrator. Returns how many documents they had, unless none could make any headway.
async fn work_through(gateway: &Gateway, chain: Hash) -> Outcome<usize> {
    let listing = gateway.database.run(|tables| {
        Ok(tables.all("SELECT DISTINCT integrator FROM clients WHERE sealed NOTNULL", [], |row| parsed(row, 0))?)
    });
    let rounds = join_all(listing.await?.into_iter().map(|integrator| round(gateway, chain, integrator))).await;
    match rounds.iter().flatten().sum() {
        0 => rounds.into_iter().sum(),
        done => Ok(done),
    }
}

async fn round(gateway: &Gateway, chain: Hash, integrator: Address) -> Outcome<usize> {
    let nodes = &gateway.nodes;
    let (sender, due) =
        gateway.database.run(move |tables| Ok((tables.sender(integrator)?, tables.due(integrator)?))).await?;
    if due.is_empty() {
        return Ok(0);
    }
    let next = nodes.call(&GetNonce { account: integrator, lane: LANE }).await?;
    require!(next.chain == chain, anyhow!("a node is of another chain").into());
    let records = nodes.call(&GetMassIds { ids: Vec::from_iter(due.iter().map(|it| it.mass_id)).try_into()? }).await?;
    let mut steps = Vec::new();
    for (it, record) in due.iter().zip(&records) {
        let step = it.next(gateway, integrator, record.as_ref()).await;
        steps.push(step.unwrap_or_else(|why| Next::Wait(Some(why.message().into()))));
    }

    let actions = rehearse(gateway, integrator, &mut steps).await?;
    if !actions.is_empty() {
        let expires_at = next.now.plus_ms(LIFETIME_MS);
        let body = Body {
            chain,
            sender: integrator,
            lane: LANE,
            nonce: next.nonce,
            expires_at,
            reference: None,
            actions: actions.try_into()?,
        };
        match nodes.submit(&sender.sign(Transaction::unsigned(body))?).await {
            Ok(sent) => require!(sent.success, Failure::conflict("refused", sent.message.unwrap_or_default())),
            Err(ClientError::Api(ApiError::Rejected(
                Rejection::ForeignKey { .. } | Rejection::TooFewSignatures { .. },
            ))) => {
                let unsent = steps.iter_mut().filter(|step| matches!(step, Next::Send(_)));
                unsent.for_each(|step| *step = Next::Wait(Some(STALE_KEY.into())));
            }
            Err(why) => return Err(Failure::conflict("not_sent", why)),
        }
    }
    let noting = gateway.database.run(move |tables| {
        for ((it, step), record) in due.iter().zip(steps).zip(records) {
            tables.note(it, step, record.is_some_and(|record| record.submitter == integrator))?;
        }
        Ok(due.len())
    });
    noting.await
}

/// The actions that would succeed together. Each other one is set to wait, with the reason.
async fn rehearse(gateway: &Gateway, sender: Address, steps: &mut [Next]) -> Outcome<Vec<Action>> {
    loop {
        let sendable = steps.iter().enumerate().filter_map(|(place, step)| {
            if let Next::Send(action) = step { Some((place, (**action).clone())) } else { None }
        });
        let (places, actions): (Vec<_>, Vec<_>) = sendable.unzip();
        if actions.is_empty() {
            return Ok(actions);
        }
        let trial =
            gateway.nodes.call(&Simulate { sender, reference: None, actions: actions.clone().try_into()? }).await?;
        let Some(failure) = trial.receipt.failure else { return Ok(actions) };
        let culprit = failure.action.and_then(|action| places.get(action as usize)).or(places.last());
        culprit.into_iter().for_each(|place| steps[*place] = Next::Wait(Some(failure.refusal.to_string())));
    }
}

impl Due {
    async fn next(&self, gateway: &Gateway, integrator: Address, record: Option<&MassIdRecord>) -> Outcome<Next> {
        let document = self.document.as_ref().map_err(|why| Failure::conflict("unreadable", why))?;
        let mass_id = self.mass_id;
        require!(
            record.is_none_or(|it| it.submitter == integrator),
            Failure::conflict("taken", "another integrator has a MassID with that UUID")
        );
        let reason = |words: &str| words.parse::<Note>();
        let action = match (document.status, record) {
            // The node that answered is behind.
            (_, None) if self.has_arrived => return Ok(Next::Wait(None)),
            (Status::Cancelled, None) if self.may_yet_arrive(gateway).await => return Ok(Next::Wait(None)),
            (Status::Cancelled, None) => None,
            (Status::Cancelled, Some(record)) if record.revocation.is_some() => None,
            (Status::Cancelled, Some(_)) => {
                Some(VoidMassId { mass_id, reason: reason("Its integrator cancelled the document")? }.into())
            }
            (_, record) => match (
                Draft::of(document, &gateway.participant_key)?.batch(document, mass_id)?,
                record,
                document.ticket(),
            ) {
                (None, ..) => None,
                (Some(batch), Some(record), _) => {
                    let action = catch_up(record, batch, reason("Its integrator added to the document")?);
                    let may_send = !matches!(action, Some(Action::AmendMassId(_)))
                        || once_said(document, &record.batch, &gateway.participant_key);
                    require!(may_send, Failure::conflict("changed_elsewhere", CHANGED_ELSEWHERE));
                    action
                }
                (Some(batch), None, Some(ticket)) => Some(SubmitTicket { batch, ticket }.into()),
                (Some(batch), None, None) => Some(SubmitMassId { batch }.into()),
            },
        };
        Ok(action.map_or(Next::Nothing, |action| Next::Send(Box::new(action))))
    }

    /// Whether a transaction that submits it could be on its way. The blocks' time tells, since a node that lags has a
    /// good clock too.
    async fn may_yet_arrive(&self, gateway: &Gateway) -> bool {
        let Ok(status) = gateway.nodes.call(&GetStatus {}).await else { return true };
        let Ok(found) = gateway.nodes.call(&GetMassId { id: self.mass_id }).await else { return true };
        status.time < self.changed_at.plus_ms(2 * LIFETIME_MS) || found.height < status.height || found.record.is_some()
    }
}

/// Whether the chain's batch is what the document said at some time. Only then does an amendment undo nobody's work.
fn once_said(document: &Document, held: &Batch, key: &ParticipantKey) -> bool {
    let earlier = |events| Draft::after(events, document, key).ok()?.batch(document, held.id).ok()?;
    (1..=document.events.len()).rev().filter_map(earlier).any(|said| {
        said.evidence.starts_with(&held.evidence)
            && held.participants.iter().all(|party| said.participants.contains(party))
            && *held == Batch { evidence: held.evidence.clone(), participants: held.participants.clone(), ..said }
    })
}

impl Tables {
    fn due(&self, integrator: Address) -> Outcome<Vec<Due>> {
        let sql = "SELECT id, sealed, mass_id, version, changed_at, tries, has_arrived FROM documents WHERE integrator = ? AND due_at <= ? ORDER BY due_at LIMIT ?";
        Ok(self.all(sql, (integrator.to_string(), stored(now()), DOCUMENTS_A_ROUND), |row| {
            let (id, sealed): (String, Vec<u8>) = row.try_into()?;
            Ok(Due {
                document: self.secret.open(&id, &sealed).map_err(|why| why.to_string()),
                id,
                mass_id: parsed(row, 2)?,
                version: row.get(3)?,
                changed_at: time(row, 4)?,
                tries: row.get(5)?,
                has_arrived: row.get(6)?,
            })
        })?)
    }

    /// A document that has changed since it was read stays in the outbox.
    fn note(&self, it: &Due, step: Next, was_there: bool) -> rusqlite::Result<()> {
        let has_arrived = was_there || matches!(step, Next::Send(_));
        let (due_at, problem) = match step {
            Next::Wait(problem) => {
                (Some(stored(now().plus_ms(LONGEST_WAIT_MS.min(1_000 << it.tries.min(10))))), problem)
            }
            _ => (None, None),
        };
        let sql = "UPDATE documents SET has_arrived = has_arrived OR ?1, tries = iif(version = ?2, tries + 1, tries),
                   due_at = iif(version = ?2, ?3, due_at), problem = iif(version = ?2, ?4, problem) WHERE id = ?5";
        self.change(sql, (has_arrived, it.version, due_at, problem, &it.id)).map(drop)
    }
}
