//! `project`.

use daucus_rpc::api::{ListProjects, ListReports};
use daucus_runtime::project::{
    ApproveReport, EndorseProject, IssueRemoval, ProjectId, ProjectTerms, ReportId, WithdrawEndorsement,
};
use daucus_runtime::value::{Amount, Country, EvidenceCid, Name, Note, Period, Symbol};

use crate::app::App;
use crate::arguments;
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
    /// Approve the tonnes that a project removed in one period (verifier)
    Approve {
        project: ProjectId,
        #[arg(value_parser = arguments::amount)]
        amount: Amount,
        /// A year, or 2026-01-01..2026-06-30
        #[arg(long, value_parser = arguments::period)]
        period: Period,
        /// The CID of a monitoring report; may be repeated
        #[arg(long)]
        evidence: Vec<EvidenceCid>,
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
            Self::Approve { project, amount, period, evidence } => {
                signing.send(app, ApproveReport { project, period, amount, evidence: evidence.try_into()? }).await
            }
            Self::Issue { report } => signing.send(app, IssueRemoval { report }).await,
            Self::List => Ok(Printout::list(
                &app.client.list(ListProjects::default()).await?,
                ["id", "name", "symbol", "sink", "approved", "cap", "revoked"],
                |it| {
                    cells![
                        it.id,
                        it.terms.name,
                        it.terms.symbol,
                        it.terms.sink,
                        it.approved,
                        it.terms.cap,
                        or_blank(it.revocation.as_ref().map(|it| it.at.date()))
                    ]
                },
            )),
            Self::Reports { project } => {
                let reports = app.client.list(ListReports { project: Some(project), ..Default::default() }).await?;
                Ok(Printout::list(&reports, ["id", "period", "tonnes", "certificate"], |it| {
                    cells![it.id, it.period, it.amount, or_blank(it.certificate)]
                }))
            }
        }
    }
}
