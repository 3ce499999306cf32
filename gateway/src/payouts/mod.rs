//! What a payee's loads have earned, what it is owed, and the claims that would pay it.

pub mod details;

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use axum::extract::State;
use axum::{Extension, Json};
use daucus_client::lookup::{self, fetch};
use daucus_rpc::Client;
use daucus_rpc::api::{BatchLine, GetCertificate, GetPurchase, ListBatchLines, ListWithdrawals, Reward};
use daucus_runtime::action::Action;
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::credit::Asset;
use daucus_runtime::reward::Payee;
use daucus_runtime::value::Amount;
use serde_json::json;

use crate::failure::Outcome;
use crate::people::User;
use crate::{Reply, Shared, limits};

fn worth<'a>(rewards: impl IntoIterator<Item = &'a Reward>) -> Outcome<Amount> {
    Ok(Amount::total(rewards.into_iter().map(|it| it.claim.allocation.amount.beyond(it.forfeited)))?)
}

pub async fn overview(State(gateway): Shared, Extension(user): Extension<User>) -> Reply {
    let nodes = &gateway.nodes;
    let address = user.address;
    let payees = lookup::payees_of(nodes, address).await?;
    let rewards = lookup::rewards(nodes, payees.clone(), None).await?;
    let (paid, owed): (Vec<_>, Vec<_>) = rewards.iter().partition(|it| it.claimed);
    let claims: Vec<_> =
        owed.iter().copied().filter(|it| it.forfeited < it.claim.allocation.amount).take(limits::ROWS).collect();

    let batches = latest_batches(nodes, &payees).await?;
    let earned = earned_by_certificate(nodes, &batches, &rewards).await?;
    let mut loads = Vec::new();
    for BatchLine { mass_id, ticket, at, weight_kg, stage, credits, .. } in &batches {
        let earned = Amount::total(credits.iter().filter_map(|it| earned.get(&it.certificate).copied()))?;
        loads.push(json!({ "mass_id": mass_id, "ticket": ticket, "at": at, "weight_kg": weight_kg, "stage": stage, "earned": earned }));
    }
    let withdrawals =
        ListWithdrawals { account: Some(address), limit: Some(limits::ROWS), descending: true, ..Default::default() };
    Ok(Json(json!({
        "earned": worth(&rewards)?,
        "paid": worth(paid)?,
        "owed": worth(owed)?,
        "usdc": user.balance(&gateway, Asset::Usdc).await?,
        "loads": loads,
        "claims": claims.iter().map(|it| Action::from(it.claim.clone())).collect::<Vec<_>>(),
        "claimed_by_these": worth(claims)?,
        "withdrawals": nodes.call(&withdrawals).await?.items,
        "details": gateway.database.run(move |tables| tables.payout_details(address)).await?.first(),
    })))
}

async fn latest_batches(nodes: &Client, payees: &[Payee]) -> Outcome<Vec<BatchLine>> {
    let mut batches = Vec::new();
    for payee in payees {
        let Payee::Participant(id) = *payee else { continue };
        let list =
            ListBatchLines { participant: Some(id), limit: Some(limits::ROWS), descending: true, ..Default::default() };
        batches.extend(nodes.call(&list).await?.items);
    }
    batches.sort_by_key(|batch| std::cmp::Reverse((batch.at, batch.mass_id)));
    batches.dedup_by_key(|batch| batch.mass_id);
    batches.truncate(limits::ROWS);
    Ok(batches)
}

/// What the sales of these batches' credits have allocated, before any forfeit.
async fn earned_by_certificate(
    nodes: &Client,
    batches: &[BatchLine],
    rewards: &[Reward],
) -> Outcome<BTreeMap<CertificateId, Amount>> {
    let credits = || batches.iter().flat_map(|batch| &batch.credits);
    let wanted: BTreeSet<_> = credits().map(|it| it.certificate).collect();
    let Some(first_issued) = credits().map(|it| it.issued_at).min() else { return Ok(BTreeMap::new()) };
    let mut by_purchase = BTreeMap::<_, Vec<_>>::new();
    rewards.iter().for_each(|it| by_purchase.entry(it.claim.purchase).or_default().push(&it.claim.allocation));

    let mut certificates = BTreeMap::new();
    let mut earned = BTreeMap::<_, Amount>::new();
    for (id, allocations) in by_purchase.into_iter().rev() {
        let purchase = fetch(nodes, GetPurchase { id }).await?;
        if purchase.at < first_issued {
            break;
        }
        for id in
            purchase.lines().map(|line| line.certificate).filter(|id| wanted.contains(id)).collect::<BTreeSet<_>>()
        {
            let certificate = match certificates.entry(id) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => place.insert(fetch(nodes, GetCertificate { id }).await?),
            };
            let sum = earned.entry(id).or_default();
            for allocation in &allocations {
                *sum = sum.plus(purchase.earned(certificate, allocation.role, allocation.payee)?)?;
            }
        }
    }
    Ok(earned)
}
