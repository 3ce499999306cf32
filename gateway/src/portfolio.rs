//! A member's credits, offers and receipts.

use axum::extract::{Path, State};
use axum::response::Response;
use axum::{Extension, Json};
use daucus_client::NameList;
use daucus_client::reports::{ReceiptPdf, held_by, lines_of};
use daucus_rpc::api::{GetLinkedReceipt, GetRetirement, ListAvailability, ListRetirements};
use daucus_runtime::credit::Asset;
use daucus_runtime::retirement::RetirementId;
use daucus_runtime::value::Amount;
use serde_json::json;

use crate::failure::{Failure, Outcome, require};
use crate::pages::download;
use crate::people::User;
use crate::{Reply, Shared, limits};

pub async fn overview(State(gateway): Shared, Extension(user): Extension<User>) -> Reply {
    let nodes = &gateway.nodes;
    let mut offers = nodes.list(ListAvailability::default()).await?;
    offers.retain(|it| it.offer.seller == user.address.into());
    let latest = ListRetirements {
        account: Some(user.address),
        limit: Some(limits::ROWS),
        descending: true,
        ..Default::default()
    };
    let latest = nodes.call(&latest).await?;
    let lines = lines_of(nodes, &latest.items).await?;
    let mut receipts = Vec::new();
    for retirement in &latest.items {
        let own = || lines.iter().filter(|line| line.retirement == Some(retirement.id));
        let standing = Amount::total(own().filter(|line| !line.revoked).map(|line| line.amount))?;
        let mut at_home = None;
        if own().any(|line| line.link.is_some()) {
            at_home = nodes.get(GetLinkedReceipt { retirement: retirement.id }).await?.map(|linked| linked.status);
        }
        receipts.push(json!({
            "retirement": retirement,
            "unit": own().next().map(|line| line.unit),
            "revoked": retirement.amount.beyond(standing),
            "pending_at_source": own().any(|line| line.pending_at_source),
            "at_home": at_home,
        }));
    }
    Ok(Json(json!({
        "usdc": user.balance(&gateway, Asset::Usdc).await?,
        "holdings": held_by(nodes, user.address.into()).await?,
        "offers": offers,
        "receipts": receipts,
        "more_receipts": latest.next.is_some(),
    })))
}

pub async fn certificate(
    State(gateway): Shared,
    Extension(user): Extension<User>,
    Path(id): Path<u64>,
) -> Outcome<Response> {
    let id = RetirementId(id);
    let retirement = gateway.nodes.get(GetRetirement { id }).await?;
    require!(retirement.is_some_and(|it| it.account == user.address), Failure::not_found("such receipt of yours"));
    let drawing = gateway.heavy(async move |gateway| {
        Ok(ReceiptPdf::of(&gateway.nodes, id, None, gateway.config.explorer(), None, &NameList::default()).await?)
    });
    Ok(download(&format!("retirement-{id}.pdf"), "application/pdf", drawing.await?.bytes))
}
