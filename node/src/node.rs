//! Putting a node together, and taking it apart.

use std::sync::Arc;

use anyhow::{Context, anyhow};
use daucus_genesis::Genesis;
use daucus_rpc::server;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;

use crate::backend::Shared;
use crate::keys::{AskPassphrase, KeyFile};
use crate::network::{Network, OUTGOING_QUEUE};
use crate::replica::Halt;
use crate::store::Store;
use crate::{Config, Home, backup, driver, metrics, raise_file_limit, serving};

/// The files that the database, the peers and the rest of the node may need. Clients get what is left.
const RESERVED_FILES: u64 = 1_024;

/// A running node.
pub struct Node {
    shared: Arc<Shared>,
    _rpc: server::Running,
    network: JoinHandle<()>,
    backups: Option<JoinHandle<()>>,
    replica: oneshot::Receiver<Result<(), Halt>>,
    _metrics: Option<server::Running>,
    _threads: Threads,
}

/// Stops the threads that use the database and waits for them, however the node ends.
struct Threads(Arc<Shared>, Vec<std::thread::JoinHandle<()>>);

impl Threads {
    fn spawn(&mut self, name: &str, run: impl FnOnce(&Arc<Shared>) + Send + 'static) -> std::io::Result<()> {
        let shared = self.0.clone();
        self.1.push(std::thread::Builder::new().name(name.into()).spawn(move || run(&shared))?);
        Ok(())
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.0.inbox.close();
        self.0.questions.close();
        self.1.drain(..).for_each(|thread| drop(thread.join()));
    }
}

impl Node {
    /// Locks the folder, opens its keys and database, and starts the replica, the network and the servers.
    pub async fn start(home: &Home, config: &Config, passphrase: AskPassphrase<'_>) -> anyhow::Result<Self> {
        let lock = home.lock()?;
        let file_limit = raise_file_limit();
        home.sweep_restores()?;
        let genesis = Genesis::read(&home.genesis())?;
        let node_key = KeyFile::read(&home.node_key())?.secret_key(passphrase).context("cannot open the node key")?;
        let voter = home.consensus_key().exists().then(|| {
            home.voter(
                KeyFile::read(&home.consensus_key())?.signer(passphrase).context("cannot open the consensus key")?,
            )
        });
        let voter = voter.transpose()?;
        let store = Store::open(&home.data(), &genesis)?;
        let shared = Arc::new(Shared::new(store, lock, node_key.public_key(), config, &genesis)?);

        let network = Network::listen(shared.clone(), &node_key, genesis.hash(), config.p2p_listen)?;
        let (outgoing, to_send) = mpsc::channel(OUTGOING_QUEUE);
        let (stopped, mut replica) = oneshot::channel();
        let mut health = shared.condition.subscribe();
        let mut threads = Threads(shared.clone(), Vec::new());
        let join = config.join;
        threads.spawn("replica", move |shared| drop(stopped.send(driver::run(shared, voter, join, outgoing))))?;
        threads.spawn("serving", |shared| serving::run(shared))?;
        // Nobody is answered until the replica has opened, and said how it is doing.
        tokio::select! {
            biased;
            opened = health.changed() => opened?,
            stopped = &mut replica => stopped??,
        }
        let rpc = server::serve(shared.clone(), config.rpc_listen, connections_within(file_limit, config)).await;
        let rpc = rpc.with_context(|| format!("cannot serve RPC on {}", config.rpc_listen))?;
        let mut metrics = None;
        if let Some(address) = config.metrics_listen {
            let shared = shared.clone();
            let serving = server::serve_pages(address, move || metrics::page(&shared)).await;
            metrics = Some(serving.with_context(|| format!("cannot serve metrics on {address}"))?);
        }
        let backups = backup::serve(home, shared.store.clone()).map(tokio::spawn);
        let backups = backups
            .inspect_err(|error| {
                tracing::warn!("backups need this node stopped, since its socket cannot be made: {error}")
            })
            .ok();
        let height = *shared.heights.borrow();
        tracing::info!(
            chain = %genesis.hash(),
            height,
            node_key = %shared.node_key,
            rpc = %rpc.address,
            p2p = %config.p2p_listen,
            "started"
        );
        Ok(Self {
            shared,
            _rpc: rpc,
            network: tokio::spawn(network.run(to_send)),
            backups,
            replica,
            _metrics: metrics,
            _threads: threads,
        })
    }

    /// Takes up a changed list of peers. Other settings need a restart.
    pub fn reload(&self, config: &Config) {
        self.shared.listed_peers.send_replace(config.peers.clone());
    }

    /// Resolves only if the node stops by itself, with the reason: a [`Halt`], unless a thread has crashed.
    pub async fn halted(&mut self) -> anyhow::Error {
        tokio::select! {
            stopped = &mut self.replica => match stopped {
                Ok(Err(halt)) => halt.into(),
                _ => anyhow!("the replica's thread ended unexpectedly"),
            },
            _ = &mut self.network => anyhow!("the network task ended unexpectedly"),
        }
    }

    /// Lets the replica finish what it is doing, and stops.
    pub async fn stop(self) -> anyhow::Result<()> {
        self.shared.inbox.close();
        self.network.abort();
        self.backups.iter().for_each(JoinHandle::abort);
        Ok(self.replica.await??)
    }
}

/// Clients must never use up the process's files: the database would fail to open one, and the node would stop.
fn connections_within(file_limit: u64, config: &Config) -> u32 {
    let spare = file_limit.saturating_sub(RESERVED_FILES).max(file_limit / 4);
    let allowed = config.rpc_max_connections.min(spare.try_into().unwrap_or(u32::MAX));
    if allowed < config.rpc_max_connections {
        let wanted = RESERVED_FILES + u64::from(config.rpc_max_connections);
        tracing::warn!(
            "this process may open only {file_limit} files, so it takes {allowed} clients; allow it {wanted}"
        );
    }
    allowed
}
