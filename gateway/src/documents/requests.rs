//! Making documents, adding their events, and saying how each stands.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use daucus_genesis::ParticipantKey;
use daucus_rpc::api::GetMassId;
use daucus_runtime::mass_id::{MassId, MassIdRecord};
use daucus_runtime::value::Address;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::batch::{Draft, Kind};
use super::document::Document;
use super::shapes::{DocumentMade, EventList, EventListMade, EventMade, NewDocument, NewEvent, Status};
use super::tokens::Caller;
use crate::database::Tables;
use crate::failure::{Failure, Outcome, require};
use crate::shallow::Shallow;
use crate::{Gateway, Shared, limits};

type Made<T> = Outcome<(StatusCode, Json<T>)>;

/// serde would also take a list for a struct, with its fields in order.
fn object<T: DeserializeOwned>(value: Value) -> Outcome<T> {
    require!(value.is_object(), Failure::invalid("it must be a JSON object"));
    serde_path_to_error::deserialize(value)
        .map_err(|error| Failure::invalid(format_args!("{:.500}", error.to_string())))
}

pub async fn create(
    State(gateway): Shared,
    Extension(caller): Extension<Caller>,
    Shallow(body): Shallow<Value>,
) -> Made<DocumentMade> {
    let head: NewDocument = object(body)?;
    let key = gateway.participant_key.clone();
    let made =
        gateway.database.run(move |tables| Ok(tables.create_document(caller.integrator, head, &key)?.made())).await?;
    Ok((StatusCode::CREATED, Json(made)))
}

/// How a request gave its events, which is how it gets its reply.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    One,
    Array,
    Wrapped,
}

fn read_events(body: Value) -> Outcome<(Form, EventList)> {
    let plain = |events| EventList { document_id: None, document: None, events };
    let (form, list) = match body {
        Value::Array(items) => {
            let event = |(place, item)| object(item).map_err(|why| why.at(format_args!("event {place}")));
            (Form::Array, plain(items.into_iter().enumerate().map(event).collect::<Outcome<_>>()?))
        }
        wrapped if wrapped.get("events").is_some() => (Form::Wrapped, object(wrapped)?),
        one => (Form::One, plain(vec![object(one)?])),
    };
    require!(
        list.events.len() <= limits::EVENTS_PER_REQUEST,
        Failure::invalid(format_args!("a request may have {} events", limits::EVENTS_PER_REQUEST))
    );
    let mut seen = BTreeMap::new();
    for (place, event) in list.events.iter().enumerate() {
        let Some(id) = event.deduplication_id.as_ref().filter(|id| !id.is_empty()) else { continue };
        require!(
            seen.insert((&event.document_id, id), event).is_none_or(|first| first == event),
            Failure::invalid(format_args!(
                "event {place}: deduplicationId: another event of this request has the same"
            ))
        );
    }
    Ok((form, list))
}

pub async fn add_events(
    State(gateway): Shared,
    Extension(caller): Extension<Caller>,
    Path(id): Path<String>,
    Shallow(body): Shallow<Value>,
) -> Made<Value> {
    let (form, list) = read_events(body)?;
    let is_of_another = list.document.is_some() || list.document_id.as_ref().is_some_and(|named| *named != id);
    require!(!is_of_another, Failure::invalid("the body names another document than the path"));
    take(&gateway, caller.integrator, form, EventList { document_id: Some(id), ..list }).await
}

pub async fn add_events_to_any(
    State(gateway): Shared,
    Extension(caller): Extension<Caller>,
    Shallow(body): Shallow<Value>,
) -> Made<Value> {
    let (form, list) = read_events(body)?;
    require!(
        list.document.is_none() || list.document_id.is_none(),
        Failure::invalid("give a document or a documentId, not both")
    );
    take(&gateway, caller.integrator, form, list).await
}

/// Takes all of the events, or none.
async fn take(gateway: &Gateway, integrator: Address, form: Form, list: EventList) -> Made<Value> {
    for event in list.events.iter().filter(|event| Kind::of(&event.name).is_ok_and(|kind| kind == Kind::Cancel)) {
        if let Some(id) = event.document_id.as_ref().or(list.document_id.as_ref()) {
            check_cancellable(gateway, integrator, id.clone()).await?;
        }
    }
    let key = gateway.participant_key.clone();
    let made = gateway.database.run(move |tables| stage(tables, integrator, list, &key)).await?;
    gateway.news.notify_one();
    let reply = match form {
        Form::One => json!(made.events.first()),
        Form::Array => json!(made.events),
        Form::Wrapped => json!(made),
    };
    Ok((StatusCode::CREATED, Json(reply)))
}

/// Where no node answers, the outbox finds out later, and the document says so.
async fn check_cancellable(gateway: &Gateway, integrator: Address, id: String) -> Outcome<()> {
    let document = gateway.database.run(move |tables| tables.document(integrator, &id)).await?;
    let record = gateway.nodes.get(GetMassId { id: document.mass_id(integrator)? }).await.unwrap_or_default();
    let has_passed = record.is_some_and(|record| record.has_passed() && record.revocation.is_none());
    require!(
        !has_passed || document.status == Status::Cancelled,
        Failure::conflict("already_audited", "its batch has passed an audit, so only an operator can revoke it")
    );
    Ok(())
}

fn stage(tables: &Tables, integrator: Address, list: EventList, key: &ParticipantKey) -> Outcome<EventListMade> {
    let created = list.document.map(|head| tables.create_document(integrator, head, key)).transpose()?;
    let named = list.document_id.map(|id| tables.document(integrator, &id)).transpose()?;
    // Each with the number of events that it had.
    let mut open = BTreeMap::from_iter(created.or(named).map(|it| (it.id.clone(), (it.events.len(), it))));
    let document_id = open.keys().next().cloned();
    let mut add = |event: NewEvent| -> Outcome<EventMade> {
        let id = document_id
            .clone()
            .or(event.document_id.clone())
            .ok_or_else(|| Failure::invalid("documentId: say which document it is for"))?;
        require!(
            event.document_id.as_ref().is_none_or(|own| *own == id),
            Failure::invalid("documentId: it names another document")
        );
        require!(
            open.len() < limits::DOCUMENTS_PER_REQUEST || open.contains_key(&id),
            Failure::invalid(format_args!("a request may name {} documents", limits::DOCUMENTS_PER_REQUEST))
        );
        let (_, document) = match open.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let document = tables.document(integrator, place.key())?;
                place.insert((document.events.len(), document))
            }
        };
        document.add(event, key)
    };
    let events = list
        .events
        .into_iter()
        .enumerate()
        .map(|(place, event)| add(event).map_err(|why| why.at(format_args!("event {place}"))));
    let events = events.collect::<Outcome<_>>()?;
    for (_, document) in open.values().filter(|(had, document)| document.events.len() > *had) {
        tables.revise(integrator, document, key)?;
    }
    Ok(EventListMade { document_id, events })
}

/// A document, and how it stands on the chain.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DocumentShown {
    #[serde(flatten)]
    document: Document,
    /// What it lacks before it can be submitted.
    missing: Vec<&'static str>,
    /// What may be meant, but is more often a slip that costs somebody their pay, or the batch its audit.
    warnings: Vec<&'static str>,
    /// Whether the chain has yet to get something that it says.
    pending: bool,
    /// Why the chain refused that. It is tried again, less and less often.
    problem: Option<String>,
    /// Set once it is on the chain.
    mass_id: Option<MassId>,
    /// `staged` until then, and afterwards its MassID's stage, or `unknown` while no node answers.
    stage: String,
    /// Why it has failed its latest audits.
    failures: Vec<String>,
}

/// Why a batch, as it stands, has failed each methodology's latest audit.
pub fn failures(record: &MassIdRecord) -> Vec<String> {
    record
        .current_audits()
        .flat_map(|audit| audit.failures().map(|it| format!("{}, {}: {}", audit.methodology, it.rule, it.verdict)))
        .collect()
}

pub async fn show(
    State(gateway): Shared,
    Extension(Caller { integrator, .. }): Extension<Caller>,
    Path(id): Path<String>,
) -> Outcome<Json<DocumentShown>> {
    let reading = gateway.database.run(move |tables| {
        let document = tables.document(integrator, &id)?;
        let progress =
            tables.one("SELECT due_at NOTNULL, problem, has_arrived FROM documents WHERE id = ?", [&id], |row| {
                row.try_into()
            })?;
        Ok((document, progress.unwrap_or_default()))
    });
    let (document, (pending, problem, has_arrived)): (_, (_, _, bool)) = reading.await?;
    let mass_id = Some(document.mass_id(integrator)?).filter(|_| has_arrived);
    let (stage, failures) = match mass_id {
        Some(id) => match gateway.nodes.get(GetMassId { id }).await {
            Ok(Some(record)) => (record.stage().to_string(), failures(&record)),
            _ => ("unknown".into(), Vec::new()),
        },
        None => ("staged".into(), Vec::new()),
    };
    let draft = Draft::of(&document, &gateway.participant_key)?;
    let (missing, warnings) = (draft.missing(), draft.warnings(document.status == Status::Closed));
    Ok(Json(DocumentShown { document, missing, warnings, pending, problem, mass_id, stage, failures }))
}
