//! Bringing the chain up to date with the documents.
//!
//! Nothing here remembers what it has sent. Each round reads what the chain has of some documents, and sends what is
//! missing, so it can be killed at any step. An integrator's rounds share one lane, and take their nonce before they
//! read: a transaction that an earlier life left on its way then either shows in the reading, or shuts this one out.

use std::time::Duration;

use anyhow::anyhow;
use daucus_client::plan::catch_up;
use daucus_rpc::Sender;
use daucus_rpc::api::{GetMassIds, GetNonce, Simulate};
use daucus_runtime::action::Action;
use daucus_runtime::chain::{Body, Transaction};
use daucus_runtime::mass_id::{MassId, MassIdRecord, SubmitMassId, SubmitTicket, VoidMassId};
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

struct Due {
    document: Document,
    mass_id: MassId,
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
    let listing = gateway
        .database
        .run(|tables| Ok(tables.all("SELECT DISTINCT integrator FROM clients", [], |row| parsed(row, 0))?));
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
    let plan = |(it, record): (&Due, &Option<_>)| {
        it.next(gateway, integrator, record.as_ref(), next.now)
            .unwrap_or_else(|why| Next::Wait(Some(why.message().into())))
    };
    let mut steps: Vec<_> = due.iter().zip(&records).map(plan).collect();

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
        let sent = nodes
            .submit(&sender.sign(Transaction::unsigned(body))?)
            .await
            .map_err(|why| Failure::conflict("not_sent", why))?;
        require!(sent.success, Failure::conflict("refused", sent.message.unwrap_or_default()));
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
    fn next(
        &self,
        gateway: &Gateway,
        integrator: Address,
        record: Option<&MassIdRecord>,
        now: Timestamp,
    ) -> Outcome<Next> {
        let document = &self.document;
        let mass_id = self.mass_id;
        require!(
            record.is_none_or(|it| it.submitter == integrator),
            Failure::conflict("taken", "another integrator has a MassID with that UUID")
        );
        let reason = |words: &str| words.parse::<Note>();
        let action = match (document.status, record) {
            // A transaction that submits it may still be on its way.
            (Status::Cancelled, None) if now < self.changed_at.plus_ms(2 * LIFETIME_MS) => return Ok(Next::Wait(None)),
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
                    catch_up(record, batch, reason("Its integrator added to the document")?)
                }
                (Some(batch), None, Some(ticket)) => Some(SubmitTicket { batch, ticket }.into()),
                (Some(batch), None, None) => Some(SubmitMassId { batch }.into()),
            },
        };
        Ok(action.map_or(Next::Nothing, |action| Next::Send(Box::new(action))))
    }
}

impl Tables {
    fn due(&self, integrator: Address) -> Outcome<Vec<Due>> {
        let sql = "SELECT id, sealed, mass_id, version, changed_at, tries FROM documents WHERE integrator = ? AND due_at <= ? ORDER BY due_at LIMIT ?";
        let rows = self.all(sql, (integrator.to_string(), stored(now()), DOCUMENTS_A_ROUND), |row| {
            Ok((<(String, Vec<u8>)>::try_from(row)?, parsed(row, 2)?, row.get(3)?, time(row, 4)?, row.get(5)?))
        })?;
        let due = |((id, sealed), mass_id, version, changed_at, tries): ((String, Vec<u8>), _, _, _, _)| {
            Ok(Due { document: self.secret.open(&id, &sealed)?, mass_id, version, changed_at, tries })
        };
        rows.into_iter().map(due).collect()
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
        self.change(sql, (has_arrived, it.version, due_at, problem, &it.document.id)).map(drop)
    }
}
