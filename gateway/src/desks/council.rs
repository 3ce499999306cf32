//! Proposals, in words.

use axum::extract::State;
use axum::{Extension, Json};
use daucus_rpc::api::{GetNetwork, GetVoter, ListProposals};
use daucus_runtime::credit::Asset;
use daucus_runtime::governance::Proposal;
use serde_json::json;

use crate::people::User;
use crate::{Reply, Shared, limits, now};

pub async fn proposals(State(gateway): Shared, Extension(user): Extension<User>) -> Reply {
    let nodes = &gateway.nodes;
    let latest =
        nodes.call(&ListProposals { limit: Some(limits::ROWS), descending: true, ..Default::default() }).await?;
    let ballots = nodes.get(GetVoter { account: user.address }).await?.map(|voter| voter.ballots).unwrap_or_default();
    let described = |it: &Proposal| {
        let changes: Vec<_> =
            it.changes.iter().map(|change| json!({ "words": change.to_string(), "terms": change.terms() })).collect();
        json!({
            "proposal": it,
            "status": it.status(now()),
            "made_at": it.made_at(),
            "changes": changes,
            "has_voted": ballots.iter().any(|ballot| ballot.proposal == it.id),
        })
    };
    Ok(Json(json!({
        "gov": user.balance(&gateway, Asset::Gov).await?,
        "supply": nodes.call(&GetNetwork {}).await?.charter.gov_supply,
        "proposals": latest.items.iter().map(described).collect::<Vec<_>>(),
    })))
}
