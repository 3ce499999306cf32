//! What can really be bought from each offer.

use std::collections::BTreeSet;

use daucus_runtime::account::Account;
use daucus_runtime::certificate::{Certificate, CertificateId};
use daucus_runtime::credit::{Balance, CreditSymbol, Holder};
use daucus_runtime::governance::Pause;
use daucus_runtime::offer::Offer;
use daucus_runtime::revocation::Hold;
use daucus_runtime::state::{Index, Table};
use daucus_runtime::value::Amount;

use super::View;
use super::lists::{Stride, fill, rest_of};
use super::registry::{is_revoked, supply};
use crate::ApiError;
use crate::api::{Availability, GetSupply, ListAvailability, Listing, OfferStatus, Page};

/// How many certificates of an offer's stock are added up. One purchase can take no more.
const COUNTED: usize = daucus_runtime::limits::CERTIFICATES_PER_TRANSACTION;

const NAMED: usize = 20;

/// One page of offers, each with what it can sell.
pub fn list(view: &dyn View, list: ListAvailability) -> Result<Page<Availability>, ApiError> {
    let is_whole = list.all == Some(true);
    let span = match &list.symbol {
        _ if is_whole => Table::Offer.span(&()),
        Some(symbol) => Index::OpenOffersBySymbol.span(symbol),
        None => Index::OpenOffersBySymbol.span(&()),
    };
    let steps = view.state().records::<Offer>(&rest_of(span, &list.paging())).map(|found| {
        let (cursor, offer) = found?;
        let is_kept = list.symbol.as_ref().is_none_or(|symbol| *symbol == offer.symbol)
            && (is_whole || offer.is_open(view.now()) || offer.seller != Holder::Vault);
        let items = is_kept.then(|| of(view, offer)).transpose()?;
        // A page is cut short by its bytes, and here it is the reading that costs.
        let was_long = items.as_ref().is_some_and(|it| it.or_more);
        Ok(Stride { items, bytes: if was_long { crate::limits::PAGE_BYTES / 4 } else { 0 }, cursor })
    });
    fill(view, list.limit, steps)
}

/// What one offer can sell now, or why it cannot.
pub fn of(view: &dyn View, offer: Offer) -> Result<Availability, ApiError> {
    if let Some(status) = obstacle(view, &offer)? {
        return Ok(Availability { offer, status, available: Amount::ZERO, or_more: false, next_sold: Vec::new() });
    }
    let Stock { usable, lacking, or_more, next_sold } = Stock::of(view, &offer)?;
    let available = offer.remaining.map_or(usable, |left| left.min(usable));
    let status = if available.is_zero() { lacking } else { OfferStatus::Open };
    Ok(Availability { status, available, or_more: or_more && Some(available) != offer.remaining, next_sold, offer })
}

/// What keeps an offer from selling, whatever its stock.
fn obstacle(view: &dyn View, offer: &Offer) -> Result<Option<OfferStatus>, ApiError> {
    let state = view.state();
    let seller = offer.seller.account().map(|address| state.expect::<Account>(&address)).transpose()?;
    let floor = state.expect::<CreditSymbol>(&offer.symbol)?.floor_price;
    let obstacles = [
        (OfferStatus::SoldOut, offer.closed && offer.remaining == Some(Amount::ZERO)),
        (OfferStatus::Closed, offer.closed),
        (OfferStatus::Expired, !offer.is_open(view.now())),
        (OfferStatus::BelowFloor, seller.is_none() && offer.price < floor),
        (OfferStatus::SellerFrozen, seller.is_some_and(|seller| seller.frozen)),
        (OfferStatus::Paused, state.expect::<Pause>(&())?.check(view.now()).is_err()),
    ];
    Ok(obstacles.into_iter().find_map(|(status, applies)| applies.then_some(status)))
}

struct Stock {
    usable: Amount,
    /// Why there is none, if there is none.
    lacking: OfferStatus,
    or_more: bool,
    next_sold: Vec<CertificateId>,
}

impl Stock {
    fn of(view: &dyn View, offer: &Offer) -> Result<Self, ApiError> {
        let state = view.state();
        let mut stock =
            Self { usable: Amount::ZERO, lacking: OfferStatus::SoldOut, or_more: false, next_sold: Vec::new() };
        let mut holds = BTreeSet::new();
        if offer.seller == Holder::Vault {
            for hold in state.records::<Hold>(&Index::HoldsInForce.span(&())) {
                holds.insert(hold?.1.on);
            }
        }
        let span = match &offer.collection {
            Some(collection) => Index::CollectionStockByAge.span(&(collection, &offer.symbol)),

            None => Index::HoldingsByAge.span(&(offer.stock(), &offer.symbol)),
        };
        // The supply has the sum of all that the vault holds.
        let is_all_the_vault = offer.seller == Holder::Vault && offer.collection.is_none() && holds.is_empty();
        let mut balances = state.records::<Balance>(&span);
        for found in balances.by_ref().take(if is_all_the_vault { NAMED } else { COUNTED }) {
            let (_, Balance { asset, amount, .. }) = found?;
            let Some(id) = asset.certificate() else { continue };
            if is_revoked(state, id)? {
                stock.lacking = OfferStatus::Revoked;
            } else if !holds.is_empty()
                && state.expect::<Certificate>(&id)?.holdable().iter().any(|it| holds.contains(it))
            {
                stock.lacking = OfferStatus::OnHold;
            } else {
                stock.usable = stock.usable.plus(amount).map_err(ApiError::internal)?;
                stock.next_sold.push(id);
            }
        }
        stock.next_sold.truncate(NAMED);
        if is_all_the_vault {
            return Ok(Self {
                usable: supply(view, GetSupply { symbol: offer.symbol.clone() })?.totals.available,
                ..stock
            });
        }
        Ok(Self { or_more: balances.next().is_some(), ..stock })
    }
}
