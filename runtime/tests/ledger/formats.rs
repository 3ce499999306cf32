//! The layout of every encoded type, as the code has it, held against the committed reference.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use daucus_runtime::action::Action;
use daucus_runtime::chain::{CertifiedBlock, Receipt, Transaction};
use daucus_runtime::founding::Founding;
use daucus_runtime::state::Table;
use serde_json::Value;

use crate::schema::Schema;

/// Asserts that a file of the repository holds `made`. With `DAUCUS_REWRITE=1` it writes the file instead.
#[track_caller]
pub fn assert_committed(path: &str, made: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path);
    if std::env::var_os("DAUCUS_REWRITE").is_some() {
        std::fs::write(&file, made).unwrap();
    }
    let committed = std::fs::read_to_string(file).unwrap();
    let differing = committed.lines().zip(made.lines()).find(|(old, new)| old != new);
    assert!(committed == made, "{path} is out of date, and DAUCUS_REWRITE=1 rewrites it: {differing:?}");
}

pub fn everything() -> Schema {
    Schema::of::<(Transaction, CertifiedBlock, Receipt, Founding)>().with_every_record()
}

fn fields(schema: &Schema, name: &str) -> String {
    let field =
        |(name, kind): (Option<&str>, &str)| name.map_or(format!("`{kind}`"), |name| format!("`{name}: {kind}`"));
    schema.fields(name).into_iter().map(field).collect::<Vec<_>>().join(", ")
}

/// Each variant's number, its name in JSON, and its fields. An action's are those of the struct that it wraps.
fn variants(schema: &Schema, name: &str) -> Vec<(i64, String, String)> {
    let described = schema.variants(name).iter().map(|(number, variant, own)| {
        (*number, snake_case(variant), fields(schema, if name == "Action" { variant } else { own }))
    });
    described.collect()
}

pub fn snake_case(name: &str) -> String {
    let words = name.chars().map(|it| if it.is_uppercase() { format!("_{}", it.to_lowercase()) } else { it.into() });
    words.collect::<String>().trim_start_matches('_').into()
}

/// The doc comment of each of an enum's variants, by its name in JSON.
fn descriptions(schema: &Value, name: &str) -> BTreeMap<String, String> {
    let variants = schema["$defs"][name]["oneOf"].as_array().into_iter().flatten();
    let described = variants.filter_map(|variant| {
        let wrapped = variant["$ref"].as_str().and_then(|path| schema.pointer(&path[1..])).unwrap_or(variant);
        let name = variant["properties"]["type"]["const"].as_str()?;
        Some((name.into(), wrapped["description"].as_str()?.replace('\n', " ")))
    });
    described.collect()
}

const PREAMBLE: &str = "# Types

Every type that is hashed, signed or stored, made from the code. [The wire format](wire-format.md) says how to read it.
";

#[test]
fn the_reference_gives_the_layout_of_every_type() {
    let layouts = everything();
    let mut page = PREAMBLE.to_owned();
    let schema = schemars::schema_for!((Transaction, Receipt)).to_value();
    let main = [
        ("Action", "Actions"),
        ("Event", "Events"),
        ("Change", "Changes that a proposal can make"),
        ("Refusal", "Refusals"),
    ];
    for (name, title) in main {
        write!(page, "\n## {title}\n\n| No. | `{name}` | Fields | Notes |\n|---|---|---|---|\n").unwrap();
        let notes = descriptions(&schema, name);
        for (number, variant, fields) in variants(&layouts, name) {
            let note = &notes[&variant];
            writeln!(page, "| {number} | `{variant}` | {fields} | {note} |").unwrap();
        }
    }
    page += "\n## Tables\n\n| No. | Table | Record |\n|---|---|---|\n";
    for table in Table::ALL {
        writeln!(page, "| {} | `{table}` | `{}` |", *table as u8, table.visit(&mut Schema::default())).unwrap();
    }
    page += "\n## Structs\n\n| Type | Fields |\n|---|---|\n";
    for name in layouts.structs().filter(|name| !Action::NAMES.contains(name)) {
        writeln!(page, "| `{name}` | {} |", fields(&layouts, name)).unwrap();
    }
    page += "\n## Other enums\n\n| Type | Variants |\n|---|---|\n";
    for name in layouts.enums().filter(|name| main.iter().all(|(told, _)| told != name) && *name != "Table") {
        let variants = variants(&layouts, name)
            .into_iter()
            .map(|(number, variant, fields)| format!("{number} `{variant}` ({fields})").replace(" ()", ""));
        writeln!(page, "| `{name}` | {} |", variants.collect::<Vec<_>>().join("; ")).unwrap();
    }
    assert_committed("docs/types.md", &page);
}

#[test]
fn every_refusal_has_its_code_in_the_manual() {
    let manual = include_str!("../../../docs/ledger.md");
    for (code, name, _) in variants(&everything(), "Refusal") {
        assert!(manual.contains(&format!("| {code} | `{name}` |")), "{code} {name}");
    }
}
