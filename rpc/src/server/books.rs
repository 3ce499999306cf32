//! The answers that a back office closes its books from.

use daucus_runtime::certificate::Certificate;
use daucus_runtime::credit::{Asset, Place};
use daucus_runtime::event::Event;
use daucus_runtime::loan::{Loan, LoanStatus};
use daucus_runtime::mass_id::{MassIdRecord, Story};
use daucus_runtime::state::Index;

use super::backend::View;
use super::lists::{Stride, batches_of, fill, rest_of};
use super::registry::page_of_receipts;
use super::trail::Trail;
use crate::ApiError;
use crate::api::{BatchCredits, BatchLine, GetStories, ListBatchLines, ListMoney, Listing, MoneyEntry, Page};

/// Whether the books need it.
pub(super) fn is_of_money(event: &Event) -> bool {
    matches!(
        event,
        Event::Moved { from: Place::Issued, asset: Asset::Usdc, .. }
            | Event::UsdcDeposited { .. }
            | Event::DepositReversed { .. }
            | Event::WithdrawalRequested { .. }
            | Event::WithdrawalSettled { .. }
            | Event::WithdrawalReturned { .. }
            | Event::Purchased { .. }
            | Event::RewardsFixed { .. }
            | Event::RewardClaimed { .. }
            | Event::RewardForfeited { .. }
            | Event::Swapped { .. }
            | Event::LiquidityAdded { .. }
            | Event::LiquidityRemoved { .. }
            | Event::LoanClosed { loan: Loan { status: LoanStatus::Repaid, .. } }
            | Event::RepaymentCollected { .. }
    )
}

pub(super) fn money(view: &dyn View, list: ListMoney) -> Result<Page<MoneyEntry>, ApiError> {
    page_of_receipts(view, Trail::Money, list.paging(), |at, receipt| {
        let (header, _) = view.header(at.height)?.ok_or_else(|| ApiError::not_found(at.height))?;
        let events = receipt.events.into_iter().filter(is_of_money).filter_map(|event| match event {
            // Any later one comes with its deposit's own event.
            Event::Moved { to, amount, .. } if at.height == 0 => {
                Some(Event::UsdcDeposited { account: to.account()?, amount, reference: "genesis".parse().ok()? })
            }
            Event::Moved { .. } => None,
            other => Some(other),
        });
        Ok([MoneyEntry { height: at.height, at: header.time, events: events.collect() }])
    })
}

pub(super) fn stories(view: &dyn View, GetStories { ids }: GetStories) -> Result<Vec<Option<Story>>, ApiError> {
    Ok(ids.iter().map(|id| view.state().record(id)).collect::<Result<_, _>>()?)
}

pub(super) fn batches(view: &dyn View, list: ListBatchLines) -> Result<Page<BatchLine>, ApiError> {
    let span = rest_of(batches_of(list.participant), &list.paging());
    let steps = view.state().records::<MassIdRecord>(&span).map(|found| {
        let (cursor, record) = found?;
        Ok(Stride { items: [in_brief(view, &record)?], bytes: 0, cursor })
    });
    fill(view, list.limit, steps)
}

fn in_brief(view: &dyn View, record: &MassIdRecord) -> Result<BatchLine, ApiError> {
    let mass_id = record.batch.id;
    let mut credits = Vec::new();
    for found in view.state().records::<Certificate>(&Index::CertificatesByMassId.span(&mass_id)) {
        let (_, Certificate { id, symbol, amount, issued_at, revocation, .. }) = found?;
        credits.push(BatchCredits {
            certificate: id,
            symbol,
            amount,
            issued_at,
            revoked_at: revocation.map(|it| it.at),
        });
    }
    Ok(BatchLine {
        mass_id,
        ticket: view.state().record::<Story>(&mass_id)?.and_then(|story| story.ticket),
        at: record.batch.events.first().map(|event| event.at).unwrap_or_default(),
        weight_kg: record.batch.weight_kg,
        stage: record.stage(),
        rejected: !record.rejections.is_empty(),
        participants: record.batch.participants.to_vec(),
        credits,
    })
}
