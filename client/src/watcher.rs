//! Telling whoever waits how long work is going.

use crate::Advised;

/// Hears how some work is going. Each method may be left to do nothing.
pub trait Watcher: Sync {
    /// Something that a person would want to know, and that stops nothing.
    fn notice(&self, _text: &str) {}

    /// Something that stops nothing, and that a person must not miss.
    fn warn(&self, trouble: Advised) {
        self.notice(&trouble.to_string());
    }

    /// `done` of the `total` units of the work called `what` are done.
    fn advance(&self, _what: &'static str, _done: u64, _total: u64) {}
}

/// For when nobody is watching.
pub struct Silence;

impl Watcher for Silence {}
