//! Catching a payee whose name would cost it money: one that is misspelt, or not registered yet.

use std::collections::{BTreeMap, HashMap};

use daucus_genesis::ParticipantKey;
use daucus_rpc::Client;
use daucus_rpc::api::{ListAliases, ListOffers, ListParticipants};
use daucus_runtime::credit::Holder;
use daucus_runtime::mass_id::{MassId, PartyRole};
use daucus_runtime::methodology::Methodology;
use daucus_runtime::participant::{Participant, ParticipantId};
use daucus_runtime::value::{Amount, Ratio};
use serde::Serialize;

use crate::InForce;
use crate::lookup::for_each_mass_id;

/// The endings that clerks leave off a company's name.
const LEGAL_FORMS: [&str; 10] = ["Ltda", "ME", "EPP", "EIRELI", "SA", "S.A.", "Ltd", "LLC", "Inc", "GmbH"];
/// How alike two spellings must be for one to be suggested, from 0 to 1.
const LIKENESS: f64 = 0.88;

/// The registered participants, and their aliases.
#[derive(Default)]
pub struct Register {
    participants: HashMap<ParticipantId, Participant>,
    aliases: HashMap<ParticipantId, ParticipantId>,
}

impl Register {
    /// As the chain has them now.
    pub async fn fetch(client: &Client) -> anyhow::Result<Self> {
        let participants = client.list(ListParticipants::default()).await?.into_iter().map(|it| (it.id, it)).collect();
        let aliases = InForce::fetch(client).await?.list(client, ListAliases::default()).await?;
        Ok(Self {
            participants,
            aliases: aliases.into_iter().filter_map(|it| Some((it.alias, it.participant?))).collect(),
        })
    }

    /// The participant that `id` is an alias of, or else `id` itself.
    pub fn meant_by(&self, id: ParticipantId) -> ParticipantId {
        self.aliases.get(&id).copied().unwrap_or(id)
    }

    /// The registration that counts for `id`.
    pub fn get(&self, id: ParticipantId) -> Option<&Participant> {
        self.participants.get(&self.meant_by(id))
    }

    /// The participant that is meant by `id`, and then each of its aliases.
    pub fn spellings(&self, id: ParticipantId) -> Vec<ParticipantId> {
        let meant = self.meant_by(id);
        [meant]
            .into_iter()
            .chain(self.aliases.iter().filter(|(_, of)| **of == meant).map(|(alias, _)| *alias))
            .collect()
    }

    /// The registered name that `name` most likely stands for: one of `known`, or itself with another legal form.
    pub fn suggest<'a>(
        &self,
        name: &str,
        key: &ParticipantKey,
        known: impl Iterator<Item = &'a str>,
    ) -> Option<String> {
        let is_registered = |spelling: &String| key.id(spelling).is_ok_and(|id| self.get(id).is_some());
        let shorter = name.rsplit_once(' ').map(|(start, _)| start.to_owned());
        let reformed = LEGAL_FORMS.iter().map(|form| format!("{name} {form}")).chain(shorter).find(is_registered);
        // Tax numbers that differ in a digit are as likely to be two businesses.
        let likeness = |other: &str| strsim::jaro_winkler(&name.to_lowercase(), &other.to_lowercase());
        let mut alike: Vec<_> =
            known.map(|other| (likeness(other), other)).filter(|(likeness, _)| *likeness >= LIKENESS).collect();
        alike.sort_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(other.1)));
        let nearest = alike.into_iter().map(|(_, other)| other.to_owned()).find(is_registered);
        reformed.or(nearest.filter(|_| name.contains(char::is_alphabetic)))
    }
}

/// A generator that is not registered. If it is small, certifying its batches now halves its share of them for good.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Underpaid {
    /// The hash of its name, as the batches spell it.
    pub generator: ParticipantId,
    /// Its batches, of those that were asked about.
    pub mass_ids: Vec<MassId>,
    /// The tonnes that they would issue.
    pub credits: Amount,
    /// The USDC that it would lose, at the price of the vault's cheapest open offer. Absent if there is none.
    pub cost: Option<Amount>,
}

impl Underpaid {
    /// Those of some batches that have passed under `methodology`.
    pub async fn among(client: &Client, ids: &[MassId], methodology: &Methodology) -> anyhow::Result<Vec<Self>> {
        let register = Register::fetch(client).await?;
        let open = ListOffers {
            symbol: Some(methodology.symbol.clone()),
            open: Some(true),
            seller: Some(Holder::Vault),
            ..Default::default()
        };
        let price = client.list(open).await?.iter().map(|offer| offer.price).min();

        let mut found = BTreeMap::new();
        for_each_mass_id(client, ids, |_, record| {
            let Some(credits) = record.audit(&methodology.id).and_then(|audit| audit.quantity) else { return };
            let rewards = &methodology.rewards;
            let special = rewards
                .by_subtype
                .iter()
                .find(|it| it.subtypes.iter().any(|it| it.eq_ignore_ascii_case(&record.batch.subtype)));
            let share = special.map_or(rewards.split, |special| special.split).generator;
            let generators: Vec<_> =
                record.batch.participants.iter().filter(|it| it.role == PartyRole::Generator).collect();
            for party in generators.iter().filter(|party| register.get(party.id).is_none() && !share.is_zero()) {
                let blank = Self { generator: party.id, mass_ids: Vec::new(), credits: Amount::ZERO, cost: None };
                let underpaid = found.entry(party.id).or_insert(blank);
                underpaid.mass_ids.push(record.batch.id);
                underpaid.credits.0 += credits.0;
                let half = Ratio(share.0 / 2 / generators.len() as u64);
                let cost = price.and_then(|price| credits.share_at(price, half).ok());
                underpaid.cost = cost.map(|cost| Amount(cost.0 + underpaid.cost.unwrap_or_default().0));
            }
        })
        .await?;
        Ok(found.into_values().collect())
    }
}
