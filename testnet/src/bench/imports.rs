//! Many imports at once into one node, over slow links, while someone else pays.

use std::cell::Cell;
use std::time::Duration;

use anyhow::{Context, ensure};
use daucus_genesis::sandbox;
use daucus_node::clock;
use daucus_rpc::api::ListMassIds;
use daucus_runtime::mass_id::SubmitMassId;
use daucus_runtime::value::Timestamp;

use super::Measurement;
use super::load::{FIRST_LANE, Load, PATIENCE, Script, commit};
use super::payments::Payer;
use crate::Testnet;

const IMPORTS: u8 = 16;
/// As `massid import` sends them.
const ROWS_PER_TRANSACTION: usize = 500;
const BETWEEN_PAYMENTS: Duration = Duration::from_millis(100);

/// The waits are those of the payments, which go to each node in turn.
pub async fn run(testnet: &Testnet, rows: u32) -> anyhow::Result<Measurement> {
    let load = Load::new(testnet).await?;
    let key = testnet.participant_key()?;
    let integrator = testnet.sender("integrator")?;
    let tickets = Vec::from_iter(0..rows);
    let recycled_at = clock::now().minus_ms(Timestamp::DAY_MS);
    let row = |ticket: &u32| SubmitMassId { batch: sandbox::batch(&key, (*ticket).into(), recycled_at) }.into();
    let import = |(file, lane): (&[u32], u8)| {
        let parts = file.chunks(ROWS_PER_TRANSACTION).zip(0..);
        parts
            .map(|(part, nonce)| Ok(vec![load.sign(&integrator, lane, nonce, part.iter().map(row).collect())?]))
            .collect()
    };
    let files = tickets.chunks(tickets.len().div_ceil(IMPORTS.into())).zip(FIRST_LANE..);
    let scripts = files.map(import).collect::<anyhow::Result<Vec<Script>>>()?;
    let bytes: usize = scripts.iter().flatten().flatten().map(|transaction| transaction.0.len()).sum();

    let carried_before = testnet.bytes_carried()?;
    let is_over = Cell::new(false);
    let bytes_per_byte = || anyhow::Ok((testnet.bytes_carried()? - carried_before) as f64 / bytes as f64);
    let importing = async {
        let played = load.play_through(&load.clients[..1], scripts).await;
        is_over.set(true);
        played
    };
    let paying = async {
        let mut payer = Payer::new(testnet, &load)?;
        let mut waits = Vec::new();
        for client in load.clients.iter().cycle().take_while(|_| !is_over.get()) {
            waits.push(commit(client, vec![payer.next()?]).await?.0);
            tokio::time::sleep(BETWEEN_PAYMENTS).await;
        }
        anyhow::Ok(waits)
    };
    let outcome = tokio::time::timeout(PATIENCE, async { tokio::try_join!(importing, paying) }).await;
    let outcome = outcome.unwrap_or_else(|_| Err(anyhow::anyhow!("the imports were not done in {PATIENCE:?}")));
    let bytes_per_byte = bytes_per_byte()?;
    let ((time, _), waits) =
        outcome.with_context(|| format!("the links carried {bytes_per_byte:.0} bytes for each byte of the imports"))?;

    let newest = ListMassIds { descending: true, limit: Some(1), ..Default::default() };
    let newest = load.clients[load.clients.len() - 1].call(&newest).await?.items;
    ensure!(newest.first().is_some_and(|it| it.sequence == u64::from(rows)), "the chain does not hold {rows} batches");
    Ok(Measurement::new(rows, time, waits)
        .with([("megabytes", bytes as f64 / 1e6), ("bytes_per_byte", bytes_per_byte)]))
}
