//! Importing exports. All the files are checked, also against the chain, before anything is sent; then what is spent goes
//! first, so that no retired tonne is ever a balance, even if the work is cut short.

use daucus_rpc::Client;
use daucus_rpc::api::{GetNetwork, GetOutbound, ListBridged, ListSpent};
use daucus_runtime::bridge::{BridgeIn, Outbound, OutboundId, ReportSpent, Serial, SerialRange};
use daucus_runtime::value::{Address, Amount, Evidence, EvidenceCid};
use std::sync::Arc;

use super::export::{Entry, Export};
use super::ranges::{Ranges, total};
use crate::Watcher;
use crate::lookup::fetch;
use crate::table::{BadFile, Problem};

/// Whom the live ranges come in for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Depositor {
    /// Gets all the credits but those of the `returned` withdrawals.
    pub account: Address,
    /// Withdrawals that the source refused. Their serials come in again, for whoever withdrew them.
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
    pub arrivals: Vec<(BridgeIn, String)>,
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
    /// With no depositor, it only reports what is spent.
    pub async fn plan(
        client: &Client,
        watcher: &dyn Watcher,
        exports: &[Export],
        depositor: Option<&Depositor>,
    ) -> anyhow::Result<Self> {
        point_out(watcher, exports)?;
        let mut known = Known::fetch(client, depositor.map_or(&[], |depositor| &depositor.returned)).await?;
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
            let Arrivals { new, present, out } = find_arrivals(exports, depositor.account, &mut known)?;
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
) -> anyhow::Result<Vec<(BridgeIn, String)>> {
    let network = client.call(&GetNetwork {}).await?;
    let mut actions = Vec::new();
    for of_one_file in arrivals.chunk_by(|one, other| one.export.name == other.export.name) {
        let mut problems = Vec::new();
        for arrival @ Arrival { export, row, .. } in of_one_file {
            let action = arrival.action(more_evidence)?;
            if let Err(rejection) = network.protocol.check_action(network.height + 1, &action.clone().into()) {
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
        let &Self { export, row, range, to } = self;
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
    range: SerialRange,
    serial: Serial,
}

/// The source serials that the chain knows, and those that the files add.
#[derive(Default)]
struct Known {
    spent: Ranges<()>,
    live: Ranges<Arc<Claimant>>,
    out: Ranges<()>,
    /// Of the withdrawals that were refused, with whose they were.
    returned: Ranges<Address>,
}

impl Known {
    async fn fetch(client: &Client, returned: &[OutboundId]) -> anyhow::Result<Self> {
        let mut known = Self::default();
        let bridged = client.list(ListBridged::default()).await?;
        for spent in client.list(ListSpent::default()).await? {
            known.spent.add(spent.range, &());
        }
        for (it, range) in bridged.iter().filter_map(|it| Some((it, it.live()?))) {
            let serial = Serial::read(&it.serial)?;
            let name = format!("certificate {}", it.certificate);
            known.live.add(range, &Arc::new(Claimant { name, range, serial }));
        }
        for range in bridged.iter().flat_map(|it| known.live.gaps(it.range)) {
            known.out.add(range, &());
        }
        for &id in returned {
            let Outbound { serials, account, .. } = fetch(client, GetOutbound { id }).await?;
            known.returned.add(serials, &account);
        }
        Ok(known)
    }

    /// Whether `part` of a row is in already. A row can be the same as a certificate, or what the source has left of
    /// one after a retirement; any other overlap is a clash.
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

fn find_arrivals<'a>(exports: &'a [Export], to: Address, known: &mut Known) -> Result<Arrivals<'a>, BadFile> {
    let mut arrivals = Arrivals::default();
    for export in exports {
        let mut problems = Vec::new();
        for row in export.rows.iter().filter(|row| !row.is_spent) {
            let unspent = known.spent.gaps(row.range());
            let mut parts: Vec<_> =
                unspent.iter().flat_map(|part| known.out.gaps(*part)).map(|part| (part, to)).collect();
            for (out, ()) in unspent.iter().flat_map(|part| known.out.within(*part)) {
                parts.extend(known.returned.within(out).map(|(part, account)| (part, *account)));
                arrivals.out.extend(known.returned.gaps(out));
            }
            for (range, to) in parts {
                let unknown_country = || "its country code is not one of ISO 3166".to_owned();
                match row.serial.country.ok_or_else(unknown_country).and_then(|_| known.has(&row.serial, range)) {
                    Ok(true) => arrivals.present.push(range),
                    Ok(false) => {
                        let name = format!("line {} of {}", row.line, export.name);
                        let serial = row.serial.clone();
                        known.live.add(range, &Arc::new(Claimant { name, range, serial }));
                        arrivals.new.push(Arrival { export, row, range, to });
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
