//! Finding records by what people call them, and gathering what takes several calls.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, bail};
use daucus_rpc::Client;
use daucus_rpc::api::{
    GetCertificate, GetMassIds, GetStories, ListAccounts, ListHoldings, ListMassIds, ListMethodologies,
    ListParticipants, ListRewards, Lookup, Reward,
};
use daucus_rpc::limits::PAGE_ITEMS;
use daucus_runtime::account::Role;
use daucus_runtime::certificate::{Certificate, CertificateId};
use daucus_runtime::credit::{Balance, Holder};
use daucus_runtime::mass_id::{MassId, MassIdRecord, Story};
use daucus_runtime::methodology::Methodology;
use daucus_runtime::participant::ParticipantId;
use daucus_runtime::reward::Payee;
use daucus_runtime::state::Record;
use daucus_runtime::value::{Address, Reference, listed};
use futures::{StreamExt, TryStreamExt, stream};

use crate::InForce;
use crate::plan::Register;
use crate::table::Kind::Text;
use crate::table::Presence::Optional;
use crate::table::{Column, Conventions, Sheet};

pub(crate) const CALLS_AT_ONCE: usize = 8;

pub(crate) const NO_SUCH_PARTICIPANT: &str =
    "there is no such participant: it is not registered, and no batch lists it";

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
    let is_number = |record: &MassIdRecord| {
        record.recording.as_ref().is_some_and(|it| it.number.to_string() == text.trim_start_matches('#'))
    };
    match &found[..] {
        [record] if is_number(record) => Ok(record.batch.id),
        // A ticket goes with the batch that replaces its first.
        [record] => Ok(successors(client, &[record.batch.id]).await?.0.pop().unwrap_or(record.batch.id)),
        [] => bail!("there is no MassID with the UUID, ticket or number {text:?}"),
        several => {
            bail!("{text:?} could be any of {}; name one by its UUID", listed(several.iter().map(|it| it.batch.id)))
        }
    }
}

/// The stories of those of these batches that have one.
pub async fn stories(client: &Client, ids: &[MassId]) -> anyhow::Result<HashMap<MassId, Story>> {
    let mut stories = HashMap::new();
    if !ids.is_empty() && !InForce::fetch(client).await?.is_first() {
        for page in ids.chunks(PAGE_ITEMS) {
            let found = client.call(&GetStories { ids: page.to_vec().try_into()? }).await?;
            stories.extend(found.into_iter().flatten().map(|story| (story.mass_id, story)));
        }
    }
    Ok(stories)
}

/// For each batch, the last that has replaced it, or else itself. Also, those of them whose tickets the chain has.
pub(crate) async fn successors(client: &Client, ids: &[MassId]) -> anyhow::Result<(Vec<MassId>, HashSet<MassId>)> {
    const MOST_REPLACEMENTS: usize = 100;
    let mut latest = ids.to_vec();
    let mut told = HashSet::new();
    let mut asked = latest.clone();
    for _ in 0..MOST_REPLACEMENTS {
        let stories = stories(client, &asked).await?;
        told.extend(stories.values().filter(|story| story.ticket.is_some()).map(|story| story.mass_id));
        asked.clear();
        for id in &mut latest {
            if let Some(next) = stories.get(id).and_then(|story| story.replaced_by) {
                *id = next;
                asked.push(next);
            }
        }
        if asked.is_empty() {
            return Ok((latest, told));
        }
    }
    bail!("a batch has been replaced more than {MOST_REPLACEMENTS} times")
}

/// What people call some batches.
pub struct Tickets(HashMap<MassId, Story>);

impl Tickets {
    /// Reads those that the chain has.
    pub async fn of(client: &Client, ids: &[MassId]) -> anyhow::Result<Self> {
        stories(client, ids).await.map(Self)
    }

    /// Absent if the chain was never told it.
    pub fn ticket(&self, id: &MassId) -> Option<&Reference> {
        self.0.get(id)?.ticket.as_ref()
    }

    /// Its id, with its ticket before that if it has one.
    pub fn label(&self, id: &MassId) -> String {
        self.ticket(id).map_or_else(|| id.to_string(), |ticket| format!("{ticket} ({id})"))
    }

    /// What has been amended or rejected of it, in one line.
    pub fn history(&self, id: &MassId) -> String {
        let chapters = self.0.get(id).into_iter().flat_map(|story| &story.chapters);
        chapters.map(ToString::to_string).collect::<Vec<_>>().join("; ")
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
    let register = Register::fetch(client).await?;
    Ok(linked
        .iter()
        .flat_map(|it| register.spellings(it.id))
        .map(Payee::Participant)
        .chain([Payee::Account(account)])
        .collect())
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

/// A participant and its aliases. Fails for a name that the chain has never seen.
pub async fn spellings_of(client: &Client, id: ParticipantId) -> anyhow::Result<Vec<ParticipantId>> {
    let register = Register::fetch(client).await?;
    let mut batches = std::pin::pin!(client.pages(ListMassIds { participant: Some(id), ..Default::default() }));
    let is_known = register.get(id).is_some()
        || batches.try_next().await?.is_some_and(|page| !page.is_empty())
        || !rewards(client, vec![Payee::Participant(id)], None).await?.is_empty();
    anyhow::ensure!(is_known, NO_SUCH_PARTICIPANT);
    Ok(register.spellings(id))
}

/// The batches that a table lists, by their UUIDs or else their tickets.
pub async fn mass_ids_in(client: &Client, path: &Path, conventions: &Conventions) -> anyhow::Result<Vec<MassId>> {
    const COLUMNS: &[Column] = &[Column("mass_id|massid", Text, Optional), Column("ticket|reference", Text, Optional)];
    let table = Sheet::open(path, COLUMNS, conventions)?;
    anyhow::ensure!(table.has("mass_id") || table.has("ticket"), "{} has no column mass_id or ticket", path.display());
    let rows = table.each(|row| {
        let id = row.text::<MassId>("mass_id").optional()?.map(|id| id.to_string());
        let named = id.or(row.text("ticket").optional()?).or_else(|| row.refuse("ticket", "the row names no batch"))?;
        Some((row.line, named))
    })?;
    let mut ids = Vec::new();
    for (line, named) in rows {
        ids.push(mass_id(client, &named).await.with_context(|| format!("{}, line {line}", path.display()))?);
    }
    Ok(ids)
}
