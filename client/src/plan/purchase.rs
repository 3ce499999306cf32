//! Buying from the cheapest offers, in as many parts as it takes, under one cap on the cost.

use anyhow::ensure;
use daucus_rpc::Client;
use daucus_rpc::api::{GetAccount, GetOffer, GetSupply, GetSymbol, ListOffers};
use daucus_runtime::action::Action;
use daucus_runtime::credit::Portion;
use daucus_runtime::event::Event;
use daucus_runtime::limits;
use daucus_runtime::offer::{Offer, OfferId};
use daucus_runtime::purchase::{Buy, Order, RetireOnPurchase};
use daucus_runtime::refusal::Refusal;
use daucus_runtime::retirement::Dedication;
use daucus_runtime::value::{Address, Amount, Hash, List, Name, Symbol};

use super::{Divisible, check_holds};
use crate::Advice;
use crate::lookup::fetch;
use crate::plan::Part;
use crate::sending::Refused;

/// What a buyer wants.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PurchaseOrder {
    /// Who pays, and gets the credits.
    pub buyer: Address,
    /// Of the credits.
    pub symbol: Symbol,
    /// Tonnes, in all.
    pub amount: Amount,
    /// The most USDC to pay, in all.
    pub max_cost: Amount,
    /// The one offer to buy from, instead of the cheapest.
    pub offer: Option<OfferId>,
    /// Buys from this collection's offers, instead of those that are of none.
    pub collection: Option<Name>,
    /// Set to retire the credits in the same step.
    pub dedication: Option<Dedication>,
    /// How many of them to retire, if not all.
    pub retire_amount: Option<Amount>,
}

/// Where some credits would come from now, and what they would cost.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quote {
    /// Cheapest first.
    pub orders: Vec<Order>,
    /// USDC, in all.
    pub cost: Amount,
}

/// What some purchases have come to.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Spending {
    /// Tonnes.
    pub bought: Amount,
    /// USDC.
    pub paid: Amount,
    /// Tonnes, of those that were bought.
    pub retired: Amount,
}

impl Spending {
    /// Adds up the purchases and retirements among `events`.
    pub fn of(events: &[Event]) -> Self {
        let mut sum = Self::default();
        for event in events {
            match event {
                Event::Purchased { amount, cost, .. } => {
                    sum.bought.0 += amount.0;
                    sum.paid.0 += cost.0;
                }
                Event::Retired { amount, .. } => sum.retired.0 += amount.0,
                _ => {}
            }
        }
        sum
    }
}

impl PurchaseOrder {
    /// An order to hold the credits, from the cheapest offers.
    pub fn new(buyer: Address, symbol: Symbol, amount: Amount, max_cost: Amount) -> Self {
        Self { buyer, symbol, amount, max_cost, offer: None, collection: None, dedication: None, retire_amount: None }
    }

    /// Prices the whole order.
    pub async fn quote(&self, client: &Client) -> anyhow::Result<Quote> {
        self.quote_for(client, self.amount).await
    }

    async fn quote_for(&self, client: &Client, needed: Amount) -> anyhow::Result<Quote> {
        let symbol = self.symbol.clone();
        let mut in_vault = client.call(&GetSupply { symbol: symbol.clone() }).await?.totals.available;
        let mut quote = Quote::default();
        let mut found = Amount::ZERO;
        for offer in self.offers(client).await? {
            if found == needed {
                break;
            }
            let mut amount = needed.beyond(found).min(offer.remaining.unwrap_or(needed));
            if let Some(reseller) = offer.seller.account() {
                amount = amount.min(self.resale_stock(client, reseller, &offer).await?);
            } else {
                amount = amount.min(in_vault);
                in_vault = in_vault.beyond(amount);
            }
            if !amount.is_zero() {
                quote.orders.push(Order { offer: offer.id, amount });
                quote.cost = quote.cost.plus(amount.cost_at(offer.price)?)?;
                found = found.plus(amount)?;
            }
        }
        ensure!(found == needed, Refused::foreseen(Refusal::Insufficient { symbol, available: found, needed }));
        Ok(quote)
    }

    /// The offers that this buyer can take, cheapest first.
    async fn offers(&self, client: &Client) -> anyhow::Result<Vec<Offer>> {
        let symbol = &self.symbol;
        let floor = fetch(client, GetSymbol { symbol: symbol.clone() }).await?.floor_price;
        if let Some(id) = self.offer {
            let offer = fetch(client, GetOffer { id }).await?;
            ensure!(
                offer.symbol == *symbol,
                Refused::foreseen(Refusal::WrongSymbol { expected: symbol.clone(), found: offer.symbol })
            );
            // The ledger says best why an offer that was named cannot be taken.
            return Ok(vec![Offer { remaining: None, ..offer }]);
        }
        let open = ListOffers { symbol: Some(symbol.clone()), open: Some(true), ..Default::default() };
        let mut offers = client.list(open).await?;
        offers.retain(|offer| offer.collection == self.collection && offer.sells_to(self.buyer, floor));
        ensure!(!offers.is_empty(), Advice::SeeOffers.about(format_args!("no open offer of {symbol} fits")));
        Ok(offers)
    }

    /// What to retire of the next `amount`, after what has been done `so_far`.
    fn retirement(&self, amount: Amount, so_far: Spending) -> Option<RetireOnPurchase> {
        let amount = self.retire_amount.map(|wanted| wanted.beyond(so_far.retired).min(amount));
        let dedication = self.dedication.clone().filter(|_| amount != Some(Amount::ZERO));
        dedication.map(|dedication| RetireOnPurchase { amount, dedication })
    }

    /// What a reseller can deliver, so that a revocation or a freeze there does not block every cheapest-first order.
    async fn resale_stock(&self, client: &Client, reseller: Address, offer: &Offer) -> anyhow::Result<Amount> {
        if self.offer.is_some() {
            return Ok(Amount::MAX);
        }
        if fetch(client, GetAccount { address: reseller }).await?.frozen {
            return Ok(Amount::ZERO);
        }
        Ok(client.balances(offer.stock()).await?.balances.remove(&offer.symbol).unwrap_or_default())
    }
}

impl Divisible for PurchaseOrder {
    fn units(&self) -> u64 {
        self.amount.0
    }

    fn identity(&self) -> Hash {
        Hash::of("daucus/order", &(&self.symbol, self.amount, self.retire_amount, &self.dedication))
    }

    fn check_part(&self, part: &Part, earlier: &[Event]) -> Result<(), String> {
        let is_of_symbol =
            part.events.iter().any(|event| matches!(event, Event::Purchased { symbol, .. } if *symbol == self.symbol));
        let ([Action::Buy(made)], true) = (&part.actions[..], is_of_symbol) else {
            return Err("it did something else".into());
        };
        let so_far = Spending::of(earlier);
        let bought = Spending::of(&part.events).bought;
        if bought > self.amount.beyond(so_far.bought) {
            return Err(format!("it bought more than the {} that are asked for now", self.amount));
        }
        if made.retire != self.retirement(bought, so_far) {
            return Err("it did not retire what is asked for now".into());
        }
        Ok(())
    }

    fn done(&self, events: &[Event]) -> u64 {
        Spending::of(events).bought.0
    }

    async fn actions(&self, client: &Client, units: u64, earlier: &[Event]) -> anyhow::Result<Vec<Action>> {
        let so_far = Spending::of(earlier);
        let orders = self.quote_for(client, Amount(units)).await?.orders.try_into()?;
        let retire = self.retirement(Amount(units), so_far);
        Ok(vec![Buy { orders, max_cost: self.max_cost.beyond(so_far.paid), retire }.into()])
    }

    async fn check_whole(&self, client: &Client, earlier: &[Event]) -> anyhow::Result<()> {
        let so_far = Spending::of(earlier);
        let to_pay = self.quote_for(client, self.amount.beyond(so_far.bought)).await?.cost;
        let cost = to_pay.plus(so_far.paid)?;
        ensure!(cost <= self.max_cost, Refused::foreseen(Refusal::CostTooHigh { cost, max_cost: self.max_cost }));
        check_holds(
            client,
            self.buyer,
            Portion { symbol: Symbol::usdc(), amount: to_pay, certificates: List::default() },
        )
        .await
    }

    /// If the order cannot be planned, [`Divisible::actions`] will say why.
    async fn largest_part(&self, client: &Client, units: u64) -> u64 {
        let Ok(quote) = self.quote_for(client, Amount(units)).await else { return units };
        quote.orders.iter().take(limits::OFFERS_PER_PURCHASE).map(|order| order.amount.0).sum()
    }

    /// Whole tonnes have an exact cost, so the parts add up to what the whole would have cost.
    fn smaller(&self, units: u64, would_fit: Amount) -> u64 {
        let whole_tonnes = would_fit.0 - would_fit.0 % Amount::whole(1).0;
        [whole_tonnes, would_fit.0, units / 2].into_iter().find(|units| *units > 0).unwrap_or_default()
    }
}
