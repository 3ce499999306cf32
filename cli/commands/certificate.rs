//! `certificate`.

use std::cell::RefCell;
use std::collections::BTreeMap;

use daucus_rpc::api::{GetCertificate, ListCertificates, ListMassIds};
use daucus_runtime::certificate::{Certificate, CertificateId, IssueCertificate};
use daucus_runtime::event::Event;
use daucus_runtime::mass_id::MassIdRecord;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::revocation::RevokeCertificate;
use daucus_runtime::value::{Amount, Name, Note, Symbol, listed};
use serde_json::json;

use super::massid::Which;
use crate::app::App;
use crate::printout::{Facts, Printout, cells, counted};
use crate::sending::Signing;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Certify recorded MassIDs; their credits go to the vault (operator)
    Issue {
        #[command(flatten)]
        which: Which,
        /// A name, for its latest active version, or name@version
        #[arg(long)]
        methodology: String,
    },
    /// Cancel a certificate's unsold credits, and freeze the rest (operator; for a bridged one, its bridge)
    Revoke {
        id: CertificateId,
        #[arg(long)]
        reason: Note,
    },
    /// Show a certificate
    Show { id: CertificateId },
    /// List certificates
    List {
        #[arg(long)]
        symbol: Option<Symbol>,
        #[arg(long)]
        vintage: Option<u16>,
        #[arg(long)]
        collection: Option<Name>,
        /// Only the revoked ones
        #[arg(long)]
        revoked: bool,
    },
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Issue { which, methodology } => issue(app, signing, which, &methodology).await,
            Self::Revoke { id, reason } => signing.send(app, RevokeCertificate { certificate: id, reason }).await,
            Self::Show { id } => {
                let certificate = app.fetch(GetCertificate { id }).await?;
                Ok(Printout::new(&certificate, app.with_names(describe(&certificate))))
            }
            Self::List { symbol, vintage, collection, revoked } => {
                let list = ListCertificates {
                    symbol,
                    vintage,
                    collection,
                    revoked: revoked.then_some(true),
                    ..Default::default()
                };
                Ok(Printout::list(
                    &app.client.list(list).await?,
                    ["id", "symbol", "vintage", "issued", "retired", "status"],
                    |it| {
                        cells![
                            it.id,
                            it.symbol,
                            it.vintage,
                            it.amount,
                            it.retired,
                            if it.revocation.is_some() { "revoked" } else { "live" }
                        ]
                    },
                ))
            }
        }
    }
}

async fn issue(app: &App, signing: Signing, which: Which, methodology: &str) -> anyhow::Result<Printout> {
    let session = signing.open(app).await?;
    let methodology = app.methodology(methodology).await?;
    let waiting = ListMassIds { awaiting_certificate: Some(methodology.id.name.clone()), ..Default::default() };
    let others = RefCell::new(BTreeMap::<_, usize>::new());
    let is_ready = |record: &MassIdRecord| {
        let versions =
            || record.audits_to_certify().map(|audit| &audit.methodology).filter(|id| id.name == methodology.id.name);
        let is_ready = versions().any(|id| *id == methodology.id);
        if let Some(other) = versions().last().filter(|_| !is_ready) {
            *others.borrow_mut().entry(other.to_string()).or_default() += 1;
        }
        is_ready
    };
    let ids = which.resolve(app, waiting, is_ready).await?;
    for (version, count) in others.into_inner() {
        app.warn(format_args!(
            "left {} that passed under {version}; audit under {} or, unless it is retired, name that version",
            counted(count, "MassID"),
            methodology.id
        ));
    }
    let actions = ids.iter().map(|&mass_id| IssueCertificate { mass_id, methodology: methodology.id.clone() });
    let mut bulk = session.send_each("Issuing", actions).await?;
    // A batch that another methodology has counted does not await this one.
    bulk.excuse(|why| which.all && matches!(why, Refusal::AlreadyCertified { .. }));
    which.hold_back_rejected(app, &mut bulk);

    let issued = bulk.outcome.events.iter().filter_map(|event| match event {
        Event::CertificateIssued { certificate, amount, .. } => Some((*certificate, *amount)),
        _ => None,
    });
    let (certificates, amounts): (Vec<_>, Vec<_>) = issued.unzip();
    let amount = Amount::total(amounts)?;
    let symbol = &methodology.symbol;
    let text = format!(
        "Issued {}, for {amount} {symbol}.",
        counted(certificates.len(), &format!("{} certificate", methodology.kind.title()))
    );
    let fields =
        json!({ "issued": certificates.len(), "amount": amount, "symbol": symbol, "certificates": certificates });
    Ok(bulk.conclude(bulk.outcome.report_with(fields, text), |place| ids[place]))
}

fn describe(it: &Certificate) -> Facts {
    Facts::default()
        .with("Certificate", format_args!("{} ({})", it.id, it.kind.title()))
        .with(
            "Issued",
            format_args!(
                "{} {}, vintage {}, from {}, at {}",
                it.amount, it.symbol, it.vintage, it.country, it.issued_at
            ),
        )
        .with("Origin", &it.origin)
        .with(it.kind.voucher(), it.verifier)
        .with("Retired", it.retired)
        .with("Cancelled", it.cancelled)
        .with_each("Withdrawn", (!it.withdrawn.is_zero()).then_some(it.withdrawn))
        .with("Collections", listed(&it.collections))
        .with_each(
            "Shares",
            it.shares.iter().map(|share| format!("{:>6}  {} {}", share.share.as_percent(), share.role, share.payee)),
        )
        .with("Document", it.document)
        .with_each(
            "REVOKED",
            it.revocation
                .as_ref()
                .map(|revoked| format!("at {}, with a shortfall of {}: {}", revoked.at, it.shortfall, revoked.reason)),
        )
}
