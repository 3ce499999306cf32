//! Each way in which the chain and fresh exports of the bridge's holdings differ.

use std::collections::{BTreeMap, BTreeSet};

use daucus_rpc::Client;
use daucus_rpc::api::{ListBridged, ListCertificates, ListSpent};
use daucus_runtime::bridge::{Bridged, Numbering, SerialRange};
use daucus_runtime::certificate::{Certificate, CertificateId, CertificateKind};
use daucus_runtime::value::Amount;
use serde::Serialize;

use super::export::{Entry, Export};
use super::ranges::Ranges;
use crate::InForce;
use crate::bridge::withdrawals::serials_out;

/// How some serials stand, where the chain and an export disagree.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DifferenceKind {
    /// Usable here, and spent at the source.
    SpentAtSource,
    /// Live here, and not in the export.
    MissingAtSource,
    /// Confirmed as retired, and not retired at the source.
    ConfirmedButLive,
    /// Retired here, and yet to be retired at the source.
    AwaitsRetirement,
    /// Retired in both, and yet to be confirmed here.
    AwaitsConfirmation,
    /// Cancelled here, and yet to be cancelled at the source.
    AwaitsCancellation,
    /// Good at the source, and frozen here by a revocation.
    AwaitsReissue,
    /// Sent back, and still in the export.
    AwaitsDelivery,
    /// With other labels here than at the source.
    LabelsDiffer,
    /// Reported as spent, and live at the source.
    SpentOnChainOnly,
    /// Spent at the source, and yet to be reported here.
    SpentNotReported,
    /// Live at the source, and not on the chain.
    NotOnChain,
}

/// One way in which the chain and an export disagree.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// How they disagree.
    pub kind: DifferenceKind,
    /// The certificate that holds the serials, if one does.
    pub certificate: Option<CertificateId>,
    /// What they disagree about.
    pub serials: SerialRange,
}

#[derive(Default)]
struct Comparison<'a> {
    /// What the files have unspent, with its row, and what they have spent.
    held: Ranges<&'a Entry>,
    spent: Ranges<()>,
    /// What the chain has as spent.
    reported: Ranges<()>,
    /// Whether the protocol lets cancelled serials be spent without a revocation.
    follows_serials: bool,
    differences: BTreeSet<Difference>,
}

impl Comparison<'_> {
    fn note(&mut self, kind: DifferenceKind, certificate: Option<CertificateId>, ranges: Vec<SerialRange>) {
        self.differences.extend(ranges.into_iter().map(|serials| Difference { kind, certificate, serials }));
    }

    fn certificate(&mut self, bridged: &Bridged, certificate: &Certificate) {
        let Some(live) = bridged.live() else { return };
        let id = Some(certificate.id);
        let usable = bridged.usable(certificate);
        let bottom = |tonnes: u64| live.within(0, (live.first + tonnes).checked_sub(1)?);
        let confirmed = bottom(bridged.confirmed_tonnes);
        let unconfirmed =
            bottom(Bridged::retired_tonnes(certificate)).and_then(|retired| retired.without(confirmed).pop());

        let cancelled =
            bridged.cancelled(certificate).filter(|_| certificate.revocation.is_none() && self.follows_serials);
        let for_sale = usable.and_then(|usable| usable.without(cancelled).pop());
        self.note(DifferenceKind::SpentAtSource, id, parts(&self.spent, for_sale));
        self.note(DifferenceKind::SpentNotReported, id, parts(&self.spent, cancelled));
        self.note(DifferenceKind::AwaitsCancellation, id, parts(&self.held, bridged.cancelled(certificate)));
        if certificate.revocation.is_some() && certificate.outstanding() >= Amount::whole(1) {
            let good = bridged.reissuable(certificate, parts(&self.reported, Some(live)));
            self.note(DifferenceKind::AwaitsReissue, id, parts(&self.held, good));
        }
        self.note(DifferenceKind::AwaitsConfirmation, id, parts(&self.spent, unconfirmed));
        self.note(DifferenceKind::AwaitsRetirement, id, parts(&self.held, unconfirmed));
        self.note(DifferenceKind::ConfirmedButLive, id, parts(&self.held, confirmed));
        let unheld = usable.iter().chain(&unconfirmed).flat_map(|range| self.held.gaps(*range));
        self.note(DifferenceKind::MissingAtSource, id, unheld.flat_map(|range| self.spent.gaps(range)).collect());
        let labels = |labels: &[_]| labels.iter().cloned().collect::<BTreeSet<_>>();
        let relabelled =
            self.held.within(live).filter(|(_, row)| labels(&row.facts.labels) != labels(&bridged.facts.labels));
        self.note(DifferenceKind::LabelsDiffer, id, relabelled.map(|(range, _)| range).collect());
    }
}

fn parts<V: Clone>(ranges: &Ranges<V>, of: Option<SerialRange>) -> Vec<SerialRange> {
    of.into_iter().flat_map(|range| ranges.within(range)).map(|(part, _)| part).collect()
}

fn is_verra(range: SerialRange) -> bool {
    matches!(range.numbering, Numbering::Verra { .. })
}

/// The differences, the gravest first. The ranges of a registry that no export is of are not compared.
pub async fn reconcile(client: &Client, exports: &[Export]) -> anyhow::Result<Vec<Difference>> {
    let rows = || exports.iter().flat_map(|export| &export.rows);
    let mut comparison =
        Comparison { follows_serials: !InForce::fetch(client).await?.is_first(), ..Comparison::default() };
    let mut live = Ranges::default();
    let mut unrevoked = Ranges::default();
    for spent in client.list(ListSpent::default()).await? {
        comparison.reported.add(spent.range, &());
    }
    for row in rows().filter(|row| row.is_spent) {
        comparison.spent.add(row.range(), &());
    }
    let unspent = rows().flat_map(|row| comparison.spent.gaps(row.range()).into_iter().map(move |range| (row, range)));
    let held: Vec<_> =
        unspent.collect::<Vec<_>>().into_iter().flat_map(|(row, range)| comparison.held.add(range, &row)).collect();

    let certificates =
        client.list(ListCertificates { kind: Some(CertificateKind::Bridged), ..Default::default() }).await?;
    let certificates: BTreeMap<_, _> = certificates.into_iter().map(|it| (it.id, it)).collect();
    let registries: BTreeSet<_> = exports.iter().map(|export| export.is_verra).collect();
    for bridged in
        client.list(ListBridged::default()).await?.iter().filter(|it| registries.contains(&is_verra(it.range)))
    {
        if let Some(range) = bridged.live() {
            live.add(range, &());
        }
        if let Some(it) = &certificates.get(&bridged.certificate) {
            if it.revocation.is_none() {
                unrevoked.add(bridged.range, &());
            }
            comparison.certificate(bridged, it);
        }
    }
    let out = serials_out(client, &live).await?;
    let reported = std::mem::take(&mut comparison.reported);
    for range in held {
        for spent in parts(&reported, Some(range)) {
            // Serials that an unrevoked certificate gave up, and that no withdrawal took, were set aside for cancelled credits.
            let set_aside: Vec<_> = parts(&unrevoked, Some(spent))
                .into_iter()
                .flat_map(|range| live.gaps(range))
                .flat_map(|range| out.gaps(range))
                .collect();
            comparison.note(DifferenceKind::SpentOnChainOnly, None, spent.without(set_aside.iter().copied()));
            comparison.note(DifferenceKind::AwaitsCancellation, None, set_aside);
        }
        for range in reported.gaps(range).into_iter().flat_map(|range| live.gaps(range)) {
            let unowed =
                range.without(out.within(range).filter(|(_, sent)| sent.outcome.is_none()).map(|(part, _)| part));
            comparison.note(DifferenceKind::AwaitsDelivery, None, range.without(unowed.iter().copied()));
            comparison.note(DifferenceKind::NotOnChain, None, unowed);
        }
    }
    let unreported = rows().filter(|row| row.is_spent).flat_map(|row| reported.gaps(row.range()));
    comparison.note(DifferenceKind::SpentNotReported, None, unreported.flat_map(|range| live.gaps(range)).collect());
    Ok(comparison.differences.into_iter().collect())
}
