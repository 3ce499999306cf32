//! What a small purchase costs a node, before and after many certificates have sold out.

use std::time::{Duration, Instant};

use anyhow::ensure;
use daucus_rpc::Sender;
use daucus_rpc::api::Simulate;
use daucus_runtime::limits;
use daucus_runtime::usdc::DepositUsdc;
use daucus_runtime::value::Amount;

use super::load::Load;
use super::{Measurement, issue, process};
use crate::Testnet;
use crate::actions::buy_and_retire;

const PURCHASES: u32 = 300;

pub async fn run(testnet: &Testnet, count: u32) -> anyhow::Result<Measurement> {
    issue::run(testnet, count + 1).await?;
    let load = Load::new(testnet).await?;
    let buyer = testnet.sender("buyer")?;
    let funds = DepositUsdc { account: buyer.address, amount: Amount::MAX, reference: "bench".parse()? };
    load.set_up(&testnet.sender("treasurer")?, vec![funds.into()]).await?;

    let (before_ms, _) = buy_grams(testnet, &load, &buyer).await?;
    for certificates in Vec::from_iter(0..count).chunks(limits::CERTIFICATES_PER_TRANSACTION / 2) {
        load.set_up(&buyer, vec![buy_and_retire(Amount(issue::CREDITS.0 * certificates.len() as u64))]).await?;
    }
    let (after_ms, waits) = buy_grams(testnet, &load, &buyer).await?;

    let totals = issue::totals(&load).await?;
    let expected = Amount(issue::CREDITS.0 * u64::from(count) + 2 * u64::from(PURCHASES));
    ensure!(totals.retired == expected, "the chain retired {} credits, not {expected}", totals.retired);
    let figures =
        [("processor_ms_before", before_ms), ("processor_ms_after", after_ms), ("ratio", after_ms / before_ms)];
    Ok(Measurement::new(count, waits.iter().sum(), waits).with(figures))
}

/// Tries each purchase and then makes it, as `daucus buy` does. Returns the node's processor time for one, and the waits.
async fn buy_grams(testnet: &Testnet, load: &Load, buyer: &Sender) -> anyhow::Result<(f64, Vec<Duration>)> {
    let before = process::processor_ms(testnet)?;
    let mut waits = Vec::new();
    for _ in 0..PURCHASES {
        let started = Instant::now();
        let order = buy_and_retire(Amount(1));
        load.clients[0]
            .call(&Simulate { sender: buyer.address, reference: None, actions: [order.clone()].into() })
            .await?;
        load.set_up(buyer, vec![order]).await?;
        waits.push(started.elapsed());
    }
    Ok(((process::processor_ms(testnet)? - before) / f64::from(PURCHASES), waits))
}
