//! Credits that cross to a second network. The waits are of single transfers, from sending one until it has arrived. The
//! rate is of a backlog, from starting a relayer until every packet is acknowledged.

use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use daucus_client::Silence;
use daucus_client::relay::{NodeEnd, Relayer};
use daucus_client::sending::{Dispatch, Session};
use daucus_genesis::Genesis;
use daucus_rpc::Client;
use daucus_rpc::api::{GetAccount, GetLink};
use daucus_runtime::action::Action;
use daucus_runtime::link::{Link, SendOverLink};
use daucus_runtime::value::{Amount, Timestamp};

use super::load::{Load, PATIENCE};
use super::{Measurement, issue};
use crate::actions::{buy, credits, link, open_link};
use crate::{Testnet, Tether};

const SINGLE_TRANSFERS: u32 = 20;
const SENDINGS_PER_TRANSACTION: usize = 100;
/// A third of a certificate, so that many packets bring a passport, and some span two.
const LOT: Amount = Amount(issue::CREDITS.0 / 3 + 1);

pub async fn run(home: &Testnet, count: u32) -> anyhow::Result<Measurement> {
    let mut far = Testnet::new(&home.dir().join("far"), &home.binary, Tether::Attached)?;
    far.run_nodes_with(&home.node_binary);
    far.found(home.nodes().len())?;
    let measured = async {
        far.up().await?;
        measure(home, &far, count).await
    };
    let measured = measured.await;
    far.down().and(measured)
}

async fn end<'a>(testnet: &Testnet, client: &'a Client) -> anyhow::Result<NodeEnd<'a>> {
    let sender = testnet.sender("hauler")?;
    let account = client.get(GetAccount { address: sender.address }).await?.context("the relayer has no account")?;
    NodeEnd::new(Session::new(client, &Silence, account, Dispatch::Signed(sender.keys))).await
}

async fn standing(load: &Load) -> anyhow::Result<Link> {
    load.clients[0].get(GetLink { name: link() }).await?.context("the link is not open")
}

async fn measure(home: &Testnet, far: &Testnet, count: u32) -> anyhow::Result<Measurement> {
    let (here, there) = (Load::new(home).await?, Load::new(far).await?);
    let total = |packets: u32| Amount(LOT.0 * u64::from(packets));
    let all = count + SINGLE_TRANSFERS;
    issue::run(home, all / 3 + 2).await?;
    let opening = |other: &Testnet| anyhow::Ok(open_link(&Genesis::read(&other.genesis())?, Timestamp::DAY_MS));
    futures::try_join!(here.govern(home, opening(far)?), there.govern(far, opening(home)?))?;

    let (buyer, to) = (home.sender("buyer")?, far.sender("buyer")?.address);
    let send = Action::from(SendOverLink {
        link: link(),
        to,
        credits: credits(issue::SYMBOL, LOT),
        lifetime_ms: Timestamp::DAY_MS,
    });
    here.set_up(&buyer, vec![buy(total(SINGLE_TRANSFERS))]).await?;
    for some in vec![send.clone(); usize::try_from(count)?].chunks(SENDINGS_PER_TRANSACTION) {
        here.set_up(&buyer, [&[buy(total(some.len().try_into()?))], some].concat()).await?;
    }

    let mut relayer = Relayer::new([end(home, &here.clients[0]).await?, end(far, &there.clients[0]).await?]);
    let start = Instant::now();
    relayer.clear().await?;
    let time = start.elapsed();
    ensure!(
        standing(&here).await?.pending == 0 && standing(&there).await?.mirrored == total(count),
        "not every packet arrived"
    );

    let one_by_one = async {
        let mut waits = Vec::new();
        for sent in count + 1..=all {
            let start = Instant::now();
            here.clients[0].send(&buyer, vec![send.clone()], None).await?;
            while standing(&there).await?.mirrored != total(sent) {
                ensure!(start.elapsed() < PATIENCE, "packet {sent} did not arrive");
                tokio::time::sleep(Duration::from_millis(5)).await;
            }
            waits.push(start.elapsed());
        }
        Ok(Measurement::new(count, time, waits))
    };
    tokio::select! {
        () = relayer.keep_on(|_, _, _| {}) => bail!("the relayer stopped"),
        measured = one_by_one => measured,
    }
}
