//! Starting and stopping a testnet's nodes, each a process of the real binary.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use daucus_node::keys::KeyFolder;
use daucus_node::{Config, Home};
use daucus_rpc::Client;
use daucus_rpc::api::{GetStatus, Status, Voting};
use daucus_runtime::value::Name;
use rustix::process::{Pid, Signal, kill_process};

pub(crate) const START_PATIENCE: Duration = Duration::from_secs(120);
pub(crate) const STOP_PATIENCE: Duration = Duration::from_secs(15);
pub(crate) const POLL: Duration = Duration::from_millis(20);

/// Whether nodes outlive the process that started them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tether {
    /// They run on until they are told to stop.
    Detached,
    /// They stop when it ends, however it ends.
    Attached,
}

/// A local network in one folder, whose nodes are processes of the real binary.
pub struct Testnet {
    dir: PathBuf,
    pub(crate) binary: PathBuf,
    pub(crate) node_binary: PathBuf,
    /// What a network that is founded starts under, if that was chosen.
    pub(crate) protocol: Option<u32>,
    pub(crate) name: Option<Name>,
    tether: Tether,
    children: Vec<(usize, Child)>,
    proxy: Option<Child>,
    pub(crate) gateway: Option<Child>,
}

impl Testnet {
    /// The testnet in `dir`, which may not exist yet. Its nodes run `binary`.
    pub fn new(dir: &Path, binary: &Path, tether: Tether) -> anyhow::Result<Self> {
        let dir = std::path::absolute(dir)?;
        Ok(Self {
            dir,
            binary: binary.into(),
            node_binary: binary.into(),
            protocol: None,
            name: None,
            tether,
            children: Vec::new(),
            proxy: None,
            gateway: None,
        })
    }

    /// Has the nodes that are started from now on run another binary, such as an earlier release.
    pub fn run_nodes_with(&mut self, binary: &Path) {
        self.node_binary = binary.into();
    }

    /// The folder that holds all of it, as an absolute path.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The path of its genesis file.
    pub fn genesis(&self) -> PathBuf {
        self.dir.join("genesis.json")
    }

    /// The keys of its sandbox accounts.
    pub fn keys(&self) -> KeyFolder {
        KeyFolder::new(self.dir.join("keys"))
    }

    /// The folder of the node with this number, counted from 0. It may not exist.
    pub fn home(&self, node: usize) -> Home {
        Home::new(self.dir.join(format!("node{node}")))
    }

    /// Whether it has been founded, running or not.
    pub fn exists(&self) -> bool {
        self.genesis().exists()
    }

    /// Every node's number. A folder added under the next number joins the testnet.
    pub fn nodes(&self) -> std::ops::Range<usize> {
        0..(0..).take_while(|node| self.home(*node).config().exists()).count()
    }

    /// Where a node serves the API, by its config.
    pub fn url(&self, node: usize) -> anyhow::Result<String> {
        Ok(format!("http://{}", Config::read(&self.home(node).config())?.rpc_listen))
    }

    /// Where each node serves the API, in the order of their numbers.
    pub fn urls(&self) -> anyhow::Result<Vec<String>> {
        self.nodes().map(|node| self.url(node)).collect()
    }

    /// Whether a process holds that node's folder. It may not be answering.
    pub fn is_running(&self, node: usize) -> anyhow::Result<bool> {
        Ok(self.process(node)?.is_some())
    }

    /// The process that holds a node's folder, if any. It fails if there is no such testnet or node.
    pub fn process(&self, node: usize) -> anyhow::Result<Option<Pid>> {
        ensure!(self.exists(), "there is no testnet in {}; make one with `daucus testnet up`", self.dir.display());
        ensure!(
            self.nodes().contains(&node),
            "there is no node {node}: they count from 0, and there are {}",
            self.nodes().len()
        );
        Ok(self.home(node).running_process()?.and_then(|id| Pid::from_raw(id.try_into().ok()?)))
    }

    /// Asks a node for its `chain_status`.
    pub async fn status(&self, node: usize) -> anyhow::Result<Status> {
        Ok(Client::new(&self.url(node)?)?.call(&GetStatus {}).await?)
    }

    /// Starts every node that is not running, and waits until they work together.
    pub async fn up(&mut self) -> anyhow::Result<()> {
        self.nodes().try_for_each(|node| self.spawn(node))?;
        self.wait_until_settled().await
    }

    /// Starts one node, and waits until it has caught up with the others.
    pub async fn start(&mut self, node: usize) -> anyhow::Result<()> {
        self.spawn(node)?;
        self.wait_until_settled().await
    }

    /// Starts a node that is not running, without waiting for it.
    pub fn spawn(&mut self, node: usize) -> anyhow::Result<()> {
        self.process(node)?;
        self.start_proxy()?;
        self.children.retain_mut(|(started, child)| *started != node || matches!(child.try_wait(), Ok(None)));
        if self.is_running(node)? || self.children.iter().any(|(started, _)| *started == node) {
            return Ok(());
        }
        let home = self.home(node);
        let child =
            self.launch(Command::new(&self.node_binary).args(["run", "--home"]).arg(home.path()), &home.log())?;
        self.children.push((node, child));
        Ok(())
    }

    pub(crate) fn spawn_proxy(&mut self, log: &Path) -> anyhow::Result<()> {
        self.reap_proxy()?;
        self.proxy =
            Some(self.launch(Command::new(&self.binary).args(["testnet", "proxy", "--dir"]).arg(&self.dir), log)?);
        Ok(())
    }

    pub(crate) fn reap_proxy(&mut self) -> anyhow::Result<()> {
        if let Some(mut proxy) = self.proxy.take() {
            proxy.kill()?;
            proxy.wait()?;
        }
        Ok(())
    }

    pub(crate) fn launch(&self, command: &mut Command, log: &Path) -> anyhow::Result<Child> {
        let log = std::fs::File::options().create(true).append(true).open(log)?;
        // In a group of its own, so that Ctrl-C at this terminal is ours to act on.
        command.stdout(log.try_clone()?).stderr(log).process_group(0);
        for (name, _) in std::env::vars_os()
            .filter(|(name, _)| name.to_string_lossy().starts_with("DAUCUS_") && name != "DAUCUS_LOG")
        {
            command.env_remove(name);
        }
        match self.tether {
            Tether::Detached => command.stdin(Stdio::null()),
            Tether::Attached => command.arg("--until-stdin-closes").stdin(Stdio::piped()),
        };
        command.spawn().with_context(|| format!("cannot run {}", command.get_program().display()))
    }

    /// Waits until every running node answers, and the validators among them are connected and level.
    async fn wait_until_settled(&mut self) -> anyhow::Result<()> {
        let deadline = Instant::now() + START_PATIENCE;
        let mut target = None;
        loop {
            if let Some(statuses) = self.statuses().await? {
                let validators: Vec<_> =
                    statuses.iter().filter(|status| status.node.voting != Voting::Follower).collect();
                let highest =
                    *target.get_or_insert(validators.iter().map(|status| status.height).max().unwrap_or_default());
                let is_settled = |status: &&Status| {
                    let knows = |other: &&Status| {
                        status.node.peers.iter().any(|peer| Some(peer.node_key) == other.node.node_key)
                    };
                    // A network that can make blocks makes its first at once.
                    let least = highest.max((status.node.voting == Voting::Validator && status.node.ready).into());
                    status.height >= least
                        && validators.iter().filter(|other| knows(other)).count() + 1 == validators.len()
                };
                if validators.iter().all(is_settled) {
                    return Ok(());
                }
            }
            ensure!(
                Instant::now() < deadline,
                "the nodes did not get ready in time; their logs are under {}",
                self.dir.display()
            );
            tokio::time::sleep(POLL).await;
        }
    }

    /// The status of each node that should be running, once all of them answer.
    async fn statuses(&mut self) -> anyhow::Result<Option<Vec<Status>>> {
        let mut statuses = Vec::new();
        for node in self.nodes() {
            let ours = self
                .children
                .iter_mut()
                .find(|(started, _)| *started == node)
                .map(|(_, child)| child.try_wait())
                .transpose()?;
            if let Some(Some(exit)) = ours {
                self.children.retain(|(started, _)| *started != node);
                let log = std::fs::read_to_string(self.home(node).log())?;
                bail!("node {node} stopped ({exit}): {}", log.lines().last().unwrap_or_default());
            }
            if ours.is_some() || self.is_running(node)? {
                let Ok(status) = self.status(node).await else { return Ok(None) };
                statuses.push(status);
            }
        }
        Ok(Some(statuses))
    }

    /// Sends a running node a signal, and says whether it was running.
    pub fn signal(&self, node: usize, signal: Signal) -> anyhow::Result<bool> {
        Ok(self.process(node)?.is_some_and(|pid| kill_process(pid, signal).is_ok()))
    }

    /// Stops a node with SIGKILL, and waits until it is gone.
    pub fn kill(&mut self, node: usize) -> anyhow::Result<()> {
        // One that has only just been started holds no lock yet.
        for (_, mut child) in self.children.extract_if(.., |(started, _)| *started == node) {
            child.kill()?;
            child.wait()?;
        }
        self.signal(node, Signal::KILL)?;
        ensure!(self.wait_until_stopped(node)?, "node {node} did not stop");
        Ok(())
    }

    /// Asks every node to stop, kills any that does not, and keeps their data.
    pub fn down(&mut self) -> anyhow::Result<()> {
        self.process(0)?;
        self.stop_gateway()?;
        for node in self.nodes() {
            self.signal(node, Signal::TERM)?;
            self.signal(node, Signal::CONT)?;
        }
        self.nodes().try_for_each(|node| self.wait_until_stopped(node).and_then(|_| self.kill(node)))?;
        self.stop_proxy()
    }

    fn wait_until_stopped(&self, node: usize) -> anyhow::Result<bool> {
        wait_until(STOP_PATIENCE, || !self.is_running(node).unwrap_or(false));
        Ok(!self.is_running(node)?)
    }
}

/// Says whether it came to hold in time.
pub(crate) fn wait_until(patience: Duration, holds: impl Fn() -> bool) -> bool {
    let deadline = Instant::now() + patience;
    while !holds() {
        if Instant::now() > deadline {
            return false;
        }
        std::thread::sleep(POLL);
    }
    true
}
