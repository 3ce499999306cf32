//! What is wrong with a file, and where.

use std::collections::HashMap;
use std::fmt;

use serde::Serialize;

use crate::words::counted;
use crate::{Advice, Advised};

const SHOWN_OF_A_KIND: usize = 3;
const KINDS_SHOWN: usize = 50;

/// One thing that is wrong with a file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Counted from 1.
    pub line: usize,
    /// Our name for the column or, if the file has another, its own. Absent if it is with the line as a whole.
    pub column: Option<String>,
    /// What is wrong there.
    pub message: Advised,
}

impl Problem {
    pub(crate) fn of_line(line: usize, message: impl Into<Advised>) -> Self {
        Self { line, column: None, message: message.into() }
    }

    pub(crate) fn of_cell(line: usize, column: &str, message: impl Into<Advised>) -> Self {
        Self { column: Some(column.into()), ..Self::of_line(line, message) }
    }

    pub(super) fn without_line(&self) -> String {
        self.column.iter().fold(self.message.to_string(), |message, column| format!("{column}: {message}"))
    }

    /// What is the same for two problems that differ only in their figures and in what they quote.
    fn kind(&self) -> (Option<&str>, String) {
        let message = self.message.to_string();
        let words = message.split('"').step_by(2).flat_map(|unquoted| unquoted.split(' '));
        (self.column.as_deref(), words.filter(|word| !word.contains(|c: char| c.is_ascii_digit())).collect())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        self.column.iter().try_for_each(|column| write!(f, ", column {}", column.escape_debug()))?;
        write!(f, ": {}", self.message)
    }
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

    /// What the file was called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The problems, a line each. After the first few of a kind, the rest are summed up.
    pub fn summary(&self) -> String {
        let mut kinds: Vec<Vec<&Problem>> = Vec::new();
        let mut places = HashMap::new();
        for problem in &self.problems {
            let place = *places.entry(problem.kind()).or_insert(kinds.len());
            kinds.resize(kinds.len().max(place + 1), Vec::new());
            kinds[place].push(problem);
        }
        let mut lines = Vec::new();
        for alike in kinds.iter().take(KINDS_SHOWN) {
            let (shown, rest) =
                alike.split_at(if alike.len() > SHOWN_OF_A_KIND + 1 { SHOWN_OF_A_KIND } else { alike.len() });
            lines.extend(shown.iter().map(|problem| format!("\n  {problem}")));
            if let [first, .., last] = rest {
                lines.push(format!(
                    "\n    and {} more like these, from line {} to line {}",
                    rest.len(),
                    first.line,
                    last.line
                ));
            }
        }
        if kinds.len() > KINDS_SHOWN {
            lines.push(format!("\n  and {} of problem", counted(kinds.len() - KINDS_SHOWN, "more kind")));
        }
        lines.concat()
    }

    pub(crate) fn unless_none(name: impl fmt::Display, mut problems: Vec<Problem>) -> Result<(), Self> {
        problems.sort_by_key(|problem| problem.line);
        if problems.is_empty() { Ok(()) } else { Err(Self { name: name.to_string(), problems }) }
    }
}

impl fmt::Display for BadFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} has {}, so nothing was sent:{}",
            self.name,
            counted(self.problems.len(), "problem"),
            self.summary()
        )
    }
}

/// Enough of a cell to recognise it by, safe to print.
pub(super) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
