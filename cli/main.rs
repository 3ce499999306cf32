//! The `daucus` command. It parses, calls and prints: the ledger's rules are in the runtime, and a client's work is
//! in `daucus-client`.

mod app;
mod arguments;
mod commands;
mod console;
mod conventions;
mod evidence;
mod exit;
mod keystore;
mod names;
mod output;
mod printout;
mod sending;
mod signals;
mod skipping;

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
