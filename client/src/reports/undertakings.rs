//! What bears on an account's holdings without being a line of them.

use std::fmt;

use daucus_rpc::Client;
use daucus_rpc::api::{ListMandates, ListOutbound, ListReserves};
use daucus_runtime::bridge::Outbound;
use daucus_runtime::custody::{Mandate, Reserves};
use daucus_runtime::value::Address;
use serde::Serialize;

use super::stakes::Stakes;

/// An account's mandates, reserves, withdrawals to other registries, shares, liquidity and loans.
#[derive(Serialize)]
pub struct Undertakings {
    /// The open ones.
    mandates: Vec<Mandate>,
    /// The latest for each symbol.
    reserves: Vec<Reserves>,
    sent_back: Vec<Outbound>,
    #[serde(flatten)]
    stakes: Stakes,
}

impl Undertakings {
    /// Those of one account, as they stand.
    pub async fn of(client: &Client, account: Address) -> anyhow::Result<Self> {
        let stakes = Stakes::of(client, account).await?;
        let account = Some(account);
        let mut reserves =
            client.list(ListReserves { custodian: account, descending: true, ..Default::default() }).await?;
        reserves.sort_by(|one, other| one.symbol.cmp(&other.symbol));
        reserves.dedup_by(|earlier, latest| earlier.symbol == latest.symbol);
        Ok(Self {
            mandates: client.list(ListMandates { holder: account, open: Some(true), ..Default::default() }).await?,
            stakes,
            reserves,
            sent_back: client.list(ListOutbound { account, ..Default::default() }).await?,
        })
    }
}

impl fmt::Display for Undertakings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stakes.fmt(f)?;
        for it in &self.mandates {
            writeln!(
                f,
                "Under mandate {}, {} may retire {} {} more.",
                it.id,
                it.agent,
                it.limit.beyond(it.used),
                it.symbol
            )?;
        }
        for it in &self.reserves {
            writeln!(
                f,
                "On {}, {} {} was held for clients (reserves {}).",
                it.at.date(),
                it.root.sum,
                it.symbol,
                it.id
            )?;
        }
        self.sent_back.iter().try_for_each(|it| writeln!(f, "On {}, {} were sent back.", it.at.date(), it.serials))
    }
}
