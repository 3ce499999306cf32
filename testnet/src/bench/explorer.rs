//! How long the explorer's pages take on a large registry, and what their readers cost a payment.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use daucus_genesis::sandbox;
use daucus_runtime::action::Action;
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::limits::CERTIFICATES_PER_TRANSACTION;
use daucus_runtime::revocation::RevokeCertificate;
use daucus_runtime::usdc::DepositUsdc;
use daucus_runtime::value::{Amount, Note, Timestamp};

use super::load::{Load, PATIENCE, commit};
use super::payments::Payer;
use super::{Measurement, issue, percentile_ms};
use crate::Testnet;
use crate::actions::buy_and_retire_for;

const TRIES: usize = 5;
const PAYMENTS: usize = 200;
const READERS: usize = 16;
/// More than a list's page has, so that one page holds nothing but the longest receipts there can be.
const LONG_RECEIPTS: u32 = 30;

/// Its rate is that of issuing the batches, and its waits are those of the pages.
pub async fn run(testnet: &Testnet, count: u32) -> anyhow::Result<Measurement> {
    let issuing = Duration::from_secs_f64(issue::run(testnet, count).await?.seconds);
    let load = Load::new(testnet).await?;
    let receipts = trade(testnet, &load, count).await?;
    let pages = pages(testnet, count, receipts)?;
    let url = testnet.url(0)?;

    let mut medians = Vec::new();
    let mut waits = Vec::new();
    for (name, path) in &pages {
        let mut times = (0..TRIES).map(|_| get(&url, path)).collect::<anyhow::Result<Vec<_>>>()?;
        medians.push((*name, percentile_ms(&mut times, 50)));
        waits.extend(times);
    }

    let mut payer = Payer::new(testnet, &load)?;
    let alone = pay(&load, &mut payer).await?;
    let crowded = while_read(url, pages, pay(&load, &mut payer)).await?;
    let payments = [("payment_ms_alone", alone), ("payment_ms_among_readers", crowded)];
    Ok(Measurement::new(count, issuing, waits).with(medians).with(payments))
}

/// Makes a small retirement for each fifty batches, and then some long ones, and revokes some of what they took.
/// Returns how many there are.
async fn trade(testnet: &Testnet, load: &Load, count: u32) -> anyhow::Result<u32> {
    let buyer = testnet.sender("buyer")?;
    let funds = DepositUsdc { account: buyer.address, amount: Amount::MAX, reference: "bench".parse()? };
    load.set_up(&testnet.sender("treasurer")?, vec![funds.into()]).await?;
    let small = count.div_ceil(50);
    let order = |number: &u32| buy_and_retire_for(issue::CREDITS, &format!("Padaria São João {} Ltda.", number % 500));
    for numbers in Vec::from_iter(0..small).chunks(50) {
        load.set_up(&buyer, numbers.iter().map(order).collect()).await?;
    }
    let lines = u64::from(count / 2 / LONG_RECEIPTS).min(CERTIFICATES_PER_TRANSACTION as u64);
    let long = if lines == 0 { 0 } else { LONG_RECEIPTS };
    for _ in 0..long {
        load.set_up(&buyer, vec![buy_and_retire_for(Amount(issue::CREDITS.0 * lines), "A large buyer")]).await?;
    }
    let reason = "Forged".parse::<Note>()?;
    let revoke = |id| Action::from(RevokeCertificate { certificate: CertificateId(id), reason: reason.clone() });
    let sold = u64::from(small) + u64::from(long) * lines;
    let revoked = (1..=sold).step_by(usize::try_from(sold.div_ceil(100))?);
    load.set_up(&testnet.sender("operator")?, revoked.map(revoke).collect()).await?;
    Ok(small + long)
}

/// The costliest page of each kind, by the name of its figure.
fn pages(testnet: &Testnet, count: u32, receipts: u32) -> anyhow::Result<Vec<(&'static str, String)>> {
    let key = testnet.participant_key()?;
    let hauler = key.id("hauler")?;
    let buyer = testnet.sender("buyer")?.address;
    let batch = sandbox::batch(&key, (count / 2).into(), Timestamp::default()).id.to_string();
    Ok(vec![
        ("front_ms", "/".into()),
        ("massids_ms", "/massids".into()),
        ("massids_failed_ms", "/massids?stage=failed".into()),
        ("massids_filtered_ms", format!("/massids?stage=certified&participant={hauler}")),
        ("massids_unmatched_ms", "/massids?symbol=C-CARB.CH4".into()),
        ("massid_ms", format!("/massid/{batch}")),
        ("certificates_ms", "/certificates?symbol=C-BIOW&stage=valid".into()),
        ("certificates_of_hauler_ms", format!("/certificates?participant={hauler}")),
        ("certificate_ms", format!("/certificate/{}", count.div_ceil(2))),
        ("retirements_ms", "/retirements".into()),
        ("retirements_revoked_ms", "/retirements?stage=revoked".into()),
        ("retirements_of_hauler_ms", format!("/retirements?participant={hauler}")),
        ("retirements_of_buyer_ms", format!("/retirements?account={buyer}")),
        ("long_receipt_ms", format!("/retirement/{receipts}")),
        ("purchase_ms", format!("/purchase/{receipts}")),
        ("short_pdf_ms", "/retirement/1/certificate.pdf".into()),
        ("search_name_ms", "/search?q=sao+joao".into()),
        ("search_id_ms", format!("/search?q={}", batch.get(..8).context("an id is too short")?)),
        ("search_nothing_ms", "/search?q=nobody".into()),
        ("participant_ms", format!("/participant/{hauler}")),
        ("buyer_ms", format!("/account/{buyer}")),
        ("integrator_ms", format!("/account/{}", testnet.sender("integrator")?.address)),
        ("offers_ms", "/offers".into()),
        ("blocks_ms", "/blocks".into()),
        ("block_ms", "/block/3".into()),
    ])
}

/// How long a page takes. Anything but success is an error.
fn get(url: &str, path: &str) -> anyhow::Result<Duration> {
    let started = Instant::now();
    let request = ureq::get(format!("{url}{path}")).config().proxy(None).timeout_global(Some(PATIENCE)).build();
    let body = request.call().with_context(|| path.to_owned())?.body_mut().read_to_vec()?;
    ensure!(!body.is_empty(), "{path} is empty");
    Ok(started.elapsed())
}

/// The median wait of payments made one at a time.
async fn pay(load: &Load, payer: &mut Payer<'_>) -> anyhow::Result<f64> {
    let mut waits = Vec::new();
    for _ in 0..PAYMENTS {
        waits.push(commit(&load.clients[0], vec![payer.next()?]).await?.0);
    }
    Ok(percentile_ms(&mut waits, 50))
}

/// Does `work` while many readers ask for the pages without a pause.
async fn while_read<T>(
    url: String,
    pages: Vec<(&'static str, String)>,
    work: impl Future<Output = anyhow::Result<T>>,
) -> anyhow::Result<T> {
    let is_done = Arc::new(AtomicBool::new(false));
    let readers = Vec::from_iter((0..READERS).map(|reader| {
        let (url, pages, is_done) = (url.clone(), pages.clone(), is_done.clone());
        std::thread::spawn(move || {
            // Real readers have processors of their own.
            #[cfg(target_os = "linux")]
            rustix::process::nice(19)?;
            let turns = pages.iter().cycle().skip(reader).take(100_000);
            turns.take_while(|_| !is_done.load(Ordering::Relaxed)).try_for_each(|(_, path)| get(&url, path).map(drop))
        })
    }));
    let result = work.await;
    is_done.store(true, Ordering::Relaxed);
    for reader in readers {
        reader.join().ok().context("a reader failed")??;
    }
    result
}
