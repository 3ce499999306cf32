//! What is on offer, and what an order would cost and whom it would pay.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};

use axum::Json;
use axum::extract::State;
use axum::http::request::Parts;
use daucus_client::lookup::holders_of;
use daucus_rpc::api::{Availability, GetOffer, GetSymbol, GetTrace, ListAvailability, OfferStatus, Simulate, Subject};
use daucus_runtime::account::Role;
use daucus_runtime::action::Action;
use daucus_runtime::certificate::{CertificateId, Origin};
use daucus_runtime::credit::Place;
use daucus_runtime::event::Event;
use daucus_runtime::link::Source;
use daucus_runtime::offer::{Offer, OfferId};
use daucus_runtime::purchase::{Buy, Order};
use daucus_runtime::refusal::Refusal;
use daucus_runtime::usdc::DepositUsdc;
use daucus_runtime::value::{Address, Amount};
use futures::future::try_join_all;
use lru::LruCache;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::failure::{Failure, Outcome, require};
use crate::people::sessions;
use crate::secret::new_uuid;
use crate::{Gateway, Reply, Shared, limits};

/// How many of the certificates in a quote, and in each offer of the list, are traced.
const ORIGINS_OF_A_QUOTE: usize = 20;
const ORIGINS_OF_AN_OFFER: usize = 5;

const ORIGINS_REMEMBERED: NonZeroUsize = NonZeroUsize::new(4_096).expect("it is not zero");

/// Where certificates came from, which never changes. Anyone may open the store, and a node should not trace for each.
pub struct Origins(Mutex<LruCache<CertificateId, Value>>);

impl Default for Origins {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(ORIGINS_REMEMBERED)))
    }
}

impl Origins {
    fn known(&self) -> MutexGuard<'_, LruCache<CertificateId, Value>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The visitor's account, if it has signed in and has one.
async fn visitor(gateway: &Gateway, request: &Parts) -> Option<Address> {
    Some(sessions::user(gateway, request).await.ok()?.account?.address)
}

fn is_open_to(offer: &Offer, visitor: Option<Address>) -> bool {
    offer.buyer.is_none_or(|buyer| Some(buyer) == visitor)
        && visitor.is_none_or(|visitor| offer.seller != visitor.into())
}

async fn origin(gateway: &Gateway, id: CertificateId) -> Outcome<Value> {
    if let Some(known) = gateway.origins.known().get(&id) {
        return Ok(known.clone());
    }
    let trace = gateway.nodes.call(&GetTrace { subject: Subject::Certificate(id) }).await?;
    let certificate = trace.certificate(id).ok_or_else(|| Failure::not_found("such certificate"))?;
    let batch = match certificate.origin {
        Origin::MassId { mass_id, .. } => trace.mass_id(mass_id).map(|record| &record.batch),
        _ => None,
    };
    let (place, source) = match (&certificate.origin, batch) {
        (_, Some(batch)) => (batch.subdivision.as_ref(), Some(batch.subtype.to_string())),
        (Origin::Mirror { source, .. }, _) => {
            let place = if let Source::Batch { subdivision, .. } = &**source { subdivision.as_ref() } else { None };
            (place, source.title().map(ToString::to_string))
        }
        _ => (None, trace.project_of(certificate)),
    };
    let origin = json!({
        "certificate": id,
        "vintage": certificate.vintage,
        "country": certificate.country,
        "place": place,
        "methodology": certificate.origin.standard(),
        "source": source,
        "network": trace.link_of(certificate).map(|link| &link.terms.network),
    });
    gateway.origins.known().put(id, origin.clone());
    Ok(origin)
}

async fn listing(gateway: &Gateway, it: &Availability) -> Outcome<Value> {
    let benefit =
        daucus_client::lookup::fetch(&gateway.nodes, GetSymbol { symbol: it.offer.symbol.clone() }).await?.benefit;
    let origins = try_join_all(it.next_sold.iter().take(ORIGINS_OF_AN_OFFER).map(|id| origin(gateway, *id))).await?;
    Ok(json!({
        "offer": it.offer,
        "status": it.status,
        "available": it.available,
        "or_more": it.or_more,
        "unit": benefit.unit(),
        "benefit": benefit,
        "origins": origins,
    }))
}

/// The cheapest of each symbol, and every one of the vault's, so that no number of resales hides the rest.
pub async fn offers(State(gateway): Shared, request: Parts) -> Reply {
    const RESALES_PER_SYMBOL: usize = 20;
    let visitor = visitor(&gateway, &request).await;
    let mut resales = BTreeMap::<_, usize>::new();
    let mut offers = Vec::new();
    for it in gateway.nodes.list(ListAvailability::default()).await? {
        if it.status != OfferStatus::Open || !is_open_to(&it.offer, visitor) || offers.len() == limits::ROWS {
            continue;
        }
        let shown = resales.entry(it.offer.symbol.clone()).or_default();
        let is_resale = it.offer.seller.account().is_some() && it.offer.buyer.is_none();
        *shown += usize::from(is_resale);
        if !is_resale || *shown <= RESALES_PER_SYMBOL {
            offers.push(listing(&gateway, &it).await?);
        }
    }
    Ok(Json(json!({ "offers": offers })))
}

#[derive(Deserialize)]
pub struct Wish {
    offer: OfferId,
    tonnes: Option<Amount>,
    spend: Option<Amount>,
}

/// The most tonnes that a sum buys. A cost is rounded up, so this is rounded down.
fn tonnes_for(sum: Amount, price: Amount) -> Amount {
    let grams = u128::from(sum.0) * u128::from(Amount::whole(1).0) / u128::from(price.0.max(1));
    Amount(grams.try_into().unwrap_or(u64::MAX))
}

pub async fn quote(State(gateway): Shared, request: Parts, Json(wish): Json<Wish>) -> Reply {
    let visitor = visitor(&gateway, &request).await;
    let offer = gateway.nodes.get(GetOffer { id: wish.offer }).await?.filter(|offer| is_open_to(offer, visitor));
    let offer = offer.ok_or_else(|| Failure::conflict("offer_unavailable", "that offer is not open to you"))?;
    let tonnes = match (wish.tonnes, wish.spend) {
        (Some(tonnes), None) => tonnes,
        (None, Some(sum)) => tonnes_for(sum, offer.price),
        _ => return Err(Failure::invalid("give either tonnes or a sum to spend")),
    };
    require!(!tonnes.is_zero(), Failure::invalid("that comes to less than a gram"));
    let cost = tonnes.cost_at(offer.price).map_err(Failure::invalid)?;

    let mut payees = BTreeMap::<_, Amount>::new();
    let mut origins = Vec::new();
    for event in rehearse(&gateway, visitor, &offer, tonnes, cost).await? {
        match event {
            Event::RewardsFixed { allocations, .. } => {
                for allocation in allocations {
                    let sum = payees.entry(allocation.role.to_string()).or_default();
                    *sum = sum.plus(allocation.amount)?;
                }
            }
            Event::Moved { from, asset, amount, .. }
                if from == Place::Held(offer.stock()) && origins.len() < ORIGINS_OF_A_QUOTE =>
            {
                let Some(certificate) = asset.certificate() else { continue };
                let mut line = origin(&gateway, certificate).await?;
                line["tonnes"] = json!(amount);
                origins.push(line);
            }
            _ => {}
        }
    }
    if offer.seller.account().is_some() {
        payees.insert("seller".into(), cost);
    }
    let payees: Vec<_> = payees.iter().map(|(role, amount)| json!({ "role": role, "amount": amount })).collect();
    let symbol = daucus_client::lookup::fetch(&gateway.nodes, GetSymbol { symbol: offer.symbol }).await?;
    Ok(Json(json!({
        "offer": offer.id,
        "symbol": symbol.symbol,
        "unit": symbol.benefit.unit(),
        "price": offer.price,
        "tonnes": tonnes,
        "cost": cost,
        "payees": payees,
        "origins": origins,
    })))
}

/// What the purchase would do. For someone who cannot pay yet, a treasurer stands in, and first credits itself.
async fn rehearse(
    gateway: &Gateway,
    visitor: Option<Address>,
    offer: &Offer,
    tonnes: Amount,
    cost: Amount,
) -> Outcome<Vec<Event>> {
    let buy =
        Action::from(Buy { orders: [Order { offer: offer.id, amount: tonnes }].into(), max_cost: cost, retire: None });
    let mut trials = Vec::from_iter(visitor.map(|buyer| (buyer, vec![buy.clone()])));
    for account in holders_of(&gateway.nodes, Role::Treasurer).await? {
        trials.push((
            account,
            vec![DepositUsdc { account, amount: cost, reference: new_uuid()?.parse()? }.into(), buy.clone()],
        ));
    }
    let mut first_refusal = None;
    for (sender, actions) in trials {
        let receipt =
            gateway.nodes.call(&Simulate { sender, reference: None, actions: actions.try_into()? }).await?.receipt;
        let Some(failure) = receipt.failure else { return Ok(receipt.events) };
        let lacks_money = matches!(&failure.refusal, Refusal::Insufficient { symbol, .. } if *symbol != offer.symbol);
        if !lacks_money && (Some(sender) == visitor || offer.buyer.is_none()) {
            first_refusal.get_or_insert(failure.refusal);
            if Some(sender) == visitor {
                break;
            }
        }
    }
    Err(match first_refusal {
        None => Failure::conflict("not_enough_money", "deposit first: only you can buy from that offer"),
        Some(why @ Refusal::Insufficient { .. }) => Failure::conflict("not_enough_stock", why),
        Some(why) if !offer.is_open(crate::now()) || matches!(why, Refusal::BelowFloor { .. }) => {
            Failure::conflict("offer_unavailable", why)
        }
        Some(why) => Failure::conflict("refused", why),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_buys_all_the_grams_that_it_covers_and_no_more() {
        for (sum, price) in [(100_000_000, 153_330_000), (1, 3), (999_999, 50_000_000), (10_000_001, 7_000_001)] {
            let tonnes = tonnes_for(Amount(sum), Amount(price));
            assert!(tonnes.cost_at(Amount(price)).unwrap() <= Amount(sum));
            assert!(Amount(tonnes.0 + 1).cost_at(Amount(price)).unwrap() > Amount(sum));
        }
    }
}
