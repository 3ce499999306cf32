//! `certificate`.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::anyhow;
use daucus_client::NameList;
use daucus_client::plan::Underpaid;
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
use crate::names::NameOptions;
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
        /// Certify the batches of unregistered generators too. A small one then loses half its share of them for good
        #[arg(long)]
        allow_unregistered: bool,
        #[command(flatten)]
        names: NameOptions,
    },
    /// Cancel a certificate's unsold credits, and freeze the rest (operator; for a bridged one, its bridge)
    Revoke {
        #[arg(required = true, value_name = "ID")]
        ids: Vec<CertificateId>,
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
            Self::Issue { which, methodology, allow_unregistered, names } => {
                issue(app, signing, which, &methodology, allow_unregistered, &names.read(app).await?).await
            }
            Self::Revoke { ids, reason } => {
                signing
                    .revoke_each(app, &ids, |&certificate| RevokeCertificate { certificate, reason: reason.clone() })
                    .await
            }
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

/// Says who would lose what.
fn point_out(app: &App, underpaid: &[Underpaid], is_allowed: bool, symbol: &Symbol, names: &NameList) {
    for Underpaid { generator, mass_ids, credits, cost, .. } in underpaid {
        let cost = cost.map_or(String::new(), |cost| format!(", which is {cost} USDC at today's price"));
        app.warn(format_args!(
            "{} {}, for {credits} {symbol}: generator {} is not registered, so if it is small it loses half its share for good{cost}",
            if is_allowed { "certifying" } else { "held back" },
            counted(mass_ids.len(), "batch"),
            names.called(generator),
        ));
    }
    if !underpaid.is_empty() && !is_allowed {
        app.insist("Register each, or declare it with `daucus participant alias`, and issue again; or add --allow-unregistered.");
    }
}

async fn issue(
    app: &App,
    signing: Signing,
    which: Which,
    methodology: &str,
    allow_unregistered: bool,
    names: &NameList,
) -> anyhow::Result<Printout> {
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
    let mut ids = which.resolve(app, waiting, is_ready).await?;
    let underpaid = Underpaid::among(&app.client, &ids, &methodology).await?;
    point_out(app, &underpaid, allow_unregistered, &methodology.symbol, names);
    let held_back: BTreeSet<_> = underpaid.iter().filter(|_| !allow_unregistered).flat_map(|it| &it.mass_ids).collect();
    ids.retain(|id| !held_back.contains(id));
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
    let fields = json!({
        "issued": certificates.len(), "amount": amount, "symbol": symbol, "certificates": certificates,
        "held_back": held_back.len(), "unregistered": underpaid,
    });
    let mut report = bulk.conclude_for_batches(bulk.outcome.report_with(fields, text), &ids).await?;
    if !which.all && !held_back.is_empty() {
        report.failure.get_or_insert_with(|| {
            anyhow!("held back {} of unregistered generators", counted(held_back.len(), "batch"))
        });
    }
    Ok(report)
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
