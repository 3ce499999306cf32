//! Exporting and erasing what the gateway keeps about someone.

use axum::Extension;
use axum::extract::State;
use axum::response::Response;
use daucus_rpc::api::ListWithdrawals;
use daucus_runtime::value::Address;
use serde_json::json;

use super::{User, note_new_members, payment_reference, sessions};
use crate::database::{Tables, parsed, stored, time};
use crate::failure::{Failure, Outcome, require};
use crate::pages::download;
use crate::{Gateway, Shared, limits, now};

/// Every table that has a column `address`.
const PERSONAL_TABLES: [&str; 4] = ["people", "lockers", "sessions", "payout_details"];
const DOCUMENTS_AT_ONCE: i64 = 500;

pub async fn export(State(gateway): Shared, Extension(User { address, .. }): Extension<User>) -> Outcome<Response> {
    let reading = gateway.database.run(move |tables| {
        Ok(json!({
            "address": address,
            "payment_reference": payment_reference(address),
            "application": tables.application(address)?,
            "passkeys": tables.passkeys(address)?,
            "sessions_end_at": tables.all("SELECT expires_at FROM sessions WHERE address = ?", [address.to_string()], |row| time(row, 0))?,
            "api_clients": tables.all("SELECT name FROM clients WHERE integrator = ?", [address.to_string()], |row| row.get::<_, String>(0))?,
            "payout_details": tables.payout_details(address)?,
        }))
    });
    let mut all = reading.await?;
    let mut documents = Vec::new();
    let mut after = String::new();
    // A part at a time, so that the others' requests go on meanwhile.
    loop {
        let part = gateway.database.run(move |tables| tables.documents_of(address, &after, DOCUMENTS_AT_ONCE)).await?;
        let Some((last, _)) = part.last() else { break };
        after = last.clone();
        documents.extend(part.into_iter().map(|(_, document)| document));
    }
    all["documents"] = json!(documents);
    Ok(download("my-data.json", "application/json", serde_json::to_vec_pretty(&all)?))
}

pub async fn erase(State(gateway): Shared, Extension(User { address, .. }): Extension<User>) -> Outcome<Response> {
    let withdrawals = gateway.nodes.list(ListWithdrawals { account: Some(address), ..Default::default() }).await?;
    require!(
        !withdrawals.iter().any(|it| it.status.is_open()),
        Failure::conflict("payout_open", "a withdrawal is still to be paid, and the treasurer needs its details")
    );
    let erasing = gateway.database.erase(move |tables| {
        tables.erase_integrator(address)?;
        forget(tables, address)
    });
    erasing.await?;
    Ok(sessions::signed_out(&gateway.config))
}

fn forget(tables: &Tables, address: Address) -> Outcome<()> {
    for table in PERSONAL_TABLES {
        tables.change(&format!("DELETE FROM {table} WHERE address = ?"), [address.to_string()])?;
    }
    Ok(())
}

pub async fn forget_old_applications(gateway: &Gateway) -> Outcome<()> {
    note_new_members(gateway).await?;
    let forgetting = gateway.database.run(|tables| {
        let sql = "SELECT address FROM people WHERE NOT is_member AND applied_at < ?";
        let old = tables.all(sql, [stored(now().minus_ms(limits::APPLICATION_MS))], |row| parsed(row, 0))?;
        old.into_iter().try_for_each(|address| forget(tables, address))
    });
    forgetting.await
}
