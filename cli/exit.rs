//! How the command ends: what it prints last, and its exit code.

use std::io::Write;
use std::process::ExitCode;

use clap::error::ErrorKind;
use daucus_client::sending::Refused;
use daucus_client::table::BadFile;
use daucus_client::{Advice, Advised};
use daucus_node::replica::Halt;
use daucus_rpc::ClientError;
use serde_json::{Value, json};

use crate::printout::Printout;

const FAILED: u8 = 1;
const WRONG_USAGE: u8 = 2;
/// A node stopped for a reason that starting it again will not cure.
const NEEDS_AN_OPERATOR: u8 = 3;

/// A mistake in the command line that only shows once it is being carried out.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// A folder or file that a node will never be able to start from as it is.
#[derive(Debug, thiserror::Error)]
#[error("the node cannot start")]
pub struct CannotStart;

pub fn for_arguments(error: &clap::Error) -> ExitCode {
    error.print().ok();
    ExitCode::from(match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => 0,
        // The command was well formed, and its value is refused, as the chain would refuse it.
        ErrorKind::ValueValidation => FAILED,
        _ => WRONG_USAGE,
    })
}

pub fn conclude(outcome: anyhow::Result<Printout>, as_json: bool) -> ExitCode {
    let (report, error) = match outcome.map_err(with_flags_named) {
        Ok(mut report) => {
            let error = report.failure.take();
            (report, error)
        }
        Err(error) => (Printout::new(&json!({ "error": describe(&error) }), ""), Some(error)),
    };
    let output = if as_json { &report.json } else { report.text.trim_end() };
    let printed = if output.is_empty() { Ok(()) } else { writeln!(std::io::stdout(), "{output}") };
    // A reader that has seen enough, such as `head`, is no failure.
    let unprinted = printed.err().filter(|error| error.kind() != std::io::ErrorKind::BrokenPipe);
    let Some(error) = error.or(unprinted.map(Into::into)) else { return ExitCode::SUCCESS };

    writeln!(std::io::stderr(), "error: {error:#}").ok();
    ExitCode::from(if error.is::<Usage>() {
        WRONG_USAGE
    } else if error.is::<CannotStart>() || error.downcast_ref().is_some_and(Halt::is_permanent) {
        NEEDS_AN_OPERATOR
    } else {
        FAILED
    })
}

/// Puts the library's advice in terms of the command line.
fn with_flags_named(mut error: anyhow::Error) -> anyhow::Error {
    if let Some(file) = error.downcast_mut::<BadFile>() {
        file.word_with(in_flags);
    } else if let Some(advised) = error.downcast_mut::<Advised>() {
        advised.word_with(in_flags);
    }
    error
}

pub fn in_flags(advice: Advice) -> String {
    match advice {
        Advice::NameDecimalMark => "say which with --decimal point or --decimal comma".into(),
        Advice::NameDateOrder => "say which with --date-order dmy or --date-order mdy".into(),
        Advice::NameEncoding => "name its encoding with --encoding".into(),
        Advice::NameSheet => "pick one with --sheet".into(),
        Advice::GiveMap => "if its columns have other names, draft a --map with `daucus massid map FILE`".into(),
        Advice::NameBenefit => "say which with --unlabelled reduction or --unlabelled removal".into(),
        Advice::Amend => "if the file is right, add --amend --reason TEXT".into(),
        Advice::AmendMost => "see that it is the right file, with the right --timezone; if so, add --amend-most".into(),
        Advice::Replace => "if the file is right, add --replace TICKET --reason TEXT".into(),
        Advice::RevokeAndReplace => {
            "if the file is right, have an operator revoke it, and add --replace TICKET --reason TEXT".into()
        }
        Advice::Resume => "run the same command with the same --reference to finish".into(),
        Advice::FewerAtOnce(most) => format!("--unsigned writes one, so do {most} or fewer at a time"),
        Advice::SeeOffers => "`daucus offer list` shows them, and --collection picks a collection's".into(),
        Advice::FinishReserves => "name a new folder, or finish with `reserves proofs`".into(),
        other => other.to_string(),
    }
}

/// The error for a program to read.
fn describe(error: &anyhow::Error) -> Value {
    let mut described = json!({ "message": format!("{error:#}") });
    if let Some(refused) = error.downcast_ref::<Refused>() {
        described["code"] = refused.failure.refusal.code().into();
        described["action"] = refused.failure.action.into();
        described["refusal"] = json!(refused.failure.refusal);
        described["transaction"] = json!(refused.transaction);
    } else if let Some(ClientError::Api(error)) = error.downcast_ref() {
        described["code"] = error.code().into();
        described["rejection"] = json!(error);
    } else if let Some(file) = error.downcast_ref::<BadFile>() {
        described["problems"] = json!(file.problems);
    }
    described
}
