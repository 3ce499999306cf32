//! The OpenAPI document of the integrators' API. Its schemas are made from the types that are read and written.

use axum::Json;
use axum::extract::State;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::requests::DocumentShown;
use super::shapes::{DocumentMade, EventList, EventListMade, EventMade, NewDocument, NewEvent, SignedUrl};
use super::tokens::Token;
use crate::Shared;
use crate::failure::Failure;

const FAILURES: [(&str, &str); 8] = [
    ("400", "The request is malformed, or what it says cannot be so"),
    ("401", "The credentials or the token are missing, wrong, expired or revoked"),
    ("403", "The signed URL is not for this"),
    ("404", "This integrator has no such thing"),
    ("409", "The document's state does not allow it"),
    ("413", "The request is too large"),
    ("429", "Too many requests; see Retry-After"),
    ("503", "Try again shortly"),
];

struct Schemas(SchemaGenerator);

impl Schemas {
    fn of<T: JsonSchema>(&mut self) -> Value {
        self.0.subschema_for::<T>().into()
    }

    fn operation(
        &mut self,
        id: &str,
        summary: &str,
        path: &[&str],
        body: Option<Value>,
        (status, reply): (&str, Value),
    ) -> Value {
        let content = |schema| json!({ "application/json": { "schema": schema } });
        let mut responses =
            Map::from_iter([(status.into(), json!({ "description": "Done", "content": content(reply) }))]);
        for (status, description) in FAILURES {
            responses
                .insert(status.into(), json!({ "description": description, "content": content(self.of::<Failure>()) }));
        }
        let parameter = |name| json!({ "name": name, "in": "path", "required": true, "schema": { "type": "string", "minLength": 1 } });
        let parameters: Vec<_> = path.iter().map(parameter).collect();
        let mut operation =
            json!({ "operationId": id, "summary": summary, "parameters": parameters, "responses": responses });
        if let Some(body) = body {
            operation["requestBody"] = json!({ "required": true, "content": content(body) });
        }
        operation
    }
}

pub async fn document(State(gateway): Shared) -> Json<Value> {
    let settings = SchemaSettings::draft2020_12().with(|it| it.definitions_path = "/components/schemas".into());
    let mut it = Schemas(settings.into_generator());
    let events = json!({ "anyOf": [it.of::<NewEvent>(), it.of::<Vec<NewEvent>>(), it.of::<EventList>()] });
    let events_made = json!({ "anyOf": [it.of::<EventMade>(), it.of::<Vec<EventMade>>(), it.of::<EventListMade>()] });
    let [token, new, made, shown, url] = [
        it.of::<Token>(),
        it.of::<NewDocument>(),
        it.of::<DocumentMade>(),
        it.of::<DocumentShown>(),
        it.of::<SignedUrl>(),
    ];

    let mut grant = it.operation("getToken", "Get a bearer token of an hour", &[], None, ("200", token));
    let form = json!({ "type": "object", "properties": { "grant_type": { "const": "client_credentials" } } });
    grant["requestBody"] = json!({ "content": { "application/x-www-form-urlencoded": { "schema": form } } });
    grant["security"] = json!([{ "client": [] }]);
    let mut create = it.operation("createDocument", "Start a batch", &[], Some(new), ("201", made));
    let link =
        |operation| (operation, json!({ "operationId": operation, "parameters": { "id": "$response.body#/id" } }));
    create["responses"]["201"]["links"] = ["getDocument", "addEvents", "getUploadUrl"].into_iter().map(link).collect();
    let file = ["id", "fileName"];
    let paths = json!({
        "/oauth2/token": { "post": grant },
        "/documents": { "post": create },
        "/documents/{id}": { "get": it.operation("getDocument", "Read a document, with its MassID and stage", &["id"], None, ("200", shown)) },
        "/documents/{id}/events": {
            "post": it.operation("addEvents", "Add one event, or all of a list", &["id"], Some(events.clone()), ("201", events_made.clone())),
        },
        "/documents/events": {
            "post": it.operation("addEventsToAny", "The same, for the documents that the body names", &[], Some(events), ("201", events_made)),
        },
        "/documents/{id}/attachments/{fileName}": {
            "put": it.operation("getUploadUrl", "Get a URL to PUT a file of up to 10 MB to", &file, None, ("200", url.clone())),
            "get": it.operation("getDownloadUrl", "Get a URL to GET a file from", &file, None, ("200", url)),
        },
    });
    Json(json!({
        "openapi": "3.1.0",
        "info": { "title": "Daucus integrators' API", "version": "1", "description": "Each path is also served under /v1." },
        "servers": [{ "url": gateway.config.origin }],
        "security": [{ "token": [] }],
        "paths": paths,
        "components": {
            "schemas": it.0.take_definitions(true),
            "securitySchemes": { "client": { "type": "http", "scheme": "basic" }, "token": { "type": "http", "scheme": "bearer" } },
        },
    }))
}
