//! One participant's loads and rewards.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use daucus_rpc::Client;
use daucus_rpc::api::{BatchLine, ListBatchLines, ListPurchases};
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::credit::Holder;
use daucus_runtime::mass_id::{MassId, PartyRole, Stage};
use daucus_runtime::participant::ParticipantId;
use daucus_runtime::purchase::PurchaseId;
use daucus_runtime::reward::{Payee, RewardRole};
use daucus_runtime::value::{Amount, Grams, Period, Reference, Symbol, Timestamp, listed};
use futures::TryStreamExt;
use serde::Serialize;

use super::journal::{Balances, Journal, Turn, in_words};
use crate::reports::{Listing, Paper};
use crate::words::{cells, counted, or_blank};
use crate::{NameList, Watcher};

/// A batch's credits of one symbol, or a batch that had none by the period's end.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StatedLoad {
    /// The batch.
    pub mass_id: MassId,
    /// Absent if the chain was never told it.
    pub ticket: Option<Reference>,
    /// The time of its first event.
    pub at: Timestamp,
    /// What the participant did for it.
    pub roles: Vec<PartyRole>,
    /// Its final weight.
    pub weight_kg: Grams,
    /// Its stage now, or `rejected`.
    pub status: String,
    /// Absent if it had no credits.
    pub symbol: Option<Symbol>,
    /// The tonnes that the vault sold of it within the period.
    pub sold: Amount,
    /// The tonnes that were neither sold nor revoked by the period's end.
    pub unsold: Amount,
}

/// One thing that happened to a participant's rewards.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RewardEntry {
    /// The time of its block.
    pub at: Timestamp,
    /// The purchase that it comes from.
    pub purchase: PurchaseId,
    /// What it is for.
    pub role: RewardRole,
    /// `earned`, `paid` or `forfeited`.
    pub kind: &'static str,
    /// In USDC.
    pub amount: Amount,
}

/// A participant's period, its aliases' included.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Statement {
    /// Whose it is.
    pub participant: ParticipantId,
    /// The time that it covers.
    pub period: Period,
    /// The same as its line of the payables.
    #[serde(flatten)]
    pub balances: Balances,
    /// Those that began in the period, and any earlier ones that had credits sold in it, or unsold at its end.
    pub loads: Vec<StatedLoad>,
    /// Those of the period, in order.
    pub rewards: Vec<RewardEntry>,
}

/// The grams that the vault had sold of each certificate, before a period and within it.
type Sold = HashMap<CertificateId, [u64; 2]>;

async fn sold(client: &Client, watcher: &dyn Watcher, journal: &Journal, period: Period) -> anyhow::Result<Sold> {
    let mut sold = Sold::new();
    let all = journal.sales(Journal::ever(), None)?.sales.len() as u64;
    let mut pages = std::pin::pin!(client.pages(ListPurchases::default()));
    while let Some(page) = pages.try_next().await? {
        for purchase in page.iter().filter(|it| it.at < period.until && it.at <= journal.time) {
            for line in purchase.fills.iter().filter(|fill| fill.seller == Holder::Vault).flat_map(|fill| &fill.lines) {
                sold.entry(line.certificate).or_default()[usize::from(purchase.at >= period.from)] += line.amount.0;
            }
        }
        watcher.advance("Reading purchases", page.last().map_or(0, |purchase| purchase.id.0), all);
    }
    watcher.advance("Reading purchases", all, all);
    Ok(sold)
}

fn loads_of(batch: &BatchLine, roles: Vec<PartyRole>, sold: &Sold, period: Period) -> Vec<StatedLoad> {
    let status =
        if batch.rejected && batch.stage != Stage::Revoked { "rejected".into() } else { batch.stage.to_string() };
    let &BatchLine { mass_id, at, weight_kg, .. } = batch;
    let bare = StatedLoad {
        mass_id,
        ticket: batch.ticket.clone(),
        at,
        roles,
        weight_kg,
        status,
        symbol: None,
        sold: Amount::ZERO,
        unsold: Amount::ZERO,
    };
    let credited = batch.credits.iter().filter(|credits| credits.issued_at < period.until).map(|credits| {
        let [before, within] = sold.get(&credits.certificate).copied().unwrap_or_default();
        let is_revoked = credits.revoked_at.is_some_and(|at| at < period.until);
        let unsold = if is_revoked { Amount::ZERO } else { credits.amount.beyond(Amount(before + within)) };
        StatedLoad { symbol: Some(credits.symbol.clone()), sold: Amount(within), unsold, ..bare.clone() }
    });
    let mut loads: Vec<_> =
        credited.filter(|load| period.contains(at) || !load.sold.is_zero() || !load.unsold.is_zero()).collect();
    if loads.is_empty() && period.contains(at) {
        loads.push(bare);
    }
    loads
}

impl Journal {
    /// That of one participant or, with none, of each that has a load or a reward to show.
    pub async fn statements(
        &self,
        client: &Client,
        watcher: &dyn Watcher,
        period: Period,
        of: Option<ParticipantId>,
    ) -> anyhow::Result<Vec<Statement>> {
        let of = of.map(|id| self.register.meant_by(id));
        let blank = |participant| Statement {
            participant,
            period,
            balances: Balances::default(),
            loads: Vec::new(),
            rewards: Vec::new(),
        };
        let mut statements: BTreeMap<_, _> = of.map(|id| (id, blank(id))).into_iter().collect();
        let mut is_known = of.is_none_or(|id| self.register.get(id).is_some());
        for (at, purchase, turn, allocation) in self.rewards() {
            let Payee::Participant(id) = allocation.payee else { continue };
            if of.is_none_or(|of| of == id) {
                let statement = statements.entry(id).or_insert_with(|| blank(id));
                statement.balances.note(period, at, turn, allocation.amount)?;
                let kind = match turn {
                    Turn::Earned => "earned",
                    Turn::Paid => "paid",
                    Turn::Forfeited => "forfeited",
                };
                let entry = RewardEntry { at, purchase, role: allocation.role, kind, amount: allocation.amount };
                statement.rewards.extend(period.contains(at).then_some(entry));
                is_known = true;
            }
        }

        let sold = sold(client, watcher, self, period).await?;
        // The node filters by one spelling, so a participant with aliases needs every batch looked at here.
        let participant = of.filter(|id| self.register.spellings(*id).len() == 1);
        let mut pages = std::pin::pin!(client.pages(ListBatchLines { participant, ..Default::default() }));
        let mut read = 0;
        while let Some(page) = pages.try_next().await? {
            read += page.len() as u64;
            watcher.advance("Reading batches", read, read + 1);
            for batch in &page {
                let mut roles = BTreeMap::<_, Vec<_>>::new();
                batch
                    .participants
                    .iter()
                    .for_each(|party| roles.entry(self.register.meant_by(party.id)).or_default().push(party.role));
                for (id, roles) in roles.into_iter().filter(|(id, _)| of.is_none_or(|of| of == *id)) {
                    statements
                        .entry(id)
                        .or_insert_with(|| blank(id))
                        .loads
                        .extend(loads_of(batch, roles, &sold, period));
                    is_known = true;
                }
            }
        }
        watcher.advance("Reading batches", read, read);
        anyhow::ensure!(is_known, crate::lookup::NO_SUCH_PARTICIPANT);
        statements.retain(|_, it| of.is_some() || !it.loads.is_empty() || it.balances != Balances::default());
        Ok(statements.into_values().collect())
    }
}

impl Statement {
    /// Laid out for people.
    pub fn paper(&self, journal: &Journal, names: &NameList) -> anyhow::Result<Paper> {
        let mut seen = BTreeSet::new();
        let new: Vec<_> =
            self.loads.iter().filter(|load| self.period.contains(load.at) && seen.insert(load.mass_id)).collect();
        let (refused, counting): (Vec<&StatedLoad>, Vec<_>) =
            new.into_iter().partition(|load| ["rejected", "failed", "revoked"].contains(&&*load.status));
        let weight = Grams(counting.iter().map(|load| load.weight_kg.0).sum());
        let earlier: BTreeSet<_> =
            self.loads.iter().filter(|load| !self.period.contains(load.at)).map(|load| load.mass_id).collect();
        let mut credits = BTreeMap::<_, (Amount, Amount)>::new();
        for (load, symbol) in self.loads.iter().filter_map(|load| Some((load, load.symbol.as_ref()?))) {
            let (sold, unsold) = credits.entry(symbol).or_default();
            (*sold, *unsold) = (sold.plus(load.sold)?, unsold.plus(load.unsold)?);
        }
        let loads = self.loads.iter().map(|it| {
            let ticket = it.ticket.as_ref().map_or_else(|| it.mass_id.to_string(), ToString::to_string);
            cells![
                ticket,
                it.at.date(),
                listed(&it.roles),
                it.weight_kg,
                it.status,
                or_blank(it.symbol.as_ref()),
                it.sold,
                it.unsold
            ]
        });
        let rewards = self.rewards.iter().map(|it| cells![it.at.date(), it.purchase, it.role, it.kind, it.amount]);
        let account = journal.account_of(Payee::Participant(self.participant));
        let about = [
            ("Participant", names.called(&self.participant)),
            ("Paid through", account.map_or("no account yet".into(), |account| names.account(&account))),
            ("Loads of the period", format!("{}, of {weight} kg", counted(counting.len(), "load"))),
            ("Not counted", format!("{} failed, rejected, void or revoked", counted(refused.len(), "load"))),
            ("From other periods", format!("{} with credits sold or unsold", counted(earlier.len(), "load"))),
        ];
        Ok(Paper {
            title: "Statement".into(),
            subtitle: in_words(self.period),
            facts: about.into_iter().chain(self.balances.facts()).chain([journal.as_of()]).collect(),
            summary: vec![Listing::of(
                "Credits on its loads, in tonnes",
                ["symbol", "sold", "unsold"],
                credits.iter().map(|(symbol, (sold, unsold))| cells![symbol, sold, unsold]),
            )],
            annex: vec![
                Listing::of("Loads", ["ticket", "date", "role", "kg", "status", "symbol", "sold", "unsold"], loads),
                Listing::of("Rewards", ["date", "purchase", "role", "what", "usdc"], rewards),
            ],
        })
    }
}
