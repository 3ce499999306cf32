//! From actions to committed transactions, or to a trial of them.

mod bulk;
mod parts;
mod progress;
mod refused;
mod transaction_file;

use std::sync::Arc;

pub use bulk::Bulk;
use daucus_keys::random_seed;
use daucus_rpc::api::{Simulate, TxReceipt};
use daucus_rpc::{Client, Sender};
use daucus_runtime::account::Account;
use daucus_runtime::action::Action;
use daucus_runtime::chain::Transaction;
use daucus_runtime::event::Event;
use daucus_runtime::value::{Address, Hash, Reference, Signer};
pub use refused::Refused;
use refused::succeeded;
pub use transaction_file::TransactionFile;

use crate::Watcher;

/// What becomes of a transaction. Only the first way needs a key.
#[derive(Clone)]
#[non_exhaustive]
pub enum Dispatch {
    /// It is signed with these, and sent.
    Signed(Vec<Arc<dyn Signer>>),
    /// The node says what it would do, and nothing is sent.
    DryRun,
    /// It is tried, and then left in [`Effects::unsigned`] for the account's keys to sign elsewhere.
    Unsigned {
        /// Absent for one of the offline lanes, at random.
        lane: Option<u8>,
        /// How long it may wait for its signatures.
        lifetime_ms: u64,
    },
}

/// An account that is ready to send.
#[derive(Clone)]
pub struct Session<'a> {
    client: &'a Client,
    watcher: &'a dyn Watcher,
    account: Account,
    dispatch: Dispatch,
    /// The sender's own name for the work, which its last transaction takes. It then never succeeds again.
    pub reference: Option<Reference>,
}

/// What one or more transactions did, or would do.
#[derive(Default)]
#[non_exhaustive]
pub struct Effects {
    /// Their ids. A dry run has none.
    pub transactions: Vec<Hash>,
    /// The block of the last one that was sent.
    pub height: Option<u64>,
    /// The events of them all, in order.
    pub events: Vec<Event>,
    /// What [`Dispatch::Unsigned`] has left to be signed.
    pub unsigned: Option<TransactionFile>,
}

impl Effects {
    /// Takes in what was sent after this.
    pub fn append(&mut self, later: Self) {
        self.transactions.extend(later.transactions);
        self.events.extend(later.events);
        self.height = later.height.or(self.height);
        self.unsigned = later.unsigned.or(self.unsigned.take());
    }

    fn add_committed(&mut self, TxReceipt { height, receipt, .. }: TxReceipt) {
        self.transactions.push(receipt.transaction);
        self.height = Some(height);
        self.events.extend(receipt.events);
    }
}

impl<'a> Session<'a> {
    /// A session with no reference yet.
    pub fn new(client: &'a Client, watcher: &'a dyn Watcher, account: Account, dispatch: Dispatch) -> Self {
        Self { client, watcher, account, dispatch, reference: None }
    }

    /// The account that sends.
    pub fn address(&self) -> Address {
        self.account.address
    }

    pub(crate) fn client(&self) -> &Client {
        self.client
    }

    /// Whether anything will really be sent.
    pub fn is_live(&self) -> bool {
        matches!(self.dispatch, Dispatch::Signed(_))
    }

    fn leaves_unsigned(&self) -> bool {
        matches!(self.dispatch, Dispatch::Unsigned { .. })
    }

    /// Fails if the ledger would refuse these actions now. Nothing is sent.
    pub async fn rehearse(&self, actions: &[Action]) -> anyhow::Result<()> {
        succeeded(self.simulate(actions, None).await?, actions.len(), false)?;
        Ok(())
    }

    /// Delivers the actions as one transaction.
    pub async fn send(&self, actions: Vec<Action>) -> anyhow::Result<Effects> {
        let mut outcome = Effects::default();
        self.deliver(actions, self.reference.clone(), &mut outcome).await??;
        Ok(outcome)
    }

    async fn simulate(&self, actions: &[Action], reference: Option<Reference>) -> anyhow::Result<TxReceipt> {
        let actions = actions.to_vec().try_into()?;
        Ok(self.client.call(&Simulate { sender: self.address(), reference, actions }).await?)
    }

    /// Adds one transaction to `outcome`, unless it is refused.
    async fn deliver(
        &self,
        actions: Vec<Action>,
        reference: Option<Reference>,
        outcome: &mut Effects,
    ) -> anyhow::Result<Result<(), Refused>> {
        let count = actions.len();
        if let Dispatch::Signed(keys) = &self.dispatch {
            let sender = Sender { address: self.address(), keys: keys.clone() };
            let receipt = self.client.send(&sender, actions, reference).await?;
            return Ok(succeeded(receipt, count, true).map(|receipt| outcome.add_committed(receipt)));
        }
        match succeeded(self.simulate(&actions, reference.clone()).await?, count, false) {
            Ok(trial) => outcome.events.extend(trial.receipt.events),
            Err(refused) => return Ok(Err(refused)),
        }
        if let Dispatch::Unsigned { lane, lifetime_ms } = self.dispatch {
            let lane = lane.unwrap_or(Sender::FIRST_OFFLINE_LANE | random_seed()?[0]);
            let body = self.client.prepare(self.address(), lane, lifetime_ms, actions, reference).await?;
            outcome.transactions.push(body.id());
            outcome.unsigned = Some(TransactionFile::new(self.account.authority.clone(), Transaction::unsigned(body)));
        }
        Ok(Ok(()))
    }
}

impl TransactionFile {
    /// What it would do if it were sent now, whoever has signed it.
    pub async fn rehearse(&self, client: &Client) -> anyhow::Result<Effects> {
        let body = self.transaction.body.clone();
        let count = body.actions.len();
        let trial = Simulate { sender: body.sender, reference: body.reference, actions: body.actions };
        let events = succeeded(client.call(&trial).await?, count, false)?.receipt.events;
        Ok(Effects { events, ..Effects::default() })
    }

    /// Sends it, and waits until it is final.
    pub async fn send(&self, client: &Client) -> anyhow::Result<Effects> {
        let receipt = client.submit(&self.transaction).await?;
        let mut outcome = Effects::default();
        outcome.add_committed(succeeded(receipt, self.transaction.body.actions.len(), true)?);
        Ok(outcome)
    }
}
