//! Replaying the whole chain, trusting only its genesis.

use anyhow::{Context, ensure};
use daucus_genesis::Genesis;
use daucus_rpc::Client;
use daucus_rpc::api::{BlockView, Encoding, GetBlocks, GetStatus, Status};
use daucus_rpc::verify::{Untrue, rerun};
use daucus_runtime::chain::{Executed, Header, Tip};
use daucus_runtime::credit::{Asset, Balance, Escrow, Holder};
use daucus_runtime::link::{FarHeader, Link};
use daucus_runtime::promises::{self, Breach, LinkEnd};
use daucus_runtime::state::{Fault, Index, State, Table};
use daucus_runtime::value::{Amount, Hash};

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

/// Where an audit keeps the state that it has replayed. It starts with block 0.
pub trait Replayed: State {
    /// The header of the last block that was kept.
    fn latest(&self) -> Result<Header, Fault>;

    /// That of any block that was kept.
    fn header(&self, height: u64) -> Result<Option<Header>, Fault>;

    /// Moves on by one block, whole or not at all. The query indexes may be left out.
    fn keep(&mut self, executed: &Executed) -> Result<(), Fault>;
}

/// Goes on from where `replayed` stands, with blocks from the node that claims the most. Then it holds every tip against
/// the replay, and checks the promises. Returns the header that was reached.
pub async fn replay(
    replayed: &mut dyn Replayed,
    tips: &[(String, Status)],
    watcher: &dyn Watcher,
) -> anyhow::Result<Header> {
    let (url, Status { height: highest, node, .. }) =
        tips.iter().rev().max_by_key(|(_, status)| status.height).context("no node was named")?;
    ensure!(*highest > 0 || !node.syncing, "{url} is still joining the chain, and has no block to audit yet");
    let tip = advance(replayed, url, *highest, watcher).await?;
    for (url, tip) in tips {
        let certified = replayed.header(tip.height)?.map(|header| (header.hash(), header.state_root));
        let agrees = certified == Some((tip.hash, tip.state_root));
        ensure!(agrees, "{url} has another block {} than the certified one", tip.height);
    }
    promises::check_records(replayed)?;
    Ok(tip.header)
}

async fn advance(replayed: &mut dyn Replayed, url: &str, highest: u64, watcher: &dyn Watcher) -> anyhow::Result<Tip> {
    let source = Client::new(url)?;
    let ask = |from| {
        let source = source.clone();
        tokio::spawn(async move { source.call(&GetBlocks { from, limit: None, encoding: Encoding::Both }).await })
    };
    let mut tip = Tip::read(replayed, replayed.latest()?)?;
    let mut asked = None;
    while tip.header.height < highest {
        let from = tip.next_height();
        let mut blocks = asked.take().unwrap_or_else(|| ask(from)).await??;
        ensure!(!blocks.is_empty(), "{url} claims height {highest}, but has no block {from}");
        blocks.truncate(usize::try_from(highest - tip.header.height).unwrap_or(usize::MAX));
        // The next page travels while this one is executed.
        asked = Some(from + blocks.len() as u64).filter(|next| *next <= highest).map(ask);
        for block in blocks {
            watcher.advance("Replaying", tip.header.height, highest);
            tip = take(replayed, &tip, &block)?.with_context(|| format!("{url} cannot be believed"))?;
        }
    }
    watcher.advance("Replaying", highest, highest);
    Ok(tip)
}

/// Checks the link between two chains that have been replayed, each given with one of its nodes. Where one has been shown a
/// later block of the other, that other is first taken so far. Returns each one's end of the link.
pub async fn check_link(mut sides: [(&mut dyn Replayed, &str); 2], watcher: &dyn Watcher) -> anyhow::Result<[Link; 2]> {
    let chains = [sides[0].0.latest()?.chain, sides[1].0.latest()?.chain];
    let link = |state: &dyn State, to: &Hash| {
        let found = state.records::<Link>(&Index::LinksByChain.span(to)).next();
        anyhow::Ok(
            found.with_context(|| format!("one of the two networks has no link to the other, which is chain {to}"))??.1,
        )
    };
    for (side, other) in [(0, 1), (1, 0)] {
        let Link { terms, era, height, .. } = link(sides[other].0, &chains[side])?;
        let (replayed, url) = &mut sides[side];
        advance(*replayed, url, height, watcher).await?;
        let [shown_to, replayed]: [&dyn Replayed; 2] = [sides[other].0, sides[side].0];
        let shown_to: &dyn State = shown_to;
        for shown in shown_to.records::<FarHeader>(&Table::FarHeader.span(&(terms.name, era))) {
            let (_, FarHeader { height, hash, .. }) = shown?;
            let is_same = replayed.header(height)?.is_some_and(|header| header.hash() == hash);
            ensure!(
                is_same,
                "\"{}\" has forked: link {} was shown another block {height} than its node has",
                terms.network,
                terms.name
            );
        }
    }
    let links = [link(sides[0].0, &chains[1])?, link(sides[1].0, &chains[0])?];
    let [one, other] = [0, 1].map(|side| LinkEnd { chain: chains[side], state: &*sides[side].0, link: &links[side] });
    promises::check_link(one, other)?;
    Ok(links)
}

fn take(replayed: &mut dyn Replayed, tip: &Tip, block: &BlockView) -> Result<Result<Tip, Untrue>, Fault> {
    let executed = match rerun(replayed, tip, block)? {
        Ok(executed) => executed,
        Err(untrue) => return Ok(Err(untrue)),
    };
    match promises::check_block(replayed, &executed.receipts, &executed.changes) {
        Ok(()) => replayed.keep(&executed)?,
        Err(Breach::Fault(fault)) => return Err(fault),
        Err(breach) => return Ok(Err(Untrue::Invalid { height: tip.next_height(), reason: breach.to_string() })),
    }
    Tip::read(replayed, executed.block.header).map(Ok)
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
    /// In markets' reserves.
    pub in_markets: Amount,
    /// Repaid to lenders that were frozen, and not yet collected.
    pub in_repayments: Amount,
}

impl UsdcHeld {
    /// Adds up every balance.
    pub fn within(state: &dyn State) -> anyhow::Result<Self> {
        let mut held = Self::default();
        for balance in state.all::<Balance>() {
            let Balance { holder, asset: Asset::Usdc, amount, .. } = balance? else { continue };
            let part = match holder {
                Holder::Account(_) => &mut held.in_accounts,
                Holder::Escrow(Escrow::Rewards(_)) => &mut held.in_rewards,
                Holder::Escrow(Escrow::Withdrawal(_)) => &mut held.in_withdrawals,
                Holder::Escrow(Escrow::Market(_)) => &mut held.in_markets,
                Holder::Escrow(Escrow::Repayment(_)) => &mut held.in_repayments,
                Holder::Buffer => &mut held.in_buffer,
                other => anyhow::bail!("{other} holds USDC, which it has no way to come by"),
            };
            *part = part.plus(amount)?;
            held.total = held.total.plus(amount)?;
        }
        Ok(held)
    }
}
