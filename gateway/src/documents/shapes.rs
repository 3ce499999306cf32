//! The API's JSON, in the shape that the Carrot Network publishes. Fields that are not here are passed over.

use daucus_runtime::value::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// A business. None of this reaches the chain, which gets only a keyed hash.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Participant {
    pub name: Option<String>,
    pub country_code: Option<String>,
    /// Its participant id is made from this or, without it, from its name.
    pub tax_id: Option<String>,
    pub tax_id_type: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
}

/// Only the country and the state reach the chain.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PostalAddress {
    /// Such as `BR`.
    pub country_code: Option<String>,
    /// Used if it is a code, such as `DF` or `BR-DF`.
    pub country_state: Option<String>,
    #[serde(flatten)]
    pub rest: Map<String, Value>,
}

/// A batch of waste.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NewDocument {
    /// `MassID`.
    #[schemars(example = &"MassID")]
    pub category: String,
    /// The broad kind of waste.
    #[serde(rename = "type")]
    #[schemars(example = &"Organic")]
    pub material: String,
    #[schemars(example = &"Wood and Wood Products")]
    pub subtype: String,
    /// `kg`, which it is if left out. `measureUnit` is taken too.
    #[schemars(example = &"kg")]
    pub measurement_unit: Option<String>,
    #[serde(skip_serializing)]
    #[schemars(example = &"kg")]
    pub measure_unit: Option<String>,
    /// The ticket. It is public, and no two of an integrator's documents may share one.
    pub external_id: Option<String>,
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub external_created_at: Option<Timestamp>,
    pub participant: Option<Participant>,
    /// Where the waste came from.
    pub address: Option<PostalAddress>,
    /// A request that repeats one gets the first reply, and changes nothing.
    pub deduplication_id: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Attribute {
    pub name: String,
    #[serde(default)]
    pub value: Value,
    /// If false, a Document Number is kept off the chain.
    pub is_public: Option<bool>,
    /// The unit of a weight, which must be kilograms.
    pub format: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Metadata {
    pub attributes: Option<Vec<Attribute>>,
}

/// Something that happened to a batch, or to its document.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NewEvent {
    /// ACTOR, Pick-up, Transport Manifest, Weighing, Drop-off, Sorting, Recycled, Recycling Manifest, CLOSE or CANCEL.
    #[schemars(example = &"Pick-up")]
    pub name: String,
    /// An ACTOR's role: Waste Generator, Hauler, Processor, Recycler or Integrator.
    pub label: Option<String>,
    /// A Weighing's net kilograms.
    pub value: Option<Value>,
    /// When it happened, with its offset from UTC. Each step of custody needs one.
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub external_created_at: Option<Timestamp>,
    pub participant: Option<Participant>,
    pub address: Option<PostalAddress>,
    pub metadata: Option<Metadata>,
    /// An event that repeats one of this document's gets the first reply, and changes nothing.
    pub deduplication_id: Option<String>,
    /// Which document it is for, where the path does not say.
    #[serde(skip_serializing)]
    pub document_id: Option<String>,
}

/// Several events of one document, which may be new.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EventList {
    pub document_id: Option<String>,
    pub document: Option<NewDocument>,
    pub events: Vec<NewEvent>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum Status {
    Open,
    Closed,
    Cancelled,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DocumentMade {
    pub id: String,
    pub external_id: Option<String>,
    pub created_at: Timestamp,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EventMade {
    pub id: String,
    pub document_id: String,
    pub name: String,
    pub created_at: Timestamp,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EventListMade {
    pub document_id: Option<String>,
    pub events: Vec<EventMade>,
}

#[derive(Serialize, JsonSchema)]
pub struct SignedUrl {
    /// It needs no token, and lasts 15 minutes.
    pub url: String,
}
