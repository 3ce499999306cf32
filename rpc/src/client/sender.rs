//! Getting a transaction into a block exactly once.

use std::sync::Arc;
use std::time::Duration;

use daucus_runtime::account::Authority;
use daucus_runtime::action::Action;
use daucus_runtime::chain::{Body, KeySignature, Rejection, Transaction};
use daucus_runtime::value::{Address, Bytes, Reference, Signer, SignerError, Timestamp};
use tokio::time::{Instant, sleep, timeout_at};

use super::{Client, ClientError, Stale};
use crate::ApiError;
use crate::api::{GetNonce, NextNonce, SubmitAndWait, TxReceipt};

const LIFETIME_MS: u64 = 10 * Timestamp::MINUTE_MS;
const LANE_TRIES: usize = 16;
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// An account, with enough of its keys to sign for it.
#[derive(Clone)]
pub struct Sender {
    /// The account that the transactions are sent from.
    pub address: Address,
    /// Every one of these signs each transaction.
    pub keys: Vec<Arc<dyn Signer>>,
}

impl Sender {
    /// A [`Client`] never sends in the lanes from here up, so a transaction can wait in one for days to be signed.
    pub const FIRST_OFFLINE_LANE: u8 = 128;

    /// The account that was opened with this one key.
    pub fn single(key: impl Signer + 'static) -> Self {
        Self { address: Authority::single(key.public_key()).address(), keys: vec![Arc::new(key)] }
    }

    /// Adds the signature of each of these keys.
    pub fn sign(&self, mut transaction: Transaction) -> Result<Transaction, SignerError> {
        let id = transaction.body.id();
        for key in &self.keys {
            let signature = KeySignature { key: key.public_key(), signature: key.try_sign(&id)? };
            transaction.add_signature(signature).map_err(|refusal| SignerError(refusal.to_string()))?;
        }
        Ok(transaction)
    }
}

impl Client {
    /// A body with the next nonce of `lane`, which expires `lifetime_ms` from now.
    pub async fn prepare(
        &self,
        sender: Address,
        lane: u8,
        lifetime_ms: u64,
        actions: Vec<Action>,
        reference: Option<Reference>,
    ) -> Result<Body, ClientError> {
        let actions = actions
            .try_into()
            .map_err(|bad| ApiError::from(Rejection::Malformed { reason: format!("its actions: {bad}") }))?;
        let NextNonce { chain, nonce, now } = self.call(&GetNonce { account: sender, lane }).await?;
        Ok(Body { chain, sender, lane, nonce, expires_at: now.plus_ms(lifetime_ms), reference, actions })
    }

    /// Signs `actions`, sends them and waits for the receipt, which says whether they succeeded.
    ///
    /// Each call picks a lane at random, so many tasks and processes can send for one account at once.
    pub async fn send(
        &self,
        sender: &Sender,
        actions: Vec<Action>,
        reference: Option<Reference>,
    ) -> Result<TxReceipt, ClientError> {
        let mut tries_left = LANE_TRIES;
        loop {
            let lane = getrandom::u32().map_or(0, |random| random.to_le_bytes()[0] % Sender::FIRST_OFFLINE_LANE);
            let body = self.prepare(sender.address, lane, LIFETIME_MS, actions.clone(), reference.clone()).await?;
            let sent = self.submit(&sender.sign(Transaction::unsigned(body))?).await;
            tries_left -= 1;
            // After either of these, that transaction can never be committed, so signing another is safe.
            let lost_the_nonce = matches!(
                sent,
                Err(ClientError::Api(ApiError::NonceTaken { .. } | ApiError::Rejected(Rejection::WrongNonce { .. })))
            );
            if !lost_the_nonce || tries_left == 0 {
                return sent;
            }
        }
    }

    /// Sends a signed transaction until it is committed or rejected, through busy and unreachable nodes.
    pub async fn submit(&self, transaction: &Transaction) -> Result<TxReceipt, ClientError> {
        let call = SubmitAndWait { transaction: Bytes::of(transaction) };
        let deadline = Instant::now() + self.patience;
        let mut last = None;
        let mut pause = Duration::from_millis(20);
        // Once some node may hold the transaction, only a block can settle its fate.
        let mut may_be_held = false;
        loop {
            let Ok(reply) = timeout_at(deadline, self.call_and_note(&call, &mut may_be_held)).await else { break };
            match reply {
                Err(ClientError::Api(ApiError::StillPending { .. })) => {
                    may_be_held = true;
                    self.try_next_node();
                }
                Err(error @ (ClientError::Unreachable { .. } | ClientError::Api(ApiError::Busy { .. }))) => {
                    may_be_held = true;
                    last = Some(error.to_string());
                }
                Err(error @ ClientError::HttpRefusal { .. }) if may_be_held => last = Some(error.to_string()),
                Err(ClientError::Api(ApiError::NonceTaken { .. })) if may_be_held => {}
                // A node that lags may not know the account, or its new keys, yet.
                Err(ClientError::Api(ApiError::Rejected(
                    Rejection::UnknownSender { .. } | Rejection::ForeignKey { .. } | Rejection::TooFewSignatures { .. },
                ))) if may_be_held => self.try_next_node(),
                Err(ClientError::Api(ApiError::Rejected(Rejection::WrongNonce { expected, given, .. })))
                    if may_be_held && expected < given => {}
                reply => return reply,
            }
            if timeout_at(deadline, sleep(pause)).await.is_err() {
                break;
            }
            pause = LONGEST_PAUSE.min(pause * 2);
        }
        let last = last.unwrap_or_else(|| match self.stale().filter(|stale| stale.url == self.node(self.turn()).url) {
            Some(Stale { url, .. }) => {
                format!(
                    "the node at {url} is cut off or behind; send it again, with the same reference, through another"
                )
            }
            None => "the network has not made a block".into(),
        });
        Err(ClientError::Unconfirmed { transaction: transaction.body.id(), last })
    }
}
