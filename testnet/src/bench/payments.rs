//! A stream of small payments, to show how the network is doing.

use daucus_rpc::Sender;
use daucus_runtime::credit::Transfer;
use daucus_runtime::value::{Address, Amount, Bytes, List, Symbol};

use super::load::{FIRST_LANE, Load};
use crate::Testnet;

pub struct Payer<'a> {
    load: &'a Load,
    from: Sender,
    to: Address,
    made: u64,
}

impl<'a> Payer<'a> {
    /// So many lanes take turns that a node which is a few blocks behind still expects the next nonce.
    const LANES: u8 = 100;

    pub fn new(testnet: &Testnet, load: &'a Load) -> anyhow::Result<Self> {
        Ok(Self { load, from: testnet.sender("buyer")?, to: testnet.sender("buyer2")?.address, made: 0 })
    }

    /// Signs the next payment.
    pub fn next(&mut self) -> anyhow::Result<Bytes> {
        let payment =
            Transfer { to: self.to, symbol: Symbol::usdc(), amount: Amount(1), certificates: List::default() };
        let lane = FIRST_LANE + u8::try_from(self.made % u64::from(Self::LANES))?;
        let nonce = self.made / u64::from(Self::LANES);
        self.made += 1;
        self.load.sign(&self.from, lane, nonce, vec![payment.into()])
    }
}
