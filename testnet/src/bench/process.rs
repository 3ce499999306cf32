//! What a node's process has used, as Linux tells it.

use anyhow::Context;

use crate::Testnet;

fn folder(testnet: &Testnet) -> anyhow::Result<String> {
    Ok(format!("/proc/{}", testnet.process(0)?.context("node 0 is not running")?.as_raw_nonzero()))
}

/// The most memory that node 0 has held.
pub fn peak_resident_mib(testnet: &Testnet) -> anyhow::Result<f64> {
    peak_mib_in(folder(testnet)?)
}

/// The same for any process.
pub fn peak_mib_of(process: u32) -> anyhow::Result<f64> {
    peak_mib_in(format!("/proc/{process}"))
}

fn peak_mib_in(folder: String) -> anyhow::Result<f64> {
    let status = std::fs::read_to_string(folder + "/status").context("this measurement needs Linux")?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    Ok(kib.context("the system does not say how much memory a process holds")?.parse::<f64>()? / 1_024.0)
}

/// The processor time that node 0's threads have used.
pub fn processor_ms(testnet: &Testnet) -> anyhow::Result<f64> {
    let mut nanoseconds = 0.0;
    for thread in std::fs::read_dir(folder(testnet)? + "/task").context("this measurement needs Linux")? {
        let figures = std::fs::read_to_string(thread?.path().join("schedstat"))?;
        nanoseconds += figures.split(' ').next().unwrap_or_default().parse::<f64>()?;
    }
    Ok(nanoseconds / 1e6)
}
