//! Checking a database from genesis, and rebuilding what can be rebuilt.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use daucus_genesis::Genesis;
use daucus_rpc::server::{Earnings, Location, Topic, Trail, View};
use daucus_runtime::chain::{CertifiedBlock, Header, merkle};
use daucus_runtime::promises::Auditor;
use daucus_runtime::state::{
    Changes, Fault, Index, MemoryState, Record, RecordVisitor, Span, State, StateProof, Table, TreeUpdate,
};
use daucus_runtime::value::encode;

use super::layout::{Column, Key};
use super::{Snapshot, Store, Writes};

/// The keys of the index entries that a stored record calls for.
pub(super) struct IndexKeys<'a>(pub &'a [u8]);

impl RecordVisitor for IndexKeys<'_> {
    type Output = Result<Vec<Vec<u8>>, Fault>;

    fn visit<R: Record>(self) -> Self::Output {
        R::from_stored(self.0).map(|record| record.index_keys())
    }
}

fn index_of(state: &dyn State) -> Result<BTreeMap<Vec<u8>, Vec<u8>>, Fault> {
    let mut entries = BTreeMap::new();
    for table in Table::ALL {
        for entry in state.scan(&table.span(&())) {
            let (key, stored) = entry?;
            entries.extend(table.visit(IndexKeys(&stored))?.into_iter().map(|listing| (listing, key.clone())));
        }
    }
    Ok(entries)
}

const REINDEX: &str = "`daucus db reindex` mends that";

impl Store {
    /// Checks the blocks, the state root, the indexes and the promises, trusting only `genesis`. Returns the tip.
    pub fn check(&self, genesis: &Genesis) -> anyhow::Result<Header> {
        let snapshot = self.snapshot()?;
        let is_migrated = self.is_migrated()?;
        let auditor = check_blocks(&snapshot, genesis, is_migrated)?;
        check_root(&snapshot)?;
        let stored: BTreeMap<_, _> = snapshot.scan(&Index::all()).collect::<Result<_, _>>()?;
        let mut expected = index_of(&snapshot)?;
        // The migration adds whichever are missing.
        expected.retain(|key, _| is_migrated || stored.contains_key(key));
        ensure!(stored == expected, "the indexes do not match the records; {REINDEX}");
        auditor.check(&snapshot)?;
        Ok(snapshot.tip().clone())
    }

    /// Rebuilds the indexes from the records and the lookups from the receipts, in one write.
    pub fn reindex(&self) -> anyhow::Result<usize> {
        let snapshot = self.snapshot()?;
        let mut batch = Writes::new(self);
        for (column, Span { start, end, .. }) in
            [(Column::Indexes, Index::all()), (Column::Lookups, Span::under(Vec::new()))]
        {
            batch.writes.delete_range_cf(column.of(&self.0.rocks), start, end);
        }
        let entries = index_of(&snapshot)?;
        for (key, value) in entries.iter() {
            batch.set(Column::Indexes, key, Some(value));
        }
        for height in 0..=snapshot.tip().height {
            let (header, _) = snapshot.header(height)?.with_context(|| format!("block {height} is missing"))?;
            batch.add_lookups(&header, &snapshot.receipts(height)?);
        }
        batch.write_afresh()?;
        self.0.gaps.forget();
        Ok(entries.len())
    }
}

/// Until a database is migrated, it need have a transaction only in its sender's history.
fn check_blocks(snapshot: &Snapshot, genesis: &Genesis, is_migrated: bool) -> anyhow::Result<Auditor> {
    let mut changes: BTreeMap<_, _> = snapshot.validator_changes()?.into_iter().collect();
    let mut auditor = Auditor::default();
    let mut earnings = BTreeMap::<_, Earnings>::new();
    let mut validators = genesis.state().1.validators;
    let mut parent = genesis.block().block.header.clone();
    for height in 0..=snapshot.tip().height {
        let CertifiedBlock { block, commit } =
            snapshot.block(height)?.with_context(|| format!("block {height} is missing"))?;
        let header = &block.header;
        let receipts = snapshot.receipts(height)?;
        if height == 0 {
            ensure!(*header == parent, "block 0 is not the one that the genesis gives");
        } else {
            ensure!(
                header.height == height && header.parent == parent.hash(),
                "block {height} does not follow the one before"
            );
            commit.verify(header, &validators).with_context(|| format!("block {height} is not certified"))?;
        }
        validators = changes.remove(&height).unwrap_or(validators);
        ensure!(
            validators.hash() == header.next_validators,
            "the validators after block {height} are not those that it names"
        );
        ensure!(
            block.is_whole() && merkle::root(receipts.iter().map(encode)) == header.receipts_root,
            "block {height} is damaged"
        );
        ensure!(snapshot.height_of(&header.hash())? == Some(height), "block {height} cannot be looked up; {REINDEX}");
        for (receipt, index) in receipts.iter().zip(0..) {
            let at = Location { height, index };
            let lacks =
                |trail| snapshot.reader().decoded::<()>(Key::History(trail, at)).map_or(true, |found| found.is_none());
            let senders = receipt.sender.map(|sender| Trail::Topic(Topic::Account(sender)));
            let trails = if is_migrated { Trail::of(receipt) } else { senders.into_iter().collect() };
            let is_found = snapshot.locate(&receipt.transaction)? == Some(at) && !trails.into_iter().any(lacks);
            ensure!(is_found, "a transaction of block {height} cannot be looked up; {REINDEX}");
            auditor.follow(receipt)?;
            Earnings::of(receipt).into_iter().for_each(|(payee, more)| earnings.entry(payee).or_default().add(more));
        }
        parent = block.header;
    }
    ensure!(parent == *snapshot.tip(), "the tip is not the last block");
    for (payee, sum) in earnings.into_iter().filter(|_| is_migrated) {
        ensure!(snapshot.earnings(payee)? == sum, "the rewards of {payee} are added up wrongly; {REINDEX}");
    }
    Ok(auditor)
}

/// Hashes all the records afresh, and then asks the stored tree to prove each.
fn check_root(snapshot: &Snapshot) -> anyhow::Result<()> {
    let Header { height, state_root, .. } = *snapshot.tip();
    let records = Table::ALL.iter().flat_map(|table| snapshot.scan(&table.span(&())));
    let records = records.map(|entry| entry.map(|(key, value)| (key, Some(value)))).collect::<Result<Changes, _>>()?;
    let TreeUpdate { root, nodes, .. } = TreeUpdate::new(&MemoryState::default(), 0, &records)?;
    ensure!(root == state_root, "the records hash to {root}, and the latest header says {state_root}");
    // A tree's shape follows from its keys, so any other count is a node lost, or a stray one.
    let stored = snapshot
        .reader()
        .entries(Column::Tree, &Span::under(Vec::new()))
        .try_fold(0, |count, node| node.map(|_| count + 1))?;
    ensure!(stored == nodes.len(), "the state tree is damaged: it has {stored} nodes, and should have {}", nodes.len());
    records.keys().try_for_each(|key| {
        let (value, proof) = StateProof::new(snapshot, height, key).context("the state tree is damaged")?;
        ensure!(proof.shows(&root, key, value.as_deref()), "the state tree is damaged");
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use daucus_genesis::sandbox;
    use daucus_runtime::value::Timestamp;

    use super::*;

    #[test]
    fn damage_to_any_column_is_found_and_reindexing_mends_only_what_is_derived() {
        let genesis = Genesis::new(sandbox::seeded(1, Timestamp::from_ms(1))).unwrap();
        let cases = [
            (Column::Indexes, Index::all(), "indexes do not match", true),
            (Column::Lookups, Span::under(Vec::new()), "cannot be looked up", true),
            (Column::Records, Table::Balance.span(&()), "the records hash to", false),
            (Column::Tree, Span::under(Vec::new()).reversed(), "tree is damaged", false),
            (Column::Blocks, Key::receipts(0), "block 0 is damaged", false),
        ];
        for (column, span, expected, is_derived) in cases {
            let folder = tempfile::tempdir().unwrap();
            let store = Store::open(folder.path(), &genesis).unwrap();
            store.check(&genesis).unwrap();
            let mut batch = Writes::new(&store);
            batch.set(column, &store.reader().entries(column, &span).next().unwrap().unwrap().0, None);
            batch.write().unwrap();

            assert!(store.check(&genesis).unwrap_err().to_string().contains(expected), "{expected}");
            store.reindex().unwrap();
            assert_eq!(store.check(&genesis).is_ok(), is_derived, "{expected}");
        }
    }
}
