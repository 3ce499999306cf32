//! Runs the target that `DAUCUS_FUZZ` names, starting from its samples. `scripts/fuzz.sh` calls it.

#![no_main]
#![allow(clippy::unwrap_used, reason = "a fuzzer fails by panicking")]

use std::path::PathBuf;
use std::sync::LazyLock;

use daucus_fuzz::{Parser, TARGETS};

static PARSER: LazyLock<Parser> = LazyLock::new(|| {
    let wanted = std::env::var("DAUCUS_FUZZ").unwrap();
    TARGETS.iter().find(|(name, _)| *name == wanted).unwrap().1()
});

libfuzzer_sys::fuzz_target!(
    init: {
        let corpus = PathBuf::from(std::env::var_os("DAUCUS_CORPUS").unwrap());
        for (sample, number) in PARSER.samples.iter().zip(1..) {
            std::fs::write(corpus.join(format!("sample-{number}")), sample).unwrap();
        }
    },
    |input: &[u8]| {
        (PARSER.accepts)(input);
    }
);
