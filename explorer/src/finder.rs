//! Finding the records of a list, the latest first, for a bounded amount of reading.

use std::collections::BTreeSet;

use daucus_rpc::server::lists::RecordList;
use daucus_runtime::chain::{Counter, Series};
use daucus_runtime::state::{Fault, Index, Phrase, Record, Span, Table};
use daucus_runtime::value::Bytes;

use crate::{Rendered, Request};

/// What finding one page, or counting one list, may cost. It is about 12,000 index entries or 800 records.
pub const WORK: usize = 12_000;

/// Where to look. It must hold every match.
pub enum Source {
    /// Of a table or of its indexes, in the order of their keys.
    Spans(Vec<Span>),
    /// Of an index, from its first entry rather than its last.
    Ascending(Span),
    /// Those of the MassIDs in these spans of one of their indexes.
    CertificatesOf(Vec<Span>),
    /// The records with these keys.
    Keys(BTreeSet<Vec<u8>>),
}

impl From<Span> for Source {
    fn from(span: Span) -> Self {
        Self::Spans(vec![span])
    }
}

/// The index entries of the certificates of the MassID whose record has this key.
pub fn certificates_of(mass_id: &[u8]) -> Span {
    Span::under([&[Index::CertificatesByMassId as u8], &mass_id[1..]].concat())
}

/// A place in a list, and what is there.
struct Entry {
    cursor: Vec<u8>,
    found: Found,
}

enum Found {
    Stored(Vec<u8>),
    AtKey(Vec<u8>),
}

type Steps<'a> = Box<dyn Iterator<Item = Result<Entry, Fault>> + 'a>;

impl Source {
    /// The records that these index entries point at, if they are few enough to gather.
    pub fn gathered(
        request: &Request,
        spans: impl IntoIterator<Item = Rendered<Span>>,
    ) -> Rendered<Option<BTreeSet<Vec<u8>>>> {
        let is_spent = request.allow(WORK / 2);
        let mut keys = BTreeSet::new();
        for span in spans {
            for entry in request.state().scan(&span?).take_while(|_| !is_spent()) {
                keys.insert(entry?.1);
            }
            if is_spent() {
                return Ok(None);
            }
        }
        Ok(Some(keys))
    }

    /// The records of `table` whose names may hold `phrase`, unless each of its words is very common.
    pub fn named(request: &Request, table: Table, phrase: &Phrase) -> Rendered<Option<Self>> {
        const WORDS_TRIED: usize = 4;
        let mut fewest: Option<BTreeSet<_>> = None;
        for span in phrase.spans_by_word(table).take(WORDS_TRIED) {
            let keys = Self::gathered(request, [Ok(span), Ok(phrase.span_as_one_word(table))])?;
            fewest = fewest.into_iter().chain(keys).min_by_key(BTreeSet::len);
        }
        Ok(fewest.map(Self::Keys))
    }

    fn after<'a>(&'a self, request: &'a Request, cursor: Option<&'a [u8]>) -> Steps<'a> {
        let rest = move |span: &Span| {
            let span = cursor.into_iter().fold(span.clone().reversed(), Span::after);
            request.state().scan(&span)
        };
        match self {
            Self::Spans(spans) => Box::new(spans.iter().rev().flat_map(rest).map(|entry| {
                let (cursor, value) = entry?;
                let found = if Table::of(&cursor).is_some() { Found::Stored(value) } else { Found::AtKey(value) };
                Ok(Entry { cursor, found })
            })),
            Self::Ascending(span) => {
                let entries = request.state().scan(&cursor.into_iter().fold(span.clone(), Span::after));
                Box::new(entries.map(|entry| entry.map(|(cursor, key)| Entry { cursor, found: Found::AtKey(key) })))
            }
            Self::CertificatesOf(spans) => {
                Box::new(spans.iter().rev().flat_map(rest).flat_map(move |entry| match entry {
                    Err(fault) => Box::new(std::iter::once(Err(fault))) as Steps,
                    Ok((cursor, mass_id)) => {
                        let issued = certificates_of(&mass_id).reversed();
                        let entry = move |(_, key)| Entry { cursor: cursor.clone(), found: Found::AtKey(key) };
                        Box::new(request.state().scan(&issued).map(move |found| found.map(&entry)))
                    }
                }))
            }
            Self::Keys(keys) => {
                let rest = keys.iter().rev().skip_while(move |key| cursor.is_some_and(|cursor| key[..] >= *cursor));
                Box::new(rest.map(|key| Ok(Entry { cursor: key.clone(), found: Found::AtKey(key.clone()) })))
            }
        }
    }
}

/// How many records a list has.
#[derive(Clone, Copy)]
pub struct Count {
    pub found: usize,
    /// If not, there was too much to read, and there may be more.
    pub is_exact: bool,
}

type Test<'a, R> = Box<dyn Fn(&R) -> Rendered<bool> + 'a>;

pub struct Finder<'a, R> {
    request: &'a Request<'a>,
    source: Source,
    tests: Vec<Test<'a, R>>,
    /// What numbers the records, if the source has them all.
    series: Option<Series>,
}

impl<'a, R: Record> Finder<'a, R> {
    pub fn new(request: &'a Request<'a>, source: impl Into<Source>) -> Self {
        Self { request, source: source.into(), tests: Vec::new(), series: None }
    }

    /// Every record of a table, as `series` numbers them.
    pub fn all(request: &'a Request<'a>, series: Series) -> Self {
        Self::new(request, R::TABLE.span(&())).numbered_by(series)
    }

    pub fn numbered_by(self, series: Series) -> Self {
        Self { series: Some(series), ..self }
    }

    /// What a list of the API's has.
    pub fn of(request: &'a Request<'a>, list: impl RecordList<Item = R> + 'a) -> Self {
        let span = list.span().unwrap_or_else(|| R::TABLE.span(&()));
        Self::new(request, span).keeping(move |record| Ok(list.keeps(record, request.view.now())))
    }

    pub fn keeping(mut self, test: impl Fn(&R) -> Rendered<bool> + 'a) -> Self {
        self.tests.push(Box::new(test));
        self
    }

    /// Keeps those that pass `test`, if there is a filter.
    pub fn filter<F: 'a>(self, filter: Option<F>, test: impl Fn(&R, &F) -> Rendered<bool> + 'a) -> Self {
        match filter {
            Some(filter) => self.keeping(move |record| test(record, &filter)),
            None => self,
        }
    }

    fn read(&self, found: Found) -> Rendered<Option<R>> {
        let stored = match found {
            Found::Stored(stored) => stored,
            Found::AtKey(key) => {
                self.request.state().get(&key)?.ok_or_else(|| Fault::new("a listed record is missing"))?
            }
        };
        let record = R::from_stored(&stored)?;
        for test in &self.tests {
            if !test(&record)? {
                return Ok(None);
            }
        }
        Ok(Some(record))
    }

    /// About `rows` matches that follow `cursor`, and where to go on from if there may be more.
    pub fn page(&self, cursor: Option<&Bytes>, rows: usize) -> Rendered<(Vec<R>, Option<Bytes>)> {
        let is_spent = self.request.allow(WORK);
        let mut records = Vec::new();
        let mut reached = None;
        for entry in self.source.after(self.request, cursor.map(|cursor| &cursor.0[..])) {
            let Entry { cursor, found } = entry?;
            let record = self.read(found)?;
            let can_stop = reached.as_ref().is_some_and(|reached| *reached != cursor);
            if can_stop && (is_spent() || (records.len() >= rows && record.is_some())) {
                return Ok((records, reached.map(Bytes)));
            }
            records.extend(record);
            reached = Some(cursor);
        }
        Ok((records, None))
    }

    /// Gives `take` each match, until `work` is spent.
    pub fn each(&self, work: usize, mut take: impl FnMut(R) -> Rendered<()>) -> Rendered<Count> {
        self.tally(work, |found| Ok(self.read(found)?.map(&mut take).transpose()?.is_some()))
    }

    pub fn count(&self) -> Rendered<Count> {
        if !self.tests.is_empty() {
            return self.each(WORK, |_| Ok(()));
        }
        let Some(series) = self.series else { return self.tally(WORK, |_| Ok(true)) };
        let last = self.request.record::<Counter>(&series)?.map_or(0, |counter| counter.last);
        Ok(Count { found: last.try_into().unwrap_or(usize::MAX), is_exact: true })
    }

    fn tally(&self, work: usize, mut counts: impl FnMut(Found) -> Rendered<bool>) -> Rendered<Count> {
        let is_spent = self.request.allow(work);
        let mut found = 0;
        for entry in self.source.after(self.request, None) {
            if is_spent() {
                return Ok(Count { found, is_exact: false });
            }
            found += usize::from(counts(entry?.found)?);
        }
        Ok(Count { found, is_exact: true })
    }
}
