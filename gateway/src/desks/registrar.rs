//! Applications, invitations, and finding the participant that a name stands for.

use axum::Json;
use axum::extract::{Path, State};
use daucus_rpc::api::{GetParticipant, ListBatchLines};
use daucus_runtime::participant::BusinessSize;
use daucus_runtime::value::{Address, Country, Name, Note};
use serde::Deserialize;
use serde_json::json;

use crate::database::{stored, time};
use crate::failure::{Failure, require};
use crate::people::note_new_members;
use crate::secret::{digest, new_token};
use crate::{Reply, Shared, limits, now};

pub async fn applications(State(gateway): Shared) -> Reply {
    note_new_members(&gateway).await?;
    let participant_key = gateway.participant_key.clone();
    let listing = gateway.database.run(move |tables| {
        let sql = "SELECT address, key, name, country, applied_at, participant, size FROM people
                   WHERE NOT is_member AND declined_because IS NULL ORDER BY participant IS NULL, applied_at";
        Ok(tables.all(sql, [], |row| {
            let text = |column| row.get::<_, Option<String>>(column);
            let size = text(6)?;
            let participant =
                text(5)?.map(|name| json!({ "id": participant_key.id(&name).ok(), "name": name, "size": size }));
            Ok(json!({
                "address": text(0)?,
                "key": text(1)?,
                "name": text(2)?,
                "country": text(3)?,
                "applied_at": time(row, 4)?,
                "participant": participant,
            }))
        })?)
    });
    Ok(Json(json!({ "applications": listing.await? })))
}

#[derive(Deserialize)]
pub struct Decline {
    reason: Note,
}

pub async fn decline(State(gateway): Shared, Path(address): Path<Address>, Json(it): Json<Decline>) -> Reply {
    // The invitation is spent, so applying again must not bring its participant back.
    let sql =
        "UPDATE people SET declined_because = ?, participant = NULL, size = NULL WHERE address = ? AND NOT is_member";
    let declined =
        gateway.database.run(move |tables| Ok(tables.change(sql, (&*it.reason, address.to_string()))?)).await?;
    require!(declined == 1, Failure::not_found("such application"));
    Ok(Json(json!({})))
}

pub async fn members(State(gateway): Shared) -> Reply {
    note_new_members(&gateway).await?;
    let listing = gateway.database.run(|tables| {
        Ok(tables.all("SELECT address, name, country FROM people WHERE is_member ORDER BY name", [], |row| {
            let (address, name, country): (String, String, String) = row.try_into()?;
            Ok(json!({ "address": address, "name": name, "country": country }))
        })?)
    });
    Ok(Json(json!({ "members": listing.await? })))
}

pub async fn invitations(State(gateway): Shared) -> Reply {
    let listing = gateway.database.run(|tables| {
        let sql = "SELECT number, name, country, participant, expires_at FROM invitations WHERE expires_at > ? ORDER BY number DESC";
        Ok(tables.all(sql, [stored(now())], |row| {
            let (number, name, country, participant): (i64, String, String, Option<String>) = row.try_into()?;
            Ok(json!({ "number": number, "name": name, "country": country, "participant": participant, "expires_at": time(row, 4)? }))
        })?)
    });
    Ok(Json(json!({ "invitations": listing.await? })))
}

#[derive(Deserialize)]
pub struct Invitee {
    name: Name,
    country: Country,
    /// Its name or tax number, as the tickets give it.
    participant: Option<Name>,
    size: Option<BusinessSize>,
}

pub async fn invite(State(gateway): Shared, Json(it): Json<Invitee>) -> Reply {
    it.participant.iter().try_for_each(|name| gateway.participant_key.id(name).map(drop)).map_err(Failure::invalid)?;
    require!(
        it.participant.is_none() || it.size.is_some(),
        Failure::invalid("say whether the participant is small or large")
    );
    let token = new_token()?;
    let size = it.size.map(|size| size.to_string());
    let kept = digest(&token);
    let inviting = gateway.database.run(move |tables| {
        let sql = "INSERT INTO invitations (digest, name, country, participant, size, expires_at) VALUES (?, ?, ?, ?, ?, ?) RETURNING number";
        let expires_at = stored(now().plus_ms(limits::INVITATION_MS));
        Ok(tables.count(sql, (kept, &*it.name, it.country.to_string(), it.participant.as_deref(), size, expires_at))?)
    });
    // A browser keeps what follows the # to itself, so the token reaches no proxy's log.
    Ok(Json(json!({ "number": inviting.await?, "url": format!("{}/#/invitation/{token}", gateway.config.origin) })))
}

pub async fn withdraw_invitation(State(gateway): Shared, Path(number): Path<i64>) -> Reply {
    let deleted = gateway
        .database
        .run(move |tables| Ok(tables.change("DELETE FROM invitations WHERE number = ?", [number])?))
        .await?;
    require!(deleted == 1, Failure::not_found("such invitation"));
    Ok(Json(json!({})))
}

#[derive(Deserialize)]
pub struct Named {
    name: Name,
}

pub async fn participant(State(gateway): Shared, Json(Named { name }): Json<Named>) -> Reply {
    let id = gateway.participant_key.id(&name).map_err(Failure::invalid)?;
    let loads =
        gateway.nodes.call(&ListBatchLines { participant: Some(id), limit: Some(1), ..Default::default() }).await?;
    let registered = gateway.nodes.get(GetParticipant { id }).await?;
    Ok(Json(json!({ "id": id, "registered": registered, "has_loads": !loads.items.is_empty() })))
}
