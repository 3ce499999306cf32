//! Replaying the whole chain, trusting only its genesis.

use anyhow::{Context, ensure};
use daucus_genesis::Genesis;
use daucus_rpc::Client;
use daucus_rpc::api::{Encoding, GetBlocks, GetStatus, Status};
use daucus_rpc::verify::{Replay, Untrue};
use daucus_runtime::credit::{Asset, Balance, Escrow, Holder};
use daucus_runtime::value::Amount;

use crate::Watcher;

/// Where each of a client's nodes says that it stands, by its URL. Each must be of this chain.
pub async fn tips(client: &Client, genesis: &Genesis) -> anyhow::Result<Vec<(String, Status)>> {
    let mut tips = Vec::new();
    for url in client.urls() {
        let status = Client::new(url)?.call(&GetStatus {}).await?;
        let stranger = Untrue::OtherChain { expected: genesis.hash(), found: status.chain };
        ensure!(status.chain == genesis.hash(), "{url}: {stranger}");
        tips.push((url.into(), status));
    }
    Ok(tips)
}

/// Replays from the node that claims the most, holds every tip against the replay as it passes, and checks the promises.
pub async fn replay(genesis: &Genesis, tips: &[(String, Status)], watcher: &dyn Watcher) -> anyhow::Result<Replay> {
    let (url, Status { height: highest, .. }) =
        tips.iter().rev().max_by_key(|(_, status)| status.height).context("no node was named")?;
    let source = Client::new(url)?;
    let mut replay = Replay::new(genesis.block())?;
    let mut waiting = Vec::new().into_iter();
    loop {
        let header = &replay.tip().header;
        watcher.advance("Replaying", header.height, *highest);
        for (url, tip) in tips.iter().filter(|(_, tip)| tip.height == header.height) {
            let agrees = (tip.hash, tip.state_root) == (header.hash(), header.state_root);
            ensure!(agrees, "{url} has another block {} than the certified one", tip.height);
        }
        if header.height == *highest {
            break;
        }
        let from = header.height + 1;
        if waiting.as_slice().is_empty() {
            waiting = source.call(&GetBlocks { from, limit: None, encoding: Encoding::Both }).await?.into_iter();
        }
        let block =
            waiting.next().with_context(|| format!("{url} claims height {highest}, but has no block {from}"))?;
        replay.take(&block).with_context(|| format!("{url} cannot be believed"))?;
    }
    replay.check_promises()?;
    Ok(replay)
}

/// Where a ledger's USDC is, by its balances alone.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
#[non_exhaustive]
pub struct UsdcHeld {
    /// What the bank must hold. The others add up to it.
    pub total: Amount,
    /// In accounts' balances.
    pub in_accounts: Amount,
    /// Owed as rewards.
    pub in_rewards: Amount,
    /// In withdrawals that are neither settled nor returned.
    pub in_withdrawals: Amount,
    /// Forfeited to the buffer, and not spent.
    pub in_buffer: Amount,
}

impl UsdcHeld {
    /// In the state that a replay has reached.
    pub fn after(replay: &Replay) -> anyhow::Result<Self> {
        let mut held = Self::default();
        for balance in replay.state().all::<Balance>() {
            let Balance { holder, asset: Asset::Usdc, amount, .. } = balance? else { continue };
            let part = match holder {
                Holder::Account(_) => &mut held.in_accounts,
                Holder::Escrow(Escrow::Rewards(_)) => &mut held.in_rewards,
                Holder::Escrow(Escrow::Withdrawal(_)) => &mut held.in_withdrawals,
                Holder::Buffer => &mut held.in_buffer,
                other => anyhow::bail!("{other} holds USDC, which it has no way to come by"),
            };
            *part = part.plus(amount)?;
            held.total = held.total.plus(amount)?;
        }
        Ok(held)
    }
}
