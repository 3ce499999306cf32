//! Telling whoever waits how long work is going.

/// Hears how some work is going. Each method may be left to do nothing.
pub trait Watcher: Sync {
    /// Something that a person would want to know, and that stops nothing.
    fn notice(&self, _text: &str) {}

    /// `done` of the `total` units of the work called `what` are done.
    fn advance(&self, _what: &'static str, _done: u64, _total: u64) {}
}

/// For when nobody is watching.
pub struct Silence;

impl Watcher for Silence {}
