//! Bearer tokens and signed URLs, and knowing a program by them.

use axum::extract::State;
use axum::http::Method;
use axum::http::request::Parts;
use axum::{Extension, Json};
use base64::prelude::{BASE64_STANDARD, Engine};
use daucus_runtime::value::Address;
use schemars::JsonSchema;
use serde::Serialize;

use crate::access::header_of;
use crate::database::{Tables, parsed, stored};
use crate::failure::{Failure, Outcome, require};
use crate::secret::{digest, new_token};
use crate::{Gateway, Shared, limits, now};

/// The program that is calling.
#[derive(Clone)]
pub struct Caller {
    client: String,
    pub integrator: Address,
    /// The one file that a signed URL is for.
    pub file: Option<FileName>,
}

#[derive(Clone)]
pub struct FileName {
    pub document: String,
    pub name: String,
}

fn authorization<'a>(request: &'a Parts, scheme: &str) -> Option<&'a str> {
    let (given, rest) = header_of(request, "authorization")?.split_once(' ')?;
    given.eq_ignore_ascii_case(scheme).then(|| rest.trim())
}

pub async fn by_credentials(gateway: &Gateway, request: &Parts) -> Outcome<Caller> {
    let wrong = || Failure::unauthorized("give a client's id and secret, by Basic authentication");
    let pair =
        authorization(request, "basic").and_then(|text| String::from_utf8(BASE64_STANDARD.decode(text).ok()?).ok());
    let (id, secret) = pair.as_ref().and_then(|pair| pair.split_once(':')).ok_or_else(wrong)?;
    let row = (id.to_owned(), digest(secret));
    let finding = gateway.database.run(|tables| {
        let sql = "SELECT id, integrator FROM clients WHERE id = ? AND digest = ?";
        Ok(tables.one(sql, row, |row| Ok(Caller { client: row.get(0)?, integrator: parsed(row, 1)?, file: None }))?)
    });
    finding.await?.ok_or_else(wrong)
}

pub async fn by_bearer(gateway: &Gateway, request: &Parts) -> Outcome<Caller> {
    let token = authorization(request, "bearer")
        .ok_or_else(|| Failure::unauthorized("give a bearer token, from /oauth2/token"))?;
    by_token(gateway, token, None)
        .await?
        .ok_or_else(|| Failure::unauthorized("that token is unknown, has expired or is revoked"))
}

pub async fn by_url(gateway: &Gateway, request: &Parts) -> Outcome<Caller> {
    let token = request.uri.path().rsplit('/').next().unwrap_or_default();
    let caller = by_token(gateway, token, Some(request.method.to_string())).await?;
    caller.ok_or_else(|| {
        Failure::forbidden("bad_url", "that URL is not for this method, or has expired; ask for another")
    })
}

async fn by_token(gateway: &Gateway, token: &str, method: Option<String>) -> Outcome<Option<Caller>> {
    let row = (digest(token), method, stored(now()));
    let finding = gateway.database.run(|tables| {
        let sql = "SELECT client, integrator, document, file FROM tokens JOIN clients ON clients.id = client
                   WHERE tokens.digest = ? AND method IS ? AND expires_at > ? AND clients.digest NOTNULL";
        Ok(tables.one(sql, row, |row| {
            let file = Option::zip(row.get(2)?, row.get(3)?).map(|(document, name)| FileName { document, name });
            Ok(Caller { client: row.get(0)?, integrator: parsed(row, 1)?, file })
        })?)
    });
    finding.await
}

impl Tables {
    /// A bearer token or, for one thing to do to one file, the token of a signed URL.
    pub(super) fn issue_token(&self, caller: &Caller, only: Option<(Method, FileName)>) -> Outcome<String> {
        let token = new_token()?;
        let expires_at = now().plus_ms(if only.is_some() { limits::SIGNED_URL_MS } else { limits::TOKEN_MS });
        let (method, file) = only.map(|(method, file)| (method.to_string(), (file.document, file.name))).unzip();
        let (document, name) = file.unzip();
        self.change(
            "INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?)",
            (digest(&token), &caller.client, stored(expires_at), method, document, name),
        )?;
        Ok(token)
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Token {
    access_token: String,
    /// Always `Bearer`.
    token_type: &'static str,
    /// In seconds.
    expires_in: u64,
}

pub async fn grant(
    State(gateway): Shared,
    Extension(caller): Extension<Caller>,
    form: axum::body::Bytes,
) -> Outcome<Json<Token>> {
    let mut grants = form_urlencoded::parse(&form).filter(|(name, _)| name == "grant_type");
    require!(
        grants.all(|(_, grant)| grant == "client_credentials"),
        Failure::invalid("the only grant_type is client_credentials")
    );
    let access_token = gateway.database.run(move |tables| tables.issue_token(&caller, None)).await?;
    Ok(Json(Token { access_token, token_type: "Bearer", expires_in: limits::TOKEN_MS / 1_000 }))
}
