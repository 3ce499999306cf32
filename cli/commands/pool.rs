//! `pool`, and the options of the proposals that make and limit one.

use daucus_client::plan::{Deal, Tonnes};
use daucus_rpc::api::{GetMarket, ListHoldings, ListMarkets, ListMethodologies, ListPoolStocks, ListPools};
use daucus_runtime::action::Action;
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::credit::{CreditSymbol, Portion};
use daucus_runtime::event::Event;
use daucus_runtime::governance::Change;
use daucus_runtime::market::Market;
use daucus_runtime::pool::{DepositToPool, PoolLimits, PoolName, PoolTerms, TopUpPool};
use daucus_runtime::value::{Amount, BadValue, Name, Symbol, listed};
use serde_json::json;

use super::dedication::DedicationOptions;
use super::swap::trade;
use crate::app::App;
use crate::arguments;
use crate::printout::{Facts, Printout, cells, or_blank, table};
use crate::sending::Signing;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Put credits in a pool, for one share a tonne
    Deposit(Contribution),
    /// Give up shares for the pool's oldest credits, and retire those if you wish
    Redeem {
        pool: PoolName,
        #[arg(value_parser = arguments::amount, allow_negative_numbers = true)]
        shares: Amount,
        /// The fewest tonnes to accept [default: the exact quote]
        #[arg(long, value_name = "TONNES")]
        min_amount: Option<Amount>,
        /// As with `swap buy`; --beneficiary alone does the same
        #[arg(long, requires = "beneficiary", hide = true)]
        retire: bool,
        /// Retire the credits in the same step, for this name
        #[arg(long, value_name = "NAME")]
        beneficiary: Option<Name>,
        #[command(flatten)]
        dedication: Box<DedicationOptions>,
    },
    /// Give credits to a pool that a revocation has left short, for no shares
    TopUp(Contribution),
    /// Show a pool, its market, and what it holds by vintage and origin
    Show { pool: PoolName },
    /// List the pools
    List,
}

#[derive(clap::Args)]
pub struct Contribution {
    pool: PoolName,
    /// Tonnes
    #[arg(value_parser = arguments::amount, allow_negative_numbers = true)]
    amount: Amount,
    /// Take from these certificates, in this order [default: the oldest that the pool takes]
    #[arg(long, alias = "certificate", value_delimiter = ',')]
    certificates: Vec<CertificateId>,
}

impl Contribution {
    async fn send(
        self,
        app: &App,
        signing: Signing,
        action: fn(PoolName, Portion) -> Action,
    ) -> anyhow::Result<Printout> {
        let pool = self.pool;
        let symbol = app.pool(pool).await?.terms.symbol;
        let whole = Portion { symbol, amount: self.amount, certificates: self.certificates.try_into()? };
        let session = signing.open(app).await?.moving_value()?;
        let outcome = session.send_in_parts(&Tonnes::new(session.address(), whole, |part| action(pool, part))).await?;
        let amount = Amount::total(outcome.events.iter().filter_map(|event| match event {
            Event::Pooled { amount, .. } | Event::PoolToppedUp { amount, .. } => Some(*amount),
            _ => None,
        }))?;
        Ok(outcome.report_with(json!({ "pool": pool, "amount": amount }), outcome.in_words()))
    }
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Deposit(credits) => {
                let deposit =
                    |pool, Portion { amount, certificates, .. }| DepositToPool { pool, amount, certificates }.into();
                credits.send(app, signing, deposit).await
            }
            Self::TopUp(credits) => {
                let top_up =
                    |pool, Portion { amount, certificates, .. }| TopUpPool { pool, amount, certificates }.into();
                credits.send(app, signing, top_up).await
            }
            Self::Redeem { pool, shares, min_amount, beneficiary, dedication, .. } => {
                let retire = dedication.if_for(beneficiary)?;
                trade(app, signing, pool, Deal::Redeem { shares, min_amount, retire }).await
            }
            Self::Show { pool } => show(app, pool).await,
            Self::List => {
                let in_force = app.in_force().await?;
                let pools = in_force.list(&app.client, ListPools::default()).await?;
                let markets = in_force.list(&app.client, ListMarkets::default()).await?;
                Ok(Printout::list(&pools, ["pool", "shares", "backing", "price", "status", "takes"], |it| {
                    let price = markets.iter().find(|market| market.pool == it.terms.name).map(Market::price);
                    let status = if it.missing().is_zero() { "backed" } else { "SHORT" };
                    cells![it.terms.name, it.shares, it.backing, or_blank(price), status, it.terms]
                }))
            }
        }
    }
}

async fn show(app: &App, name: PoolName) -> anyhow::Result<Printout> {
    let pool = app.pool(name).await?;
    let market = app.client.get(GetMarket { pool: name }).await?;
    let stock = app.client.list(ListPoolStocks { pool: Some(name), ..Default::default() }).await?;
    let reserves = |it: Market| {
        let idle = if it.has_owners() { "" } else { "; everyone has left it, so it makes no swaps" };
        format!("{} shares and {} USDC, so {} USDC a share{idle}", it.shares, it.usdc, it.price())
    };
    let mut revoked = Vec::new();
    if !pool.missing().is_zero() {
        let held = app.client.list(ListHoldings { holder: Some(pool.holder()), ..Default::default() }).await?;
        // A revocation takes a pool's holding off its shelf.
        revoked
            .extend(held.iter().filter(|it| it.shelf.is_none()).map(|it| format!("{} t of {}", it.amount, it.asset)));
    }
    let facts = Facts::default()
        .with("Pool", name)
        .with("Takes", format_args!("{}, {}", pool.terms, pool.limits))
        .with("Shares", pool.shares)
        .with("Backing", format_args!("{} t, unrevoked", pool.backing))
        .with_each("SHORT", pool.check_whole().err())
        .with_each("Revoked", revoked)
        .with("Market", market.map_or("not opened yet".into(), reserves));
    let rows = stock.iter().map(|it| cells![it.vintage, it.country, it.provenance, it.amount]);
    let held = if stock.is_empty() { String::new() } else { table(["vintage", "country", "origin", "tonnes"], rows) };

    let mut fields = json!(pool);
    fields["name"] = json!(name);
    fields["symbol"] = json!(pool.terms.symbol);
    fields["missing"] = json!(pool.missing());
    fields["market"] = json!(market);
    fields["price"] = json!(market.map(|market| market.price()));
    fields["stock"] = json!(stock);
    Ok(Printout::new(&fields, format_args!("{facts}\n{held}")))
}

#[derive(clap::Args)]
struct Limits {
    /// The most shares that there may be; 0 closes it to deposits
    #[arg(long, value_name = "TONNES")]
    cap: Option<Amount>,
    /// The least that one deposit may be
    #[arg(long, value_name = "TONNES", alias = "min-deposit")]
    smallest_deposit: Option<Amount>,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("limit").args(["cap", "no_cap", "smallest_deposit"]).required(true).multiple(true))]
pub struct NewLimits {
    pool: PoolName,
    #[command(flatten)]
    limits: Limits,
    /// Lift its cap
    #[arg(long, conflicts_with = "cap")]
    no_cap: bool,
}

impl NewLimits {
    pub async fn change(self, app: &App) -> anyhow::Result<Change> {
        let now = app.pool(self.pool).await?.limits;
        let cap = self.limits.cap.or(now.cap).filter(|_| !self.no_cap);
        let smallest_deposit = self.limits.smallest_deposit.or(now.smallest_deposit).filter(|least| !least.is_zero());
        Ok(Change::SetPoolLimits { pool: self.pool, limits: PoolLimits { cap, smallest_deposit } })
    }
}

fn year(text: &str) -> Result<u16, BadValue> {
    let year = text.trim().parse().ok().filter(|year| (1970..9999).contains(year));
    year.ok_or_else(|| BadValue::expected(text, "a year; list several as 2025,2026"))
}

#[derive(clap::Args)]
pub struct NewPool {
    /// Also the symbol of its shares, such as P-BIOW
    name: PoolName,
    /// The kind of credit that it holds
    #[arg(long)]
    symbol: Symbol,
    /// The years that it takes, such as 2025,2026 [default: any]
    #[arg(long, alias = "vintage", value_name = "YEARS", value_delimiter = ',', value_parser = year)]
    vintages: Vec<u16>,
    /// The methodologies that it takes, such as bold-recycling, bold-carbon@2 or VM0007 [default: any]
    #[arg(long, alias = "methodology", value_name = "NAMES", value_delimiter = ',')]
    methodologies: Vec<Name>,
    #[command(flatten)]
    limits: Limits,
}

impl NewPool {
    pub async fn change(self, app: &App) -> anyhow::Result<Change> {
        let Self { name, symbol, vintages, methodologies, limits: Limits { cap, smallest_deposit } } = self;
        // A pool's terms are for good, so a misspelt name would waste one of the symbol's eight.
        if !symbol.as_str().starts_with(CreditSymbol::BRIDGED_PREFIX) {
            let known = app.client.list(ListMethodologies::default()).await?;
            let issuing = || known.iter().map(|it| &it.methodology).filter(|it| it.symbol == symbol).map(|it| &it.id);
            for wanted in &methodologies {
                anyhow::ensure!(
                    issuing().any(|id| id.goes_by(wanted)),
                    "no methodology {wanted} issues {symbol}; those that do are [{}]",
                    listed(issuing())
                );
            }
        }
        let terms =
            PoolTerms { name, symbol, vintages: vintages.try_into()?, methodologies: methodologies.try_into()? };
        Ok(Change::AddPool { terms, limits: PoolLimits { cap, smallest_deposit } })
    }
}
