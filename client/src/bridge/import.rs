//! Importing exports. All the files are checked, also against the chain, before anything is sent; then what is spent goes
//! first, so that no retired tonne is ever a balance, even if the work is cut short.

use daucus_rpc::Client;
use daucus_rpc::api::{GetBridged, GetCertificate, GetOutbound, ListBridged, ListSpent};
use daucus_runtime::action::Action;
use daucus_runtime::bridge::{BridgeIn, DeliveryOutcome, OutboundId, ReportSpent, ReturnOutbound, Serial, SerialRange};
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::{Address, Amount, Evidence, EvidenceCid};
use std::collections::BTreeSet;
use std::sync::Arc;

use super::export::{Entry, Export};
use super::ranges::{Ranges, total};
use crate::bridge::SentBack;
use crate::bridge::withdrawals::serials_out;
use crate::lookup::fetch;
use crate::table::{BadFile, Problem};
use crate::{InForce, Watcher};

/// Whom the live ranges come in for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Depositor {
    /// Gets all the credits but those that are still owed to a withdrawer.
    pub account: Address,
    /// Withdrawals whose serials the bridge holds again. Those of a pending one go back to whoever withdrew them, and
    /// those of a delivered one to the depositor.
    pub returned: Vec<OutboundId>,
    /// Recorded beside each file's own CID.
    pub evidence: Vec<EvidenceCid>,
}

impl Depositor {
    /// With no withdrawal returned, and no evidence but the files.
    pub fn new(account: Address) -> Self {
        Self { account, returned: Vec::new(), evidence: Vec::new() }
    }
}

/// What it takes to bring the chain up to date with some exports.
#[non_exhaustive]
pub struct BridgeImport {
    /// The spent serials that the chain does not know of. They must be reported before anything comes in.
    pub reports: Vec<(ReportSpent, SerialRange)>,
    /// The ranges to bring in, each with the file and line that it is from.
    pub arrivals: Vec<(Action, String)>,
    /// All that the files have as spent.
    pub spent: Amount,
    /// The part of that which `reports` reports.
    pub newly_spent: Amount,
    /// What the files have as live, and is in already.
    pub already_present: Amount,
    /// What they have as live, and is left out because it was sent back.
    pub sent_back: Amount,
}

impl BridgeImport {
    /// Drops the refusals of ranges that the chain has after all, since another run got there first.
    pub async fn excuse(
        client: &Client,
        exports: &[Export],
        depositor: &Depositor,
        refused: &mut Vec<(usize, Refusal)>,
    ) -> anyhow::Result<()> {
        let is_lost_race = |why: &Refusal| matches!(why, Refusal::SerialsLive { .. } | Refusal::Closed { .. });
        if refused.iter().any(|(_, why)| is_lost_race(why)) {
            let left = find_arrivals(exports, depositor, &mut Known::fetch(client).await?);
            let others = refused.iter().filter(|(_, why)| !is_lost_race(why)).count();
            if left.is_ok_and(|left| left.new.len() <= others) {
                refused.retain(|(_, why)| !is_lost_race(why));
            }
        }
        Ok(())
    }

    /// With no depositor, it only reports what is spent.
    pub async fn plan(
        client: &Client,
        watcher: &dyn Watcher,
        exports: &[Export],
        depositor: Option<&Depositor>,
    ) -> anyhow::Result<Self> {
        point_out(watcher, exports)?;
        let mut known = Known::fetch(client).await?;
        known.point_out_frozen(client, watcher, exports).await?;
        let mut spent = Ranges::default();
        let mut reports = Vec::new();
        for row in exports.iter().flat_map(|export| &export.rows).filter(|row| row.is_spent) {
            spent.add(row.range(), &());
            for range in known.spent.add(row.range(), &()) {
                reports.push((ReportSpent { serial: row.serial.of_part(range).parse()? }, range));
            }
        }
        let mut plan = Self {
            spent: spent.amount(),
            newly_spent: total(reports.iter().map(|(_, range)| *range)),
            reports,
            arrivals: Vec::new(),
            already_present: Amount::ZERO,
            sent_back: Amount::ZERO,
        };
        if let Some(depositor) = depositor {
            for &id in &depositor.returned {
                fetch(client, GetOutbound { id }).await?;
            }
            let Arrivals { new, present, out } = find_arrivals(exports, depositor, &mut known)?;
            plan.arrivals = actions(client, &new, &depositor.evidence).await?;
            plan.already_present = total(present);
            plan.sent_back = total(out);
        }
        Ok(plan)
    }
}

/// Refuses a file with a row that the protocol in force cannot read.
async fn actions(
    client: &Client,
    arrivals: &[Arrival<'_>],
    more_evidence: &[EvidenceCid],
) -> anyhow::Result<Vec<(Action, String)>> {
    let in_force = InForce::fetch(client).await?;
    let mut actions = Vec::new();
    for of_one_file in arrivals.chunk_by(|one, other| one.export.name == other.export.name) {
        let mut problems = Vec::new();
        for arrival @ Arrival { export, row, .. } in of_one_file {
            let bridge_in = arrival.action(more_evidence)?;
            let action = match arrival.returns {
                Some(outbound) => {
                    in_force.or_older(ReturnOutbound { outbound, evidence: bridge_in.evidence.clone() }, bridge_in)
                }
                None => bridge_in.into(),
            };
            if let Err(rejection) = in_force.check(&action) {
                problems.push(Problem { line: row.line, column: None, message: rejection.to_string().into() });
            }
            actions.push((action, format!("{}, line {}", export.name, row.line)));
        }
        BadFile::unless_none(&of_one_file[0].export.name, problems)?;
    }
    Ok(actions)
}

impl Arrival<'_> {
    fn action(&self, more_evidence: &[EvidenceCid]) -> anyhow::Result<BridgeIn> {
        let &Self { export, row, range, to, .. } = self;
        let mut evidence = Evidence::from([export.evidence.clone()]);
        evidence.append(more_evidence.iter().cloned())?;
        Ok(BridgeIn {
            serial: row.serial.of_part(range).parse()?,
            project: range.numbering.project(),
            vintage: row.vintage,
            amount: range.amount(),
            benefit: row.benefit(),
            facts: row.facts.clone(),
            evidence,
            to,
        })
    }
}

/// Where some serials are live, or are about to be.
struct Claimant {
    name: String,
    /// Absent until it has come in.
    certificate: Option<CertificateId>,
    range: SerialRange,
    serial: Serial,
}

/// The source serials that the chain knows, and those that the files add.
#[derive(Default)]
struct Known {
    spent: Ranges<()>,
    live: Ranges<Arc<Claimant>>,
    out: Ranges<SentBack>,
}

impl Known {
    async fn fetch(client: &Client) -> anyhow::Result<Self> {
        let mut known = Self::default();
        let bridged = client.list(ListBridged::default()).await?;
        for spent in client.list(ListSpent::default()).await? {
            known.spent.add(spent.range, &());
        }
        for (it, range) in bridged.iter().filter_map(|it| Some((it, it.live()?))) {
            let serial = Serial::read(&it.serial)?;
            let name = format!("certificate {}", it.certificate);
            known.live.add(range, &Arc::new(Claimant { name, certificate: Some(it.certificate), range, serial }));
        }
        known.out = serials_out(client, &known.live).await?;
        Ok(known)
    }

    /// Tells of the certificates that an earlier run revoked for these files' spent rows, and was cut short of reissuing.
    async fn point_out_frozen(&self, client: &Client, watcher: &dyn Watcher, exports: &[Export]) -> anyhow::Result<()> {
        let spent_rows = exports.iter().flat_map(|export| &export.rows).filter(|row| row.is_spent);
        let holding = spent_rows.flat_map(|row| self.live.within(row.range())).filter_map(|(_, held)| held.certificate);
        for id in holding.collect::<BTreeSet<_>>() {
            let certificate = fetch(client, GetCertificate { id }).await?;
            if certificate.revocation.is_none() || certificate.outstanding() < Amount::whole(1) {
                continue;
            }
            let bridged = fetch(client, GetBridged { certificate: id }).await?;
            if bridged.reissuable(&certificate, self.spent.within(bridged.range).map(|(spent, ())| spent)).is_some() {
                watcher.notice(&format!("Certificate {id} is revoked, and its good serials await a reissue."));
            }
        }
        Ok(())
    }

    /// Whether `part` of a row is in already. A row can be the same as a certificate, or as several that it came back in
    /// as, or what the source has left of one after a retirement; any other overlap is a clash.
    fn has(&self, row: &Serial, part: SerialRange) -> Result<bool, String> {
        let Some(first) = self.live.within(part).next() else { return Ok(false) };
        let is_same = |(shared, it): &(SerialRange, &Arc<Claimant>)| {
            it.serial.is_spelt_like(row) && (*shared == it.range || self.spent.within(it.range).next().is_some())
        };
        let clash = self.live.within(part).find(|overlap| !is_same(overlap));
        match clash.or((!self.live.gaps(part).is_empty()).then_some(first)) {
            Some((shared, claimant)) => Err(format!("{} already holds {shared}", claimant.name)),
            None => Ok(true),
        }
    }
}

/// Some of a row, to bring in.
struct Arrival<'a> {
    export: &'a Export,
    row: &'a Entry,
    range: SerialRange,
    to: Address,
    /// The pending withdrawal that it is the whole of.
    returns: Option<OutboundId>,
}

#[derive(Default)]
struct Arrivals<'a> {
    new: Vec<Arrival<'a>>,
    present: Vec<SerialRange>,
    out: Vec<SerialRange>,
}

fn point_out(watcher: &dyn Watcher, exports: &[Export]) -> anyhow::Result<()> {
    for Export { name, rows, lacking, .. } in exports {
        anyhow::ensure!(!rows.is_empty(), "{name} has no rows");
        for column in lacking.iter() {
            watcher.notice(&format!("{name} has no column {column:?}, so none is recorded."));
        }
    }
    let of_gold_standard = || exports.iter().filter(|export| !export.is_verra).flat_map(|export| &export.rows);
    if of_gold_standard().next().is_some() && !of_gold_standard().any(|row| row.is_spent) {
        watcher
            .notice("Gold Standard lists retirements in an export of their own, and none is among these. Give it too.");
    }
    Ok(())
}

fn find_arrivals<'a>(exports: &'a [Export], depositor: &Depositor, known: &mut Known) -> Result<Arrivals<'a>, BadFile> {
    let mut arrivals = Arrivals::default();
    for export in exports {
        let mut problems = Vec::new();
        for row in export.rows.iter().filter(|row| !row.is_spent) {
            let unspent = known.spent.gaps(row.range());
            let mut parts: Vec<_> = unspent
                .iter()
                .flat_map(|part| known.out.gaps(*part))
                .map(|part| (part, depositor.account, None))
                .collect();
            for (part, SentBack { outbound, outcome }) in unspent.iter().flat_map(|part| known.out.within(*part)) {
                if !depositor.returned.contains(&outbound.id) {
                    arrivals.out.push(part);
                } else if *outcome == Some(DeliveryOutcome::Delivered) {
                    parts.push((part, depositor.account, None));
                } else {
                    parts.push((part, outbound.account, (part == outbound.serials).then_some(outbound.id)));
                }
            }
            for (range, to, returns) in parts {
                let unknown_country = || "its country code is not one of ISO 3166".to_owned();
                match row.serial.country.ok_or_else(unknown_country).and_then(|_| known.has(&row.serial, range)) {
                    Ok(true) => arrivals.present.push(range),
                    Ok(false) => {
                        let name = format!("line {} of {}", row.line, export.name);
                        let serial = row.serial.clone();
                        known.live.add(range, &Arc::new(Claimant { name, certificate: None, range, serial }));
                        arrivals.new.push(Arrival { export, row, range, to, returns });
                    }
                    Err(message) => problems.push(Problem {
                        line: row.line,
                        column: Some("Serial Number"),
                        message: message.into(),
                    }),
                }
            }
        }
        BadFile::unless_none(&export.name, problems)?;
    }
    Ok(arrivals)
}
