//! A testnet's gateway, in its folder `gateway`.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, ensure};
use daucus_gateway::{Credentials, GatewayConfig, GatewayFolder};
use daucus_genesis::Genesis;
use daucus_node::write_atomically;
use rustix::process::{Pid, Signal, kill_process};

use crate::founding::no_passphrase;
use crate::processes::{POLL, START_PATIENCE, STOP_PATIENCE, wait_until};
use crate::{Testnet, free_addresses};

/// How to reach a testnet's gateway.
#[non_exhaustive]
pub struct SandboxGateway {
    /// The address to open.
    pub url: String,
    /// Those of a program of the account `integrator`.
    pub client: Credentials,
}

impl Testnet {
    /// The folder of its gateway, which may not exist.
    pub fn gateway(&self) -> GatewayFolder {
        GatewayFolder::new(self.dir().join("gateway"))
    }

    /// Makes the gateway if there is none, starts it if it is not running, and waits until it answers.
    pub async fn start_gateway(&mut self) -> anyhow::Result<SandboxGateway> {
        let folder = self.gateway();
        let credentials = self.dir().join("gateway-client.json");
        if !folder.exists() {
            self.found_gateway(&folder)?;
        }
        if !credentials.exists() {
            let key =
                self.keys().get("integrator")?.and_then(|file| file.secret).context("the testnet has no integrator")?;
            let made = folder.add_client(
                &"sandbox".parse()?,
                self.sender("integrator")?.address,
                &*key.open(&no_passphrase)?,
            )?;
            write_atomically(&credentials, &serde_json::to_vec_pretty(&made)?)?;
        }
        let config = GatewayConfig::read(&folder.config())?;
        let log = self.dir().join("gateway.log");
        if folder.running_process()?.is_none() {
            self.stop_gateway()?;
            self.gateway = Some(
                self.launch(Command::new(&self.binary).args(["gateway", "run", "--dir"]).arg(folder.path()), &log)?,
            );
        }
        let deadline = Instant::now() + START_PATIENCE;
        while tokio::net::TcpStream::connect(config.listen).await.is_err() {
            let has_stopped = self.gateway.as_mut().is_some_and(|child| !matches!(child.try_wait(), Ok(None)));
            ensure!(!has_stopped && Instant::now() < deadline, "the gateway did not start; see {}", log.display());
            tokio::time::sleep(POLL).await;
        }
        Ok(SandboxGateway { url: config.origin, client: serde_json::from_slice(&std::fs::read(credentials)?)? })
    }

    fn found_gateway(&self, folder: &GatewayFolder) -> anyhow::Result<()> {
        let mut config = GatewayConfig::default();
        config.listen = free_addresses(1)?[0];
        config.origin = format!("http://localhost:{}", config.listen.port());
        config.nodes = self.urls()?;
        config.sandbox_keys = Some(self.keys().path().into());
        folder.create(&config, Genesis::read(&self.genesis())?.hash(), &self.participant_key()?)
    }

    /// Stops the gateway with SIGKILL, which loses it nothing, and waits until it is gone.
    pub fn stop_gateway(&mut self) -> anyhow::Result<()> {
        if let Some(mut child) = self.gateway.take() {
            child.kill()?;
            child.wait()?;
        }
        let folder = self.gateway();
        let running = || if folder.exists() { folder.running_process() } else { Ok(None) };
        if let Some(process) = running()?.and_then(|id| Pid::from_raw(id.try_into().ok()?)) {
            kill_process(process, Signal::KILL)?;
            ensure!(wait_until(STOP_PATIENCE, || matches!(running(), Ok(None))), "the gateway did not stop");
        }
        Ok(())
    }
}
