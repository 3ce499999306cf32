//! Checking blocks without executing them: enough for an indexer, since headers commit to receipts and events.

use daucus_runtime::chain::{self, Header, Receipt, Tip, Transaction, Validator, ValidatorSet, merkle};
use daucus_runtime::event::Event;
use daucus_runtime::value::{Bytes, decode};
use serde::{Deserialize, Serialize};

use super::{Untrue, certified};
use crate::api::{BlockBytes, BlockView};

/// The latest block that was checked, and who must sign the next. It can be saved, to resume from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Follower {
    header: Header,
    #[serde(flatten)]
    validators: ValidatorSet,
}

/// A block that the validators certified, decoded from the very bytes that its header commits to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckedBlock {
    /// It follows on from the header that was checked before it.
    pub header: Header,
    /// In the order that they ran, refused ones included.
    pub transactions: Vec<Transaction>,
    /// One for each transaction, in order, except in block 0.
    pub receipts: Vec<Receipt>,
}

impl CheckedBlock {
    /// Block 0, as the genesis gives it. It has one receipt, and no transaction.
    pub fn genesis(block: &chain::Executed) -> Self {
        Self { header: block.block.header.clone(), transactions: Vec::new(), receipts: block.receipts.clone() }
    }
}

impl Follower {
    /// Starts at block 0, trusting the validators that the genesis names.
    pub fn new(genesis: &Tip) -> Self {
        Self { header: genesis.header.clone(), validators: genesis.validators.clone() }
    }

    /// The header of the latest block that was checked.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Checks the next block, which must come with its bytes, and moves on to it. An error changes nothing.
    pub fn take(&mut self, served: &BlockView) -> Result<CheckedBlock, Untrue> {
        let header = &served.header;
        let bytes = authentic(served, &self.header, &self.validators)?;
        let unreadable =
            |cause: &dyn std::fmt::Display| Untrue::Unreadable(format!("block {}: {cause}", header.height));
        let transactions =
            bytes.transactions.iter().map(|it| Transaction::decode(&it.0).map_err(|bad| unreadable(&bad)));
        let receipts = bytes.receipts.iter().map(|it| decode(&it.0).map_err(|bad| unreadable(&bad)));
        let block = CheckedBlock {
            header: header.clone(),
            transactions: transactions.collect::<Result<_, _>>()?,
            receipts: receipts.collect::<Result<_, _>>()?,
        };
        let validators = self.validators_after(&block).filter(|set| set.hash() == header.next_validators);
        self.validators = validators.ok_or(Untrue::ValidatorChange { height: header.height })?;
        self.header = header.clone();
        Ok(block)
    }

    fn validators_after(&self, block: &CheckedBlock) -> Option<ValidatorSet> {
        let mut set = self.validators.clone();
        for event in block.receipts.iter().flat_map(|receipt| &receipt.events) {
            match event {
                Event::ValidatorAdded { member, power } => {
                    let since = block.header.height + 1;
                    set.validators.push(Validator { member: member.clone(), power: *power, since }).ok()?;
                }
                Event::ValidatorRemoved { validator } => {
                    set.validators.retain(|it| it.member.consensus_key != *validator)
                }
                _ => {}
            }
        }
        Some(set)
    }
}

/// The bytes of the block after `parent`, if `validators` certified it and they are the ones that its header names.
pub(super) fn authentic<'a>(
    served: &'a BlockView,
    parent: &Header,
    validators: &ValidatorSet,
) -> Result<&'a BlockBytes, Untrue> {
    let header = &served.header;
    let height = parent.height + 1;
    let lacking = || Untrue::Incomplete(format!("block {height} came without its bytes"));
    let bytes = served.bytes.as_ref().ok_or_else(lacking)?;
    certified(parent.chain, header, &bytes.commit, validators)?;

    let root = |leaves: &[Bytes]| merkle::root(leaves.iter().map(|leaf| &leaf.0));
    let summary = (served.height, header.height, header.parent, served.hash, served.state_root, &bytes.header);
    if summary != (height, height, parent.hash(), header.hash(), header.state_root, &Bytes::of(header)) {
        Err(Untrue::misreported("the header", height))
    } else if root(&bytes.transactions) != header.transactions_root {
        Err(Untrue::misreported("the transactions", height))
    } else if root(&bytes.receipts) != header.receipts_root {
        Err(Untrue::misreported("the receipts and events", height))
    } else if header.protocol > chain::PROTOCOL {
        Err(Untrue::Unreadable(format!("block {height} is under protocol {}; use a newer release", header.protocol)))
    } else {
        Ok(bytes)
    }
}
