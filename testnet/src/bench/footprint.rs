//! What a node costs once it holds many batches: memory, disk, the time to answer, and the time to restart.

use std::path::Path;
use std::time::Instant;

use daucus_genesis::sandbox;
use daucus_rpc::Client;
use daucus_rpc::api::{GetProof, ListCertificates, ListHoldings, ListLoads, ListMassIds, Listing, Method, Paging};
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::credit::{Asset, Holder};
use daucus_runtime::mass_id::Stage;
use daucus_runtime::state::{Index, Span, Table};
use daucus_runtime::value::{Bytes, Timestamp};

use super::{percentile_ms, process};
use crate::Testnet;

const SAMPLES: u32 = 51;

pub async fn measure(testnet: &mut Testnet, batches: u32) -> anyhow::Result<Vec<(&'static str, f64)>> {
    let client = Client::new(&testnet.url(0)?)?;
    let key = testnet.participant_key()?;
    // Spread over the whole table, so that few are in a cache.
    let places = || (0..SAMPLES).map(|sample| u64::from(batches) * u64::from(sample) / u64::from(SAMPLES));
    let after = |Span { start, .. }| Paging { cursor: Some(Bytes(start)), ..Paging::default() };
    let certified = ListMassIds { stage: Some(Stage::Certified), ..Default::default() };
    let recycler = key.id("recycler")?;
    let minute = client.call(&ListLoads::default()).await?.items.first().map_or(0, |load| load.key.minute);
    let pages = [
        median_ms(
            &client,
            places().map(|at| ListMassIds::default().with_paging(after(Index::MassIdsBySubmission.span(&at)))),
        )
        .await?,
        median_ms(
            &client,
            places()
                .map(|at| certified.clone().with_paging(after(Index::MassIdsByStage.span(&(Stage::Certified, at))))),
        )
        .await?,
        median_ms(
            &client,
            places().map(|at| ListCertificates::default().with_paging(after(Table::Certificate.span(&at)))),
        )
        .await?,
        median_ms(
            &client,
            places().map(|at| ListLoads::default().with_paging(after(Table::Load.span(&(recycler, minute + at / 60))))),
        )
        .await?,
        median_ms(
            &client,
            places().map(|at| {
                ListHoldings::default()
                    .with_paging(after(Table::Balance.span(&(Holder::Vault, Asset::Credits(CertificateId(at))))))
            }),
        )
        .await?,
    ];
    let record = |ticket| Bytes(Table::MassId.key(&sandbox::batch(&key, ticket, Timestamp::default()).id));
    let proof = median_ms(&client, places().map(|ticket| GetProof { keys: [record(ticket)].into() })).await?;

    // Every batch has been on this list and has left it, so what this reads is deleted entries.
    let emptied =
        median_ms(&client, places().map(|_| ListMassIds { stage: Some(Stage::Finished), ..Default::default() }))
            .await?;

    let mut figures = vec![
        ("emptied_list_ms", emptied),
        ("slowest_page_ms", pages.into_iter().fold(0.0, f64::max)),
        ("proof_ms", proof),
    ];
    figures.extend(process::peak_resident_mib(testnet).map(|mib| ("peak_resident_mib", mib)));
    testnet.kill(0)?;
    let kilobytes = u32::try_from(bytes_in(&testnet.home(0).data())? / 1_000)?;
    let started = Instant::now();
    testnet.start(0).await?;
    figures.extend([
        ("restart_ms", started.elapsed().as_secs_f64() * 1e3),
        ("disk_kb_per_batch", f64::from(kilobytes) / f64::from(batches)),
    ]);
    Ok(figures)
}

async fn median_ms(client: &Client, calls: impl Iterator<Item: Method>) -> anyhow::Result<f64> {
    let mut times = Vec::new();
    for call in calls {
        let started = Instant::now();
        client.call(&call).await?;
        times.push(started.elapsed());
    }
    Ok(percentile_ms(&mut times, 50))
}

fn bytes_in(folder: &Path) -> std::io::Result<u64> {
    std::fs::read_dir(folder)?.map(|file| Ok(file?.metadata()?.len())).sum()
}
