//! A pay run: claiming for everyone, listing what is to be paid, and settling from the bank's file.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use daucus_rpc::Client;
use daucus_rpc::api::{ListAcceptances, ListAccounts, ListHoldings, ListPayouts, ListStandingOrders, ListWithdrawals};
use daucus_runtime::action::Action;
use daucus_runtime::credit::Asset;
use daucus_runtime::usdc::{
    AcceptWithdrawal, FollowStandingOrder, SettleWithdrawal, Withdrawal, WithdrawalId, WithdrawalStatus,
};
use daucus_runtime::value::{Address, Amount, Reference};

use crate::table::Kind::{Dollars, Text};
use crate::table::Presence::{Optional, Required};
use crate::table::{Column, Conventions, Row, Sheet, to_csv};
use crate::words::cells;
use crate::{InForce, NameList};

const SHEET_HEADER: [&str; 6] = ["withdrawal", "account", "destination", "amount", "exported_before", "reference"];

const BANK_COLUMNS: &[Column] = &[
    Column("withdrawal|id", Text, Required),
    Column("amount|usdc", Dollars, Required),
    Column("reference|payment", Text, Optional),
    Column("status", Text, Optional),
];

/// The steps of a treasurer's export, each of which does only what is missing.
pub struct PayRun;

impl PayRun {
    /// A withdrawal for each unfrozen account that has a standing order, and at least a cent.
    pub async fn standing_orders(client: &Client) -> anyhow::Result<Vec<FollowStandingOrder>> {
        let orders = InForce::fetch(client).await?.list(client, ListStandingOrders::default()).await?;
        let frozen = frozen(client).await?;
        let mut due = Vec::new();
        for account in
            orders.iter().filter(|it| it.destination.is_some() && !frozen.contains(&it.account)).map(|it| it.account)
        {
            let usdc = ListHoldings { holder: Some(account.into()), asset: Some(Asset::Usdc), ..Default::default() };
            if client.list(usdc).await?.iter().any(|held| !held.amount.in_whole_cents().is_zero()) {
                due.push(FollowStandingOrder { account });
            }
        }
        Ok(due)
    }

    /// Takes on each pending withdrawal of an account that is not frozen.
    pub async fn acceptances(client: &Client) -> anyhow::Result<Vec<AcceptWithdrawal>> {
        let frozen = frozen(client).await?;
        let pending =
            client.list(ListWithdrawals { status: Some(WithdrawalStatus::Pending), ..Default::default() }).await?;
        Ok(pending
            .iter()
            .filter(|it| !frozen.contains(&it.account))
            .map(|it| AcceptWithdrawal { withdrawal: it.id })
            .collect())
    }

    /// The withdrawals that `treasurer` has taken on, and has yet to settle or return.
    pub async fn to_pay(client: &Client, treasurer: Address) -> anyhow::Result<Vec<Withdrawal>> {
        let taken = client.list(ListAcceptances::default()).await?;
        let own: BTreeSet<_> = taken.iter().filter(|it| it.treasurer == treasurer).map(|it| it.withdrawal).collect();
        let accepted =
            client.list(ListWithdrawals { status: Some(WithdrawalStatus::Accepted), ..Default::default() }).await?;
        Ok(accepted.into_iter().filter(|it| own.contains(&it.id)).collect())
    }

    /// Whether `text` is such a sheet as nobody has written in, so that nothing is lost by replacing it.
    pub fn is_blank_sheet(text: &str) -> bool {
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        reader.headers().is_ok_and(|header| header.iter().eq(SHEET_HEADER))
            && reader.records().all(|row| row.is_ok_and(|row| row.iter().next_back() == Some("")))
    }

    /// The sheet for the bank. `is_new` tells the rows that no earlier export can have had.
    pub fn as_csv(
        withdrawals: &[Withdrawal],
        is_new: impl Fn(WithdrawalId) -> bool,
        names: &NameList,
    ) -> anyhow::Result<String> {
        let rows = withdrawals.iter().map(|it| {
            cells![
                it.id,
                names.account(&it.account),
                it.destination,
                it.amount,
                if is_new(it.id) { "no" } else { "yes" },
                ""
            ]
        });
        to_csv(&SHEET_HEADER, rows)
    }
}

async fn frozen(client: &Client) -> anyhow::Result<BTreeSet<Address>> {
    Ok(client.list(ListAccounts::default()).await?.iter().filter(|it| it.frozen).map(|it| it.address).collect())
}

/// What it takes to bring the chain up to date with a bank's file of payments.
#[derive(Default)]
#[non_exhaustive]
pub struct Settlements {
    /// Each with its line.
    pub actions: Vec<(usize, Action)>,
    /// How many of its rows are settled already.
    pub already_settled: usize,
    /// The open withdrawals that the bank failed to pay, and that no other row pays.
    pub unpaid: Vec<WithdrawalId>,
    /// The open withdrawals that the bank may yet pay.
    pub pending: Vec<WithdrawalId>,
}

/// What a bank says of a payment. Of several rows about one withdrawal, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Failed,
    Pending,
    Paid,
}

fn progress(status: &str) -> Result<Progress, &'static str> {
    match &*status.to_lowercase() {
        "paid" | "ok" | "done" | "settled" | "completed" | "success" | "pago" | "efetuado" => Ok(Progress::Paid),
        "pending" | "processing" | "scheduled" | "pendente" | "agendado" => Ok(Progress::Pending),
        "failed" | "rejected" | "returned" | "cancelled" | "canceled" | "devolvido" | "rejeitado" => {
            Ok(Progress::Failed)
        }
        _ => Err("it is not a word such as paid, pending or failed"),
    }
}

impl Settlements {
    /// Checks each row against its withdrawal. `reference` names the payment of the rows that name none.
    pub async fn read(
        client: &Client,
        path: &Path,
        conventions: &Conventions,
        reference: Option<&Reference>,
    ) -> anyhow::Result<Self> {
        let withdrawals: HashMap<_, _> =
            client.list(ListWithdrawals::default()).await?.into_iter().map(|it| (it.id.0, it)).collect();
        let payouts = InForce::fetch(client).await?.list(client, ListPayouts::default()).await?;
        let payouts: BTreeMap<_, _> = payouts.into_iter().map(|payout| (payout.withdrawal, payout.reference)).collect();
        let mut table = Sheet::open(path, BANK_COLUMNS, conventions)?;
        table.drop_totals("withdrawal");

        let mut plan = Self::default();
        let mut lines = HashMap::new();
        let mut open = BTreeMap::new();
        let has_status = table.has("status");
        let mut read = |row: &Row| {
            let amount = row.number::<Amount>("amount").required();
            let id = row.count("withdrawal").required()?;
            let known = withdrawals.get(&id).or_else(|| row.refuse("withdrawal", "there is no such withdrawal"))?;
            let said = if has_status { row.parsed("status", progress).required()? } else { Progress::Paid };
            if matches!(known.status, WithdrawalStatus::Pending | WithdrawalStatus::Accepted) {
                let furthest = open.entry(known.id).or_insert(said);
                *furthest = said.max(*furthest);
            }
            if said != Progress::Paid {
                return Some(());
            }
            if let Some(line) = lines.insert(id, row.line) {
                return row.refuse("withdrawal", format_args!("line {line} pays it too"));
            }
            if amount? != known.amount {
                return row.refuse("amount", format_args!("withdrawal {id} is of {} USDC", known.amount));
            }
            // One payment of a bank's may be of many withdrawals, and each reference settles one.
            let payment = row.text::<Reference>("reference").optional()?.or(reference.cloned());
            let payment =
                payment.or_else(|| row.refuse("reference", "it is empty, so give a reference for the whole run"))?;
            let reference: Reference =
                format!("{payment}/{id}").parse().map_or_else(|why| row.refuse("reference", why), Some)?;
            match (known.status, payouts.get(&known.id)) {
                (WithdrawalStatus::Returned, _) => {
                    return row.refuse("withdrawal", "it was returned, and so must not be paid");
                }
                (_, Some(earlier)) if ![&reference, &payment].iter().any(|it| it.eq_ignore_ascii_case(earlier)) => {
                    return row.refuse(
                        "reference",
                        format_args!("payment \"{earlier}\" has settled it, so it may have been paid twice"),
                    );
                }
                (WithdrawalStatus::Settled, _) => plan.already_settled += 1,
                _ => plan.actions.push((row.line, SettleWithdrawal { withdrawal: known.id, reference }.into())),
            }
            Some(())
        };
        table.each(&mut read)?;
        let that_are = |progress| open.iter().filter(|(_, said)| **said == progress).map(|(id, _)| *id).collect();
        Ok(Self { unpaid: that_are(Progress::Failed), pending: that_are(Progress::Pending), ..plan })
    }
}
