//! Buying and retiring across many certificates, and across a tenth as many.

use std::time::Duration;

use anyhow::ensure;
use daucus_runtime::usdc::DepositUsdc;
use daucus_runtime::value::Amount;

use super::load::{FIRST_LANE, Load, commit};
use super::{Measurement, issue, percentile_ms};
use crate::Testnet;
use crate::actions::buy_and_retire;

const TRIES: u32 = 9;

pub async fn run(testnet: &Testnet, lines: u32) -> anyhow::Result<Measurement> {
    let sizes = [lines.div_ceil(10), lines];
    let mut waits = [Vec::new(), Vec::new()];
    issue::run(testnet, TRIES * (sizes[0] + sizes[1])).await?;
    let load = Load::new(testnet).await?;
    let buyer = testnet.sender("buyer")?;
    let funds = DepositUsdc { account: buyer.address, amount: Amount::MAX, reference: "bench".parse()? };
    load.set_up(&testnet.sender("treasurer")?, vec![funds.into()]).await?;

    for (nonce, size) in (0..2 * u64::from(TRIES)).zip([0, 1].into_iter().cycle()) {
        let order = buy_and_retire(Amount(issue::CREDITS.0 * u64::from(sizes[size])));
        let (wait, height) = commit(&load.clients[0], vec![load.sign(&buyer, FIRST_LANE, nonce, vec![order])?]).await?;
        waits[size].push(wait);
        load.reach(height).await?;
    }
    let totals = issue::totals(&load).await?;
    ensure!(totals.retired == totals.issued, "the chain retired {} of {} credits", totals.retired, totals.issued);

    let [mut tenth, whole] = waits;
    let tenth_ms = percentile_ms(&mut tenth, 50);
    let measured = Measurement::new(lines, whole.iter().sum::<Duration>() / TRIES, whole);
    let ratio = measured.p50_ms / tenth_ms;
    Ok(measured.with([("p50_ms_for_a_tenth", tenth_ms), ("ratio", ratio)]))
}
