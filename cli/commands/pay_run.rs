//! `usdc export` and `usdc settle --file`.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::ensure;
use daucus_client::plan::{PayRun, Settlements};
use daucus_client::table::Conventions;
use daucus_runtime::event::Event;
use daucus_runtime::value::{Amount, listed};
use serde_json::json;

use crate::app::App;
use crate::names::NameOptions;
use crate::output::UTF_8_MARK;
use crate::printout::{Printout, counted};
use crate::sending::Signing;

pub async fn export(app: &App, signing: Signing, out: &Path, names: &NameOptions) -> anyhow::Result<Printout> {
    let is_replaceable = !out.exists() || std::fs::read_to_string(out).is_ok_and(|text| PayRun::is_blank_sheet(&text));
    ensure!(is_replaceable, "{} already exists, and may hold the bank's references; name another file", out.display());
    ensure!(signing.unsigned.is_none(), "an export takes two steps, so it cannot be left unsigned");
    let names = names.read(app).await?;
    let session = Signing { reference: None, ..signing }.open(app).await?;

    let orders = PayRun::standing_orders(&app.client).await?;
    let mut refused = session.send_each("Following standing orders", orders.iter().cloned()).await?.refused;
    for (place, why) in refused.drain(..) {
        app.warn(format_args!("left out {}: {why}", names.account(&orders[place].account)));
    }
    let acceptances = PayRun::acceptances(&app.client).await?;
    let bulk = session.send_each("Accepting", acceptances.iter().cloned()).await?;
    if !session.is_live() {
        let text = format!(
            "Follow {}, and accept those and {}.",
            counted(orders.len(), "standing order"),
            counted(acceptances.len(), "other withdrawal")
        );
        return Ok(bulk
            .outcome
            .report_with(json!({ "standing_orders": orders.len(), "pending": acceptances.len() }), text));
    }
    for (place, why) in &bulk.refused {
        app.warn(format_args!("left out withdrawal {}: {why}", acceptances[*place].withdrawal));
    }

    let to_pay = PayRun::to_pay(&app.client, session.address()).await?;
    let new: BTreeSet<_> = acceptances.iter().map(|acceptance| acceptance.withdrawal).collect();
    let sheet = PayRun::as_csv(&to_pay, |id| new.contains(&id), &names)?;
    daucus_keys::write_atomically(out, format!("{UTF_8_MARK}{sheet}").as_bytes())?;
    let earlier = to_pay.iter().filter(|withdrawal| !new.contains(&withdrawal.id)).count();
    if earlier > 0 {
        app.warn(format_args!(
            "an earlier export may have had {earlier} of these, which are marked; do not pay them twice"
        ));
    }
    let amount = Amount::total(to_pay.iter().map(|withdrawal| withdrawal.amount))?;
    let text = format!("Wrote {}, of {amount} USDC, to {}.", counted(to_pay.len(), "payment"), out.display());
    let fields = json!({ "file": out.display().to_string(), "payments": to_pay.len(), "exported_before": earlier, "amount": amount });
    Ok(bulk.outcome.report_with(fields, text))
}

pub async fn settle(
    app: &App,
    mut signing: Signing,
    file: &Path,
    conventions: &Conventions,
) -> anyhow::Result<Printout> {
    let plan = Settlements::read(&app.client, file, conventions, signing.reference.take().as_ref()).await?;
    if !plan.unpaid.is_empty() {
        app.warn(format_args!(
            "the bank did not pay withdrawals {}; pay them again, or give each back with `daucus usdc return`",
            listed(&plan.unpaid)
        ));
    }
    if !plan.pending.is_empty() {
        app.warn(format_args!("the bank may yet pay withdrawals {}; do not pay them again", listed(&plan.pending)));
    }
    let bulk =
        signing.open(app).await?.send_each("Settling", plan.actions.iter().map(|(_, action)| action.clone())).await?;
    let settled = bulk.outcome.events.iter().filter(|event| matches!(event, Event::WithdrawalSettled { .. })).count();
    let text = format!("Settled {}; {} settled already.", counted(settled, "withdrawal"), plan.already_settled);
    let fields = json!({ "settled": settled, "already_settled": plan.already_settled, "unpaid": plan.unpaid, "pending": plan.pending });
    Ok(bulk.conclude(bulk.outcome.report_with(fields, text), |place| format!("line {}", plan.actions[place].0)))
}
