//! A report's lines: some credits of one certificate each, with all that a disclosure asks about them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Context;
use daucus_rpc::Client;
use daucus_rpc::api::{
    GetBridged, GetLinkedReceipt, GetMirror, ListCovers, ListEscrows, ListHoldings, ListMandateUses, ListProjects,
    ListRetirements, ListSymbols,
};
use daucus_runtime::bridge::{Bridged, SourceFacts};
use daucus_runtime::certificate::{Certificate, CertificateId, CertificateKind, Origin};
use daucus_runtime::credit::{Benefit, Holder};
use daucus_runtime::custody::MandateId;
use daucus_runtime::link::{LinkName, Mirror, Source};
use daucus_runtime::participant::ParticipantId;
use daucus_runtime::project::ProjectId;
use daucus_runtime::retirement::{Purpose, RetiredLine, Retirement, RetirementId};
use daucus_runtime::reward::{Payee, RewardRole};
use daucus_runtime::value::{Amount, Country, Name, Period, Symbol, listed};
use futures::{StreamExt, TryStreamExt, stream};
use serde::Serialize;

use crate::lookup::{self, CALLS_AT_ONCE, fetch};
use crate::table::to_csv;
use crate::words::{cells, or_blank};
use crate::{InForce, NameList, Watcher};

const EUROPEAN_UNION: [&str; 27] = [
    "AT", "BE", "BG", "CY", "CZ", "DE", "DK", "EE", "ES", "FI", "FR", "GR", "HR", "HU", "IE", "IT", "LT", "LU", "LV",
    "MT", "NL", "PL", "PT", "RO", "SE", "SI", "SK",
];

/// Some credits of one certificate.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReportLine {
    /// Who holds the credits, or held them when they were retired.
    pub holder: Holder,
    /// The receipt that they are on, if they are retired.
    pub retirement: Option<RetirementId>,
    /// The day of that retirement, in UTC.
    pub date: Option<String>,
    /// Whom they were retired for.
    pub beneficiary: Option<Name>,
    /// What they were retired for.
    pub purpose: Option<Purpose>,
    /// The beneficiary's tax number, or the like.
    pub identifier: Option<Name>,
    /// When the consumption took place that they were retired for.
    pub period: Option<Period>,
    /// Where it took place.
    pub consumed_in: Option<Country>,
    /// The revoked certificate that governance cancelled them in place of. They stand for its retired tonnes.
    pub replaces: Option<CertificateId>,
    /// The mandate that an agent retired it under.
    pub mandate: Option<MandateId>,
    /// The certificate that they are of.
    pub certificate: CertificateId,
    /// The symbol that they are held under.
    pub symbol: Symbol,
    /// In tonnes.
    pub amount: Amount,
    /// What a tonne is a tonne of.
    pub unit: &'static str,
    /// Recycling, reduction or removal.
    pub benefit: Benefit,
    /// Where a removal's carbon went.
    pub sink: Option<Name>,
    /// The rules that they were issued under.
    pub standard: String,
    /// Where the work was done.
    pub country: Country,
    /// Whether that country is in the European Union.
    pub in_eu: bool,
    /// The year in which the work was done.
    pub vintage: u16,
    /// Whether their source says that the host country has made one.
    pub corresponding_adjustment: bool,
    /// Whether their source says that airlines may use them under CORSIA.
    pub corsia_eligible: bool,
    /// Who did the work, for credits that rest on a batch.
    pub participants: Vec<LineParty>,
    /// Whether their certificate is revoked. That does not touch what its source has retired.
    pub revoked: bool,
    /// Retired here, and not yet at the registry or the network that it came from.
    pub pending_at_source: bool,
    /// The link that they came over, if they are mirrors.
    pub link: Option<LinkName>,
}

/// A business that a line's credits pay.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LineParty {
    /// What it did.
    pub role: RewardRole,
    /// The hash of its name.
    pub id: ParticipantId,
    /// Absent unless a [`NameList`] has given it one.
    pub name: Option<Name>,
}

const WORKERS: [RewardRole; 5] =
    [RewardRole::Generator, RewardRole::BinCustodian, RewardRole::Hauler, RewardRole::Processor, RewardRole::Recycler];

/// A label that gives only the scope, or that denies it, does not count.
fn says_corsia_eligible(label: &Name) -> bool {
    let label = label.to_lowercase();
    let has = |word| label.split(|c: char| !c.is_alphanumeric()).any(|it| it == word);
    label == "corsia" || (has("corsia") && has("eligible") && !has("not"))
}

impl ReportLine {
    #[rustfmt::skip]
    const COLUMNS: [&str; 28] = [
        "holder", "retirement", "date", "beneficiary", "purpose", "certificate", "symbol", "amount", "unit", "benefit",
        "sink", "standard", "country", "in_eu", "vintage", "corresponding_adjustment", "revoked", "pending_at_source",
        "mandate", "corsia_eligible", "generator", "hauler", "processor", "recycler",
        "identifier", "period", "consumed_in", "replaces",
    ];

    #[rustfmt::skip]
    fn cells(&self) -> [String; 28] {
        cells![
            self.holder, or_blank(self.retirement), or_blank(self.date.as_ref()), or_blank(self.beneficiary.as_ref()),
            or_blank(self.purpose), self.certificate, self.symbol, self.amount, self.unit, self.benefit,
            or_blank(self.sink.as_ref()), self.standard, self.country, self.in_eu, self.vintage,
            self.corresponding_adjustment, self.revoked, self.pending_at_source, or_blank(self.mandate), self.corsia_eligible,
            self.who(RewardRole::Generator), self.who(RewardRole::Hauler), self.who(RewardRole::Processor),
            self.who(RewardRole::Recycler), or_blank(self.identifier.as_ref()), or_blank(self.period), or_blank(self.consumed_in),
            or_blank(self.replaces),
        ]
    }

    /// Those who had a role, each by its name or, failing that, its id.
    pub fn who(&self, role: RewardRole) -> String {
        let in_role = self.participants.iter().filter(|party| party.role == role);
        listed(in_role.map(|party| party.name.as_ref().map_or_else(|| party.id.to_string(), ToString::to_string)))
    }

    /// Gives its participants the names that the list has for them.
    pub fn name_from(&mut self, names: &NameList) {
        for party in &mut self.participants {
            party.name = names.name_of(&party.id).cloned();
        }
    }

    /// Whether it can be relied on, in a word or two.
    pub fn status(&self) -> &'static str {
        if self.revoked {
            "REVOKED"
        } else if self.pending_at_source {
            "pending at source"
        } else if self.replaces.is_some() {
            "replacement"
        } else {
            "valid"
        }
    }
}

/// The lines as a spreadsheet opens them.
pub fn lines_as_csv(lines: &[ReportLine]) -> anyhow::Result<String> {
    to_csv(&ReportLine::COLUMNS, lines.iter().map(ReportLine::cells))
}

/// What the chain says about some certificates.
struct Sources {
    certificates: BTreeMap<CertificateId, Certificate>,
    bridged: BTreeMap<CertificateId, Bridged>,
    mirrors: BTreeMap<CertificateId, Mirror>,
    benefits: BTreeMap<Symbol, Benefit>,
    sinks: BTreeMap<ProjectId, Name>,
}

impl Sources {
    async fn fetch(client: &Client, ids: BTreeSet<CertificateId>) -> anyhow::Result<Self> {
        let certificates = lookup::certificates(client, ids).await?;
        let bridged: Vec<_> =
            certificates.values().filter(|it| it.kind == CertificateKind::Bridged).map(|it| it.id).collect();
        let fetched =
            stream::iter(bridged).map(|certificate| fetch(client, GetBridged { certificate })).buffered(CALLS_AT_ONCE);
        let bridged = fetched.map_ok(|it| (it.certificate, it)).try_collect().await?;
        let mirrored = certificates.values().filter_map(|it| match it.origin {
            Origin::Mirror { link, home, .. } => Some(GetMirror { link, home }),
            _ => None,
        });
        let fetched =
            stream::iter(mirrored.collect::<Vec<_>>()).map(|mirror| client.get(mirror)).buffered(CALLS_AT_ONCE);
        let mirrors = fetched
            .try_collect::<Vec<_>>()
            .await?
            .into_iter()
            .flatten()
            .filter_map(|it| Some((it.certificate?, it)))
            .collect();
        let symbols = client.list(ListSymbols::default()).await?;
        let projects = client.list(ListProjects::default()).await?;
        Ok(Self {
            certificates,
            bridged,
            mirrors,
            benefits: symbols.into_iter().map(|it| (it.symbol, it.benefit)).collect(),
            sinks: projects.into_iter().map(|it| (it.id, it.terms.sink)).collect(),
        })
    }

    fn line(&self, holder: Holder, id: CertificateId, amount: Amount) -> anyhow::Result<ReportLine> {
        let known = self.certificates.get(&id).and_then(|it| Some((it, *self.benefits.get(&it.symbol)?)));
        let (it, benefit) = known.with_context(|| format!("the node's account of certificate {id} is incomplete"))?;
        let mirror = self.mirrors.get(&id);
        let sink = match (&it.origin, mirror.map(|it| &it.passport.source)) {
            (Origin::Project { project, .. }, _) => self.sinks.get(project).cloned(),
            (_, Some(Source::Project { sink, .. })) => Some(sink.clone()),
            _ => None,
        };
        let labels = self.bridged.get(&id).map(|it| &it.facts.labels).or(mirror.map(|it| &it.passport.labels));
        let is_labelled = |says: fn(&Name) -> bool| labels.is_some_and(|labels| labels.iter().any(says));
        Ok(ReportLine {
            holder,
            retirement: None,
            date: None,
            beneficiary: None,
            purpose: None,
            identifier: None,
            period: None,
            consumed_in: None,
            replaces: None,
            mandate: None,
            certificate: id,
            symbol: it.symbol.clone(),
            amount,
            unit: benefit.unit(),
            benefit,
            sink,
            standard: it.origin.standard(),
            country: it.country,
            in_eu: EUROPEAN_UNION.contains(&it.country.code()),
            vintage: it.vintage,
            corresponding_adjustment: is_labelled(SourceFacts::says_adjusted),
            corsia_eligible: is_labelled(says_corsia_eligible),
            participants: it
                .shares
                .iter()
                .filter(|share| WORKERS.contains(&share.role))
                .filter_map(|share| match share.payee {
                    Payee::Participant(id) => Some(LineParty { role: share.role, id, name: None }),
                    Payee::Account(_) => None,
                })
                .collect(),
            pending_at_source: false,
            link: mirror.map(|it| it.link),
            revoked: it.revocation.is_some(),
        })
    }
}

/// An account's lines include those of its offers, vestings, bundles and loans.
pub async fn held_by(client: &Client, holder: Holder) -> anyhow::Result<Vec<ReportLine>> {
    let mut holders = vec![holder];
    let mut balances = Vec::new();
    if let Some(owner) = holder.account() {
        holders.extend(client.list(ListEscrows { owner: Some(owner), ..Default::default() }).await?);
    }
    for holder in holders {
        balances.extend(client.list(ListHoldings { holder: Some(holder), ..Default::default() }).await?);
    }
    let credits = || balances.iter().filter_map(|held| Some((held, held.asset.certificate()?)));
    let sources = Sources::fetch(client, credits().map(|(_, id)| id).collect()).await?;
    credits().map(|(held, id)| sources.line(held.holder, id, held.amount)).collect()
}

/// The lines of the retirements that `list` finds.
pub async fn retired(client: &Client, list: ListRetirements) -> anyhow::Result<Vec<ReportLine>> {
    lines_of(client, &client.list(list).await?).await
}

/// The same, of only those that are for some time within `period`, or that name no time and were made within it.
pub async fn retired_for(
    client: &Client,
    watcher: &dyn Watcher,
    list: ListRetirements,
    period: Period,
) -> anyhow::Result<Vec<ReportLine>> {
    let mut retirements = client.list(list).await?;
    retirements.retain(|retirement| {
        let Some(own) = retirement.dedication.period else { return period.contains(retirement.at) };
        let is_within = period.from <= own.from && own.until <= period.until;
        if !is_within && own.from < period.until && period.from < own.until {
            watcher.warn(
                format!(
                    "retirement {} is left out: it is for {own}, which is only partly within the period",
                    retirement.id
                )
                .into(),
            );
        }
        is_within
    });
    lines_of(client, &retirements).await
}

/// The lines of these retirements, and of what has replaced any revoked ones. A receipt that only gives serials to
/// another network's has none but the latter, since that network's report counts the rest.
pub async fn lines_of(client: &Client, retirements: &[Retirement]) -> anyhow::Result<Vec<ReportLine>> {
    let covers = InForce::fetch(client).await?.list(client, ListCovers::default()).await?;
    let covers: BTreeMap<_, _> = covers.iter().map(|cover| (cover.certificate, cover)).collect();
    let replacements =
        |line: &RetiredLine| covers.get(&line.certificate).map(|cover| cover.of(line)).unwrap_or_default();
    let parts = || retirements.iter().flat_map(|it| it.lines.iter().map(move |line| (it, line)));
    let ids =
        parts().flat_map(|(_, line)| replacements(line).into_iter().map(|it| it.certificate).chain([line.certificate]));
    let sources = Sources::fetch(client, ids.collect()).await?;
    let uses = client.list(ListMandateUses::default()).await?;
    let mandates: BTreeMap<_, _> = uses.into_iter().map(|it| (it.retirement, it.mandate)).collect();

    let mut linked = BTreeMap::new();
    for it in
        retirements.iter().filter(|it| it.lines.iter().any(|line| sources.mirrors.contains_key(&line.certificate)))
    {
        linked.insert(it.id, fetch(client, GetLinkedReceipt { retirement: it.id }).await?);
    }

    let mut lines = Vec::new();
    for (it, line) in parts() {
        let of = |certificate, amount| {
            anyhow::Ok(ReportLine {
                retirement: Some(it.id),
                date: Some(it.at.date()),
                beneficiary: Some(it.dedication.beneficiary.clone()),
                purpose: Some(it.dedication.purpose),
                identifier: it.dedication.identifier.clone(),
                period: it.dedication.period,
                consumed_in: it.dedication.country,
                mandate: mandates.get(&it.id).copied(),
                ..sources.line(it.account.into(), certificate, amount)?
            })
        };
        let pending = sources.bridged.get(&line.certificate).map(|source| source.is_pending(line));
        let at_home = linked.get(&it.id).zip(sources.mirrors.get(&line.certificate));
        let pending_at_source =
            pending == Some(true) || at_home.is_some_and(|(receipt, mirror)| receipt.is_pending(&mirror.passport));
        let mut own = ReportLine { pending_at_source, ..of(line.certificate, line.amount)? };
        own.revoked &= pending != Some(false);
        for replacement in replacements(line).into_iter().filter(|_| own.revoked).collect::<Vec<_>>() {
            own.amount = own.amount.beyond(replacement.amount);
            lines.push(ReportLine {
                replaces: Some(line.certificate),
                ..of(replacement.certificate, replacement.amount)?
            });
        }
        if !own.amount.is_zero() && it.account != Retirement::FROM_AFAR {
            lines.push(own);
        }
    }
    Ok(lines)
}

/// A sentence for each revoked certificate that some of these lines stand in for.
pub fn replacements(lines: &[ReportLine]) -> Vec<String> {
    let mut replaced = BTreeMap::<_, (u64, BTreeSet<_>)>::new();
    for (line, revoked) in lines.iter().filter_map(|line| Some((line, line.replaces?))) {
        let (grams, by) = replaced.entry(revoked).or_default();
        *grams += line.amount.0;
        by.insert(line.certificate);
    }
    let sentence = |(id, (grams, by)): (CertificateId, (u64, BTreeSet<CertificateId>))| {
        let noun = if by.len() == 1 { "certificate" } else { "certificates" };
        format!("{} t of certificate {id} revoked, and replaced by {noun} {}", Amount(grams), listed(by))
    };
    replaced.into_iter().map(sentence).collect()
}
