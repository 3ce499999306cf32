//! `buy`: from the cheapest offers, in as many parts as it takes, under one cap on the cost.

use anyhow::ensure;
use daucus_rpc::api::{GetOffer, GetSupply, GetSymbol, ListOffers};
use daucus_runtime::action::Action;
use daucus_runtime::credit::Holder;
use daucus_runtime::event::Event;
use daucus_runtime::limits;
use daucus_runtime::offer::{Offer, OfferId};
use daucus_runtime::purchase::{self, Order, RetireOnPurchase};
use daucus_runtime::refusal::Refusal;
use daucus_runtime::retirement::Dedication;
use daucus_runtime::value::{Address, Amount, Hash, Name, Symbol};
use serde_json::json;

use super::dedication::DedicationOptions;
use crate::app::App;
use crate::arguments;
use crate::report::Report;
use crate::sending::{Divisible, Refused, Signing};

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

struct Plan<'a> {
    app: &'a App,
    buy: &'a Buy,
    buyer: Address,
    dedication: Option<Dedication>,
}

/// What the parts so far have bought, paid and retired.
#[derive(Default)]
struct Progress {
    bought: Amount,
    paid: Amount,
    retired: Amount,
}

impl Progress {
    fn of(events: &[Event]) -> Self {
        let mut sum = Self::default();
        for event in events {
            match event {
                Event::Purchased { amount, cost, .. } => {
                    (sum.bought.0, sum.paid.0) = (sum.bought.0 + amount.0, sum.paid.0 + cost.0)
                }
                Event::Retired { amount, .. } => sum.retired.0 += amount.0,
                _ => {}
            }
        }
        sum
    }
}

impl Buy {
    pub async fn run(self, app: &App) -> anyhow::Result<Report> {
        ensure!(self.retire_amount <= Some(self.amount), "--retire-amount is more than is bought");
        let session = self.signing.clone().open(app).await?.moving_value()?;
        let dedication = self.beneficiary.clone().map(|name| self.dedication.to(name));
        let plan = Plan { app, buy: &self, buyer: session.address(), dedication };
        let outcome = session.send_in_parts(&plan).await?;

        let made = outcome.events.iter().filter_map(|event| match event {
            Event::Purchased { purchase, retirement, .. } => Some((*purchase, *retirement)),
            _ => None,
        });
        let (purchases, retirements): (Vec<_>, Vec<_>) = made.unzip();
        let (Progress { bought, mut paid, .. }, mut text) = (Progress::of(&outcome.events), outcome.in_words());
        if bought < self.amount {
            // A dry run can try only the first part, but the whole can still be priced.
            paid = plan.orders(self.amount).await?.1;
            text += &format!("\nMore parts would follow. All {} would cost {paid} USDC.", self.amount);
        }
        let retirements: Vec<_> = retirements.into_iter().flatten().collect();
        let fields = json!({
            "id": purchases.first(), "cost": paid, "retirement": retirements.first(),
            "symbol": self.symbol, "amount": self.amount, "purchases": purchases, "retirements": retirements,
        });
        Ok(outcome.report_with(fields, text))
    }
}

impl Plan<'_> {
    /// The offers that this buyer can take, cheapest first.
    async fn offers(&self) -> anyhow::Result<Vec<Offer>> {
        let (app, Buy { symbol, collection, .. }) = (self.app, self.buy);
        let floor = app.fetch(GetSymbol { symbol: symbol.clone() }).await?.floor_price;
        if let Some(id) = self.buy.offer {
            let offer = app.fetch(GetOffer { id }).await?;
            ensure!(
                offer.symbol == *symbol,
                Refused::foreseen(Refusal::WrongSymbol { expected: symbol.clone(), found: offer.symbol })
            );
            // The ledger says best why an offer that was named cannot be taken.
            return Ok(vec![Offer { remaining: None, ..offer }]);
        }
        let mut offers = app
            .client
            .list(ListOffers { symbol: Some(symbol.clone()), open: Some(true), ..Default::default() })
            .await?;
        offers.retain(|it| {
            let is_for_sale =
                if it.seller == Holder::Vault { it.price >= floor } else { it.seller != self.buyer.into() };
            is_for_sale && it.collection == *collection && it.buyer.is_none_or(|only| only == self.buyer)
        });
        ensure!(
            !offers.is_empty(),
            "no open offer of {symbol} fits; `daucus offer list` shows them, and --collection picks a collection's"
        );
        Ok(offers)
    }

    /// Where `needed` would come from, and what it would cost.
    async fn orders(&self, needed: Amount) -> anyhow::Result<(Vec<Order>, Amount)> {
        let (mut orders, mut found, mut cost) = (Vec::new(), Amount::ZERO, Amount::ZERO);
        let symbol = self.buy.symbol.clone();
        let mut in_vault = self.app.client.call(&GetSupply { symbol: symbol.clone() }).await?.totals.available;
        for offer in self.offers().await? {
            if found == needed {
                break;
            }
            let stock = if offer.seller == Holder::Vault { in_vault } else { self.resale_stock(&offer).await? };
            let amount = needed.beyond(found).min(offer.remaining.unwrap_or(needed)).min(stock);
            in_vault = in_vault.beyond(if offer.seller == Holder::Vault { amount } else { Amount::ZERO });
            orders.extend((!amount.is_zero()).then_some(Order { offer: offer.id, amount }));
            (found, cost) = (found.plus(amount)?, cost.plus(amount.cost_at(offer.price)?)?);
        }
        ensure!(found == needed, Refused::foreseen(Refusal::Insufficient { symbol, available: found, needed }));
        Ok((orders, cost))
    }

    /// What a reseller can deliver, so that a revocation or a freeze there does not block every cheapest-first order.
    async fn resale_stock(&self, offer: &Offer) -> anyhow::Result<Amount> {
        if self.buy.offer.is_some() {
            return Ok(Amount::MAX);
        }
        let is_frozen = self.app.account(&offer.seller.to_string()).await?.frozen;
        let stock = self.app.client.balances(offer.stock()).await?.balances.remove(&offer.symbol);
        Ok(stock.filter(|_| !is_frozen).unwrap_or_default())
    }

    fn cap(&self) -> Amount {
        self.buy.max_cost.unwrap_or(Amount::MAX)
    }
}

impl Divisible for Plan<'_> {
    fn units(&self) -> u64 {
        self.buy.amount.0
    }

    /// The cap is left out, so that an order which ran into it can be finished under a higher one.
    fn identity(&self) -> Hash {
        Hash::of("daucus/order", &(&self.buy.symbol, self.buy.amount, self.buy.retire_amount, &self.dedication))
    }

    fn done(&self, events: &[Event]) -> u64 {
        Progress::of(events).bought.0
    }

    async fn actions(&self, units: u64, earlier: &[Event]) -> anyhow::Result<Vec<Action>> {
        let (progress, (orders, _)) = (Progress::of(earlier), self.orders(Amount(units)).await?);
        let amount = self.buy.retire_amount.map(|wanted| wanted.beyond(progress.retired).min(Amount(units)));
        let retire = self
            .dedication
            .clone()
            .filter(|_| amount != Some(Amount::ZERO))
            .map(|dedication| RetireOnPurchase { amount, dedication });
        Ok(vec![
            purchase::Buy { orders: orders.try_into()?, max_cost: self.cap().beyond(progress.paid), retire }.into(),
        ])
    }

    async fn check_whole(&self, earlier: &[Event]) -> anyhow::Result<()> {
        let progress = Progress::of(earlier);
        let (_, to_pay) = self.orders(self.buy.amount.beyond(progress.bought)).await?;
        let (cost, max_cost) = (to_pay.plus(progress.paid)?, self.cap());
        ensure!(cost <= max_cost, Refused::foreseen(Refusal::CostTooHigh { cost, max_cost }));
        self.app.check_holds(self.buyer, &Symbol::usdc(), to_pay).await
    }

    /// If the order cannot be planned, [`Divisible::actions`] will say why.
    async fn largest_part(&self, units: u64) -> u64 {
        let planned = self.orders(Amount(units)).await;
        planned.map_or(units, |(orders, _)| orders.iter().take(limits::OFFERS_PER_PURCHASE).map(|it| it.amount.0).sum())
    }

    /// Whole tonnes have an exact cost, so the parts add up to what the whole would have cost.
    fn smaller(&self, units: u64, would_fit: Amount) -> u64 {
        let whole_tonnes = would_fit.0 - would_fit.0 % Amount::whole(1).0;
        [whole_tonnes, would_fit.0, units / 2].into_iter().find(|units| *units > 0).unwrap_or_default()
    }
}
