//! Money in, money out, and the books.

use std::collections::{BTreeMap, BTreeSet};

use axum::extract::{Path, Query, State};
use axum::response::Response;
use axum::{Extension, Json};
use daucus_client::books::Journal;
use daucus_client::plan::{PayRun, Settlements};
use daucus_client::table::to_csv;
use daucus_client::words::{cells, or_blank};
use daucus_client::{InForce, NameList, Silence};
use daucus_rpc::api::{ListAcceptances, ListAccounts, ListWithdrawals};
use daucus_runtime::action::Action;
use daucus_runtime::state::Phrase;
use daucus_runtime::usdc::{Withdrawal, WithdrawalId, WithdrawalStatus};
use daucus_runtime::value::{Address, Name, Note, Reference};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::upload::Upload;
use crate::database::parsed;
use crate::failure::{Failure, Outcome};
use crate::pages::{download, download_csv};
use crate::payouts::details::{Details, is_commitment};
use crate::people::{User, payment_reference};
use crate::{Gateway, Reply, Shared, limits};

async fn names(gateway: &Gateway) -> Outcome<BTreeMap<Address, String>> {
    let listing = gateway.database.run(|tables| {
        Ok(tables.all("SELECT address, name FROM people", [], |row| Ok((parsed(row, 0)?, row.get(1)?)))?)
    });
    Ok(listing.await?.into_iter().collect())
}

#[derive(Deserialize)]
pub struct Payment {
    /// A line of the bank's statement, or part of a name.
    text: Note,
}

/// The accounts whose reference or address a payment quotes or, if it quotes none, those with such a name.
pub async fn payers(State(gateway): Shared, Json(Payment { text }): Json<Payment>) -> Reply {
    let names = names(&gateway).await?;
    let accounts: Vec<_> = gateway.nodes.list(ListAccounts::default()).await?.iter().map(|it| it.address).collect();
    // Banks change the case of a reference, and break it up. People type O for 0.
    let plain = |text: &str| text.to_uppercase().replace('O', "0").replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let line = plain(&text);
    let is_quoted = |account: &&Address| {
        [payment_reference(**account), account.to_string()].iter().any(|it| line.contains(&plain(it)))
    };
    let mut found: Vec<_> = accounts.iter().filter(is_quoted).collect();
    let is_by_name = found.is_empty();
    if is_by_name {
        let holds = |whole: &str, part: &str| Phrase::of(part).is_some_and(|phrase| phrase.is_in(whole));
        found.extend(
            accounts.iter().filter(|it| names.get(it).is_some_and(|name| holds(name, &text) || holds(&text, name))),
        );
    }
    let payer =
        |it: &&Address| json!({ "address": it, "name": names.get(it), "payment_reference": payment_reference(**it) });
    Ok(Json(
        json!({ "payers": found.iter().take(limits::ROWS).map(payer).collect::<Vec<_>>(), "is_by_name": is_by_name }),
    ))
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Check {
    /// The details are those that the payee signed for.
    Matches,
    /// The chain has a commitment, and no details here fit it.
    Missing,
    /// The chain has the destination itself.
    Plain,
}

#[derive(Serialize)]
struct Payout {
    withdrawal: Withdrawal,
    name: Option<String>,
    is_mine: bool,
    details: Option<Details>,
    check: Check,
}

async fn open_payouts(gateway: &Gateway, treasurer: Address) -> Outcome<Vec<Payout>> {
    let nodes = &gateway.nodes;
    let names = names(gateway).await?;
    let taken = InForce::fetch(nodes).await?.list(nodes, ListAcceptances::default()).await?;
    let mine: BTreeSet<_> = taken.iter().filter(|it| it.treasurer == treasurer).map(|it| it.withdrawal).collect();
    let mut open = nodes.list(ListWithdrawals::default()).await?;
    open.retain(|it| it.status.is_open());
    let joining = gateway.database.run(move |tables| {
        let payout = |withdrawal: Withdrawal| {
            let details = tables.committed(withdrawal.account, &withdrawal.destination)?;
            let check = match details {
                Some(_) => Check::Matches,
                None if is_commitment(&withdrawal.destination) => Check::Missing,
                None => Check::Plain,
            };
            let is_mine = withdrawal.status == WithdrawalStatus::Accepted && mine.contains(&withdrawal.id);
            Ok(Payout { name: names.get(&withdrawal.account).cloned(), is_mine, details, check, withdrawal })
        };
        open.into_iter().map(payout).collect()
    });
    joining.await
}

pub async fn payouts(State(gateway): Shared, Extension(user): Extension<User>) -> Reply {
    let payouts = open_payouts(&gateway, user.address).await?;
    let is_payable = |id| payouts.iter().any(|it| it.withdrawal.id == id && it.check != Check::Missing);
    let orders = PayRun::standing_orders(&gateway.nodes).await?.into_iter().map(Action::from);
    let acceptances = PayRun::acceptances(&gateway.nodes).await?.into_iter().filter(|it| is_payable(it.withdrawal));
    let to_accept: Vec<_> = orders.chain(acceptances.map(Action::from)).take(limits::ROWS).collect();
    Ok(Json(json!({ "payouts": payouts, "to_accept": to_accept })))
}

#[derive(Deserialize)]
pub struct Run {
    /// What it has just taken on. Any other may have been exported before, here or elsewhere.
    accepted: BTreeSet<WithdrawalId>,
}

/// What this treasurer has taken on. A row says whether an earlier export may have had it, so that no bank pays it twice.
pub async fn export(
    State(gateway): Shared,
    Extension(user): Extension<User>,
    Json(run): Json<Run>,
) -> Outcome<Response> {
    let mut payouts = open_payouts(&gateway, user.address).await?;
    payouts.retain(|it| it.is_mine && it.check != Check::Missing);
    let row = |Payout { withdrawal, name, details, .. }| {
        let (holder, bank, number) = match details {
            Some(Details { holder, bank, number, .. }) => (holder, bank, number),
            None => (String::new(), String::new(), withdrawal.destination.to_string()),
        };
        let exported_before = if run.accepted.contains(&withdrawal.id) { "no" } else { "yes" };
        cells![withdrawal.id, or_blank(name), holder, bank, number, withdrawal.amount, exported_before, ""]
    };
    let header = ["withdrawal", "name", "holder", "bank", "number", "amount", "exported_before", "reference"];
    Ok(download_csv("payouts.csv", &to_csv(&header, payouts.into_iter().map(row))?))
}

#[derive(Deserialize)]
pub struct BankFile {
    #[serde(flatten)]
    upload: Upload,
    /// Names the payment of the rows that name none.
    reference: Option<Reference>,
}

pub async fn settlements(State(gateway): Shared, Json(BankFile { upload, reference }): Json<BankFile>) -> Reply {
    let planning = gateway.heavy(async move |gateway| {
        let file = upload.save()?;
        let (plan, problems) =
            match Settlements::read(&gateway.nodes, &file.path, &upload.conventions()?, reference.as_ref()).await {
                Ok(plan) => (plan, Vec::new()),
                Err(error) => (Settlements::default(), file.problems(error)?),
            };
        Ok(json!({
            "problems": problems,
            "actions": plan.actions.iter().map(|(_, action)| action).collect::<Vec<_>>(),
            "already_settled": plan.already_settled,
            "unpaid": plan.unpaid,
            "pending": plan.pending,
        }))
    });
    planning.await.map(Json)
}

#[derive(Deserialize)]
pub struct Closing {
    period: Option<String>,
}

pub async fn report(
    State(gateway): Shared,
    Path(file): Path<String>,
    Query(closing): Query<Closing>,
) -> Outcome<Response> {
    let asked = closing.period.filter(|period| !period.is_empty());
    let period = asked.as_deref().map_or(Ok(Journal::ever()), daucus_client::period::read).map_err(Failure::invalid)?;
    let writing = gateway.heavy(async move |gateway| {
        let unknown = || Failure::not_found("such report");
        let (kind, form) =
            file.split_once('.').filter(|(_, form)| ["csv", "pdf"].contains(form)).ok_or_else(unknown)?;
        let mut list = NameList::default();
        names(gateway).await?.into_iter().for_each(|(address, name)| list.name_account(address, name));
        let linked = gateway.database.run(|tables| {
            let sql = "SELECT participant FROM people WHERE is_member AND participant NOTNULL";
            Ok(tables.all(sql, [], |row| parsed::<Name>(row, 0))?)
        });
        for name in linked.await? {
            list.name_participant(gateway.participant_key.id(&name)?, name);
        }
        let journal = Journal::fetch(&gateway.nodes, &Silence).await?;
        let (paper, figures) = match kind {
            "sales" => journal.sales(period, None).and_then(|it| Ok((it.paper(&journal, &list)?, json!(it))))?,
            "payables" => journal.payables(period).and_then(|it| Ok((it.paper(&journal, &list)?, json!(it))))?,
            "usdc" => journal.usdc(period).map(|it| (it.paper(&journal, &list), json!(it)))?,
            _ => return Err(unknown()),
        };
        let name = format!("{kind}-{}.{form}", asked.as_deref().unwrap_or("all"));
        Ok(match form {
            "csv" => download_csv(&name, &paper.as_csv()?),
            _ => download(&name, "application/pdf", paper.as_pdf(&figures, None)?.0),
        })
    });
    writing.await
}
