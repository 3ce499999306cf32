//! One request for a page: what it asks for, and the snapshot that answers it.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeSet;
use std::fmt::Display;
use std::str::FromStr;

use daucus_rpc::ApiError;
use daucus_rpc::server::{Location, Page, Trail, View, registry};
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::chain::Receipt;
use daucus_runtime::state::{Entries, Fault, Index, Record, Span, State};
use daucus_runtime::value::Timestamp;
use http::Uri;

use crate::layout::{self, Screen};
use crate::{HTML, Rendered, links};

/// Up to this many revoked certificates are read at once, which spares a look-up for each line of each receipt.
const REVOKED_AT_ONCE: usize = 2_000;

pub fn invalid(reason: impl Display) -> ApiError {
    ApiError::InvalidParams { reason: reason.to_string() }
}

/// The `what` that someone has typed.
pub fn parsed<T: FromStr>(what: &str, text: &str) -> Rendered<T> {
    text.parse().map_err(|_| invalid(format_args!("“{text}” does not name any {what}")))
}

/// The number that ends a key, as a certificate's or a receipt's does.
pub fn number_ending(key: &[u8]) -> u64 {
    key.last_chunk().copied().map_or(0, u64::from_be_bytes)
}

/// The state, and the work that reading it has taken. Stepping to the next entry of an index counts as one.
struct Counted<'a> {
    state: &'a dyn State,
    work: Cell<usize>,
}

impl Counted<'_> {
    const LOOK_UP: usize = 12;
    const SEEK: usize = 24;

    fn count(&self, work: usize, value: Option<&Vec<u8>>) {
        self.work.set(self.work.get() + work + value.map_or(0, |value| value.len() / 128));
    }
}

impl State for Counted<'_> {
    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        self.state.get(key).inspect(|value| self.count(Self::LOOK_UP, value.as_ref()))
    }

    fn scan(&self, span: &Span) -> Entries<'_> {
        self.count(Self::SEEK, None);
        Box::new(self.state.scan(span).inspect(|entry| self.count(1, entry.as_ref().ok().map(|(_, value)| value))))
    }

    fn tree_node(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        self.state.tree_node(key)
    }
}

pub struct Request<'a> {
    pub view: &'a dyn View,
    pub uri: &'a Uri,
    /// Why the node may be out of date, if it may.
    pub staleness: Option<&'a str>,
    state: Counted<'a>,
    /// `None` if there are too many.
    revoked: OnceCell<Option<BTreeSet<u64>>>,
}

impl<'a> Request<'a> {
    pub fn new(view: &'a dyn View, uri: &'a Uri, staleness: Option<&'a str>) -> Self {
        Self {
            view,
            uri,
            staleness,
            state: Counted { state: view.state(), work: Cell::new(0) },
            revoked: OnceCell::new(),
        }
    }

    pub fn show(&self, screen: &Screen) -> Page {
        Page::new(HTML, layout::document(self, screen).into_string())
    }

    pub fn state(&self) -> &dyn State {
        &self.state
    }

    /// Says whether `work` has been spent on reading, from now on.
    pub fn allow(&self, work: usize) -> impl Fn() -> bool {
        let limit = self.state.work.get() + work;
        move || self.state.work.get() > limit
    }

    /// The record whose key is in the path.
    pub fn named<R: Record<Key: FromStr + Display>>(&self, key: &str) -> Rendered<R> {
        let noun = links::noun(R::TABLE);
        let key = parsed(&noun, key)?;
        self.record(&key)?.ok_or_else(|| ApiError::not_found(format_args!("{noun} {key}")))
    }

    pub fn record<R: Record>(&self, key: &R::Key) -> Rendered<Option<R>> {
        Ok(self.state().record(key)?)
    }

    /// A record that another one names.
    pub fn expect<R: Record>(&self, key: &R::Key) -> Rendered<R> {
        Ok(self.state().expect(key)?)
    }

    /// The first `most` records of a span.
    pub fn records<R: Record>(&self, span: &Span, most: usize) -> Rendered<Vec<R>> {
        self.state().records(span).take(most).map(|found| Ok(found?.1)).collect()
    }

    pub fn is_revoked(&self, certificate: CertificateId) -> Rendered<bool> {
        let all = self.revoked.get_or_init(|| {
            let entries = self.view.state().scan(&Index::RevokedCertificates.span(&())).take(REVOKED_AT_ONCE);
            let ids: Result<BTreeSet<_>, _> = entries.map(|entry| entry.map(|(key, _)| number_ending(&key))).collect();
            ids.ok().filter(|ids| ids.len() < REVOKED_AT_ONCE)
        });
        match all {
            Some(all) => Ok(all.contains(&certificate.0)),
            None => Ok(registry::is_revoked(self.state(), certificate)?),
        }
    }

    pub fn time_of(&self, at: Location) -> Rendered<Timestamp> {
        Ok(self.view.header(at.height)?.ok_or_else(|| ApiError::internal("a block is missing"))?.0.time)
    }

    /// The latest transaction on a trail, and its time.
    pub fn latest(&self, trail: Trail) -> Rendered<Option<(Timestamp, Receipt)>> {
        let at = self.view.trail(trail, None, true).next().transpose()?;
        at.map(|at| Ok((self.time_of(at)?, self.view.receipt(at)?))).transpose()
    }

    /// The parameters that are not blank, as a form leaves those that nobody filled in.
    pub fn pairs(&self) -> impl Iterator<Item = (String, String)> {
        let pairs = form_urlencoded::parse(self.uri.query().unwrap_or_default().as_bytes());
        pairs.map(|(name, value)| (name.into(), value.trim().to_owned())).filter(|(_, value)| !value.is_empty())
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.pairs().find(|(given, _)| given == name).map(|(_, value)| value)
    }

    pub fn parameter<T: FromStr>(&self, name: &str) -> Rendered<Option<T>> {
        self.text(name).map(|value| parsed(name, &value)).transpose()
    }

    /// Where in a list an earlier page left off.
    pub fn place<T: FromStr>(&self, name: &str) -> Rendered<Option<T>> {
        self.parameter(name)
            .map_err(|_| invalid("the link to this part of the list is damaged; start at its first page"))
    }

    /// This page's query, with one parameter set or taken away.
    pub fn with_parameter(&self, name: &str, value: Option<impl Display>) -> String {
        let others = self.pairs().filter(|(given, _)| given != name);
        links::query(others.chain(value.map(|value| (name.into(), value.to_string()))))
    }
}
