//! Transfers of credits, one in each signed transaction.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::ensure;
use daucus_rpc::Sender;
use daucus_runtime::action::Action;
use daucus_runtime::credit::Transfer;
use daucus_runtime::value::{Address, Amount, List};
use ed25519_dalek::{Signer, SigningKey};

use super::crowd::{ACCOUNTS, Crowd};
use super::load::{FIRST_LANE, Load, commit};
use super::{Measurement, issue};
use crate::Testnet;
use crate::actions::buy;

/// What each account starts with, in grams: more than it could send without receiving any.
const ENDOWMENT: u64 = 2_000;
/// How long the network is left alone, once every node has the last block.
const IDLE: Duration = Duration::from_millis(20);

fn send(to: Address, grams: u64) -> anyhow::Result<Action> {
    Ok(Transfer { to, symbol: issue::SYMBOL.parse()?, amount: Amount(grams), certificates: List::default() }.into())
}

/// Opens the accounts, and gives each some credits.
async fn set_up(testnet: &Testnet) -> anyhow::Result<Crowd> {
    issue::run(testnet, 1).await?;
    let crowd = Crowd::open(testnet).await?;
    let buyer = testnet.sender("buyer")?;
    crowd.load.set_up(&buyer, vec![buy(issue::CREDITS)]).await?;
    crowd.endow(&buyer, issue::SYMBOL, Amount(ENDOWMENT)).await?;
    Ok(crowd)
}

/// The sender and the receiver of a transfer. No account ever sends to itself.
fn ends(transfer: u32) -> (usize, usize) {
    let from = transfer % ACCOUNTS;
    let round = transfer / ACCOUNTS;
    (from as usize, ((from + 1 + round * 37 % (ACCOUNTS - 1)) % ACCOUNTS) as usize)
}

/// Checks every account's balance against the first `count` transfers.
async fn confirm(load: &Load, accounts: &[Sender], count: u32) -> anyhow::Result<()> {
    let mut expected = vec![ENDOWMENT; accounts.len()];
    let symbol = issue::SYMBOL.parse()?;
    for (from, to) in (0..count).map(ends) {
        expected[from] -= 1;
        expected[to] += 1;
    }
    for (account, grams) in accounts.iter().zip(expected) {
        let held = load.clients[0].balances(account.address.into()).await?.balances.remove(&symbol);
        ensure!(held == Some(Amount(grams)), "{} holds {held:?}, not {grams} grams", account.address);
    }
    Ok(())
}

pub async fn run(testnet: &Testnet, count: u32) -> anyhow::Result<Measurement> {
    let crowd = set_up(testnet).await?;
    let scripts = crowd.sign(count, |transfer| send(crowd.accounts[ends(transfer).1].address, 1))?;
    let Crowd { load, accounts } = crowd;

    let verify_seconds = time_of_one_verification()?.as_secs_f64();
    let (time, waits) = load.play(scripts).await?;
    confirm(&load, &accounts, count).await?;
    let cores = u32::try_from(std::thread::available_parallelism()?.get())?;
    let validators = u32::try_from(load.clients.len())?;
    let limit = f64::from(cores) / (f64::from(validators) * verify_seconds);
    let measured = Measurement::new(count, time, waits);
    let share = measured.per_second / limit;
    Ok(measured.with([("verify_us", verify_seconds * 1e6), ("signature_limit", limit), ("share_of_limit", share)]))
}

/// The best of several tries, so that noise cannot lower the limit.
fn time_of_one_verification() -> anyhow::Result<Duration> {
    const CHECKS: u32 = 200;
    let key = SigningKey::from_bytes(&[7; 32]);
    let message = [9; 32];
    let public = key.verifying_key();
    let signature = key.sign(&message);
    let mut best = Duration::MAX;
    for _ in 0..10 {
        let started = Instant::now();
        ensure!(
            (0..CHECKS).all(|_| public.verify_strict(black_box(&message), &signature).is_ok()),
            "a good signature failed"
        );
        best = best.min(started.elapsed() / CHECKS);
    }
    Ok(best)
}

/// Each transaction finds the network idle. A node takes one for each proposer's turn, and then the next node does.
pub async fn one_at_a_time(testnet: &Testnet, count: u32) -> anyhow::Result<Measurement> {
    let Crowd { load, accounts } = set_up(testnet).await?;
    let mut waits = Vec::new();
    for (transfer, client) in (0..count).zip(load.each_for_every_turn(testnet)) {
        let (from, to) = ends(transfer);
        let signed =
            load.sign(&accounts[from], FIRST_LANE, (transfer / ACCOUNTS).into(), vec![send(accounts[to].address, 1)?])?;
        tokio::time::sleep(IDLE).await;
        let (wait, height) = commit(client, vec![signed]).await?;
        waits.push(wait);
        load.reach(height).await?;
    }
    confirm(&load, &accounts, count).await?;
    Ok(Measurement::new(count, waits.iter().sum(), waits))
}
