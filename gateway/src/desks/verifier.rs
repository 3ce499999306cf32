//! The batches that await an audit, and their evidence.

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::response::Response;
use daucus_client::evidence::EvidenceStore;
use daucus_client::lookup::{self, Tickets};
use daucus_client::plan::attested_rules;
use daucus_rpc::ClientError;
use daucus_rpc::api::{ListMassIds, ListMethodologies};
use daucus_runtime::mass_id::Stage;
use daucus_runtime::value::{Bytes, EvidenceCid};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::documents::attachments::{Attachment, image_type};
use crate::documents::failures;
use crate::failure::{Failure, Outcome};
use crate::pages::download;
use crate::{Gateway, Reply, Shared};

const BATCHES_A_PAGE: usize = 20;

pub async fn methodologies(State(gateway): Shared) -> Reply {
    let all = gateway.nodes.list(ListMethodologies::default()).await?;
    let in_use = all.iter().filter(|it| !it.retired).map(|it| &it.methodology);
    let listed: Vec<_> =
        in_use.map(|it| json!({ "id": it.id, "rules": attested_rules(it).collect::<Vec<_>>() })).collect();
    Ok(Json(json!({ "methodologies": listed })))
}

#[derive(Deserialize)]
pub struct Choice {
    /// As `name@version`.
    methodology: String,
    /// Those that have failed, instead of those that wait.
    #[serde(default)]
    failed: bool,
    cursor: Option<Bytes>,
}

pub async fn batches(State(gateway): Shared, Query(choice): Query<Choice>) -> Reply {
    let cursor = choice.cursor.filter(|cursor| !cursor.0.is_empty());
    let methodology = lookup::methodology(&gateway.nodes, &choice.methodology).await;
    let methodology =
        methodology.map_err(|why| if why.is::<ClientError>() { why.into() } else { Failure::invalid(why) })?;
    let mut list = ListMassIds {
        awaiting_audit: Some(methodology.id).filter(|_| !choice.failed),
        stage: choice.failed.then_some(Stage::Failed),
        cursor,
        limit: Some(BATCHES_A_PAGE),
        ..Default::default()
    };
    let mut page = gateway.nodes.call(&list).await?;
    // A node looks only so far for one page, and the oldest batches have all been audited.
    while page.items.is_empty() && page.next.is_some() {
        list.cursor = page.next;
        page = gateway.nodes.call(&list).await?;
    }
    let tickets = Tickets::of(&gateway.nodes, &Vec::from_iter(page.items.iter().map(|it| it.batch.id))).await?;
    let mut batches = Vec::new();
    for record in &page.items {
        let mut evidence = Vec::new();
        for cid in record.batch.evidence.iter() {
            evidence.push(describe(&gateway, cid.clone()).await?);
        }
        let of = record.clone();
        let declared = gateway.database.run(move |tables| tables.declared(&of)).await.unwrap_or_default();
        batches.push(json!({
            "record": record,
            "ticket": tickets.ticket(&record.batch.id),
            "evidence": evidence,
            "declared": declared,
            "failures": failures(record),
        }));
    }
    Ok(Json(json!({ "height": page.height, "batches": batches, "next": page.next })))
}

async fn describe(gateway: &Gateway, cid: EvidenceCid) -> Outcome<Value> {
    let wanted = cid.clone();
    let here = gateway.database.run(move |tables| tables.about_evidence(&wanted)).await?;
    let in_the_folder =
        gateway.config.evidence_folder.as_ref().is_some_and(|folder| folder.join(cid.to_string()).is_dir());
    let (name, is_image) = here.unzip();
    Ok(
        json!({ "cid": cid, "is_kept": name.is_some() || in_the_folder, "name": name, "is_image": is_image.unwrap_or_default() }),
    )
}

pub async fn evidence(State(gateway): Shared, Path(cid): Path<EvidenceCid>) -> Outcome<Response> {
    let finding = gateway.heavy(async move |gateway| {
        let wanted = cid.clone();
        if let Some(file) = gateway.database.run(move |tables| tables.evidence(&wanted)).await? {
            return Ok(file);
        }
        let kept =
            gateway.config.evidence_folder.clone().and_then(|folder| EvidenceStore::new(folder, None).kept(&cid).ok());
        kept.map(|(name, bytes)| Attachment { name, bytes }).ok_or_else(|| Failure::not_found("such evidence here"))
    });
    let Attachment { name, bytes } = finding.await?;
    Ok(download(&name, image_type(&bytes).unwrap_or("application/octet-stream"), bytes))
}
