//! `init`, `run` and `dev`.

use std::io::IsTerminal;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use daucus_genesis::Genesis;
use daucus_node::{Config, Home, Node, write_atomically};
use daucus_runtime::value::{Name, SignerError};
use daucus_testnet::{Testnet, Tether};
use serde_json::json;
use tokio::signal::unix::{SignalKind, signal};
use tracing_subscriber::EnvFilter;

use super::protocol::FirstProtocol;
use crate::app::{App, default_folder};
use crate::exit::CannotStart;
use crate::printout::{Facts, Printout};
use crate::signals::{stdin_closed, stop_requested};

const LOG_FILTER: &str = "warn,daucus=info,libp2p=error,yamux=off,arc_malachitebft=error";

#[derive(clap::Args)]
pub struct HomeOption {
    /// The node's folder [default: ~/.daucus/node]
    #[arg(long, env = "DAUCUS_HOME", value_name = "DIR", global = true)]
    home: Option<PathBuf>,
}

impl HomeOption {
    pub fn home(&self) -> Home {
        Home::new(self.home.clone().unwrap_or_else(|| default_folder("node")))
    }
}

/// A flag beats the environment, which beats `config.toml`.
#[derive(clap::Args)]
struct Listen {
    /// Where to serve JSON-RPC
    #[arg(long, env = "DAUCUS_RPC_LISTEN", value_name = "IP:PORT")]
    rpc_listen: Option<SocketAddr>,
    /// Where to listen for peers
    #[arg(long, env = "DAUCUS_P2P_LISTEN", value_name = "IP:PORT")]
    p2p_listen: Option<SocketAddr>,
    /// Where to serve Prometheus metrics
    #[arg(long, env = "DAUCUS_METRICS_LISTEN", value_name = "IP:PORT")]
    metrics_listen: Option<SocketAddr>,
}

impl Listen {
    fn over(&self, mut config: Config) -> Config {
        config.rpc_listen = self.rpc_listen.unwrap_or(config.rpc_listen);
        config.p2p_listen = self.p2p_listen.unwrap_or(config.p2p_listen);
        config.metrics_listen = self.metrics_listen.or(config.metrics_listen);
        config
    }
}

#[derive(clap::Args)]
pub struct Init {
    #[command(flatten)]
    home: HomeOption,
    /// The member's name, as the others will see it
    #[arg(long, default_value = "validator")]
    name: Name,
    /// Where peers dial this node [default: the address that it listens on]
    #[arg(long, value_name = "HOST:PORT")]
    address: Option<String>,
    /// The genesis of the network to join; a founder has none yet
    #[arg(long, value_name = "FILE")]
    genesis: Option<PathBuf>,
    /// Make no validator key: the node will only follow
    #[arg(long)]
    follower: bool,
    #[command(flatten)]
    place: super::keys::KeyPlace,
    #[command(flatten)]
    listen: Listen,
}

impl Init {
    /// The keys are encrypted if there is a passphrase file, since a node must be able to start unattended.
    pub fn run(self, app: &App) -> anyhow::Result<Printout> {
        let home = self.home.home();
        let config = self.listen.over(Config::default());
        ensure!(
            !home.config().exists() && !home.node_key().exists(),
            "{} is already a node's folder",
            home.path().display()
        );
        let address = self.address.unwrap_or_else(|| config.p2p_listen.to_string());
        Config::check_dial_address(&address)?;
        let genesis = self.genesis.as_deref().map(Genesis::read).transpose()?;
        let passphrase = app.keystore.has_passphrase_file().then(|| app.keystore.passphrase()).transpose()?;

        // The key that may fail comes first, so that a failure leaves no half-made folder.
        let validator_key =
            (!self.follower).then(|| self.place.make_key(app, || Ok(passphrase.clone()))).transpose()?;
        let node_key = home.create_node_key(passphrase.as_ref())?.public_key();
        let mut consensus_key = None;
        if let Some(key) = validator_key {
            home.adopt_consensus_key(&key)?;
            let file = home.publish_member(self.name, &address, genesis.as_ref().map(Genesis::hash), &|| {
                app.keystore.passphrase()
            })?;
            consensus_key = Some(file.candidate.member.consensus_key);
        }
        if let Some(genesis) = &genesis {
            write_atomically(&home.genesis(), genesis.to_json().as_bytes())?;
        }
        config.write(&home.config())?;

        let member = consensus_key.map(|_| home.member().display().to_string());
        let facts = Facts::default()
            .with("Folder", home.path().display())
            .with("Node key", node_key)
            .with_each("Consensus key", consensus_key);
        let fields = json!({
            "home": home.path().display().to_string(),
            "node_key": node_key,
            "consensus_key": consensus_key,
            "member": member,
        });
        Ok(Printout::new(
            &fields,
            facts.with_each("Member file", member.iter().map(|path| format!("{path} (public: give it to the others)"))),
        ))
    }
}

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    home: HomeOption,
    #[command(flatten)]
    listen: Listen,
    /// Log one JSON object a line
    #[arg(long, env = "DAUCUS_LOG_JSON")]
    log_json: bool,
    /// Stop when standard input closes, so as never to outlive the parent process
    #[arg(long, hide = true)]
    until_stdin_closes: bool,
}

impl Run {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        start_logging(self.log_json);
        let home = self.home.home();
        let stop = stop_requested()?;
        let mut hangup = signal(SignalKind::hangup())?;
        ensure!(
            home.config().exists(),
            "{} is not a node's folder; make one with `daucus init`",
            home.path().display()
        );
        let config = self.listen.over(Config::read(&home.config()).context(CannotStart)?);
        let mut node = Node::start(&home, &config, &|| app.keystore.passphrase()).await.map_err(|error| {
            // A port, a lock, a disk or an HSM may well be there next time.
            let may_pass = error.chain().any(|cause| cause.is::<std::io::Error>() || cause.is::<SignerError>())
                || error.is::<daucus_node::replica::Halt>();
            if may_pass { error } else { error.context(CannotStart) }
        })?;

        let orphaned = stdin_closed();
        tokio::pin!(stop, orphaned);
        loop {
            tokio::select! {
                error = node.halted() => return Err(error),
                () = &mut stop => break,
                () = &mut orphaned, if self.until_stdin_closes => break,
                _ = hangup.recv() => match Config::read(&home.config()) {
                    Ok(config) => node.reload(&config),
                    Err(error) => tracing::error!("kept the peers as they were: {error:#}"),
                },
            }
        }
        node.stop().await?;
        tracing::info!("stopped");
        Ok(Printout::new(&json!({ "stopped": true }), ""))
    }
}

pub fn start_logging(as_json: bool) {
    let filter = EnvFilter::try_from_env("DAUCUS_LOG").unwrap_or_else(|_| LOG_FILTER.into());
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr).with_target(false);
    if as_json { logs.json().init() } else { logs.with_ansi(std::io::stderr().is_terminal()).init() }
}

#[derive(clap::Args)]
pub struct Dev {
    /// Keep the chain in this folder, and resume it [default: a temporary one]
    #[arg(long)]
    dir: Option<PathBuf>,
    /// Where to serve JSON-RPC
    #[arg(long, value_name = "IP:PORT", default_value_t = (Ipv4Addr::LOCALHOST, 9944).into())]
    rpc_listen: SocketAddr,
    #[command(flatten)]
    protocol: FirstProtocol,
}

impl Dev {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        let temporary = tempfile::Builder::new().prefix("daucus-dev-").tempdir()?;
        let mut testnet =
            Testnet::new(self.dir.as_deref().unwrap_or(temporary.path()), &std::env::current_exe()?, Tether::Attached)?;
        self.protocol.apply_to(&mut testnet)?;
        if !testnet.exists() {
            testnet.found(1)?;
        }
        ensure!(testnet.nodes().len() == 1, "that folder holds a testnet of several nodes; use `daucus testnet up`");
        app.notice(format_args!(
            "In another terminal:\n  export DAUCUS_RPC=http://{} DAUCUS_KEYS={}",
            self.rpc_listen,
            testnet.keys().path().display()
        ));
        let home = Some(testnet.home(0).path().into());
        let listen = Listen { rpc_listen: Some(self.rpc_listen), p2p_listen: None, metrics_listen: None };
        Run { home: HomeOption { home }, listen, log_json: false, until_stdin_closes: false }.run(app).await
    }
}
