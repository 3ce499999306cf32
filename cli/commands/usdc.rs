//! `usdc`.

use daucus_rpc::api::ListWithdrawals;
use daucus_runtime::action::Action;
use daucus_runtime::usdc::{
    DepositUsdc, RequestWithdrawal, ReturnWithdrawal, SettleWithdrawal, WithdrawalId, WithdrawalStatus,
};
use daucus_runtime::value::{Amount, Name, Note};

use crate::app::App;
use crate::arguments;
use crate::exit::Usage;
use crate::printout::{Printout, cells};
use crate::sending::Signing;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Credit an account with USDC that you have received; --reference names the payment (treasurer)
    Deposit {
        account: String,
        #[arg(value_parser = arguments::amount, allow_negative_numbers = true)]
        amount: Amount,
    },
    /// Ask the treasurer to pay some of your USDC out
    #[command(alias = "request")]
    Withdraw {
        #[arg(value_parser = arguments::amount, allow_negative_numbers = true)]
        amount: Amount,
        /// Where to pay. Everyone can read this
        #[arg(long, value_name = "TEXT")]
        to: Name,
    },
    /// Close a withdrawal that you have paid; --reference names the payment (treasurer)
    Settle { withdrawal: WithdrawalId },
    /// Give a withdrawal back unpaid (treasurer)
    Return {
        withdrawal: WithdrawalId,
        #[arg(long)]
        reason: Note,
    },
    /// List withdrawals
    Withdrawals {
        /// pending, settled or returned
        #[arg(long)]
        status: Option<WithdrawalStatus>,
    },
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        let payment = || {
            signing
                .reference
                .clone()
                .ok_or_else(|| Usage("name the payment with --reference, so that it counts only once".into()))
        };
        let action: Action = match self {
            Self::Deposit { account, amount } => {
                DepositUsdc { account: app.address(&account)?, amount, reference: payment()? }.into()
            }
            Self::Withdraw { amount, to } => RequestWithdrawal { amount, destination: to }.into(),
            Self::Settle { withdrawal } => SettleWithdrawal { withdrawal, reference: payment()? }.into(),
            Self::Return { withdrawal, reason } => ReturnWithdrawal { withdrawal, reason }.into(),
            Self::Withdrawals { status } => {
                let withdrawals = app.client.list(ListWithdrawals { status, ..Default::default() }).await?;
                return Ok(Printout::list(
                    &withdrawals,
                    ["id", "account", "usdc", "to", "requested", "status"],
                    |it| {
                        cells![
                            it.id,
                            app.with_names(it.account),
                            it.amount,
                            it.destination,
                            it.requested_at.date(),
                            it.status
                        ]
                    },
                ));
            }
        };
        signing.send_once(app, action).await
    }
}
