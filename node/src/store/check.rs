//! Checking a database from genesis. Each pass streams, so only the promises' sums grow with the chain.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use daucus_client::{Silence, Watcher};
use daucus_genesis::Genesis;
use daucus_rpc::server::{Earnings, Location, Topic, Trail, View};
use daucus_runtime::chain::{CertifiedBlock, Header, Receipt, merkle};
use daucus_runtime::promises::{self, Auditor};
use daucus_runtime::state::{Chunk, Fault, Index, Span, State, Table, Walk, root_of};
use daucus_runtime::value::{Hash, encode};

use super::layout::{Column, Key};
use super::listing::index_keys;
use super::{Snapshot, Store};
use crate::join::{self, Standing};

const REINDEX: &str = "`daucus db reindex` mends that";
const CHUNK_BYTES: usize = 1 << 20;
const RECORDS_PER_REPORT: u64 = 4_096;

impl Store {
    /// Checks the blocks, the state root, the indexes and the promises, trusting only `genesis`. Returns the tip.
    pub fn check(&self, genesis: &Genesis) -> anyhow::Result<Header> {
        self.check_watched(genesis, &Silence)
    }

    /// As [`Store::check`], saying how far it has come.
    pub fn check_watched(&self, genesis: &Genesis, watcher: &dyn Watcher) -> anyhow::Result<Header> {
        let snapshot = &self.snapshot()?;
        snapshot.must_have_its_state()?;
        let checker = Checker { snapshot, is_migrated: self.is_migrated()?, is_midway: self.is_migrating()?, watcher };
        let auditor = checker.blocks(genesis)?;
        if checker.is_migrated {
            let records = checker.tree(self.estimated_records())?;
            checker.indexes(records)?;
        } else {
            checker.unmigrated_state()?;
        }
        watcher.notice("Checking the promises");
        match snapshot.standing.last_lacking() {
            0 => auditor.check_balances(snapshot)?,
            last => watcher.notice(&format!("It still lacks blocks 1 to {last}, so the events were not added up.")),
        }
        drop(auditor);
        promises::check_records(snapshot)?;
        Ok(snapshot.tip().clone())
    }
}

impl Snapshot<'_> {
    pub(super) fn must_have_its_state(&self) -> anyhow::Result<()> {
        let is_partial = matches!(self.standing, Standing::FetchingState { .. });
        ensure!(!is_partial, "the node has fetched only part of the state; start it, and let it finish");
        Ok(())
    }
}

struct Checker<'a> {
    snapshot: &'a Snapshot<'a>,
    is_migrated: bool,
    /// Whether a migration or a reindexing was cut short, which leaves the lookups to be built.
    is_midway: bool,
    watcher: &'a dyn Watcher,
}

impl Checker<'_> {
    fn blocks(&self, genesis: &Genesis) -> anyhow::Result<Auditor> {
        let snapshot = self.snapshot;
        let mut changes: BTreeMap<_, _> = snapshot.validator_changes()?.into_iter().collect();
        let mut auditor = Auditor::default();
        let mut earnings = BTreeMap::<_, Earnings>::new();
        let mut validators = genesis.state().1.validators;
        let mut parent = Hash::ZERO;
        let mut first = 0;
        if let Standing::LackingBlocks { last, hash } = snapshot.standing {
            let anchor = join::anchor(snapshot)?.filter(|anchor| anchor.follows_from(&genesis.state().1));
            ensure!(anchor.is_some(), "the latest block does not follow from the genesis");
            validators = changes.range(..=last).next_back().map_or(validators, |(_, set)| set.clone());
            (first, parent) = (last + 1, hash);
        }
        for height in first..=snapshot.tip().height {
            let CertifiedBlock { block, commit } =
                snapshot.block(height)?.with_context(|| format!("block {height} is missing"))?;
            let header = &block.header;
            let receipts = snapshot.receipts(height)?;
            if height == 0 {
                ensure!(*header == genesis.block().block.header, "block 0 is not the one that the genesis gives");
            } else {
                let follows = header.height == height && header.parent == parent;
                ensure!(follows, "block {height} does not follow the one before");
                commit.verify(header, &validators).with_context(|| format!("block {height} is not certified"))?;
            }
            validators = changes.remove(&height).unwrap_or(validators);
            let are_named = validators.hash() == header.next_validators;
            ensure!(are_named, "the validators after block {height} are not those that it names");
            let is_whole = block.is_whole() && merkle::root(receipts.iter().map(encode)) == header.receipts_root;
            ensure!(is_whole, "block {height} is damaged");
            if !self.is_midway {
                self.lookups(header, &receipts)?;
            }
            for receipt in &receipts {
                auditor.follow(receipt)?;
                for (payee, more) in Earnings::of(receipt) {
                    earnings.entry(payee).or_default().add(more);
                }
            }
            parent = header.hash();
            self.watcher.advance("Checking blocks", height, snapshot.tip().height);
        }
        ensure!(parent == snapshot.tip().hash(), "the tip is not the last block");
        for (payee, sum) in earnings.into_iter().filter(|_| self.is_migrated && first == 0) {
            ensure!(snapshot.earnings(payee)? == sum, "the rewards of {payee} are added up wrongly; {REINDEX}");
        }
        Ok(auditor)
    }

    /// Until a database is migrated, it need have a transaction only in its sender's history.
    fn lookups(&self, header: &Header, receipts: &[Receipt]) -> anyhow::Result<()> {
        let snapshot = self.snapshot;
        let height = header.height;
        ensure!(snapshot.height_of(&header.hash())? == Some(height), "block {height} cannot be looked up; {REINDEX}");
        for (receipt, index) in receipts.iter().zip(0..) {
            let at = Location { height, index };
            let lacks =
                |trail| snapshot.reader().decoded::<()>(Key::History(trail, at)).map_or(true, |found| found.is_none());
            let senders = receipt.sender.map(|sender| Trail::Topic(Topic::Account(sender)));
            let trails = if self.is_migrated { Trail::of(receipt) } else { senders.into_iter().collect() };
            let is_found = snapshot.locate(&receipt.transaction)? == Some(at) && !trails.into_iter().any(lacks);
            ensure!(is_found, "a transaction of block {height} cannot be looked up; {REINDEX}");
        }
        Ok(())
    }

    /// Hashes every node, and the record of every leaf. Returns how many leaves there are.
    fn tree(&self, about: u64) -> anyhow::Result<u64> {
        let mut walk = Walk::new(self.snapshot.tip().state_root);
        let mut records = 0;
        let mut nodes = 0;
        while let wanted @ [_, ..] = &walk.wanted()[..] {
            self.watcher.advance("Checking the tree", records, about.max(records + 1));
            let chunk = match Chunk::of(self.snapshot, wanted, CHUNK_BYTES) {
                Err(fault) if fault.is_damage() => return self.blame_records_or_tree(),
                chunk => chunk?.0,
            };
            nodes += chunk.0.len();
            let Ok((rest, opened)) = walk.take(chunk) else { return self.blame_records_or_tree() };
            records += opened.records.len() as u64;
            walk = rest;
        }
        self.watcher.advance("Checking the tree", records, records);
        let mut stored = self.snapshot.reader().entries(Column::Tree, &Span::under(Vec::new()));
        let stored = stored.try_fold(0, |count, node| node.map(|_| count + 1))?;
        ensure!(stored == nodes, "the state tree is damaged: it has {stored} nodes, and should have {nodes}");
        Ok(records)
    }

    fn blame_records_or_tree<T>(&self) -> anyhow::Result<T> {
        self.root()?;
        anyhow::bail!("the state tree is damaged; {REINDEX}")
    }

    fn root(&self) -> anyhow::Result<()> {
        let root = root_of(self.snapshot)?;
        let state_root = self.snapshot.tip().state_root;
        ensure!(root == state_root, "the records hash to {root}, and the latest header says {state_root}");
        Ok(())
    }

    /// Compares the entries that the records call for with those that are stored, as sums of salted hashes.
    fn indexes(&self, leaves: u64) -> anyhow::Result<()> {
        let salt = getrandom::u64()?;
        let mark =
            |key: &[u8], value: &[u8]| u128::from_le_bytes(Hash::of("daucus/entry", &(salt, key, value)).shortened());
        let mut difference = 0_u128;
        let mut records = 0;
        for record in Table::ALL.iter().flat_map(|table| self.snapshot.scan(&table.span(&()))) {
            let (key, stored) = record?;
            for entry in index_keys(&key, &stored)? {
                difference = difference.wrapping_add(mark(&entry, &key));
            }
            if records % RECORDS_PER_REPORT == 0 {
                self.watcher.advance("Checking the indexes", records, leaves);
            }
            records += 1;
        }
        if records != leaves {
            return self.blame_records_or_tree();
        }
        for entry in self.snapshot.scan(&Index::all()) {
            let (key, value) = entry?;
            difference = difference.wrapping_sub(mark(&key, &value));
        }
        self.watcher.advance("Checking the indexes", leaves, leaves);
        ensure!(difference == 0, "the indexes do not match the records; {REINDEX}");
        Ok(())
    }

    /// The migration builds the tree afresh, and adds whichever entries are missing.
    fn unmigrated_state(&self) -> anyhow::Result<()> {
        self.watcher.notice("Checking the records and the indexes");
        self.root()?;
        for entry in self.snapshot.scan(&Index::all()) {
            let (entry, key) = entry?;
            let called_for = self.snapshot.get(&key)?.map(|stored| index_keys(&key, &stored));
            let called_for: Result<_, Fault> = called_for.unwrap_or(Ok(Vec::new()));
            ensure!(called_for?.contains(&entry), "the indexes do not match the records; {REINDEX}");
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use daucus_genesis::sandbox;
    use daucus_runtime::value::Timestamp;

    use super::*;
    use crate::store::Writes;

    #[test]
    fn damage_to_any_column_is_found_and_reindexing_mends_only_what_is_derived() {
        let genesis = Genesis::new(sandbox::seeded(1, Timestamp::from_ms(1))).unwrap();
        let cases = [
            (Column::Indexes, Index::all(), "indexes do not match", true),
            (Column::Lookups, Span::under(Vec::new()), "cannot be looked up", true),
            (Column::Records, Table::Balance.span(&()), "the records hash to", false),
            (Column::Tree, Span::under(Vec::new()).reversed(), "tree is damaged", true),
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
            assert_eq!(store.reindex().is_ok() && store.check(&genesis).is_ok(), is_derived, "{expected}");
        }
    }

    #[test]
    fn a_reindexing_that_was_cut_short_is_no_damage() {
        let genesis = Genesis::new(sandbox::seeded(1, Timestamp::from_ms(1))).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path(), &genesis).unwrap();
        store.start_reindexing().unwrap();
        store.check(&genesis).unwrap();
    }

    #[test]
    fn a_stray_record_entry_or_node_is_found() {
        let genesis = Genesis::new(sandbox::seeded(1, Timestamp::from_ms(1))).unwrap();
        for (column, span, expected) in [
            (Column::Records, Table::Account.span(&()), "the records hash to"),
            (Column::Indexes, Index::all(), "indexes do not match"),
            (Column::Tree, Span::under(Vec::new()).reversed(), "tree is damaged"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let store = Store::open(folder.path(), &genesis).unwrap();
            let (key, value) = store.reader().entries(column, &span).next().unwrap().unwrap();
            let mut batch = Writes::new(&store);
            batch.set(column, &[&key[..], &[0]].concat(), Some(&value));
            batch.write().unwrap();
            assert!(store.check(&genesis).unwrap_err().to_string().contains(expected), "{expected}");
        }
    }
}
