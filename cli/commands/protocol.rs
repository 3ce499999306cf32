//! The option of every command that founds a network.

use anyhow::ensure;
use daucus_genesis::Genesis;
use daucus_runtime::chain::PROTOCOL;
use daucus_testnet::Testnet;

#[derive(clap::Args, Clone, Copy)]
pub struct FirstProtocol {
    /// The protocol that a new network starts under; release 0.1.0 needs 1 [default: the newest that its nodes know]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(PROTOCOL)))]
    pub protocol: Option<u32>,
}

impl FirstProtocol {
    /// Refuses a testnet that has started under another.
    pub fn apply_to(self, testnet: &mut Testnet) -> anyhow::Result<()> {
        let Some(wanted) = self.protocol else { return Ok(()) };
        if testnet.exists() {
            let found = Genesis::read(&testnet.genesis())?.protocol();
            ensure!(found == wanted, "that folder holds a testnet that started under protocol {found}; choose another");
        }
        testnet.start_under(wanted);
        Ok(())
    }
}
