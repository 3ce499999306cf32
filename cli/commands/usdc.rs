//! `usdc`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use daucus_rpc::api::{GetDeposit, ListAcceptances, ListDeposits, ListPayouts, ListWithdrawals, Simulate};
use daucus_runtime::action::Action;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::usdc::{
    AcceptWithdrawal, DepositUsdc, RequestWithdrawal, ReturnWithdrawal, ReverseDeposit, SetStandingOrder,
    SettleWithdrawal, Withdrawal, WithdrawalId, WithdrawalStatus,
};
use daucus_runtime::value::{Address, Amount, Name, Note, Reference, Timestamp};

use super::pay_run;
use crate::app::App;
use crate::arguments;
use crate::conventions::TableOptions;
use crate::exit::Usage;
use crate::names::NameOptions;
use crate::printout::{Printout, cells, or_blank};
use crate::sending::Signing;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Credit an account with USDC that you have received; --reference names the payment (treasurer)
    Deposit {
        account: String,
        #[arg(value_parser = arguments::amount, allow_negative_numbers = true)]
        amount: Amount,
    },
    /// Take back what a deposit credited in error (treasurer)
    Reverse {
        /// The reference that it was deposited under
        #[arg(id = "deposit", value_name = "DEPOSIT")]
        reference: Reference,
        /// What the deposit should have been [default: nothing]
        #[arg(long, value_name = "USDC", value_parser = arguments::amount)]
        keep: Option<Amount>,
        #[arg(long)]
        reason: Note,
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
    /// Have all your USDC paid out at each pay run, without asking again
    StandingOrder {
        /// Where to pay. Everyone can read this
        #[arg(long, value_name = "TEXT", required_unless_present = "end")]
        to: Option<Name>,
        /// End the order
        #[arg(long, conflicts_with = "to")]
        end: bool,
    },
    /// Follow the standing orders, accept every pending withdrawal, and write what you are to pay as CSV (treasurer)
    Export {
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        #[command(flatten)]
        names: NameOptions,
    },
    /// Take a withdrawal on before you pay it, so that no other treasurer does, and no freeze stops its settling (treasurer)
    Accept { withdrawal: WithdrawalId },
    /// Close a withdrawal that you have paid; --reference names the payment (treasurer)
    Settle {
        #[arg(required_unless_present = "file")]
        withdrawal: Option<WithdrawalId>,
        /// The bank's table of payments, with the columns withdrawal and amount, and perhaps reference and status
        #[arg(long, conflicts_with = "withdrawal")]
        file: Option<PathBuf>,
        #[command(flatten)]
        table: TableOptions,
    },
    /// Give a withdrawal back unpaid (treasurer)
    Return {
        withdrawal: WithdrawalId,
        #[arg(long)]
        reason: Note,
    },
    /// List deposits
    Deposits {
        /// Only this account's
        #[arg(long)]
        account: Option<String>,
    },
    /// List withdrawals
    Withdrawals {
        /// pending, accepted, settled or returned
        #[arg(long)]
        status: Option<WithdrawalStatus>,
    },
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        if let Self::Withdraw { to, .. } | Self::StandingOrder { to: Some(to), .. } = &self
            && looks_like_bank_details(to)
        {
            app.warn("--to looks like bank details, and everyone can read it for ever; name a payee in the treasurer's books, or use a gateway");
        }
        let payment = || {
            signing
                .reference
                .clone()
                .ok_or_else(|| Usage("name the payment with --reference, so that it counts only once".into()))
        };
        let action: Action = match self {
            Self::Deposit { account, amount } => {
                let action = DepositUsdc { account: app.address(&account)?, amount, reference: payment()? };
                return deposit(app, signing, action).await;
            }
            Self::Reverse { reference, keep, reason } => {
                ReverseDeposit { reference, keep: keep.unwrap_or_default(), reason }.into()
            }
            Self::Accept { withdrawal } => return signing.send(app, AcceptWithdrawal { withdrawal }).await,
            Self::Withdraw { amount, to } => RequestWithdrawal { amount, destination: to }.into(),
            Self::StandingOrder { to, .. } => return signing.send(app, SetStandingOrder { destination: to }).await,
            Self::Export { out, names } => return pay_run::export(app, signing, &out, &names).await,
            Self::Settle { file: Some(file), table, .. } => {
                return pay_run::settle(app, signing, &file, &table.conventions()).await;
            }
            Self::Settle { withdrawal, .. } => {
                SettleWithdrawal { withdrawal: arguments::given(withdrawal)?, reference: payment()? }.into()
            }
            Self::Deposits { account } => {
                let list = ListDeposits { account: app.optional_address(account)?, ..Default::default() };
                let mut deposits = app.client.list(list).await?;
                deposits.sort_by_key(|deposit| deposit.at);
                return Ok(Printout::list(&deposits, ["date", "account", "usdc", "reference"], |it| {
                    cells![it.at.date(), app.with_names(it.account), it.amount, it.reference]
                }));
            }
            Self::Return { withdrawal, reason } => ReturnWithdrawal { withdrawal, reason }.into(),
            Self::Withdrawals { status } => return withdrawals(app, status).await,
        };
        signing.send_once(app, action).await
    }
}

/// An account's, a card's, a tax or a phone number has many digits, and an email address or a UUID may be a Pix key.
fn looks_like_bank_details(destination: &str) -> bool {
    const DIGITS: usize = 7;
    let is_email = destination.split_once('@').is_some_and(|(_, host)| host.contains('.'));
    !destination.starts_with("sha256:") && (is_email || destination.matches(char::is_numeric).count() >= DIGITS)
}

/// The payment's name is the transaction's reference too, and that stays taken when a deposit is reversed. So a
/// corrected deposit goes with no reference, and the ledger's own record of the payment keeps it from counting twice.
async fn deposit(app: &App, signing: Signing, action: DepositUsdc) -> anyhow::Result<Printout> {
    let earlier = app.client.get(GetDeposit { reference: action.reference.clone() }).await?;
    let mut session = signing.open(app).await?;
    if earlier.is_some_and(|earlier| earlier.amount.is_zero()) {
        let trial = Simulate {
            sender: session.library.address(),
            reference: Some(action.reference.clone()),
            actions: [action.clone().into()].into(),
        };
        let failure = app.client.call(&trial).await?.receipt.failure;
        if matches!(failure.map(|failure| failure.refusal), Some(Refusal::ReferenceTaken { .. })) {
            session.library.reference = None;
        }
    }
    Ok(session.send([action]).await?.report())
}

#[derive(serde::Serialize)]
struct Listed {
    #[serde(flatten)]
    withdrawal: Withdrawal,
    /// The reference of the payment that settled it.
    payment: Option<Reference>,
    /// When that was recorded.
    settled_at: Option<Timestamp>,
    /// The treasurer that took it on.
    accepted_by: Option<Address>,
}

async fn withdrawals(app: &App, status: Option<WithdrawalStatus>) -> anyhow::Result<Printout> {
    let withdrawals = app.client.list(ListWithdrawals { status, ..Default::default() }).await?;
    let in_force = app.in_force().await?;
    let acceptances = in_force.list(&app.client, ListAcceptances::default()).await?;
    let mut treasurers: BTreeMap<_, _> =
        acceptances.into_iter().map(|taken| (taken.withdrawal, taken.treasurer)).collect();
    let payouts = in_force.list(&app.client, ListPayouts::default()).await?;
    let mut payments: BTreeMap<_, _> = payouts.into_iter().map(|payout| (payout.withdrawal, payout)).collect();
    let listed: Vec<_> = withdrawals
        .into_iter()
        .map(|withdrawal| Listed {
            settled_at: payments.get(&withdrawal.id).map(|payout| payout.at),
            payment: payments.remove(&withdrawal.id).map(|payout| payout.reference),
            accepted_by: treasurers.remove(&withdrawal.id),
            withdrawal,
        })
        .collect();
    Ok(Printout::list(
        &listed,
        ["id", "account", "usdc", "to", "requested", "status", "accepted by", "payment", "settled"],
        |Listed { withdrawal, payment, settled_at, accepted_by }| {
            let Withdrawal { id, account, amount, destination, requested_at, status } = withdrawal;
            cells![
                id,
                app.with_names(account),
                amount,
                destination,
                requested_at.date(),
                status,
                or_blank(accepted_by.map(|treasurer| app.with_names(treasurer))),
                or_blank(payment.as_ref()),
                or_blank(settled_at.map(|at| at.date()))
            ]
        },
    ))
}
