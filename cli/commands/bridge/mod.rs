//! `bridge`.

mod import;
mod reconcile;
mod reissue;

use daucus_client::bridge::{self, SentBack};
use daucus_client::sending::Bulk;
use daucus_rpc::api::{GetBridged, GetCertificate, GetNetwork, ListBridged};
use daucus_runtime::bridge::{
    BridgeOut, ConfirmDelivered, ConfirmRetired, Outbound, OutboundId, ReportSpent, SetLabels,
};
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::value::{Amount, Name, listed};
use serde_json::json;

use crate::app::App;
use crate::arguments;
use crate::evidence::EvidenceOptions;
use crate::printout::{Facts, Printout, cells, or_blank};
use crate::sending::Signing;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Report the spent ranges in the registries' exports, and bring in the rest (bridge)
    Import(import::Import),
    /// Compare the chain with fresh exports, and list each difference
    Reconcile(reconcile::Reconcile),
    /// Report one range as retired or cancelled at its source, and reissue the rest of what that revokes (bridge)
    Spent { serial: Name },
    /// Replace a revoked certificate's frozen credits, as far as its serials are still good (bridge)
    Reissue { certificate: CertificateId },
    /// Send whole tonnes of yours back to their source, from the top of a certificate's range
    Withdraw {
        /// A bridged certificate that you hold credits of
        certificate: CertificateId,
        /// Whole tonnes
        #[arg(value_parser = arguments::amount, allow_negative_numbers = true)]
        amount: Amount,
        /// The account at the source that should get them. Everyone can read this
        #[arg(long, value_name = "TEXT")]
        to: Name,
    },
    /// Attest that the source has put a withdrawal's serials in their owner's account (bridge)
    Delivered {
        withdrawal: OutboundId,
        /// The source's record of it, as a file or a CID; may be repeated
        #[arg(long, required = true, value_name = "FILE")]
        evidence: Vec<String>,
        #[command(flatten)]
        keeping: EvidenceOptions,
    },
    /// Attest that the source has retired what was retired here (bridge)
    Confirm {
        certificate: CertificateId,
        /// Whole tonnes in all, earlier confirmations included
        #[arg(value_parser = arguments::amount)]
        total: Amount,
        /// The source's record of it, as a file or a CID; may be repeated
        #[arg(long, required = true, value_name = "FILE")]
        evidence: Vec<String>,
        #[command(flatten)]
        keeping: EvidenceOptions,
    },
    /// Replace a certificate's labels with those that the source shows now (bridge)
    Labels { certificate: CertificateId, labels: Vec<Name> },
    /// Show a bridged certificate's serials, labels and confirmations
    Show { certificate: CertificateId },
    /// List the ranges that have come in
    List,
    /// List the ranges that have been sent back
    Withdrawals,
    /// List the methodologies that governance has blocked
    Blocklist,
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Import(import) => import.run(app, signing).await,
            Self::Reconcile(reconcile) => reconcile.run(app).await,
            Self::Spent { serial } => {
                let session = signing.open(app).await?;
                let mut report = Bulk::default();
                report.outcome = session.library.send(vec![ReportSpent { serial }.into()]).await?;
                reissue::after(app, &session, &mut report).await?;
                Ok(session.finish_bulk(report)?.outcome.report())
            }
            Self::Reissue { certificate } => reissue::run(app, signing, certificate).await,
            Self::Delivered { withdrawal, evidence, keeping } => {
                let evidence = keeping.take(app, &evidence, signing.dry_run)?;
                signing.send(app, ConfirmDelivered { outbound: withdrawal, evidence }).await
            }
            Self::Withdraw { certificate, amount, to } => {
                signing.send_once(app, BridgeOut { certificate, amount, destination: to }).await
            }
            Self::Confirm { certificate, total, evidence, keeping } => {
                let evidence = keeping.take(app, &evidence, signing.dry_run)?;
                signing.send(app, ConfirmRetired { certificate, total, evidence }).await
            }
            Self::Labels { certificate, labels } => {
                signing.send(app, SetLabels { certificate, labels: labels.try_into()? }).await
            }
            Self::Show { certificate } => show(app, certificate).await,
            Self::List => {
                let bridged = app.client.list(ListBridged::default()).await?;
                Ok(Printout::list(&bridged, ["certificate", "serial", "tonnes", "confirmed", "given up"], |it| {
                    cells![it.certificate, it.serial, it.range.tonnes(), it.confirmed_tonnes, it.withdrawn_tonnes]
                }))
            }
            Self::Withdrawals => withdrawals(app).await,
            Self::Blocklist => {
                let blocked = app.client.call(&GetNetwork {}).await?.blocklist.methodologies;
                Ok(Printout::list(&blocked, ["methodology"], |it| cells![it]))
            }
        }
    }
}

#[derive(serde::Serialize)]
struct Withdrawal {
    #[serde(flatten)]
    sent: Outbound,
    /// Pending, delivered or returned.
    status: String,
    /// The certificates as which its serials came in again.
    returned_as: Vec<CertificateId>,
}

async fn withdrawals(app: &App) -> anyhow::Result<Printout> {
    let sent = bridge::withdrawals(&app.client).await?;
    let bridged = app.client.list(ListBridged::default()).await?;
    let with_returns = |SentBack { outbound: sent, outcome, .. }| {
        let again =
            bridged.iter().filter(|it| it.certificate > sent.certificate && it.range.overlap(sent.serials).is_some());
        let returned_as: Vec<_> = again.map(|it| it.certificate).collect();
        let unsaid = if returned_as.is_empty() { "pending" } else { "returned" };
        Withdrawal { status: outcome.map_or(unsaid.into(), |outcome| outcome.to_string()), returned_as, sent }
    };
    let withdrawals: Vec<_> = sent.into_iter().map(with_returns).collect();
    Ok(Printout::list(&withdrawals, ["id", "date", "by", "serials", "to", "status", "back in as"], |it| {
        let Outbound { id, at, account, serials, destination, .. } = &it.sent;
        cells![id, at.date(), app.with_names(account), serials, destination, it.status, listed(&it.returned_as)]
    }))
}

async fn show(app: &App, id: CertificateId) -> anyhow::Result<Printout> {
    let it = app.fetch(GetBridged { certificate: id }).await?;
    let certificate = app.fetch(GetCertificate { id }).await?;
    let pending = certificate.retired.beyond(it.confirmed());
    let facts = Facts::default()
        .with(
            "Certificate",
            format_args!("{id}: {} {}, vintage {}", certificate.amount, certificate.symbol, certificate.vintage),
        )
        .with("Serial", &it.serial)
        .with("Project", or_blank(it.facts.project_name.as_ref()))
        .with_each("Methodology", &it.facts.methodologies)
        .with_each("Labels", &it.facts.labels)
        .with("Retired", format_args!("{}, of which {pending} is pending at the source", certificate.retired))
        .with("Sent back", certificate.withdrawn)
        .with_each("Evidence", &it.evidence)
        .with_each("REVOKED", certificate.revocation.as_ref().map(|it| &it.reason));
    let mut fields = json!(it);
    fields["symbol"] = json!(certificate.symbol);
    fields["pending"] = json!(pending);
    Ok(Printout::new(&fields, facts))
}
