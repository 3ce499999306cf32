//! Each parser that Daucus wrote, as a fuzzer's target. No input may make one panic, hang or use much memory, and each
//! asserts what else must hold of what it accepts.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a fuzzer fails by panicking")]

mod chain;
mod files;
mod peers;
mod servers;
mod site;
mod tables;
mod values;

use std::path::{Path, PathBuf};

/// Says whether an input was accepted.
pub type Verdict = Box<dyn Fn(&[u8]) -> bool + Send + Sync>;

/// A parser, made ready.
pub struct Parser {
    /// Good inputs, to start from.
    pub samples: Vec<Vec<u8>>,
    /// Gives it one input.
    pub accepts: Verdict,
}

/// A name, and how to make its parser ready.
pub type Target = (&'static str, fn() -> Parser);

/// `scripts/fuzz.sh` reads the names from here.
pub const TARGETS: &[Target] = &[
    ("values", values::values),
    ("transactions", chain::transactions),
    ("actions", chain::actions),
    ("state-proofs", chain::state_proofs),
    ("messages", peers::messages),
    ("frames", peers::frames),
    ("voting-state", files::voting_state),
    ("proof-files", files::proofs),
    ("small-files", files::small_files),
    ("tables", tables::tables),
    ("plans", tables::plans),
    ("rpc", servers::rpc),
    ("explorer", servers::explorer),
    ("gateway", servers::gateway),
];

impl Parser {
    fn new(
        samples: impl IntoIterator<Item = impl Into<Vec<u8>>>,
        accepts: impl Fn(&[u8]) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self { samples: samples.into_iter().map(Into::into).collect(), accepts: Box::new(accepts) }
    }

    /// Several as one. An input's first byte says which of them the rest is for.
    fn one_of(parsers: impl IntoIterator<Item = Self>) -> Self {
        let parsers: Vec<_> = parsers.into_iter().collect();
        let marked = |(parser, place): (&Self, u8)| {
            Vec::from_iter(parser.samples.iter().map(|sample| [&[place], &sample[..]].concat()))
        };
        let samples: Vec<_> = parsers.iter().zip(0..).flat_map(marked).collect();
        Self::new(samples, move |input| {
            input
                .split_first()
                .is_some_and(|(place, rest)| (parsers[usize::from(*place) % parsers.len()].accepts)(rest))
        })
    }

    fn of_text(
        samples: impl IntoIterator<Item = impl Into<Vec<u8>>>,
        accepts: impl Fn(&str) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self::new(samples, move |input| std::str::from_utf8(input).is_ok_and(&accepts))
    }

    /// For one that reads a file, which gets this name.
    fn of_file(
        name: &'static str,
        samples: impl IntoIterator<Item = impl Into<Vec<u8>>>,
        accepts: impl Fn(&Path) -> bool + Send + Sync + 'static,
    ) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self::new(samples, move |input| {
            let path = folder.path().join(name);
            std::fs::write(&path, input).unwrap();
            accepts(&path)
        })
    }
}

fn in_repository(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "..", path].iter().collect()
}

fn golden(name: &str) -> PathBuf {
    in_repository(&format!("tests/golden/2/{name}"))
}

fn read(path: PathBuf) -> Vec<u8> {
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Or the fuzzer would start from nothing, or could tell nothing apart.
    #[test]
    fn each_target_accepts_its_samples_and_refuses_rubbish() {
        let mut faults = Vec::new();
        for (name, make) in TARGETS {
            let Parser { samples, accepts } = make();
            let refused = samples.iter().filter(|sample| !accepts(sample));
            faults.extend(refused.map(|sample| format!("{name} refuses {:.200}", sample.escape_ascii().to_string())));
            assert!(!samples.is_empty() && !accepts(&[0xff; 99]), "{name}");
        }
        assert_eq!(faults, [""; 0]);
    }
}
