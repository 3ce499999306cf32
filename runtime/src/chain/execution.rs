//! Executing blocks. Building a block and checking someone else's are the same code, so they cannot disagree.

use super::{Block, Body, Header, Rejection, Verified, admit};
use crate::ledger::{Abort, Ledger, Outcome};
use crate::limits;
use crate::merkle;
use crate::receipt::{Failure, Receipt};
use crate::refusal::Refusal;
use crate::state::{After, Changes, Fault, Overlay, Record, State, TreeUpdate};
use crate::subjects::books::records::{Clock, Nonce, UsedReference};
use crate::subjects::settings::records::{Parameters, Protocol};
use crate::subjects::validator::records::ValidatorSet;
use crate::value::{Bytes, Hash, PublicKey, Timestamp, encode};

/// The newest version of the rules that this release can execute.
pub const PROTOCOL: u32 = 1;

/// The latest header, with what its state says about the next block.
#[derive(Clone, Debug)]
pub struct Tip {
    pub header: Header,
    pub validators: ValidatorSet,
    pub parameters: Parameters,
    pub protocol: Protocol,
}

impl Tip {
    pub fn read(state: &dyn State, header: Header) -> Result<Self, Fault> {
        Ok(Self {
            header,
            validators: state.expect(&())?,
            parameters: state.expect(&())?,
            protocol: state.expect(&())?,
        })
    }

    pub fn next_height(&self) -> u64 {
        self.header.height + 1
    }

    /// The time for a block made when a clock reads `now`: always later than its parent's.
    pub fn next_time(&self, now: Timestamp) -> Timestamp {
        now.max(self.header.time.plus_ms(1))
    }
}

/// A block, with all that committing it writes.
#[derive(Clone, Debug)]
pub struct Executed {
    pub block: Block,
    pub receipts: Vec<Receipt>,
    pub changes: Changes,
    pub tree: TreeUpdate,
}

impl Executed {
    /// The state that this block leaves, given the state from just before it or just after.
    pub fn over<'a>(&'a self, base: &'a dyn State) -> impl State + 'a {
        After { base, changes: &self.changes, tree: &self.tree }
    }
}

/// What came of offering a transaction to a [`BlockBuilder`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inclusion {
    Included,
    Rejected(Rejection),
    /// It may go in a later block.
    NoRoom,
}

pub struct BlockBuilder<'a> {
    state: &'a dyn State,
    overlay: Overlay<'a>,
    tip: &'a Tip,
    clock: Clock,
    transactions: Vec<Bytes>,
    receipts: Vec<Receipt>,
    bytes: usize,
    work: u64,
}

impl<'a> BlockBuilder<'a> {
    /// Starts the block after `tip`, whose state is `state`.
    pub fn new(state: &'a dyn State, tip: &'a Tip, time: Timestamp) -> Self {
        let clock = Clock { height: tip.next_height(), time };
        let mut overlay = Overlay::new(state);
        write(&mut overlay, &clock);
        Self { state, overlay, tip, clock, transactions: Vec::new(), receipts: Vec::new(), bytes: 0, work: 0 }
    }

    /// The metered work of the transactions so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn push(&mut self, tx: &Verified) -> Result<Inclusion, Fault> {
        let (body, bytes) = (tx.body(), self.bytes + tx.bytes().0.len());
        if bytes > limits::BLOCK_BYTES || self.transactions.len() == limits::TRANSACTIONS_PER_BLOCK {
            return Ok(Inclusion::NoRoom);
        }
        if let Err(rejection) = admit(&self.overlay, self.tip.header.chain, self.clock.time, tx)? {
            return Ok(Inclusion::Rejected(rejection));
        }
        let (receipt, changes) = run(&self.overlay, &self.clock, tx.id(), body, tx.signers())?;
        if self.work + receipt.work > limits::BLOCK_WORK {
            return Ok(Inclusion::NoRoom);
        }
        self.overlay.merge(changes);
        write(&mut self.overlay, &Nonce { account: body.sender, lane: body.lane, next: body.nonce + 1 });
        self.bytes = bytes;
        self.work += receipt.work;
        self.transactions.push(tx.bytes().clone());
        self.receipts.push(receipt);
        Ok(Inclusion::Included)
    }

    pub fn finish(self, proposer: PublicKey) -> Result<Executed, Fault> {
        let next_validators: ValidatorSet = (&self.overlay as &dyn State).expect(&())?;
        let changes = self.overlay.into_changes();
        let tree = TreeUpdate::new(self.state, self.clock.height, &changes)?;
        let header = Header {
            protocol: self.tip.protocol.version_at(self.clock.height),
            chain: self.tip.header.chain,
            height: self.clock.height,
            time: self.clock.time,
            parent: self.tip.header.hash(),
            proposer,
            transactions_root: merkle::root(self.transactions.iter().map(|bytes| &bytes.0)),
            receipts_root: merkle::root(self.receipts.iter().map(encode)),
            state_root: tree.root,
            validators: self.tip.header.next_validators,
            next_validators: next_validators.hash(),
        };
        let transactions = self.transactions.try_into().map_err(Fault::new)?;
        Ok(Executed { block: Block { header, transactions }, receipts: self.receipts, changes, tree })
    }
}

/// Writes a record that has no index entries and that no sender pays for.
fn write<R: Record>(overlay: &mut Overlay, record: &R) {
    overlay.set(R::TABLE.key(&record.key()), Some(record.to_stored()));
}

/// Runs a transaction's actions. The changes are empty if one of them was refused.
fn run(
    state: &dyn State,
    clock: &Clock,
    id: Hash,
    body: &Body,
    signers: &[PublicKey],
) -> Result<(Receipt, Changes), Fault> {
    let mut ledger = Ledger::new(state, body.chain, clock);
    let mut current = None;
    let outcome = (|| {
        ledger.charge_signatures(signers.len())?;
        take_reference(&mut ledger, id, body)?;
        body.actions.iter().zip(0..).try_for_each(|(action, index)| {
            current = Some(index);
            crate::action::execute(&mut ledger, &body.sender, action)
        })
    })();
    let work = ledger.work();
    let (failure, (changes, events)) = match outcome {
        Ok(()) => (None, ledger.finish()),
        Err(Abort::Refused(refusal)) => (Some(Failure { action: current, refusal: *refusal }), Default::default()),
        Err(Abort::Fault(fault)) => return Err(fault),
    };
    let receipt =
        Receipt { transaction: id, sender: Some(body.sender), signers: signers.into(), work, failure, events };
    Ok((receipt, changes))
}

fn take_reference(ledger: &mut Ledger, id: Hash, body: &Body) -> Outcome {
    let Some(reference) = body.reference.clone() else { return Ok(()) };
    let actions = Hash::of("daucus/actions", &body.actions);
    match ledger.get::<UsedReference>(&(body.sender, reference.clone()))? {
        None => ledger.put(&UsedReference { account: body.sender, reference, transaction: id, actions }),
        Some(used) if used.actions == actions => {
            Err(Refusal::AlreadyDone { reference, first: used.transaction }.into())
        }
        Some(used) => Err(Refusal::ReferenceTaken { reference, first: used.transaction }.into()),
    }
}

/// What `body` would do in the next block, whoever signs it and whatever its nonce. Nothing is kept.
pub fn simulate(state: &dyn State, tip: &Tip, now: Timestamp, body: &Body) -> Result<Receipt, Fault> {
    let clock = Clock { height: tip.next_height(), time: tip.next_time(now) };
    Ok(run(state, &clock, body.id(), body, &[])?.0)
}

/// Why a block cannot follow the tip.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadBlock {
    #[error("it does not follow the latest block")]
    WrongParent,
    #[error("its time is not later than its parent's")]
    TimeRunsBackwards,
    #[error("its proposer is not a validator")]
    StrangeProposer,
    #[error("its transaction {index} may not be in a block: {rejection}")]
    Transaction { index: usize, rejection: Rejection },
    #[error("it is over a block's limits")]
    TooLarge,
    #[error("its {0} is not what executing it gives")]
    Mismatch(&'static str),
}

/// Executes a block that `header` describes, and checks every field of the header against the result.
pub fn execute(
    state: &dyn State,
    tip: &Tip,
    header: &Header,
    transactions: impl IntoIterator<Item = Result<Verified, Rejection>>,
) -> Result<Result<Executed, BadBlock>, Fault> {
    if header.parent != tip.header.hash() {
        return Ok(Err(BadBlock::WrongParent));
    }
    if header.time <= tip.header.time {
        return Ok(Err(BadBlock::TimeRunsBackwards));
    }
    if tip.validators.get(&header.proposer).is_none() {
        return Ok(Err(BadBlock::StrangeProposer));
    }
    let mut builder = BlockBuilder::new(state, tip, header.time);
    for (index, tx) in transactions.into_iter().enumerate() {
        match tx.map_or_else(|rejection| Ok(Inclusion::Rejected(rejection)), |tx| builder.push(&tx))? {
            Inclusion::Included => {}
            Inclusion::Rejected(rejection) => return Ok(Err(BadBlock::Transaction { index, rejection })),
            Inclusion::NoRoom => return Ok(Err(BadBlock::TooLarge)),
        }
    }
    let executed = builder.finish(header.proposer)?;
    let ours = &executed.block.header;
    Ok(match () {
        () if ours == header => Ok(executed),
        () if ours.transactions_root != header.transactions_root => Err(BadBlock::Mismatch("transactions root")),
        () if ours.receipts_root != header.receipts_root => Err(BadBlock::Mismatch("receipts root")),
        () if ours.state_root != header.state_root => Err(BadBlock::Mismatch("state root")),
        () => Err(BadBlock::Mismatch("header")),
    })
}
