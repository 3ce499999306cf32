//! Changes laid over a state that they have not yet been applied to.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::{Changes, Entries, Fault, Span, State, TreeUpdate};

/// A state as it would be after some changes.
pub struct Overlay<'a> {
    base: &'a dyn State,
    changes: Cow<'a, Changes>,
    /// What the changes do to the tree, once that has been worked out.
    tree: Option<&'a TreeUpdate>,
}

impl<'a> Overlay<'a> {
    /// With no changes yet.
    pub fn new(base: &'a dyn State) -> Self {
        Self { base, changes: Cow::default(), tree: None }
    }

    /// The state that a block leaves. It reads the same whether or not `base` has that block yet.
    pub(crate) fn after(base: &'a dyn State, changes: &'a Changes, tree: &'a TreeUpdate) -> Self {
        Self { base, changes: Cow::Borrowed(changes), tree: Some(tree) }
    }
}

impl State for Overlay<'_> {
    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        match self.changes.get(key) {
            Some(changed) => Ok(changed.clone()),
            None => self.base.get(key),
        }
    }

    fn scan(&self, span: &Span) -> Entries<'_> {
        scan_through(&self.changes, self.base, span)
    }

    fn tree_node(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        match self.tree.and_then(|tree| tree.nodes.get(key)) {
            Some(changed) => Ok(Some(changed.clone())),
            None => self.base.tree_node(key),
        }
    }
}

pub(super) fn scan_through<'a>(changes: &'a Changes, base: &'a dyn State, span: &Span) -> Entries<'a> {
    let descending = span.descending;
    let mut below = base.scan(span).peekable();
    let mut above = span.over(changes).peekable();
    Box::new(std::iter::from_fn(move || {
        loop {
            let order = match (below.peek(), above.peek()) {
                (Some(Err(_)), _) | (_, None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
                (Some(Ok((old, _))), Some((new, _))) if descending => (*new).cmp(old),
                (Some(Ok((old, _))), Some((new, _))) => old.cmp(new),
            };
            match order {
                Ordering::Less => return below.next(),
                Ordering::Equal => drop(below.next()),
                Ordering::Greater => {}
            }
            if let (key, Some(value)) = above.next()? {
                return Some(Ok((key.clone(), value.clone())));
            }
        }
    }))
}
