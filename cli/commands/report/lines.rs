//! A report's lines: some credits of one certificate each, with all that a disclosure asks about them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Context;
use daucus_rpc::api::{GetCertificate, ListHoldings, ListProjects, ListRetirements, ListSymbols};
use daucus_runtime::certificate::{Certificate, CertificateId, Origin};
use daucus_runtime::credit::{Benefit, Holder};
use daucus_runtime::project::ProjectId;
use daucus_runtime::retirement::{Purpose, RetirementId};
use daucus_runtime::value::{Amount, Country, Name, Symbol};
use futures::{StreamExt, TryStreamExt, stream};
use serde::Serialize;

use crate::app::App;
use crate::report::{cells, or_blank};

const CALLS_AT_ONCE: usize = 8;
const EUROPEAN_UNION: [&str; 27] = [
    "AT", "BE", "BG", "CY", "CZ", "DE", "DK", "EE", "ES", "FI", "FR", "GR", "HR", "HU", "IE", "IT", "LT", "LU", "LV",
    "MT", "NL", "PL", "PT", "RO", "SE", "SI", "SK",
];

#[derive(Serialize)]
pub struct Line {
    pub holder: Holder,
    pub retirement: Option<RetirementId>,
    pub date: Option<String>,
    pub beneficiary: Option<Name>,
    pub purpose: Option<Purpose>,
    pub certificate: CertificateId,
    pub symbol: Symbol,
    pub amount: Amount,
    pub unit: &'static str,
    pub benefit: Benefit,
    /// Where a removal's carbon went.
    pub sink: Option<Name>,
    pub standard: String,
    pub country: Country,
    pub in_eu: bool,
    pub vintage: u16,
    pub corresponding_adjustment: bool,
    pub revoked: bool,
}

impl Line {
    #[rustfmt::skip]
    pub const COLUMNS: [&str; 17] = [
        "holder", "retirement", "date", "beneficiary", "purpose", "certificate", "symbol", "amount", "unit", "benefit",
        "sink", "standard", "country", "in_eu", "vintage", "corresponding_adjustment", "revoked",
    ];

    #[rustfmt::skip]
    pub fn cells(&self) -> [String; 17] {
        cells![
            self.holder, or_blank(self.retirement), or_blank(self.date.as_ref()), or_blank(self.beneficiary.as_ref()),
            or_blank(self.purpose), self.certificate, self.symbol, self.amount, self.unit, self.benefit,
            or_blank(self.sink.as_ref()), self.standard, self.country, self.in_eu, self.vintage,
            self.corresponding_adjustment, self.revoked,
        ]
    }

    pub fn status(&self) -> &'static str {
        if self.revoked { "REVOKED" } else { "valid" }
    }
}

/// What the chain says about some certificates.
struct Sources {
    certificates: BTreeMap<CertificateId, Certificate>,
    benefits: BTreeMap<Symbol, Benefit>,
    sinks: BTreeMap<ProjectId, Name>,
}

impl Sources {
    async fn fetch(app: &App, ids: BTreeSet<CertificateId>) -> anyhow::Result<Self> {
        let fetched = stream::iter(ids).map(|id| app.fetch(GetCertificate { id })).buffered(CALLS_AT_ONCE);
        let certificates = fetched.map_ok(|it| (it.id, it)).try_collect().await?;
        let (symbols, projects) =
            (app.client.list(ListSymbols::default()).await?, app.client.list(ListProjects::default()).await?);
        Ok(Self {
            certificates,
            benefits: symbols.into_iter().map(|it| (it.symbol, it.benefit)).collect(),
            sinks: projects.into_iter().map(|it| (it.id, it.terms.sink)).collect(),
        })
    }

    fn line(&self, holder: Holder, id: CertificateId, amount: Amount) -> anyhow::Result<Line> {
        let known = self.certificates.get(&id).and_then(|it| Some((it, *self.benefits.get(&it.symbol)?)));
        let (it, benefit) = known.with_context(|| format!("the node's account of certificate {id} is incomplete"))?;
        let sink =
            if let Origin::Project { project, .. } = &it.origin { self.sinks.get(project).cloned() } else { None };
        Ok(Line {
            holder,
            retirement: None,
            date: None,
            beneficiary: None,
            purpose: None,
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
            corresponding_adjustment: false,
            revoked: it.revocation.is_some(),
        })
    }
}

pub async fn held_by(app: &App, holder: Holder) -> anyhow::Result<Vec<Line>> {
    let balances = app.client.list(ListHoldings { holder: Some(holder), ..Default::default() }).await?;
    let credits = || balances.iter().filter_map(|held| Some((held, held.asset.certificate()?)));
    let sources = Sources::fetch(app, credits().map(|(_, id)| id).collect()).await?;
    credits().map(|(held, id)| sources.line(held.holder, id, held.amount)).collect()
}

pub async fn retired(app: &App, list: ListRetirements) -> anyhow::Result<Vec<Line>> {
    let retirements = app.client.list(list).await?;
    let parts = || retirements.iter().flat_map(|it| it.lines.iter().map(move |line| (it, line)));
    let sources = Sources::fetch(app, parts().map(|(_, line)| line.certificate).collect()).await?;
    let lines = parts().map(|(it, line)| {
        Ok(Line {
            retirement: Some(it.id),
            date: Some(it.at.date()),
            beneficiary: Some(it.dedication.beneficiary.clone()),
            purpose: Some(it.dedication.purpose),
            ..sources.line(it.account.into(), line.certificate, line.amount)?
        })
    });
    lines.collect()
}
