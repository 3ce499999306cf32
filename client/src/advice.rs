//! What a user can do about an error. A command line, a form and an API each have their own way to say it.

use std::fmt;

/// A way out of an error. It displays in words that name no flag or field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// Set [`Conventions::decimal`](crate::table::Conventions::decimal).
    NameDecimalMark,
    /// Set [`Conventions::date_order`](crate::table::Conventions::date_order).
    NameDateOrder,
    /// Set [`Conventions::encoding`](crate::table::Conventions::encoding).
    NameEncoding,
    /// Set [`Conventions::sheet`](crate::table::Conventions::sheet).
    NameSheet,
    /// Draft a map of the file's columns, and read it with [`Conventions::with_map`](crate::table::Conventions::with_map).
    GiveMap,
    /// Say whether the credits of forest projects that have no label are reductions or removals.
    NameBenefit,
    /// Import again, with a reason for amending what the chain says.
    Amend,
    /// See that the zone and the other conventions are right, and then allow most of the file to be amended.
    AmendMost,
    /// Import again, naming the batch as one to replace.
    Replace,
    /// Have an operator revoke the batch, and then replace it.
    RevokeAndReplace,
    /// Send the same order under the same reference.
    Resume,
    /// Put back what was changed in the parts that are done, or send only what is left under a new reference.
    KeepWhatIsDone,
    /// An unsigned transaction can take only this many units.
    FewerAtOnce(u64),
    /// Look at the open offers, some of which may be of a collection.
    SeeOffers,
    /// Use another folder, or write the proofs of the tree that is in this one.
    FinishReserves,
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NameDecimalMark => f.write_str("say whether the decimal mark is a point or a comma"),
            Self::NameDateOrder => f.write_str("say whether the day or the month comes first"),
            Self::NameEncoding => f.write_str("name its encoding"),
            Self::NameSheet => f.write_str("name the one to read"),
            Self::GiveMap => f.write_str("if its columns have other names, give a map of them"),
            Self::NameBenefit => f.write_str("say which such credits are"),
            Self::Amend => f.write_str("if the file is right, give a reason for amending"),
            Self::AmendMost => {
                f.write_str("see that it is the right file, in the right time zone, and then allow that")
            }
            Self::Replace => f.write_str("if the file is right, name the batch as one to replace"),
            Self::RevokeAndReplace => {
                f.write_str("if the file is right, have an operator revoke the batch, and replace it")
            }
            Self::Resume => f.write_str("send the same order under the same reference to finish"),
            Self::KeepWhatIsDone => f.write_str("put that back as it was, or give only what is left a new reference"),
            Self::FewerAtOnce(most) => write!(f, "only one can be left unsigned, so do {most} or fewer at a time"),
            Self::SeeOffers => f.write_str("look at the open offers, and at their collections"),
            Self::FinishReserves => f.write_str("name a new folder, or write the proofs of the tree that is there"),
        }
    }
}

/// What is wrong and, if there is one, the way out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Advised {
    trouble: String,
    advice: Option<Advice>,
}

impl Advice {
    pub(crate) fn about(self, trouble: impl fmt::Display) -> Advised {
        Advised { trouble: trouble.to_string(), advice: Some(self) }
    }
}

impl Advised {
    /// The way out, unless it has been worded already.
    pub fn advice(&self) -> Option<Advice> {
        self.advice
    }

    /// Puts the advice in the caller's own words.
    pub fn word_with(&mut self, words: impl Fn(Advice) -> String) {
        if let Some(advice) = self.advice.take() {
            self.trouble = format!("{}; {}", self.trouble, words(advice));
        }
    }
}

impl From<String> for Advised {
    fn from(trouble: String) -> Self {
        Self { trouble, advice: None }
    }
}

impl From<&str> for Advised {
    fn from(trouble: &str) -> Self {
        trouble.to_owned().into()
    }
}

impl fmt::Display for Advised {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.advice {
            Some(advice) => write!(f, "{}; {advice}", self.trouble),
            None => f.write_str(&self.trouble),
        }
    }
}

impl serde::Serialize for Advised {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
