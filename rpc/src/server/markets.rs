//! The handlers for pools, their markets, and loans.

use std::collections::BTreeSet;

use daucus_runtime::credit::{Balance, Escrow, Holder};
use daucus_runtime::event::Event;
use daucus_runtime::governance::PausedTime;
use daucus_runtime::loan::{Loan, LoanStatus};
use daucus_runtime::state::{Index, Span, Table};
use daucus_runtime::value::{Amount, Timestamp};

use super::lists::{RecordList, Stride, fill, is, rest_of};
use super::registry::{is_revoked, page_of_receipts, required};
use super::{Trail, View};
use crate::api::*;
use crate::{ApiError, limits};

impl RecordList for ListPools {
    fn span(&self) -> Option<Span> {
        self.symbol.as_ref().map(|symbol| Index::PoolsBySymbol.span(symbol))
    }
}

impl RecordList for ListPoolStocks {
    fn span(&self) -> Option<Span> {
        self.pool.map(|pool| Table::PoolStock.span(&pool))
    }

    fn keeps(&self, stock: &Self::Item, _: Timestamp) -> bool {
        !stock.amount.is_zero()
    }
}

impl RecordList for ListMarkets {}

impl RecordList for ListLiquidity {
    fn span(&self) -> Option<Span> {
        let of_account = self.account.map(|account| Index::LiquidityByAccount.span(&account));
        of_account.or_else(|| self.pool.map(|pool| Table::Liquidity.span(&pool)))
    }

    fn keeps(&self, part: &Self::Item, _: Timestamp) -> bool {
        !part.amount.is_zero() && is(&self.pool, &part.pool)
    }
}

/// One page of a market's swaps.
pub fn swaps(view: &dyn View, list: ListSwaps) -> Result<Page<Swap>, ApiError> {
    let pool = list.pool.ok_or_else(|| required("pool"))?;
    page_of_receipts(view, Trail::Market(pool), list.paging(), |place, receipt| {
        let height = place.height;
        let at = view.header(height)?.ok_or_else(|| ApiError::not_found(height))?.0.time;
        let swaps = receipt.events.into_iter().filter_map(|event| match event {
            Event::Swapped { account, side, shares, usdc, market } if market.pool == pool => {
                Some(Swap { height, at, account, side, shares, usdc, price: market.price() })
            }
            _ => None,
        });
        let mut swaps: Vec<_> = swaps.collect();
        if list.descending {
            swaps.reverse();
        }
        Ok(swaps)
    })
}

/// One loan.
pub fn loan(view: &dyn View, GetLoan { id }: GetLoan) -> Result<Found<LoanStanding>, ApiError> {
    let standing = view.state().record(&id)?.map(|loan| standing(view, loan)).transpose()?;
    Ok(Found { height: view.tip().height, record: standing.map(|(standing, _)| standing) })
}

/// One page of loans.
pub fn loans(view: &dyn View, list: ListLoans) -> Result<Page<LoanStanding>, ApiError> {
    let span = match (list.party, list.status) {
        (Some(party), _) => Index::LoansByParty.span(&party),
        (_, Some(status)) => Index::LoansByStatus.span(&status),
        _ => Table::Loan.span(&()),
    };
    let steps = view.state().records::<Loan>(&rest_of(span, &list.paging())).map(|found| {
        let (cursor, loan) = found?;
        let (items, balances_read) = is(&list.status, &loan.status).then(|| standing(view, loan)).transpose()?.unzip();
        // A page is cut short by its bytes, and here it is the reading that costs.
        Ok(Stride { items, bytes: balances_read.unwrap_or(0) * (limits::PAGE_BYTES / BALANCES_A_PAGE), cursor })
    });
    fill(view, list.limit, steps)
}

const BALANCES_A_PAGE: usize = 2_000;

/// With how many balances it read.
fn standing(view: &dyn View, loan: Loan) -> Result<(LoanStanding, usize), ApiError> {
    let state = view.state();
    let now = view.now().max(view.tip().time);
    let paused_ms = state.record::<PausedTime>(&())?.unwrap_or_default().reading_ms(state.expect(&())?, now);
    let deadline = loan.deadline.filter(|_| loan.status == LoanStatus::Funded);
    let due_at = deadline.map(|deadline| deadline.after_pauses(paused_ms));

    let mut vintages = BTreeSet::new();
    let mut revoked = Amount::ZERO;
    let mut balances_read = 0;
    for found in state.records::<Balance>(&Index::HoldingsByAge.span(&Holder::from(Escrow::Loan(loan.id)))) {
        let (_, Balance { asset, amount, shelf, .. }) = found?;
        balances_read += 1;
        vintages.extend(shelf.map(|shelf| shelf.vintage));
        if asset.certificate().map(|id| is_revoked(state, id)).transpose()? == Some(true) {
            revoked = revoked.plus(amount).map_err(ApiError::internal)?;
        }
    }
    let overdue = due_at.is_some_and(|due_at| due_at <= now);
    Ok((LoanStanding { loan, due_at, overdue, vintages: vintages.into_iter().collect(), revoked }, balances_read))
}
