//! Signing in, by signing a challenge with the account's own key.

use axum::extract::State;
use axum::http::header;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use daucus_rpc::api::{GetAccount, ListAccounts};
use daucus_runtime::account::{Account, Authority};
use daucus_runtime::value::{Address, Hash, PublicKey, Signature};
use serde::Deserialize;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::{User, profile};
use crate::database::{parsed, stored};
use crate::failure::{Failure, Outcome, require};
use crate::secret::{digest, new_token};
use crate::{Gateway, GatewayConfig, Reply, Shared, limits, now};

/// Browsers share a cookie between the ports of a host, and `__Host-` keeps it from its sibling sites.
fn cookie_name(config: &GatewayConfig) -> String {
    if config.is_secure() { "__Host-session".into() } else { format!("session-{}", config.listen.port()) }
}

fn with_cookie(config: &GatewayConfig, token: &str, reply: impl IntoResponse) -> Response {
    let seconds = if token.is_empty() { 0 } else { limits::SESSION_MS / 1_000 };
    let secure = if config.is_secure() { "; Secure" } else { "" };
    let cookie =
        format!("{}={token}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Strict{secure}", cookie_name(config));
    ([(header::SET_COOKIE, cookie)], reply).into_response()
}

pub fn signed_out(config: &GatewayConfig) -> Response {
    with_cookie(config, "", Json(json!({})))
}

/// A session ends when its key no longer signs for its account.
pub async fn user(gateway: &Gateway, request: &Parts) -> Outcome<User> {
    let not_signed_in = || Failure::unauthorized("sign in first");
    let name = cookie_name(&gateway.config);
    let cookies = request.headers.get_all(header::COOKIE).iter().filter_map(|line| line.to_str().ok());
    let token = cookies
        .flat_map(|line| line.split(';'))
        .find_map(|cookie| cookie.trim().strip_prefix(&name)?.strip_prefix('='));
    let session = digest(token.ok_or_else(not_signed_in)?);
    let finding = gateway.database.run(move |tables| {
        let sql = "SELECT address, key FROM sessions WHERE digest = ? AND expires_at > ?";
        let user = |row: &rusqlite::Row| {
            Ok(User { address: parsed(row, 0)?, key: parsed(row, 1)?, account: None, session: session.clone() })
        };
        Ok(tables.one(sql, (&session, stored(now())), user)?)
    });
    let user = finding.await?.ok_or_else(not_signed_in)?;
    let account = gateway.nodes.get(GetAccount { address: user.address }).await?;
    require!(account.as_ref().is_none_or(|account| signs_alone(&user.key, account)), not_signed_in());
    Ok(User { account, ..user })
}

fn signs_alone(key: &PublicKey, account: &Account) -> bool {
    account.authority.threshold == 1 && account.authority.keys.contains(key)
}

pub async fn challenge(State(gateway): Shared) -> Reply {
    let challenge = new_token()?;
    let row = (digest(&challenge), stored(now().plus_ms(limits::CHALLENGE_MS)));
    gateway.database.run(|tables| Ok(tables.change("INSERT INTO challenges VALUES (?, ?)", row)?)).await?;
    Ok(Json(json!({ "challenge": challenge })))
}

#[derive(Deserialize)]
pub struct SignIn {
    key: PublicKey,
    challenge: String,
    signature: Signature,
    account: Option<Address>,
}

pub async fn sign_in(State(gateway): Shared, Json(it): Json<SignIn>) -> Outcome<Response> {
    // With the origin in it, what was signed for another gateway is of no use here.
    let signed = Hash(Sha256::digest(format!("daucus/sign-in\n{}\n{}", gateway.config.origin, it.challenge)).into());
    require!(it.key.verifies(&signed, &it.signature), Failure::unauthorized("the signature is not that key's"));
    let account = account_of(&gateway, it.key, it.account).await?;
    let address = account.as_ref().map_or_else(|| Authority::single(it.key).address(), |account| account.address);
    let token = new_token()?;
    let user = User { address, key: it.key, account, session: digest(&token) };
    let row =
        (user.session.clone(), address.to_string(), it.key.to_string(), stored(now().plus_ms(limits::SESSION_MS)));
    let opening = gateway.database.run(move |tables| {
        let used = tables.change(
            "DELETE FROM challenges WHERE digest = ? AND expires_at > ?",
            (digest(&it.challenge), stored(now())),
        )?;
        require!(used == 1, Failure::unauthorized("that challenge is used, or has expired"));
        tables.change("UPDATE people SET key = ? WHERE address = ?", (&row.2, &row.1))?;
        Ok(tables.change("INSERT INTO sessions VALUES (?, ?, ?, ?)", row)?)
    });
    opening.await?;
    Ok(with_cookie(&gateway.config, &token, profile::of(&gateway, &user).await?))
}

/// `None` for a newcomer. A key's own account comes first, and then the one that it last signed in to, so that nobody can
/// draw it into another by listing it there.
async fn account_of(gateway: &Gateway, key: PublicKey, named: Option<Address>) -> Outcome<Option<Account>> {
    let own = Authority::single(key).address();
    let mut account = gateway.nodes.get(GetAccount { address: named.unwrap_or(own) }).await?;
    require!(account.is_some() || named.is_none_or(|named| named == own), Failure::not_found("such account"));
    if account.is_none() {
        let last = gateway.database.run(move |tables| {
            Ok(tables.one("SELECT address FROM people WHERE key = ?", [key.to_string()], |row| parsed(row, 0))?)
        });
        if let Some(address) = last.await? {
            account = gateway.nodes.get(GetAccount { address }).await?;
        } else {
            let mut listing = gateway.nodes.list(ListAccounts { key: Some(key), ..Default::default() }).await?;
            require!(
                listing.len() < 2,
                Failure::conflict("several_accounts", "that key signs for several accounts; name one")
            );
            account = listing.pop();
        }
    }
    if let Some(account) = &account {
        require!(
            account.authority.keys.contains(&key),
            Failure::forbidden("replaced_key", "that key no longer signs for its account")
        );
        require!(
            signs_alone(&key, account),
            Failure::forbidden("several_signers", "that account needs several signatures; use the command line")
        );
    }
    Ok(account)
}

pub async fn sign_out(State(gateway): Shared, Extension(user): Extension<User>) -> Outcome<Response> {
    gateway
        .database
        .run(move |tables| Ok(tables.change("DELETE FROM sessions WHERE digest = ?", [user.session])?))
        .await?;
    Ok(signed_out(&gateway.config))
}

pub async fn sign_out_everywhere(State(gateway): Shared, Extension(user): Extension<User>) -> Outcome<Response> {
    let address = user.address.to_string();
    gateway.database.run(|tables| Ok(tables.change("DELETE FROM sessions WHERE address = ?", [address])?)).await?;
    Ok(signed_out(&gateway.config))
}
