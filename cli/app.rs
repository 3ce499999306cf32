//! What every command works with: the options that they share, the node, and the keys.

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use daucus_client::{InForce, Watcher};
use daucus_rpc::Client;
use daucus_rpc::api::Lookup;
use daucus_runtime::state::Record;

use crate::console::Console;
use crate::keystore::Keystore;

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Options {
    /// Print one JSON value instead of text
    #[arg(long, global = true)]
    pub json: bool,
    /// The node to talk to; separate several with commas, to fall back on the next if one is down or out of date
    #[arg(long, global = true, env = "DAUCUS_RPC", value_name = "URL", default_value = "http://127.0.0.1:9944")]
    rpc: String,
    /// The key folder [default: ~/.daucus/keys]
    #[arg(long, global = true, env = "DAUCUS_KEYS", value_name = "DIR")]
    keys: Option<PathBuf>,
    /// Read the passphrase from this file instead of asking
    #[arg(long, global = true, env = "DAUCUS_PASSPHRASE_FILE", value_name = "FILE")]
    passphrase_file: Option<PathBuf>,
    /// How long to wait for a transaction to be committed
    #[arg(long, global = true, env = "DAUCUS_TIMEOUT", value_name = "SECONDS", default_value_t = 60)]
    timeout: u32,
    /// Print no notices or progress bars
    #[arg(long, global = true)]
    quiet: bool,
}

pub struct App {
    pub client: Client,
    pub keystore: Keystore,
    pub console: Console,
    pub as_json: bool,
}

/// A folder under `~/.daucus`.
pub fn default_folder(name: &str) -> PathBuf {
    std::env::home_dir().unwrap_or_default().join(".daucus").join(name)
}

impl App {
    pub fn new(options: Options) -> anyhow::Result<Self> {
        Ok(Self {
            client: Client::new(&options.rpc)?.with_patience(Duration::from_secs(options.timeout.into())),
            keystore: Keystore::new(options.keys.unwrap_or_else(|| default_folder("keys")), options.passphrase_file),
            as_json: options.json,
            console: Console::new(options.quiet),
        })
    }

    /// A record that the user named, and that should exist.
    pub async fn fetch<M: Lookup<Record: Record<Key: Display>>>(&self, method: M) -> anyhow::Result<M::Record> {
        daucus_client::lookup::fetch(&self.client, method).await
    }

    /// Says something on standard error, where it cannot mix with the result.
    pub fn notice(&self, text: impl Display) {
        self.console.notice(&text.to_string());
    }

    /// As a notice, for what is too important for --quiet to hide.
    pub fn insist(&self, text: impl Display) {
        writeln!(std::io::stderr(), "{text}").ok();
    }

    pub fn warn(&self, text: impl Display) {
        self.insist(format_args!("warning: {text}"));
    }

    pub async fn in_force(&self) -> anyhow::Result<InForce> {
        InForce::fetch(&self.client).await
    }
}
