//! Keys that a browser has encrypted under a passkey. The passkey gives both the locker's id and what opens it, and the
//! gateway learns only the first.

use axum::extract::{Path, State};
use axum::{Extension, Json};
use daucus_runtime::value::{Bytes, Hash, Name};
use serde::Deserialize;
use serde_json::json;

use super::{User, profile};
use crate::database::stored;
use crate::failure::{Failure, require};
use crate::secret::digest;
use crate::{Reply, Shared, limits, now};

#[derive(Deserialize)]
pub struct Named {
    id: Hash,
}

pub async fn open(State(gateway): Shared, Json(Named { id }): Json<Named>) -> Reply {
    let sql = "SELECT sealed FROM lockers WHERE digest = ?";
    let finding = gateway
        .database
        .run(move |tables| Ok(tables.one(sql, [digest(&id.to_string())], |row| row.get::<_, String>(0))?));
    Ok(Json(json!({ "sealed": finding.await?.ok_or_else(|| Failure::not_found("account with that passkey"))? })))
}

#[derive(Deserialize)]
pub struct Locker {
    id: Hash,
    sealed: Bytes,
    label: Name,
}

pub async fn add(State(gateway): Shared, Extension(user): Extension<User>, Json(it): Json<Locker>) -> Reply {
    require!(it.sealed.0.len() <= limits::LOCKER_BYTES, Failure::invalid("the sealed key is too long"));
    let address = user.address.to_string();
    let is_member = user.account.is_some();
    let adding = gateway.database.run(move |tables| {
        let has_applied = tables.count("SELECT count(*) FROM people WHERE address = ?", [&address])? > 0;
        require!(is_member || has_applied, Failure::conflict("apply_first", "apply for an account first"));
        let row = (digest(&it.id.to_string()), &address, it.sealed.to_string(), &*it.label, stored(now()));
        let sql = "INSERT INTO lockers (digest, address, sealed, label, added_at) VALUES (?, ?, ?, ?, ?)
                   ON CONFLICT (digest) DO UPDATE SET sealed = excluded.sealed, label = excluded.label WHERE address = excluded.address";
        require!(tables.change(sql, row)? == 1, Failure::conflict("passkey_taken", "that passkey opens another account"));
        let count = tables.count("SELECT count(*) FROM lockers WHERE address = ?", [&address])?;
        require!(count <= limits::PASSKEYS, Failure::conflict("too_many_passkeys", "remove a passkey first"));
        Ok(())
    });
    adding.await?;
    profile::of(&gateway, &user).await
}

pub async fn remove(State(gateway): Shared, Extension(user): Extension<User>, Path(number): Path<i64>) -> Reply {
    let row = (number, user.address.to_string());
    let removing = gateway.database.erase(|tables| {
        require!(
            tables.change("DELETE FROM lockers WHERE number = ? AND address = ?", row)? == 1,
            Failure::not_found("such passkey")
        );
        Ok(())
    });
    removing.await?;
    profile::of(&gateway, &user).await
}
