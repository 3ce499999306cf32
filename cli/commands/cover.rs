//! `gov propose cover` and `gov propose forfeit-rewards`.

use anyhow::{Context, ensure};
use daucus_client::books::Journal;
use daucus_rpc::api::{GetCertificate, GetHolding};
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::credit::{Asset, Escrow, Holder};
use daucus_runtime::governance::Change;
use daucus_runtime::reward::Payee;
use daucus_runtime::value::Amount;

use crate::app::App;
use crate::arguments;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("pay").multiple(true))]
pub struct Cover {
    certificate: CertificateId,
    /// Tonnes [default: all its shortfall, or all that a pool holds of it]
    #[arg(value_parser = arguments::amount)]
    amount: Option<Amount>,
    /// Replace the frozen credits of this account, or of an escrow such as vesting:1 or pool:P-BIOW [default: cancel against the retired ones]
    #[arg(long)]
    holder: Option<String>,
    /// Take the vault's unsold credits, and not the buffer's. Say what their participants get, with --price or --forfeit
    #[arg(long, requires = "pay")]
    from_vault: bool,
    /// The USDC for a tonne of those, which the buffer pays; it may be 0 [default: all that is forfeited]
    #[arg(long, value_name = "USDC", requires = "from_vault", group = "pay")]
    price: Option<Amount>,
    /// First move the certificate's unclaimed rewards to the buffer
    #[arg(long, requires = "from_vault", group = "pay")]
    forfeit: bool,
    /// Forfeit only this participant's rewards; give it once for each
    #[arg(long = "payee", value_name = "PARTICIPANT", requires = "forfeit")]
    payees: Vec<String>,
}

impl Cover {
    pub async fn changes(self, app: &App) -> anyhow::Result<Vec<Change>> {
        let certificate = self.certificate;
        let record = app.fetch(GetCertificate { id: certificate }).await?;
        ensure!(self.amount.is_some() || !record.shortfall.is_zero(), "certificate {certificate} has no shortfall");
        let holder = match self.holder.as_deref().map(str::parse) {
            Some(Ok(escrow @ Holder::Escrow(_))) => Some(escrow),
            _ => app.optional_address(self.holder)?.map(Holder::Account),
        };
        let amount = match (self.amount, holder) {
            (Some(amount), _) => amount,
            (None, Some(holder @ Holder::Escrow(Escrow::Pool(name)))) => {
                let held = app.client.get(GetHolding { holder, asset: Asset::Credits(certificate) }).await?;
                let held = held.map(|held| held.amount).filter(|held| !held.is_zero());
                held.with_context(|| format!("pool {name} holds none of certificate {certificate}"))?
            }
            _ => record.shortfall,
        };

        if !self.from_vault {
            let held =
                app.client.balances(Holder::Buffer).await?.balances.get(&record.symbol).copied().unwrap_or_default();
            if held < amount {
                let symbol = &record.symbol;
                app.warn(format_args!("the buffer holds only {held} {symbol}; `daucus donate` adds to it, and --from-vault takes the vault's"));
            }
            return Ok(vec![match holder {
                Some(escrow @ Holder::Escrow(_)) => Change::CoverEscrow { certificate, amount, escrow },
                _ => Change::Cover { certificate, amount, holder: holder.and_then(|holder| holder.account()) },
            }]);
        }

        let mut changes = Vec::new();
        let mut price = self.price.unwrap_or_default();
        if self.forfeit {
            let (change, usdc) = Forfeit { certificate, payees: self.payees }.change(app).await?;
            changes.push(change);
            price = self.price.unwrap_or(usdc.price_for(amount)?);
        }
        changes.push(Change::CoverFromVault { certificate, amount, holder, price });
        Ok(changes)
    }
}

#[derive(clap::Args)]
pub struct Forfeit {
    certificate: CertificateId,
    /// Only this participant's rewards; give it once for each [default: everyone's]
    #[arg(long = "payee", value_name = "PARTICIPANT")]
    payees: Vec<String>,
}

impl Forfeit {
    /// With the USDC that it would move.
    pub async fn change(self, app: &App) -> anyhow::Result<(Change, Amount)> {
        let certificate = self.certificate;
        let mut payees = Vec::new();
        for payee in &self.payees {
            payees.push(Payee::Participant(app.participant(payee).await?));
        }
        let journal = Journal::fetch(&app.client, &app.console).await?;
        let (entitlements, usdc) = journal.forfeitable(&app.client, certificate, &payees).await?;
        ensure!(!entitlements.is_empty(), "none of those rewards of certificate {certificate} is unclaimed");
        app.notice(format_args!("{usdc} USDC of certificate {certificate} is unclaimed. What is claimed before this is executed is not taken."));
        Ok((Change::ForfeitRewards { certificate, entitlements: entitlements.try_into()? }, usdc))
    }
}
