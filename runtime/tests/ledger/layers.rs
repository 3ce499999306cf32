//! The runtime's imports point one way: from a layer to those below it, and from a subject to those before it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module's path from the crate's root, such as `subjects::offer::actions`.
type Module = Vec<String>;

/// The code of each file, without its comments and tests.
struct Sources(BTreeMap<Module, String>);

fn module(path: &str) -> Module {
    path.split("::").filter(|part| !part.is_empty()).map(Into::into).collect()
}

/// Each `crate::` or `super::` path in `code`, with any braces multiplied out.
fn paths(code: &str) -> Vec<Module> {
    let starts = code.match_indices("crate::").chain(code.match_indices("super::"));
    let mut found = Vec::new();
    // What a macro names with `$crate` is used where the macro is.
    for (start, _) in starts.filter(|(start, _)| !code[..*start].ends_with([':', '$'])) {
        let rest = &code[start..];
        let (stem, rest) = rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).unwrap());
        let names = rest.strip_prefix('{').map_or("", |inside| inside.split('}').next().unwrap());
        found.extend(names.split(',').map(|name| module(&format!("{stem}{}", name.trim()))));
    }
    found
}

impl Sources {
    fn read() -> Self {
        let mut sources = Self(BTreeMap::new());
        sources.add(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Module::new());
        sources
    }

    fn add(&mut self, folder: &Path, parent: &Module) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let own = [parent.clone(), module(if ["mod", "lib"].contains(&name) { "" } else { name })].concat();
            if path.is_dir() {
                self.add(&path, &own);
            } else {
                self.0.insert(own, std::fs::read_to_string(path).unwrap().split("#[cfg(test)]").next().unwrap().into());
            }
        }
    }

    fn code(&self, file: &Module) -> String {
        self.0[file].lines().filter(|line| !line.trim().starts_with("//")).flat_map(|line| [line, "\n"]).collect()
    }

    /// The layers from the lowest, in the order of the `mod` lines in lib.rs and subjects/mod.rs.
    fn layers(&self) -> Vec<Module> {
        let declared = |line: &str| Some(line.strip_suffix(';')?.split_once("mod ")?.1.to_owned());
        let subjects: Vec<_> = self.code(&module("subjects")).lines().filter_map(declared).collect();
        let mut layers = Vec::new();
        for line in self.0[&Module::new()].lines() {
            if let Some((_, parts)) = line.split_once("Here: ") {
                for part in parts.trim_end_matches('.').split(", ") {
                    layers.extend(subjects.iter().map(|subject| module(&format!("subjects::{subject}::{part}"))));
                }
            }
            layers.extend(declared(line).filter(|name| name != "subjects").map(|name| vec![name]));
        }
        layers
    }

    /// The file that defines what `from` calls `path`, through any re-export by a folder's mod.rs.
    fn resolve(&self, from: &Module, path: &[String]) -> Module {
        let full = match path[0].as_str() {
            "crate" => path[1..].to_vec(),
            _ => [&from[..from.len() - 1], &path[1..]].concat(),
        };
        let length = (0..=full.len()).rfind(|length| self.0.contains_key(&full[..*length])).unwrap();
        let file = full[..length].to_vec();
        let Some(name) = full.get(length) else { return file };
        let code = self.code(&file);
        let gives = |statement: &&str| statement.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == name);
        let re_export = code.split(';').filter_map(|statement| Some(statement.split_once(" use ")?.1)).find(gives);
        match re_export.map(|statement| statement.split("::").next().unwrap()) {
            Some("crate") => self.resolve(
                &file,
                paths(&format!("{};", re_export.unwrap()))
                    .iter()
                    .find(|it| it.ends_with(&full[length..=length]))
                    .unwrap(),
            ),
            Some(child) if child != name => [file, module(child)].concat(),
            _ => file,
        }
    }

    fn imports(&self, file: &Module) -> BTreeSet<Module> {
        let imported = paths(&self.code(file)).into_iter().map(|path| self.resolve(file, &path));
        imported.filter(|other| other != file).collect()
    }

    /// The functions on a `Ledger` that a file adds to a type. Calling one needs no import of that file.
    fn methods(&self, file: &Module) -> Vec<(String, String)> {
        let code = self.code(file);
        let blocks = code.split("\nimpl ").skip(1).map(|block| block.split("\n}").next().unwrap());
        let methods = blocks.flat_map(|block| {
            let owner = block.split([' ', '<']).next().unwrap();
            let on_ledger = block.split(" fn ").skip(1).filter(|it| it.split('{').next().unwrap().contains("Ledger"));
            on_ledger.map(move |function| (owner.into(), function.split(['(', '<']).next().unwrap().into()))
        });
        methods.collect()
    }

    /// Each place where the code reaches up, or goes round in a circle.
    fn faults(&self) -> Vec<String> {
        let layers = self.layers();
        let layer = |file: &Module| layers.iter().position(|layer| file.starts_with(layer));
        let methods: Vec<_> =
            self.0.keys().flat_map(|file| self.methods(file).into_iter().map(move |it| (file, it))).collect();
        let mut faults = Vec::new();
        for file in self.0.keys().filter(|file| !file.is_empty()) {
            let name = file.join("::");
            if layer(file).is_none() && file.len() > 2 {
                faults.push(format!("{name} is not one of the parts of a subject"));
            }
            for other in self.imports(file).iter().filter(|other| other.is_empty() || layer(other) > layer(file)) {
                faults.push(format!("{name} imports crate::{}, which stands above it", other.join("::")));
            }
            let code = self.code(file);
            let is_within_reach =
                |method: &str| methods.iter().any(|(other, (_, its))| its == method && layer(other) <= layer(file));
            for (other, (owner, method)) in methods.iter().filter(|(other, _)| layer(other) > layer(file)) {
                let calls_on_value = code.contains(&format!(".{method}(ledger")) && !is_within_reach(method);
                if calls_on_value || code.contains(&format!("{owner}::{method}(")) {
                    faults
                        .push(format!("{name} calls {owner}::{method} of {}, which stands above it", other.join("::")));
                }
            }
        }
        faults.extend(self.circles().iter().map(|file| format!("{} is in a circle of imports", file.join("::"))));
        faults
    }

    /// The files that are left once those with nothing left to import, or to be imported by, are taken away.
    fn circles(&self) -> Vec<Module> {
        let mut left: BTreeMap<_, _> = self.0.keys().map(|file| (file.clone(), self.imports(file))).collect();
        loop {
            let before = left.clone();
            left.retain(|file, imports| {
                imports.iter().any(|other| before.contains_key(other)) && before.values().any(|it| it.contains(file))
            });
            if left.len() == before.len() {
                return left.into_keys().collect();
            }
        }
    }
}

#[test]
fn every_import_and_every_call_points_one_way() {
    assert_eq!(Sources::read().faults(), Vec::<String>::new());
}

#[test]
fn a_wrong_import_or_call_is_named() {
    let faults_with = |file: &str, line: &str| {
        let mut sources = Sources::read();
        sources.0.get_mut(&module(file)).unwrap().insert_str(0, line);
        sources.faults().join("\n")
    };
    for (file, line, expected) in [
        ("subjects::offer::records", "use crate::ledger::Ledger;\n", "offer::records imports crate::ledger,"),
        (
            "subjects::usdc::actions",
            "use crate::subjects::offer::actions::{Resell};\n",
            "imports crate::subjects::offer",
        ),
        ("subjects::usdc::promises", "use crate::subjects::account::actions::OpenAccount;\n", "usdc::promises imports"),
        ("subjects::usdc::records", "use crate::account::Account;\n", "usdc::records imports crate::,"),
        ("subjects::account::actions", "Pause::lift(ledger);\n", "calls Pause::lift of subjects::settings"),
        ("chain::rejection", "use super::Verified;\n", "chain::transaction is in a circle"),
    ] {
        let faults = faults_with(file, line);
        assert!(faults.contains(expected), "{line}: {faults}");
    }
}

#[test]
fn no_two_types_of_record_share_a_table() {
    let sources = Sources::read();
    let claims = sources.0.values().flat_map(|code| code.split("const TABLE: Table = ").skip(1));
    let mut tables: Vec<_> = claims.map(|claim| claim.split(';').next().unwrap()).collect();
    tables.sort_unstable();
    assert_eq!(tables.windows(2).find(|pair| pair[0] == pair[1]), None);
    assert_eq!(tables.len(), daucus_runtime::state::Table::ALL.len());
}
