//! A network as its nodes' API gives it.

use daucus_rpc::api::{
    Encoding, GetBlocks, GetNetwork, GetNonce, GetProof, GetStatus, ListFarHeaders, ListLinks, ListPackets,
    ListPassports,
};
use daucus_runtime::action::Action;
use daucus_runtime::chain::{Commit, Failure, Header};
use daucus_runtime::link::{FarHeader, Link, LinkName, Packet, Passport};
use daucus_runtime::value::{Bytes, Hash, Name, Timestamp};

use super::{Attested, End};
use crate::sending::{Refused, Session};

/// Some nodes of one network, and the account that relays there.
pub struct NodeEnd<'a> {
    session: Session<'a>,
    chain: Hash,
    network: Name,
}

impl<'a> NodeEnd<'a> {
    /// Asks which network the session's nodes are of.
    pub async fn new(session: Session<'a>) -> anyhow::Result<Self> {
        let network = session.client().call(&GetNetwork {}).await?;
        Ok(Self { session, chain: network.chain, network: network.charter.name })
    }

    /// What its genesis calls it.
    pub fn network(&self) -> &Name {
        &self.network
    }

    pub(super) async fn height(&self) -> Option<u64> {
        Some(self.session.client().call(&GetStatus {}).await.ok()?.height)
    }
}

fn failure_of<T>(outcome: anyhow::Result<T>) -> anyhow::Result<Option<Failure>> {
    outcome.err().map(|error| Ok(*error.downcast::<Refused>()?.failure)).transpose()
}

impl End for NodeEnd<'_> {
    fn chain(&self) -> Hash {
        self.chain
    }

    async fn now(&self) -> anyhow::Result<Timestamp> {
        Ok(self.session.client().call(&GetNonce { account: self.session.address(), lane: 0 }).await?.now)
    }

    async fn link_to(&self, chain: Hash) -> anyhow::Result<Option<Link>> {
        Ok(self.session.client().list(ListLinks { chain: Some(chain), ..Default::default() }).await?.pop())
    }

    async fn pending(&self, chain: Hash) -> anyhow::Result<Vec<Packet>> {
        Ok(self
            .session
            .client()
            .list(ListPackets { chain: Some(chain), pending: Some(true), ..Default::default() })
            .await?)
    }

    async fn revised(&self, since: u64) -> anyhow::Result<Vec<Passport>> {
        Ok(self.session.client().list(ListPassports { revised_since: Some(since), ..Default::default() }).await?)
    }

    async fn shown(&self, link: LinkName) -> anyhow::Result<Vec<FarHeader>> {
        Ok(self
            .session
            .client()
            .call(&ListFarHeaders { link: Some(link), descending: true, ..Default::default() })
            .await?
            .items)
    }

    async fn header(&self, height: u64) -> anyhow::Result<Option<(Header, Commit)>> {
        let blocks = GetBlocks { from: height, limit: Some(1), encoding: Encoding::Bytes };
        Ok(self.session.client().call(&blocks).await?.pop().and_then(|block| Some((block.header, block.bytes?.commit))))
    }

    async fn prove(&self, keys: Vec<Bytes>) -> anyhow::Result<Attested> {
        let count = keys.len();
        let proofs = self.session.client().call(&GetProof { keys: keys.try_into()? }).await?;
        anyhow::ensure!(proofs.entries.len() == count, "the node did not prove all that it was asked to");
        let entries = proofs.entries.into_iter().map(|entry| (entry.value, entry.proof)).collect();
        Ok(Attested { certified: proofs.certified, entries })
    }

    async fn rehearse(&self, actions: &[Action]) -> anyhow::Result<Option<Failure>> {
        failure_of(self.session.rehearse(actions).await)
    }

    async fn send(&self, actions: Vec<Action>) -> anyhow::Result<Option<Failure>> {
        failure_of(self.session.send(actions).await)
    }
}
