//! Applying for an account, and what a page is told of whoever has signed in.

use axum::extract::State;
use axum::{Extension, Json};
use daucus_rpc::api::{ListParticipants, ListRewards};
use daucus_runtime::account::Role;
use daucus_runtime::credit::Asset;
use daucus_runtime::reward::Payee;
use daucus_runtime::value::{Address, Country, Name, Timestamp};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{User, payment_reference};
use crate::database::{Tables, stored, time};
use crate::failure::{Failure, Outcome, require};
use crate::secret::digest;
use crate::{Gateway, Reply, Shared, limits, now};

const DESKS: [Role; 4] = [Role::Registrar, Role::Treasurer, Role::Verifier, Role::Integrator];

/// What someone gave when they applied, and what their invitation said.
#[derive(Serialize)]
pub struct Application {
    name: String,
    country: String,
    applied_at: Timestamp,
    participant: Option<String>,
    size: Option<String>,
    declined_because: Option<String>,
}

impl Tables {
    pub fn application(&self, address: Address) -> rusqlite::Result<Option<Application>> {
        let sql = "SELECT name, country, applied_at, participant, declined_because, size FROM people WHERE address = ?";
        self.one(sql, [address.to_string()], |row| {
            Ok(Application {
                name: row.get(0)?,
                country: row.get(1)?,
                applied_at: time(row, 2)?,
                participant: row.get(3)?,
                declined_because: row.get(4)?,
                size: row.get(5)?,
            })
        })
    }

    pub fn passkeys(&self, address: Address) -> rusqlite::Result<Vec<Value>> {
        self.all("SELECT number, label, added_at FROM lockers WHERE address = ?", [address.to_string()], |row| {
            Ok(json!({ "number": row.get::<_, i64>(0)?, "label": row.get::<_, String>(1)?, "added_at": time(row, 2)? }))
        })
    }
}

pub async fn me(State(gateway): Shared, Extension(user): Extension<User>) -> Reply {
    of(&gateway, &user).await
}

pub async fn of(gateway: &Gateway, user: &User) -> Reply {
    let address = user.address;
    let (application, passkeys) =
        gateway.database.run(move |tables| Ok((tables.application(address)?, tables.passkeys(address)?))).await?;
    let account = user.account.as_ref();
    let declined_because =
        application.as_ref().filter(|_| account.is_none()).and_then(|it| it.declined_because.as_ref());
    let status = match (account, &application, declined_because) {
        (Some(_), ..) => "member",
        (.., Some(_)) => "declined",
        (_, Some(_), _) => "applied",
        _ => "new",
    };
    let mut desks: Vec<_> = DESKS.into_iter().filter(|role| user.acts_as(*role)).map(|role| role.to_string()).collect();
    if user.is_of_the_council(gateway).await? {
        desks.push("council".into());
    }
    Ok(Json(json!({
        "address": address,
        "status": status,
        "name": application.as_ref().map(|it| &it.name),
        "country": account.map(|it| it.country.to_string()).or(application.as_ref().map(|it| it.country.clone())),
        "declined_because": declined_because,
        "frozen": account.is_some_and(|it| it.frozen),
        "desks": desks,
        "is_payee": is_payee(gateway, address).await?,
        "usdc": user.balance(gateway, Asset::Usdc).await?,
        "payment_reference": payment_reference(address),
        "passkeys": passkeys,
    })))
}

async fn is_payee(gateway: &Gateway, account: Address) -> Outcome<bool> {
    let linked = ListParticipants { account: Some(account), limit: Some(1), ..Default::default() };
    let earned = ListRewards { payee: Some(Payee::Account(account)), limit: Some(1), ..Default::default() };
    Ok(!gateway.nodes.call(&linked).await?.items.is_empty() || !gateway.nodes.call(&earned).await?.items.is_empty())
}

#[derive(Deserialize)]
pub struct Invitation {
    token: String,
}

fn no_invitation() -> Failure {
    Failure::not_found("such invitation; it may be used, or have expired")
}

pub async fn invitation(State(gateway): Shared, Json(Invitation { token }): Json<Invitation>) -> Reply {
    let finding = gateway.database.run(move |tables| {
        let sql = "SELECT name, country, participant NOTNULL FROM invitations WHERE digest = ? AND expires_at > ?";
        Ok(tables.one(sql, (digest(&token), stored(now())), |row| <(String, String, bool)>::try_from(row))?)
    });
    let (name, country, is_payee) = finding.await?.ok_or_else(no_invitation)?;
    Ok(Json(json!({ "name": name, "country": country, "is_payee": is_payee })))
}

#[derive(Deserialize)]
pub struct Form {
    name: Name,
    country: Country,
    invitation: Option<String>,
}

/// A form that is sent again changes nothing, so a lost reply does not cost its invitation. A member keeps the name
/// that was approved.
pub async fn apply(State(gateway): Shared, Extension(user): Extension<User>, Json(form): Json<Form>) -> Reply {
    let (address, key, is_member) = (user.address, user.key, user.account.is_some());
    let applying = gateway.database.run(move |tables| {
        let earlier = tables.application(address)?;
        let waiting = tables.count("SELECT count(*) FROM people WHERE NOT is_member AND declined_because ISNULL", [])?;
        let has_room = waiting < limits::WAITING_APPLICATIONS || earlier.is_some() || form.invitation.is_some() || is_member;
        require!(has_room, Failure::conflict("too_many_applications", "too many applications are waiting; ask for an invitation"));
        let mut link: (Option<String>, Option<String>) = (None, None);
        if let Some(token) = &form.invitation {
            require!(!is_member, Failure::conflict("already_a_member", "you have an account; ask the registrar to link it"));
            let sql = "DELETE FROM invitations WHERE digest = ? AND expires_at > ? RETURNING participant, size";
            let taken = tables.one(sql, (digest(token), stored(now())), |row| row.try_into())?;
            link = taken.or(earlier.map(|_| link)).ok_or_else(no_invitation)?;
        }
        let sql = "INSERT INTO people (address, key, name, country, applied_at, participant, size, is_member) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
                   ON CONFLICT (address) DO UPDATE SET name = excluded.name, country = excluded.country, applied_at = excluded.applied_at, declined_because = NULL,
                   participant = coalesce(excluded.participant, participant), size = coalesce(excluded.size, size) WHERE NOT excluded.is_member";
        let row = (address.to_string(), key.to_string(), &*form.name, form.country.to_string(), stored(now()), link.0, link.1, is_member);
        Ok(tables.change(sql, row)?)
    });
    applying.await?;
    of(&gateway, &user).await
}
