//! Finding records by what people call them, and gathering what takes several calls.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use anyhow::{Context, bail};
use daucus_rpc::Client;
use daucus_rpc::api::{
    GetCertificate, GetMassIds, ListAccounts, ListHoldings, ListMassIds, ListMethodologies, ListParticipants,
    ListRewards, Lookup, Reward,
};
use daucus_rpc::limits::PAGE_ITEMS;
use daucus_runtime::account::Role;
use daucus_runtime::certificate::{Certificate, CertificateId};
use daucus_runtime::credit::{Balance, Holder};
use daucus_runtime::mass_id::{MassId, MassIdRecord};
use daucus_runtime::methodology::Methodology;
use daucus_runtime::reward::Payee;
use daucus_runtime::state::Record;
use daucus_runtime::value::{Address, listed};
use futures::{StreamExt, TryStreamExt, stream};

pub(crate) const CALLS_AT_ONCE: usize = 8;

/// A record that the user named, and that should exist.
pub async fn fetch<M: Lookup<Record: Record<Key: Display>>>(client: &Client, method: M) -> anyhow::Result<M::Record> {
    let key = method.clone().key().to_string();
    client.get(method).await?.with_context(|| format!("there is no {} {key}", M::Record::TABLE))
}

/// `name@version`, or a name alone for its latest active version.
pub async fn methodology(client: &Client, text: &str) -> anyhow::Result<Methodology> {
    let all = client.list(ListMethodologies::default()).await?;
    let found =
        all.iter().rfind(|it| it.methodology.id.to_string() == text || !it.retired && *it.methodology.id.name == *text);
    let active = || listed(all.iter().filter(|it| !it.retired).map(|it| &it.methodology.id));
    Ok(found
        .with_context(|| format!("there is no active methodology {text:?}; there are {}", active()))?
        .methodology
        .clone())
}

/// A MassID's UUID, the ticket that it was imported under, or the number that it was recorded under.
pub async fn mass_id(client: &Client, text: &str) -> anyhow::Result<MassId> {
    if let Ok(id) = text.parse() {
        return Ok(id);
    }
    let integrators = holders_of(client, Role::Integrator).await?;
    let ids = integrators.iter().map(|integrator| MassId::named(integrator, text)).collect::<Result<Vec<_>, _>>()?;
    let mut found: Vec<_> = client.call(&GetMassIds { ids: ids.try_into()? }).await?.into_iter().flatten().collect();
    if let Ok(number) = text.trim_start_matches('#').parse() {
        found.extend(client.list(ListMassIds { number: Some(number), ..Default::default() }).await?);
    }
    found.dedup_by_key(|record| record.batch.id);
    match &found[..] {
        [record] => Ok(record.batch.id),
        [] => bail!("there is no MassID with the UUID, ticket or number {text:?}"),
        several => {
            bail!("{text:?} could be any of {}; name one by its UUID", listed(several.iter().map(|it| it.batch.id)))
        }
    }
}

/// Each as [`mass_id`] finds it.
pub async fn mass_ids(client: &Client, texts: &[String]) -> anyhow::Result<Vec<MassId>> {
    let mut ids = Vec::new();
    for text in texts {
        ids.push(mass_id(client, text).await?);
    }
    Ok(ids)
}

/// The MassIDs of a list that `keep` chooses.
pub async fn mass_ids_where(
    client: &Client,
    list: ListMassIds,
    keep: impl Fn(&MassIdRecord) -> bool,
) -> anyhow::Result<Vec<MassId>> {
    let kept = |page: Vec<MassIdRecord>| Vec::from_iter(page.iter().filter(|it| keep(it)).map(|it| it.batch.id));
    Ok(client.pages(list).map_ok(kept).try_concat().await?)
}

/// Hands `take` each of these MassIDs that the chain knows, with its place among them, a page at a time.
pub async fn for_each_mass_id(
    client: &Client,
    ids: &[MassId],
    mut take: impl FnMut(usize, MassIdRecord),
) -> anyhow::Result<()> {
    for (page, ids) in ids.chunks(PAGE_ITEMS).enumerate() {
        let records = client.call(&GetMassIds { ids: ids.to_vec().try_into()? }).await?;
        (page * PAGE_ITEMS..)
            .zip(records.into_iter().take(ids.len()))
            .filter_map(|(place, it)| Some((place, it?)))
            .for_each(|(place, it)| take(place, it));
    }
    Ok(())
}

pub(crate) async fn certificates(
    client: &Client,
    ids: BTreeSet<CertificateId>,
) -> anyhow::Result<BTreeMap<CertificateId, Certificate>> {
    let fetched = stream::iter(ids).map(|id| fetch(client, GetCertificate { id })).buffered(CALLS_AT_ONCE);
    fetched.map_ok(|certificate| (certificate.id, certificate)).try_collect().await
}

/// A holder's credits, certificate by certificate.
pub async fn holdings(client: &Client, holder: Holder) -> anyhow::Result<Vec<(Balance, Certificate)>> {
    let balances = client.list(ListHoldings { holder: Some(holder), ..Default::default() }).await?;
    let mut known = certificates(client, balances.iter().filter_map(|held| held.asset.certificate()).collect()).await?;
    let joined = balances.into_iter().filter_map(|held| {
        let certificate = known.remove(&held.asset.certificate()?)?;
        Some((held, certificate))
    });
    Ok(joined.collect())
}

/// The accounts that have a role.
pub async fn holders_of(client: &Client, role: Role) -> anyhow::Result<Vec<Address>> {
    let accounts = client.list(ListAccounts { role: Some(role), ..Default::default() }).await?;
    Ok(accounts.into_iter().map(|account| account.address).collect())
}

/// An account is owed what it earned as an integrator, and what its participants earned.
pub async fn payees_of(client: &Client, account: Address) -> anyhow::Result<Vec<Payee>> {
    let linked = client.list(ListParticipants { account: Some(account), ..Default::default() }).await?;
    Ok(linked.iter().map(|it| Payee::Participant(it.id)).chain([Payee::Account(account)]).collect())
}

/// The rewards of these payees, in order: all of them, or only those that are claimed, or are not.
pub async fn rewards(client: &Client, payees: Vec<Payee>, claimed: Option<bool>) -> anyhow::Result<Vec<Reward>> {
    let mut rewards = Vec::new();
    for payee in payees {
        rewards.extend(client.list(ListRewards { payee: Some(payee), claimed, ..Default::default() }).await?);
    }
    rewards.sort_by_key(|it| (it.claim.purchase, it.claim.index));
    rewards.dedup();
    Ok(rewards)
}
