//! `bridge import`. All the files are checked, also against the chain, before anything is sent; then what is spent goes
//! first, so that no retired tonne is ever a balance, even if the command is cut short.

use std::path::PathBuf;
use std::rc::Rc;

use daucus_rpc::api::{GetNetwork, GetOutbound, ListBridged, ListSpent};
use daucus_runtime::bridge::{BridgeIn, Outbound, OutboundId, ReportSpent, Serial, SerialRange};
use daucus_runtime::event::Event;
use daucus_runtime::value::{Address, Amount, Evidence, EvidenceCid, listed};
use serde_json::json;

use super::export::{Entry, Export};
use super::ranges::{Ranges, total};
use crate::app::App;
use crate::report::{Report, counted};
use crate::sending::Signing;
use crate::table::{BadFile, Conventions, Problem};

#[derive(clap::Args)]
pub struct Import {
    /// Exports of Verra's VCUs, or of Gold Standard's issuances and retirements; give all that you have
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The depositor, who gets all the credits but those of a --returned withdrawal
    #[arg(long, required_unless_present = "spent_only", requires = "attest")]
    to: Option<String>,
    /// Attest that you hold every unspent range in these files, locked at its source
    #[arg(long)]
    attest: bool,
    /// Report what is spent, and bring nothing in
    #[arg(long, conflicts_with = "to")]
    spent_only: bool,
    /// The number of a withdrawal that the source refused: its serials come in again, for whoever withdrew them
    #[arg(long, value_name = "WITHDRAWAL", requires = "to")]
    returned: Vec<OutboundId>,
    /// The CID of more evidence; each file's own CID is always recorded
    #[arg(long)]
    evidence: Vec<EvidenceCid>,
    #[command(flatten)]
    conventions: Conventions,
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
    live: Ranges<Rc<Claimant>>,
    out: Ranges<()>,
    /// Of the withdrawals that were refused, with whose they were.
    returned: Ranges<Address>,
}

impl Known {
    async fn fetch(app: &App, returned: &[OutboundId]) -> anyhow::Result<Self> {
        let (mut known, bridged) = (Self::default(), app.client.list(ListBridged::default()).await?);
        for spent in app.client.list(ListSpent::default()).await? {
            known.spent.add(spent.range, &());
        }
        for (it, range) in bridged.iter().filter_map(|it| Some((it, it.live()?))) {
            let serial = Serial::read(&it.serial)?;
            let name = format!("certificate {}", it.certificate);
            known.live.add(range, &Rc::new(Claimant { name, range, serial }));
        }
        for range in bridged.iter().flat_map(|it| known.live.gaps(it.range)) {
            known.out.add(range, &());
        }
        for &id in returned {
            let Outbound { serials, account, .. } = app.fetch(GetOutbound { id }).await?;
            known.returned.add(serials, &account);
        }
        Ok(known)
    }

    /// Whether `part` of a row is in already. A row can be the same as a certificate, or what the source has left of
    /// one after a retirement; any other overlap is a clash.
    fn has(&self, row: &Serial, part: SerialRange) -> Result<bool, String> {
        let Some(first) = self.live.within(part).next() else { return Ok(false) };
        let is_same = |(shared, it): &(SerialRange, &Rc<Claimant>)| {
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
struct Plan<'a> {
    arrivals: Vec<Arrival<'a>>,
    present: Vec<SerialRange>,
    out: Vec<SerialRange>,
}

impl Import {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Report> {
        let exports =
            self.files.iter().map(|path| Export::read(path, &self.conventions)).collect::<Result<Vec<_>, _>>()?;
        point_out(app, &exports)?;
        let (to, is_unsigned) = (app.optional_address(self.to.clone())?, signing.unsigned.is_some());
        let (session, mut known) = (signing.open(app).await?, Known::fetch(app, &self.returned).await?);
        let (mut in_files, mut reports) = (Ranges::default(), Vec::new());
        for row in exports.iter().flat_map(|export| &export.rows).filter(|row| row.is_spent) {
            in_files.add(row.range(), &());
            reports.extend(known.spent.add(row.range(), &()).into_iter().map(|range| (row, range)));
        }
        let plan = to.map(|to| Self::plan(&exports, to, &mut known)).transpose()?.unwrap_or_default();
        anyhow::ensure!(
            !is_unsigned || reports.is_empty() || plan.arrivals.is_empty(),
            "--unsigned writes one transaction; send --spent-only first"
        );
        let spent = reports.iter().map(|(row, range)| Ok(ReportSpent { serial: row.serial.of_part(*range).parse()? }));
        let spent = spent.collect::<anyhow::Result<Vec<_>>>()?;
        let arrivals = plan.arrivals.iter().map(|arrival| self.action(arrival)).collect::<anyhow::Result<Vec<_>>>()?;
        let network = app.client.call(&GetNetwork {}).await?;
        for export in &exports {
            let its_own = plan.arrivals.iter().zip(&arrivals).filter(|(it, _)| it.export.name == export.name);
            let problems = its_own.filter_map(|(arrival, action)| {
                let rejection = network.protocol.check_action(network.height + 1, &action.clone().into()).err()?;
                Some(Problem { line: arrival.row.line, column: None, message: rejection.to_string() })
            });
            BadFile::unless_none(&export.name, problems.collect())?;
        }

        let first = if arrivals.is_empty() { session.clone() } else { session.clone().without_reference() };
        let reported = first.send_each("Reporting", spent.into_iter()).await?;
        if !reported.refused.is_empty() {
            return Ok(reported.conclude(reported.outcome.report(), |place| reports[place].1));
        }
        let mut bulk = session.send_each("Bridging", arrivals.into_iter()).await?;
        bulk.outcome.put_after(reported.outcome);

        let (mut certificates, mut amount, mut revoked) = (Vec::new(), Amount::ZERO, Vec::new());
        for event in &bulk.outcome.events {
            match event {
                Event::CertificateRevoked { certificate, .. } => revoked.push(*certificate),
                Event::CertificateIssued { certificate, amount: issued, .. } => {
                    certificates.push(*certificate);
                    amount = amount.plus(*issued)?;
                }
                _ => {}
            }
        }
        let (spent, news, present, out) =
            (in_files.amount(), total(reports.iter().map(|it| it.1)), total(plan.present), total(plan.out));
        let text = [
            to.map(|_| {
                format!(
                    "Brought in {amount} tonnes, as {}; {present} were in already.",
                    counted(certificates.len(), "certificate")
                )
            }),
            Some(format!("{spent} tonnes are spent at their source; {news} of them are newly reported.")),
            (!out.is_zero()).then(|| {
                format!("Left out {out} tonnes that were sent back; --returned brings in a refused withdrawal.")
            }),
            (!revoked.is_empty())
                .then(|| format!("REVOKED, since they held spent serials: certificates {}.", listed(&revoked))),
        ];
        let fields = json!({
            "amount": amount, "spent": spent, "newly_spent": news, "already_present": present, "sent_back": out,
            "certificates": certificates, "revoked": revoked,
        });
        let report = bulk.outcome.report_with(fields, text.into_iter().flatten().collect::<Vec<_>>().join("\n"));
        Ok(bulk.conclude(report, |place| {
            format!("{}, line {}", plan.arrivals[place].export.name, plan.arrivals[place].row.line)
        }))
    }

    fn plan<'a>(exports: &'a [Export], to: Address, known: &mut Known) -> Result<Plan<'a>, BadFile> {
        let mut plan = Plan::default();
        for export in exports {
            let mut problems = Vec::new();
            for row in export.rows.iter().filter(|row| !row.is_spent) {
                let unspent = known.spent.gaps(row.range());
                let mut parts: Vec<_> =
                    unspent.iter().flat_map(|part| known.out.gaps(*part)).map(|part| (part, to)).collect();
                for (out, ()) in unspent.iter().flat_map(|part| known.out.within(*part)) {
                    parts.extend(known.returned.within(out).map(|(part, account)| (part, *account)));
                    plan.out.extend(known.returned.gaps(out));
                }
                for (range, to) in parts {
                    let unknown_country = || "its country code is not one of ISO 3166".to_owned();
                    match row.serial.country.ok_or_else(unknown_country).and_then(|_| known.has(&row.serial, range)) {
                        Ok(true) => plan.present.push(range),
                        Ok(false) => {
                            let (name, serial) = (format!("line {} of {}", row.line, export.name), row.serial.clone());
                            known.live.add(range, &Rc::new(Claimant { name, range, serial }));
                            plan.arrivals.push(Arrival { export, row, range, to });
                        }
                        Err(message) => {
                            problems.push(Problem { line: row.line, column: Some("Serial Number"), message })
                        }
                    }
                }
            }
            BadFile::unless_none(&export.name, problems)?;
        }
        Ok(plan)
    }

    fn action(&self, &Arrival { export, row, range, to }: &Arrival) -> anyhow::Result<BridgeIn> {
        let mut evidence = Evidence::from([export.evidence.clone()]);
        evidence.append(self.evidence.iter().cloned())?;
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

fn point_out(app: &App, exports: &[Export]) -> anyhow::Result<()> {
    for Export { name, rows, lacking, .. } in exports {
        anyhow::ensure!(!rows.is_empty(), "{name} has no rows");
        lacking
            .iter()
            .for_each(|column| app.notice(format_args!("{name} has no column {column:?}, so none is recorded.")));
    }
    let of_gold_standard = || exports.iter().filter(|export| !export.is_verra).flat_map(|export| &export.rows);
    if of_gold_standard().next().is_some() && !of_gold_standard().any(|row| row.is_spent) {
        app.notice("Gold Standard lists retirements in an export of their own, and none is among these. Give it too.");
    }
    Ok(())
}
