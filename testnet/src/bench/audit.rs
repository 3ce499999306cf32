//! `daucus audit` and `daucus db check` on the chain that issuing made.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::ensure;

use super::{Measurement, issue, process};
use crate::Testnet;

const POLL: Duration = Duration::from_millis(20);

/// The rate is the audit's.
pub async fn run(testnet: &mut Testnet, count: u32) -> anyhow::Result<Measurement> {
    issue::run(testnet, count).await?;
    let mut audit = Command::new(&testnet.binary);
    audit.args(["audit", "--rpc", &testnet.url(0)?, "--genesis"]).arg(testnet.genesis());
    let (auditing, audit_mib) = watch(audit.arg("--dir").arg(testnet.dir().join("audit"))).await?;
    testnet.kill(0)?;
    let mut check = Command::new(&testnet.binary);
    let (checking, check_mib) = watch(check.args(["db", "check", "--home"]).arg(testnet.home(0).path())).await?;
    Ok(Measurement::new(count, auditing, Vec::new()).with([
        ("audit_peak_mib", audit_mib),
        ("check_seconds", checking.as_secs_f64()),
        ("check_peak_mib", check_mib),
    ]))
}

/// How long a command that must succeed takes, and the most memory that it holds.
async fn watch(command: &mut Command) -> anyhow::Result<(Duration, f64)> {
    let started = Instant::now();
    let mut child = command.arg("--quiet").stdout(Stdio::null()).spawn()?;
    let mut peak_mib = 0.0;
    loop {
        // One that has just ended has no figure.
        peak_mib = process::peak_mib_of(child.id()).unwrap_or(peak_mib);
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "{command:?} failed");
            return Ok((started.elapsed(), peak_mib));
        }
        tokio::time::sleep(POLL).await;
    }
}
