//! What is wrong with a file, and where.

use std::fmt;

use serde::Serialize;

use crate::report::counted;

#[derive(Clone, Debug, Serialize)]
pub struct Problem {
    pub line: usize,
    pub column: Option<&'static str>,
    pub message: String,
}

#[derive(Debug, thiserror::Error)]
pub struct BadFile {
    name: String,
    pub problems: Vec<Problem>,
}

impl BadFile {
    pub fn unless_none(name: impl fmt::Display, mut problems: Vec<Problem>) -> Result<(), Self> {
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
