//! What is wrong with a file, and where.

use std::fmt;

use serde::Serialize;

use crate::words::counted;
use crate::{Advice, Advised};

/// One thing that is wrong with a file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Counted from 1.
    pub line: usize,
    /// Absent if it is with the line as a whole.
    pub column: Option<&'static str>,
    /// What is wrong there.
    pub message: Advised,
}

/// A file that cannot be used, with all that is wrong with it.
#[derive(Debug, thiserror::Error)]
pub struct BadFile {
    name: String,
    /// In the order of their lines.
    pub problems: Vec<Problem>,
}

impl BadFile {
    /// Puts the advice on each problem in the caller's own words.
    pub fn word_with(&mut self, words: impl Fn(Advice) -> String) {
        for problem in self.problems.iter_mut() {
            problem.message.word_with(&words);
        }
    }

    pub(crate) fn unless_none(name: impl fmt::Display, mut problems: Vec<Problem>) -> Result<(), Self> {
        problems.sort_by_key(|problem| problem.line);
        if problems.is_empty() { Ok(()) } else { Err(Self { name: name.to_string(), problems }) }
    }
}

impl fmt::Display for BadFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} has {}, so nothing was sent:", self.name, counted(self.problems.len(), "problem"))?;
        self.problems.iter().try_for_each(|Problem { line, column, message }| match column {
            Some(column) => write!(f, "\n  line {line}, column {column}: {message}"),
            None => write!(f, "\n  line {line}: {message}"),
        })
    }
}

/// Enough of a cell to recognise it by, safe to print.
pub(super) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
