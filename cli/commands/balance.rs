//! `balance` and `supply`.

use daucus_client::NameList;
use daucus_client::books::Journal;
use daucus_client::lookup::holdings;
use daucus_rpc::api::GetSupply;
use daucus_runtime::credit::{self};
use daucus_runtime::value::Symbol;
use serde_json::{Value, json};

use crate::app::App;
use crate::printout::{Printout, cells, or_blank, table};

#[derive(clap::Args)]
pub struct Balance {
    /// A key's name, an address, vault, buffer, or an escrow such as bundle:1
    holder: String,
    /// List its credits certificate by certificate
    #[arg(long)]
    by_certificate: bool,
}

impl Balance {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        let holder = app.holder(&self.holder).await?;
        if self.by_certificate {
            let held = holdings(&app.client, holder).await?;
            let fields = held.iter().map(|(balance, it)| {
                json!({
                    "certificate": it.id,
                    "symbol": it.symbol,
                    "vintage": it.vintage,
                    "amount": balance.amount,
                    "revoked": it.revocation.is_some(),
                })
            });
            let rows = held.iter().map(|(balance, it)| {
                cells![
                    it.id,
                    it.symbol,
                    it.vintage,
                    balance.amount,
                    or_blank(it.revocation.as_ref().map(|it| it.at.date()))
                ]
            });
            return Ok(Printout::new(
                &fields.collect::<Value>(),
                table(["certificate", "symbol", "vintage", "amount", "revoked"], rows),
            ));
        }
        let held = app.client.balances(holder).await?;
        let revoked = held
            .revoked
            .iter()
            .map(|(symbol, amount)| format!("\nIt also holds {amount} revoked {symbol}, which cannot be used."));
        let text = table(["symbol", "amount"], held.balances.iter().map(|(symbol, amount)| cells![symbol, amount]))
            + &revoked.collect::<String>();
        Ok(Printout::new(&held.balances, text))
    }
}

#[derive(clap::Args)]
pub struct Supply {
    /// A credit symbol, or USDC
    symbol: Symbol,
}

impl Supply {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        if self.symbol.as_str() == "USDC" {
            let journal = Journal::fetch(&app.client, &app.console).await?;
            let usdc = journal.usdc(Journal::ever())?;
            let paper = usdc.paper(&journal, &NameList::default());
            return Ok(Printout::new(
                &usdc,
                table(["usdc", ""], paper.facts.into_iter().map(|(label, value)| cells![label, value])),
            ));
        }
        let supply = app.client.call(&GetSupply { symbol: self.symbol }).await?;
        let credit::Totals { issued, available, held, buffer, retired, cancelled, withdrawn, shortfall } =
            supply.totals;
        let rows = [
            cells!["issued", issued],
            cells!["  available", available],
            cells!["  held", held],
            cells!["  buffer", buffer],
            cells!["  retired", retired],
            cells!["  cancelled", cancelled],
            cells!["  withdrawn", withdrawn],
            cells!["shortfall", shortfall],
        ];
        Ok(Printout::new(&supply, table([supply.symbol.as_str(), &supply.unit], rows)))
    }
}
