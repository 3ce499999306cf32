//! `buy`: from the cheapest offers, in as many parts as it takes, under one cap on the cost.

use anyhow::ensure;
use daucus_client::plan::{PurchaseOrder, Spending};
use daucus_runtime::event::Event;
use daucus_runtime::offer::OfferId;
use daucus_runtime::value::{Amount, Name, Symbol};
use serde_json::json;

use super::dedication::DedicationOptions;
use crate::app::App;
use crate::arguments;
use crate::printout::Printout;
use crate::sending::Signing;

#[derive(clap::Args)]
pub struct Buy {
    symbol: Symbol,
    /// Tonnes
    #[arg(value_parser = arguments::amount, allow_negative_numbers = true)]
    amount: Amount,
    /// The most USDC to pay, in all
    #[arg(long, value_parser = arguments::amount, allow_negative_numbers = true, required_unless_present = "dry_run")]
    max_cost: Option<Amount>,
    /// Buy from this offer, instead of the cheapest
    #[arg(long, conflicts_with = "collection")]
    offer: Option<OfferId>,
    /// Buy from the offers of this collection
    #[arg(long)]
    collection: Option<Name>,
    /// Retire the credits in the same step
    #[arg(long, requires = "beneficiary")]
    retire: bool,
    /// Retire only this many of them
    #[arg(long, value_name = "TONNES", value_parser = arguments::amount, requires = "retire")]
    retire_amount: Option<Amount>,
    /// Whom they are retired for
    #[arg(long, value_name = "NAME", requires = "retire")]
    beneficiary: Option<Name>,
    #[command(flatten)]
    dedication: DedicationOptions,
    #[command(flatten)]
    signing: Signing,
}

impl Buy {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        ensure!(self.retire_amount <= Some(self.amount), "--retire-amount is more than is bought");
        let session = self.signing.open(app).await?.moving_value()?;
        let mut order =
            PurchaseOrder::new(session.address(), self.symbol, self.amount, self.max_cost.unwrap_or(Amount::MAX));
        order.offer = self.offer;
        order.collection = self.collection;
        order.dedication = self.beneficiary.map(|name| self.dedication.to(name));
        order.retire_amount = self.retire_amount;
        let outcome = session.send_in_parts(&order).await?;

        let made = outcome.events.iter().filter_map(|event| match event {
            Event::Purchased { purchase, retirement, .. } => Some((*purchase, *retirement)),
            _ => None,
        });
        let (purchases, retirements): (Vec<_>, Vec<_>) = made.unzip();
        let Spending { bought, mut paid, .. } = Spending::of(&outcome.events);
        let mut text = outcome.in_words();
        if bought < order.amount {
            // A dry run can try only the first part, but the whole can still be priced.
            paid = order.quote(&app.client).await?.cost;
            text += &format!("\nMore parts would follow. All {} would cost {paid} USDC.", order.amount);
        }
        let retirements: Vec<_> = retirements.into_iter().flatten().collect();
        let fields = json!({
            "id": purchases.first(), "cost": paid, "retirement": retirements.first(),
            "symbol": order.symbol, "amount": order.amount, "purchases": purchases, "retirements": retirements,
        });
        Ok(outcome.report_with(fields, text))
    }
}
