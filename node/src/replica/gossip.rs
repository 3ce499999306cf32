//! Passing transactions between peers.

use daucus_runtime::limits;
use daucus_runtime::value::Bytes;

use super::message::TRANSACTIONS_PER_MESSAGE;
use super::{Command, Halt, Message, Peer, Replica};

impl Replica {
    /// A validator sends what it admits to all the others, so only what comes from a follower is passed on.
    pub(super) fn receive_transactions(&mut self, peer: Peer, transactions: Vec<Bytes>) -> Result<(), Halt> {
        let from_validator = self.chain.tip.validators.validators.iter().any(|it| it.member.node_key == peer);
        if from_validator && !self.is_validator() {
            return Ok(());
        }
        for bytes in transactions {
            if self.chain.mempool.find(&bytes).is_some() {
                continue;
            }
            // No honest peer sends a bad signature, so the rest are not worth the time.
            let Ok(tx) = self.chain.verify(bytes) else { break };
            if self.chain.admit(tx.clone(), true, &*self.host)? == Ok(true) && !from_validator {
                self.to_gossip.push(tx.bytes().clone());
            }
        }
        Ok(())
    }

    pub(super) fn flush_gossip(&mut self) {
        let mut waiting = std::mem::take(&mut self.to_gossip).into_iter().peekable();
        while waiting.peek().is_some() {
            let (mut batch, mut bytes) = (Vec::new(), 0);
            while batch.len() < TRANSACTIONS_PER_MESSAGE
                && let Some(tx) = waiting.next_if(|tx| bytes + tx.0.len() <= limits::TRANSACTION_BYTES)
            {
                bytes += tx.0.len();
                batch.push(tx);
            }
            self.host.command(Command::Broadcast(Message::Transactions(batch.try_into().unwrap_or_default())));
        }
    }
}
