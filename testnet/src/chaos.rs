//! Killing and stopping real nodes under load, and cutting their power, to show that nothing acknowledged is ever lost.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use anyhow::ensure;
use daucus_genesis::sandbox;
use daucus_node::clock;
use daucus_rpc::api::{GetBlock, GetTxStatus, TxReceipt, Voting};
use daucus_rpc::{Client, Sender};
use daucus_runtime::value::{Amount, Timestamp};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustix::process::Signal;
use serde::Serialize;
use tokio::time::sleep;

use crate::Testnet;
use crate::actions::{buy_and_retire, certification};

const CLIENTS: usize = 8;
const CLIENT_PATIENCE: Duration = Duration::from_secs(5);
const PROGRESS_PATIENCE: Duration = Duration::from_secs(60);

/// When to stop: at whichever comes first.
#[derive(Clone, Copy)]
pub struct ChaosLimits {
    /// Once this many processes have been killed.
    pub kills: u32,
    /// Once this long has been spent killing and stopping them.
    pub time: Duration,
}

/// What a chaos run did, having lost nothing.
#[derive(Default, Serialize)]
pub struct ChaosReport {
    /// Processes that got SIGKILL.
    pub kills: u32,
    /// How often that was all of them at once.
    pub blackouts: u32,
    /// Processes that got SIGSTOP.
    pub stops: u32,
    /// Retirements whose receipt a client was given. Each was then found on every node.
    pub acknowledged: usize,
    /// The block of the last such receipt, on which every node agreed.
    pub height: u64,
}

/// A [`ChaosReport`], and the figures that it has no room for.
#[derive(Default, Serialize)]
#[non_exhaustive]
pub struct FullChaosReport {
    /// The figures that [`Testnet::chaos`] gives.
    #[serde(flatten)]
    pub report: ChaosReport,
    /// How many of the kills left the node's connections open and silent.
    pub power_cuts: u32,
}

impl Testnet {
    /// Runs on a new testnet that is up, and fails if anything was lost.
    pub async fn chaos(&mut self, seed: u64, limits: ChaosLimits) -> anyhow::Result<ChaosReport> {
        Ok(self.chaos_in_full(seed, limits).await?.report)
    }

    /// As [`Testnet::chaos`], with more in its report. If the links have a proxy, every other kill is a power cut.
    pub async fn chaos_in_full(&mut self, seed: u64, limits: ChaosLimits) -> anyhow::Result<FullChaosReport> {
        let participant_key = self.participant_key()?;
        let client = Client::new(&self.url(0)?)?;
        for (sender, actions) in
            certification(sandbox::batch(&participant_key, 0, clock::now().minus_ms(Timestamp::DAY_MS)))
        {
            ensure!(
                client.send(&self.sender(sender)?, actions, None).await?.success,
                "the testnet could not be stocked"
            );
        }

        let buyer = self.sender("buyer")?;
        let urls = self.urls()?;
        let receipts = RefCell::new(Vec::new());
        let is_over = Cell::new(false);
        let clients = urls.iter().cycle().take(CLIENTS).map(|url| keep_retiring(url, &buyer, &receipts, &is_over));
        let havoc = async {
            let report = self.wreak_havoc(seed, limits, &receipts).await;
            is_over.set(true);
            report
        };
        let (report, _) = tokio::join!(havoc, futures::future::join_all(clients));
        let mut full = report?;
        let receipts = receipts.into_inner();
        self.up().await?;
        full.report.acknowledged = receipts.len();
        full.report.height = self.find_everywhere(&receipts).await?;
        Ok(full)
    }

    async fn wreak_havoc(
        &mut self,
        seed: u64,
        limits: ChaosLimits,
        receipts: &RefCell<Vec<TxReceipt>>,
    ) -> anyhow::Result<FullChaosReport> {
        let has_proxy = self.links()?.is_some();
        let mut power_cuts = 0;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut report = ChaosReport::default();
        let started = Instant::now();
        while report.kills < limits.kills && started.elapsed() < limits.time {
            // Strike only a network that is at work, which also shows that it recovered from the last blow.
            let before = receipts.borrow().len();
            let deadline = Instant::now() + PROGRESS_PATIENCE;
            while receipts.borrow().len() < before + CLIENTS {
                ensure!(Instant::now() < deadline, "the network made no progress for {PROGRESS_PATIENCE:?}");
                sleep(Duration::from_millis(10)).await;
            }
            sleep(Duration::from_millis(rng.random_range(0..100))).await;

            let is_all = rng.random_ratio(1, 4);
            let is_kill = rng.random_ratio(4, 5);
            let one = rng.random_range(self.nodes());
            let victims: Vec<_> = self.nodes().filter(|node| is_all || *node == one).collect();
            for &node in &victims {
                ensure!(self.is_running(node)?, "node {node} stopped by itself");
                if is_kill && has_proxy && report.kills % 2 == 0 {
                    self.cut_power(node)?;
                    power_cuts += 1;
                } else {
                    self.signal(node, if is_kill { Signal::KILL } else { Signal::STOP })?;
                }
                *(if is_kill { &mut report.kills } else { &mut report.stops }) += 1;
            }
            report.blackouts += u32::from(is_all && is_kill);
            sleep(Duration::from_millis(rng.random_range(0..if is_kill { 300 } else { 1_500 }))).await;
            for node in victims {
                if is_kill { self.kill(node)? } else { self.signal(node, Signal::CONT).map(drop)? }
            }
            self.up().await?;
        }
        Ok(FullChaosReport { report, power_cuts })
    }

    /// Checks that every node has every receipt just as it was given, and the same chain. Returns that chain's height.
    async fn find_everywhere(&self, receipts: &[TxReceipt]) -> anyhow::Result<u64> {
        let height = receipts.iter().map(|receipt| receipt.height).max().unwrap_or_default();
        let mut hashes = Vec::new();
        for node in self.nodes() {
            let client = Client::new(&self.url(node)?)?;
            let status = self.status(node).await?.node;
            ensure!(status.voting == Voting::Validator, "node {node} has stopped voting");
            ensure!(status.equivocations.is_empty(), "node {node} saw a validator sign twice");
            hashes.push(client.call(&GetBlock { height, encoding: Default::default() }).await?.hash);
            for receipt in receipts {
                let id = receipt.receipt.transaction;
                ensure!(
                    client.call(&GetTxStatus { id }).await?.receipt.as_ref() == Some(receipt),
                    "node {node} lost transaction {id}"
                );
            }
        }
        ensure!(hashes.iter().all(|hash| *hash == hashes[0]), "the nodes have different blocks at height {height}");
        Ok(height)
    }
}

/// A node that is down gives no receipt, and so has promised nothing.
async fn keep_retiring(
    url: &str,
    buyer: &Sender,
    receipts: &RefCell<Vec<TxReceipt>>,
    is_over: &Cell<bool>,
) -> anyhow::Result<()> {
    let client = Client::new(url)?.with_patience(CLIENT_PATIENCE);
    while !is_over.get() {
        match client.send(buyer, vec![buy_and_retire(Amount(1))], None).await {
            Ok(receipt) if receipt.success => receipts.borrow_mut().push(receipt),
            _ => sleep(Duration::from_millis(20)).await,
        }
    }
    Ok(())
}
