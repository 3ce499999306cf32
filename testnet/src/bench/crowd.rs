//! A thousand accounts that each send one small transaction after another.

use daucus_genesis::sandbox::seeded_key;
use daucus_rpc::Sender;
use daucus_runtime::account::{Authority, OpenAccount};
use daucus_runtime::action::Action;
use daucus_runtime::credit::Transfer;
use daucus_runtime::value::{Amount, List};
use rayon::prelude::*;

use super::load::{FIRST_LANE, Load, Script};
use crate::Testnet;

pub const ACCOUNTS: u32 = 1_000;
/// Each client sends for this many accounts at once, in a lane of its own.
const ACCOUNTS_PER_CLIENT: u32 = 250;
const LANES: u32 = 8;

pub struct Crowd {
    pub load: Load,
    pub accounts: Vec<Sender>,
}

impl Crowd {
    pub async fn open(testnet: &Testnet) -> anyhow::Result<Self> {
        let load = Load::new(testnet).await?;
        let country = "BR".parse()?;
        let keys: Vec<_> = (0..ACCOUNTS).map(|number| seeded_key(&format!("bench{number}"))).collect();
        let openings =
            keys.iter().map(|key| OpenAccount { authority: Authority::single(key.public_key()), country }.into());
        load.set_up(&testnet.sender("registrar")?, openings.collect()).await?;
        Ok(Self { load, accounts: keys.into_iter().map(Sender::single).collect() })
    }

    /// Has `giver` send each account the same.
    pub async fn endow(&self, giver: &Sender, symbol: &str, amount: Amount) -> anyhow::Result<()> {
        let gift = |to: &Sender| {
            Ok(Transfer { to: to.address, symbol: symbol.parse()?, amount, certificates: List::default() }.into())
        };
        self.load.set_up(giver, self.accounts.iter().map(gift).collect::<anyhow::Result<_>>()?).await
    }

    /// Signs `count` transactions. The accounts take turns, so the sender of each is its number modulo theirs.
    pub fn sign(
        &self,
        count: u32,
        action: impl Fn(u32) -> anyhow::Result<Action> + Sync,
    ) -> anyhow::Result<Vec<Script>> {
        let script = |first: u32| {
            let lane = FIRST_LANE + u8::try_from(first / ACCOUNTS)?;
            let steps = (first..count).step_by((LANES * ACCOUNTS) as usize).zip(0..).map(|(start, nonce)| {
                let sign = |number| {
                    self.load.sign(&self.accounts[(number % ACCOUNTS) as usize], lane, nonce, vec![action(number)?])
                };
                (start..count.min(start + ACCOUNTS_PER_CLIENT)).map(sign).collect()
            });
            steps.collect::<anyhow::Result<Script>>()
        };
        (0..LANES * ACCOUNTS).into_par_iter().step_by(ACCOUNTS_PER_CLIENT as usize).map(script).collect()
    }
}
