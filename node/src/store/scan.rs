//! Scanning the index, which leaps the [gaps](super::gaps) that deletions leave.

use std::ops::Range;

use daucus_runtime::state::{Fault, Span};
use rocksdb::{DBIterator, ErrorKind};

use super::gaps::after;
use super::layout::Column;
use super::reader::Reader;

/// Stepping over this many deleted entries costs about as much as starting a scan afresh.
const STEPS_WORTH_TAKING: u64 = 64;

type Found = (Box<[u8]>, Box<[u8]>);
type Entry = Result<(Vec<u8>, Vec<u8>), Fault>;

pub(super) struct IndexScan<'a> {
    reader: Reader<'a>,
    /// What has not been scanned yet.
    rest: Range<Vec<u8>>,
    descending: bool,
    /// It gives up at a long run of deleted entries.
    impatient: Option<DBIterator<'a>>,
}

impl<'a> IndexScan<'a> {
    pub fn new(reader: Reader<'a>, span: &Span) -> Self {
        let rest = span.start.clone()..span.end.clone();
        Self { reader, rest, descending: span.descending, impatient: None }
    }

    fn open(&self, most_steps: u64) -> DBIterator<'a> {
        let span = Span { start: self.rest.start.clone(), end: self.rest.end.clone(), descending: self.descending };
        self.reader.iterator(Column::Indexes, &span, most_steps)
    }

    /// Finds the next entry however far off it is, and notes the gap before it.
    fn cross(&mut self) -> Option<Entry> {
        let found = match self.open(0).next().transpose() {
            Ok(found) => found,
            Err(error) => return Some(Err(self.fail(error))),
        };
        let Range { start, end } = self.rest.clone();
        let gap = match &found {
            None => start..end,
            Some((key, _)) if self.descending => after(key)..end,
            Some((key, _)) => start..key.to_vec(),
        };
        self.reader.database.gaps.learn(gap, self.reader.seen);
        self.take(found)
    }

    fn take(&mut self, found: Option<Found>) -> Option<Entry> {
        match &found {
            None => self.rest = Range::default(),
            Some((key, _)) if self.descending => self.rest.end = key.to_vec(),
            Some((key, _)) => self.rest.start = after(key),
        }
        found.map(|(key, value)| Ok((key.into(), value.into())))
    }

    fn fail(&mut self, error: rocksdb::Error) -> Fault {
        self.rest = Range::default();
        self.reader.database.fault(error)
    }
}

impl Iterator for IndexScan<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while !self.rest.is_empty() {
            let mut iterator = self.impatient.take().unwrap_or_else(|| self.open(STEPS_WORTH_TAKING));
            match iterator.next().transpose() {
                Ok(found) => {
                    self.impatient = Some(iterator);
                    return self.take(found);
                }
                Err(error) if error.kind() != ErrorKind::Incomplete => return Some(Err(self.fail(error))),
                Err(_) if self.reader.database.gaps.narrow(&mut self.rest, self.descending, self.reader.seen) => {}
                Err(_) => return self.cross(),
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use daucus_genesis::{Genesis, sandbox};
    use daucus_runtime::chain::{Commit, Executed};
    use daucus_runtime::state::{Changes, Index, State};
    use daucus_runtime::value::Timestamp;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;
    use rocksdb::perf::{PerfContext, PerfMetric, PerfStatsLevel, set_perf_stats};

    use super::*;
    use crate::replica::Storage;
    use crate::store::{Store, Writer};

    fn span(descending: bool) -> Span {
        Span { descending, ..Index::HoldingsByAge.span(&u64::MAX) }
    }

    fn key(number: u32) -> Vec<u8> {
        [&span(false).start[..], &number.to_be_bytes()].concat()
    }

    /// Runs a test with a store, and a way to make the next block of nothing but some changes.
    fn with_a_store(test: impl FnOnce(&Store, Writer, &mut dyn FnMut(Changes) -> Executed)) {
        let genesis = Genesis::new(sandbox::seeded(1, Timestamp::from_ms(1))).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let mut block = genesis.block().clone();
        let store = Store::open(folder.path(), &genesis).unwrap();
        test(&store, Writer::new(store.clone()).unwrap(), &mut |changes| {
            block.block.header.height += 1;
            Executed { changes, ..block.clone() }
        });
    }

    #[test]
    fn a_run_of_deleted_entries_is_stepped_over_once_from_either_end() {
        with_a_store(|store, mut writer, block| {
            let mut commit = |changes| writer.commit(&block(changes), &Commit::default(), None, &mut |_| {}).unwrap();
            commit((0..=10_000).map(|number| (key(number), Some(vec![1]))).collect());
            commit((0..=10_000).filter(|number| *number != 5_000).map(|number| (key(number), None)).collect());
            set_perf_stats(PerfStatsLevel::EnableCount);
            let steps = |descending| {
                let mut counts = PerfContext::default();
                counts.reset();
                let (first, _) = store.snapshot().unwrap().scan(&span(descending)).next().unwrap().unwrap();
                assert_eq!(first, key(5_000));
                counts.metric(PerfMetric::InternalDeleteSkippedCount)
            };
            assert!(steps(false) >= 5_000 && steps(true) >= 5_000);
            commit(Changes::new());
            assert!(steps(false) < 200 && steps(true) < 200, "{} and {}", steps(false), steps(true));
        });
    }

    #[test]
    fn every_reader_sees_exactly_its_own_height_whatever_is_written_into_a_gap() {
        type Model = BTreeMap<Vec<u8>, Vec<u8>>;
        let check = |state: &dyn State, model: &Model, rng: &mut ChaCha8Rng| {
            let span = span(rng.random());
            let span = if rng.random() { span.after(&key(rng.random_range(0..2_000))) } else { span };
            let mut expected: Vec<_> = model.iter().filter(|(key, _)| (&span.start..&span.end).contains(key)).collect();
            if span.descending {
                expected.reverse();
            }
            let found: Vec<_> = state.scan(&span).map(Result::unwrap).collect();
            assert!(found.iter().map(|(key, value)| (key, value)).eq(expected));
        };
        with_a_store(|store, mut writer, block| {
            let mut rng = ChaCha8Rng::seed_from_u64(0);
            let mut model = Model::new();
            let mut snapshots = Vec::new();
            for _ in 0..150 {
                let start = rng.random_range(0..2_000);
                let is_deletion = rng.random_ratio(2, 3);
                let run =
                    (start..start + rng.random_range(0..600)).map(|it| (key(it), (!is_deletion).then(|| vec![1])));
                let changes: Changes = run.chain([(key(rng.random_range(0..2_000)), Some(vec![2]))]).collect();
                for (key, value) in changes.clone() {
                    match value {
                        Some(value) => model.insert(key, value),
                        None => model.remove(&key),
                    };
                }
                let mut meanwhile = |state: &dyn State| {
                    check(state, &model, &mut rng);
                    snapshots.iter().rev().take(3).for_each(|(snapshot, model)| check(snapshot, model, &mut rng));
                };
                writer.commit(&block(changes), &Commit::default(), None, &mut meanwhile).unwrap();
                snapshots.push((store.snapshot().unwrap(), model.clone()));
                check(&writer, &model, &mut rng);
                snapshots.iter().rev().take(3).for_each(|(snapshot, model)| check(snapshot, model, &mut rng));
            }
        });
    }
}
