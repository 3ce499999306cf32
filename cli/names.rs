//! From what people type to what the chain knows, and back.

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use daucus_client::table::Conventions;
use daucus_client::{NameList, lookup};
use daucus_genesis::ParticipantKey;
use daucus_rpc::api::{GetAccount, GetLink, GetNetwork, GetPool, ListLinks, ListPools};
use daucus_runtime::account::Account;
use daucus_runtime::credit::Holder;
use daucus_runtime::link::{Link, LinkName};
use daucus_runtime::mass_id::MassId;
use daucus_runtime::methodology::Methodology;
use daucus_runtime::participant::ParticipantId;
use daucus_runtime::pool::{Pool, PoolName};
use daucus_runtime::value::{Address, Name, listed};

use crate::app::App;
use crate::keystore::address_of;

impl App {
    /// An address, or a key's name. It is worked out here, and never on a node's word.
    pub fn address(&self, text: &str) -> anyhow::Result<Address> {
        match text.parse() {
            Ok(address) => Ok(address),
            Err(bad) if text.starts_with("dau1") && self.keystore.folder.get(text)?.is_none() => Err(bad.into()),
            Err(_) => {
                address_of(&self.keystore.named(text)?).with_context(|| format!("the key file of {text} names nothing"))
            }
        }
    }

    pub fn optional_address(&self, text: Option<String>) -> anyhow::Result<Option<Address>> {
        text.map(|text| self.address(&text)).transpose()
    }

    pub async fn account(&self, text: &str) -> anyhow::Result<Account> {
        let missing =
            || format!("{text} has no account on this chain; a registrar opens one with `daucus account open`");
        self.client.get(GetAccount { address: self.address(text)? }).await?.with_context(missing)
    }

    /// An account, or `vault`, `buffer` or an escrow.
    pub async fn holder(&self, text: &str) -> anyhow::Result<Holder> {
        match text.parse() {
            Ok(Holder::Account(_)) | Err(_) => Ok(self.account(text).await?.address.into()),
            Ok(holder) => Ok(holder),
        }
    }

    /// The members' key for hashing names, once it is known to be this chain's.
    pub async fn participant_key(&self) -> anyhow::Result<ParticipantKey> {
        let key = self.keystore.folder.participant_key(&|| self.keystore.passphrase())?;
        let expected = self.client.call(&GetNetwork {}).await?.charter.participant_key;
        ensure!(
            key.fingerprint() == expected,
            "the participant key in {} is not this chain's",
            self.keystore.folder.path().display()
        );
        Ok(key)
    }

    /// A participant's id, name or tax number.
    pub async fn participant(&self, text: &str) -> anyhow::Result<ParticipantId> {
        match text.parse() {
            Ok(id) => Ok(id),
            Err(_) => Ok(self.participant_key().await?.id(text)?),
        }
    }

    /// A pool, or an error that names those that there are.
    pub async fn pool(&self, name: PoolName) -> anyhow::Result<Pool> {
        if let Some(pool) = self.client.get(GetPool { name }).await? {
            return Ok(pool);
        }
        let pools = self.client.list(ListPools::default()).await?;
        ensure!(!pools.is_empty(), "there is no pool {name}, nor any other; governance makes one");
        let known = pools.iter().map(|it| format!("{} (of {})", it.terms.name, it.terms.symbol));
        bail!("there is no pool {name}; the pools are {}", listed(known))
    }

    /// A link, or an error that names those that there are.
    pub async fn link(&self, name: LinkName) -> anyhow::Result<Link> {
        if let Some(link) = self.client.get(GetLink { name }).await? {
            return Ok(link);
        }
        let links = self.client.list(ListLinks::default()).await?;
        ensure!(!links.is_empty(), "there is no link {name}, nor any other; governance opens one");
        bail!("there is no link {name}; the links are {}", listed(links.iter().map(|it| it.terms.name)))
    }

    pub async fn methodology(&self, text: &str) -> anyhow::Result<Methodology> {
        lookup::methodology(&self.client, text).await
    }

    pub async fn mass_id(&self, text: &str) -> anyhow::Result<MassId> {
        lookup::mass_id(&self.client, text).await
    }

    /// `value` in words, with the user's own names in place of the addresses and keys that they stand for.
    pub fn with_names(&self, value: impl Display) -> String {
        let names = self.keystore.keys().iter().flat_map(|(name, key)| {
            [address_of(key).map(|it| it.to_string()), key.public_key.map(|it| it.to_string())]
                .map(|id| Some((name, id?)))
        });
        names.flatten().fold(value.to_string(), |text, (name, id)| text.replace(&id, name))
    }
}

#[derive(clap::Args)]
pub struct NameOptions {
    /// Your own list of businesses, to show their names in place of their hashes. It needs the participant key
    #[arg(long, env = "DAUCUS_NAMES", value_name = "FILE")]
    names: Option<PathBuf>,
}

impl NameOptions {
    pub async fn read(&self, app: &App) -> anyhow::Result<NameList> {
        let mut names = match &self.names {
            Some(path) => NameList::read(path, &app.participant_key().await?, &Conventions::default())?,
            None => NameList::default(),
        };
        for (name, key) in app.keystore.keys() {
            address_of(key).into_iter().for_each(|address| names.name_account(address, name.clone()));
        }
        Ok(names)
    }
}

/// A record with the name that the user's list has for its participant.
#[derive(serde::Serialize)]
pub struct Named<'a, T> {
    #[serde(flatten)]
    pub record: &'a T,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'a Name>,
}
