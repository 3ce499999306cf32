//! The `tx_*` handlers.

use std::time::Duration;

use daucus_runtime::chain::{self, Body, Rejection, Tip, Verified};
use daucus_runtime::governance::Protocol;
use daucus_runtime::value::{Bytes, Hash, Timestamp};
use futures::StreamExt;
use futures::stream::FuturesOrdered;

use super::{Context, Fate, View};
use crate::api::*;
use crate::{ApiError, limits};

pub(super) fn nonce(view: &dyn View, GetNonce { account, lane }: GetNonce) -> Result<NextNonce, ApiError> {
    let now = view.now().max(view.tip().time);
    Ok(NextNonce { chain: view.tip().chain, nonce: chain::next_nonce(view.state(), account, lane)?, now })
}

pub(super) fn simulate(
    view: &dyn View,
    Simulate { sender, reference, actions }: Simulate,
) -> Result<TxReceipt, ApiError> {
    let tip = Tip::read(view.state(), view.tip().clone())?;
    for action in actions.iter() {
        tip.protocol.check_action(tip.next_height(), action)?;
    }
    let body =
        Body { chain: tip.header.chain, sender, lane: 0, nonce: 0, expires_at: Timestamp::MAX, reference, actions };
    Ok(TxReceipt::new(tip.next_height(), 0, chain::simulate(view.state(), &tip, view.now(), &body)?))
}

pub(super) async fn submit(context: Context, Submit { transaction }: Submit) -> Result<TxStatus, ApiError> {
    let transaction = verify_one(&context, transaction).await?;
    Ok(match offer(&context, transaction).await? {
        Offered::Waiting(id, _) => TxStatus { id, status: Progress::Pending, receipt: None },
        Offered::Committed(receipt) => TxStatus::committed(*receipt),
    })
}

pub(super) async fn submit_and_wait(
    context: Context,
    SubmitAndWait { transaction }: SubmitAndWait,
) -> Result<TxReceipt, ApiError> {
    commit(&context, verify_one(&context, transaction).await?).await
}

pub(super) async fn submit_many(
    context: Context,
    SubmitMany { transactions }: SubmitMany,
) -> Result<Vec<Submitted>, ApiError> {
    let verified = verify(&context, transactions.into_vec()).await?;
    // Each reaches the mempool when it is first polled, and they are first polled in order.
    let fates = verified.into_iter().map(async |transaction| commit(&context, transaction?).await);
    Ok(fates.collect::<FuturesOrdered<_>>().map(Submitted::from).collect().await)
}

async fn verify(context: &Context, transactions: Vec<Bytes>) -> Result<Vec<Result<Verified, Rejection>>, ApiError> {
    let check = |view: &dyn View| {
        let protocol = view.state().expect::<Protocol>(&())?.version_at(view.tip().height + 1);
        Ok(Verified::all(protocol, transactions))
    };
    context.read(check).await
}

async fn verify_one(context: &Context, transaction: Bytes) -> Result<Verified, ApiError> {
    Ok(verify(context, vec![transaction]).await?.pop().ok_or_else(|| ApiError::internal("it got no verdict"))??)
}

async fn commit(context: &Context, transaction: Verified) -> Result<TxReceipt, ApiError> {
    match offer(context, transaction).await? {
        Offered::Committed(receipt) => Ok(*receipt),
        Offered::Waiting(transaction, fate) => {
            match tokio::time::timeout(Duration::from_millis(limits::WAIT_MS), fate).await {
                Ok(Ok(fate)) => fate,
                Ok(Err(_)) | Err(_) => Err(ApiError::StillPending { transaction }),
            }
        }
    }
}

pub(super) async fn status(context: Context, GetTxStatus { id }: GetTxStatus) -> Result<TxStatus, ApiError> {
    if let Ok(Some(receipt)) = committed(&context, id).await {
        return Ok(TxStatus::committed(receipt));
    }
    // A node that lacks old blocks cannot say that one is in none, but can say that it waits.
    if context.backend.is_pending(id).await? {
        return Ok(TxStatus { id, status: Progress::Pending, receipt: None });
    }
    // It may have left the mempool for a block between the two looks.
    let unknown = TxStatus { id, status: Progress::Unknown, receipt: None };
    Ok(committed(&context, id).await?.map_or(unknown, TxStatus::committed))
}

enum Offered {
    Waiting(Hash, Fate),
    Committed(Box<TxReceipt>),
}

async fn offer(context: &Context, transaction: Verified) -> Result<Offered, ApiError> {
    let id = transaction.id();
    match context.backend.submit(transaction).await {
        Ok(fate) => Ok(Offered::Waiting(id, fate)),
        Err(error) => match committed(context, id).await {
            Ok(Some(receipt)) => Ok(Offered::Committed(Box::new(receipt))),
            Err(unknown) if may_be_committed(&error) => Err(unknown),
            _ => Err(error),
        },
    }
}

/// One that is already in a block has a used nonce. It may have expired since, or its sender may have changed its keys.
fn may_be_committed(error: &ApiError) -> bool {
    match error {
        ApiError::Rejected(Rejection::WrongNonce { expected, given, .. }) => given < expected,
        ApiError::Rejected(
            Rejection::Expired { .. } | Rejection::ForeignKey { .. } | Rejection::TooFewSignatures { .. },
        ) => true,
        _ => false,
    }
}

async fn committed(context: &Context, id: Hash) -> Result<Option<TxReceipt>, ApiError> {
    let find = move |view: &dyn View| {
        let Some(at) = view.locate(&id)? else { return Ok(None) };
        Ok(Some(TxReceipt::new(at.height, at.index, view.receipt(at)?)))
    };
    context.read(find).await
}
