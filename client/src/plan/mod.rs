//! Working out which actions are needed. A plan reads files and the chain, and holds no key: its actions can be signed
//! here, elsewhere, or never.

mod audits;
mod batches;
mod decisions;
mod duplicates;
mod onboarding;
mod pay_run;
mod payees;
mod purchase;
mod reserves;
mod retirements;
mod tonnes;
mod trade;
mod worksheet;

use anyhow::ensure;
pub use audits::{Audits, attested_rules, awaiting_audit};
pub use batches::{Amendment, BatchImport, Corrections, Unregistered, catch_up};
use daucus_rpc::Client;
use daucus_rpc::api::GetHolding;
use daucus_runtime::action::Action;
use daucus_runtime::credit::{Asset, Portion};
use daucus_runtime::event::Event;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::{Address, Amount, Hash};
pub use decisions::DecisionSheet;
pub use duplicates::{Duplicate, Original};
pub use onboarding::{Directory, Onboarding, Roster};
pub use pay_run::{PayRun, Settlements};
pub use payees::{Register, Underpaid};
pub use purchase::{PurchaseOrder, Quote, Spending};
pub use reserves::{ClientTree, WrittenProofs};
pub use retirements::{RetirementDefaults, Retirements};
pub use tonnes::Tonnes;
pub use trade::{Deal, Trade, Traded};
pub use worksheet::worksheet;

use crate::lookup;
use crate::sending::Refused;

/// A transaction that has succeeded under an order's reference.
#[non_exhaustive]
pub struct Part {
    /// What it asked for.
    pub actions: Vec<Action>,
    /// What it did.
    pub events: Vec<Event>,
}

/// Something to do that is counted in units, and can be done some units at a time.
pub trait Divisible: Sync {
    /// How many there are in all.
    fn units(&self) -> u64;

    /// What release 0.1.0 made its parts' references from, so that an order which it began can be finished.
    fn identity(&self) -> Hash;

    /// Fails, saying how, unless `part` is what this order would do after the parts that gave `earlier`. Where the
    /// credits come from, and the cap on their cost, may differ: those are what a user changes to get unstuck.
    fn check_part(&self, part: &Part, earlier: &[Event]) -> Result<(), String>;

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

/// With `certificates`, only the credits of those count.
async fn check_holds(
    client: &Client,
    account: Address,
    Portion { symbol, amount: needed, certificates }: Portion,
) -> anyhow::Result<()> {
    let mut available = Amount::ZERO;
    if certificates.is_empty() {
        available = client.balances(account.into()).await?.balances.remove(&symbol).unwrap_or_default();
    }
    for (id, certificate) in lookup::certificates(client, certificates.iter().copied().collect()).await? {
        ensure!(certificate.revocation.is_none(), Refused::foreseen(Refusal::CertificateRevoked { certificate: id }));
        ensure!(
            certificate.symbol == symbol,
            Refused::foreseen(Refusal::WrongSymbol { expected: symbol, found: certificate.symbol })
        );
        let held = client.get(GetHolding { holder: account.into(), asset: Asset::Credits(id) }).await?;
        available = available.plus(held.map_or(Amount::ZERO, |held| held.amount))?;
    }
    ensure!(available >= needed, Refused::foreseen(Refusal::Insufficient { symbol, available, needed }));
    Ok(())
}
