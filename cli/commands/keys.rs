//! `keys`.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use daucus_genesis::ParticipantKey;
use daucus_keys::{KeyFile, Passphrase, random_key, random_seed};
use daucus_runtime::value::{Hash, SecretKey};
use serde_json::{Value, json};

use crate::app::App;
use crate::keystore::address_of;
use crate::printout::{Facts, Printout, or_blank, table};

#[derive(clap::Args)]
pub struct KeyPlace {
    /// Make the key inside an HSM, through this PKCS#11 library; the token's PIN is the passphrase
    #[arg(long, value_name = "FILE", requires = "pkcs11_token")]
    pkcs11_module: Option<PathBuf>,
    /// The label of the HSM's token
    #[arg(long, value_name = "LABEL", requires = "pkcs11_module")]
    pkcs11_token: Option<String>,
}

impl KeyPlace {
    /// `passphrase` gives what to encrypt a key with if it is kept in a file.
    pub fn make_key(
        &self,
        app: &App,
        passphrase: impl FnOnce() -> anyhow::Result<Option<Passphrase>>,
    ) -> anyhow::Result<KeyFile> {
        match self.pkcs11_module.as_ref().zip(self.pkcs11_token.clone()) {
            Some((module, token)) => {
                KeyFile::in_hsm(std::path::absolute(module)?, token, &|| app.keystore.passphrase())
            }
            None => KeyFile::of(&random_key()?, passphrase()?.as_ref()),
        }
    }
}

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Make a key, encrypted under a passphrase or inside an HSM
    #[command(alias = "generate")]
    New {
        name: String,
        #[command(flatten)]
        place: KeyPlace,
    },
    /// Take in a key from a file that holds its seed, as 64 hexadecimal digits
    Import { name: String, file: PathBuf },
    /// Print a key's secret seed, to back it up
    Export { name: String },
    /// Give a name to someone else's public key, or to an account
    Alias {
        name: String,
        #[arg(value_name = "KEY|ADDRESS")]
        target: String,
    },
    /// Show a key's public half, and its address
    Show { name: String },
    /// List the keys
    List,
    /// The key that members share, to hash participants' names with
    #[command(subcommand)]
    Participants(ParticipantsVerb),
}

#[derive(clap::Subcommand)]
pub enum ParticipantsVerb {
    /// Make it. One founder does this, once
    New,
    /// Print it, to hand to another member over a private channel
    Export,
    /// Take it in from a file
    Import { file: PathBuf },
}

impl Verb {
    pub fn run(self, app: &App) -> anyhow::Result<Printout> {
        let store = &app.keystore;
        let add = |name: &str, key: &dyn Fn() -> anyhow::Result<KeyFile>| {
            store.folder.check_unused(name)?;
            store.folder.add(name, &key()?)?;
            show(name, &store.named(name)?)
        };
        match self {
            Self::New { name, place } => add(&name, &|| place.make_key(app, || store.new_passphrase())),
            Self::Import { name, file } => {
                add(&name, &|| KeyFile::of(&SecretKey::from_seed(&read_seed(&file)?), store.new_passphrase()?.as_ref()))
            }
            Self::Alias { name, target } => add(&name, &|| match target.parse() {
                Ok(key) => Ok(KeyFile::naming(Some(key), None)),
                Err(_) => Ok(KeyFile::naming(None, Some(target.parse()?))),
            }),
            Self::Export { name } => Ok(secret(*store.named(&name)?.secret_key(&|| store.passphrase())?.seed())),
            Self::Show { name } => show(&name, &store.named(&name)?),
            Self::List => {
                let rows =
                    store.keys().iter().map(|(name, key)| [name.clone(), or_blank(address_of(key)), kept(key).into()]);
                Ok(Printout::new(
                    &store.keys().iter().map(|(name, key)| fields(name, key)).collect::<Value>(),
                    table(["name", "address", "secret"], rows),
                ))
            }
            Self::Participants(ParticipantsVerb::Export) => {
                Ok(secret(store.folder.participant_key(&|| store.passphrase())?.0))
            }
            Self::Participants(ParticipantsVerb::New) => keep_participant_key(app, random_seed()?),
            Self::Participants(ParticipantsVerb::Import { file }) => keep_participant_key(app, read_seed(&file)?),
        }
    }
}

fn kept(key: &KeyFile) -> &'static str {
    key.secret.as_ref().map_or("not here", |secret| secret.describe())
}

fn fields(name: &str, key: &KeyFile) -> Value {
    json!({ "name": name, "address": address_of(key), "public_key": key.public_key, "secret": kept(key) })
}

fn show(name: &str, key: &KeyFile) -> anyhow::Result<Printout> {
    let facts = Facts::default()
        .with("Name", name)
        .with_each("Address", address_of(key))
        .with_each("Public key", key.public_key);
    Ok(Printout::new(&fields(name, key), facts.with("Secret", kept(key))))
}

fn secret(seed: [u8; 32]) -> Printout {
    Printout::new(&json!({ "seed": Hash(seed) }), Hash(seed))
}

/// The error does not quote the file, which may hold most of a secret.
fn read_seed(path: &Path) -> anyhow::Result<[u8; 32]> {
    let seed = daucus_keys::read_small_file(path)?.trim().parse::<Hash>();
    Ok(seed.map_err(|_| anyhow!("{} must hold 64 hexadecimal digits, and nothing else", path.display()))?.0)
}

fn keep_participant_key(app: &App, seed: [u8; 32]) -> anyhow::Result<Printout> {
    let key = ParticipantKey(seed);
    app.keystore.folder.set_participant_key(&key, app.keystore.new_passphrase()?.as_ref())?;
    Ok(Printout::new(
        &json!({ "fingerprint": key.fingerprint() }),
        Facts::default().with("Fingerprint", key.fingerprint()),
    ))
}
