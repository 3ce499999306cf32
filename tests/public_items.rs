//! The public Rust items of every crate, as rustdoc shows them, held against the list of those that are promised.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::collections::BTreeSet;
use std::path::Path;

/// What stands between each `start` and the next `end`.
fn pieces<'a>(html: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    html.split(start).skip(1).map(move |rest| rest.split(end).next().unwrap())
}

/// A declaration as plain text on one line.
fn plain(html: &str) -> String {
    let untagged: String = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&#39;", "'"), ("&quot;", "\""), ("&amp;", "&"), ("ⓘ", "")];
    let text = entities.iter().fold(untagged, |text, (entity, character)| text.replace(entity, character));
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    text.replace("( ", "(").replace(", )", ")").trim_start_matches("pub ").into()
}

/// A function's declaration without the names of its parameters, which no caller can depend on.
fn signature(html: &str) -> String {
    let mut text = plain(html);
    let Some(mut from) = text.find("fn ").and_then(|_| text.find('(')) else { return text };
    while let Some(colon) = text[from..].find(": ").map(|offset| from + offset) {
        let name = text[..colon].trim_end_matches(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
        from = if name.ends_with(['(', ' ']) && name.len() < colon { name.len() } else { colon + 2 };
        text.replace_range(from..colon + 2, "");
    }
    text
}

/// `is Clone`, for a trait that the type at `path` has without conditions.
fn implementation(path: &str, html: &str) -> String {
    let text = plain(html).replace("impl<'de> Deserialize<'de>", "impl Deserialize");
    let own = format!(" for {}", path.rsplit("::").next().unwrap());
    let name = text.strip_prefix("impl ").and_then(|rest| rest.strip_suffix(&own)).filter(|name| !name.contains(' '));
    name.map_or(text.clone(), |name| format!("is {name}"))
}

/// The lines of one item's page: the item, and then each field, variant, method and trait that it has.
fn lines_of(path: &str, kind: &str, page: &str) -> Vec<String> {
    let own = page.split("id=\"synthetic-implementations\"").next().unwrap();
    let own = own.split("id=\"blanket-implementations\"").next().unwrap();
    let declaration = pieces(own, "<pre class=\"rust item-decl\">", "</pre>").next().unwrap_or_default();
    let mut members = Vec::new();
    let mut is_own = true;
    for part in own.split(" id=\"").skip(1) {
        let header = |end| pieces(part, "class=\"code-header\">", end).next().unwrap_or_default();
        match part.split(['.', '-', '"']).next().unwrap() {
            "deref" | "trait" | "implementors" | "foreign" => is_own = false,
            "structfield" if is_own => members.extend(pieces(part, "<code>", "</code>").next().map(plain)),
            "variant" if is_own && !part.split('"').next().unwrap().contains(".field") => {
                members.push(plain(header("</h3>")).replace(", }", " }"));
            }
            "method" | "tymethod" | "associatedconstant" | "associatedtype" if is_own => {
                members.push(signature(header("</h4>")));
            }
            "impl" if !is_own && kind != "trait" => members.push(implementation(path, header("</h3>"))),
            _ => {}
        }
    }
    // A client may build or match all of such a type, or write all of such a trait, so it can gain nothing.
    let count = |id: &str| own.split(id).skip(1).filter(|rest| !rest.split('"').next().unwrap().contains('.')).count();
    let is_closed = !declaration.contains("non_exhaustive") && !declaration.contains("private fields");
    let item = match kind {
        "struct" if is_closed => format!("struct, of {} named fields", count(" id=\"structfield.")),
        "enum" if is_closed => format!("enum, of {} variants", count(" id=\"variant.")),
        "trait" => format!("trait, of {} required methods", count(" id=\"tymethod.")),
        "struct" | "enum" => kind.into(),
        "constant" => plain(declaration).split(" = ").next().unwrap().into(),
        _ => signature(declaration),
    };
    members.retain(|member| {
        !member.is_empty() && !["StructuralPartialEq", "EnumExt"].iter().any(|internal| member.contains(internal))
    });
    members.into_iter().chain([item]).map(|line| format!("{path}  {line}")).collect()
}

fn items_of(crate_docs: &Path) -> Vec<String> {
    let name = crate_docs.file_name().unwrap().to_str().unwrap();
    let index = std::fs::read_to_string(crate_docs.join("all.html")).unwrap();
    let lists = pieces(&index, "<ul class=\"all-items\">", "</ul>");
    let lines = lists.flat_map(|list| pieces(list, "<a href=\"", "</a>")).flat_map(|link| {
        let (file, path) = link.split_once("\">").unwrap();
        let file_name = file.rsplit('/').next().unwrap();
        // The node gives out the items of the keys' crate. Its own pages of them spell each alias out.
        let original = crate_docs.with_file_name("daucus_keys").join(file_name);
        let page = if name == "daucus_node" && original.exists() { original } else { crate_docs.join(file) };
        let kind = file_name.split('.').next().unwrap();
        lines_of(&format!("{name}::{path}"), kind, &std::fs::read_to_string(page).unwrap())
    });
    lines.collect()
}

/// The list as it is kept: each path once, with its lines indented below it, and its plain traits on one of them.
fn gathered(lines: &BTreeSet<String>) -> String {
    let mut text = String::new();
    let mut last = ("", "");
    for (path, member) in lines.iter().map(|line| line.split_once("  ").unwrap()) {
        if path != last.0 {
            text += &format!("\n{path}");
        }
        match member.strip_prefix("is ") {
            Some(name) if path == last.0 && last.1.starts_with("is ") => text += &format!(" {name}"),
            _ => text += &format!("\n  {member}"),
        }
        last = (path, member);
    }
    text.trim_start().to_owned() + "\n"
}

fn scattered(text: &str) -> BTreeSet<String> {
    let mut lines = BTreeSet::new();
    let mut path = "";
    for line in text.lines() {
        if let Some(traits) = line.strip_prefix("  is ") {
            lines.extend(traits.split(' ').map(|name| format!("{path}  is {name}")));
        } else if line.starts_with(' ') {
            lines.insert(format!("{path}{line}"));
        } else {
            path = line;
        }
    }
    lines
}

#[test]
#[ignore = "needs the output of `cargo doc`"]
fn every_promised_item_is_still_there_and_each_new_one_is_listed() {
    let docs = std::env::var("DAUCUS_DOCS").expect("DAUCUS_DOCS must name the folder that `cargo doc` wrote");
    let folders = Path::new(&docs).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let crates = folders.filter(|folder| folder.file_name().unwrap().to_string_lossy().starts_with("daucus_"));
    let found: BTreeSet<_> = crates.flat_map(|folder| items_of(&folder)).collect();

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden/public-items.txt");
    let promised = scattered(&std::fs::read_to_string(&path).unwrap());
    let lost: Vec<_> = promised.difference(&found).collect();
    assert!(lost.is_empty(), "programs may use these, so they must stay as they are: {lost:#?}");
    if std::env::var_os("DAUCUS_REWRITE").is_some() {
        return std::fs::write(path, gathered(&found)).unwrap();
    }
    let new: Vec<_> = found.difference(&promised).collect();
    assert!(new.is_empty(), "if a client needs these, DAUCUS_REWRITE=1 promises them: {new:#?}");
}
