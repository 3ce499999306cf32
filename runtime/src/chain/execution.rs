//! Executing blocks. Building a block and checking someone else's are the same code, so they cannot disagree.

use super::admission::admit_to;
use super::{Block, Body, Header, Rejection, Tip, Verified, upgrade};
use crate::ledger::{Abort, Ledger, Occasion, Outcome};
use crate::limits;
use crate::merkle;
use crate::receipt::{Failure, Receipt};
use crate::refusal::Refusal;
use crate::state::{Changes, Draft, Fault, Overlay, Record, State, TreeUpdate, Written};
use crate::subjects::books::records::{Clock, Nonce, UsedReference};
use crate::subjects::validator::records::ValidatorSet;
use crate::value::{Bytes, Hash, PublicKey, Timestamp, encode};

/// A block, with all that committing it writes.
#[derive(Clone, Debug)]
pub struct Executed {
    /// Its header holds the roots that execution gave.
    pub block: Block,
    /// One for each transaction, in order. Block 0 has one, with no transaction.
    pub receipts: Vec<Receipt>,
    /// The records and index entries that it writes or removes.
    pub changes: Changes,
    /// The new state root, and the tree's nodes that lead to it.
    pub tree: TreeUpdate,
}

impl Executed {
    /// The state that this block leaves, given the state from just before it or just after.
    pub fn over<'a>(&'a self, base: &'a dyn State) -> impl State + 'a {
        Overlay::after(base, &self.changes, &self.tree)
    }
}

/// What came of offering a transaction to a [`BlockBuilder`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inclusion {
    /// It is in the block, whether it succeeded or was refused.
    Included,
    /// It may not be in this block, and has left no trace.
    Rejected(Rejection),
    /// It may go in a later block.
    NoRoom,
}

/// Makes a block by executing transactions one at a time. The state beneath it is never written to.
pub struct BlockBuilder<'a> {
    state: &'a dyn State,
    draft: Draft<'a>,
    tip: &'a Tip,
    /// If the block could not be started, each later step says so.
    occasion: Result<Occasion, Fault>,
    transactions: Vec<Bytes>,
    receipts: Vec<Receipt>,
    bytes: usize,
    work: u64,
}

impl<'a> BlockBuilder<'a> {
    /// Starts the block after `tip`, whose state is `state`.
    pub fn new(state: &'a dyn State, tip: &'a Tip, time: Timestamp) -> Self {
        let mut draft = Draft::new(state);
        let occasion = open_block(&mut draft, tip, time);
        Self { state, draft, tip, occasion, transactions: Vec::new(), receipts: Vec::new(), bytes: 0, work: 0 }
    }

    /// The metered work of the transactions so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Executes a transaction and adds it to the block, if it is admitted and fits.
    pub fn push(&mut self, tx: &Verified) -> Result<Inclusion, Fault> {
        let occasion = self.occasion.clone()?;
        let body = tx.body();
        let bytes = self.bytes + tx.bytes().0.len();
        if bytes > limits::BLOCK_BYTES || self.transactions.len() == limits::TRANSACTIONS_PER_BLOCK {
            return Ok(Inclusion::NoRoom);
        }
        if let Err(rejection) = admit_to(occasion, &self.draft, tx)? {
            return Ok(Inclusion::Rejected(rejection));
        }
        let (receipt, changes) = run(&self.draft, occasion, tx.id(), body, tx.signers())?;
        if self.work + receipt.work > limits::BLOCK_WORK {
            return Ok(Inclusion::NoRoom);
        }
        self.draft.merge(changes);
        write(&mut self.draft, &Nonce { account: body.sender, lane: body.lane, next: body.nonce + 1 });
        self.bytes = bytes;
        self.work += receipt.work;
        self.transactions.push(tx.bytes().clone());
        self.receipts.push(receipt);
        Ok(Inclusion::Included)
    }

    /// Works out the roots and the header, which names `proposer` as the block's builder.
    pub fn finish(self, proposer: PublicKey) -> Result<Executed, Fault> {
        let Clock { height, time } = self.occasion?.clock;
        let next_validators: ValidatorSet = (&self.draft as &dyn State).expect(&())?;
        let changes = self.draft.finish().into_changes();
        let tree = TreeUpdate::new(self.state, height, &changes)?;
        let header = Header {
            protocol: self.tip.protocol.version_at(height),
            chain: self.tip.header.chain,
            height,
            time,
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

/// Does what comes before the first transaction of the block after `tip`.
fn open_block(draft: &mut Draft, tip: &Tip, time: Timestamp) -> Result<Occasion, Fault> {
    let occasion = tip.next_block(time)?;
    write(draft, &occasion.clock);
    let before = tip.header.protocol;
    let now = tip.protocol.version_at(occasion.clock.height);
    if now > before {
        let mut ledger = Ledger::new(draft, occasion).unmetered();
        upgrade(&mut ledger, before, now)?;
        let (changes, _) = ledger.finish();
        draft.merge(changes);
    }
    Ok(occasion)
}

/// Writes a record that has no index entries and that no sender pays for.
fn write<R: Record>(draft: &mut Draft, record: &R) {
    draft.set_record(R::TABLE.key(&record.key()), record.to_stored());
}

/// Runs a transaction's actions. The changes are empty if one of them was refused.
fn run(
    state: &dyn State,
    occasion: Occasion,
    id: Hash,
    body: &Body,
    signers: &[PublicKey],
) -> Result<(Receipt, Written), Fault> {
    let mut ledger = Ledger::new(state, occasion);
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
    let mut draft = Draft::new(state);
    let occasion = open_block(&mut draft, tip, tip.next_time(now))?;
    Ok(run(&draft, occasion, body.id(), body, &[])?.0)
}

/// Why a block cannot follow the tip.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadBlock {
    /// Its `parent` is not the hash of the tip's header.
    #[error("it does not follow the latest block")]
    WrongParent,
    /// It is dated at or before the tip.
    #[error("its time is not later than its parent's")]
    TimeRunsBackwards,
    /// The key that it names as its builder is not in the set that votes on it.
    #[error("its proposer is not a validator")]
    StrangeProposer,
    /// It holds a transaction that is rejected.
    #[error("its transaction {index} may not be in a block: {rejection}")]
    Transaction {
        /// The transaction's place in the block, from 0.
        index: usize,
        /// What keeps it out.
        rejection: Rejection,
    },
    /// It has too many transactions, bytes or units of work.
    #[error("it is over a block's limits")]
    TooLarge,
    /// Executing it gives another header. The text names the root that differs, or else is `header`.
    #[error("its {0} is not what executing it gives")]
    Mismatch(&'static str),
    /// This release lacks the rules that it is under.
    #[error("it is under protocol {0}, which this release does not know")]
    UnknownProtocol(u32),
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
    if let Some(upgrade) = tip.unknown_upgrade() {
        return Ok(Err(BadBlock::UnknownProtocol(upgrade.version)));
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
    Ok(if ours == header {
        Ok(executed)
    } else if ours.transactions_root != header.transactions_root {
        Err(BadBlock::Mismatch("transactions root"))
    } else if ours.receipts_root != header.receipts_root {
        Err(BadBlock::Mismatch("receipts root"))
    } else if ours.state_root != header.state_root {
        Err(BadBlock::Mismatch("state root"))
    } else {
        Err(BadBlock::Mismatch("header"))
    })
}
