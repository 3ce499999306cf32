//! The layout of every encoded type, as the code has it, held against the committed reference.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use borsh::BorshSchema;
use borsh::schema::{Declaration, Definition, Fields};
use daucus_runtime::chain::{CertifiedBlock, Receipt, Transaction};
use daucus_runtime::founding::Founding;
use daucus_runtime::state::{Record, RecordVisitor, Table};
use serde_json::Value;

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

#[derive(Default)]
struct Layouts(BTreeMap<Declaration, Definition>);

impl RecordVisitor for &mut Layouts {
    type Output = Declaration;

    fn visit<R: Record>(self) -> Declaration {
        R::add_definitions_recursively(&mut self.0);
        R::declaration()
    }
}

impl Layouts {
    fn of_everything() -> Self {
        let mut layouts = Self::default();
        <(Transaction, CertifiedBlock, Receipt, Founding)>::add_definitions_recursively(&mut layouts.0);
        for table in Table::ALL {
            table.visit(&mut layouts);
        }
        layouts
    }

    fn fields(&self, name: &str) -> Vec<String> {
        match &self.0[name] {
            Definition::Struct { fields: Fields::NamedFields(fields) } => {
                fields.iter().map(|(field, kind)| format!("`{field}: {kind}`")).collect()
            }
            Definition::Struct { fields: Fields::UnnamedFields(kinds) } => {
                kinds.iter().map(|it| format!("`{it}`")).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Each variant's number and name, and the struct that holds its fields.
    fn variants(&self, name: &str) -> Vec<(i64, String, Declaration)> {
        let Definition::Enum { variants, .. } = &self.0[name] else { return Vec::new() };
        // An action's fields are those of the struct that it wraps.
        let fields = |variant: &String, own: &String| if name == "Action" { variant.clone() } else { own.clone() };
        variants.iter().map(|(number, variant, own)| (*number, snake_case(variant), fields(variant, own))).collect()
    }

    fn enums(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str).filter(|name| !name.contains('<') && !self.variants(name).is_empty())
    }

    fn structs(&self) -> Vec<&str> {
        let of_variants: Vec<_> =
            self.enums().flat_map(|name| self.variants(name)).map(|(.., fields)| fields).collect();
        let structs =
            self.0.iter().filter(|(name, it)| matches!(it, Definition::Struct { .. }) && !of_variants.contains(name));
        structs.map(|(name, _)| name.as_str()).filter(|name| !name.starts_with("Action_")).collect()
    }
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
    let (layouts, mut page) = (Layouts::of_everything(), PREAMBLE.to_owned());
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
        for (number, variant, fields) in layouts.variants(name) {
            let (fields, note) = (layouts.fields(&fields).join(", "), notes.get(&variant).map_or("", |note| note));
            writeln!(page, "| {number} | `{variant}` | {fields} | {note} |").unwrap();
        }
    }
    page += "\n## Tables\n\n| No. | Table | Record |\n|---|---|---|\n";
    for table in Table::ALL {
        writeln!(page, "| {} | `{table}` | `{}` |", *table as u8, table.visit(&mut Layouts::default())).unwrap();
    }
    page += "\n## Structs\n\n| Type | Fields |\n|---|---|\n";
    for name in layouts.structs() {
        writeln!(page, "| `{name}` | {} |", layouts.fields(name).join(", ")).unwrap();
    }
    page += "\n## Other enums\n\n| Type | Variants |\n|---|---|\n";
    for name in layouts.enums().filter(|name| main.iter().all(|(told, _)| told != name) && *name != "Table") {
        let variants = layouts.variants(name).into_iter().map(|(number, variant, fields)| {
            format!("{number} `{variant}` ({})", layouts.fields(&fields).join(", ")).replace(" ()", "")
        });
        writeln!(page, "| `{name}` | {} |", variants.collect::<Vec<_>>().join("; ")).unwrap();
    }
    assert_committed("docs/types.md", &page);
}

#[test]
fn every_refusal_has_its_code_in_the_manual() {
    let manual = include_str!("../../../docs/ledger.md");
    for (code, name, _) in Layouts::of_everything().variants("Refusal") {
        assert!(manual.contains(&format!("| {code} | `{name}` |")), "{code} {name}");
    }
}
