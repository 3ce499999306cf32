//! The dry run of an integrator's spreadsheet.

use anyhow::ensure;
use axum::extract::State;
use axum::{Extension, Json};
use daucus_client::NameList;
use daucus_client::plan::{BatchImport, Corrections};
use daucus_client::table::Conventions;
use daucus_runtime::value::Address;
use serde_json::{Value, json};

use super::upload::{Saved, Upload};
use crate::documents::{NO_PLATE, has_a_plate};
use crate::people::User;
use crate::{Gateway, Reply, Shared, limits};

pub async fn plan(State(gateway): Shared, Extension(user): Extension<User>, Json(upload): Json<Upload>) -> Reply {
    let planning = gateway.heavy(async move |gateway| {
        let file = upload.save()?;
        dry_run(gateway, user.address, &file, &upload.conventions()?)
            .await
            .or_else(|error| file.problems(error).map(|problems| refusal(&problems)))
    });
    planning.await.map(Json)
}

fn refusal(problems: &[Value]) -> Value {
    json!({ "problems": problems, "warnings": [], "batches": 0, "unchanged": 0, "actions": [], "lines": [] })
}

async fn dry_run(
    gateway: &Gateway,
    integrator: Address,
    file: &Saved,
    conventions: &Conventions,
) -> anyhow::Result<Value> {
    let key = Ok(gateway.participant_key.clone());
    let plan = BatchImport::plan(
        &gateway.nodes,
        integrator,
        key,
        &file.path,
        conventions,
        &Corrections::default(),
        &NameList::default(),
    )
    .await?;
    ensure!(
        plan.batches.len() <= limits::BATCHES_PER_UPLOAD,
        "it has over {} batches; split it",
        limits::BATCHES_PER_UPLOAD
    );
    let with_plates = plan.batches.iter().filter(|it| it.batch.vehicle().is_some_and(|kind| has_a_plate(kind)));
    let plates: Vec<_> =
        with_plates.map(|it| json!({ "line": it.line, "column": "vehicle", "message": NO_PLATE })).collect();
    if !plates.is_empty() {
        return Ok(refusal(&plates));
    }
    let actions: Vec<_> = plan.actions().collect();
    Ok(json!({
        "problems": [],
        "warnings": warnings(gateway, &plan).await?,
        "batches": plan.batches.len(),
        "unchanged": plan.batches.len() - actions.len(),
        "lines": (0..actions.len()).map(|action| plan.batch_of(action).line).collect::<Vec<_>>(),
        "actions": actions,
    }))
}

async fn warnings(gateway: &Gateway, plan: &BatchImport) -> anyhow::Result<Vec<Value>> {
    let mut warnings = Vec::new();
    let mut warn = |code: &str, line: Option<usize>, message: String| {
        warnings.push(json!({ "code": code, "line": line, "message": message }))
    };
    for it in plan.duplicates(Some(&gateway.nodes)).await? {
        let original = it.of.line.map_or(format!("MassID {}", it.of.mass_id), |line| format!("line {line}"));
        warn("likely_duplicate", Some(it.line), format!("it looks like a second log of {original}"));
    }
    for it in &plan.unregistered {
        let meant = it.suggestion.as_ref().map(|name| format!("; did you mean {name:?}?")).unwrap_or_default();
        warn(
            "unregistered",
            None,
            format!(
                "{:?} is not registered, so it cannot be paid, and loses half its share if it is a small generator and is certified so{meant}",
                it.name
            ),
        );
    }
    for subtype in &plan.unknown_subtypes {
        warn("unknown_subtype", None, format!("no methodology takes \"{subtype}\""));
    }
    for column in &plan.unknown_columns {
        warn("unknown_column", None, format!("the column {column} is passed over"));
    }
    if let Some(ticket) = &plan.formatted_ticket {
        warn(
            "formatted_ticket",
            None,
            format!("the ticket {ticket:?} looks formatted; typed plainly, it would be another batch"),
        );
    }
    if plan.left_out > 0 {
        warn("left_out", None, format!("the map leaves out {} of its rows", plan.left_out));
    }
    Ok(warnings)
}
