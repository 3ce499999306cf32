//! One digest for the layout of each encoded type, and of each variant of an enum. The list only ever grows.

use daucus_node::replica::packet::Packet;
use daucus_runtime::chain::{Receipt, Rejection, Transaction};
use daucus_runtime::custody::{ClientBalance, Sibling};
use daucus_runtime::founding::Founding;
use daucus_runtime::value::{Bytes, Hash};

use super::schema::Schema;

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

/// The runtime and the node each have a `Proposal` and a `CertificateKind`, so they are defined apart.
fn digests(scope: &str, schema: &Schema) -> Vec<String> {
    let digest = |title: &str, owner: &str| {
        let fields = schema.fields(owner).into_iter().map(|(field, kind)| match field {
            Some(field) => format!("{field}: {}", as_released(owner, field, kind)),
            None => kind.into(),
        });
        format!("{} {scope} {title}", Bytes(Hash::of("layout", &fields.collect::<Vec<_>>()).shortened::<8>().into()))
    };
    let variants = schema.enums().flat_map(|name| {
        schema
            .variants(name)
            .iter()
            .map(move |(number, variant, own)| digest(&format!("{name}::{variant} = {number}"), own))
    });
    variants.chain(schema.structs().map(|name| digest(name, name))).collect()
}

#[test]
fn no_encoded_type_has_changed_and_each_has_its_digest() {
    let ledger =
        Schema::of::<(Transaction, Receipt, Rejection, Founding, ClientBalance, Sibling)>().with_every_record();
    let mut peers = Schema::of::<Packet>();
    // These were the peers' own when they were released, and links have since brought them into the ledger.
    let is_listed = |name: &str| name.contains("__") || ["Bytes", "Commit", "Header"].contains(&name);
    peers.0.retain(|name, definition| ledger.0.get(name) != Some(definition) || is_listed(name));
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
