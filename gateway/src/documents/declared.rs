//! What a document says that the chain does not get, and that a verifier is asked to attest.

use daucus_runtime::mass_id::MassIdRecord;
use daucus_runtime::value::listed;
use serde::Serialize;
use serde_json::{Value, json};

use super::document::Document;
use super::shapes::{Participant, PostalAddress};
use crate::database::Tables;
use crate::failure::Outcome;

#[derive(Serialize)]
pub struct Declared {
    /// An event's name, or an actor's role.
    about: String,
    particulars: Vec<String>,
}

fn plain(value: &Value) -> Option<String> {
    (!value.is_null()).then(|| value.as_str().map_or_else(|| value.to_string(), Into::into))
}

fn who_and_where(participant: Option<&Participant>, address: Option<&PostalAddress>) -> Vec<String> {
    let who = participant.map(|it| listed(it.name.iter().chain(&it.tax_id)));
    let place = address.and_then(|it| Some(listed(json!(it).as_object()?.values().rev().filter_map(plain))));
    who.into_iter().chain(place).collect()
}

impl Tables {
    /// Nothing, for a batch that came in another way.
    pub fn declared(&self, record: &MassIdRecord) -> Outcome<Vec<Declared>> {
        let sql = "SELECT id FROM documents WHERE integrator = ? AND mass_id = ? AND has_arrived";
        let id =
            self.one(sql, (record.submitter.to_string(), record.batch.id.to_string()), |row| row.get::<_, String>(0))?;
        let Some(id) = id else { return Ok(Vec::new()) };
        let Document { head, events, .. } = self.document(record.submitter, &id)?;
        let particulars = who_and_where(head.participant.as_ref(), head.address.as_ref());
        let mut declared = vec![Declared { about: "Document".into(), particulars }];
        for event in events.into_iter().map(|kept| kept.event) {
            let mut particulars = who_and_where(event.participant.as_ref(), event.address.as_ref());
            let attributes = event.metadata.iter().flat_map(|it| &it.attributes).flatten();
            particulars.extend(attributes.filter_map(|it| Some(format!("{}: {}", it.name, plain(&it.value)?))));
            declared.push(Declared { about: event.label.unwrap_or(event.name), particulars });
        }
        declared.retain(|it| !it.particulars.is_empty());
        Ok(declared)
    }
}
