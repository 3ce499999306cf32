//! Each protocol's layout file: the newest is made from the types, and a released one never changes.

use borsh::schema::Definition;
use daucus_runtime::chain::{PROTOCOL, Transaction};
use daucus_runtime::founding::Founding;
use daucus_runtime::state::Table;
use daucus_runtime::value::Hash;
use serde_json::{Value, json};

use crate::formats::{assert_committed, everything};
use crate::schema::Schema;

/// The hash of each released protocol's file, from the first.
const RELEASED: [&str; 2] = [
    "9c316f1483a3d07f0941de683f7395af9d848be66121598b69d7b0d455a389f7",
    "2dd1a49483b3281804606eeae4b660753ac0de6351acda90f34a6ac1a578133f",
];

fn path(protocol: u32) -> String {
    format!("runtime/src/rules/protocol-{protocol}.json")
}

fn text(protocol: u32) -> String {
    std::fs::read_to_string(format!("{}/../{}", env!("CARGO_MANIFEST_DIR"), path(protocol))).unwrap()
}

/// The Rust names of the actions that a protocol has.
pub fn actions_of(protocol: u32) -> Vec<String> {
    let layout: Value = serde_json::from_str(&text(protocol)).unwrap();
    let variants = layout["Action"]["variants"].as_array().unwrap();
    variants.iter().map(|variant| variant[1].as_str().unwrap().trim_start_matches("Action__").into()).collect()
}

fn described(schema: &Schema, name: &str) -> Value {
    match &schema.0[name] {
        Definition::Primitive(bytes) => json!({ "bytes": bytes }),
        Definition::Sequence { length_width: 0, length_range, elements } => {
            assert_eq!(elements, "u8");
            json!({ "bytes": length_range.end() })
        }
        Definition::Sequence { length_width, length_range, elements } => {
            assert_eq!(*length_width, 4);
            json!({ "list": [length_range.end(), elements] })
        }
        Definition::Enum { tag_width, variants } => {
            assert_eq!(*tag_width, 1);
            json!({ "variants": variants.iter().map(|(number, _, name)| json!([number, name])).collect::<Value>() })
        }
        Definition::Struct { .. } | Definition::Tuple { .. } => {
            let fields = schema.fields(name).into_iter().map(|(field, kind)| json!([field.unwrap_or_default(), kind]));
            json!({ "fields": fields.collect::<Value>() })
        }
    }
}

/// A JSON object with one line for each entry, so that a change is easy to review.
fn by_lines(entries: impl Iterator<Item = (String, Value)>) -> String {
    let lines: Vec<_> = entries.map(|(name, value)| format!("  {}: {value}", json!(name))).collect();
    format!("{{\n{}\n}}\n", lines.join(",\n"))
}

fn file_of(schema: &Schema) -> String {
    by_lines(schema.0.keys().map(|name| (name.clone(), described(schema, name))))
}

#[test]
fn the_newest_protocols_layout_is_that_of_the_types() {
    let mut schema = Schema::of::<Transaction>();
    schema.0.extend(Schema::of::<Founding>().0);
    assert_committed(&path(PROTOCOL), &file_of(&schema));
}

#[test]
fn the_typescript_client_is_made_from_the_layouts_of_these_types() {
    assert_committed("rpc/typescript/schema/layouts.json", &file_of(&everything()));
    let record = |table: &Table| json!({ "number": *table as u8, "record": table.visit(&mut Schema::default()) });
    let tables = Table::ALL.iter().map(|table| (table.to_string(), record(table)));
    assert_committed("rpc/typescript/schema/tables.json", &by_lines(tables));
}

#[test]
fn a_released_protocols_layout_never_changes() {
    for (hash, protocol) in RELEASED.into_iter().zip(1..) {
        let found = Hash::of("layout", &text(protocol)).to_string();
        assert_eq!(found, hash, "protocol {protocol} is released, so a new variant or bound needs a new protocol");
    }
}
