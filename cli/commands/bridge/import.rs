//! `bridge import`.

use std::path::PathBuf;

use daucus_client::bridge::{BridgeImport, Depositor, Export};
use daucus_runtime::bridge::OutboundId;
use daucus_runtime::credit::Benefit;
use daucus_runtime::event::Event;
use daucus_runtime::refusal::Flaw;
use daucus_runtime::value::{Amount, listed};
use serde_json::json;

use crate::app::App;
use crate::conventions::TableOptions;
use crate::evidence::EvidenceOptions;
use crate::printout::{Printout, counted};
use crate::sending::Signing;
use crate::skipping::set_aside;

#[derive(clap::Args)]
pub struct Import {
    /// Exports of Verra's VCUs, or of Gold Standard's issuances and retirements; give all that you have
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The depositor, who gets all the credits but those that are still owed to a withdrawer
    #[arg(long, required_unless_present = "spent_only", requires = "attest")]
    to: Option<String>,
    /// Attest that you hold every unspent range in these files, locked at its source
    #[arg(long)]
    attest: bool,
    /// Report what is spent, and bring nothing in
    #[arg(long, conflicts_with = "to")]
    spent_only: bool,
    /// The number of a withdrawal whose serials you hold again. They go to whoever withdrew them or, if it was delivered,
    /// to the depositor
    #[arg(long, value_name = "WITHDRAWAL", requires = "to")]
    returned: Vec<OutboundId>,
    /// More evidence, as a file or a CID; each export's own CID is always recorded
    #[arg(long, value_name = "FILE")]
    evidence: Vec<String>,
    /// What the credits of farms and forests are, where neither a label nor the kind of project says: reduction or removal
    #[arg(long, value_name = "BENEFIT")]
    unlabelled: Option<Benefit>,
    /// Import the good rows, and write the others, with their reasons, to a file beside each export
    #[arg(long)]
    skip_bad_rows: bool,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    keeping: EvidenceOptions,
}

impl Import {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        let is_dry_run = signing.dry_run;
        let mut conventions = self.table.conventions();
        conventions.skip_bad_rows = self.skip_bad_rows;
        let evidence = self.keeping.take(app, &self.evidence, is_dry_run)?;
        let read: Vec<_> = self.files.iter().map(|path| Export::read(path, &conventions)).collect();
        // The first is the command's own error.
        read.iter()
            .filter_map(|export| export.as_ref().err())
            .skip(1)
            .for_each(|why| app.insist(format_args!("error: {why:#}")));
        let exports = read.into_iter().collect::<Result<Vec<_>, _>>()?;
        let depositor = app.optional_address(self.to)?.map(|account| {
            let mut depositor = Depositor::new(account);
            depositor.returned = self.returned;
            depositor.evidence = evidence.to_vec();
            depositor.unlabelled = self.unlabelled;
            depositor
        });
        let is_unsigned = signing.unsigned.is_some();
        let session = signing.open(app).await?;
        let mut plan = BridgeImport::plan(&app.client, &app.console, &exports, depositor.as_ref()).await?;
        anyhow::ensure!(
            !is_unsigned || plan.reports.is_empty() || plan.arrivals.is_empty(),
            "--unsigned writes one transaction; send --spent-only first"
        );

        let skipped = set_aside(app, std::mem::take(&mut plan.skipped), is_dry_run)?;
        if !plan.arrivals.is_empty() {
            self.keeping.keep(app, &self.files, is_dry_run)?;
        }

        // The last transaction of all takes the reference.
        let mut first = session.library.clone();
        first.reference.take_if(|_| !plan.arrivals.is_empty());
        let mut bulk = first.send_each("Reporting", plan.reports.iter().map(|(action, _)| action.clone())).await?;
        bulk.refused.retain(|(_, why)| *why != Flaw::NoChange.into());
        if !bulk.refused.is_empty() {
            let bulk = session.finish_bulk(bulk)?;
            return Ok(bulk.conclude(bulk.outcome.report(), |place| plan.reports[place].1));
        }
        super::reissue::after(app, &session, &mut bulk).await?;
        let reissued: Vec<_> = bulk
            .outcome
            .events
            .iter()
            .filter_map(|event| match event {
                Event::Reissued { successor, .. } => Some(*successor),
                _ => None,
            })
            .collect();
        let arrivals = plan.arrivals.iter().map(|(action, _)| action.clone());
        let bridged = session.library.send_each("Bridging", arrivals).await?;
        bulk.outcome.append(bridged.outcome);
        bulk.refused = bridged.refused;
        if let Some(depositor) = &depositor {
            BridgeImport::excuse(&app.client, &exports, depositor, &mut bulk.refused).await?;
        }
        let bulk = session.finish_bulk(bulk)?;

        let mut certificates = Vec::new();
        let mut amount = Amount::ZERO;
        let mut revoked = Vec::new();
        for event in &bulk.outcome.events {
            match event {
                Event::CertificateRevoked { certificate, .. } => revoked.push(*certificate),
                Event::CertificateIssued { certificate, amount: issued, .. } if !reissued.contains(certificate) => {
                    certificates.push(*certificate);
                    amount = amount.plus(*issued)?;
                }
                _ => {}
            }
        }
        let BridgeImport { spent, newly_spent: news, already_present: present, sent_back: out, .. } = plan;
        let text = [
            depositor.map(|_| {
                format!(
                    "Brought in {amount} tonnes, as {}; {present} were in already.",
                    counted(certificates.len(), "certificate")
                )
            }),
            Some(format!("{spent} tonnes are spent at their source; {news} of them are newly reported.")),
            (!out.is_zero()).then(|| {
                format!(
                    "Left out {out} tonnes that were sent back; --returned brings in a withdrawal that you hold again."
                )
            }),
            (!revoked.is_empty())
                .then(|| format!("REVOKED, since they held spent serials: certificates {}.", listed(&revoked))),
            (!reissued.is_empty()).then(|| format!("Their good serials are now certificates {}.", listed(&reissued))),
        ];
        let fields = json!({
            "amount": amount, "spent": spent, "newly_spent": news, "already_present": present, "sent_back": out,
            "certificates": certificates, "revoked": revoked, "reissued": reissued, "skipped": skipped,
        });
        let report = bulk.outcome.report_with(fields, text.into_iter().flatten().collect::<Vec<_>>().join("\n"));
        Ok(bulk.conclude(report, |place| &plan.arrivals[place].1))
    }
}
