//! The protocol that the next block will be under. Until a network has upgraded, a client does things the first way.

use daucus_rpc::Client;
use daucus_rpc::api::{GetNetwork, Listing};
use daucus_runtime::action::Action;
use daucus_runtime::chain::Rejection;
use daucus_runtime::governance::Protocol;

/// What a network can do now.
pub struct InForce {
    protocol: Protocol,
    height: u64,
}

impl InForce {
    /// Asks a node.
    pub async fn fetch(client: &Client) -> anyhow::Result<Self> {
        let network = client.call(&GetNetwork {}).await?;
        Ok(Self { protocol: network.protocol, height: network.height })
    }

    /// The latest block when it was asked.
    pub fn height(&self) -> u64 {
        self.height
    }

    /// Whether it is protocol 1, whose nodes may be of the first release and lack the later methods.
    pub fn is_first(&self) -> bool {
        self.protocol.version_at(self.height + 1) == 1
    }

    /// Fails for an action that only a later protocol reads.
    pub fn check(&self, action: &Action) -> Result<(), Rejection> {
        self.protocol.check_action(self.height + 1, action)
    }

    /// `action` if the network reads it, and otherwise the older one.
    pub fn or_older(&self, action: impl Into<Action>, older: impl Into<Action>) -> Action {
        Some(action.into()).filter(|action| self.check(action).is_ok()).unwrap_or_else(|| older.into())
    }

    /// All of a list of records that protocol 1 does not keep.
    pub async fn list<L: Listing>(&self, client: &Client, list: L) -> anyhow::Result<Vec<L::Item>> {
        Ok(if self.is_first() { Vec::new() } else { client.list(list).await? })
    }
}
