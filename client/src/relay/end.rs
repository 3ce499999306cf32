//! What a relayer needs of a network.

use daucus_rpc::api::CertifiedHeader;
use daucus_rpc::limits;
use daucus_runtime::action::Action;
use daucus_runtime::chain::{Commit, Failure, Header};
use daucus_runtime::link::{FarHeader, Link, LinkName, Packet, Passport};
use daucus_runtime::state::Record;
use daucus_runtime::value::{Bytes, Hash, Timestamp};

/// Stored records, or their absence, under one header.
pub struct Attested {
    /// The latest that the node had.
    pub certified: CertifiedHeader,
    /// For each key in order, its value and its proof.
    pub entries: Vec<(Option<Bytes>, Bytes)>,
}

/// One network, and an account there. Its answers may be out of date, which costs only a refused transaction.
#[allow(async_fn_in_trait, reason = "a relayer is one task")]
pub trait End {
    /// The hash of its genesis.
    fn chain(&self) -> Hash;

    /// The time that its next block would have, near enough.
    async fn now(&self) -> anyhow::Result<Timestamp>;

    /// Its end of the link to that chain.
    async fn link_to(&self, chain: Hash) -> anyhow::Result<Option<Link>>;

    /// Its packets for that chain that are pending.
    async fn pending(&self, chain: Hash) -> anyhow::Result<Vec<Packet>>;

    /// Its passports that were last revised in that block or later.
    async fn revised(&self, since: u64) -> anyhow::Result<Vec<Passport>>;

    /// The last hundred or so far headers that its link has been shown.
    async fn shown(&self, link: LinkName) -> anyhow::Result<Vec<FarHeader>>;

    /// One of its blocks, unless it has yet to reach that height.
    async fn header(&self, height: u64) -> anyhow::Result<Option<(Header, Commit)>>;

    /// At most [`limits::PROOF_KEYS`] keys.
    async fn prove(&self, keys: Vec<Bytes>) -> anyhow::Result<Attested>;

    /// Why a transaction of these actions would be refused, if it would.
    async fn rehearse(&self, actions: &[Action]) -> anyhow::Result<Option<Failure>>;

    /// Sends one, and says why it was refused, if it was.
    async fn send(&self, actions: Vec<Action>) -> anyhow::Result<Option<Failure>>;
}

pub(super) fn key<R: Record>(key: &R::Key) -> Bytes {
    Bytes(R::TABLE.key(key))
}

pub(super) fn decoded<R: Record>(value: Option<Bytes>) -> anyhow::Result<Option<R>> {
    Ok(value.map(|stored| R::from_stored(&stored.0)).transpose()?)
}

/// One record, with the header that it was read under.
pub(super) async fn record<R: Record>(end: &impl End, of: &R::Key) -> anyhow::Result<(Option<R>, CertifiedHeader)> {
    let Attested { certified, mut entries } = end.prove(vec![key::<R>(of)]).await?;
    Ok((decoded(entries.pop().and_then(|(value, _)| value))?, certified))
}

/// The record under each key.
pub(super) async fn records<R: Record>(
    end: &impl End,
    keys: impl Iterator<Item = R::Key>,
) -> anyhow::Result<Vec<Option<R>>> {
    let keys: Vec<_> = keys.map(|it| key::<R>(&it)).collect();
    let mut records = Vec::new();
    for some in keys.chunks(limits::PROOF_KEYS) {
        for (value, _) in end.prove(some.to_vec()).await?.entries {
            records.push(decoded(value)?);
        }
    }
    Ok(records)
}
