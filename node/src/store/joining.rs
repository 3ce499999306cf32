//! The database's part in [joining](crate::join): keeping what is fetched, and serving it to others.

use daucus_rpc::server::View;
use daucus_runtime::chain::{CertifiedBlock, Commit, Header, Receipt, ValidatorSet};
use daucus_runtime::state::{Fault, State};
use rocksdb::WriteOptions;

use super::layout::{Column, Key};
use super::{Snapshot, Writer, Writes};
use crate::join::{Anchor, Archive, Change, Intake, OldBlock, Standing};

const STATE: [Column; 3] = [Column::Records, Column::Indexes, Column::Tree];

impl Writer {
    /// Makes a synced write that leaves the database with this standing, and forgets what it knew of the state.
    fn start_afresh(&mut self, standing: Standing, fill: impl FnOnce(&mut Writes)) -> Result<(), Fault> {
        self.fetched.settle(&self.store)?;
        let mut batch = Writes::new(&self.store);
        fill(&mut batch);
        batch.put_standing(standing);
        batch.write()?;
        self.standing = standing;
        self.forget_the_state()
    }
}

impl Writes<'_> {
    fn put_standing(&mut self, standing: Standing) {
        match standing {
            Standing::Whole => self.set(Key::Standing.column(), &Key::Standing.bytes(), None),
            _ => self.put(Key::Standing, &standing),
        }
    }
}

impl Intake for Writer {
    fn standing(&self) -> Standing {
        self.standing
    }

    fn aim_at(&mut self, height: u64, is_mixed: bool) -> Result<(), Fault> {
        let is_first = self.standing == Standing::Whole;
        self.start_afresh(Standing::FetchingState { height, is_mixed }, |batch| {
            STATE.into_iter().filter(|_| is_first).for_each(|column| batch.clear(column));
        })
    }

    fn inspect(&self, look: &mut dyn FnMut(&dyn State) -> Result<(), Fault>) -> Result<(), Fault> {
        look(&self.store.reader())
    }

    fn add_state(&mut self, changes: Vec<Change>, nodes: Vec<(Vec<u8>, Vec<u8>)>) -> Result<(), Fault> {
        self.fetched.add(&self.store, changes, nodes)
    }

    fn finish_state(&mut self, Anchor { header, commit, changes }: &Anchor) -> Result<(), Fault> {
        self.fetched.settle(&self.store)?;
        let successors: ValidatorSet = (&self.store.reader() as &dyn State).expect(&())?;
        self.start_afresh(Standing::lacking(header.height, header.hash()), |batch| {
            for (header, commit, successors) in changes {
                batch.put(Key::Header(header.height), &(header, commit));
                batch.put_validators(header.height, successors);
            }
            if header.next_validators != header.validators {
                batch.put_validators(header.height, &successors);
            }
            batch.put(Key::Header(header.height), &(header, commit));
            batch.put(Key::Tip, header);
        })?;
        self.store.0.acknowledge(header.height)
    }

    fn abandon_state(&mut self) -> Result<(), Fault> {
        let genesis = self.store.1.clone();
        self.start_afresh(Standing::Whole, |batch| {
            STATE.into_iter().for_each(|column| batch.clear(column));
            batch.add_changes(&genesis.block.changes);
            batch.add_nodes(&genesis.block.tree.nodes);
        })
    }

    fn add_blocks(&mut self, blocks: &[OldBlock]) -> Result<(), Fault> {
        let Some(earliest) = blocks.last().map(OldBlock::header) else { return Ok(()) };
        let standing = Standing::lacking(earliest.height.saturating_sub(1), earliest.parent);
        let mut batch = Writes::new(&self.store);
        for OldBlock { certified: CertifiedBlock { block, commit }, receipts, successors, .. } in blocks {
            batch.add_history(block, commit, receipts);
            successors.iter().for_each(|set| batch.put_validators(block.header.height, set));
        }
        batch.put_standing(standing);
        batch.write_with(&WriteOptions::default())?;
        self.standing = standing;
        Ok(())
    }
}

impl Archive for Snapshot<'_> {
    fn state(&self) -> &dyn State {
        View::state(self)
    }

    fn height(&self) -> u64 {
        self.tip().height
    }

    fn header(&self, height: u64) -> Result<Option<(Header, Commit)>, Fault> {
        self.reader().decoded(Key::Header(height))
    }

    fn block(&self, height: u64) -> Result<Option<(CertifiedBlock, Vec<Receipt>)>, Fault> {
        self.reader().block(height)?.map(|block| Ok((block, self.receipts(height)?))).transpose()
    }

    fn validator_changes(&self) -> Result<Vec<(u64, ValidatorSet)>, Fault> {
        View::validator_changes(self)
    }
}

#[cfg(test)]
mod tests {
    use daucus_genesis::Genesis;
    use daucus_rpc::server::{Topic, Trail};
    use daucus_runtime::state::{Chunk, Span, Walk};
    use daucus_runtime::value::{Hash, PublicKey, decode};

    use super::*;
    use crate::join::{Desk, Question};
    use crate::replica::Storage;
    use crate::store::tests::{first_format, golden};
    use crate::store::{Store, index_keys};

    fn ask<T: borsh::BorshDeserialize>(source: &Store, question: Question) -> T {
        let piece = Desk::default().answer(PublicKey([0; 32]), question, 0, || source.snapshot()).unwrap();
        decode(&piece.bytes.0).unwrap()
    }

    fn fetch_state(source: &Store, writer: &mut Writer) -> Anchor {
        let anchor: Anchor = ask(source, Question::Anchor { least_height: 1 });
        writer.aim_at(anchor.header.height, false).unwrap();
        let walk = Walk::new(anchor.header.state_root);
        let (chunk, _) = Chunk::of(&source.snapshot().unwrap(), &walk.wanted(), usize::MAX).unwrap();
        let (_, opened) = walk.take(chunk).unwrap();
        let mut changes = Vec::new();
        for (key, stored) in opened.records {
            changes.extend(index_keys(&key, &stored).unwrap().into_iter().map(|entry| (entry, Some(key.clone()))));
            changes.push((key, Some(stored)));
        }
        writer.add_state(changes, opened.nodes).unwrap();
        writer.fetched.settle(&writer.store).unwrap();
        anchor
    }

    /// Runs a test with the golden chain's database, and a new one.
    fn with_two(test: impl FnOnce(&Genesis, &Store, &Store)) {
        let genesis = Genesis::read(&golden("genesis.json")).unwrap();
        let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
        drop(first_format(folders[0].path()));
        let [source, store] = folders.each_ref().map(|folder| Store::open(folder.path(), &genesis).unwrap());
        test(&genesis, &source, &store);
    }

    #[test]
    fn part_of_a_state_is_never_shown_and_can_be_given_up() {
        with_two(|genesis, source, store| {
            let accounts = |state: &dyn State| state.scan(&Span::under(vec![12])).collect::<Vec<_>>();
            fetch_state(source, &mut Writer::new(store.clone()).unwrap());
            let mut restarted = Writer::new(store.clone()).unwrap();
            assert_ne!(accounts(&store.reader()), accounts(&genesis.state().0));
            assert_eq!(accounts(store.view().unwrap().state()), accounts(&genesis.state().0));
            assert_eq!(accounts(restarted.state()), accounts(&genesis.state().0));
            assert!(store.check(genesis).unwrap_err().to_string().contains("only part of the state"));

            restarted.abandon_state().unwrap();
            assert_eq!(store.check(genesis).unwrap().height, 0);
        });
    }

    #[test]
    fn until_it_has_the_old_blocks_it_says_so_and_gives_no_half_answer() {
        with_two(|genesis, source, store| {
            let mut writer = Writer::new(store.clone()).unwrap();
            let anchor = fetch_state(source, &mut writer);
            writer.finish_state(&anchor).unwrap();
            let blocks: Vec<OldBlock> = ask(source, Question::Blocks { last: anchor.header.height, bytes: u32::MAX });
            let (later, earlier) = blocks.split_at(blocks.len() / 2);
            let receipt = earlier.iter().find_map(|block| block.receipts.first()).unwrap();
            let trail = Trail::Topic(Topic::Account(receipt.sender.unwrap()));
            let history = |store: &Store, descending| {
                store.view().unwrap().trail(trail, None, descending).collect::<Result<Vec<_>, _>>()
            };

            for some in [&[], later] {
                writer.add_blocks(some).unwrap();
                let view = store.view().unwrap();
                let gap = Fault::not_yet(format_args!(
                    "it lacks blocks 1 to {}, and is fetching them",
                    blocks.len() - some.len()
                ));
                assert_eq!(view.block(1), Err(gap.clone()));
                assert_eq!(view.receipts(1), Err(gap.clone()));
                assert_eq!(view.locate(&receipt.transaction), Err(gap.clone()));
                assert_eq!([history(store, false), history(store, true)], [Err(gap.clone()), Err(gap)]);
                assert_eq!(store.check(genesis).unwrap(), anchor.header);
            }
            store.reindex().unwrap();
            writer.add_blocks(earlier).unwrap();
            assert_eq!(history(store, true), Ok(history(source, true).unwrap()));
            assert_eq!(store.view().unwrap().locate(&Hash::ZERO), Ok(None));
            assert_eq!(store.check(genesis).unwrap(), anchor.header);
        });
    }
}
