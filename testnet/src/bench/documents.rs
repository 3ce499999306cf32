//! Documents through a gateway's API, from their first request until the chain has their batches.

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use daucus_gateway::GatewayConfig;
use daucus_node::clock;
use daucus_rpc::Client;
use daucus_rpc::api::ListMassIds;
use daucus_runtime::mass_id::Stage;
use daucus_runtime::value::Timestamp;
use serde_json::{Value, json};
use ureq::Agent;

use super::Measurement;
use super::load::PATIENCE;
use crate::Testnet;

const CONNECTIONS: u32 = 64;

fn agent() -> Agent {
    Agent::config_builder().proxy(None).timeout_global(Some(PATIENCE)).build().into()
}

fn post(agent: &Agent, url: &str, authorization: &str, body: &Value) -> anyhow::Result<Value> {
    let request = agent.post(url).header("authorization", authorization).content_type("application/json");
    Ok(request.send(body.to_string())?.body_mut().read_to_string()?.parse()?)
}

/// The ten events of a load that has been recycled.
fn events(ticket: u32, dropped_off_at: Timestamp) -> Value {
    let actor =
        |label, name| json!({ "name": "ACTOR", "label": label, "participant": { "name": name, "countryCode": "BR" } });
    let step = |name, at, attributes: &[(&str, Value)]| {
        let attributes: Vec<_> =
            attributes.iter().map(|(name, value)| json!({ "name": name, "value": value, "isPublic": true })).collect();
        json!({ "name": name, "externalCreatedAt": at, "metadata": { "attributes": attributes } })
    };
    json!([
        actor("Waste Generator", "generator"),
        actor("Hauler", "hauler"),
        actor("Processor", "processor"),
        actor("Recycler", "recycler"),
        step(
            "Pick-up",
            dropped_off_at,
            &[("Vehicle Type", json!("Truck")), ("Local Waste Classification ID", json!("20 01 38"))]
        ),
        step("Weighing", dropped_off_at, &[("Gross Weight", json!(6_750 + ticket)), ("Tare", json!(3_500 + ticket))]),
        step("Drop-off", dropped_off_at, &[]),
        step("Sorting", dropped_off_at, &[("Deducted Weight", json!(125.25))]),
        step("Recycled", dropped_off_at.plus_ms(90 * Timestamp::DAY_MS), &[]),
        json!({ "name": "CLOSE" }),
    ])
}

/// Each takes two requests: one makes it, and one gives its events. Returns how long that took.
fn send(agent: &Agent, url: &str, token: &str, ticket: u32) -> anyhow::Result<Duration> {
    let started = Instant::now();
    let document = json!({
        "category": "MassID",
        "type": "Organic",
        "subtype": "Wood and Wood Products",
        "measurementUnit": "kg",
        "externalId": format!("T-{ticket}"),
        "address": { "countryCode": "BR", "countryState": "DF" },
        "deduplicationId": format!("document-{ticket}"),
    });
    let made = post(agent, &format!("{url}/documents"), token, &document)?;
    let id = made["id"].as_str().context("a document has no id")?;
    post(
        agent,
        &format!("{url}/documents/{id}/events"),
        token,
        &events(ticket, clock::now().minus_ms(100 * Timestamp::DAY_MS)),
    )?;
    Ok(started.elapsed())
}

pub async fn run(testnet: &mut Testnet, count: u32) -> anyhow::Result<Measurement> {
    let client = testnet.start_gateway().await?.client;
    let url = format!("http://{}", GatewayConfig::read(&testnet.gateway().config())?.listen);
    let basic = format!("Basic {}", BASE64_STANDARD.encode(format!("{}:{}", client.id, client.secret)));
    let granted = post(&agent(), &format!("{url}/oauth2/token"), &basic, &json!({}))?;
    let token = format!("Bearer {}", granted["access_token"].as_str().context("there is no token")?);

    let started = Instant::now();
    let senders = Vec::from_iter((0..CONNECTIONS).map(|first| {
        let (agent, url, token) = (agent(), url.clone(), token.clone());
        let tickets = (first..count).step_by(CONNECTIONS as usize);
        tokio::task::spawn_blocking(move || {
            tickets.map(|ticket| send(&agent, &url, &token, ticket)).collect::<anyhow::Result<Vec<_>>>()
        })
    }));
    let mut waits = Vec::new();
    for sender in senders {
        waits.extend(sender.await??);
    }
    let acknowledged = started.elapsed();
    let health =
        || anyhow::Ok(agent().get(format!("{url}/health")).call()?.body_mut().read_to_string()?.parse::<Value>()?);
    while health()?["documents_waiting"] != 0 {
        ensure!(started.elapsed() < acknowledged + PATIENCE, "some documents did not reach the chain");
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    let time = started.elapsed();

    let finished =
        Client::new(&testnet.url(0)?)?.list(ListMassIds { stage: Some(Stage::Finished), ..Default::default() }).await?;
    ensure!(finished.len() == count as usize, "the chain has {} batches, not {count}", finished.len());
    Ok(Measurement::new(count, time, waits)
        .with([("acknowledged_per_second", f64::from(count) / acknowledged.as_secs_f64())]))
}
