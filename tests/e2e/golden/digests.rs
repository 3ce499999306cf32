//! One digest for the layout of each encoded type, and of each variant of an enum. The list only ever grows.

use std::collections::{BTreeMap, BTreeSet};

use borsh::BorshSchema;
use borsh::schema::{Declaration, Definition, Fields};
use daucus_node::replica::packet::Packet;
use daucus_runtime::chain::{Receipt, Rejection, Transaction};
use daucus_runtime::custody::{ClientBalance, Sibling};
use daucus_runtime::founding::Founding;
use daucus_runtime::state::{Record, RecordVisitor, Table};
use daucus_runtime::value::{Bytes, Hash};

/// The lists whose bound a later protocol has raised: the type and field, its bound now, and the one in its digest.
/// A bound is in no encoding, so raising it changes no bytes.
const RAISED: [(&str, &str, u32, u32); 3] =
    [("SourceFacts", "methodologies", 64, 16), ("SourceFacts", "labels", 64, 16), ("SetLabels", "labels", 64, 16)];

/// A field's type as it was first released.
fn as_released(owner: &str, field: &str, kind: &str) -> String {
    let Some((.., now, first)) = RAISED.into_iter().find(|raised| (raised.0, raised.1) == (owner, field)) else {
        return kind.into();
    };
    assert!(now > first, "a bound may only grow");
    format!("{}, {first}>", kind.strip_suffix(&format!(", {now}>")).unwrap())
}

type Definitions = BTreeMap<Declaration, Definition>;

struct Define<'a>(&'a mut Definitions);

impl RecordVisitor for Define<'_> {
    type Output = ();

    fn visit<R: Record>(self) {
        R::add_definitions_recursively(self.0);
    }
}

/// The runtime and the node each have a `Proposal` and a `CertificateKind`, so they are defined apart.
fn digests(scope: &str, definitions: &Definitions) -> Vec<String> {
    let digest = |name: &str, layout: Vec<String>| {
        format!("{} {scope} {name}", Bytes(Hash::of("layout", &layout).shortened::<8>().into()))
    };
    let fields = |name: &str| match &definitions[name] {
        Definition::Struct { fields: Fields::NamedFields(fields) } => {
            fields.iter().map(|(field, kind)| format!("{field}: {}", as_released(name, field, kind))).collect()
        }
        Definition::Struct { fields: Fields::UnnamedFields(kinds) } => kinds.clone(),
        _ => Vec::new(),
    };
    let (mut lines, mut of_variants) = (Vec::new(), BTreeSet::new());
    for (name, definition) in definitions.iter().filter(|(name, _)| !name.contains('<')) {
        let Definition::Enum { variants, .. } = definition else { continue };
        lines.extend(
            variants.iter().map(|(number, variant, own)| digest(&format!("{name}::{variant} = {number}"), fields(own))),
        );
        of_variants.extend(variants.iter().map(|(.., own)| own));
    }
    let structs =
        definitions.iter().filter(|(name, it)| matches!(it, Definition::Struct { .. }) && !of_variants.contains(name));
    lines.into_iter().chain(structs.map(|(name, _)| digest(name, fields(name)))).collect()
}

#[test]
fn no_encoded_type_has_changed_and_each_has_its_digest() {
    let (mut ledger, mut peers) = (Definitions::new(), Definitions::new());
    <(Transaction, Receipt, Rejection, Founding, ClientBalance, Sibling)>::add_definitions_recursively(&mut ledger);
    Table::ALL.iter().for_each(|table| table.visit(Define(&mut ledger)));
    Packet::add_definitions_recursively(&mut peers);
    peers.retain(|name, definition| ledger.get(name) != Some(definition) || name.contains("__"));
    let made = [digests("ledger", &ledger), digests("peers", &peers)].concat();

    let path = super::folder().join("digests.txt");
    let committed = std::fs::read_to_string(&path).unwrap();
    let changed: Vec<_> = committed.lines().filter(|line| !made.iter().any(|made| made == line)).collect();
    assert!(changed.is_empty(), "these are released, so they may never change: {changed:#?}");
    let new: String =
        made.iter().filter(|made| committed.lines().all(|line| line != *made)).map(|it| format!("{it}\n")).collect();
    if std::env::var_os("DAUCUS_REWRITE").is_some() {
        return std::fs::write(path, committed + &new).unwrap();
    }
    assert!(new.is_empty(), "DAUCUS_REWRITE=1 adds the digests of new types:\n{new}");
}
