//! `testnet`.

use std::path::PathBuf;

use anyhow::ensure;
use daucus_testnet::{Testnet, Tether};
use serde_json::json;

use crate::report::{Facts, Report};

const VALIDATORS: usize = 4;

#[derive(clap::Args)]
pub struct Dir {
    /// The testnet's folder
    #[arg(long)]
    dir: PathBuf,
}

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Start a network on loopback, or resume one; returns when it is ready, and leaves it running
    Up {
        #[command(flatten)]
        dir: Dir,
        /// How many validators a new network has [default: 4]
        #[arg(long)]
        validators: Option<usize>,
    },
    /// Stop one node with SIGKILL
    Kill {
        /// Counts from 0
        node: usize,
        #[command(flatten)]
        dir: Dir,
    },
    /// Start one node, and wait until it has caught up
    Start {
        /// Counts from 0
        node: usize,
        #[command(flatten)]
        dir: Dir,
    },
    /// Stop every node, and keep the data
    Down(Dir),
}

impl Dir {
    fn open(&self) -> anyhow::Result<Testnet> {
        Testnet::new(&self.dir, &std::env::current_exe()?, Tether::Detached)
    }
}

impl Verb {
    pub async fn run(self) -> anyhow::Result<Report> {
        match self {
            Self::Up { dir, validators } => up(dir.open()?, validators).await,
            Self::Kill { node, dir } => {
                dir.open()?.kill(node)?;
                Ok(Report::new(&json!({ "killed": node }), format_args!("Killed node {node}.")))
            }
            Self::Start { node, dir } => {
                let mut testnet = dir.open()?;
                testnet.start(node).await?;
                let url = testnet.url(node)?;
                Ok(Report::new(&json!({ "started": node, "rpc": url }), format_args!("Node {node} is up, at {url}.")))
            }
            Self::Down(dir) => {
                dir.open()?.down()?;
                Ok(Report::new(&json!({ "stopped": true }), "Stopped. `daucus testnet up` resumes it."))
            }
        }
    }
}

async fn up(mut testnet: Testnet, validators: Option<usize>) -> anyhow::Result<Report> {
    let is_new = !testnet.exists();
    if is_new {
        testnet.found(validators.unwrap_or(VALIDATORS))?;
    }
    let founders = daucus_genesis::Genesis::read(&testnet.genesis())?.founding().validators.len();
    ensure!(
        validators.is_none_or(|wanted| wanted == founders),
        "that folder holds a testnet of {founders} validators; choose another"
    );
    if let Err(error) = testnet.up().await {
        if is_new {
            testnet.down()?;
        }
        return Err(error);
    }
    let (urls, genesis, keys) =
        (testnet.urls()?, testnet.genesis().display().to_string(), testnet.keys().path().display().to_string());
    let facts = Facts::default().with_each("Nodes", &urls).with("Genesis", &genesis).with("Keys", &keys);
    let text = format!("{facts}\nTo use it:\n  export DAUCUS_RPC={} DAUCUS_KEYS={keys}", urls[0]);
    Ok(Report::new(&json!({ "rpc": urls, "genesis": genesis, "keys": keys }), text))
}
