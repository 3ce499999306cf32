//! Notices and progress bars. They go to standard error, where they cannot mix with the result.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use daucus_client::{Advised, Watcher};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub struct Console {
    is_quiet: bool,
    /// Of the work that is under way.
    bar: Mutex<Option<ProgressBar>>,
}

impl Console {
    pub fn new(is_quiet: bool) -> Self {
        Self { is_quiet, bar: Mutex::default() }
    }

    /// Shows only on a terminal.
    pub fn bar(&self, what: &'static str, total: u64) -> ProgressBar {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len}, {eta} left");
        let bar = if self.is_quiet { ProgressBar::hidden() } else { ProgressBar::new(total) };
        bar.with_style(style.expect("the template is well formed"))
            .with_message(what)
            .with_finish(ProgressFinish::AndClear)
    }
}

impl Watcher for Console {
    fn notice(&self, text: &str) {
        if !self.is_quiet {
            writeln!(std::io::stderr(), "{text}").ok();
        }
    }

    fn warn(&self, mut trouble: Advised) {
        trouble.word_with(crate::exit::in_flags);
        writeln!(std::io::stderr(), "warning: {trouble}").ok();
    }

    fn advance(&self, what: &'static str, done: u64, total: u64) {
        let mut bar = self.bar.lock().unwrap_or_else(PoisonError::into_inner);
        if done < total {
            bar.get_or_insert_with(|| self.bar(what, total)).set_position(done);
        } else {
            *bar = None;
        }
    }
}
