//! Working out which actions are needed. A plan reads files and the chain, and holds no key: its actions can be signed
//! here, elsewhere, or never.

mod audits;
mod batches;
mod purchase;
mod reserves;
mod retirements;
mod tonnes;

use anyhow::ensure;
pub use audits::{DecisionSheet, attested_rules, awaiting_audit, worksheet};
pub use batches::BatchImport;
use daucus_rpc::Client;
use daucus_runtime::action::Action;
use daucus_runtime::event::Event;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::{Address, Amount, Hash, Symbol};
pub use purchase::{PurchaseOrder, Quote, Spending};
pub use reserves::{ClientTree, WrittenProofs};
pub use retirements::{RetirementDefaults, Retirements};
pub use tonnes::Tonnes;

use crate::sending::Refused;

/// Something to do that is counted in units, and can be done some units at a time.
pub trait Divisible: Sync {
    /// How many there are in all.
    fn units(&self) -> u64;

    /// What tells this order from another under the same reference.
    fn identity(&self) -> Hash;

    /// The units that these events account for.
    fn done(&self, events: &[Event]) -> u64;

    /// The actions for the next `units`, after the parts that gave `earlier`.
    fn actions(
        &self,
        client: &Client,
        units: u64,
        earlier: &[Event],
    ) -> impl Future<Output = anyhow::Result<Vec<Action>>> + Send;

    /// Refuses before the first part if the last one is bound to fail.
    fn check_whole(&self, client: &Client, earlier: &[Event]) -> impl Future<Output = anyhow::Result<()>> + Send;

    /// How many of `units` to try at once.
    fn largest_part(&self, _client: &Client, units: u64) -> impl Future<Output = u64> + Send {
        std::future::ready(units)
    }

    /// What to try next, after `units` spanned too many certificates and only `_would_fit` of one action fitted.
    fn smaller(&self, units: u64, _would_fit: Amount) -> u64 {
        units / 2
    }
}

async fn check_holds(client: &Client, account: Address, symbol: &Symbol, needed: Amount) -> anyhow::Result<()> {
    let available = client.balances(account.into()).await?.balances.get(symbol).copied().unwrap_or_default();
    ensure!(
        available >= needed,
        Refused::foreseen(Refusal::Insufficient { symbol: symbol.clone(), available, needed })
    );
    Ok(())
}
