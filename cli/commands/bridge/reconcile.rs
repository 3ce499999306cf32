//! `bridge reconcile`: each way in which the chain and a fresh export of the bridge's holdings differ.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::anyhow;
use daucus_rpc::api::{ListBridged, ListCertificates, ListSpent};
use daucus_runtime::bridge::{Bridged, Numbering, SerialRange};
use daucus_runtime::certificate::{Certificate, CertificateId, CertificateKind};
use serde::Serialize;
use serde_json::json;

use super::export::{Entry, Export};
use super::ranges::Ranges;
use crate::app::App;
use crate::report::{Report, cells, counted, or_blank, table};
use crate::table::Conventions;

#[derive(clap::Args)]
pub struct Reconcile {
    /// Fresh exports; the chain's ranges of a registry that they leave out are not compared
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    conventions: Conventions,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    SpentAtSource,
    MissingAtSource,
    ConfirmedButLive,
    AwaitsRetirement,
    AwaitsConfirmation,
    AwaitsDelivery,
    LabelsDiffer,
    SpentOnChainOnly,
    SpentNotReported,
    NotOnChain,
}

impl Kind {
    fn meaning(self) -> &'static str {
        match self {
            Self::SpentAtSource => "USABLE here but spent at the source; `bridge import` revokes it",
            Self::MissingAtSource => "live here, but not in the export",
            Self::ConfirmedButLive => "confirmed as retired, but not retired at the source",
            Self::AwaitsRetirement => "retired here; retire it at the source",
            Self::AwaitsConfirmation => "retired in both; `bridge confirm` it",
            Self::AwaitsDelivery => "sent back, but still in the export; deliver it",
            Self::LabelsDiffer => "its labels differ; `bridge labels` sets them",
            Self::SpentOnChainOnly => "reported as spent, but live at the source",
            Self::SpentNotReported => "spent at the source; `bridge import` reports it",
            Self::NotOnChain => "live at the source, and not on the chain",
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Difference {
    kind: Kind,
    certificate: Option<CertificateId>,
    serials: SerialRange,
}

#[derive(Default)]
struct Comparison<'a> {
    /// What the files have unspent, with its row, and what they have spent.
    held: Ranges<&'a Entry>,
    spent: Ranges<()>,
    differences: BTreeSet<Difference>,
}

impl Comparison<'_> {
    fn note(&mut self, kind: Kind, certificate: Option<CertificateId>, ranges: Vec<SerialRange>) {
        self.differences.extend(ranges.into_iter().map(|serials| Difference { kind, certificate, serials }));
    }

    fn certificate(&mut self, bridged: &Bridged, certificate: &Certificate) {
        let Some(live) = bridged.live() else { return };
        let (id, usable) = (Some(certificate.id), bridged.usable(certificate));
        let bottom = |tonnes: u64| live.within(0, (live.first + tonnes).checked_sub(1)?);
        let confirmed = bottom(bridged.confirmed_tonnes);
        let unconfirmed =
            bottom(Bridged::retired_tonnes(certificate)).and_then(|retired| retired.without(confirmed).pop());

        self.note(Kind::SpentAtSource, id, parts(&self.spent, usable));
        self.note(Kind::AwaitsConfirmation, id, parts(&self.spent, unconfirmed));
        self.note(Kind::AwaitsRetirement, id, parts(&self.held, unconfirmed));
        self.note(Kind::ConfirmedButLive, id, parts(&self.held, confirmed));
        let unheld = usable.iter().chain(&unconfirmed).flat_map(|range| self.held.gaps(*range));
        self.note(Kind::MissingAtSource, id, unheld.flat_map(|range| self.spent.gaps(range)).collect());
        let labels = |labels: &[_]| labels.iter().cloned().collect::<BTreeSet<_>>();
        let relabelled =
            self.held.within(live).filter(|(_, row)| labels(&row.facts.labels) != labels(&bridged.facts.labels));
        self.note(Kind::LabelsDiffer, id, relabelled.map(|(range, _)| range).collect());
    }
}

fn parts<V: Clone>(ranges: &Ranges<V>, of: Option<SerialRange>) -> Vec<SerialRange> {
    of.into_iter().flat_map(|range| ranges.within(range)).map(|(part, _)| part).collect()
}

impl Reconcile {
    pub async fn run(self, app: &App) -> anyhow::Result<Report> {
        let exports =
            self.files.iter().map(|path| Export::read(path, &self.conventions)).collect::<Result<Vec<_>, _>>()?;
        let (rows, mut comparison) = (|| exports.iter().flat_map(|export| &export.rows), Comparison::default());
        let (mut reported, mut live, mut ever) = (Ranges::default(), Ranges::default(), Ranges::default());
        for spent in app.client.list(ListSpent::default()).await? {
            reported.add(spent.range, &());
        }
        for row in rows().filter(|row| row.is_spent) {
            comparison.spent.add(row.range(), &());
        }
        let unspent =
            rows().flat_map(|row| comparison.spent.gaps(row.range()).into_iter().map(move |range| (row, range)));
        let held: Vec<_> =
            unspent.collect::<Vec<_>>().into_iter().flat_map(|(row, range)| comparison.held.add(range, &row)).collect();

        let certificates =
            app.client.list(ListCertificates { kind: Some(CertificateKind::Bridged), ..Default::default() }).await?;
        let certificates: BTreeMap<_, _> = certificates.into_iter().map(|it| (it.id, it)).collect();
        let registries: BTreeSet<_> = exports.iter().map(|export| export.is_verra).collect();
        for bridged in
            app.client.list(ListBridged::default()).await?.iter().filter(|it| registries.contains(&is_verra(it.range)))
        {
            if let Some(range) = bridged.live() {
                live.add(range, &());
            }
            ever.add(bridged.range, &());
            certificates.get(&bridged.certificate).iter().for_each(|it| comparison.certificate(bridged, it));
        }
        for range in held {
            comparison.note(Kind::SpentOnChainOnly, None, parts(&reported, Some(range)));
            for range in reported.gaps(range).into_iter().flat_map(|range| live.gaps(range)) {
                comparison.note(Kind::AwaitsDelivery, None, parts(&ever, Some(range)));
                comparison.note(Kind::NotOnChain, None, ever.gaps(range));
            }
        }
        let unreported = rows().filter(|row| row.is_spent).flat_map(|row| reported.gaps(row.range()));
        comparison.note(Kind::SpentNotReported, None, unreported.flat_map(|range| live.gaps(range)).collect());
        Ok(report(&comparison.differences))
    }
}

fn is_verra(range: SerialRange) -> bool {
    matches!(range.numbering, Numbering::Verra { .. })
}

fn report(differences: &BTreeSet<Difference>) -> Report {
    let fields = json!({ "differences": differences });
    if differences.is_empty() {
        return Report::new(&fields, "The chain and the export agree.");
    }
    let rows = differences
        .iter()
        .map(|it| cells![or_blank(it.certificate), it.serials, it.serials.tonnes(), it.kind.meaning()]);
    let failure = Some(anyhow!("the chain and the export have {}", counted(differences.len(), "difference")));
    Report { failure, ..Report::new(&fields, table(["certificate", "serials", "tonnes", "difference"], rows)) }
}
