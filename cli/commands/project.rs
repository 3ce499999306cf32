//! `project`.

use daucus_client::lookup;
use daucus_rpc::api::{ListProjects, ListReports, ListWithdrawnReports};
use daucus_runtime::account::Role;
use daucus_runtime::project::{
    AdoptProject, ApproveReport, EndorseProject, IssueRemoval, Project, ProjectId, ProjectTerms, Report, ReportId,
    WithdrawEndorsement, WithdrawReport,
};
use daucus_runtime::value::{Amount, Country, Name, Note, Period, Symbol};

use crate::app::App;
use crate::arguments;
use crate::evidence::EvidenceOptions;
use crate::printout::{Printout, cells, or_blank};
use crate::sending::Signing;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Endorse a removal project (endorser)
    Endorse {
        name: Name,
        /// The account that issues its certificates, and gets their credits
        #[arg(long)]
        account: String,
        #[arg(long)]
        symbol: Symbol,
        #[arg(long)]
        country: Country,
        /// Where the carbon goes, such as biochar
        #[arg(long)]
        sink: Name,
        #[arg(long)]
        durability_years: u32,
        /// The most tonnes that it may ever issue
        #[arg(long, value_parser = arguments::amount)]
        cap: Amount,
    },
    /// Withdraw an endorsement that you gave (endorser)
    Withdraw {
        project: ProjectId,
        #[arg(long)]
        reason: Note,
    },
    /// Answer for a project whose endorser has lost that role (endorser)
    Adopt { project: ProjectId },
    /// Approve the tonnes that a project removed in one period (verifier)
    Approve {
        project: ProjectId,
        #[arg(value_parser = arguments::amount)]
        amount: Amount,
        /// A year, or 2026-01-01..2026-06-30
        #[arg(long, value_parser = arguments::period)]
        period: Period,
        /// A monitoring report, as a file or a CID; may be repeated
        #[arg(long, value_name = "FILE")]
        evidence: Vec<String>,
        #[command(flatten)]
        keeping: EvidenceOptions,
    },
    /// Take back a report that has not been issued, so that its period can be approved again (verifier)
    WithdrawReport {
        report: ReportId,
        #[arg(long)]
        reason: Note,
    },
    /// Certify an approved report (the project's account)
    Issue { report: ReportId },
    /// List the projects
    List,
    /// List a project's approved reports
    Reports { project: ProjectId },
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Endorse { name, account, symbol, country, sink, durability_years, cap } => {
                let terms = ProjectTerms {
                    name,
                    account: app.address(&account)?,
                    symbol,
                    country,
                    sink,
                    durability_years,
                    cap,
                };
                signing.send(app, EndorseProject { terms }).await
            }
            Self::Withdraw { project, reason } => signing.send(app, WithdrawEndorsement { project, reason }).await,
            Self::Approve { project, amount, period, evidence, keeping } => {
                let evidence = keeping.take(app, &evidence, signing.dry_run)?;
                signing.send(app, ApproveReport { project, period, amount, evidence }).await
            }
            Self::Issue { report } => signing.send(app, IssueRemoval { report }).await,
            Self::Adopt { project } => signing.send(app, AdoptProject { project }).await,
            Self::WithdrawReport { report, reason } => signing.send(app, WithdrawReport { report, reason }).await,
            Self::List => list(app).await,
            Self::Reports { project } => reports(app, project).await,
        }
    }
}

#[derive(serde::Serialize)]
struct WithStatus<T> {
    #[serde(flatten)]
    record: T,
    status: &'static str,
}

async fn list(app: &App) -> anyhow::Result<Printout> {
    let endorsers = lookup::holders_of(&app.client, Role::Endorser).await?;
    let with_status = |record: Project| {
        let status = match record.revocation {
            Some(_) => "withdrawn",
            None if endorsers.contains(&record.endorser) => "endorsed",
            None => "lacks an endorser",
        };
        WithStatus { record, status }
    };
    let projects: Vec<_> = app.client.list(ListProjects::default()).await?.into_iter().map(with_status).collect();
    let header = ["id", "name", "symbol", "sink", "approved", "cap", "revoked", "status"];
    Ok(Printout::list(
        &projects,
        header,
        |WithStatus { record: Project { id, terms, approved, revocation, .. }, status }| {
            let revoked = or_blank(revocation.as_ref().map(|revocation| revocation.at.date()));
            cells![id, terms.name, terms.symbol, terms.sink, approved, terms.cap, revoked, status]
        },
    ))
}

async fn reports(app: &App, project: ProjectId) -> anyhow::Result<Printout> {
    let withdrawn = app.in_force().await?.list(&app.client, ListWithdrawnReports::default()).await?;
    let with_status = |record: Report| {
        let status = match record.certificate {
            _ if withdrawn.iter().any(|mark| mark.report == record.id) => "withdrawn",
            Some(_) => "issued",
            None => "approved",
        };
        WithStatus { record, status }
    };
    let reports = app.client.list(ListReports { project: Some(project), ..Default::default() }).await?;
    let reports: Vec<_> = reports.into_iter().map(with_status).collect();
    Ok(Printout::list(
        &reports,
        ["id", "period", "tonnes", "certificate", "status"],
        |WithStatus { record, status }| {
            cells![record.id, record.period, record.amount, or_blank(record.certificate), status]
        },
    ))
}
