//! Signing a load ahead of time, and sending it.

use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use daucus_rpc::api::{GetNetwork, GetStatus, SubmitMany, Submitted};
use daucus_rpc::{ApiError, Client, ClientError, Sender};
use daucus_runtime::action::Action;
use daucus_runtime::chain::{Body, Transaction};
use daucus_runtime::governance::Change;
use daucus_runtime::value::{Bytes, Hash, Timestamp};
use tokio::time::sleep;

use crate::Testnet;
use crate::actions::first_proposal;

pub const PATIENCE: Duration = Duration::from_secs(300);
const PAUSE: Duration = Duration::from_millis(5);
/// [`Client::send`], which does the setting up, keeps below these.
pub const FIRST_LANE: u8 = Sender::FIRST_OFFLINE_LANE;

/// What one client sends: each step is some transactions at once, and waits until the step before is final.
pub type Script = Vec<Vec<Bytes>>;

pub struct Load {
    pub clients: Vec<Client>,
    chain: Hash,
}

impl Load {
    pub async fn new(testnet: &Testnet) -> anyhow::Result<Self> {
        let clients = testnet.urls()?.iter().map(|url| Client::new(url)).collect::<Result<_, _>>()?;
        Ok(Self { clients, chain: testnet.status(0).await?.chain })
    }

    /// The clients without end, each as many times over as there are validators. Taken singly, they would keep step
    /// with the proposers, and a transaction sent to its own proposer is final sooner.
    pub fn each_for_every_turn(&self, testnet: &Testnet) -> impl Iterator<Item = &Client> {
        let turns = testnet.nodes().len();
        self.clients.iter().cycle().flat_map(move |client| std::iter::repeat_n(client, turns))
    }

    pub fn sign(&self, sender: &Sender, lane: u8, nonce: u64, actions: Vec<Action>) -> anyhow::Result<Bytes> {
        let chain = self.chain;
        let expires_at = Timestamp::MAX;
        let actions = actions.try_into()?;
        let body = Body { chain, sender: sender.address, lane, nonce, expires_at, reference: None, actions };
        Ok(Bytes::of(&sender.sign(Transaction::unsigned(body))?))
    }

    /// Sends what is no part of the measurement, and waits until every node has it.
    pub async fn set_up(&self, sender: &Sender, actions: Vec<Action>) -> anyhow::Result<()> {
        let receipt = self.clients[0].send(sender, actions, None).await?;
        ensure!(receipt.success, "the benchmark could not be set up: {}", receipt.message.unwrap_or_default());
        self.reach(receipt.height).await
    }

    /// Votes the network's first proposal through.
    pub async fn govern(&self, testnet: &Testnet, change: Change) -> anyhow::Result<()> {
        let [propose, second, (executor, execute)] = first_proposal(vec![change]);
        for (sender, actions) in [propose, second] {
            self.set_up(&testnet.sender(sender)?, actions).await?;
        }
        let timelock_ms = self.clients[0].call(&GetNetwork {}).await?.parameters.timelock_ms;
        tokio::time::sleep(Duration::from_millis(timelock_ms + 1)).await;
        self.set_up(&testnet.sender(executor)?, execute).await
    }

    /// Waits until every node has committed a block.
    pub async fn reach(&self, height: u64) -> anyhow::Result<()> {
        let started = Instant::now();
        for client in &self.clients {
            while client.call(&GetStatus {}).await?.height < height {
                ensure!(started.elapsed() < PATIENCE, "a node did not reach block {height}");
                sleep(PAUSE).await;
            }
        }
        Ok(())
    }

    /// Plays all the scripts at once, spread over the nodes. Returns how long it took until every node had committed
    /// them, and how long each step took.
    pub async fn play(&self, scripts: Vec<Script>) -> anyhow::Result<(Duration, Vec<Duration>)> {
        self.play_through(&self.clients, scripts).await
    }

    /// As [`Load::play`], sending to some of the nodes only.
    pub async fn play_through(
        &self,
        clients: &[Client],
        scripts: Vec<Script>,
    ) -> anyhow::Result<(Duration, Vec<Duration>)> {
        let started = Instant::now();
        let players = scripts.into_iter().zip(clients.iter().cycle()).map(async |(script, client)| {
            let mut steps = Vec::new();
            for step in script {
                steps.push(commit(client, step).await?);
            }
            anyhow::Ok(steps)
        });
        let (waits, heights): (_, Vec<_>) = futures::future::try_join_all(players).await?.into_iter().flatten().unzip();
        self.reach(heights.into_iter().max().unwrap_or_default()).await?;
        Ok((started.elapsed(), waits))
    }
}

/// Sends transactions until all have succeeded. Returns how long that took, and the height that it took until.
pub async fn commit(client: &Client, mut transactions: Vec<Bytes>) -> anyhow::Result<(Duration, u64)> {
    let started = Instant::now();
    let mut last = 0;
    let passing =
        [ApiError::busy(""), ApiError::StillPending { transaction: Hash::ZERO }].map(|error| Some(error.code()));
    loop {
        let request = SubmitMany { transactions: transactions.try_into()? };
        let fates = match client.call(&request).await {
            Err(ClientError::Api(ApiError::Busy { .. })) => Vec::new(),
            fates => fates?,
        };
        let mut fates = fates.into_iter();
        transactions = Vec::new();
        for transaction in request.transactions.into_vec() {
            match fates.next() {
                Some(Submitted { success: true, height, .. }) => last = last.max(height.unwrap_or_default()),
                Some(fate) if !passing.contains(&fate.code) => {
                    bail!("a transaction failed: {}", fate.message.unwrap_or_default())
                }
                _ => transactions.push(transaction),
            }
        }
        if transactions.is_empty() {
            return Ok((started.elapsed(), last));
        }
        ensure!(started.elapsed() < PATIENCE, "the network stopped committing");
        sleep(PAUSE).await;
    }
}
