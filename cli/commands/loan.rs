//! `loan`.

use anyhow::Context;
use daucus_client::lookup::holdings;
use daucus_rpc::api::{GetLoan, ListLoans, LoanStanding};
use daucus_runtime::credit::Escrow;
use daucus_runtime::event::Event;
use daucus_runtime::limits;
use daucus_runtime::loan::{
    CancelLoan, CollectRepayment, ExtendLoan, FundLoan, LoanId, LoanStatus, LoanTerms, RepayLoan, RequestLoan,
    SeizeCollateral,
};
use daucus_runtime::value::{Amount, BadValue, Ratio, Timestamp};
use serde_json::{Value, json};

use super::credits::Credits;
use crate::app::App;
use crate::arguments;
use crate::printout::{Facts, Printout, cells, or_blank};
use crate::sending::Signing;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Put credits in escrow, and ask for USDC against them
    Request(Request),
    /// Lend the principal, which starts the term
    Fund { loan: LoanId },
    /// Pay the whole repayment before the due time, and get your credits back
    Repay { loan: LoanId },
    /// Take the credits of a loan of yours that has fallen due
    Seize {
        loan: LoanId,
        /// Have them go to another account, as when your country may no longer receive them
        #[arg(long, value_name = "ACCOUNT")]
        to: Option<String>,
    },
    /// Take your credits back before anyone has lent
    Cancel { loan: LoanId },
    /// Give your borrower more time, for the same repayment
    Extend {
        loan: LoanId,
        /// The new due time, such as 2027-06-30T12:00:00Z; a date alone is its first instant, in UTC
        #[arg(long, value_name = "TIME")]
        until: Timestamp,
    },
    /// Pass on a repayment that was made while its lender was frozen (anyone)
    Collect { loan: LoanId },
    /// Show a loan, when it falls due, and the credits that secure it
    Show { loan: LoanId },
    /// List the loans
    List {
        /// Only those that it borrows or lends under
        #[arg(long)]
        account: Option<String>,
        /// requested, funded, repaid, seized or cancelled
        #[arg(long)]
        status: Option<LoanStatus>,
        /// Only those that can be seized
        #[arg(long, conflicts_with = "status")]
        overdue: bool,
    },
}

#[derive(clap::Args)]
pub struct Request {
    #[command(flatten)]
    credits: Credits,
    /// The USDC to borrow
    #[arg(long, value_name = "USDC", value_parser = arguments::amount, allow_negative_numbers = true)]
    borrow: Amount,
    /// Simple interest, in percent for 365 days
    #[arg(long, value_name = "PERCENT", value_parser = percent, allow_negative_numbers = true, required_unless_present = "repay")]
    rate: Option<Ratio>,
    /// The USDC to repay, in place of a rate
    #[arg(long, value_name = "USDC", value_parser = arguments::amount, conflicts_with = "rate")]
    repay: Option<Amount>,
    /// The term, from when it is funded; it may have a fraction
    #[arg(long = "days", value_name = "DAYS", value_parser = days_in_ms, allow_negative_numbers = true)]
    term_ms: u64,
    /// The only account that may fund it [default: any]
    #[arg(long, value_name = "ACCOUNT")]
    lender: Option<String>,
}

fn percent(text: &str) -> Result<Ratio, BadValue> {
    let millionths = text.strip_suffix('%').unwrap_or(text).parse::<Amount>()?.0;
    let ratio = millionths.checked_mul(Ratio::percent(1).0 / Amount::whole(1).0);
    ratio.map(Ratio).ok_or_else(|| BadValue::expected(text, "small enough"))
}

fn days_in_ms(text: &str) -> Result<u64, BadValue> {
    arguments::time_in(text, Timestamp::DAY_MS, limits::LOAN_DAYS)
}

impl Request {
    async fn send(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        let terms = match self.repay {
            Some(repayment) => LoanTerms { principal: self.borrow, repayment, term_ms: self.term_ms },
            None => LoanTerms::at_rate(self.borrow, arguments::given(self.rate)?, self.term_ms)?,
        };
        let request =
            RequestLoan { collateral: self.credits.portion()?, terms, lender: app.optional_address(self.lender)? };
        let outcome = signing.open(app).await?.moving_value()?.send([request]).await?;
        let id = outcome.events.iter().find_map(|event| match event {
            Event::LoanRequested { loan } => Some(loan.id),
            _ => None,
        });
        let fields =
            json!({ "id": id, "principal": terms.principal, "repayment": terms.repayment, "term_ms": terms.term_ms });
        Ok(outcome.report_with(fields, outcome.in_words()))
    }
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Request(request) => request.send(app, signing).await,
            Self::Fund { loan } => signing.send_once(app, FundLoan { loan }).await,
            Self::Repay { loan } => repay(app, signing, loan).await,
            Self::Seize { loan, to } => {
                signing.send_once(app, SeizeCollateral { loan, to: app.optional_address(to)? }).await
            }
            Self::Cancel { loan } => signing.send_once(app, CancelLoan { loan }).await,
            Self::Extend { loan, until } => signing.send(app, ExtendLoan { loan, due_at: until }).await,
            Self::Collect { loan } => signing.send_once(app, CollectRepayment { loan }).await,
            Self::Show { loan } => show(app, loan).await,
            Self::List { account, status, overdue } => {
                let list = ListLoans { party: app.optional_address(account)?, status, ..Default::default() };
                let mut loans = app.in_force().await?.list(&app.client, list).await?;
                loans.retain(|it| it.overdue || !overdue);
                let header = ["id", "status", "borrower", "lender", "against", "terms", "due"];
                Ok(Printout::list(&loans, header, |it @ LoanStanding { loan, .. }| {
                    let [borrower, lender] =
                        [Some(loan.borrower), loan.lender].map(|party| app.with_names(or_blank(party)));
                    cells![loan.id, it.stage(), borrower, lender, collateral(it), loan.terms, or_blank(it.due_at)]
                }))
            }
        }
    }
}

async fn repay(app: &App, signing: Signing, loan: LoanId) -> anyhow::Result<Printout> {
    if let Some(standing) = app.client.call(&GetLoan { id: loan }).await?.record.filter(|it| !it.revoked.is_zero()) {
        app.warn(format_args!("it is secured by {}", collateral(&standing)));
    }
    let outcome = signing.open(app).await?.moving_value()?.send([RepayLoan { loan }]).await?;
    if !outcome.events.iter().any(|event| matches!(event, Event::RepaymentCollected { .. })) {
        app.notice("The lender is frozen, so the repayment waits in escrow for `daucus loan collect`.");
    }
    Ok(outcome.report())
}

fn collateral(LoanStanding { loan, revoked, .. }: &LoanStanding) -> String {
    let lost = if revoked.is_zero() { String::new() } else { format!(", {revoked} of them REVOKED") };
    format!("{} {}{lost}", loan.amount, loan.symbol)
}

async fn show(app: &App, id: LoanId) -> anyhow::Result<Printout> {
    let standing = app.client.call(&GetLoan { id }).await?.record.with_context(|| format!("there is no loan {id}"))?;
    let loan = &standing.loan;
    let held = holdings(&app.client, Escrow::Loan(id).into()).await?;
    let lines = held.iter().map(|(balance, it)| {
        let revoked = if it.revocation.is_some() { ", REVOKED" } else { "" };
        format!("{} of certificate {} ({}, {}){revoked}", balance.amount, it.id, it.vintage, it.origin.standard())
    });
    let facts = Facts::default()
        .with("Loan", id)
        .with("Status", standing.stage())
        .with("Borrower", loan.borrower)
        .with_each("Lender", loan.lender)
        .with("Asked for", loan.terms)
        .with_each("Due", standing.due_at)
        .with_each("Repayment", loan.uncollected.then_some("in escrow; `daucus loan collect` passes it on"))
        .with("Against", collateral(&standing))
        .with_each("In escrow", lines);
    let mut fields = json!(standing);
    fields["lines"] =
        held.iter().map(|(held, it)| json!({ "certificate": it.id, "amount": held.amount })).collect::<Value>();
    Ok(Printout::new(&fields, app.with_names(facts)))
}
