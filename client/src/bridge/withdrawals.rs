//! Withdrawals to the source, and how each has ended.

use std::collections::BTreeMap;

use daucus_rpc::Client;
use daucus_rpc::api::{ListDeliveries, ListOutbound};
use daucus_runtime::bridge::{DeliveryOutcome, Outbound};

use super::ranges::Ranges;
use crate::InForce;

/// Some serials that were sent back.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SentBack {
    /// Which, by whom and when.
    pub outbound: Outbound,
    /// Absent while the bridge has not said how it ended, which protocol 1 gives it no way to do.
    pub outcome: Option<DeliveryOutcome>,
}

/// All of them, oldest first.
pub async fn withdrawals(client: &Client) -> anyhow::Result<Vec<SentBack>> {
    let ended = InForce::fetch(client).await?.list(client, ListDeliveries::default()).await?;
    let outcomes: BTreeMap<_, _> = ended.into_iter().map(|delivery| (delivery.outbound, delivery.outcome)).collect();
    let sent = client.list(ListOutbound::default()).await?;
    Ok(sent.into_iter().map(|outbound| SentBack { outcome: outcomes.get(&outbound.id).copied(), outbound }).collect())
}

/// The serials that are out, which is to say not `live` again, each under the withdrawal that last took it.
pub(super) async fn serials_out<V: Clone>(client: &Client, live: &Ranges<V>) -> anyhow::Result<Ranges<SentBack>> {
    let mut out = Ranges::default();
    for withdrawal in withdrawals(client).await?.iter().rev() {
        for range in live.gaps(withdrawal.outbound.serials) {
            out.add(range, withdrawal);
        }
    }
    Ok(out)
}
