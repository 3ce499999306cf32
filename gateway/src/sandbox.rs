//! What only a testnet has: keys for anyone to try, and a faucet.

use anyhow::{Context, bail};
use axum::extract::State;
use axum::{Extension, Json};
use daucus_genesis::sandbox::accounts;
use daucus_keys::KeyFolder;
use daucus_rpc::Sender;
use daucus_runtime::usdc::DepositUsdc;
use daucus_runtime::value::{Amount, Hash, SecretKey};
use serde_json::json;

use crate::failure::{Failure, Outcome, require};
use crate::people::{User, profile};
use crate::secret::new_uuid;
use crate::{Gateway, Reply, Shared};

const DRIP: Amount = Amount::whole(1_000);

fn seed(gateway: &Gateway, name: &str) -> Outcome<[u8; 32]> {
    let folder = gateway.config.sandbox_keys.as_ref().map(KeyFolder::new).filter(KeyFolder::is_sandbox);
    let file = folder.ok_or_else(|| Failure::not_found("testnet here"))?.get(name)?;
    let secret = file.and_then(|file| file.secret).with_context(|| format!("the testnet has no key named {name}"))?;
    Ok(*secret.open(&|| bail!("a testnet's keys have no passphrase"))?)
}

pub async fn keys(State(gateway): Shared) -> Reply {
    let keys = accounts().map(|name| Ok(json!({ "name": name, "seed": Hash(seed(&gateway, name)?) })));
    Ok(Json(json!({ "keys": keys.collect::<Outcome<Vec<_>>>()? })))
}

pub async fn faucet(State(gateway): Shared, Extension(user): Extension<User>) -> Reply {
    let treasurer = Sender::single(SecretKey::from_seed(&seed(&gateway, "treasurer")?));
    let deposit =
        DepositUsdc { account: user.address, amount: DRIP, reference: format!("faucet-{}", new_uuid()?).parse()? };
    let receipt = gateway.nodes.send(&treasurer, vec![deposit.into()], None).await?;
    require!(receipt.success, Failure::conflict("refused", receipt.message.unwrap_or_default()));
    profile::of(&gateway, &user).await
}
