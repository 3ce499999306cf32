//! The `registry_*` handlers that draw on more than one record.

use daucus_runtime::certificate::{CertificateId, Denomination};
use daucus_runtime::chain::Receipt;
use daucus_runtime::credit::{Balance, CreditSymbol, Escrow, Holder, Supply, Totals};
use daucus_runtime::event::Event;
use daucus_runtime::mass_id::{MassId, MassIdRecord, likely_duplicate};
use daucus_runtime::reward::{Claim, Forfeit, RewardTree};
use daucus_runtime::state::{Fault, Index, State, Table};
use daucus_runtime::value::{Amount, Bytes, Symbol, encode};

use super::lists::{Stride, fill, rest_of};
use super::{Location, Topic, Trail, View};
use crate::api::*;
use crate::{ApiError, limits};

/// One page of the sums of a holder's balances.
pub fn balances(view: &dyn View, GetBalances { holder, cursor }: GetBalances) -> Result<Balances, ApiError> {
    let state = view.state();
    let mut reply = Balances { height: view.tip().height, ..Balances::default() };
    reply.balances.insert(Symbol::usdc(), Amount::ZERO);
    for symbol in state.all::<CreditSymbol>() {
        reply.balances.insert(symbol?.symbol, Amount::ZERO);
    }

    let span = cursor.iter().fold(Table::Balance.span(&holder), |span, cursor| span.after(&cursor.0));
    for (found, scanned) in state.records::<Balance>(&span).take(limits::PAGE_SCAN).zip(1..) {
        let (key, Balance { asset, amount, shelf, .. }) = found?;
        reply.next = (scanned == limits::PAGE_SCAN).then_some(Bytes(key));
        if amount.is_zero() {
            continue;
        }
        let (symbol, is_revoked) = match shelf.zip(asset.certificate()) {
            // That spares reading the certificate, which is far larger.
            Some((shelf, certificate)) => (shelf.symbol, is_revoked(state, certificate)?),
            None => asset.denomination(state).map(|Denomination { symbol, is_revoked, .. }| (symbol, is_revoked))?,
        };
        let sums = if is_revoked { &mut reply.revoked } else { &mut reply.balances };
        let sum = sums.entry(symbol).or_default();
        *sum = sum.plus(amount).map_err(ApiError::internal)?;
    }
    Ok(reply)
}

/// Whether a certificate is revoked, by the index of those that are.
pub fn is_revoked(state: &dyn State, certificate: CertificateId) -> Result<bool, Fault> {
    Ok(state.get(&Index::RevokedCertificates.span(&certificate).start)?.is_some())
}

/// Where a symbol's credits are.
pub fn supply(view: &dyn View, GetSupply { symbol }: GetSupply) -> Result<SymbolSupply, ApiError> {
    let known = view.state().record::<CreditSymbol>(&symbol)?;
    let benefit = known.ok_or_else(|| ApiError::not_found(format_args!("credit symbol {symbol}")))?.benefit;
    let mut totals = Totals::default();
    for vintage in view.state().records::<Supply>(&Table::Supply.span(&symbol)) {
        totals = totals.plus(vintage?.1.totals).map_err(ApiError::internal)?;
    }
    Ok(SymbolSupply { height: view.tip().height, symbol, benefit, unit: benefit.unit().into(), totals })
}

pub(super) fn mass_ids(view: &dyn View, GetMassIds { ids }: GetMassIds) -> Result<Vec<Option<MassIdRecord>>, ApiError> {
    ids.iter().map(|id| Ok(view.state().record(id)?)).collect()
}

pub(super) fn duplicates(
    view: &dyn View,
    FindDuplicates { batches }: FindDuplicates,
) -> Result<Vec<Option<MassId>>, ApiError> {
    batches.iter().map(|batch| Ok(likely_duplicate(view.state(), batch)?)).collect()
}

pub(super) fn document(view: &dyn View, GetDocument { cid }: GetDocument) -> Result<Option<String>, ApiError> {
    let found = daucus_runtime::document::find(view.state(), view.tip().chain, &cid)?;
    found.map(String::from_utf8).transpose().map_err(ApiError::internal)
}

/// A record, and all that it rests on.
pub fn trace(view: &dyn View, GetTrace { subject }: GetTrace) -> Result<Trace, ApiError> {
    let trace = Trace::read(view.state(), view.tip().height, subject)?.ok_or_else(|| ApiError::not_found(subject))?;
    Ok(Trace { time: Some(view.tip().time), ..trace })
}

pub(super) fn rewards(view: &dyn View, list: ListRewards) -> Result<Page<Reward>, ApiError> {
    let payee = list.payee.ok_or_else(|| required("payee"))?;
    page_of_receipts(view, Trail::Topic(Topic::Payee(payee)), list.paging(), |_, receipt| {
        let mut rewards = Vec::new();
        for event in &receipt.events {
            let Event::RewardsFixed { purchase, allocations } = event else { continue };
            let tree = std::cell::LazyCell::new(|| RewardTree::new(*purchase, allocations));
            for (_, index) in allocations.iter().zip(0..).filter(|(allocation, _)| allocation.payee == payee) {
                let claimed = view.state().record::<Claim>(&(*purchase, index))?.is_some();
                if list.claimed.is_none_or(|wanted| wanted == claimed) {
                    let forfeit = view.state().record::<Forfeit>(&(*purchase, index))?;
                    let forfeited = forfeit.map(|forfeit| forfeit.amount).unwrap_or_default();
                    rewards.extend(tree.claim(index).map(|claim| Reward { claimed, forfeited, claim }));
                }
            }
        }
        Ok(rewards)
    })
}

/// One page of the receipts in an account's history.
pub fn history(view: &dyn View, list: ListHistory) -> Result<Page<TxReceipt>, ApiError> {
    let topic = Topic::Account(list.account.ok_or_else(|| required("account"))?);
    page_of_receipts(view, Trail::Topic(topic), list.paging(), |at, receipt| {
        Ok([TxReceipt::new(at.height, at.index, receipt)])
    })
}

/// One page of an account's open escrows.
pub fn escrows(view: &dyn View, list: ListEscrows) -> Result<Page<Holder>, ApiError> {
    let span = Index::EscrowsByOwner.span(&list.owner.ok_or_else(|| required("owner"))?);
    let steps = view.state().scan(&rest_of(span, &list.paging())).map(|entry| {
        let (cursor, record) = entry?;
        Ok(Stride { items: [Escrow::of_record(view.state(), &record)?.into()], bytes: 0, cursor })
    });
    fill(view, list.limit, steps)
}

pub(super) fn required(parameter: &str) -> ApiError {
    ApiError::InvalidParams { reason: format!("missing field `{parameter}`") }
}

pub(super) fn page_of_receipts<Items: IntoIterator>(
    view: &dyn View,
    trail: Trail,
    Paging { cursor, limit, descending }: Paging,
    items: impl Fn(Location, Receipt) -> Result<Items, ApiError>,
) -> Result<Page<Items::Item>, ApiError> {
    let strange = || ApiError::InvalidParams { reason: "the cursor is not from this list".into() };
    let after = cursor.map(|cursor| Location::from_bytes(&cursor.0).ok_or_else(strange)).transpose()?;
    let steps = view.trail(trail, after, descending).map(|at| {
        let at = at?;
        let receipt = view.receipt(at)?;
        Ok(Stride { bytes: encode(&receipt).len(), items: items(at, receipt)?, cursor: at.to_bytes() })
    });
    fill(view, limit, steps)
}
