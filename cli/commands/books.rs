//! The reports that close a period, and `purchases`.

use anyhow::Context;
use daucus_client::NameList;
use daucus_client::books::{Journal, PurchaseStatement};
use daucus_rpc::api::ListPurchases;
use daucus_runtime::participant::ParticipantId;
use daucus_runtime::purchase::{Purchase, PurchaseId};
use daucus_runtime::value::{Period, Symbol};
use serde_json::json;

use crate::app::App;
use crate::arguments;
use crate::output::{Form, Output};
use crate::printout::{Printout, cells, counted, or_blank};

#[derive(clap::Args)]
pub struct Closing {
    /// In UTC: 2026, 2026-Q4, 2026-10 or 2026-01-01..2026-06-30 [default: ever]
    #[arg(long, value_parser = arguments::period)]
    period: Option<Period>,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Subcommand)]
pub enum Verb {
    /// What was sold in a period, to whom and for how much
    Sales {
        /// Only this account's purchases
        #[arg(long)]
        buyer: Option<String>,
        #[command(flatten)]
        closing: Closing,
    },
    /// Who is owed what, whether it is registered or not
    Payables(Closing),
    /// Deposits and payouts, and what the bank must hold
    Usdc(Closing),
    /// A participant's loads and rewards, with its opening and closing balances
    Statement {
        /// Its name, tax number or id
        #[arg(required_unless_present = "all")]
        participant: Option<String>,
        /// Write one for each participant, into the folder that --out names: as PDFs, or else with --csv or --json
        #[arg(long, conflicts_with = "participant", requires = "out")]
        all: bool,
        #[command(flatten)]
        closing: Closing,
    },
    /// One purchase, for its buyer
    Purchase {
        purchase: PurchaseId,
        #[command(flatten)]
        output: Output,
    },
}

impl Closing {
    async fn open(&self, app: &App) -> anyhow::Result<(Period, NameList, Journal)> {
        let period = self.period.unwrap_or_else(Journal::ever);
        self.output.form(app)?;
        Ok((period, self.output.names.read(app).await?, Journal::fetch(&app.client, &app.console).await?))
    }

    async fn write_statements(&self, app: &App) -> anyhow::Result<Printout> {
        let folder = arguments::given(self.output.out.as_ref())?;
        let form = Some(self.output.form(app)?).filter(|form| *form != Form::Text).unwrap_or(Form::Pdf);
        let (period, names, journal) = self.open(app).await?;
        let statements = journal.statements(&app.client, &app.console, period, None).await?;
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let mut files = Vec::new();
        for statement in app.console.bar("Writing statements", statements.len() as u64).wrap_iter(statements.iter()) {
            let path = folder.join(format!("{}.{}", file_stem(statement.participant, &names), form.extension()));
            self.output.write(app, &path, form, statement, statement.paper(&journal, &names)?)?;
            files.push(json!({ "participant": statement.participant, "file": path.display().to_string() }));
        }
        Ok(Printout::new(&files, format_args!("Wrote {} to {}.", counted(files.len(), "statement"), folder.display())))
    }
}

/// Its name in letters and digits alone, and the start of its id, since two names may come to the same.
fn file_stem(id: ParticipantId, names: &NameList) -> String {
    const MOST_LETTERS: usize = 48;
    let Some(name) = names.name_of(&id) else { return id.to_string() };
    let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!("{:.MOST_LETTERS$}-{:.8}", words.join("-").to_lowercase(), id.to_string())
}

impl Verb {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        match self {
            Self::Sales { buyer, closing } => {
                let buyer = app.optional_address(buyer)?;
                let (period, names, journal) = closing.open(app).await?;
                let sales = journal.sales(period, buyer)?;
                closing.output.deliver(app, &sales, sales.paper(&journal, &names)?)
            }
            Self::Payables(closing) => {
                let (period, names, journal) = closing.open(app).await?;
                let payables = journal.payables(period)?;
                closing.output.deliver(app, &payables, payables.paper(&journal, &names)?)
            }
            Self::Usdc(closing) => {
                let (period, names, journal) = closing.open(app).await?;
                let usdc = journal.usdc(period)?;
                closing.output.deliver(app, &usdc, usdc.paper(&journal, &names))
            }
            Self::Statement { participant: Some(participant), closing, .. } => {
                let id = app.participant(&participant).await?;
                let (period, mut names, journal) = closing.open(app).await?;
                if participant.parse::<ParticipantId>().is_err() {
                    names.name_participant(id, participant.parse()?);
                }
                let statement = journal.statements(&app.client, &app.console, period, Some(id)).await?.pop();
                let statement = statement.context("there is no such participant")?;
                closing.output.deliver(app, &statement, statement.paper(&journal, &names)?)
            }
            Self::Statement { closing, .. } => closing.write_statements(app).await,
            Self::Purchase { purchase, output } => {
                let statement = PurchaseStatement::fetch(&app.client, purchase).await?;
                output.deliver(app, &statement, statement.paper(&output.names.read(app).await?))
            }
        }
    }
}

#[derive(clap::Args)]
pub struct Purchases {
    /// Only this account's
    #[arg(long)]
    buyer: Option<String>,
    #[arg(long)]
    symbol: Option<Symbol>,
}

impl Purchases {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        let list =
            ListPurchases { buyer: app.optional_address(self.buyer)?, symbol: self.symbol, ..Default::default() };
        let header = ["id", "date", "buyer", "amount", "symbol", "usdc", "retirement"];
        Ok(Printout::list(&app.client.list(list).await?, header, |it| {
            cells![
                it.id,
                it.at.date(),
                if it.buyer == Purchase::FOR_COVER {
                    "the buffer, for a cover".into()
                } else {
                    app.with_names(it.buyer)
                },
                it.amount,
                it.symbol,
                it.cost,
                or_blank(it.retirement)
            ]
        }))
    }
}
