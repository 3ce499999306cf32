//! The `daucus` command. It parses, signs and prints; every rule of the ledger is in the runtime.

mod app;
mod arguments;
mod batches;
mod commands;
mod exit;
mod index;
mod keystore;
mod names;
mod pdf;
mod report;
mod sending;
mod signals;
mod table;

use std::process::ExitCode;

use clap::Parser;
use commands::Cli;

/// Execution makes many small allocations, and the system's allocator is slower at those.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return exit::for_arguments(&error),
    };
    let as_json = cli.options.json;
    // Dropping the runtime waits for its threads. RocksDB aborts the process if one is still using it at the exit.
    let outcome = tokio::runtime::Runtime::new().map_err(Into::into).and_then(|runtime| runtime.block_on(cli.run()));
    exit::conclude(outcome, as_json)
}
