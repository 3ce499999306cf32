//! Buys and retires a credit, checks its proof, and finds it again in blocks that it checks.
//! It trusts only the genesis.
//!
//! ```sh
//! cargo run -p daucus-rpc --example buy_and_prove -- URL GENESIS_FILE KEY_FILE
//! ```
//!
//! `daucus demo --keep` leaves a network to run it against. The key must be unencrypted, as a testnet's are.

use std::pin::pin;

use anyhow::{Context, bail};
use daucus_genesis::Genesis;
use daucus_rpc::api::{Encoding, ListOffers, Subject};
use daucus_rpc::verify::Follower;
use daucus_rpc::{Client, Sender};
use daucus_runtime::event::Event;
use daucus_runtime::purchase::{Buy, Order, RetireOnPurchase};
use daucus_runtime::retirement::Dedication;
use daucus_runtime::value::{Amount, Hash, SecretKey};
use futures::TryStreamExt;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let [_, urls, genesis, key_file] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("give a node's URL, the genesis file and a key file");
    };
    let client = Client::new(urls)?;
    let (_, anchor) = Genesis::read(genesis.as_ref())?.state();
    let key: serde_json::Value = serde_json::from_slice(&std::fs::read(key_file)?)?;
    let seed: Hash = key["secret"]["seed"].as_str().context("the key is encrypted")?.parse()?;
    let buyer = Sender::single(SecretKey::from_seed(&seed.0));

    let offers = ListOffers { symbol: Some("C-BIOW".parse()?), open: Some(true), ..Default::default() };
    let cheapest = client.list(offers).await?.into_iter().next().context("no C-BIOW is on offer")?;
    let amount: Amount = "0.25".parse()?;
    let buy = Buy {
        orders: [Order { offer: cheapest.id, amount }].into(),
        max_cost: amount.cost_at(cheapest.price)?,
        retire: Some(RetireOnPurchase { amount: None, dedication: Dedication::to("Example Bakery".parse()?) }),
    };
    // This picks the nonce, signs, and retries through busy or dead nodes until the transaction is final.
    let sent = client.send(&buyer, vec![buy.into()], None).await?;
    if let Some(failure) = sent.receipt.failure {
        bail!(failure.refusal);
    }

    let mut follower = Follower::new(&anchor);
    let mut blocks = pin!(client.blocks(1, Encoding::Bytes));
    while follower.header().height < sent.height {
        let block = follower.take(&blocks.try_next().await?.context("the blocks ended")?)?;
        for receipt in block.receipts.iter().filter(|receipt| receipt.transaction == sent.receipt.transaction) {
            let Some(event @ Event::Retired { retirement, .. }) = receipt.events.last() else { continue };
            let proven = client.proof(Subject::Retirement(*retirement)).await?.verify(&anchor)?;
            println!("{event}, in block {}.", block.header.height);
            for record in proven.trace.mass_ids {
                println!("Proved to rest on {} kg of {}.", record.batch.weight_kg, record.batch.subtype);
            }
        }
    }
    Ok(())
}
