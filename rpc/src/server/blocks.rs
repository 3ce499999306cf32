//! The `chain_*` handlers.

use std::sync::Arc;

use daucus_runtime::chain::{CertifiedBlock, Transaction};
use daucus_runtime::governance::Protocol;
use daucus_runtime::value::{Bytes, encode};

use super::budget::Charge;
use super::lists::page_size;
use super::seats::Seat;
use super::{BUSY_PAUSE, Context, View};
use crate::api::TxReceipt;
use crate::api::{BlockBytes, BlockView, Encoding, GetBlock, GetBlocks, GetNetwork, GetStatus, Network, Status};
use crate::{ApiError, limits};

pub(super) async fn status(context: Context, _: GetStatus) -> Result<Status, ApiError> {
    let node = context.backend.status();
    let read = move |view: &dyn View| {
        let tip = view.tip();
        let upgrade = view.state().expect::<Protocol>(&())?.scheduled(tip.height).cloned();
        let chain = tip.chain;
        let height = tip.height;
        let state_root = tip.state_root;
        let time = tip.time;
        let protocol = tip.protocol;
        Ok(Status { chain, height, hash: tip.hash(), state_root, time, protocol, upgrade, node })
    };
    context.read(read).await
}

pub(super) fn network(view: &dyn View, _: GetNetwork) -> Result<Network, ApiError> {
    let state = view.state();
    Ok(Network {
        height: view.tip().height,
        chain: view.tip().chain,
        charter: state.expect(&())?,
        parameters: state.expect(&())?,
        validators: state.expect(&())?,
        protocol: state.expect(&())?,
        pause: state.expect(&())?,
        treasury: state.expect(&())?,
        blocklist: state.record(&())?.unwrap_or_default(),
    })
}

pub(super) fn block(view: &dyn View, GetBlock { height, encoding }: GetBlock) -> Result<BlockView, ApiError> {
    let missing = || ApiError::not_found(format_args!("block {height} yet; the latest is {}", view.tip().height));
    Ok(render(view, height, encoding)?.ok_or_else(missing)?.0)
}

pub(super) fn blocks(
    view: &dyn View,
    GetBlocks { from, limit, encoding }: GetBlocks,
) -> Result<Vec<BlockView>, ApiError> {
    let mut blocks = Vec::new();
    let mut bytes = 0;
    for height in (from..=view.tip().height).take(page_size(limit)?) {
        let Some((block, size)) = render(view, height, encoding)?.filter(|_| bytes < limits::PAGE_BYTES) else { break };
        blocks.push(block);
        bytes += size;
    }
    Ok(blocks)
}

/// A block in the form asked for, and its encoded size.
fn render(view: &dyn View, height: u64, encoding: Encoding) -> Result<Option<(BlockView, usize)>, ApiError> {
    let Some(CertifiedBlock { block, commit }) = view.block(height)? else { return Ok(None) };
    let header = block.header;
    let signed = block.transactions.into_vec();
    let receipts = view.receipts(height)?;
    let encoded: Vec<_> = receipts.iter().map(Bytes::of).collect();
    let size = signed.iter().chain(&encoded).map(|bytes| bytes.0.len()).sum();

    let as_json = encoding != Encoding::Bytes;
    let transactions =
        as_json.then(|| signed.iter().map(|bytes| Transaction::decode(&bytes.0)).collect::<Result<_, _>>());
    let transactions = transactions.transpose().map_err(ApiError::internal)?;
    let receipts =
        as_json.then(|| receipts.into_iter().zip(0..).map(|(it, index)| TxReceipt::new(height, index, it)).collect());
    let bytes = BlockBytes { header: Bytes(encode(&header)), transactions: signed, receipts: encoded, commit };
    let bytes = (encoding != Encoding::Json).then_some(bytes);
    let block =
        BlockView { height, hash: header.hash(), state_root: header.state_root, header, transactions, receipts, bytes };
    Ok(Some((block, size)))
}

/// A block as JSON, once it has been made and there is memory for it.
pub(super) async fn when_made(
    context: &Context,
    seat: &Arc<Seat>,
    height: u64,
    encoding: Encoding,
) -> Result<(String, Charge), ApiError> {
    context.backend.heights().wait_for(|latest| *latest >= height).await.map_err(ApiError::internal)?;
    let as_json = move |view: &dyn View| {
        serde_json::to_string(&block(view, GetBlock { height, encoding })?).map_err(ApiError::internal)
    };
    let bytes = {
        let json = context.read(as_json).await?;
        match context.replies.charge(json.len(), Some(seat)) {
            Ok(charge) => return Ok((json, charge)),
            Err(_) => json.len(),
        }
    };
    loop {
        tokio::time::sleep(BUSY_PAUSE).await;
        if let Ok(charge) = context.replies.charge(bytes, Some(seat)) {
            return Ok((context.read(as_json).await?, charge));
        }
    }
}
