//! Every table, action, change, escrow and asset reaches the people who need it. The runtime's enums are `non_exhaustive`, so the
//! compiler cannot tell another crate that it has forgotten one.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use daucus_runtime::action::Action;
use daucus_runtime::state::{Record, RecordVisitor, Table};

const COMMAND_LINE: &[&str] = &["cli", "client/src"];

/// The Rust under these folders, comments apart.
fn code(folders: &[&str]) -> String {
    let mut code = String::new();
    let mut paths: Vec<PathBuf> =
        folders.iter().map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).collect();
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(path).unwrap();
            code.extend(text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")));
        }
    }
    code
}

fn identifiers(folders: &[&str]) -> BTreeSet<String> {
    code(folders).split(|c: char| !c.is_alphanumeric()).map(String::from).collect()
}

/// The variants of an enum that these folders never name.
fn variants_missing_from(name: &str, folders: &[&str]) -> Vec<String> {
    let layouts: serde_json::Value = include_str!("../rpc/typescript/schema/layouts.json").parse().unwrap();
    let variants = layouts[name]["variants"].as_array().unwrap().iter();
    let code = code(folders);
    let paths: BTreeSet<_> = code.split(|c: char| !c.is_alphanumeric() && c != ':').collect();
    variants.map(|it| it[1].as_str().unwrap().replace("__", "::")).filter(|it| !paths.contains(it.as_str())).collect()
}

struct TypeName;

impl RecordVisitor for TypeName {
    type Output = &'static str;

    fn visit<R: Record>(self) -> &'static str {
        std::any::type_name::<R>().rsplit("::").next().unwrap()
    }
}

/// The tables whose record these folders never name, and that they never get or list.
fn tables_missing_from(folders: &[&str]) -> BTreeSet<Table> {
    let identifiers = identifiers(folders);
    let is_reached = |table: &Table| {
        let name = format!("{table:?}");
        let plural = name.strip_suffix('y').map_or(format!("{name}s"), |stem| format!("{stem}ies"));
        [table.visit(TypeName), &format!("Get{name}"), &format!("List{plural}")]
            .into_iter()
            .any(|word| identifiers.contains(word))
    };
    Table::ALL.iter().copied().filter(|table| !is_reached(table)).collect()
}

#[test]
fn the_api_gives_out_every_table() {
    // A header has the clock, and each list shows where its counter stands.
    assert_eq!(tables_missing_from(&["rpc/src/api", "rpc/src/server"]), [Table::Clock, Table::Counter].into());
}

#[test]
fn a_command_shows_every_table() {
    let exempt = [
        // The status and the network's facts have these, or what they come to.
        Table::Charter,
        Table::Clock,
        Table::Treasury,
        // A failed audit or a refusal says what it needs of these.
        Table::Load,
        Table::Stamp,
        Table::FreshLink,
        // A loan's due time has it.
        Table::PausedTime,
    ];
    assert_eq!(tables_missing_from(COMMAND_LINE), exempt.into());
}

#[test]
fn the_explorer_shows_every_table() {
    let exempt = [
        // These serve a sender or execution, and not a reader.
        Table::Clock,
        Table::Nonce,
        Table::Reference,
        Table::Stamp,
        Table::Tally,
        Table::FreshLink,
        Table::PausedTime,
        // These show only as events, in blocks and in an account's history.
        Table::Parameters,
        Table::Methodology,
        Table::Load,
        Table::Treasury,
        Table::Deposit,
        Table::Payout,
        Table::Acceptance,
        Table::StandingOrder,
    ];
    assert_eq!(tables_missing_from(&["explorer/src"]), exempt.into());
}

#[test]
fn a_command_sends_every_action() {
    let identifiers = identifiers(COMMAND_LINE);
    let missing: Vec<_> = Action::NAMES.iter().copied().filter(|name| !identifiers.contains(*name)).collect();
    // A node gives out each piece of evidence ready made.
    assert_eq!(missing, ["ReportEquivocation"]);
}

#[test]
fn a_command_proposes_every_change() {
    assert_eq!(variants_missing_from("Change", COMMAND_LINE), [""; 0]);
}

#[test]
fn every_escrow_is_linked_to_and_is_counted_as_usdc_or_under_an_owner() {
    // It has no page. Its account's has it.
    assert_eq!(variants_missing_from("Escrow", &["explorer/src/links.rs"]), ["Escrow::Withdrawal"]);
    let uncounted = variants_missing_from("Escrow", &["client/src/audit.rs", "client/src/index"]);
    // An offer gives its own holder, and a pool or a link belongs to no account.
    assert_eq!(uncounted, ["Escrow::Offer", "Escrow::Pool", "Escrow::Link"]);
}

#[test]
fn every_asset_is_reported_and_shown() {
    assert_eq!(variants_missing_from("Asset", &["explorer/src"]), [""; 0]);
    assert_eq!(variants_missing_from("Asset", &["client/src", "gateway/src"]), [""; 0]);
}
