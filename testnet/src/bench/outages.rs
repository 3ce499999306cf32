//! Validators that lose power: what the others' clients notice, and how soon one is back.

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use daucus_rpc::api::{Encoding, GetBlock, GetNetwork};

use super::Measurement;
use super::load::{Load, commit};
use super::payments::Payer;
use crate::Testnet;

/// Heights that pass between the power cut and the first payment that counts.
const HEIGHTS_TO_NOTICE: u32 = 4;
const IDLE: Duration = Duration::from_millis(20);
const RETURN_PATIENCE: Duration = Duration::from_secs(60);
const BETWEEN_CUTS: Duration = Duration::from_secs(1);

/// How many validators the chain can do without.
fn spare_validators(testnet: &Testnet) -> anyhow::Result<usize> {
    let spare = (testnet.nodes().len() - 1) / 3;
    ensure!(spare > 0, "that benchmark needs at least 4 validators");
    Ok(spare)
}

/// One payment at a time, while as many validators are dead as the chain can bear.
pub async fn with_the_dead(testnet: &mut Testnet, count: u32) -> anyhow::Result<Measurement> {
    let mut load = Load::new(testnet).await?;
    let mut waits = Vec::new();
    let living = testnet.nodes().len() - spare_validators(testnet)?;
    (living..testnet.nodes().len()).try_for_each(|node| testnet.cut_power(node))?;
    load.clients.truncate(living);

    let mut payer = Payer::new(testnet, &load)?;
    for (number, client) in (0..HEIGHTS_TO_NOTICE + count).zip(load.each_for_every_turn(testnet)) {
        tokio::time::sleep(IDLE).await;
        let (wait, height) = commit(client, vec![payer.next()?]).await?;
        if number >= HEIGHTS_TO_NOTICE {
            waits.push(wait);
        }
        load.reach(height).await?;
    }
    Ok(Measurement::new(count, waits.iter().sum(), waits))
}

/// Cuts the power of one validator after another, and starts it again. The waits run from the start of its process
/// until a block that it proposed is final.
pub async fn in_turn(testnet: &mut Testnet, count: u32) -> anyhow::Result<Measurement> {
    spare_validators(testnet)?;
    let load = Load::new(testnet).await?;
    let mut waits = Vec::new();
    let mut payer = Payer::new(testnet, &load)?;
    let client = &load.clients[0];
    let validators = client.call(&GetNetwork {}).await?.validators.validators;
    for node in testnet.nodes().skip(1).cycle().take(count as usize) {
        let name = format!("node{node}");
        let member =
            &validators.iter().find(|it| it.member.name.to_string() == name).context("a node is no validator")?.member;
        tokio::time::sleep(BETWEEN_CUTS).await;
        testnet.cut_power(node)?;
        let started = Instant::now();
        testnet.spawn(node)?;
        let until_it_proposes = async {
            loop {
                let (_, height) = commit(client, vec![payer.next()?]).await?;
                let block = client.call(&GetBlock { height, encoding: Encoding::Bytes }).await?;
                if block.header.proposer == member.consensus_key {
                    return anyhow::Ok(());
                }
            }
        };
        let proposed = tokio::time::timeout(RETURN_PATIENCE, until_it_proposes).await;
        proposed.with_context(|| format!("node {node} proposed no block within {RETURN_PATIENCE:?} of starting"))??;
        waits.push(started.elapsed());
    }
    Ok(Measurement::new(count, waits.iter().sum(), waits))
}
